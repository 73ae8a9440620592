//! Objects, strings, boxes, class objects and payloads, as natives use them.

use super::heap::{Body, Payload};
use super::{Result, Stop, Vm, entry};
use crate::java::{Chars, ClassId, Prim, Ref, Slot, Value};
use std::any::Any;
use std::rc::Rc;

impl Vm {
    /// An object whose fields are all zero. No constructor runs.
    pub fn new_object(&mut self, class: ClassId) -> Ref {
        self.heap.allocate(class, Body::with_fields(self.program.members(class).size))
    }

    #[inline]
    pub fn get(&self, object: Ref, slot: Slot) -> Value {
        self.heap.field(object, slot).unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, object: Ref, slot: Slot, value: Value) {
        self.heap.set_field(object, slot, value);
    }

    /// The value of a static field, which is zero until its class is initialized.
    pub fn get_static(&self, class: ClassId, name: &str) -> Option<Value> {
        let field = self.program.fields_named(class, name).find(|field| field.is_static())?;
        Some(self.statics.get(field.index as usize).copied().unwrap_or_default())
    }

    /// Object for null.
    #[inline]
    pub fn class_of(&self, object: Ref) -> ClassId {
        self.heap.get(object).map_or_else(|| self.program.known().object, |object| object.class)
    }

    pub fn instance_of(&self, object: Ref, class: ClassId) -> bool {
        self.heap.get(object).is_some_and(|object| self.program.is_subclass(object.class, class))
    }

    pub fn class_object(&mut self, class: ClassId) -> Ref {
        if entry(&mut self.class_objects, class.0 as usize).is_null() {
            let body = Body::boxed((class.0 as i32).into());
            self.class_objects[class.0 as usize] =
                self.heap.allocate(self.program.known().class, body);
        }
        self.class_objects[class.0 as usize]
    }

    pub fn class_from(&self, class_object: Ref) -> Result<ClassId> {
        let id = self.heap.field(class_object, Slot(0)).ok_or(Stop::NULL_POINTER)?.int() as u32;
        if id < self.program.class_count() { Ok(ClassId(id)) } else { Err(Stop::NULL_POINTER) }
    }

    pub fn new_string_from(&mut self, chars: Chars) -> Ref {
        self.heap.allocate(self.program.known().string, Body::String(chars))
    }

    pub fn new_string(&mut self, chars: &[u16]) -> Ref {
        self.new_string_from(chars.into())
    }

    pub fn new_str(&mut self, text: &str) -> Ref {
        // The length of ASCII is known beforehand, which saves a copy.
        let chars = if text.is_ascii() {
            Chars::converted(text.as_bytes(), text.len(), u16::from)
        } else {
            text.encode_utf16().collect()
        };
        self.new_string_from(chars)
    }

    pub fn is_string(&self, object: Ref) -> bool {
        self.shared_chars(object).is_ok()
    }

    #[inline]
    fn shared_chars(&self, string: Ref) -> Result<&Chars> {
        if let Some(Body::String(chars)) = self.heap.body(string) {
            Ok(chars)
        } else {
            Err(Stop::NULL_POINTER)
        }
    }

    #[inline]
    pub fn chars(&self, string: Ref) -> Result<&[u16]> {
        Ok(self.shared_chars(string)?)
    }

    #[inline]
    pub fn string(&self, string: Ref) -> Result<Chars> {
        self.shared_chars(string).cloned()
    }

    /// A lone surrogate becomes U+FFFD.
    pub fn rust_string(&self, string: Ref) -> Result<String> {
        self.chars(string).map(String::from_utf16_lossy)
    }

    pub fn intern(&mut self, string: Ref) -> Result<Ref> {
        if let Some(&known) = self.interned.get(self.chars(string)?) {
            return Ok(known);
        }
        let chars = self.string(string)?;
        Rc::make_mut(&mut self.interned).insert(chars, string);
        Ok(string)
    }

    pub(super) fn literal(&mut self, index: usize) -> Result<Ref> {
        let string = self.new_string_from(Chars::from(&*self.program.literals[index]));
        let string = self.intern(string)?;
        *entry(&mut self.literals, index) = string;
        Ok(string)
    }

    /// Small whole numbers and booleans have one box each, as in Java.
    pub fn boxed(&mut self, prim: Prim, value: Value) -> Ref {
        let class = self.program.known().boxes[prim as usize];
        if prim > Prim::Long || !(-128..128).contains(&value.long()) {
            return self.heap.allocate(class, Body::boxed(value));
        }
        let cached =
            entry(&mut self.small_boxes, prim as usize * 256 + usize::from(value.int() as u8));
        if cached.is_null() {
            *cached = self.heap.allocate(class, Body::boxed(value));
        }
        *cached
    }

    pub fn unboxed(&self, object: Ref) -> Option<(Prim, Value)> {
        Some((self.program.prim_of_box(self.class_of(object))?, self.get(object, Slot(0))))
    }

    /// An object that holds a Rust value. The collector does not look into it, so it must hold no
    /// `Ref`. It is cloned at the first write after a checkpoint.
    pub fn new_payload<T: Any + Clone>(&mut self, payload: T) -> Ref {
        self.heap.allocate(self.program.known().object, Body::Payload(Rc::new(payload)))
    }

    pub fn payload<T: Any>(&self, object: Ref) -> Result<&T> {
        let Some(Body::Payload(payload)) = self.heap.body(object) else {
            return Err(Stop::NULL_POINTER);
        };
        (&**payload as &dyn Any).downcast_ref().ok_or(Stop::NULL_POINTER)
    }

    pub fn payload_mut<T: Any>(&mut self, object: Ref) -> Result<&mut T> {
        let Some(Body::Payload(payload)) = self.heap.body_mut(object) else {
            return Err(Stop::NULL_POINTER);
        };
        if Rc::strong_count(payload) > 1 {
            *payload = Payload::duplicate(&**payload);
        }
        Rc::get_mut(payload)
            .and_then(|payload| (payload as &mut dyn Any).downcast_mut())
            .ok_or(Stop::NULL_POINTER)
    }
}
