//! Shows how Hadoop MapReduce turns files into `map()` calls. See docs/architecture.md.

#[macro_use]
pub mod message;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod extras;
pub mod hadoop;
pub mod order;
pub mod scenario;
pub mod teach;
pub mod timeline;
#[cfg(target_arch = "wasm32")]
pub mod web;
