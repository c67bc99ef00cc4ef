//! Reads a board written as source code: `solution([[0,0],[0,0]])` or `int[][] board = {{0,0},{0,0}};`.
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
    // The end of a call.
    while eat_start(scanner, b')')? {}
    Ok(Board { free })
}

/// Skips a declaration up to its `=`, the start of a call, or the site's label `입력값 〉`.
fn skip_declaration(scanner: &mut Scanner) -> Result<()> {
    if matches!(scanner.peek(1)?, b"[" | b"{") {
        return Ok(());
    }
    let not_a_board = scanner.unexpected("a board, or a declaration that ends with `=`");
    for _ in 0..LONGEST_DECLARATION {
        // A number here is data, unless it is a dimension such as the 3 in `board[3][3]`.
        let dimension = eat(scanner, "[")?;
        let token = match scanner.peek(LONGEST_DECLARATION)? {
            [] | b"{" => break,
            [b'0'..=b'9', ..] if !dimension => break,
            token => token,
        };
        let length = token.len();
        let token = String::from_utf8_lossy(token).into_owned();
        scanner.consume(length);
        let may_end = token.ends_with(['=', '(', ':', '>', '\u{3009}', '\u{232A}']);
        if token.ends_with("(new") || may_end && eat(scanner, "new")? {
            return skip_java_type(scanner);
        }
        if token == "=" || may_end && matches!(scanner.peek(1)?, b"[" | b"{") {
            return Ok(());
        }
    }
    Err(not_a_board)
}

fn skip_java_type(scanner: &mut Scanner) -> Result<()> {
    for token in ["int", "[", "]", "[", "]"] {
        if !eat(scanner, token)? {
            break;
        }
    }
    Ok(())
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

fn eat_start(scanner: &mut Scanner, byte: u8) -> Result<bool> {
    let found = scanner.peek(1)? == [byte];
    scanner.consume(found.into());
    Ok(found)
}
