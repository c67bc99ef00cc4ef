//! Which helpers a problem has, from its folder or from its crate. No other code asks which.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use contest_run::language::Program;
use contest_run::process::interrupt;
use contest_run::text::{self, file_name, shown};
use contest_run::workers;
use itertools::Itertools;

use super::{Case, Helper, Problem, Right, Solver, files};
use crate::workspace::Profile;

/// How the names of a folder's programs begin.
const RIGHT: &str = "correct";
const GENERATOR: &str = "generator";
const FIXED_GENERATOR: &str = "singlegen";
const VALIDATOR: &str = "validator.";
const CHECKER: &str = "checker.";
const INTERACTOR: &str = "interactor.";

impl Problem<'_> {
    /// Its crate, which is built and asked once. A folder from elsewhere has none, even if it is
    /// named like one.
    pub fn solver(&self) -> Result<Option<&Solver>> {
        let ask = || {
            let Some(path) = self.build_crate(Profile::Release)? else { return Ok(None) };
            let sample = self.smallest_sample().ok().flatten();
            let sample = sample.map(|case| case.input).unwrap_or_default();
            let rust = self.home.languages.named("Rust")?;
            Solver::ask(&self.name, path, rust, self.settings.files(), &sample).map(Some)
        };
        match self.solver.get_or_init(|| ask().map_err(|error| format!("{error:#}"))) {
            Ok(solver) => Ok(solver.as_ref()),
            Err(message) => interrupt::check().and(Err(anyhow!("{message}"))),
        }
    }

    /// Its crate's program, built to stop at an overflow and to say where.
    pub(crate) fn checked_solver(&self) -> Result<Program> {
        let path = self.build_crate(Profile::Checked)?.context("the crate is gone")?;
        Ok(self.program(["env".as_ref(), "RUST_BACKTRACE=1".as_ref(), path.as_os_str()]))
    }

    /// The file `against`, or else the first right solution that builds: a `correct*`, the
    /// crate's, or one in `solutions/ac`. It never has the text of the file `on_trial`. An interactor needs none.
    pub fn right_solution(
        &self,
        against: Option<&Path>,
        on_trial: Option<&Path>,
    ) -> Result<Option<Right<'_>>> {
        if self.is_interactive()? {
            return Ok(None);
        }
        let own = match against {
            Some(file) if is_copy(file, on_trial) => return Ok(None),
            Some(file) => Some(self.solution_helper(file)?),
            None => self.first_that_builds(self.programs(RIGHT)?, on_trial)?,
        };
        if let Some(own) = own {
            return Ok(Some(Right::new(own, None)));
        }
        if let Some(reference) = self.solver()?.and_then(Solver::reference) {
            return Ok(Some(Right::new(reference, Some(self))));
        }
        let accepted = self.first_that_builds(self.solutions_declared("ac")?, on_trial)?;
        Ok(accepted.map(|accepted| Right::new(accepted, None)))
    }

    pub fn generator_files(&self) -> Result<Vec<PathBuf>> {
        self.programs(GENERATOR)
    }

    /// Each prints one large input, always the same.
    pub fn fixed_generators(&self) -> Result<Vec<Helper>> {
        self.helpers(&self.programs(FIXED_GENERATOR)?)
    }

    pub fn validator_file(&self) -> Result<Option<PathBuf>> {
        Ok(self.programs(VALIDATOR)?.into_iter().next())
    }

    /// The folder's, or else the `check` of its crate.
    pub fn checker(&self) -> Result<Option<Helper>> {
        match self.referee(CHECKER)? {
            // Such a crate has to compile, or right answers would be accused.
            None if self.may_have_check() => Ok(self.solver()?.and_then(Solver::checker)),
            own => Ok(own.or_else(|| self.optional_service(Solver::checker))),
        }
    }

    fn may_have_check(&self) -> bool {
        let file = self.home.workspace.as_ref().map(|workspace| workspace.main_file(&self.name));
        let source = file.and_then(|file| text::read(&file).ok());
        source.is_some_and(|source| text::regex(r"\bcheck\s*=").is_match(&source))
    }

    pub fn interactor(&self) -> Result<Option<Helper>> {
        self.referee(INTERACTOR)
    }

    pub fn is_interactive(&self) -> Result<bool> {
        Ok(!self.files_named(INTERACTOR)?.is_empty())
    }

    /// Going on without one that cannot be built would accuse right answers.
    fn referee(&self, prefix: &str) -> Result<Option<Helper>> {
        let file = self.programs(prefix)?.into_iter().chain(self.files_named(prefix)?).next();
        file.map(|file| self.helper(&file)).transpose()
    }

    /// On the programs that seem meant for a role, but are not used in it.
    pub(super) fn notes_on_helpers(&self, against: Option<&Path>) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        if let Some(file) = against
            && self.is_interactive()?
        {
            notes.push(format!("{} is not used: the interactor alone judges", shown(file)));
        }
        for prefix in [CHECKER, VALIDATOR] {
            let role = prefix.trim_end_matches('.');
            let used = self.programs(prefix)?.into_iter().next();
            let reason = match &used {
                Some(used) => format!("that is {}", file_name(used)),
                None => format!("its name would have to be {prefix}*"),
            };
            let mut unused = self.programs("")?;
            unused.retain(|file| Some(file) != used.as_ref() && resembles(file, role));
            for file in unused {
                notes.push(format!("{} is not the problem's {role}: {reason}", shown(&file)));
            }
        }
        Ok(notes)
    }

    /// Why a case is not in the site's form, if only the problem's own solver would read it.
    pub fn odd_form(&self, case: &Case) -> Result<Option<String>> {
        match self.optional_service(Solver::form) {
            Some(form) if !self.settings.generated.contains_key(&case.name) => {
                form.objection(&case.input)
            }
            _ => Ok(None),
        }
    }

    /// Why the answer to `input` is what it is, if the crate can show that.
    pub fn picture(&self, input: &str, has_colour: bool) -> Option<String> {
        let flags: &[&str] = if has_colour { &["--colour"] } else { &[] };
        self.optional_service(Solver::explainer)?.output(flags, input).ok()
    }

    /// An input of one of the crate's shapes.
    pub fn shaped_input(&self, shape: &str, size: usize, seed: u64) -> Result<String> {
        let name = &self.name;
        let solver = self.solver()?.with_context(|| {
            format!("only the crate of {name} can make it: use `cargo xtask` in its workspace")
        })?;
        let shapes = solver.shapes().with_context(|| {
            format!("{name} has no shapes: its crate has to implement `Generate`")
        })?;
        shapes.input(&[shape, "--size", &size.to_string(), "--seed", &seed.to_string()])
    }

    fn build_crate(&self, profile: Profile) -> Result<Option<PathBuf>> {
        let workspace = self.home.workspace.as_ref().filter(|_| self.is_at_home);
        workspace.map_or(Ok(None), |workspace| workspace.build(&self.name, profile))
    }

    /// A verdict on a file stands even if the crate does not compile.
    fn optional_service(&self, service: fn(&Solver) -> Option<Helper>) -> Option<Helper> {
        self.solver().ok().flatten().and_then(service)
    }

    fn first_that_builds(
        &self,
        mut files: Vec<PathBuf>,
        except: Option<&Path>,
    ) -> Result<Option<Helper>> {
        files.retain(|file| !is_copy(file, except));
        let mut first_error = None;
        for file in files.iter().sorted_by_key(preference) {
            match self.solution_helper(file) {
                Ok(helper) => return Ok(Some(helper)),
                Err(error) => first_error.get_or_insert(error),
            };
            interrupt::check()?;
        }
        first_error.map_or(Ok(None), Err)
    }

    pub fn helpers(&self, files: &[PathBuf]) -> Result<Vec<Helper>> {
        workers::all(files.len(), |index| self.helper(&files[index]))
    }

    /// The files of that name that are in a known language. `checker.py` comes before
    /// `checker.old.py`.
    fn programs(&self, prefix: &str) -> Result<Vec<PathBuf>> {
        let mut named = self.files_named(prefix)?;
        named.retain(|file| self.home.languages.of_file(file).is_ok());
        named.sort_by_key(|file| stem(file) + "." != prefix);
        Ok(named)
    }

    fn files_named(&self, prefix: &str) -> Result<Vec<PathBuf>> {
        let mut all = files(&self.folder)?;
        all.retain(|file| file_name(file).to_lowercase().starts_with(prefix) && file.is_file());
        Ok(all)
    }
}

/// Such a file would bear out any mistake of the `original`.
fn is_copy(file: &Path, original: Option<&Path>) -> bool {
    let text = |file| text::read(file).ok().map(|text| text.trim_end().to_owned());
    original.and_then(text).is_some_and(|original| text(file) == Some(original))
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// As `check.py` and `my_checker.py` do a checker, or `val.py` and `validate.py` a validator.
fn resembles(file: &Path, role: &str) -> bool {
    let stem = stem(file);
    let has_role = [RIGHT, GENERATOR, FIXED_GENERATOR].iter().any(|other| stem.starts_with(other));
    let is_short_for_it = stem.len() >= 3 && role.starts_with(&stem);
    !has_role && (is_short_for_it || stem.starts_with(&role[..5]) || stem.contains(role))
}

/// `correct.py` comes before `correct (1).py`, and then the languages that answer a small case soonest.
fn preference(file: &&PathBuf) -> (bool, usize) {
    let is_plain = stem(file) == RIGHT;
    let quickest = ["cpp", "c", "rs", "py"];
    let is_own = |ending: &&str| file.extension().is_some_and(|own| own == *ending);
    (!is_plain, quickest.iter().position(is_own).unwrap_or(quickest.len()))
}
