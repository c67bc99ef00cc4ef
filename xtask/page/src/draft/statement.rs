//! What a page says of the input: its sentences, and which names stand on which line.

use itertools::Itertools;

use super::clause::{Clause, picture};
use super::formula::{Formula, formulas};
use super::layout::Field;
use super::phrases::*;
use super::sentence::{Sentence, phrases, split_after};

/// Real sections are far shorter.
const MOST_BYTES: usize = 16_000;
const MOST_PROMISES: usize = 5;

#[derive(Default)]
pub(super) struct Statement {
    /// Those of the input and of the limits.
    pub sentences: Vec<Sentence>,
    pub claims: Vec<Claim>,
    /// For a function, one for each parameter.
    pub clauses: Vec<Clause>,
    /// What comes before those sections. It gives hints, and no rules.
    pub story: String,
    /// The sentences of other sections that promise something of the input.
    pub promises: Vec<String>,
}

/// A formula, and where the page has it.
pub(super) struct Claim {
    pub formula: Formula,
    pub sentence: usize,
    pub clause: Option<usize>,
}

impl Statement {
    pub(super) fn new(text: &str, parameters: &[String]) -> Self {
        // A section that is too long to be one counts as missing.
        let [input, limits, rest, story] = sections(text);
        let is_real = input.len() + limits.len() <= MOST_BYTES;
        let [input, limits] =
            [input, limits].map(|text| if is_real { text } else { String::new() });
        let story: String = story.chars().take(MOST_BYTES).collect();
        let symbolic = |text: &str| rewritten(&in_symbols(text), LISTS);
        let mut known = parameters.to_vec();
        known.extend(names_in_formulas(&symbolic(&format!("{input}{limits}"))));

        let clauses = (0..parameters.len().max(1)).map(|_| Clause::default()).collect();
        let mut statement = Self { clauses, story: symbolic(&story), ..Self::default() };
        let mut clause = parameters.is_empty().then_some(0);
        for (is_picture, lines) in &input.lines().chunk_by(|line| is_picture(line)) {
            if is_picture && parameters.is_empty() {
                statement.add_picture(picture(lines.map(|line| rewritten(line, SYMBOLS))));
                clause = Some(statement.clauses.len() - 1);
                continue;
            }
            for sentence in lines.flat_map(sentences) {
                let table = if parameters.is_empty() { LINES } else { &[] };
                let text = rewritten(&symbolic(sentence), table);
                statement.add(sentence, &text, &mut clause, parameters, &known);
            }
        }
        clause = None;
        for sentence in limits.lines().flat_map(sentences) {
            statement.add(sentence, &symbolic(sentence), &mut clause, parameters, &known);
        }
        let elsewhere = story.lines().chain(rest.lines()).flat_map(sentences);
        let promises = elsewhere.filter(|sentence| regex(GUARANTEE).is_match(sentence));
        statement.promises = promises.take(MOST_PROMISES).map(String::from).collect();
        // "A natural number" says less than "at least 2" beside it.
        statement.claims.sort_by_key(|claim| claim.formula.left.value() == Some(1));
        statement
    }

    /// One of a single line may show what the `query` lines of the one before it hold.
    fn add_picture(&mut self, picture: Vec<Clause>) {
        let is_open = |last: &&mut Clause| last.names.is_empty() && last.text.contains("query[");
        match (self.clauses.last_mut().filter(is_open), &picture[..]) {
            (Some(queries), [line]) => queries.names.clone_from(&line.names),
            _ => self.clauses.extend(picture),
        }
    }

