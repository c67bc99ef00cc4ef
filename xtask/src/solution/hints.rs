//! Advice for failures that come from how a file is set up, not from its algorithm.

use anyhow::Result;
use regex_lite::Regex;

use crate::function::Function;
use crate::runner::Outcome;
use crate::verdict::Verdict;

/// What Python, Java and Node say about a missing file.
const NO_SUCH_FILE: [&str; 4] =
    ["FileNotFoundError", "FileNotFoundException", "NoSuchFileException", "ENOENT"];
/// Signs that a source opens its file only on its author's machine.
const GUARDS: [&str; 5] = ["ONLINE_JUDGE", "#ifdef", "/dev/stdin", "exists", "isfile"];

#[derive(Default)]
pub(super) struct Hints {
    /// A file such as `input.txt` that the source seems to open. In C, that fails without a word.
    data_file: Option<String>,
    /// The function that the problem asks for.
    function: Option<String>,
    is_function: bool,
    may_read_input: bool,
}

impl Hints {
    pub(super) fn new(
        source: &str,
        function: Option<&Function>,
        is_function: bool,
        may_read_input: bool,
    ) -> Result<Self> {
        let code = Regex::new(r"(?s:/\*.*?\*/)|(?m://.*|^\s*#.*)")?.replace_all(source, "");
        let named = Regex::new(r#"["']([^"'\n]*\.(txt|in))["']"#)?.captures(&code);
        let named = named.filter(|_| !GUARDS.iter().any(|guard| source.contains(guard)));
        let function = function.map(|function| function.name.clone());
        let data_file = named.map(|found| found[1].to_owned());
        Ok(Self { data_file, function, is_function, may_read_input })
    }

    /// Adds a hint to a failure. One that comes from opening a file becomes an RE.
    pub(super) fn add_to(&self, outcome: &mut Outcome) {
        let (run, quiet) = (&outcome.run, outcome.run.errors.is_empty());
        let complained = NO_SUCH_FILE.iter().any(|sign| run.errors.contains(sign));
        let opens_file = complained || self.data_file.is_some() && !run.read_input && quiet;
        let ignores_case = !(self.is_function || self.may_read_input || run.read_input);
        outcome.hint = match (outcome.verdict, run.output.trim_ascii(), &self.function) {
            (Verdict::Ac, ..) => None,
            _ if opens_file => {
                outcome.verdict = Verdict::Re;
                let file =
                    self.data_file.as_ref().map_or("a file".into(), |name| format!("`{name}`"));
                Some(format!("it opens {file}, but a judge gives the case on standard input"))
            }
            (Verdict::Wa, b"" | b"None" | b"undefined", _) if self.is_function => {
                Some("the function has to return its answer; what it prints is ignored".into())
            }
            (Verdict::Wa, b"", Some(name)) if quiet => {
                Some(format!("the file prints nothing, and has no `{name}` function"))
            }
            (Verdict::Wa, _, Some(name)) if ignores_case => {
                Some(format!("the file reads no input, and has no `{name}` function"))
            }
            (Verdict::Wa, b"", None) if quiet => Some("the file prints nothing".into()),
            _ => None,
        };
    }
}
