//! A problem whose site calls a function: how a case's text becomes its arguments.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use contest_io::Scanner;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Function {
    pub name: String,
    /// What a case holds, in order: whole numbers such as `n`, and arrays such as `board[n][n]`.
    input: Vec<String>,
    /// Which of those the function takes.
    arguments: Vec<String>,
}

impl Function {
    pub(crate) fn check(&self) -> Result<()> {
        let is_name = !self.name.is_empty()
            && self.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(is_name, "the function cannot be called `{}`", self.name);
        for name in &self.arguments {
            ensure!(self.dimensions(name).is_some(), "the function's input has no `{name}`");
        }
        Ok(())
    }

    /// How many dimensions each argument has, with commas between.
    pub(crate) fn ranks(&self) -> String {
        self.arguments.iter().filter_map(|name| self.dimensions(name)).join(",")
    }

    /// The arguments for a case as JSON, with commas between, as the site's test box takes them.
    pub(crate) fn literal(&self, case: &[u8]) -> Result<String> {
        let (mut scanner, mut values) = (Scanner::new(case).numbers_only(), BTreeMap::new());
        for (name, dimensions) in self.input.iter().map(|item| split(item)) {
            let length = |dimension: &&str| {
                let length =
                    dimension.parse().ok().or_else(|| Value::as_u64(values.get(dimension)?));
                length.with_context(|| format!("`{dimension}` is no length for `{name}`"))
            };
            let lengths: Vec<u64> = dimensions.iter().map(length).try_collect()?;
            values.insert(name, read(&mut scanner, name, &lengths)?);
        }
        scanner.finish()?;
        Ok(self.arguments.iter().map(|name| &values[name.as_str()]).join(","))
    }

    fn dimensions(&self, wanted: &str) -> Option<usize> {
        let (_, dimensions) =
            self.input.iter().map(|item| split(item)).find(|(name, _)| *name == wanted)?;
        Some(dimensions.len())
    }
}

/// `board[n][m]` as `board` and `[n, m]`.
fn split(item: &str) -> (&str, Vec<&str>) {
    let mut parts = item.split('[').map(|part| part.trim_end_matches(']'));
    (parts.next().unwrap_or_default(), parts.collect())
}

fn read(scanner: &mut Scanner, name: &str, lengths: &[u64]) -> contest_io::Result<Value> {
    match lengths {
        [] => scanner.int::<i32>(name).map(Value::from),
        [length, inner @ ..] => (0..*length).map(|_| read(scanner, name, inner)).collect(),
    }
}

#[test]
fn arguments_follow_the_description() {
    let text = "name = 'f'\ninput = ['n', 'k', 'pairs[n][2]']\narguments = ['pairs', 'k']";
    let function: Function = toml::from_str(text).unwrap();
    assert_eq!(function.ranks(), "2,0");
    assert_eq!(function.literal(b"2 -7\n1 2\n3 4\n").unwrap(), "[[1,2],[3,4]],-7");
    assert!(function.literal(b"2 -7\n1 2\n").is_err());
}
