//! The reduce task, and the reducers, which also serve as combiners.

pub mod reduce_task;
pub mod reducer;
