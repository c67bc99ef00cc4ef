//! A problem's cases, and the files that hold them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use contest_run::text::{self, file_name, shown};
use fxhash::FxHashSet;
use itertools::{Itertools, chain};

use super::{Problem, Regenerate, SPEC_FILE, files};

/// Windows hides `.txt`, so that it is often added unawares.
const INPUT_ENDINGS: [&str; 2] = [".in", ".in.txt"];
const ANSWER_ENDINGS: [&str; 4] = [".out", ".ans", ".out.txt", ".ans.txt"];
/// A file with one of these in its name was probably meant for a case.
const CASE_WORDS: [&str; 8] = ["in", "inp", "input", "out", "output", "ans", "answer", "expected"];

#[derive(Clone)]
pub struct Case {
    pub name: String,
    /// The file that holds the input.
    pub path: PathBuf,
    /// As a site gives it, however the file was saved.
    pub input: String,
    pub expected: Option<String>,
}

impl Case {
    /// Its answer, where it has to have one of its own.
    pub fn answer(&self) -> Result<&str> {
        let file = shown(&self.path);
        self.expected.as_deref().with_context(|| format!("{file} has no .out file"))
    }
}

/// The files of each case, by its name.
pub(super) type Listing = BTreeMap<String, CaseFiles>;

/// The files that share a case's name.
#[derive(Default)]
pub(super) struct CaseFiles {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

impl Problem<'_> {
    pub fn has_cases(&self) -> Result<bool> {
        Ok(!self.case_files()?.is_empty() || !self.settings.generated.is_empty())
    }

    /// A note on files that look like cases or settings, and are not read as such.
    pub(super) fn note_on_strays(&self) -> Result<Option<String>> {
        let cases = self.case_files()?.values();
        let others = ["problem.toml", SPEC_FILE].map(|name| self.folder.join(name));
        let read: FxHashSet<_> =
            cases.flat_map(|case| chain(&case.inputs, &case.answers)).chain(&others).collect();
        let seems_meant = |path: &PathBuf| {
            let name = file_name(path).to_lowercase();
            let mut words = name.split(|c: char| !c.is_alphabetic());
            let is_like_case = words.any(|word| CASE_WORDS.contains(&word))
                && !name.starts_with("singlegen")
                && !name.starts_with(&format!("{SPEC_FILE}.old"))
                && self.home.languages.of_file(path).is_err();
            is_like_case || name.starts_with("problem") && name.contains("toml")
        };
        let mut strays = Vec::new();
        for path in files(&self.folder)? {
            let inside = if path.is_dir() { files(&path)? } else { vec![path] };
            strays.extend(
                inside.into_iter().filter(|path| !read.contains(path) && seems_meant(path)),
            );
        }
        let names = strays.iter().take(3).map(|path| shown(path)).join(", ");
        let more = if strays.len() > 3 { " and more" } else { "" };
        let rule = "The problem's own folder holds NAME.in, NAME.out and problem.toml";
        Ok((!strays.is_empty()).then(|| format!("not read: {names}{more}. {rule}")))
    }

    /// In natural order. Having none is an error.
    pub fn case_names(&self) -> Result<Vec<String>> {
        let written = self.case_files()?.keys();
        let listed = chain(self.settings.generated.keys(), self.settings.catches.keys());
        let names = chain(written, listed).unique().cloned();
        let names = names.sorted_by_cached_key(|name| text::natural(name)).collect_vec();
        let folder = shown(&self.folder);
        ensure!(
            !names.is_empty(),
            "{} has no cases: put NAME.in and NAME.out in {folder}",
            self.name
        );
        Ok(names)
    }

    pub fn case(&self, name: &str, regenerate: Regenerate) -> Result<Case> {
        match (self.case_files()?.get(name), self.settings.generated.get(name)) {
            (Some(files), None) => self.read_case(name, files),
            (None, Some(recipe)) => (self.generate_case(name, recipe, regenerate))
                .with_context(|| format!("generated case `{name}`")),
            (Some(_), Some(_)) => bail!("`{name}` is both a file and a generated case"),
            (None, None) if self.settings.catches.contains_key(name) => {
                bail!("problem.toml says what `{name}` catches, but it is no case")
            }
            (None, None) => bail!("{} has no case called `{name}`", self.name),
        }
    }

