//! The one file. Each library becomes a module, so paths and macros have to be led to it.

use std::fs;
use std::ops::Range;

use itertools::Itertools;
use syn::spanned::Spanned;
use syn::{Item, Visibility};

use crate::module::{Crate, Kind, Module};
use crate::source::{Source, Token, begin_with};

/// The module that holds `main.rs`, if `lib.rs` stands at the top.
const PROGRAM: &str = "program";

pub(crate) fn all(crates: &[Crate]) -> String {
    let used = crates.iter().filter(|own| own.modules[0].is_kept);
    let mut parts = used.map(|own| {
        let text = Renderer { own, crates }.module(0);
        let name = &own.name;
        match own.kind {
            Kind::Root => text,
            Kind::Program => format!(
                "fn main() -> impl std::process::Termination {{\n    {PROGRAM}::main()\n}}\n\n\
                 mod {PROGRAM} {{\n{text}}}\n"
            ),
            Kind::Library => format!(
                "// What is used of the library {}.\n\
                 #[allow(dead_code, unused_imports, unused_macros)]\npub mod {name} {{\n{text}}}\n",
                own.package.name
            ),
        }
    });
    parts.join("\n")
}

struct Renderer<'a> {
    own: &'a Crate,
    crates: &'a [Crate],
}

impl Renderer<'_> {
    fn module(&self, index: usize) -> String {
        let module = &self.own.modules[index];
        let mut source = module.source.clone();
        for (child_index, child) in self.own.modules.iter().enumerate() {
            match child.declaration.as_ref().filter(|declared| declared.parent == index) {
                // Its text is not indented, as that would change a string of several lines.
                Some(declared) if child.is_kept => {
                    let semicolon = declared.place.end - 1..declared.place.end;
                    source.replace(semicolon, format!(" {{\n{}}}", self.module(child_index)));
                }
                Some(declared) => source.cut(declared.place.clone()),
                None => {}
            }
        }
        module.imports.iter().for_each(|import| import.trim(&mut source, &self.root()));
        self.patch_items(module, index == 0, &mut source);
        (0..module.tokens.len()).for_each(|token| self.patch_token(module, token, &mut source));
        for body in &module.inline {
            source.replace(body.end..body.end, self.imports(module, Some(body)));
        }
        let mut text = source.finish().trim_end().to_owned() + "\n";
        if index > 0 || self.own.kind != Kind::Root {
            text += &self.imports(module, None);
        }
        if index == 0 {
            text += &self.root_additions();
        }
        text
    }

    /// What `crate` has become.
    fn root(&self) -> String {
        match self.own.kind {
            Kind::Root => "crate".into(),
            Kind::Program => format!("crate::{PROGRAM}"),
            Kind::Library => format!("crate::{}", self.own.name),
        }
    }

    /// The crates that it can name: what it calls them, and where they now are.
    fn neighbours(&self) -> Vec<(String, String)> {
        let libraries = self.own.package.libraries().into_iter();
        let libraries = libraries.filter(|(_, name)| self.library(name).is_some());
        let own =
            (self.own.kind == Kind::Program).then(|| (self.crates[0].name.clone(), "crate".into()));
        libraries.map(|(alias, name)| (alias, format!("crate::{name}"))).chain(own).collect()
    }

    fn library(&self, name: &str) -> Option<&Crate> {
        self.crates
            .iter()
            .find(|own| own.kind == Kind::Library && own.name == name && own.modules[0].is_kept)
    }

    /// Brings the crates that a file, or one of its inline modules, names into its scope.
    fn imports(&self, module: &Module, body: Option<&Range<usize>>) -> String {
        let innermost =
            |token: &Token| module.inline.iter().rfind(|body| body.contains(&token.place.start));
        let is_named = |alias: &String| {
            module.tokens.iter().any(|token| token.text == *alias && innermost(token) == body)
        };
        let named = self.neighbours().into_iter().filter(|(alias, _)| is_named(alias));
        named.map(|(alias, path)| import_line(&alias, &path)).join("")
    }

    fn root_additions(&self) -> String {
        match self.own.kind {
            Kind::Root => {
                let renamed = self
                    .neighbours()
                    .into_iter()
                    .filter(|(alias, path)| !path.ends_with(&format!("::{alias}")));
                renamed.map(|(alias, path)| import_line(&alias, &path)).join("")
            }
            Kind::Program => String::new(),
            Kind::Library => {
                let library = &self.own.name;
                macros(self.own)
                    .map(|name| format!("pub use crate::{library}_{name} as {name};\n"))
                    .join("")
            }
        }
    }

    fn patch_items(&self, module: &Module, is_root: bool, source: &mut Source) {
        for item in &module.items {
            match item {
                Item::ExternCrate(named)
                    if self.neighbours().iter().any(|(alias, _)| named.ident == alias) =>
                {
                    source.cut(item.span().byte_range());
                }
                Item::Fn(function)
                    if is_root
                        && self.own.kind == Kind::Program
                        && function.sig.ident == "main" =>
                {
                    let start = function.sig.span().byte_range().start;
                    if matches!(function.vis, Visibility::Inherited) {
                        source.replace(start..start, "pub ");
                    }
                }
                _ => {}
            }
        }
        // An exported macro lands at the top of the bundle, where its name may be taken.
        for name in module.exported_macros().filter(|_| self.own.kind == Kind::Library) {
            source.replace(name.span().byte_range(), format!("{}_{name}", self.own.name));
        }
    }

    fn patch_token(&self, module: &Module, index: usize, source: &mut Source) {
        let tokens = &module.tokens;
        let Token { text, place } = &tokens[index];
        let follows = |words: &[&str]| begin_with(tokens, index.checked_sub(words.len()), words);
        let precedes = |words: &[&str]| begin_with(tokens, Some(index + 1), words);
        if text == "crate" && (precedes(&[":", ":"]) || follows(&["use"])) {
            source.replace(place.clone(), self.root());
        } else if follows(&[":", ":"]) {
            let before = index.checked_sub(3).map(|before| &tokens[before]);
            let is_absolute = before.is_none_or(|before| {
                before.place.end < tokens[index - 2].place.start || "(<&[{".contains(&before.text)
            });
            if is_absolute && self.neighbours().iter().any(|(alias, _)| alias == text) {
                source.replace(tokens[index - 2].place.start..place.start, "");
            }
        } else if precedes(&["!"]) && !precedes(&["!", "="]) {
            if let Some(library) = self.owner_of_macro(text) {
                source.replace(place.clone(), format!("crate::{library}::{text}"));
            } else if let Some(value) = tokens
                .get(index + 3)
                .and_then(|argument| self.at_build_time(module, text, argument))
            {
                let mut rest = tokens[index + 3..].iter();
                let end =
                    rest.find(|token| token.text == ")").map_or(place.end, |close| close.place.end);
                source.replace(place.start..end, value);
            }
        }
    }

    /// The library whose macro may be called by its bare name here.
    fn owner_of_macro(&self, name: &str) -> Option<&str> {
        let is_extern = |library: &str| {
            let mut items = self.own.modules[0].items.iter();
            items.any(|item| matches!(item, Item::ExternCrate(named) if named.ident == library))
        };
        let mut libraries = self.crates.iter().filter(|own| own.kind == Kind::Library);
        let owner = libraries.find(|library| {
            (library.name == self.own.name || is_extern(&library.name))
                && macros(library).any(|own| own == name)
        });
        owner.map(|library| library.name.as_str())
    }

    /// The value of a macro that needs Cargo or another file. What is missing is left to rustc.
    fn at_build_time(&self, module: &Module, name: &str, argument: &Token) -> Option<String> {
        let package = &self.own.package;
        let argument = syn::parse_str::<syn::LitStr>(&argument.text).ok()?.value();
        let file = module.file.with_file_name("").join(&argument);
        let text = match (name, argument.as_str()) {
            ("env", "CARGO_PKG_NAME") => package.name.clone(),
            ("env", "CARGO_PKG_VERSION") => package.version.clone(),
            ("env", "CARGO_PKG_DESCRIPTION") => package.description.clone().unwrap_or_default(),
            ("include_str", _) => fs::read_to_string(file).ok()?,
            ("include_bytes", _) => {
                return Some(format!("b\"{}\"", fs::read(file).ok()?.escape_ascii()));
            }
            _ => return None,
        };
        Some(format!("{text:?}"))
    }
}

fn macros(library: &Crate) -> impl Iterator<Item = &syn::Ident> {
    library.modules.iter().filter(|module| module.is_kept).flat_map(Module::exported_macros)
}

fn import_line(alias: &str, path: &str) -> String {
    if path.ends_with(&format!("::{alias}")) {
        format!("use {path};\n")
    } else {
        format!("use {path} as {alias};\n")
    }
}
