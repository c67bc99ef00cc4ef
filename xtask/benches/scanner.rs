//! The scanner and the printer against their rivals, with the text in memory.
//!
//! `cargo xtask bench` runs this, on a file that holds `N M` and then M lines of three numbers.

use std::hint::black_box;
use std::io::{self, BufWriter, Read, Write};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use contest_io::runtime::{Reader, Tokens};
use contest_io::{Lines, Scanner};
use fastrand::Rng;
use itertools::Itertools;
use proconio::source::once::OnceSource;

const ROUNDS: usize = 21;
const COUNT: usize = 2_000_000;

/// It returns a checksum of what it has read.
type Entrant<'a> = (&'a str, &'a dyn Fn() -> Result<i64>);

fn checksum(sum: i64, value: i64) -> i64 {
    sum.wrapping_mul(3).wrapping_add(value)
}

/// The reader that contestants paste: a buffer, and a digit loop that checks nothing.
struct DigitLoop<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
}

impl DigitLoop<'_> {
    #[inline]
    fn byte(&mut self) -> u8 {
        if self.at == self.end {
            self.at = 0;
            self.end = self.source.read(&mut self.buffer).unwrap_or(0);
            if self.end == 0 {
                return 0;
            }
        }
        self.at += 1;
        self.buffer[self.at - 1]
    }

    #[inline]
    fn int(&mut self) -> i64 {
        let mut byte = self.byte();
        while byte < b'-' {
            byte = self.byte();
        }
        let is_negative = byte == b'-';
        if is_negative {
            byte = self.byte();
        }
        let mut value = 0;
        while byte >= b'0' {
            value = value * 10 + i64::from(byte - b'0');
            byte = self.byte();
        }
        if is_negative { -value } else { value }
    }
}

/// An entrant that reads `$text` with a block, and then sums up the values that it holds.
macro_rules! block {
    ($text:expr, { $($block:tt)* } $input:ident => $values:expr) => {
        || {
            contest_io::input! { $($block)* }
            let (mut scanner, mut test) = (Scanner::new(&$text[..]), None);
            Input::read_tests(&mut Reader::new(&mut scanner)?, &mut |input| test = Some(input))?;
            let $input = test.context("the block has one test")?;
            Ok($values)
        }
    };
}

/// The same with `read!`, which reads as a bundle's `input!` does. Its source is the text.
macro_rules! statement {
    ($text:expr, { $($block:tt)* } => $values:expr) => {
        || {
            let mut tokens = Tokens::new(black_box(&$text[..]));
            contest_io::__let! { tokens $($block)* }
            Ok($values)
        }
    };
}

/// The checksum of some tuples, and of the values that are left over.
fn total<const K: usize>(tuples: Vec<impl Into<[i64; K]>>, rest: Vec<i64>) -> i64 {
    let sum = tuples.into_iter().fold(0, |sum, tuple| tuple.into().into_iter().fold(sum, checksum));
    rest.into_iter().fold(sum, checksum)
}

/// Races the readers on `count` values. `more` are those that suit only this text.
fn race_readers(title: &str, text: &[u8], count: usize, more: &[Entrant]) -> Result<()> {
    let digit_loop = || {
        let mut source = text;
        let mut reader =
            DigitLoop { source: black_box(&mut source), buffer: vec![0; 1 << 16], at: 0, end: 0 };
        Ok((0..count).map(|_| reader.int()).fold(0, checksum))
    };
    let one_by_one = || {
        let mut scanner = Scanner::new(black_box(text));
        (0..count).try_fold(0, |sum, _| Ok(checksum(sum, scanner.int("a value")?)))
    };
    let list = || {
        Ok(Scanner::new(text)
            .list("a value", count, i64::MIN..=i64::MAX)?
            .into_iter()
            .fold(0, checksum))
    };
    let counted = [format!("{count}\n").as_bytes(), text].concat();
    let kept_one_by_one = || {
        let mut scanner = Scanner::new(black_box(text));
        let mut values = Vec::with_capacity(count);
        for _ in 0..count {
            values.push(scanner.int("a value")?);
        }
        Ok(values.into_iter().fold(0, checksum))
    };
    let block =
        block!(counted, { n: usize; a: [i64; n] } input => input.a.into_iter().fold(0, checksum));
    let limited_block = block!(counted, { n: usize; a: [i64 in i64::MIN..=i64::MAX; n] }
        input => input.a.into_iter().fold(0, checksum));
    let block_of_pairs = block!(counted, { n: usize; a: [(i64, i64); n / 2]; rest: [i64; n % 2] }
        input => total(input.a, input.rest));
    let block_of_triples = block!(counted, { n: usize; a: [(i64, i64, i64); n / 3]; rest: [i64; n % 3] }
        input => total(input.a, input.rest));
    let statement = statement!(text, { a: [i64; count] } => a.into_iter().fold(0, checksum));
    let statement_of_pairs =
        statement!(text, { a: [(i64, i64); count / 2], rest: [i64; count % 2] } => total(a, rest));
    let statement_of_triples = statement!(text, { a: [(i64, i64, i64); count / 3], rest: [i64; count % 3] }
        => total(a, rest));
    let split = || {
        let mut tokens = str::from_utf8(text)?.split_ascii_whitespace();
        tokens.try_fold(0, |sum, token| Ok(checksum(sum, token.parse()?)))
    };
    let with_proconio = || {
        let mut source = OnceSource::new(text);
        let mut value = |_| {
            proconio::input! { from &mut source, value: i64 }
            value
        };
        Ok((0..count).map(&mut value).fold(0, checksum))
    };
    let usual: [Entrant; 13] = [
        ("a digit loop", &digit_loop),
        ("int", &one_by_one),
        ("list", &list),
        ("int into a Vec", &kept_one_by_one),
        ("input!", &block),
        ("input! with limits", &limited_block),
        ("input! of pairs", &block_of_pairs),
        ("input! of triples", &block_of_triples),
        ("read!", &statement),
        ("read! of pairs", &statement_of_pairs),
        ("read! of triples", &statement_of_triples),
        ("split and parse", &split),
        ("proconio", &with_proconio),
    ];
    race(&format!("reading {title}"), &[&usual, more].concat())
}

