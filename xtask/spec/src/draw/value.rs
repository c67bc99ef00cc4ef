//! One value, or one list of them.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::size::{CHARACTERS_PER_VALUE, as_count, of_value};
use super::{Drawing, Result, Stop, has_length};
use crate::interval::Interval;
use crate::lexer::Number;
use crate::tree::{Domain, Expr, Id, Relation, Test, Trend, Type};
use crate::words::UNFINISHED;

/// How often a value is drawn before its turn is given up.
const ATTEMPTS: usize = 200;
/// So many of those attempts at a large size are just below the first, as for `N % 2 = 0`.
pub(super) const STEPS_DOWN: usize = 16;

impl Drawing<'_> {
    /// A value that is no part of a list. Outside any repeat, it is a whole collection.
    pub(super) fn single(&mut self, id: Id) -> Result<i128> {
        if !self.values.scope.is_empty() {
            return self.value(id, None);
        }
        self.plan(id, 1)?;
        let value = self.value(id, None)?;
        self.values.close(id)?;
        Ok(value)
    }

    pub(super) fn list(&mut self, id: Id, shape: &[usize]) -> Result<Vec<i128>> {
        let count = shape.iter().copied().fold(1, usize::saturating_mul);
        self.check_room(count.saturating_mul(of_value(&self.values, id)))?;
        self.values.begin_list(id, shape);
        self.plan(id, count)?;
        let range = (count > 0 && !self.has_range_by_position(id))
            .then(|| self.values.range(id))
            .transpose()?;
        let mut list = Vec::with_capacity(count);
        for left in (0..count).rev() {
            self.values.left.push(left);
            let value = self.value(id, range);
            self.values.left.pop();
            list.push(value?);
        }
        self.plans[id].clear();
        self.values.close(id)?;
        Ok(list)
    }

    pub(super) fn write(&mut self, id: Id, value: i128) {
        match self.tree.names[id].kind {
            Type::Word => self.writer.word(&self.values.words.text(value)),
            Type::Number(decimals) => self.writer.number(Number { digits: value, decimals }),
        }
    }

    fn has_range_by_position(&self, id: Id) -> bool {
        let names = &self.tree.names;
        let bounds = names[id].bounds.iter().map(|&index| &self.tree.bounds[index]);
        let mut parts = bounds.flat_map(|bound| {
            bound.conditions.iter().flat_map(Test::parts).chain(bound.excess.parts())
        });
        parts.any(|part| match *part {
            Expr::Name(other) => {
                other != id && names[other].is_many(names[other].shared_depth(&names[id].scope))
            }
            _ => matches!(part, Expr::Element(..) | Expr::Place(..) | Expr::NextTerm(_)),
        })
    }

    /// Draws a value that the rules allow, and adds it. Its range may be known already.
    fn value(&mut self, id: Id, range: Option<Interval>) -> Result<i128> {
        let value = match self.planned(id)? {
            Some(value) => value,
            None => self.unplanned(id, range)?,
        };
        let length = self.values.length(id, value).map_or(0, as_count);
        self.sampler.count_token(length);
        self.grow(1 + length / CHARACTERS_PER_VALUE).map(|()| value)
    }

    fn planned(&mut self, id: Id) -> Result<Option<i128>> {
        let position = self.values.collection(id).len();
        let plan = self.plans[id].get(position).copied();
        let Some(value) = plan.or_else(|| self.equal_word(id)) else { return Ok(None) };
        match self.values.offer(id, value, false) {
            Ok(()) => Ok(Some(value)),
            Err(line) if self.has_spare_candidates(id) => Err(Stop::Unmet(line)),
            Err(_) => Ok(None),
        }
    }

    /// The word that an `=` gives it. A number gets there by its range.
    fn equal_word(&mut self, id: Id) -> Option<i128> {
        let name = Some(&self.tree.names[id]).filter(|name| name.kind == Type::Word)?;
        self.values.next = Some((id, None));
        let rules = name.comparisons.iter().map(|&index| &self.tree.comparisons[index]);
        let word = rules
            .filter(|rule| rule.test.relation == Relation::Equal && rule.spelt.is_none())
            .filter(|rule| rule.test.sides.contains(&Expr::Name(id)))
            .filter(|rule| self.values.meets(&rule.conditions, 0))
            .flat_map(|rule| &rule.test.sides)
            .find_map(|side| self.values.evaluate(side, 0).ok());
        self.values.next = None;
        word
    }

    fn unplanned(&mut self, id: Id, range: Option<Interval>) -> Result<i128> {
        self.values.next = Some((id, None));
        let range = range.map_or_else(|| self.values.range(id), Ok);
        self.values.next = None;
        let range = range?;
        let name = &self.tree.names[id];
        let steps_down = if name.is_size && !self.is_small && matches!(name.domain, Domain::Any) {
            STEPS_DOWN
        } else {
            0
        };
        let was_retry = self.sampler.is_retry;
        let paced = self.paced(id, range);
        let mut value = self.by_chance(id, paced)?;
        for attempt in 1.. {
            let Err(line) = self.values.offer(id, value, true) else { break };
            let has_no_other = range.count() == 1 && name.kind != Type::Word;
            let length = self.values.length(id, value);
            let cost = length.map_or(0, as_count) / 256;
            if attempt == ATTEMPTS || has_no_other || !self.may_refuse(1 + cost) {
                return Err(Stop::Unmet(line));
            }
            // A word that fails on a letter gets other letters first, and keeps its length.
            let length = length.filter(|_| attempt < ATTEMPTS / 8 && !self.is_small);
            self.sampler.is_retry = true;
            value = match value
                .checked_sub(1)
                .filter(|&below| attempt <= steps_down && range.contains(below))
            {
                Some(below) => below,
                None => {
                    let range = if attempt < ATTEMPTS / 8 { paced } else { range };
                    self.by_chance(id, length.map_or(range, Interval::point))?
                }
            };
        }
        self.sampler.is_retry = was_retry;
        Ok(value)
    }

    /// Whether its values have to rise or else to fall, and by how much each.
    pub(super) fn trend(&self, id: Id) -> Option<(bool, i128)> {
        let step = |Trend { is_rising, gap }: &Trend| {
            let gap = self.values.evaluate(gap, 0).unwrap_or(0);
            (gap >= 0).then_some((*is_rising, gap))
        };
        self.tree.names[id].trends.iter().filter_map(step).max_by_key(|&(_, gap)| gap)
    }

    /// In a list that rises or falls, a value leaves room for those to come, and takes about its
    /// share of the rest. The first may take it all, so that lists begin anywhere.
    fn paced(&mut self, id: Id, range: Interval) -> Interval {
        let Some((is_rising, gap)) = self.trend(id) else { return range };
        let left = self.values.left.last().map_or(0, |&left| left as i128);
        let spare = (range.count() - 1).saturating_sub(left.saturating_mul(gap)).max(0);
        let is_free = left == 0 || self.values.collection(id).is_empty() && self.sampler.rng.bool();
        let reach = if is_free { spare } else { (spare / (left / 2 + 1)).max(spare.min(1)) };
        if is_rising {
            Interval::new(range.least, range.least + reach)
        } else {
            Interval::new(range.most - reach, range.most)
        }
    }

    /// A value of the name's domain, and if possible in `range`.
    pub(super) fn by_chance(&mut self, id: Id, range: Interval) -> Result<i128> {
        let name = &self.tree.names[id];
        self.values.next = Some((id, None));
        let domain = self.values.cases(id).next().map_or(&name.domain, |case| &case.domain);
        self.values.next = None;
        let (site, sampler) = (name.site, &mut self.sampler);
        Ok(match domain {
            // No case of it applies, so any word will do.
            Domain::Any if name.kind == Type::Word => {
                let word = self.word(id, &['a'..='z'], Interval::point(range.least.max(1)))?;
                self.values.words.value(&word)
            }
            Domain::Any if name.is_size => sampler.size(site, &range.values()),
            Domain::Any if name.kind == Type::Number(0) => sampler.integer(site, &range.values()),
            Domain::Any => sampler.plain_integer(site, &range.values()),
            Domain::Alphabet(alphabet) => {
                let word = self.word(id, alphabet, range)?;
                let word = self.respelt(id, alphabet, word);
                self.values.words.value(&word)
            }
            Domain::Set(members) if name.is_size && name.kind != Type::Word => {
                let size = sampler.size(site, &range.values());
                members[members.partition_point(|&member| member <= size).max(1) - 1]
            }
            Domain::Set(members) => {
                let start = members.partition_point(|&member| member < range.least);
                let end = members.partition_point(|&member| member <= range.most);
                let is_narrowed = name.kind != Type::Word && start < end;
                let members = if is_narrowed { &members[start..end] } else { members };
                members[sampler.choice(site, members.len())]
            }
            Domain::Pattern(pattern) => {
                let range = Some(range.within(pattern.lengths())).filter(|own| !own.is_empty());
                let range = range.ok_or(name.domain_line)?;
                let mut lengths = range;
                if has_length(name) {
                    lengths = Interval::point(sampler.size(site, &range.values()));
                    // Else the short branches of a pattern would seldom come up.
                    if self.is_small && sampler.rng.bool() {
                        lengths.least = range.least;
                    }
                }
                self.check_room(as_count(lengths.most) / CHARACTERS_PER_VALUE)?;
                let word = pattern.draw(&mut self.sampler, site, lengths);
                self.values.words.value(&word)
            }
            Domain::Among(other) => {
                let members = self.values.collection(*other);
                let last = members.len().checked_sub(1).ok_or(name.domain_line)?;
                members[sampler.plain_integer(site, &(0..=last as i128)) as usize]
            }
        })
    }

    /// From left to right, replaces each letter that breaks a rule such as `S[i] != S[i + 1]`.
    fn respelt(&mut self, id: Id, alphabet: &[RangeInclusive<char>], word: String) -> String {
        let rules =
            self.tree.comparisons.iter().filter(|rule| rule.spelt == Some(id)).collect_vec();
        if rules.is_empty() {
            return word;
        }
        let letters = alphabet.iter().flat_map(Clone::clone).collect_vec();
        let values = &mut self.values;
        values.next = Some((id, Some(UNFINISHED)));
        values.words.unfinished = (Vec::new(), word.chars().count());
        for (index, drawn) in word.chars().enumerate() {
            let (before, after) = letters.split_at(self.sampler.rng.usize(..letters.len()));
            for &letter in [&drawn].into_iter().chain(after).chain(before) {
                values.words.unfinished.0.truncate(index);
                values.words.unfinished.0.push(letter);
                if rules.iter().all(|rule| values.holds(rule, 0, index as i128 + 1)) {
                    break;
                }
            }
        }
        values.next = None;
        values.words.unfinished.0.iter().collect()
    }

    pub(super) fn word(
        &mut self,
        id: Id,
        alphabet: &[RangeInclusive<char>],
        lengths: Interval,
    ) -> Result<String> {
        let site = self.tree.names[id].site;
        let length = as_count(self.sampler.size(site, &lengths.values()));
        self.check_room(length / CHARACTERS_PER_VALUE)?;
        let word = self.sampler.word(site, alphabet, length);
        let inside = word.trim();
        let Some(letter) = alphabet
            .iter()
            .flat_map(Clone::clone)
            .find(|c| !c.is_whitespace())
            .filter(|_| inside.len() < word.len())
        else {
            return Ok(word);
        };
        // It neither begins nor ends with a space.
        let is_end = |index: usize| index == 0 || index + 1 == length;
        Ok(word
            .chars()
            .enumerate()
            .map(|(index, c)| if c.is_whitespace() && is_end(index) { letter } else { c })
            .collect())
    }
}
