//! The reduce task, and the reducers, which also serve as combiners.

pub mod combiner_runner;
mod record_writer;
mod reduce_context_impl;
pub mod reduce_task;
pub mod reducer;
pub mod wrapped_reducer;
