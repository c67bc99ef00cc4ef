//! The report of a stress run.

use anyhow::{Result, bail};
use contest_run::text::shortened;
use itertools::{Itertools, chain};
use serde::Serialize;

use super::Options;
use crate::failure::FailedCase;
use contest_grade::cli::report::{Report, badge, tell};
use contest_grade::problem::Problem;
use contest_grade::{Cause, Solution, Verdict};
use contest_run::process::interrupt::Interrupted;
use contest_run::text::{self, counted, typed};
use contest_stress::{Conclusion, Ending, Failure, Tried, tokens};

/// The heading, the first news on two rows, and the verdict with a gap.
const OTHER_ROWS: usize = 6;
/// What is left of a row after `note: `.
const NOTE_COLUMNS: usize = 94;
const LONGEST_OUTPUT: usize = 1 << 12;
const LONGEST_LITERAL: usize = 300;

#[derive(Serialize)]
struct Facts<'a> {
    seed: u64,
    cases: usize,
    largest_size: Option<i128>,
    counterexample: Option<Counterexample<'a>>,
    out_of_time: bool,
    interrupted: bool,
    guessed: bool,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: &'a str,
    got: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<String>,
    verdict: Verdict,
    cause: Option<&'a Cause>,
    saved: String,
    shrunk: bool,
}

/// Returns whether the solution has passed.
pub(super) fn show(
    problem: &Problem,
    solution: &Solution,
    options: &Options,
    seed: u64,
    conclusion: &Conclusion,
) -> Result<bool> {
    let Conclusion { findings, notes, ending, saved, .. } = conclusion;
    let report = Report::new(options.json);
    notes.iter().for_each(|note| tell("note", note));
    let mut facts = Facts {
        seed,
        cases: findings.cases,
        largest_size: findings.largest_size,
        counterexample: None,
        out_of_time: findings.out_of_time,
        interrupted: findings.is_interrupted,
        guessed: conclusion.is_guessed,
        notes,
    };
    let cases = counted(findings.cases, "case");
    let (best @ Failure { input, expected, outcome }, saved) =
        match (ending, findings.best.as_ref().zip(saved.as_ref())) {
            (Ending::Counterexample, Some(found)) => found,
            (Ending::Interrupted, _) => {
                report.line(format_args!("No counterexample so far, in {cases}."))?;
                report.finish(&facts)?;
                bail!(Interrupted);
            }
            (Ending::Undecided(reason), _) => bail!("{reason}"),
            _ => {
                report
                    .line(format_args!("No counterexample in {cases}. {}", coverage(conclusion)))?;
                return report.finish(&facts).map(|()| true);
            }
        };

    let expected = expected.as_deref();
    let failure = FailedCase { problem, solution, input, expected, outcome };
    if report != Report::Json {
        let function =
            problem.settings.function.as_ref().filter(|function| !function.has_json_cases());
        let literal = function.map(|function| function.literal(input)).transpose()?;
        let literal = literal.filter(|literal| literal.len() <= LONGEST_LITERAL);
        let fields = chain!(
            failure.likeness(options.solution.file.as_deref())?,
            literal.map(|literal| ("literal", literal)),
            [("saved", typed(saved) + expected.map_or("", |_| ", with its .out"))],
            [("repeat", options.repeat(problem, seed))],
        );
        let note_lines = notes.iter().flat_map(|note| note.lines());
        let note_rows: usize = note_lines.map(|line| 1 + line.len() / NOTE_COLUMNS).sum();
        failure.show(report, &fields.collect_vec(), OTHER_ROWS + note_rows)?;
    }
    let verdict = best.verdict();
    report.line(format_args!(
        "\n{} {}, on the smallest input found in {cases}",
        badge(verdict, false),
        verdict.meaning()
    ))?;

    let got = &outcome.run.output;
    facts.counterexample = Some(Counterexample {
        input,
        expected: expected.unwrap_or_default().trim_end(),
        got: String::from_utf8_lossy(&got[..got.len().min(LONGEST_OUTPUT)]).trim_end().into(),
        dialogue: outcome.run.dialogue.as_ref().map(|dialogue| dialogue.text()),
        verdict,
        cause: outcome.cause.as_ref(),
        saved: saved.display().to_string(),
        shrunk: findings.is_shrunk,
    });
    report.finish(&facts).map(|()| false)
}

/// How far a search without a failure has come.
fn coverage(Conclusion { findings, referee, .. }: &Conclusion) -> String {
    let compared = match findings.largest_size {
        Some(size) => format!("up to size {size}"),
        None => format!("on inputs of up to {}", counted(findings.most_tokens, "token")),
    };
    let above = match (findings.full_size, findings.large) {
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
        Some(referee) => format!("The {referee} ruled {compared}{above}."),
        None => format!("Answers were compared {compared}{above}."),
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
