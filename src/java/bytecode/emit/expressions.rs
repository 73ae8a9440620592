//! The instructions for expressions.

use super::statements::Exit;
use super::{Emitter, Mark};
use crate::java::bytecode::{Arithmetic, CallSite, Op, Reg};
use crate::java::check::tree::{Constant, Dispatch, Expr, Kind};
use crate::java::program::Type;
use crate::java::syntax::ast::flag;
use crate::java::{ClassId, MethodId, Value};
use std::rc::Rc;

/// A whole number, a boolean or null that fits into an instruction, with room to add one.
fn small_constant(expr: &Expr) -> Option<i32> {
    let Kind::Constant(Constant::Prim(value)) = *expr.kind else { return None };
    i32::try_from(value.long()).ok().filter(|&number| number != i32::MIN && number != i32::MAX)
}

impl<'a> Emitter<'a> {
    pub(super) fn literal(&self, text: &Rc<[u16]>) -> u32 {
        self.program.literals.push(Box::new(text.clone()));
        self.program.literals.len() as u32 - 1
    }

    pub(super) fn effect(&mut self, expr: &'a Expr) {
        self.scoped(|emitter| {
            emitter.operand(expr);
        });
    }

    /// Returns a register with the value, which may be a variable's own. It stays taken until the
    /// scope ends.
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Reg {
        match &*expr.kind {
            Kind::Local(local) | Kind::Snapshot(local) => self.registers[*local],
            Kind::Assign(place, value) => self.assign(place, value),
            Kind::Cast(class, value) | Kind::Narrow(class, value) => {
                let (register, test) = (self.operand(value), self.code.add_test(*class));
                self.push(Op::Cast(register, test), expr.line);
                register
            }
            Kind::Let(local, value, body) => {
                self.registers[*local] = self.operand_before(value, &[body]);
                self.operand(body)
            }
            Kind::Sequence(effects, last) => {
                effects.iter().for_each(|effect| self.effect(effect));
                self.operand(last)
            }
            _ => self.copy_of(expr),
        }
    }

    fn copy_of(&mut self, expr: &'a Expr) -> Reg {
        let register = self.allocate();
        self.compute(expr, register);
        register
    }

    /// An operand whose value must outlast the evaluation of others.
    fn operand_before(&mut self, expr: &'a Expr, later: &[&Expr]) -> Reg {
        let top = self.top;
        let register = self.operand(expr);
        if usize::from(register) >= top || !later.iter().any(|later| later.may_assign_local()) {
            return register;
        }
        let copy = self.allocate();
        self.push(Op::Move(copy, register), expr.line);
        copy
    }

    fn operands(&mut self, a: &'a Expr, b: &'a Expr) -> (Reg, Reg) {
        (self.operand_before(a, &[b]), self.operand(b))
    }

    /// Computes the values into consecutive registers, and returns the first.
    fn arguments(&mut self, values: &'a [Expr]) -> Reg {
        let first = self.top as Reg;
        for value in values {
            self.copy_of(value);
        }
        first
    }

    /// Writes the value to a register, and only as its last action, since the expression may read it.
    pub(super) fn compute(&mut self, expr: &'a Expr, to: Reg) {
        let top = self.top;
        if let Some(op) = self.last_op(expr, to) {
            self.push(op, expr.line);
        }
        self.top = top;
    }

