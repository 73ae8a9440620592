//! The syntax tree. Each node has the line that javac names in an error about it.

use crate::java::{Prim, Value};
use std::fmt;
use std::rc::Rc;

pub type Name = Rc<str>;

#[derive(Default)]
pub struct Unit {
    pub package: String,
    pub imports: Vec<Import>,
    pub classes: Vec<Rc<ClassDecl>>,
    /// The line of a class with a modifier that only a nested one may have. A `}` too many causes
    /// that, so javac reports any syntax error first.
    pub nested_only: Option<u32>,
}

#[derive(Clone)]
pub struct Import {
    /// Without the `.*`.
    pub name: String,
    pub is_static: bool,
    pub is_wildcard: bool,
    pub line: u32,
}

pub mod flag {
    pub const PUBLIC: u16 = 1;
    pub const PROTECTED: u16 = 1 << 1;
    pub const PRIVATE: u16 = 1 << 2;
    pub const STATIC: u16 = 1 << 3;
    pub const FINAL: u16 = 1 << 4;
    pub const ABSTRACT: u16 = 1 << 5;
    pub const NATIVE: u16 = 1 << 6;
    pub const DEFAULT: u16 = 1 << 7;
    pub const TRANSIENT: u16 = 1 << 8;
    pub const VOLATILE: u16 = 1 << 9;
    pub const SYNCHRONIZED: u16 = 1 << 10;
    pub const STRICTFP: u16 = 1 << 11;
    pub const ACCESS: u16 = PUBLIC | PROTECTED | PRIVATE;
}

#[derive(Clone, Default)]
pub struct Modifiers {
    pub flags: u16,
    pub annotations: Vec<Annotation>,
}

impl Modifiers {
    pub fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    pub fn annotation(&self, name: &str) -> Option<&Annotation> {
        self.annotations.iter().find(|annotation| annotation.simple_name() == name)
    }
}

#[derive(Clone)]
pub struct Annotation {
    pub name: String,
    /// The tokens between the parentheses, joined without blanks or quotes.
    pub arguments: String,
    pub line: u32,
}

impl Annotation {
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    Record,
}

#[derive(Default)]
pub struct ClassDecl {
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    /// Empty if the class is anonymous.
    pub name: Name,
    pub type_params: Vec<TypeParam>,
    pub extends: Option<TypeRef>,
    pub implements: Vec<TypeRef>,
    pub components: Vec<Param>,
    /// Whether the last component takes any number of arguments.
    pub is_varargs: bool,
    pub members: Vec<Member>,
    pub line: u32,
}

impl ClassDecl {
    pub fn fields(&self) -> impl Iterator<Item = &Rc<FieldDecl>> {
        self.members.iter().filter_map(|member| match member {
            Member::Field(field) => Some(field),
            _ => None,
        })
    }

    pub fn methods(&self) -> impl Iterator<Item = &Rc<MethodDecl>> {
        self.members.iter().filter_map(|member| match member {
            Member::Method(method) => Some(method),
            _ => None,
        })
    }
}

pub enum Member {
    Field(Rc<FieldDecl>),
    Method(Rc<MethodDecl>),
    Class(Rc<ClassDecl>),
    Initializer { is_static: bool, body: Stmt },
}

pub struct FieldDecl {
    pub modifiers: Modifiers,
    pub ty: TypeRef,
    pub name: Name,
    pub init: Option<Expr>,
    pub line: u32,
}

pub const CONSTRUCTOR: &str = "<init>";

#[derive(Default)]
pub struct MethodDecl {
    pub modifiers: Modifiers,
    pub type_params: Vec<TypeParam>,
    /// None for `void` and for a constructor.
    pub result: Option<TypeRef>,
    pub name: Name,
    pub params: Vec<Param>,
    pub is_varargs: bool,
    pub throws: Vec<TypeRef>,
    pub body: Option<Block>,
    pub line: u32,
}

pub struct TypeParam {
    pub name: Name,
    pub bounds: Vec<TypeRef>,
}

#[derive(Clone)]
pub struct Param {
    pub is_final: bool,
    /// None for `var`, and where a lambda leaves the type out.
    pub ty: Option<TypeRef>,
    pub name: Name,
    pub line: u32,
}

#[derive(Clone)]
pub enum TypeRef {
    Prim(Prim),
    Named(Vec<Segment>, u32),
    Array(Box<TypeRef>),
    Wildcard,
    Extends(Box<TypeRef>),
    Super(Box<TypeRef>),
}

#[derive(Clone)]
pub struct Segment {
    pub name: Name,
    /// An empty list is the diamond.
    pub args: Option<Vec<TypeRef>>,
}

impl TypeRef {
    pub fn simple(name: Name, line: u32) -> Self {
        Self::Named(vec![Segment { name, args: None }], line)
    }
}

impl fmt::Display for TypeRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Prim(prim) => f.write_str(prim.name()),
            Self::Array(element) => write!(f, "{element}[]"),
            Self::Wildcard => f.write_str("?"),
            Self::Extends(bound) => write!(f, "? extends {bound}"),
            Self::Super(bound) => write!(f, "? super {bound}"),
            Self::Named(segments, _) => {
                for (index, segment) in segments.iter().enumerate() {
                    write!(f, "{}{}", if index > 0 { "." } else { "" }, segment.name)?;
                    if let Some(args) = &segment.args {
                        let args: Vec<_> = args.iter().map(Self::to_string).collect();
                        write!(f, "<{}>", args.join(", "))?;
                    }
                }
                Ok(())
            }
        }
    }
}

pub struct Block {
    pub stmts: Vec<Stmt>,
    pub end_line: u32,
}

pub struct Stmt {
    pub kind: StmtKind,
    pub line: u32,
}

