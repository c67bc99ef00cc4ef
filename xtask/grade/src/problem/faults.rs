//! Helpers that did not do their jobs, and the inputs that were lost to that.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use anyhow::Result;

/// The error for a helper that did not do its job.
#[derive(Debug)]
pub struct Fault {
    helper: String,
    deed: String,
    /// Whether a run in which it happened can be no pass.
    pub prevents_pass: bool,
}

impl Fault {
    pub fn new(helper: &str, deed: &str) -> Self {
        Self { helper: helper.into(), deed: deed.into(), prevents_pass: false }
    }

    pub fn and(self, more: &str) -> Self {
        Self { deed: format!("{}\n{more}", self.deed), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.helper, self.deed)
    }
}

impl std::error::Error for Fault {}

/// For each helper that has failed: how often, and its first fault.
#[derive(Default)]
pub struct Faults(Mutex<BTreeMap<(String, bool), (usize, Fault)>>);

impl Faults {
    pub fn note(&self, fault: Fault) {
        let mut all = self.0.lock().expect("no holder panics");
        all.entry((fault.helper.clone(), fault.prevents_pass)).or_insert((0, fault)).0 += 1;
    }

    /// Notes a helper's fault, and passes any other error on.
    pub fn catch<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => error.downcast().map(|fault| self.note(fault)).map(|()| None),
        }
    }

    pub fn count(&self) -> usize {
        self.0.lock().expect("no holder panics").values().map(|(count, _)| count).sum()
    }

    /// The first helper whose fault prevents a pass.
    pub fn preventing_pass(&self) -> Option<String> {
        let all = self.0.lock().expect("no holder panics");
        all.keys().find(|(_, prevents_pass)| *prevents_pass).map(|(helper, _)| helper.clone())
    }

    /// One sentence for each helper.
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |(count, fault): &(usize, Fault)| match count {
            1 => format!("1 input was left out, as {fault}"),
            _ => format!("{count} inputs were left out, as {fault}"),
        };
        self.0.lock().expect("no holder panics").values().map(sentence).collect()
    }
}
