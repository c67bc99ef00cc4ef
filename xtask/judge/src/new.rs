//! `new`, and the making of a problem, which `listen` shares.

use std::fs;
use std::iter::zip;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_grade::cli::report::{Report, tell};
use contest_grade::problem::SPEC_FILE;
use contest_page::Draft;
use contest_page::Page;
use contest_run::text::{self, counted, shown, typed};
use itertools::Itertools;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// What to call it, such as `two-sum`, `abc300_a` or `4386`
    name: String,
    /// Take the samples and limits from a page (HTML, Markdown or text), or Competitive Companion's JSON
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

/// What `contest` and `cargo xtask` do differently for a new problem.
pub(crate) trait Maker {
    /// The folder that holds the problems.
    fn parent(&self) -> PathBuf;
    /// Refuses a name that is taken or unfit.
    fn check_name(&self, name: &str) -> Result<()>;
    /// Adds whatever goes with the problem's folder, and returns the steps that are left to the user.
    fn finish(&self, name: &str, page: &Page, draft: Option<&Draft>) -> Result<Vec<String>>;
}

/// The maker for `contest`: a folder, and no crate.
pub(crate) struct FolderAlone;

impl Maker for FolderAlone {
    fn parent(&self) -> PathBuf {
        ".".into()
    }

    fn check_name(&self, name: &str) -> Result<()> {
        ensure!(self.parent().join(name).symlink_metadata().is_err(), "{name} already exists");
        Ok(())
    }

    fn finish(&self, name: &str, _: &Page, draft: Option<&Draft>) -> Result<Vec<String>> {
        let folder = typed(Path::new(name));
        let judge = format!("Run `contest judge {folder} FILE`.");
        let Some(draft) = draft else { return Ok(vec![judge]) };
        let stress = format!(
            "Run `contest stress {folder} FILE --against RIGHT` to find an input that FILE gets wrong."
        );
        Ok(vec![save_spec(&self.parent().join(name), draft)?, judge, stress])
    }
}

/// Returns the step that asks the user to check it.
pub(crate) fn save_spec(folder: &Path, draft: &Draft) -> Result<String> {
    let (path, spec) = (folder.join(SPEC_FILE), draft.spec());
    fs::write(&path, &spec)?;
    Ok(step_to_check(&path, &spec))
}

/// Shows a file without its first line, which calls it a guess.
pub(crate) fn step_to_check(path: &Path, guess: &str) -> String {
    let lines = guess.lines().skip(1).map(|line| format!("\n    | {line}").trim_end().to_owned());
    format!("Check {}, which is a guess:{}", shown(path), lines.format(""))
}

pub(crate) fn run(options: &Options, maker: &dyn Maker) -> Result<bool> {
    let pages = options.from.as_deref().map_or_else(|| Ok(vec![Page::default()]), Page::read)?;
    let names = match pages.len() {
        1 => vec![options.name.clone()],
        _ => {
            zip(&pages, 1..).map(|(page, n)| format!("{}-{}", options.name, page.code(n))).collect()
        }
    };
    names.iter().try_for_each(|name| maker.check_name(name))?;
    zip(names, &pages).try_for_each(|(name, page)| create(maker, &name, page))?;
    Ok(true)
}

/// Writes the problem, and tells the user what to check and what to do next.
pub(crate) fn create(maker: &dyn Maker, name: &str, page: &Page) -> Result<()> {
    maker.check_name(name)?;
    let folder = maker.parent().join(name);
    let place = shown(&folder);
    page.write(&folder).with_context(|| format!("cannot create {place}"))?;
    let draft = page.shows_inputs().then(|| Draft::new(page));
    let mut steps = maker.finish(name, page, draft.as_ref().and_then(Option::as_ref))?;

    page.notes.iter().for_each(|note| tell("note", note));
    if let Some(None) = draft {
        steps.insert(0, "Describe the input yourself: the samples gave no draft.".into());
    }
    if page.samples.is_empty() {
        steps.insert(
            0,
            "Put cases in it, as NAME.in and NAME.out, and the limits in problem.toml.".into(),
        );
    }
    let mut message =
        format!("Created {place}, with {}. Next:", counted(page.samples.len(), "sample"));
    message.extend(steps.iter().map(|step| format!("\n  {step}")));
    Report::Plain.line(text::safe(&message))
}
