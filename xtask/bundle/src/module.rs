//! A crate as a tree of files, with what a submission leaves out already cut.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Attribute, Item, ItemMod};

use crate::cfg::{self, Cutter};
use crate::imports::{self, Import};
use crate::packages::{Package, Target};
use crate::source::{Source, Token, flatten};

/// Where a crate stands in the bundle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// The problem's code, at the top.
    Root,
    /// Its `main.rs`, if it has a `lib.rs` too.
    Program,
    Library,
}

pub(crate) struct Crate {
    pub kind: Kind,
    pub name: String,
    pub package: Package,
    /// The root is the first, and each comes before its children.
    pub modules: Vec<Module>,
}

/// One file.
pub(crate) struct Module {
    pub name: String,
    pub file: PathBuf,
    pub declaration: Option<Declaration>,
    pub source: Source,
    /// The tokens and the items that are left, those of inline modules included.
    pub tokens: Vec<Token>,
    pub items: Vec<Item>,
    pub imports: Vec<Import>,
    /// The text between the braces of each inline module.
    pub inline: Vec<Range<usize>>,
    pub is_kept: bool,
}

/// `mod name;` in a parent.
pub(crate) struct Declaration {
    pub parent: usize,
    pub is_public: bool,
    pub place: Range<usize>,
}

impl Crate {
    pub(crate) fn load(package: &Package, target: &Target, kind: Kind) -> Result<Self> {
        let name =
            if kind == Kind::Library { &package.name } else { &target.name }.replace('-', "_");
        let mut own =
            Self { kind, name: name.clone(), package: package.clone(), modules: Vec::new() };
        own.load_file(name, &target.src_path, target.src_path.with_file_name(""), None)?;
        Ok(own)
    }

    /// The files of its submodules are in `folder`.
    fn load_file(
        &mut self,
        name: String,
        file: &Path,
        folder: PathBuf,
        declaration: Option<Declaration>,
    ) -> Result<()> {
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        // As rustc reads it.
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let syntax: syn::File = syn::parse_str(&text).map_err(|error| {
            let at = error.span().start();
            anyhow!("{}:{}:{}: {error}", file.display(), at.line, at.column + 1)
        })?;
        let mut source = Source::new(text);
        // Ours are documented in the workspace, and a judge limits the size.
        let cuts_docs = self.kind == Kind::Library && self.name.starts_with("contest_");
        Cutter { source: &mut source, features: &self.package.enabled, cuts_docs }
            .visit_file(&syntax);
        if cuts_docs {
            source.cut_comment_lines();
        }

        let mut contents = Contents {
            source: &source,
            items: Vec::new(),
            inline: Vec::new(),
            children: Vec::new(),
        };
        contents.add(&syntax.items, &folder, &file.with_file_name(""));
        let Contents { mut items, inline, children, .. } = contents;
        let uses = items
            .iter()
            .filter_map(|item| if let Item::Use(item) = item { Some(item) } else { None });
        let mut imports = uses.map(Import::new).collect_vec();
        if self.name != "contest_io" {
            imports::cut_tools(&items, &mut imports, &mut source);
        }
        items.retain(|item| !source.is_changed(&item.span().byte_range()));
        let mut tokens = flatten(syntax.to_token_stream());
        tokens.retain(|token| !source.is_changed(&token.place));

        let parent = self.modules.len();
        let is_kept = self.kind != Kind::Library;
        self.modules.push(Module {
            name,
            file: file.into(),
            declaration,
            source,
            tokens,
            items,
            imports,
            inline,
            is_kept,
        });
        for Child { name, file, folder, place, is_public } in children {
            self.load_file(name, &file, folder, Some(Declaration { parent, place, is_public }))?;
        }
        Ok(())
    }
}

struct Child {
    name: String,
    file: PathBuf,
    folder: PathBuf,
    is_public: bool,
    place: Range<usize>,
}

/// What a file holds, gathered through its inline modules.
struct Contents<'a> {
    source: &'a Source,
    items: Vec<Item>,
    inline: Vec<Range<usize>>,
    children: Vec<Child>,
}

impl Contents<'_> {
    /// A `#[path]` starts from `base`.
    fn add(&mut self, items: &[Item], folder: &Path, base: &Path) {
        for item in items.iter().filter(|item| !self.source.is_changed(&item.span().byte_range())) {
            let Item::Mod(ItemMod { attrs, vis, ident, content, .. }) = item else {
                self.items.push(item.clone());
                continue;
            };
            let name = ident.unraw().to_string();
            let inner = folder.join(&name);
            if let Some((braces, items)) = content {
                self.inline.push(
                    braces.span.open().byte_range().end..braces.span.close().byte_range().start,
                );
                self.add(items, &inner, &inner);
                continue;
            }
            let (file, folder) = match path_attribute(attrs).map(|path| base.join(path)) {
                Some(file) => (file.clone(), file.with_file_name("")),
                None if inner.join("mod.rs").exists() => (inner.join("mod.rs"), inner),
                None => (folder.join(format!("{name}.rs")), inner),
            };
            let is_public = matches!(vis, syn::Visibility::Public(_));
            self.children.push(Child {
                name,
                file,
                folder,
                is_public,
                place: item.span().byte_range(),
            });
        }
    }
}

fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    cfg::string(&attribute.meta.require_name_value().ok()?.value)
}

impl Module {
    /// The names of its `#[macro_export]` macros, and where they are defined.
    pub(crate) fn exported_macros(&self) -> impl Iterator<Item = &syn::Ident> {
        self.items.iter().filter_map(|item| match item {
            Item::Macro(rules) if rules.attrs.iter().any(|a| a.path().is_ident("macro_export")) => {
                rules.ident.as_ref()
            }
            _ => None,
        })
    }
}
