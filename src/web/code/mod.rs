//! The editor for a program's Java, which the source pane holds. docs/writing.md is its manual.

mod commands;
mod completion;
mod console;
mod input;
mod menu;
mod problem;
mod sheet;
mod tabs;

pub use commands::{edit_built_in, go_to_line, receive_sources, use_page_paste};
pub use console::Console;
pub use menu::CodeMenu;
pub use problem::{CodeProblem, parse_line, place_of};
pub use sheet::{Marks, Sheet, highlighted};
pub use tabs::Tabs;
