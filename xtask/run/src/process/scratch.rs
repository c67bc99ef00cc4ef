//! Temporary files, with errors that name the real cause.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempDir};

/// More than a compiler needs for one solution.
const ROOM: usize = 4 << 20;

/// Holds all the others, so that a command which is cut short leaves nothing behind.
static ROOT: Mutex<Option<TempDir>> = Mutex::new(None);

/// A folder that lasts until [`remove_all`].
pub fn root() -> Result<PathBuf> {
    let mut root = locked_root();
    if let Some(root) = &*root {
        return Ok(root.path().into());
    }
    // Tools report real paths, and their messages are searched for this one.
    let real = env::temp_dir().canonicalize();
    let new = real.and_then(|real| TempDir::with_prefix_in("judge-", real)).with_context(advice)?;
    Ok(root.insert(new).path().into())
}

pub fn remove_all() {
    locked_root().take();
}

fn locked_root() -> MutexGuard<'static, Option<TempDir>> {
    ROOT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn folder() -> Result<TempDir> {
    TempDir::with_prefix_in("", root()?).with_context(advice)
}

pub fn file(bytes: &[u8]) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::with_prefix_in("", root()?).with_context(advice)?;
    file.write_all(bytes).with_context(advice)?;
    Ok(file)
}

/// A hidden file beside `path`, to take its name once it is whole.
pub fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path).with_file_name("");
    let mut draft = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o666))
        .tempfile_in(folder)?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    Ok(draft)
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
