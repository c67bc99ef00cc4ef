//! The `moonlight-fox` program.

fn main() -> std::process::ExitCode {
    contest_io::main::<moonlight_fox::Forest>(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
}
