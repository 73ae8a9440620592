//! Shows how Hadoop MapReduce turns files into `map()` calls. See docs/architecture.md.

#[macro_use]
pub mod i18n;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod course;
pub mod editor;
pub mod export;
pub mod findings;
pub mod forecast;
pub mod hadoop;
pub mod java;
pub mod scenario;
pub mod session;
pub mod storage;
pub mod timeline;
pub mod view;
