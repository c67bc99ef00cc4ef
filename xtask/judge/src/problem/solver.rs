//! A problem's crate: its program, and what the flags of that offer the judge.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use contest_io::draw::{Drawn, Scale};
use itertools::Itertools;

use super::helper::PATIENCE;
use super::{Generator, Helper};
use crate::language::{Files, Language, Program};
use crate::process::Bounds;

/// A plain `main.rs` knows no flags, and may not end on an empty input.
const OFFERS: Bounds = Bounds::generous(Duration::from_secs(5));

#[derive(Clone, Copy)]
pub enum Profile {
    Release,
    /// It stops at an overflow, where a release build wraps round without a word.
    Checked,
}

/// The workspace, as the judge sees it.
pub trait Crates: Sync {
    /// The problem's program, unless it has no crate.
    fn build(&self, problem: &str, profile: Profile) -> Result<Option<PathBuf>>;

    /// The file in which `new` drafts the problem's reader.
    fn main_file(&self, problem: &str) -> PathBuf;
}

pub struct Solver {
    pub path: PathBuf,
    name: String,
    rust: Language,
    /// The lines that `--offers` printed. There are none unless it is built on `contest_io::main`.
    offers: Vec<String>,
    /// Its services share their processes, as each of those has to study the reader.
    server: Arc<Program>,
    /// What a message calls its reader, while that is a draft which nobody has checked.
    draft: Option<String>,
}

impl Solver {
    /// Asks the program what it can do. A plain `main.rs` just solves the `sample`.
    pub(super) fn ask(
        name: &str,
        path: PathBuf,
        rust: &Language,
        files: &Files,
        sample: &str,
        draft: Option<String>,
    ) -> Result<Self> {
        let server = Program::new([&path]).batching(true);
        let reply = server.run_with(files, &["--offers"], sample, OFFERS)?.output;
        let reply = String::from_utf8_lossy(&reply);
        let has_flags = reply.starts_with("contest-io offers");
        let offers = reply.lines().filter(|_| has_flags).map_into().collect();
        Ok(Self {
            path,
            name: name.into(),
            rust: rust.clone(),
            offers,
            server: server.into(),
            draft,
        })
    }

    /// Its own solution.
    pub fn answer(&self) -> Helper {
        let program = Program::new([&self.path]).written_in(&self.rust).batching(self.has_flags());
        Helper { title: self.title("the answer"), program: program.into(), flags: &[] }
    }

    pub(crate) fn has_flags(&self) -> bool {
        !self.offers.is_empty()
    }

    pub(super) fn reference(&self) -> Option<Helper> {
        self.service("the reference", &["--oracle"]).filter(|_| !self.says("no reference"))
    }

    pub(super) fn validator(&self) -> Option<Helper> {
        self.service("the reader", &["--validate"])
    }

    /// Also insists on what drawing assumed, if it assumed anything.
    pub(super) fn guessing_validator(&self) -> Option<Helper> {
        let is_loose = self.says("ignores lines") || !self.assumptions().is_empty();
        self.service("the reader", &["--validate-drawn"]).filter(|_| is_loose)
    }

    /// Refuses an input that only a forgiving reader would take.
    pub(super) fn form(&self) -> Option<Helper> {
        self.service("the reader", &["--form"])
    }

    pub(super) fn explainer(&self) -> Option<Helper> {
        self.service("the picture", &["--explain"])
    }

    /// Prints an input, given `SHAPE --size N --seed N`.
    pub(super) fn shapes(&self) -> Option<Helper> {
        self.service("the shapes", &["--generate"]).filter(|_| self.says("shapes"))
    }

    pub(super) fn generators(&self) -> Vec<Box<dyn Generator>> {
        let shapes = self.service("the shapes", &["--any-shape"]).filter(|_| self.says("shapes"));
        // If there is no other generator, it is left to the attempt to say why nothing is drawn.
        let reader = self.service("the reader", &["--draw-for-judge"]);
        let reader = reader.filter(|_| self.says("draws") || shapes.is_none());
        let generator = |helper, is_reader| -> Box<dyn Generator> {
            let assumptions = if is_reader { self.assumptions() } else { Vec::new() };
            Box::new(CrateGenerator {
                helper,
                is_reader,
                reader: self.title("the reader"),
                assumptions,
                draft: self.draft.clone().filter(|_| is_reader),
            })
        };
        let shapes = shapes.map(|shapes| generator(shapes, false));
        shapes.into_iter().chain(reader.map(|reader| generator(reader, true))).collect()
    }

    fn assumptions(&self) -> Vec<String> {
        self.offers.iter().filter_map(|line| line.strip_prefix("assumes ")).map_into().collect()
    }

    fn says(&self, offer: &str) -> bool {
        self.offers.iter().any(|line| line == offer)
    }

    fn service(&self, part: &str, flags: &'static [&'static str]) -> Option<Helper> {
        let program = Arc::clone(&self.server);
        self.has_flags().then(|| Helper { title: self.title(part), program, flags })
    }

    fn title(&self, part: &str) -> String {
        format!("{part} of crates/{}", self.name)
    }
}

/// The reader or the shapes, as a generator.
struct CrateGenerator {
    helper: Helper,
    is_reader: bool,
    /// The reader's title.
    reader: String,
    assumptions: Vec<String>,
    draft: Option<String>,
}

fn request(seed: u64, scale: Scale) -> [String; 2] {
    [format!("--seed={seed}"), format!("--scale={scale}")]
}

impl Generator for CrateGenerator {
    fn title(&self) -> &str {
        &self.helper.title
    }

    fn generate(&self, seed: u64, scale: Scale) -> Result<Drawn> {
        let [seed, scale] = request(seed, scale);
        let run = self.helper.run(&[&seed, &scale], "", PATIENCE)?;
        if !run.succeeded() {
            let mut fault = self.helper.fault(&run);
            // The reader has refused what it drew. Such inputs may be the very ones that matter.
            fault.is_grave = run.code() == Some(1);
            bail!(fault);
        }
        Drawn::decode(&String::from_utf8_lossy(&run.output)).context("a crate's reply is garbled")
    }

    fn generate_many(&self, seeds: &[u64], scale: Scale) -> Result<Option<Vec<Drawn>>> {
        let requests = seeds.iter().map(|&seed| request(seed, scale)).collect_vec();
        let jobs =
            requests.iter().map(|[seed, scale]| ([self.helper.flags, &[seed, scale]].concat(), ""));
        let outputs = self.helper.program.run_batch(&jobs.collect_vec())?;
        Ok(outputs.and_then(|all| all.iter().map(|output| Drawn::decode(output)).collect()))
    }

    fn has_sizes(&self) -> bool {
        self.is_reader
    }

    fn guessed_in(&self) -> Option<&str> {
        self.draft.as_deref()
    }

    fn checked_by(&self) -> Option<&str> {
        Some(&self.reader)
    }

    fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}

/// A checked build at `path`, which prints a backtrace when it panics.
pub(super) fn traced(path: &Path) -> Program {
    Program::new(["env".as_ref(), "RUST_BACKTRACE=1".as_ref(), path.as_os_str()])
}

/// The place and the message of a panic that a [`traced`] program has printed. The place is the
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
