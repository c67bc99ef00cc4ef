//! JSON that is written as it is made, since an explanation may have millions of values.

use std::io::{self, Write};

use serde_core::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::{CompactFormatter, Compound};

/// An object that is being written.
pub struct JsonObject<'a, 'w>(Compound<'a, &'w mut dyn Write, CompactFormatter>);

impl JsonObject<'_, '_> {
    /// Writes one line: an object with the fields that `fill` adds.
    pub fn write(
        out: &mut dyn Write,
        fill: impl FnOnce(&mut JsonObject) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::new(out);
        let mut object = JsonObject(serializer.serialize_map(None)?);
        fill(&mut object)?;
        object.0.end()?;
        writeln!(serializer.into_inner())
    }

    /// Adds a field.
    pub fn field(&mut self, name: &str, value: impl Serialize) -> io::Result<()> {
        Ok(self.0.serialize_entry(name, &value)?)
    }
}

/// An iterator, as a list.
pub struct JsonList<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for JsonList<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
