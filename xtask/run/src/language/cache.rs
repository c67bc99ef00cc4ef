//! Builds that are kept. Each lists the files that it wrote and read, and holds while they do.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::Built;
use crate::process::scratch;

/// Where a compiler may list what it has read, as a rule for `make`.
pub(super) const DEPENDENCIES: &str = "dependencies.d";
const STAMPS: &str = "stamps.json";

/// A file's length, and when it was changed.
type Stamp = Option<(u64, SystemTime)>;

/// Has `compile` fill `folder`, unless what it holds is still good.
pub(super) fn fill(
    folder: &Path,
    compile: impl FnOnce(&Path) -> Result<Built<String>>,
) -> Result<Built<()>> {
    let cache = folder.parent().context("a cache")?;
    let cannot_write = || format!("cannot write in {}", cache.display());
    // Another run may be looking, so the folder comes and goes whole.
    let new_folder = || fs::create_dir_all(cache).and_then(|()| TempDir::new_in(cache));
    if folder.exists() {
        if is_current(folder) {
            return Ok(Built::Ready(()));
        }
        let bin = new_folder().with_context(cannot_write)?;
        ensure!(fs::rename(folder, &bin).is_ok() || !folder.exists(), cannot_write());
    }
    let draft = new_folder().with_context(cannot_write)?;
    let built = compile(draft.path())?;
    if let Built::Ready(_) = built {
        write_stamps(draft.path())?;
        ensure!(fs::rename(&draft, folder).is_ok() || folder.exists(), cannot_write());
    }
    Ok(built.map(drop))
}

/// Which program on the path `name` stands for, if it stands for one.
pub(super) fn tool(name: &str) -> Option<(PathBuf, Stamp)> {
    let path = env::var_os("PATH").filter(|_| !name.contains('/'))?;
    let file =
        env::split_paths(&path).map(|folder| folder.join(name)).find(|file| file.is_file())?;
    Some((file.canonicalize().ok()?, stamp(&file)))
}

/// What tells whether a file in `folder` has changed.
pub(super) fn stamps(folder: &Path) -> Vec<(PathBuf, Stamp)> {
    let mut files = Vec::new();
    let _ = list_files(folder, &mut files);
    files.sort();
    files.into_iter().map(|file| (file.clone(), stamp(&file))).collect()
}

fn is_current(folder: &Path) -> bool {
    let stamps = fs::read(folder.join(STAMPS)).unwrap_or_default();
    serde_json::from_slice::<Vec<(PathBuf, Stamp)>>(&stamps)
        .is_ok_and(|stamps| stamps.iter().all(|(file, then)| stamp(&folder.join(file)) == *then))
}

fn write_stamps(folder: &Path) -> Result<()> {
    let mut files = dependencies(folder);
    list_files(folder, &mut files)?;
    let stamped = files.iter().map(|file| (file.strip_prefix(folder).unwrap_or(file), stamp(file)));
    scratch::write(&folder.join(STAMPS), serde_json::to_vec(&Vec::from_iter(stamped))?)
}

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.len(), facts.modified().ok()?))
}

/// The words of `solution: a.h my\ b.h`. Those that name no file do no harm.
fn dependencies(folder: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(folder.join(DEPENDENCIES)).unwrap_or_default();
    let rule = rule.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    rule.split_ascii_whitespace().map(|word| folder.join(word.replace('\0', " "))).collect()
}

fn list_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), files)?;
        } else {
            files.push(entry.path());
        }
    }
    Ok(())
}
