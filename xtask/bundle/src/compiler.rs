//! rustc on the bundle, as a judge would run it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::packages::Dependency;
use crate::source::words;

/// The lints that find what can be cut.
const UNUSED: [&str; 4] = ["dead_code", "unused_imports", "unused_macros", "unused_macro_rules"];

pub(crate) struct Compiler<'a> {
    pub edition: &'a str,
    folder: &'a Path,
    /// The crates that stay outside: their packages, their names in code, and their files.
    externs: Vec<(String, String, PathBuf)>,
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

impl<'a> Compiler<'a> {
    /// Has Cargo build the crates that stay outside, in the versions of the workspace's lock file.
    pub(crate) fn new(folder: &'a Path, outside: &[Dependency]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Artifact {
            package_id: String,
            target: Target,
            filenames: Vec<PathBuf>,
        }
        #[derive(Deserialize)]
        struct Target {
            name: String,
        }
        let mut compiler = Self { edition: "", folder, externs: Vec::new() };
        if outside.is_empty() {
            return Ok(compiler);
        }
        let mut manifest =
            String::from("package.name = 'outside'\nlib.path = 'empty.rs'\n[workspace]\n");
        for needed @ Dependency { name, req, features, uses_default_features, .. } in outside {
            manifest += &format!(
                "[dependencies.{}]\npackage = {name:?}\nversion = {req:?}\n\
                 features = {features:?}\ndefault-features = {uses_default_features}\n",
                needed.key()
            );
        }
        fs::write(folder.join("Cargo.toml"), manifest)?;
        fs::write(folder.join("empty.rs"), "")?;
        fs::copy("Cargo.lock", folder.join("Cargo.lock"))?;
        let mut cargo = tool("cargo");
        cargo.args([
            "build",
            "-q",
            "--release",
            "--target-dir=target/bundle",
            "--message-format=json",
        ]);
        let said = output(cargo.arg("--manifest-path").arg(folder.join("Cargo.toml")))?;
        let artifacts = said.lines().flat_map(serde_json::from_str::<Artifact>).collect_vec();
        for Dependency { name, rename, .. } in outside {
            // A build script comes before its library.
            let built =
                artifacts.iter().rfind(|built| built.package_id.contains(&format!("#{name}@")));
            let built = built.with_context(|| format!("Cargo did not build {name}"))?;
            let alias = rename.as_ref().unwrap_or(&built.target.name).replace('-', "_");
            compiler.externs.push((name.clone(), alias, built.filenames[0].clone()));
        }
        Ok(compiler)
    }

    /// The packages from outside that `source` names.
    pub(crate) fn crates_named_in(&self, source: &str) -> Vec<&str> {
        let is_named = |alias: &str| words(source).any(|(_, word)| word == alias);
        self.externs
            .iter()
            .filter(|(_, alias, _)| is_named(alias))
            .map(|(name, ..)| &**name)
            .collect()
    }

    /// The errors in `source`, and what is unused, whatever the source itself allows.
    pub(crate) fn check(&self, source: &str) -> Result<Vec<Diagnostic>> {
        let mut rustc = tool("rustc");
        rustc.arg("--emit=metadata").args(UNUSED.map(|lint| format!("--force-warn={lint}")));
        self.run(&mut rustc, source)
    }

    /// The program, or the errors.
    pub(crate) fn build(&self, source: &str) -> Result<Result<PathBuf, String>> {
        let errors = errors(&self.run(&mut tool("rustc"), source)?);
        Ok(if errors.is_empty() { Ok(self.folder.join("bundle")) } else { Err(errors) })
    }

    /// Names an item of the standard library that came after `version`. Only Clippy knows.
    pub(crate) fn newer_than(&self, version: &str, source: &str) -> Result<Option<String>> {
        const LINT: &str = "clippy::incompatible_msrv";
        let mut clippy = Command::new("clippy-driver");
        clippy
            .args(["--emit=metadata", "--force-warn", LINT])
            .env("CARGO_PKG_RUST_VERSION", version);
        let said = self.run(&mut clippy, source).unwrap_or_default();
        Ok(said.iter().find(|said| said.code() == LINT).map(|said| {
            let item = said.places().next().and_then(|place| source.get(place)).unwrap_or_default();
            let since = said.message.rsplit('`').nth(1).unwrap_or_default();
            format!("`{item}` is from {since}")
        }))
    }

    fn run(&self, rustc: &mut Command, source: &str) -> Result<Vec<Diagnostic>> {
        let file = self.folder.join("bundle.rs");
        fs::write(&file, source)?;
        rustc.args(["-O", "--error-format=json", "--edition", self.edition]);
        // It runs in the workspace, which may choose the toolchain.
        rustc.arg(format!("--remap-path-prefix={}=", self.folder.display()));
        rustc
            .arg(file)
            .arg("--out-dir")
            .arg(self.folder)
            .arg("-Ldependency=target/bundle/release/deps");
        for (_, name, file) in &self.externs {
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

/// `cargo` or `rustc`, unless the variable of that name says which.
pub(crate) fn tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or_else(|| name.into()))
}

pub(crate) fn output(command: &mut Command) -> Result<String> {
    let run =
        command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    Ok(String::from_utf8(run.stdout)?)
}
