//! The engine: Hadoop 3.5.0's map and reduce tasks, a file for each class, under Hadoop's names.
//!
//! The code is straight-line and generic over a [`tracer::Tracer`], which only watches.

#[macro_use]
pub mod tracer;

pub mod configuration;
pub mod counters;
pub mod exception;
pub mod fs;
pub mod input;
pub mod io;
pub mod job;
pub mod job_submitter;
pub mod local_job_runner;
pub mod map;
pub mod output;
pub mod program;
pub mod reduce;
pub mod roles;
pub mod shuffle;
