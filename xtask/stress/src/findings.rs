//! What a search has found so far, and how much it has covered.

use contest_io::draw::Drawn;

use crate::shrink::tokens;
use crate::speed::Slowest;
use crate::trial::{Failure, Trial, is_large};

#[derive(Default)]
pub struct Findings {
    /// How many cases were answered, and graded.
    pub cases: usize,
    /// How many of those were the problem's own.
    pub own_cases: usize,
    /// How many got no answer, though their size does not explain that.
    pub lost: usize,
    /// Of the inputs on which answers were compared. Not every generator tells sizes.
    pub largest_size: Option<i128>,
    pub most_tokens: usize,
    /// What became of drawn inputs with every size at its limit.
    pub full_size: Tried,
    /// What became of large inputs whose sizes are not known.
    pub large: Tried,
    /// How many got no answer, for whatever reason.
    pub unanswered: usize,
    pub(crate) slowest: Slowest,
    /// The smallest failure that fresh processes have shown.
    pub best: Option<Failure>,
    pub is_shrunk: bool,
    /// Whether shrinking has run to its end, and its result has stood.
    pub is_smallest: bool,
    pub out_of_time: bool,
    pub is_interrupted: bool,
    pub gave_up_loop: bool,
    /// Whether the solution's output on the best input differs between fresh processes.
    pub varies: bool,
    /// Whether the generators have stopped giving new cases.
    pub is_exhausted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tried {
    #[default]
    Never,
    /// For a crash or a time-out.
    WithoutAnswer,
    WithAnswer,
}

impl Findings {
    pub(crate) fn generated_cases(&self) -> usize {
        self.cases - self.own_cases
    }

    pub(crate) fn count(&mut self, input: &Drawn, trial: &Trial) {
        let tried = match trial {
            Trial::LeftOut => Tried::Never,
            Trial::Unchecked => Tried::WithoutAnswer,
            Trial::Failed(failure) if failure.expected.is_none() => Tried::WithoutAnswer,
            Trial::Passed(_) | Trial::Failed(_) => Tried::WithAnswer,
        };
        if input.is_full {
            self.full_size = self.full_size.max(tried);
        } else if input.size.is_none() && is_large(&input.text) {
            self.large = self.large.max(tried);
        }
        if tried == Tried::WithAnswer {
            self.largest_size = self.largest_size.max(input.size);
            self.most_tokens = self.most_tokens.max(tokens(&input.text));
        }
        if let Trial::Passed(time) = trial {
            self.slowest.note(input, *time);
        }
        if trial.is_graded() {
            self.cases += 1;
        } else {
            self.unanswered += 1;
            // A brute force may decline all that is larger than what it answers.
            let is_above = is_large(&input.text) || input.size > self.largest_size;
            self.lost += usize::from(!is_above);
        }
    }
}
