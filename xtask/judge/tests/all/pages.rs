//! `new` and `listen`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use crate::folder::Folder;

const SENT: &str = r#"{"name": "A - \"Sum\"", "url": "https://example.org/tasks/abc1_a",
    "timeLimit": 1500, "memoryLimit": 256, "tests": [{"input": "1 2\n", "output": "3\n"}]}"#;

#[test]
fn new_fills_a_folder_and_overwrites_none() {
    let folder = Folder::with(&[]);
    folder.write("page.json", SENT);
    let new = || folder.transcript(&["new", "sum", "--from", "page.json"]);
    let story = new() + &new() + &folder.read("sum/problem.toml");
    insta::assert_snapshot!(story);
    assert_eq!(
        folder.json(&["judge", "sum", "--cmd", "read a b; echo $((a + b))"])["verdict"],
        "AC"
    );
}

#[test]
fn listen_takes_only_what_the_extension_sends() {
    let folder = Folder::with(&[]);
    let mut listen = folder.contest(&["listen", "--port", "0", "--once"]);
    let mut server = listen.stderr(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let mut notes = BufReader::new(server.stderr.take().unwrap());
    let mut greeting = String::new();
    notes.read_line(&mut greeting).unwrap();
    let address = greeting.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap();
    let post = |header: &str, length: usize, body: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "POST / HTTP/1.1\r\n{header}\r\nContent-Length: {length}\r\n\r\n{body}")
            .unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    };
    let local = "Host: localhost";
    assert_eq!(post("Origin: https://example.org", SENT.len(), SENT), "403");
    assert_eq!(post("Origin: null", SENT.len(), SENT), "403");
    assert_eq!(post("Host: example.org", SENT.len(), SENT), "403");
    assert_eq!(post(local, 17 << 20, ""), "413");
    assert_eq!(post(local, 2, "{}"), "400");
    assert!(!folder.path("abc1_a").exists());
    assert_eq!(post("Origin: moz-extension://id", SENT.len(), SENT), "200");
    assert!(server.wait().unwrap().success());
    assert_eq!(folder.read("abc1_a/sample-1.out"), "3\n");
}

#[test]
fn a_payload_names_its_files_and_asks_for_an_interactor() {
    let folder = Folder::with(&[]);
    let more = r#"{"interactive": true, "input": {"type": "file", "fileName": "a.in"},
        "output": {"type": "stdout"},"#;
    folder.write("page.json", SENT.replacen('{', more, 1));
    assert!(folder.transcript(&["new", "a", "--from", "page.json"]).contains("interactor.py"));
    assert!(folder.read("a/problem.toml").ends_with("256\ninput_file = \"a.in\"\n"));
}
