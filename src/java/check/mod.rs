//! The checker is not written, so every program that parses is refused.

use super::diagnostic::unsupported;
use super::program::{CodeId, File};
use super::{ClassId, Diagnostic, MethodId, Program};
use std::rc::Rc;

#[derive(Clone)]
pub struct Constant;

fn refused(program: &Program) -> Diagnostic {
    program.diagnostic(None, *unsupported(0, "Java"))
}

pub fn check_program(program: &Program, _: &[(Rc<File>, Vec<ClassId>)]) -> Result<(), Diagnostic> {
    Err(refused(program))
}

pub fn check_library_class(program: &Program, _: ClassId) -> Vec<Diagnostic> {
    vec![refused(program)]
}

pub fn compile_library_method(program: &Program, _: MethodId) -> Result<CodeId, Diagnostic> {
    Err(refused(program))
}
