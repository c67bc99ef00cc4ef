//! `use` items, name by name, and the code that leans on a tool which a submission lacks.

use std::ops::Range;

use itertools::Itertools;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemUse, UseTree, Visibility};

use crate::source::{Source, flatten};

/// A `use` item.
pub(crate) struct Import {
    pub place: Range<usize>,
    pub is_public: bool,
    /// Where its tree stands.
    tree: Range<usize>,
    pub leaves: Vec<Leaf>,
}

/// One name that is imported.
pub(crate) struct Leaf {
    pub path: Vec<String>,
    /// It is `*` for a glob.
    pub name: String,
    pub is_kept: bool,
}

impl Import {
    pub(crate) fn new(item: &ItemUse) -> Self {
        let mut leaves = Vec::new();
        collect(&item.tree, &[], &mut leaves);
        let is_public = !matches!(item.vis, Visibility::Inherited);
        Self {
            place: item.span().byte_range(),
            is_public,
            tree: item.tree.span().byte_range(),
            leaves,
        }
    }

    /// Cuts the names that are not kept. `root` is what `crate` has become.
    pub(crate) fn trim(&self, source: &mut Source, root: &str) {
        let spelled = |leaf: &Leaf| {
            let path =
                leaf.path.iter().map(|part| if part == "crate" { root } else { part }).join("::");
            if leaf.path.last() == Some(&leaf.name) {
                path
            } else {
                format!("{path} as {}", leaf.name)
            }
        };
        match &self.leaves.iter().filter(|leaf| leaf.is_kept).map(spelled).collect_vec()[..] {
            kept if kept.len() == self.leaves.len() => {}
            [] => source.cut(self.place.clone()),
            [one] => source.replace(self.tree.clone(), one),
            kept => source.replace(self.tree.clone(), format!("{{{}}}", kept.join(", "))),
        }
    }
}

fn collect(tree: &UseTree, above: &[String], leaves: &mut Vec<Leaf>) {
    let extended = |last: String| {
        let is_own = last == "self" && !above.is_empty();
        above.iter().cloned().chain((!is_own).then_some(last)).collect_vec()
    };
    let (path, rename) = match tree {
        UseTree::Path(path) => {
            return collect(&path.tree, &extended(path.ident.to_string()), leaves);
        }
        UseTree::Group(group) => {
            return group.items.iter().for_each(|tree| collect(tree, above, leaves));
        }
        UseTree::Name(name) => (extended(name.ident.to_string()), None),
        UseTree::Rename(both) => (extended(both.ident.to_string()), Some(both.rename.to_string())),
        UseTree::Glob(_) => (extended("*".into()), None),
    };
    let name = rename.or(path.last().cloned()).unwrap_or_default();
    leaves.push(Leaf { path, name, is_kept: true });
}

/// Cuts the generators and pictures of a crate that has no `tools` feature to put them under.
pub(crate) fn cut_tools(items: &[Item], imports: &mut [Import], source: &mut Source) {
    const KIT: [&str; 6] = ["Cases", "Generate", "Rng", "Shape", "Shrink", "stretches"];
    let mut gone = vec!["kit".to_owned()];
    for leaf in imports.iter_mut().flat_map(|import| &mut import.leaves) {
        if matches!(&leaf.path[..], [io, part, ..] if io == "contest_io" && (part == "kit" || part == "Explain"))
        {
            leaf.is_kept = false;
            gone.extend(if leaf.name == "*" {
                KIT.map(String::from).into()
            } else {
                vec![leaf.name.clone()]
            });
        }
    }
    let has_tools = |node: &dyn ToTokens| {
        let tokens = flatten(node.to_token_stream());
        let is_in_path = |index: usize| tokens.get(index + 1).is_some_and(|next| next.text == ":");
        let is_tool = |(index, word): (usize, &String)| {
            gone.contains(word) && (word != "kit" || is_in_path(index))
        };
        tokens.iter().map(|token| &token.text).enumerate().any(is_tool)
    };
    for item in items {
        match item {
            Item::Use(_) | Item::Mod(_) => {}
            Item::Impl(block) => {
                let of_trait = block.trait_.as_ref().map(|(_, path, _)| path);
                let name = of_trait
                    .and_then(|path| path.segments.last())
                    .map(|last| last.ident.to_string());
                if matches!(name.as_deref(), Some("Generate" | "Shrink" | "Explain")) {
                    source.cut(item.span().byte_range());
                }
                let is_hook = |member: &ImplItem| match member {
                    ImplItem::Const(constant) => constant.ident == "CASES",
                    ImplItem::Fn(method) => method.sig.ident == "explanation",
                    _ => false,
                };
                let is_problem = name.as_deref() == Some("Problem");
                let tools = block
                    .items
                    .iter()
                    .filter(|member| is_problem && is_hook(member) || has_tools(member));
                tools.for_each(|member| source.cut(member.span().byte_range()));
            }
            _ if has_tools(item) => source.cut(item.span().byte_range()),
            _ => {}
        }
    }
}
