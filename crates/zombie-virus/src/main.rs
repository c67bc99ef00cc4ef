//! The `zombie-virus` program.

fn main() -> std::process::ExitCode {
    contest_io::main::<zombie_virus::Grid>(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
}
