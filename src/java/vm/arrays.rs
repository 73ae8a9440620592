//! Arrays, as natives use them.

use super::heap::Body;
use super::{Result, Stop, Vm};
use crate::java::{Bytes, Chars, ClassId, Prim, Ref, Value};
use std::iter::repeat_n;
use std::rc::Rc;

macro_rules! accessors {
    ($($read:ident, $write:ident: $body:ident of $element:ty, $to_mut:path;)*) => {$(
        #[inline]
        pub fn $read(&self, array: Ref) -> Result<&[$element]> {
            match self.heap.body(array) {
                Some(Body::$body(elements)) => Ok(elements),
                _ => Err(Stop::NULL_POINTER),
            }
        }

        #[inline]
        pub fn $write(&mut self, array: Ref) -> Result<&mut [$element]> {
            match self.heap.body_mut(array) {
                Some(Body::$body(elements)) => Ok($to_mut(elements)),
                _ => Err(Stop::NULL_POINTER),
            }
        }
    )*};
}

impl Vm {
    accessors! {
        bytes, bytes_mut: Bytes of u8, Bytes::to_mut;
        char_array, char_array_mut: Chars of u16, Chars::to_mut;
        values, values_mut: Values of Value, Rc::make_mut;
    }

    fn allocate_prims(&mut self, prim: Prim, body: Body) -> Ref {
        self.heap.allocate(self.program.array_of(self.program.known().prims[prim as usize]), body)
    }

    pub fn new_bytes(&mut self, bytes: impl Into<Bytes>) -> Ref {
        self.allocate_prims(Prim::Byte, Body::Bytes(bytes.into()))
    }

    pub fn new_chars(&mut self, chars: Vec<u16>) -> Ref {
        self.allocate_prims(Prim::Char, Body::Chars(chars.into()))
    }

    pub fn new_prim_array(&mut self, prim: Prim, values: Vec<Value>) -> Ref {
        self.new_array(self.program.known().prims[prim as usize], values)
    }

    pub fn new_strings(&mut self, strings: Vec<Value>) -> Ref {
        self.new_array(self.program.known().string, strings)
    }

    pub fn new_array(&mut self, element: ClassId, values: Vec<Value>) -> Ref {
        let body = match self.program.class_prim(element) {
            Some(Prim::Boolean | Prim::Byte) => {
                Body::Bytes(values.iter().map(|value| value.int() as u8).collect())
            }
            Some(Prim::Char) => Body::Chars(values.iter().map(|value| value.char()).collect()),
            _ => Body::Values(values.into()),
        };
        self.heap.allocate(self.program.array_of(element), body)
    }

    /// What `new T[a][b]…` gives. `class` is that of the whole array.
    pub(super) fn new_zeroed(&mut self, class: ClassId, lengths: &[Value]) -> Result<Ref> {
        if let Some(length) = lengths.iter().find(|length| length.int() < 0) {
            return Err(
                self.throw("java.lang.NegativeArraySizeException", &length.int().to_string())
            );
        }
        let (length, element) =
            (lengths[0].int() as usize, self.program.element_class(class).unwrap_or(class));
        let width = match self.program.class_prim(element) {
            Some(Prim::Boolean | Prim::Byte) => 1,
            Some(Prim::Char) => 2,
            _ => size_of::<Value>(),
        };
        self.reserve(length.saturating_mul(width))?;
        self.burn(length * width / 32)?;
        let body = match width {
            1 => Body::Bytes(Bytes::zeroed(length)),
            2 => Body::Chars(Chars::zeroed(length)),
            _ => Body::Values(repeat_n(Value::NULL, length).collect()),
        };
        let array = self.heap.allocate(class, body);
        let before = self.heap.bytes();
        for index in (0..length as i32).take_while(|_| lengths.len() > 1) {
            let inner = self.new_zeroed(element, &lengths[1..])?;
            self.heap.set_element(array, index.into(), inner.into());
            self.reserve(self.heap.bytes() - before)?;
        }
        Ok(array)
    }

    pub fn array_length(&self, array: Ref) -> Result<usize> {
        self.heap.body(array).and_then(Body::length).ok_or(Stop::NULL_POINTER)
    }

    /// `System.arraycopy`.
    pub fn array_copy(
        &mut self,
        source: Ref,
        from: i32,
        target: Ref,
        to: i32,
        length: i32,
    ) -> Result<()> {
        let elements = self.copyable_elements(source, target)?;
        for (array, start, role) in [(source, from, "source"), (target, to, "destination")] {
            let size = self.array_length(array)?;
            let end = i64::from(start) + i64::from(length);
            if start < 0 || length < 0 || end > size as i64 {
                let kind = self.program.class_prim(elements.0).map_or("object array", Prim::name);
                let message = match () {
                    _ if start < 0 => {
                        format!("{role} index {start} out of bounds for {kind}[{size}]")
                    }
                    _ if length < 0 => format!("length {length} is negative"),
                    _ => format!("last {role} index {end} out of bounds for {kind}[{size}]"),
                };
                return Err(self.throw(
                    "java.lang.ArrayIndexOutOfBoundsException",
                    &format!("arraycopy: {message}"),
                ));
            }
        }
        let (range, to) = (from as usize..from as usize + length as usize, to as usize);
        self.burn(range.len() / 8)?;
        if !self.program.is_subclass(elements.0, elements.1) {
            let fits = |value: &Value| {
                value.object().is_null() || self.instance_of(value.object(), elements.1)
            };
            if !self.values(source)?[range.clone()].iter().all(fits) {
                return Err(
                    self.throw("java.lang.ArrayStoreException", "arraycopy: element type mismatch")
                );
            }
        }
        fn copy<T: Copy>(
            source: Option<&[T]>,
            range: std::ops::Range<usize>,
            target: &mut [T],
            to: usize,
        ) {
            match source {
                Some(source) => target[to..to + range.len()].copy_from_slice(&source[range]),
                None => target.copy_within(range, to),
            }
        }
        let other = self.heap.body(source).filter(|_| source != target).cloned();
        match (&other, self.heap.body_mut(target)) {
            (Some(Body::Bytes(source)), Some(Body::Bytes(target))) => {
                copy(Some(source), range, target.to_mut(), to)
            }
            (Some(Body::Chars(source)), Some(Body::Chars(target))) => {
                copy(Some(source), range, target.to_mut(), to)
            }
            (Some(Body::Values(source)), Some(Body::Values(target))) => {
                copy(Some(source), range, Rc::make_mut(target), to)
            }
            (None, Some(Body::Bytes(target))) => copy(None, range, target.to_mut(), to),
            (None, Some(Body::Chars(target))) => copy(None, range, target.to_mut(), to),
            (None, Some(Body::Values(target))) => copy(None, range, Rc::make_mut(target), to),
            _ => {}
        }
        Ok(())
    }

    fn copyable_elements(&mut self, source: Ref, target: Ref) -> Result<(ClassId, ClassId)> {
        if source.is_null() || target.is_null() {
            return Err(Stop::NULL_POINTER);
        }
        let element = |array| self.program.element_class(self.class_of(array));
        match (element(source), element(target)) {
            (Some(a), Some(b)) if self.program.class_prim(a) == self.program.class_prim(b) => {
                Ok((a, b))
            }
            _ => Err(self.throw("java.lang.ArrayStoreException", "arraycopy: type mismatch")),
        }
    }
}
