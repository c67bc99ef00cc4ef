//! The programs that come with a problem, from its folder or from its crate.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::{Problem, files, is_same_file};
use crate::language::{Program, Source};
use crate::process::{Bounds, Run, interrupt};
use crate::text::{self, file_name, near};
use crate::workers;

const PATIENCE: Bounds = Bounds::generous(Duration::from_secs(20));
/// What a validator or a checker prints if it is meant to refuse by its output.
const REFUSALS: [&str; 9] =
    ["wa", "wrong", "incorrect", "invalid", "illegal", "bad", "fail", "no", "false"];
const TESTLIB: &str = "testlib.h";

/// What a program is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The solution that `stress` tests if it is given none.
    Own,
    /// Prints the right answer.
    Right,
    /// Prints a small input, given a seed.
    Generator,
    /// Prints a full-size input, given a seed.
    LargeGenerator,
    /// Prints one input, always the same.
    FixedGenerator,
    /// Prints an input, given `SHAPE --size N --seed N`.
    Shapes,
    /// Accepts an input that is legal. Any after the first also insist on a guess at its layout.
    Validator,
    /// Refuses an input that only a forgiving reader would take.
    Form,
    Checker,
    /// Prints a picture of an input.
    Explainer,
}

impl Role {
    fn file_prefix(self) -> Option<&'static str> {
        match self {
            Self::Right => Some("correct"),
            Self::Generator => Some("generator"),
            Self::FixedGenerator => Some("singlegen"),
            Self::Validator => Some("validator."),
            Self::Checker => Some("checker."),
            _ => None,
        }
    }
}

/// A source of programs beside the folder.
pub trait Supplier: Sync {
    fn helpers(&self, problem: &Problem, role: Role) -> Result<Vec<Helper>>;
    /// Where the problem's own solution overflows on `input`, if it does. A release build
    /// wraps round without a word.
    fn overflow(&self, problem: &Problem, input: &str, bounds: Bounds) -> Result<Option<String>>;
}

#[derive(Clone)]
pub struct Helper {
    /// What a message calls it.
    pub title: String,
    pub program: Arc<Program>,
    pub flags: Vec<String>,
    /// What it takes for granted about the input, which the user should hear before being blamed.
    pub assumptions: Vec<String>,
}

impl Helper {
    pub fn run(&self, arguments: &[&str], input: &str, bounds: Bounds) -> Result<Run> {
        let flags = self.flags.iter().map(String::as_str);
        self.program.run_quickly(
            &flags.chain(arguments.iter().copied()).collect_vec(),
            input,
            bounds,
        )
    }

    /// What it prints, or else its fault.
    pub fn output(&self, arguments: &[&str], input: &str) -> Result<String> {
        let run = self.run(arguments, input, PATIENCE)?;
        ensure!(run.succeeded(), self.fault(&run));
        String::from_utf8(run.output).map_err(|_| anyhow!(self.blame("printed what is not UTF-8")))
    }

    /// An input, without the spaces at the ends of lines that a site would not have.
    pub(crate) fn generate(&self, arguments: &[&str]) -> Result<String> {
        let printed = self.output(arguments, "")?;
        Ok(printed.lines().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect())
    }

    /// As a validator: what it has against `input`.
    pub(crate) fn objection(&self, input: &str) -> Result<Option<String>> {
        let run = self.run(&[], input, PATIENCE)?;
        ensure!(run.stop.is_none(), self.fault(&run));
        self.check_agreement(&run)?;
        let reason = || match text::ending(&run.errors, 4) {
            said if said.is_empty() => format!("it {}", run.ending()),
            said => said.trim_start_matches("error: ").into(),
        };
        Ok((!run.succeeded()).then(reason))
    }

    /// One that refuses in words alone would let everything pass.
    pub(crate) fn check_agreement(&self, run: &Run) -> Result<()> {
        let printed = String::from_utf8_lossy(&run.output);
        let word = printed.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        if run.succeeded() && REFUSALS.contains(&word.to_lowercase().as_str()) {
            bail!(
                self.blame(&format!("printed `{word}`, but ended with 0: to refuse, exit with 1"))
            );
        }
        Ok(())
    }

    pub(crate) fn fault(&self, run: &Run) -> Fault {
        // Its copy has the name that the user's has.
        let ending = Path::new(&self.title).extension().unwrap_or_default().to_string_lossy();
        let said =
            text::ending(&run.errors, 4).replace(&format!("\"solution.{ending}\""), &self.title);
        self.blame(format!("{}\n{said}", run.ending()).trim_end())
    }

    pub(crate) fn blame(&self, deed: &str) -> Fault {
        Fault { helper: self.title.clone(), deed: deed.into() }
    }
}

/// The error for a helper that did not do its job.
#[derive(Debug)]
pub(crate) struct Fault {
    pub helper: String,
    deed: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.helper, self.deed)
    }
}

impl std::error::Error for Fault {}

