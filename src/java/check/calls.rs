//! Calls of methods: finding the receiver, and passing the arguments.

use super::Checker;
use super::creation::Creation;
use super::expressions::{Operand, Target};
use super::fields::Meaning;
use super::inference::{Inference, Relation};
use super::overloads::Candidate;
use super::tree::{Dispatch, Expr, Kind};
use crate::java::MethodId;
use crate::java::diagnostic::{Checked, error};
use crate::java::program::{Type, nearest};
use crate::java::syntax::ast::{self, ExprKind, TypeRef, flag};

/// A call whose method has been chosen.
pub struct Invocation<'p> {
    pub callee: Callee<'p>,
    pub candidate: Candidate,
    pub args: Vec<Operand<'p>>,
    pub line: u32,
}

pub enum Callee<'p> {
    /// With the expression before the dot, which is evaluated and dropped.
    Static(Option<Expr>),
    Instance(Expr, Dispatch),
    New(Creation<'p>),
}

/// What stands before the dot.
pub enum Receiver {
    Object(Expr),
    Super(Expr),
    Class(Type),
}

impl Receiver {
    pub fn ty(&self) -> &Type {
        match self {
            Self::Object(object) | Self::Super(object) => &object.ty,
            Self::Class(ty) => ty,
        }
    }
}

impl<'p> Checker<'p> {
    pub(super) fn receiver(&mut self, expr: &'p ast::Expr) -> Checked<Receiver> {
        match self.meaning(expr)? {
            Meaning::Type(ty) => Ok(Receiver::Class(ty)),
            Meaning::Package(name) => Err(self.unknown_name(&name, true, expr.line)),
            Meaning::Value(this) if matches!(*expr.kind, ExprKind::Super(_)) => {
                Ok(Receiver::Super(this))
            }
            meaning => self.value_of(meaning, expr.line).map(Receiver::Object),
        }
    }

    pub(super) fn call(&mut self, call: &'p ast::Call, line: u32) -> Checked<Operand<'p>> {
        let receiver = call.receiver.as_ref().map(|expr| self.receiver(expr)).transpose()?;
        let args = self.prepare_all(&call.args)?;
        let mut invocation = match receiver {
            Some(Receiver::Object(array))
                if matches!(array.ty, Type::Array(_)) && &*call.name == "clone" =>
            {
                return Ok(Operand::Typed(self.clone_array(array, line)));
            }
            Some(receiver) => self.member_call(receiver, &call.name, args, line)?,
            None => self.simple_call(&call.name, args, line)?,
        };
        self.give_type_args(&mut invocation.candidate, &call.type_args)?;
        self.begin(invocation)
    }

    pub(super) fn clone_array(&self, array: Expr, line: u32) -> Expr {
        let copy = self.library_method(self.program.known().vm, "copy(Object)");
        let ty = array.ty.clone();
        Expr::new(Kind::Call(Dispatch::Static, copy, vec![array]), ty, line)
    }

    fn give_type_args(&self, candidate: &mut Candidate, written: &[TypeRef]) -> Checked<()> {
        if !written.is_empty() && written.len() == candidate.vars.len() {
            let given = written.iter().map(|written| self.resolve(written));
            let given = given.collect::<Checked<Vec<_>>>()?;
            let bindings = Vec::from_iter(candidate.vars.drain(..).zip(given));
            candidate.substitute(|ty| ty.substitute(&bindings));
        }
        Ok(())
    }

    pub(super) fn member_call(
        &mut self,
        receiver: Receiver,
        name: &str,
        args: Vec<Operand<'p>>,
        line: u32,
    ) -> Checked<Invocation<'p>> {
        let program = self.program;
        self.receiver_classes(receiver.ty(), name, line)?;
        let methods = self.methods_of(receiver.ty(), name);
        if methods.is_empty() {
            return Err(self.unknown_member(receiver.ty(), name, true, line));
        }
        let mut candidate = self.choose(receiver.ty(), &methods, &args, line)?;
        let info = program.method_info(candidate.method);
        if name == "getClass" && args.is_empty() {
            let own = Type::Extends(program.erasure(receiver.ty()).into());
            candidate.result = Type::Class(program.known().class, [own].into());
        }
        let shown = || program.show_method(candidate.method);
        if let Receiver::Object(object) = &receiver
            && !self.can_call_on(&object.ty, candidate.method)
        {
            return Err(self.inaccessible(info.class, flag::PROTECTED, &shown(), line));
        }
        let callee = match receiver {
            Receiver::Object(object) if info.has(flag::STATIC) => Callee::Static(Some(object)),
            _ if info.has(flag::STATIC) => Callee::Static(None),
            Receiver::Object(object) => self.on_object(object, candidate.method),
            Receiver::Super(_) if info.has(flag::ABSTRACT) => {
                return Err(error(line, message!("java.abstract-call", name = shown())));
            }
            Receiver::Super(this) => Callee::Instance(this, Dispatch::Exact),
            Receiver::Class(_) => {
                return Err(error(line, message!("java.static-context", name = shown())));
            }
        };
        Ok(Invocation { callee, candidate, args, line })
    }

