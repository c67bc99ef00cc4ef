//! The checkout that a test works in: the real one, or a copy that it may change.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use regex_lite::Regex;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Checkout {
    pub root: PathBuf,
    copy: Option<TempDir>,
}

impl Checkout {
    pub(crate) fn real() -> Self {
        Self { root: Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into(), copy: None }
    }

    /// A copy that has only the named problems.
    pub(crate) fn copy(problems: &[&str]) -> Self {
        let folder = TempDir::with_prefix("checkout ").unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir(root.join("fixtures")).unwrap();
        let own =
            problems.iter().flat_map(|name| [format!("crates/{name}"), format!("fixtures/{name}")]);
        let common =
            ["Cargo.toml", "Cargo.lock", ".rustfmt.toml", "crates/io", "crates/kit", "xtask"]
                .map(String::from);
        for part in own.chain(common) {
            copy(&Self::real().root.join(&part), &root.join(&part));
        }
        Self { root, copy: Some(folder) }
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("CARGO_MANIFEST_DIR", self.root.join("xtask"));
        if self.copy.is_some() {
            // A copy is built from nothing, and does not have to be fast.
            command.env_remove("CARGO_TARGET_DIR").env("CARGO_PROFILE_RELEASE_LTO", "off");
            command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        }
        command
    }

    pub(crate) fn xtask(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments);
        command
    }

    /// The exit status and all that it prints, without times and sizes.
    pub(crate) fn transcript(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.xtask(arguments).output().unwrap();
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        format!("{}[{status}]\n", redacted(&text))
    }

    pub(crate) fn json(&self, arguments: &[&str]) -> Value {
        json(self.xtask(arguments))
    }

    pub(crate) fn write(&self, path: &str, text: &str) {
        assert!(self.copy.is_some());
        fs::write(self.root.join(path), text).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }
}

/// Runs a task with `--json`, and checks that its exit status says the same.
pub(crate) fn json(mut command: Command) -> Value {
    let Output { status, stdout, stderr } = command.arg("--json").output().unwrap();
    let facts: Value =
        serde_json::from_slice(&stdout).unwrap_or_else(|_| panic!("{}", stderr.escape_ascii()));
    let fine = facts["verdict"] == "AC"
        || facts["failed"] == 0
        || facts.get("counterexample") == Some(&Value::Null);
    assert_eq!(status.code(), Some(i32::from(!fine)), "{facts:#}");
    facts
}

pub(crate) fn redacted(text: &str) -> String {
    let text = Regex::new(r" +\d+ ms +[\d.]+ MB").unwrap().replace_all(text, " [time] [memory]");
    Regex::new(r"after [\d.]+ s").unwrap().replace_all(&text, "after [time]").into_owned()
}

/// Whether the tools for a solution file are installed.
pub(crate) fn can_run(file: &str) -> bool {
    let tool = match file.rsplit('.').next().unwrap() {
        "py" => "python3",
        "c" => "gcc",
        "cpp" => "g++",
        "java" => "javac",
        "js" => "node",
        _ => "rustc",
    };
    installed(tool, &["--version"])
}

/// Whether a tool runs. Only CI must have them all.
pub(crate) fn installed(tool: &str, arguments: &[&str]) -> bool {
    let runs = Command::new(tool).args(arguments).output().is_ok_and(|run| run.status.success());
    if !runs {
        let (test, command) = (std::thread::current(), format!("{tool} {}", arguments.join(" ")));
        assert!(std::env::var_os("CI").is_none(), "CI needs `{command}` to work");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let note = format!("skipped in {}: no `{command}`\n", test.name().unwrap_or("a test"));
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    runs
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}