fn race_printers(title: &str, values: &[i64]) -> Result<()> {
    let out = || BufWriter::new(black_box(Box::new(io::sink()) as Box<dyn Write>));
    let one_by_one = || {
        let mut out = out();
        Ok(values.iter().try_for_each(|value| writeln!(out, "{value}")).map(|()| 0)?)
    };
    let lines = || Ok(writeln!(out(), "{}", Lines(values.iter().copied())).map(|()| 0)?);
    race(&format!("printing {title}"), &[("writeln!", &one_by_one), ("Lines", &lines)])
}

/// Prints each entrant's speed-up over the first: the median of the ratios, round by round.
fn race(title: &str, entrants: &[Entrant]) -> Result<()> {
    let expected = entrants[0].1()?;
    let mut seconds = vec![Vec::new(); entrants.len()];
    for _ in 0..ROUNDS {
        for ((name, run), seconds) in entrants.iter().zip(&mut seconds) {
            let start = Instant::now();
            ensure!(run()? == expected, "{name} read other numbers");
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    let speed_ups = entrants.iter().zip(&seconds).skip(1).map(|((name, _), own)| {
        let ratios = seconds[0].iter().zip(own).map(|(first, own)| first / own);
        format!("{name} {:.2}×", ratios.sorted_by(f64::total_cmp).collect_vec()[ROUNDS / 2])
    });
    println!("  {title}, over {}: {}", entrants[0].0, speed_ups.format(", "));
    Ok(())
}

fn main() -> Result<()> {
    let text = std::fs::read(std::env::args_os().nth(1).context("name the file to read")?)?;
    let lines = str::from_utf8(&text)?.lines().count().saturating_sub(1);
    let table = || {
        let mut scanner = Scanner::new(&text[..]);
        let sizes = scanner.line("the sizes", |s| s.list("a size", 2, 0..=u32::MAX))?;
        let mut rows = vec![[0; 3]; lines];
        scanner.table("line", [(); 3].map(|()| ("a value", 0..=u32::MAX)), &mut rows)?;
        Ok(sizes.iter().chain(rows.as_flattened()).map(|&value| value.into()).fold(0, checksum))
    };
    race_readers("that input", &text, 2 + 3 * lines, &[("table", &table)])?;

    type Draw = fn(&mut Rng) -> i64;
    let kinds: [(&str, Draw); 4] = [
        ("small", |rng| rng.i64(1..=100_000)),
        ("signed", |rng| rng.i64(-1_000_000_000..=1_000_000_000)),
        ("long", |rng| rng.i64(0..=10i64.pow(18))),
        ("mixed", |rng| {
            let digits = rng.u32(1..=18);
            rng.i64(0..=10i64.pow(digits))
        }),
    ];
    let mut rng = Rng::with_seed(1);
    for (kind, draw) in kinds {
        let values: Vec<i64> = (0..COUNT).map(|_| draw(&mut rng)).collect();
        let text = format!("{}\n", Lines(values.iter().tuples::<(_, _)>()));
        race_readers(kind, text.as_bytes(), COUNT, &[])?;
        race_printers(kind, &values)?;
    }
    Ok(())
}
