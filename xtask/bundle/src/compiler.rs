//! rustc on the bundle, as a judge would run it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::outside::Library;
use crate::toolchain::tool;

/// The lints that find what can be cut.
const UNUSED: [&str; 4] = ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];

#[derive(Clone, Copy)]
pub(crate) struct Compiler<'a> {
    pub edition: &'a str,
    pub folder: &'a Path,
    pub outside: &'a [Library],
}

#[derive(Deserialize)]
pub(crate) struct Diagnostic {
    pub message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    rendered: String,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Compiler<'_> {
    /// The errors in `source`, and what is unused, whatever the source itself allows.
    pub(crate) fn check(&self, source: &str) -> Result<Vec<Diagnostic>> {
        let mut rustc = tool("rustc");
        rustc.arg("--emit=metadata").args(UNUSED.map(|lint| format!("--force-warn={lint}")));
        self.run("check", &mut rustc, source)
    }

    /// The program, or the errors.
    pub(crate) fn build(&self, source: &str) -> Result<Result<PathBuf, String>> {
        let errors = errors(&self.run("build", &mut tool("rustc"), source)?);
        Ok(if errors.is_empty() { Ok(self.folder.join("build/bundle")) } else { Err(errors) })
    }

    /// Names an item of the standard library that came after `version`. Only Clippy knows.
    pub(crate) fn newer_than(&self, version: &str, source: &str) -> Option<String> {
        const LINT: &str = "clippy::incompatible_msrv";
        let mut clippy = Command::new("clippy-driver");
        clippy
            .args(["--emit=metadata", "-Aclippy::all", "--force-warn", LINT])
            .env("CARGO_PKG_RUST_VERSION", version);
        let said = self.run("clippy", &mut clippy, source).ok()?;
        said.iter().find(|said| said.code() == LINT).map(|said| {
            let item = said.places().next().and_then(|place| source.get(place)).unwrap_or_default();
            let since = said.message.rsplit('`').nth(1).unwrap_or_default();
            format!("`{item}` is from {since}")
        })
    }

    /// Each `job` has a folder of its own, so that different ones can run at once.
    fn run(&self, job: &str, rustc: &mut Command, source: &str) -> Result<Vec<Diagnostic>> {
        let folder = self.folder.join(job);
        let file = folder.join("bundle.rs");
        fs::create_dir_all(&folder)?;
        fs::write(&file, source)?;
        rustc.args(["-O", "--error-format=json", "--edition", self.edition]);
        // It runs in the workspace, which may choose the toolchain.
        rustc.arg(format!("--remap-path-prefix={}=", folder.display()));
        rustc.arg(file).arg("--out-dir").arg(folder).arg("-Ldependency=target/bundle/release/deps");
        for Library { name, file, .. } in self.outside {
            rustc.arg(format!("--extern={name}={}", file.display()));
        }
        let run = rustc.output().context("cannot run rustc")?;
        let text = String::from_utf8_lossy(&run.stderr);
        let said: Vec<Diagnostic> = text.lines().flat_map(serde_json::from_str).collect();
        ensure!(
            run.status.success() || said.iter().any(Diagnostic::is_error),
            "rustc failed: {text}"
        );
        Ok(said)
    }
}

impl Diagnostic {
    pub(crate) fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    /// That of an error, or the name of a lint.
    pub(crate) fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    /// The bytes that it is about. For what a macro wrote, they are the call of that macro.
    pub(crate) fn places(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.spans.iter().filter(|span| span.is_primary).map(|mut span| {
            while let Some(expansion) = &span.expansion {
                span = &expansion.span;
            }
            span.byte_start..span.byte_end
        })
    }
}

/// The errors as rustc shows them.
pub(crate) fn errors(said: &[Diagnostic]) -> String {
    said.iter().filter(|said| said.is_error()).map(|error| &error.rendered).join("")
}
