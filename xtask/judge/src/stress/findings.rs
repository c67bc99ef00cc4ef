//! The report of a stress run.

use anyhow::{Result, bail};
use contest_grade::cli::NoVerdict;
use contest_grade::cli::report::{Report, badge, tell};
use contest_grade::problem::Problem;
use contest_grade::{Cause, Solution, Verdict};
use contest_run::text::shortened;
use contest_run::text::{self, counted, typed};
use contest_stress::{Conclusion, Ending, Failure, Referee, Tried, tokens};
use itertools::{Itertools, chain};
use serde::Serialize;

use super::Options;
use crate::failure::FailedCase;

/// The heading, the first news on two rows, and the verdict with a gap.
const OTHER_ROWS: usize = 6;
/// What is left of a row after `note: `.
const NOTE_COLUMNS: usize = 94;
const LONGEST_OUTPUT: usize = 1 << 12;
const LONGEST_LITERAL: usize = 300;

#[derive(Serialize)]
struct Facts<'a> {
    outcome: &'static str,
    error: Option<&'a str>,
    seed: u64,
    cases: usize,
    largest_size: Option<i128>,
    counterexample: Option<Found<'a>>,
    suspect: Option<Found<'a>>,
    out_of_time: bool,
    interrupted: bool,
    guessed: bool,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Found<'a> {
    input: &'a str,
    expected: &'a str,
    got: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<String>,
    verdict: Verdict,
    cause: Option<&'a Cause>,
    saved: Option<String>,
    shrunk: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    doubts: &'a [String],
}

/// Returns whether the solution has passed.
pub(super) fn show(
    problem: &Problem,
    solution: &Solution,
    options: &Options,
    seed: u64,
    conclusion: &Conclusion,
) -> Result<bool> {
    let Conclusion { findings, notes, ending, .. } = conclusion;
    let report = Report::new(options.json);
    notes.iter().for_each(|note| tell("note", note));
    let cases = counted(findings.cases, "case");
    if let Some(Failure { input, expected, outcome }) = &findings.best {
        if report != Report::Json {
            let failure =
                FailedCase { problem, solution, input, expected: expected.as_deref(), outcome };
            show_failure(&failure, options, seed, conclusion)?;
        }
        let (verdict, meaning) = match ending {
            Ending::Suspect(_) => (Verdict::Differs, "a suspect, and no verdict"),
            _ => (outcome.verdict, outcome.verdict.meaning()),
        };
        let badge = badge(verdict, false);
        let is_smallest = findings.is_smallest && !findings.is_interrupted;
        let which = if is_smallest { "the smallest input" } else { "an input" };
        report.line(format_args!("\n{badge} {meaning}, on {which} found in {cases}"))?;
    } else if findings.cases > 0 {
        let start =
            if *ending == Ending::Pass { "No counterexample in" } else { "Undecided after" };
        report.line(format_args!("{start} {cases}. {}", coverage(conclusion)))?;
    }
    report.finish(&facts(conclusion, seed))?;
    match ending {
        Ending::Pass => Ok(true),
        Ending::Counterexample => Ok(false),
        Ending::Suspect(_) => bail!(NoVerdict),
        Ending::Undecided(reason) => bail!("{reason}"),
    }
}

fn show_failure(
    failure: &FailedCase,
    options: &Options,
    seed: u64,
    conclusion: &Conclusion,
) -> Result<()> {
    let FailedCase { problem, input, expected, .. } = failure;
    let function = problem.settings.function.as_ref().filter(|function| !function.has_json_cases());
    let literal = function.map(|function| function.literal(input)).transpose()?;
    let literal = literal.filter(|literal| literal.len() <= LONGEST_LITERAL);
    let saved = conclusion.saved.as_deref().map(typed);
    let draft = format!("`{} draft {}`", problem.home.command, problem.typed());
    let advice = format!(
        "correct the draft and delete its first line, or let an assistant write it: {draft}"
    );
    let advice = (conclusion.is_guessed && !doubts(conclusion).is_empty()).then_some(advice);
    let fields = chain!(
        doubts(conclusion).iter().map(|doubt| ("check", doubt.clone())),
        advice.map(|advice| ("next", advice)),
        failure.likeness(options.solution.file.as_deref())?,
        literal.map(|literal| ("literal", literal)),
        saved.map(|file| ("saved", file + expected.map_or("", |_| ", with its .out"))),
        [("repeat", options.repeat(problem, seed))],
    );
    let note_lines = conclusion.notes.iter().flat_map(|note| note.lines());
    let note_rows: usize = note_lines.map(|line| 1 + line.len() / NOTE_COLUMNS).sum();
    failure.show(Report::Plain, &fields.collect_vec(), OTHER_ROWS + note_rows)?;
    if conclusion.saved.is_none() {
        Report::Plain.line(format_args!("\nThe whole input:\n{}", text::safe(input.trim_end())))?;
    }
    if failure.outcome.verdict == Verdict::Differs {
        Report::Plain.suggest_checker(&problem.folder)?;
    }
    Ok(())
}

