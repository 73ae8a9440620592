//! `new`, `this(…)` and `super(…)`, and the local and anonymous classes.
//!
//! An object gets its outer instance and its captured variables before its constructor runs, so
//! constructors have only the parameters that are written.

use super::calls::{Callee, Invocation};
use super::expressions::{Operand, Target};
use super::overloads::Candidate;
use super::tree::{Constant, Dispatch, Expr, Kind};
use super::{Checker, classes};
use crate::java::diagnostic::{Checked, error};
use crate::java::program::{Scope, Type};
use crate::java::syntax::ast::{self, CONSTRUCTOR, ClassDecl, ClassKind, Name, TypeRef, flag};
use crate::java::{ClassId, Prim, Slot};
use std::rc::Rc;

/// Static methods of this name stand in for the constructors of a class whose objects Rust makes.
const FACTORY: &str = "$new";

#[derive(Default)]
pub struct Creation<'p> {
    outer: Option<Expr>,
    body: Option<&'p Rc<ClassDecl>>,
    constant: Option<&'p (Name, i32)>,
    is_written: bool,
}

impl<'p> Checker<'p> {
    pub(super) fn creation(&mut self, new: &'p ast::New, line: u32) -> Checked<Operand<'p>> {
        let program = self.program;
        let last = match &new.ty {
            TypeRef::Named(segments, _) => segments.last(),
            _ => None,
        };
        let last = last.ok_or_else(|| error(line, message!("java.expected", what = "[")))?;
        let outer = new.outer.as_ref().map(|outer| self.expr(outer)).transpose()?;
        let ty = match &outer {
            Some(outer) => {
                let class = program.member_class(program.erase(&outer.ty), &last.name);
                let class =
                    class.ok_or_else(|| self.unknown_member(&outer.ty, &last.name, false, line))?;
                program.parameterize(
                    &self.function.scope,
                    class,
                    last.args.as_deref(),
                    Some(&outer.ty),
                    line,
                )?
            }
            None => self.resolve(&new.ty)?,
        };
        let is_diamond = last.args.as_ref().is_some_and(Vec::is_empty);
        let creation = Creation {
            outer: outer.map(|outer| self.null_checked(outer)),
            body: new.body.as_ref(),
            constant: new.constant.as_ref(),
            is_written: !is_diamond,
        };
        let args = self.prepare_all(&new.args)?;
        let invocation = self.constructor_call(ty, is_diamond, creation, args, line)?;
        self.begin(invocation)
    }

    pub(super) fn constructor_call(
        &mut self,
        ty: Type,
        is_diamond: bool,
        creation: Creation<'p>,
        args: Vec<Operand<'p>>,
        line: u32,
    ) -> Checked<Invocation<'p>> {
        let (program, class) = (self.program, self.program.erase(&ty));
        let decl = program.decl(class);
        let is_impossible = match creation.body {
            _ if creation.constant.is_some() => false,
            Some(_) => decl.modifiers.has(flag::FINAL),
            None => decl.modifiers.has(flag::ABSTRACT),
        };
        let is_stray_constant = decl.kind == ClassKind::Enum && creation.constant.is_none();
        if is_impossible || is_stray_constant || !matches!(ty, Type::Class(..)) {
            return Err(error(line, message!("java.cannot-create", name = program.show(&ty))));
        }
        let factories = self.methods_of(&ty, FACTORY);
        if !factories.is_empty() {
            let candidate = self.choose(&ty, &factories, &args, line)?;
            return Ok(Invocation { callee: Callee::Static(None), candidate, args, line });
        }
        let ty = if is_diamond { program.this_type(class) } else { ty };
        let parent = if program.is_interface(class) { program.object_type() } else { ty.clone() };
        let mut candidate = match creation.body {
            // An anonymous class may use the protected constructors of its superclass.
            Some(_) => {
                self.as_heir_of(class, |checker| checker.choose_constructor(&parent, &args, line))
            }
            None => self.choose_constructor(&parent, &args, line),
        }?;
        if is_diamond {
            candidate.vars.extend(program.type_params(class));
        }
        candidate.result = ty;
        Ok(Invocation { callee: Callee::New(creation), candidate, args, line })
    }

    fn as_heir_of<T>(&mut self, parent: ClassId, check: impl FnOnce(&Self) -> T) -> T {
        self.anonymous_parent = Some(parent);
        let checked = check(self);
        self.anonymous_parent = None;
        checked
    }

