//! Output formats.

pub mod text_output_format;
