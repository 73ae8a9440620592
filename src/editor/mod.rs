//! What the editor does, without the browser; docs/editing.md is its manual.

pub mod escape;
pub mod files;
pub mod form;
pub mod history;
pub mod work;
