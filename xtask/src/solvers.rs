//! The problems' own programs: building them, and what their flags offer the judge.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Result, anyhow};
use contest_judge::cli::report::Progress;
use contest_judge::language::Program;
use contest_judge::problem::{Helper, Problem, Role, Supplier};
use contest_judge::process::Bounds;
use fxhash::FxHashMap;
use itertools::{Itertools, chain};

use crate::workspace::{Workspace, package_name};

/// A plain `main.rs` knows no flags, and may not end on an empty input.
const OFFERS: Bounds = Bounds::generous(Duration::from_secs(5));
/// The default reference declines at once, so one that takes longer is real.
const DECLINING: Bounds = Bounds::generous(Duration::from_millis(100));
const NO_REFERENCE: i32 = 3;

/// Each is built when it is first needed.
pub(crate) struct Solvers {
    pub workspace: Workspace,
    built: Mutex<FxHashMap<String, Result<Arc<Solver>, String>>>,
}

struct Solver {
    path: PathBuf,
    /// The lines that `--offers` printed. There are none unless it is built on `contest_io::main`.
    offers: Vec<String>,
}

impl Solver {
    fn offers(&self, word: &str) -> bool {
        self.offers.iter().any(|offer| offer == word)
    }
}

impl Solvers {
    pub(crate) fn new(workspace: Workspace) -> Self {
        Self { workspace, built: Mutex::default() }
    }

    pub(crate) fn path(&self, problem: &str) -> Result<PathBuf> {
        Ok(self.solver(problem)?.path.clone())
    }

    /// A build that stops at an overflow.
    pub(crate) fn checked_path(&self, problem: &str) -> Result<PathBuf> {
        let _progress = Progress::spinner(format!("building {problem} with overflow checks"));
        self.workspace.build(problem, &["--package", &package_name(problem)])
    }

    fn solver(&self, problem: &str) -> Result<Arc<Solver>> {
        let mut built = self.built.lock().expect("no holder panics");
        let build = || self.build(problem).map(Arc::new).map_err(|error| format!("{error:#}"));
        built
            .entry(problem.into())
            .or_insert_with(build)
            .clone()
            .map_err(|message| anyhow!(message))
    }

    fn build(&self, problem: &str) -> Result<Solver> {
        let _progress = Progress::spinner(format!("building {problem}"));
        let path =
            self.workspace.build(problem, &["--release", "--package", &package_name(problem)])?;
        let manifest = self.workspace.root.join("crates").join(problem).join("Cargo.toml");
        let mut offers = Vec::new();
        if fs::read_to_string(manifest)?.contains("contest-io") {
            let run = Program::new([&path]).run(&["--offers"], "", OFFERS)?;
            offers = String::from_utf8_lossy(&run.output).lines().map_into().collect();
        }
        Ok(Solver { path, offers })
    }
}

impl Supplier for Solvers {
    fn helpers(&self, problem: &Problem, role: Role) -> Result<Vec<Helper>> {
        let name = &problem.name;
        if !self.workspace.has_crate(name) || matches!(role, Role::Checker | Role::FixedGenerator) {
            return Ok(Vec::new());
        }
        let solver = match self.solver(name) {
            // A verdict on a FILE stands even if the crate does not compile.
            Err(_) if matches!(role, Role::Form | Role::Explainer) => return Ok(Vec::new()),
            solver => solver?,
        };
        let has_flags = solver.offers("offers");
        let program = Arc::new(Program::new([&solver.path]).looping(has_flags));
        let helper = |part: &str, flags: &[&str]| Helper {
            title: format!("{part} of crates/{name}"),
            program: Arc::clone(&program),
            flags: flags.iter().copied().map_into().collect(),
            assumptions: Vec::new(),
        };
        let assumptions = solver.offers.iter().filter_map(|offer| offer.strip_prefix("assumes "));
        let assumptions: Vec<String> = assumptions.map_into().collect();
        let shapes = solver.offers("shapes");
        let draws = solver.offers("draws");
        // Where nothing can be drawn, and there are no shapes, the attempt says why.
        let drawing = |flag| (draws || !shapes).then(|| helper("the reader", &[flag, "--seed"]));
        let generators = || {
            let drawing =
                drawing("--draw").map(|own| Helper { assumptions: assumptions.clone(), ..own });
            chain(shapes.then(|| helper("the shapes", &["--any-shape", "--seed"])), drawing)
        };
        Ok(match role {
            Role::Own => vec![helper("the answer", &[])],
            _ if !has_flags => Vec::new(),
            Role::Right => {
                let oracle = helper("the reference", &["--oracle"]);
                let generated = generators().find_map(|maker| maker.output(&["1"], "").ok());
                let sample = problem.samples()?.into_iter().next().map(|case| case.input);
                let run = oracle.run(&[], &generated.or(sample).unwrap_or_default(), DECLINING)?;
                Vec::from_iter((run.code() != Some(NO_REFERENCE)).then_some(oracle))
            }
            Role::Generator => generators().collect(),
            Role::LargeGenerator => Vec::from_iter(drawing("--draw-large").filter(|_| draws)),
            Role::Shapes => Vec::from_iter(shapes.then(|| helper("the shapes", &["--generate"]))),
            Role::Validator => {
                let guesser =
                    (!assumptions.is_empty()).then(|| helper("the reader", &["--validate-drawn"]));
                chain([helper("the reader", &["--validate"])], guesser).collect()
            }
            Role::Form => vec![helper("the reader", &["--form"])],
            Role::Explainer if wants_colour() => {
                vec![helper("the picture", &["--explain", "--colour"])]
            }
            Role::Explainer => vec![helper("the picture", &["--explain"])],
            Role::Checker | Role::FixedGenerator => Vec::new(),
        })
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
}
