//! A problem folder for one test, with an awkward name.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::toolchains::{PATH, has, without_note_on_kernel};

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::with_prefix("내 풀이 'x' $HOME ").unwrap());
        fs::create_dir(folder.path("p")).unwrap();
        files.iter().for_each(|(name, text)| folder.write(&format!("p/{name}"), text));
        folder
    }

    /// race-track, with its samples alone.
    pub(crate) fn race_track() -> Self {
        let settings = fixture("race-track/problem.toml");
        let folder = Self::with(&[("problem.toml", settings.split("[bench]").next().unwrap())]);
        for file in (1..=4).flat_map(|n| [format!("sample-{n}.in"), format!("sample-{n}.out")]) {
            folder.write(&format!("p/{file}"), fixture(&format!("race-track/{file}")));
        }
        folder
    }

    /// The manual's example.
    pub(crate) fn example() -> Self {
        let folder = Self::with(&[]);
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("example")).unwrap() {
            let file = file.unwrap();
            folder.write(
                &format!("p/{}", file.file_name().display()),
                fs::read(file.path()).unwrap(),
            );
        }
        folder
    }

    /// The same, with a generator and a validator in place of its spec.
    pub(crate) fn example_with_programs() -> Self {
        let folder = Self::example();
        fs::remove_file(folder.path("p/input.spec")).unwrap();
        for name in ["generator.py", "validator.py"] {
            folder.write(&format!("p/{name}"), fixture(&format!("../xtask/benches/spec/{name}")));
        }
        folder
    }

    /// Adds the language `Shell`, which needs no toolchain and fails in any way on demand.
    pub(crate) fn with_shell(self) -> Self {
        let entry = "[Shell]\nextensions = ['sh']\ninstall = 'sh'\nstdin.run = ['sh', '{source}']
            out_of_memory = 'no-memory'\nstack_overflow = 'no-stack'";
        self.write(".config/contest/languages.toml", entry);
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn contest(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_contest"));
        command.args(arguments).current_dir(&self.0).env("LC_ALL", "C").env("PATH", &*PATH);
        command
            .env("XDG_CACHE_HOME", self.path(".cache"))
            .env("XDG_CONFIG_HOME", self.path(".config"));
        command
    }

    /// All that it prints, and its exit status.
    pub(crate) fn transcript(&self, arguments: &[&str]) -> String {
        let Output { status, stdout, stderr } = self.contest(arguments).output().unwrap();
        without_note_on_kernel(format!(
            "{}[{status}]\n",
            String::from_utf8([stderr, stdout].concat()).unwrap()
        ))
    }

    pub(crate) fn json(&self, arguments: &[&str]) -> Value {
        json(&mut self.contest(arguments))
    }

    /// Judges a source, if its tools are installed, and checks that it is left as it was.
    pub(crate) fn judge(&self, name: &str, source: impl AsRef<[u8]>) -> Option<Value> {
        can_run(name).then(|| {
            let file = format!("mine/{name}");
            self.write(&file, &source);
            let count = || fs::read_dir(self.path("mine")).unwrap().count();
            let before = count();
            let facts = self.json(&["judge", "p", &file]);
            assert_eq!(
                (count(), &fs::read(self.path(&file)).unwrap()[..]),
                (before, source.as_ref())
            );
            facts
        })
    }
}

pub(crate) fn fixture(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(path))
        .unwrap()
}

/// Runs a command with `--json`, and checks that its exit status says the same.
pub(crate) fn json(command: &mut Command) -> Value {
    let Output { status, stdout, stderr } = command.arg("--json").output().unwrap();
    let facts: Value = serde_json::from_slice(&stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&stderr)));
    let is_fine = facts["verdict"] == "AC" || facts["outcome"] == "pass";
    let is_open = facts["outcome"] == "suspect" || facts["outcome"] == "undecided";
    assert_eq!(status.code(), Some(if is_open { 2 } else { i32::from(!is_fine) }), "{facts:#}");
    facts
}

/// Whether the tools for a solution file are installed.
pub(crate) fn can_run(file: &str) -> bool {
    has(match file.rsplit('.').next().unwrap() {
        "py" => "python3",
        "c" => "gcc",
        "cpp" => "g++",
        "java" => "javac",
        "kt" => "kotlinc",
        "js" | "mjs" => "node",
        _ => "rustc",
    })
}

/// Whether a failing solution file can also be built with the checks that name its line.
pub(crate) fn can_find_cause(file: &str) -> bool {
    match file.rsplit('.').next().unwrap() {
        "c" => has("gcc with sanitizers"),
        "cpp" => has("g++ with sanitizers"),
        _ => true,
    }
}
