//! The engine: Hadoop 3.5.0's input path, a file for each class, under Hadoop's names.
//!
//! The code is straight-line and generic over a [`tracer::Tracer`], which only watches.

#[macro_use]
pub mod tracer;

pub mod compress;
pub mod configuration;
pub mod counters;
pub mod exception;
pub mod file_system;
pub mod fs_data_input_stream;
pub mod input;
pub mod job;
pub mod job_submitter;
pub mod local_job_runner;
pub mod map;
pub mod pairs;
pub mod reduce;
pub mod text;
pub mod text_output_format;
pub mod writable;
