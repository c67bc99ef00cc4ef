//! The crates that stay outside the bundle, which a judge has to have.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::Deserialize;

use crate::packages::Dependency;
use crate::toolchain::{output, tool};

pub(crate) struct Library {
    pub package: String,
    /// Its name in code.
    pub name: String,
    pub file: PathBuf,
}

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

/// Has Cargo build them, in the versions of the workspace's lock file.
pub(crate) fn build(dependencies: &[Dependency], folder: &Path) -> Result<Vec<Library>> {
    if dependencies.is_empty() {
        return Ok(Vec::new());
    }
    fs::write(folder.join("Cargo.toml"), manifest(dependencies))?;
    fs::write(folder.join("empty.rs"), "")?;
    fs::copy("Cargo.lock", folder.join("Cargo.lock"))?;
    let mut cargo = tool("cargo");
    cargo.args(["build", "-q", "--target-dir=target/bundle", "--release", "--message-format=json"]);
    let said = output(cargo.arg("--manifest-path").arg(folder.join("Cargo.toml")))?;
    let artifacts = said.lines().flat_map(serde_json::from_str::<Artifact>).collect_vec();
    let library = |Dependency { name, rename, .. }: &Dependency| {
        // A build script comes before its library.
        let built = artifacts.iter().rfind(|built| built.package_id.contains(&format!("#{name}@")));
        let built = built.with_context(|| format!("Cargo did not build {name}"))?;
        Ok(Library {
            package: name.clone(),
            name: rename.as_ref().unwrap_or(&built.target.name).replace('-', "_"),
            file: built.filenames[0].clone(),
        })
    };
    dependencies.iter().map(library).collect()
}

fn manifest(dependencies: &[Dependency]) -> String {
    let mut text = String::from("package.name = 'outside'\nlib.path = 'empty.rs'\n[workspace]\n");
    for needed @ Dependency { name, req, features, uses_default_features, .. } in dependencies {
        text += &format!(
            "[dependencies.{}]\npackage = {name:?}\nversion = {req:?}\n\
             features = {features:?}\ndefault-features = {uses_default_features}\n",
            needed.key()
        );
    }
    text
}
