use contest_io::{println, read};

fn main() {
    for turn in 0..2 {
        println!("? {turn}");
        read! { mut reply: [Usize1; 2] }
        reply.reverse();
        std::print!("{reply:?}");
    }
}
