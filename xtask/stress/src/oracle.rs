//! Where a run's answers come from: the problem's files, the right solution, or nowhere.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail, ensure};
use fxhash::FxHashMap;

use super::reach::{Reach, is_large};
use contest_grade::problem::{Case, Faults, Right};
use contest_grade::{Grader, first_difference, lines};
use contest_run::process::Bounds;
use contest_run::text::{self, counted};

pub(super) const NEEDS_ANSWERS: &str = "the checker cannot work with an empty answer file, so it \
    needs a right solution: put one in the problem's folder as correct.py (or in another \
    language), or name it with --against FILE";

pub(super) fn without_loop_note(program: &str) -> String {
    format!("{program} acts differently in a fresh process, so each case got one, which is slower")
}

pub(super) struct Oracle<'a> {
    /// Without one, the checker rules alone.
    pub right: Option<Right<'a>>,
    grader: &'a Grader,
    /// For an input, the answer that is stored with it, or that a fresh process has given.
    certain: Mutex<FxHashMap<String, String>>,
    reach: Mutex<Reach>,
    faults: Faults,
    small_stalls: AtomicUsize,
}

pub(super) enum Answer {
    Given(String),
    /// The checker rules without one.
    Unneeded,
    /// The input is too large for the right solution.
    Unknown,
    /// The right solution has failed, and the input is left out.
    Refused,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(right: Option<Right<'a>>, grader: &'a Grader, cases: &[Case]) -> Self {
        let stored =
            cases.iter().filter_map(|case| Some((case.input.clone(), case.expected.clone()?)));
        Self {
            right,
            grader,
            certain: Mutex::new(stored.collect()),
            reach: Reach::new(grader.limits.time).into(),
            faults: Faults::default(),
            small_stalls: 0.into(),
        }
    }

    /// Refuses a right solution that gets a sample wrong, or a lone checker that does not take its
    /// answer, as either would accuse a right solution.
    pub(super) fn check(&self, sample: &Case) -> Result<()> {
        if self.grader.interactor().is_some() {
            return Ok(());
        }
        let Case { name, input, .. } = sample;
        let expected = sample.answer()?;
        let Some(right) = &self.right else {
            let verdict = self.faults.catch(self.grader.mistake(input, "", expected.as_bytes()))?;
            ensure!(verdict == Some(None), NEEDS_ANSWERS);
            return Ok(());
        };
        let Answer::Given(answer) = self.compute(right, input)? else { return Ok(()) };
        let mistake = |answer: &str| self.grader.mistake(input, expected, answer.as_bytes());
        if mistake(&answer)?.is_none() {
            return Ok(());
        }
        let Some(answer) = self.faults.catch(self.grader.confirm(right, input, &answer))? else {
            return Ok(());
        };
        let Some(why) = mistake(&answer)? else { return Ok(()) };
        let line = first_difference(expected, answer.as_bytes()).unwrap_or(0);
        let [got, expected] = [&answer, expected]
            .map(|all| text::excerpt(lines(all.as_bytes()).nth(line).unwrap_or_default(), 0, 1));
        let number = line + 1;
        let deed = format!(
            "is no right solution: on {name} it gives `{got}`, not `{expected}`, in line {number}\n{why}"
        );
        bail!(right.helper.blame(deed.trim_end()))
    }

    pub(super) fn answer(&self, input: &str) -> Result<Answer> {
        match (self.certain_answer(input), &self.right) {
            (Some(answer), _) => Ok(Answer::Given(answer)),
            (None, Some(right)) => self.compute(right, input),
            (None, None) => Ok(Answer::Unneeded),
        }
    }

    /// The answers to all of `inputs`, if they can be had at once.
    pub(super) fn answers(&self, inputs: &[&str]) -> Result<Option<Vec<String>>> {
        let is_stored = inputs.iter().any(|input| self.certain_answer(input).is_some());
        let right = self.right.as_ref().filter(|right| !right.is_distrusted() && !is_stored);
        right.map_or(Ok(None), |right| right.helper.outputs(inputs))
    }

    /// What a fresh process gives in place of the `earlier` answer.
    pub(super) fn confirm(&self, input: &str, earlier: &str) -> Result<Answer> {
        let Some(right) = self.right.as_ref().filter(|_| self.certain_answer(input).is_none())
        else {
            return self.answer(input);
        };
        let Some(answer) = self.faults.catch(self.grader.confirm(right, input, earlier))? else {
            return Ok(Answer::Refused);
        };
        self.certain.lock().expect("no holder panics").insert(input.into(), answer.clone());
        Ok(Answer::Given(answer))
    }

    /// On how many inputs the right solution has failed.
    pub(super) fn crashes(&self) -> usize {
        self.faults.count()
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.faults.sentences();
        let Some(right) = &self.right else { return notes };
        let title = &right.helper.title;
        if let stalls @ 1.. = self.small_stalls.load(Relaxed) {
            let inputs = counted(stalls, "small input");
            notes.push(format!(
                "{title} was too slow for {inputs}, where only a crash or a time-out could show"
            ));
        }
        notes.extend(right.is_distrusted().then(|| without_loop_note(title)));
        notes
    }

    fn compute(&self, right: &Right, input: &str) -> Result<Answer> {
        let patience = self.reach().patience(input);
        if let Some(patience) = patience {
            let run = right.run(input, Bounds::generous(patience))?;
            if run.succeeded() {
                self.reach().note_answer(input, run.cpu);
                return Ok(Answer::Given(String::from_utf8_lossy(&run.output).into_owned()));
            }
            if run.stop.is_none() {
                self.reach().note_crash(input);
                self.faults.note(right.fault(&run));
                return Ok(Answer::Refused);
            }
            self.reach().note_stall(input);
        }
        self.small_stalls.fetch_add(usize::from(!is_large(input)), Relaxed);
        Ok(Answer::Unknown)
    }

    fn certain_answer(&self, input: &str) -> Option<String> {
        self.certain.lock().expect("no holder panics").get(input).cloned()
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no holder panics")
    }
}
