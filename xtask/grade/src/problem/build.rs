//! A file becomes a helper.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::helper::PATIENCE;
use super::{Helper, Problem};
use contest_run::language::{Function, Program, Source};
use contest_run::text::{self, shown};

const TESTLIB: &str = "testlib.h";
/// For a runtime that has to be told its heap.
const MEMORY_MB: u32 = 2048;

impl Problem<'_> {
    /// Builds a file as a whole program with its assertions on, or finds it in the cache.
    pub fn helper(&self, file: &Path) -> Result<Helper> {
        let mut source = self.source(file)?;
        source.asserts = true;
        self.build_helper(file, &source, None)
    }

    /// Likewise, but a solution runs as on the site, and may also be the problem's function.
    pub fn solution_helper(&self, file: &Path) -> Result<Helper> {
        let source = self.source(file)?;
        let build = |function| self.build_helper(file, &source, function);
        match &self.settings.function {
            Some(function) if source.may_define(function)? => {
                match source.may_read_input()?.then(|| build(None).ok()).flatten() {
                    Some(whole) if self.is_answered_by(&whole.program)? => Ok(whole),
                    _ => build(Some(function)),
                }
            }
            _ => build(None),
        }
    }

    fn source(&self, file: &Path) -> Result<Source> {
        let mut source = Source::read(file, self.home.languages.of_file(file)?, MEMORY_MB)?;
        if source.text.lines().any(|line| line.contains("include") && line.contains(TESTLIB)) {
            source.siblings.insert(TESTLIB.into(), self.testlib(file)?);
        }
        Ok(source)
    }

    fn build_helper(
        &self,
        file: &Path,
        source: &Source,
        function: Option<&Function>,
    ) -> Result<Helper> {
        let title = shown(file);
        self.on_build.get().inspect(|tell| tell(&title));
        let program =
            source.build_cached(function, &self.home.cache.join("helpers"))?.require(&title)?;
        Ok(Helper { title, program: program.into(), flags: &[] })
    }

    /// Whether a file that also has the function prints something when it is run whole.
    fn is_answered_by(&self, program: &Program) -> Result<bool> {
        let Some(case) = self.smallest_sample()? else { return Ok(false) };
        let run = program.run(&[], &case.input, PATIENCE)?;
        Ok(run.succeeded() && !run.output.trim_ascii().is_empty())
    }

    fn testlib(&self, user: &Path) -> Result<String> {
        let starts = [self.folder.canonicalize()?, user.canonicalize()?];
        let folders = starts.iter().flat_map(|start| start.ancestors());
        let mut places = folders.flat_map(|up| [up.into(), up.join("third_party/testlib")]);
        let Some(folder) = places.find(|folder| folder.join(TESTLIB).is_file()) else {
            bail!(
                "{} needs {TESTLIB}: get it from https://github.com/MikeMirzayanov/testlib, and put \
                 it in {} or in a folder above it",
                shown(user),
                shown(&self.folder)
            );
        };
        text::read(&folder.join(TESTLIB)).context(TESTLIB)
    }
}
