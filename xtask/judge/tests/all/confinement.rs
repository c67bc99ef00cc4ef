//! What a program from a stranger can and cannot do.

use std::net::TcpListener;

use rstest::rstest;

use crate::folder::{Folder, can_run, json};
use crate::toolchains::has;

fn folder() -> Folder {
    let folder = Folder::with(&[("a.in", "1"), ("a.out", "1")]).with_shell();
    folder.write("notes.txt", "mine");
    folder
}

fn judge(folder: &Folder, file: &str) -> serde_json::Value {
    json(folder.contest(&["judge", "p", file]).env("NOTES", folder.path("notes.txt")))
}

#[rstest]
#[case::write(r#"echo theirs > "$NOTES""#, "RE")]
#[case::remove(r#"rm "$NOTES""#, "RE")]
#[case::move_away(r#"mv "$NOTES" here"#, "RE")]
#[case::link(r#"ln -s "$NOTES" here && echo theirs >> here"#, "RE")]
#[case::make(r#"mkdir "$NOTES.new""#, "RE")]
#[case::read(r#"grep mine "$NOTES" > /dev/null"#, "AC")]
#[case::own_files("mkdir a; echo > a/b; mv a/b c; rm c $(mktemp); : > /dev/stdout", "AC")]
fn a_solution_writes_only_in_its_own_folder(#[case] script: &str, #[case] verdict: &str) {
    if has("Landlock") {
        let folder = folder();
        folder.write("a.sh", format!("set -e; {{ {script}; }} || exit; echo 1"));
        let facts = judge(&folder, "a.sh");
        assert_eq!(facts["verdict"], verdict, "{facts:#}");
        assert_eq!(facts.to_string().contains("its own scratch folder"), verdict == "RE");
        assert_eq!(folder.read("notes.txt"), "mine");
    }
}

#[rstest]
#[case::by_default("", "mine")]
#[case::if_its_language_says_so("writable = ['FOLDER']", "theirs\n")]
fn a_compiler_and_a_helper_are_confined_too(#[case] key: &str, #[case] notes: &str) {
    if has("Landlock") {
        let folder = folder();
        let key = key.replace("'FOLDER'", &format!("{:?}", folder.path("")));
        let entry = format!(
            "[Own]\nextensions = ['own']\ninstall = 'sh'\n{key}
            stdin = {{ compile = ['sh', '{{source}}'], run = ['sh', '{{source}}'] }}"
        );
        folder.write(".config/contest/languages.toml", entry);
        folder.write("p/b.in", "1");
        folder.write("p/correct.own", r#"echo theirs > "$NOTES"; echo 1"#);
        folder.write("a.own", "echo 1");
        assert_eq!(judge(&folder, "a.own")["verdict"], "AC");
        assert_eq!(folder.read("notes.txt"), notes);
    }
}

#[test]
fn a_solution_opens_no_connection() {
    if has("Landlock") && can_run("a.py") {
        let (folder, server) = (folder(), TcpListener::bind("127.0.0.1:0").unwrap());
        let port = server.local_addr().unwrap().port();
        let source =
            format!("import socket\nsocket.socket().connect(('127.0.0.1', {port}))\nprint(1)");
        folder.write("a.py", source);
        assert_eq!(judge(&folder, "a.py")["verdict"], "RE");
        assert_eq!(folder.json(&["judge", "p", "--cmd", "python3 a.py"])["verdict"], "AC");
    }
}
