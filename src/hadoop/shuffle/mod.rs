//! What happens to pairs between `context.write` and `reduce()`.
//!
//! Sorting and merging are done once, by the first run that gets there, which leaves a summary and a
//! checkpoint. A replay makes its steps from those, so it never sorts or merges again. The pairs
//! themselves are handed from stage to stage and dropped when Hadoop would delete their file.
//! A program is the exception: its comparators and its combiner may change its JVM, so its replays
//! do that work again.

pub mod chunks;
pub mod comparator;
pub mod fetch;
pub mod ifile;
pub mod lineage;
pub mod merger;
pub mod packed;
pub mod partitioner;
pub mod quick_sort;
pub mod settings;
pub mod sort_buffer;

use super::exception::Halt;
use super::job::Job;
use super::map::map_output_file::MapOutputFile;
use fetch::Inbox;
use lineage::Lineage;
use settings::SortSettings;

/// What the tasks of a job with reducers share.
pub struct Shuffle {
    /// An error here is thrown by each map task, as it is in Hadoop.
    pub settings: Result<SortSettings, Halt>,
    pub maps: Vec<MapOutputFile>,
    pub reduces: Vec<Inbox>,
    pub lineage: Lineage,
}

impl Shuffle {
    pub fn new(job: &Job, maps: usize, reduces: usize) -> Self {
        Self {
            settings: SortSettings::read(job),
            maps: (0..maps).map(|_| MapOutputFile::default()).collect(),
            reduces: (0..reduces).map(|_| Inbox::default()).collect(),
            lineage: Lineage::new(reduces),
        }
    }
}
