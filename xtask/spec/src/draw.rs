//! The spec as a generator.
//!
//! Each value is drawn from the range that the rules leave it. If a rule refuses it all the same,
//! the value is drawn again, then its turn of the repeat, and in the end the whole input.

mod marks;
mod plans;
mod size;
mod value;

use contest_io::draw::{Drawn, Sampler, Scale};
use fastrand::Rng;

use super::MOST_VALUES;
use super::formats::Writer;
use super::tree::{Count, Domain, Id, Item, Line, Name, Repeat, Statement, Tree, Type, fixed_line};
use super::values::{Broken, Values};
pub(super) use size::least_size;

/// How often a turn is drawn before the one around it is given up.
const TURN_ATTEMPTS: usize = 64;
/// How many values may be refused in one attempt at an input, and how many more for each one kept.
const REFUSALS: usize = 4000;
const REFUSALS_PER_VALUE: usize = 8;
/// How many values all the attempts at one small input may draw.
const SMALL_WORK: usize = 200_000;
/// A small input has at most so many values more than it must, and a large one for `stress`.
const MOST_SMALL_VALUES: usize = 10_000;
const MOST_STRESS_VALUES: usize = 5_000_000;
/// Small inputs reach about this size.
const SMALL_SIZE: i128 = 20;

pub(super) enum Stop {
    Unmet(Broken),
    /// It would have so many values.
    TooLarge(usize),
}

impl From<Broken> for Stop {
    fn from(line: Broken) -> Self {
        Self::Unmet(line)
    }
}

type Result<T = (), E = Stop> = std::result::Result<T, E>;

pub(super) fn input(tree: &Tree, seed: u64, scale: Scale) -> Result<Drawn> {
    let large = match scale {
        Scale::Small(_) => None,
        Scale::UpTo(_) => large(tree, seed, scale, MOST_STRESS_VALUES),
        Scale::Full(_) => large(tree, seed, scale, MOST_VALUES),
    };
    large.map_or_else(|| small(tree, seed, Scale::Small(scale.size())), Ok)
}

fn small(tree: &Tree, seed: u64, scale: Scale) -> Result<Drawn> {
    let limit = least_size(&Values::new(tree), &tree.layout)
        .saturating_mul(4)
        .saturating_add(MOST_SMALL_VALUES);
    let mut seeds = Rng::with_seed(seed);
    let mut work = 0;
    loop {
        let mut drawing = Drawing::new(tree, seeds.u64(..), scale, limit.min(MOST_VALUES));
        let result = drawing.block(&tree.layout);
        work += drawing.work() + 100;
        if result.is_ok() || work > SMALL_WORK.max(limit) {
            return result.map(|()| drawing.finish());
        }
    }
}

/// Sizes fall until an input has at most `limit` values, and keeps the rules.
pub(super) fn large(tree: &Tree, mut seed: u64, mut scale: Scale, limit: usize) -> Option<Drawn> {
    let mut work = 0;
    for attempt in 1..300 {
        let mut drawing = Drawing::new(tree, seed, scale, limit);
        let share = match drawing.block(&tree.layout) {
            Ok(()) => return Some(drawing.finish()),
            // The input may grow as the cube of its sizes, so this errs on the large side.
            Err(Stop::TooLarge(needed)) => (limit as f64 / needed as f64).cbrt().clamp(0.5, 0.995),
            Err(Stop::Unmet(_)) => {
                seed = seed.wrapping_add(2 << 32);
                if attempt % 4 == 0 { 0.7 } else { 1.0 }
            }
        };
        work += drawing.work();
        if share < 1.0 {
            let size = (drawing.sampler.finish(String::new()).size?.min(scale.size()) as f64
                * share) as i128;
            scale = if let Scale::Full(_) = scale { Scale::Full(size) } else { Scale::UpTo(size) };
        }
        if work > 2 * limit || share < 1.0 && scale.size() < SMALL_SIZE / 4 {
            break;
        }
    }
    None
}

