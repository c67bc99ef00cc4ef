//! Drawn tokens as lines of text.

use super::sites::{SiteId, Sites};

pub(super) enum Piece {
    Token { site: SiteId, text: String, ends_line: bool },
    LineStart,
    LineEnd,
}

impl Piece {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Token { text, .. } => text,
            _ => "",
        }
    }
}

pub(super) fn text(pieces: &[Piece], sites: &Sites) -> String {
    let mut all = String::new();
    let mut in_line = false;
    // The site of the last token on the current line.
    let mut last = None;
    for piece in pieces {
        match *piece {
            Piece::Token { site, ref text, ends_line } => {
                all.extend(
                    last.map(
                        |last| if !in_line && is_break(sites, last, site) { '\n' } else { ' ' },
                    ),
                );
                all += text;
                last = Some(site).filter(|_| in_line || !ends_line);
                all.extend(last.is_none().then_some('\n'));
            }
            Piece::LineStart => {
                all.extend(last.take().map(|_| '\n'));
                in_line = true;
            }
            Piece::LineEnd => {
                all.push('\n');
                last = None;
                in_line = false;
            }
        }
    }
    all.extend(last.map(|_| '\n'));
    all
}

/// A guess, where the reader states no line: a list is one line, and so is each turn of a loop.
fn is_break(sites: &Sites, last: SiteId, next: SiteId) -> bool {
    let [a, b] = [last, next].map(|site| sites.get(site));
    last != next && (b.order < a.order || a.visits != b.visits || a.repeats || b.repeats)
}
