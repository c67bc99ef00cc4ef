//! Reads a board written as source code: `[[0,0],[0,0]]` or `int[][] board = {{0,0},{0,0}};`.
//!
//! To the scanner, commas and semicolons are spaces, and each bracket and `=` is a token.

use contest_io::{Result, Scanner};
use contest_kit::Tiles;

use super::{Sides, check_side, read_cell};
use crate::input::{Board, LONGEST_SIDE};

/// No declaration has more tokens, or a longer one.
const LONGEST_DECLARATION: usize = 64;

pub(super) fn read(scanner: &mut Scanner, sides: Sides) -> Result<Board> {
    skip_declaration(scanner)?;
    let close = open(scanner, "`[` or `{` to open the board")?;

    let mut cells = Vec::new();
    let close_row = open(scanner, "`[` or `{` to open row 1")?;
    while cells.len() <= *sides.end() && scanner.peek(1)? != close_row.as_bytes() {
        // The side is not known yet, so no cell of this row is taken for the goal.
        cells.push(read_cell(scanner, (0, cells.len()), LONGEST_SIDE)?);
    }
    let side = cells.len();
    check_side(side, &sides).map_err(|error| scanner.locate(error))?;
    scanner.consume(1);
    let mut free = Tiles::new(side);
    free.push_row(&cells);

    for row in 1..side {
        let what = format!("row {} of a {side} × {side} board", row + 1);
        let close_row = open(scanner, &what)?;
        for (column, cell) in cells.iter_mut().enumerate() {
            if scanner.peek(1)? == close_row.as_bytes() {
                return Err(scanner.unexpected(format!("{side} cells in {what}")));
            }
            *cell = read_cell(scanner, (row, column), side)?;
        }
        if !eat(scanner, close_row)? {
            return Err(scanner.unexpected(format!("`{close_row}` to close {what}")));
        }
        free.push_row(&cells);
    }
    if !eat(scanner, close)? {
        return Err(scanner.unexpected(format!("`{close}` to close a {side} × {side} board")));
    }
    Ok(Board { free })
}

/// Skips everything up to `=`, and then Java's `new int[][]`.
fn skip_declaration(scanner: &mut Scanner) -> Result<()> {
    if matches!(scanner.peek(1)?, b"[" | b"{") {
        return Ok(());
    }
    let not_a_board = scanner.unexpected("a board, or a declaration that ends with `=`");
    for _ in 0..LONGEST_DECLARATION {
        if eat(scanner, "=")? {
            for token in ["new", "int", "[", "]", "[", "]"] {
                if !eat(scanner, token)? {
                    break;
                }
            }
            return Ok(());
        }
        // A number here is data, unless it is a dimension such as the 3 in `board[3][3]`.
        let dimension = eat(scanner, "[")?;
        match scanner.peek(LONGEST_DECLARATION)? {
            [] | b"{" => break,
            [b'0'..=b'9', ..] if !dimension => break,
            token => {
                let length = token.len();
                scanner.consume(length);
            }
        }
    }
    Err(not_a_board)
}

/// Consumes an opening bracket, and returns the one that closes it.
fn open(scanner: &mut Scanner, what: &str) -> Result<&'static str> {
    if eat(scanner, "[")? {
        Ok("]")
    } else if eat(scanner, "{")? {
        Ok("}")
    } else {
        Err(scanner.unexpected(what))
    }
}

fn eat(scanner: &mut Scanner, token: &str) -> Result<bool> {
    let found = scanner.peek(token.len() + 1)? == token.as_bytes();
    if found {
        scanner.consume(token.len());
    }
    Ok(found)
}
