//! The crates as one file. Each library becomes a module, so paths and macros have to be led to it.
//!
//! An exported macro would land at the top of the bundle, where its name may be taken and rustc
//! would never call it unused. So it becomes a plain one, with an import in its library's root:
//!
//! ```text
//! #[macro_export] macro_rules! most {…}   →   macro_rules! macro_most {…}
//!                                             pub(crate) use macro_most as most;
//! ```

use anyhow::Result;
use itertools::Itertools;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Item, ItemMacro, ItemUse, UseTree, Visibility};

use crate::cfg::is_exported;
use crate::licence;
use crate::packages::Crate;
use crate::printing::{self, STAND_INS};
use crate::source::{Source, Token, begin_with, flatten, follows, has, indent_by_tabs};

/// The first crate is the program, and stays at the top.
pub(crate) fn joined(crates: &[Crate], texts: &[String]) -> Result<String> {
    let files: Vec<syn::File> = texts.iter().map(|text| syn::parse_str(text)).try_collect()?;
    let macros = crates.iter().zip(&files).skip(1).flat_map(|(library, file)| {
        let names = exported_macros(&file.items).into_iter().flat_map(|rules| &rules.ident);
        names.map(|name| (name.to_string(), library.name.as_str()))
    });
    let macros = macros.collect_vec();

    let replaced = printing::replaced_macros(crates, &files);

    // For what is left over, such as a field that only a part which was cut had read.
    let mut bundle = String::from("#![allow(unused)]\n");
    for (index, (own, file)) in crates.iter().zip(&files).enumerate() {
        let source = Source::new(texts[index].clone());
        let is_library = index > 0;
        let mut seen = vec![own.name.as_str()];
        seen.retain(|_| is_library);
        let replaced = &replaced[index];
        let text = Relocator { own, is_library, macros: &macros, seen, replaced, source }.run(file);
        if !is_library {
            bundle += &text;
            continue;
        }
        let heading = match own.package.source {
            Some(_) => licence::notice(&own.package)?,
            None => format!("// What is used of {}.\n", own.package.name),
        };
        let text = if own.package.drops_comments() { indent_by_tabs(&text) } else { text };
        bundle += &format!("\n{heading}mod {} {{\n{text}}}\n", own.name);
    }
    // Only at the top does this reach every module.
    let has_alloc = |text: &String| text.contains("extern crate alloc;");
    if texts.iter().any(has_alloc) && !has_alloc(&texts[0]) {
        bundle += "extern crate alloc;\n";
    }
    Ok(bundle)
}

fn exported_macros(items: &[Item]) -> Vec<&ItemMacro> {
    let mut macros = Vec::new();
    for item in items {
        match item {
            Item::Macro(rules) if is_exported(rules) => macros.push(rules),
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                macros.extend(exported_macros(items))
            }
            _ => {}
        }
    }
    macros
}

struct Relocator<'a> {
    own: &'a Crate,
    is_library: bool,
    /// The name and the library of each exported macro.
    macros: &'a [(String, &'a str)],
    /// The libraries whose macros it calls by their bare names.
    seen: Vec<&'a str>,
    /// The macros of std that give way to [stand-ins](printing).
    replaced: &'a [&'a str],
    source: Source,
}

