//! `Partitioner`: the role that chooses the reducer of each pair.

use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::Writable;
use crate::hadoop::tracer::Tracer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partitioner {
    Hash,
    /// A program's JVM has the partitioner.
    Program,
}

impl Partitioner {
    #[inline]
    pub fn get_partition(
        self,
        key: Writable,
        _value: Writable,
        partitions: u32,
        t: &mut impl Tracer,
    ) -> Result<u32, Halt> {
        match self {
            Self::Program => t.program().get_partition(partitions),
            Self::Hash => {
                let hash = key.hash_code();
                step!(t, "HashPartitioner.getPartition:call", key = key, hash = hash);
                let partition = (hash & i32::MAX) as u32 % partitions;
                step!(
                    t,
                    "HashPartitioner.getPartition:return",
                    hash = hash,
                    positive = hash & i32::MAX,
                    partitions = partitions,
                    partition = partition,
                );
                Ok(partition)
            }
        }
    }
}
