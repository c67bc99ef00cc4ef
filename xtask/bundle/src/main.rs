//! `contest-bundle PACKAGE FOLDER [CRATE...]` makes one file of a package, its path libraries and
//! those registry crates. It builds the file in FOLDER, and prints the outcome as JSON.
//!
//! Each crate is [merged](merge) into one text, the libraries are [relocated](relocate) into
//! modules, and what rustc finds unused is [trimmed](trim).
//!
//! Source text is never printed from a syntax tree, which would lose its comments. syn says where
//! things are, and the text is cut and patched there. It is a program apart, so that no other task
//! waits for syn to build.

mod cfg;
mod compiler;
mod inactive;
mod licence;
mod merge;
mod packages;
mod parts;
mod relocate;
mod source;
mod trim;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use compiler::Compiler;
use itertools::Itertools;
use serde::Serialize;
use source::words;

/// The oldest Rust that a judge is taken to have.
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(Serialize)]
struct Bundle {
    source: String,
    program: PathBuf,
    /// What a judge has to have.
    needs: Vec<String>,
}

/// An error is one plain message, which `cargo xtask bundle` passes on.
fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let arguments = env::args().skip(1).collect_vec();
    let [package, folder, inline @ ..] = &arguments[..] else {
        bail!("name a package and a folder")
    };
    println!("{}", serde_json::to_string(&bundle(package, Path::new(folder), inline)?)?);
    Ok(())
}

/// The inner error is the compiler's.
fn bundle(package: &str, folder: &Path, inline: &[String]) -> Result<Result<Bundle, String>> {
    let (crates, outside) = packages::load(package, inline)?;
    let texts: Vec<_> = crates.iter().map(|own| merge::merged(own, &crates[0])).try_collect()?;
    let whole = relocate::joined(&crates, &texts)?;
    let libraries = crates[1..].iter().map(|own| &*own.name).collect_vec();
    // A crate without the feature `tools` may use them anywhere, and the bundle has none.
    let mut users = crates.iter().zip(&texts).filter(|(own, _)| !own.is_ours());
    let may_use_tools =
        users.any(|(_, text)| words(text).any(|(_, word)| ["kit", "Explain"].contains(&word)));

    let mut compiler = Compiler::new(folder, &outside)?;
    let mut editions =
        if crates[0].edition == "2024" { ["2024", "2021"] } else { ["2021", "2024"] };
    compiler.edition = editions[0];
    let mut trimmed = trim::trimmed(&whole, &libraries, &compiler, may_use_tools)?;
    // A library may need the other edition.
    if trimmed.is_err() {
        editions.reverse();
        compiler.edition = editions[0];
        trimmed = trim::trimmed(&whole, &libraries, &compiler, may_use_tools)?.or(trimmed);
    }
    let source = match trimmed {
        Ok(source) => source,
        Err(errors) => return Ok(Err(errors)),
    };
    let program = match compiler.build(&source)? {
        Ok(program) => program,
        Err(errors) => return Ok(Err(errors)),
    };

    let mut needs = Vec::new();
    for name in compiler.crates_named_in(&source) {
        needs.push(format!(
            "{name} from outside the workspace, which many judges lack; try `--inline {name}`"
        ));
    }
    if let Some(reason) = compiler.newer_than(OLDEST_RUST, &source)? {
        needs.push(format!("a newer Rust than the {OLDEST_RUST} of some judges: {reason}"));
    }
    let [edition, other] = editions;
    compiler.edition = other;
    if let Some(error) = compiler.check(&source)?.iter().find(|said| said.is_error()) {
        needs.push(format!(
            "edition {edition}; edition {other} gives this error: {}",
            error.message
        ));
    }
    Ok(Ok(Bundle { source, program, needs }))
}
