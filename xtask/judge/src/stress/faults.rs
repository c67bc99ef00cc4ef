//! The inputs that were lost to the faults of helpers.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;

use crate::problem::Fault;

/// For each helper that has failed: how often, and its first fault.
#[derive(Default)]
pub(super) struct Faults(Mutex<BTreeMap<String, (usize, Fault)>>);

impl Faults {
    pub(super) fn note(&self, fault: Fault) {
        let mut all = self.0.lock().expect("no holder panics");
        all.entry(fault.helper.clone()).or_insert((0, fault)).0 += 1;
    }

    /// Notes a helper's fault, and passes any other error on.
    pub(super) fn catch<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => error.downcast().map(|fault| self.note(fault)).map(|()| None),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.0.lock().expect("no holder panics").values().map(|(count, _)| count).sum()
    }

    /// One sentence for each helper.
    pub(super) fn sentences(&self) -> Vec<String> {
        let sentence = |(count, fault): &(usize, Fault)| match count {
            1 => format!("1 input was left out, as {fault}"),
            _ => format!("{count} inputs were left out, as {fault}"),
        };
        self.0.lock().expect("no holder panics").values().map(sentence).collect()
    }
}
