//! The layout: where each name is read, and how often.

use contest_io::draw::Site;
use itertools::Itertools;

use super::Compiler;
use crate::mistake::{Mistake, Place, Result};
use crate::syntax::{self, Form, Term};
use crate::tree::{
    Bound, Count, Expr, Id, Item, Line, Name, Operator, Repeat, Statement, Type, fixed_line,
};

impl<'a> Compiler<'a> {
    /// `ends_input` says whether nothing can follow its last statement.
    pub(super) fn block(
        &mut self,
        statements: &'a [syntax::Statement],
        ends_input: bool,
    ) -> Result<Vec<Statement>> {
        let block: Vec<_> =
            statements.iter().map(|statement| self.statement(statement)).try_collect()?;
        for (index, statement) in block.iter().enumerate() {
            let (Statement::Table(_, _, [count, _]) | Statement::Repeat(Repeat { count, .. })) =
                statement
            else {
                continue;
            };
            let has_end = self.tree.is_json
                || fixed_line(&block[index + 1..]).is_some()
                || ends_input && index + 1 == block.len();
            if let (Some(id), false) = (count.hidden, has_end) {
                return Err(self.endless(id, "a fixed line, such as `0`, or the end of the input"));
            }
        }
        Ok(block)
    }

    /// Adds what is known only after the rules: the names inside each repeat, and the alphabets.
    pub(super) fn finish_layout(&self, statements: &mut [Statement]) -> Result<()> {
        for statement in statements {
            match statement {
                Statement::Line(line) => self.check_spaces(line)?,
                Statement::OneOf(_, lines) => {
                    lines.iter().try_for_each(|line| self.check_spaces(line))?
                }
                Statement::Table(_, id, _) => self.refuse_spaces(*id)?,
                Statement::Repeat(repeat) => {
                    repeat.names = self
                        .tree
                        .names
                        .iter()
                        .positions(|name| name.scope.contains(&repeat.key))
                        .collect();
                    self.finish_layout(&mut repeat.body)?;
                }
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'a syntax::Statement) -> Result<Statement> {
        match statement {
            syntax::Statement::Line(items) => match &items[..] {
                [Term { place, form: Form::Name(name, counts) }] if counts.len() == 2 => {
                    let counts = [self.count(&counts[0])?, self.count(&counts[1])?];
                    Ok(Statement::Table(
                        place.line,
                        self.declare(name, *place, &counts, None)?,
                        counts,
                    ))
                }
                _ => self.line(items, None).map(Statement::Line),
            },
            syntax::Statement::OneOf(lines) => {
                let first_name = self.tree.names.len();
                let lines: Vec<_> =
                    lines.iter().map(|items| self.line(items, Some(first_name))).try_collect()?;
                Ok(Statement::OneOf(Site::named(lines[0].line), lines))
            }
            syntax::Statement::Repeat { count, counter, body } => {
                self.repeat(count, counter.as_ref(), body).map(Statement::Repeat)
            }
        }
    }

    fn repeat(
        &mut self,
        count: &'a Term,
        counter: Option<&'a Term>,
        body: &'a [syntax::Statement],
    ) -> Result<Repeat> {
        let Place { line, column } = count.place;
        let key = line << 16 | column;
        let count = self.count(count)?;
        self.scope.push(key);
        self.turns.push(count.value.clone());
        let counter = counter.map(|counter| self.counter(counter, &count.value)).transpose()?;
        let body = self.block(body, false)?;
        self.scope.pop();
        self.turns.pop();
        Ok(Repeat { line, key, count, counter, body, names: Vec::new() })
    }

    fn counter(&mut self, term: &'a Term, turns: &Expr) -> Result<Id> {
        let name =
            term.name().ok_or_else(|| term.place.mistake("a name after `as`", "something else"))?;
        let id = self.declare(name, term.place, &[], None)?;
        self.ruled |= 1 << id;
        self.counters |= 1 << id;
        self.imply(term.place.line, Expr::Constant(1), Expr::Name(id), &[id]);
        self.imply(term.place.line, Expr::Name(id), turns.clone(), &[id]);
        self.check_whole(id).map(|()| id)
    }

    /// Under a `one of`, `siblings` is the first name that its other lines may hold too.
    fn line(&mut self, terms: &'a [Term], siblings: Option<Id>) -> Result<Line> {
        let mut items = Vec::new();
        for Term { place, form } in terms {
            if let Some(Item::List(_, Count { hidden: Some(id), .. })) =
                items.iter().rfind(|item| matches!(item, Item::List(..)))
                && matches!(form, Form::Name(_, counts) if !counts.is_empty())
            {
                return Err(self.endless(*id, "the end of its line"));
            }
            items.push(match form {
                Form::Number(number) => Item::Literal(number.to_string(), false),
                Form::Word(word) if self.tree.is_json => Item::Literal(word.clone(), true),
                // So `""` is an empty line.
                Form::Word(words) => {
                    items.extend(
                        words.split_whitespace().map(|word| Item::Literal(word.into(), true)),
                    );
                    continue;
                }
                Form::Name(name, counts) if counts.len() < 2 => {
                    let count = counts.first().map(|count| self.count(count)).transpose()?;
                    let id = self.declare(name, *place, count.as_slice(), siblings)?;
                    count.map_or(Item::Value(id), |count| Item::List(id, count))
                }
                _ => {
                    let mistake = place.mistake("a value or a list here", "a table");
                    return Err(mistake.hint(
                        "a table has two counts and a line of its own; `repeat` gives more",
                    ));
                }
            });
        }
        if let Some(Item::Value(id)) = items.last() {
            self.may_be_empty |= 1 << id;
        }
        Ok(Line { line: terms[0].place.line, items })
    }

    fn declare(
        &mut self,
        text: &'a str,
        place: Place,
        counts: &[Count],
        siblings: Option<Id>,
    ) -> Result<Id> {
        let dimensions = counts.iter().map(|count| count.value.clone()).collect_vec();
        if let Some(&id) = self.ids.get(text) {
            let name = &mut self.tree.names[id];
            let is_sibling =
                siblings.is_some_and(|first| id >= first) && !name.branches.contains(&place.line);
            if !is_sibling || name.dimensions != dimensions || name.branches.is_empty() {
                let mistake = place.mistake(
                    "a new name",
                    format_args!("`{text}`, which line {} has", name.place.line),
                );
                return Err(mistake.hint("give each value a name of its own"));
            }
            name.branches.push(place.line);
            return Ok(id);
        }
        let branches = siblings.iter().map(|_| place.line).collect();
        let id = self.add(Name { dimensions, branches, ..self.new_name(text, place) })?;
        self.ids.insert(text, id);
        Ok(id)
    }

    fn count(&mut self, term: &'a Term) -> Result<Count> {
        let unread = term
            .name()
            .filter(|name| !self.ids.contains_key(name) && !self.read_names.contains(name));
        let hidden = unread.map(|name| self.declare(name, term.place, &[], None)).transpose()?;
        let value = self.integer(term)?;
        let names = value.names();
        for part in value.parts() {
            let Expr::Name(id) = part else { continue };
            let name = &self.tree.names[*id];
            if name.is_many(name.shared_depth(&self.scope)) {
                return Err(term.place.mistake(
                    "a count",
                    format_args!("`{}`, which has many values here", name.text),
                ));
            }
        }
        names.iter().for_each(|&id| self.tree.names[id].is_size = true);
        self.imply(term.place.line, Expr::Constant(0), value.clone(), &names);
        Ok(Count { value, hidden })
    }

    /// Adds the bound `less <= more`, for the names `targets`.
    pub(super) fn imply(&mut self, line: usize, less: Expr, more: Expr, targets: &[Id]) {
        let excess = less.with(Operator::Subtract, more);
        for &id in targets.iter().unique() {
            self.tree.names[id].bounds.push(self.tree.bounds.len());
        }
        let conditions = self.conditions.clone();
        let sides = conditions.iter().flat_map(|test| &test.sides).chain([&excess]);
        let names = sides.flat_map(Expr::names).unique().collect();
        self.tree.bounds.push(Bound { line, names, excess, conditions });
    }

    fn check_whole(&self, id: Id) -> Result<()> {
        let Name { text, place, kind, .. } = &self.tree.names[id];
        match kind {
            Type::Number(0) => Ok(()),
            _ => Err(place.mistake(
                "a whole number",
                format_args!("`{text}`, which its rules make something else"),
            )),
        }
    }

    fn endless(&self, hidden: Id, end: &str) -> Mistake {
        let Name { text, place, .. } = &self.tree.names[hidden];
        let mistake = place.mistake(format_args!("a line above that holds `{text}`"), "none");
        self.suggest(
            mistake.hint(format_args!("a count that no line holds has to run to {end}")),
            text,
        )
    }

    /// A word with spaces takes the rest of its line.
    fn check_spaces(&self, line: &Line) -> Result<()> {
        line.items.iter().rev().enumerate().try_for_each(|(after, item)| match item {
            Item::Value(id) if after > 0 => self.refuse_spaces(*id),
            Item::List(id, _) => self.refuse_spaces(*id),
            _ => Ok(()),
        })
    }

    fn refuse_spaces(&self, id: Id) -> Result<()> {
        let name = &self.tree.names[id];
        if name.has_spaces() && !self.tree.is_json {
            let mistake = name
                .place
                .mistake("one word with spaces, last on its line", format_args!("`{}`", name.text));
            return Err(mistake.hint("such a word takes the rest of its line"));
        }
        Ok(())
    }
}
