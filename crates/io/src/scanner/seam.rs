//! Where the tools meet the scanner.
//!
//! Each method announces what it is about to read. While an input is being drawn, the token is
//! then made up and put in the window. While one is being validated, its spelling is checked.

#[cfg(test)]
mod tests;

use std::fmt::{Display, Write};
use std::panic::Location;

use super::pasted::Pasted;
use super::{LONGEST_NUMBER, Scanner, integer};
use crate::Result;
use crate::draw::{Request, Site, Supply};
use crate::want::Want;

/// How much a scanner insists on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Manner {
    /// It checks all that the reader states, and skips what pasting adds.
    #[default]
    Forgiving,
    /// It skips nothing but plain spaces and line ends.
    Plain,
    /// It also takes each number in its usual spelling only.
    Exact,
}

#[derive(Default)]
pub(crate) struct Tools<'a> {
    pub pasted: Pasted,
    manner: Manner,
    supply: Option<Box<Supply<'a>>>,
}

impl<'a> Scanner<'a> {
    /// A scanner that gets each token from `supply`, just before it is read.
    pub(crate) fn drawing(supply: &'a mut Supply) -> Self {
        let mut scanner = Self::new(std::io::empty()).in_manner(Manner::Exact);
        scanner.tools.supply = Some(Box::new(supply));
        scanner.window.end_here();
        scanner
    }

    pub(crate) fn in_manner(mut self, manner: Manner) -> Self {
        self.tools.manner = manner;
        // The fast path takes leading zeros.
        self.window.is_fast = manner != Manner::Exact;
        self
    }

    /// Whether only the site's own form of the input is wanted, if the reader knows several.
    #[doc(hidden)]
    pub fn wants_site_form(&self) -> bool {
        self.tools.manner != Manner::Forgiving
    }

    #[inline]
    #[track_caller]
    pub(super) fn announce(&mut self, what: &dyn Display, want: Want) -> Result<()> {
        match want {
            _ if self.tools.supply.is_some() => self.draw(Location::caller(), what, want),
            Want::Integer(_) => self.check_integer(what),
            Want::Float(_, decimals) => self.check_float(what, decimals),
            _ => Ok(()),
        }
    }

    fn draw(&mut self, place: &Location, what: &dyn Display, want: Want) -> Result<()> {
        let mut name = String::new();
        write!(name, "{what}").ok();
        // A helper function may read many things, but "row 1" and "row 2" are the same thing.
        // The fields `x1` and `x2` are not.
        let thing = name.replace(|c: char| c.is_ascii_digit() && !name.starts_with('`'), "");
        let site = Site::named((place.line(), place.column(), thing));
        if let Some(supply) = &mut self.tools.supply {
            self.window.supply(&supply(Request { site, name: &name, want })?);
        }
        Ok(())
    }

    /// Refuses an integer that is easily misread, or that no site would write.
    fn check_integer(&mut self, what: &dyn Display) -> Result<()> {
        let manner = self.tools.manner;
        let token = self.peek(LONGEST_NUMBER)?;
        let length = token.len();
        match manner {
            // The caller has a better message for this.
            _ if integer::parse::<i128>(token).is_none() => Ok(()),
            Manner::Exact if !is_usual(token) => Err(self.unexpected(what)),
            Manner::Plain if !token.is_ascii() => Err(self.unexpected(what)),
            _ => self.refuse_digit_groups(what, length),
        }
    }

    /// Holds a validator to the spelling that would be drawn.
    fn check_float(&mut self, what: &dyn Display, decimals: usize) -> Result<()> {
        if self.tools.manner != Manner::Exact {
            return Ok(());
        }
        let token = self.peek(usize::MAX)?;
        let mut parts = token.splitn(2, |&byte| byte == b'.');
        let is_whole_usual = parts.next().is_some_and(|whole| whole == b"-0" || is_usual(whole));
        let is_fraction = |part: &[u8]| {
            (1..=decimals).contains(&part.len()) && part.iter().all(u8::is_ascii_digit)
        };
        if is_whole_usual && parts.all(is_fraction) {
            return Ok(());
        }
        Err(self.unexpected(format_args!("{what}, with up to {decimals} decimals")))
    }
}

/// Whether it has no plus sign and no leading zero.
fn is_usual(integer: &[u8]) -> bool {
    matches!(integer, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..])
        && integer[1..].iter().all(u8::is_ascii_digit)
}
