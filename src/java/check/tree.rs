//! The typed tree. Names are resolved, conversions are explicit, and Java's shorthands (compound
//! assignment, for-each, lambdas, inner classes, resources) are written out.

use crate::java::bytecode::Arithmetic;
use crate::java::program::Type;
use crate::java::syntax::ast::Name;
use crate::java::{ClassId, MethodId, Prim, Slot, Value};
use std::cell::Cell;
use std::rc::Rc;

/// An index into `Body::locals`.
pub type LocalId = usize;

/// Names a statement that `break`, `continue` or `yield` can leave.
pub type Label = usize;

#[derive(Clone, PartialEq)]
pub enum Constant {
    Prim(Value),
    String(Rc<[u16]>),
}

/// The checked code of a method or of a lambda.
pub struct Body {
    pub method: MethodId,
    /// The arguments come first.
    pub locals: Vec<Local>,
    pub arguments: usize,
    /// The variables that no statement declares: those of patterns, and those a lambda captures.
    pub undeclared: Vec<LocalId>,
    pub stmt: Stmt,
    pub end_line: u32,
}

#[derive(Clone)]
pub struct Local {
    /// Empty for a temporary.
    pub name: Name,
    pub ty: Type,
    /// The same in all copies that lambdas and local classes make of the variable.
    pub key: u32,
    pub constant: Option<Constant>,
    pub is_final: bool,
    pub is_inferred: bool,
    /// Whether it gets its value where it is declared.
    pub is_initialized: bool,
    pub is_reassigned: Rc<Cell<bool>>,
    /// For a catch parameter, the checked exceptions that it can hold.
    pub caught: Option<Vec<ClassId>>,
}

#[derive(Clone)]
pub struct Expr {
    pub kind: Box<Kind>,
    pub ty: Type,
    pub line: u32,
    /// Whether the type stands in the source. Only then do we trust its arguments enough to reject
    /// a program for them.
    pub is_written: bool,
}

