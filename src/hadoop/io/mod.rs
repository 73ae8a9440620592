//! Writables and compression codecs.

pub mod compress;
pub mod text;
pub mod writable;
