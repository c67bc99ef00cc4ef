//! Where a front end keeps things.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use contest_run::language::Languages;
use contest_run::process::scratch;

use crate::workspace::Workspace;

pub struct Home {
    /// How the user calls it, such as `contest`.
    pub command: &'static str,
    /// The folder whose problems can be named without a path.
    pub fixtures: PathBuf,
    /// For what can be made again.
    cache: PathBuf,
    pub counterexamples: PathBuf,
    pub languages: Languages,
    /// Has programs for the problems in `fixtures`.
    pub workspace: Option<Workspace>,
}

impl Home {
    /// For `contest`, which works in the current folder.
    pub fn of_user() -> Result<Self> {
        let languages = user_folder("XDG_CONFIG_HOME", ".config").join("languages.toml");
        Ok(Self {
            command: "contest",
            fixtures: if PathBuf::from("fixtures").is_dir() { "fixtures" } else { "." }.into(),
            cache: user_folder("XDG_CACHE_HOME", ".cache"),
            counterexamples: ".counterexamples".into(),
            languages: Languages::load(&languages)?,
            workspace: None,
        })
    }

    /// For `cargo xtask`.
    pub fn of_workspace(workspace: &Workspace) -> Result<Self> {
        let root = &workspace.root;
        Ok(Self {
            command: "cargo xtask",
            fixtures: root.join("fixtures"),
            cache: root.join("target"),
            // Not in `target`, where `cargo clean` would take them.
            counterexamples: root.join(".counterexamples"),
            languages: Languages::load(&root.join("xtask/languages.toml"))?,
            workspace: Some(workspace.clone()),
        })
    }

    /// A folder in the cache. If that cannot be written, one that lasts for this command does too.
    pub(crate) fn cache(&self, part: &str) -> Result<PathBuf> {
        let lasting = self.cache.join(part);
        if fs::create_dir_all(&lasting).and_then(|()| tempfile::tempfile_in(&lasting)).is_ok() {
            return Ok(lasting);
        }
        let passing = scratch::root()?.join(part);
        Ok(fs::create_dir_all(&passing).map(|()| passing)?)
    }
}

fn user_folder(variable: &str, usual: &str) -> PathBuf {
    let named = env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.unwrap_or_else(|| env::home_dir().unwrap_or_default().join(usual)).join("contest")
}
