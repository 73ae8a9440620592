//! The contents of a string, a `char[]` or a `byte[]`.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

pub type Chars = Elements<u16, 15>;
pub type Bytes = Elements<u8, 30>;

/// A clone is cheap. Up to `N` elements lie in the object itself, which spares most words and
/// fields of a record an allocation. More are shared until they are written to.
#[derive(Clone)]
pub enum Elements<T, const N: usize> {
    Short(u8, [T; N]),
    Long(Rc<[T]>),
}

impl<T: Copy + Default, const N: usize> Elements<T, N> {
    #[inline]
    pub fn zeroed(length: usize) -> Self {
        if length <= N {
            Self::Short(length as u8, [T::default(); N])
        } else {
            Self::Long(std::iter::repeat_n(T::default(), length).collect())
        }
    }

    /// The elements of a slice, each converted, and then zeros up to `length`.
    #[inline]
    pub fn converted<S: Copy>(from: &[S], length: usize, convert: impl Fn(S) -> T) -> Self {
        let mut elements = Self::zeroed(length);
        elements.to_mut().iter_mut().zip(from).for_each(|(to, &from)| *to = convert(from));
        elements
    }

    #[inline(always)]
    pub fn to_mut(&mut self) -> &mut [T] {
        match self {
            Self::Short(length, elements) => &mut elements[..usize::from(*length)],
            Self::Long(elements) => Rc::make_mut(elements),
        }
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Long(a), Self::Long(b)) if Rc::ptr_eq(a, b))
    }
}

impl<T, const N: usize> Deref for Elements<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Short(length, elements) => &elements[..usize::from(*length)],
            Self::Long(elements) => elements,
        }
    }
}

impl<T: Copy + Default, const N: usize> From<&[T]> for Elements<T, N> {
    #[inline]
    fn from(elements: &[T]) -> Self {
        if elements.len() <= N {
            Self::converted(elements, elements.len(), |element| element)
        } else {
            Self::Long(elements.into())
        }
    }
}

impl<T: Copy + Default, const N: usize> From<Vec<T>> for Elements<T, N> {
    fn from(elements: Vec<T>) -> Self {
        elements.as_slice().into()
    }
}

impl<T: Copy + Default, const N: usize> FromIterator<T> for Elements<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Vec::from_iter(elements).into()
    }
}

impl<T, const N: usize> Borrow<[T]> for Elements<T, N> {
    fn borrow(&self) -> &[T] {
        self
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Elements<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for Elements<T, N> {}

impl<T: Hash, const N: usize> Hash for Elements<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}
