contest_io::input! { tests; n: u8 }

fn check(Input { n }: Input, output: &str) -> Result<(), String> {
    let is_right = output.parse().is_ok_and(|more: u8| more > n);
    if is_right { Ok(()) } else { Err(format!("`{output}` is not over {n}")) }
}

contest_io::main!(|input: Input| input.n + 1, |_| 99, check = check);
