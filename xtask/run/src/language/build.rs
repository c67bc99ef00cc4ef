//! Building a source file, in a folder apart from the user's.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{self, Path};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, chain};
use regex_lite::Captures;

use super::origin::Origin;
use super::table::{Commands, Dialect};
use super::{Files, Function, Language, Program, cache, drivers};
use crate::process::{self, Bounds, Run, scratch};
use crate::text;

const COMPILER: Bounds = Bounds::generous(Duration::from_secs(180));
/// Node needs some of the stack for itself, and a larger one would only be slower to overflow.
const LARGEST_SCRIPT_STACK: u64 = 256 << 20;
const MESSAGE_LINES: usize = 30;

/// What each `locate` command has printed.
static LOCATED: Mutex<BTreeMap<Vec<String>, String>> = Mutex::new(BTreeMap::new());

pub struct Source {
    pub language: Language,
    pub text: String,
    origin: Origin,
    memory_mb: u32,
    /// Whether to turn assertions on, where the sites leave them off.
    pub asserts: bool,
    pub files: Files,
    /// Files to put beside it, by name.
    pub siblings: BTreeMap<String, String>,
}

pub enum Built<T> {
    Ready(T),
    /// The compiler's message.
    Refused(String),
}

impl<T> Built<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Built<U> {
        match self {
            Self::Ready(built) => Built::Ready(change(built)),
            Self::Refused(message) => Built::Refused(message),
        }
    }

    /// For what has to compile.
    pub fn require(self, title: &str) -> Result<T> {
        match self {
            Self::Ready(built) => Ok(built),
            Self::Refused(message) => bail!("{title} does not compile:\n{message}"),
        }
    }
}

impl Source {
    pub fn read(path: &Path, language: &Language, memory_mb: u32) -> Result<Self> {
        Ok(Self {
            language: language.clone(),
            text: text::read(path)?,
            origin: Origin {
                name: text::shown(path),
                copy: format!("solution.{}", language.extension_for(path)),
            },
            asserts: false,
            files: Files::default(),
            memory_mb,
            siblings: BTreeMap::new(),
        })
    }

    /// What the user calls the file.
    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// A guess from the text.
    pub fn may_define(&self, function: &Function) -> Result<bool> {
        match &self.language.defines_function {
            Some(pattern) if self.language.calls_functions() => {
                self.has(&pattern.replace("{function}", &function.name))
            }
            _ => Ok(false),
        }
    }

    /// A guess from the text.
    pub fn may_read_input(&self) -> Result<bool> {
        self.has(self.language.reads_input.as_deref().unwrap_or_default())
    }

    fn has(&self, pattern: &str) -> Result<bool> {
        Ok(self.language.regex(pattern)?.is_match(&self.text))
    }

    /// Builds it in a temporary folder, as a whole program or as `function`.
    pub fn build(&self, function: Option<&Function>) -> Result<Built<Program>> {
        self.build_with(function, &[])
    }

    /// Likewise, with more `flags` at the end of the compiler's command.
    pub fn build_with(
        &self,
        function: Option<&Function>,
        flags: &[String],
    ) -> Result<Built<Program>> {
        let folder = scratch::folder()?;
        let recipe = Recipe::new(self, function)?;
        let warnings = match recipe.compile(folder.path(), flags)? {
            Built::Ready(warnings) => warnings,
            Built::Refused(message) => return Ok(Built::Refused(message)),
        };
        let mut program = recipe.program(folder.path())?.owning(folder);
        program.warnings = warnings;
        Ok(Built::Ready(program))
    }

    /// Builds it in `cache`, unless the same text has been built there in the same way.
    pub fn build_cached(
        &self,
        function: Option<&Function>,
        cache: &Path,
    ) -> Result<Built<Program>> {
        let recipe = Recipe::new(self, function)?;
        let folder = path::absolute(cache)?.join(recipe.fingerprint()?);
        Ok(match cache::fill(&folder, |draft| recipe.compile(draft, &[]))? {
            Built::Ready(()) => Built::Ready(recipe.program(&folder)?),
            Built::Refused(message) => Built::Refused(message),
        })
    }
}

