//! Chooses among the methods of one name, in Java's three phases.

use super::Checker;
use super::expressions::Operand;
use crate::java::diagnostic::{Checked, Problem, error, refusal, unsupported};
use crate::java::program::{Type, VarId};
use crate::java::syntax::ast::{CONSTRUCTOR, flag};
use crate::java::{ClassId, MethodId};

/// A method's signature as a member of the receiver's type.
#[derive(Clone)]
pub struct Candidate {
    pub method: MethodId,
    /// The type variables that are still to be inferred.
    pub vars: Vec<VarId>,
    pub params: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
    /// Whether the last arguments are gathered into an array.
    pub gathers: bool,
}

impl Candidate {
    /// The type that the argument with this index must have.
    pub fn param(&self, index: usize) -> &Type {
        match self.params.last() {
            Some(Type::Array(element)) if self.gathers && index + 1 >= self.params.len() => element,
            _ => &self.params[index],
        }
    }

    pub fn substitute(&mut self, change: impl Fn(&Type) -> Type) {
        self.params.iter_mut().for_each(|param| *param = change(param).without_wildcard());
        self.throws.iter_mut().for_each(|thrown| *thrown = change(thrown));
        self.result = change(&self.result);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Subtyping,
    Boxing,
    VariableArity,
}

impl<'p> Checker<'p> {
    /// The methods with this name that a value of the type has, without those that are overridden.
    pub(super) fn methods_of(&self, ty: &Type, name: &str) -> Vec<MethodId> {
        let program = self.program;
        let mut found: Vec<MethodId> = Vec::new();
        for class in program.classes_of(ty) {
            for method in program.methods_named(class, name) {
                let info = program.method_info(method);
                let stays_with_owner = info.is_constructor()
                    || info.has(flag::STATIC) && program.is_interface(info.class);
                if stays_with_owner && info.class != class
                    || !self.can_see(info.class, info.decl.modifiers.flags)
                {
                    continue;
                }
                let is_twin = |known: &&mut MethodId| {
                    program.method_class(**known) != info.class
                        && program.overrides(class, **known, method)
                        || **known == method
                };
                match found.iter_mut().find(is_twin) {
                    Some(known)
                        if program.is_subclass(info.class, program.method_class(*known)) =>
                    {
                        *known = method;
                    }
                    Some(_) => {}
                    None => found.push(method),
                }
            }
        }
        found
    }

    pub(super) fn candidate(&self, receiver: &Type, method: MethodId) -> Candidate {
        let (program, info) = (self.program, self.program.method_info(method));
        let signature = program.signature(method);
        let mut candidate = Candidate {
            method,
            vars: signature.type_vars.clone(),
            params: signature.params.clone(),
            result: signature.result.clone(),
            throws: signature.throws.clone(),
            gathers: false,
        };
        if !info.has(flag::STATIC) {
            match program.member_bindings(receiver, info.class) {
                Some(bindings) => candidate.substitute(|ty| ty.substitute(&bindings)),
                None => candidate.substitute(|ty| program.erasure(ty)),
            }
        }
        candidate
    }

