//! Objects, in pages that are copied on write, and the garbage collector.
//!
//! The collector only marks. An unmarked place is free, and its object is dropped when the place is
//! used again. It takes every value that looks like a handle for one, which is safe because
//! objects never move.

use crate::java::{Bytes, Chars, ClassId, Ref, Slot, Value};
use std::any::Any;
use std::rc::Rc;

const PAGE: usize = 64;
const INLINE_FIELDS: usize = 4;

/// What an object is taken to weigh besides its contents. It is the same on every platform, so
/// that collections, and with them handles and identity hashes, are too.
const OBJECT_BYTES: usize = 48;

/// Above this, a dead object is dropped at once.
const LARGE_BYTES: usize = 512;

/// Small enough that the objects made between two collections stay in the processor's cache.
const LEAST_ALLOWANCE: usize = 1 << 18;

pub trait Payload: Any {
    fn duplicate(&self) -> Rc<dyn Payload>;
}

impl<T: Any + Clone> Payload for T {
    fn duplicate(&self) -> Rc<dyn Payload> {
        Rc::new(self.clone())
    }
}

#[derive(Clone)]
pub enum Body {
    Inline([Value; INLINE_FIELDS]),
    Fields(Box<[Value]>),
    String(Chars),
    /// A `byte[]` or a `boolean[]`.
    Bytes(Bytes),
    Chars(Chars),
    /// Any other array.
    Values(Rc<[Value]>),
    Payload(Rc<dyn Payload>),
}

impl Body {
    const EMPTY: Self = Self::Inline([Value::NULL; INLINE_FIELDS]);

    pub fn with_fields(count: usize) -> Self {
        if count <= INLINE_FIELDS {
            Self::EMPTY
        } else {
            Self::Fields(vec![Value::NULL; count].into())
        }
    }

    pub fn boxed(value: Value) -> Self {
        Self::Inline([value, Value::NULL, Value::NULL, Value::NULL])
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Values(values) => Some(values.len()),
            Self::Bytes(bytes) => Some(bytes.len()),
            Self::Chars(chars) => Some(chars.len()),
            _ => None,
        }
    }

    fn bytes_beside(&self, earlier: &Self) -> usize {
        let is_shared = match (self, earlier) {
            (Self::String(a), Self::String(b)) | (Self::Chars(a), Self::Chars(b)) => {
                a.is_shared_with(b)
            }
            (Self::Bytes(a), Self::Bytes(b)) => a.is_shared_with(b),
            (Self::Values(a), Self::Values(b)) => Rc::ptr_eq(a, b),
            _ => false,
        };
        if is_shared { OBJECT_BYTES } else { self.bytes() }
    }

    #[inline(always)]
    fn bytes(&self) -> usize {
        OBJECT_BYTES
            + match self {
                Self::Inline(_) => 0,
                Self::Fields(fields) => size_of_val(&**fields),
                Self::String(chars) | Self::Chars(chars) => size_of_val(&**chars),
                Self::Bytes(bytes) => bytes.len(),
                Self::Values(values) => size_of_val(&**values),
                Self::Payload(_) => LARGE_BYTES,
            }
    }
}

#[derive(Clone)]
pub struct Object {
    pub class: ClassId,
    pub body: Body,
}

