//! Cuts what rustc finds unused, until it finds no more.
//!
//! rustc reports an unused type, but not its `impl` blocks or its imports. Once the type is cut, it
//! reports those as errors, and they follow. Any other error shows that a cut was wrong, and it is
//! undone. So each step ends in a text that compiles.
//!
//! While this goes on, a cut is made of spaces, so that every part keeps its place.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;

use crate::compiler::{Compiler, Diagnostic, errors};
use crate::inactive;
use crate::parts::{Kind, Part, parts};
use crate::source::{flatten, with_surroundings, words};

/// The errors for a name that is not found: a trait, a type, a value, an import, a path, a method.
const NOT_FOUND: [&str; 8] =
    ["E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0531", "E0599"];
/// Those for a method, a type or a constant that its trait does not have.
const NOT_IN_TRAIT: [&str; 3] = ["E0407", "E0437", "E0438"];
/// Attributes by which code has an effect though nothing names it.
const REACH_OUT: [&str; 3] = ["global_allocator", "no_mangle", "link_section"];
/// Undoing a cut takes a few runs of rustc, and a library full of macros would take minutes.
const MOST_FAILURES: usize = 4;

/// Indices of parts.
type Parts = BTreeSet<usize>;

/// The inner error is the compiler's.
pub(crate) fn trimmed(
    text: &str,
    libraries: &[&str],
    compiler: Compiler,
) -> Result<Result<String, String>> {
    let unused = compiler.check(text)?;
    if unused.iter().any(Diagnostic::is_error) {
        return Ok(Err(errors(&unused)));
    }
    let file = syn::parse_str(text)?;
    let parts = parts(&file);
    let inactive = inactive::places(&file, &parts)?;
    let mut trimmer = Trimmer {
        text,
        parts: &parts,
        by_name: parts
            .iter()
            .enumerate()
            .map(|(index, part)| (&*part.name, index))
            .into_group_map(),
        libraries,
        compiler,
        cut: Parts::new(),
        kept: Parts::new(),
        failures: 0,
        unused,
    };
    loop {
        let left = trimmer.blanked(&trimmer.cut);
        let mut batch = trimmer.reported();
        inactive::spare(&mut batch, &left, &parts, &inactive);
        batch.extend(trimmer.unnamed(&left)?);
        if batch.is_empty() {
            return Ok(Ok(trimmer.finish()));
        }
        trimmer.try_to_cut(&Vec::from_iter(batch))?;
    }
}

struct Trimmer<'a> {
    text: &'a str,
    parts: &'a [Part],
    by_name: HashMap<&'a str, Vec<usize>>,
    libraries: &'a [&'a str],
    compiler: Compiler<'a>,
    /// The text compiles without these, and rustc then finds that `unused`.
    cut: Parts,
    unused: Vec<Diagnostic>,
    /// What turned out to be needed after all.
    kept: Parts,
    /// How often a cut had to be undone.
    failures: usize,
}

