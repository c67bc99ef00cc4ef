//! `cargo xtask bundle`: has the file written, and judges it before handing it over.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use contest_grade::cli::report::{Report, tell};
use contest_grade::cli::{CaseResult, NO_CHECKER};
use contest_grade::problem::{Home, Problem};
use contest_grade::workspace::{Profile, Workspace, package_name};
use contest_grade::{Cases, Judgement, Solution, Verdict};
use contest_run::language::Built;
use contest_run::process::{interrupt, scratch};
use contest_run::progress::Progress;
use contest_run::text::{self, counted, shown};
use itertools::Itertools;
use serde::Deserialize;

use crate::{programs, snapshot};

/// Codeforces takes no more.
const SOURCE_LIMIT: usize = 64_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problem's crate
    problem: Option<String>,
    /// Write it to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put this crate from a registry into the file too, with its licence
    #[arg(long, value_name = "CRATE")]
    inline: Vec<String>,
    /// Write the file even if a case fails
    #[arg(long)]
    untested: bool,
}

/// What `contest-bundle` prints.
#[derive(Deserialize)]
struct Bundle {
    source: String,
    program: PathBuf,
    /// What a judge has to have.
    needs: Vec<String>,
}

pub(crate) fn run(home: &Home, workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = options.problem.clone().or_else(|| workspace.current_problem());
    let name =
        workspace.problems(&[name.context("name a problem, or go to its folder")?])?.remove(0);
    let problem = Problem::open(home, &home.fixtures.join(&name))?;
    options.output.as_deref().map(check_output).transpose()?;
    let folder = scratch::folder()?;
    let bundle = match make(workspace, &name, folder.path(), &options.inline)? {
        Ok(bundle) => bundle,
        Err(errors) => {
            // If the crate itself is at fault, its errors name the user's files.
            let own = workspace.build(&name, Profile::Release).err().map(|error| error.to_string());
            let errors = own.unwrap_or_else(|| text::excerpt(errors.as_bytes(), 0, 30));
            tell(
                "error",
                &format!("the bundle does not compile, so it was not written:\n{errors}"),
            );
            return Ok(false);
        }
    };
    let checked = match (judge(workspace, &problem, &bundle.program), options.untested) {
        (Ok(Some(0)), _) => "compiled, but it has passed no case".into(),
        (Ok(Some(count)), _) => format!("passed {}", counted(count, "case")),
        (Ok(None), true) => "written although it fails a case".into(),
        (Ok(None), false) => {
            tell(
                "error",
                "the bundle fails a case, so it was not written; --untested writes it anyway",
            );
            return Ok(false);
        }
        (Err(error), true) => {
            interrupt::check().map(|()| format!("written untested: {error:#}"))?
        }
        (Err(error), false) => return Err(error),
    };
    for place in debug_macros(&workspace.main_file(&name).with_file_name(""), &bundle.source)? {
        tell("warning", &format!("{place} has a `dbg!`, which a judge runs too"));
    }
    bundle.needs.iter().for_each(|need| tell("warning", &format!("it needs {need}")));

    let source = format!("{}\n{}", heading(&bundle.source), bundle.source);
    match &options.output {
        Some(path) => {
            // It may have been edited in the meantime.
            check_output(path)?;
            save(path, &source).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => io::stdout().write_all(source.as_bytes())?,
    }
    tell(&name, &format!("{:.1} kB, {checked}", source.len() as f64 / 1000.0));
    if source.len() > SOURCE_LIMIT {
        tell("warning", "that is over 64 kB, which some judges refuse");
    }
    Ok(true)
}

/// The inner error is the compiler's.
fn make(
    workspace: &Workspace,
    name: &str,
    folder: &Path,
    inline: &[String],
) -> Result<Result<Bundle, String>> {
    let _progress = Progress::start(&format!("bundling {name}"));
    let mut bundler = Command::new(programs::bundler(workspace)?);
    bundler.current_dir(&workspace.root).arg(package_name(name)).arg(folder).args(inline);
    let run = bundler.output()?;
    let complaint = String::from_utf8_lossy(&run.stderr);
    ensure!(run.status.success(), "{}", complaint.trim_end());
    Ok(serde_json::from_slice(&run.stdout)?)
}

/// How many cases it passes, if it passes all that a judge could give.
fn judge(workspace: &Workspace, problem: &Problem, program: &Path) -> Result<Option<usize>> {
    let program = problem.program([program]).written_in(problem.home.languages.named("Rust")?);
    let built = Built::Ready(Solution::from(Arc::new(program)));
    let mut cases = if problem.has_cases()? { problem.cases()? } else { Vec::new() };
    if !problem.is_interactive()? {
        for case in cases.iter_mut().filter(|case| case.expected.is_none()) {
            case.expected = snapshot::accepted(workspace, &problem.name, case)?;
        }
        cases.retain(|case| case.expected.is_some());
    }
    let mut cases = Cases::from(cases);
    let (judgement, skipped) = Judgement::of_submission(problem, &built, &mut cases)?;
    for case in skipped {
        let file = shown(&case.path);
        tell("note", &format!("skipped {file}, which is not in the site's form"));
    }
    let passed = judgement.outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Ac).count();
    if judgement.verdict == Verdict::Differs {
        tell("note", &format!("some outputs differ, and may be right too: {NO_CHECKER}"));
        return Ok(Some(passed));
    }
    let Some((index, outcome)) = judgement.failure() else { return Ok(Some(passed)) };
    // Standard output may be the user's file.
    let result = CaseResult::new(&cases.all[index], outcome);
    result.show_row(Report::Aside)?;
    result.show_failure(Report::Aside).map(|()| None)
}

/// The lines below `path` that have a `dbg!`, and are in the `bundle`.
fn debug_macros(path: &Path, bundle: &str) -> Result<Vec<String>> {
    if path.is_dir() {
        return text::files(path)?
            .iter()
            .map(|inner| debug_macros(inner, bundle))
            .flatten_ok()
            .collect();
    }
    let is_left_in = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        code.find("dbg!").is_some_and(|start| bundle.contains(code[start..].trim_end()))
    };
    let lines = text::read(path)?.lines().positions(is_left_in).collect_vec();
    Ok(lines.iter().map(|index| format!("{}:{}", shown(path), index + 1)).collect())
}

/// The first line of a bundle. Its checksum tells whether the rest has been edited.
fn heading(rest: &str) -> String {
    format!("// Made by `cargo xtask bundle`; checksum {:016x}", fxhash::hash64(rest.trim_end()))
}

/// Refuses to replace what somebody has written.
fn check_output(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    ensure!(
        text.trim().is_empty() || first == heading(rest),
        "{} is not replaced, as it is no bundle or has been edited; delete it or name another file",
        path.display()
    );
    Ok(())
}

/// The file is replaced whole or not at all.
fn save(path: &Path, source: &str) -> Result<()> {
    if path.exists() && !path.is_file() {
        return Ok(fs::write(path, source)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    Ok(scratch::draft(&path, source)?.persist(path).map(drop)?)
}
