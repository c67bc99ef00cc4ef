//! Has Cargo run `xtask`, with the flags that depend on the call and so cannot stand in an alias.

use std::env;
use std::io::{self, IsTerminal};
use std::process::Command;

/// A quiet Cargo shows its bar only if told to, and would then write it into logs too.
const PROGRESS_BAR: [&str; 2] =
    ["--config=term.progress.when='always'", "--config=term.progress.width=72"];
/// Those who run a task seldom edit or debug the judge, and without these it builds a quarter sooner.
const LEAN_JUDGE: [&str; 2] = [
    "--config=profile.dev.package.contest-judge.incremental=false",
    "--config=profile.dev.package.contest-judge.debug=false",
];
/// It triples the judge's build time, so it is for the tasks in which the judge's own cost shows.
const OPTIMISED_JUDGE: &str = "--config=profile.dev.package.contest-judge.opt-level=1";

fn main() -> io::Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--quiet", "--package", "xtask"]).args(LEAN_JUDGE);
    if io::stderr().is_terminal() {
        cargo.args(PROGRESS_BAR);
    }
    let task = env::args_os().nth(1).unwrap_or_default();
    if task == "stress" || task == "generate" || task == "bench" {
        cargo.arg(OPTIMISED_JUDGE);
    }
    // Only `new --from` needs the parsers for HTML and Markdown.
    if !env::args_os().any(|word| word.as_encoded_bytes().starts_with(b"--from")) {
        cargo.arg("--no-default-features");
    }
    cargo.arg("--").args(env::args_os().skip(1));
    // The task takes this process's place, so that signals reach it.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut cargo));
    #[cfg(not(unix))]
    std::process::exit(cargo.status()?.code().unwrap_or(2))
}
