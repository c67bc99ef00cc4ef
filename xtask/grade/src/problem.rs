//! A problem's folder: its settings, its cases and its programs.

mod build;
mod cases;
mod crash;
mod faults;
mod generated;
mod helper;
mod helpers;
mod home;
mod limits;
mod right;
mod save;
mod settings;
mod solver;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use contest_run::language::Program;
use contest_run::text::{self, file_name, files, shown};
use itertools::{Itertools, chain};

pub use cases::Case;
pub use crash::Crash;
pub use faults::{Fault, Faults};
pub use generated::Regenerate;
pub use helper::{HELPER_BOUNDS, Helper};
pub use home::Home;
pub use limits::Limits;
pub use right::Right;
pub use save::write_case;
pub use settings::{Bench, FORMAT, Settings, is_on_boj, seconds};
pub use solver::Solver;
pub(crate) use solver::panic_in_brief;

pub const STATEMENT_FILE: &str = "statement.md";
pub const SPEC_FILE: &str = "input.spec";

pub struct Problem<'a> {
    pub home: &'a Home,
    pub name: String,
    pub folder: PathBuf,
    pub settings: Settings,
    /// Whether it is one of the home's own fixtures.
    is_at_home: bool,
    /// Listed once, as there may be thousands, and each is asked for by name.
    case_files: OnceLock<cases::Listing>,
    solver: OnceLock<Result<Option<Solver>, String>>,
}

impl<'a> Problem<'a> {
    /// Finds a problem by its name in the fixtures, its path, its number or its title.
    pub fn find(home: &'a Home, wanted: &str) -> Result<Self> {
        let known_as = home.workspace.as_ref().map(|workspace| workspace.known_as(wanted));
        let wanted = known_as.as_deref().unwrap_or(wanted);
        let places = [home.fixtures.join(wanted), wanted.into()];
        if let Some(folder) = places.iter().find(|place| !wanted.is_empty() && place.is_dir()) {
            return Self::open(home, folder);
        }
        let known = if home.fixtures.is_dir() { files(&home.fixtures)? } else { Vec::new() };
        let known = known.iter().filter(|folder| folder.is_dir());
        // A broken neighbour must not hide the one that is wanted.
        let is_wanted = |folder: &&PathBuf| Settings::load(folder).is_ok_and(|s| s.goes_by(wanted));
        let names = |folders: &[&PathBuf]| folders.iter().take(12).map(|f| file_name(f)).join(", ");
        match &known.clone().filter(is_wanted).collect_vec()[..] {
            [folder] => Self::open(home, folder),
            [] if Path::new(wanted).is_file() => {
                bail!("`{wanted}` is a file: name the problem first, and then your solution")
            }
            [] if known.clone().count() == 0 => bail!("there is no folder `{wanted}`"),
            [] => bail!("no problem is called `{wanted}`; try {}", names(&known.collect_vec())),
            several => bail!("`{wanted}` could be any of {}", names(several)),
        }
    }

    pub fn open(home: &'a Home, folder: &Path) -> Result<Self> {
        let real =
            folder.canonicalize().with_context(|| format!("cannot read {}", shown(folder)))?;
        let name = file_name(if folder.file_name().is_some() { folder } else { &real });
        Ok(Self {
            home,
            is_at_home: home.fixtures.join(&name).canonicalize().is_ok_and(|own| own == real),
            name,
            folder: folder.into(),
            settings: Settings::load(folder)?,
            case_files: OnceLock::new(),
            solver: OnceLock::new(),
        })
    }

    /// On what in its folder, or the right solution that is given, is probably not as it was meant.
    pub fn notes(&self, against: Option<&Path>) -> Result<Vec<String>> {
        let on_tolerance = self.settings.note_on_tolerance();
        let on_helpers = self.notes_on_helpers(against)?;
        Ok(chain!(self.note_on_strays()?, on_tolerance, on_helpers).collect())
    }

    /// The limits for its own solution, which is in Rust.
    pub fn limits_of_crate(&self) -> Result<Limits> {
        Ok(self.settings.limits(Some(self.home.languages.named("Rust")?)))
    }

    /// The user's own solution, as a command or a crate. It is not confined.
    pub fn program(&self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        Program::new(command).using(self.settings.files())
    }

    /// How a command names it.
    pub fn typed(&self) -> String {
        if self.is_at_home { text::quoted(&self.name) } else { text::typed(&self.folder) }
    }

    /// The files in `solutions/*/`. The folder of each names its verdict.
    pub fn solutions(&self) -> Result<Vec<PathBuf>> {
        let top = self.folder.join("solutions");
        let folders = if top.is_dir() { files(&top)? } else { Vec::new() };
        let folders = folders.iter().filter(|folder| folder.is_dir());
        let all: Vec<_> = folders.map(|folder| files(folder)).flatten_ok().try_collect()?;
        Ok(all.into_iter().filter(|path| path.is_file()).collect())
    }

    pub(crate) fn solutions_declared(&self, verdict: &str) -> Result<Vec<PathBuf>> {
        let is_declared = |file: &PathBuf| {
            file.parent().is_some_and(|folder| file_name(folder).eq_ignore_ascii_case(verdict))
        };
        Ok(self.solutions()?.into_iter().filter(is_declared).collect())
    }
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
