//! The byte view's data: all files laid end to end, one cell a byte, seen through a window.
//!
//! A file that is decompressed has its decoded bytes on the tape; its stored bytes, and the splits
//! that cut them, are scaled to the same cells.

use crate::hadoop::compress::{Codec, Mark};
use crate::hadoop::input::split::FileSplit;
use crate::hadoop::tracer::Span;
use crate::message::Value;
use serde::{Deserialize, Serialize};

/// A wider window has neither bytes nor single records.
pub const DETAIL_CELLS: u64 = 2048;
/// Neighbours narrower than this part of the window are drawn as one.
pub const FINEST: f64 = 1.0 / 120.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub from: u64,
    pub cells: u64,
}

impl Window {
    pub fn to(self) -> u64 {
        self.from.saturating_add(self.cells)
    }
}

/// Cells, which are fractions where stored bytes are scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cells {
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tape {
    pub window: Window,
    pub total: u64,
    pub block_size: u64,
    pub files: Vec<TapeFile>,
    pub bands: Vec<Band>,
    pub readings: Vec<Reading>,
    pub cursors: Vec<Cursor>,
    /// What the current reader has in its buffer.
    pub buffered: Option<Cells>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TapeFile {
    pub file: usize,
    pub path: String,
    pub cells: Cells,
    /// More than 1 where narrow neighbours are joined; likewise in a band.
    pub count: usize,
    pub is_directory: bool,
    /// No split has any of it.
    pub is_unused: bool,
    pub stored_length: u64,
    /// Of what is on the tape.
    pub length: u64,
    /// In detail: its bytes from `bytes_from`, a few more than the window holds.
    pub bytes_from: u64,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub compressed: Option<Stored>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stored {
    pub codec: Codec,
    pub marks: Vec<Mark>,
    pub bytes_from: u64,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// A split, or one chunk of a combined one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Band {
    pub cells: Cells,
    pub count: usize,
    pub chunk: FileSplit,
    pub split: usize,
    /// Known once the splits are sorted.
    pub task: Option<usize>,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    /// `getSplits` has not made it yet.
    Uncut,
    Waiting,
    Current,
    Done,
}

/// Bytes that a task has passed over: in detail, one record or one dropped line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub cells: Cells,
    pub span: Span,
    pub task: usize,
    pub round: u64,
    pub key: Option<Value>,
    /// The cell from which it lies past the end of the task's split, if it does.
    pub past_end: Option<f64>,
    pub is_current: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    pub kind: CursorKind,
    pub cell: f64,
    pub value: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CursorKind {
    Start,
    Pos,
    End,
    /// Where `getSplits` is.
    Examining,
}
