//! The byte view's data: what a window on the input shows at one position.
//!
//! A compressed file is shown by its decoded bytes. Its stored bytes, and the splits that cut
//! them, are scaled to the same cells.

mod builder;

pub use crate::timeline::layout::{Cells, FINEST, Window};
pub use crate::timeline::readings::Reading;

use crate::hadoop::input::split::FileSplit;
use crate::hadoop::io::compress::{Codec, Mark};
use serde::{Deserialize, Serialize};

/// A wider window has neither bytes nor single records.
pub const DETAIL_CELLS: u64 = 2048;
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ByteView {
    pub window: Window,
    pub total: u64,
    pub block_size: u64,
    pub files: Vec<FileStrip>,
    pub bands: Vec<Band>,
    pub readings: Vec<Reading>,
    pub cursors: Vec<Cursor>,
    /// What the current reader has in its buffer.
    pub buffered: Option<Cells>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileStrip {
    pub file: usize,
    pub path: String,
    pub cells: Cells,
    /// More than 1 where narrow neighbours are joined; likewise in a band.
    pub count: usize,
    pub is_directory: bool,
    /// No split has any of it.
    pub is_unused: bool,
    pub stored_length: u64,
    /// The number of bytes that are drawn: the decoded ones, if the file is decompressed.
    pub length: u64,
    /// The offset of `bytes`, which are a few more than a narrow window holds. A wide one has none.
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
