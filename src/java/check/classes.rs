//! The rules for a class as a whole: its declarations, and what its methods override.

use super::Checker;
use crate::java::diagnostic::{Checked, error};
use crate::java::program::{Scope, Type};
use crate::java::syntax::ast::{Annotation, Member, Modifiers, Name, flag};
use crate::java::{ClassId, DiagnosticKind, MethodId, Program};
use rustc_hash::FxHashSet;

/// Resolves the types that a class and its members name, as javac does before it looks at any body.
pub fn check_declarations(program: &Program, class: ClassId) -> Checked<()> {
    let duplicate = |line, name: &str| Err(error(line, message!("java.duplicate", name = name)));
    program.supertypes(class);
    for &var in program.type_params(class) {
        program.bounds(var);
    }
    check_annotations(program, class, &program.decl(class).modifiers)?;
    check_no_override(&program.decl(class).modifiers)?;
    let members = program.members(class);
    let (mut fields, mut methods) = (members.fields.iter(), members.methods.iter());
    let (mut names, mut signatures) = (FxHashSet::<&Name>::default(), FxHashSet::default());
    for member in &program.decl(class).members {
        if let Member::Field(decl) = member
            && let Some(field) = fields.next()
        {
            program.field_type(field);
            check_annotations(program, class, &decl.modifiers)?;
            check_no_override(&decl.modifiers)?;
            if !names.insert(&decl.name) {
                return duplicate(decl.line, &decl.name);
            }
        } else if let Member::Method(decl) = member
            && let Some(&method) = methods.next()
        {
            check_annotations(program, class, &decl.modifiers)?;
            if !signatures.insert((&decl.name, program.erased_params(method))) {
                return duplicate(decl.line, &program.show_method(method));
            }
        }
    }
    let mut names = FxHashSet::from_iter([program.simple_name(class)]);
    for &nested in program.nested(class) {
        if !names.insert(program.simple_name(nested)) {
            return duplicate(program.decl(nested).line, program.simple_name(nested));
        }
        check_declarations(program, nested)?;
    }
    Ok(())
}

/// An annotation changes nothing in a run, so one from a library that we lack is let through.
fn check_annotations(program: &Program, class: ClassId, modifiers: &Modifiers) -> Checked<()> {
    for annotation in modifiers.annotations.iter().filter(|it| !it.name.contains('.')) {
        let (name, line) = (&annotation.name, annotation.line);
        if let Ok(None) = program.find_type(&Scope::of(class, true), name, line) {
            let problem = program.unknown_class(class, name, line);
            if problem.kind == DiagnosticKind::Error {
                return Err(problem);
            }
        }
    }
    Ok(())
}

fn check_no_override(modifiers: &Modifiers) -> Checked<()> {
    let misplaced =
        |it: &Annotation| error(it.line, message!("java.unexpected", found = "@Override"));
    modifiers.annotation("Override").map(misplaced).map_or(Ok(()), Err)
}