#[derive(Clone)]
pub enum Kind {
    Constant(Constant),
    Local(LocalId),
    /// Reads a variable that need not have a value yet.
    Snapshot(LocalId),
    Field(Expr, Slot),
    Static(ClassId, u32),
    Element(Expr, Expr),
    Length(Expr),
    Class(ClassId),
    Call(Dispatch, MethodId, Vec<Expr>),
    /// With the number of slots.
    Allocate(ClassId, usize),
    NewArray(ClassId, Vec<Expr>),
    ArrayLiteral(ClassId, Vec<Expr>),
    Arithmetic(Arithmetic, Expr, Expr),
    Convert(Prim, Prim, Expr),
    Box(Prim, Expr),
    Cast(ClassId, Expr),
    /// The cast that erasure needs. It is left out where the context needs less.
    Narrow(ClassId, Expr),
    InstanceOf(Expr, ClassId),
    Not(Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    Conditional(Expr, Expr, Expr),
    /// Of strings, whole numbers, characters and booleans.
    Concat(Vec<Expr>),
    Assign(Expr, Expr),
    /// Gives a temporary its value for the second expression.
    Let(LocalId, Expr, Expr),
    /// The effects, and then the value.
    Sequence(Vec<Expr>, Expr),
    Switch(Rc<Switch>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    Exact,
    Virtual,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub line: u32,
    /// Whether it can complete normally, by Java's rules.
    pub completes: bool,
    /// Whether a debugger stops at it, which it does not at those that the compiler adds.
    pub is_step: bool,
}

pub enum StmtKind {
    Block(Vec<Stmt>),
    Declare(LocalId, Option<Expr>),
    Expr(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    Loop {
        label: Label,
        condition: Expr,
        tests_first: bool,
        body: Box<Stmt>,
        update: Vec<Expr>,
    },
    Labeled(Label, Box<Stmt>),
    Break(Label),
    Continue(Label),
    /// With an index into `Switch::values`.
    Yield(Label, usize),
    Return(Option<Expr>),
    Throw(Expr),
    Switch(Rc<Switch>),
    Try {
        body: Box<Stmt>,
        catches: Vec<Catch>,
        finally: Option<Box<Stmt>>,
    },
}

pub struct Catch {
    pub classes: Vec<ClassId>,
    pub local: LocalId,
    pub body: Stmt,
}

pub struct Switch {
    pub label: Label,
    /// An `int` or a string.
    pub selector: Expr,
    pub cases: Vec<(Vec<Constant>, Vec<Stmt>)>,
    pub default: Option<usize>,
    /// What the `yield` statements give. They stand apart, as their common type is known last.
    pub values: Vec<Expr>,
}

impl Expr {
    pub fn new(kind: Kind, ty: Type, line: u32) -> Self {
        Self { kind: Box::new(kind), ty, line, is_written: false }
    }

    pub fn prim(prim: Prim, value: impl Into<Value>, line: u32) -> Self {
        Self::new(Kind::Constant(Constant::Prim(value.into())), Type::Prim(prim), line)
    }

    pub fn null(line: u32) -> Self {
        Self::new(Kind::Constant(Constant::Prim(Value::NULL)), Type::Null, line)
    }

    pub fn written(self) -> Self {
        Self { is_written: true, ..self }
    }

    pub fn inferred(self) -> Self {
        Self { is_written: false, ..self }
    }

    pub fn typed(self, ty: Type) -> Self {
        Self { ty, is_written: false, ..self }
    }

    /// Builds an expression around this one, on the same line.
    pub fn wrap(self, ty: Type, kind: impl FnOnce(Self) -> Kind) -> Self {
        let line = self.line;
        Self::new(kind(self), ty, line)
    }

    pub fn field(self, slot: Slot, ty: Type) -> Self {
        self.wrap(ty, |object| Kind::Field(object, slot))
    }

    pub fn assign(self, value: Self) -> Self {
        let ty = self.ty.clone();
        self.wrap(ty, |place| Kind::Assign(place, value))
    }

    pub fn after(self, effects: Vec<Self>) -> Self {
        let ty = self.ty.clone();
        if effects.is_empty() { self } else { self.wrap(ty, |last| Kind::Sequence(effects, last)) }
    }

    pub fn within(self, temporary: LocalId, value: Self) -> Self {
        let ty = self.ty.clone();
        self.wrap(ty, |body| Kind::Let(temporary, value, body))
    }

    /// The value of a constant expression.
    pub fn constant(&self) -> Option<&Constant> {
        match &*self.kind {
            Kind::Constant(Constant::Prim(_)) if self.ty.is_reference() => None,
            Kind::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn value(&self) -> Option<Value> {
        if let Constant::Prim(value) = self.constant()? { Some(*value) } else { None }
    }

    /// The expressions directly inside, in the order in which they are evaluated.
    pub fn operands(&self) -> Vec<&Self> {
        use Kind::*;
        match &*self.kind {
            Constant(_) | Local(_) | Snapshot(_) | Static(..) | Class(_) | Allocate(..) => vec![],
            Field(a, _) | Length(a) | Convert(_, _, a) | Box(_, a) | Not(a) => vec![a],
            Cast(_, a) | Narrow(_, a) | InstanceOf(a, _) => vec![a],
            Element(a, b) | Arithmetic(_, a, b) | And(a, b) | Or(a, b) => vec![a, b],
            Assign(a, b) | Let(_, a, b) => vec![a, b],
            Conditional(a, b, c) => vec![a, b, c],
            Call(_, _, all) | NewArray(_, all) | ArrayLiteral(_, all) | Concat(all) => {
                all.iter().collect()
            }
            Sequence(effects, last) => effects.iter().chain([last]).collect(),
            Switch(switch) => vec![&switch.selector],
        }
    }

    pub fn may_assign_local(&self) -> bool {
        match &*self.kind {
            Kind::Assign(place, _) if matches!(*place.kind, Kind::Local(_)) => true,
            Kind::Switch(_) => true,
            _ => self.operands().into_iter().any(Self::may_assign_local),
        }
    }
}

impl Stmt {
    /// A statement that the compiler adds.
    pub fn new(kind: StmtKind, line: u32) -> Self {
        use StmtKind::*;
        let completes = match &kind {
            Block(stmts) => stmts.iter().all(|stmt| stmt.completes),
            If(_, then, Some(otherwise)) => then.completes || otherwise.completes,
            Break(_) | Continue(_) | Yield(..) | Return(_) | Throw(_) => false,
            Try { body, catches, finally } => {
                (body.completes || catches.iter().any(|catch| catch.body.completes))
                    && finally.as_ref().is_none_or(|finally| finally.completes)
            }
            _ => true,
        };
        Self { kind, line, completes, is_step: false }
    }

    pub fn block(stmts: Vec<Self>, line: u32) -> Self {
        Self::new(StmtKind::Block(stmts), line)
    }

    pub fn step(self) -> Self {
        Self { is_step: true, ..self }
    }
}

impl From<Expr> for Stmt {
    fn from(expr: Expr) -> Self {
        let line = expr.line;
        Self::new(StmtKind::Expr(expr), line)
    }
}
