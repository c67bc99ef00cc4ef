//! The spec as a validator.

use contest_run::text::shortened;

use super::compile::DEFAULT_LIMIT;
use super::formats::{Arguments, Cursor, Found, Lines};
use super::lexer::Number;
use super::outline::Event;
use super::tree::{Count, Id, Item, Line, Repeat, Statement, Tree, Type, fixed_line};
use super::values::{Broken, Values};

pub(super) struct Refusal {
    /// In the input.
    pub place: String,
    pub reason: String,
    /// In the spec.
    pub line: usize,
}

type Result<T = (), E = Refusal> = std::result::Result<T, E>;

pub(super) fn check(tree: &Tree, input: &str) -> Result {
    if !tree.is_json {
        return Reading::new(tree, Lines::new(input)).all();
    }
    let refusal = |error: serde_json::Error| Refusal {
        place: "the arguments".into(),
        reason: error.to_string(),
        line: 1,
    };
    let arguments: Vec<_> = serde_json::from_str(&format!("[{input}]")).map_err(refusal)?;
    Reading::new(tree, Arguments::new(&arguments)).all()
}

/// What reading a legal input in lines passes.
pub(super) fn events(tree: &Tree, input: &str) -> Option<Vec<Event>> {
    let mut reading = Reading { events: Some(Vec::new()), ..Reading::new(tree, Lines::new(input)) };
    reading.all().ok().and(reading.events)
}

struct Reading<'a, C> {
    tree: &'a Tree,
    values: Values<'a>,
    cursor: C,
    /// The line of the layout that is being read.
    line: usize,
    /// They are kept only for an outline.
    events: Option<Vec<Event>>,
}

impl<'a, C: Cursor> Reading<'a, C> {
    fn new(tree: &'a Tree, cursor: C) -> Self {
        Self { tree, values: Values::new(tree), cursor, line: 1, events: None }
    }

    fn all(&mut self) -> Result {
        self.block(&self.tree.layout)?;
        if !self.cursor.has_more(None) {
            return Ok(());
        }
        self.cursor.begin_line(false).ok();
        Err(self.unexpected("the end of the input", "more".into()))
    }

    fn block(&mut self, statements: &[Statement]) -> Result {
        for (index, statement) in statements.iter().enumerate() {
            let end_marker = || fixed_line(&statements[index + 1..]);
            match statement {
                Statement::Line(line) => self.line(line)?,
                Statement::Table(line, id, counts) => {
                    self.line = *line;
                    self.table(*id, counts, end_marker().as_deref())?;
                }
                Statement::Repeat(repeat) => self.repeat(repeat, end_marker().as_deref())?,
                Statement::OneOf(_, lines) => self.one_of(lines)?,
            }
        }
        Ok(())
    }

    fn line(&mut self, line: &Line) -> Result {
        self.line = line.line;
        self.step("a line", |cursor| cursor.begin_line(line.is_array()))?;
        for (index, item) in line.items.iter().enumerate() {
            match item {
                Item::Literal(text, is_word) => {
                    self.step(&format!("`{text}`"), |cursor| {
                        let token = cursor.token(*is_word, false)?;
                        if token == *text { Ok(()) } else { Err(format!("`{token}`")) }
                    })?;
                    self.note(|_| Event::Token(None, text.clone()));
                }
                Item::Value(id) => self.value(*id)?,
                Item::List(id, count) => {
                    let items_after = line.items.len() - index - 1;
                    let length = self
                        .count(count, |own| own.cursor.tokens_left().saturating_sub(items_after))?;
                    self.values.begin_list(*id, &[length]);
                    self.list(count, length, |own| own.value(*id))?;
                    self.close(*id)?;
                }
            }
        }
        self.note(|_| Event::LineEnd);
        self.step("the end of the line", |cursor| cursor.end_line(line.is_array()))
    }

