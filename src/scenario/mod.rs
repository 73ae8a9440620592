//! What a user asks for: files, settings and a job.

pub mod source;