fn doubts(conclusion: &Conclusion) -> &[String] {
    if let Ending::Suspect(doubts) = &conclusion.ending { doubts } else { &[] }
}

fn facts(conclusion: &Conclusion, seed: u64) -> Facts<'_> {
    let Conclusion { findings, notes, ending, saved, .. } = conclusion;
    let found = findings.best.as_ref().map(|Failure { input, expected, outcome }| {
        let got = &outcome.run.output;
        Found {
            input,
            expected: expected.as_deref().unwrap_or_default().trim_end(),
            got: String::from_utf8_lossy(&got[..got.len().min(LONGEST_OUTPUT)]).trim_end().into(),
            dialogue: outcome.run.dialogue.as_ref().map(|dialogue| dialogue.text()),
            verdict: outcome.verdict,
            cause: outcome.cause.as_ref(),
            saved: saved.as_ref().map(|file| file.display().to_string()),
            shrunk: findings.is_shrunk,
            doubts: doubts(conclusion),
        }
    });
    let (outcome, error, counterexample, suspect) = match ending {
        Ending::Pass => ("pass", None, None, None),
        Ending::Counterexample => ("counterexample", None, found, None),
        Ending::Suspect(_) => ("suspect", None, None, found),
        Ending::Undecided(reason) => ("undecided", Some(reason.as_str()), None, None),
    };
    Facts {
        outcome,
        error,
        seed,
        cases: findings.cases,
        largest_size: findings.largest_size,
        counterexample,
        suspect,
        out_of_time: findings.out_of_time,
        interrupted: findings.is_interrupted,
        guessed: conclusion.is_guessed,
        notes,
    }
}

/// How far a search without a failure has come.
fn coverage(Conclusion { findings, referee, has_known_limits, .. }: &Conclusion) -> String {
    let compared = match findings.largest_size {
        Some(size) => format!("up to size {size}"),
        None => format!("on inputs of up to {}", counted(findings.most_tokens, "token")),
    };
    let above = match (findings.full_size, findings.large) {
        _ if !has_known_limits => "; the limits are a guess, so the site's inputs may be larger",
        (Tried::WithAnswer, _) => ", a full-size input included",
        (Tried::WithoutAnswer, _) => "; a full-size input was run, for a crash or a time-out alone",
        (_, Tried::WithAnswer) => {
            "; large inputs were among them, though none is known to be of full size"
        }
        (_, Tried::WithoutAnswer) => "; large inputs were run, for a crash or a time-out alone",
        _ if findings.largest_size.is_some() => "; no full-size input was tried",
        _ => "; no input that is known to be of full size was tried",
    };
    match referee {
        Referee::RightSolution => format!("Answers were compared {compared}{above}."),
        Referee::Checker => format!("The checker ruled {compared}{above}."),
        Referee::Interactor => format!("The interactor ruled {compared}{above}."),
        Referee::Nobody => format!("Only a crash or a time-out could show, {compared}{above}."),
    }
}

/// A failure in one line, to be shown while it is being shrunk.
pub(super) fn in_brief(failure: &Failure) -> String {
    let brief =
        |text: &[u8], most| shortened(text::excerpt(text, 0, most).replace('\n', " / "), most);
    let size = counted(tokens(&failure.input), "token");
    let input = match failure.input.len() {
        ..80 => format!("`{}`", brief(failure.input.as_bytes(), 120)),
        _ => format!("an input of {size}"),
    };
    let outputs =
        failure.expected.as_ref().filter(|_| failure.verdict() == Verdict::Wa).map(|expected| {
            let got = brief(&failure.outcome.run.output, 20);
            format!(": expected `{}`, got `{got}`", brief(expected.as_bytes(), 20))
        });
    format!("{} on {input}{}", failure.verdict(), outputs.unwrap_or_default())
}
