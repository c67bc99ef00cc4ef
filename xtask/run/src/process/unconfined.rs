//! What stands in for `landlock` on other systems.

use std::ffi::OsString;
use std::io;

pub fn shortfall() -> Option<&'static str> {
    Some("programs are not confined, as only Linux can do that")
}

pub(super) enum Rules {}

impl Rules {
    pub(super) fn new(_writable: &[OsString]) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub(super) fn enforce(&self) -> io::Result<()> {
        match *self {}
    }
}
