//! Source text to syntax tree. An error is on the line where javac reports it.

pub mod ast;
mod declarations;
mod expressions;
mod implicit;
mod lexer;
mod lombok;
mod parser;
mod statements;

pub use lexer::KEYWORDS;

use super::diagnostic::Checked;
use parser::Parser;

pub fn parse(text: &str, first_line: u32) -> Checked<ast::Unit> {
    Parser::new(lexer::tokens(text, first_line)?).unit()
}
