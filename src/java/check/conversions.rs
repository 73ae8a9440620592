//! Conversions between types: in assignments, in casts, and for operators.

use super::Checker;
use super::tree::{Expr, Kind};
use crate::java::diagnostic::{Checked, Problem, error, unsupported};
use crate::java::program::Type;
use crate::java::syntax::ast::flag;
use crate::java::{ClassId, Prim, Slot};

impl Expr {
    /// Converts one primitive to another.
    pub(super) fn converted(self, to: Prim) -> Self {
        let from = self.ty.prim().unwrap_or(to);
        match self.value() {
            Some(value) => Self::prim(to, from.convert(to, value), self.line),
            // All whole numbers are held with 64 bits.
            None if from == to || from.widens_to(to) && to <= Prim::Long => {
                self.typed(Type::Prim(to))
            }
            None => self.wrap(Type::Prim(to), |value| Kind::Convert(from, to, value)),
        }
    }

    /// The expression without the cast that erasure put around it.
    pub(super) fn unnarrowed(self) -> Self {
        match *self.kind {
            Kind::Narrow(_, inner) => inner,
            _ => self,
        }
    }
}

impl Checker<'_> {
    /// Gives a member's value, which has the declared type, the type that it has at this use.
    pub(super) fn narrowed(&self, value: Expr, ty: Type) -> Expr {
        let program = self.program;
        let ty = match ty {
            Type::Extends(bound) => (*bound).clone(),
            Type::Wildcard | Type::Super(_) => program.erasure(&value.ty),
            Type::Unknown if program.erase(&value.ty) != program.known().object => {
                program.erasure(&value.ty)
            }
            ty => ty,
        };
        if !ty.is_reference() || program.is_subclass(program.erase(&value.ty), program.erase(&ty)) {
            return value.typed(ty);
        }
        let class = program.erase(&ty);
        value.wrap(ty, |value| Kind::Narrow(class, value))
    }

    /// Casts a reference, unless its static type makes that needless.
    fn cast_to(&self, value: Expr, ty: &Type) -> Expr {
        let (program, class) = (self.program, self.program.erase(ty));
        let value = value.unnarrowed();
        let is_known = |known: ClassId| program.is_subclass(known, class);
        if value.ty == Type::Null || program.classes_of(&value.ty).into_iter().any(is_known) {
            value.typed(ty.clone())
        } else {
            value.wrap(ty.clone(), |value| Kind::Cast(class, value))
        }
    }

    pub(super) fn boxed(&self, value: Expr) -> Expr {
        let Some(prim) = value.ty.prim() else { return value };
        let ty = self.program.box_type(&value.ty);
        value.wrap(ty, |value| Kind::Box(prim, value))
    }

    /// Unboxes a value if it is a box, and converts it.
    pub(super) fn as_prim(&self, value: Expr, to: Prim) -> Expr {
        if value.ty.prim().is_some() {
            return value.converted(to);
        }
        let held = Type::Prim(self.program.unboxed(&value.ty).unwrap_or(to));
        self.cast_to(value, &self.program.box_type(&held)).field(Slot(0), held).converted(to)
    }

    /// Converts a value that is known to fit.
    pub(super) fn convert(&self, value: Expr, to: &Type) -> Expr {
        match to {
            Type::Prim(prim) => self.as_prim(value, *prim),
            _ => self.cast_to(self.boxed(value), to),
        }
    }

    /// Converts a value as an assignment does.
    pub(super) fn coerce(&self, mut value: Expr, to: &Type) -> Checked<Expr> {
        if let Some(small) = self.program.unboxed(to).filter(|&prim| constant_fits(&value, prim)) {
            value = value.converted(small);
        }
        if !self.program.is_convertible(&value.ty, to) || self.clashes(&value, to) {
            return Err(self.mismatch(&value.ty, to, value.line));
        }
        Ok(self.convert(value, to))
    }

    /// The refusal for a library class whose original has a supertype that ours lacks.
    pub(super) fn lacking_supertype(
        &self,
        ty: &Type,
        wanted: &Type,
        line: u32,
    ) -> Option<Box<Problem>> {
        let (program, wanted) =
            (self.program, self.program.simple_name(self.program.erase(wanted)));
        let class = program.lacking(&program.classes_of(ty), &format!(":{wanted}"))?;
        Some(unsupported(line, &format!("{} implements {wanted}", program.simple_name(class))))
    }

    pub(super) fn mismatch(&self, found: &Type, wanted: &Type, line: u32) -> Box<Problem> {
        if let Some(refusal) = self.lacking_supertype(found, wanted, line) {
            return refusal;
        }
        let program = self.program;
        // In `Class<T>`, it is the classes between the brackets that differ.
        let named = |ty: &Type| match ty.args() {
            [arg] if program.erase(ty) == program.known().class => program.erase(arg),
            _ => program.erase(ty),
        };
        let classes = [found, wanted].map(named);
        let [first, second] = classes.map(|class| program.class_name(class));
        let is_old = |name: &str| name.starts_with("org.apache.hadoop.mapred.");
        let is_new = |class| {
            program
                .ancestors(class)
                .iter()
                .any(|&it| program.class_name(it).contains(".mapreduce."))
        };
        let (cure, shown) =
            if is_old(first) && is_new(classes[1]) || is_old(second) && is_new(classes[0]) {
                ("old-api", [first, second].map(String::from))
            } else if first != second
                && program.simple_name(classes[0]) == program.simple_name(classes[1])
            {
                ("namesake", [first, second].map(String::from))
            } else {
                (self.cure(found, wanted), [found, wanted].map(|ty| program.show(ty)))
            };
        let [found, wanted] = shown;
        error(line, message!("java.mismatch", found = found, wanted = wanted, cure = cure))
    }

    /// Names the way from one type to the other, which the catalogue puts into words.
    pub(super) fn cure(&self, found: &Type, wanted: &Type) -> &'static str {
        let program = self.program;
        let is_number = |ty: &Type| ty.prim().is_some_and(|prim| prim != Prim::Boolean);
        let class = program.erase(wanted);
        let takes_it = |constructor| match &program.signature(constructor).params[..] {
            [param] => {
                program.is_convertible(found, param)
                    && program.method_info(constructor).has(flag::PUBLIC)
            }
            _ => false,
        };
        let getter = program.method(program.erase(found), "get()");
        let gives_it = |getter| program.is_convertible(&program.signature(getter).result, wanted);
        if is_number(found) && is_number(wanted) {
            "cast"
        } else if self.is_string(wanted) && *found != Type::Void {
            "text"
        } else if self.is_string(found) && program.unboxed(wanted).is_some() {
            "parse"
        } else if getter.is_some_and(gives_it) {
            "get"
        } else if !program.class_name(class).starts_with("java.")
            && program.declared_methods(class, "<init>").any(takes_it)
        {
            "wrap"
        } else {
            "none"
        }
    }

    /// Whether the type arguments of a value surely do not fit.
    pub(super) fn clashes(&self, value: &Expr, to: &Type) -> bool {
        value.is_written && self.is_own() && self.arguments_clash(&value.ty, to)
    }

    pub(super) fn arguments_clash(&self, ty: &Type, to: &Type) -> bool {
        let program = self.program;
        let Some(seen) = program.as_super(ty, program.erase(to)) else { return false };
        let is_plain = |ty: &Type| matches!(ty, Type::Class(..));
        seen.args().iter().zip(to.args()).any(|(found, wanted)| match wanted {
            _ if !is_plain(found) => false,
            Type::Class(class, _) => {
                program.erase(found) != *class || self.arguments_clash(found, wanted)
            }
            Type::Extends(bound) => is_plain(bound) && !program.is_subtype(found, bound),
            Type::Super(bound) => is_plain(bound) && !program.is_subtype(bound, found),
            _ => false,
        })
    }

    pub(super) fn cast(&self, value: Expr, to: &Type, line: u32) -> Checked<Expr> {
        let program = self.program;
        let is_possible = match (value.ty.prim(), to.prim()) {
            (Some(from), Some(to)) => (from == Prim::Boolean) == (to == Prim::Boolean),
            (None, Some(_)) if program.unboxed(&value.ty).is_none() => {
                value.ty.is_reference() && program.is_subtype(&program.box_type(to), &value.ty)
            }
            (None, None) => self.may_be(&value.ty, to),
            _ => program.is_convertible(&value.ty, to),
        };
        if !is_possible {
            return Err(self.mismatch(&value.ty, to, value.line));
        }
        Ok(self.convert(Expr { line, ..value }, to))
    }

    /// Whether one object can have both types.
    pub(super) fn may_be(&self, a: &Type, b: &Type) -> bool {
        let program = self.program;
        let may_implement = |class: &Type, interface: &Type| {
            program.is_interface(program.erase(interface))
                && !matches!(class, Type::Array(_))
                && !program.decl(program.erase(class)).modifiers.has(flag::FINAL)
        };
        match (a, b) {
            _ if !a.is_reference() || !b.is_reference() => false,
            (Type::Array(a), Type::Array(b)) => a == b || self.may_be(a, b),
            _ => {
                program.is_subtype(a, b)
                    || program.is_subtype(b, a)
                    || may_implement(a, b)
                    || may_implement(b, a)
            }
        }
    }
}

/// Whether a constant such as 1 may stand for a `byte`, a `short` or a `char`.
pub fn constant_fits(value: &Expr, to: Prim) -> bool {
    let is_small = |prim: Prim| prim.is_integral() && prim <= Prim::Int;
    match (value.value(), value.ty.prim()) {
        (Some(number), Some(from)) if is_small(from) && is_small(to) && to != Prim::Int => {
            from.convert(to, number) == number
        }
        _ => false,
    }
}
