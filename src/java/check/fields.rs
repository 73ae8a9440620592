//! What a name in an expression stands for: a variable, a field, a class or a package.

use super::Checker;
use super::tree::{Constant, Expr, Kind};
use crate::java::diagnostic::{Checked, Problem, error, refusal, unsupported};
use crate::java::program::{Field, MethodBody, Scope, Type, nearest};
use crate::java::syntax::ast::{self, ExprKind, Name, flag};
use crate::java::{ClassId, DiagnosticKind, Slot};

pub enum Meaning<'p> {
    Value(Expr),
    /// With the expression before the dot, if there is one or the field needs an object.
    Field(&'p Field, Option<Expr>),
    Type(Type),
    Package(String),
}

impl<'p> Checker<'p> {
    pub(super) fn meaning(&mut self, expr: &'p ast::Expr) -> Checked<Meaning<'p>> {
        let line = expr.line;
        match &*expr.kind {
            ExprKind::Name(name) => match self.variable(name, line)? {
                Some(Meaning::Field(field, _)) if self.is_forward_reference(field, line) => {
                    Err(error(line, message!("java.forward-reference", name = &**name)))
                }
                Some(variable) => Ok(variable),
                None => match self.program.find_type(&self.function.scope, name, line)? {
                    Some(ty) => self.named_type(ty, line),
                    None => Ok(Meaning::Package(name.to_string())),
                },
            },
            ExprKind::Select(left, name) => match self.meaning(left)? {
                Meaning::Package(package) => {
                    let name = format!("{package}.{name}");
                    match self.program.visible_class(self.class(), &name) {
                        Some(class) => self.named_type(Type::raw(class), line),
                        None => Ok(Meaning::Package(name)),
                    }
                }
                Meaning::Type(ty) => self.static_member(&ty, name, line),
                meaning => {
                    let object = self.value_of(meaning, left.line)?;
                    self.select(object, name, line)
                }
            },
            ExprKind::Type(written) => self.resolve(written).map(Meaning::Type),
            _ => self.expr(expr).map(Meaning::Value),
        }
    }

    /// An initializer may not read a field by its simple name before the field's declaration.
    fn is_forward_reference(&self, field: &Field, line: u32) -> bool {
        let method = self.function.method.map(|method| self.program.method_info(method));
        let initializes = method.is_some_and(|it| {
            it.body == MethodBody::Initializers && it.has(flag::STATIC) == field.is_static()
        });
        initializes && self.is_own() && field.class == self.class() && field.decl.line > line
    }

    fn named_type(&self, ty: Type, line: u32) -> Checked<Meaning<'p>> {
        if self.is_own() {
            self.program.check_class_use(self.class(), self.program.erase(&ty), line)?;
        }
        Ok(Meaning::Type(ty))
    }

    pub(super) fn value_of(&mut self, meaning: Meaning<'p>, line: u32) -> Checked<Expr> {
        match meaning {
            Meaning::Value(value) => Ok(value),
            Meaning::Field(field, object) => Ok(self.read_field(field, object, line)),
            Meaning::Type(ty) => {
                Err(error(line, message!("java.class-as-value", name = self.program.show(&ty))))
            }
            Meaning::Package(name) => Err(self.unknown_name(&name, false, line)),
        }
    }

    /// The error for a name that is no variable. Before a dot, it could also have been a class.
    pub(super) fn unknown_name(&self, name: &str, is_qualifier: bool, line: u32) -> Box<Problem> {
        let first = name.split('.').next().unwrap_or(name);
        let is_dotted = name.len() > first.len();
        let has_class = name.split('.').any(|part| part.starts_with(char::is_uppercase));
        if (is_qualifier || is_dotted) && has_class {
            return self.program.unknown_class(self.class(), name, line);
        }
        if let Some(refusal) = self.may_be_lacking(first, line) {
            return refusal;
        }
        let classes = self.program.class_and_outers(self.class());
        let fields = classes.flat_map(|class| self.program.decl(class).fields());
        let locals = self.visible_locals().map(|(local, _)| &*local.name);
        let near = nearest(first, locals.chain(fields.map(|field| &*field.name)));
        let message = message!("java.no-such-variable", name = first, near = near.is_some());
        error(line, message.with("nearest", near.unwrap_or_default()))
    }

    /// The refusal for a simple name that may be inherited or imported from what we lack.
    pub(super) fn may_be_lacking(&self, name: &str, line: u32) -> Option<Box<Problem>> {
        let mut owners = Vec::from_iter(self.program.class_and_outers(self.class()));
        for owner in self.static_imports(name) {
            match self.program.canonical_class(owner) {
                Some(class) => owners.push(class),
                None => return Some(unsupported(line, &format!("{owner}.{name}"))),
            }
        }
        Some(self.program.unknown_member(&owners, name, line))
            .filter(|problem| problem.kind == DiagnosticKind::Refusal)
    }

