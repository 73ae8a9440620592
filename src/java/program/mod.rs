//! A compiled program: its classes and the library's, with their members and types.
//!
//! The tables only grow, and each fact about a class is worked out when it is first asked for. So
//! all VMs can share one `Program`, and a library class costs nothing until it is used.

mod api;
mod classes;
mod index;
mod members;
mod names;
mod types;

pub use api::Variable;
pub use classes::{Captured, Class, Scope, Shape};
pub use members::{Field, Method, MethodBody};
pub use names::nearest;
pub use types::{Bindings, Type, VarId};

use super::bytecode::Code;
use super::diagnostic::{Diagnostic, Location, Problem, refusal};
use super::syntax::ast::{Import, Name};
use super::{Native, check, library, syntax, vm};
use elsa::FrozenVec;
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

const MOST_SOURCE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: String,
    pub text: String,
}

/// Java text, and the Rust behind its `native` methods. `index.rs` has the rules for the text.
pub struct Library {
    pub sources: &'static [&'static str],
    /// By `java.lang.String.indexOf(String,int)`, or without parameters for all overloads.
    pub natives: &'static [&'static [(&'static str, Native)]],
    /// From such a name to the number that `Host::native` is given.
    pub host_native: fn(&str) -> Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MethodId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeId(pub u32);

/// What the classes of one file, or of one section of library text, have in common.
#[derive(Default)]
pub struct File {
    pub package: String,
    pub imports: Vec<Import>,
    /// None in the library.
    pub source: Option<usize>,
}

/// A file of the program, with its top-level classes.
type EnteredFile = (Rc<File>, Vec<ClassId>);

/// The classes that the language itself speaks of. `prims` and `boxes` follow `Prim::ALL`.
pub struct Known {
    pub object: ClassId,
    pub string: ClassId,
    pub class: ClassId,
    pub throwable: ClassId,
    pub enumeration: ClassId,
    pub vm: ClassId,
    pub prims: [ClassId; 8],
    pub boxes: [ClassId; 8],
}

#[derive(Default)]
pub struct Program {
    libraries: Vec<&'static Library>,
    natives: OnceCell<FxHashMap<&'static str, Native>>,
    file_names: Vec<String>,
    known: OnceCell<Known>,
    classes: FrozenVec<Box<Class>>,
    methods: FrozenVec<Box<Method>>,
    type_vars: FrozenVec<Box<types::TypeVar>>,
    pub(super) codes: FrozenVec<Box<Code>>,
    pub(super) literals: FrozenVec<Box<Rc<[u16]>>>,
    /// The top-level classes by their full names.
    top_level: FxHashMap<Name, ClassId>,
    /// The library's top-level classes by their simple names.
    by_simple_name: FxHashMap<Name, Vec<ClassId>>,
    /// What a virtual call of a method runs for an object of a class.
    pub(super) dispatch: RefCell<FxHashMap<(ClassId, MethodId), CodeId>>,
    named_methods: RefCell<FxHashMap<ClassId, FxHashMap<String, Option<MethodId>>>>,
    static_count: Cell<u32>,
    capture_count: Cell<u32>,
    /// How deep the lazy evaluations of supertypes and constants are nested.
    depth: Cell<u32>,
    /// What went wrong while facts about classes were worked out.
    problems: RefCell<Vec<Diagnostic>>,
    /// The first use of a class that is declared only so that programs can be checked against it.
    refused_use: OnceCell<Diagnostic>,
}

impl Program {
    /// Checks and compiles the sources. The JDK is always among the libraries.
    pub fn compile(
        sources: &[Source],
        libraries: &[&'static Library],
    ) -> Result<Rc<Self>, Diagnostic> {
        let (program, files) = Self::declare(sources, libraries)?;
        check::check_program(&program, &files)?;
        Ok(Rc::new(program))
    }

    /// Parses the sources and enters their classes, without checking them.
    pub(super) fn declare(
        sources: &[Source],
        libraries: &[&'static Library],
    ) -> Result<(Self, Vec<EnteredFile>), Diagnostic> {
        if sources.iter().map(|source| source.text.len()).sum::<usize>() > MOST_SOURCE_BYTES {
            let Problem { kind, message, .. } = *refusal(0, message!("java.too-much-source"));
            return Err(Diagnostic { kind, message, at: None });
        }
        let file_name = |source: &Source| source.path.rsplit(['/', '\\']).next().map(str::to_owned);
        let mut program = Self {
            libraries: [&vm::CORE, &library::JDK]
                .into_iter()
                .chain(libraries.iter().copied())
                .collect(),
            file_names: sources.iter().filter_map(file_name).collect(),
            ..Self::default()
        };
        program.index_libraries();
        let mut units = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            let unit = syntax::parse(source.text.trim_start_matches('\u{feff}'), 1);
            units.push(unit.map_err(|problem| program.diagnostic(Some(index), *problem))?);
        }
        let files = units.into_iter().enumerate().map(|(index, unit)| program.enter(index, unit));
        let files = files.collect::<Vec<_>>();
        Ok((program, files))
    }

    pub(super) fn known(&self) -> &Known {
        self.known.get_or_init(|| self.find_known())
    }

    pub(super) fn class_info(&self, class: ClassId) -> &Class {
        &self.classes[class.0 as usize]
    }

    pub(super) fn method_info(&self, method: MethodId) -> &Method {
        &self.methods[method.0 as usize]
    }

    pub(super) fn code(&self, code: CodeId) -> &Code {
        &self.codes[code.0 as usize]
    }

    pub(super) fn class_count(&self) -> u32 {
        self.classes.len() as u32
    }

    pub(super) fn static_count(&self) -> usize {
        self.static_count.get() as usize
    }

    /// A number that stands for one local variable in all the classes that capture it.
    pub(super) fn new_variable_key(&self) -> u32 {
        self.capture_count.replace(self.capture_count.get() + 1)
    }

    pub(super) fn location(&self, source: Option<usize>, line: u32) -> Option<Location> {
        source.map(|source| Location { file: self.file_names[source].clone(), source, line })
    }

    pub(super) fn diagnostic(&self, source: Option<usize>, problem: Problem) -> Diagnostic {
        let Problem { kind, message, line } = problem;
        Diagnostic { kind, message, at: self.location(source, line) }
    }

    /// A fault in the library's own text is never the program's compile error.
    pub(super) fn diagnostic_in(&self, class: ClassId, problem: Problem) -> Diagnostic {
        let info = self.class_info(class);
        if info.file.source.is_some() {
            return self.diagnostic(info.file.source, problem);
        }
        let detail = crate::i18n::Lang::En.text(&problem.message);
        let message =
            message!("java.library", class = &*info.name, line = problem.line, detail = detail);
        self.diagnostic(None, *refusal(0, message))
    }

    pub(super) fn report(&self, class: ClassId, problem: Problem) {
        let diagnostic = self.diagnostic_in(class, problem);
        self.problems.borrow_mut().push(diagnostic);
    }

    pub(super) fn take_problems(&self) -> Vec<Diagnostic> {
        self.problems.take()
    }

    pub(super) fn refused_use(&self) -> Option<Diagnostic> {
        self.refused_use.get().cloned()
    }

    /// Runs a lazy evaluation that may start others, unless too many are under way.
    pub(super) fn guarded<T>(&self, evaluate: impl FnOnce() -> T) -> Option<T> {
        let depth = self.depth.get();
        self.depth.set(depth + 1);
        let result = (depth < 50).then(evaluate);
        self.depth.set(depth);
        result
    }

    pub(super) fn find_native(&self, names: [&str; 2]) -> Option<vm::NativeCode> {
        let natives = self.natives.get_or_init(|| {
            let tables = self.libraries.iter().flat_map(|library| library.natives);
            tables.flat_map(|table| table.iter().copied()).collect()
        });
        names.into_iter().find_map(|name| {
            let host = || self.libraries.iter().find_map(|library| (library.host_native)(name));
            natives
                .get(name)
                .copied()
                .map(vm::NativeCode::Rust)
                .or_else(|| host().map(vm::NativeCode::Host))
        })
    }
}
