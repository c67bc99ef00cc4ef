//! A failure in full, on one screen.

use std::path::Path;

use anyhow::Result;
use contest_grade::cli::report::{INDENT, Report};
use contest_grade::cli::{Excerpts, Field, OUTPUT_LINES};
use contest_grade::problem::Problem;
use contest_grade::{Outcome, Solution, Verdict, known_mistake};
use contest_run::process::interrupt;
use contest_run::text::{self, counted};
use contest_stress::tokens;
use itertools::{Itertools, chain};
use unicode_width::UnicodeWidthStr;

/// A failure's report has so many rows at most, on a terminal so wide.
const SCREEN_ROWS: usize = 40;
const SCREEN_COLUMNS: usize = 100;
/// An input with more lines or bytes is only described.
const MOST_INPUT_LINES: usize = 30;
const MOST_INPUT_BYTES: usize = 2000;
/// A user's solution on the input that it fails.
pub(crate) struct FailedCase<'a> {
    pub problem: &'a Problem<'a>,
    pub solution: &'a Solution,
    pub input: &'a str,
    pub expected: Option<&'a str>,
    pub outcome: &'a Outcome,
}

impl FailedCase<'_> {
    pub(crate) fn is_large(&self) -> bool {
        self.input.len() > MOST_INPUT_BYTES || self.input.lines().count() > MOST_INPUT_LINES
    }

    /// Names a known mistake, if there is evidence for one. `file` is the solution's own.
    pub(crate) fn likeness(&self, file: Option<&Path>) -> Result<Option<Field>> {
        let known = known_mistake(self.problem, self.solution, file, self.input, self.outcome)?;
        let evidence = "the same output, here and on the small cases";
        Ok(known.map(|known| ("acts like", format!("{}: {evidence}", text::typed(&known)))))
    }

    /// Shows as much as fits beside the `other_rows` of the report: first the input, then the
    /// outputs, then the picture.
    pub(crate) fn show(&self, report: Report, more: &[Field], other_rows: usize) -> Result<()> {
        let room = SCREEN_ROWS.saturating_sub(other_rows);
        // Each is the lines of the input, and those of an output.
        let layouts = chain(
            [OUTPUT_LINES, 6, 3].map(|lines| (MOST_INPUT_LINES, lines)),
            [(12, 3), (6, 2), (0, 2), (0, 1)],
        );
        let layouts = layouts.map(|(input, output)| self.fields(input, output, more));
        let fields = layouts.find_or_last(|fields| height(fields) <= room).unwrap_or_default();
        fields.iter().try_for_each(|(label, value)| report.field(label, value))?;
        match self.picture() {
            Some(picture) if height(&fields) + 1 + picture.lines().count() <= room => {
                report.line(format_args!("\n{}", picture.trim_end()))
            }
            _ => Ok(()),
        }
    }

    fn fields(&self, input_lines: usize, output_lines: usize, more: &[Field]) -> Vec<Field> {
        let input = if self.is_large() || input_lines == 0 {
            let lines = counted(self.input.lines().count(), "line");
            format!("({lines}, {})", counted(tokens(self.input), "token"))
        } else {
            text::excerpt(self.input.as_bytes(), 0, input_lines)
        };
        let expected = match self.expected {
            Some(expected) => expected,
            None if self.outcome.verdict == Verdict::Wa => "(what the checker takes)",
            None => "(not known)",
        };
        let is_function = self.solution.program.function.is_some();
        let label =
            if is_function && self.outcome.verdict != Verdict::Re { "printed" } else { "stderr" };
        let outputs = Excerpts::new(expected, self.outcome, output_lines).fields(label);
        chain!([("input", input)], outputs, more.iter().cloned()).collect()
    }

    fn picture(&self) -> Option<String> {
        let is_wanted = !self.is_large() && interrupt::check().is_ok();
        let has_colour = anstream::stdout().current_choice() != anstream::ColorChoice::Never;
        is_wanted.then(|| self.problem.picture(self.input, has_colour)).flatten()
    }
}

fn height(fields: &[Field]) -> usize {
    let lines = fields.iter().flat_map(|(_, value)| value.split('\n'));
    lines.map(|line| (INDENT + line.width()).div_ceil(SCREEN_COLUMNS)).sum()
}
