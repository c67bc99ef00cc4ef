//! `input.spec`: a description of the input, which is both generator and validator.
//!
//! | step | modules |
//! |---|---|
//! | text to syntax | `lexer`, `parser`, `syntax` |
//! | syntax to a tree with names, types and ranges | `compile`, `tree` |
//! | one input's values, and what the rules say of the next | `values`, `bounds` |
//! | where an input's lists and counts are, for shrinking | `outline` |
//! | a walk over the tree that makes those values, or that reads them | `draw`, `read` |

#![cfg(unix)]
#![allow(missing_docs, reason = "only the programs are stable")]

mod bounds;
mod compile;
pub mod draft;
mod draw;
mod formats;
mod interval;
mod lexer;
mod mistake;
mod outline;
mod parser;
mod pattern;
mod read;
pub mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod values;
mod words;

use anyhow::{Result, anyhow, ensure};
use contest_io::draw::{Drawn, Scale};
use contest_run::text;

pub use outline::{List, Outline, Size, Span, Value};
use tree::Tree;

const MOST_BYTES: usize = 64_000;
/// No input has more values. A word counts once for every eight characters.
const MOST_VALUES: usize = 16_000_000;

pub struct Spec {
    /// What a message calls it.
    pub file: String,
    pub source: String,
    tree: Tree,
}

impl Spec {
    /// With `is_json`, an input is a function's arguments.
    pub fn parse(file: &str, source: &str, is_json: bool) -> Result<Self> {
        ensure!(
            source.len() <= MOST_BYTES,
            "{file}: expected at most {MOST_BYTES} bytes, found more"
        );
        let syntax = lexer::lines(source).and_then(|lines| parser::parse(&lines));
        let tree = syntax.and_then(|syntax| compile::tree(&syntax, is_json));
        let tree = tree.map_err(|mistake| anyhow!(mistake.report(file, source)))?;
        Ok(Self { file: file.into(), source: source.into(), tree })
    }

    pub fn is_guess(&self) -> bool {
        draft::is_guess(&self.source)
    }

    /// An input, or else why there is none, in words that follow its name.
    pub fn draw(&self, seed: u64, scale: Scale) -> Result<Drawn, String> {
        draw::input(&self.tree, seed, scale).map_err(|stop| match stop {
            draw::Stop::Unmet(line) => format!(
                "could draw no input that keeps this rule\n{}\nhint: check the rule; if it is right, \
                 chance seldom meets it, and it needs a generator",
                self.quote(line)
            ),
            draw::Stop::TooLarge(_) => {
                format!("could draw no input of at most {MOST_VALUES} values")
            }
        })
    }

    /// Which line of the spec refuses which line of `input`, if one does.
    pub fn objection(&self, input: &str) -> Option<String> {
        let refusal = read::check(&self.tree, input).err()?;
        Some(format!("{}: {}\n{}", refusal.place, refusal.reason, self.quote(refusal.line)))
    }

    /// Like [`Spec::objection`], for a case that may have lost or gained empty lines at its end.
    pub fn objection_to_case(&self, input: &str) -> Option<String> {
        let bare = input.trim_end();
        let fits = |ends| self.objection(&format!("{bare}{}", "\n".repeat(ends))).is_none();
        self.objection(input).filter(|_| !(1..=3).any(fits))
    }

    /// The structure of a legal input in lines.
    pub fn outline(&self, input: &str) -> Option<Outline> {
        Some(outline::outline(&self.tree, input, read::events(&self.tree, input)?))
    }

    fn quote(&self, line: usize) -> String {
        let text = self.source.lines().nth(line - 1).unwrap_or_default().trim();
        format!("{}:{line}: {}", self.file, text::excerpt(text.as_bytes(), 0, 1))
    }
}
