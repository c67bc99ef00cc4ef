//! The crate half of `new` and `listen`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use contest_grade::workspace::{Workspace, package_name};
use contest_page::{Block, Draft, Page};
use contest_run::text;
use tempfile::TempDir;

use crate::new::{Maker, save_spec};

/// Rust's keywords, its own crates, and the folders that cargo puts beside a program.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core \
    crate deps do dyn else enum examples extern false final fn for gen if impl in incremental let \
    loop macro match mod move mut override priv proc-macro pub ref return self static std struct \
    super test trait true try type typeof unsafe unsized use virtual where while yield";

impl Maker for Workspace {
    fn parent(&self) -> PathBuf {
        self.root.join("fixtures")
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        ensure!(
            name.split(['-', '_']).all(is_word) && name.len() <= 64,
            "`{name}` cannot name a problem: use up to 64 small letters and digits, with single \
         hyphens or underscores between, as in `two-sum`, `abc300_a` or `4386`"
        );
        let package = package_name(name).replace('_', "-");
        ensure!(!is_reserved(&package), "Rust or cargo reserves the name `{name}`");
        for folder in ["crates", "fixtures"] {
            let is_taken = self.root.join(folder).join(name).symlink_metadata().is_ok();
            ensure!(!is_taken, "{folder}/{name} already exists");
        }
        let is_locked = || -> Result<bool> {
            let lock = text::read(&self.root.join("Cargo.lock"))?;
            Ok(lock.replace('_', "-").contains(&format!("name = \"{package}\"")))
        };
        // The lock file may still list a problem that was deleted.
        if is_locked()? {
            update_lock_file(self)?;
        }
        ensure!(
            !is_locked()?,
            "the workspace already uses a package called `{}`",
            package_name(name)
        );
        Ok(())
    }

    fn finish(&self, name: &str, page: &Page, draft: Option<&Draft>) -> Result<Vec<String>> {
        let main = format!("crates/{name}/src/main.rs");
        let mut steps = Vec::new();
        let program = if !page.parameters.is_empty() {
            steps.extend(
                draft.map(|draft| save_spec(&self.parent().join(name), draft)).transpose()?,
            );
            steps.push(format!(
                "Solve it in {main}, or judge a file with `cargo xtask judge {name} FILE`."
            ));
            template(self, "function.rs.in", name)?
        } else if let Some(Block { lines, fields }) =
            draft.and_then(|draft| draft.rust(is_reserved))
        {
            steps.push(format!(
                "Check the `input!` block in {main}, which is a guess, and write `solve`."
            ));
            let doubts = draft.iter().flat_map(|draft| &draft.not_understood);
            steps.extend(doubts.map(|doubt| format!("  not understood: {doubt}")));
            program(self, name, &lines, &fields)?
        } else {
            steps.push(format!("Read the input and solve it in {main}."));
            program(self, name, &["n: usize;".into()], &["n".into()])?
        };
        steps.push(format!("Run `cargo xtask test-all {name}`."));

        let manifest = template(self, "Cargo.toml.in", name)?;
        // A half-made folder in `crates` would break every cargo command, so it is made elsewhere.
        let scratch = TempDir::with_prefix_in(".new-", &self.root)?;
        let unfinished = scratch.path().join("crate");
        fs::create_dir_all(unfinished.join("src"))?;
        fs::write(
            unfinished.join("Cargo.toml"),
            manifest.replace("{package}", &package_name(name)),
        )?;
        fs::write(unfinished.join("src/main.rs"), program)?;
        fs::create_dir(unfinished.join("tests"))?;
        fs::write(unfinished.join("tests/fixtures.rs"), template(self, "fixtures.rs.in", name)?)?;
        fs::rename(unfinished, self.root.join("crates").join(name))?;
        update_lock_file(self)?;
        Ok(steps)
    }
}

/// If Cargo fails at this, the next build does it.
fn update_lock_file(workspace: &Workspace) -> Result<()> {
    workspace.cargo().args(["update", "--workspace", "--offline"]).output()?;
    Ok(())
}

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name)
}

fn template(workspace: &Workspace, file: &str, name: &str) -> Result<String> {
    Ok(text::read(&workspace.root.join("xtask/template").join(file))?.replace("{name}", name))
}

/// A `main.rs` with the lines of `block` in its `input!`, and the block's `fields` given to `solve`.
fn program(
    workspace: &Workspace,
    name: &str,
    block: &[String],
    fields: &[String],
) -> Result<String> {
    let program = template(workspace, "main.rs.in", name)?;
    Ok(program.replace("{fields}", &fields.join(", ")).replace("{block}", &block.join("\n    ")))
}
