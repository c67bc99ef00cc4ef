//! The notice that goes with a registry crate.

use std::fs;

use anyhow::Result;
use itertools::{Itertools, chain};

use crate::packages::Package;

/// Where the package is from, and its licence, as a comment.
pub(crate) fn notice(package: &Package) -> Result<String> {
    let Package { name, version, repository, license, .. } = package;
    let mut licences = match &package.license_file {
        Some(file) => vec![fs::read_to_string(package.folder().join(file))?],
        None => files_named(package, "LICEN")?,
    };
    if licences.is_empty() {
        licences = files_named(package, "COPYING")?;
    }
    // Where there is a choice, the shortest will do.
    if license
        .as_ref()
        .is_some_and(|all| all.contains(" OR ") && !all.contains(" AND ") || all.contains('/'))
    {
        licences.sort_by_key(String::len);
        licences.truncate(1);
    }
    let facts = chain!([name, version], license, repository).join(", ");
    let others = chain!(files_named(package, "COPYRIGHT")?, files_named(package, "NOTICE")?);
    let text = chain!([facts], licences, others).join("\n\n");
    Ok(text.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect())
}

/// The text of each file whose name begins so.
fn files_named(package: &Package, start: &str) -> Result<Vec<String>> {
    let names = fs::read_dir(package.folder())?.flatten().map(|file| file.file_name());
    let names = names.filter(|name| name.to_string_lossy().to_uppercase().starts_with(start));
    Ok(names.sorted().flat_map(|name| fs::read_to_string(package.folder().join(name))).collect())
}
