//! What one map task stores on its way to `file.out`. A replay of the task finds it here.

use super::ring::{RingState, SpillCause};
use crate::hadoop::counters::Counters;
use crate::hadoop::reduce::combiner_runner::CombinerRun;
use crate::hadoop::shuffle::ifile::{IndexRecord, Segment, TRAILER_BYTES};
use crate::hadoop::shuffle::lineage::PairId;
use crate::hadoop::shuffle::merger::Pass;
use crate::hadoop::shuffle::packed::{Packed, PackedList, SegmentList};
use crate::hadoop::shuffle::sort_buffer::SortBuffer;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct MapOutputFile {
    /// The pairs that the first run has collected. A run that has fewer is a replay.
    pub collected: Cell<u64>,
    pub pairs: HeldPairs,
    pub spills: RefCell<PackedList<Spill>>,
    /// `file.out`, which is the spill itself if there was just one.
    pub merged: OnceCell<Packed<SortedFile>>,
    /// Of `file.out`, which may be compressed.
    pub length: Cell<u64>,
}

#[derive(Clone, Default)]
pub struct HeldPairs {
    pub buffer: RefCell<SortBuffer>,
    /// A program's sorted pairs while they are being spilled, as its combiner may throw.
    pub spilling: RefCell<Vec<Segment>>,
    /// The pairs of all spills by partition, until they are merged.
    pub unmerged: RefCell<BTreeMap<u32, SegmentList>>,
}

#[derive(Serialize, Deserialize)]
pub struct Spill {
    pub cause: SpillCause,
    /// As it was when the spill began.
    pub ring: RingState,
    /// The map's input records by then.
    pub records: u64,
    pub file: SortedFile,
}

/// A spill or a merged output, as it was written.
#[derive(Default, Serialize, Deserialize)]
pub struct SortedFile {
    /// The partitions that had pairs, in their order.
    pub segments: Vec<WrittenSegment>,
    pub is_combined: bool,
    /// The task's counters afterwards: the checkpoint to which a replay skips.
    pub counters: Counters,
}

#[derive(Default, Serialize, Deserialize)]
pub struct WrittenSegment {
    /// The pairs that went in, and in a spill their ids in sorted order.
    pub pairs_in: u32,
    pub ids_in: Vec<PairId>,
    pub index: IndexRecord,
    /// Of a merge: how many spills had pairs of this partition, and the passes before the last.
    pub sources: u32,
    pub passes: Vec<Pass>,
    /// Kept for the partitions whose steps can be shown.
    pub combiner: Option<Box<CombinerRun>>,
}

impl SortedFile {
    pub fn pairs_in(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.pairs_in)).sum()
    }

    pub fn pairs(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.index.pairs)).sum()
    }

    /// Its length on disk.
    pub fn bytes(&self, partitions: u32) -> u64 {
        let pairs: u64 = self.segments.iter().map(|segment| u64::from(segment.index.bytes)).sum();
        pairs + TRAILER_BYTES * u64::from(partitions)
    }
}
