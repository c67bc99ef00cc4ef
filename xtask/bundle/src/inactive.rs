//! Code that is off on this machine and may be on at the judge, such as `#[cfg(windows)]`.
//!
//! rustc does not see what such code uses. So whatever it may name is kept.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Meta, Stmt};

use crate::cfg;
use crate::parts::{Kind, Part};
use crate::source::{flatten, words};
use crate::toolchain::{output, tool};

/// Where that code is.
pub(crate) fn places(file: &syn::File, parts: &[Part]) -> Result<Vec<Range<usize>>> {
    let here = output(tool("rustc").args(["-O", "--print=cfg"]))?;
    let mut places = Vec::new();
    find(file.to_token_stream(), &here, &mut places);

    // A macro with such code may hand its arguments to it.
    let is_touched = |part: &&Part| places.iter().any(|place| part.contains(place));
    let macros: Vec<_> =
        parts.iter().filter(|part| part.kind == Kind::Macro).filter(is_touched).collect();
    for call in flatten(file.to_token_stream()).windows(3) {
        if let ("!", Some(arguments)) = (&*call[1].text, &call[2].group) {
            if macros.iter().any(|rules| is_called(rules, &call[0].text)) {
                places.push(call[0].place.start..arguments.span().byte_range().end);
            }
        }
    }
    Ok(places)
}

/// An exported macro has been [renamed](crate::relocate).
fn is_called(rules: &Part, name: &str) -> bool {
    matches!(rules.name.strip_suffix(name), Some("" | "macro_"))
}

/// `here` has a line for each condition that holds.
fn find(stream: TokenStream, here: &str, places: &mut Vec<Range<usize>>) {
    let is_set = |name: &str, value: Option<String>| {
        let line = value.map_or(name.into(), |value| format!("{name}={value:?}"));
        Some(here.lines().any(|own| own == line))
    };
    let trees = Vec::from_iter(stream);
    for (index, tree) in trees.iter().enumerate() {
        let TokenTree::Group(group) = tree else { continue };
        find(group.stream(), here, places);
        let is_attribute = index > 0
            && matches!(&trees[index - 1], TokenTree::Punct(mark) if mark.as_char() == '#');
        let attribute =
            is_attribute.then(|| syn::parse2::<syn::MetaList>(group.stream()).ok()).flatten();
        let condition = attribute
            .filter(|list| list.path.is_ident("cfg"))
            .and_then(|list| list.parse_args::<Meta>().ok());
        if condition.is_some_and(|condition| cfg::holds(&condition, &is_set) != Some(true)) {
            // It is about the next statement or item. In doubt, it is about all that follows.
            let first =
                |input: ParseStream| Ok((input.parse::<Stmt>()?, input.parse::<TokenStream>()?).0);
            let next = first.parse2(trees[index + 1..].iter().cloned().collect());
            let last = next.map_or(trees[trees.len() - 1].span(), |next| next.span());
            places.push(trees[index - 1].span().byte_range().start..last.byte_range().end);
        }
    }
}

/// Takes from `unused` what the code at `places` may need. What is cut is blank in `text`.
pub(crate) fn spare(
    unused: &mut BTreeSet<usize>,
    text: &str,
    parts: &[Part],
    places: &[Range<usize>],
) {
    let places =
        places.iter().filter(|&place| !text[place.clone()].trim().is_empty()).collect_vec();
    let module_of = |place: &Range<usize>| {
        parts.iter().rposition(|part| part.kind == Kind::Module && part.contains(place))
    };
    let mut unread = places.iter().map(|&place| place.clone()).collect_vec();
    while let Some(place) = unread.pop() {
        let module = module_of(&place);
        let is_here = |part: &Part| module_of(&part.place) == module;
        let imports = parts.iter().filter(|part| part.kind == Kind::Import && is_here(part));
        let imports = imports.collect_vec();
        let has_glob = imports.iter().any(|import| text[import.place.clone()].contains('*'));
        let is_in_scope = |part: &Part| {
            has_glob || is_here(part) || imports.iter().any(|import| import.name == part.name)
        };
        let words = words(&text[place]).into_group_map_by(|&(_, word)| word);
        let is_named = |part: &Part| {
            words.get(&*part.name).into_iter().flatten().any(|(before, _)| match part.kind {
                _ if before.ends_with("::") => true,
                Kind::Member => before.ends_with('.'),
                Kind::Macro => true,
                _ => is_in_scope(part),
            })
        };
        unused.retain(|&index| {
            let part = &parts[index];
            // A trait is used through its methods, and an arm through its macro.
            let mut members = parts.iter().filter(|member| member.parent == Some(index));
            let is_needed = match part.kind {
                Kind::MacroArm => part
                    .parent
                    .is_some_and(|rules| words.keys().any(|word| is_called(&parts[rules], word))),
                Kind::Type => is_named(part) || members.any(is_named) && is_in_scope(part),
                _ => is_named(part),
            };
            // A method may still go with its type. If it stays, rustc sees what it needs.
            if is_needed && part.kind != Kind::Member {
                unread.push(part.place.clone());
            }
            !is_needed
        });
    }
    // The import of a trait, or a glob, is used without being named.
    unused.retain(|&index| {
        let part = &parts[index];
        let is_nameless = part.kind == Kind::Import && !part.name.starts_with(char::is_lowercase);
        !is_nameless || places.iter().all(|place| module_of(place) != module_of(&part.place))
    });
}
