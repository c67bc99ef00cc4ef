//! `new`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::report::Report;
use crate::problem::Page;
use crate::text::{self, counted, typed};

/// Creates a problem of that name, and returns what to tell the user.
pub type Maker<'a> = &'a dyn Fn(&str, &Page) -> Result<String>;

#[derive(clap::Args)]
pub struct Options {
    /// What to call it, such as `two-sum`, `abc300_a` or `4386`
    name: String,
    /// Take the samples and limits from Competitive Companion's JSON, or from a page's text
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

pub fn run(options: &Options, make: Maker) -> Result<bool> {
    let page = options.from.as_deref().map(Page::read).transpose()?;
    Report::Plain.line(text::safe(&make(&options.name, &page.unwrap_or_default())?))?;
    Ok(true)
}

/// The maker for `contest`: a folder, and no crate.
pub(super) fn make_folder(name: &str, page: &Page) -> Result<String> {
    let folder = Path::new(name);
    ensure!(folder.symlink_metadata().is_err(), "{name} already exists");
    let write = || -> Result<()> {
        let parent = Path::new(".").join(folder).with_file_name("");
        fs::create_dir_all(&parent)?;
        // It appears whole or not at all.
        let draft = TempDir::with_prefix_in(".new-", parent)?;
        page.write(&draft.path().join("problem"), &text::file_name(folder))?;
        Ok(fs::rename(draft.path().join("problem"), folder)?)
    };
    write().with_context(|| format!("cannot create {name}"))?;
    let next = format!("run `contest judge {} FILE`", typed(folder));
    Ok(match page.sample_count() {
        0 => format!("Created {name}. Put cases in it, as NAME.in and NAME.out, and {next}."),
        count => format!(
            "Created {name}, with {}. Check where each ends, and {next}.",
            counted(count, "sample")
        ),
    })
}
