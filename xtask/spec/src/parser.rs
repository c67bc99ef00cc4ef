//! Lines of tokens as syntax.

use std::iter::Peekable;

use super::lexer::{self, COMPARISONS, Line, Number, TIMES, Token};
use super::mistake::{Mistake, Place, Result};
use super::syntax::{Chain, Form, Rule, Statement, Syntax, Term};

const MOST_NESTING: usize = 16;
const ONE_RULE: &str = "put each rule on a line of its own";
const CONDITION_FIRST: &str = "begin each such rule with its condition, as in `if k != 1: x = 0`";

pub(super) fn parse(lines: &[Line]) -> Result<Syntax> {
    // `matches` is a keyword only in a spec that has no such name.
    let is_name =
        lines.iter().any(|line| !has_pattern(line) && names(line).any(|own| own == "matches"));
    let (rules, layout): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| is_rule(line) || has_pattern(line) && !is_name);
    let Some(first) = layout.first() else {
        let mistake = Place { line: 1, column: 1 }.mistake("the lines of the input", "none");
        return Err(mistake.hint("write them as the page does, such as `N` and then `A[N]`"));
    };
    let mut lines = layout.iter().copied().peekable();
    let statements = block(&mut lines, first.indent, 0)?;
    if let Some(line) = lines.next() {
        return Err(misplaced(line));
    }
    let names: Vec<_> = layout.into_iter().flat_map(names).cloned().collect();
    let rules = rules.into_iter().map(|line| Parser(&line.tokens, &names).rule());
    Ok(Syntax { layout: statements, rules: rules.collect::<Result<_>>()?, names })
}

impl Rule {
    pub fn parse(text: &str) -> Option<Self> {
        let [line] = &lexer::lines(text).ok()?[..] else { return None };
        Parser(&line.tokens, &[]).rule().ok()
    }
}

impl Term {
    pub fn parse(text: &str) -> Option<Self> {
        if let Rule::Call(term) = Rule::parse(text)? { Some(term) } else { None }
    }
}

fn names(line: &Line) -> impl Iterator<Item = &String> {
    line.tokens.iter().filter_map(|(token, _)| match token {
        Token::Name(name) => Some(name),
        _ => None,
    })
}

fn has_pattern(line: &Line) -> bool {
    matches!(&line.tokens[..], [_, .., (Token::Name(name), _), (Token::Word(_), _), _] if name == "matches")
}

fn is_rule(line: &Line) -> bool {
    let is_test = |(token, _): &(Token, Place)| match token {
        Token::Symbol(symbol) => COMPARISONS.contains(symbol),
        token => matches!(token, Token::Name(name) if name == "in"),
    };
    let is_call = match &line.tokens[..] {
        [(Token::Name(name), _), (Token::Symbol("("), _), ..] => name != "repeat",
        _ => false,
    };
    is_call || line.tokens.iter().any(is_test)
}

/// The statements that begin at column `indent`.
fn block<'a>(
    lines: &mut Peekable<impl Iterator<Item = &'a Line>>,
    indent: usize,
    depth: usize,
) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    while let Some(line) = lines.next_if(|line| line.indent >= indent) {
        if line.indent > indent {
            return Err(misplaced(line));
        }
        statements.push(statement(&mut Parser(&line.tokens, &[]), lines, indent, depth)?);
    }
    Ok(statements)
}

fn statement<'a>(
    parser: &mut Parser,
    lines: &mut Peekable<impl Iterator<Item = &'a Line>>,
    indent: usize,
    depth: usize,
) -> Result<Statement> {
    let place = parser.place();
    if depth == MOST_NESTING {
        return Err(
            place.mistake(format_args!("at most {MOST_NESTING} blocks in each other"), "more")
        );
    }
    let mut body = |parser: &mut Parser| {
        parser.expect(":")?;
        match lines.peek().filter(|line| line.indent > indent) {
            _ if *parser.peek() != Token::End => {
                Ok(vec![statement(parser, lines, indent, depth + 1)?])
            }
            Some(&first) => block(lines, first.indent, depth + 1),
            None => Err(parser.unexpected("a block").hint("indent the lines that belong to it")),
        }
    };
    if parser.take_names(&["repeat"]) {
        let count = parser.sum()?;
        let counter = parser.take_names(&["as"]).then(|| parser.atom()).transpose()?;
        Ok(Statement::Repeat { count, counter, body: body(parser)? })
    } else if parser.take_names(&["one", "of"]) {
        let line = |statement| match statement {
            Statement::Line(items) => Ok(items),
            _ => Err(place.mistake("plain lines under `one of`", "a block")),
        };
        body(parser)?.into_iter().map(line).collect::<Result<_>>().map(Statement::OneOf)
    } else {
        parser.items().map(Statement::Line)
    }
}

