//! Where a run's answers come from: the problem's files, the right solution, or nowhere.

mod crashes;
mod timeouts;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, bail, ensure};
use contest_grade::problem::{Case, Crash, Fault, Faults, HELPER_BOUNDS, Right};
use contest_grade::{Grader, first_difference, garbled, lines};
use contest_run::process::Bounds;
use contest_run::text::{self, counted};
use fxhash::FxHashMap;

use crate::trial::is_large;
use crashes::Crashes;
use timeouts::Timeouts;

pub(crate) const NEEDS_ANSWERS: &str = "the checker cannot work with an empty answer file, so it \
    needs a right solution: put one in the problem's folder as correct.py (or in another \
    language), or name it with --against FILE";

pub(crate) fn without_loop_note(program: &str) -> String {
    format!("{program} acts differently in a fresh process, so each case got one, which is slower")
}

pub(crate) struct Answers<'a> {
    /// Without one, the checker rules alone, or else only a crash or a time-out can show.
    pub right: Option<Right<'a>>,
    grader: &'a Grader,
    /// For an input, the answer that is stored with it, or that a fresh process has given.
    confirmed: Mutex<FxHashMap<String, String>>,
    timeouts: Mutex<Timeouts>,
    /// Before and after its quick runs came to be distrusted, as those may have hidden a crash.
    crashes: [Mutex<Crashes>; 2],
    faults: Faults,
    /// How many small inputs the right solution was too slow for.
    too_slow: AtomicUsize,
    pub dropped_failures: AtomicUsize,
}

pub(crate) enum Answer {
    Given(String),
    /// There is no right solution.
    Unneeded,
    /// The input is too large for the right solution.
    Unknown,
    /// The right solution has failed, and the input is left out.
    Refused,
}

impl<'a> Answers<'a> {
    pub(crate) fn new(right: Option<Right<'a>>, grader: &'a Grader, cases: &[Case]) -> Self {
        let stored =
            cases.iter().filter_map(|case| Some((case.input.clone(), case.expected.clone()?)));
        Self {
            right,
            grader,
            confirmed: Mutex::new(stored.collect()),
            timeouts: Timeouts::new(grader.limits.time).into(),
            crashes: Default::default(),
            faults: Faults::default(),
            too_slow: 0.into(),
            dropped_failures: 0.into(),
        }
    }

