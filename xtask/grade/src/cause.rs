//! The line at which a solution went wrong, from its trace or from one more run with checks.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::Result;
use contest_run::language::{Built, Diagnosis, Program, Source};
use contest_run::process::{self, Bounds, Run, interrupt};
use contest_run::text;
use itertools::{Itertools, chain};
use serde::Serialize;

use super::{Grader, Outcome, Solution, Verdict};

/// Checks slow a program down several times.
const CHECKED_RUN: Duration = Duration::from_secs(10);
const MOST_LINES: usize = 3;

#[derive(Clone, Serialize)]
pub struct Cause {
    line: usize,
    message: String,
    /// For a report: the file's name, the message, and the text of the lines.
    #[serde(skip)]
    pub shown: String,
    /// Whether it is only the compiler's word, which may have nothing to do with the failure.
    #[serde(skip)]
    pub is_warning: bool,
}

impl Cause {
    /// The first of `lines` is the one to name.
    fn new(source: &Source, lines: &[usize], message: &str) -> Self {
        let one_line = |text: &str| text::excerpt(text.trim().as_bytes(), 0, 1);
        let (line, message) = (lines[0], one_line(message));
        let quoted = lines.iter().sorted().map(|&line| {
            let code = source.text.lines().nth(line - 1).unwrap_or_default();
            format!("{line} | {}", one_line(code))
        });
        let heading = format!("{}, line {line}: {message}", source.name());
        Self { line, message, shown: chain([heading], quoted).join("\n"), is_warning: false }
    }
}

impl Solution {
    /// Adds the cause to a failure, where there is evidence for one. The verdict stands in any case.
    pub fn explain(&self, grader: &Grader, input: &str, outcome: &mut Outcome) {
        let (Some(source), Verdict::Wa | Verdict::Re | Verdict::Tle, false) =
            (&self.source, outcome.verdict, outcome.run.is_deadlocked())
        else {
            return;
        };
        match self.find_cause(source, grader, input, outcome) {
            Ok(cause) => outcome.cause = cause,
            Err(_) if interrupt::check().is_err() => {}
            Err(error) => outcome.add_hint(&format!("no cause could be looked for: {error:#}")),
        }
    }

    fn find_cause(
        &self,
        source: &Source,
        grader: &Grader,
        input: &str,
        outcome: &mut Outcome,
    ) -> Result<Option<Cause>> {
        let Diagnosis { flags, costly_flags, faults, warnings, sample, .. } =
            &source.language.cause;
        let is_slow = outcome.verdict == Verdict::Tle;
        let flags = chain(flags, costly_flags.iter().filter(|_| !is_slow)).cloned().collect_vec();
        let checked = self.build_checked(source, &flags, outcome)?;
        let program = checked.as_ref().unwrap_or(&self.program);

        let is_sampled = is_slow && sample.is_some() && (flags.is_empty() || checked.is_some());
        let run = if checked.is_some() || is_sampled {
            let settings = source.language.cause.settings();
            let settings = chain(settings, is_sampled.then(|| "JUDGE_SAMPLE=1".into()));
            let cpu = if is_slow { time_to_sample(grader) } else { CHECKED_RUN };
            grader.run(&program.with_environment(settings), input, Bounds::generous(cpu))?
        } else {
            outcome.run.clone()
        };

        // Checks make frames larger, so they can overflow a stack that was deep enough.
        let half_the_stack_kib = process::stack_bytes() / 1024 / 2;
        let is_artefact = outcome.run.succeeded() && run.stack_kib > half_the_stack_kib;
        let by_rule = |rules, report| -> Result<_> {
            let found = source.diagnose(rules, report)?;
            Ok(found.map(|(line, message)| Cause::new(source, &[line], &message)))
        };
        let fault = by_rule(faults, &run.errors)?.filter(|_| !is_artefact);
        let busy = match sample {
            Some(pattern) if is_sampled => busiest_lines(source, pattern, &run)?,
            _ => None,
        };
        let warning = by_rule(warnings, &program.warnings)?;
        Ok(fault.or(busy).or(warning.map(|cause| Cause { is_warning: true, ..cause })))
    }

    /// With `flags`, if there are any and the compiler takes them. If it lacks what they need,
    /// `outcome` gets a hint.
    fn build_checked(
        &self,
        source: &Source,
        flags: &[String],
        outcome: &mut Outcome,
    ) -> Result<Option<Program>> {
        if flags.is_empty() {
            return Ok(None);
        }
        let refusal = match source.build_with(self.program.function.as_ref(), flags)? {
            Built::Ready(checked) => return Ok(Some(checked)),
            Built::Refused(refusal) => refusal,
        };
        if let Some((sign, advice)) = &source.language.cause.missing
            && source.pattern(sign)?.is_match(&refusal)
        {
            outcome.add_hint(advice);
        }
        Ok(None)
    }
}

/// Long enough to get past reading the input, and short enough to wait for.
fn time_to_sample(grader: &Grader) -> Duration {
    grader.limits.time.clamp(Duration::from_secs(2), Duration::from_secs(5))
}

fn busiest_lines(source: &Source, pattern: &str, run: &Run) -> Result<Option<Cause>> {
    let samples = source.lines_named(pattern, &run.errors)?;
    // Of a run that did not end, what matters is where it was stuck.
    let first = if run.stop.is_some() { samples.len() / 2 } else { 0 };
    let counts = samples[first..].iter().copied().counts();
    let ranked = counts.into_iter().sorted_by_key(|&(line, count)| (Reverse(count), line));
    let ranked = ranked.take(MOST_LINES).collect_vec();
    // A line or two that were seen once could be anywhere.
    let Some(&(_, most @ 2..)) = ranked.first() else { return Ok(None) };
    let often = ranked.iter().filter(|&&(_, count)| count * 8 >= most);
    let lines = often.map(|&(line, _)| line).collect_vec();
    let place = match &lines.iter().sorted().collect_vec()[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("in lines {} and {last}", others.iter().format(", "))
        }
        _ => "here".into(),
    };
    let message = match run.stop {
        Some(_) => format!("it was still {place} when it was stopped"),
        None => format!("it spent the most time {place}"),
    };
    Ok(Some(Cause::new(source, &lines, &message)))
}