fn misplaced(line: &Line) -> Mistake {
    let mistake = line.tokens[0]
        .1
        .mistake("a line that begins where one above it does", "another indentation");
    mistake.hint("indent only the lines under a `repeat …:` or a `one of:`, all alike")
}

/// What is left of one line and, for a rule, the names of the layout.
struct Parser<'a>(&'a [(Token, Place)], &'a [String]);

impl<'a> Parser<'a> {
    /// `k A[k] "end" -1`
    fn items(&mut self) -> Result<Vec<Term>> {
        let mut items = Vec::new();
        while *self.peek() != Token::End {
            let mistake = self.unexpected("a name, a number or a quoted word");
            match self.peek() {
                Token::Symbol(",") => {
                    return Err(mistake.hint("write the values of a line with spaces between"));
                }
                Token::Symbol(":") => {
                    return Err(mistake.hint("a block begins with `repeat N:` or `one of:`"));
                }
                _ => {}
            }
            let item =
                if *self.peek() == Token::Symbol("-") { self.signed()? } else { self.atom()? };
            if matches!(item.form, Form::Call(..) | Form::Binary(..)) {
                return Err(mistake);
            }
            items.push(item);
            // Here `2N` is two things.
            self.take(&[TIMES]);
        }
        Ok(items)
    }

    fn rule(&mut self) -> Result<Rule> {
        let has_colon = self.0.iter().any(|(token, _)| *token == Token::Symbol(":"));
        if has_colon && self.take_names(&["if"]) {
            return self.conditional();
        }
        let mut first = self.list()?;
        let rule = if self.take_names(&["matches"]) {
            Rule::Matches(first, self.atom()?)
        } else if self.take_names(&["in"]) {
            match self.take(&["{"]) {
                Some(_) => Rule::InSet(first, self.list_until("}")?),
                None => Rule::In(first, self.atom()?),
            }
        } else if matches!(self.peek(), Token::Symbol(symbol) if COMPARISONS.contains(symbol)) {
            Rule::Chain(self.chain(first)?)
        } else if let Some(second) = first.get(1) {
            return Err(second.place.mistake("one rule", "a second").hint(ONE_RULE));
        } else {
            Rule::Call(first.remove(0))
        };
        if *self.peek() == Token::End {
            return Ok(rule);
        }
        let hint = match self.peek() {
            Token::Symbol("{") => "write an index in square brackets, as in A[i + 1]".into(),
            Token::Name(name) if name == "or" => {
                "write `a = 0 or b = 0` as `if a != 0: b = 0`".into()
            }
            Token::Name(name) if name == "for" => {
                "leave that out: an index such as `i` stands for every place".into()
            }
            Token::Name(name) if name == "if" => CONDITION_FIRST.into(),
            Token::Symbol(":") => CONDITION_FIRST.into(),
            _ => format!("{ONE_RULE}, and write a product as 2 * N"),
        };
        Err(self.unexpected("an operator, or the end of the rule").hint(hint))
    }

    fn conditional(&mut self) -> Result<Rule> {
        let condition = self.list().and_then(|first| self.chain(first))?;
        if condition.1.is_empty() {
            return Err(self.unexpected("a comparison"));
        }
        self.expect(":")
            .map_err(|mistake| mistake.hint("for two conditions, write `if …: if …:`"))?;
        if *self.peek() == Token::End {
            return Err(self.unexpected("a rule").hint("each rule has its `if` on its own line"));
        }
        Ok(Rule::If(condition, self.rule()?.into()))
    }

    fn chain(&mut self, first: Vec<Term>) -> Result<Chain> {
        let mut links = vec![first];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.take(&COMPARISONS) {
            comparisons.push(comparison);
            links.push(self.list()?);
        }
        // `1 <= N <= 9, 1 <= M` would otherwise read as one chain, with the list `9, 1`.
        let lists = links.iter().filter(|link| link.len() > 1);
        let mut suspects = lists
            .enumerate()
            .filter(|(index, list)| *index > 0 || list.iter().any(Term::is_constant));
        match suspects.next() {
            Some((_, list)) => Err(list[1].place.mistake("one rule", "a second").hint(ONE_RULE)),
            None => Ok(Chain(links, comparisons)),
        }
    }

    fn list(&mut self) -> Result<Vec<Term>> {
        let mut terms = vec![self.sum()?];
        while self.take(&[","]).is_some() {
            terms.push(self.sum()?);
        }
        Ok(terms)
    }

