//! How large an input is to be, and how large it came out.
//!
//! A *size* is a count or a length, or any integer in an input that has neither.

use std::fmt;
use std::str::FromStr;

/// No size of an input exceeds the number that its scale holds, unless the limits demand it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Each size is within about 20 of its least value.
    Small(i128),
    /// An even seed brings each size to the number, and an odd seed about half of them. Of many
    /// tests, only the first few are that large.
    UpTo(i128),
    /// Each size is as near to the number as its limits allow.
    Full(i128),
}

impl Scale {
    /// Stands for no bound.
    pub const MAX: i128 = i128::MAX;

    /// The number that it holds.
    pub fn size(self) -> i128 {
        let (Self::Small(size) | Self::UpTo(size) | Self::Full(size)) = self;
        size
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(size) => write!(f, "small={size}"),
            Self::UpTo(size) => write!(f, "up-to={size}"),
            Self::Full(size) => write!(f, "full={size}"),
        }
    }
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=').map(|(kind, size)| (kind, size.parse())) {
            Some(("small", Ok(size))) => Ok(Self::Small(size)),
            Some(("up-to", Ok(size))) => Ok(Self::UpTo(size)),
            Some(("full", Ok(size))) => Ok(Self::Full(size)),
            _ => Err("expected small=N, up-to=N or full=N"),
        }
    }
}

/// An input, and what is known of its size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawn {
    /// As a site would give it.
    pub text: String,
    /// Its largest size, if that is known.
    pub size: Option<i128>,
    /// Whether each size has reached its limit.
    pub is_full: bool,
}

impl From<String> for Drawn {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Drawn {
    /// As it passes between processes: a line of figures, and then the text.
    pub fn encode(&self) -> String {
        format!("{} {}\n{}", self.size.unwrap_or(0), self.is_full, self.text)
    }

    /// The reverse of [`Drawn::encode`].
    pub fn decode(encoded: &str) -> Option<Self> {
        let (figures, text) = encoded.split_once('\n')?;
        let (size, is_full) = figures.split_once(' ')?;
        Some(Self { text: text.into(), size: size.parse().ok(), is_full: is_full.parse().ok()? })
    }
}
