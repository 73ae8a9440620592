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
    /// Of a program's job. A split of the program's own kind has no chunks.
    #[serde(skip)]
    pub stored: Option<Rc<StoredSplit>>,
}

/// A split as `job.split` holds it.
#[derive(Debug, PartialEq, Eq)]
pub struct StoredSplit {
    pub class: String,
    pub simple_name: &'static str,
    pub bytes: Vec<u8>,
    pub length: u64,
    pub is_file_split: bool,
}

impl InputSplit {
    pub fn get_length(&self) -> u64 {
        let sum = || self.chunks.iter().fold(0, |sum: u64, chunk| sum.saturating_add(chunk.length));
        self.stored.as_ref().map_or_else(sum, |stored| stored.length)
    }

    pub fn is_file_split(&self) -> bool {
        self.stored.as_ref().map_or(!self.combined, |stored| stored.is_file_split)
    }

    /// Whether `getLocationInfo()` is not null. It then says "on disk" of every host.
    pub fn has_location_info(&self) -> bool {
        self.is_file_split() && self.hosts != Hosts::default()
    }

    pub fn class_name(&self) -> &'static str {
        match &self.stored {
            Some(stored) => stored.simple_name,
            None if self.combined => "CombineFileSplit",
            None => "FileSplit",
        }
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
        self.0.push(InputSplit { number, chunks: chunks.into(), combined, hosts, stored: None });
        t.note(Fact::Cut);
        Ok(number)
    }
}
