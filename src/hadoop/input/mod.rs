//! Input formats and their readers.

pub mod combine_file_input_format;
mod combine_file_record_reader;
pub mod file_input_format;
pub mod key_value_line_record_reader;
mod line_reader;
pub mod line_record_reader;
mod my_record_reader;
pub mod n_line_input_format;
pub mod record_reader;
pub mod split;
pub mod split_line_reader;
