//! Runs each `console` block of the READMEs. In the output that one shows, `…` alone on a line
//! stands for any lines.

use std::fs;

use regex_lite::{Regex, escape};
use rstest::rstest;

use crate::checkout::{Checkout, can_run, redacted};

#[rstest]
fn commands_print_what_is_shown(
    #[values(
        ".",
        "crates/zombie-virus",
        "crates/moonlight-fox",
        "crates/race-track",
        "crates/io",
        "fixtures"
    )]
    folder: &str,
) {
    let checkout = Checkout::real();
    let readme = checkout.read(&format!("{folder}/README.md"));
    let blocks: Vec<_> =
        readme.split("```console").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for example in blocks.iter().flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        if command.split(' ').any(|word| word.contains("/solutions/") && !can_run(word)) {
            continue;
        }
        // A busy machine must not cut a stress run short.
        let patient = " --seconds 3000";
        let typed =
            command.replace("cargo xtask", "\"$XTASK\"").replace("cargo run", "\"$CARGO\" run -q");
        let typed =
            format!("{typed}{} 2>&1", if command.contains(" stress ") { patient } else { "" });
        let mut shell = checkout.command("sh");
        shell
            .args(["-c", &typed])
            .env("XTASK", env!("CARGO_BIN_EXE_xtask"))
            .env("CARGO", env!("CARGO"));
        let mut printed =
            String::from_utf8(shell.output().unwrap().stdout).unwrap().replace(patient, "");
        if let Some(saved) =
            Regex::new(r"(\.counterexamples/\S+/)\d+\.in").unwrap().captures(&printed.clone())
        {
            let input = checkout.root.join(&saved[0]);
            fs::remove_file(input.with_extension("out")).and(fs::remove_file(input)).unwrap();
            printed = printed.replace(&saved[0], &format!("{}1.in", &saved[1]));
        }
        let line =
            |line: &str| if line.trim() == "…" { "(.*\n)*".into() } else { escape(line) + "\n" };
        let pattern =
            format!("^{}$", redacted(shown.trim_end()).lines().map(line).collect::<String>());
        assert!(
            Regex::new(&pattern).unwrap().is_match(&redacted(&printed)),
            "$ {command}\n{printed}"
        );
    }
}
