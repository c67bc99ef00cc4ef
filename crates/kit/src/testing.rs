//! What the tests of every problem crate share.

use std::fmt::{Debug, Write};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use contest_io::{Explain, Limits, Problem};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Generate, Rng};

/// Settings that make a property test repeat itself.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The path of a case's input.
pub fn fixture(name: &str) -> PathBuf {
    let fixtures = Path::new(&from_cargo("CARGO_MANIFEST_DIR")).join("../../fixtures");
    fixtures.join(from_cargo("CARGO_PKG_NAME")).join(name).with_extension("in")
}

/// A case's input.
pub fn load<P: Problem>(name: &str) -> P {
    P::parse(fs::File::open(fixture(name)).unwrap(), Limits::Judge).unwrap()
}

/// A fixture's lines, read without the scanner so that a fault in that cannot agree with itself,
/// and its answer.
pub fn plainly<T: std::str::FromStr<Err: Debug>>(path: &Path) -> (Vec<Vec<T>>, String) {
    let text = fs::read_to_string(path).unwrap();
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let answer =
        ["out", "ans"].iter().find_map(|e| fs::read_to_string(path.with_extension(e)).ok());
    (text.lines().map(numbers).collect(), answer.unwrap().trim().to_owned())
}

/// An input of any shape, in a size near the edges of tiles and vectors.
pub fn inputs<P: Generate + Debug>() -> impl Strategy<Value = P> {
    let sizes = prop_oneof![3..=10usize, 15..=17usize, 30..=34usize, 62..=66usize];
    (0..P::SHAPES.len(), sizes, any::<u64>())
        .prop_map(|(shape, size, seed)| (P::SHAPES[shape].make)(&mut Rng::with_seed(seed), size))
}

/// `text` as some person might have pasted and saved it.
pub fn respelled(text: &str, seed: u64) -> Vec<u8> {
    let rng = &mut Rng::with_seed(seed);
    let gaps =
        [" ", " ", "\t", "   ", ", ", ",", ";", "\u{A0}", "\u{3000}", "\u{200B}", "\u{2003}"];
    let (gap, end) = (gaps[rng.usize(..gaps.len())], ["\n", "\r\n", "\r"][rng.usize(..3)]);
    let mut pick = |choices: &[&'static str]| choices[rng.usize(..choices.len())];
    let mut spelled =
        pick(&["", "", "예제 입력 1\n", "Sample Input 1:\n\n```text\n", "# n = 3\n"]).to_owned();
    let between = pick(&["\n", "\n", " \n  ", "\n\n", "\n# note\n", " "]);
    spelled += &text.lines().map(|line| line.replace(' ', gap)).join(between);
    spelled += pick(&["", "\n", "\n\n \n", "\n```\n"]);
    let spelled = spelled.replace('\n', end).replace('-', pick(&["-", "\u{2212}"]));
    let marked = format!("\u{FEFF}{spelled}");
    match rng.u8(..5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => spelled.into_bytes(),
    }
}

/// `text` with a few stretches replaced by bytes that mean something to a parser, or by any.
pub fn mangled(text: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let telling = prop::sample::select(b"012-,;#`[]{}= \r\n\xFF\xFE\xE2\0".as_slice());
    let patch = prop::collection::vec(prop_oneof![4 => telling, 1 => any::<u8>()], 0..5);
    let text = text.as_bytes().to_vec();
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, patch), 1..6).prop_map(
        move |edits| {
            let mut bytes = text.clone();
            for (place, length, patch) in edits {
                let start = place.index(bytes.len() + 1);
                bytes.splice(start..bytes.len().min(start + length), patch);
            }
            bytes
        },
    )
}

/// Whatever is accepted must be a sound input, and whatever is refused must be safe to print.
pub fn check_bytes<P: Generate + PartialEq + Debug>(bytes: &[u8]) {
    match P::parse(bytes, Limits::Relaxed) {
        Ok(input) => assert_eq!(P::parse(input.to_string().as_bytes(), Limits::Relaxed), Ok(input)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

/// Every shape is legal at every small size.
pub fn check_shapes<P: Generate + Debug>() {
    for (shape, size) in P::SHAPES.iter().cartesian_product(*P::SIZES.start()..=P::SMALL) {
        let input = (shape.make)(&mut Rng::with_seed(size as u64), size);
        let legal =
            P::parse(input.to_string().as_bytes(), Limits::Judge).and_then(|input| input.answer());
        assert!(legal.is_ok(), "{} at {size}: {input}", shape.name);
    }
}

/// The text, the SVG and the JSON.
pub fn forms(explanation: &impl Explain) -> [String; 3] {
    let [mut text, mut svg, mut json] = [const { Vec::new() }; 3];
    explanation.write_text(&mut text, false).unwrap();
    explanation.write_svg(&mut svg).unwrap();
    explanation.write_json(&mut json).unwrap();
    [text, svg, json].map(|form| String::from_utf8(form).unwrap())
}

/// Colour adds nothing but colour, and even with it both pictures stay small.
pub fn check_pictures(explanation: &impl Explain) {
    let ([text, svg, _], mut coloured) = (forms(explanation), Vec::new());
    explanation.write_text(&mut coloured, true).unwrap();
    let coloured = String::from_utf8(coloured).unwrap();
    let mut parts = coloured.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    assert_eq!(parts.fold(first, |plain, part| plain + part.split_once('m').unwrap().1), text);
    assert!((text.len() + 1..50_000).contains(&coloured.len()), "{} bytes of text", coloured.len());
    assert!(svg.len() < 5_000_000, "{} bytes of SVG", svg.len());
}

/// The committed picture is what the program draws.
pub fn check_readme_picture(case: &str, explanation: &impl Explain) {
    let name = from_cargo("CARGO_PKG_NAME");
    assert!(
        fs::read_to_string("picture.svg").unwrap() == forms(explanation)[1],
        "run: cargo run -p {name} -- --explain=svg fixtures/{name}/{case}.in > crates/{name}/picture.svg"
    );
}

/// The crate's own program.
pub fn program() -> Command {
    Command::new(insta_cmd::get_cargo_bin(&from_cargo("CARGO_PKG_NAME")))
}

/// What the program says to each bad input, having checked the status and the empty output.
pub fn refusals(flags: &[&str], inputs: &[(&str, &[u8])]) -> String {
    let mut transcript = String::new();
    for (title, input) in inputs {
        let mut file = tempfile::tempfile().unwrap();
        std::io::Write::write_all(&mut file, input).unwrap();
        std::io::Seek::rewind(&mut file).unwrap();
        let output = program().args(flags).stdin(file).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{title}");
        writeln!(transcript, "## {title}\n{}", String::from_utf8(output.stderr).unwrap()).unwrap();
    }
    transcript
}

/// What Cargo tells a running test about its own crate.
fn from_cargo(variable: &str) -> String {
    std::env::var(variable).expect("Cargo runs the tests")
}
