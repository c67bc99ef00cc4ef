//! `cargo xtask new`.

use std::fs;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::report::Report;
use crate::workspace::Workspace;

const TEMPLATE: [(&str, &str); 5] = [
    ("crate/Cargo.toml", include_str!("../template/crate/Cargo.toml.in")),
    ("crate/README.md", include_str!("../template/crate/README.md.in")),
    ("crate/src/lib.rs", include_str!("../template/crate/src/lib.rs.in")),
    ("crate/src/main.rs", include_str!("../template/crate/src/main.rs.in")),
    ("fixtures/problem.toml", include_str!("../template/fixtures/problem.toml.in")),
];

/// Rust's keywords, its own crates, and the folders that cargo puts beside a program.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc-macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The crate's name, such as `two-sum`
    name: String,
}

pub(crate) fn run(workspace: &Workspace, Options { name }: &Options) -> Result<bool> {
    check_name(workspace, name)?;
    // A half-made folder in `crates` would break every cargo command, so it is made elsewhere.
    let draft = TempDir::with_prefix_in(".new-", &workspace.root)?;
    for (path, text) in TEMPLATE {
        let path = draft.path().join(path);
        fs::create_dir_all(path.parent().context("a template has no folder")?)?;
        fs::write(
            path,
            text.replace("{name}", name).replace("{library}", &name.replace('-', "_")),
        )?;
    }
    fs::rename(draft.path().join("fixtures"), workspace.fixtures(name))?;
    fs::rename(draft.path().join("crate"), workspace.root.join("crates").join(name))?;
    // If this fails, the next build brings the lock file up to date.
    workspace.cargo().args(["update", "--workspace", "--offline"]).output()?;

    Report { json: false }.line(format_args!(
        "Created crates/{name} and fixtures/{name}. Next:\n  \
         1. Read the input and solve it in crates/{name}/src/lib.rs.\n  \
         2. Put cases in fixtures/{name}, as NAME.in and NAME.out, and the limits in problem.toml.\n  \
         3. Run `cargo xtask test-all {name}`."
    ))?;
    Ok(true)
}

fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.split('-').all(is_word)
            && name.len() <= 64,
        "`{name}` cannot name a crate: begin with a letter, and use up to 64 small letters, digits \
         and single hyphens, as in `boj-1000`"
    );
    ensure!(
        !RESERVED.split(' ').any(|word| word == name),
        "Rust or cargo reserves the name `{name}`"
    );
    for folder in ["crates", "fixtures"] {
        let taken = workspace.root.join(folder).join(name).symlink_metadata().is_ok();
        ensure!(!taken, "{folder}/{name} already exists");
    }
    let lock =
        fs::read_to_string(workspace.root.join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let taken = lock.replace('_', "-").contains(&format!("name = \"{name}\""));
    ensure!(!taken, "the workspace already uses a package called `{name}`");
    Ok(())
}
