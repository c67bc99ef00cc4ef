//! `contest-bundle PACKAGE [--whole]` prints a package and its libraries as one file, in JSON.
//!
//! Source text is never printed from a syntax tree, which would lose its comments. syn says where
//! things are, and the text is cut and patched there. It is a program apart, so that no other task
//! waits for syn to build.

mod cfg;
mod imports;
mod module;
mod packages;
mod prune;
mod render;
mod source;

use std::env;

use anyhow::{Context, Result};
use module::{Crate, Kind};
use packages::Packages;
use serde::Serialize;

#[derive(Serialize)]
struct Bundle {
    source: String,
    edition: String,
    /// The crates that cannot go in: their names, and their lines for a `Cargo.toml`.
    outside: Vec<(String, String)>,
}

fn main() -> Result<()> {
    let name = env::args().nth(1).context("name a package")?;
    let is_whole = env::args().any(|argument| argument == "--whole");
    let packages = Packages::load(&name)?;
    let (problem, libraries) = packages.used.split_first().context("no package")?;

    let program = problem.target("bin").context("the package has no program")?;
    let mut crates = match problem.target("lib") {
        Some(library) => {
            vec![
                Crate::load(problem, library, Kind::Root)?,
                Crate::load(problem, program, Kind::Program)?,
            ]
        }
        None => vec![Crate::load(problem, program, Kind::Root)?],
    };
    for package in libraries {
        let library =
            package.target("lib").with_context(|| format!("{} is no library", package.name))?;
        crates.push(Crate::load(package, library, Kind::Library)?);
    }
    let mentioned = prune::keep_what_is_used(&mut crates, is_whole);
    let outside =
        packages.outside().filter(|(name, _)| mentioned.contains(&name.replace('-', "_")));
    let bundle = Bundle {
        source: render::all(&crates),
        edition: problem.edition.clone(),
        outside: outside.collect(),
    };
    println!("{}", serde_json::to_string(&bundle)?);
    Ok(())
}
