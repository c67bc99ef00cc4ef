//! A guess at `input.spec`, from a problem's samples and the words of its page.
//!
//! | step | modules |
//! |---|---|
//! | the samples give a few layouts | `search`, `cursor` and `commands`, or `arguments` for a function; `layout` |
//! | the page gives names and claims | `statement`, by the tables in `phrases` |
//! | the layout that suits the page best gets its names | `names` |
//! | a claim or a pattern becomes a rule if every sample keeps it | `claims`, `patterns` and `places`; `rules`, `listing` |
//! | a crate gets the same as an `input!` block | `rust` |

mod arguments;
mod claims;
mod commands;
mod cursor;
mod layout;
mod listing;
mod names;
mod patterns;
mod phrases;
mod places;
mod rules;
mod rust;
mod search;
mod statement;
#[cfg(test)]
mod tests;

use layout::Layout;
use listing::Rule;
use rules::Rules;
pub use rust::Block;
use statement::Statement;

use contest_spec::GUESS;

/// Every trial of a rule reads all the samples. Real ones seldom have a tenth of this.
const MOST_BYTES: usize = 10_000;

pub struct Draft {
    layout: Layout,
    rules: Vec<Rule>,
}

impl Draft {
    /// It accepts every sample. There are `parameters` only if the site calls a function.
    pub fn new(statement: &str, samples: &[&str], parameters: &[String]) -> Option<Self> {
        if samples.is_empty() || samples.concat().len() > MOST_BYTES {
            return None;
        }
        let statement = Statement::new(statement);
        let is_json = !parameters.is_empty();
        let layout = if is_json {
            arguments::layout(samples, parameters)?
        } else {
            names::best(search::layouts(samples), &statement)?
        };
        let mut rules = Rules::new(layout, samples, is_json)?;
        patterns::add_all(&mut rules, &statement);
        rules.finish()
    }

    /// The text of `input.spec`.
    pub fn spec(&self) -> String {
        format!("{GUESS}\n{}\n{}", self.layout, listing::listing(&self.rules))
    }
}
