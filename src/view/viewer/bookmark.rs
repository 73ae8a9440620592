//! What a user is looking at in one run, in terms that outlive an edit, a reload and a link.

use crate::i18n::Message;
use crate::timeline::Timeline;
use crate::timeline::position::Place;
use crate::view::shuffle::ShuffleItem;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub place: Place,
    /// The byte that the user has asked about. If a task reads it, that step wins over `place`.
    pub byte: Option<Byte>,
    /// What the user has clicked in the shuffle.
    pub item: Option<ShuffleItem>,
    pub window: WindowState,
}

impl Bookmark {
    pub fn at(place: Place) -> Self {
        Self { place, ..Self::default() }
    }
}

/// The part of the input that the byte view shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WindowState {
    /// The byte at the left edge, unless that is the input's first.
    pub from: Option<Byte>,
    /// How many bytes it spans, once the user has zoomed.
    pub cells: Option<u64>,
    /// The user has moved it since the last step, so it need not show what the step is about.
    pub is_panned: bool,
}

/// A byte by its file. Its cell would not do, because cells shift while an earlier file is decoded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Byte {
    pub path: String,
    pub offset: u64,
}

impl Byte {
    pub fn at_cell(timeline: &Timeline, cell: u64) -> Option<Self> {
        let (file, offset) = timeline.layout().locate(cell)?;
        Some(Self { path: timeline.job().fs.entries[file].path.clone(), offset })
    }

    pub fn file(&self, timeline: &Timeline) -> Option<usize> {
        timeline.job().fs.entries.iter().position(|entry| entry.path == self.path)
    }

    pub fn cell(&self, timeline: &Timeline) -> Option<u64> {
        Some(timeline.layout().files[self.file(timeline)?].at.saturating_add(self.offset))
    }
}

impl fmt::Display for Byte {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.offset)
    }
}

impl FromStr for Byte {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let parse = || {
            let (path, offset) = text.rsplit_once(':')?;
            Some(Self { path: path.to_owned(), offset: offset.parse().ok()? })
        };
        parse().ok_or_else(|| message!("link.damaged", part = text.as_bytes()))
    }
}