struct Drawing<'a> {
    tree: &'a Tree,
    values: Values<'a>,
    sampler: Sampler,
    writer: Writer,
    /// For each name, the values that are settled ahead for its collection.
    plans: Vec<Vec<i128>>,
    /// How many values the input has, and may have.
    size: usize,
    limit: usize,
    refusals: usize,
    is_small: bool,
}

impl<'a> Drawing<'a> {
    fn new(tree: &'a Tree, seed: u64, scale: Scale, limit: usize) -> Self {
        let mut sampler = Sampler::new(seed, scale);
        sampler.is_sizeless = !tree.names.iter().any(|name| name.is_size || has_length(name));
        if let Scale::Full(_) = scale {
            // What is left is for the tests that follow, at their least.
            sampler.budget = limit - limit / 32;
        }
        Self {
            tree,
            values: Values::new(tree),
            sampler,
            writer: Writer { text: String::new(), is_json: tree.is_json },
            plans: vec![Vec::new(); tree.names.len()],
            size: 0,
            limit,
            refusals: 0,
            is_small: matches!(scale, Scale::Small(_)),
        }
    }

    fn work(&self) -> usize {
        self.sampler.tokens() + self.refusals
    }

    /// The sampler has also seen the sizes that were refused, so the largest is looked up.
    fn finish(self) -> Drawn {
        let largest = |(id, name): (Id, &Name)| {
            let all = self.values.all(id).iter();
            match name.kind {
                Type::Word if has_length(name) => {
                    all.map(|&word| self.values.words.length(word)).max()
                }
                Type::Number(0)
                    if name.is_size || self.sampler.is_sizeless && !self.tree.is_derived(id) =>
                {
                    all.map(|value| value.saturating_abs()).max()
                }
                _ => None,
            }
        };
        let size = self.tree.names.iter().enumerate().filter_map(largest).max().unwrap_or(0);
        let mut text = self.writer.text;
        if self.tree.is_json {
            text.push('\n');
        }
        let drawn = self.sampler.finish(text);
        let is_near = drawn.size <= Some(size.saturating_add(value::STEPS_DOWN as i128));
        Drawn { size: Some(size), is_full: drawn.is_full && is_near, ..drawn }
    }

