//! What the launcher asks of Cargo, with `echo` in its place.

use std::process::Command;

fn flags(call: &str) -> String {
    let mut launcher = Command::new(env!("CARGO_BIN_EXE_xtask-launch"));
    let run = launcher.env("CARGO", "echo").args(call.split(' ')).output().unwrap();
    let printed = String::from_utf8(run.stdout).unwrap();
    printed.strip_suffix(&format!(" -- {call}\n")).unwrap().into()
}

#[test]
fn a_log_gets_no_bar_and_only_some_tasks_wait_for_optimisation() {
    for (task, is_optimised) in
        [("test-all", false), ("stress", true), ("generate", true), ("bench", true)]
    {
        let flags = flags(&format!("{task} stress"));
        assert_eq!(
            [flags.contains("progress"), flags.contains("opt-level")],
            [false, is_optimised]
        );
    }
}

#[test]
fn only_a_page_waits_for_the_parsers() {
    let calls = ["test-all", "listen", "new a", "new a --from page.md", "new --from=page.md a"];
    let has_parsers = calls.map(|call| !flags(call).contains("--no-default-features"));
    assert_eq!(has_parsers, [false, false, false, true, true]);
}