#[derive(Clone, Default)]
pub struct Heap {
    pages: Vec<Rc<[Object; PAGE]>>,
    /// A word for each page, with a bit for each place that is taken.
    taken: Vec<u64>,
    /// The pages before this one are full.
    cursor: usize,
    large: Vec<Ref>,
    /// The bytes that the last collection found alive, and those allocated since.
    live: usize,
    allocated: usize,
    allowance: usize,
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.live + self.allocated
    }

    /// The bytes that an earlier clone of this heap does not share with it.
    pub fn bytes_beside(&self, earlier: &Self) -> usize {
        let page_bytes =
            |(number, page): (usize, &Rc<[Object; PAGE]>)| match earlier.pages.get(number) {
                Some(old) if Rc::ptr_eq(old, page) => 0,
                Some(old) => {
                    page.iter().zip(&**old).map(|(new, old)| new.body.bytes_beside(&old.body)).sum()
                }
                None => page.iter().map(|object| object.body.bytes()).sum(),
            };
        self.pages.iter().enumerate().map(page_bytes).sum::<usize>() + 16 * self.pages.len()
    }

    pub fn wants_collection(&self) -> bool {
        self.allocated > self.allowance + LEAST_ALLOWANCE
    }

    #[inline(always)]
    pub fn allocate(&mut self, class: ClassId, body: Body) -> Ref {
        if self.taken.get(self.cursor).is_none_or(|&word| word == u64::MAX) {
            self.find_room(class);
        }
        let place = self.taken[self.cursor].trailing_ones() as usize % PAGE;
        self.taken[self.cursor] |= 1 << place;
        let (object, bytes) = (Ref::at(self.cursor * PAGE + place), body.bytes());
        self.allocated += bytes;
        if bytes > LARGE_BYTES {
            self.large.push(object);
        }
        Rc::make_mut(&mut self.pages[self.cursor])[place] = Object { class, body };
        object
    }

    #[cold]
    fn find_room(&mut self, class: ClassId) {
        self.cursor +=
            self.taken[self.cursor..].iter().take_while(|&&word| word == u64::MAX).count();
        if self.cursor == self.pages.len() {
            self.pages.push(Rc::new(std::array::from_fn(|_| Object { class, body: Body::EMPTY })));
            self.taken.push(0);
        }
    }

    /// None for null.
    #[inline(always)]
    pub fn get(&self, object: Ref) -> Option<&Object> {
        Some(&self.pages.get(object.index() / PAGE)?[object.index() % PAGE])
    }

    #[inline(always)]
    pub fn body(&self, object: Ref) -> Option<&Body> {
        Some(&self.get(object)?.body)
    }

    #[inline(always)]
    pub fn body_mut(&mut self, object: Ref) -> Option<&mut Body> {
        Some(
            &mut Rc::make_mut(self.pages.get_mut(object.index() / PAGE)?)[object.index() % PAGE]
                .body,
        )
    }

    #[inline(always)]
    pub fn field(&self, object: Ref, slot: Slot) -> Option<Value> {
        match self.body(object)? {
            Body::Inline(fields) => fields.get(usize::from(slot.0)).copied(),
            Body::Fields(fields) => fields.get(usize::from(slot.0)).copied(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn set_field(&mut self, object: Ref, slot: Slot, value: Value) -> Option<()> {
        let field = match self.body_mut(object)? {
            Body::Inline(fields) => fields.get_mut(usize::from(slot.0)),
            Body::Fields(fields) => fields.get_mut(usize::from(slot.0)),
            _ => None,
        };
        *field? = value;
        Some(())
    }

    #[inline(always)]
    pub fn element(&self, array: Ref, index: Value) -> Option<Value> {
        let index = index.int() as u32 as usize;
        match self.body(array)? {
            Body::Values(values) => values.get(index).copied(),
            Body::Bytes(bytes) => bytes.get(index).map(|&byte| (byte as i8).into()),
            Body::Chars(chars) => chars.get(index).map(|&unit| unit.into()),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn set_element(&mut self, array: Ref, index: Value, value: Value) -> Option<()> {
        let index = index.int() as u32 as usize;
        match self.body_mut(array)? {
            Body::Values(values) => *Rc::make_mut(values).get_mut(index)? = value,
            Body::Bytes(bytes) => *bytes.to_mut().get_mut(index)? = value.int() as u8,
            Body::Chars(chars) => *chars.to_mut().get_mut(index)? = value.char(),
            _ => return None,
        }
        Some(())
    }

    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        let was_taken = std::mem::replace(&mut self.taken, vec![0; self.pages.len()]);
        let mut mark = |value: Value, pending: &mut Vec<Ref>| {
            let index = value.object().index();
            let (page, bit) = (index / PAGE, 1 << (index % PAGE));
            if value.may_be_object()
                && page < was_taken.len()
                && was_taken[page] & !self.taken[page] & bit != 0
            {
                self.taken[page] |= bit;
                pending.push(value.object());
            }
        };
        let mut pending = Vec::new();
        roots.for_each(|root| mark(root, &mut pending));
        self.live = 0;
        while let Some(object) = pending.pop() {
            let body = &self.pages[object.index() / PAGE][object.index() % PAGE].body;
            self.live += body.bytes();
            let values: &[Value] = match body {
                Body::Inline(fields) => fields,
                Body::Fields(fields) => fields,
                Body::Values(values) => values,
                _ => &[],
            };
            values.iter().for_each(|&value| mark(value, &mut pending));
        }
        for object in std::mem::take(&mut self.large) {
            if self.taken[object.index() / PAGE] >> (object.index() % PAGE) & 1 == 1 {
                self.large.push(object);
            } else if let Some(body) = self.body_mut(object) {
                *body = Body::EMPTY;
            }
        }
        let room = super::Vm::MOST_LIVE_BYTES.saturating_sub(self.live);
        (self.cursor, self.allocated, self.allowance) =
            (0, 0, self.live.min(room.max(self.live / 8)));
    }
}