/// The commands for one source in one style.
struct Recipe<'a> {
    source: &'a Source,
    function: Option<&'a Function>,
    commands: &'a Commands,
    located: String,
}

impl<'a> Recipe<'a> {
    fn new(source: &'a Source, function: Option<&'a Function>) -> Result<Self> {
        let language = &source.language;
        let commands = function.and(language.function.as_ref()).unwrap_or(&language.stdin);
        let mut recipe = Self { source, function, commands, located: String::new() };
        if let Some(locate) = &language.locate {
            let mut known = LOCATED.lock().expect("no holder panics");
            if !known.contains_key(locate) {
                // It runs in the user's folder, where version managers look.
                let run = recipe.run_tool(locate, "", None)?;
                ensure!(run.succeeded(), "{}: {}", language.advice(), text::ending(&run.errors, 3));
                known.insert(locate.clone(), String::from_utf8(run.output)?.trim_end().into());
            }
            recipe.located = known[locate].clone();
        }
        Ok(recipe)
    }

    /// Tries each dialect, and gives the warnings of the first that compiles.
    fn compile(&self, folder: &Path, flags: &[String]) -> Result<Built<String>> {
        let Source { language, siblings, origin, .. } = self.source;
        let file = &origin.copy;
        drivers::install(&folder.join("drivers"), language.own_drivers.as_deref())?;
        for (name, text) in chain(&language.files, siblings) {
            scratch::write(&folder.join(name), text)?;
        }
        let plain = [Dialect::default()];
        let dialects = if language.dialects.is_empty() { &plain[..] } else { &language.dialects };
        let mut messages = Vec::new();
        for dialect in dialects {
            scratch::write(&folder.join(file), self.rewritten(dialect)?)?;
            let Some(compile) = &self.commands.compile else {
                return Ok(Built::Ready(String::new()));
            };
            let run = self.run_tool(&[compile, flags].concat(), &dialect.flag, Some(folder))?;
            if run.succeeded() {
                return Ok(Built::Ready(origin.restore(&run.errors, folder)));
            }
            if run.stop.is_some() {
                return Ok(Built::Refused(format!("the compiler {}", run.ending())));
            }
            // The shell has not found the compiler.
            ensure!(run.code() != Some(127), "{}: {}", language.advice(), run.errors.trim_end());
            messages.push(run.errors);
        }
        scratch::check_room()?;
        // The dialect that was meant has the fewest errors, among those that the compiler knows.
        let misfit = |message: &&String| (!message.contains(file), error_lines(message).count());
        let meant = messages.iter().min_by_key(misfit).context("a dialect")?;
        Ok(Built::Refused(origin.restore(&from_first_error(meant), folder)))
    }

    fn rewritten(&self, dialect: &Dialect) -> Result<String> {
        let language = &self.source.language;
        let mut text = self.source.text.clone();
        for (pattern, replacement) in chain(&language.rewrite, &dialect.rewrite) {
            // A string or a comment is matched whole, so the pattern never begins inside one.
            let pattern = match &language.verbatim {
                Some(verbatim) => format!("(?:{pattern})|(?P<verbatim>{verbatim})"),
                None => pattern.clone(),
            };
            let replace = |found: &Captures| {
                let mut new = String::new();
                found.expand(found.name("verbatim").map_or(replacement, |_| "$0"), &mut new);
                new
            };
            text = language.regex(&pattern)?.replace_all(&text, replace).into_owned();
        }
        Ok(text)
    }

    fn program(&self, folder: &Path) -> Result<Program> {
        let mut program = Program::new(self.fill(&self.commands.run, "", folder)?);
        program.folder = folder.into();
        program.writable = Some(self.source.language.writable());
        program.files = self.source.files.clone();
        program.origin = Some(self.source.origin.clone());
        program.function = self.function.cloned();
        program.language = Some(self.source.language.clone());
        Ok(program.looping(self.commands.takes_loop_flag))
    }