    pub(super) fn choose(
        &self,
        receiver: &Type,
        methods: &[MethodId],
        args: &[Operand<'p>],
        line: u32,
    ) -> Checked<Candidate> {
        let flags = |method| self.program.method_info(method).decl.modifiers.flags;
        let (open, closed): (Vec<_>, Vec<_>) =
            methods.iter().map(|&method| self.candidate(receiver, method)).partition(|it| {
                self.can_access(self.program.method_class(it.method), flags(it.method))
            });
        let applicable = self.applicable(&open, args);
        if !applicable.is_empty() {
            return self.most_specific(applicable, args, line);
        }
        if let Some(hidden) = self.applicable(&closed, args).first() {
            let (owner, name) =
                (self.program.method_class(hidden.method), self.program.show_method(hidden.method));
            return Err(self.inaccessible(owner, flags(hidden.method), &name, line));
        }
        Err(self.nothing_fits(receiver, &[open, closed].concat(), args, line))
    }

    /// The candidates of the first phase that has any. A value of unknown type counts as an Object,
    /// as it would for javac, and only then as whatever is wanted.
    pub(super) fn applicable(
        &self,
        candidates: &[Candidate],
        args: &[Operand<'p>],
    ) -> Vec<Candidate> {
        let phases = [Phase::Subtyping, Phase::Boxing, Phase::VariableArity];
        let attempts = [false, true].into_iter().flat_map(|guesses| phases.map(|it| (it, guesses)));
        let attempt = |(phase, guesses)| {
            let try_candidate = |candidate: &Candidate| {
                let gathers = phase == Phase::VariableArity;
                let takes_count = if gathers {
                    self.program.method_info(candidate.method).decl.is_varargs
                        && args.len() + 1 >= candidate.params.len()
                } else {
                    args.len() == candidate.params.len()
                };
                let candidate = takes_count.then(|| Candidate { gathers, ..candidate.clone() })?;
                let fits = |(index, arg)| self.fits(arg, candidate.param(index), phase, guesses);
                args.iter().enumerate().all(fits).then_some(candidate)
            };
            Vec::from_iter(candidates.iter().filter_map(try_candidate))
        };
        attempts.map(attempt).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn fits(&self, arg: &Operand<'p>, param: &Type, phase: Phase, guesses: bool) -> bool {
        let program = self.program;
        let ty = match arg {
            Operand::Functional(expr) => return self.may_implement(expr, param),
            Operand::Conditional(_, _, branches) => {
                return branches.iter().all(|branch| self.fits(branch, param, phase, guesses));
            }
            Operand::Typed(value) if self.clashes(value, param) => return false,
            _ if *arg.ty() == Type::Unknown && !guesses => &program.object_type(),
            _ => arg.ty(),
        };
        if phase == Phase::Subtyping {
            program.is_subtype(ty, param)
        } else {
            program.is_convertible(ty, param)
        }
    }

    fn most_specific(
        &self,
        mut candidates: Vec<Candidate>,
        args: &[Operand<'p>],
        line: u32,
    ) -> Checked<Candidate> {
        let program = self.program;
        let is_functional = |index| matches!(args.get(index), Some(Operand::Functional(_)));
        let gives_value = |ty: &Type| {
            let method = program.functional_method(program.erase(ty));
            method.is_some_and(|method| program.signature(method).result != Type::Void)
        };
        let beats = |a: &Candidate, b: &Candidate| {
            let count = args.len().max(a.params.len()).max(b.params.len());
            (0..count).all(|index| {
                let (a, b) = (a.param(index), b.param(index));
                program.is_subtype(&program.erasure(a), b)
                    || is_functional(index) && gives_value(a) && !gives_value(b)
            })
        };
        if let Some(best) = candidates.iter().position(|a| candidates.iter().all(|b| beats(a, b))) {
            return Ok(candidates.swap_remove(best));
        }
        let [first, second] = [0, 1].map(|index| program.show_method(candidates[index].method));
        if args.iter().any(|arg| *arg.ty() == Type::Unknown) {
            return Err(refusal(line, message!("java.cannot-infer", name = first)));
        }
        Err(error(line, message!("java.ambiguous-call", first = first, second = second)))
    }

    fn nothing_fits(
        &self,
        receiver: &Type,
        candidates: &[Candidate],
        args: &[Operand<'p>],
        line: u32,
    ) -> Box<Problem> {
        let program = self.program;
        let classes: Vec<ClassId> = program.classes_of(receiver);
        let name = candidates.first().map_or(CONSTRUCTOR, |it| program.method_name(it.method));
        let name = if name == "$new" { CONSTRUCTOR } else { name };
        let shown = if name == CONSTRUCTOR { program.simple_name(classes[0]) } else { name };
        let given = Vec::from_iter(args.iter().map(|arg| program.show(arg.ty()))).join(", ");
        let lacking =
            program.lacking(&classes, name).filter(|&it| name != CONSTRUCTOR || it == classes[0]);
        if let Some(class) = lacking {
            return unsupported(line, &format!("{}.{shown}({given})", program.class_name(class)));
        }
        if candidates.is_empty() {
            return self.inaccessible(
                classes[0],
                flag::PRIVATE,
                &format!("{shown}({given})"),
                line,
            );
        }
        // With one method of the right length, javac speaks of the argument that does not fit.
        let mut same_length = candidates.iter().filter(|it| it.params.len() == args.len());
        if let (Some(only), None) = (same_length.next(), same_length.next()) {
            for (arg, param) in args.iter().zip(&only.params) {
                if self.fits(arg, param, Phase::Boxing, true) {
                    continue;
                }
                let at = match arg {
                    Operand::Typed(value) => value.line,
                    Operand::Functional(expr) => expr.line,
                    _ => line,
                };
                return self.mismatch(arg.ty(), param, at);
            }
        }
        let list = |it: &Candidate| {
            let params = Vec::from_iter(it.params.iter().map(|param| program.show(param)));
            format!("{shown}({})", params.join(", "))
        };
        let known = Vec::from_iter(candidates.iter().take(6).map(list)).join(", ");
        error(line, message!("java.no-overload", call = format!("{shown}({given})"), known = known))
    }
}
