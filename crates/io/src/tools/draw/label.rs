//! What a crate's reader tells the judge about each token of an input, for shrinking.

use std::fmt::{self, Display};

/// One token, as the reader sees it.
pub struct Label {
    /// Where in the reader it is read.
    pub site: u64,
    /// Whether it counts or bounds what follows.
    pub is_size: bool,
    /// The top of its range. Only an integer has one.
    pub most: Option<i128>,
}

impl Label {
    /// The inverse of printing it.
    pub fn decode(line: &str) -> Option<Self> {
        let mut parts = line.split(' ');
        let (site, is_size) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self { site, is_size, most: parts.next().and_then(|most| most.parse().ok()) })
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.site, self.is_size)?;
        self.most.map_or(Ok(()), |most| write!(f, " {most}"))
    }
}
