//! The type checker. It turns each method into a typed tree, and finds the error that javac would
//! report first.
//!
//! Library text is trusted: it may use private members, and its control flow is not checked.

mod bodies;
mod calls;
mod classes;
mod conversions;
mod creation;
mod definite_assignment;
mod exceptions;
mod expressions;
mod fields;
mod inference;
mod lambdas;
mod locals;
mod operators;
mod overloads;
mod statements;
mod switches;
pub mod tree;

pub use tree::Constant;

use super::diagnostic::{Checked, Problem, error};
use super::program::{CodeId, File, Scope, Type};
use super::syntax::ast::{self, Name};
use super::{ClassId, Diagnostic, MethodId, Program};
use crate::i18n::Message;
use std::cell::Cell;
use std::rc::Rc;
use tree::{Expr, Local, LocalId};

/// javac makes these passes over a class once its types are right, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    Reachability,
    Assignment,
    Exceptions,
    Capture,
}

struct Checker<'p> {
    program: &'p Program,
    function: Function<'p>,
    /// The functions around the lambda that is being checked, the outermost first.
    enclosing: Vec<Function<'p>>,
    flow_errors: Vec<(Pass, Box<Problem>)>,
    /// Each use of a captured variable, with whether that variable is ever reassigned.
    captured_uses: Vec<(Name, u32, Rc<Cell<bool>>)>,
    /// The fields without an initializer that have been assigned so far.
    assigned_finals: Vec<&'p super::program::Field>,
    /// The superclass of the anonymous class whose constructor is being chosen.
    anonymous_parent: Option<ClassId>,
}

/// A method or a lambda, while it is being checked.
struct Function<'p> {
    /// None in the value of a constant.
    method: Option<MethodId>,
    scope: Scope,
    locals: Vec<Local>,
    visible: Vec<LocalId>,
    undeclared: Vec<LocalId>,
    /// The variable of each `instanceof` pattern so far.
    patterns: Vec<(&'p ast::Expr, LocalId)>,
    /// A lambda's copies of outer variables, each with the way to read the original.
    captures: Vec<(LocalId, Expr)>,
    result: Type,
    /// Whether `result` is only a guess, which the returned values may correct.
    infers_result: bool,
    returned: Vec<Type>,
    targets: Vec<statements::Target>,
    label_count: usize,
    /// The checked exceptions that nothing has caught so far, each with its line.
    thrown: Vec<(ClassId, u32)>,
}

impl Function<'_> {
    fn new(method: Option<MethodId>, scope: Scope, result: Type) -> Self {
        Self {
            method,
            scope,
            locals: Vec::new(),
            visible: Vec::new(),
            undeclared: Vec::new(),
            patterns: Vec::new(),
            captures: Vec::new(),
            result,
            infers_result: false,
            returned: Vec::new(),
            targets: Vec::new(),
            label_count: 0,
            thrown: Vec::new(),
        }
    }
}

impl<'p> Checker<'p> {
    fn new(program: &'p Program, scope: Scope) -> Self {
        Self {
            program,
            function: Function::new(None, scope, Type::Void),
            enclosing: Vec::new(),
            flow_errors: Vec::new(),
            captured_uses: Vec::new(),
            assigned_finals: Vec::new(),
            anonymous_parent: None,
        }
    }

    fn class(&self) -> ClassId {
        self.function.scope.class
    }

    fn is_own(&self) -> bool {
        self.program.is_own(self.class())
    }

    fn resolve(&self, written: &ast::TypeRef) -> Checked<Type> {
        self.program.resolve_type(&self.function.scope, written)
    }

    fn string_type(&self) -> Type {
        Type::raw(self.program.known().string)
    }

    fn is_string(&self, ty: &Type) -> bool {
        self.program.erase(ty) == self.program.known().string
    }

    /// A class that the language relies on.
    fn library_class(&self, name: &str) -> ClassId {
        self.program.class(name).expect("the library has the classes of the language")
    }

    /// A method that the compiler's own code calls.
    fn library_method(&self, class: ClassId, descriptor: &str) -> MethodId {
        self.program.method(class, descriptor).expect("the library has the compiler's helpers")
    }

    fn flow_error(&mut self, pass: Pass, line: u32, message: Message) {
        if self.is_own() {
            self.flow_errors.push((pass, error(line, message)));
        }
    }

    fn check_top_level(mut self) -> Checked<()> {
        self.check_class(self.class())?;
        for (name, line, is_reassigned) in std::mem::take(&mut self.captured_uses) {
            if is_reassigned.get() {
                let message = message!("java.not-effectively-final", name = &*name);
                self.flow_error(Pass::Capture, line, message);
            }
        }
        let first = self.flow_errors.into_iter().min_by_key(|(pass, found)| (*pass, found.line));
        first.map_or(Ok(()), |(_, problem)| Err(problem))
    }
}

/// What was reported while facts about classes were worked out comes before `result`, which may
/// only follow from it.
fn first_problem<T>(
    program: &Program,
    class: ClassId,
    result: Checked<T>,
) -> Result<T, Diagnostic> {
    match program.take_problems().into_iter().next() {
        Some(earlier) => Err(earlier),
        None => result.map_err(|problem| program.diagnostic_in(class, *problem)),
    }
}

/// Checks and compiles the program's files, each given with its top-level classes.
pub fn check_program(
    program: &Program,
    files: &[(Rc<File>, Vec<ClassId>)],
) -> Result<(), Diagnostic> {
    for (file, classes) in files {
        for import in &file.imports {
            let checked = program.check_import(import);
            checked.map_err(|problem| program.diagnostic(file.source, *problem))?;
        }
        for &class in classes {
            first_problem(program, class, classes::check_declarations(program, class))?;
        }
    }
    for &class in files.iter().flat_map(|file| &file.1) {
        let checker = Checker::new(program, Scope::of(class, true));
        first_problem(program, class, checker.check_top_level())?;
    }
    program.refused_use().map_or(Ok(()), Err)
}

pub fn check_library_class(program: &Program, class: ClassId) -> Vec<Diagnostic> {
    let members = program.members(class);
    let methods = members.methods.iter().chain(&members.static_initializer);
    let methods = methods.chain(&members.instance_initializer);
    methods
        .filter(|&&method| {
            !program.method_info(method).has(ast::flag::NATIVE | ast::flag::ABSTRACT)
        })
        .filter_map(|&method| program.code_of(method).err())
        .collect()
}

pub fn compile_library_method(program: &Program, method: MethodId) -> Result<CodeId, Diagnostic> {
    let class = program.method_class(method);
    first_problem(program, class, Checker::new(program, Scope::of(class, true)).compile(method))
}
