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
mod outside;
mod packages;
mod parts;
mod printing;
mod relocate;
mod source;
mod toolchain;
mod trim;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, thread};

use anyhow::{Result, bail};
use compiler::{Compiler, Diagnostic};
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
    let (mut crates, outside) = packages::load(package, inline)?;
    let mut texts: Vec<_> =
        crates.iter().map(|own| merge::merged(own, &crates[0])).try_collect()?;
    if let Some(index) = printing::overtaken_library(&crates, &texts)? {
        crates[index].package.enabled.insert("unbuffered".into());
        texts[index] = merge::merged(&crates[index], &crates[0])?;
    }
    let whole = relocate::joined(&crates, &texts)?;
    let libraries = crates[1..].iter().map(|own| &*own.name).collect_vec();
    let outside = outside::build(&outside, folder)?;

    let editions = if crates[0].edition == "2024" { ["2024", "2021"] } else { ["2021", "2024"] };
    let [own, other] = editions.map(|edition| Compiler { edition, folder, outside: &outside });
    match trim::trimmed(&whole, &libraries, own)? {
        Ok(source) => finish(&source, own, other),
        // A library may need the other edition.
        Err(errors) => match trim::trimmed(&whole, &libraries, other)? {
            Ok(source) => finish(&source, other, own),
            Err(_) => Ok(Err(errors)),
        },
    }
}

/// Builds `source`, and meanwhile finds what it needs.
fn finish(source: &str, compiler: Compiler, other: Compiler) -> Result<Result<Bundle, String>> {
    thread::scope(|scope| {
        let build = scope.spawn(|| compiler.build(source));
        let needs = needs(source, compiler, other)?;
        let program = build.join().expect("running rustc does not panic")?;
        Ok(program.map(|program| Bundle { source: source.into(), program, needs }))
    })
}

/// What a judge has to have. `other` is for the other edition.
fn needs(source: &str, compiler: Compiler, other: Compiler) -> Result<Vec<String>> {
    let mut needs = Vec::new();
    for outside::Library { package, name, .. } in compiler.outside {
        if words(source).any(|(_, word)| word == name) {
            needs.push(format!(
                "{package} from outside the workspace, which many judges lack; \
                 try `--inline {package}`"
            ));
        }
    }
    if let Some(reason) = compiler.newer_than(OLDEST_RUST, source) {
        needs.push(format!("a newer Rust than the {OLDEST_RUST} of some judges: {reason}"));
    }
    if let Some(error) = other.check(source)?.into_iter().find(Diagnostic::is_error) {
        needs.push(format!(
            "edition {}; edition {} gives this error: {}",
            compiler.edition, other.edition, error.message
        ));
    }
    Ok(needs)
}
