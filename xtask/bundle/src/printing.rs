//! Keeps what std prints in order with contest-io's buffer, on a judge of any system.
//!
//! std's macros give way to stand-ins that empty the buffer first. A handle from `stdout()` has no
//! stand-in, so a program that takes one does without the buffer.

use anyhow::Result;

use crate::packages::Crate;
use crate::source::has;

pub(crate) const STAND_INS: &str = "crate::contest_io::output::ordered";
const LIBRARY: &str = "contest_io";

/// The macros of std that each crate has to do without. One that defines its own keeps that.
pub(crate) fn replaced_macros(crates: &[Crate], files: &[syn::File]) -> Vec<Vec<&'static str>> {
    let names_library = |(own, file): (&Crate, &syn::File)| {
        own.libraries.iter().any(|(alias, name)| name == LIBRARY && has(file, &[alias]))
    };
    let has_buffer = crates.iter().zip(files).any(names_library);
    let replaced = |file| {
        let is_replaced = |name: &&str| has_buffer && !has(file, &["macro_rules", "!", name]);
        ["print", "println"].into_iter().filter(is_replaced).collect()
    };
    files.iter().map(replaced).collect()
}

/// The index of contest-io, if another crate takes a handle.
pub(crate) fn overtaken_library(crates: &[Crate], texts: &[String]) -> Result<Option<usize>> {
    for (_, text) in crates.iter().zip(texts).filter(|(own, _)| own.name != LIBRARY) {
        if has(&syn::parse_file(text)?, &["stdout", "(", ")"]) {
            return Ok(crates.iter().position(|own| own.name == LIBRARY));
        }
    }
    Ok(None)
}