impl Checker<'_> {
    /// Checks and compiles one of the program's classes, with the classes in it.
    pub(super) fn check_class(&mut self, class: ClassId) -> Checked<()> {
        let (program, decl) = (self.program, self.program.decl(class));
        let around = std::mem::replace(&mut self.function.scope, Scope::of(class, true));
        let has_bodies =
            decl.fields().filter_map(|field| field.enum_constant()).any(|it| it.body.is_some());
        if !program.is_abstract(class)
            && !has_bodies
            && let Some(missing) = program.unimplemented(class).next()
        {
            let message = message!(
                "java.not-implemented",
                class = program.show(&Type::raw(class)),
                method = program.show_member(&program.this_type(class), missing),
                owner = program.simple_name(program.method_class(missing))
            );
            return Err(error(decl.line, message));
        }
        let members = program.members(class);
        for &initializer in members.static_initializer.iter().chain(&members.instance_initializer) {
            self.compile(initializer)?;
        }
        self.check_finals_assigned(true, None);
        let (mut methods, mut nested) = (members.methods.iter(), program.nested(class).iter());
        for member in &decl.members {
            if let Member::Method(_) = member
                && let Some(&method) = methods.next()
            {
                self.check_method(method)?;
            } else if let Member::Class(_) = member
                && let Some(&nested) = nested.next()
            {
                self.check_class(nested)?;
            }
        }
        self.function.scope = around;
        Ok(())
    }

    fn check_method(&mut self, method: MethodId) -> Checked<()> {
        let info = self.program.method_info(method);
        if info.is_constructor() {
            check_no_override(&info.decl.modifiers)?;
        } else {
            self.check_overrides(method)?;
        }
        let is_bodiless = info.has(flag::ABSTRACT | flag::NATIVE);
        if is_bodiless == info.decl.body.is_some() {
            let name = self.program.show_method(method);
            let message = message!("java.method-body", name = name, present = is_bodiless);
            return Err(error(info.decl.line, message));
        }
        for thrown in &self.program.signature(method).throws {
            self.check_throwable(thrown, info.decl.line)?;
        }
        if is_bodiless { Ok(()) } else { self.compile(method).map(drop) }
    }

    fn check_overrides(&self, method: MethodId) -> Checked<()> {
        let (program, info) = (self.program, self.program.method_info(method));
        let (class, name) = (info.class, &*info.decl.name);
        let inherited = program.methods_named(class, name).filter(|&other| {
            let other = program.method_info(other);
            other.class != class
                && !other.has(flag::PRIVATE)
                && self.can_access(other.class, other.decl.modifiers.flags)
                && !(other.has(flag::STATIC) && program.is_interface(other.class))
        });
        let (overridden, others): (Vec<_>, Vec<_>) =
            inherited.partition(|&other| program.overrides(class, method, other));
        let erased = program.erased_params(method);
        if let Some(&other) = others.iter().find(|&&other| program.erased_params(other) == erased) {
            let inherited = program.show_member(&program.this_type(class), other);
            let message = message!(
                "java.name-clash",
                name = program.show_method(method),
                inherited = inherited
            );
            return Err(error(info.decl.line, message));
        }
        for &other in &overridden {
            self.check_override(method, other)?;
        }
        let is_accessor = program.decl(class).components.iter().any(|it| *it.name == *name);
        let Some(annotation) = info.decl.modifiers.annotation("Override") else { return Ok(()) };
        if !overridden.is_empty() && !info.has(flag::STATIC) || is_accessor {
            return Ok(());
        }
        let parents = Vec::from_iter(program.supertypes(class).iter().map(|ty| program.erase(ty)));
        let unknown = program.unknown_member(&parents, name, annotation.line);
        let may_be_ours = others.is_empty() || program.lacking(&parents, name).is_some();
        if may_be_ours && unknown.kind == DiagnosticKind::Refusal {
            return Err(unknown);
        }
        let wanted = others.first().map(|&it| program.show_member(&program.this_type(class), it));
        let message = message!(
            "java.overrides-nothing",
            name = program.show_method(method),
            near = wanted.is_some(),
            nearest = wanted.unwrap_or_default()
        );
        Err(error(annotation.line, message))
    }

    fn check_override(&self, method: MethodId, other: MethodId) -> Checked<()> {
        let program = self.program;
        let (info, other_info) = (program.method_info(method), program.method_info(other));
        let (signature, other_signature) = (program.signature(method), program.signature(other));
        let this = program.this_type(info.class);
        let bindings = program.member_bindings(&this, other_info.class).unwrap_or_default();
        let result = other_signature.result.substitute(&bindings);
        let openness = |flags| {
            [flag::PRIVATE, 0, flag::PROTECTED, flag::PUBLIC]
                .iter()
                .position(|&access| access == flags & flag::ACCESS)
        };
        let is_allowed = |thrown: &&Type| {
            let covers = |allowed: &Type| program.is_subtype(thrown, allowed);
            !self.is_checked(program.erase(thrown)) || other_signature.throws.iter().any(covers)
        };
        let returns_fitting = signature.result == result
            || result.is_reference()
                && program.is_subtype(&signature.result, &result)
                && !self.arguments_clash(&signature.result, &result);
        // With the wrong result, the method implements nothing, which javac says of the class.
        let leaves_abstract =
            !returns_fitting && other_info.has(flag::ABSTRACT) && !program.is_abstract(info.class);
        let line = if leaves_abstract { program.decl(info.class).line } else { info.decl.line };
        let message = if other_info.has(flag::FINAL) {
            message!("java.overrides-final")
        } else if info.has(flag::STATIC) != other_info.has(flag::STATIC) {
            message!("java.overrides-static", own = info.has(flag::STATIC))
        } else if openness(info.decl.modifiers.flags) < openness(other_info.decl.modifiers.flags) {
            let access = if other_info.has(flag::PUBLIC) { "public" } else { "protected" };
            message!("java.weaker-access", access = access)
        } else if !returns_fitting {
            message!("java.override-result", wanted = program.show(&result))
        } else if let Some(thrown) = signature.throws.iter().find(|thrown| !is_allowed(thrown)) {
            message!("java.override-throws", exception = program.show(thrown))
        } else {
            return Ok(());
        };
        let message = message.with("name", program.show_method(method));
        Err(error(line, message.with("class", program.simple_name(other_info.class))))
    }
}
