//! A problem whose site calls a function: how a case's text becomes its arguments.

use std::collections::BTreeMap;
use std::str::SplitWhitespace;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub name: String,
    /// What a case holds, in order: whole numbers such as `n`, and arrays such as `board[n][n]`.
    /// Without it, a case is the arguments themselves, as JSON.
    #[serde(default)]
    input: Vec<String>,
    /// Which of those the function takes.
    #[serde(default)]
    arguments: Vec<String>,
}

impl Function {
    pub fn check(&self) -> Result<()> {
        let is_name = self.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(is_name && !self.name.is_empty(), "the function cannot be called `{}`", self.name);
        for name in &self.arguments {
            ensure!(self.rank(name).is_some(), "the function's input has no `{name}`");
        }
        ensure!(self.has_json_cases() == self.arguments.is_empty(), "`input` needs `arguments`");
        Ok(())
    }

    pub fn has_json_cases(&self) -> bool {
        self.input.is_empty()
    }

    /// How many dimensions each argument has, with commas between. It is empty for JSON cases.
    pub(super) fn ranks(&self) -> String {
        self.arguments.iter().filter_map(|name| self.rank(name)).join(",")
    }

    pub fn arguments(&self, case: &str) -> Result<Vec<Value>> {
        if self.has_json_cases() {
            return serde_json::from_str(&format!("[{case}]"))
                .context("expected JSON values with commas between, such as `[\"a\", \"b\"], 2`");
        }
        let mut tokens = case.split_whitespace();
        let mut values = BTreeMap::new();
        for (name, dimensions) in self.input.iter().map(|item| split(item)) {
            let length = |dimension: &&str| {
                let earlier = values.get(dimension).and_then(Value::as_u64);
                let length = dimension.parse().ok().or(earlier);
                length.with_context(|| format!("`{dimension}` is no length for `{name}`"))
            };
            let lengths: Vec<u64> = dimensions.iter().map(length).try_collect()?;
            values.insert(name, read(&mut tokens, name, &lengths)?);
        }
        ensure!(tokens.next().is_none(), "the input goes on after `{}`", self.input.join(" "));
        Ok(self.arguments.iter().map(|name| values[name.as_str()].clone()).collect())
    }

    /// The arguments as the site's test box takes them.
    pub fn literal(&self, case: &str) -> Result<String> {
        Ok(self.arguments(case)?.iter().join(","))
    }

    /// A driver's JSON answer as a program would print it, if the cases are plain text.
    pub(super) fn as_printed(&self, answer: &[u8]) -> Option<String> {
        fn plain(value: &Value) -> String {
            match value {
                // A site does not take "900" for 900.
                Value::String(text) if text.parse::<i64>().is_err() => text.clone(),
                Value::Array(items) if items.iter().any(Value::is_array) => {
                    items.iter().map(plain).join("\n")
                }
                Value::Array(items) => items.iter().map(plain).join(" "),
                other => other.to_string(),
            }
        }
        let value = serde_json::from_slice(answer).ok().filter(|_| !self.has_json_cases())?;
        Some(plain(&value) + "\n")
    }

    fn rank(&self, wanted: &str) -> Option<usize> {
        let mut items = self.input.iter().map(|item| split(item));
        items.find(|(name, _)| *name == wanted).map(|(_, dimensions)| dimensions.len())
    }
}

/// `board[n][m]` as `board` and `[n, m]`.
fn split(item: &str) -> (&str, Vec<&str>) {
    let mut parts = item.split('[').map(|part| part.trim_end_matches(']'));
    (parts.next().unwrap_or_default(), parts.collect())
}

fn read(tokens: &mut SplitWhitespace, name: &str, lengths: &[u64]) -> Result<Value> {
    if let [length, inner @ ..] = lengths {
        return (0..*length).map(|_| read(tokens, name, inner)).collect();
    }
    let token = tokens.next().with_context(|| format!("the input ends within `{name}`"))?;
    let number = token.parse::<i64>().ok().map(Value::from);
    number.with_context(|| format!("expected a whole number for `{name}`, found `{token:.40}`"))
}

#[test]
fn arguments_follow_the_description() {
    let text = "name = 'f'\ninput = ['n', 'k', 'pairs[n][2]']\narguments = ['pairs', 'k']";
    let function: Function = toml::from_str(text).unwrap();
    assert_eq!(function.ranks(), "2,0");
    assert_eq!(function.literal("2 -7\n1 2\n3 4\n").unwrap(), "[[1,2],[3,4]],-7");
    assert!(function.literal("2 -7\n1 2\n").is_err());
}
