//! The longest path in a tree. The mistake: it takes the path to pass through vertex 1.

use contest_io::{Limits, Problem, Result, Scanner};

struct Tree(Vec<Vec<usize>>);

impl Tree {
    /// The longest ways on from `vertex` through each neighbour, the longest first.
    fn arms(&self, vertex: usize, from: usize) -> Vec<usize> {
        let onward = self.0[vertex].iter().filter(|&&next| next != from);
        let mut arms: Vec<_> =
            onward.map(|&next| 1 + self.arms(next, vertex)[0]).chain([0, 0]).collect();
        arms.sort_by(|a, b| b.cmp(a));
        arms
    }
}

impl Problem for Tree {
    type Answer = usize;

    fn read(s: &mut Scanner, _: Limits) -> Result<Self> {
        let n = s.line("N", |s| s.size("N", 1..=100_000))?;
        let mut neighbours = vec![Vec::new(); n + 1];
        for (a, b) in s.tree(n)? {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        Ok(Self(neighbours))
    }

    fn answer(&self) -> Result<usize> {
        Ok(self.arms(1, 0)[..2].iter().sum())
    }

    fn reference_answer(&self) -> Result<usize> {
        Ok((1..self.0.len()).map(|vertex| self.arms(vertex, 0)[0]).max().unwrap_or(0))
    }
}

fn main() -> std::process::ExitCode {
    contest_io::main::<Tree>("diameter", "", "")
}
