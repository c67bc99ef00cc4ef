//! Advice for failures that come from how a file is set up. It never changes a verdict.

use anyhow::Result;
use contest_run::language::{Program, Source};
use contest_run::process::Stop;
use contest_run::text::{counted, regex};

use super::output::values;
use super::{Outcome, Verdict};
use crate::problem::Settings;

/// What Python, Java and Node say about a missing file.
const NO_SUCH_FILE: [&str; 4] =
    ["FileNotFoundError", "FileNotFoundException", "NoSuchFileException", "ENOENT"];
/// What they, and the C library, say about a call that Landlock refuses.
const DENIED: [&str; 4] =
    ["Permission denied", "AccessDeniedException", "EACCES", "PermissionDenied"];
const CONFINED: &str = "the judge lets a program write only in its own scratch folder, and open no \
                        TCP connection. If you did not write this file, see what it tries to do";
/// Signs that a source opens its file only on its author's machine.
const GUARDS: [&str; 6] = ["ONLINE_JUDGE", "BOJ", "#ifdef", "/dev/stdin", "exists", "isfile"];
/// What languages say about code that they cannot find.
const NO_SUCH_CODE: &str =
    "No module named|Cannot find module|No such file|not found|cannot find symbol|[Uu]nresolved";

const FLUSH: &str = "is a flush missing? End each line, and flush it: `flush=True` in Python, \
                     `endl` or `fflush(stdout)` in C++, `flush()` in Java and Rust";

const TINY_BYTES: usize = 200;

impl Outcome {
    /// Whether it was stopped while busy with an input so small that more time is unlikely to help.
    pub fn seems_endless(&self, input: &str) -> bool {
        self.verdict == Verdict::Tle
            && self.run.stop == Some(Stop::Cpu)
            && input.len() <= TINY_BYTES
    }
}

#[derive(Default)]
pub(super) struct Hints {
    /// A file that the source puts in place of standard input. In C, that fails without a word.
    reopened: Option<String>,
    /// The file that holds the case, if the problem has one.
    input_file: Option<String>,
    /// The names, without their endings, of the files beside the source.
    neighbours: Vec<String>,
    /// The function that the problem asks for, if the file does not seem to have it.
    missing_function: Option<String>,
    /// Whether it seems to be a function, though the problem asks for none.
    is_uncalled: bool,
    may_read_input: bool,
    sets_recursion_limit: bool,
}

impl Hints {
    pub(super) fn new(
        source: &Source,
        settings: &Settings,
        neighbours: Vec<String>,
    ) -> Result<Self> {
        let (function, input_file) = (settings.function.as_ref(), settings.files().input);
        let code = regex(r"(?s:/\*.*?\*/)|(?m://.*)").replace_all(&source.text, "");
        let reopened = regex(r#"freopen\s*\(\s*"([^"]*)"[^)]*stdin"#).captures(&code);
        let reopened = reopened.map(|found| found[1].to_owned());
        let is_guarded = GUARDS.iter().any(|guard| source.text.contains(guard));
        let missing_function = match function {
            Some(function) if !source.may_define(function)? => Some(function.name.clone()),
            _ => None,
        };
        let may_read_input = source.may_read_input()?;
        Ok(Self {
            is_uncalled: function.is_none() && !may_read_input && code.contains("solution("),
            reopened: reopened.filter(|file| !is_guarded && Some(file) != input_file.as_ref()),
            input_file,
            neighbours,
            missing_function,
            sets_recursion_limit: source.text.contains("setrecursionlimit"),
            may_read_input,
        })
    }

    pub(super) fn for_outcome(
        &self,
        program: &Program,
        input: &str,
        outcome: &Outcome,
    ) -> Option<String> {
        if outcome.run.is_deadlocked() {
            return Some(FLUSH.into());
        }
        let errors = &outcome.run.errors;
        let endless = outcome.seems_endless(input).then(|| {
            let size = counted(values(input).count(), "value");
            format!("on an input of only {size}, that is likely an endless loop, or else far too many steps")
        });
        let Some(language) = &program.language else { return endless };
        if outcome.verdict == Verdict::Re {
            if errors.contains("RecursionError: maximum") && !self.sets_recursion_limit {
                let advice = "if the recursion is meant to go this deep, call \
                              `sys.setrecursionlimit(10**6)` first; the site has the same limit";
                return Some(advice.into());
            }
            if program.is_confined() && DENIED.iter().any(|sign| errors.contains(sign)) {
                return Some(CONFINED.into());
            }
            if NO_SUCH_FILE.iter().any(|sign| errors.contains(sign)) {
                return Some(self.for_opening("a file"));
            }
        }
        let answer = outcome.run.output.trim_ascii();
        match (outcome.verdict, &self.reopened, &self.missing_function) {
            (Verdict::Ac, ..) => None,
            (_, Some(file), _) => Some(self.for_opening(&format!("`{file}`"))),
            (Verdict::Tle, ..) if outcome.run.stop == Some(Stop::Clock) => None,
            // A site that calls a function offers no other runtime.
            (Verdict::Tle, ..) => {
                endless.or(language.if_slow.clone().filter(|_| program.function.is_none()))
            }
            (Verdict::Re, ..) => self.for_missing_code(errors),
            (Verdict::Wa, ..) if program.function.is_some() => matches!(answer, b"" | b"null")
                .then(|| "the function has to return its answer; what it prints is ignored".into()),
            (Verdict::Wa, ..) if self.is_uncalled && answer.is_empty() => Some(
                "if the site calls `solution`, put `function.name = \"solution\"` in problem.toml"
                    .into(),
            ),
            (Verdict::Wa, _, Some(name)) if answer.is_empty() => {
                Some(format!("the file prints nothing, and has no `{name}` function"))
            }
            (Verdict::Wa, _, Some(name)) if !self.may_read_input => {
                Some(format!("the file seems to read no input, and has no `{name}` function"))
            }
            _ => None,
        }
    }

    fn for_opening(&self, file: &str) -> String {
        match &self.input_file {
            Some(name) => format!("it opens {file}, but the case is in `{name}`"),
            None => format!("it opens {file}, but a judge gives the case on standard input"),
        }
    }

    /// For a message that misses one of the files beside the source.
    pub(super) fn for_missing_code(&self, message: &str) -> Option<String> {
        let complaint = regex(NO_SUCH_CODE);
        let lines = message.lines().skip_while(|line| !complaint.is_match(line));
        let mut words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let missed = words.find(|word| self.neighbours.iter().any(|name| name == word))?;
        Some(format!(
            "sites take one file, so `{missed}` is not there: copy its code into this one"
        ))
    }
}
