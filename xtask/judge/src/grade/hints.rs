//! Advice for failures that come from how a file is set up. It never changes a verdict.

use anyhow::Result;
use regex_lite::Regex;

use super::{Outcome, Verdict};
use crate::language::{Function, Program, Source};

/// What Python, Java and Node say about a missing file.
const NO_SUCH_FILE: [&str; 4] =
    ["FileNotFoundError", "FileNotFoundException", "NoSuchFileException", "ENOENT"];
/// Signs that a source opens its file only on its author's machine.
const GUARDS: [&str; 6] = ["ONLINE_JUDGE", "BOJ", "#ifdef", "/dev/stdin", "exists", "isfile"];
/// What languages say about code that they cannot find.
const NO_SUCH_CODE: &str =
    "No module named|Cannot find module|No such file|not found|cannot find symbol|[Uu]nresolved";

#[derive(Default)]
pub(super) struct Hints {
    /// A file that the source puts in place of standard input. In C, that fails without a word.
    reopened: Option<String>,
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
        function: Option<&Function>,
        neighbours: Vec<String>,
    ) -> Result<Self> {
        let code = Regex::new(r"(?s:/\*.*?\*/)|(?m://.*)")?.replace_all(&source.text, "");
        let reopened = Regex::new(r#"freopen\s*\(\s*"([^"]*)"[^)]*stdin"#)?.captures(&code);
        let is_guarded = GUARDS.iter().any(|guard| source.text.contains(guard));
        let missing_function = match function {
            Some(function) if !source.may_define(function)? => Some(function.name.clone()),
            _ => None,
        };
        let may_read_input = source.may_read_input()?;
        Ok(Self {
            is_uncalled: function.is_none() && !may_read_input && code.contains("solution("),
            reopened: reopened.filter(|_| !is_guarded).map(|found| found[1].to_owned()),
            neighbours,
            missing_function,
            sets_recursion_limit: source.text.contains("setrecursionlimit"),
            may_read_input,
        })
    }

    pub(super) fn for_outcome(&self, program: &Program, outcome: &Outcome) -> Option<String> {
        let errors = &outcome.run.errors;
        let language = program.language.as_ref()?;
        if outcome.verdict == Verdict::Re {
            if errors.contains("RecursionError: maximum") && !self.sets_recursion_limit {
                let advice = "if the recursion is meant to go this deep, call \
                              `sys.setrecursionlimit(10**6)` first; the site has the same limit";
                return Some(advice.into());
            }
            // Optimised C++ then runs on into other code, which can look like any crash.
            if let Some(line) = program.warnings.lines().find(|line| line.contains("-Wreturn-type"))
            {
                return Some(format!(
                    "a missing `return` can cause this, and the compiler warned:\n{line}"
                ));
            }
            if NO_SUCH_FILE.iter().any(|sign| errors.contains(sign)) {
                return Some(
                    "it opens a file, but a judge gives the case on standard input".into(),
                );
            }
        }
        let answer = outcome.run.output.trim_ascii();
        match (outcome.verdict, &self.reopened, &self.missing_function) {
            (Verdict::Ac, ..) => None,
            (_, Some(file), _) => {
                Some(format!("it opens `{file}`, but a judge gives the case on standard input"))
            }
            (Verdict::Tle, ..) => language.if_slow.clone(),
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

    /// For a message that misses one of the files beside the source.
    pub(super) fn for_missing_code(&self, message: &str) -> Option<String> {
        let complaint = Regex::new(NO_SUCH_CODE).ok()?;
        let lines = message.lines().skip_while(|line| !complaint.is_match(line));
        let mut words =
            lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let missed = words.find(|word| self.neighbours.iter().any(|name| name == word))?;
        Some(format!(
            "sites take one file, so `{missed}` is not there: copy its code into this one"
        ))
    }
}
