//! Lines of several kinds, which their first word tells apart: `push 3`, `pop`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::layout::{Field, Item, Node, decimals};

const MOST_KINDS: usize = 12;

/// The arguments of each command, by its first word. Fails if the lines are not commands.
pub(super) fn kinds<'a>(lines: &[&'a str]) -> Option<BTreeMap<&'a str, Vec<Vec<&'a str>>>> {
    let mut kinds = BTreeMap::<_, Vec<Vec<_>>>::new();
    for line in lines {
        let mut tokens = line.split_whitespace();
        kinds.entry(tokens.next()?).or_default().push(tokens.collect());
    }
    let widths = kinds.values().map(|uses| uses.iter().map(Vec::len).all_equal_value().ok());
    let widths: Vec<_> = widths.collect::<Option<_>>()?;
    let is_numbered = kinds.keys().all(|word| word.parse::<u8>().is_ok_and(|number| number < 10));
    let is_worded = kinds.keys().all(|word| decimals(word).is_none());
    // Lines of one width are records, unless a few words keep coming back.
    let words_recur = is_worded && !widths.contains(&0) && 2 * kinds.len() <= lines.len();
    let are_commands = (is_numbered || is_worded) && (!widths.iter().all_equal() || words_recur);
    (are_commands && kinds.len() <= MOST_KINDS).then_some(kinds)
}

/// Gives the `one of` in `nodes` a line for each kind among `commands`.
pub(super) fn spell(nodes: &mut [Node], commands: &[&str], fields: &mut Vec<Field>) -> Option<()> {
    for node in nodes {
        match node {
            Node::Line(_) => {}
            Node::Repeat(_, body) => spell(body, commands, fields)?,
            Node::OneOf(lines) => {
                for (word, uses) in kinds(commands)? {
                    let mut items = vec![Item::Fixed(word.into())];
                    for column in 0..uses[0].len() {
                        items.push(Item::Value(fields.len()));
                        let values = uses.iter().map(|tokens| tokens[column].into()).collect();
                        fields.push(Field { values, ..Field::default() });
                    }
                    lines.push(items);
                }
            }
        }
    }
    Some(())
}
