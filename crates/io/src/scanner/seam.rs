//! The scanner's side of drawing: each token is made up and put in the window, then read as usual.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::panic::Location;

use super::{Integer, Manner, Scanner};
use crate::Result;
use crate::draw::{Pass, Want};

impl Scanner<'_> {
    pub(crate) fn drawing(pass: Pass) -> Self {
        let mut scanner = Self::new(std::io::empty()).in_manner(Manner::Exact);
        scanner.drawing = Some(Box::new(pass));
        scanner.window.end_here();
        scanner
    }

    pub(crate) fn in_manner(mut self, manner: Manner) -> Self {
        self.manner = manner;
        // The fast path takes leading zeros.
        self.window.is_fast = manner != Manner::Exact;
        self
    }

    #[track_caller]
    pub(super) fn draw(&mut self, what: &dyn Display, want: Want) -> Result<()> {
        if let Some(pass) = &mut self.drawing {
            self.window.supply(pass.token(Location::caller(), what, want)?);
        }
        Ok(())
    }

    /// Without a drawing, it holds a validator to the spelling that would be drawn.
    #[track_caller]
    pub(super) fn draw_float(
        &mut self,
        what: &dyn Display,
        range: &RangeInclusive<f64>,
        decimals: usize,
    ) -> Result<()> {
        self.draw(what, Want::Float(range, decimals))?;
        if self.manner != Manner::Exact {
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

    /// Refuses an integer of `length` bytes that is easily misread, or that no site would write.
    pub(super) fn refuse_odd_spelling(&mut self, what: &dyn Display, length: usize) -> Result<()> {
        let token = &self.window.rest()[..length];
        match self.manner {
            Manner::Exact if !is_usual(token) => Err(self.unexpected(what)),
            Manner::Plain if !token.is_ascii() => Err(self.unexpected(what)),
            _ => self.refuse_digit_groups(what, length),
        }
    }

    pub(super) fn expect_size(&mut self) {
        self.drawing.iter_mut().for_each(|pass| pass.expect_size());
    }

    /// Lets a drawing settle several tokens ahead.
    pub(super) fn plan(&mut self, plan: impl FnOnce(&mut Pass) -> Result<()>) -> Result<()> {
        self.drawing.as_deref_mut().map_or(Ok(()), plan)
    }

    /// Begins a list, which is drawn on a line of its own unless it is part of one.
    pub(super) fn draw_apart(&mut self) {
        self.drawing.iter_mut().filter(|_| !self.in_line).for_each(|pass| pass.begin_line(false));
    }

    pub(super) fn end_apart(&mut self) {
        self.drawing.iter_mut().filter(|_| !self.in_line).for_each(|pass| pass.end_line());
    }
}

pub(super) fn widened<T: Integer>(range: &RangeInclusive<T>) -> RangeInclusive<i128> {
    // Far enough from the ends that sums and differences fit.
    const FARTHEST: i128 = i128::MAX / 4;
    let [least, most] = [*range.start(), *range.end()]
        .map(|end| end.try_into().unwrap_or(FARTHEST).clamp(-FARTHEST, FARTHEST));
    least..=most
}

fn is_usual(integer: &[u8]) -> bool {
    matches!(integer, b"0" | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..])
        && integer[1..].iter().all(u8::is_ascii_digit)
}
