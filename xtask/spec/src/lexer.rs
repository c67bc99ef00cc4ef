//! A spec's text as lines of tokens.

use std::fmt;

use super::mistake::{Place, Result};

const MOST_TOKENS: usize = 400;
const MOST_DECIMALS: u32 = 18;
const TAB: usize = 4;
/// Longer ones come first.
const SYMBOLS: [&str; 20] = [
    "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}",
    ",", ":",
];
/// Other ways to write them, as on a page.
const SPELLINGS: [(&str, &str); 8] = [
    ("==", "="),
    ("≤", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("−", "-"),
];

/// `12.50` has the digits 1250, and two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Number {
    pub digits: i128,
    pub decimals: u32,
}

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    Name(String),
    Number(Number),
    /// What stands between quotes.
    Word(String),
    Symbol(&'static str),
    End,
}

pub(super) struct Line {
    pub indent: usize,
    /// The last is [`Token::End`].
    pub tokens: Vec<(Token, Place)>,
}

/// The lines that hold more than a comment.
pub(super) fn lines(source: &str) -> Result<Vec<Line>> {
    let all = source.lines().zip(1..).map(|(text, number)| line(text, number));
    all.filter(|line| !line.as_ref().is_ok_and(|line| line.tokens.len() == 1)).collect()
}

fn line(text: &str, number: usize) -> Result<Line> {
    let spaces = text.chars().take_while(|c| c.is_whitespace());
    let indent =
        spaces.fold(0, |width, c| if c == '\t' { (width / TAB + 1) * TAB } else { width + 1 });
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    let mut in_braces = false;
    loop {
        let column = text[..text.len() - rest.len()].chars().count() + 1;
        let place = Place { line: number, column };
        if rest.is_empty() || rest.starts_with('#') {
            tokens.push((Token::End, place));
            return Ok(Line { indent, tokens });
        }
        if tokens.len() == MOST_TOKENS {
            return Err(
                place.mistake(format_args!("at most {MOST_TOKENS} parts in a line"), "more")
            );
        }
        let (token, length) = token(rest, place, in_braces)?;
        in_braces = token == Token::Symbol("{") || in_braces && token != Token::Symbol("}");
        tokens.push((token, place));
        rest = rest[length..].trim_start();
    }
}

/// The token that `text` begins with, and its length.
fn token(text: &str, place: Place, in_braces: bool) -> Result<(Token, usize)> {
    let mut symbols = SPELLINGS.into_iter().chain(SYMBOLS.map(|symbol| (symbol, symbol)));
    if let Some((spelling, symbol)) = symbols.find(|(spelling, _)| text.starts_with(spelling)) {
        return Ok((Token::Symbol(symbol), spelling.len()));
    }
    let first = text.chars().next().unwrap_or_default();
    let stranger = || place.mistake("a name, a number or an operator", format_args!("`{first}`"));
    match first {
        '0'..='9' => number(text, place, in_braces),
        '"' => {
            let length =
                text[1..].find('"').ok_or_else(|| place.mistake("a closing `\"`", "none"))?;
            Ok((Token::Word(text[1..=length].into()), length + 2))
        }
        _ if first.is_alphabetic() || first == '_' => {
            let is_part = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_';
            let name = text.split(|c| !is_part(c)).next().unwrap_or_default();
            Ok((Token::Name(name.into()), name.len()))
        }
        '\'' | '“' | '‘' => {
            Err(stranger().hint("put a word in plain double quotes, as in \"a-z\""))
        }
        '|' => Err(stranger().hint("write abs(x) for a number, and len(S) for a word")),
        '&' | ';' => Err(stranger().hint("put each rule on a line of its own")),
        _ if first.is_numeric() => Err(stranger().hint("write a power as 10^6")),
        _ => Err(stranger()),
    }
}

/// Such as `200,000`, `0.50` or `2.5e5`.
fn number(text: &str, place: Place, in_braces: bool) -> Result<(Token, usize)> {
    let digits_at = |start: usize| text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let digits_after = |end: usize, marks: &[char]| {
        if text[end..].starts_with(marks) { digits_at(end + 1) } else { 0 }
    };
    let mut end = digits_at(0);
    while !in_braces && digits_after(end, &[',']) == 3 {
        end += 4;
    }
    let decimals = digits_after(end, &['.']);
    end += decimals + usize::from(decimals > 0);
    let digits = text[..end].replace([',', '.'], "");
    let exponent = digits_after(end, &['e', 'E']);
    let length = end + exponent + usize::from(exponent > 0);

    let value = || {
        let power: u32 = if exponent > 0 { text[end + 1..length].parse().ok()? } else { 0 };
        let unit = 10i128.checked_pow(power.saturating_sub(decimals as u32))?;
        let decimals = (decimals as u32).saturating_sub(power);
        let digits = digits.parse::<i128>().ok()?.checked_mul(unit)?;
        (decimals <= MOST_DECIMALS).then_some(Number { digits, decimals })
    };
    let expected = format_args!("a number of up to 128 bits and {MOST_DECIMALS} decimals");
    Ok((Token::Number(value().ok_or_else(|| place.mistake(expected, "a longer one"))?), length))
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.decimals == 0 {
            // It prints faster in 64 bits.
            return match i64::try_from(self.digits) {
                Ok(short) => short.fmt(f),
                Err(_) => self.digits.fmt(f),
            };
        }
        let (size, unit) = (self.digits.unsigned_abs(), 10u128.pow(self.decimals));
        let sign = if self.digits < 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:02$}", size / unit, size % unit, self.decimals as usize)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "`{name}`"),
            Self::Number(number) => write!(f, "`{number}`"),
            Self::Word(word) => write!(f, "`\"{word}\"`"),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
            Self::End => f.write_str("the end of the line"),
        }
    }
}
