//! The family of searches that keep one cost per cell, with the patches that people try.

use std::collections::VecDeque;

use itertools::{Itertools, iproduct};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Frontier {
    Queue,
    Stack,
    CheapestFirst,
}

/// When an arrival goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    /// If it costs at most this much more than the cell's best. -100 asks for a strict gain.
    Slack(i64),
    /// If it is as cheap as the best, and once for each cell if it is not.
    SecondChance,
    /// If it is as cheap as the best, or the first from its direction.
    FlagPerDirection,
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    order: Vec<usize>,
    frontier: Frontier,
    rule: Rule,
    /// Whether arrivals are judged on leaving the frontier, as in recursion, or on joining it.
    judged_late: bool,
    from_the_goal: bool,
}

pub(crate) fn all() -> Vec<Search> {
    let frontiers = [Frontier::Queue, Frontier::Stack, Frontier::CheapestFirst];
    let patches = [Rule::SecondChance, Rule::FlagPerDirection];
    let rules = [-100, 0, 100, 200, 300].map(Rule::Slack).into_iter().chain(patches);
    iproduct!((0..4).permutations(4), frontiers, rules, [false, true], [false, true])
        // This one is no mistake: it is Dijkstra's algorithm on a cell and a direction.
        .filter(|choice| {
            !matches!(choice, (_, Frontier::CheapestFirst, Rule::FlagPerDirection, true, _))
        })
        .map(|(order, frontier, rule, judged_late, from_the_goal)| Search {
            order,
            frontier,
            rule,
            judged_late,
            from_the_goal,
        })
        .collect()
}

impl Search {
    pub(crate) fn cost(&self, board: &[Vec<i8>]) -> i64 {
        let last = board.len() - 1;
        let is_free = |(row, column): (usize, usize)| {
            row.max(column) <= last
                && 0 == if self.from_the_goal {
                    board[last - row][last - column]
                } else {
                    board[row][column]
                }
        };
        let mut best = vec![vec![i64::MAX / 2; last + 1]; last + 1];
        let mut used = vec![vec![[false; 4]; last + 1]; last + 1];
        let mut goes_on = |(cost, (row, column), facing): (i64, (usize, usize), Option<usize>)| {
            let extra = cost - best[row][column];
            best[row][column] = best[row][column].min(cost);
            let mut first = |flag: usize| !std::mem::replace(&mut used[row][column][flag], true);
            match self.rule {
                Rule::Slack(slack) => extra <= slack,
                Rule::SecondChance => extra <= 0 || first(0),
                Rule::FlagPerDirection => first(facing.unwrap_or(0)) || extra <= 0,
            }
        };

        let mut frontier = VecDeque::from([(0, (0, 0), None)]);
        while let Some(arrival @ (cost, (row, column), facing)) = match self.frontier {
            Frontier::Queue => frontier.pop_front(),
            Frontier::Stack => frontier.pop_back(),
            Frontier::CheapestFirst => {
                let cheapest = frontier.iter().position_min_by_key(|arrival| arrival.0);
                cheapest.and_then(|index| frontier.remove(index))
            }
        } {
            if (self.judged_late || facing.is_none()) && !goes_on(arrival) {
                continue;
            }
            for &direction in &self.order {
                let (down, right) = DIRECTIONS[direction];
                let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                let price = if facing.is_none_or(|facing| facing == direction) { 100 } else { 600 };
                let arrival = (cost + price, next, Some(direction));
                if is_free(next) && (self.judged_late || goes_on(arrival)) {
                    frontier.push_back(arrival);
                }
            }
        }
        best[last][last]
    }
}
