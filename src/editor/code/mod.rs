//! Editing a program's Java. docs/writing.md is its manual.

pub mod driver;
pub mod highlight;
pub mod history;
pub mod lines;
pub mod places;
pub mod project;
pub mod sources;
pub mod starter;
pub mod typing;

use crate::hadoop::program::HADOOP;
use crate::java::Source;
use crate::java::completion::{Completion, complete};
use crate::scenario::SourceFile;

/// The members that may follow the dot at this byte of one of the sources.
pub fn members_at(sources: &[SourceFile], source: usize, dot: usize) -> Vec<Completion> {
    let java = |file: &SourceFile| Source { path: file.path.clone(), text: file.text.clone() };
    let sources: Vec<Source> = sources.iter().map(java).collect();
    complete(&sources, &[&HADOOP], source, dot).unwrap_or_default()
}
