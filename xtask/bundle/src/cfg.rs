//! Cuts what a submission leaves out: tests, and all that hangs on a feature which is off.

use std::collections::BTreeSet;

use itertools::Itertools;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Lit, Meta, Token};

use crate::source::Source;

pub(crate) struct Cutter<'a> {
    pub source: &'a mut Source,
    pub features: &'a BTreeSet<String>,
    /// Whether to cut the doc comments.
    pub cuts_docs: bool,
}

impl Cutter<'_> {
    /// `None` if it depends on the judge's machine.
    pub(crate) fn holds(&self, condition: &Meta) -> Option<bool> {
        let name = condition.path().get_ident()?.to_string();
        let parts = || arguments(condition).iter().map(|part| self.holds(part)).collect_vec();
        match (name.as_str(), condition) {
            ("test" | "doctest", _) => Some(false),
            ("feature", Meta::NameValue(pair)) => {
                Some(self.features.contains(&string(&pair.value)?))
            }
            ("not", _) => parts().first()?.map(|holds| !holds),
            ("all", _) if parts().contains(&Some(false)) => Some(false),
            ("any", _) if parts().contains(&Some(true)) => Some(true),
            ("all" | "any", _) => (!parts().contains(&None)).then_some(name == "all"),
            _ => None,
        }
    }

    /// Writes what is known into a condition: `all()` is true, and `any()` is false.
    fn settle(&mut self, condition: &Meta) {
        match self.holds(condition) {
            Some(holds) => self
                .source
                .replace(condition.span().byte_range(), if holds { "all()" } else { "any()" }),
            None => arguments(condition).iter().for_each(|part| self.settle(part)),
        }
    }

    /// Cuts `node` if its attributes say so.
    fn is_cut(&mut self, node: &impl ToTokens) -> bool {
        let leading = |input: ParseStream| {
            let attributes = Attribute::parse_outer(input);
            input.parse::<proc_macro2::TokenStream>().and(attributes)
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
        if is("doc") && self.cuts_docs {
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

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let (true, Ok(condition)) = (call.path.is_ident("cfg"), call.parse_body()) {
            self.settle(&condition);
        }
    }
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
