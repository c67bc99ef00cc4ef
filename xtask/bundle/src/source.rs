//! A file's text, its tokens, and the changes to be made to it.

use std::ops::Range;

use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub(crate) struct Token {
    pub text: String,
    pub place: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct Source {
    pub text: String,
    changes: Vec<(Range<usize>, String)>,
}

impl Source {
    pub(crate) fn new(text: String) -> Self {
        Self { text, changes: Vec::new() }
    }

    /// A change inside a wider one has no effect.
    pub(crate) fn replace(&mut self, place: Range<usize>, new: impl Into<String>) {
        self.changes.push((place, new.into()));
    }

    /// Cuts `place`, with its comma. If it stands alone, its lines go too, and the comments above.
    pub(crate) fn cut(&mut self, place: Range<usize>) {
        let after = self.text[place.end..].strip_prefix(',').unwrap_or(&self.text[place.end..]);
        let (rest_of_line, below) = after.split_once('\n').unwrap_or((after, ""));
        let mut above = self.text[..place.start].trim_end_matches([' ', '\t']);
        let is_comment = |line: &str| {
            line.trim_start().starts_with("//") && !line.trim_start().starts_with("//!")
        };
        let ends_line = rest_of_line.trim().is_empty() || is_comment(rest_of_line);
        if !ends_line || !above.is_empty() && !above.ends_with('\n') {
            return self.replace(place.start..self.text.len() - after.len(), "");
        }
        let is_remark = |line: &&str| is_comment(line) && !line.trim_start().starts_with("///");
        while let Some(comment) = above.split_inclusive('\n').next_back().filter(is_remark) {
            above = &above[..above.len() - comment.len()];
        }
        // One of the blank lines around it goes with it.
        let is_set_off = below.starts_with('\n')
            || below.trim_start_matches(' ').starts_with('}')
            || below.is_empty();
        let start = above.len() - usize::from(above.ends_with("\n\n") && is_set_off);
        self.replace(start..self.text.len() - below.len(), "");
    }

    /// Cuts a doc comment, and leaves what it is about.
    pub(crate) fn cut_line(&mut self, place: Range<usize>) {
        let start = self.text[..place.start].trim_end_matches(' ').len();
        let end = place.end + usize::from(self.text[place.end..].starts_with('\n'));
        self.replace(start..end, "");
    }

    /// Cuts the lines that hold a comment alone. No string in the text may have such a line.
    pub(crate) fn cut_comment_lines(&mut self) {
        let mut start = 0;
        for line in self.text.split_inclusive('\n') {
            if line.trim_start().starts_with("// ") {
                self.changes.push((start..start + line.len(), String::new()));
            }
            start += line.len();
        }
    }

    pub(crate) fn is_changed(&self, place: &Range<usize>) -> bool {
        self.changes
            .iter()
            .any(|(changed, _)| changed.start <= place.start && place.end <= changed.end)
    }

    pub(crate) fn finish(&self) -> String {
        let widest_first = |(place, _): &&(Range<usize>, String)| {
            (place.start, !place.is_empty(), usize::MAX - place.end)
        };
        let mut text = String::new();
        let mut done = 0;
        for (place, new) in self.changes.iter().sorted_by_key(widest_first) {
            if place.start >= done {
                text += &self.text[done..place.start];
                text += new;
            }
            done = done.max(place.end);
        }
        text + &self.text[done..]
    }
}

/// The tokens in order, brackets included.
pub(crate) fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    for tree in stream {
        let TokenTree::Group(group) = &tree else {
            tokens.push(Token { text: tree.to_string(), place: tree.span().byte_range() });
            continue;
        };
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
        };
        tokens.push(Token { text: open.into(), place: group.span_open().byte_range() });
        tokens.extend(flatten(group.stream()));
        tokens.push(Token { text: close.into(), place: group.span_close().byte_range() });
    }
    tokens
}

/// Whether the tokens from `index` on begin with `words`. An index before the first has none.
pub(crate) fn begin_with(tokens: &[Token], index: Option<usize>, words: &[&str]) -> bool {
    let some = index.and_then(|index| tokens.get(index..index + words.len()));
    some.is_some_and(|some| some.iter().map(|token| &token.text).eq(words))
}