    /// Every case, the smallest first.
    pub fn cases(&self) -> Result<Vec<Case>> {
        let names = self.case_names()?;
        let cases = names.iter().map(|name| self.case(name, Regenerate::IfMissing));
        let mut cases: Vec<_> = cases.try_collect()?;
        cases.sort_by_key(|case| case.input.len());
        Ok(cases)
    }

    /// The cases that have both of their files, the smallest first.
    pub fn samples(&self) -> Result<Vec<Case>> {
        let pairs = self.pairs()?;
        let mut cases: Vec<_> =
            pairs.map(|(name, files)| self.read_case(name, files)).try_collect()?;
        cases.sort_by_key(|case| case.input.len());
        Ok(cases)
    }

    /// The sample with the smallest file. No other is read.
    pub(crate) fn smallest_sample(&self) -> Result<Option<Case>> {
        let size = |files: &CaseFiles| files.inputs[0].metadata().map_or(0, |file| file.len());
        let smallest = self.pairs()?.min_by_key(|(_, files)| size(files));
        smallest.map(|(name, files)| self.read_case(name, files)).transpose()
    }

    fn pairs(&self) -> Result<impl Iterator<Item = (&String, &CaseFiles)>> {
        let all = self.case_files()?.iter();
        Ok(all.filter(|(_, files)| files.inputs.len() * files.answers.len() == 1))
    }

    pub(super) fn case_files(&self) -> Result<&Listing> {
        if let Some(listed) = self.case_files.get() {
            return Ok(listed);
        }
        let mut all = Listing::new();
        for path in files(&self.folder)?.into_iter().filter(|path| !path.is_dir()) {
            let file = file_name(&path);
            if let Some(name) = stem(&file, &ANSWER_ENDINGS) {
                // The answer of `testcase_1.txt` may be `testcase_1.txt.out`.
                let name = testcase_stem(name).unwrap_or(name);
                if !name.starts_with("singlegen") {
                    all.entry(name.into()).or_default().answers.push(path);
                }
            } else if let Some(name) = stem(&file, &INPUT_ENDINGS).or(testcase_stem(&file)) {
                all.entry(name.into()).or_default().inputs.push(path);
            }
        }
        Ok(self.case_files.get_or_init(|| all))
    }

    fn read_case(&self, name: &str, files: &CaseFiles) -> Result<Case> {
        let path = only_one(&files.inputs)?.with_context(|| {
            let missing = self.folder.join(format!("{name}.in"));
            format!("{} is missing, though it has an answer", shown(&missing))
        })?;
        let input = self.read_input(path)?;
        let answer = only_one(&files.answers)?;
        let expected = answer.map(|path| self.read_answer(path)).transpose()?;
        Ok(Case { name: name.into(), path: path.clone(), input, expected })
    }

    pub fn read_input(&self, path: &Path) -> Result<String> {
        let input = text::ended(text::read(path)?);
        if let Some(function) = self.settings.json_function() {
            function.arguments(&input).with_context(|| shown(path))?;
        }
        Ok(input)
    }

    fn read_answer(&self, path: &Path) -> Result<String> {
        let answer = text::read(path)?;
        if self.settings.json_function().is_some() {
            serde_json::from_str::<serde_json::Value>(&answer).with_context(|| {
                format!("{}: expected one JSON value, such as `\"abc\"`", shown(path))
            })?;
        }
        Ok(answer)
    }
}

/// `file` without one of `endings`, in whichever letter case.
fn stem<'a>(file: &'a str, endings: &[&str]) -> Option<&'a str> {
    let small = file.to_ascii_lowercase();
    endings.iter().find_map(|ending| Some(&file[..small.strip_suffix(ending)?.len()]))
}

fn testcase_stem(file: &str) -> Option<&str> {
    stem(file, &[".txt"]).filter(|name| name.to_ascii_lowercase().starts_with("testcase"))
}

fn only_one(paths: &[PathBuf]) -> Result<Option<&PathBuf>> {
    paths.iter().at_most_one().map_err(|several| {
        let names = several.map(|path| shown(path)).join(" and ");
        anyhow!("{names} belong to the same case; keep one")
    })
}
