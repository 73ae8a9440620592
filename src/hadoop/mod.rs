//! The engine: Hadoop 3.5.0's input path, a file for each class, under Hadoop's names.

pub mod compress;
pub mod exception;
pub mod fs_data_input_stream;
