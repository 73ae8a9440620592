//! The interpreter's loop. It does the common case of each frequent instruction in place, and
//! leaves all else to `operations.rs`.

use super::heap::Body;
use super::{Env, Event, Frame, NativeCode, Result, Stop};
use crate::java::bytecode::{Accessor, Code, Op, Reg};
use crate::java::{Program, Value};

const MOST_NATIVE_ARGUMENTS: usize = 12;

/// What a call costs in fuel, besides the callee's loops.
const CALL_FUEL: i64 = 20;

impl Env<'_> {
    /// Runs until a frame that Rust entered returns, or until something stops it.
    pub(super) fn interpret<const IS_TRACING: bool>(&mut self, program: &Program) -> Result<Value> {
        let mut depth = self.vm.frames.len() - 1;
        let Frame { code, pc, base, .. } = self.vm.frames[depth];
        let (mut code, mut pc, mut base) = (program.code(code), pc as usize, base as usize);
        loop {
            let op = self.run_simple::<IS_TRACING>(code, &mut pc, base)?;
            self.vm.frames[depth].pc = pc as u32;
            let (result, first, target) = match op {
                Op::CallVirtual(result, first, site) => {
                    let site = &code.calls[site as usize];
                    let this = self.vm.stack[base + usize::from(first)].object();
                    let class = self.vm.heap.get(this).ok_or(Stop::NULL_POINTER)?.class;
                    match site.last.get() {
                        Some((last, target)) if last == class => (result, first, target),
                        _ => {
                            let target = self.linked(program.virtual_code(class, site.method))?;
                            site.last.set(Some((class, target)));
                            (result, first, target)
                        }
                    }
                }
                Op::Call(result, first, site) | Op::CallStatic(result, first, site) => {
                    let site = &code.calls[site as usize];
                    if matches!(op, Op::Call(..)) {
                        if self.vm.stack[base + usize::from(first)] == Value::NULL {
                            return Err(Stop::NULL_POINTER);
                        }
                    } else if !self.vm.is_ready(site.owner) {
                        self.initialize(site.owner)?;
                    }
                    match site.last.get() {
                        Some((_, target)) => (result, first, target),
                        None => {
                            let target = self.linked(program.code_of(site.method))?;
                            site.last.set(Some((site.owner, target)));
                            (result, first, target)
                        }
                    }
                }
                Op::Return(register) => {
                    if IS_TRACING && code.source.is_some() {
                        self.host.event(self.vm, Event::Leave(code.method))?;
                    }
                    let value = self.vm.stack[base + usize::from(register)];
                    if self.vm.frames.pop().is_none_or(|frame| frame.is_entry) {
                        return Ok(value);
                    }
                    depth -= 1;
                    let caller = self.vm.frames[depth];
                    (code, pc, base) =
                        (program.code(caller.code), caller.pc as usize, caller.base as usize);
                    self.vm.stack[base + usize::from(caller.result)] = value;
                    continue;
                }
                Op::Burn(_) if self.vm.fuel >= 0 => {
                    self.end_leg(true)?;
                    continue;
                }
                _ => {
                    self.operate(op, code, base)?;
                    continue;
                }
            };
            let (callee, callee_base) = (program.code(target), base + usize::from(first));
            if let Some(accessor) = callee.accessor {
                let vm = &mut *self.vm;
                let this = vm.stack[callee_base].object();
                match accessor {
                    Accessor::Getter(slot) => {
                        vm.stack[base + usize::from(result)] = vm.get(this, slot);
                    }
                    Accessor::Setter(slot) => vm.set(this, slot, vm.stack[callee_base + 1]),
                }
                continue;
            }
            self.vm.frames[depth].result = result;
            self.vm.fuel -= CALL_FUEL;
            if self.vm.fuel < 0 {
                return Err(Stop::OutOfFuel);
            }
            if callee.native.is_some() {
                self.vm.stack[base + usize::from(result)] =
                    self.call_native(callee, callee_base)?;
                continue;
            }
            if callee.source.is_some() && self.vm.count_call() {
                self.end_leg(false)?;
            }
            if !self.vm.has_room(callee_base + callee.registers) {
                self.vm.grow_stack(callee_base + callee.registers)?;
            }
            (code, pc, base) = (callee, callee.entry as usize, callee_base);
            self.vm.frames.push(Frame {
                code: target,
                pc: code.entry,
                base: base as u32,
                result: 0,
                is_entry: false,
            });
            depth += 1;
            if IS_TRACING && code.source.is_some() {
                self.host.event(self.vm, Event::Enter(code.method))?;
            }
        }
    }

    #[inline(always)]
    pub(super) fn call_native(&mut self, code: &Code, base: usize) -> Result<Value> {
        if self.vm.heap.wants_collection() {
            self.vm.collect()?;
        }
        let mut buffer = [Value::NULL; MOST_NATIVE_ARGUMENTS];
        let args = &mut buffer[..code.arguments.min(MOST_NATIVE_ARGUMENTS)];
        // A copy of a fixed size is a few moves, and one of any size is a call.
        match (args.len(), self.vm.stack[base..].first_chunk::<4>()) {
            (..=4, Some(values)) => buffer[..4].copy_from_slice(values),
            (count, _) => args.copy_from_slice(&self.vm.stack[base..base + count]),
        }
        let (args, depth) =
            (&buffer[..code.arguments.min(MOST_NATIVE_ARGUMENTS)], self.vm.frames.len());
        let result = match code.native {
            Some(NativeCode::Rust(native)) => native(self, args),
            Some(NativeCode::Host(id)) => self.host.native(self.vm, id, args),
            None => Err(Stop::Host),
        };
        // Frames are left over if the native's own call was suspended, which it cannot take up again.
        if self.vm.frames.len() != depth {
            return Err(self.refuse(message!("java.cannot-pause")));
        }
        result
    }

    /// Runs instructions that need only registers and the heap, and returns the first that needs
    /// more: a call, an allocation, or the uncommon case of any other.
    #[inline(always)]
    fn run_simple<const IS_TRACING: bool>(
        &mut self,
        code: &Code,
        next: &mut usize,
        base: usize,
    ) -> Result<Op> {
        let (ops, mut pc) = (&code.ops[..], *next);
        loop {
            if IS_TRACING && let (Some(source), Some(line)) = (code.source, code.lines[pc].step) {
                if let Some(frame) = self.vm.frames.last_mut() {
                    frame.pc = pc as u32 + 1;
                }
                self.host.event(self.vm, Event::Line { source, line })?;
            }
            let vm = &mut *self.vm;
            let (registers, heap) = (&mut vm.stack[base..], &mut vm.heap);
            loop {
                let op = &ops[pc];
                pc += 1;
                macro_rules! r {
                    ($register:expr) => {
                        registers[usize::from($register as Reg)]
                    };
                }
                macro_rules! or_leave {
                    ($option:expr) => {
                        match $option {
                            Some(value) => value,
                            None => {
                                *next = pc;
                                return Ok(*op);
                            }
                        }
                    };
                }
                macro_rules! jump_if {
                    ($condition:expr, $target:expr) => {
                        if $condition {
                            pc = $target as usize;
                            // The hint keeps this a branch. As a conditional move, it stalls the next fetch.
                            std::hint::black_box(());
                        }
                    };
                }
                let string = |value: Value| match heap.body(value.object()) {
                    Some(Body::String(chars)) => Some(chars),
                    _ => None,
                };
                let passes = |value: Value, test: u32| {
                    heap.get(value.object())
                        .map(|object| object.class == code.tests[test as usize].passed.get())
                };
                match *op {
                    Op::Move(to, from) => r!(to) = r!(from),
                    Op::Const(to, value) => r!(to) = value,
                    Op::String(to, index) => {
                        r!(to) = (*or_leave!(
                            vm.literals.get(index as usize).filter(|string| !string.is_null())
                        ))
                        .into();
                    }
                    Op::Arithmetic(operator, to, a, b) => {
                        r!(to) = or_leave!(operator.apply(r!(a), r!(b)))
                    }
                    Op::AddInt(to, a, b) => r!(to) = r!(a).int().wrapping_add(r!(b).int()).into(),
                    Op::SubInt(to, a, b) => r!(to) = r!(a).int().wrapping_sub(r!(b).int()).into(),
                    Op::AddIntConst(to, a, b) => r!(to) = r!(a).int().wrapping_add(b).into(),
                    Op::AndConst(to, a, b) => r!(to) = (r!(a).long() & i64::from(b)).into(),
                    Op::Compare(to, a, b) => {
                        r!(to) = (r!(a).long().cmp(&r!(b).long()) as i32).into()
                    }
                    Op::Convert(to, a, from, prim) => r!(to) = from.convert(prim, r!(a)),
                    Op::Jump(target) => pc = target as usize,
                    Op::JumpEq(a, b, target) => jump_if!(r!(a) == r!(b), target),
                    Op::JumpNe(a, b, target) => jump_if!(r!(a) != r!(b), target),
                    Op::JumpLt(a, b, target) => jump_if!(r!(a).long() < r!(b).long(), target),
                    Op::JumpLe(a, b, target) => jump_if!(r!(a).long() <= r!(b).long(), target),
                    Op::JumpEqConst(a, b, target) => jump_if!(r!(a).long() == i64::from(b), target),
                    Op::JumpNeConst(a, b, target) => jump_if!(r!(a).long() != i64::from(b), target),
                    Op::JumpLtConst(a, b, target) => jump_if!(r!(a).long() < i64::from(b), target),
                    Op::JumpGtConst(a, b, target) => jump_if!(r!(a).long() > i64::from(b), target),
                    Op::JumpString(a, index, target) => {
                        jump_if!(
                            **or_leave!(string(r!(a))) == *vm.program.literals[index as usize],
                            target
                        );
                    }
                    Op::Finally(link, target) => {
                        (r!(link), pc) = ((pc as i32).into(), target as usize)
                    }
                    Op::EndFinally(link) => pc = r!(link).int() as usize,
                    Op::Burn(cost) => {
                        vm.fuel -= i64::from(cost);
                        if code.source.is_some() {
                            vm.turns_left -= 1;
                            or_leave!((vm.turns_left >= 0).then_some(()));
                        }
                        or_leave!((vm.fuel >= 0).then_some(()));
                    }
                    Op::GetField(to, object, slot) => {
                        r!(to) = or_leave!(heap.field(r!(object).object(), slot))
                    }
                    Op::SetField(object, slot, from) => {
                        or_leave!(heap.set_field(r!(object).object(), slot, r!(from)))
                    }
                    Op::GetStatic(to, class, index) => {
                        or_leave!(
                            vm.class_states
                                .get(class.0 as usize)
                                .filter(|&&state| state == super::ClassState::Ready)
                        );
                        r!(to) = vm.statics[index as usize];
                    }
                    Op::Length(to, array) => {
                        r!(to) = (or_leave!(heap.body(r!(array).object()).and_then(Body::length))
                            as i32)
                            .into();
                    }
                    Op::GetElement(to, array, index) => {
                        r!(to) = or_leave!(heap.element(r!(array).object(), r!(index)))
                    }
                    Op::SetElement(array, index, from) => {
                        or_leave!(heap.set_element(r!(array).object(), r!(index), r!(from)));
                    }
                    Op::CheckStore(array, _, test) => {
                        or_leave!(passes(r!(array), test).filter(|&passes| passes));
                    }
                    Op::StringLength(to, a) => {
                        r!(to) = (or_leave!(string(r!(a))).len() as i32).into()
                    }
                    Op::CharAt(to, a, index) => {
                        let index = r!(index).int() as u32 as usize;
                        r!(to) =
                            (*or_leave!(string(r!(a)).and_then(|chars| chars.get(index)))).into();
                    }
                    Op::Cast(a, test) => {
                        or_leave!(passes(r!(a), test).unwrap_or(true).then_some(()))
                    }
                    Op::InstanceOf(to, a, test) => {
                        r!(to) = or_leave!(passes(r!(a), test).filter(|&passes| passes)).into()
                    }
                    _ => or_leave!(None),
                }
                if IS_TRACING {
                    break;
                }
            }
        }
    }
}
