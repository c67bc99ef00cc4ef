//! `draft`: an assistant of the user's choice writes `input.spec`.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use contest_grade::cli::report::{Report, tell};
use contest_grade::problem::{Home, Problem, SPEC_FILE, STATEMENT_FILE};
use contest_run::process::{interrupt, scratch};
use contest_run::progress::Progress;
use contest_run::text::{self, shown};
use contest_stress::Proposal;
use itertools::Itertools;

use crate::new::step_to_check;

const TASK: &str = "\
Write an `input.spec` for the contest problem below. The manual of that format comes first.

- It must accept every sample, and allow only inputs that the problem allows. Mind the promises in the story too.
- Copied text often flattens a power: a limit of 105 is nearly always 10^5.
- Answer with the file in one block, fenced as ```spec.
- Only if a promise cannot be said in the format, add one block fenced as ```python: a validator that reads an
  input and asserts that promise. Make the spec narrow enough for chance to meet it.";
const FOR_FUNCTION: &str =
    "The site calls a function, so each line of the spec is one of its arguments.";
const MOST_SAMPLES: usize = 5;
const SAMPLE_LINES: usize = 60;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder, or the name, number or title of one in `fixtures`
    problem: String,
    /// A shell command that reads the prompt and prints an answer; without one, the prompt is printed
    #[arg(long, value_name = "COMMAND")]
    ask: Option<String>,
}

pub(crate) fn run(home: &Home, options: &Options) -> Result<bool> {
    let problem = Problem::find(home, &options.problem)?;
    let prompt = prompt(&problem)?;
    let Some(command) = &options.ask else {
        io::stdout().write_all(prompt.as_bytes())?;
        return Ok(true);
    };
    let answer = ask(command, &prompt)?;
    let mut proposal = Proposal::read(&answer);
    if let Err(error) = proposal.check(&problem) {
        interrupt::check()?;
        tell("note", &format!("asking once more, as the answer failed: {error:#}"));
        let again = format!(
            "{prompt}\n# Your answer\n\n{answer}\n\nIt failed. Answer again, in full.\n\n{error:#}\n"
        );
        proposal = Proposal::read(&ask(command, &again)?);
        proposal.check(&problem).context("the second answer failed too, so nothing was written")?;
    }
    write(&problem.folder.join(SPEC_FILE), &proposal.spec)?;
    let old = problem.validator_file()?;
    match (&proposal.validator, &old) {
        (unused, Some(own)) if !contest_spec::draft::is_guess(&text::read(own)?) => {
            if let Some(rules) = unused {
                tell(
                    "note",
                    &format!("{} is yours, so add this to it yourself:\n{rules}", shown(own)),
                );
            }
        }
        (Some(validator), _) => write(&problem.folder.join("validator.py"), validator)?,
        (None, Some(outdated)) => put_aside(outdated)?,
        (None, None) => {}
    }
    Ok(true)
}

fn prompt(problem: &Problem) -> Result<String> {
    let file = problem.folder.join(STATEMENT_FILE);
    ensure!(file.exists(), "{} is missing: paste the problem's page into it", shown(&file));
    let samples = problem.samples()?;
    let samples = samples.iter().take(MOST_SAMPLES).map(|sample| {
        format!("```\n{}\n```", text::excerpt(sample.input.as_bytes(), 0, SAMPLE_LINES))
    });
    let style = problem.settings.json_function().map_or("", |_| FOR_FUNCTION);
    let (manual, statement) = (include_str!("../input-spec.md"), text::read(&file)?);
    let samples = samples.format("\n\n");
    Ok(format!(
        "{TASK}\n\n{manual}\n# The problem\n\n{statement}\n{style}\n\n# Sample inputs\n\n{samples}\n"
    ))
}

/// The command is the user's own, and may need the network and the user's whole environment.
fn ask(command: &str, prompt: &str) -> Result<String> {
    let _progress = Progress::start(&format!("asking {command}"));
    let prompt = scratch::file(prompt.as_bytes())?;
    let mut shell = Command::new("sh");
    let run =
        shell.args(["-c", command]).stdin(prompt.reopen()?).stderr(Stdio::inherit()).output()?;
    ensure!(run.status.success(), "`{command}` ended with {}", run.status);
    Ok(String::from_utf8_lossy(&run.stdout).replace("\r\n", "\n"))
}

fn write(path: &Path, content: &str) -> Result<()> {
    let cannot_write = || format!("cannot write {}", shown(path));
    let draft = scratch::draft(path, content).with_context(cannot_write)?;
    if path.exists() {
        put_aside(path)?;
    }
    draft.persist_noclobber(path).with_context(cannot_write)?;
    Report::Plain.line(text::safe(&step_to_check(path, content)))
}

fn put_aside(path: &Path) -> Result<()> {
    let mut names =
        (1..).map(|number| path.with_file_name(format!("{}.old{number}", text::file_name(path))));
    let free = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    fs::rename(path, &free).with_context(|| format!("cannot move {}", shown(path)))?;
    Report::Plain.line(text::safe(&format!("Kept the old one as {}.", shown(&free))))
}