    /// The names of the classes from which a static member of this name may be imported.
    pub(super) fn static_imports<'a>(
        &self,
        name: &'a str,
    ) -> impl Iterator<Item = &'p str> + use<'p, 'a> {
        let imports = self.program.class_info(self.class()).file.imports.iter();
        imports.filter(|import| import.is_static).filter_map(move |import| {
            let single = || import.name.strip_suffix(name)?.strip_suffix('.');
            if import.is_wildcard { Some(&*import.name) } else { single() }
        })
    }

    pub(super) fn variable(&mut self, name: &Name, line: u32) -> Checked<Option<Meaning<'p>>> {
        if let Some(local) = self.local(name, line) {
            return Ok(Some(Meaning::Value(local)));
        }
        let program = self.program;
        let mut private = None;
        for class in program.class_and_outers(self.class()) {
            match self.find_field(&[class], name) {
                Some(field) if field.class != class && field.decl.modifiers.has(flag::PRIVATE) => {
                    private.get_or_insert((class, field));
                }
                Some(field) => return self.implicit_field(class, field, line).map(Some),
                None => {}
            }
            if let Some(captured) = self.captured(class, name, line)? {
                return Ok(Some(Meaning::Value(captured)));
            }
        }
        let owners = self.static_imports(name).filter_map(|owner| program.canonical_class(owner));
        let imported = self.find_field(&Vec::from_iter(owners), name);
        if let Some(field) = imported.filter(|field| field.is_static()) {
            return Ok(Some(Meaning::Field(field, None)));
        }
        private.map(|(class, field)| self.implicit_field(class, field, line)).transpose()
    }

    fn implicit_field(
        &mut self,
        class: ClassId,
        field: &'p Field,
        line: u32,
    ) -> Checked<Meaning<'p>> {
        self.check_field_access(field, line)?;
        if field.is_static() {
            return Ok(Meaning::Field(field, None));
        }
        let object = self.instance(class, &field.decl.name, line)?;
        Ok(Meaning::Field(field, self.field_constant(field).is_none().then_some(object)))
    }

    fn find_field(&self, classes: &[ClassId], name: &str) -> Option<&'p Field> {
        let program = self.program;
        let mut fields = classes.iter().flat_map(|&class| program.fields_named(class, name));
        fields.find(|field| self.can_see(field.class, field.decl.modifiers.flags))
    }

    fn static_member(&mut self, ty: &Type, name: &Name, line: u32) -> Checked<Meaning<'p>> {
        let class = self.program.erase(ty);
        if let Some(field) = self.find_field(&[class], name) {
            self.check_field_access(field, line)?;
            if !field.is_static() {
                return Err(error(line, message!("java.static-context", name = &**name)));
            }
            return Ok(Meaning::Field(field, None));
        }
        let nested = self.program.member_class(class, name);
        let nested = nested.ok_or_else(|| self.program.unknown_member(&[class], name, line))?;
        self.named_type(Type::raw(nested), line)
    }

    fn select(&mut self, object: Expr, name: &Name, line: u32) -> Checked<Meaning<'p>> {
        if matches!(object.ty, Type::Array(_)) && **name == *"length" {
            return Ok(Meaning::Value(Expr::new(Kind::Length(object), Type::INT, line)));
        }
        let classes = self.receiver_classes(&object.ty, name, line)?;
        let field = self.find_field(&classes, name);
        let field = field.ok_or_else(|| self.unknown_member(&object.ty, name, false, line))?;
        self.check_field_access(field, line)?;
        Ok(Meaning::Field(field, Some(object)))
    }

    pub(super) fn receiver_classes(
        &self,
        ty: &Type,
        name: &str,
        line: u32,
    ) -> Checked<Vec<ClassId>> {
        if !ty.is_reference() || *ty == Type::Null {
            let message = message!("java.no-members", ty = self.program.show(ty), name = name);
            return Err(error(line, message));
        }
        Ok(self.program.classes_of(ty))
    }

    pub(super) fn unknown_member(
        &self,
        ty: &Type,
        name: &str,
        is_call: bool,
        line: u32,
    ) -> Box<Problem> {
        if *ty == Type::Unknown {
            return refusal(line, message!("java.cannot-infer", name = name));
        }
        let classes = self.program.classes_of(ty);
        let is_other_kind = if is_call {
            matches!(ty, Type::Array(_)) && name == "length"
        } else {
            classes.iter().any(|&class| self.program.methods_named(class, name).next().is_some())
                && self.program.lacking(&classes, name).is_none()
        };
        if is_other_kind {
            return error(line, message!("java.parentheses", name = name, present = is_call));
        }
        self.program.unknown_member(&classes, name, line)
    }

    /// The private members of the library are ours, so to a program they do not exist.
    pub(super) fn can_see(&self, owner: ClassId, flags: u16) -> bool {
        flags & (flag::PUBLIC | flag::PROTECTED) != 0 || self.is_own() == self.program.is_own(owner)
    }

    pub(super) fn can_access(&self, owner: ClassId, flags: u16) -> bool {
        let (program, user) = (self.program, self.class());
        let package = |class| &program.class_info(class).file.package;
        let mut heirs = program.class_and_outers(user).chain(self.anonymous_parent);
        let mut is_heir = || heirs.any(|it| program.is_subclass(it, owner));
        match flags & flag::ACCESS {
            _ if !self.is_own() => true,
            flag::PUBLIC => true,
            flag::PRIVATE => program.outermost(owner) == program.outermost(user),
            access => package(owner) == package(user) || access == flag::PROTECTED && is_heir(),
        }
    }

    pub(super) fn inaccessible(
        &self,
        owner: ClassId,
        flags: u16,
        name: &str,
        line: u32,
    ) -> Box<Problem> {
        let message = if flags & flag::PRIVATE == 0 {
            message!("java.not-public")
        } else {
            message!("java.private")
        };
        error(line, message.with("name", name).with("class", self.program.simple_name(owner)))
    }

    fn check_field_access(&self, field: &Field, line: u32) -> Checked<()> {
        let flags = field.decl.modifiers.flags;
        if self.can_access(field.class, flags) {
            Ok(())
        } else {
            Err(self.inaccessible(field.class, flags, &field.decl.name, line))
        }
    }

    pub(super) fn field_place(&self, field: &Field, object: Option<Expr>, line: u32) -> Expr {
        let declared = self.program.field_type(field);
        match object.filter(|_| !field.is_static()) {
            Some(object) => {
                let ty = self.member_type(&object.ty, field.class, declared).without_wildcard();
                Expr::new(Kind::Field(object, Slot(field.index as u16)), ty, line)
            }
            None => Expr::new(Kind::Static(field.class, field.index), declared.clone(), line),
        }
    }

    /// A type from the declaration of a member of `owner`, as a value of type `receiver` has it.
    pub(super) fn member_type(&self, receiver: &Type, owner: ClassId, declared: &Type) -> Type {
        match self.program.member_bindings(receiver, owner) {
            Some(bindings) => declared.substitute(&bindings),
            None => self.program.erasure(declared),
        }
    }

    fn read_field(&self, field: &'p Field, mut object: Option<Expr>, line: u32) -> Expr {
        let declared = self.program.field_type(field);
        if let Some(object) = object.take_if(|_| !field.is_static()) {
            let ty = self.member_type(&object.ty, field.class, declared);
            let is_written = ty == *declared;
            let slot = Slot(field.index as u16);
            let read = Expr::new(Kind::Field(object, slot), declared.clone(), line);
            return Expr { is_written, ..self.narrowed(read, ty) };
        }
        let value = match self.field_constant(field) {
            Some(constant) => Expr::new(Kind::Constant(constant), declared.clone(), line),
            None => self.field_place(field, None, line).written(),
        };
        value.after(Vec::from_iter(object))
    }

    /// The value of a field that is a constant. Reading such a field initializes no class.
    fn field_constant(&self, field: &'p Field) -> Option<Constant> {
        let init = field.decl.init.as_ref().filter(|_| field.decl.modifiers.has(flag::FINAL))?;
        if field.constant.get().is_none() && !field.is_evaluating.replace(true) {
            let ty = self.program.field_type(field);
            let evaluate = || {
                let mut checker = Checker::new(self.program, Scope::of(field.class, false));
                checker.declare_this();
                checker.expr_as(init, ty).ok()?.constant().cloned()
            };
            let may_be = (ty.prim().is_some() || self.is_string(ty)) && may_be_constant(init);
            let value = may_be.then(|| self.program.guarded(evaluate)).flatten().flatten();
            field.constant.get_or_init(|| value);
        }
        field.constant.get()?.clone()
    }
}

/// Other expressions are not tried, since checking one may declare a class.
fn may_be_constant(expr: &ast::Expr) -> bool {
    match &*expr.kind {
        ExprKind::Literal(..) | ExprKind::String(_) | ExprKind::Name(_) => true,
        ExprKind::Select(a, _) | ExprKind::Unary(_, a) => may_be_constant(a),
        ExprKind::Cast(_, a) | ExprKind::Parens(a) => may_be_constant(a),
        ExprKind::Binary(_, a, b) => may_be_constant(a) && may_be_constant(b),
        ExprKind::Conditional(a, b, c) => [a, b, c].into_iter().all(may_be_constant),
        _ => false,
    }
}
