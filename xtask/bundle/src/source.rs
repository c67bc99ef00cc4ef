//! A file's text, its tokens, and the changes to be made to it.

use std::ops::Range;

use itertools::Itertools;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;

pub(crate) struct Token {
    pub text: String,
    pub place: Range<usize>,
    /// The group that it opens.
    pub group: Option<Group>,
}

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

    pub(crate) fn cut(&mut self, place: Range<usize>) {
        self.replace(with_surroundings(&self.text, place), "");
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

/// Indents by tabs. No string in the text may have an indented line, but after a backslash.
pub(crate) fn indent_by_tabs(text: &str) -> String {
    let with_tabs = |line: &str| {
        let rest = line.trim_start_matches("    ");
        "\t".repeat((line.len() - rest.len()) / 4) + rest
    };
    text.split_inclusive('\n').map(with_tabs).collect()
}

/// What goes when `place` is cut: its comma and, if it stands alone, its lines and their comments.
pub(crate) fn with_surroundings(text: &str, place: Range<usize>) -> Range<usize> {
    let after = text[place.end..].strip_prefix(',').unwrap_or(&text[place.end..]);
    let (rest_of_line, below) = after.split_once('\n').unwrap_or((after, ""));
    let mut above = text[..place.start].trim_end_matches([' ', '\t']);
    let is_comment =
        |line: &str| line.trim_start().starts_with("//") && !line.trim_start().starts_with("//!");
    let ends_line = rest_of_line.trim().is_empty() || is_comment(rest_of_line);
    if !ends_line || !above.is_empty() && !above.ends_with('\n') {
        return match above.strip_suffix(',') {
            Some(before) if text[place.end..].starts_with('}') => before.len()..place.end,
            _ => place.start..text.len() - after.trim_start_matches(' ').len(),
        };
    }
    let is_remark = |line: &&str| is_comment(line) && !line.trim_start().starts_with("///");
    while let Some(comment) = above.split_inclusive('\n').next_back().filter(is_remark) {
        above = &above[..above.len() - comment.len()];
    }
    // One of the blank lines around it goes with it.
    let is_last = below.trim_start_matches([' ', '\t']).starts_with('}') || below.is_empty();
    let has_blank_above = above.ends_with("\n\n") && (is_last || below.starts_with('\n'));
    let has_blank_below = above.ends_with("{\n") && below.starts_with('\n');
    above.len() - usize::from(has_blank_above)
        ..text.len() - below.len() + usize::from(has_blank_below)
}

/// Whatever could be a name, in strings and comments too, each with the text before it.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let all =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    all.map(|word| (&text[..word.as_ptr().addr() - text.as_ptr().addr()], word))
}

/// The tokens in order, brackets included.
pub(crate) fn flatten(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    add_tokens(stream, &mut tokens);
    tokens
}

fn add_tokens(stream: TokenStream, tokens: &mut Vec<Token>) {
    for tree in stream {
        let TokenTree::Group(group) = &tree else {
            tokens.push(Token {
                text: tree.to_string(),
                place: tree.span().byte_range(),
                group: None,
            });
            continue;
        };
        let [open, close] = match group.delimiter() {
            Delimiter::Brace => ["{", "}"],
            Delimiter::Bracket => ["[", "]"],
            Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
        };
        tokens.push(Token {
            text: open.into(),
            place: group.span_open().byte_range(),
            group: Some(group.clone()),
        });
        add_tokens(group.stream(), tokens);
        tokens.push(Token {
            text: close.into(),
            place: group.span_close().byte_range(),
            group: None,
        });
    }
}

/// Whether these tokens stand anywhere in `code`.
pub(crate) fn has(code: &impl ToTokens, words: &[&str]) -> bool {
    let tokens = flatten(code.to_token_stream());
    (0..tokens.len()).any(|index| begin_with(&tokens[index..], words))
}

/// Whether `words` stand just before the token at `index`.
pub(crate) fn follows(tokens: &[Token], index: usize, words: &[&str]) -> bool {
    index.checked_sub(words.len()).is_some_and(|start| begin_with(&tokens[start..], words))
}

pub(crate) fn begin_with(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().take(words.len()).map(|token| &token.text).eq(words)
}