    /// Emits all but the instruction that gives the value, and returns that one if it is needed.
    fn last_op(&mut self, expr: &'a Expr, to: Reg) -> Option<Op> {
        let moved = |from: Reg| (from != to).then_some(Op::Move(to, from));
        Some(match &*expr.kind {
            Kind::Constant(Constant::Prim(value)) => Op::Const(to, *value),
            Kind::Constant(Constant::String(text)) => Op::String(to, self.literal(text)),
            Kind::Field(object, slot) => Op::GetField(to, self.operand(object), *slot),
            Kind::Static(class, index) => Op::GetStatic(to, *class, *index),
            Kind::Element(array, index) => {
                let (array, index) = self.operands(array, index);
                Op::GetElement(to, array, index)
            }
            Kind::Length(array) => Op::Length(to, self.operand(array)),
            Kind::Class(class) => Op::Class(to, *class),
            Kind::Call(dispatch, method, args) => self.call(*dispatch, *method, args, to),
            Kind::Allocate(class, size) => Op::New(to, *class, *size as u16),
            Kind::NewArray(class, lengths) => {
                Op::NewArray(to, *class, self.arguments(lengths), lengths.len() as u16)
            }
            Kind::ArrayLiteral(class, elements) => {
                Op::Move(to, self.array_literal(*class, elements, expr.line))
            }
            Kind::Arithmetic(operator, a, b) => self.arithmetic(*operator, a, b, to),
            Kind::Convert(from, prim, value) => Op::Convert(to, self.operand(value), *from, *prim),
            Kind::Box(prim, value) => Op::Box(to, self.operand(value), *prim),
            Kind::InstanceOf(value, class) => {
                Op::InstanceOf(to, self.operand(value), self.code.add_test(*class))
            }
            Kind::Concat(parts) => {
                let first = self.arguments(parts);
                self.code.concatenations.push(parts.iter().map(|part| part.ty.prim()).collect());
                Op::Concat(to, first, self.code.concatenations.len() as u32 - 1)
            }
            Kind::Not(_) | Kind::And(..) | Kind::Or(..) => {
                self.choose(expr, |emitter, outcome| {
                    emitter.push(Op::Const(to, outcome.into()), expr.line);
                });
                return None;
            }
            Kind::Conditional(condition, a, b) => {
                self.choose(condition, |it, outcome| it.compute(if outcome { a } else { b }, to));
                return None;
            }
            Kind::Switch(switch) => {
                let result = self.allocate();
                self.exits.push(Exit::Yielding(switch, result));
                self.switch(switch);
                self.exits.pop();
                Op::Move(to, result)
            }
            Kind::Local(_)
            | Kind::Snapshot(_)
            | Kind::Assign(..)
            | Kind::Cast(..)
            | Kind::Narrow(..)
            | Kind::Let(..)
            | Kind::Sequence(..) => return moved(self.operand(expr)),
        })
    }

    fn choose(&mut self, condition: &'a Expr, mut branch: impl FnMut(&mut Self, bool)) {
        let (if_false, end) = (self.new_mark(), self.new_mark());
        self.jump_if(condition, false, if_false);
        branch(self, true);
        self.push(Op::Jump(end), condition.line);
        self.place(if_false);
        branch(self, false);
        self.place(end);
    }

    fn assign(&mut self, place: &'a Expr, value: &'a Expr) -> Reg {
        let (op, from) = match &*place.kind {
            Kind::Field(object, slot) => {
                let (object, from) = self.operands(object, value);
                (Op::SetField(object, *slot, from), from)
            }
            Kind::Static(class, index) => {
                let from = self.operand(value);
                (Op::SetStatic(from, *class, *index), from)
            }
            Kind::Element(array, index) => {
                let register = self.operand_before(array, &[index, value]);
                let (index, from) = self.operands(index, value);
                if self.may_be_narrower(&place.ty) && value.ty != Type::Null {
                    let test = self.code.add_test(self.program.erase(&array.ty));
                    self.push(Op::CheckStore(register, from, test), place.line);
                }
                (Op::SetElement(register, index, from), from)
            }
            _ => {
                let register = self.operand(place);
                self.compute(value, register);
                self.reveal(register);
                return register;
            }
        };
        self.push(op, place.line);
        from
    }

    /// Whether an array of this element type may really be one of a subclass.
    fn may_be_narrower(&self, element: &Type) -> bool {
        element.is_reference()
            && !self.program.decl(self.program.erase(element)).modifiers.has(flag::FINAL)
    }

    fn call(&mut self, dispatch: Dispatch, method: MethodId, args: &'a [Expr], to: Reg) -> Op {
        let class = self.program.class_name(self.program.method_class(method));
        match (class, self.program.method_name(method), args) {
            ("java.lang.String", "length", [text]) => {
                return Op::StringLength(to, self.operand(text));
            }
            ("java.lang.String", "charAt", [text, index]) => {
                let (text, index) = self.operands(text, index);
                return Op::CharAt(to, text, index);
            }
            ("java.lang.Integer" | "java.lang.Long", "compare", [a, b]) => {
                let (a, b) = self.operands(a, b);
                return Op::Compare(to, a, b);
            }
            _ => {}
        }
        let first = self.arguments(args);
        let (owner, site) = (self.program.method_class(method), self.code.calls.len() as u32);
        self.code.calls.push(CallSite { method, owner, last: None.into() });
        match dispatch {
            Dispatch::Static => Op::CallStatic(to, first, site),
            Dispatch::Exact => Op::Call(to, first, site),
            Dispatch::Virtual => Op::CallVirtual(to, first, site),
        }
    }

