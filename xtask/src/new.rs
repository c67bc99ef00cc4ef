//! The crate half of `new` and `listen`.

use std::fs;

use anyhow::{Context, Result, ensure};
use contest_judge::problem::Page;
use contest_judge::text::counted;
use tempfile::TempDir;

use crate::workspace::{Workspace, package_name};

const TEMPLATE: [(&str, &str); 2] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("src/main.rs", include_str!("../template/main.rs.in")),
];

/// Rust's keywords, its own crates, and the folders that cargo puts beside a program.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc-macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield";

/// Creates the problem, and returns what to tell the user.
pub(crate) fn make(workspace: &Workspace, name: &str, page: &Page) -> Result<String> {
    check_name(workspace, name)?;
    // A half-made folder in `crates` would break every cargo command, so it is made elsewhere.
    let draft = TempDir::with_prefix_in(".new-", &workspace.root)?;
    let [own_crate, fixtures] = ["crate", "fixtures"].map(|part| draft.path().join(part));
    fs::create_dir_all(own_crate.join("src"))?;
    for (path, text) in TEMPLATE {
        let text = text.replace("{package}", &package_name(name)).replace("{name}", name);
        fs::write(own_crate.join(path), text)?;
    }
    page.write(&fixtures, name)?;
    fs::rename(fixtures, workspace.root.join("fixtures").join(name))?;
    fs::rename(own_crate, workspace.root.join("crates").join(name))?;
    // If this fails, the next build brings the lock file up to date.
    workspace.cargo().args(["update", "--workspace", "--offline"]).output()?;

    let cases = match page.sample_count() {
        0 => format!(
            "Put cases in fixtures/{name}, as NAME.in and NAME.out, and the limits in problem.toml."
        ),
        count => {
            format!("Check the {} and the limits in fixtures/{name}.", counted(count, "sample"))
        }
    };
    Ok(format!(
        "Created crates/{name} and fixtures/{name}. Next:\n  \
         1. Read the input and solve it in crates/{name}/src/main.rs.\n  \
         2. {cases}\n  \
         3. Run `cargo xtask test-all {name}`."
    ))
}

fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    let is_word = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
    };
    ensure!(
        name.split(['-', '_']).all(is_word) && name.len() <= 64,
        "`{name}` cannot name a problem: use up to 64 small letters and digits, with single \
         hyphens or underscores between, as in `two-sum`, `abc300_a` or `4386`"
    );
    let package = package_name(name).replace('_', "-");
    let is_reserved = RESERVED.split(' ').any(|word| word == package);
    ensure!(!is_reserved, "Rust or cargo reserves the name `{name}`");
    for folder in ["crates", "fixtures"] {
        let is_taken = workspace.root.join(folder).join(name).symlink_metadata().is_ok();
        ensure!(!is_taken, "{folder}/{name} already exists");
    }
    let lock =
        fs::read_to_string(workspace.root.join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let is_taken = lock.replace('_', "-").contains(&format!("name = \"{package}\""));
    ensure!(!is_taken, "the workspace already uses a package called `{}`", package_name(name));
    Ok(())
}
