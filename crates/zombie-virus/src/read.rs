//! Reads `N M`, then N rows of M villages.

use contest_io::{Limits, Result, Scanner};
use contest_kit::Tiles;

use crate::input::{CURE, Grid, LONGEST_SIDE, Sources};

pub(crate) fn read(scanner: &mut Scanner, limits: Limits) -> Result<Grid> {
    let sides = match limits {
        Limits::Relaxed => 1..=LONGEST_SIDE,
        Limits::Judge => 2..=1000,
    };
    let (rows, columns) = scanner.line("the sizes N and M", |s| {
        let rows = s.int_in("N, the number of rows", sides.clone())?;
        Ok((rows, s.int_in("M, the number of columns", sides)?))
    })?;

    let (mut healthy, mut sources) = (Tiles::new(columns), Sources::default());
    let mut cells = vec![0; columns];
    for row in 0..rows {
        let village = |s: &mut Scanner, column| {
            let value = s.int_in("a village", CURE..=2)?;
            sources.note(value, (row, column)).map_err(|error| s.locate(error))?;
            Ok(value)
        };
        let what = format_args!("row {} of {rows}", row + 1);
        match scanner.row_with(what, CURE..=0, &mut cells, village) {
            Err(error) if row == 0 && error.values_on_line() == Some(rows) => {
                let hint = format!("are N and M swapped? The rows come first: `{columns} {rows}`");
                return Err(error.with_hint(hint));
            }
            result => result?,
        }
        healthy.push_row(&cells);
    }
    Ok(Grid { healthy, sources: sources.both()? })
}
