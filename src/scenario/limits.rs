//! Past these, a run is refused. docs/scenario.md lists them.

pub const MIB: u64 = 1 << 20;

pub const SCENARIO_BYTES: u64 = 32 * MIB;
pub const FILES: usize = 10_000;
pub const DIRECTORIES: usize = 10_000;
/// HDFS allows a path 1,000 parts and 8,000 characters, and `/in/` takes some of each.
pub const PATH_DEPTH: usize = 998;
pub const PATH_CHARACTERS: usize = 7_996;
/// Hadoop's search for a delimiter may compare each byte of the input with all of it.
pub const DELIMITER_BYTES: usize = 256;
/// Each split within a line reads on to the line's end, so the work grows with their square.
pub const SPLITS_IN_LINE: u64 = 2_000;
/// JavaScript counts exactly up to here.
pub const FILE_BYTES: u64 = (1 << 53) - 1;
pub const NODES: u8 = 9;
pub const SPLITS: usize = 100_000;
/// Pieces of blocks that CombineTextInputFormat may gather.
pub const CHUNKS: usize = 1_000_000;
pub const REDUCES: i32 = 10_000;
pub const BUFFER_BYTES: u64 = 16 * MIB;
pub const RECORD_BYTES: u64 = 256 * MIB;
pub const MAP_OUTPUT_BYTES: u64 = 512 * MIB;
/// Each record that is sorted costs 16 bytes, however short it is.
pub const SORTED_RECORDS: u64 = 64_000_000;

pub const SOURCE_BYTES: u64 = MIB;
/// Each has a tab in the editor.
pub const SOURCE_FILES: usize = 1_000;
pub const PRINTED_BYTES: u64 = 16 * MIB;
pub const JOBS: usize = 1_000;
/// All that a program writes to files.
pub const WRITTEN_BYTES: u64 = 1280 * MIB;
/// Hadoop allows a job 120 counters, and how many are its own depends on the cluster.
pub const OWN_COUNTERS: usize = 80;
/// The records that a program's reader may deliver while it reads no byte.
pub const RECORDS_FROM_NOTHING: u64 = 10_000_000;