    fn fingerprint(&self) -> Result<String> {
        let Source { language, text, siblings, .. } = self.source;
        let compile = self.commands.compile.as_ref();
        let compile = compile.map(|words| self.fill(words, "", Path::new("."))).transpose()?;
        // What one JDK has compiled, an older one cannot run.
        let run = self.fill(&self.commands.run, "", Path::new("."))?;
        let words = compile.iter().flatten().chain(&run).flat_map(|word| word.to_str());
        let tools = words.flat_map(str::split_whitespace).flat_map(cache::tool).collect_vec();
        let drivers = (drivers::FILES, language.own_drivers.as_deref().map(cache::stamps));
        let all = format!("{:?}", (language, &compile, tools, text, siblings, drivers));
        Ok(format!("{:.32}", text::sha256(&all)))
    }

    /// Both of its outputs come as one, whole, since the first error matters most. It is confined
    /// to its `own` folder, or else runs in the user's.
    fn run_tool(&self, words: &[String], dialect: &str, own: Option<&Path>) -> Result<Run> {
        let folder = own.unwrap_or(Path::new("."));
        let joined = ["/bin/sh", "-c", r#"exec "$@" 2>&1"#, "sh"].map(OsString::from);
        let mut tool = Program::new(chain(joined, self.fill(words, dialect, folder)?));
        tool.folder = folder.into();
        tool.writable = own.map(|_| self.source.language.writable());
        let mut run = tool.run(&[], "", COMPILER)?;
        run.errors = String::from_utf8_lossy(&run.output).into_owned();
        Ok(run)
    }

    fn fill(&self, words: &[String], dialect: &str, folder: &Path) -> Result<Vec<OsString>> {
        let name = &self.source.language.name;
        ensure!(!words.is_empty(), "languages.toml has an empty command for {name}");
        let stack = LARGEST_SCRIPT_STACK.min(process::stack_bytes() / 8 * 7);
        let values = [
            ("{source}", self.source.origin.copy.clone()),
            ("{dependencies}", cache::DEPENDENCIES.into()),
            ("{dialect}", dialect.into()),
            ("{function}", self.function.map(|f| f.name.clone()).unwrap_or_default()),
            ("{ranks}", self.function.map(Function::ranks).unwrap_or_default()),
            ("{memory_mb}", self.source.memory_mb.to_string()),
            ("{stack_kib}", (stack / 1024).to_string()),
            ("{located}", self.located.clone()),
            ("{drivers}", path::absolute(folder)?.join("drivers").display().to_string()),
        ];
        let filled = |word: String| {
            values.iter().fold(word, |word, (key, value)| word.replace(key, value)).into()
        };
        let assertions = self.source.language.assertions.as_ref().filter(|_| self.source.asserts);
        let words = words
            .iter()
            .filter_map(|word| if word == "{assertions}" { assertions } else { Some(word) });
        Ok(words.flat_map(|word| from_environment(word)).map(filled).collect())
    }
}

/// `${CXX:-g++}` is the words of that variable, or else `g++`.
fn from_environment(word: &str) -> Vec<String> {
    let inside = word.strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    let Some((variable, default)) = inside.and_then(|inside| inside.split_once(":-")) else {
        return vec![word.into()];
    };
    let words = env::var(variable).ok().and_then(|value| shlex::split(&value));
    words.filter(|words| !words.is_empty()).unwrap_or_else(|| vec![default.into()])
}

fn error_lines(message: &str) -> impl Iterator<Item = usize> {
    // The linker does not say "error", and the compiler's line after it gives no reason.
    let is_linker = |line: &str| line.split(' ').next().is_some_and(|word| word.ends_with("ld:"));
    let is_error = |line: &str| line.contains("error:") || line.starts_with("error[");
    message.lines().positions(move |line| is_error(line) || is_linker(line))
}

/// Warnings and chains of templates can fill many screens before it.
fn from_first_error(message: &str) -> String {
    let lines = message.lines().collect_vec();
    let first = error_lines(message).next().unwrap_or(0);
    let shown = text::excerpt(lines[first..].join("\n").as_bytes(), 0, MESSAGE_LINES);
    // An error inside a library says nothing of the user's line, which stands above it.
    let cause = lines[..first].iter().rfind(|line| line.ends_with("required from here"));
    match cause {
        Some(cause) if !lines[first].contains("solution.") => format!("{cause}\n{shown}"),
        _ => shown,
    }
}
