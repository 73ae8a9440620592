//! Why a program does not compile, or why we do not run it.

use crate::i18n::Message;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    pub message: Message,
    pub at: Option<Location>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DiagnosticKind {
    /// javac rejects the program too.
    Error,
    /// The program may be valid, but it needs something that we lack, or it is past a limit.
    Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The file's name without its folders, as in a stack trace.
    pub file: String,
    /// The file's index among the program's sources.
    pub source: usize,
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A diagnostic in a file that the caller knows.
#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub kind: DiagnosticKind,
    pub message: Message,
    pub line: u32,
}

pub(super) type Checked<T> = Result<T, Box<Problem>>;

pub(super) fn error(line: u32, message: Message) -> Box<Problem> {
    Box::new(Problem { kind: DiagnosticKind::Error, message, line })
}

pub(super) fn refusal(line: u32, message: Message) -> Box<Problem> {
    Box::new(Problem { kind: DiagnosticKind::Refusal, message, line })
}

pub(super) fn unsupported(line: u32, what: &str) -> Box<Problem> {
    refusal(line, message!("java.unsupported", what = what))
}
