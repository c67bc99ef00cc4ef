//! A guess at `input.spec`, from a problem's samples and the words of its page.
//!
//! | step | modules |
//! |---|---|
//! | the samples give a few layouts | `search`, `cursor` and `commands`, or `arguments` for a function; `layout` |
//! | the page gives names and claims | `statement`, `clause`, `sentence` and `formula`, by the tables in `phrases` |
//! | the layout that suits the page best gets its names | `names` |
//! | a claim or a trait becomes a rule if every sample keeps it | `patterns`, by `claims`, `ranges`, `shape`, `traits` and `promises`; `places`, `rules`, `listing` |
//! | a crate gets the page's rules as an `input!` block | `rust` |

mod arguments;
mod claims;
mod clause;
mod commands;
mod cursor;
mod formula;
mod layout;
mod listing;
mod names;
mod patterns;
mod phrases;
mod places;
mod promises;
mod ranges;
mod rules;
mod rust;
mod search;
mod sentence;
mod shape;
mod statement;
#[cfg(test)]
mod tests;
mod traits;

use contest_spec::draft::{GUESS, NOT_UNDERSTOOD};
use itertools::Itertools;

use crate::page::{Page, Sample};
use layout::Layout;
use listing::Rule;
use rules::Rules;
pub use rust::Block;
use statement::Statement;

/// Every trial of a rule reads all the samples.
const MOST_BYTES: usize = 1_000_000;
const NO_PAGE: &str = "there is no page, so all of this comes from the samples";
const NO_SECTION: &str = "the page has no section on the input or its limits";
const LAYOUT: &str =
    "which lines the input has: the samples gave these, and the page does not confirm them";

pub struct Draft {
    layout: Layout,
    rules: Vec<Rule>,
    /// Whether the layout only copies the lines of the samples.
    is_unrolled: bool,
    /// Whatever may forbid an input that the rules allow.
    pub not_understood: Vec<String>,
}

impl Draft {
    /// It accepts every sample.
    pub fn new(page: &Page) -> Option<Self> {
        let samples = page.samples.iter().map(|sample| &*sample.input).collect_vec();
        if samples.is_empty() || samples.concat().len() > MOST_BYTES {
            return None;
        }
        let statement = &Statement::new(&page.statement, &page.parameters);
        let is_json = !page.parameters.is_empty();
        let (layout, has_rival) = if is_json {
            (arguments::layout(&samples, &page.parameters, &statement.clauses)?, false)
        } else {
            let has_tests = match page.statement.is_empty() {
                true => page.samples.iter().all(has_answer_per_test),
                false => statement.says(phrases::TESTS),
            };
            let mut layouts = search::layouts(&samples);
            layouts.iter_mut().for_each(|(_, layout)| layout.has_tests = has_tests);
            names::best(layouts, statement)?
        };
        let is_unrolled = !is_json && names::is_unrolled(&layout, statement);
        let is_copied = page.is_copied && !page.statement.contains('^');
        let (samples, kept, missed) = (&samples, Vec::new(), Vec::new());
        let mut rules =
            Rules { layout, statement, kept, missed, samples, is_json, is_copied, trials: 0 };
        rules.reads_samples(None).then(|| patterns::add_all(&mut rules))?;
        let unmet = rules.make_drawable()?;
        rules.trust_promises();

        let mut not_understood = rules.not_understood();
        not_understood.extend(unmet.iter().map(|rule| format!("how to draw {}", rule.syntax)));
        if page.statement.is_empty() {
            not_understood.push(NO_PAGE.into());
        } else if statement.sentences.is_empty() {
            not_understood.push(NO_SECTION.into());
        } else if has_rival || is_unrolled || names::is_at_odds(&rules.layout, statement, is_json) {
            not_understood.push(LAYOUT.into());
        } else if not_understood.is_empty()
            && let names = rules.unlimited().iter().join(", ")
            && !names.is_empty()
        {
            not_understood.push(format!("the limits of {names}, which only the story may give"));
        }
        Some(Self { layout: rules.layout, rules: rules.kept, is_unrolled, not_understood })
    }

    /// The text of `input.spec`.
    pub fn spec(&self) -> String {
        let doubts = self.not_understood.iter().map(|doubt| format!("#{NOT_UNDERSTOOD}{doubt}\n"));
        format!("{GUESS}\n{}\n{}{}", self.layout, listing::listing(&self.rules), doubts.format(""))
    }
}

/// Whether the answer has a line, or a few, for each that the input's first line counts.
fn has_answer_per_test(Sample { input, output }: &Sample) -> bool {
    let first = input.lines().next().and_then(|first| first.trim().parse().ok());
    first.is_some_and(|tests| output.lines().count().checked_rem(tests) == Some(0))
}