pub struct Declarator {
    pub variable: Param,
    pub init: Option<Expr>,
}

pub enum StmtKind {
    Block(Block),
    Locals(Vec<Declarator>),
    Class(Rc<ClassDecl>),
    Expr(Expr),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    /// Also a `while` loop.
    For {
        init: Vec<Stmt>,
        condition: Option<Expr>,
        update: Vec<Stmt>,
        body: Box<Stmt>,
    },
    ForEach(Box<Param>, Expr, Box<Stmt>),
    Do(Box<Stmt>, Expr),
    Labeled(Name, Box<Stmt>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Yield(Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Switch(Box<Switch>),
    Try(Box<Try>),
    Synchronized(Expr, Block),
    Assert(Expr),
}

pub struct Switch {
    pub selector: Expr,
    pub cases: Vec<Case>,
    pub end_line: u32,
}

pub struct Case {
    /// Empty for `default`.
    pub labels: Vec<Expr>,
    pub is_arrow: bool,
    pub body: Vec<Stmt>,
    pub line: u32,
}

pub struct Try {
    pub resources: Vec<Declarator>,
    pub body: Block,
    pub catches: Vec<Catch>,
    pub finally: Option<Block>,
}

pub struct Catch {
    pub types: Vec<TypeRef>,
    pub name: Name,
    pub body: Block,
    pub line: u32,
}

pub struct Expr {
    pub kind: Box<ExprKind>,
    pub line: u32,
}

pub enum ExprKind {
    Literal(Prim, Value),
    String(Rc<[u16]>),
    Null,
    Name(Name),
    Select(Expr, Name),
    /// With its qualifier, if it has one.
    This(Option<TypeRef>),
    Super(Option<TypeRef>),
    /// A type that cannot be read as a name, before `::`.
    Type(TypeRef),
    /// None for `void.class`.
    ClassLiteral(Option<TypeRef>),
    Index(Expr, Expr),
    Call(Call),
    /// `this(…)` or `super(…)`.
    Delegate {
        to_super: bool,
        outer: Option<Expr>,
        args: Vec<Expr>,
    },
    New(New),
    /// The type is that of the whole array.
    NewArray(TypeRef, Vec<Expr>),
    ArrayLiteral(Option<TypeRef>, Vec<Expr>),
    Unary(UnaryOp, Expr),
    Increment {
        place: Expr,
        op: BinaryOp,
        is_postfix: bool,
    },
    Binary(BinaryOp, Expr, Expr),
    Assign(Option<BinaryOp>, Expr, Expr),
    Conditional(Expr, Expr, Expr),
    Cast(Vec<TypeRef>, Expr),
    InstanceOf(Expr, TypeRef, Option<Name>),
    Lambda(Lambda),
    MethodRef(Expr, Name),
    Switch(Switch),
    Parens(Expr),
}

pub struct Call {
    pub receiver: Option<Expr>,
    pub type_args: Vec<TypeRef>,
    pub name: Name,
    pub args: Vec<Expr>,
}

pub struct New {
    pub outer: Option<Expr>,
    pub ty: TypeRef,
    pub args: Vec<Expr>,
    pub body: Option<Rc<ClassDecl>>,
    /// The name and ordinal, if this creates an enum's constant.
    pub constant: Option<(Name, i32)>,
}

pub struct Lambda {
    pub params: Vec<Param>,
    pub body: LambdaBody,
}

pub enum LambdaBody {
    Expr(Expr),
    Block { block: Block, returns_value: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    BitOr,
    Xor,
    BitAnd,
    Eq,
    Ne,
    Lt,
    Gt,
    Le,
    Ge,
    Shl,
    Shr,
    Ushr,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl BinaryOp {
    /// Each operator with its symbol and its precedence.
    pub const ALL: [(Self, &str, u8); 19] = [
        (Self::Or, "||", 1),
        (Self::And, "&&", 2),
        (Self::BitOr, "|", 3),
        (Self::Xor, "^", 4),
        (Self::BitAnd, "&", 5),
        (Self::Eq, "==", 6),
        (Self::Ne, "!=", 6),
        (Self::Lt, "<", 7),
        (Self::Gt, ">", 7),
        (Self::Le, "<=", 7),
        (Self::Ge, ">=", 7),
        (Self::Shl, "<<", 8),
        (Self::Shr, ">>", 8),
        (Self::Ushr, ">>>", 8),
        (Self::Add, "+", 9),
        (Self::Sub, "-", 9),
        (Self::Mul, "*", 10),
        (Self::Div, "/", 10),
        (Self::Rem, "%", 10),
    ];

    pub fn symbol(self) -> &'static str {
        Self::ALL.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Gt | Self::Le | Self::Ge)
    }
}

impl Expr {
    pub fn new(kind: ExprKind, line: u32) -> Self {
        Self { kind: Box::new(kind), line }
    }

    pub fn without_parens(&self) -> &Self {
        match &*self.kind {
            ExprKind::Parens(inner) => inner.without_parens(),
            _ => self,
        }
    }

    pub fn is_statement(&self) -> bool {
        use ExprKind::*;
        matches!(*self.kind, Call(_) | Delegate { .. } | New(_) | Increment { .. } | Assign(..))
    }

    /// The type that a name such as `a.b.C` would be.
    pub fn as_type(&self) -> Option<TypeRef> {
        match &*self.kind {
            ExprKind::Name(name) => Some(TypeRef::simple(name.clone(), self.line)),
            ExprKind::Select(left, name) => {
                let TypeRef::Named(mut segments, _) = left.as_type()? else { return None };
                segments.push(Segment { name: name.clone(), args: None });
                Some(TypeRef::Named(segments, self.line))
            }
            _ => None,
        }
    }
}