impl Relocator<'_> {
    fn run(mut self, file: &syn::File) -> String {
        let end = self.source.text.len();
        self.module(&file.items, end, !self.is_library);
        let tokens = flatten(file.to_token_stream());
        (0..tokens.len()).for_each(|index| self.token(&tokens, index));
        if self.is_library {
            exported_macros(&file.items).into_iter().for_each(|rules| self.unexport(rules));
            // A library's own strictness would refuse what is left over.
            let is_strict = |name: &syn::Path| name.is_ident("deny") || name.is_ident("forbid");
            for attribute in file.attrs.iter().filter(|attribute| is_strict(attribute.path())) {
                self.source.cut(attribute.span().byte_range());
            }
        }
        self.source.finish()
    }

    /// Brings the libraries into a module's scope, at `end`. What is not needed is trimmed later.
    fn module(&mut self, items: &[Item], end: usize, is_top: bool) {
        for item in items {
            self.item(item);
        }
        for name in self.replaced {
            if !items.iter().any(|item| matches!(item, Item::Use(_)) && has(item, &[name])) {
                self.source.replace(end..end, format!("use {STAND_INS}::{name};\n"));
            }
        }
        for (alias, name) in &self.own.libraries {
            let is_shadow =
                |item: &Item| matches!(item, Item::Mod(module) if module.ident == alias);
            let import = match alias == name {
                _ if items.iter().any(is_shadow) => continue,
                true if is_top => continue,
                true => format!("use crate::{name};\n"),
                false => format!("use crate::{name} as {alias};\n"),
            };
            self.source.replace(end..end, import);
        }
    }

    fn item(&mut self, item: &Item) {
        let own = self.own;
        let library = |name: &syn::Ident| own.libraries.iter().find(|(alias, _)| name == alias);
        let place = item.span().byte_range();
        match item {
            Item::Mod(syn::ItemMod { content: Some((braces, items)), .. }) => {
                self.module(items, braces.span.close().byte_range().start, false);
                if self.is_library && !exported_macros(items).is_empty() {
                    self.source.replace(place.start..place.start, "#[macro_use]\n");
                }
            }
            Item::ExternCrate(named) => {
                let Some((_, name)) = library(&named.ident) else { return };
                self.seen.push(name);
                match &named.rename {
                    Some((_, new)) => {
                        self.source.replace(place, format!("use crate::{name} as {new};"))
                    }
                    None => self.source.cut(place),
                }
            }
            Item::Use(ItemUse { tree: UseTree::Name(only), .. }) => {
                if library(&only.ident).is_some() {
                    self.source.cut(place);
                } else if let Some(path) = self.path_of_macro(&only.ident.to_string()) {
                    self.source.replace(place, format!("pub(crate) use {path};"));
                }
            }
            // A macro that is no longer exported cannot be passed on as public.
            Item::Use(ItemUse { vis: Visibility::Public(public), tree, .. }) => {
                let is_macro =
                    |token: &Token| self.macros.iter().any(|(name, _)| *name == token.text);
                if flatten(tree.to_token_stream()).iter().any(is_macro) {
                    self.source.replace(public.span.byte_range(), "pub(crate)");
                }
            }
            _ => {}
        }
    }

    fn unexport(&mut self, rules: &ItemMacro) {
        let Some(name) = &rules.ident else { return };
        // rustc would not report a name that begins with an underscore.
        let new = format!("macro_{}", name.unraw());
        self.source.replace(name.span().byte_range(), &new);
        let mut import = format!("pub(crate) use {new} as {name};\n");
        for attribute in &rules.attrs {
            let place = attribute.span().byte_range();
            if attribute.path().is_ident("macro_export") {
                self.source.cut_line(place);
            } else if attribute.path().is_ident("cfg") {
                import = format!("{}\n{import}", &self.source.text[place]);
            }
        }
        let end = self.source.text.len();
        self.source.replace(end..end, import);
    }

    fn token(&mut self, tokens: &[Token], index: usize) {
        let Token { text, place, .. } = &tokens[index];
        let follows = |words: &[&str]| follows(tokens, index, words);
        let precedes = |words: &[&str]| begin_with(&tokens[index + 1..], words);
        if text == "crate" && self.is_library && (precedes(&[":", ":"]) || follows(&["use"])) {
            self.source.replace(place.clone(), format!("crate::{}", self.own.name));
        } else if text == "std" && self.replaced.iter().any(|name| precedes(&[":", ":", name])) {
            let start = if follows(&[":", ":"]) { &tokens[index - 2].place } else { place }.start;
            self.source.replace(start..place.end, STAND_INS);
        } else if follows(&[":", ":"]) {
            // `::library::item` loses its first two colons.
            let before = index.checked_sub(3).map(|before| &tokens[before]);
            let is_absolute = before.is_none_or(|before| {
                before.place.end < tokens[index - 2].place.start || "(<&[{".contains(&before.text)
            });
            if is_absolute && self.own.libraries.iter().any(|(alias, _)| alias == text) {
                self.source.replace(tokens[index - 2].place.start..place.start, "");
            }
        } else if precedes(&["!"]) && !precedes(&["!", "="]) && !follows(&["$"]) {
            if let Some(path) = self.path_of_macro(text) {
                self.source.replace(place.clone(), path);
            }
        }
    }

    fn path_of_macro(&self, name: &str) -> Option<String> {
        let mut macros = self.macros.iter();
        let (_, library) =
            macros.find(|(own, library)| own == name && self.seen.contains(library))?;
        Some(format!("crate::{library}::{name}"))
    }
}
