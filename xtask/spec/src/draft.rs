//! The comments by which a draft says how sure it is. The drafter writes them, and `stress` heeds them.

/// The first line of a draft, until someone has checked it.
pub const GUESS: &str = "# A guess: check it against the page, and then delete this line.";
/// After a rule that may hold by chance.
pub const FROM_SAMPLES: &str = "# from the samples";
/// After that, before the wider rule that may replace the line.
pub const WIDER: &str = "; perhaps ";
/// After that, for a rule that stays.
pub const FIRM: &str = "; always kept";
/// After a comment's sign, before what may forbid an input.
pub const NOT_UNDERSTOOD: &str = " not understood: ";

/// Whether `source` still has the line [`GUESS`], wherever an edit has left it.
pub fn is_guess(source: &str) -> bool {
    source.contains(GUESS.trim_start_matches("# "))
}
