//! A plan for `count(…)`: the cells are drawn without the values that are limited, and those are
//! then put in. A cell is a character for words over an alphabet, and else a whole value.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::size::CHARACTERS_PER_VALUE;
use super::{Drawing, Result, Stop};
use crate::interval::{INFINITE, Interval};
use crate::tree::{Aggregate, Domain, Expr, Fold, Id, Relation, Test};
use crate::words::character;

/// How often a cell is drawn before a limited value is left in it.
const ATTEMPTS: usize = 40;

/// A value, and how often it has to come.
struct Mark<'a> {
    count: &'a Aggregate,
    value: i128,
    times: Interval,
}

impl<'a> Drawing<'a> {
    pub(super) fn plan_marks(&mut self, id: Id, count: usize) -> Result<Vec<i128>> {
        let mark = |count: &'a Aggregate| match count.fold {
            Fold::Count(value) if count.over == id => {
                Some(Mark { count, value, times: self.values.range(count.total).ok()? })
            }
            _ => None,
        };
        let marks = self.tree.aggregates.iter().filter_map(mark).collect_vec();
        let Some(range) = marks.first().and_then(|_| self.values.range(id).ok()) else {
            return Ok(Vec::new());
        };
        match &self.tree.names[id].domain {
            Domain::Alphabet(alphabet)
                if marks.iter().all(|mark| character(mark.value).is_some()) =>
            {
                self.marked_words(id, count, range, alphabet, &marks)
            }
            Domain::Pattern(_) => Ok(Vec::new()),
            _ => {
                let mut cells: Vec<_> =
                    (0..count).map(|_| self.unmarked(id, range, &marks)).try_collect()?;
                let mut settled = self.settled_cells(id);
                // A rule may name a turn that does not come.
                settled.retain(|&position, _| position < count);
                self.put_marks(&marks, &settled, &mut cells, |value| value).map(|()| cells)
            }
        }
    }

    /// The positions and values that rules such as `B[N][N] = 0` give.
    fn settled_cells(&mut self, id: Id) -> BTreeMap<usize, i128> {
        self.values.next = Some((id, None));
        let settled = |[cell, value]: [&Expr; 2]| match cell {
            Expr::Element(own, indexes) if *own == id && !value.names().contains(&id) => {
                self.values.position(id, indexes, 0).ok().zip(self.values.evaluate(value, 0).ok())
            }
            _ => None,
        };
        let equalities = self.tree.plain_tests().filter(|own| own.relation == Relation::Equal);
        let cells = equalities
            .flat_map(|Test { sides: [a, b], .. }| [[a, b], [b, a]])
            .filter_map(settled)
            .collect();
        self.values.next = None;
        cells
    }

    fn unmarked(&mut self, id: Id, range: Interval, marks: &[Mark]) -> Result<i128> {
        let was_retry = self.sampler.is_retry;
        let mut value = self.by_chance(id, range)?;
        for _ in 0..ATTEMPTS {
            if !is_limited(marks, value) {
                break;
            }
            self.sampler.is_retry = true;
            value = self.by_chance(id, range)?;
        }
        self.sampler.is_retry = was_retry;
        Ok(value)
    }

    fn marked_words(
        &mut self,
        id: Id,
        count: usize,
        lengths: Interval,
        alphabet: &[RangeInclusive<char>],
        marks: &[Mark],
    ) -> Result<Vec<i128>> {
        let letters = alphabet.iter().flat_map(Clone::clone);
        let plain = letters.filter(|&c| !is_limited(marks, c as i128)).map(|c| c..=c).collect_vec();
        let mut cells = Vec::new();
        let mut starts = vec![0];
        for _ in 0..count {
            cells.extend(
                self.word(id, if plain.is_empty() { alphabet } else { &plain }, lengths)?.chars(),
            );
            starts.push(cells.len());
            self.check_room(cells.len() / CHARACTERS_PER_VALUE)?;
        }
        let letter = |value| character(value).unwrap_or_default();
        self.put_marks(marks, &BTreeMap::new(), &mut cells, letter)?;
        let words = starts.windows(2).map(|ends| String::from_iter(&cells[ends[0]..ends[1]]));
        Ok(words.map(|word| self.values.words.value(&word)).collect())
    }

    fn put_marks<T>(
        &mut self,
        marks: &[Mark],
        settled: &BTreeMap<usize, i128>,
        cells: &mut [T],
        cell: impl Fn(i128) -> T,
    ) -> Result {
        settled.iter().for_each(|(&position, &value)| cells[position] = cell(value));
        let mut places = (0..cells.len()).filter(|own| !settled.contains_key(own)).collect_vec();
        for Mark { count, value, times } in marks {
            let placed = settled.values().filter(|&own| own == value).count() as i128;
            let possible = times.within(Interval::new(placed, placed + places.len() as i128));
            let times = match times.most {
                _ if possible.is_empty() => return Err(Stop::Unmet(count.line)),
                // The other cells have it too.
                INFINITE => possible.least,
                _ => self
                    .sampler
                    .plain_integer(self.tree.names[count.total].site, &possible.values()),
            };
            for _ in placed..times {
                let place = places.swap_remove(self.sampler.rng.usize(..places.len()));
                cells[place] = cell(*value);
            }
        }
        Ok(())
    }
}

fn is_limited(marks: &[Mark], value: i128) -> bool {
    marks.iter().any(|mark| mark.value == value && mark.times.most < INFINITE)
}
