//! Tools see a copy of the user's file, in a folder of ours. Their messages should not show it.

use std::path::Path;

use regex_lite::{NoExpand, Regex};

#[derive(Clone)]
pub(super) struct Origin {
    /// What the user calls the file.
    pub name: String,
    /// What the copy is called.
    pub copy: String,
}

impl Origin {
    /// `/cache/3fa9/solution.js:2` becomes `p/checker.js:2`.
    pub(super) fn restore(&self, message: &str, folder: &Path) -> String {
        let message = message.replace(&format!("{}/", folder.display()), "");
        if !message.contains(&self.copy) {
            return message;
        }
        let copy = regex_lite::escape(&self.copy);
        let copy = Regex::new(&format!(r#""{copy}"|(\./|\b){copy}\b"#)).expect("it is escaped");
        copy.replace_all(&message, NoExpand(&self.name)).into_owned()
    }
}
