//! What one position shows of a program: its frames, its variables, its console and its failure.

mod builder;
mod variables;

pub use variables::Opened;

use super::step::{RecordRow, Rows};
use crate::i18n::Message;
use crate::timeline::position::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramView {
    /// The lines around the latest one that has been printed, unless the user has scrolled away.
    pub console: Rows<ConsoleLine>,
    /// The exception or the compile error that ends the run, once the survey has found it.
    pub failure: Option<Failure>,
    /// The run was stopped as perhaps endless, and may be told to go on.
    pub is_endless: bool,
}

/// A line of one of the program's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The file's index among the program's sources.
    pub source: usize,
    /// The file's name without its folders.
    pub file: String,
    pub line: u32,
}

impl SourceLine {
    /// The name of a breakpoint on this line, such as `WordCount.java:23`.
    pub fn breakpoint(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }
}

/// A frame of one of the program's own methods.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnFrame {
    pub at: SourceLine,
    /// What each line did when this call last ran it, such as `sum: 2 → 3`, by line number.
    pub notes: Vec<(u32, String)>,
    /// A tree in display order. The children of an open row follow it.
    pub variables: Vec<VariableRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariableRow {
    /// Names the row in a request to open or close it.
    pub path: String,
    pub depth: usize,
    pub kind: VariableKind,
    /// A variable's or field's name, `[3]`, or a map's key.
    pub name: String,
    /// As Java would write it, shortened. It is empty for an object that only has fields to show.
    pub value: String,
    /// The object's class, or else the declared type.
    pub class: String,
    /// Two rows with the same number are one object. Strings and boxes have none.
    pub object: Option<u32>,
    /// None if there is nothing to open.
    pub is_open: Option<bool>,
    /// The value before this step, if the step has changed it. It is empty for a new variable.
    pub before: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableKind {
    Local,
    Field,
    Static,
    Element,
    /// Stands for the elements that are not listed. Opening it lists the next of them.
    More,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsoleLine {
    /// Without its line end.
    pub text: String,
    /// It went to `System.err`.
    pub is_error: bool,
    /// False for a line that is printed after this position.
    pub is_printed: bool,
    /// This step has printed it.
    pub is_fresh: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    /// The exception's class without its package. It is empty for a compile error.
    pub exception: String,
    /// Java's own words.
    pub message: String,
    /// Our explanation.
    pub cause: Message,
    /// The program's innermost line in the stack, or the line of the compile error.
    pub at: Option<SourceLine>,
    /// Each frame's method, innermost first, with its line if it is the program's.
    pub stack: Vec<(String, Option<SourceLine>)>,
    /// The record that `map()` had been given.
    pub record: Option<RecordRow>,
    /// The step that throws.
    pub place: Place,
}
