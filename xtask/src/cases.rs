//! A problem's fixtures: the committed pairs of files, and the big inputs made from a recipe.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::problem::{Generated, Problem};
use crate::solver::Solver;
use crate::text;
use crate::workspace::{Workspace, files, near};

pub(crate) struct Case {
    pub name: String,
    pub input: PathBuf,
    pub expected: String,
    /// The mistake that it was built to catch.
    pub catches: Option<String>,
}

/// Whether to trust the inputs that an earlier run generated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cache {
    Reuse,
    Refresh,
}

/// Every case in natural order, or what is wrong with it. Having none is an error too.
pub(crate) fn load(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Solver,
    cache: Cache,
) -> Result<Vec<Result<Case>>> {
    let is_case =
        |path: &&PathBuf| path.extension().is_some_and(|e| e == "in" || e == "out" || e == "ans");
    let stem = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let committed = files(&problem.folder)?.iter().filter(is_case).map(stem).unique().collect_vec();
    let names = committed.iter().chain(problem.generated.keys()).chain(problem.catches.keys());

    let case = |name: &String| {
        let (input, expected) = match (committed.contains(name), problem.generated.get(name)) {
            (true, None) => pair(&problem.folder, name)?,
            (false, Some(recipe)) => {
                let input = generate(workspace, solver, recipe, cache);
                (input.with_context(|| format!("generated case `{name}`"))?, recipe.answer.clone())
            }
            (true, Some(_)) => bail!("`{name}` is both a file and a generated case"),
            (false, None) => bail!("problem.toml says what `{name}` catches, but it is no case"),
        };
        Ok(Case {
            name: name.clone(),
            input,
            expected,
            catches: problem.catches.get(name).cloned(),
        })
    };
    let cases = names.unique().sorted_by_key(|name| text::natural(name)).map(case).collect_vec();
    ensure!(
        !cases.is_empty(),
        "{} has no cases: put NAME.in and NAME.out in {}, and the solution in crates/{0}/src/lib.rs",
        problem.name,
        near(&problem.folder).display()
    );
    Ok(cases)
}

/// All the cases with the smallest first, as `judge` runs them.
pub(crate) fn small_first(
    workspace: &Workspace,
    problem: &Problem,
    solver: &Solver,
) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> =
        load(workspace, problem, solver, Cache::Reuse)?.into_iter().try_collect()?;
    cases.sort_by_cached_key(|case| fs::metadata(&case.input).map_or(0, |file| file.len()));
    Ok(cases)
}

fn pair(folder: &Path, name: &str) -> Result<(PathBuf, String)> {
    let [input, out, ans] =
        ["in", "out", "ans"].map(|ending| folder.join(format!("{name}.{ending}")));
    let shown = near(&input).display();
    ensure!(input.is_file(), "{shown} is missing, though it has an answer");
    let answers = [out, ans].into_iter().filter(|path| path.exists()).at_most_one();
    let answer = answers.map_err(|_| anyhow!("{shown} has both an .out and an .ans; keep one"))?;
    let expected = text::read(&answer.with_context(|| format!("{shown} has no .out file"))?)?;
    Ok((input, expected))
}

fn generate(
    workspace: &Workspace,
    solver: &Solver,
    recipe: &Generated,
    cache: Cache,
) -> Result<PathBuf> {
    let Generated { shape, size, seed, sha256, .. } = recipe;
    let folder = workspace.cache();
    let path =
        folder.join(format!("{:.16}.in", sha256.replace(|c: char| !c.is_ascii_hexdigit(), "")));
    if cache == Cache::Reuse && path.exists() {
        return Ok(path);
    }
    let input = solver.generate(shape, *size, *seed)?;
    let found = format!("{:x}", Sha256::digest(&input));
    ensure!(found == *sha256, "its input has the sha256 {found}, not the one in problem.toml");
    // Another run may be reading it, so it appears whole or not at all.
    fs::create_dir_all(&folder)?;
    let file = NamedTempFile::new_in(&folder)?;
    fs::write(&file, input)?;
    file.persist(&path)?;
    Ok(path)
}
