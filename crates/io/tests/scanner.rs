//! The scanner, through its public methods.

use std::fmt::Debug;
use std::io::{self, ErrorKind, Read};

use contest_io::{Integer, Result, Scanner};
use itertools::Itertools;
use rstest::rstest;

/// Numbers near the end of the input miss the fast path.
const PADDING: &str = "and enough text after it to fill three words";

/// Gives its bytes a few at a time, with an interrupted call before each piece.
struct Pieces<'a> {
    rest: &'a [u8],
    size: usize,
    interrupt: bool,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupt = !self.interrupt;
        if self.interrupt {
            return Err(ErrorKind::Interrupted.into());
        }
        let size = self.size.min(buffer.len());
        self.rest.read(&mut buffer[..size])
    }
}

fn in_pieces(text: &[u8], size: usize) -> Scanner<'_> {
    Scanner::new(Pieces { rest: text, size, interrupt: false }).numbers_only()
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[rstest]
#[case(u8::MIN, u8::MAX, "-1", "256")]
#[case(i8::MIN, i8::MAX, "-129", "128")]
#[case(u16::MIN, u16::MAX, "-1", "65536")]
#[case(i16::MIN, i16::MAX, "-32769", "32768")]
#[case(u32::MIN, u32::MAX, "-1", "4294967296")]
#[case(i32::MIN, i32::MAX, "-2147483649", "2147483648")]
#[case(u64::MIN, u64::MAX, "-1", "18446744073709551616")]
#[case(i64::MIN, i64::MAX, "-9223372036854775809", "9223372036854775808")]
#[case(usize::MIN, usize::MAX, "-1", "18446744073709551616")]
#[case(u128::MIN, u128::MAX, "-1", "340282366920938463463374607431768211456")]
#[case(
    i128::MIN,
    i128::MAX,
    "-170141183460469231731687303715884105729",
    "170141183460469231731687303715884105728"
)]
fn every_width_reads_up_to_its_limits<T: Integer + Debug>(
    #[case] least: T,
    #[case] most: T,
    #[case] below: &str,
    #[case] above: &str,
) {
    for outside in [below, above] {
        let text = format!("{least} {most} {outside} {PADDING}");
        let mut scanner = Scanner::new(text.as_bytes());
        assert_eq!((scanner.int("x"), scanner.int("x")), (Ok(least), Ok(most)));
        assert_eq!(scanner.int::<T>("x").unwrap_err().expected(), format!("x ({least} to {most})"));
    }
}

#[rstest]
fn numbers_of_every_length_are_read_and_their_lines_counted(
    #[values(" ", "\n", "\r\n", "\r", " \n")] gap: &str,
) {
    let numbers = (0..30)
        .map(|cut| 987_654_321_098_765_432_109_876_543_210 / 10_i128.pow(cut))
        .flat_map(|number| [number, -number])
        .collect_vec();
    let text = format!("{}{gap}{PADDING}", numbers.iter().join(gap));
    let mut scanner = Scanner::new(text.as_bytes());
    for &number in &numbers {
        assert_eq!(scanner.int("x"), Ok(number));
    }
    let error = scanner.int::<i128>("x").unwrap_err();
    let place = if gap == " " { (1, text.len() - PADDING.len() + 1) } else { (61, 1) };
    assert_eq!(error.line().zip(error.column()), Some(place));
}

#[rstest]
fn a_line_does_not_borrow_from_the_next(#[values("\n", "\r\n")] line_end: &str) {
    let text = format!("1{line_end}2 {PADDING}");
    let pair = Scanner::new(text.as_bytes())
        .line("a pair", |s| Ok((s.int::<u8>("a")?, s.int::<u8>("b")?)));
    assert_eq!(pair.unwrap_err().found(), "the end of the line");
}

#[rstest]
fn what_is_no_integer_is_refused(
    #[values("1.5", "1e3", "0x1F", "-", "+", "--1", "1-", "1_0", "1,2", "#1")] token: &str,
) {
    let text = format!("7 {token} {PADDING}");
    let mut scanner = Scanner::new(text.as_bytes());
    assert_eq!(scanner.int("x"), Ok(7));
    let error = scanner.int::<i64>("x").unwrap_err();
    assert_eq!((error.found(), error.column()), (format!("`{token}`").as_str(), Some(3)));
}

#[rstest]
fn look_alikes_are_pointed_out(#[values("\u{2013}1", "\u{FF0D}1", "\u{FF11}")] token: &str) {
    let error = Scanner::new(token.as_bytes()).int::<i8>("x").unwrap_err();
    assert!(format!("{error:?}").contains("retype"), "{error:?}");
}

#[test]
fn words_keep_what_numbers_would_skip() -> Result<()> {
    let long = "x".repeat(300_000);
    let text = format!("Sample #..#\u{3000}a,b;[c]\r\n한글 {long}\n  two  words \u{A0}\nlast");
    let mut scanner = Scanner::new(text.as_bytes());
    for word in ["Sample", "#..#", "a,b;[c]", "한글", &long] {
        assert_eq!(scanner.word("a word")?, word);
    }
    assert_eq!(scanner.text("a name")?, "two  words");
    assert!(!scanner.at_end()?);
    assert_eq!(scanner.text("a name")?, "last");
    assert!(scanner.at_end()?);
    assert_eq!(scanner.word("a word").unwrap_err().found(), "the end of the input");
    Ok(())
}

#[test]
fn an_endless_stream_of_nuls_is_no_word() {
    assert_eq!(Scanner::new(io::repeat(0)).word("a word").unwrap_err().found(), r"`\0`");
}

