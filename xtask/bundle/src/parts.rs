//! The pieces of a bundle that can be cut one by one.

use std::ops::Range;

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, TraitItem, UseTree};

use crate::source::words;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Module,
    /// A `use`, or an entry between its braces.
    Import,
    /// A struct, an enum, a union or a trait.
    Type,
    Alias,
    /// Any other item, such as a function; or a variant of an enum.
    Item,
    Impl,
    /// A member of a trait, or of an `impl` without one.
    Member,
    TraitImpl,
    TraitImplMember,
    Macro,
    MacroArm,
    /// A call of a macro, in place of an item. It has that macro's name.
    MacroCall,
}

pub(crate) struct Part {
    pub kind: Kind,
    pub place: Range<usize>,
    /// It is empty for a part without a name, such as a glob.
    pub name: String,
    /// Where rustc points if the part is unused.
    pub name_start: usize,
    pub parent: Option<usize>,
}

/// Each part comes before those inside it.
pub(crate) fn parts(file: &syn::File) -> Vec<Part> {
    let mut finder = Finder { parts: Vec::new(), parent: None };
    finder.visit_file(file);
    finder.parts
}

impl Part {
    pub(crate) fn contains(&self, place: &Range<usize>) -> bool {
        self.place.start <= place.start && place.end <= self.place.end
    }
}

struct Finder {
    parts: Vec<Part>,
    parent: Option<usize>,
}

impl Finder {
    fn add(
        &mut self,
        kind: Kind,
        place: Range<usize>,
        name: Option<&Ident>,
        inside: impl FnOnce(&mut Self),
    ) {
        let name_start = name.map_or(usize::MAX, |name| name.span().byte_range().start);
        let name = name.map(|name| name.unraw().to_string()).unwrap_or_default();
        let parent = self.parent.replace(self.parts.len());
        self.parts.push(Part { kind, place, name, name_start, parent });
        inside(self);
        self.parent = parent;
    }

    /// An arm is a pattern, `=>`, a body and perhaps `;`.
    fn add_arms(&mut self, rules: &syn::Macro) {
        let trees: Vec<TokenTree> = rules.tokens.clone().into_iter().collect();
        for arm in trees.chunks(5) {
            let [first, last] = [&arm[0], &arm[arm.len() - 1]].map(|tree| tree.span().byte_range());
            self.add(Kind::MacroArm, first.start..last.end, None, |_| {});
        }
    }

    /// `last` is the end of the path before `tree`.
    fn add_import<'a>(
        &mut self,
        place: Range<usize>,
        mut tree: &'a UseTree,
        mut last: Option<&'a Ident>,
    ) {
        while let UseTree::Path(path) = tree {
            (last, tree) = (Some(&path.ident), &path.tree);
        }
        let name = match tree {
            UseTree::Name(only) if only.ident == "self" => last,
            UseTree::Name(only) => Some(&only.ident),
            UseTree::Rename(both) => Some(&both.rename),
            _ => last.filter(|_| matches!(tree, UseTree::Group(_))),
        };
        self.add(Kind::Import, place, name, |finder| {
            if let UseTree::Group(group) = tree {
                group
                    .items
                    .iter()
                    .for_each(|tree| finder.add_import(tree.span().byte_range(), tree, last));
            }
        });
    }
}

impl Visit<'_> for Finder {
    fn visit_item(&mut self, item: &Item) {
        let place = item.span().byte_range();
        let (kind, name) = match item {
            Item::Use(import) => return self.add_import(place, &import.tree, None),
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                return self.add(Kind::Macro, place, Some(name), |finder| finder.add_arms(mac));
            }
            Item::Macro(call) => {
                (Kind::MacroCall, call.mac.path.segments.last().map(|last| &last.ident))
            }
            Item::Mod(module) => (Kind::Module, Some(&module.ident)),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. }) => (Kind::Type, Some(ident)),
            Item::Type(alias) => (Kind::Alias, Some(&alias.ident)),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }) => {
                (Kind::Item, Some(ident))
            }
            Item::Impl(block) if block.trait_.is_some() => (Kind::TraitImpl, None),
            Item::Impl(_) => (Kind::Impl, None),
            _ => (Kind::Item, None),
        };
        self.add(kind, place, name, |finder| visit::visit_item(finder, item));
    }

    /// A variant without fields stays, as the others' numbers depend on it. So does one that names
    /// a generic parameter, which may be its only use.
    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let parameters = item.generics.params.to_token_stream().to_string();
        for variant in &item.variants {
            let fields = variant.fields.to_token_stream().to_string();
            let is_parameter = |(_, word)| words(&parameters).any(|(_, own)| own == word);
            if !fields.is_empty() && !words(&fields).any(is_parameter) {
                self.add(Kind::Item, variant.span().byte_range(), Some(&variant.ident), |_| {});
            }
        }
    }

    fn visit_impl_item(&mut self, member: &ImplItem) {
        let name = match member {
            ImplItem::Fn(method) => Some(&method.sig.ident),
            ImplItem::Const(constant) => Some(&constant.ident),
            ImplItem::Type(alias) => Some(&alias.ident),
            _ => None,
        };
        let is_of_trait =
            self.parent.is_some_and(|block| self.parts[block].kind == Kind::TraitImpl);
        let kind = if is_of_trait { Kind::TraitImplMember } else { Kind::Member };
        self.add(kind, member.span().byte_range(), name, |finder| {
            visit::visit_impl_item(finder, member)
        });
    }

    fn visit_trait_item(&mut self, member: &TraitItem) {
        let name = match member {
            TraitItem::Fn(method) => Some(&method.sig.ident),
            TraitItem::Const(constant) => Some(&constant.ident),
            TraitItem::Type(alias) => Some(&alias.ident),
            _ => None,
        };
        let place = member.span().byte_range();
        self.add(Kind::Member, place, name, |finder| visit::visit_trait_item(finder, member));
    }
}
