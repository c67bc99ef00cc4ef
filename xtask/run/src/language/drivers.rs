//! The files that a build finds in `{drivers}`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::process::scratch;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../drivers/", $name)))),*] };
}

pub(super) const FILES: &[(&str, &str)] = &embedded![
    "Driver.java",
    "bits/stdc++.h",
    "bridge.cpp",
    "driver.cpp",
    "driver.js",
    "driver.py",
    "sampler.c",
    "site.js"
];

/// Writes ours into `folder`, and then those of the user's own folder over them.
pub(super) fn install(folder: &Path, own: Option<&Path>) -> Result<()> {
    for (name, text) in FILES {
        scratch::write(&folder.join(name), text)?;
    }
    own.filter(|own| own.is_dir()).map_or(Ok(()), |own| copy(own, folder))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let cannot_read = || format!("cannot read {}", from.display());
    if !from.is_dir() {
        scratch::write(to, fs::read(from).with_context(cannot_read)?)?;
        return Ok(fs::set_permissions(to, from.metadata()?.permissions())?);
    }
    for entry in fs::read_dir(from).with_context(cannot_read)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
