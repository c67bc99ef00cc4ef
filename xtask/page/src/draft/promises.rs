//! Finds the trait that keeps a promise of the page, such as "all different".

use contest_spec::syntax;
use itertools::Itertools;

use super::formula::names;
use super::layout::Field;
use super::listing::{Origin, Rule};
use super::phrases::{REPEATS, alone, regex};
use super::rules::Rules;

impl Rules<'_> {
    /// That trait becomes the page's rule. If there is none, or several, the sentence is missed.
    pub(super) fn trust_promises(&mut self) {
        let traits = self.kept.iter().positions(|rule| !rule.origin.is_page()).collect_vec();
        for (index, sentence) in self.statement.sentences.iter().enumerate() {
            for &(words, kinds) in &sentence.promises {
                let mut meant = traits.clone();
                meant.retain(|&at| kinds.contains(&self.kept[at].kind()));
                if meant.len() > 1 {
                    meant.retain(|&at| self.is_about(&self.kept[at], &sentence.text, words));
                }
                match meant[..] {
                    // Ends that differ do not rule out a second edge.
                    [only]
                        if self.kept[only].kind() == "simple" && !self.statement.says(REPEATS) => {}
                    [only] => self.kept[only].origin = Origin::Page,
                    _ => self.missed.push(index),
                }
            }
        }
    }

    /// Whether the `words` are about the line of `rule`, or the `sentence` has the mark that it counts.
    fn is_about(&self, rule: &Rule, sentence: &str, words: &str) -> bool {
        if let syntax::Rule::Call(call) = &rule.syntax {
            let is_last = |field: &Field| names(call).last() == Some(&&*field.name);
            let id = self.layout.fields.iter().position(is_last);
            return id.is_some_and(|id| self.is_called(id, words));
        }
        let mark = rule.syntax.comparison().and_then(|(count, ..)| count.call()?.1.last());
        mark.is_some_and(|mark| {
            regex(&alone(mark.to_string().trim_matches('"'))).is_match(sentence)
        })
    }
}
