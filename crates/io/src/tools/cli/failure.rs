//! Why a call failed, and its exit status.

use std::io::{self, ErrorKind, Write};

use crate::Error;
use crate::tools::diagnosis::{printable, report};

pub(super) enum Failure {
    BadInput(Error),
    NoFile(io::Error),
    WrongCall(String),
    /// The job could not be done.
    Unable(String),
    NoReference,
    /// `check` has turned an output down.
    WrongOutput(String),
    /// `check` could not rule. To a judge, 1 and 2 would both blame the output.
    NoRuling(String),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::BadInput(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl Failure {
    /// Tells the user, and returns the exit status. `source` is the name of the input.
    pub(super) fn report(self, program: &str, source: &str) -> u8 {
        let (status, message) = match self {
            Self::BadInput(error) => (1, report(&error, source)),
            Self::NoFile(error) => {
                (1, format!("{source}: expected a file, found this error: {error}"))
            }
            Self::WrongCall(message) => {
                (2, format!("{}\nFor more, try `{program} --help`.", printable(message.as_bytes())))
            }
            Self::Unable(message) => (2, message),
            Self::WrongOutput(reason) => {
                tell(&reason);
                return 1;
            }
            Self::NoRuling(message) => (3, message),
            Self::NoReference => (3, format!("{program} has no `reference_answer` of its own")),
            Self::Output(error) if error.kind() == ErrorKind::BrokenPipe => return 0,
            Self::Output(error) => (2, format!("cannot write the output: {error}")),
        };
        tell(&format!("error: {message}"));
        status
    }
}

/// `eprintln!` would panic on a closed pipe.
pub(super) fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
