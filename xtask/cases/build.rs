//! Writes the macro `of!`, with a rule for each folder in `fixtures`.
//!
//! Cargo runs this again when a fixture changes. A problem needs it only for its tests, so nothing
//! else is rebuilt for that.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../../fixtures");
    let fixtures = Path::new("../../fixtures");
    let mut rules = String::new();
    for problem in names(fixtures)?.iter().filter(|name| fixtures.join(name).is_dir()) {
        let cases: String =
            names(&fixtures.join(problem))?.iter().flat_map(|file| attribute(file)).collect();
        let test = format!(
            "#[rstest::rstest] {cases} fn fixture(#[case] name: &str) {{ $crate::check({problem:?}, name) }}"
        );
        rules +=
            &format!("({problem:?}) => {{ {} }};\n", if cases.is_empty() { "" } else { &test });
    }
    let source = format!(
        "/// A test for each case of the problem of this name.
        #[macro_export] macro_rules! of {{ {rules} ($other:literal) => {{}}; }}"
    );
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("of.rs"), source)
}

fn names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(folder)?.flatten();
    let mut names = Vec::from_iter(entries.flat_map(|entry| entry.file_name().into_string()));
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// rstest's for a case, if `file` is an input.
fn attribute(file: &str) -> Option<String> {
    let small = file.to_ascii_lowercase();
    let stem = small.strip_suffix(".txt").unwrap_or(&small);
    let is_testcase = stem != small
        && stem.starts_with("testcase")
        && !stem.ends_with(".out")
        && !stem.ends_with(".ans");
    let stem = stem.strip_suffix(".in").or(is_testcase.then_some(stem))?;
    let label = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    // The label has to be an identifier, whatever the case is called.
    Some(format!("#[case::in_{label}({:?})]", &file[..stem.len()]))
}
