//! Why a command did not finish, and its exit status.

use std::io;
use std::process::ExitCode;

use koine_dialects::{Diagnostic, Diagnostics};

use crate::report;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// A story, script, save or file is at fault.
    Message(String),
    /// The same, with positions in the source.
    Diagnostics(Vec<Diagnostic>),
    /// The same, and it has been said already.
    Reported,
    /// The command line is at fault.
    Usage(String),
    /// Nobody reads the output any more, which is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        match &self {
            Failure::Message(message) | Failure::Usage(message) => report::error(message),
            Failure::Diagnostics(diagnostics) => report::diagnostics(diagnostics),
            Failure::Reported => {}
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        }
        ExitCode::from(if matches!(self, Failure::Usage(_)) { 2 } else { 1 })
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Failure::Message(message)
    }
}

impl From<Diagnostics> for Failure {
    fn from(Diagnostics(diagnostics): Diagnostics) -> Self {
        Failure::Diagnostics(diagnostics)
    }
}

/// For standard input and output. An error about a file should name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Message(error.to_string()),
        }
    }
}