    fn table(&mut self, id: Id, counts: &[Count; 2], end_marker: Option<&str>) -> Result {
        self.step("a table", |cursor| cursor.open(true))?;
        let rows = self.count(&counts[0], |own| {
            let mut ahead = own.cursor.clone();
            let skip_row = |_: &usize| ahead.has_more(end_marker) && ahead.skip_line();
            (0..).take_while(skip_row).count()
        })?;
        // Without a row, a count of columns that no line holds is not known.
        let columns = match rows {
            0 => 0,
            _ => self.count(&counts[1], |own| {
                let mut ahead = own.cursor.clone();
                ahead.begin_line(true).map_or(0, |()| ahead.tokens_left())
            })?,
        };
        self.values.begin_list(id, &[rows, columns]);
        self.list(&counts[0], rows, |own| {
            own.step("a row", |cursor| cursor.begin_line(true))?;
            own.list(&counts[1], columns, |own| own.value(id))?;
            own.note(|_| Event::LineEnd);
            own.step("the end of the row", |cursor| cursor.end_line(true))
        })?;
        self.step("the end of the table", |cursor| cursor.close(true))?;
        self.close(id)
    }

    fn repeat(&mut self, repeat: &Repeat, end_marker: Option<&str>) -> Result {
        self.line = repeat.line;
        self.step("a list", |cursor| cursor.open(true))?;
        let turns = match repeat.count.hidden {
            // The rules about the count have to wait for it, so the turns are read twice.
            Some(_) => {
                let (cursor, lengths) = (self.cursor.clone(), self.values.lengths());
                let events = self.events.take();
                let turns = self.turns(repeat, |own, _| own.cursor.has_more(end_marker))?;
                (self.cursor, self.events) = (cursor, events);
                self.values.go_back(&lengths);
                turns
            }
            None => 0,
        };
        let count = self.count(&repeat.count, |_| turns)?;
        self.note(|values| Event::begin(values, &repeat.count.value));
        self.turns(repeat, |_, done| done < count)?;
        self.note(|_| Event::End);
        self.step("the end of the list", |cursor| cursor.close(true))?;
        self.values
            .close_repeat(repeat)
            .map_err(|line| self.broken(line, "the lines up to here break this rule".into()))
    }

    /// Returns how many there were.
    fn turns(&mut self, repeat: &Repeat, goes_on: impl Fn(&Self, usize) -> bool) -> Result<usize> {
        let is_array = repeat.body.len() > 1;
        let mut done = 0;
        self.values.scope.push(repeat.key);
        while goes_on(self, done) {
            done += 1;
            if done > super::MOST_VALUES {
                return Err(self.unexpected("fewer turns", format!("{done}")));
            }
            self.values.begin_turn(repeat);
            repeat.counter.map_or(Ok(()), |counter| self.offer(counter, done as i128))?;
            self.step("an array", |cursor| cursor.open(is_array))?;
            self.block(&repeat.body)?;
            self.step("the end of the array", |cursor| cursor.close(is_array))?;
            self.note(|_| Event::ItemEnd);
        }
        self.values.scope.pop();
        Ok(done)
    }

