//! Shows how Hadoop MapReduce turns files into `map()` calls. See docs/architecture.md.

#[macro_use]
pub mod message;

pub mod hadoop;
pub mod order;
pub mod scenario;
pub mod teach;
pub mod timeline;
