//! Expressions. The type of some depends on where they stand, so these are checked in two steps:
//! `prepare` does what needs no target type, and `complete` the rest.

use super::Checker;
use super::calls::Invocation;
use super::conversions::constant_fits;
use super::tree::{Constant, Expr, Kind};
use crate::java::Prim;
use crate::java::diagnostic::{Checked, error, unsupported};
use crate::java::program::Type;
use crate::java::syntax::ast::{self, BinaryOp, ExprKind, Name, TypeRef};

/// An expression that may still wait for its target type.
pub enum Operand<'p> {
    Typed(Expr),
    /// A lambda or a method reference.
    Functional(&'p ast::Expr),
    /// A generic call, with its type as far as its arguments tell it.
    Generic(Box<Invocation<'p>>, Type),
    Conditional(&'p ast::Expr, Expr, Box<[Operand<'p>; 2]>),
}

impl Operand<'_> {
    pub fn ty(&self) -> &Type {
        match self {
            Self::Typed(expr) => &expr.ty,
            Self::Generic(_, ty) => ty,
            Self::Functional(_) | Self::Conditional(..) => &Type::Unknown,
        }
    }
}

/// The type that the context of an expression asks for.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    None,
    /// A guess of inference, which must not make an error.
    Likely(&'a Type),
    Required(&'a Type),
}

impl<'a> Target<'a> {
    pub fn ty(self) -> Option<&'a Type> {
        match self {
            Self::None => None,
            Self::Likely(ty) | Self::Required(ty) => Some(ty),
        }
    }
}

impl<'p> Checker<'p> {
    pub(super) fn expr(&mut self, expr: &'p ast::Expr) -> Checked<Expr> {
        self.expr_for(expr, Target::None)
    }

    /// Checks a value that is assigned to a variable of this type.
    pub(super) fn expr_as(&mut self, expr: &'p ast::Expr, ty: &Type) -> Checked<Expr> {
        let value = self.expr_for(expr, Target::Required(ty))?;
        self.coerce(value, ty)
    }

    pub(super) fn expr_for(&mut self, expr: &'p ast::Expr, target: Target) -> Checked<Expr> {
        match (&*expr.without_parens().kind, target.ty()) {
            (ExprKind::Switch(switch), _) => self.switch_expression(switch, target, expr.line),
            (ExprKind::ArrayLiteral(None, elements), Some(ty)) => {
                self.array_literal(ty.clone(), elements, expr.line)
            }
            _ => {
                let operand = self.prepare(expr)?;
                self.complete(operand, target)
            }
        }
    }

    /// Checks an expression whose value is dropped.
    pub(super) fn effect(&mut self, expr: &'p ast::Expr) -> Checked<Expr> {
        match &*expr.kind {
            ExprKind::Increment { place, op, .. } => {
                self.update(place, *op, None, false, expr.line)
            }
            _ => self.expr(expr).map(Expr::unnarrowed),
        }
    }

    pub(super) fn condition(&mut self, expr: &'p ast::Expr) -> Checked<Expr> {
        self.expr_as(expr, &Type::BOOLEAN)
    }

