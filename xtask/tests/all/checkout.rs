//! The copy of the checkout that the tests share. Each test has problems of its own in it.
//!
//! The copy stays at one path, and files keep their times, so Cargo builds little twice.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{LazyLock, Mutex};

use regex_lite::Regex;
use serde_json::Value;

use crate::toolchains::{PATH, has};

/// What differs from run to run, and what stands for it.
const FIGURES: [(&str, &str); 4] = [
    (r" +\d+ ms +[\d.]+ MB", " [time] [memory]"),
    (r"[\d.]+ kB", "[size]"),
    (r"after [\d.]+ s", "after [time]"),
    (r"(\.counterexamples/\S+/)\d+\.in", "${1}N.in"),
];

/// A test's crate runs for less time than optimising it would take. The rest meets full-size inputs.
const PROFILES: &str = r#"
build.incremental = false
profile.dev.opt-level = 0
profile.release.opt-level = 0
profile.release.lto = "off"

[profile.release.package]
contest-io.opt-level = 1
contest-kit.opt-level = 1
moonlight-fox.opt-level = 1
zombie-virus.opt-level = 1
"#;

/// The folder of the real checkout's programs, brought up to date. After `cargo test --workspace`
/// that builds nothing, as `--examples` has Cargo choose the features that it does for tests.
pub(crate) static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--bins", "--examples", "--message-format=json"]);
    let build = cargo.output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<Value>();
    let contest = messages.flatten().find(|message| message["target"]["name"] == "contest");
    Path::new(contest.unwrap()["executable"].as_str().unwrap()).with_file_name("")
});

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("a checkout");
    let real = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    fs::remove_dir_all(root.join(".counterexamples")).ok();
    for part in ["crates", "fixtures", "xtask"] {
        fs::remove_dir_all(root.join(part)).ok();
        copy(&real.join(part), &root.join(part));
    }
    for file in ["Cargo.toml", "Cargo.lock", "README.md", ".rustfmt.toml"] {
        copy(&real.join(file), &root.join(file));
    }
    fs::create_dir_all(root.join(".cargo")).unwrap();
    fs::write(root.join(".cargo/config.toml"), PROFILES).unwrap();
    root
});

pub(crate) fn path(part: &str) -> PathBuf {
    ROOT.join(part)
}

pub(crate) fn write(part: &str, text: &str) {
    fs::create_dir_all(path(part).parent().unwrap()).unwrap();
    fs::write(path(part), text).unwrap();
}

pub(crate) fn read(part: &str) -> String {
    fs::read_to_string(path(part)).unwrap()
}

/// Adds a crate whole, since half of one would break the other tests' builds.
pub(crate) fn add_crate(name: &str, files: &[(&str, &str)]) {
    files.iter().for_each(|(file, text)| write(&format!("draft-{name}/{file}"), text));
    fs::rename(path(&format!("draft-{name}")), path(&format!("crates/{name}"))).unwrap();
}

/// Scaffolds a problem, with `source` as its `main.rs` and one case.
pub(crate) fn add_problem(name: &str, source: &str, [input, answer]: [&str; 2]) {
    assert!(new(name).ends_with("status: 0]\n"));
    write(&format!("crates/{name}/src/main.rs"), source);
    write(&format!("fixtures/{name}/sample.in"), input);
    write(&format!("fixtures/{name}/sample.out"), answer);
}

pub(crate) fn new(name: &str) -> String {
    static LOCK_FILE: Mutex<()> = Mutex::new(());
    let _turn = LOCK_FILE.lock();
    transcript(&["new", name])
}

pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(&*ROOT).env("CARGO_MANIFEST_DIR", path("xtask"));
    command.env_remove("CARGO_TARGET_DIR").env_remove("RUST_BACKTRACE");
    command.env("XTASK_PROGRAMS", &*PROGRAMS).env("PATH", &*PATH);
    command
}

pub(crate) fn xtask(arguments: &[&str]) -> Command {
    let mut command = command(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments);
    command
}

/// All that a task prints, and its exit status.
pub(crate) fn transcript(arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = xtask(arguments).output().unwrap();
    let said = String::from_utf8([stdout, stderr].concat()).unwrap();
    crate::toolchains::without_note_on_kernel(format!("{said}[{status}]\n"))
}

/// Runs a task with `--json`, and checks that its exit status says the same.
pub(crate) fn json(arguments: &[&str]) -> Value {
    let Output { status, stdout, stderr } = xtask(arguments).arg("--json").output().unwrap();
    let facts: Value = serde_json::from_slice(&stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&stderr)));
    let is_fine = facts["verdict"] == "AC" || facts["failed"] == 0 || facts["outcome"] == "pass";
    let is_suspect = facts["outcome"] == "suspect";
    assert_eq!(status.code(), Some(if is_suspect { 2 } else { i32::from(!is_fine) }), "{facts:#}");
    facts
}

pub(crate) fn without_figures(text: &str) -> String {
    FIGURES.iter().fold(text.into(), |text, (pattern, stand_in)| {
        Regex::new(pattern).unwrap().replace_all(&text, *stand_in).into()
    })
}

pub(crate) fn has_python() -> bool {
    has("python3")
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
        File::open(to).unwrap().set_modified(from.metadata().unwrap().modified().unwrap()).unwrap();
    }
}
