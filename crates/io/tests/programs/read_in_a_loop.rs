use contest_io::read as input;

fn main() {
    input! { q: usize }
    for _ in 0..q {
        input! { kind: u8 }
        if kind == 1 {
            input! { _: i64, (a, b): (i64, i64) }
            println!("{}", a + b);
        }
    }
}
