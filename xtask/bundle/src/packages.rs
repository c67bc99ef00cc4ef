//! Which packages go in, and with which features.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

/// The feature that a submission does without.
const TOOLS: &str = "tools";

pub(crate) struct Packages {
    /// The problem, and then the workspace's libraries that it depends on.
    pub used: Vec<Package>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Package {
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub edition: String,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    features: BTreeMap<String, Vec<String>>,
    #[serde(skip)]
    pub enabled: BTreeSet<String>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    name: String,
    rename: Option<String>,
    req: String,
    /// It is set for those of tests and build scripts.
    kind: Option<String>,
    optional: bool,
    uses_default_features: bool,
    features: Vec<String>,
    path: Option<PathBuf>,
}

impl Packages {
    pub(crate) fn load(problem: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            packages: Vec<Package>,
        }
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        let run = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output()?;
        ensure!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let members = serde_json::from_slice::<Metadata>(&run.stdout)?.packages;

        let mut used: Vec<Package> = Vec::new();
        let mut wanted = vec![(problem.to_owned(), "default".to_owned())];
        while let Some((name, feature)) = wanted.pop() {
            if !used.iter().any(|package| package.name == name) {
                let member = members.iter().find(|member| member.name == name);
                used.push(
                    member.with_context(|| format!("{name} is not in the workspace"))?.clone(),
                );
            }
            let package =
                used.iter_mut().find(|package| package.name == name).context("it was added")?;
            if feature != TOOLS && package.enabled.insert(feature.clone()) {
                wanted.extend(package.implied_by(&feature));
            }
        }
        Ok(Self { used })
    }

    /// The name in code, and the line for a `Cargo.toml`, of each dependency from elsewhere.
    pub(crate) fn outside(&self) -> impl Iterator<Item = (String, String)> {
        let outside =
            self.used.iter().flat_map(Package::needs).filter(|needed| needed.path.is_none());
        outside.unique_by(|needed| needed.key()).map(|needed| {
            let Dependency { name, req, features, uses_default_features, .. } = needed;
            let keys = format!("package = {name:?}, version = {req:?}, features = {features:?}");
            (
                needed.key().into(),
                format!(
                    "{} = {{ {keys}, default-features = {uses_default_features} }}",
                    needed.key()
                ),
            )
        })
    }
}

impl Package {
    /// Of several programs, the problem's own is `src/main.rs`.
    pub(crate) fn target(&self, kind: &str) -> Option<&Target> {
        let all = self.targets.iter().filter(|target| target.kind.iter().any(|own| own == kind));
        all.min_by_key(|target| !target.src_path.ends_with("src/main.rs"))
    }

    /// For each library of the workspace that it uses: its name in this package, and its own.
    pub(crate) fn libraries(&self) -> Vec<(String, String)> {
        let inside = self.needs().filter(|needed| needed.path.is_some());
        inside
            .map(|needed| (needed.key().replace('-', "_"), needed.name.replace('-', "_")))
            .collect()
    }

    fn needs(&self) -> impl Iterator<Item = &Dependency> {
        let is_on =
            |key: &str| self.enabled.contains(key) || self.enabled.contains(&format!("dep:{key}"));
        self.dependencies.iter().filter(move |needed| {
            needed.kind.is_none() && (!needed.optional || is_on(needed.key()))
        })
    }

    /// The packages and features that are needed once `feature` is on.
    fn implied_by(&self, feature: &str) -> Vec<(String, String)> {
        let inside = || self.needs().filter(|needed| needed.path.is_some());
        let mut implied = Vec::new();
        for needed in inside() {
            // The empty feature stands for the package itself.
            let default = if needed.uses_default_features { "default" } else { "" };
            let features = needed.features.iter().cloned().chain([default.into()]);
            implied.extend(features.map(|feature| (needed.name.clone(), feature)));
        }
        for item in self.features.get(feature).into_iter().flatten() {
            match item.split_once('/') {
                Some((key, theirs)) => {
                    let needed = inside().find(|needed| needed.key() == key.trim_end_matches('?'));
                    implied.extend(needed.map(|needed| (needed.name.clone(), theirs.into())));
                }
                None => implied.push((self.name.clone(), item.clone())),
            }
        }
        implied
    }
}

impl Dependency {
    fn key(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.name)
    }
}
