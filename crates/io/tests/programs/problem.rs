use contest_io::{Limits, Problem, Result, Scanner};

struct Number(u8);

impl Problem for Number {
    type Answer = u8;

    fn read(scanner: &mut Scanner, _: Limits) -> Result<Self> {
        scanner.int("n").map(Self)
    }

    fn answer(&self) -> Result<u8> {
        contest_io::outln!("first");
        Ok(self.0)
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Number>("", "", "")
}
