//! The checkout: where things are, and which problems it has.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use contest_run::progress::Progress;
use contest_run::text::{self, file_name, files, shown};
use itertools::Itertools;
use serde::Deserialize;

/// The variable by which `cargo xtask` tells `contest` where the checkout is.
pub const ROOT_VARIABLE: &str = "CONTEST_WORKSPACE";
/// Cargo wants a letter first, so the package of a problem such as `4386` has this before it.
const PREFIX: &str = "p";

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// It stops at an overflow, where a release build wraps round without a word.
    Checked,
}

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The problems called `names`, or all if there are none. A problem is a crate with a program.
    pub fn problems(&self, names: &[String]) -> Result<Vec<String>> {
        let crates = files(&self.root.join("crates"))?;
        let all = crates.iter().map(|folder| file_name(folder));
        let all = all.filter(|name| self.has_crate(name)).collect_vec();
        let names = names.iter().map(|name| self.known_as(name)).unique().collect_vec();
        for name in &names {
            ensure!(all.contains(name), "no problem is called `{name}`; try {}", all.join(", "));
        }
        Ok(if names.is_empty() { all } else { names })
    }

    pub fn has_crate(&self, problem: &str) -> bool {
        self.main_file(problem).exists()
    }

    /// The problem whose crate or fixtures hold the current folder.
    pub fn current_problem(&self) -> Option<String> {
        let (here, root) = (env::current_dir().ok()?, self.root.canonicalize().ok()?);
        let (parent, name) = here.strip_prefix(root).ok()?.iter().next_tuple()?;
        let name = name.to_str()?;
        (parent == "fixtures" || parent == "crates" && self.has_crate(name)).then(|| name.into())
    }

    /// The problem whose package is `name`, or else `name` itself.
    pub(crate) fn known_as(&self, name: &str) -> String {
        let bare = name.strip_prefix(PREFIX).filter(|bare| package_name(bare) == name);
        bare.filter(|bare| !self.has_crate(name) && self.has_crate(bare)).unwrap_or(name).into()
    }

    /// Cargo's flags for the problem's `src/main.rs`, and not for a brute force beside it.
    pub fn program_flags(&self, problem: &str) -> Vec<String> {
        #[derive(Deserialize)]
        struct Manifest {
            bin: Vec<Binary>,
        }
        #[derive(Deserialize)]
        struct Binary {
            name: String,
            path: Option<PathBuf>,
        }
        let (folder, package) = (self.root.join("crates").join(problem), package_name(problem));
        // It is left to Cargo to explain a faulty manifest.
        let manifest = text::read(&folder.join("Cargo.toml")).unwrap_or_default();
        let listed = toml::from_str::<Manifest>(&manifest).map_or(Vec::new(), |all| all.bin);
        let mut flags = vec!["-p".into(), package.clone()];
        if !listed.is_empty() || folder.join("src/bin").exists() {
            let is_own = |path: &PathBuf| path.ends_with("src/main.rs");
            let own = listed.into_iter().find(|binary| binary.path.as_ref().is_some_and(is_own));
            flags.extend(["--bin".into(), own.map_or(package, |own| own.name)]);
        }
        flags
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.root);
        cargo
    }

    /// Builds the program that `flags` name, which is called `title`.
    pub fn build_program(&self, title: &str, flags: &[&str]) -> Result<PathBuf> {
        #[derive(Deserialize)]
        struct Artifact {
            executable: PathBuf,
        }
        let mut cargo = self.cargo();
        cargo.args([
            "build",
            "--quiet",
            "--color=never",
            "--message-format=json-render-diagnostics",
        ]);
        let build = cargo.args(flags).output().context("cannot run cargo")?;
        let errors = String::from_utf8_lossy(&build.stderr);
        let first_error = errors.lines().position(|line| line.starts_with("error")).unwrap_or(0);
        let errors = text::excerpt(errors.lines().skip(first_error).join("\n").as_bytes(), 0, 36);
        ensure!(build.status.success(), "{title} does not compile:\n{errors}");
        let mut messages = build.stdout.split(|&byte| byte == b'\n');
        let artifact = messages.find_map(|line| serde_json::from_slice::<Artifact>(line).ok());
        let artifact = artifact.with_context(|| format!("{} has no {title}", shown(&self.root)))?;
        Ok(artifact.executable)
    }

    /// The problem's program, unless it has no crate.
    pub fn build(&self, problem: &str, profile: Profile) -> Result<Option<PathBuf>> {
        if !self.has_crate(problem) {
            return Ok(None);
        }
        let (flag, how) = match profile {
            Profile::Release => ("--profile=release", ""),
            Profile::Checked => ("--profile=dev", " with overflow checks"),
        };
        let _progress = Progress::start(&format!("building {problem}{how}"));
        let own = self.program_flags(problem);
        let flags = own.iter().map(String::as_str).chain([flag]).collect_vec();
        self.build_program(problem, &flags).map(Some)
    }

    /// Has Cargo build them side by side, which is quicker than in turn. [`Self::build`] then finds
    /// each one done, or says what is wrong with it.
    pub fn build_ahead(&self, problems: &[String]) {
        if problems.len() > 1 {
            let _progress = Progress::start("building the problems");
            let packages = problems.iter().map(|name| format!("--package={}", package_name(name)));
            let _ =
                self.cargo().args(["build", "--release", "--keep-going"]).args(packages).output();
        }
    }

    pub fn main_file(&self, problem: &str) -> PathBuf {
        self.root.join("crates").join(problem).join("src/main.rs")
    }
}

pub fn package_name(problem: &str) -> String {
    let prefix = if problem.starts_with(|c: char| c.is_ascii_digit()) { PREFIX } else { "" };
    format!("{prefix}{problem}")
}