    /// If no line fits, the refusal is by the one that has come farthest.
    fn one_of(&mut self, lines: &[Line]) -> Result {
        let (cursor, lengths) = (self.cursor.clone(), self.values.lengths());
        let noted = self.events.as_ref().map_or(0, Vec::len);
        let mut refusals = Vec::new();
        for line in lines {
            let Err(refusal) = self.line(line) else { return Ok(()) };
            refusals.push((self.cursor.tokens_left(), refusal));
            self.cursor = cursor.clone();
            self.events.iter_mut().for_each(|events| events.truncate(noted));
            self.values.go_back(&lengths);
        }
        refusals
            .into_iter()
            .min_by_key(|(left, _)| *left)
            .map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    fn list(&mut self, count: &Count, length: usize, item: impl Fn(&mut Self) -> Result) -> Result {
        self.note(|values| Event::begin(values, &count.value));
        for _ in 0..length {
            item(self)?;
            self.note(|_| Event::ItemEnd);
        }
        self.note(|_| Event::End);
        Ok(())
    }

    fn note(&mut self, event: impl FnOnce(&mut Values) -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event(&mut self.values));
        }
    }

    /// `measure` gives one that no line holds.
    fn count(&mut self, count: &Count, measure: impl FnOnce(&Self) -> usize) -> Result<usize> {
        if let Some(id) = count.hidden {
            let measured = measure(self);
            self.single(id, measured as i128)?;
            self.note(|_| Event::Hidden(id, measured));
        }
        self.values
            .count(&count.value)
            .ok_or_else(|| self.unexpected("a count of 0 or more", "none".into()))
    }

    fn value(&mut self, id: Id) -> Result {
        let name = &self.tree.names[id];
        let value =
            self.cursor.token(name.kind == Type::Word, name.has_spaces()).and_then(|token| {
                self.events
                    .iter_mut()
                    .for_each(|all| all.push(Event::Token(Some(id), token.to_string())));
                match name.kind {
                    Type::Word if token.is_empty() && name.range.least > 0 => Err("nothing".into()),
                    Type::Word => Ok(self.values.words.value(&token)),
                    Type::Number(decimals) => {
                        let limit =
                            (DEFAULT_LIMIT * 10i128.pow(decimals)).max(name.range.abs().most);
                        let number = number(&token, decimals)
                            .filter(|number| number.unsigned_abs() <= limit as u128);
                        number.ok_or_else(|| format!("`{token}`"))
                    }
                }
            });
        let value =
            value.map_err(|found| self.unexpected(&format!("a value for {}", name.text), found))?;
        if name.is_list() { self.offer(id, value) } else { self.single(id, value) }
    }

    /// A value that is no part of a list. Outside any repeat, it is a whole collection.
    fn single(&mut self, id: Id, value: i128) -> Result {
        self.offer(id, value)?;
        if self.values.scope.is_empty() { self.close(id) } else { Ok(()) }
    }

    fn offer(&mut self, id: Id, value: i128) -> Result {
        self.values.offer(id, value, false).map_err(|line| {
            let name = &self.tree.names[id];
            let shown = match name.kind {
                Type::Word => format!("\"{}\"", self.values.words.text(value)),
                Type::Number(decimals) => Number { digits: value, decimals }.to_string(),
            };
            self.broken(line, format!("{} = {} breaks this rule", name.text, shortened(shown, 40)))
        })
    }

    fn close(&mut self, id: Id) -> Result {
        let name = &self.tree.names[id].text;
        self.values
            .close(id)
            .map_err(|line| self.broken(line, format!("{name} as a whole breaks this rule")))
    }

    fn step(&mut self, expected: &str, step: impl FnOnce(&mut C) -> Result<(), Found>) -> Result {
        step(&mut self.cursor).map_err(|found| self.unexpected(expected, found))
    }

    fn unexpected(&self, expected: &str, found: Found) -> Refusal {
        self.broken(self.line, format!("expected {expected}, found {}", shortened(found, 40)))
    }

    fn broken(&self, line: Broken, reason: String) -> Refusal {
        Refusal { place: self.cursor.place(), reason, line }
    }
}

/// The digits of a number in its usual spelling, which has at most so many decimals.
fn number(token: &str, decimals: u32) -> Option<i128> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let is_usual = matches!(whole.trim_start_matches('-').as_bytes(), b"0" | [b'1'..=b'9', ..]);
    let missing = decimals
        .checked_sub(fraction.len().try_into().ok()?)
        .filter(|_| is_usual && !token.ends_with('.'))?;
    let digits: i128 =
        if fraction.is_empty() { token.parse() } else { [whole, fraction].concat().parse() }
            .ok()?;
    digits.checked_mul(10i128.pow(missing)).filter(|&digits| digits != 0 || !token.starts_with('-'))
}
