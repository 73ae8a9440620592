//! The members that Java declares by itself: default constructors, and those of enums and records.
//! They are written as source text, so that the checker has no special cases for them.

use super::ast::*;
use super::lexer;
use super::parser::Parser;
use crate::java::Prim;
use crate::java::diagnostic::Checked;

/// Adds the members in `text`, all on `line`, except for methods that the class has already.
pub fn add(class: &mut ClassDecl, text: &str, line: u32) -> Checked<()> {
    let mut added = ClassDecl { name: class.name.clone(), ..ClassDecl::default() };
    Parser::new(lexer::tokens(&format!("{{{text}}}"), line)?).class_body(&mut added)?;
    let signature = |method: &MethodDecl| {
        let simple = |ty: &TypeRef| ty.to_string().rsplit('.').next().map(str::to_owned);
        Vec::from_iter(method.params.iter().map(|param| param.ty.as_ref().and_then(simple)))
    };
    for member in added.members {
        match &member {
            Member::Method(new)
                if class
                    .methods()
                    .any(|old| old.name == new.name && signature(old) == signature(new)) => {}
            // A logger must be ready for the class's own static initializers.
            Member::Field(_) if class.kind == ClassKind::Class => class.members.insert(0, member),
            _ => class.members.push(member),
        }
    }
    Ok(())
}

pub fn add_members(class: &mut ClassDecl) -> Checked<()> {
    let name = class.name.clone();
    let mut text = String::new();
    match class.kind {
        ClassKind::Interface => class.modifiers.flags |= flag::STATIC | flag::ABSTRACT,
        ClassKind::Class => {}
        ClassKind::Enum => {
            class.modifiers.flags |= flag::STATIC;
            let constants = class.fields().filter(|field| field.is_enum_constant());
            let constants = Vec::from_iter(constants.map(|field| &*field.name)).join(",");
            text = format!(
                "public static {name}[] values() {{ return new {name}[] {{{constants}}}; }}\
                 public static {name} valueOf(java.lang.String name) {{\
                   return java.lang.Enum.valueOf({name}.class, name); }}"
            );
        }
        ClassKind::Record => {
            class.modifiers.flags |= flag::STATIC | flag::FINAL;
            text = record_members(class);
        }
    }
    let has_constructor = class.methods().any(|method| &*method.name == CONSTRUCTOR);
    if !has_constructor && matches!(class.kind, ClassKind::Class | ClassKind::Enum) {
        text += &format!("public {name}() {{}}");
    }
    if text.is_empty() { Ok(()) } else { add(class, &text, class.line) }
}

impl FieldDecl {
    pub fn enum_constant(&self) -> Option<&New> {
        match &*self.init.as_ref()?.kind {
            ExprKind::New(new) if new.constant.is_some() => Some(new),
            _ => None,
        }
    }

    pub fn is_enum_constant(&self) -> bool {
        self.enum_constant().is_some()
    }
}

pub type Property<'a> = (&'a TypeRef, &'a str);

fn components(class: &ClassDecl) -> Vec<Property<'_>> {
    class.components.iter().filter_map(|param| Some((param.ty.as_ref()?, &*param.name))).collect()
}

fn assignments(properties: &[Property]) -> String {
    properties.iter().map(|(_, name)| format!("this.{name} = {name};")).collect()
}

/// What Java appends to a record's compact constructor.
pub fn component_assignments(class: &ClassDecl, line: u32) -> Checked<Vec<Stmt>> {
    let text = format!("{{{}}}", assignments(&components(class)));
    Ok(Parser::new(lexer::tokens(&text, line)?).block()?.stmts)
}

pub fn constructor(class: &str, properties: &[Property]) -> String {
    let params = Vec::from_iter(properties.iter().map(|(ty, name)| format!("{ty} {name}")));
    format!("{class}({}) {{ {} }}", params.join(","), assignments(properties))
}

/// An expression that is true if two values of a type are the same.
pub fn equality(ty: &TypeRef, a: &str, b: &str) -> String {
    match ty {
        TypeRef::Prim(prim @ (Prim::Float | Prim::Double)) => {
            format!("{}.compare({a}, {b}) == 0", prim.names().1)
        }
        TypeRef::Prim(_) => format!("{a} == {b}"),
        _ => format!("java.lang.Vm.equal({a}, {b})"),
    }
}

fn record_members(class: &ClassDecl) -> String {
    let (record, components) = (&class.name, components(class));
    let mut text = format!("public {}", constructor(record, &components));
    if let Some(at) = text.rfind("[]").filter(|_| class.is_varargs) {
        text.replace_range(at..at + 2, "...");
    }
    let (mut same, mut hash, mut shown) = (String::new(), String::new(), Vec::new());
    for (ty, name) in components {
        text += &format!("private final {ty} {name}; public {ty} {name}() {{ return {name}; }}");
        same += &format!(
            "&& {}",
            equality(ty, &format!("this.{name}"), &format!("(({record}) o).{name}"))
        );
        hash += &format!("h = 31 * h + java.lang.Vm.hash(this.{name}, 0);");
        shown.push(format!("{name}=\" + this.{name} + \""));
    }
    text + &format!(
        "public boolean equals(java.lang.Object o) {{ return o instanceof {record} {same}; }}\
         public int hashCode() {{ int h = 0; {hash} return h; }}\
         public java.lang.String toString() {{ return \"{record}[{}]\"; }}",
        shown.join(", ")
    )
}