#[test]
fn a_failed_read_is_not_the_end_of_a_number() {
    let error = Scanner::new("12".as_bytes().chain(Broken)).int::<u8>("x").unwrap_err();
    assert_eq!(error.found(), "this error: the disk is gone");
}

#[test]
fn utf16_that_is_cut_short_is_not_read_as_a_shorter_number() {
    let error = Scanner::new(&b"\xFF\xFE1\x002"[..]).int::<u8>("x").unwrap_err();
    assert_eq!(error.found(), "`1\u{FFFD}`");
}

#[rstest]
fn zero_may_have_a_minus_in_any_type(#[values("-0", "\u{2212}0")] token: &str) {
    assert_eq!(Scanner::new(token.as_bytes()).int::<u8>("x"), Ok(0));
}

/// An interactor would not send more.
#[rstest]
#[case("5", |s: &mut Scanner| s.line("the size", |s| s.int::<u8>("N")).map(drop))]
#[case("-1", |s: &mut Scanner| s.int::<i8>("N").map(drop))]
#[case("0.5", |s: &mut Scanner| s.float("x", 0.0..=1.0, 1).map(drop))]
#[case("<", |s: &mut Scanner| s.tag("the reply", &["<", "<="]).map(drop))]
#[case("예", |s: &mut Scanner| s.word("the reply").map(drop))]
#[case("too high ", |s: &mut Scanner| s.text("the reply").map(drop))]
#[case("1 2 3", |s: &mut Scanner| s.row("a row", 0..=9, &mut [0; 3]))]
#[case(".#", |s: &mut Scanner| s.grid(1, 2, ".#", "").map(drop))]
#[case("1 2", |s: &mut Scanner| s.tree(2).map(drop))]
#[case("", |s: &mut Scanner| s.line("a list", |s| s.list("A", 0, 0..=9)).map(drop))]
fn nothing_is_read_past_the_line_that_is_asked_for(
    #[case] line: &str,
    #[case] read: fn(&mut Scanner) -> Result<()>,
    #[values("\n", "\r\n")] end: &str,
) {
    let line = format!("{line}{end}");
    let mut scanner = Scanner::new(line.as_bytes().chain(line.as_bytes()).chain(Broken));
    if line.starts_with('5') {
        scanner = scanner.numbers_only();
    }
    assert_eq!([read(&mut scanner), read(&mut scanner)], [Ok(()), Ok(())]);
}

type Parsed = (Vec<i8>, Vec<[u32; 3]>);

fn read(mut scanner: Scanner, cells: usize, lines: usize) -> Result<Parsed> {
    let (mut row, mut table) = (vec![0; cells], vec![[0; 3]; lines]);
    scanner.line("the header", |s| s.int::<u8>("N"))?;
    scanner.row("the row", -9..=20, &mut row)?;
    scanner.table("line", [(); 3].map(|()| ("a value", 0..=u32::MAX)), &mut table)?;
    scanner.finish().map(|()| (row, table))
}

fn example(cells: usize, lines: u32) -> (Parsed, String) {
    let row =
        (0..cells).map(|i| if i % 97 == 50 { 17 } else { (i * i % 7) as i8 - 2 }).collect_vec();
    let table = (0..lines)
        .map(|i| {
            [i, i * 7919 % 1000, 3u32.pow(i % 21).min(if i % 5 == 0 { u32::MAX } else { 99_999 })]
        })
        .collect_vec();
    let lines = table.iter().map(|line| line.iter().join(" ")).join("\n");
    let text = format!("# 😀\n1\n{}\n{lines}\n", row.iter().join(" "));
    ((row, table), text)
}

#[rstest]
fn pieces_of_every_size_read_the_same(
    #[values("\n", "\r\n", "\r")] end: &str,
    #[values(false, true)] utf16: bool,
) {
    let (parsed, text) = example(150, 40);
    let text = format!("\u{FEFF}{}", text.replace('\n', end));
    let bytes = if utf16 {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else {
        text.into_bytes()
    };
    for size in 1..=bytes.len() {
        assert_eq!(
            read(in_pieces(&bytes, size), 150, 40).as_ref(),
            Ok(&parsed),
            "pieces of {size}"
        );
    }
}

#[rstest]
fn a_fault_is_placed_exactly_however_far_in(
    #[values(1, 13, 4096, usize::MAX)] size: usize,
    #[values("\n", "\r\n")] end: &str,
) {
    let text = example(60_000, 12_000).1.replace('\n', end);
    for offset in (20..text.len()).step_by(20_011) {
        let start = offset + text[offset..].find(' ').unwrap() + 1;
        let damaged = format!("{}\u{A0}x{}", &text[..start], &text[start..]);
        let error = read(in_pieces(damaged.as_bytes(), size), 60_000, 12_000).unwrap_err();
        let line = text[..start].matches('\n').count() + 1;
        let column = start - text[..start].rfind('\n').unwrap() + 1;
        assert_eq!((error.line(), error.column()), (Some(line), Some(column)));
        assert_eq!(Err(error), read(in_pieces(damaged.as_bytes(), 777), 60_000, 12_000));
    }
}

#[test]
fn a_row_inside_a_line_is_part_of_it() {
    let list = |s: &mut Scanner| {
        let mut values = vec![0; s.int("k")?];
        s.row("values", 0..=9, &mut values).map(|()| values)
    };
    let mut scanner = Scanner::new("2 3 4\n2 5 6\n7".as_bytes());
    assert_eq!(scanner.line("list 1", list), Ok(vec![3, 4]));
    let error = scanner.line("list 2", |s| list(s).and_then(|_| s.int::<u8>("a tail")));
    assert_eq!(error.unwrap_err().found(), "the end of the line");
}
