//! A reader's tokens as lines of text.

use super::request::SOME_TOKEN;
use super::sites::Sites;
use crate::draw::Site;
use crate::step::Step;

/// What the next token is a part of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    /// The reader says nothing of lines here.
    Nothing,
    StatedLine,
    /// A list with so many values to come, which gets a line of its own.
    List(usize),
}

pub(super) struct Layout<'a> {
    pub text: String,
    sites: &'a Sites,
    within: Within,
    /// The site of the last token on the current line.
    last: Option<Site>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(sites: &'a Sites) -> Self {
        Self { text: String::new(), sites, within: Within::Nothing, last: None }
    }

    pub(super) fn is_in_stated_line(&self) -> bool {
        self.within == Within::StatedLine
    }

    /// Whether the stated line, or else the input, has no token yet.
    pub(super) fn is_empty(&self) -> bool {
        if self.is_in_stated_line() { self.last.is_none() } else { self.text.is_empty() }
    }

    /// Takes in what a reader says about lines, and returns what it is to see next.
    pub(super) fn note(&mut self, step: &Step) -> &'static str {
        match *step {
            Step::LineStart => {
                self.finish();
                self.within = Within::StatedLine;
                return SOME_TOKEN;
            }
            Step::NewLine => {
                self.finish();
                self.within = Within::StatedLine;
            }
            Step::LineEnd => self.end_line(),
            Step::List(count) if !self.is_in_stated_line() => {
                self.finish();
                self.expect_values(count);
            }
            _ => {}
        }
        ""
    }

    pub(super) fn push(&mut self, site: Site, step: &Step, token: &str) {
        if let Some(last) = self.last {
            let is_break = self.within == Within::Nothing && self.sites.has_break(last, site);
            self.text.push(if is_break { '\n' } else { ' ' });
        }
        self.text += token;
        self.last = Some(site);
        match (self.within, step) {
            (Within::List(left), _) => self.expect_values(left - 1),
            (Within::Nothing, Step::Text) => self.end_line(),
            _ => {}
        }
    }

    /// Ends the current line, if it has a token.
    pub(super) fn finish(&mut self) {
        if self.last.is_some() {
            self.end_line();
        }
    }

    fn expect_values(&mut self, left: usize) {
        self.within = Within::List(left);
        if left == 0 {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.last = None;
        self.within = Within::Nothing;
    }
}
