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
    /// Whether it is built on `contest_io::main`.
    has_flags: bool,
    has_shapes: bool,
    /// Its services share their processes, as each of those has to study the reader.
    server: Arc<Program>,
}

impl Solvers {
    pub(crate) fn new(workspace: Workspace) -> Self {
        Self { workspace, built: Mutex::default() }
    }

    pub(crate) fn path(&self, problem: &str) -> Result<PathBuf> {
        Ok(self.solver(problem)?.path.clone())
    }

    /// A build that stops at an overflow.
    fn checked_path(&self, problem: &str) -> Result<PathBuf> {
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
            offers = Program::new([&path]).run(&["--offers"], "", OFFERS)?.output;
        }
        Ok(Solver {
            has_flags: offers.starts_with(b"offers"),
            has_shapes: offers.starts_with(b"offers shapes"),
            server: Program::new([&path]).looping(true).into(),
            path,
        })
    }
}

impl Supplier for Solvers {
    fn overflow(&self, problem: &Problem, input: &str, bounds: Bounds) -> Result<Option<String>> {
        let checked = self.checked_path(&problem.name)?;
        let traced =
            Program::new(["env".as_ref(), "RUST_BACKTRACE=1".as_ref(), checked.as_os_str()]);
        let errors = traced.run(&[], input, bounds)?.errors;
        let message = errors.lines().find(|line| line.ends_with("with overflow"));
        // The overflow itself may be in the standard library, as in a `sum`.
        let places = errors.lines().filter_map(|line| Some(line.rsplit_once(" at ")?.1));
        let root = format!("{}/", self.workspace.root.display());
        let mut places =
            places.map(|place| place.trim_start_matches(&root).trim_start_matches("./"));
        let place = places.find(|place| place.contains("crates/")).unwrap_or("an unknown place");
        Ok(message.map(|message| format!("overflow at {}: {message}", place.trim_end_matches(':'))))
    }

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
        let helper = |part: &str, flags: &[&str]| Helper {
            title: format!("{part} of crates/{name}"),
            program: Arc::clone(&solver.server),
            flags: flags.iter().copied().map_into().collect(),
            assumptions: Vec::new(),
        };
        let reader = |flags: &[&str]| helper("the reader", flags);
        // It fails if nothing can be drawn.
        let assumptions = || reader(&["--assumptions"]).output(&[], "").ok();
        let generators = || {
            let shapes =
                solver.has_shapes.then(|| helper("the shapes", &["--any-shape", "--seed"]));
            // If there is no other generator, it is left to the attempt to say why it fails.
            let assumed = assumptions().or_else(|| shapes.is_none().then(String::new));
            let drawing = assumed.map(|assumed| Helper {
                assumptions: assumed.lines().map_into().collect(),
                ..reader(&["--draw", "--seed"])
            });
            chain(shapes, drawing)
        };
        Ok(match role {
            Role::Own => {
                let rust = problem.home.languages.named("Rust")?;
                let program =
                    Program::new([&solver.path]).written_in(rust).looping(solver.has_flags);
                vec![Helper { program: program.into(), ..helper("the answer", &[]) }]
            }
            _ if !solver.has_flags => Vec::new(),
            Role::Right => {
                let oracle = helper("the reference", &["--oracle"]);
                let generated = generators().find_map(|maker| maker.output(&["1"], "").ok());
                let sample = problem.samples()?.into_iter().next().map(|case| case.input);
                let run = oracle.run(&[], &generated.or(sample).unwrap_or_default(), DECLINING)?;
                Vec::from_iter((run.code() != Some(NO_REFERENCE)).then_some(oracle))
            }
            Role::Generator => generators().collect(),
            Role::LargeGenerator => {
                Vec::from_iter(assumptions().map(|_| reader(&["--draw-large", "--seed"])))
            }
            Role::Shapes if solver.has_shapes => vec![helper("the shapes", &["--generate"])],
            Role::Validator => {
                let guesser = assumptions().filter(|assumed| !assumed.is_empty());
                chain([reader(&["--validate"])], guesser.map(|_| reader(&["--validate-drawn"])))
                    .collect()
            }
            Role::Form => vec![reader(&["--form"])],
            Role::Explainer if wants_colour() => {
                vec![helper("the picture", &["--explain", "--colour"])]
            }
            Role::Explainer => vec![helper("the picture", &["--explain"])],
            Role::Shapes | Role::Checker | Role::FixedGenerator => Vec::new(),
        })
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
}
