//! What follows from the rules before any value is known: each name's range, and which are sizes.

use itertools::Itertools;

use crate::interval::{INFINITE, Interval};
use crate::mistake::{Place, Result};
use crate::tree::{Bound, Domain, Expr, Id, Name, Operator, Shape, Tree, Type};
use crate::values::Values;
use crate::{MOST_VALUES, draw};

/// A side that nothing bounds ends here.
pub(crate) const DEFAULT_LIMIT: i128 = 10i128.pow(18);
/// A larger bound on many values is a value itself, and no size.
const LARGEST_SIZE: i128 = 10_000_000;
/// Each round takes a bound through a few more names.
const ROUNDS: usize = 3;

pub(super) fn settle(tree: &mut Tree, may_be_empty: u128) -> Result<()> {
    narrow(tree)?;
    for (id, name) in tree.names.iter_mut().enumerate().filter(|(_, name)| name.kind == Type::Word)
    {
        // A word is empty only if a rule says that it may be.
        let may_be_empty =
            name.range.least > -INFINITE && (tree.is_json || may_be_empty & 1 << id != 0);
        name.range.least = name.range.least.max(if may_be_empty { 0 } else { 1 });
    }
    narrow(tree)?;
    check_vertices(tree)?;
    for id in 0..tree.names.len() {
        tree.names[id].is_size |= bounds_many(tree, id);
        let is_derived = tree.is_derived(id);
        let Tree { names, bounds, is_json, .. } = tree;
        let name = &mut names[id];
        if !is_derived {
            name.range = limited(name);
        }
        if *is_json
            && !is_derived
            && name.kind == Type::Number(0)
            && name.range.abs().most > 1 << 63
        {
            return Err(name
                .place
                .mistake("limits within 64 bits, as a function takes", "wider ones"));
        }
        // What is about it alone is in its range now.
        name.bounds.retain(|&index| !is_about_one(&bounds[index], id));
        if name.range.is_empty() {
            return Err(name
                .place
                .mistake(format_args!("a possible length for `{}`", name.text), "none"));
        }
    }
    check_size(tree)
}

fn narrow(tree: &mut Tree) -> Result<()> {
    for id in (0..ROUNDS).flat_map(|_| 0..tree.names.len()).collect_vec() {
        tree.names[id].companions = companions(tree, id);
        let range = Values::new(tree).range(id).map_err(|line| {
            let expected = format_args!("limits that leave `{}` a value", tree.names[id].text);
            let mistake = Place { line, column: 1 }.mistake(expected, "an empty range");
            mistake.hint("check this rule against the others; the least value comes first")
        })?;
        tree.names[id].range = range;
    }
    Ok(())
}

/// The names that get a value whenever `id` does: no count of 0 and no `one of` can skip them.
fn companions(tree: &Tree, id: Id) -> u128 {
    let (own, values) = (&tree.names[id], Values::new(tree));
    let is_passed = |count: &Expr| {
        own.turns.contains(count) || own.dimensions.contains(count) || values.any(count).least > 0
    };
    let is_companion = |other: &Name| {
        let is_in_branch = other.branches.is_empty()
            || !own.branches.is_empty()
                && own.branches.iter().all(|line| other.branches.contains(line));
        is_in_branch && other.turns.iter().chain(&other.dimensions).all(is_passed)
    };
    tree.names.iter().positions(is_companion).fold(0, |set, other| set | 1 << other)
}

fn limited(name: &Name) -> Interval {
    let Interval { least, most } = name.range;
    let unit =
        if let Type::Number(decimals) = name.kind { 10i128.saturating_pow(decimals) } else { 1 };
    let limit = DEFAULT_LIMIT.saturating_mul(unit);
    Interval::new(
        if least == -INFINITE { most.min(-limit) } else { least },
        if most == INFINITE { least.max(limit) } else { most },
    )
}

fn is_about_one(bound: &Bound, id: Id) -> bool {
    bound.conditions.is_empty()
        && bound.excess.parts().into_iter().all(|part| match part {
            Expr::Name(other) => *other == id,
            _ => matches!(
                part,
                Expr::Constant(_) | Expr::Length(_) | Expr::Binary(..) | Expr::Abs(_)
            ),
        })
}

/// Whether it is a size by being the top of a length, or of many values, as N is in `1 <= u <= N`.
fn bounds_many(tree: &Tree, id: Id) -> bool {
    let name = &tree.names[id];
    let is_below = |&other: &Id| {
        let other = &tree.names[other];
        let is_many = other.is_many(name.scope.len()) && other.scope.starts_with(&name.scope);
        other.kind == Type::Word || is_many && name.range.most <= LARGEST_SIZE
    };
    let mut bounds = name.bounds.iter().map(|&index| &tree.bounds[index].excess);
    let is_top = |excess: &Expr| match excess {
        Expr::Binary(Operator::Subtract, sides) => {
            sides[1].names().contains(&id) && sides[0].names().iter().any(is_below)
        }
        _ => false,
    };
    name.kind == Type::Number(0) && !name.is_list() && bounds.any(is_top)
}

fn check_vertices(tree: &Tree) -> Result<()> {
    let graphs =
        tree.structures.iter().filter(|structure| matches!(structure.shape, Shape::Graph { .. }));
    for graph in graphs {
        if tree.first_vertex(&graph.names) == -INFINITE
            || graph.names.iter().any(|&end| !matches!(tree.names[end].domain, Domain::Any))
        {
            let mistake = Place { line: graph.line, column: 1 }
                .mistake("a range for the ends of the edges", "none");
            return Err(
                mistake.hint("add a line such as `1 <= u, v <= N`, which tells the first vertex")
            );
        }
    }
    Ok(())
}

fn check_size(tree: &Tree) -> Result<()> {
    let values = Values::new(tree);
    match tree
        .layout
        .iter()
        .find(|statement| draw::least_size(&values, std::slice::from_ref(statement)) > MOST_VALUES)
    {
        Some(statement) => {
            let expected = format_args!("an input of at most {MOST_VALUES} values");
            Err(Place { line: statement.line(), column: 1 }
                .mistake(expected, "more, even at the least"))
        }
        None => Ok(()),
    }
}
