//! What a run has shown. This is the one place that decides it, and it runs nothing.

use std::path::Path;

use contest_run::text::{counted, typed};

use crate::answers::NEEDS_ANSWERS;
use crate::findings::Findings;

/// Fewer would say too little.
const FEWEST_CASES: usize = 30;
/// So would a run in which the helpers lose more inputs than this for each that is run.
const MOST_LOST_PER_CASE: usize = 4;

#[derive(Debug, PartialEq)]
pub enum Ending {
    Pass,
    Counterexample,
    /// A failure, and what casts doubt on it.
    Suspect(Vec<String>),
    /// There is no failure, but that is no pass, for this reason.
    Undecided(String),
}

#[derive(Default)]
pub(crate) struct Evidence<'a> {
    /// Why the failing input may be illegal, or its output right.
    pub doubts: Vec<String>,
    /// The input that was tried in place of a search.
    pub given: Option<&'a Path>,
    /// The value of `--cases`.
    pub cases_asked: Option<usize>,
    /// What is lacking, if nothing could rule on an output.
    pub lacks_referee: Option<String>,
    pub has_right_solution: bool,
    /// How the right solution has crashed on an input that was within its reach.
    pub right_crash: Option<String>,
    /// Whether the solution has failed on an input that the right one then spoke against.
    pub has_dropped_failure: bool,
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
    pub(crate) fn ending(self, findings: &Findings) -> Ending {
        match findings.best {
            Some(_) if self.doubts.is_empty() => Ending::Counterexample,
            Some(_) => Ending::Suspect(self.doubts),
            None => self.why_no_pass(findings).map_or(Ending::Pass, Ending::Undecided),
        }
    }

    fn why_no_pass(self, findings: &Findings) -> Option<String> {
        let generated = findings.generated_cases();
        let lost = self.input_faults + findings.lost;
        let has_faults = lost > 0 || self.has_other_faults;
        let is_mostly_lost = lost > MOST_LOST_PER_CASE * generated.max(1)
            || generated == 0 && findings.is_exhausted && has_faults;
        let has_tried_all = findings.is_exhausted && findings.unanswered == 0;
        let enough = FEWEST_CASES.min(self.cases_asked.unwrap_or(usize::MAX));
        let cases = counted(findings.cases, "case");

        Some(if findings.is_interrupted {
            "interrupted".into()
        } else if self.has_checker_failed && self.is_interactive {
            "some dialogues could not be judged".into()
        } else if self.has_checker_failed && generated == 0 && !self.has_right_solution {
            NEEDS_ANSWERS.into()
        } else if self.has_checker_failed {
            // Those are the very outputs that are likeliest to be wrong.
            "the checker failed on some of the solution's outputs".into()
        } else if let Some(reader) = self.inconsistent_reader {
            format!("{reader} refused inputs that it had drawn")
        } else if let Some(reason) = self.right_crash.or(self.lacks_referee) {
            reason
        } else if self.has_dropped_failure {
            "the solution failed, but only on inputs that seem illegal: correct the draft".into()
        } else if findings.cases == 0 && has_faults {
            "no case was run: the problem's own programs failed, or refused every input".into()
        } else if findings.cases == 0 {
            "no case was run to its end; allow more --seconds or --cases".into()
        } else if let Some(case) = self.given {
            format!("the solution passes {}, so there is nothing to shrink", typed(case))
        } else if is_mostly_lost {
            format!("only {cases} could be run, as the problem's own programs failed on most")
        } else if let Some(generator) = self.unseeded_generator {
            format!(
                "{generator} gives few inputs, and other ones for the same seed: seed it from its argument"
            )
        } else if findings.cases < enough && !has_tried_all {
            format!(
                "only {cases} could be compared; allow more --seconds, or take a quicker right solution"
            )
        } else {
            return None;
        })
    }
}

#[cfg(test)]
mod tests {
    use contest_grade::{Outcome, Verdict};

    use super::*;
    use crate::trial::Failure;

    fn fail(findings: &mut Findings) {
        let outcome = Outcome::new(Verdict::Re, None, <_>::default());
        findings.best = Some(Failure { input: String::new(), expected: None, outcome });
    }

    /// Each row changes a run in which 30 cases have passed.
    #[test]
    fn the_evidence_decides() {
        type Change = fn(&mut Findings, &mut Evidence);
        #[rustfmt::skip]
        let table: &[(Change, &str)] = &[
            (|_, _| {}, "Pass"),
            (|f, _| fail(f), "Counterexample"),
            (|f, _| { fail(f); f.cases = 1 }, "Counterexample"),
            (|f, _| { fail(f); f.is_interrupted = true }, "Counterexample"),
            (|f, e| { fail(f); e.lacks_referee = Some("?".into()) }, "Counterexample"),
            (|f, e| { fail(f); e.doubts.push("why".into()) }, "Suspect([\"why\"])"),
            (|f, _| f.cases = 29, "only 29 cases could be compared"),
            (|f, e| { f.cases = 5; e.cases_asked = Some(5) }, "Pass"),
            (|f, e| { f.cases = 4; e.cases_asked = Some(5) }, "only 4 cases"),
            (|f, _| { f.cases = 5; f.is_exhausted = true }, "Pass"),
            (|f, _| { f.cases = 5; f.is_exhausted = true; f.unanswered = 1 }, "only 5"),
            (|_, e| e.lacks_referee = Some("lack".into()), "Undecided(\"lack\")"),
            (|_, e| e.right_crash = Some("crash".into()), "Undecided(\"crash\")"),
            (|_, e| e.has_dropped_failure = true, "seem illegal"),
            (|f, _| f.is_interrupted = true, "interrupted"),
            (|_, e| e.has_checker_failed = true, "the checker failed"),
            (|f, _| f.lost = 120, "Pass"),
            (|f, _| f.lost = 121, "failed on most"),
        ];
        for (row, (change, ending)) in table.iter().enumerate() {
            let mut findings = Findings { cases: 30, ..Findings::default() };
            let mut evidence = Evidence::default();
            change(&mut findings, &mut evidence);
            let found = format!("{:?}", evidence.ending(&findings));
            assert!(found.contains(ending), "row {row}: {found}");
        }
    }
}
