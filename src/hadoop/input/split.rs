//! `InputSplit`: a note of which bytes a map task is to read. It holds none of them.

use crate::hadoop::exception::Halt;
use crate::hadoop::fs::file_system::Hosts;
use crate::hadoop::tracer::{Fact, Tracer};
use crate::scenario::limits;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileSplit {
    /// Index into `FileSystem::entries`.
    pub file: usize,
    pub start: u64,
    pub length: u64,
}

impl FileSplit {
    pub fn end(&self) -> u64 {
        self.start + self.length
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputSplit {
    /// Its place in the list that `getSplits` returned, before sorting.
    pub number: usize,
    /// Exactly one, unless `combined`.
    pub chunks: Rc<[FileSplit]>,
    /// A `CombineFileSplit`, which is no `FileSplit`.
    pub combined: bool,
    /// `getLocations()`, as the client has them. The task's own copy has none.
    pub hosts: Hosts,
}

impl InputSplit {
    pub fn get_length(&self) -> u64 {
        self.chunks.iter().fold(0, |sum, chunk| sum.saturating_add(chunk.length))
    }

    /// Whether `getLocationInfo()` is not null. It then says "on disk" of every host.
    pub fn has_location_info(&self) -> bool {
        !self.combined && self.hosts != Hosts::default()
    }

    pub fn class_name(&self) -> &'static str {
        if self.combined { "CombineFileSplit" } else { "FileSplit" }
    }
}

#[derive(Clone, Default)]
pub struct Splits(pub Vec<InputSplit>);

impl Splits {
    /// Gives the new split's number.
    pub fn add_file_split(
        &mut self,
        chunk: FileSplit,
        hosts: Hosts,
        t: &mut impl Tracer,
    ) -> Result<usize, Halt> {
        self.add(&[chunk], false, hosts, t)
    }

    pub fn add(
        &mut self,
        chunks: &[FileSplit],
        combined: bool,
        hosts: Hosts,
        t: &mut impl Tracer,
    ) -> Result<usize, Halt> {
        let number = self.0.len();
        if number == limits::SPLITS {
            return Err(message!("refusal.too-many-splits", limit = limits::SPLITS).into());
        }
        self.0.push(InputSplit { number, chunks: chunks.into(), combined, hosts });
        t.note(Fact::Cut);
        Ok(number)
    }
}