    /// From another package, a class calls a protected method only on objects of its own kind.
    fn can_call_on(&self, ty: &Type, method: MethodId) -> bool {
        let (program, info) = (self.program, self.program.method_info(method));
        let is_own_kind = |around| program.is_subtype(ty, &Type::raw(around));
        !info.has(flag::PROTECTED)
            || info.has(flag::STATIC)
            || self.can_access(info.class, 0)
            || program.class_and_outers(self.class()).any(is_own_kind)
    }

    fn on_object(&self, object: Expr, method: MethodId) -> Callee<'p> {
        let (program, info) = (self.program, self.program.method_info(method));
        let is_exact = info.has(flag::PRIVATE | flag::FINAL)
            || program.decl(info.class).modifiers.has(flag::FINAL);
        Callee::Instance(object, if is_exact { Dispatch::Exact } else { Dispatch::Virtual })
    }

    /// A call without a dot goes to the innermost class that has a method of that name.
    fn simple_call(
        &mut self,
        name: &str,
        args: Vec<Operand<'p>>,
        line: u32,
    ) -> Checked<Invocation<'p>> {
        let program = self.program;
        let classes = program.class_and_outers(self.class());
        let classes =
            classes.map(|class| (class, self.methods_of(&program.this_type(class), name)));
        let classes = Vec::from_iter(classes.filter(|found| !found.1.is_empty()));
        let inherits = |(class, methods): &&(_, Vec<_>)| {
            let mut methods = methods.iter().map(|&method| program.method_info(method));
            methods.any(|method| method.class == *class || !method.has(flag::PRIVATE))
        };
        if let Some((class, methods)) = classes.iter().find(inherits).or(classes.first()) {
            let candidate = self.choose(&program.this_type(*class), methods, &args, line)?;
            let callee = if program.method_info(candidate.method).has(flag::STATIC) {
                Callee::Static(None)
            } else {
                let object = self.instance(*class, &program.show_method(candidate.method), line)?;
                self.on_object(object, candidate.method)
            };
            return Ok(Invocation { callee, candidate, args, line });
        }
        let owners = self.static_imports(name).filter_map(|owner| program.canonical_class(owner));
        let mut imported =
            Vec::from_iter(owners.flat_map(|it| self.methods_of(&Type::raw(it), name)));
        imported.retain(|&method| program.method_info(method).has(flag::STATIC));
        imported.dedup();
        if let Some(&first) = imported.first() {
            let candidate =
                self.choose(&Type::raw(program.method_class(first)), &imported, &args, line)?;
            return Ok(Invocation { callee: Callee::Static(None), candidate, args, line });
        }
        Err(self.may_be_lacking(name, line).unwrap_or_else(|| {
            let classes = program.class_and_outers(self.class());
            let methods = classes.flat_map(|class| program.decl(class).methods());
            let near = nearest(name, methods.map(|method| &*method.name));
            let message = message!("java.no-such-method", name = name, near = near.is_some());
            error(line, message.with("nearest", near.unwrap_or_default()))
        }))
    }

    /// Finishes a call at once, unless its type depends on its context.
    pub(super) fn begin(&mut self, invocation: Invocation<'p>) -> Checked<Operand<'p>> {
        let inference = self.infer_from_args(&invocation, |_| true);
        let result = &invocation.candidate.result;
        if !inference.is_open(result) {
            return self.invoke(invocation, Target::None).map(Operand::Typed);
        }
        let ty = result.substitute(&inference.solution());
        Ok(Operand::Generic(Box::new(invocation), ty))
    }

    fn infer_from_args(
        &self,
        invocation: &Invocation<'p>,
        counts: fn(&Operand) -> bool,
    ) -> Inference<'p> {
        let candidate = &invocation.candidate;
        let mut inference = Inference::new(self.program, candidate.vars.clone());
        for (index, arg) in invocation.args.iter().enumerate().filter(|(_, arg)| counts(arg)) {
            inference.relate(arg.ty(), Relation::Subtype, candidate.param(index));
        }
        inference
    }

    pub(super) fn invoke(&mut self, invocation: Invocation<'p>, target: Target) -> Checked<Expr> {
        let written = self
            .infer_from_args(&invocation, |arg| matches!(arg, Operand::Typed(it) if it.is_written));
        if let Some((found, bound)) = written.broken_bound().filter(|_| self.is_own()) {
            let [found, bound] =
                [found, bound].map(|ty| self.program.show(&self.program.erasure(ty)));
            let name = self.program.method_name(invocation.candidate.method);
            let message = message!("java.bound", name = name, found = found, bound = bound);
            return Err(error(invocation.line, message));
        }
        let mut inference = self.infer_from_args(&invocation, |_| true);
        let Invocation { callee, mut candidate, args, line } = invocation;
        if let Some(target) = target.ty() {
            inference.relate(target, Relation::Supertype, &candidate.result);
        }
        let mut values = Vec::new();
        for (index, arg) in args.into_iter().enumerate() {
            let param = candidate.param(index);
            let value = match arg {
                Operand::Typed(value) => value,
                _ if inference.is_open(param) => {
                    let likely = param.substitute(&inference.solution());
                    let value = self.complete(arg, Target::Likely(&likely))?;
                    inference.relate(&value.ty, Relation::Subtype, param);
                    value
                }
                _ => self.complete(arg, Target::Required(param))?,
            };
            values.push(value);
        }
        let solution = inference.solution();
        let args = self.pass(&candidate, values, |ty| ty.substitute(&solution), line)?;
        candidate.substitute(|ty| ty.substitute(&solution));
        for thrown in &candidate.throws {
            self.throws(thrown, line);
        }
        let is_exact = |ty: &Type| {
            !ty.contains(&|it| !matches!(it, Type::Class(..) | Type::Array(_) | Type::Prim(_)))
        };
        let follows_from_source = solution.is_empty()
            && matches!(&callee, Callee::Instance(object, _) if object.is_written && is_exact(&object.ty));
        let (dispatch, effects, args) = match callee {
            Callee::New(creation) => return self.construct(creation, &candidate, args, line),
            Callee::Static(dropped) => (Dispatch::Static, Vec::from_iter(dropped), args),
            Callee::Instance(object, dispatch) => {
                (dispatch, Vec::new(), [object].into_iter().chain(args).collect())
            }
        };
        let declared = &self.program.signature(candidate.method).result;
        let call = Expr::new(Kind::Call(dispatch, candidate.method, args), declared.clone(), line);
        let is_written = *declared == candidate.result || follows_from_source;
        Ok(Expr { is_written, ..self.narrowed(call.after(effects), candidate.result) })
    }

    /// Converts the arguments, and gathers those of a variable number into an array.
    fn pass(
        &self,
        candidate: &Candidate,
        values: Vec<Expr>,
        solved: impl Fn(&Type) -> Type,
        line: u32,
    ) -> Checked<Vec<Expr>> {
        let program = self.program;
        let fixed = candidate.params.len() - usize::from(candidate.gathers);
        let array = candidate.params.get(fixed).map(|declared| {
            let element = solved(candidate.param(fixed));
            let fits = |value: &Expr| program.is_convertible(&value.ty, &element);
            let is_sound = element != Type::Unknown && values[fixed..].iter().all(fits);
            if is_sound { solved(declared) } else { declared.clone() }
        });
        let values = values.into_iter().enumerate();
        let values =
            values.map(|(index, value)| self.coerce(value.inferred(), candidate.param(index)));
        let mut values = values.collect::<Checked<Vec<_>>>()?;
        if let Some(ty) = array {
            let gathered = Kind::ArrayLiteral(program.erase(&ty), values.split_off(fixed));
            values.push(Expr::new(gathered, ty, line));
        }
        Ok(values)
    }

    /// Throws a NullPointerException if the object is null, as javac's code does.
    pub(super) fn null_checked(&mut self, object: Expr) -> Expr {
        let (local, read) = self.temporary(&object.ty, object.line);
        let get_class = self.library_method(self.program.known().object, "getClass()");
        let check =
            read.clone().wrap(Type::Void, |it| Kind::Call(Dispatch::Exact, get_class, vec![it]));
        read.after(vec![check]).within(local, object)
    }
}
