//! The job counters that are modelled.

use super::tracer::{Fact, Tracer};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::ops::{AddAssign, Index};

macro_rules! counters {
    ($($counter:ident $name:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Counter { $($counter),* }

        impl Counter {
            pub const ALL: [Counter; [$($name),*].len()] = [$(Counter::$counter),*];

            pub fn name(self) -> &'static str {
                match self { $(Counter::$counter => $name),* }
            }
        }
    };
}

counters! {
    MapInputRecords "MAP_INPUT_RECORDS",
    MapOutputRecords "MAP_OUTPUT_RECORDS",
    MapOutputBytes "MAP_OUTPUT_BYTES",
    MapOutputMaterializedBytes "MAP_OUTPUT_MATERIALIZED_BYTES",
    CombineInputRecords "COMBINE_INPUT_RECORDS",
    CombineOutputRecords "COMBINE_OUTPUT_RECORDS",
    ReduceInputGroups "REDUCE_INPUT_GROUPS",
    ReduceShuffleBytes "REDUCE_SHUFFLE_BYTES",
    ReduceInputRecords "REDUCE_INPUT_RECORDS",
    ReduceOutputRecords "REDUCE_OUTPUT_RECORDS",
    SpilledRecords "SPILLED_RECORDS",
    BytesRead "BYTES_READ",
    BytesWritten "BYTES_WRITTEN",
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counters(pub [u64; Counter::ALL.len()]);

impl Index<Counter> for Counters {
    type Output = u64;

    fn index(&self, counter: Counter) -> &u64 {
        &self.0[counter as usize]
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }
}

/// One task's counters, which its reader and its collector both move.
#[derive(Clone, Default)]
pub struct TaskReporter([Cell<u64>; Counter::ALL.len()]);

impl TaskReporter {
    #[inline(always)]
    pub fn get(&self, counter: Counter) -> u64 {
        self.0[counter as usize].get()
    }

    #[inline(always)]
    pub fn increment(&self, counter: Counter, by: u64, t: &mut impl Tracer) {
        let count = self.get(counter) + by;
        self.0[counter as usize].set(count);
        t.note(Fact::Count(counter, count));
    }

    /// Sets the counters to those of a checkpoint.
    pub fn restore(&self, counters: Counters, t: &mut impl Tracer) {
        for counter in Counter::ALL {
            self.0[counter as usize].set(counters[counter]);
            t.note(Fact::Count(counter, counters[counter]));
        }
    }

    pub fn counters(&self) -> Counters {
        Counters(Counter::ALL.map(|counter| self.get(counter)))
    }
}
