//! `cargo xtask bundle`: has the file written, and judges it before handing it over.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use contest_judge::cli::CaseResult;
use contest_judge::cli::report::{Progress, Report, tell};
use contest_judge::grade::{Cases, Judgement, Solution};
use contest_judge::language::{Built, Program};
use contest_judge::problem::{Home, Problem};
use contest_judge::process::scratch;
use contest_judge::text::{self, counted, near};
use itertools::Itertools;
use serde::Deserialize;
use tempfile::NamedTempFile;

use crate::workspace::{Workspace, package_name};

/// Codeforces takes no more.
const SOURCE_LIMIT: usize = 64_000;
/// The first line of every bundle. A file without it is the user's own.
const MARK: &str =
    "// One file for a judge, made by `cargo xtask bundle`. It overwrites edits here.\n";
/// For what only the parts that were left out had used.
const ALLOW_UNUSED: &str = "#![allow(dead_code, unused_imports)]\n";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The problem's crate
    problem: String,
    /// Write it to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// What `contest-bundle` prints.
#[derive(Deserialize)]
struct Bundle {
    source: String,
    edition: String,
    /// Crates from outside the workspace: their names, and their lines for a `Cargo.toml`.
    outside: Vec<(String, String)>,
}

pub(crate) fn run(home: &Home, workspace: &Workspace, options: &Options) -> Result<bool> {
    let name = workspace.problems(std::slice::from_ref(&options.problem))?.remove(0);
    let problem = workspace.open(home, &name)?;
    options.output.iter().try_for_each(|path| check_output(workspace, path))?;
    let folder = scratch::folder()?;
    let progress = Progress::spinner(format!("bundling {name}"));
    let compiler = Compiler { workspace, folder: folder.path() };

    // Which modules are used is told from names alone. If that was wrong, all of them go in.
    let mut bundle = write(workspace, &name, &[])?;
    let mut built = compiler.build_quietly(&mut bundle)?;
    if let Built::Refused(_) = built {
        bundle = write(workspace, &name, &["--whole"])?;
        built = compiler.build_quietly(&mut bundle)?;
    }
    drop(progress);
    let program = match built {
        Built::Ready(program) => program,
        Built::Refused(message) => {
            tell(
                "error",
                &format!("the bundle does not compile, so it was not written:\n{message}"),
            );
            return Ok(false);
        }
    };
    let Some(passed) = judge(&problem, &program)? else {
        tell("error", "the bundle fails a case, so it was not written");
        return Ok(false);
    };
    compiler.tell_needs(&bundle)?;

    let size = bundle.source.len();
    let checked = match passed {
        0 => "compiled, but not run, as it has no cases".into(),
        count => format!("passed {}", counted(count, "case")),
    };
    match &options.output {
        Some(path) => save(path, &bundle.source)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => io::stdout().write_all(bundle.source.as_bytes())?,
    }
    tell(&name, &format!("{:.1} kB, {checked}", size as f64 / 1000.0));
    if size > SOURCE_LIMIT {
        tell("warning", "that is over 64 kB, which some judges refuse");
    }
    Ok(true)
}

fn write(workspace: &Workspace, name: &str, flags: &[&str]) -> Result<Bundle> {
    let mut bundler =
        Command::new(workspace.build_program("the bundler", &["--package", "contest-bundle"])?);
    let run = bundler.current_dir(&workspace.root).arg(package_name(name)).args(flags).output()?;
    ensure!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr).trim_start_matches("Error: ")
    );
    let bundle: Bundle = serde_json::from_slice(&run.stdout)?;
    Ok(Bundle { source: format!("{MARK}{}", bundle.source), ..bundle })
}

/// How many cases it passes, if it passes all that a judge could give.
fn judge(problem: &Problem, program: &Path) -> Result<Option<usize>> {
    let program = Program::new([program]).written_in(problem.home.languages.named("Rust")?);
    let built = Built::Ready(Solution::from(Arc::new(program)));
    let mut cases = Cases::from(if problem.has_cases()? { problem.cases()? } else { Vec::new() });
    let (judgement, skipped) = Judgement::of_submission(problem, &built, &mut cases)?;
    for case in skipped {
        let file = near(&case.path).display();
        tell("note", &format!("skipped {file}, which is not in the site's form"));
    }
    let Some((index, outcome)) = judgement.failure() else { return Ok(Some(cases.all.len())) };
    // Standard output may be the user's file.
    let result = CaseResult::new(&cases.all[index], outcome);
    result.show_row(Report::Aside)?;
    result.show_failure(Report::Aside).map(|()| None)
}