impl Trimmer<'_> {
    /// The parts that rustc calls unused.
    fn reported(&self) -> Parts {
        let found = self.parts_in(&self.unused).filter(|&(lint, start, index)| {
            let part = &self.parts[index];
            match (lint, part.kind) {
                ("unused_imports", Kind::Import) | ("unused_macro_rules", Kind::MacroArm) => true,
                ("dead_code", Kind::MacroCall) => self.is_idle(part, &self.cut),
                // It may also be about something inside the part, such as a field.
                ("dead_code" | "unused_macros", _) => start == part.name_start,
                _ => false,
            }
        });
        found.map(|(.., index)| index).filter(|index| !self.kept.contains(index)).collect()
    }

    /// The libraries, and their modules, that nothing else in `left` names. rustc misses these if
    /// they hold inactive code, or an `impl` for a reference.
    fn unnamed(&self, left: &str) -> Result<Parts> {
        let tokens = flatten(syn::parse_str(left)?);
        let is_named = |module: &Part| {
            tokens.iter().any(|token| match module.contains(&token.place) {
                true => REACH_OUT.contains(&&*token.text),
                false => token.text.trim_start_matches("r#") == module.name,
            })
        };
        let is_unused = |module: &Part| {
            let is_library = module.parent.is_none();
            let lends_macros = left[module.place.clone()].starts_with("#[macro_use]");
            self.library_of(module).is_some()
                && !is_named(module)
                && (is_library || !lends_macros && self.is_idle(module, &self.cut))
        };
        let modules = self.parts.iter().positions(|part| part.kind == Kind::Module);
        let open = modules.filter(|index| !self.cut.contains(index) && !self.kept.contains(index));
        Ok(open.filter(|&index| is_unused(&self.parts[index])).collect())
    }

    fn library_of(&self, part: &Part) -> Option<&Part> {
        let top = self.parts.iter().find(|top| top.contains(&part.place));
        top.filter(|top| top.kind == Kind::Module && self.libraries.contains(&&*top.name))
    }

    /// Cuts `batch`, or else finds something in it that has to be kept.
    fn try_to_cut(&mut self, batch: &[usize]) -> Result<()> {
        let wanted = batch.iter().filter(|index| !self.kept.contains(index));
        let (cut, mut said) = self.with_dependants(wanted.chain(&self.cut).copied().collect())?;
        if !said.iter().any(Diagnostic::is_error) {
            (self.cut, self.unused) = (cut, said);
            return Ok(());
        }
        said.retain(Diagnostic::is_error);
        self.failures += 1;
        if self.failures > MOST_FAILURES {
            self.keep_modules_with(&said);
        }
        self.kept.extend(self.named_by(&said, batch));
        match batch {
            _ if batch.iter().any(|index| self.kept.contains(index)) => {}
            [only] => _ = self.kept.insert(*only),
            _ => {
                for half in batch.chunks(batch.len().div_ceil(2)) {
                    self.try_to_cut(half)?;
                }
            }
        }
        Ok(())
    }

    /// The parts in `batch` whose names the errors quote. For a call, any of its words will do.
    fn named_by(&self, errors: &[Diagnostic], batch: &[usize]) -> Parts {
        let quoted = errors.iter().flat_map(|error| error.message.split('`').skip(1).step_by(2));
        let quoted: BTreeSet<_> = quoted.collect();
        let is_named = |part: &Part| match part.kind {
            Kind::MacroCall => {
                words(&self.text[part.place.clone()]).any(|(_, word)| quoted.contains(word))
            }
            _ => quoted.contains(&*part.name),
        };
        batch.iter().copied().filter(|&index| is_named(&self.parts[index])).collect()
    }

    /// Gives up on each library, or module at the top, that has one of the errors.
    fn keep_modules_with(&mut self, errors: &[Diagnostic]) {
        for place in errors.iter().flat_map(Diagnostic::places) {
            let Some(top) = self.parts.iter().find(|part| part.contains(&place)) else { continue };
            self.kept.extend(self.parts.iter().positions(|part| top.contains(&part.place)));
        }
    }

    /// Adds what makes no sense without `cut`. It also returns what rustc says in the end.
    fn with_dependants(&self, mut cut: Parts) -> Result<(Parts, Vec<Diagnostic>)> {
        loop {
            self.add_emptied(&mut cut);
            let said = self.compiler.check(&self.blanked(&cut))?;
            let broken = self.parts_in(&said).filter(|&(code, _, index)| {
                let part = &self.parts[index];
                match part.kind {
                    Kind::TraitImplMember => NOT_IN_TRAIT.contains(&code),
                    _ if !NOT_FOUND.contains(&code)
                        || self.kept.contains(&index) && part.kind != Kind::Import =>
                    {
                        false
                    }
                    Kind::Import | Kind::Impl | Kind::TraitImpl => true,
                    Kind::MacroCall => self.is_idle(part, &cut),
                    _ => false,
                }
            });
            let broken: Parts = broken.map(|(.., index)| index).collect();
            if broken.is_subset(&cut) {
                return Ok((cut, said));
            }
            cut.extend(broken);
        }
    }

    /// For each place in `said`: the code of the message, where it starts, and its innermost part.
    fn parts_in<'a>(
        &self,
        said: &'a [Diagnostic],
    ) -> impl Iterator<Item = (&'a str, usize, usize)> {
        let places = said.iter().flat_map(|said| said.places().map(|place| (said.code(), place)));
        places.filter_map(|(code, place)| {
            Some((code, place.start, self.parts.iter().rposition(|part| part.contains(&place))?))
        })
    }

    /// Adds what is inside a part that is cut, and each container that has nothing left.
    fn add_emptied(&self, cut: &mut Parts) {
        for (index, part) in self.parts.iter().enumerate() {
            cut.extend(part.parent.filter(|parent| cut.contains(parent)).map(|_| index));
        }
        let had_parts: Parts = self.parts.iter().filter_map(|part| part.parent).collect();
        let mut has_parts = Parts::new();
        for (index, part) in self.parts.iter().enumerate().rev() {
            let is_container =
                matches!(part.kind, Kind::Module | Kind::Import | Kind::Impl | Kind::Macro);
            if is_container && had_parts.contains(&index) && !has_parts.contains(&index) {
                cut.insert(index);
            }
            has_parts.extend(part.parent.filter(|_| !cut.contains(&index)));
        }
    }

    /// Whether nothing can change without an error if a call or a module goes. An `impl Drop` could,
    /// but each `impl` names a type or a trait of its crate, and `whole` names none left outside it.
    fn is_idle(&self, whole: &Part, cut: &Parts) -> bool {
        let library = self.library_of(whole);
        let is_near = |part: &&Part| {
            !whole.contains(&part.place) && library.is_none_or(|own| own.contains(&part.place))
        };
        let mut seen = BTreeSet::new();
        let mut unread = vec![whole];
        while let Some(part) = unread.pop() {
            let fresh =
                words(&self.text[part.place.clone()]).filter(|(_, word)| seen.insert(*word));
            let named = fresh.filter_map(|(_, word)| self.by_name.get(word)).flatten();
            let left = named.filter(|index| !cut.contains(index)).map(|&index| &self.parts[index]);
            for named in left.filter(is_near) {
                match named.kind {
                    Kind::Type => return false,
                    Kind::Macro | Kind::Alias | Kind::Import => unread.push(named),
                    _ => {}
                }
            }
        }
        true
    }

    fn blanked(&self, cut: &Parts) -> String {
        let mut text = self.text.to_owned();
        for place in self.outermost(cut) {
            let has_comma = text[place.end..].trim_start().starts_with(',');
            let end = text[place.end..]
                .find(',')
                .filter(|_| has_comma)
                .map_or(place.end, |at| place.end + at + 1);
            text.replace_range(place.start..end, &" ".repeat(end - place.start));
        }
        text
    }

    fn finish(&self) -> String {
        let mut text = self.text.to_owned();
        for place in self.outermost(&self.cut) {
            text.replace_range(with_surroundings(&text, place), "");
        }
        text
    }

    /// The places to cut, from the last to the first.
    fn outermost(&self, cut: &Parts) -> impl Iterator<Item = Range<usize>> {
        let parts = cut.iter().rev().map(|&index| &self.parts[index]);
        parts
            .filter(|part| part.parent.is_none_or(|up| !cut.contains(&up)))
            .map(|part| part.place.clone())
    }
}
