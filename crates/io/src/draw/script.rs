//! Whether a given text could have been drawn: it keeps the ranges and lines that were assumed.
//!
//! The reader is fed the text's tokens, and they are laid out anew. The two texts must be equal.

use super::layout::Layout;
use super::sites::{ASSUMED_RANGE, Sites};
use super::{Reader, Request, SOME_TOKEN};
use crate::want::Want;
use crate::{Error, Result};

pub(super) fn check(read: &Reader, sites: &Sites, text: &str) -> Result<()> {
    let lines = text.lines().enumerate();
    let tokens = lines.flat_map(|(row, line)| line.split_ascii_whitespace().map(move |t| (row, t)));
    let mut tokens = tokens.peekable();
    let mut current_row = 0;
    let mut layout = Layout::new(sites);
    read(&mut |Request { site, name, want }| match want {
        Want::More => {
            let stays_on_row = layout.is_in_stated_line() && !layout.is_empty();
            let has_more =
                tokens.peek().is_some_and(|&(row, _)| !stays_on_row || row == current_row);
            Ok(if has_more { SOME_TOKEN.into() } else { String::new() })
        }
        _ if want.is_token() => {
            let (row, token) =
                tokens.next().ok_or_else(|| Error::new(name, "the end of the input"))?;
            if !is_as_assumed(sites, &want, token) {
                return Err(Error::new("what was assumed", token));
            }
            current_row = row;
            layout.push(site, &want, token);
            Ok(token.into())
        }
        _ => Ok(layout.note(&want).into()),
    })?;
    layout.finish();
    if layout.text == text { Ok(()) } else { Err(Error::new("the usual lines", "others")) }
}

fn is_as_assumed(sites: &Sites, want: &Want, token: &str) -> bool {
    let is_assumed_integer = || token.parse().is_ok_and(|value| ASSUMED_RANGE.contains(&value));
    match want {
        Want::Integer(None) => is_assumed_integer(),
        Want::AnyWord | Want::Text if sites.has_numeric_words => is_assumed_integer(),
        Want::AnyWord | Want::Text => token.bytes().all(|byte| byte.is_ascii_lowercase()),
        _ => true,
    }
}
