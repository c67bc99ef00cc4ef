//! The program's own errors. Bundles are tested through `cargo xtask bundle`, in xtask/tests.

use std::process::Command;

#[test]
fn an_error_is_one_plain_message() {
    let run =
        Command::new(env!("CARGO_BIN_EXE_contest-bundle")).args(["nope", "."]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "nope is not in the workspace\n");
    assert!(!run.status.success() && run.stdout.is_empty());
}
