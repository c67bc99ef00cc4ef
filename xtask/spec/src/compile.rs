//! From syntax to the tree: what each name is, where it is read, and what limits it.

mod expressions;
mod indexes;
mod layout;
mod ranges;
mod rules;

use contest_io::draw::Site;
use fxhash::FxHashMap;
use itertools::Itertools;

use super::interval::Interval;
use super::mistake::{Mistake, Place, Result};
use super::syntax::{Chain, Form, Rule, Statement, Syntax, Term};
use super::tree::{Domain, Expr, Id, Name, Test, Tree, Type};
use indexes::Anchor;
pub(super) use ranges::DEFAULT_LIMIT;

/// Sums and the like take two each.
const MOST_NAMES: usize = u128::BITS as usize;

#[derive(Default)]
struct Compiler<'a> {
    tree: Tree,
    ids: FxHashMap<&'a str, Id>,
    /// Those that some line holds, above or below.
    read_names: Vec<&'a str>,
    types: FxHashMap<&'a str, Type>,
    /// The keys and the counts of the repeats that are open.
    scope: Vec<usize>,
    turns: Vec<Expr>,
    /// The names that need no rule, or have one.
    ruled: u128,
    /// The words that can be told from their line even if they are empty.
    may_be_empty: u128,
    counters: u128,
    /// Of the rule at hand: how its free indexes are read, and where it applies.
    anchor: Anchor,
    conditions: Vec<Test>,
    /// The names that it has without an index.
    bare: Vec<Id>,
}

pub(super) fn tree(syntax: &Syntax, is_json: bool) -> Result<Tree> {
    let mut compiler = Compiler {
        tree: Tree { is_json, ..Tree::default() },
        read_names: read_names(&syntax.layout),
        types: types(syntax),
        ..Compiler::default()
    };
    let mut layout = compiler.block(&syntax.layout, true)?;
    compiler.rules(&syntax.rules)?;
    compiler.finish_layout(&mut layout)?;
    compiler.tree.layout = layout;
    compiler.check_all_ruled()?;
    ranges::settle(&mut compiler.tree, compiler.may_be_empty)?;
    Ok(compiler.tree)
}

impl Compiler<'_> {
    /// A new name in the current scope.
    fn new_name(&self, text: &str, place: Place) -> Name {
        Name {
            text: text.into(),
            place,
            site: Site::named(text),
            kind: self.types.get(text).copied().unwrap_or(Type::Number(0)),
            scope: self.scope.clone(),
            turns: self.turns.clone(),
            dimensions: Vec::new(),
            branches: Vec::new(),
            domain: Domain::Any,
            domain_line: place.line,
            cases: Vec::new(),
            range: Interval::ALL,
            is_size: false,
            companions: 0,
            comparisons: Vec::new(),
            bounds: Vec::new(),
            trends: Vec::new(),
        }
    }

    fn add(&mut self, name: Name) -> Result<Id> {
        if self.tree.names.len() == MOST_NAMES {
            return Err(name.place.mistake(format_args!("at most {MOST_NAMES} names"), "more"));
        }
        self.tree.names.push(name);
        Ok(self.tree.names.len() - 1)
    }

    fn find(&self, text: &str, place: Place) -> Result<Id> {
        if let Some(&id) = self.ids.get(text) {
            return Ok(id);
        }
        if self.read_names.contains(&text) {
            let mistake = place.mistake(
                "a count that is read before it is used",
                format_args!("`{text}`, which is read later"),
            );
            return Err(mistake.hint(format_args!("move the line with `{text}` up")));
        }
        let mistake = place.mistake("a name that the layout has", format_args!("`{text}`"));
        let names = self.ids.iter().sorted_by_key(|(_, id)| **id).map(|(name, _)| name).join(", ");
        Err(self.suggest(mistake.hint(format_args!("its names are {names}")), text))
    }

    /// Gives the hint that `text` is misspelt, if some line holds a name like it.
    fn suggest(&self, mistake: Mistake, text: &str) -> Mistake {
        let distance =
            |name: &&&str| strsim::osa_distance(&name.to_lowercase(), &text.to_lowercase());
        let others = self.read_names.iter().filter(|name| **name != text);
        match others.min_by_key(distance).filter(|name| 2 * distance(name) < text.chars().count()) {
            Some(name) => mistake.hint(format_args!("did you mean `{name}`?")),
            None => mistake,
        }
    }

    fn check_all_ruled(&self) -> Result<()> {
        let unruled = self.tree.names.iter().enumerate().find(|(id, _)| self.ruled & 1 << id == 0);
        let Some((_, Name { text, place, .. })) = unruled else { return Ok(()) };
        let mistake = place.mistake(format_args!("limits for `{text}`"), "none");
        let mistake = mistake.hint(format_args!(
            "add a line such as `1 <= {text} <= 100`, or for a word `{text} in \"a-z\"`"
        ));
        Err(if self.read_names.contains(&text.as_str()) {
            mistake
        } else {
            self.suggest(mistake, text)
        })
    }
}

fn read_names<'a>(statements: &'a [Statement]) -> Vec<&'a str> {
    let name = |item: &'a Term| match &item.form {
        Form::Name(name, _) => Some(name.as_str()),
        _ => None,
    };
    let of_statement = |statement: &'a Statement| match statement {
        Statement::Line(items) => items.iter().filter_map(name).collect(),
        Statement::OneOf(lines) => lines.iter().flatten().filter_map(name).collect(),
        Statement::Repeat { body, .. } => read_names(body),
    };
    statements.iter().flat_map(of_statement).collect()
}

/// A name is a word if it is `in` words. It has as many decimals as any number in its rules.
fn types(syntax: &Syntax) -> FxHashMap<&str, Type> {
    let limited_name = |term| limited_name(term, &syntax.names);
    let mut types = FxHashMap::default();
    for mut rule in &syntax.rules {
        while let Rule::If(_, inner) = rule {
            rule = inner;
        }
        let (names, literals) = match rule {
            Rule::Chain(Chain(links, _)) => {
                (links.iter().flatten().collect_vec(), links.iter().flatten().collect())
            }
            Rule::In(names, domain) | Rule::Matches(names, domain) => {
                (names.iter().collect(), vec![domain])
            }
            Rule::InSet(names, members) => (names.iter().collect(), members.iter().collect()),
            Rule::Call(_) | Rule::If(..) => continue,
        };
        for (name, literal) in
            names.into_iter().filter_map(limited_name).cartesian_product(literals)
        {
            let own = types.entry(name).or_insert(Type::Number(0));
            *own = match (&literal.form, *own) {
                (Form::Word(_), _) if !matches!(rule, Rule::Chain(..)) => Type::Word,
                (Form::Number(number), Type::Number(decimals)) => {
                    Type::Number(decimals.max(number.decimals))
                }
                _ => *own,
            };
        }
    }
    for rule in &syntax.rules {
        if let Rule::In(names, other) = rule
            && let Some(&kind) = other.name().and_then(|other| types.get(other))
        {
            types.extend(names.iter().filter_map(limited_name).map(|name| (name, kind)));
        }
    }
    types
}

/// The `x` of `x`, `abs(x)` or `x[i]`, where `i` is none of the layout's `names`.
fn limited_name<'a>(term: &'a Term, names: &[String]) -> Option<&'a str> {
    let is_free =
        |index: &Term| index.name().is_some_and(|own| names.iter().all(|name| name != own));
    match &term.form {
        Form::Call(function, arguments) if function == "abs" => limited_name(&arguments[0], names),
        Form::Name(name, indexes) if indexes.iter().all(is_free) => Some(name),
        _ => None,
    }
}
