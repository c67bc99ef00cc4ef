//! A test for each of a problem's cases. Its `tests/fixtures.rs` is `contest_cases::of!("NAME");`.
//!
//! `test-all` gives the verdict, so the two never disagree. The output for an input that has no
//! answer is a snapshot.

use std::env;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

include!(concat!(env!("OUT_DIR"), "/of.rs"));

#[doc(hidden)]
pub fn check(problem: &str, case: &str) {
    let run =
        xtask().args(["test-all", problem, "--json", &format!("--case={case}")]).output().unwrap();
    let facts: Value = serde_json::from_slice(&run.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&run.stderr)));
    let tested = &facts["problems"][0];
    if let Some(output) = tested["cases"][0]["snapshot"].as_str() {
        let folder = env::current_dir().unwrap().join("tests/snapshots");
        insta::with_settings!(
            { snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true },
            { insta::assert_snapshot!(case, output) }
        );
    } else {
        // There is none if the problem has several answers and no checker.
        let verdict = tested["verdict"].as_str().unwrap_or("no verdict");
        assert!(verdict == "AC", "{verdict}: {tested:#}");
    }
}

/// Like `xtask` itself, it heeds the folder of programs that the workspace's own tests name.
fn xtask() -> Command {
    match env::var_os("XTASK_PROGRAMS") {
        Some(folder) => {
            let mut xtask = Command::new(Path::new(&folder).join("xtask"));
            xtask.env(
                "CARGO_MANIFEST_DIR",
                Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""),
            );
            xtask
        }
        None => {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["--quiet", "xtask"]);
            cargo
        }
    }
}