    pub(super) fn prepare_all(&mut self, all: &'p [ast::Expr]) -> Checked<Vec<Operand<'p>>> {
        all.iter().map(|expr| self.prepare(expr)).collect()
    }

    pub(super) fn prepare(&mut self, expr: &'p ast::Expr) -> Checked<Operand<'p>> {
        match &*expr.kind {
            ExprKind::Parens(inner) => self.prepare(inner),
            ExprKind::Lambda(_) | ExprKind::MethodRef(..) => Ok(Operand::Functional(expr)),
            ExprKind::Call(call) => self.call(call, expr.line),
            ExprKind::New(new) => self.creation(new, expr.line),
            ExprKind::Conditional(condition, a, b) => self.conditional(condition, a, b),
            ExprKind::Binary(op, a, b) => self.operation(*op, a, b, expr.line).map(Operand::Typed),
            _ => self.standalone(expr).map(Operand::Typed),
        }
    }

    pub(super) fn complete(&mut self, operand: Operand<'p>, target: Target) -> Checked<Expr> {
        match operand {
            Operand::Typed(expr) => Ok(expr),
            Operand::Functional(expr) => self.functional(expr, target),
            Operand::Generic(invocation, _) => self.invoke(*invocation, target),
            Operand::Conditional(source, condition, branches) => {
                let [a, b] = *branches;
                let a = self.assuming(source, true, |checker| checker.complete(a, target))?;
                let b = self.assuming(source, false, |checker| checker.complete(b, target))?;
                // With a generic call in it, the choice is not numeric: each value meets the target alone.
                let [a, b] = match target.ty() {
                    Some(ty @ Type::Prim(_)) => [self.coerce(a, ty)?, self.coerce(b, ty)?],
                    Some(_) => {
                        let [a, b] = [self.boxed(a), self.boxed(b)];
                        let ty = self.program.least_upper_bound(&a.ty, &b.ty);
                        [self.coerce(a.inferred(), &ty)?, self.coerce(b.inferred(), &ty)?]
                    }
                    None => [a, b],
                };
                self.choice(condition, a, b)
            }
        }
    }

    fn operation(
        &mut self,
        op: BinaryOp,
        a: &'p ast::Expr,
        b: &'p ast::Expr,
        line: u32,
    ) -> Checked<Expr> {
        let left = self.expr(a)?;
        let right = match op {
            BinaryOp::And | BinaryOp::Or => {
                self.assuming(a, op == BinaryOp::And, |checker| checker.expr(b))?
            }
            _ => self.expr(b)?,
        };
        self.binary(op, left, right, line)
    }

    /// An expression whose type does not depend on its context.
    fn standalone(&mut self, expr: &'p ast::Expr) -> Checked<Expr> {
        let line = expr.line;
        match &*expr.kind {
            ExprKind::Literal(prim, value) => Ok(Expr::prim(*prim, *value, line)),
            ExprKind::String(text) => {
                let constant = Kind::Constant(Constant::String(text.clone()));
                Ok(Expr::new(constant, self.string_type(), line))
            }
            ExprKind::Null => Ok(Expr::null(line)),
            ExprKind::Name(_) | ExprKind::Select(..) | ExprKind::Type(_) => {
                let meaning = self.meaning(expr)?;
                self.value_of(meaning, line)
            }
            ExprKind::This(qualifier) => self.qualified_this(qualifier.as_ref(), line),
            ExprKind::Super(qualifier) => self.qualified_super(qualifier.as_ref(), line),
            ExprKind::ClassLiteral(written) => self.class_literal(written.as_ref(), line),
            ExprKind::Index(array, index) => self.element(array, index, line),
            ExprKind::NewArray(written, lengths) => self.new_array(written, lengths, line),
            ExprKind::ArrayLiteral(Some(written), elements) => {
                self.array_literal(self.resolve(written)?, elements, line)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.expr(operand)?;
                self.unary(*op, operand, line)
            }
            ExprKind::Increment { place, op, is_postfix } => {
                self.update(place, *op, None, *is_postfix, line)
            }
            ExprKind::Assign(None, place, value) => self.assign(place, value),
            ExprKind::Assign(Some(op), place, value) => {
                self.update(place, *op, Some(value), false, line)
            }
            ExprKind::Cast(types, operand) => self.cast_expression(types, operand, line),
            ExprKind::InstanceOf(operand, written, name) => {
                self.instance_of(expr, operand, written, name.as_ref())
            }
            ExprKind::Switch(switch) => self.switch_expression(switch, Target::None, line),
            ExprKind::Delegate { .. } => Err(error(line, message!("java.late-delegate"))),
            _ => Err(error(line, message!("java.needs-type"))),
        }
    }

    fn qualified_this(&mut self, qualifier: Option<&TypeRef>, line: u32) -> Checked<Expr> {
        let Some(written) = qualifier else { return self.this(line) };
        let class = self.program.erase(&self.resolve(written)?);
        self.instance(class, &format!("{written}.this"), line)
    }

    /// The object, with the type of its superclass or of the interface that is named.
    fn qualified_super(&mut self, qualifier: Option<&TypeRef>, line: u32) -> Checked<Expr> {
        let program = self.program;
        let named = qualifier.map(|written| self.resolve(written)).transpose()?;
        let (this, parent) = match named.map(|ty| program.erase(&ty)) {
            Some(interface) if program.is_interface(interface) => {
                (self.this(line)?, Some(interface))
            }
            named => {
                let class = named.unwrap_or(self.class());
                (self.instance(class, "super", line)?, program.superclass(class))
            }
        };
        let ty = parent.and_then(|parent| program.as_super(&this.ty, parent));
        let ty = ty.ok_or_else(|| error(line, message!("java.unexpected", found = "super")))?;
        Ok(this.typed(ty))
    }

    fn class_literal(&self, written: Option<&TypeRef>, line: u32) -> Checked<Expr> {
        let program = self.program;
        let ty = self.resolve(written.ok_or_else(|| unsupported(line, "void.class"))?)?;
        let literal = Type::Class(program.known().class, [program.box_type(&ty)].into());
        Ok(Expr::new(Kind::Class(program.erase(&ty)), literal, line).written())
    }

    fn element(&mut self, array: &'p ast::Expr, index: &'p ast::Expr, line: u32) -> Checked<Expr> {
        let array = self.expr(array)?;
        let index = self.expr_as(index, &Type::INT)?;
        let element = self.element_type(&array.ty, line)?;
        Ok(Expr::new(Kind::Element(array, index), element, line))
    }

    fn element_type(&self, array: &Type, line: u32) -> Checked<Type> {
        match array {
            Type::Array(element) => Ok((**element).clone()),
            Type::Unknown => Err(self.unknown_member(array, "[]", false, line)),
            _ => Err(error(line, message!("java.not-an-array", ty = self.program.show(array)))),
        }
    }

    fn new_array(
        &mut self,
        written: &TypeRef,
        lengths: &'p [ast::Expr],
        line: u32,
    ) -> Checked<Expr> {
        let ty = self.resolve(written)?;
        let mut element = &ty;
        while let Type::Array(inner) = element {
            element = inner;
        }
        let is_generic = matches!(element, Type::Var(_))
            || element.args().iter().any(|arg| matches!(arg, Type::Class(..)));
        if is_generic
            && self.is_own()
            && (written.to_string().contains('<') || element.args().is_empty())
        {
            return Err(error(line, message!("java.generic-array", ty = self.program.show(&ty))));
        }
        let lengths = lengths.iter().map(|length| self.expr_as(length, &Type::INT));
        let lengths = lengths.collect::<Checked<_>>()?;
        Ok(Expr::new(Kind::NewArray(self.program.erase(&ty), lengths), ty, line))
    }

    fn array_literal(&mut self, ty: Type, elements: &'p [ast::Expr], line: u32) -> Checked<Expr> {
        let element = self.element_type(&ty, line)?;
        let elements = elements.iter().map(|value| self.expr_as(value, &element));
        let elements = elements.collect::<Checked<_>>()?;
        Ok(Expr::new(Kind::ArrayLiteral(self.program.erase(&ty), elements), ty, line))
    }

    fn cast_expression(
        &mut self,
        types: &[TypeRef],
        operand: &'p ast::Expr,
        line: u32,
    ) -> Checked<Expr> {
        let types = types.iter().map(|written| self.resolve(written));
        let types = types.collect::<Checked<Vec<_>>>()?;
        let ty = match &types[..] {
            [ty] => ty.clone(),
            _ => Type::Intersection(types.as_slice().into()),
        };
        let value = match self.prepare(operand)? {
            functional @ Operand::Functional(_) => {
                self.complete(functional, Target::Required(&ty))?
            }
            operand => self.complete(operand, Target::None)?,
        };
        let value = types.iter().try_rfold(value, |value, ty| self.cast(value, ty, line))?;
        Ok(value.typed(ty).written())
    }

    fn instance_of(
        &mut self,
        whole: &'p ast::Expr,
        operand: &'p ast::Expr,
        written: &TypeRef,
        name: Option<&Name>,
    ) -> Checked<Expr> {
        let (value, ty, line) = (self.expr(operand)?, self.resolve(written)?, whole.line);
        if !self.may_be(&value.ty, &ty) {
            return Err(self.mismatch(&value.ty, &ty, line));
        }
        let mut value = value.unnarrowed();
        if let Some(name) = name {
            let local = self.add_local(name.clone(), ty.clone());
            self.function.undeclared.push(local);
            self.function.patterns.push((whole, local));
            // Until the test has passed, the variable is not in scope and may hold any object.
            value = Expr::new(Kind::Local(local), ty.clone(), line).assign(value);
        }
        Ok(Expr::new(Kind::InstanceOf(value, self.program.erase(&ty)), Type::BOOLEAN, line))
    }

    fn conditional(
        &mut self,
        source: &'p ast::Expr,
        a: &'p ast::Expr,
        b: &'p ast::Expr,
    ) -> Checked<Operand<'p>> {
        let condition = self.condition(source)?;
        let a = self.assuming(source, true, |checker| checker.prepare(a))?;
        let b = self.assuming(source, false, |checker| checker.prepare(b))?;
        let waits = [&a, &b].iter().any(|branch| !matches!(branch, Operand::Typed(_)));
        let whole = Operand::Conditional(source, condition, Box::new([a, b]));
        if waits { Ok(whole) } else { self.complete(whole, Target::None).map(Operand::Typed) }
    }

    fn choice(&self, condition: Expr, a: Expr, b: Expr) -> Checked<Expr> {
        let ty = self.common_type(&[&a, &b]);
        let [a, b] = [self.coerce(a.inferred(), &ty)?, self.coerce(b.inferred(), &ty)?];
        Ok(match condition.value() {
            Some(holds) if a.constant().is_some() && b.constant().is_some() => {
                if holds.bool() {
                    a
                } else {
                    b
                }
            }
            _ => condition.wrap(ty, |condition| Kind::Conditional(condition, a, b)),
        })
    }

    /// The type of a choice between these values.
    pub(super) fn common_type(&self, values: &[&Expr]) -> Type {
        let program = self.program;
        let Some(first) = values.first() else { return program.object_type() };
        if values.iter().all(|value| value.ty == first.ty) {
            return first.ty.clone();
        }
        let prims = values.iter().map(|value| program.unboxed(&value.ty));
        if let Some(prims) = prims.collect::<Option<Vec<_>>>() {
            let holds_all = |&to: &Prim| {
                let fits = |(value, from): (&&Expr, &Prim)| {
                    from.widens_to(to) || *from == Prim::Int && constant_fits(value, to)
                };
                (to >= Prim::Int || prims.contains(&to)) && values.iter().zip(&prims).all(fits)
            };
            if let Some(prim) = Prim::ALL.into_iter().find(holds_all) {
                return Type::Prim(prim);
            }
        }
        let types = values.iter().map(|value| program.box_type(&value.ty));
        types.fold(Type::Null, |common, ty| program.least_upper_bound(&common, &ty))
    }
}
