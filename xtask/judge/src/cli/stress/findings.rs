//! The report of a stress run.

use anyhow::{Result, bail};
use contest_io::words::shortened;
use itertools::{Itertools, chain};
use serde::Serialize;

use super::{Ending, Options};
use crate::cli::failure::Exhibit;
use crate::cli::judge::likeness;
use crate::cli::report::{Report, badge, tell};
use crate::grade::Verdict;
use crate::problem::Problem;
use crate::process::interrupt::Interrupted;
use crate::stress::{Failure, Programs, tokens};
use crate::text::{self, counted, near, typed};

/// The heading, the first news on two rows, and the verdict with a gap.
const OTHER_ROWS: usize = 6;
/// If the helpers lose more inputs than this for each that is run, a pass would say too little.
const MOST_LOST_PER_CASE: usize = 4;
const LONGEST_OUTPUT: usize = 1 << 12;
const LONGEST_LITERAL: usize = 300;

#[derive(Serialize)]
struct Facts<'a> {
    seed: u64,
    cases: usize,
    counterexample: Option<Counterexample<'a>>,
    out_of_time: bool,
    interrupted: bool,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: &'a str,
    got: String,
    verdict: Verdict,
    saved: String,
    shrunk: bool,
}

/// Returns whether the solution has passed.
pub(super) fn show(
    problem: &Problem,
    programs: &Programs,
    options: &Options,
    ending: &Ending,
) -> Result<bool> {
    let Ending { findings, seed, is_interrupted } = ending;
    let report = Report::new(options.json);
    let notes = notes(problem, programs, options, ending);
    notes.iter().for_each(|note| tell("note", note));
    let mut facts = Facts {
        seed: *seed,
        cases: findings.cases,
        counterexample: None,
        out_of_time: findings.out_of_time,
        interrupted: *is_interrupted,
        notes: &notes,
    };
    let cases = counted(findings.cases, "case");
    let Some(best @ Failure { input, expected, outcome }) = &findings.best else {
        match (findings.cases, &options.shrink) {
            _ if *is_interrupted => {
                report.line(format_args!("No counterexample so far, in {cases}."))?;
                report.finish(&facts)?;
                bail!(Interrupted);
            }
            // Those are the very outputs that are likeliest to be wrong.
            _ if programs.helpers.ungraded() > 0 => {
                bail!(
                    "there is no verdict, as the checker failed on some of the solution's outputs"
                )
            }
            (0, _) if !notes.is_empty() => {
                bail!("no case was run: the problem's own programs failed")
            }
            (0, _) => bail!("no case was run to its end; allow more --seconds or --cases"),
            (_, Some(case)) => {
                bail!("the solution passes {}, so there is nothing to shrink", typed(case))
            }
            (count, _) if programs.helpers.left_out() > MOST_LOST_PER_CASE * count => {
                bail!("only {cases} could be run, as the problem's own programs failed on most")
            }
            _ => {}
        }
        let caveat = "That is no proof: `judge` also tries the problem's own cases.";
        report.line(format_args!("No counterexample in {cases}. {caveat}"))?;
        return report.finish(&facts).map(|()| true);
    };

    let expected = expected.as_deref();
    // A case without its answer would break `test-all`.
    let saved =
        problem.save(options.save.as_deref().filter(|_| expected.is_some()), input, expected)?;
    let exhibit = Exhibit { problem, solution: programs.solution, input, expected, outcome };
    if report != Report::Json {
        let function =
            problem.settings.function.as_ref().filter(|function| !function.has_json_cases());
        let literal = function.map(|function| function.literal(input)).transpose()?;
        let fields = chain!(
            likeness(&exhibit, options.solution.file.as_deref())?,
            literal
                .filter(|literal| literal.len() <= LONGEST_LITERAL)
                .map(|literal| ("literal", literal)),
            [("saved", typed(&saved) + expected.map_or("", |_| ", with its .out"))],
            [("repeat", options.repeat(problem, *seed))],
        );
        let note_rows: usize =
            notes.iter().flat_map(|note| note.lines()).map(|line| 1 + line.len() / 94).sum();
        exhibit.show(report, &fields.collect_vec(), OTHER_ROWS + note_rows)?;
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
        verdict,
        saved: saved.display().to_string(),
        shrunk: findings.is_shrunk,
    });
    report.finish(&facts).map(|()| false)
}

fn notes(
    problem: &Problem,
    programs: &Programs,
    options: &Options,
    ending: &Ending,
) -> Vec<String> {
    let Ending { findings, is_interrupted, .. } = ending;
    let helpers = programs.helpers;
    let mut notes = helpers.complaints();
    if findings.gave_up_loop {
        notes.push("the solution acts differently in a fresh process, so each case got one, which is slower".into());
    }
    if findings.ran_dry {
        notes.push(
            "the search ended early, as the generators gave no new input for new seeds".into(),
        );
    }
    if findings.best.is_none() {
        return notes;
    }
    if options.solution.is_given() {
        let makers = chain(&helpers.generators, &helpers.validators);
        notes.extend(makers.flat_map(|helper| helper.assumptions.clone()).unique());
    }
    if helpers.validators.is_empty() {
        notes.push(format!(
            "this input is as it was generated. Shrinking it needs {}",
            validator_advice(problem)
        ));
    } else if *is_interrupted {
        notes.push("interrupted, so a smaller input may exist".into());
    } else if findings.out_of_time {
        notes.push("the time ran out, so more --seconds may find a smaller input".into());
    }
    notes
}

pub(super) fn validator_advice(problem: &Problem) -> String {
    format!(
        "a validator, which reads an input and exits with 0 if it is legal: put one in {} as \
         validator.py (or in another language), or name it with --validator FILE",
        near(&problem.folder).display()
    )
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