    /// Refuses a right solution that gets a sample wrong, or a lone checker that does not take its
    /// answer, as either would accuse a right solution.
    pub(crate) fn check(&self, sample: &Case) -> Result<()> {
        let has_nothing_to_check = self.right.is_none() && !self.grader.has_checker();
        if self.grader.interactor().is_some() || self.grader.lacks_checker() || has_nothing_to_check
        {
            return Ok(());
        }
        let Case { name, input, .. } = sample;
        let expected = sample.answer()?;
        let Some(right) = &self.right else {
            let verdict = self.faults.catch(self.grader.mistake(input, "", expected.as_bytes()))?;
            ensure!(verdict == Some(None), NEEDS_ANSWERS);
            // Nor may it take, for want of the answer, what it rejects beside that.
            let wrong = garbled(expected.as_bytes());
            let takes =
                |answer| Faults::default().catch(self.grader.mistake(input, answer, &wrong));
            ensure!(takes("")? != Some(None) || takes(expected)? == Some(None), NEEDS_ANSWERS);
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

    pub(crate) fn get(&self, input: &str) -> Result<Answer> {
        match (self.confirmed_answer(input), &self.right) {
            (Some(answer), _) => Ok(Answer::Given(answer)),
            (None, Some(right)) => self.compute(right, input),
            (None, None) => Ok(Answer::Unneeded),
        }
    }

    /// The answers to all of `inputs`, if they can be had at once.
    pub(crate) fn batch(&self, inputs: &[&str]) -> Result<Option<Vec<String>>> {
        let is_stored = inputs.iter().any(|input| self.confirmed_answer(input).is_some());
        let right = self.right.as_ref().filter(|right| !right.is_distrusted() && !is_stored);
        right.map_or(Ok(None), |right| right.helper.outputs(inputs))
    }

    /// What a fresh process gives in place of the `earlier` answer.
    pub(crate) fn confirm(&self, input: &str, earlier: &str) -> Result<Answer> {
        let Some(right) = self.right.as_ref().filter(|_| self.confirmed_answer(input).is_none())
        else {
            return self.get(input);
        };
        let Some(answer) = self.faults.catch(self.grader.confirm(right, input, earlier))? else {
            return Ok(Answer::Refused);
        };
        self.confirmed.lock().expect("no holder panics").insert(input.into(), answer.clone());
        Ok(Answer::Given(answer))
    }

    /// Leaves a failing input out, as the right solution has spoken against it.
    pub(crate) fn leave_out(&self, fault: Fault) {
        self.dropped_failures.fetch_add(1, Relaxed);
        self.faults.note(fault);
    }

    /// What a message calls the one who rules.
    pub(crate) fn title(&self) -> &str {
        let checker =
            if self.grader.has_checker() { "the checker alone" } else { "the limits alone" };
        let referee = self.grader.interactor().unwrap_or(checker);
        self.right.as_ref().map_or(referee, |right| &right.helper.title)
    }

    /// An input that the right solution should have answered, with its fault in a fresh process.
    pub(crate) fn crash_within_reach(&self) -> Result<Option<(String, Fault)>> {
        let is_distrusted = self.right.as_ref().is_some_and(Right::is_distrusted);
        let crashes = self.crashes[usize::from(is_distrusted)].lock().expect("no holder panics");
        let Some((right, input)) = self.right.as_ref().zip(crashes.within_reach()) else {
            return Ok(None);
        };
        let run = right.run_carefully(input, HELPER_BOUNDS)?;
        let has_crashed =
            run.stop.is_none() && matches!(right.helper.crash(&run), Some(Crash::Other));
        Ok(has_crashed.then(|| (input.into(), right.fault(&run))))
    }

    /// On how many inputs the right solution has failed.
    pub(crate) fn crashes(&self) -> usize {
        self.faults.count()
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        let mut notes = self.faults.sentences();
        let Some(right) = &self.right else { return notes };
        let title = &right.helper.title;
        if let count @ 1.. = self.too_slow.load(Relaxed) {
            let inputs = counted(count, "small input");
            notes.push(format!(
                "{title} was too slow for {inputs}, where only a crash or a time-out could show"
            ));
        }
        notes.extend(right.is_distrusted().then(|| without_loop_note(title)));
        notes
    }

    fn compute(&self, right: &Right, input: &str) -> Result<Answer> {
        let timeout = self.timeouts().get(input);
        if let Some(timeout) = timeout {
            let crashes = &self.crashes[usize::from(right.is_distrusted())];
            let run = right.run(input, Bounds::generous(timeout))?;
            if run.succeeded() {
                self.timeouts().note_answer(input, run.cpu);
                crashes.lock().expect("no holder panics").note_answer(input);
                return Ok(Answer::Given(String::from_utf8_lossy(&run.output).into_owned()));
            }
            if run.stop.is_none() {
                self.timeouts().note_crash(input);
                // A failed assertion is how a brute force declines.
                if !matches!(right.helper.crash(&run), Some(Crash::Assertion)) {
                    crashes.lock().expect("no holder panics").note_crash(input);
                }
                self.faults.note(right.fault(&run));
                return Ok(Answer::Refused);
            }
            self.timeouts().note_time_out(input);
        }
        self.too_slow.fetch_add(usize::from(!is_large(input)), Relaxed);
        Ok(Answer::Unknown)
    }

    fn confirmed_answer(&self, input: &str) -> Option<String> {
        self.confirmed.lock().expect("no holder panics").get(input).cloned()
    }

    fn timeouts(&self) -> MutexGuard<'_, Timeouts> {
        self.timeouts.lock().expect("no holder panics")
    }
}
