//! Unary and binary operators, assignments, and the folding of constants.

use super::Checker;
use super::fields::Meaning;
use super::tree::{Constant, Dispatch, Expr, Kind, LocalId};
use crate::java::bytecode::Arithmetic;
use crate::java::diagnostic::{Checked, Problem, error};
use crate::java::program::{Field, Type};
use crate::java::syntax::ast::{self, BinaryOp, ExprKind, UnaryOp, flag};
use crate::java::{Prim, vm};

/// The most characters that javac allows in a constant.
const LONGEST_CONSTANT: usize = 65_535;

fn arithmetic(operator: Arithmetic, a: Expr, b: Expr, result: Prim, line: u32) -> Expr {
    match a.value().zip(b.value()).and_then(|(a, b)| operator.apply(a, b)) {
        Some(value) => Expr::prim(result, value, line),
        None => Expr::new(Kind::Arithmetic(operator, a, b), Type::Prim(result), line),
    }
}

impl<'p> Checker<'p> {
    /// The type in which a number is computed with.
    fn promoted(&self, ty: &Type) -> Option<Prim> {
        let prim = self.program.unboxed(ty)?;
        Some(if prim == Prim::Boolean { prim } else { prim.max(Prim::Int) })
    }

    fn bad_operands(&self, symbol: &str, operands: &[&Type], line: u32) -> Box<Problem> {
        if operands.contains(&&Type::Unknown) {
            return self.unknown_member(&Type::Unknown, symbol, false, line);
        }
        let types = Vec::from_iter(operands.iter().map(|ty| self.program.show(ty)));
        let has_getter = |ty: &&Type| self.cure(ty, &Type::Prim(Prim::Double)) == "get";
        let message = message!("java.bad-operands", operator = symbol, types = types.join(", "));
        error(line, message.with("get", operands.iter().any(has_getter)))
    }

    pub(super) fn unary(&self, op: UnaryOp, operand: Expr, line: u32) -> Checked<Expr> {
        let (symbol, binary, other) = match op {
            UnaryOp::Plus => ("+", BinaryOp::Mul, 1),
            UnaryOp::Minus => ("-", BinaryOp::Mul, -1),
            UnaryOp::Complement => ("~", BinaryOp::Xor, -1),
            UnaryOp::Not => ("!", BinaryOp::Xor, 1),
        };
        let prim = self.promoted(&operand.ty);
        let prim = prim.filter(|&prim| (prim == Prim::Boolean) == (op == UnaryOp::Not));
        let Some((prim, operator)) = prim.and_then(|it| Some((it, Arithmetic::of(binary, it)?)))
        else {
            return Err(self.bad_operands(symbol, &[&operand.ty], line));
        };
        let operand = self.as_prim(operand, prim);
        if op == UnaryOp::Not && operand.value().is_none() {
            return Ok(Expr::new(Kind::Not(operand), Type::BOOLEAN, line));
        }
        Ok(arithmetic(
            operator,
            operand,
            Expr::prim(Prim::Int, other, line).converted(prim),
            prim,
            line,
        ))
    }

