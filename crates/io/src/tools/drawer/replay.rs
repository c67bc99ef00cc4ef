//! Whether a given text could have been drawn: it keeps the ranges and lines that were assumed.
//!
//! The reader is fed the text's tokens, and they are laid out anew. The two texts must be equal.

use super::layout::Layout;
use super::request::{Reader, Request, SOME_TOKEN};
use super::sites::{ASSUMED_RANGE, Sites};
use crate::step::Step;
use crate::{Error, Result};

pub(super) fn check(read: &Reader, sites: &Sites, text: &str) -> Result<()> {
    let lines = text.lines().enumerate();
    let tokens = lines.flat_map(|(row, line)| line.split_ascii_whitespace().map(move |t| (row, t)));
    let mut tokens = tokens.peekable();
    let mut current_row = 0;
    let mut layout = Layout::new(sites);
    read(&mut |Request { site, name, step }| match step {
        Step::More => {
            let stays_on_row = layout.is_in_stated_line() && !layout.is_empty();
            let has_more =
                tokens.peek().is_some_and(|&(row, _)| !stays_on_row || row == current_row);
            Ok(if has_more { SOME_TOKEN.into() } else { String::new() })
        }
        _ if step.is_token() => {
            let (row, token) =
                tokens.next().ok_or_else(|| Error::new(name, "the end of the input"))?;
            if !is_as_assumed(sites, step, token) {
                return Err(Error::new("what was assumed", token));
            }
            current_row = row;
            layout.push(site, step, token);
            Ok(token.into())
        }
        _ => Ok(layout.note(step).into()),
    })?;
    layout.finish();
    if layout.text == text { Ok(()) } else { Err(Error::new("the usual lines", "others")) }
}

fn is_as_assumed(sites: &Sites, step: &Step, token: &str) -> bool {
    let is_assumed_integer = || token.parse().is_ok_and(|value| ASSUMED_RANGE.contains(&value));
    match step {
        Step::Integer(None) => is_assumed_integer(),
        Step::AnyWord | Step::Text if sites.has_numeric_words => is_assumed_integer(),
        Step::AnyWord | Step::Text => token.bytes().all(|byte| byte.is_ascii_lowercase()),
        _ => true,
    }
}
