//! The cases that a program makes, and their place in the cache.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_run::process::scratch;
use contest_run::text::{file_name, sha256};

use super::settings::Generated;
use super::{Case, Problem};

/// When to make the generated inputs again.
#[derive(Clone, Copy, PartialEq)]
pub enum Regenerate {
    IfMissing,
    /// This also checks that the generator has not changed.
    Always,
}

impl Problem<'_> {
    /// The inputs that have no file: those that the folder's `singlegen` programs print, or the
    /// empty one of a problem that reads nothing.
    pub(crate) fn scripted_cases(&self) -> Result<Vec<Case>> {
        if self.settings.is_output_only && !self.has_cases()? {
            let (name, path) = ("empty-input".into(), "/dev/null".into());
            return Ok(vec![Case { name, path, input: String::new(), expected: None }]);
        }
        let cases = self.fixed_generators()?.into_iter().map(|generator| {
            let input = generator.input(&[])?;
            let path = self.cache_input(&sha256(&input), &input)?;
            Ok(Case { name: file_name(generator.title.as_ref()), path, input, expected: None })
        });
        cases.collect()
    }

    pub(super) fn generate_case(
        &self,
        name: &str,
        recipe: &Generated,
        when: Regenerate,
    ) -> Result<Case> {
        let Generated { shape, size, seed, sha256: hash, answer } = recipe;
        let mut path = self.cache_path(hash)?;
        let cached = fs::read_to_string(&path).ok().filter(|_| when == Regenerate::IfMissing);
        let input = match cached.filter(|input| sha256(input) == *hash) {
            Some(input) => input,
            None => {
                let input = self.shaped_input(shape, *size, *seed)?;
                let found = sha256(&input);
                ensure!(
                    found == *hash,
                    "its input has the sha256 {found}, not the one in problem.toml"
                );
                path = self.cache_input(hash, &input)?;
                input
            }
        };
        Ok(Case { name: name.into(), path, input, expected: Some(answer.clone()) })
    }

    fn cache_path(&self, hash: &str) -> Result<PathBuf> {
        let hash = hash.replace(|c: char| !c.is_ascii_hexdigit(), "");
        Ok(self.home.cache("generated")?.join(format!("{hash:.16}.in")))
    }

    /// Another run may be reading it, so it appears whole or not at all.
    fn cache_input(&self, hash: &str, input: &str) -> Result<PathBuf> {
        let path = self.cache_path(hash)?;
        let written = scratch::draft(&path, input).and_then(|draft| Ok(draft.persist(&path)?));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}
