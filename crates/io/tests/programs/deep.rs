contest_io::input! { megabytes: usize }

fn descend(megabytes: usize) -> usize {
    let frame = [0u8; 1 << 20];
    let below = if megabytes > 1 { descend(megabytes - 1) } else { 0 };
    below + (std::hint::black_box(&frame).len() >> 20)
}

contest_io::main!(|input: Input| descend(input.megabytes));