impl Problem<'_> {
    /// The folder's programs for `role`, and then the crate's.
    pub fn helpers(&self, role: Role) -> Result<Vec<Helper>> {
        let files = self.helper_files(role)?;
        let mut helpers = workers::all(files.len(), |index| self.helper(&files[index], role))?;
        // A folder's own validator or checker is the last word.
        if helpers.is_empty() || role == Role::Generator {
            helpers.extend(self.supplied(role)?);
        }
        Ok(helpers)
    }

    /// The first right solution that builds: a `correct*`, the crate's, or one in `solutions/ac`.
    pub(crate) fn right_solution(&self, except: Option<&Path>) -> Result<Option<Helper>> {
        let first_of = |files: Vec<PathBuf>| -> Result<Option<Helper>> {
            let is_excepted =
                |file: &PathBuf| except.is_some_and(|except| is_same_file(except, file));
            let mut first_error = None;
            for file in files.iter().filter(|file| !is_excepted(file)).sorted_by_key(preference) {
                match self.helper(file, Role::Right) {
                    Ok(helper) => return Ok(Some(helper)),
                    Err(error) => first_error.get_or_insert(error),
                };
                interrupt::check()?;
            }
            first_error.map_or(Ok(None), Err)
        };
        if let Some(helper) = first_of(self.helper_files(Role::Right)?)? {
            return Ok(Some(helper));
        }
        match self.supplied(Role::Right)?.pop() {
            Some(helper) => Ok(Some(helper)),
            None => first_of(self.solutions_declared("ac")?),
        }
    }

    /// Builds a file, or finds it in the cache.
    pub(crate) fn helper(&self, file: &Path, role: Role) -> Result<Helper> {
        let title = near(file).display().to_string();
        let mut source = Source::read(file, self.home.languages.of_file(file)?, 2048)?;
        if source.text.lines().any(|line| line.contains("include") && line.contains(TESTLIB)) {
            source.siblings.push((TESTLIB.into(), self.testlib(file)?));
        }
        let cache = self.home.cache.join("helpers");
        let build = |function| source.build_cached(function, &cache)?.require(&title);
        let program = match &self.settings.function {
            Some(function) if role == Role::Right && source.may_define(function)? => {
                let whole = source.may_read_input()?.then(|| build(None).ok()).flatten();
                match whole {
                    Some(whole) if self.is_answered_by(&whole)? => whole,
                    _ => build(Some(function))?,
                }
            }
            _ => build(None)?,
        };
        Ok(Helper { title, program: program.into(), flags: Vec::new(), assumptions: Vec::new() })
    }

    /// Whether a file that also has the function prints something when it is run whole.
    fn is_answered_by(&self, program: &Program) -> Result<bool> {
        let Some(case) = self.samples()?.into_iter().next() else { return Ok(false) };
        let run = program.run(&[], &case.input, PATIENCE)?;
        Ok(run.succeeded() && !run.output.trim_ascii().is_empty())
    }

    /// A folder from elsewhere has none, even if it is named like a crate.
    pub(crate) fn supplier(&self) -> Option<&dyn Supplier> {
        self.home.supplier.filter(|_| self.is_at_home)
    }

    fn supplied(&self, role: Role) -> Result<Vec<Helper>> {
        self.supplier().map_or(Ok(Vec::new()), |supplier| supplier.helpers(self, role))
    }

    fn helper_files(&self, role: Role) -> Result<Vec<PathBuf>> {
        let Some(prefix) = role.file_prefix() else { return Ok(Vec::new()) };
        let has_role = |file: &PathBuf| file_name(file).to_lowercase().starts_with(prefix);
        let named = files(&self.folder)?.into_iter().filter(has_role).filter(|file| file.is_file());
        let (known, unknown): (Vec<_>, Vec<_>) =
            named.partition(|file| self.home.languages.of_file(file).is_ok());
        // Going on without a checker would accuse right answers.
        if let (Role::Checker, [], [file, ..]) = (role, &known[..], &unknown[..]) {
            self.home.languages.of_file(file)?;
        }
        Ok(known)
    }

    fn testlib(&self, user: &Path) -> Result<String> {
        let starts = [self.folder.canonicalize()?, user.canonicalize()?];
        let folders = starts.iter().flat_map(|start| start.ancestors());
        let mut places = folders.flat_map(|up| [up.into(), up.join("third_party/testlib")]);
        let Some(folder) = places.find(|folder| folder.join(TESTLIB).is_file()) else {
            bail!(
                "{} needs {TESTLIB}: put a copy in {} or in a folder above it",
                near(user).display(),
                near(&self.folder).display()
            );
        };
        text::read(&folder.join(TESTLIB)).context(TESTLIB)
    }
}

/// `correct.py` comes before `correct (1).py`, and then the languages that answer a small case soonest.
fn preference(file: &&PathBuf) -> (bool, usize) {
    let is_plain = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("correct"));
    let quickest = ["cpp", "c", "rs", "py"];
    let is_own = |ending: &&str| file.extension().is_some_and(|own| own == *ending);
    (!is_plain, quickest.iter().position(is_own).unwrap_or(quickest.len()))
}
