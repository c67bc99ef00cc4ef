//! A crate as one text that needs neither Cargo nor another file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, Expr, Item, ItemMod, Token};

use crate::cfg::{self, Cutter};
use crate::packages::Crate;
use crate::source::{Source, begin_with, flatten, follows};

/// Words that were plain names before an edition.
const KEYWORDS: [(&str, &str); 4] =
    [("async", "2018"), ("await", "2018"), ("try", "2018"), ("gen", "2024")];

pub(crate) fn merged(own: &Crate, problem: &Crate) -> Result<String> {
    let text = Merger { own, problem }.file(&own.root, &own.root.with_file_name(""));
    match &*own.edition {
        "2015" => text.with_context(|| format!("cannot bundle {}, of edition 2015", own.name)),
        _ => text,
    }
}

struct Merger<'a> {
    own: &'a Crate,
    problem: &'a Crate,
}

impl Merger<'_> {
    /// The files of its submodules are in `folder`. One that holds an expression gets parentheses.
    fn file(&self, file: &Path, folder: &Path) -> Result<String> {
        let located = |error: syn::Error| {
            let at = error.span().start();
            anyhow!("{}:{}:{}: {error}", file.display(), at.line, at.column + 1)
        };
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        // As rustc reads it.
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let mut source = Source::new(self.escape_keywords(text).map_err(located)?);
        let stream: TokenStream = syn::parse_str(&source.text).map_err(located)?;

        // Only what the user wrote keeps its manual, as a judge limits the size.
        let cuts_docs = self.own.package.drops_comments() || self.own.package.source.is_some();
        let mut cutter = Cutter {
            source: &mut source,
            features: &self.own.package.enabled,
            callers_features: &self.problem.package.enabled,
            cuts_docs,
        };
        let (items, [open, close]) = match syn::parse2(stream.clone()) {
            Ok(syntax) => {
                cutter.visit_file(&syntax);
                (syntax.items, ["", "\n"])
            }
            Err(error) => {
                cutter.visit_expr(&syn::parse2(stream.clone()).map_err(|_| located(error))?);
                (Vec::new(), ["(", "\n)"])
            }
        };
        if self.own.package.drops_comments() {
            source.cut_comment_lines();
        }
        self.fill_modules(&items, folder, &file.with_file_name(""), &mut source)?;
        self.expand_macros(stream, &file.with_file_name(""), &mut source)?;
        Ok(format!("{open}{}{close}", source.finish().trim_end().trim_start_matches('\n')))
    }

    /// `fn gen` of edition 2021 becomes `fn r#gen`.
    fn escape_keywords(&self, text: String) -> syn::Result<String> {
        let tokens = flatten(syn::parse_str(&text)?);
        let mut source = Source::new(text);
        for token in tokens {
            if KEYWORDS
                .iter()
                .any(|&(word, since)| word == token.text && *self.own.edition < *since)
            {
                source.replace(token.place, format!("r#{}", token.text));
            }
        }
        Ok(source.finish())
    }

    /// Gives each `mod name;` its body. A `#[path]` starts from `base`.
    fn fill_modules(
        &self,
        items: &[Item],
        folder: &Path,
        base: &Path,
        source: &mut Source,
    ) -> Result<()> {
        for item in items {
            let Item::Mod(ItemMod { attrs, ident, content, semi, .. }) = item else { continue };
            if source.is_changed(&ident.span().byte_range()) {
                continue;
            }
            let inner = folder.join(ident.unraw().to_string());
            if let Some((_, items)) = content {
                self.fill_modules(items, &inner, &inner, source)?;
                continue;
            }
            let (file, folder) = match path_attribute(attrs).map(|path| base.join(path)) {
                Some(file) => (file.clone(), file.with_file_name("")),
                None if inner.join("mod.rs").exists() => (inner.join("mod.rs"), inner),
                None => (inner.with_extension("rs"), inner),
            };
            // Its text is not indented, as that would change a string of several lines.
            let body = format!(" {{\n{}}}", self.file(&file, &folder)?);
            source.replace(semi.span().byte_range(), body);
        }
        Ok(())
    }

    /// Writes out `env!`, `include!` and the like. What is missing is left to rustc.
    fn expand_macros(&self, stream: TokenStream, base: &Path, source: &mut Source) -> Result<()> {
        let tokens = flatten(stream);
        for (index, call) in tokens.windows(3).enumerate() {
            let (name, "!", Some(group)) = (&call[0], &*call[1].text, &call[2].group) else {
                continue;
            };
            let mut place = name.place.start..group.span().byte_range().end;
            if !name.text.starts_with("include") && name.text != "env" || source.is_changed(&place)
            {
                continue;
            }
            let Some(argument) = self.concatenated(group.stream()) else { continue };
            let file = base.join(&argument);
            let value = match &*name.text {
                "env" => self.variable(&argument).map(|text| format!("{text:?}")),
                "include_str" => fs::read_to_string(file).ok().map(|text| format!("{text:?}")),
                "include_bytes" => {
                    fs::read(file).ok().map(|all| format!("b\"{}\"", all.escape_ascii()))
                }
                "include" => Some(self.file(&file, &file.with_file_name(""))?),
                _ => None,
            };
            let Some(value) = value else { continue };
            if follows(&tokens, index, &["std", ":", ":"]) {
                place.start = tokens[index - 3].place.start;
            }
            // Items take no semicolon after them.
            let next = &tokens[index..]
                [tokens[index..].partition_point(|token| token.place.start < place.end)..];
            if value.ends_with('\n') && begin_with(next, &[";"]) {
                place.end = next[0].place.end;
            }
            source.replace(place, value);
        }
        Ok(())
    }

    /// The value of literals, `env!` and `concat!`, one after the other.
    fn concatenated(&self, stream: TokenStream) -> Option<String> {
        let parts = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(stream).ok()?;
        let value = |part: Expr| match part {
            Expr::Macro(call) if call.mac.path.is_ident("concat") => {
                self.concatenated(call.mac.tokens)
            }
            Expr::Macro(call) if call.mac.path.is_ident("env") => {
                self.variable(&self.concatenated(call.mac.tokens)?)
            }
            _ => cfg::string(&part),
        };
        parts.into_iter().map(value).collect()
    }

    fn variable(&self, name: &str) -> Option<String> {
        let package = &self.own.package;
        match name {
            "CARGO_PKG_NAME" => Some(package.name.clone()),
            "CARGO_PKG_VERSION" => Some(package.version.clone()),
            "CARGO_PKG_DESCRIPTION" => Some(package.description.clone().unwrap_or_default()),
            "CARGO_MANIFEST_DIR" => package.folder().to_str().map(String::from),
            _ => None,
        }
    }
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    cfg::string(&attribute.meta.require_name_value().ok()?.value)
}
