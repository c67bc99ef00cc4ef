//! What the launcher asks of Cargo, with `echo` in its place.

use std::process::Command;

#[test]
fn a_log_gets_no_bar_and_only_some_tasks_wait_for_optimisation() {
    for (task, is_optimised) in
        [("test-all", false), ("stress", true), ("generate", true), ("bench", true)]
    {
        let mut launcher = Command::new(env!("CARGO_BIN_EXE_xtask-launch"));
        let run = launcher.env("CARGO", "echo").args([task, "stress"]).output().unwrap();
        let flags = String::from_utf8(run.stdout).unwrap();
        assert!(flags.ends_with(&format!(" -- {task} stress\n")), "{flags}");
        assert_eq!(
            [flags.contains("progress"), flags.contains("opt-level")],
            [false, is_optimised]
        );
    }
}
