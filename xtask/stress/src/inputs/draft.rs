//! An `input.spec` that nobody has checked, and what its comments say about its rules.
//!
//! A rule `# from the samples` may hold by chance. Inputs keep all of those at first, and later
//! lose one at a time. A failure that needs this is only a suspect.

use std::sync::Arc;

use contest_spec::Spec;
use contest_spec::draft::{FIRM, FROM_SAMPLES, NOT_UNDERSTOOD, WIDER};
use itertools::Itertools;

/// The draft with one rule from the samples dropped or widened.
pub(crate) struct Loosened {
    pub spec: Arc<Spec>,
    pub doubt: String,
}

/// Each way of loosening `source` that is still a spec.
pub(super) fn loosened(file: &str, source: &str, is_json: bool) -> Vec<Loosened> {
    let loosen = |(index, line): (usize, &str)| {
        let (rule, remark) = line.split_once(FROM_SAMPLES)?;
        let wider = remark.strip_prefix(WIDER).unwrap_or_default();
        if remark.starts_with(FIRM) {
            return None;
        }
        let mut lines = source.lines().collect_vec();
        lines[index] = wider;
        let spec = Spec::parse(file, &lines.join("\n"), is_json).ok()?.into();
        let doubt = format!("every sample keeps `{}`, and this input does not", rule.trim());
        Some(Loosened { spec, doubt })
    };
    source.lines().enumerate().filter_map(loosen).collect()
}

/// The doubts that the page's sentences cast on any input, in a spec or an `input!` block.
pub(super) fn not_understood(source: &str) -> Vec<String> {
    let sentences = source.lines().filter_map(|line| line.split_once(NOT_UNDERSTOOD));
    sentences.map(|(_, sentence)| format!("not understood: {}", sentence.trim())).collect()
}

/// For a pass: the rules from the samples that no input broke. A checked draft loosens none.
pub(super) fn note_on_traits(spec: &Spec) -> Option<String> {
    let traits = spec.source.lines().filter_map(|line| line.split_once(FROM_SAMPLES));
    let kept = traits.filter(|(_, remark)| !spec.is_guess() || remark.starts_with(FIRM));
    let rules = kept.map(|(rule, _)| format!("`{}`", rule.trim())).join(", ");
    (!rules.is_empty()).then(|| {
        format!(
            "every input kept {rules}, which {} has from the samples alone: delete or widen what \
             the page does not promise",
            spec.file
        )
    })
}

pub(super) fn has_only_rules_of_page(source: &str) -> bool {
    !source.contains(FROM_SAMPLES) && !source.contains(NOT_UNDERSTOOD)
}
