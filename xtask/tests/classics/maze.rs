//! The fewest steps from S to E. The mistake: it never moves up.

use contest_io::{Limits, Problem, Result, Scanner};

struct Maze(Vec<Vec<u8>>);

impl Maze {
    fn steps(&self, moves: &[(isize, isize)]) -> Option<usize> {
        let mut cells = self.0.clone();
        let row = cells.iter().position(|row| row.contains(&b'S'))?;
        let mut queue = std::collections::VecDeque::from([(
            row,
            cells[row].iter().position(|&c| c == b'S')?,
            0,
        )]);
        while let Some((row, column, steps)) = queue.pop_front() {
            match cells.get_mut(row).and_then(|row| row.get_mut(column)) {
                Some(b'E') => return Some(steps),
                Some(b'#') | None => continue,
                Some(cell) => *cell = b'#',
            }
            let moved = |&(down, right)| {
                (row.wrapping_add_signed(down), column.wrapping_add_signed(right), steps + 1)
            };
            queue.extend(moves.iter().map(moved));
        }
        None
    }
}

impl Problem for Maze {
    type Answer = usize;

    fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
        let (n, m) = s.line("N M", |s| Ok((s.size("N", 1..=1000)?, s.size("M", 1..=1000)?)))?;
        s.grid(n, m, ".#", "SE").map(Self)
    }

    fn answer(&self) -> Result<usize> {
        Ok(self.steps(&[(0, 1), (1, 0), (0, -1)]).unwrap_or(0))
    }

    fn reference_answer(&self) -> Result<usize> {
        Ok(self.steps(&[(0, 1), (1, 0), (0, -1), (-1, 0)]).unwrap_or(0))
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Maze>("maze", "", "")
}
