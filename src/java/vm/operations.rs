//! The instructions that allocate, and the uncommon cases of the others.

use super::heap::Body;
use super::{Env, Result, Stop, Vm};
use crate::java::bytecode::{ClassTest, Code, Op, Reg};
use crate::java::{Prim, Ref, Value};

/// What an allocation costs in fuel.
const ALLOCATION_FUEL: i64 = 5;

impl Env<'_> {
    #[inline(never)]
    pub(super) fn operate(&mut self, op: Op, code: &Code, base: usize) -> Result<()> {
        if self.heap.wants_collection() {
            self.collect()?;
        }
        self.fuel -= ALLOCATION_FUEL;
        let at = |register: Reg| base + usize::from(register);
        let (result, value) = match op {
            Op::New(to, class, size) => {
                if !self.is_ready(class) {
                    self.initialize(class)?;
                }
                (to, self.heap.allocate(class, Body::with_fields(size.into())).into())
            }
            Op::Box(to, from, prim) => (to, self.vm.boxed(prim, self.vm.stack[at(from)]).into()),
            Op::NewArray(to, class, first, count) => {
                let lengths = &self.stack[at(first)..at(first + count)];
                let array = match *lengths {
                    [length] => self.new_zeroed(class, &[length]),
                    _ => self.vm.new_zeroed(
                        class,
                        &Vec::from(&self.vm.stack[at(first)..at(first + count)]),
                    ),
                };
                (to, array?.into())
            }
            Op::Concat(to, first, parts) => {
                (to, self.concat(at(first), &code.concatenations[parts as usize])?.into())
            }
            Op::String(to, index) => (to, self.literal(index as usize)?.into()),
            Op::Class(to, class) => (to, self.class_object(class).into()),
            Op::GetStatic(to, class, index) => {
                self.initialize(class)?;
                (to, self.statics[index as usize])
            }
            Op::SetStatic(from, class, index) => {
                if !self.is_ready(class) {
                    self.initialize(class)?;
                }
                self.vm.statics[index as usize] = self.vm.stack[at(from)];
                return Ok(());
            }
            Op::InstanceOf(to, from, test) => {
                (to, self.passes(self.stack[at(from)].object(), &code.tests[test as usize]).into())
            }
            Op::Cast(from, test) => {
                let (object, test) = (self.stack[at(from)].object(), &code.tests[test as usize]);
                let class = self.class_of(object);
                return if self.passes(object, test) {
                    Ok(())
                } else {
                    Err(self.throw_class_cast(class, test.class))
                };
            }
            Op::CheckStore(array, from, _) => {
                return self.vm.check_store(
                    self.vm.stack[at(array)].object(),
                    self.vm.stack[at(from)].object(),
                );
            }
            Op::Native => (0, self.call_native(code, base)?),
            _ => return Err(self.fault(op, base)),
        };
        self.stack[at(result)] = value;
        Ok(())
    }
}

impl Vm {
    fn passes(&self, object: Ref, test: &ClassTest) -> bool {
        let passes = self.instance_of(object, test.class);
        if passes {
            test.passed.set(self.class_of(object));
        }
        passes
    }

    fn check_store(&mut self, array: Ref, object: Ref) -> Result<()> {
        let element = self.program.element_class(self.class_of(array)).ok_or(Stop::NULL_POINTER)?;
        if object.is_null() || self.instance_of(object, element) {
            return Ok(());
        }
        let name = self.program.class_name(self.class_of(object)).to_owned();
        Err(self.throw("java.lang.ArrayStoreException", &name))
    }

    /// Why a simple instruction could not be done.
    #[cold]
    fn fault(&mut self, op: Op, base: usize) -> Stop {
        let value = |register: Reg| self.stack[base + usize::from(register)];
        match op {
            Op::Throw(exception) => Stop::Throw(value(exception).object()),
            Op::Burn(_) => Stop::OutOfFuel,
            Op::Arithmetic(..) => self.throw("java.lang.ArithmeticException", "/ by zero"),
            Op::GetElement(_, array, index) | Op::SetElement(array, index, _) => {
                let Ok(length) = self.array_length(value(array).object()) else {
                    return Stop::NULL_POINTER;
                };
                let message =
                    format!("Index {} out of bounds for length {length}", value(index).int());
                self.throw("java.lang.ArrayIndexOutOfBoundsException", &message)
            }
            Op::CharAt(_, string, index) if value(string) != Value::NULL => {
                // The JDK keeps Latin-1 strings in another form, whose code has other words.
                let (chars, index) = (self.chars(value(string).object()), value(index).int());
                let message = match chars.unwrap_or_default() {
                    chars if chars.iter().all(|&unit| unit <= 0xff) => {
                        format!("String index out of range: {index}")
                    }
                    chars => format!("index {index}, length {}", chars.len()),
                };
                self.throw("java.lang.StringIndexOutOfBoundsException", &message)
            }
            _ => Stop::NULL_POINTER,
        }
    }

    fn concat(&mut self, first: usize, parts: &[Option<Prim>]) -> Result<Ref> {
        let parts = || parts.iter().zip(&self.stack[first..]);
        let most = |(prim, value): (&Option<Prim>, &Value)| match prim {
            None => self.chars(value.object()).map_or(4, <[u16]>::len),
            Some(_) => 20,
        };
        let most = parts().map(most).fold(0, usize::saturating_add);
        if most > Self::MOST_LIVE_BYTES / 2 {
            return Err(self.refuse(message!("java.too-much-memory")));
        }
        let mut chars = Vec::with_capacity(most);
        for (&prim, &value) in parts() {
            match prim {
                Some(prim) => append_prim(&mut chars, prim, value),
                None => chars.extend_from_slice(
                    self.chars(value.object()).unwrap_or(&b"null".map(u16::from)),
                ),
            }
        }
        self.burn(most / 2)?;
        Ok(self.new_string(&chars))
    }
}

/// Appends a boolean, a character or a whole number.
pub fn append_prim(chars: &mut Vec<u16>, prim: Prim, value: Value) {
    match prim {
        Prim::Char => chars.push(value.char()),
        Prim::Boolean => chars.extend(value.bool().to_string().encode_utf16()),
        _ => chars.extend(itoa::Buffer::new().format(value.long()).bytes().map(u16::from)),
    }
}