/// Refuses to replace a file that is not an earlier bundle, if it is part of the workspace's code.
fn check_output(workspace: &Workspace, path: &Path) -> Result<()> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let root = workspace.root.canonicalize()?;
    let is_ours = ["crates", "fixtures", "xtask", "Cargo.toml", "Cargo.lock", "README.md"]
        .iter()
        .any(|part| real.starts_with(root.join(part)));
    let is_bundle = fs::read(&real).is_ok_and(|bytes| bytes.starts_with(MARK.as_bytes()));
    ensure!(
        is_bundle || !is_ours,
        "{} is no earlier bundle, so it is not replaced",
        path.display()
    );
    Ok(())
}

/// The file is replaced whole or not at all.
fn save(path: &Path, source: &str) -> Result<()> {
    if path.exists() && !path.is_file() {
        return Ok(fs::write(path, source)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| Path::new(".").join(path));
    let mut usual = tempfile::Builder::new();
    usual.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft: NamedTempFile = usual.tempfile_in(path.with_file_name(""))?;
    fs::write(&draft, source)?;
    Ok(draft.persist(path).map(drop)?)
}

struct Compiler<'a> {
    workspace: &'a Workspace,
    folder: &'a Path,
}

impl Compiler<'_> {
    /// Builds it, having silenced the warnings that leaving parts out has caused.
    fn build_quietly(&self, bundle: &mut Bundle) -> Result<Built<PathBuf>> {
        if !bundle.outside.is_empty() {
            return self.build_with_cargo(bundle);
        }
        let program = self.folder.join("bundle");
        let flags = ["-O", "-o", "bundle"];
        let mut said = self.rustc(&bundle.source, &bundle.edition, &flags)?;
        let is_unused =
            |said: &str| ["dead_code", "unused_imports"].iter().any(|lint| said.contains(lint));
        if matches!(&said, Built::Ready(warnings) if is_unused(warnings)) {
            bundle.source.insert_str(MARK.len(), ALLOW_UNUSED);
            said = self.rustc(&bundle.source, &bundle.edition, &flags)?;
        }
        Ok(said.map(|_| program))
    }

    /// Returns its warnings.
    fn rustc(&self, source: &str, edition: &str, flags: &[&str]) -> Result<Built<String>> {
        scratch::write(&self.folder.join("bundle.rs"), source)?;
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc.current_dir(self.folder).args(["bundle.rs", "--edition", edition]).args(flags);
        let run = rustc.output().context("cannot run rustc")?;
        let said = String::from_utf8_lossy(&run.stderr);
        if run.status.success() {
            return Ok(Built::Ready(said.into()));
        }
        let errors = said.lines().skip_while(|line| !line.starts_with("error")).join("\n");
        Ok(Built::Refused(text::excerpt(errors.as_bytes(), 0, 30)))
    }

    fn build_with_cargo(&self, bundle: &Bundle) -> Result<Built<PathBuf>> {
        let Bundle { source, edition, outside } = bundle;
        let dependencies = outside.iter().map(|(_, line)| line).join("\n");
        let manifest = self.folder.join("Cargo.toml");
        let package = format!("[package]\nname = \"bundle\"\nedition = \"{edition}\"\n");
        scratch::write(
            &manifest,
            format!("{package}[workspace]\n[dependencies]\n{dependencies}\n"),
        )?;
        scratch::write(&self.folder.join("src/main.rs"), source)?;
        fs::copy(self.workspace.root.join("Cargo.lock"), self.folder.join("Cargo.lock"))?;
        let target = self.workspace.root.join("target/bundle");
        let [manifest, target] = [&manifest, &target]
            .map(|path| path.to_str().ok_or_else(|| anyhow!("{} is not UTF-8", path.display())));
        let flags = ["--release", "--manifest-path", manifest?, "--target-dir", target?];
        Ok(match self.workspace.build_program("it", &flags) {
            Ok(program) => Built::Ready(program),
            Err(error) => Built::Refused(format!("{error:#}")),
        })
    }

    /// Says what a judge has to have.
    fn tell_needs(&self, bundle: &Bundle) -> Result<()> {
        if !bundle.outside.is_empty() {
            let names = bundle.outside.iter().map(|(name, _)| name).join(", ");
            tell(
                "warning",
                &format!("it needs {names} from outside the workspace, which most judges lack"),
            );
            return Ok(());
        }
        let own = &bundle.edition;
        let other = if own == "2024" { "2021" } else { "2024" };
        if let Built::Refused(message) = self.rustc(&bundle.source, other, &["--emit=metadata"])? {
            let reason = message.lines().next().unwrap_or_default();
            tell(
                "warning",
                &format!("it needs edition {own}; edition {other} gives this {reason}"),
            );
        }
        Ok(())
    }
}
