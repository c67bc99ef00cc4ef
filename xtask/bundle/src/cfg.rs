//! Cuts what a submission leaves out: tests, and all that hangs on a feature which is off.

use std::collections::BTreeSet;

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Lit, Meta, Token};

use crate::source::{Source, begin_with, flatten, follows};

pub(crate) struct Cutter<'a> {
    pub source: &'a mut Source,
    pub features: &'a BTreeSet<String>,
    /// The problem's features. An exported macro sees those of the crate that calls it.
    pub callers_features: &'a BTreeSet<String>,
    pub cuts_docs: bool,
}

/// Whether `condition` holds, given what `is_set` knows of each name, and of each name and value.
pub(crate) fn holds(
    condition: &Meta,
    is_set: &dyn Fn(&str, Option<String>) -> Option<bool>,
) -> Option<bool> {
    let name = condition.path().get_ident()?.to_string();
    let parts = arguments(condition).iter().map(|part| holds(part, is_set)).collect_vec();
    match (name.as_str(), condition) {
        ("not", _) => parts.first()?.map(|holds| !holds),
        ("all", _) if parts.contains(&Some(false)) => Some(false),
        ("any", _) if parts.contains(&Some(true)) => Some(true),
        ("all" | "any", _) => (!parts.contains(&None)).then_some(name == "all"),
        (_, Meta::NameValue(pair)) => is_set(&name, string(&pair.value)),
        _ => is_set(&name, None),
    }
}

impl Cutter<'_> {
    /// `None` if it depends on the judge's machine.
    fn holds(&self, condition: &Meta) -> Option<bool> {
        holds(condition, &|name, value| match name {
            "test" | "doctest" => Some(false),
            "feature" => Some(self.features.contains(&value?)),
            _ => None,
        })
    }

    /// Leaves of a condition only what depends on the judge. `all()` is true, and `any()` is false.
    fn settle(&mut self, condition: &Meta) {
        if let Some(holds) = self.holds(condition) {
            let constant = if holds { "all()" } else { "any()" };
            return self.source.replace(condition.span().byte_range(), constant);
        }
        for part in arguments(condition) {
            match self.holds(&part) {
                Some(_) => self.source.cut(part.span().byte_range()),
                None => self.settle(&part),
            }
        }
    }

    /// Cuts `node` if its attributes say so.
    fn is_cut(&mut self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input);
            input.parse::<TokenStream>().and(attributes)
        };
        let is_off = |attribute: &Attribute| {
            let name = attribute.path().segments.last().map(|last| last.ident.to_string());
            match name.as_deref() {
                Some("test" | "rstest") => true,
                Some("cfg") => {
                    arguments(&attribute.meta).iter().any(|part| self.holds(part) == Some(false))
                }
                _ => false,
            }
        };
        let is_cut = leading.parse2(node.to_token_stream()).is_ok_and(|all| all.iter().any(is_off));
        if is_cut {
            self.source.cut(node.span().byte_range());
        }
        is_cut
    }
}

macro_rules! cuttable {
    ($($method:ident $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            if !self.is_cut(node) {
                visit::$method(self, node);
            }
        }
    )*};
}

impl Visit<'_> for Cutter<'_> {
    cuttable!(
        visit_item Item, visit_impl_item ImplItem, visit_trait_item TraitItem, visit_stmt Stmt,
        visit_field Field, visit_field_value FieldValue, visit_variant Variant, visit_arm Arm
    );

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let place = attribute.span().byte_range();
        let is = |name| attribute.path().is_ident(name);
        let is_advice = attribute.path().segments[0].ident == "diagnostic"
            || is("allow") && arguments(&attribute.meta).iter().all(is_allowed_anyway);
        if self.cuts_docs && (is("doc") || is_advice) {
            return self.source.cut_line(place);
        }
        let Some(condition) = arguments(&attribute.meta).into_iter().next() else { return };
        match self.holds(&condition) {
            Some(true) if is("cfg") => self.source.cut_line(place),
            Some(false) if is("cfg_attr") => self.source.cut_line(place),
            _ if is("cfg") || is("cfg_attr") => self.settle(&condition),
            _ => {}
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let own = self.features;
        if is_exported(item) {
            self.features = self.callers_features;
        }
        visit::visit_item_macro(self, item);
        self.features = own;
    }

    /// syn does not look into a macro, so its conditions are found among its tokens.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = flatten(call.to_token_stream());
        for (index, token) in tokens.iter().enumerate() {
            let openings = [["cfg", "!"], ["[", "cfg"], ["[", "cfg_attr"]];
            // A macro may be handed `cfg(feature = "x")`, and make the attribute itself.
            let is_handed = follows(&tokens, index, &["cfg"])
                && begin_with(&tokens[index..], &["(", "feature", "="]);
            let is_condition =
                is_handed || openings.iter().any(|words| follows(&tokens, index, words));
            let first =
                |input: ParseStream| Ok((input.parse::<Meta>()?, input.parse::<TokenStream>()?).0);
            if let (true, Some(group)) = (is_condition, &token.group) {
                first.parse2(group.stream()).iter().for_each(|condition| self.settle(condition));
            }
        }
    }
}

/// By rustc's defaults, or at the top of the bundle.
fn is_allowed_anyway(lint: &Meta) -> bool {
    ["unreachable_pub", "unsafe_code", "unused", "unused_variables"]
        .iter()
        .any(|name| lint.path().is_ident(name))
}

pub(crate) fn is_exported(item: &syn::ItemMacro) -> bool {
    item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export"))
}

fn arguments(meta: &Meta) -> Vec<Meta> {
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    let list = meta.require_list().and_then(|list| list.parse_args_with(parse));
    list.map(Vec::from_iter).unwrap_or_default()
}

pub(crate) fn string(expression: &Expr) -> Option<String> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
