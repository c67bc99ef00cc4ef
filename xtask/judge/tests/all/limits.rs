//! Which limits are in force.

use rstest::rstest;

use crate::folder::Folder;

const BOJ: &str =
    "timeLimitMs: 1000\nmemoryLimitMb: 32\nexternalLink: https://www.acmicpc.net/problem/1000";

/// Each language is a shell here, since only its name counts. It gets the heap's size as `$1`.
fn folder(metadata: &str, settings: &str, script: &str) -> Folder {
    let files =
        [("a.in", ""), ("a.out", ""), ("metadata.yaml", metadata), ("problem.toml", settings)];
    let folder = Folder::with(&files);
    let entry =
        "extensions = ['sh']\ninstall = 'sh'\nstdin.run = ['sh', '{source}', '{memory_mb}']";
    let names = ["C", "Python", "PyPy", "Java", "Kotlin", "JavaScript", "Rust"];
    let table = names.map(|name| format!("[{name}]\n{entry}\n")).concat();
    folder.write(".config/contest/languages.toml", table);
    folder.write("a.sh", script);
    folder
}

#[rstest]
#[case(BOJ, "", "a.sh --language Python", "5 s, 96 MB")]
#[case(BOJ, "", "a.sh --language pypy", "5 s, 192 MB")]
#[case(BOJ, "", "a.sh --language Java", "3 s, 80 MB")]
#[case(BOJ, "", "a.sh --language Kotlin", "3 s, 80 MB")]
#[case(BOJ, "", "a.sh --language JavaScript", "5 s, 64 MB")]
#[case(BOJ, "", "a.sh --language Rust", "1 s, 48 MB")]
#[case(BOJ, "", "a.sh --language C", "1 s, 32 MB")]
#[case(BOJ, "", "--cmd true", "1 s, 32 MB")]
#[case(BOJ, "", "a.sh --language Java --time-limit 1.14", "1.14 s, 80 MB")]
#[case(BOJ, "", "a.sh --language Java --memory-limit 40", "3 s, 40 MB")]
#[case(BOJ, "allowances = 'none'", "a.sh --language Java", "1 s, 32 MB")]
#[case(BOJ, "allowances = 'boj-memory'", "a.sh --language Java", "1 s, 80 MB")]
#[case(BOJ, "time_limit_seconds = 4", "a.sh --language Java", "4 s, 80 MB")]
#[case("timeLimitMs: 1000", "", "a.sh --language Java", "1 s, 512 MB")]
#[case("", "allowances = 'boj'", "a.sh --language Java", "5 s, 1040 MB")]
fn the_first_line_shows_them(
    #[case] metadata: &str,
    #[case] settings: &str,
    #[case] words: &str,
    #[case] limits: &str,
) {
    let arguments: Vec<_> = ["judge", "p"].into_iter().chain(words.split(' ')).collect();
    let said = folder(metadata, settings, "").transcript(&arguments);
    assert_eq!(said.lines().next().unwrap().split("; ").nth(1), Some(limits), "{said}");
}

#[test]
fn they_hold_for_the_run_and_for_the_heap() {
    // `tail` holds the whole of its one line.
    let folder = folder(BOJ, "", "head -c 40000000 /dev/zero | tail > /dev/null; [ $1 = 80 ]");
    for (language, verdict) in [("Java", "AC"), ("C", "MLE")] {
        let facts = folder.json(&["judge", "p", "a.sh", "--language", language]);
        assert_eq!(facts["verdict"], verdict, "{facts:#}");
    }
}

#[test]
fn stress_takes_a_memory_limit_and_repeats_it() {
    let folder = folder(BOJ, "", "echo $1");
    folder.write("p/correct.sh", "");
    folder.write("p/generator.sh", "echo $1");
    let words = "stress p a.sh --language Java --memory-limit 40 --cases 1 --seed 1";
    let said = folder.transcript(&words.split(' ').collect::<Vec<_>>());
    for part in ["; 3 s, 40 MB;", "got       40", "--seed 1 --memory-limit 40 --cases 1"] {
        assert!(said.contains(part), "{said}");
    }
}
