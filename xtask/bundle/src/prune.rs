//! Which modules of the libraries are used. It goes by names, and in doubt keeps a module.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, Visibility};

use crate::module::{Crate, Kind, Module};
use crate::source::{begin_with, flatten};

/// The names in the code that is kept.
#[derive(Default, PartialEq, Clone)]
struct Mentions {
    all: BTreeSet<String>,
    /// Those that may name a module, and the crates that mention each.
    in_paths: BTreeMap<String, BTreeSet<String>>,
    /// Those that may come from a library.
    exported: BTreeSet<String>,
    /// Those that may name a method.
    called: BTreeSet<String>,
}

/// Marks the modules and the re-exports to keep, and returns every name that they mention.
pub(crate) fn keep_what_is_used(crates: &mut [Crate], keeps_all: bool) -> BTreeSet<String> {
    let libraries = crates.iter_mut().filter(|own| own.kind == Kind::Library);
    let imports =
        libraries.flat_map(|library| &mut library.modules).flat_map(|module| &mut module.imports);
    for leaf in imports.filter(|import| import.is_public).flat_map(|import| &mut import.leaves) {
        leaf.is_kept = keeps_all || ["*", "_"].contains(&leaf.name.as_str());
    }
    let mut mentions = Mentions::default();
    loop {
        let before = mentions.clone();
        for own in crates.iter_mut() {
            for (alias, name) in own.package.libraries() {
                if mentions.in_paths.contains_key(&alias) {
                    mentions.add_path(&name, &own.name);
                }
            }
            let aliases: Vec<_> =
                own.package.libraries().into_iter().map(|(alias, _)| alias).collect();
            // Backwards, since a module needs its parent.
            for index in (0..own.modules.len()).rev() {
                let module = &mut own.modules[index];
                module.is_kept |= keeps_all || mentions.need(module, &own.name);
                if module.is_kept {
                    mentions.add(module, &own.name, own.kind == Kind::Library, &aliases);
                    let parent = module.declaration.as_ref().map_or(0, |declared| declared.parent);
                    own.modules[parent].is_kept = true;
                }
            }
        }
        if mentions == before {
            return mentions.in_paths.into_keys().collect();
        }
    }
}

impl Mentions {
    fn add_path(&mut self, name: &str, owner: &str) {
        self.in_paths.entry(name.into()).or_default().insert(owner.into());
    }

    fn add(&mut self, module: &mut Module, owner: &str, is_library: bool, libraries: &[String]) {
        let mut leaves = module.imports.iter().flat_map(|import| &import.leaves);
        let sees_everything = is_library || leaves.any(|leaf| leaf.name == "*");
        for import in &mut module.imports {
            for leaf in &mut import.leaves {
                leaf.is_kept |=
                    is_library && import.is_public && self.exported.contains(&leaf.name);
                if leaf.is_kept {
                    self.all.extend(leaf.path.iter().cloned());
                    let is_theirs =
                        sees_everything || leaf.path.iter().any(|part| libraries.contains(part));
                    self.exported.extend(leaf.path.iter().filter(|_| is_theirs).cloned());
                    leaf.path.iter().for_each(|name| self.add_path(name, owner));
                }
            }
        }
        let tokens = &module.tokens;
        for (index, token) in tokens.iter().enumerate() {
            let is_imported =
                module.imports.iter().any(|import| import.place.contains(&token.place.start));
            if is_imported || !token.text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                continue;
            }
            let follows =
                |words: &[&str]| begin_with(tokens, index.checked_sub(words.len()), words);
            let precedes = |words: &[&str]| begin_with(tokens, Some(index + 1), words);
            let name = || token.text.clone();
            self.all.insert(name());
            self.exported.extend((sees_everything || follows(&[":", ":"])).then(name));
            let is_method = follows(&["."]) && (precedes(&["("]) || precedes(&[":", ":"]));
            self.called.extend((is_method || follows(&[":", ":"])).then(name));
            let is_in_path = precedes(&[":", ":"]) && !follows(&["."]);
            if is_in_path || follows(&["use"]) || follows(&["extern", "crate"]) {
                self.add_path(&token.text, owner);
            }
        }
    }

    /// Whether a module is named, has a macro that is, or adds to a type from elsewhere.
    fn need(&self, module: &Module, owner: &str) -> bool {
        let defines = |name: &str| {
            let mut pairs = module.tokens.windows(2);
            pairs.any(|pair| {
                ["struct", "enum", "trait", "union"].contains(&&*pair[0].text)
                    && pair[1].text == name
            })
        };
        let is_at_home = |part: &dyn ToTokens| {
            flatten(part.to_token_stream()).iter().any(|token| defines(&token.text))
        };
        let is_called = |member: &ImplItem| match member {
            _ if module.source.is_changed(&member.span().byte_range()) => false,
            ImplItem::Fn(method) => {
                !matches!(method.vis, Visibility::Inherited)
                    && self.called.contains(&method.sig.ident.to_string())
            }
            ImplItem::Const(constant) => self.called.contains(&constant.ident.to_string()),
            _ => false,
        };
        let adds_to_type = |item: &Item| match item {
            Item::Impl(block) if !is_at_home(&block.self_ty) => match &block.trait_ {
                Some((_, name, _)) => {
                    !is_at_home(name)
                        && flatten(block.self_ty.to_token_stream())
                            .iter()
                            .any(|token| self.all.contains(&token.text))
                }
                None => block.items.iter().any(is_called),
            },
            Item::Macro(rules) => {
                rules.ident.as_ref().is_some_and(|name| self.all.contains(&name.to_string()))
            }
            _ => false,
        };
        let is_public = module.declaration.as_ref().is_none_or(|declared| declared.is_public);
        let is_named =
            self.in_paths.get(&module.name).is_some_and(|by| is_public || by.contains(owner));
        is_named || module.items.iter().any(adds_to_type)
    }
}
