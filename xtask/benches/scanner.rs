//! The scanner against its rivals, on a file that holds `N M` and then M lines of three numbers.
//!
//! `cargo xtask bench` runs this. The text is in memory, and each reader fills the same array.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use contest_io::Scanner;
use proconio::source::once::OnceSource;

const ROUNDS: usize = 41;

type Reader = fn(&[u8], &mut [[u32; 3]]) -> Result<()>;

fn table(text: &[u8], rows: &mut [[u32; 3]]) -> Result<()> {
    let mut scanner = Scanner::new(text);
    scanner.line("the sizes", |s| Ok((s.int::<u32>("N")?, s.int::<u32>("M")?)))?;
    Ok(scanner.table("line", [(); 3].map(|()| ("a value", 0..=u32::MAX)), rows)?)
}

fn one_by_one(text: &[u8], rows: &mut [[u32; 3]]) -> Result<()> {
    let mut scanner = Scanner::new(text);
    let _sizes = (scanner.int::<u32>("N")?, scanner.int::<u32>("M")?);
    for value in rows.as_flattened_mut() {
        *value = scanner.int("a value")?;
    }
    Ok(())
}

fn split_and_parse(text: &[u8], rows: &mut [[u32; 3]]) -> Result<()> {
    let tokens = str::from_utf8(text)?.split_ascii_whitespace().skip(2);
    for (value, token) in rows.as_flattened_mut().iter_mut().zip(tokens) {
        *value = token.parse()?;
    }
    Ok(())
}

fn with_proconio(text: &[u8], rows: &mut [[u32; 3]]) -> Result<()> {
    let mut source = OnceSource::new(text);
    proconio::input! { from &mut source, _sizes: (u32, u32) }
    for row in rows {
        proconio::input! { from &mut source, a: u32, b: u32, c: u32 }
        *row = [a, b, c];
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name the file to read")?;
    let text = std::fs::read(path)?;
    let readers: [(&str, Reader); 4] = [
        ("Scanner::table", table),
        ("Scanner::int", one_by_one),
        ("split and parse", split_and_parse),
        ("proconio", with_proconio),
    ];
    let mut expected = vec![[0; 3]; str::from_utf8(&text)?.lines().count().saturating_sub(1)];
    split_and_parse(&text, &mut expected)?;

    let mut rows = expected.clone();
    let mut seconds = [const { Vec::new() }; 4];
    for _ in 0..ROUNDS {
        for ((name, read), seconds) in readers.iter().zip(&mut seconds) {
            rows.fill([0; 3]);
            let start = Instant::now();
            read(black_box(&text), &mut rows)?;
            seconds.push(start.elapsed().as_secs_f64());
            ensure!(rows == expected, "{name} read other numbers");
        }
    }
    for ((name, _), own) in readers.iter().zip(&seconds) {
        let speed = text.len() as f64 / 1e6 / median(own.clone());
        let ratio = median(own.iter().zip(&seconds[0]).map(|(own, first)| own / first).collect());
        println!("  {name:<16} {speed:>6.0} MB/s  {ratio:>5.2}× the time of the first");
    }
    Ok(())
}
