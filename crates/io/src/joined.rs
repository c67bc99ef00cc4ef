//! Answers of many values or lines.

use std::any::type_name;
use std::fmt::{self, Display};
use std::io::Write;
use std::mem::transmute_copy;

/// An answer of one item to a line. An item that is a tuple or a `Vec` has spaces within it.
///
/// ```
/// # use contest_io::{Lines, Spaced};
/// assert_eq!(Lines([(1, "a"), (-20, "b")]).to_string(), "1 a\n-20 b");
/// assert_eq!(Lines((1..=2).map(|n| Spaced(0..n))).to_string(), "0\n0 1");
/// ```
#[allow(non_snake_case)]
pub fn Lines<Form>(items: impl IntoIterator<Item: Print<Form>>) -> Joined<b'\n'> {
    Joined::new(items)
}

/// An answer of many items on one line.
///
/// ```
/// # use contest_io::Spaced;
/// assert_eq!(Spaced(["a", "b"].iter().rev()).to_string(), "b a");
/// assert_eq!((1..=3).collect::<Spaced<u8>>().to_string(), "1 2 3");
/// ```
#[allow(non_snake_case)]
pub fn Spaced<Form>(items: impl IntoIterator<Item: Print<Form>>) -> Joined<b' '> {
    Joined::new(items)
}

/// What [`Lines()`] makes of items of type `T`. They can also be collected into it.
pub type Lines<T> = <T as Item>::Joined<b'\n'>;
/// What [`Spaced()`] makes of items of type `T`. They can also be collected into it.
pub type Spaced<T> = <T as Item>::Joined<b' '>;

/// The text does not depend on the type of its items, and so outlives what they borrow.
pub trait Item {
    type Joined<const GAP: u8>;
}

impl<T> Item for T {
    type Joined<const GAP: u8> = Joined<GAP>;
}

/// Items as text, with `GAP` between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Joined<const GAP: u8>(Vec<u8>);

impl<const GAP: u8> Joined<GAP> {
    fn new<Form>(items: impl IntoIterator<Item: Print<Form>>) -> Self {
        let mut text = Vec::new();
        for item in items {
            item.print(&mut text);
            text.push(GAP);
        }
        text.pop();
        Self(text)
    }
}

impl<const GAP: u8> Display for Joined<GAP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl<T: Display, const GAP: u8> FromIterator<T> for Joined<GAP> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::new(items)
    }
}

/// Anything with `Display`, and tuples and lists of those. The parameter only keeps them apart.
pub trait Print<Form> {
    /// Appends it, as UTF-8.
    fn print(self, text: &mut Vec<u8>);
}

impl<T: Display> Print<()> for T {
    #[inline(always)]
    #[allow(unsafe_code)]
    fn print(self, text: &mut Vec<u8>) {
        // SAFETY: only a primitive type has a name without a path, so each copy keeps its type.
        // `Any` would tell the same, but not of a type that borrows.
        let value: i128 = unsafe {
            match type_name::<T>() {
                "i32" => transmute_copy::<T, i32>(&self).into(),
                "u32" => transmute_copy::<T, u32>(&self).into(),
                "i64" => transmute_copy::<T, i64>(&self).into(),
                "u64" => transmute_copy::<T, u64>(&self).into(),
                "usize" => transmute_copy::<T, usize>(&self) as i128,
                _ => return write!(text, "{self}").unwrap(),
            }
        };
        print_integer(value < 0, value.unsigned_abs() as u64, text);
    }
}

impl<F, T: Print<F>> Print<Vec<F>> for Vec<T> {
    fn print(self, text: &mut Vec<u8>) {
        text.extend(Spaced(self).0);
    }
}

impl<F, G, A: Print<F>, B: Print<G>> Print<(F, G)> for (A, B) {
    fn print(self, text: &mut Vec<u8>) {
        self.0.print(text);
        text.push(b' ');
        self.1.print(text);
    }
}

impl<F, G, H, A: Print<F>, B: Print<G>, C: Print<H>> Print<(F, G, H)> for (A, B, C) {
    fn print(self, text: &mut Vec<u8>) {
        (self.0, (self.1, self.2)).print(text);
    }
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

#[cfg(test)]
#[test]
fn integers_print_as_std_prints_them() {
    let mut rng = fastrand::Rng::with_seed(1);
    let powers = (0..19).flat_map(|power| [-1, 0, 1].map(|step| 10i64.pow(power) + step));
    let random = (0..100_000).map(|_| rng.i64(..) >> rng.u32(..64));
    let values: Vec<i64> = powers.chain(random).chain([i64::MIN, i64::MAX]).collect();
    let plain: Vec<String> = values.iter().map(i64::to_string).collect();
    assert!(Lines(values).to_string() == plain.join("\n"));
    assert_eq!(Lines([(i32::MIN, u32::MAX, 7usize)]).to_string(), "-2147483648 4294967295 7");
    assert_eq!(Lines(vec![vec![u64::MAX, 0], vec![]]).to_string(), "18446744073709551615 0\n");
}
