//! The mean of each line, up to a line `0`. The mistake: it divides by the values that are not 0.

use contest_io::{Limits, Lines, Problem, Result, Scanner};

struct Input(Vec<Vec<i64>>);

impl Problem for Input {
    type Answer = Lines<i64>;

    fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
        let test =
            |s: &mut Scanner| s.size("N", 0..=100).and_then(|n| s.list("a mark", n, 0..=100));
        let mut tests = Vec::new();
        loop {
            match s.line("a test", test)? {
                marks if marks.is_empty() => return Ok(Self(tests)),
                marks => tests.push(marks),
            }
        }
    }

    fn answer(&self) -> Result<Lines<i64>> {
        let count =
            |marks: &[i64]| marks.len() as i64 * i64::from(marks.iter().any(|&mark| mark > 0));
        Ok(self.0.iter().map(|marks| marks.iter().sum::<i64>() / count(marks)).collect())
    }

    fn reference_answer(&self) -> Result<Lines<i64>> {
        Ok(self.0.iter().map(|marks| marks.iter().sum::<i64>() / marks.len() as i64).collect())
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Input>("until-zero", "", "")
}
