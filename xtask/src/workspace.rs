//! The checkout: where things are, and which problems it has.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::text;

#[derive(Clone)]
pub(crate) struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    /// The checkout that cargo ran this program from, or else the one that it was built in.
    pub(crate) fn find() -> Self {
        let at_run_time = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let xtask = at_run_time.filter(|folder| folder.join("languages.toml").exists());
        let mut root = xtask.unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
        root.pop();
        Self { root }
    }

    /// The problems called `names`, or all if there are none. A problem is a crate with a program.
    pub(crate) fn problems(&self, names: &[String]) -> Result<Vec<String>> {
        let crates = files(&self.root.join("crates"))?;
        let programs = crates.iter().filter(|folder| folder.join("src/main.rs").exists());
        let all = programs.map(|folder| file_name(folder)).collect_vec();
        for name in names {
            ensure!(all.contains(name), "no problem is called `{name}`; try {}", all.join(", "));
        }
        Ok(if names.is_empty() { all } else { names.iter().unique().cloned().collect() })
    }

    pub(crate) fn fixtures(&self, problem: &str) -> PathBuf {
        self.root.join("fixtures").join(problem)
    }

    /// Where generated inputs are kept between runs.
    pub(crate) fn cache(&self) -> PathBuf {
        self.root.join("target/generated")
    }

    pub(crate) fn cargo(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(&self.root);
        cargo
    }
}

/// What a folder holds, in natural order, without hidden files.
pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", near(folder).display()))?;
    let mut paths: Vec<_> = entries.map_ok(|entry| entry.path()).try_collect()?;
    paths.retain(|path| !file_name(path).starts_with('.'));
    paths.sort_by_cached_key(|path| text::natural(&file_name(path)));
    Ok(paths)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path` as the user would type it: from the current folder, if it lies inside.
pub(crate) fn near(path: &Path) -> &Path {
    env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path)
}
