//! The `race-track` program.

fn main() -> std::process::ExitCode {
    contest_io::main::<race_track::Board>(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION"),
    )
}