    pub(super) fn binary(&self, op: BinaryOp, a: Expr, b: Expr, line: u32) -> Checked<Expr> {
        let has_values = a.ty != Type::Void && b.ty != Type::Void;
        if op == BinaryOp::Add && has_values && (self.is_string(&a.ty) || self.is_string(&b.ty)) {
            return Ok(self.concat(a, b, line));
        }
        let prims = self.promoted(&a.ty).zip(self.promoted(&b.ty));
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        if is_equality && (prims.is_none() || a.ty.is_reference() && b.ty.is_reference()) {
            return self.identity(op, a, b, line);
        }
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr);
        let operands = prims.and_then(|(left, right)| match () {
            _ if (left == Prim::Boolean) != (right == Prim::Boolean) => None,
            _ if is_shift => right.is_integral().then_some((left, right)),
            _ => Some((left.max(right), left.max(right))),
        });
        if let (BinaryOp::And | BinaryOp::Or, Some((Prim::Boolean, _))) = (op, operands) {
            let [a, b] = [a, b].map(|operand| self.as_prim(operand, Prim::Boolean));
            return Ok(match (op, a.value().is_some() && b.value().is_some()) {
                (BinaryOp::And, true) => arithmetic(Arithmetic::And, a, b, Prim::Boolean, line),
                (BinaryOp::And, false) => Expr::new(Kind::And(a, b), Type::BOOLEAN, line),
                (_, true) => arithmetic(Arithmetic::Or, a, b, Prim::Boolean, line),
                (_, false) => Expr::new(Kind::Or(a, b), Type::BOOLEAN, line),
            });
        }
        let Some(((left, right), operator)) =
            operands.and_then(|prims| Some((prims, Arithmetic::of(op, prims.0)?)))
        else {
            return Err(self.bad_operands(op.symbol(), &[&a.ty, &b.ty], line));
        };
        let result = if op.is_comparison() { Prim::Boolean } else { left };
        Ok(arithmetic(operator, self.as_prim(a, left), self.as_prim(b, right), result, line))
    }

    /// `==` or `!=` on references.
    fn identity(&self, op: BinaryOp, a: Expr, b: Expr, line: u32) -> Checked<Expr> {
        if let (Some(Constant::String(a)), Some(Constant::String(b))) = (a.constant(), b.constant())
        {
            return Ok(Expr::prim(Prim::Boolean, (a == b) == (op == BinaryOp::Eq), line));
        }
        let [left, right] = [&a.ty, &b.ty].map(|ty| self.program.box_type(ty));
        let prim = a.ty.prim().or(b.ty.prim());
        if !self.may_be(&left, &right) || prim.is_some() && [&left, &right].contains(&&Type::Null) {
            return Err(self.bad_operands(op.symbol(), &[&a.ty, &b.ty], line));
        }
        if let Some(prim) = prim {
            return self.binary(op, self.as_prim(a, prim), self.as_prim(b, prim), line);
        }
        let operator = if op == BinaryOp::Eq { Arithmetic::Eq } else { Arithmetic::Ne };
        Ok(Expr::new(
            Kind::Arithmetic(operator, a.unnarrowed(), b.unnarrowed()),
            Type::BOOLEAN,
            line,
        ))
    }

    fn concat(&self, a: Expr, b: Expr, line: u32) -> Expr {
        if let Some((mut text, rest)) = constant_text(&a).zip(constant_text(&b))
            && text.len() + rest.len() <= LONGEST_CONSTANT
        {
            text.extend(rest);
            return Expr::new(
                Kind::Constant(Constant::String(text.into())),
                self.string_type(),
                line,
            );
        }
        let known = self.program.known();
        let mut parts = Vec::new();
        for mut part in [a, b] {
            let to_string = match part.ty.prim() {
                Some(Prim::Float) => Some((known.string, "valueOf(float)")),
                Some(Prim::Double) => Some((known.string, "valueOf(double)")),
                None if !self.is_string(&part.ty) => Some((known.vm, "text(Object)")),
                _ => None,
            };
            match (to_string, &mut *part.kind) {
                (Some((class, name)), _) => {
                    let method = self.library_method(class, name);
                    let call = Kind::Call(Dispatch::Static, method, vec![part]);
                    parts.push(Expr::new(call, self.string_type(), line));
                }
                (None, Kind::Concat(inner)) => parts.append(inner),
                (None, _) => parts.push(part),
            }
        }
        Expr::new(Kind::Concat(parts), self.string_type(), line)
    }

    pub(super) fn assign(&mut self, place: &'p ast::Expr, value: &'p ast::Expr) -> Checked<Expr> {
        let place = self.place(place, false)?;
        let value = self.expr_as(value, &place.ty)?;
        Ok(place.assign(value))
    }

    /// A compound assignment, or with no operand `++` or `--`. It gives the old value if asked to.
    pub(super) fn update(
        &mut self,
        place: &'p ast::Expr,
        op: BinaryOp,
        operand: Option<&'p ast::Expr>,
        gives_old: bool,
        line: u32,
    ) -> Checked<Expr> {
        let mut place = self.place(place, true)?;
        let mut temporaries = Vec::new();
        match &mut *place.kind {
            Kind::Field(object, _) => self.evaluate_once(object, &mut temporaries),
            Kind::Element(array, index) => {
                self.evaluate_once(array, &mut temporaries);
                self.evaluate_once(index, &mut temporaries);
            }
            _ => {}
        }
        let mut old = place.clone();
        if gives_old {
            self.evaluate_once(&mut old, &mut temporaries);
        }
        let operand = match operand {
            Some(operand) => self.expr(operand)?,
            None if self.promoted(&place.ty).is_some() => Expr::prim(Prim::Int, 1, line),
            None => return Err(self.bad_operands(&op.symbol().repeat(2), &[&place.ty], line)),
        };
        let mut new = self.binary(op, old.clone(), operand, line)?;
        if let Some(prim) = self.program.unboxed(&place.ty).filter(|_| new.ty.prim().is_some()) {
            new = new.converted(prim);
        }
        let new = self.coerce(new, &place.ty)?;
        let assignment = place.assign(new);
        let result = if gives_old { old.after(vec![assignment]) } else { assignment };
        Ok(temporaries.into_iter().rfold(result, |body, (local, value)| body.within(local, value)))
    }

    /// Replaces an expression by a temporary that holds its value.
    fn evaluate_once(&mut self, expr: &mut Expr, temporaries: &mut Vec<(LocalId, Expr)>) {
        if matches!(*expr.kind, Kind::Local(id) if &*self.function.locals[id].name == "this") {
            return;
        }
        let (local, read) = self.temporary(&expr.ty, expr.line);
        temporaries.push((local, std::mem::replace(expr, read)));
    }

    /// What an assignment writes to.
    fn place(&mut self, expr: &'p ast::Expr, is_update: bool) -> Checked<Expr> {
        let (expr, line) = (expr.without_parens(), expr.line);
        let is_final = |name: &str| Err(error(line, message!("java.final", name = name)));
        if let ExprKind::Name(name) = &*expr.kind
            && let Some((local, is_captured)) = self.find_local(name)
        {
            if local.is_final && (local.is_initialized || is_update) {
                return is_final(name);
            }
            if local.is_initialized || is_update || is_captured {
                local.is_reassigned.set(true);
            }
        }
        let captured_uses = self.captured_uses.len();
        let variable = match &*expr.kind {
            ExprKind::Name(name) if !is_update => self.variable(name, line)?,
            _ => None,
        };
        match (variable.map_or_else(|| self.meaning(expr), Ok)?, &*expr.kind) {
            (Meaning::Field(field, object), _) => {
                if field.decl.modifiers.has(flag::FINAL) && !self.may_set_final(field, &object) {
                    return is_final(&field.decl.name);
                }
                self.assigned_finals.extend(field.decl.modifiers.has(flag::FINAL).then_some(field));
                Ok(self.field_place(field, object, line))
            }
            (Meaning::Value(value), ExprKind::Name(_) | ExprKind::Index(..))
                if value.constant().is_none() =>
            {
                if let (ExprKind::Name(_), Some(captured)) =
                    (&*expr.kind, self.captured_uses.get(captured_uses))
                {
                    captured.2.set(true);
                }
                Ok(value)
            }
            (meaning, _) => {
                self.value_of(meaning, line)?;
                Err(error(line, message!("java.not-a-variable")))
            }
        }
    }

    fn may_set_final(&self, field: &Field, object: &Option<Expr>) -> bool {
        let is_initializing = self.function.method.is_some_and(|method| {
            self.program.method_name(method)
                == if field.is_static() { "<clinit>" } else { "<init>" }
        });
        let is_blank = field.decl.init.is_none() && (field.is_static() || object.is_some());
        !self.is_own() || is_initializing && is_blank && field.class == self.class()
    }
}

/// The text of a constant in a string. Real numbers are left to the library.
fn constant_text(expr: &Expr) -> Option<Vec<u16>> {
    match expr.constant()? {
        Constant::String(text) => Some(text.to_vec()),
        &Constant::Prim(value) => {
            let mut text = Vec::new();
            vm::append_prim(&mut text, expr.ty.prim().filter(|&prim| prim <= Prim::Long)?, value);
            Some(text)
        }
    }
}
