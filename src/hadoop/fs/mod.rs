//! The model of HDFS.

pub mod file_system;
pub mod fs_data_input_stream;
