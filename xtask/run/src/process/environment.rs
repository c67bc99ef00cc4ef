//! Keeps the user's surroundings from changing a verdict.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

/// The beginnings of the variables that change what a runtime does or prints.
const UNWANTED: [&str; 14] = [
    "CLASSPATH",
    "CLICOLOR",
    "FORCE_COLOR",
    "JAVA_OPTS",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA",
    "JUDGE_SAMPLE",
    "_JAVA_OPTIONS",
    "NODE_",
    "NO_COLOR",
    "PYPY",
    "PYTHON",
    "RUST_BACKTRACE",
    "RUST_MIN_STACK",
];

pub(super) fn make_neutral(command: &mut Command) {
    for (name, _) in env::vars_os() {
        if UNWANTED.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes())) {
            command.env_remove(name);
        }
    }
    // Without it, javac and Python refuse Hangul.
    command.env("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });
    command.env("LD_LIBRARY_PATH", library_path());
}

/// The user's own library path, without the folders that `cargo run` puts before it. Searching
/// those would slow the start of every process.
fn library_path() -> OsString {
    let all = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let own_folder = env::current_exe().ok().and_then(|path| Some(path.parent()?.to_owned()));
    let is_from_cargo = |folder: &PathBuf| {
        own_folder.as_ref().is_some_and(|own| folder.starts_with(own))
            || folder.iter().any(|part| part == "rustlib" || part == "toolchains")
    };
    env::join_paths(env::split_paths(&all).filter(|folder| !is_from_cargo(folder))).unwrap_or(all)
}