    /// `text` is the sentence in symbols. A `¶` in it, or a parameter, changes the `clause`.
    fn add(
        &mut self,
        sentence: &str,
        text: &str,
        clause: &mut Option<usize>,
        parameters: &[String],
        known: &[String],
    ) {
        let named = words(text).find_map(|word| parameters.iter().position(|name| *name == word));
        *clause = named.or(*clause);
        let mut sentence = Sentence::new(sentence, text);
        for piece in regex("¶+[^¶]*|[^¶]+").find_iter(text).map(|piece| piece.as_str()) {
            if piece.starts_with('¶') {
                *clause = Some(self.clauses.len());
                self.clauses.push(Clause::default());
            }
            if let Some(clause) = *clause {
                self.clauses[clause].add(piece, known);
            }
            let claim =
                |formula| Claim { formula, sentence: self.sentences.len(), clause: *clause };
            for formula in formulas(piece).into_iter().chain(phrases(piece, known)) {
                sentence.is_plain &= formula.is_some();
                self.claims.extend(formula.map(claim));
            }
        }
        self.sentences.push(sentence);
    }

    /// Whether the input or the limits have such words.
    pub(super) fn says(&self, pattern: &str) -> bool {
        let pattern = regex(pattern);
        self.sentences.iter().any(|sentence| pattern.is_match(&sentence.text))
            || self.clauses.iter().any(|clause| pattern.is_match(&clause.text))
    }

    /// What counts anything on the page.
    pub(super) fn counts(&self) -> impl Iterator<Item = &String> {
        self.clauses.iter().flat_map(|clause| &clause.counts)
    }

    /// Whether a sentence that has such words may forbid more than its rules do.
    pub(super) fn doubts(&self, pattern: &str) -> bool {
        self.sentences
            .iter()
            .any(|sentence| !sentence.is_plain && regex(pattern).is_match(&sentence.text))
    }

    /// Whether the page's lower limits on `name` admit the field's values. An upper one may have lost its power.
    pub(super) fn admits(&self, name: &str, field: &Field) -> bool {
        let least = |Claim { formula, .. }: &Claim| {
            let least = formula.left.value().filter(|&least| least >= 0 && formula.is_order());
            least.filter(|_| formula.right.name() == Some(name))
        };
        // Some pages have natural numbers from 0.
        let least = self.claims.iter().filter_map(least).min();
        !field.is_integer() || least.is_none_or(|least| field.numbers().all(|n| n >= least as f64))
    }

    /// Whether any part of the page has the words of that promise.
    pub(super) fn hints(&self, promise: Promise) -> bool {
        self.sentences.iter().any(|sentence| sentence.promises.contains(&promise))
            || regex(promise.0).is_match(&self.story)
    }
}

/// What stands under the heading of the input, under that of the limits, under others, and before any.
fn sections(text: &str) -> [String; 4] {
    // AtCoder has the whole page in Japanese first.
    let text = text.rsplit_once("\nProblem Statement\n").map_or(text, |(_, english)| english);
    let headings = [INPUT_HEADING, LIMITS_HEADING, OTHER_HEADING]
        .map(|words| regex(&format!(r"^[#*\[ ]*(?:{words})[\]*:]*$")));
    let mut sections = [const { String::new() }; 4];
    let mut current = 3;
    for line in text.lines().map(str::trim) {
        match headings.iter().position(|heading| heading.is_match(line)) {
            // A second `Input` is a sample's.
            Some(0) if !sections[0].is_empty() => current = 2,
            Some(section) => current = section,
            None => sections[current].extend([line, "\n"]),
        }
    }
    sections
}

fn sentences(line: &str) -> Vec<&str> {
    // A bracket after a full stop belongs to the sentence before it.
    split_after(line, r"[^.\s]\.(\s*\(([^()]|\([^()]*\))*\)(\s+|$)|\s+)|。")
        .into_iter()
        .map(str::trim)
        .filter(|sentence| !regex(ASIDE).is_match(sentence))
        .collect()
}

/// Whether the line has names and dots alone, as in AtCoder's picture of the input.
fn is_picture(line: &str) -> bool {
    let item = r"[….:]|\d\b|[A-Za-z]{1,2}(_[a-z])?\b|[A-Za-z]+(\d+|(\[[^\]]+\])+)";
    regex(&format!("^( ?({item}))+ ?$")).is_match(&rewritten(line, SYMBOLS))
}