    fn choose_constructor(&self, ty: &Type, args: &[Operand<'p>], line: u32) -> Checked<Candidate> {
        self.choose(ty, &self.methods_of(ty, CONSTRUCTOR), args, line)
    }

    pub(super) fn construct(
        &mut self,
        creation: Creation<'p>,
        candidate: &Candidate,
        args: Vec<Expr>,
        line: u32,
    ) -> Checked<Expr> {
        let (program, named) = (self.program, self.program.erase(&candidate.result));
        let anonymous = creation.body.map(|decl| self.anonymous_class(decl, &candidate.result));
        let anonymous = anonymous.transpose()?;
        let class = anonymous.unwrap_or(named);
        let ty = anonymous.map_or_else(|| candidate.result.clone(), Type::raw);
        let (local, object) = self.temporary(&ty, line);
        let mut effects = Vec::new();
        if let Some((name, ordinal)) = creation.constant {
            let name = Kind::Constant(Constant::String(name.encode_utf16().collect()));
            let values =
                [Expr::new(name, self.string_type(), line), Expr::prim(Prim::Int, *ordinal, line)];
            for (slot, value) in (0..).zip(values) {
                effects.push(object.clone().field(Slot(slot), value.ty.clone()).assign(value));
            }
        }
        self.link(&object, named, creation.outer, self.class(), &mut effects)?;
        if let Some(class) = anonymous {
            self.link(&object, class, None, self.class(), &mut effects)?;
        }
        let call = |method, args: Vec<Expr>| {
            let args = [object.clone()].into_iter().chain(args).collect();
            Expr::new(Kind::Call(Dispatch::Exact, method, args), Type::Void, line)
        };
        effects.push(call(candidate.method, args));
        let initializer = anonymous.and_then(|class| program.members(class).instance_initializer);
        effects.extend(initializer.map(|initializer| call(initializer, Vec::new())));
        let allocation = Expr::new(Kind::Allocate(class, program.members(class).size), ty, line);
        Ok(Expr {
            is_written: creation.is_written,
            ..object.after(effects).within(local, allocation)
        })
    }

    /// Gives an object what `class` needs from its surroundings. An outer instance that is not
    /// given is looked for from `nearest` outwards.
    fn link(
        &mut self,
        object: &Expr,
        class: ClassId,
        outer: Option<Expr>,
        nearest: ClassId,
        effects: &mut Vec<Expr>,
    ) -> Checked<()> {
        let (program, info, line) = (self.program, self.program.class_info(class), object.line);
        let mut set = |slot, value: Expr| {
            effects.push(object.clone().field(slot, value.ty.clone()).assign(value));
        };
        if let Some(wanted) = info.outer().filter(|_| program.is_inner(class)) {
            let fits = |&around: &ClassId| {
                if info.is_local { around == wanted } else { program.is_subclass(around, wanted) }
            };
            let around = program.class_and_outers(nearest).find(fits);
            let implicit = || self.instance(around?, "", line).ok();
            let needs_outer = || {
                let message = message!("java.needs-outer", name = &*info.simple);
                error(line, message.with("outer", program.simple_name(wanted)))
            };
            set(
                program.members(class).outer_slot,
                outer.or_else(implicit).ok_or_else(needs_outer)?,
            );
        }
        for (index, captured) in info.captured().iter().enumerate() {
            set(self.capture_slot(class, index), self.value_to_capture(captured, line)?);
        }
        Ok(())
    }

    pub(super) fn delegate(
        &mut self,
        to_super: bool,
        outer: Option<&'p ast::Expr>,
        args: &'p [ast::Expr],
        line: u32,
    ) -> Checked<Expr> {
        let (program, class, this) = (self.program, self.class(), self.this(line)?);
        let ty = if to_super { program.supertypes(class).first() } else { Some(&this.ty) };
        let Some(ty) = ty.filter(|ty| **ty != program.object_type() || !args.is_empty()) else {
            return Ok(this);
        };
        let mut effects = Vec::new();
        if to_super {
            let outer = outer.map(|outer| self.expr(outer)).transpose()?;
            let around = program.class_info(class).outer().unwrap_or(program.known().object);
            self.link(&this, program.erase(ty), outer, around, &mut effects)?;
        }
        let args = self.prepare_all(args)?;
        let candidate = self.choose_constructor(ty, &args, line)?;
        let callee = Callee::Instance(this, Dispatch::Exact);
        Ok(self.invoke(Invocation { callee, candidate, args, line }, Target::None)?.after(effects))
    }

    fn anonymous_class(&mut self, decl: &Rc<ClassDecl>, parent: &Type) -> Checked<ClassId> {
        let program = self.program;
        let class = program.add_inner(decl.clone(), self.scope_for_class(), true);
        let object = program.is_interface(program.erase(parent)).then(|| program.object_type());
        let supertypes = object.into_iter().chain([parent.clone()]).collect();
        program.class_info(class).supertypes.get_or_init(|| supertypes);
        self.check_local_class(class).map(|()| class)
    }

    pub(super) fn local_class(&mut self, decl: &Rc<ClassDecl>) -> Checked<()> {
        let mut scope: Scope = self.scope_for_class();
        if decl.modifiers.has(flag::STATIC) {
            scope.captured.clear();
        }
        let class = self.program.add_inner(decl.clone(), scope, true);
        self.function.scope.local_classes.push(class);
        self.check_local_class(class)
    }

    /// The methods of the library's local classes are compiled when they are first called.
    fn check_local_class(&mut self, class: ClassId) -> Checked<()> {
        if !self.is_own() {
            return Ok(());
        }
        classes::check_declarations(self.program, class)?;
        self.check_class(class)
    }
}
