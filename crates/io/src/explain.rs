//! What a problem implements to show why its answer is right.

use std::io::{self, Write};

/// An explanation, in the three forms of `--explain`.
pub trait Explain {
    /// Writes it for a terminal, with ANSI colours if `colour` is set.
    fn write_text(&self, out: &mut dyn Write, colour: bool) -> io::Result<()>;

    /// Writes it as a standalone SVG picture.
    fn write_svg(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes it as one JSON object.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;
}
