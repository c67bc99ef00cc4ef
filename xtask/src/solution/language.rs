//! The table in `xtask/languages.toml`, and building a source file by it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use regex_lite::Regex;
use serde::Deserialize;
use tempfile::TempDir;

use crate::function::Function;
use crate::runner::{Limits, Program};
use crate::text;
use crate::warden::{self, Job, Refusal, Run};
use crate::workspace::{Workspace, near};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Language {
    #[serde(skip)]
    pub name: String,
    extensions: Vec<String>,
    install: String,
    locate: Option<Vec<String>>,
    out_of_memory: Option<String>,
    defines_function: Option<String>,
    reads_input: Option<String>,
    #[serde(default)]
    rewrite: Vec<(String, String)>,
    stdin: Commands,
    function: Option<Commands>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Commands {
    compile: Option<Vec<String>>,
    run: Vec<String>,
    #[serde(default)]
    loops: bool,
}

/// A source file, and what is needed to build it.
pub(crate) struct Source<'a> {
    pub workspace: &'a Workspace,
    pub text: String,
    pub extension: String,
    pub memory_mb: u32,
}

/// The compiler's message.
pub(crate) struct CompileError(pub String);

impl Language {
    /// The language called `name` or, without a name, the one that has `extension`.
    pub(crate) fn find(workspace: &Workspace, name: Option<&str>, extension: &str) -> Result<Self> {
        let path = workspace.root.join("xtask/languages.toml");
        let shown = near(&path).display();
        let table: BTreeMap<String, Self> =
            toml::from_str(&text::read(&path)?).with_context(|| shown.to_string())?;
        let known = table.values().flat_map(|language| &language.extensions).join(", .");
        let mut languages = table.into_iter().map(|(name, language)| Self { name, ..language });
        let language = languages.find(|language| match name {
            Some(name) => language.name == name,
            None => language.extensions.iter().any(|known| known == extension),
        });
        language.with_context(|| {
            format!("the file's name must end in one of .{known}; add to {shown}, or use --cmd")
        })
    }

    pub(super) fn may_define(&self, function: &Function, source: &str) -> Result<bool> {
        let pattern = self.defines_function.as_ref().filter(|_| self.function.is_some());
        let Some(pattern) = pattern else { return Ok(false) };
        Ok(self.regex(&pattern.replace("{function}", &function.name))?.is_match(source))
    }

    /// Whether the source counts on a call of `function`, which this language has no driver for.
    pub(super) fn cannot_call(&self, function: &Function, source: &str) -> bool {
        self.function.is_none() && source.contains(&function.name) && !source.contains("main")
    }

    pub(super) fn may_read_input(&self, source: &str) -> Result<bool> {
        Ok(self.regex(self.reads_input.as_deref().unwrap_or_default())?.is_match(source))
    }

    /// Builds a copy of the source in a temporary folder, as a program or as `function`.
    pub(super) fn build(
        &self,
        source: &Source,
        function: Option<&Function>,
    ) -> Result<Result<Program, CompileError>> {
        let commands = function.and(self.function.as_ref()).unwrap_or(&self.stdin);
        let (folder, file) =
            (TempDir::with_prefix("judge-")?, format!("solution.{}", source.extension));
        let mut text = source.text.clone();
        for (pattern, replacement) in &self.rewrite {
            text = self.regex(pattern)?.replace_all(&text, replacement).into_owned();
        }
        fs::write(folder.path().join(&file), text)?;

        let values = [
            ("{source}", file),
            ("{located}", self.locate()?),
            ("{function}", function.map(|function| function.name.clone()).unwrap_or_default()),
            ("{ranks}", function.map(Function::ranks).unwrap_or_default()),
            ("{memory_mb}", source.memory_mb.to_string()),
            ("{drivers}", source.workspace.root.join("xtask/drivers").display().to_string()),
        ];
        let fill = |words: &[String]| {
            let fill = |word: &String| {
                values.iter().fold(word.clone(), |word, (key, value)| word.replace(key, value))
            };
            ensure!(!words.is_empty(), "languages.toml has an empty command for {}", self.name);
            Ok(words.iter().map(fill).map(OsString::from).collect_vec())
        };
        if let Some(compile) = &commands.compile {
            let run = self.run_tool(&fill(compile)?, folder.path())?;
            if run.stop.is_some() {
                return Ok(Err(CompileError("the compiler took too much time or memory".into())));
            } else if run.status != 0 {
                let message = [&run.output, run.errors.as_bytes()].concat();
                return Ok(Err(CompileError(text::excerpt(&message, 0, 30))));
            }
        }
        Ok(Ok(Program {
            command: fill(&commands.run)?,
            folder: Some(folder),
            function: function.cloned(),
            loops: commands.loops,
            out_of_memory: self.out_of_memory.clone(),
        }))
    }

    /// What the `locate` command prints in the user's folder, where version managers look.
    fn locate(&self) -> Result<String> {
        let Some(command) = &self.locate else { return Ok(String::new()) };
        let run = self.run_tool(&command.iter().map_into().collect_vec(), Path::new("."))?;
        let errors = text::ending(&run.errors, 3);
        ensure!(run.status == 0, "{}: {errors}", self.advice());
        Ok(String::from_utf8(run.output)?.trim_end().into())
    }

    fn run_tool(&self, command: &[OsString], folder: &Path) -> Result<Run> {
        let rules = Program::default().rules(Limits::new(Duration::from_secs(60), 4096), 0);
        warden::run(&Job::new(command, folder, Path::new("/dev/null"), rules))
            .map_err(|error| self.explain(error))
    }

    fn advice(&self) -> String {
        format!("install {} to run {} files", self.install, self.name)
    }

    /// Adds what to install to an error that a missing tool caused.
    pub(super) fn explain(&self, error: anyhow::Error) -> anyhow::Error {
        if let Some(Refusal::Program(_)) = error.downcast_ref() {
            error.context(self.advice())
        } else {
            error
        }
    }

    fn regex(&self, pattern: &str) -> Result<Regex> {
        Regex::new(pattern).with_context(|| format!("languages.toml, {}: `{pattern}`", self.name))
    }
}