    fn list_until(&mut self, end: &str) -> Result<Vec<Term>> {
        let terms = self.list()?;
        self.expect(end).map(|()| terms)
    }

    fn sum(&mut self) -> Result<Term> {
        self.series(&["+", "-"], |parser| parser.series(&["*", "/", "%"], Self::factor))
    }

    /// `1/2N` divides by `2N`.
    fn factor(&mut self) -> Result<Term> {
        let term = self.signed()?;
        let has_product = self.take(&[TIMES]).is_some()
            && !matches!(self.peek(), Token::Name(name) if name == "as");
        Ok(if has_product { Term::binary("*", term, self.factor()?) } else { term })
    }

    /// Operands with those operators between, from left to right.
    fn series(
        &mut self,
        operators: &[&str],
        operand: fn(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some(operator) = self.take(operators) {
            term = Term::binary(operator, term, operand(self)?);
        }
        Ok(term)
    }

    fn signed(&mut self) -> Result<Term> {
        let place = self.place();
        if self.take(&["-"]).is_some() {
            let number =
                |digits, decimals| Term { place, form: Form::Number(Number { digits, decimals }) };
            return Ok(match self.signed()? {
                Term { form: Form::Number(Number { digits, decimals }), .. } => {
                    number(-digits, decimals)
                }
                term => Term::binary("-", number(0, 0), term),
            });
        }
        let base = self.atom()?;
        match self.take(&["^"]) {
            Some(power) => Ok(Term::binary(power, base, self.signed()?)),
            None => Ok(base),
        }
    }

    fn atom(&mut self) -> Result<Term> {
        let place = self.place();
        if self.take(&["("]).is_some() {
            let term = self.sum()?;
            return self.expect(")").map(|()| term);
        }
        let token = self.peek();
        if matches!(token, Token::Symbol(_) | Token::End) {
            return Err(self.unexpected("a name or a number"));
        }
        self.0 = &self.0[1..];
        let form = match token.clone() {
            Token::Number(number) => Form::Number(number),
            Token::Name(name) if self.take(&["("]).is_some() => {
                Form::Call(name, self.list_until(")")?)
            }
            Token::Name(name) => {
                let (name, mut indexes) = self.subscripts(&name, place);
                indexes.extend(self.indexes()?);
                Form::Name(name.into(), indexes)
            }
            Token::Word(word) => Form::Word(word),
            Token::Symbol(_) | Token::End => unreachable!("it was just checked"),
        };
        Ok(Term { place, form })
    }

    /// `B_i_1` is `B[i][1]`, if the layout has a `B` and no longer name that fits.
    fn subscripts<'t>(&self, text: &'t str, place: Place) -> (&'t str, Vec<Term>) {
        let mut ends = [text.len()].into_iter().chain(text.rmatch_indices('_').map(|(end, _)| end));
        let end = ends.find(|&end| self.1.iter().any(|name| *name == text[..end]));
        let (name, rest) =
            text.split_at(end.filter(|_| !text.ends_with('_')).unwrap_or(text.len()));
        let index = |text: &str| match text.parse() {
            Ok(digits) => Form::Number(Number { digits, decimals: 0 }),
            Err(_) => Form::Name(text.into(), Vec::new()),
        };
        (name, rest.split('_').skip(1).map(|text| Term { place, form: index(text) }).collect())
    }

    fn indexes(&mut self) -> Result<Vec<Term>> {
        let mut indexes = Vec::new();
        while self.take(&["["]).is_some() {
            indexes.push(self.sum()?);
            self.expect("]")?;
        }
        Ok(indexes)
    }

    fn peek(&self) -> &'a Token {
        &self.0[0].0
    }

    fn place(&self) -> Place {
        self.0[0].1
    }

    fn take(&mut self, symbols: &[&str]) -> Option<&'static str> {
        let Token::Symbol(symbol) = *self.peek() else { return None };
        symbols.contains(&symbol).then(|| self.0 = &self.0[1..]).map(|()| symbol)
    }

    fn take_names(&mut self, names: &[&str]) -> bool {
        let is_equal = |(name, (token, _)): (&&str, &(Token, Place))| matches!(token, Token::Name(own) if own == name);
        let are_next = names.iter().zip(self.0).all(is_equal);
        self.0 = &self.0[if are_next { names.len() } else { 0 }..];
        are_next
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        self.take(&[symbol]).map(drop).ok_or_else(|| self.unexpected(&format!("`{symbol}`")))
    }

    fn unexpected(&self, expected: &str) -> Mistake {
        self.place().mistake(expected, self.peek())
    }
}
