//! Terms as expressions with types. Decimals become whole digits here, so all else is integers.

use std::mem::take;

use super::Compiler;
use crate::lexer::Number;
use crate::mistake::{Place, Result};
use crate::syntax::{Form, Term};
use crate::tree::{Aggregate, Expr, Fold, Id, Name, Operator, Type};

const FUNCTIONS: &str = "abs, len, sum, min, max and count";

impl Compiler<'_> {
    pub(super) fn expression(&mut self, term: &Term) -> Result<(Expr, Type)> {
        let place = term.place;
        match &term.form {
            Form::Number(number) => Ok(constant(*number)),
            Form::Word(word) => Ok((Expr::Constant(self.tree.words.value(word)), Type::Word)),
            Form::Name(text, indexes) => match self.solved(text).filter(|_| indexes.is_empty()) {
                Some(index) => Ok((index.clone(), Type::Number(0))),
                None => self.element(self.find(text, place)?, indexes),
            },
            Form::Binary(symbol, terms) => self.binary(operator(symbol), &terms[0], &terms[1]),
            Form::Call(function, arguments) => match (function.as_str(), &arguments[..]) {
                ("abs", [inner]) => {
                    let (inner, decimals) = self.number(inner)?;
                    Ok((Expr::Abs(inner.into()), Type::Number(decimals)))
                }
                ("len", [inner]) => Ok((self.length(inner)?, Type::Number(0))),
                ("min", [a, b]) => self.binary(Operator::Min, a, b),
                ("max", [a, b]) => self.binary(Operator::Max, a, b),
                ("sum", [term]) => self.fold(Fold::Sum, term),
                ("min", [term]) => self.fold(Fold::Min, term),
                ("max", [term]) => self.fold(Fold::Max, term),
                ("count", [name, wanted]) => self.apart(|own| {
                    let id = own.whole_name(name)?;
                    let wanted = own.member(wanted, own.tree.names[id].kind)?;
                    own.aggregate(Fold::Count(wanted), Expr::Name(id), Type::Number(0), place)
                }),
                _ => {
                    let mistake = place.mistake(
                        format_args!("one of {FUNCTIONS}"),
                        format_args!("`{function}` with {} arguments", arguments.len()),
                    );
                    Err(mistake.hint("they are written abs(x), len(S), sum(A), min(A), min(a, b) and count(A, 0)"))
                }
            },
        }
    }

    pub(super) fn integer(&mut self, term: &Term) -> Result<Expr> {
        match self.number(term)? {
            (expr, 0) => Ok(expr),
            _ => Err(term.place.mistake("a whole number", "one with decimals")),
        }
    }

    /// The digits of two numbers, brought to the same decimals, and those.
    pub(super) fn aligned(&mut self, a: &Term, b: &Term) -> Result<([Expr; 2], u32)> {
        let (left, right) = (self.number(a)?, self.number(b)?);
        let decimals = left.1.max(right.1);
        Ok(([shifted(left, decimals, a.place)?, shifted(right, decimals, b.place)?], decimals))
    }

    /// A constant, as a value of that type.
    pub(super) fn member(&mut self, term: &Term, kind: Type) -> Result<i128> {
        if let Some(name) = term.name().filter(|name| !self.ids.contains_key(name)) {
            let mistake = term.place.mistake("a number or a quoted word", format_args!("`{name}`"));
            return Err(self.suggest(mistake.hint(format_args!("write \"{name}\"")), name));
        }
        let value = match (self.expression(term)?, kind) {
            ((word, Type::Word), Type::Word) => word,
            ((number, Type::Number(own)), Type::Number(decimals)) if own <= decimals => {
                shifted((number, own), decimals, term.place)?
            }
            _ => {
                return Err(term.place.mistake(
                    if kind == Type::Word { "a quoted word" } else { "a number" },
                    "another kind of value",
                ));
            }
        };
        match value {
            Expr::Constant(value) => Ok(value),
            _ => Err(term.place.mistake("a fixed value", "one that depends on the input")),
        }
    }

    /// A term that has to be a name and nothing else.
    pub(super) fn whole_name(&mut self, term: &Term) -> Result<Id> {
        let mistake = || term.place.mistake("a name", "something else");
        let Form::Name(text, indexes) = &term.form else { return Err(mistake()) };
        let id = self.find(text, term.place)?;
        self.ruled |= 1 << id;
        let hint = format_args!("write `{text}` alone, which stands for all of it");
        if self.is_each(id, indexes) { Ok(id) } else { Err(mistake().hint(hint)) }
    }

    fn number(&mut self, term: &Term) -> Result<(Expr, u32)> {
        match self.expression(term)? {
            (expr, Type::Number(decimals)) => Ok((expr, decimals)),
            (_, Type::Word) => {
                let mistake = term.place.mistake("a number", "a word");
                Err(mistake.hint("words take `=` and `!=`; for a length, write len(S)"))
            }
        }
    }

    /// `A`, `B[1][N]` or `S[1]`.
    fn element(&mut self, id: Id, terms: &[Term]) -> Result<(Expr, Type)> {
        if self.is_each(id, terms) {
            self.bare.push(id);
            return Ok((Expr::Name(id), self.tree.names[id].kind));
        }
        let mut indexes =
            terms.iter().map(|term| self.integer(term)).collect::<Result<Vec<_>>>()?;
        if let Some(at) = indexes.iter().position(|index| matches!(index, Expr::Constant(..=0))) {
            let mistake = terms[at].place.mistake("an index from 1", "a lower one");
            return Err(mistake.hint("the first of a list or a word is [1]"));
        }
        let name @ Name { text, kind, dimensions, .. } = &self.tree.names[id];
        let is_free =
            indexes[0].parts().iter().any(|part| matches!(part, Expr::Place(..) | Expr::Letter));
        let rank = if is_free || terms.len() == 2 { name.rank() } else { dimensions.len() };
        let character = indexes.pop_if(|_| *kind == Type::Word && terms.len() == rank + 1);
        let value = match indexes.len() {
            0 => Expr::Name(id),
            _ if self.is_at_anchor(id, &indexes) => Expr::Name(id),
            count if count == name.rank() => Expr::Element(id, indexes),
            count => {
                let expected = format_args!("{} indexes for `{text}`", name.rank());
                return Err(terms[0].place.mistake(expected, count));
            }
        };
        Ok((
            character.into_iter().fold(value, |word, index| Expr::Character([word, index].into())),
            *kind,
        ))
    }

    /// That of a word, or of a list of numbers.
    fn length(&mut self, term: &Term) -> Result<Expr> {
        match self.expression(term)? {
            (word, Type::Word) => Ok(Expr::Length(word.into())),
            (Expr::Name(id), _) if self.tree.names[id].is_list() => {
                Ok(self.tree.names[id].dimensions[0].clone())
            }
            _ => {
                let name = term.name().unwrap_or("S");
                let mistake = term.place.mistake("a word or a list", "a number");
                Err(mistake
                    .hint(format_args!("a word needs an alphabet, as in `{name} in \"a-z\"`")))
            }
        }
    }

    fn binary(&mut self, operator: Operator, a: &Term, b: &Term) -> Result<(Expr, Type)> {
        let ([left, right], decimals) = match operator {
            Operator::Power => ([self.integer(a)?, self.integer(b)?], 0),
            Operator::Multiply => {
                let (left, right) = (self.number(a)?, self.number(b)?);
                ([left.0, right.0], left.1 + right.1)
            }
            Operator::Divide => (self.aligned(a, b)?.0, 0),
            _ => self.aligned(a, b)?,
        };
        Ok(match folded(operator, left, right, a.place)? {
            Expr::Constant(digits) => constant(Number { digits, decimals }),
            expr => (expr, Type::Number(decimals)),
        })
    }

    fn fold(&mut self, fold: Fold, term: &Term) -> Result<(Expr, Type)> {
        self.apart(|own| {
            let (expr, decimals) = own.number(term)?;
            own.aggregate(fold, expr, Type::Number(decimals), term.place)
        })
    }

    /// A sum or the like is over a whole list, whatever the indexes and conditions of its rule.
    fn apart<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let rule = (take(&mut self.anchor), take(&mut self.conditions), take(&mut self.bare));
        let result = work(self);
        (self.anchor, self.conditions, self.bare) = rule;
        result
    }

    fn aggregate(
        &mut self,
        fold: Fold,
        term: Expr,
        kind: Type,
        place: Place,
    ) -> Result<(Expr, Type)> {
        if let Some(known) =
            self.tree.aggregates.iter().find(|known| known.fold == fold && known.term == term)
        {
            return Ok((Expr::Name(known.total), kind));
        }
        let names = term.names();
        let is_nested = names.iter().any(|&id| self.tree.is_derived(id));
        let over = names.iter().copied().max().filter(|_| !is_nested);
        let over = over.ok_or_else(|| place.mistake("a name of the layout", "something else"))?;
        let source = self.tree.names[over].clone();
        let derived =
            Name { kind, ..self.new_name(&format!("the total of {}", source.text), place) };
        let depth = source.collection_depth();
        let total = self.add(Name {
            scope: source.scope[..depth].into(),
            turns: source.turns[..depth].into(),
            ..derived.clone()
        })?;
        let running = self.add(Name {
            scope: source.scope,
            turns: source.turns,
            dimensions: source.dimensions,
            ..derived
        })?;
        self.ruled |= names.iter().fold(1 << total | 1 << running, |set, id| set | 1 << id);
        self.tree.aggregates.push(Aggregate { line: place.line, fold, term, over, running, total });
        self.imply_aggregate(self.tree.aggregates.len() - 1);
        Ok((Expr::Name(total), kind))
    }

    /// Adds the bounds by which a limit on an aggregate reaches its terms, and their count.
    fn imply_aggregate(&mut self, index: usize) {
        let Aggregate { line, fold, ref term, over, total, .. } = self.tree.aggregates[index];
        let (term, result) = (term.clone(), Expr::Name(total));
        let names = &self.tree.names;
        let mut parts = term.names();
        parts.retain(|&id| names[id].scope == names[over].scope);
        let count = names[over].collection_size();
        match fold {
            Fold::Max => self.imply(line, term, result, &parts),
            Fold::Min => self.imply(line, result, term, &parts),
            Fold::Count(_) => self.imply(line, Expr::Constant(0), result, &[total]),
            Fold::Sum => {
                self.imply(line, term.clone(), Expr::NextTerm(index), &parts);
                self.imply(line, Expr::NextTerm(index), term.clone(), &parts);
                if let Some(count) = count {
                    let targets = [count.names(), vec![total]].concat();
                    let whole = count.with(Operator::Multiply, Expr::Any(term.into()));
                    self.imply(line, whole.clone(), result.clone(), &targets);
                    self.imply(line, result, whole, &targets);
                }
            }
        }
    }
}

