//! Runs each `console` block of the manual. In the output that one shows, `…` alone on a line
//! stands for any lines. A `rust` block whose first line names a file is saved as that file.

use regex_lite::{Regex, escape};
use rstest::rstest;

use crate::checkout::{self, has, without_figures};

/// A busy machine must not cut a stress run short.
const PATIENT: &str = " --seconds 3000";
/// What a command needs if it has that word. The example's right solution is in Python.
const TOOLS: [(&str, &str); 3] = [(".py", "python3"), ("/example ", "python3"), (".cpp", "g++")];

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
        "xtask/judge/causes.md",
        "xtask/judge/functions.md",
        "xtask/judge/folders.md",
        "xtask/judge/languages.md",
        "xtask/judge/internals.md",
        "xtask/judge/pages.md",
        "xtask/judge/interactive.md",
        "xtask/judge/input-spec.md"
    )]
    page: &str,
) {
    let readme = checkout::read(page);
    assert!(readme.contains("```console"));
    for block in readme.split("```").skip(1).step_by(2) {
        if let Some(file) = block.strip_prefix("rust\n// crates/") {
            let (name, source) = file.split_once('\n').unwrap();
            checkout::write(&format!("crates/{name}"), source);
        }
        let examples = block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1);
        for (command, shown) in
            examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
        {
            if TOOLS.iter().all(|(word, tool)| !command.contains(word) || has(tool)) {
                check(command, shown);
            }
        }
    }
}

fn check(command: &str, shown: &str) {
    let typed = Regex::new("^contest |cargo xtask ").unwrap().replace(command, "\"$$XTASK\" ");
    let typed = typed.replace("cargo run", "\"$CARGO\" run -q --release");
    let patient = if command.contains(" stress ") { PATIENT } else { "" };
    let mut shell = checkout::command("sh");
    shell.args(["-c", &format!("exec 2>&1; {typed}{patient}")]);
    shell.env("XTASK", env!("CARGO_BIN_EXE_xtask")).env("CARGO", env!("CARGO"));
    let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap().replace(PATIENT, "");

    let line =
        |line: &str| if line.trim() == "…" { "(.*\n)*".into() } else { escape(line) + "\n" };
    let pattern: String = without_figures(shown.trim_end()).lines().map(line).collect();
    assert!(
        Regex::new(&format!("^{pattern}$")).unwrap().is_match(&without_figures(&printed)),
        "$ {command}\n{printed}"
    );
}