    fn block(&mut self, statements: &[Statement]) -> Result {
        for (index, statement) in statements.iter().enumerate() {
            let end_marker =
                |count: &Count| count.hidden.and_then(|_| fixed_line(&statements[index + 1..]));
            match statement {
                Statement::Line(line) => self.line(line)?,
                Statement::Table(line, id, counts) => {
                    self.table(*line, *id, counts, end_marker(&counts[0]))?
                }
                Statement::Repeat(repeat) => self.repeat(repeat, end_marker(&repeat.count))?,
                Statement::OneOf(site, lines) => {
                    let branch = self.sampler.choice(*site, lines.len());
                    self.line(&lines[branch])?;
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &Line) -> Result {
        self.writer.open(line.is_array());
        for item in &line.items {
            match item {
                Item::Literal(text, true) => self.writer.word(text),
                Item::Literal(text, false) => self.writer.number(text),
                Item::Value(id) => {
                    let value = self.single(*id)?;
                    self.write(*id, value);
                }
                Item::List(id, count) => {
                    let count = self.count(count, line.line)?;
                    self.list(*id, &[count])?.into_iter().for_each(|value| self.write(*id, value));
                }
            }
        }
        self.writer.end_line(line.is_array());
        let has_no_value = !matches!(line.items.first(), Some(Item::Value(_)));
        self.grow(size::of_literals(line).max(has_no_value.into()))
    }

    fn table(
        &mut self,
        line: usize,
        id: Id,
        [rows, columns]: &[Count; 2],
        end_marker: Option<String>,
    ) -> Result {
        let [rows, columns] = [self.count(rows, line)?, self.count(columns, line)?];
        self.check_room(rows)?;
        let mut cells = self.list(id, &[rows, columns])?.into_iter();
        self.writer.open(true);
        for _ in 0..rows {
            let start = self.writer.text.len();
            self.writer.open(true);
            cells.by_ref().take(columns).for_each(|value| self.write(id, value));
            self.writer.end_line(true);
            self.check_not_marker(start, end_marker.as_deref(), line)?;
        }
        self.writer.close(true);
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat, end_marker: Option<String>) -> Result {
        let count = self.count(&repeat.count, repeat.line)?;
        self.check_room(count.saturating_mul(least_size(&self.values, &repeat.body).max(1)))?;
        let depth = self.values.scope.len();
        let names = &self.tree.names;
        let own = repeat
            .names
            .iter()
            .copied()
            .filter(|&id| names[id].scope.len() == depth + 1 && !names[id].is_list());
        own.clone().for_each(|id| self.plans[id].clear());
        own.clone().try_for_each(|id| self.plan(id, count))?;

        self.writer.open(true);
        let was_retry = self.sampler.is_retry;
        for turn in 1..=count {
            let (start, size) = (self.writer.text.len(), self.size);
            for attempt in 1.. {
                self.sampler.is_retry = was_retry || attempt > 1;
                self.values.scope.push(repeat.key);
                self.values.left.push(count - turn);
                let result = self.turn(repeat, turn).and_then(|()| {
                    self.check_not_marker(start, end_marker.as_deref(), repeat.line)
                });
                self.values.scope.truncate(depth + 1);
                if result.is_err() {
                    self.values.undo_turn(repeat);
                }
                self.values.scope.truncate(depth);
                self.values.left.truncate(depth);
                let Err(stop) = result else { break };
                let is_first_too_large =
                    turn == 1 && matches!(stop, Stop::TooLarge(_)) && !self.is_small;
                if attempt == TURN_ATTEMPTS
                    || is_first_too_large
                    || !self.may_refuse(self.size - size + 1)
                {
                    return Err(stop);
                }
                self.writer.text.truncate(start);
                self.size = size;
                own.clone().for_each(|id| self.drop_candidate(id, count));
            }
        }
        self.sampler.is_retry = was_retry;
        self.writer.close(true);
        Ok(self.values.close_repeat(repeat)?)
    }

    fn turn(&mut self, repeat: &Repeat, turn: usize) -> Result {
        self.values.begin_turn(repeat);
        if let Some(counter) = repeat.counter {
            self.values.offer(counter, turn as i128, false)?;
        }
        self.writer.open(repeat.body.len() > 1);
        self.block(&repeat.body)?;
        self.writer.close(repeat.body.len() > 1);
        Ok(())
    }

    /// What was written from `start` on must not pass for the end of its list.
    fn check_not_marker(&self, start: usize, end_marker: Option<&str>, line: usize) -> Result {
        let Some(end_marker) = end_marker.filter(|_| !self.tree.is_json) else { return Ok(()) };
        let first = self.writer.text[start..].lines().next();
        if first.is_none_or(|first| first == end_marker) { Err(Stop::Unmet(line)) } else { Ok(()) }
    }

    fn count(&mut self, count: &Count, line: usize) -> Result<usize> {
        if let Some(id) = count.hidden {
            self.single(id)?;
        }
        match self.values.evaluate(&count.value, 0) {
            Ok(count @ 0..) => Ok(count.try_into().unwrap_or(usize::MAX)),
            _ => Err(Stop::Unmet(line)),
        }
    }

    /// Notes so many values that were drawn in vain, and says whether to go on.
    fn may_refuse(&mut self, count: usize) -> bool {
        self.refusals += count;
        self.refusals <= REFUSALS + REFUSALS_PER_VALUE * self.size
    }

    fn grow(&mut self, count: usize) -> Result {
        self.size += count;
        self.check_room(0)
    }

    fn check_room(&self, more: usize) -> Result {
        match self.size.saturating_add(more) {
            needed if needed > self.limit => Err(Stop::TooLarge(needed)),
            _ => Ok(()),
        }
    }
}

/// Whether it is a word whose length is drawn.
fn has_length(name: &Name) -> bool {
    name.domains().any(|domain| match domain {
        Domain::Pattern(pattern) => pattern.lengths().within(name.range).most > SMALL_SIZE,
        _ => matches!(domain, Domain::Alphabet(_)),
    })
}
