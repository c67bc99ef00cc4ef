//! The table of languages: ours, and the entries that a user has added.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use regex_lite::Regex;
use serde::Deserialize;

use super::Diagnosis;
use crate::text::{self, shown};

/// The user's entries come first, so that they override ours.
pub struct Languages(Vec<Language>);

/// The head of `languages.toml` explains the keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    /// The `drivers` folder beside the user's table.
    #[serde(skip)]
    pub(super) own_drivers: Option<PathBuf>,
    extensions: Vec<String>,
    install: String,
    pub(super) locate: Option<Vec<String>>,
    pub out_of_memory: Option<String>,
    pub stack_overflow: Option<String>,
    pub if_slow: Option<String>,
    pub(super) assertions: Option<String>,
    pub(super) verbatim: Option<String>,
    pub(super) defines_function: Option<String>,
    pub(super) reads_input: Option<String>,
    #[serde(default)]
    pub(super) rewrite: Vec<Rewrite>,
    #[serde(default)]
    pub(super) dialects: Vec<Dialect>,
    #[serde(default)]
    pub(super) files: BTreeMap<String, String>,
    /// Folders in which its tools may write too. `~/` is the home folder.
    #[serde(default)]
    writable: Vec<PathBuf>,
    #[serde(default)]
    pub cause: Diagnosis,
    pub(super) stdin: Commands,
    pub(super) function: Option<Commands>,
}

/// A regular expression and its replacement.
pub(super) type Rewrite = (String, String);

/// One way to compile a file. The first that works is taken.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dialect {
    #[serde(default)]
    pub flag: String,
    #[serde(default)]
    pub rewrite: Vec<Rewrite>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Commands {
    pub compile: Option<Vec<String>>,
    pub run: Vec<String>,
    /// Whether the command takes `--loop`.
    #[serde(default)]
    pub takes_loop_flag: bool,
    /// An older way to run many cases. A command that has it is run once for each.
    #[serde(default, rename = "loops")]
    _loops: bool,
}

impl Languages {
    /// `own` is the user's table, which need not exist.
    pub fn load(own: &Path) -> Result<Self> {
        let mut languages = Vec::new();
        if own.exists() {
            let entries = parse(&text::read(own)?, Some(own.with_file_name("drivers")));
            languages = entries.with_context(|| shown(own))?;
        }
        let ours = Self(parse(include_str!("../../languages.toml"), None)?);
        languages.extend(ours.0.iter().cloned());
        for language in &mut languages {
            if let Some(model) = &language.cause.like {
                let model = ours.named(model).with_context(|| shown(own))?;
                let model = model.cause.like.as_ref().map_or(Ok(model), |like| ours.named(like))?;
                language.cause = model.cause.clone();
            }
        }
        Ok(Self(languages))
    }

    pub fn named(&self, name: &str) -> Result<&Language> {
        let language = self.0.iter().find(|language| language.name.eq_ignore_ascii_case(name));
        language.with_context(|| {
            let names = self.0.iter().map(|language| &language.name).unique().join(", ");
            format!("no language is called `{name}`; try {names}")
        })
    }

    pub fn of_file(&self, file: &Path) -> Result<&Language> {
        let extension = extension(file);
        let language = self.0.iter().find(|language| language.extensions.contains(&extension));
        language.with_context(|| {
            let known = self.0.iter().flat_map(|language| &language.extensions).unique();
            let name = text::file_name(file);
            format!("{name} is in no known language: its name must end in .{}", known.format(", ."))
        })
    }
}

pub(super) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn parse(text: &str, own_drivers: Option<PathBuf>) -> Result<Vec<Language>> {
    let table: BTreeMap<String, Language> = toml::from_str(text)?;
    let named = |(name, language)| Language { name, own_drivers: own_drivers.clone(), ..language };
    Ok(table.into_iter().map(named).collect())
}

impl Language {
    pub fn calls_functions(&self) -> bool {
        self.function.is_some()
    }

    pub(super) fn writable(&self) -> Vec<OsString> {
        let home = env::home_dir().unwrap_or_default();
        let folders =
            self.writable.iter().map(|path| home.join(path.strip_prefix("~").unwrap_or(path)));
        folders.filter(|folder| folder.exists()).map_into().collect()
    }

    /// What to do about a tool that is missing.
    pub(super) fn advice(&self) -> String {
        format!("install {} to run {} files", self.install, self.name)
    }

    /// The extension under which its tools get a copy of `file`.
    pub(super) fn extension_for(&self, file: &Path) -> String {
        let own = extension(file);
        match self.extensions.first() {
            Some(usual) if !self.extensions.contains(&own) => usual.clone(),
            _ => own,
        }
    }

    pub(super) fn regex(&self, pattern: &str) -> Result<Regex> {
        Regex::new(pattern).with_context(|| format!("languages.toml, {}: `{pattern}`", self.name))
    }
}
