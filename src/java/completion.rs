//! The members that may follow a dot, in source that need not compile.
//!
//! The class tables are made from the declarations that parse. The type of a local variable is
//! taken from the nearest tokens before the dot that declare its name.

use super::outline::{self, Declaration, Token, TokenKind, joined, matching};
use super::program::{Scope, Type};
use super::syntax::ast::{Expr, ExprKind, FieldDecl, Modifiers, flag};
use super::{ClassId, Library, Prim, Program, Source, syntax};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How many tokens a receiver or a type may have, and how deeply classes may be nested.
const MOST_TOKENS: usize = 200;
const MOST_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Completion {
    pub name: String,
    /// A method's, such as `int start, int end`.
    pub parameters: Option<String>,
    /// The type of a field or of a method's result. It is empty for a nested class.
    pub result: String,
}

/// What may follow the dot at byte `dot` of one of the sources, in the order of the names.
pub fn complete(
    sources: &[Source],
    libraries: &[&'static Library],
    source: usize,
    dot: usize,
) -> Option<Vec<Completion>> {
    let tokens = outline::code_tokens(&sources.get(source)?.text);
    let before = &tokens[..tokens.iter().position(|it| it.start == dot && it.text == ".")?];
    let parsable = |source: &Source| Source {
        path: source.path.clone(),
        text: skeleton(&outline::code_tokens(&source.text), None, 0),
    };
    let skeletons: Vec<Source> = sources.iter().map(parsable).collect();
    let (program, _) = Program::declare(&skeletons, libraries).ok()?;

    let holds_dot = |it: &Declaration| (it.start()..=it.end()).contains(&dot);
    let (name, class) = outline::classes(&tokens).into_iter().rfind(|(_, it)| holds_dot(it))?;
    let start = class.members().find(holds_dot)?.start();
    let class = program.class(&(outline::package_prefix(&tokens) + &name.replace('.', "$")))?;
    let member = &before[before.partition_point(|token| token.start < start)..];
    let site = Site { program: &program, scope: Scope::of(class, false), member };
    let receiver = site.evaluate(&expression(receiver_of(member)?)?)?;
    Some(site.members(&receiver))
}

/// The declarations that parse, without their bodies and initializers.
fn skeleton(tokens: &[Token], class: Option<&str>, depth: usize) -> String {
    let parses = |text: &String| match class {
        Some(class) => syntax::parse(&format!("class {class} {{ {text} }}"), 1).is_ok(),
        None => syntax::parse(text, 1).is_ok(),
    };
    let outline = |declaration: Declaration| {
        let header = joined(declaration.header);
        match (declaration.class_name(), declaration.body) {
            _ if declaration.has("enum") => Some(joined(declaration.tokens)).filter(parses),
            (Some(name), Some(body)) if depth < MOST_NESTING => {
                let members = skeleton(body, Some(name), depth + 1);
                Some(format!("{header} {{ {members} }}")).filter(parses)
            }
            (_, Some(_)) => Some(header + " {}").filter(parses),
            _ => [joined(declaration.tokens), header + ";"].into_iter().find(parses),
        }
    };
    outline::declarations(tokens).filter_map(outline).collect::<Vec<_>>().join("\n")
}

fn field(text: &str) -> Option<Rc<FieldDecl>> {
    let unit = syntax::parse(&format!("class C {{ {text}; }}"), 1).ok()?;
    unit.classes.first()?.fields().next().cloned()
}

fn expression(tokens: &[Token]) -> Option<Expr> {
    let tokens = Some(tokens).filter(|tokens| tokens.len() <= MOST_TOKENS)?;
    Rc::into_inner(field(&format!("Object o = {}", joined(tokens)))?)?.init
}

/// The tokens without the bracketed group that they end with.
fn before_group<'a>(tokens: &'a [Token<'a>], close: &str, open: &str) -> Option<&'a [Token<'a>]> {
    let length = matching(tokens.iter().rev().take(MOST_TOKENS), close, open)? + 1;
    Some(&tokens[..tokens.len() - length])
}

/// The chain of names, calls and indexes that the tokens end with.
fn receiver_of<'a>(tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
    let is_primary = |token: &Token| {
        matches!(token.kind, TokenKind::Name | TokenKind::Quoted)
            || matches!(token.text, "this" | "super")
    };
    let mut rest = tokens;
    loop {
        while let [.., last] = rest
            && let Some(at) = [")", "]"].iter().position(|close| *close == last.text)
        {
            rest = before_group(rest, last.text, ["(", "["][at])?;
        }
        if let [front @ .., last] = rest
            && is_primary(last)
        {
            rest = front;
        }
        match rest {
            [front @ .., last] if last.text == "." => rest = front,
            [front @ .., last] if last.text == "new" => return Some(&tokens[front.len()..]),
            _ => return Some(&tokens[rest.len()..]),
        }
    }
}

/// The type, such as `Map.Entry<K, V>[]`, that the tokens end with.
fn type_before<'a>(tokens: &'a [Token<'a>]) -> Option<&'a [Token<'a>]> {
    let mut rest = tokens;
    while let [front @ .., open, close] = rest
        && (open.text, close.text) == ("[", "]")
    {
        rest = front;
    }
    if rest.last()?.text == ">" {
        rest = before_group(rest, ">", "<")?;
    }
    let (name, mut rest) = rest.split_last()?;
    while let [front @ .., _, dot] = rest
        && dot.text == "."
    {
        rest = front;
    }
    let is_primitive = Prim::ALL.iter().any(|prim| prim.name() == name.text);
    (name.kind == TokenKind::Name || is_primitive).then(|| &tokens[rest.len()..])
}

struct Receiver {
    ty: Type,
    /// It is a class's name, and not a value.
    is_static: bool,
}

/// The place of the dot.
struct Site<'a> {
    program: &'a Program,
    scope: Scope,
    /// The tokens of the method or field, up to the dot.
    member: &'a [Token<'a>],
}

