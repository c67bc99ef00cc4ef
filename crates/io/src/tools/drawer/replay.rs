//! A given text, fed to the reader token by token.

use super::layout::Layout;
use super::request::{Reader, Request, SOME_TOKEN};
use super::sites::{ASSUMED_RANGE, Role, Sites};
use crate::draw::{Label, Site};
use crate::step::Step;
use crate::{Error, Result};

/// Whether it could have been drawn: it keeps the ranges and lines that were assumed.
pub(super) fn check(read: &Reader, sites: &Sites, text: &str) -> Result<()> {
    let drawn = replay(read, sites, text, |_, step, token| {
        let refusal = || Error::new("what was assumed", token);
        is_as_assumed(sites, step, token).then_some(()).ok_or_else(refusal)
    })?;
    if drawn == text { Ok(()) } else { Err(Error::new("the usual lines", "others")) }
}

pub(super) fn labels(read: &Reader, sites: &Sites, text: &str) -> Result<Vec<Label>> {
    let mut labels = Vec::new();
    replay(read, sites, text, |site, step, _| {
        let most = match step {
            Step::Integer(range) => Some(range.as_ref().map_or(i128::MAX, |range| *range.end())),
            Step::AnyWord | Step::Text if sites.has_numeric_words => Some(i128::MAX),
            _ => None,
        };
        // A narrow range is never studied, and may be that of a count too.
        let is_size =
            most.is_some() && (sites.role(site) == Role::Size || sites.is_in_header(site));
        labels.push(Label { site: site.0, is_size, most });
        Ok(())
    })?;
    Ok(labels)
}

/// Shows each token to `visit`, and returns them as drawing would lay them out.
fn replay(
    read: &Reader,
    sites: &Sites,
    text: &str,
    mut visit: impl FnMut(Site, &Step, &str) -> Result<()>,
) -> Result<String> {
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
            visit(site, step, token)?;
            current_row = row;
            layout.push(site, step, token);
            Ok(token.into())
        }
        _ => Ok(layout.note(step).into()),
    })?;
    layout.finish();
    Ok(layout.text)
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
