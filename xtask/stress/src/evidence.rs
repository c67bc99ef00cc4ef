//! What a run has shown. This is the one place that decides it, and it runs nothing.

use std::path::Path;

use contest_run::text::{counted, typed};

use crate::answers::NEEDS_ANSWERS;
use crate::findings::Findings;

/// If the helpers lose more inputs than this for each that is run, a pass would say too little.
const MOST_LOST_PER_CASE: usize = 4;

pub enum Ending {
    Pass,
    Counterexample,
    /// By Ctrl-C, before any failure.
    Interrupted,
    /// There is no failure, but that is no pass, for this reason.
    Undecided(String),
}

pub(crate) struct Evidence<'a> {
    pub findings: &'a Findings,
    /// The input that was tried in place of a search.
    pub given: Option<&'a Path>,
    pub has_right_solution: bool,
    pub is_interactive: bool,
    /// How many inputs were lost to a generator or a validator.
    pub input_faults: usize,
    /// Whether an input was refused, or the right solution has had any trouble.
    pub has_other_faults: bool,
    /// Whether the checker or the interactor could not judge one of the solution's outputs.
    pub has_checker_failed: bool,
    /// A crate's reader that has refused an input that it drew.
    pub inconsistent_reader: Option<String>,
    /// A generator that mostly repeats itself, and ignores its seed.
    pub unseeded_generator: Option<&'a str>,
}

impl Evidence<'_> {
    pub(crate) fn ending(&self) -> Ending {
        match self.findings {
            Findings { best: Some(_), .. } => Ending::Counterexample,
            Findings { is_interrupted: true, .. } => Ending::Interrupted,
            _ => self.why_no_pass().map_or(Ending::Pass, Ending::Undecided),
        }
    }

    fn why_no_pass(&self) -> Option<String> {
        let findings = self.findings;
        let generated = findings.generated_cases();
        let lost = self.input_faults + findings.lost;
        let has_faults = lost > 0 || self.has_other_faults;
        let is_mostly_lost = lost > MOST_LOST_PER_CASE * generated.max(1)
            || generated == 0 && findings.is_exhausted && has_faults;

        Some(if self.has_checker_failed && self.is_interactive {
            "there is no verdict, as some dialogues could not be judged".into()
        } else if self.has_checker_failed && generated == 0 && !self.has_right_solution {
            NEEDS_ANSWERS.into()
        } else if self.has_checker_failed {
            // Those are the very outputs that are likeliest to be wrong.
            "there is no verdict, as the checker failed on some of the solution's outputs".into()
        } else if let Some(reader) = &self.inconsistent_reader {
            format!("there is no verdict, as {reader} refused inputs that it had drawn")
        } else if findings.cases == 0 && has_faults {
            "no case was run: the problem's own programs failed".into()
        } else if findings.cases == 0 {
            "no case was run to its end; allow more --seconds or --cases".into()
        } else if let Some(case) = self.given {
            format!("the solution passes {}, so there is nothing to shrink", typed(case))
        } else if is_mostly_lost {
            let cases = counted(findings.cases, "case");
            format!("only {cases} could be run, as the problem's own programs failed on most")
        } else if let Some(generator) = self.unseeded_generator {
            format!(
                "there is no verdict, as {generator} gives few inputs, and other ones for the same \
                 seed: seed it from its argument"
            )
        } else {
            return None;
        })
    }
}