fn operator(symbol: &str) -> Operator {
    match symbol {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        _ => Operator::Power,
    }
}

/// It drops the decimals that are zeros, so that `2.5 * 10^5` is a whole number.
fn constant(Number { mut digits, mut decimals }: Number) -> (Expr, Type) {
    while decimals > 0 && digits % 10 == 0 {
        digits /= 10;
        decimals -= 1;
    }
    (Expr::Constant(digits), Type::Number(decimals))
}

/// The digits of a number when it is written with more decimals.
fn shifted((digits, own): (Expr, u32), decimals: u32, place: Place) -> Result<Expr> {
    if own == decimals {
        return Ok(digits);
    }
    let unit = folded(
        Operator::Power,
        Expr::Constant(10),
        Expr::Constant((decimals - own).into()),
        place,
    )?;
    folded(Operator::Multiply, digits, unit, place)
}

fn folded(operator: Operator, left: Expr, right: Expr, place: Place) -> Result<Expr> {
    let (&Expr::Constant(a), &Expr::Constant(b)) = (&left, &right) else {
        return Ok(left.with(operator, right));
    };
    operator.apply(a, b).map(Expr::Constant).ok_or_else(|| match operator {
        Operator::Divide | Operator::Remainder if b == 0 => {
            place.mistake("a number", "a division by zero")
        }
        Operator::Power if b < 0 => place
            .mistake("a whole number", "a negative power")
            .hint("write decimals out, as in 0.001"),
        _ => place.mistake("a number of up to 128 bits", "a larger one"),
    })
}
