//! What one position of a run shows: frames, tables, source, the pictures, and the report.

pub mod bytes;
pub mod inspect;
pub mod listing;
pub mod object_graph;
pub mod picture;
pub mod program;
pub mod real_source;
pub mod remarks;
pub mod report;
pub mod shuffle;
pub mod step;
mod tables;
pub mod trace;
pub mod verdict;
pub mod viewer;
