//! Which crates go in, and with which features.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::toolchain::{output, tool};

/// The feature that a submission does without.
const TOOLS: &str = "tools";

/// A program or a library that goes into the bundle.
pub(crate) struct Crate {
    /// Its name in code.
    pub name: String,
    pub root: PathBuf,
    pub edition: String,
    pub package: Package,
    /// What it calls each library that it uses, and that library's own name.
    pub libraries: Vec<(String, String)>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Package {
    id: String,
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    /// It is set for a package from a registry or from git.
    pub source: Option<String>,
    manifest_path: PathBuf,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub repository: Option<String>,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    features: BTreeMap<String, Vec<String>>,
    metadata: serde_json::Value,
    #[serde(skip)]
    pub enabled: BTreeSet<String>,
}

#[derive(Clone, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    edition: String,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    pub req: String,
    /// It is set for those of tests and build scripts.
    kind: Option<String>,
    optional: bool,
    pub uses_default_features: bool,
    pub features: Vec<String>,
    path: Option<PathBuf>,
}

/// What `cargo metadata` prints.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Option<Graph>,
}

#[derive(Deserialize)]
struct Graph {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    dependencies: Vec<String>,
}

/// The problem's program and then its libraries; and the dependencies that stay outside.
pub(crate) fn load(problem: &str, inline: &[String]) -> Result<(Vec<Crate>, Vec<Dependency>)> {
    // Finding a registry crate has Cargo download all that the workspace could need.
    let scope = match inline {
        [] => "--no-deps".into(),
        _ => {
            format!("--filter-platform={}", output(tool("rustc").args(["--print", "host-tuple"]))?)
        }
    };
    let mut known = Metadata::of(Path::new("."), scope.trim())?;
    let found = known.packages.iter().find(|own| own.name == problem && own.source.is_none());
    let mut used =
        vec![found.with_context(|| format!("{problem} is not in the workspace"))?.clone()];

    // For a package and its key for a dependency, the package that this is.
    let mut links = BTreeMap::new();
    let mut wanted = vec![(0, "default".to_owned())];
    while let Some((user, feature)) = wanted.pop() {
        if feature == TOOLS || !used[user].enabled.insert(feature.clone()) {
            continue;
        }
        let package = used[user].clone();
        let implied = package.features.get(&feature).cloned().unwrap_or_default();
        // `library/feature` also turns on an optional library, and `library?/feature` does not.
        let own = implied.iter().map(|item| item.split('/').next().unwrap_or(item));
        wanted.extend(own.map(|feature| (user, feature.into())));
        for needed in package.needs() {
            let Some(found) = known.find(&package, needed, inline)? else { continue };
            let index = used.iter().position(|other| other.id == found.id).unwrap_or(used.len());
            used.extend((index == used.len()).then_some(found));
            links.insert((user, needed.key().to_owned()), index);
            wanted.extend(package.asks_of(needed).map(|feature| (index, feature.into())));
        }
    }
    for name in inline {
        let is_it = |package: &Package| package.name.replace('_', "-") == name.replace('_', "-");
        ensure!(used.iter().any(is_it), "{problem} has no dependency called `{name}`");
    }

    let (mut crates, mut outside) = (Vec::new(), Vec::new());
    for (index, package) in used.iter().enumerate() {
        let mut libraries = Vec::new();
        for needed in package.needs() {
            if let Some(&link) = links.get(&(index, needed.key().into())) {
                let name = used[link].library()?.name.clone();
                libraries.push((needed.rename.as_ref().unwrap_or(&name).replace('-', "_"), name));
            } else if package.source.is_none() {
                outside.push(needed.clone());
            }
        }
        let library = package.library().map(|target| package.to_crate(target, &libraries));
        if index == 0 {
            libraries.extend(library.iter().map(|own| (own.name.clone(), own.name.clone())));
            crates.push(package.to_crate(package.program()?, &libraries));
        }
        crates.extend(library);
    }
    Ok((crates, outside.into_iter().unique_by(|needed| needed.key().to_owned()).collect()))
}

impl Metadata {
    fn of(folder: &Path, scope: &str) -> Result<Self> {
        let mut cargo = tool("cargo");
        cargo.args(["metadata", "--format-version=1", scope, "--manifest-path"]);
        Ok(serde_json::from_str(&output(cargo.arg(folder.join("Cargo.toml")))?)?)
    }

    /// The package that `user` needs, if it goes into the bundle.
    fn find(
        &mut self,
        user: &Package,
        needed: &Dependency,
        inline: &[String],
    ) -> Result<Option<Package>> {
        if let Some(path) = &needed.path {
            let is_it = |package: &Package| package.folder() == path;
            if !self.packages.iter().any(is_it) {
                self.packages.extend(Self::of(path, "--no-deps")?.packages);
            }
            return Ok(self.packages.iter().find(|package| is_it(package)).cloned());
        }
        let is_asked = |name: &String| name.replace('_', "-") == needed.name.replace('_', "-");
        if user.source.is_none() && !inline.iter().any(is_asked) {
            return Ok(None);
        }
        let nodes = self.resolve.iter().flat_map(|graph| &graph.nodes);
        let ids = nodes.filter(|node| node.id == user.id).flat_map(|node| &node.dependencies);
        let is_it =
            |package: &&Package| package.name == needed.name && ids.clone().contains(&package.id);
        Ok(self.packages.iter().find(is_it).cloned())
    }
}

impl Package {
    /// Whether its manifest asks for its comments to be left out.
    pub(crate) fn drops_comments(&self) -> bool {
        self.metadata["bundle"]["comments"] == false
    }

    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    fn to_crate(&self, target: &Target, libraries: &[(String, String)]) -> Crate {
        Crate {
            name: target.name.clone(),
            root: target.src_path.clone(),
            edition: target.edition.clone(),
            package: self.clone(),
            libraries: libraries.into(),
        }
    }

    /// Of several programs, the problem's own is `src/main.rs`.
    fn program(&self) -> Result<&Target> {
        let all = self.targets.iter().filter(|target| target.kind == ["bin"]);
        let own = all.min_by_key(|target| !target.src_path.ends_with("src/main.rs"));
        own.with_context(|| format!("{} has no program", self.name))
    }

    fn library(&self) -> Result<&Target> {
        let is_library = |target: &&Target| target.kind.iter().any(|kind| kind.ends_with("lib"));
        self.targets.iter().find(is_library).with_context(|| {
            format!(
                "{} cannot go into a bundle: it is a procedural macro, or no library",
                self.name
            )
        })
    }

    fn needs(&self) -> impl Iterator<Item = &Dependency> {
        let is_on =
            |key: &str| self.enabled.contains(key) || self.enabled.contains(&format!("dep:{key}"));
        self.dependencies.iter().filter(move |needed| {
            needed.kind.is_none() && (!needed.optional || is_on(needed.key()))
        })
    }

    /// The features that it turns on in a dependency. The empty one stands for the package itself.
    fn asks_of<'a>(&'a self, needed: &'a Dependency) -> impl Iterator<Item = &'a str> {
        let implied =
            self.enabled.iter().filter_map(|feature| self.features.get(feature)).flatten();
        let theirs = implied.filter_map(|item| item.split_once('/'));
        let theirs = theirs.filter(|(key, _)| key.trim_end_matches('?') == needed.key());
        let default = if needed.uses_default_features { "default" } else { "" };
        let listed = needed.features.iter().map(String::as_str);
        theirs.map(|(_, feature)| feature).chain(listed).chain([default])
    }
}

impl Dependency {
    pub(crate) fn key(&self) -> &str {
        self.rename.as_ref().unwrap_or(&self.name)
    }
}
