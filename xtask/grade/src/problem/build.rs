//! A file becomes a helper.

use std::path::Path;

use anyhow::{Context, Result, bail};
use contest_run::language::{Built, Program, Source};
use contest_run::progress::Progress;
use contest_run::text::{self, shown};

use super::{Helper, Problem};
use crate::style;

const TESTLIB: &str = "testlib.h";
/// For a runtime that has to be told its heap.
const MEMORY_MB: u32 = 2048;

impl Problem<'_> {
    /// Builds a file as a whole program with its assertions on, or finds it in the cache.
    pub fn helper(&self, file: &Path) -> Result<Helper> {
        let mut source = self.source(file)?;
        source.asserts = true;
        build_helper(file, || source.build_cached(None, &self.home.cache("helpers")?))
    }

    /// Likewise, but a solution runs as on the site, and may also be the problem's function.
    pub(crate) fn solution_helper(&self, file: &Path) -> Result<Helper> {
        let source = self.solution_source(file)?;
        let cases = if self.settings.function.is_some() { self.samples()? } else { Vec::new() };
        let build = |style: Option<&_>| source.build_cached(style, &self.home.cache("helpers")?);
        build_helper(file, || style::choose(&source, &self.settings, &cases, &build))
    }

    pub(crate) fn solution_source(&self, file: &Path) -> Result<Source> {
        let mut source = self.source(file)?;
        source.files = self.settings.files();
        Ok(source)
    }

    fn source(&self, file: &Path) -> Result<Source> {
        let mut source = Source::read(file, self.home.languages.of_file(file)?, MEMORY_MB)?;
        if source.text.lines().any(|line| line.contains("include") && line.contains(TESTLIB)) {
            source.siblings.insert(TESTLIB.into(), self.testlib(file)?);
        }
        Ok(source)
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

fn build_helper(file: &Path, build: impl Fn() -> Result<Built<Program>>) -> Result<Helper> {
    let title = shown(file);
    let _progress = Progress::start(&format!("compiling {title}"));
    Ok(Helper { program: build()?.require(&title)?.into(), title, flags: &[] })
}
