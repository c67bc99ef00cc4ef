//! `stress`.

mod findings;

use std::path::PathBuf;
use std::sync::Once;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use contest_grade::cli::report::{Report, tell};
use contest_grade::problem::{self, Case, Home, Problem};
use contest_grade::{Grader, Solution};
use contest_io::draw::Scale;
use contest_run::progress::Progress;
use contest_run::text::{counted, typed};
use contest_stress::{Conclusion, News, Request, Session, tokens};
use itertools::{Itertools, chain};

use crate::choice::Choice;
use crate::flags;

const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    problem: String,
    #[command(flatten)]
    solution: Choice,
    /// The right solution, in place of the problem's own
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// A program that prints an input, given a seed as its argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// Start from this failing input: a file, or the name of a case
    #[arg(long, value_name = "CASE")]
    shrink: Option<PathBuf>,
    /// The same seed gives the same cases; a new one is picked by default
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for searching and shrinking together
    #[arg(long, value_name = "S", default_value = "30", value_parser = problem::seconds)]
    seconds: Duration,
    /// Stop searching after this many cases, however fast the machine is
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// Draw no count or length above this
    #[arg(long, value_name = "N|max", default_value = "max", value_parser = flags::size)]
    size: i128,
    /// CPU time for each case, in place of the problem's own limit
    #[arg(long, value_name = "SECONDS", value_parser = problem::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for each case, in place of the problem's own limit
    #[arg(long, value_name = "MB", value_parser = flags::megabytes)]
    memory_limit: Option<u32>,
    /// Save the counterexample as this case of the problem
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(home: &Home, options: &Options) -> Result<bool> {
    let report = Report::new(options.json);
    let problem = Problem::find(home, &options.problem)?;
    let request = options.request();
    problem.notes(options.against.as_deref())?.iter().for_each(|note| tell("note", note));
    let limits =
        options.solution.limits(&problem)?.replaced_by(options.time_limit, options.memory_limit);
    let build = |samples: &[Case]| options.solution.build(&problem, limits, samples);
    thread::scope(|scope| {
        // Only a function's style needs the samples, so any other file compiles beside the helpers.
        let is_ready = !request.is_own && problem.settings.function.is_none();
        let early = is_ready.then(|| scope.spawn(|| build(&[])));
        let grader = Grader::new(&problem, limits)?;
        let session = Session::new(&problem, &grader, &request)?;
        let (solution, title) = if request.is_own {
            let own = problem.solver()?.context("name your solution: a FILE, or --cmd")?.answer();
            (Solution::from(own.program), own.title)
        } else {
            let built = match early {
                Some(early) => early.join().expect("building does not panic"),
                None => build(&session.samples),
            };
            (built?.require("the solution")?, options.solution.words())
        };
        let (style, right, seed) = (solution.description(), session.right(), request.seed);
        let about = format!("{title} ({style}) against {right}; {}; seed {seed}", grader.rules());
        report.heading(&problem.name, &about)?;
        findings::show(&problem, &solution, options, seed, &search(&session, &solution)?)
    })
}

/// Runs the session, and shows how far it is.
fn search(session: &Session, solution: &Solution) -> Result<Conclusion> {
    let progress = Progress::start("searching");
    let first_news = Once::new();
    session.run(solution, &|news| match news {
        News::Cases(cases) => progress.update(&counted(cases, "case")),
        News::Failure(best) => {
            first_news.call_once(|| tell("found", &findings::in_brief(best)));
            progress.update(&format!("shrinking: {}", counted(tokens(&best.input), "token")));
        }
    })
}

impl Options {
    fn request(&self) -> Request<'_> {
        Request {
            on_trial: self.solution.file.as_deref(),
            is_own: !self.solution.is_given(),
            against: self.against.as_deref(),
            generator: self.generator.as_deref(),
            validator: self.validator.as_deref(),
            shrink: self.shrink.as_deref(),
            seed: self.seed.unwrap_or_else(flags::any_seed),
            time: self.seconds,
            cases: self.cases,
            size: self.size,
            save: self.save.as_deref(),
        }
    }

    /// The command that gives the same run.
    fn repeat(&self, problem: &Problem, seed: u64) -> String {
        let files = [
            ("against", &self.against),
            ("generator", &self.generator),
            ("validator", &self.validator),
            ("shrink", &self.shrink),
        ];
        let files = files.map(|(flag, file)| Some(format!("--{flag} {}", typed(file.as_ref()?))));
        let time = Some(self.seconds).filter(|&time| time != DEFAULT_TIME);
        chain!(
            [format!("{} stress {}", problem.home.command, problem.typed())],
            self.solution.is_given().then(|| self.solution.words()),
            files.into_iter().flatten(),
            [format!("--seed {seed}")],
            (self.size < Scale::MAX).then(|| format!("--size {}", self.size)),
            self.time_limit.map(|time| format!("--time-limit {}", time.as_secs_f64())),
            self.memory_limit.map(|mb| format!("--memory-limit {mb}")),
            time.map(|time| format!("--seconds {}", time.as_secs_f64())),
            self.cases.map(|cases| format!("--cases {cases}")),
        )
        .join(" ")
    }
}
