//! A problem's crate: its program, and what the flags of that offer the judge.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use contest_run::language::{Files, Language, Program};
use contest_run::process::Bounds;
use itertools::Itertools;

use super::Helper;

/// A plain `main.rs` knows no flags, and may not end on an empty input.
const OFFERS: Bounds = Bounds::generous(Duration::from_secs(5));

pub struct Solver {
    pub path: PathBuf,
    name: String,
    rust: Language,
    files: Files,
    /// The lines that `--offers` printed. There are none unless it is built on `contest_io::main`.
    offers: Vec<String>,
    /// Its services share their processes, as each of those has to study the reader.
    server: Arc<Program>,
}

impl Solver {
    /// Asks the program what it can do. A plain `main.rs` just solves the `sample`.
    pub(super) fn ask(
        name: &str,
        path: PathBuf,
        rust: &Language,
        files: Files,
        sample: &str,
    ) -> Result<Self> {
        let server = Program::new([&path]).batching(true);
        let reply =
            Program::new([&path]).using(files.clone()).run(&["--offers"], sample, OFFERS)?.output;
        let reply = String::from_utf8_lossy(&reply);
        let has_flags = reply.starts_with("contest-io offers");
        let offers = reply.lines().filter(|_| has_flags).map_into().collect();
        Ok(Self {
            path,
            name: name.into(),
            rust: rust.clone(),
            files,
            offers,
            server: server.into(),
        })
    }

    /// Its own solution.
    pub fn answer(&self) -> Helper {
        let program = Program::new([&self.path])
            .using(self.files.clone())
            .written_in(&self.rust)
            .batching(self.has_flags());
        Helper { title: self.title("the answer"), program: program.into(), flags: &[] }
    }

    pub(crate) fn has_flags(&self) -> bool {
        !self.offers.is_empty()
    }

    pub(super) fn reference(&self) -> Option<Helper> {
        let reference =
            Helper { title: self.title("the reference"), flags: &["--oracle"], ..self.answer() };
        (self.has_flags() && !self.says("no reference")).then_some(reference)
    }

    pub fn validator(&self) -> Option<Helper> {
        self.service("the reader", &["--validate"])
    }

    /// Also insists on what drawing assumed, if it assumed anything.
    pub fn guessing_validator(&self) -> Option<Helper> {
        let is_loose = self.says("ignores lines") || !self.assumptions().is_empty();
        self.service("the reader", &["--validate-drawn"]).filter(|_| is_loose)
    }

    /// Refuses an input that only a forgiving reader would take.
    pub(super) fn form(&self) -> Option<Helper> {
        self.service("the reader", &["--form"])
    }

    pub(super) fn checker(&self) -> Option<Helper> {
        self.service("the check", &["--check"]).filter(|_| self.says("check"))
    }

    pub(super) fn explainer(&self) -> Option<Helper> {
        self.service("the picture", &["--explain"])
    }

    /// Prints an input, given `SHAPE --size N --seed N`.
    pub(super) fn shapes(&self) -> Option<Helper> {
        self.service("the shapes", &["--generate"]).filter(|_| self.says("shapes"))
    }

    pub fn assumptions(&self) -> Vec<String> {
        self.offers.iter().filter_map(|line| line.strip_prefix("assumes ")).map_into().collect()
    }

    pub fn says(&self, offer: &str) -> bool {
        self.offers.iter().any(|line| line == offer)
    }

    pub fn service(&self, part: &str, flags: &'static [&'static str]) -> Option<Helper> {
        let program = Arc::clone(&self.server);
        self.has_flags().then(|| Helper { title: self.title(part), program, flags })
    }

    pub fn title(&self, part: &str) -> String {
        format!("{part} of crates/{}", self.name)
    }
}

/// The place and the message of a panic that a checked build has printed. The place is the
/// first that is the user's, as the panic itself may be in the standard library.
pub(crate) fn panic_in_brief(errors: &str) -> Option<(&str, &str)> {
    let mut lines = errors.lines().skip_while(|line| !line.contains("panicked at"));
    let message = lines.clone().nth(1)?;
    let place = lines.find_map(|line| {
        let place = line.rsplit_once(" at ")?.1;
        Some(place[place.rfind("crates/")?..].trim_end_matches(':'))
    });
    Some((place.unwrap_or("an unknown place"), message))
}
