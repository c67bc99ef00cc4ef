//! A problem's interactor, which talks with a solution and then rules as a checker does.

use std::fs;

use anyhow::{Result, bail, ensure};
use contest_run::language::Program;
use contest_run::process::{self, Bounds, Dialogue, Run, Stop, scratch};
use contest_run::text;

use super::Grader;
use super::checker::{BOUNDS, Checker};
use crate::problem::Fault;

/// How much of the dialogue goes with the interactor's own failure.
const LINES_SHOWN: usize = 6;
/// How Python and Java quote a text that is no number.
const NO_NUMBER: &str =
    r#"(?m)(?:with base 10|string to float|For input string): b?['"](.+?)(?:\\n)?['"]$"#;
const NEEDS_ANSWER: &str =
    "the checker cannot work with an empty answer file: give the case a .out file";

/// The solution's run. The output of the interactor's is what that wrote to `OUTPUT`.
pub(super) fn converse(
    interactor: &Checker,
    solution: &Program,
    input: &str,
    answer: &str,
    bounds: Bounds,
) -> Result<Run> {
    let program = &interactor.helper.program;
    let files =
        [scratch::file(input.as_bytes())?, scratch::file(b"")?, scratch::file(answer.as_bytes())?];
    let [input, output, answer_file] = files.each_ref().map(|file| file.path().to_string_lossy());
    let arguments = [&*input, &output, &answer_file];
    let (mut job, _) = program.job(&arguments[..if answer.is_empty() { 2 } else { 3 }], "")?;
    job.let_write(&*output);
    // The case is the interactor's secret.
    let (solution_job, _folder) = solution.job(&[], "")?;
    let mut run = process::converse((solution_job, bounds), (job, BOUNDS))?;
    if let Some(dialogue) = &mut run.dialogue {
        dialogue.interactor.output = fs::read(&*output)?;
        program.put_in_users_terms(&mut dialogue.interactor);
    }
    solution.put_in_users_terms(&mut run);
    Ok(run)
}

impl Grader {
    /// Why the solution of `run` is wrong, if its interactor has found that it is.
    pub(super) fn rejection(
        &self,
        run: &Run,
        input: &str,
        expected: &str,
    ) -> Result<Option<String>> {
        let (Some(interactor), Some(dialogue)) = (&self.interactor, &run.dialogue) else {
            return Ok(None);
        };
        let ruling = &dialogue.interactor;
        match interactor.ruling(ruling) {
            // The solution has failed first.
            _ if ruling.stop == Some(Stop::Cancelled) => Ok(None),
            Ok(Some(why)) if why.is_empty() => Ok(Some("the interactor rejects it".into())),
            Ok(None) if run.succeeded() => self.last_word(interactor, ruling, input, expected),
            Ok(why) => Ok(why),
            // Python's `input()` says so at the end of standard input, and nowhere else.
            Err(_) if run.succeeded() && ruling.errors.contains("\nEOFError: EOF when reading") => {
                Ok(Some("it ended while the interactor was waiting for more".into()))
            }
            Err(error) => {
                let fault: Fault = error.downcast()?;
                if let Some(word) = unreadable(dialogue) {
                    return Ok(Some(format!("the interactor expected a number, and got `{word}`")));
                }
                let lines = text::ending(&dialogue.text(), LINES_SHOWN);
                ensure!(lines.is_empty(), fault.and(&format!("after this dialogue:\n{lines}")));
                bail!(fault)
            }
        }
    }

    /// On an interactor that has accepted. As with testlib, a checker then reads what it wrote.
    fn last_word(
        &self,
        interactor: &Checker,
        ruling: &Run,
        input: &str,
        expected: &str,
    ) -> Result<Option<String>> {
        let Some(checker) = &self.checker else {
            return interactor.probe(input, expected, b"", ruling.cpu).map(|()| None);
        };
        let output = &ruling.output;
        let mistake = checker.mistake(input, expected, output)?;
        if mistake.is_some() && expected.is_empty() {
            let answer = String::from_utf8_lossy(output);
            ensure!(checker.mistake(input, &answer, output)?.is_some(), NEEDS_ANSWER);
        }
        Ok(mistake)
    }
}

/// What the solution has said, if the interactor crashed at reading just that as a number.
fn unreadable(dialogue: &Dialogue) -> Option<&str> {
    let word = text::regex(NO_NUMBER).captures(&dialogue.interactor.errors)?.get(1)?.as_str();
    dialogue.solution_said(word).then_some(word)
}
