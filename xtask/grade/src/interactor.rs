//! A problem's interactor, which talks with a solution and then rules as a checker does.

use std::fs;

use anyhow::{Result, bail, ensure};

use super::Grader;
use super::checker::{BOUNDS, Checker};
use contest_run::language::Program;
use contest_run::process::{self, Bounds, Run, Stop, scratch};
use contest_run::text;

/// How much of the dialogue goes with the interactor's own failure.
const LINES_SHOWN: usize = 6;
const NEEDS_ANSWER: &str =
    "the checker cannot work with an empty answer file: give the case a .out file";

/// The solution's run. The output of the interactor's is what that wrote to `OUTPUT`.
pub(super) fn converse(
    interactor: &Checker,
    solution: &Program,
    input: &str,
    bounds: Bounds,
) -> Result<Run> {
    let program = &interactor.helper.program;
    let files = [scratch::file(input.as_bytes())?, scratch::file(b"")?];
    let [input, output] = files.each_ref().map(|file| file.path().to_string_lossy());
    let job = program.job(&[&input, &output]);
    let mut run = process::converse((solution.job(&[]), bounds), (job, BOUNDS))?;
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
            Err(fault) => {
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
            return interactor.probe(input, "", b"", ruling.cpu).map(|()| None);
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
