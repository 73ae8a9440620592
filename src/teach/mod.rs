//! What turns a run into teaching: words, listings, the audit, and the report.

pub mod audit;
pub mod directory;
pub mod edit;
pub mod export;
pub mod glyphs;
pub mod inspect;
pub mod lesson;
pub mod listing;
pub mod picture;
pub mod practice;
pub mod remarks;
pub mod report;
pub mod session;
pub mod trace;
pub mod viewer;
pub mod wiring;
pub mod words;
