//! Printing: a buffer for `solve`, and answers of many values or lines.

use std::fmt::{self, Arguments, Display, Write};
use std::sync::Mutex;

/// The text is handed on in pieces of this size.
const PIECE: usize = 1 << 15;

/// What `solve` prints is kept until the end, as a write for each line is slow.
static OUTPUT: Mutex<String> = Mutex::new(String::new());

/// `print!` for a `solve` that [`main!`](crate::main!) runs, with a buffer.
#[macro_export]
macro_rules! out {
    ($($format:tt)+) => { $crate::output::write(format_args!($($format)+), "") };
}

/// `println!` for a `solve` that [`main!`](crate::main!) runs, with a buffer.
#[macro_export]
macro_rules! outln {
    () => { $crate::output::write(format_args!(""), "\n") };
    ($($format:tt)+) => { $crate::output::write(format_args!($($format)+), "\n") };
}

/// Adds `text`, and then `end`, to the output.
pub fn write(text: Arguments, end: &str) {
    let mut output = OUTPUT.lock().unwrap();
    output.write_fmt(text).unwrap();
    output.push_str(end);
}

pub(crate) fn take() -> String {
    std::mem::take(&mut OUTPUT.lock().unwrap())
}

/// What `solve` may return. The parameter only keeps the two cases apart.
#[diagnostic::on_unimplemented(
    message = "main! cannot print a `{Self}`",
    note = "for many values, return `Lines(values)` or `Spaced(values)`, or use `outln!`"
)]
pub trait Answer<const PRINTS: bool>: Sized {
    /// Adds it to the output.
    fn show(self) {}
}

impl Answer<false> for () {}

impl<T: Display> Answer<true> for T {
    fn show(self) {
        write(format_args!("{self}"), "\n");
    }
}

/// An answer of one item to a line. An item that is a tuple or a `Vec` has spaces within it.
///
/// ```
/// # use contest_io::Lines;
/// assert_eq!(Lines(vec![(1, "a"), (-20, "b")]).to_string(), "1 a\n-20 b");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines<T>(pub Vec<T>);

/// An answer of many items on one line.
///
/// ```
/// # use contest_io::Spaced;
/// assert_eq!((1..=3).collect::<Spaced<u8>>().to_string(), "1 2 3");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spaced<T>(pub Vec<T>);

/// What [`Lines`] and [`Spaced`] can hold: numbers, text, and tuples and lists of those.
pub trait Print {
    /// Appends it, as UTF-8.
    #[doc(hidden)]
    fn print(&self, text: &mut Vec<u8>);
}

impl<T: Print> Display for Lines<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(&self.0, b'\n', f)
    }
}

impl<T: Print> Display for Spaced<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_all(&self.0, b' ', f)
    }
}

impl<T> FromIterator<T> for Lines<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T> FromIterator<T> for Spaced<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

fn write_all<T: Print>(items: &[T], gap: u8, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut text = Vec::with_capacity(2 * PIECE);
    for item in items {
        if text.len() >= PIECE {
            out.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)?;
            text.clear();
        }
        item.print(&mut text);
        text.push(gap);
    }
    text.pop();
    out.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
}

/// The eight digits of a value below 10⁸ as bytes from 0 to 9, the first in the lowest.
#[inline]
fn decimal(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8
}

#[inline(always)]
fn print_integer(is_negative: bool, size: u64, text: &mut Vec<u8>) {
    const EIGHT: u64 = 100_000_000;
    const ZEROS: u64 = 0x3030_3030_3030_3030;
    // Writing a fixed length and cutting it back takes no branch.
    let start = text.len();
    text.extend_from_slice(&[b'-'; 32]);
    let room = &mut text[start..][..32];
    let mut length = usize::from(is_negative);
    let mut append = |part: u64, is_first: bool| {
        let digits = decimal(part);
        let zeros = if is_first { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
        room[length..][..8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
        length += 8 - zeros;
    };
    let high = size / EIGHT;
    if high >= EIGHT {
        append(high / EIGHT, true);
        append(high % EIGHT, false);
    } else if high > 0 {
        append(high, true);
    }
    append(size % EIGHT, high == 0);
    text.truncate(start + length);
}

macro_rules! print_with {
    ($($($type:ty),* => $print:expr;)*) => {$($(
        impl Print for $type {
            #[inline]
            fn print(&self, text: &mut Vec<u8>) {
                let print: fn(&Self, &mut Vec<u8>) = $print;
                print(self, text);
            }
        }
    )*)*};
}
print_with! {
    u64 => |value, text| print_integer(false, *value, text);
    i64 => |value, text| print_integer(*value < 0, value.unsigned_abs(), text);
    u8, u16, u32, usize => |value, text| (*value as u64).print(text);
    i8, i16, i32, isize => |value, text| (*value as i64).print(text);
    String, &str => |value, text| text.extend_from_slice(value.as_bytes());
    u128, i128, f32, f64, char, bool => |value, text| value.to_string().print(text);
}

impl<T: Print> Print for Vec<T> {
    fn print(&self, text: &mut Vec<u8>) {
        for item in self {
            item.print(text);
            text.push(b' ');
        }
        text.truncate(text.len() - usize::from(!self.is_empty()));
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    fn print(&self, text: &mut Vec<u8>) {
        self.0.print(text);
        text.push(b' ');
        self.1.print(text);
    }
}

impl<A: Print, B: Print, C: Print> Print for (A, B, C) {
    fn print(&self, text: &mut Vec<u8>) {
        self.0.print(text);
        text.push(b' ');
        self.1.print(text);
        text.push(b' ');
        self.2.print(text);
    }
}

#[cfg(test)]
#[test]
fn integers_print_as_std_prints_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let powers = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
    let random = (0..100_000).map(|_| rng.i64(..) >> rng.u32(..64));
    let values: Vec<i64> = powers.chain(random).chain([i64::MIN, i64::MAX]).collect();
    let plain: Vec<String> = values.iter().map(i64::to_string).collect();
    assert!(Lines(values).to_string() == plain.join("\n"));
    assert_eq!(Lines(vec![vec![u64::MAX, 0], vec![]]).to_string(), "18446744073709551615 0\n");
}
