contest_io::input! { tests; n: usize }

fn check(Input { n }: Input, output: &mut std::str::SplitWhitespace) -> Result<(), String> {
    if output.take(n).count() == n { Ok(()) } else { Err("too few".into()) }
}

contest_io::main!(|input: Input| contest_io::Lines(0..input.n), check = check);
