//! Which toolchains work on this machine. A test that needs another is skipped, except in CI.
//!
//! Each is tried, since a program on the path may be a stub, too old, or without its libraries.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, Mutex};
use std::{env, io, iter, thread};

use contest_run::process::landlock;

/// A script that succeeds if `toolchain` works.
fn probe(toolchain: &str) -> String {
    let builds = |compiler: &str, header: &str| {
        format!("echo '#include <{header}>\nint main() {{}}' | {compiler} - && ./a.out")
    };
    if let Some(compiler) = toolchain.strip_suffix(" with sanitizers") {
        let language = if compiler == "gcc" { "c" } else { "c++" };
        // A report names a line only if there is a symbolizer too.
        return format!(
            "echo '#include <stdlib.h>\nint main() {{ return ((volatile char *) malloc(1))[1]; }}' > a.c
            {compiler} -x{language} -g -fsanitize=address,undefined a.c &&
            ASAN_OPTIONS=allow_addr2line=1 ./a.out 2>&1 | grep a.c:2"
        );
    }
    match toolchain {
        "python3" | "pypy3" => format!("{toolchain} -c '(walrus := 1)'"),
        "gcc" => builds("gcc -xc", "stdio.h"),
        "g++" => builds("g++ -xc++ -std=gnu++2a", "bit"),
        "clang++ with libc++" => builds("clang++ -xc++ -stdlib=libc++", "cstdio"),
        // Java 8 knows only `-version`.
        "javac" => "javac --version && java --version".into(),
        "kotlinc" => "kotlinc -version 2>&1 | grep 'kotlinc-jvm [2-9]' && javac --version".into(),
        "node" => "node -e 0n".into(),
        "rustc" => "rustc --version".into(),
        "Landlock" => format!("exit {}", u8::from(landlock::shortfall().is_some())),
        "setsid" => "setsid true".into(),
        "Clippy 1.91" => "[ $(clippy-driver --version | tr . ' ' | cut -d' ' -f4) -ge 91 ]".into(),
        _ => panic!("`{toolchain}` has no probe"),
    }
}

pub(crate) fn has(toolchain: &str) -> bool {
    static KNOWN: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let works = *KNOWN.lock().unwrap().entry(toolchain.into()).or_insert_with(|| {
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &probe(toolchain)]).current_dir(&folder).env("PATH", &*PATH);
        shell.output().unwrap().status.success()
    });
    if !works {
        assert!(env::var_os("CI").is_none(), "CI needs {toolchain}");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let note = format!("skipped in {}: no {toolchain}\n", thread::current().name().unwrap());
        io::stderr().write_all(note.as_bytes()).unwrap();
    }
    works
}

/// The usual path, with a bare Python first. A version manager's script takes 100 ms to find the
/// interpreter, and the packages that are installed in it may take as long to start.
pub(crate) static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_PKG_NAME"));
    // Without it, the usual Python serves.
    let _ = Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&folder).output();
    let usual = env::var_os("PATH").unwrap();
    env::join_paths(iter::once(folder.join("bin")).chain(env::split_paths(&usual))).unwrap()
});

/// So that a report reads the same where programs cannot be confined.
pub(crate) fn without_note_on_kernel(report: String) -> String {
    landlock::shortfall()
        .iter()
        .fold(report, |all, lack| all.replace(&format!("note: {lack}\n"), ""))
}