impl Site<'_> {
    fn evaluate(&self, expr: &Expr) -> Option<Receiver> {
        let value = self.program.guarded(|| self.type_of(expr))?;
        let class = || self.program.resolve_type(&self.scope, &expr.as_type()?).ok();
        let is_static = value.is_none();
        Some(Receiver { ty: value.or_else(class)?, is_static })
    }

    fn type_of(&self, expr: &Expr) -> Option<Type> {
        let program = self.program;
        let this = |class| program.this_type(class);
        let mut around = program.class_and_outers(self.scope.class).map(this);
        match &*expr.kind {
            ExprKind::String(_) => Some(Type::raw(program.known().string)),
            ExprKind::This(_) => around.next(),
            ExprKind::Super(_) => program.supertypes(self.scope.class).first().cloned(),
            ExprKind::Parens(inner) => self.type_of(inner),
            ExprKind::Cast(types, _) => program.resolve_type(&self.scope, types.first()?).ok(),
            ExprKind::New(new) => program.resolve_type(&self.scope, &new.ty).ok(),
            ExprKind::Index(array, _) => match self.evaluate(array)?.ty {
                Type::Array(element) => Some((*element).clone()),
                _ => None,
            },
            ExprKind::Name(name) => {
                self.local(name).or_else(|| around.find_map(|ty| self.field(&ty, name)))
            }
            ExprKind::Select(left, name) => self.field(&self.evaluate(left)?.ty, name),
            ExprKind::Call(call) => {
                let result = |ty: Type| self.result(&ty, &call.name, call.args.len());
                match &call.receiver {
                    Some(receiver) => result(self.evaluate(receiver)?.ty),
                    None => around.find_map(result),
                }
            }
            _ => None,
        }
    }

    fn local(&self, name: &str) -> Option<Type> {
        let tokens = self.member;
        let declared = |at: usize| {
            let ends = matches!(tokens.get(at + 1)?.text, "=" | ";" | ":" | "," | ")");
            let written = type_before(&tokens[..at]).filter(|_| ends)?;
            if written[0].text != "var" {
                let written = &field(&format!("{} x", joined(written)))?.ty;
                return self.program.resolve_type(&self.scope, written).ok();
            }
            let value = tokens[at + 2..].split(|token| token.text == ";").next()?;
            let earlier = Site { member: &tokens[..at], scope: self.scope.clone(), ..*self };
            Some(earlier.evaluate(&expression(value)?)?.ty)
        };
        (0..tokens.len()).rev().filter(|&at| tokens[at].text == name).find_map(declared)
    }

    /// The type that a member of `owner` has in a value of type `receiver`.
    fn seen_from(&self, receiver: &Type, owner: ClassId, ty: &Type) -> Type {
        match self.program.member_bindings(receiver, owner) {
            Some(bindings) => ty.substitute(&bindings).without_wildcard(),
            None => self.program.erasure(ty),
        }
    }

    fn field(&self, receiver: &Type, name: &str) -> Option<Type> {
        let field = self.program.fields_named(self.program.erase(receiver), name).next()?;
        Some(self.seen_from(receiver, field.class, self.program.field_type(field)))
    }

    fn result(&self, receiver: &Type, name: &str, arguments: usize) -> Option<Type> {
        let program = self.program;
        let methods = program.methods_named(program.erase(receiver), name);
        let method = methods.min_by_key(|&it| program.signature(it).params.len() != arguments)?;
        let result = &program.signature(method).result;
        Some(self.seen_from(receiver, program.method_class(method), result))
    }

    fn members(&self, Receiver { ty, is_static }: &Receiver) -> Vec<Completion> {
        let (program, user) = (self.program, self.scope.class);
        let mut found = Vec::new();
        if !ty.is_reference() {
            return found;
        }
        if matches!(ty, Type::Array(_)) {
            found.push(Completion {
                name: "length".into(),
                parameters: None,
                result: "int".into(),
            });
        }
        let mut listed = Vec::new();
        for &owner in program.ancestors(program.erase(ty)) {
            let is_offered = |modifiers: &Modifiers| {
                let is_visible = modifiers.has(flag::PUBLIC)
                    || program.outermost(owner) == program.outermost(user)
                    || program.is_own(owner) && !modifiers.has(flag::PRIVATE)
                    || modifiers.has(flag::PROTECTED)
                        && program.is_subclass(user, program.erase(ty))
                        && owner != program.known().object;
                is_visible
                    && modifiers.has(flag::STATIC) == *is_static
                    && modifiers.annotation("Refused").is_none()
            };
            let show = |member: &Type| program.show(&self.seen_from(ty, owner, member));
            for field in &program.members(owner).fields {
                if is_offered(&field.decl.modifiers) {
                    let (name, result) = (field.decl.name.to_string(), program.field_type(field));
                    found.push(Completion { name, parameters: None, result: show(result) });
                }
            }
            for &method in program.methods(owner) {
                let (info, signature) = (program.method_info(method), program.signature(method));
                let is_overridden = |&other: &_| {
                    program.method_name(other) == &*info.decl.name
                        && program.overrides(program.erase(ty), other, method)
                };
                if info.is_constructor()
                    || !is_offered(&info.decl.modifiers)
                    || listed.iter().any(is_overridden)
                {
                    continue;
                }
                listed.push(method);
                let parameters = signature.params.iter().zip(&info.decl.params);
                let parameters = parameters.map(|(ty, it)| format!("{} {}", show(ty), it.name));
                found.push(Completion {
                    name: info.decl.name.to_string(),
                    parameters: Some(parameters.collect::<Vec<_>>().join(", ")),
                    result: show(&signature.result),
                });
            }
            for &nested in program.nested(owner) {
                if *is_static && !program.is_hidden(nested) {
                    let name = program.simple_name(nested).to_owned();
                    found.push(Completion { name, parameters: None, result: String::new() });
                }
            }
        }
        found.sort_by(|one, other| one.name.cmp(&other.name));
        found
    }
}
