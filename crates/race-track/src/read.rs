//! Tells the forms of a board apart by their first character, and reads the ones made of rows.
//!
//! The start cell is free, so a 0 begins a row and any other number is the size.

#[cfg(feature = "tools")]
mod literal;

use std::ops::RangeInclusive;

use contest_io::{Error, Limits, Result, Scanner};
use contest_kit::{Cell, Tiles, counted};

use crate::input::{Board, LONGEST_SIDE, WALL, check_cell};

type Sides = RangeInclusive<usize>;

pub(crate) fn read(scanner: &mut Scanner, limits: Limits) -> Result<Board> {
    let sides = match limits {
        Limits::Relaxed => 1..=LONGEST_SIDE,
        Limits::Judge => 3..=25,
    };
    #[cfg(feature = "tools")]
    if scanner.wants_site_form() {
        let board = with_size(scanner, sides)?;
        // The site also promises a track.
        return if limits == Limits::Judge {
            crate::Problem::answer(&board).map(|_| board)
        } else {
            Ok(board)
        };
    }
    match scanner.peek(1)? {
        b"0" => without_size(scanner, sides),
        // A bracket, or a declaration, which may begin with a Hangul name.
        #[cfg(feature = "tools")]
        [b'[' | b'{' | b'_' | b'A'..=b'Z' | b'a'..=b'z' | 0xEA..=0xED] => {
            literal::read(scanner, sides)
        }
        _ => with_size(scanner, sides),
    }
}

fn with_size(scanner: &mut Scanner, sides: Sides) -> Result<Board> {
    let could_be_row = matches!(scanner.peek(64)?, [b'1', rest @ ..] if rest.iter().all(is_cell));
    let hint = "if the first line is a row and not the size, then it has a wall on the start";
    let hinted = |error: Error| if could_be_row { error.with_hint(hint) } else { error };
    let side = scanner.line("a board", |s| s.int_in("the size N", sides)).map_err(hinted)?;
    let mut free = Tiles::new(side);
    match read_rows(scanner, &mut free).and_then(|()| scanner.finish()) {
        Err(error) if side == 1 || free.rows() == 0 => Err(hinted(error)),
        result => result.map(|()| Board { free }),
    }
}

fn without_size(scanner: &mut Scanner, sides: Sides) -> Result<Board> {
    let packed = scanner.peek(2)?.len() > 1;
    let (mut cells, mut walled_goal) = (Vec::new(), None);
    scanner.line("row 1", |s| {
        if packed {
            cells.resize(s.peek(LONGEST_SIDE + 1)?.len(), 0);
            check_side(cells.len(), &sides).map_err(|error| s.locate(error))?;
            return read_packed(s, 0, &mut cells);
        }
        // Only what follows tells whether this line is one row or the whole board.
        while cells.len() <= sides.end().pow(2) && !s.at_end()? {
            let cell = s.int_in("a cell", 0..=WALL)?;
            cells.push(cell);
            let side = cells.len().isqrt();
            if side * side == cells.len() {
                walled_goal =
                    check_cell(cell, (side - 1, side - 1), side).err().map(|e| s.locate(e));
            }
        }
        Ok(())
    })?;

    let side = cells.len().isqrt();
    let whole_board = !packed && side * side == cells.len() && (side == 1 || scanner.at_end()?);
    if whole_board {
        check_side(side, &sides)?;
        return walled_goal
            .map_or_else(|| Board::new(&cells.chunks(side).collect::<Vec<_>>()), Err);
    }
    check_side(cells.len(), &sides)?;
    let mut free = Tiles::new(cells.len());
    free.push_row(&cells);
    read_rows(scanner, &mut free).and_then(|()| scanner.finish()).map_err(|error| {
        error.with_hint(format!("row 1 has {0} cells, so the board is {0} × {0}", cells.len()))
    })?;
    Ok(Board { free })
}

/// Reads the rows that `free` still lacks.
fn read_rows(scanner: &mut Scanner, free: &mut Tiles) -> Result<()> {
    let side = free.columns();
    let mut cells = vec![0; side];
    for row in free.rows()..side {
        let what = format_args!("row {} of {side}", row + 1);
        if !scanner.wants_site_form() && matches!(scanner.peek(2)?, [b'0' | b'1', b'0'..=b'9']) {
            scanner.line(what, |s| read_packed(s, row, &mut cells))?;
        } else {
            scanner.row_with(what, 0..=WALL, &mut cells, |s, c| read_cell(s, (row, c), side))?;
        }
        free.push_row(&cells);
    }
    Ok(())
}

fn read_cell(scanner: &mut Scanner, cell: Cell, side: usize) -> Result<i8> {
    let value = scanner.int_in("a cell", 0..=WALL)?;
    check_cell(value, cell, side).map_err(|error| scanner.locate(error))?;
    Ok(value)
}

/// Reads a row of digits without spaces.
fn read_packed(scanner: &mut Scanner, row: usize, cells: &mut [i8]) -> Result<()> {
    let side = cells.len();
    let digits = scanner.peek(side + 1)?;
    if let Some(column) = digits.iter().position(|digit| !is_cell(digit)) {
        scanner.consume(column);
        return Err(scanner.unexpected("a cell (0 to 1)"));
    }
    if digits.len() != side {
        return Err(scanner.unexpected(format!("{} in row {}", counted(side, "digit"), row + 1)));
    }
    for (cell, digit) in cells.iter_mut().zip(digits) {
        *cell = i8::from(*digit == b'1');
    }
    check_cell(cells[0], (row, 0), side).map_err(|error| scanner.locate(error))?;
    scanner.consume(side - 1);
    // Peeking at the last digit makes an error point there.
    scanner.peek(1)?;
    check_cell(cells[side - 1], (row, side - 1), side).map_err(|error| scanner.locate(error))?;
    scanner.consume(1);
    Ok(())
}

fn check_side(side: usize, sides: &Sides) -> Result<()> {
    let expected = format_args!("a board of {} to {} a side", sides.start(), sides.end());
    match side {
        _ if sides.contains(&side) => Ok(()),
        _ if side > *sides.end() => Err(Error::new(expected, "a larger one")),
        _ => Err(Error::new(expected, side)),
    }
}

fn is_cell(digit: &u8) -> bool {
    matches!(digit, b'0' | b'1')
}
