//! A spec's text as lines of tokens.

use std::fmt;

use itertools::Itertools;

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
const SPELLINGS: [(&str, &str); 2] = [("==", "="), ("**", "^")];
const SIGNS: [(&str, &str); 5] =
    [("≤≦⩽", "<="), ("≥≧⩾", ">="), ("≠", "!="), ("×⋅·∙∗", "*"), ("−–", "-")];
pub(super) const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];
/// The product that `2N` leaves out.
pub(super) const TIMES: &str = "·";

/// `12.50` has the digits 1250, and two decimals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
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
    let text = &narrowed(text);
    let mut tokens = Vec::new();
    let mut commas = Vec::new();
    let mut rest = text.trim_start();
    let mut in_braces = false;
    loop {
        let column = text[..text.len() - rest.len()].chars().count() + 1;
        let place = Place { line: number, column };
        if rest.is_empty() || rest.starts_with('#') {
            tokens.push((Token::End, place));
            commas.into_iter().try_for_each(|(index, place)| check_comma(&tokens, index, place))?;
            return Ok(Line { indent, tokens });
        }
        if tokens.len() == MOST_TOKENS {
            return Err(
                place.mistake(format_args!("at most {MOST_TOKENS} parts in a line"), "more")
            );
        }
        let (token, length) = token(rest, place, in_braces)?;
        in_braces = token == Token::Symbol("{") || in_braces && token != Token::Symbol("}");
        let (spelling, after) = rest.split_at(length);
        let is_number = matches!(token, Token::Number(_));
        // No number begins with 0, so the comma of `1,000` can only group thousands.
        let mut groups = spelling.match_indices(',').filter(|_| is_number);
        if let Some((offset, _)) = groups.find(|&(at, _)| !spelling[at..].starts_with(",0")) {
            commas.push((tokens.len(), Place { column: column + offset, ..place }));
        }
        tokens.push((token, place));
        if is_number && after.starts_with(|c: char| c.is_alphabetic() || c == '(') {
            tokens.push((Token::Symbol(TIMES), Place { column: column + length, ..place }));
        }
        rest = after.trim_start();
    }
}

/// With ASCII for the full-width signs and digits outside quotes.
fn narrowed(text: &str) -> String {
    let narrow = |c: char| match c {
        '！' | '＃'..='～' if !c.is_alphabetic() => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    };
    let parts = text.split('"').zip([false, true].into_iter().cycle());
    parts
        .map(
            |(part, is_word)| {
                if is_word { part.into() } else { part.chars().map(narrow).collect::<String>() }
            },
        )
        .join("\"")
}

/// Refuses the comma in the number at `index` if it may as well stand between two rules, as in
/// `N<=100,100<=M`, or between the arguments of `min(N-1,100)`.
fn check_comma(tokens: &[(Token, Place)], index: usize, place: Place) -> Result<()> {
    let tokens = tokens.iter().map(|(token, _)| token).collect_vec();
    let before = tokens[..index].rsplit(|token| **token == Token::Symbol(":")).next();
    let after = tokens[index..].split(|token| **token == Token::Symbol(":")).next();
    let sides @ [before, _] = [before, after].map(Option::unwrap_or_default);
    let is_rule = |side: &[&Token]| {
        side.iter().any(|token| matches!(token, Token::Name(_)))
            && side
                .iter()
                .any(|token| matches!(token, Token::Symbol(own) if COMPARISONS.contains(own)))
    };
    let is_argument = tokens[index + 1] == &Token::Symbol(")")
        && {
            let open = before.iter().rposition(|token| matches!(token, Token::Symbol("(" | ",")));
            let call = &before[..open.map_or(0, |open| open + 1)];
            matches!(call, [.., Token::Name(name), Token::Symbol("(")] if name == "min" || name == "max")
        };
    if is_argument || sides.into_iter().all(is_rule) {
        let mistake =
            place.mistake("a comma with one meaning", "one that may group thousands or not");
        return Err(mistake.hint(
            "leave it out of a number; put a space after it, and each rule on a line of its own",
        ));
    }
    Ok(())
}

/// The token that `text` begins with, and its length.
fn token(text: &str, place: Place, in_braces: bool) -> Result<(Token, usize)> {
    let mut symbols = SPELLINGS.into_iter().chain(SYMBOLS.map(|symbol| (symbol, symbol)));
    if let Some((spelling, symbol)) = symbols.find(|(spelling, _)| text.starts_with(spelling)) {
        return Ok((Token::Symbol(symbol), spelling.len()));
    }
    let first = text.chars().next().unwrap_or_default();
    if let Some((_, symbol)) = SIGNS.iter().find(|(signs, _)| signs.contains(first)) {
        return Ok((Token::Symbol(symbol), first.len_utf8()));
    }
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

/// Such as `200,000`, `0.50`, `2.5e5` or `1e-3`.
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
    let sign = usize::from(matches!(text.as_bytes()[end..], [b'e' | b'E', b'+' | b'-', ..]));
    let exponent = if text[end..].starts_with(['e', 'E']) { digits_at(end + 1 + sign) } else { 0 };
    let length = if exponent > 0 { end + 1 + sign + exponent } else { end };

    let value = || {
        let power: i32 = if exponent > 0 { text[end + 1..length].parse().ok()? } else { 0 };
        let power = power.checked_sub(decimals as i32)?;
        let unit = 10i128.checked_pow(power.max(0).unsigned_abs())?;
        let decimals = power.min(0).unsigned_abs();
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
