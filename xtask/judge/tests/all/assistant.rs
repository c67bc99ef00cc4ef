//! `draft`, with a script for an assistant.

use crate::folder::{Folder, can_run};

const OLD: &str = "N\n1 <= N <= 5\n";
/// It keeps each prompt, and gives the answer of that number.
const ASSISTANT: &str = "n=1; test -e prompt1 && n=2; cat > prompt$n; cat answer$n";

fn asked(answers: [&str; 2]) -> (Folder, String) {
    let page = ("statement.md", "N is even, and at most 100.");
    let folder = Folder::with(&[page, ("a.in", "4\n"), ("a.out", "0"), ("input.spec", OLD)]);
    folder.write("answer1", answers[0]);
    folder.write("answer2", answers[1]);
    let said = folder.transcript(&["draft", "p", "--ask", ASSISTANT]);
    (folder, said)
}

#[test]
fn a_slip_is_sent_back_once_and_the_old_spec_is_kept() {
    let (folder, said) = asked(["N\n1 <= N <= 3", "Sorry.\n```spec\nN\n2 <= N <= 100\n```\nDone."]);
    assert!(said.ends_with("status: 0]\n"), "{said}");
    let prompt = folder.read("prompt1");
    assert!(["N is even", "```\n4\n```", "## Layout"].iter().all(|part| prompt.contains(part)));
    assert_eq!(folder.contest(&["draft", "p"]).output().unwrap().stdout, prompt.as_bytes());
    assert!(folder.read("prompt2").contains("a is refused"));
    assert_eq!(
        folder.read("p/input.spec"),
        format!("{}\nN\n2 <= N <= 100\n", contest_spec::draft::GUESS)
    );
    assert_eq!(folder.read("p/input.spec.old1"), OLD);
}

#[test]
fn two_bad_answers_change_nothing() {
    let (folder, said) = asked(["I cannot.", "N\n5 <= N <= 9"]);
    assert!(said.contains("nothing was written") && said.ends_with("status: 2]\n"), "{said}");
    assert_eq!(folder.read("p/input.spec"), OLD);
}

#[test]
fn its_validator_holds_beside_its_spec() {
    if can_run("a.py") {
        let answer = "```spec\nN\n3 <= N <= 100\n```\n```python\nassert int(input()) % 2 == 0\n```";
        let (folder, _) = asked([answer, ""]);
        folder.write("big.txt", "64");
        let facts = folder.json(&["stress", "p", "--cmd", "false", "--shrink", "big.txt"]);
        assert_eq!(facts["counterexample"]["input"], "4\n");
    }
}
