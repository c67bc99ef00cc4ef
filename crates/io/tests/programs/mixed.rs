use std::io::Write;

/// It prints a part of itself, and then ends the program as the input says.
struct Ending(String);

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "g")?;
        match &*self.0 {
            "exit" => std::process::exit(0),
            "panic" => panic!(),
            _ => Ok(()),
        }
    }
}

fn main() {
    contest_io::read! { ending: String }
    contest_io::out!("a");
    print!("b");
    contest_io::println!("c");
    std::println!("d");
    std::thread::spawn(|| contest_io::print!("e")).join().unwrap();
    std::io::stdout().write_all(b"f").unwrap();
    contest_io::print!("{}", Ending(ending));
    print!("h");
}