    fn array_literal(&mut self, class: ClassId, elements: &'a [Expr], line: u32) -> Reg {
        let (array, index) = (self.allocate(), self.allocate());
        self.push(Op::Const(index, Value::from(elements.len() as i32)), line);
        self.push(Op::NewArray(array, class, index, 1), line);
        for (number, element) in (0_i32..).zip(elements) {
            self.scoped(|emitter| {
                let from = emitter.operand(element);
                emitter.push(Op::Const(index, Value::from(number)), element.line);
                emitter.push(Op::SetElement(array, index, from), element.line);
            });
        }
        array
    }

    fn arithmetic(&mut self, operator: Arithmetic, a: &'a Expr, b: &'a Expr, to: Reg) -> Op {
        match (operator, small_constant(b)) {
            (Arithmetic::AddInt, Some(b)) => return Op::AddIntConst(to, self.operand(a), b),
            (Arithmetic::SubInt, Some(b)) => return Op::AddIntConst(to, self.operand(a), -b),
            (Arithmetic::And, Some(b)) => return Op::AndConst(to, self.operand(a), b),
            _ => {}
        }
        let (a, b) = self.operands(a, b);
        match operator {
            Arithmetic::AddInt => Op::AddInt(to, a, b),
            Arithmetic::SubInt => Op::SubInt(to, a, b),
            _ => Op::Arithmetic(operator, to, a, b),
        }
    }

    /// Jumps if the condition has this outcome.
    pub(super) fn jump_if(&mut self, condition: &'a Expr, outcome: bool, target: Mark) {
        match (&*condition.kind, outcome) {
            (Kind::Not(inner), _) => self.jump_if(inner, !outcome, target),
            (Kind::And(a, b), false) | (Kind::Or(a, b), true) => {
                self.jump_if(a, outcome, target);
                self.jump_if(b, outcome, target);
            }
            (Kind::And(a, b) | Kind::Or(a, b), _) => {
                let decided = self.new_mark();
                self.jump_if(a, !outcome, decided);
                self.jump_if(b, outcome, target);
                self.place(decided);
            }
            _ => self.scoped(|emitter| {
                let op = emitter.comparison(condition, outcome, target).unwrap_or_else(|| {
                    let jump = if outcome { Op::JumpNeConst } else { Op::JumpEqConst };
                    jump(emitter.operand(condition), 0, target)
                });
                emitter.push(op, condition.line);
            }),
        }
    }

    /// The jump for a comparison of whole numbers or references.
    fn comparison(&mut self, condition: &'a Expr, outcome: bool, target: Mark) -> Option<Op> {
        use Arithmetic::{Eq, Ge, Gt, Le, Lt, Ne};
        let Kind::Arithmetic(operator, a, b) = &*condition.kind else { return None };
        let opposites = [(Eq, Ne), (Ne, Eq), (Lt, Ge), (Ge, Lt), (Gt, Le), (Le, Gt)];
        let opposite = opposites.into_iter().find(|pair| pair.0 == *operator)?.1;
        let operator = if outcome { *operator } else { opposite };
        if let Some(b) = small_constant(b) {
            let a = self.operand(a);
            return Some(match operator {
                Eq => Op::JumpEqConst(a, b, target),
                Ne => Op::JumpNeConst(a, b, target),
                Lt => Op::JumpLtConst(a, b, target),
                Le => Op::JumpLtConst(a, b + 1, target),
                Gt => Op::JumpGtConst(a, b, target),
                _ => Op::JumpGtConst(a, b - 1, target),
            });
        }
        let (a, b) = self.operands(a, b);
        Some(match operator {
            Eq => Op::JumpEq(a, b, target),
            Ne => Op::JumpNe(a, b, target),
            Lt => Op::JumpLt(a, b, target),
            Le => Op::JumpLe(a, b, target),
            Gt => Op::JumpLt(b, a, target),
            _ => Op::JumpLe(b, a, target),
        })
    }
}
