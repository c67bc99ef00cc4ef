//! Runs each `console` block of the manual. In the output that one shows, `…` alone on a line
//! stands for any lines. A block is saved as the file that is named after its language, or in
//! a comment on its first line.

use std::fs;
use std::path::Path;
use std::process::Command;

use regex_lite::{Regex, escape};
use rstest::rstest;

use crate::checkout::{self, PROGRAMS, without_figures};
use crate::toolchains::has;

/// A busy machine must not cut a stress run short.
const PATIENT: &str = " --seconds 3000";
/// What a command needs if it has that word. The example's right solution is in Python.
const TOOLS: [(&str, &str); 3] =
    [(".py", "python3"), ("/example ", "python3"), (".cpp", "g++ with sanitizers")];

#[rstest]
fn commands_print_what_is_shown(
    #[values(
        "README.md",
        "crates/zombie-virus/README.md",
        "crates/moonlight-fox/README.md",
        "crates/race-track/README.md",
        "crates/io/README.md",
        "crates/io/scanner.md",
        "crates/io/command-line.md",
        "fixtures/README.md",
        "xtask/README.md",
        "xtask/bundle/README.md",
        "xtask/judge/README.md",
        "xtask/judge/judge.md",
        "xtask/judge/stress.md",
        "xtask/judge/languages.md",
        "xtask/internals.md",
        "xtask/judge/pages.md",
        "xtask/judge/interactive.md",
        "xtask/judge/input-spec.md"
    )]
    page: &str,
) {
    follow(page, &checkout::path(""), env!("CARGO_BIN_EXE_xtask").as_ref());
}

#[rstest]
fn the_walk_through_works_in_an_empty_folder(
    #[values("xtask/judge/walkthrough.md", "xtask/judge/walkthrough.ko.md")] page: &str,
) {
    follow(page, tempfile::tempdir().unwrap().path(), &PROGRAMS.join("contest"));
}

fn follow(page: &str, folder: &Path, contest: &Path) {
    let text = checkout::read(page);
    assert!(text.contains("```console"));
    let file = Regex::new(r"(?s)^\w+(?: (\S+)|\n// (crates/\S+))\n(.*)").unwrap();
    for block in text.split("```").skip(1).step_by(2) {
        if let Some((_, [name, source])) = file.captures(block).map(|found| found.extract()) {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, source).unwrap();
        }
        let examples = block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1);
        for (command, shown) in
            examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
        {
            if TOOLS.iter().all(|(word, tool)| !command.contains(word) || has(tool)) {
                check(
                    checkout::command("sh").current_dir(folder).env("CONTEST", contest),
                    command,
                    shown,
                );
            }
        }
    }
}

fn check(shell: &mut Command, command: &str, shown: &str) {
    let typed = Regex::new("^contest |cargo xtask ").unwrap().replace(command, "\"$$CONTEST\" ");
    let typed = typed.replace("cargo run", "\"$CARGO\" run -q --release");
    let patient = if command.contains(" stress ") { PATIENT } else { "" };
    shell.args(["-c", &format!("exec 2>&1; {typed}{patient}")]).env("CARGO", env!("CARGO"));
    let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap().replace(PATIENT, "");

    let line =
        |line: &str| if line.trim() == "…" { "(.*\n)*".into() } else { escape(line) + "\n" };
    let pattern: String = without_figures(shown.trim_end()).lines().map(line).collect();
    assert!(
        Regex::new(&format!("^{pattern}$")).unwrap().is_match(&without_figures(&printed)),
        "$ {command}\n{printed}"
    );
}
