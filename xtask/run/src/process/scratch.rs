//! Temporary files, with errors that name the real cause.

use std::io::Write;
use std::path::{self, Path};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir};

/// More than a compiler needs for one solution.
const ROOM: usize = 4 << 20;

pub fn folder() -> Result<TempDir> {
    // Tools report real paths, and their messages are searched for this one.
    let real = env::temp_dir().canonicalize();
    real.and_then(|real| TempDir::with_prefix_in("judge-", real)).with_context(advice)
}

pub fn file(bytes: &[u8]) -> Result<NamedTempFile> {
    let folder = path::absolute(env::temp_dir())?;
    let mut file = NamedTempFile::with_prefix_in("judge-", folder).with_context(advice)?;
    file.write_all(bytes).with_context(advice)?;
    Ok(file)
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if the temporary folder is full, which a compiler would blame on the source.
pub fn check_room() -> Result<()> {
    file(&vec![1; ROOM]).map(drop)
}

fn advice() -> String {
    format!("cannot write in the temporary folder {}; TMPDIR names it", env::temp_dir().display())
}
