//! Serialised pairs with an index that can be sorted, like Hadoop's kvbuffer and kvmeta.

use super::writable::{Class, Writable};
use std::cmp::Ordering;
use std::ops::Range;

#[derive(Default)]
pub struct Pairs {
    data: Vec<u8>,
    index: Vec<Entry>,
    classes: (Class, Class),
    is_sorted: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    /// Orders as the key does. For `Text` it is seven bytes and then the length, up to `LONG_TEXT`.
    prefix: u64,
    partition: u32,
    /// In `data`, which the limit on map output keeps below 4 GiB.
    at: u32,
}

/// The prefix does not hold all of a text this long.
const LONG_TEXT: u8 = 8;

impl Pairs {
    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, partition: u32, key: Writable, value: Writable) {
        self.classes = (key.class(), value.class());
        self.index.push(Entry { prefix: prefix(key), partition, at: self.data.len() as u32 });
        key.serialize(&mut self.data);
        value.serialize(&mut self.data);
    }

    pub fn extend(&mut self, more: &Self) {
        if !more.is_empty() {
            let shift = self.data.len() as u32;
            self.classes = more.classes;
            self.index
                .extend(more.index.iter().map(|entry| Entry { at: entry.at + shift, ..*entry }));
            self.data.extend_from_slice(&more.data);
        }
    }

    /// By partition, then key. One key's values keep their order, which Hadoop leaves open.
    pub fn sort(&mut self) {
        if !std::mem::replace(&mut self.is_sorted, true) {
            let (data, class) = (&self.data, self.classes.0);
            self.index.sort_by(|a, b| compare(data, class, a, b));
        }
    }

    pub fn partition(&self, pair: usize) -> u32 {
        self.index[pair].partition
    }

    #[inline(always)]
    pub fn key(&self, pair: usize) -> Writable<'_> {
        Writable::deserialize(self.classes.0, &self.data[self.index[pair].at as usize..])
    }

    #[inline(always)]
    pub fn value(&self, pair: usize) -> Writable<'_> {
        let at = self.index[pair].at as usize + self.key(pair).serialized_length();
        Writable::deserialize(self.classes.1, &self.data[at..])
    }

    /// The pairs in these bytes of the buffer, in the order in which they were written.
    pub fn written(&self, bytes: Range<u64>) -> impl Iterator<Item = (Writable<'_>, Writable<'_>)> {
        let mut rest = &self.data[bytes.start as usize..bytes.end as usize];
        let mut take = move |class| {
            let writable = Writable::deserialize(class, rest);
            rest = &rest[writable.serialized_length()..];
            (writable, rest.is_empty())
        };
        let mut ended = bytes.is_empty();
        std::iter::from_fn(move || {
            if ended {
                return None;
            }
            let (key, value);
            ((key, _), (value, ended)) = (take(self.classes.0), take(self.classes.1));
            Some((key, value))
        })
    }

    /// The pairs of one partition, once sorted.
    pub fn range_of(&self, partition: u32) -> Range<usize> {
        let below = |bound| self.index.partition_point(|entry| entry.partition < bound);
        below(partition)..below(partition + 1)
    }

    /// Where the pairs with the same key as `first` end, once sorted.
    pub fn group_end(&self, first: usize) -> usize {
        let same =
            |entry: &Entry| compare(&self.data, self.classes.0, &self.index[first], entry).is_eq();
        // Doubling, so that one huge group and many small ones are both quick.
        let mut reach = 1;
        while self.index.get(first + reach).is_some_and(same) {
            reach *= 2;
        }
        let from = first + reach / 2 + 1;
        from + self.index[from..self.len().min(first + reach)].partition_point(same)
    }
}

#[inline(always)]
fn prefix(key: Writable) -> u64 {
    match key {
        Writable::Null => 0,
        Writable::Int(number) => i64::from(number) as u64 ^ 1 << 63,
        Writable::Long(number) => number as u64 ^ 1 << 63,
        Writable::Text(bytes) => {
            let head = bytes
                .iter()
                .take(7)
                .enumerate()
                .fold(0, |head, (i, &byte)| head | u64::from(byte) << (56 - 8 * i));
            head | bytes.len().min(LONG_TEXT.into()) as u64
        }
    }
}

#[inline(always)]
fn compare(data: &[u8], class: Class, a: &Entry, b: &Entry) -> Ordering {
    let order = (a.partition, a.prefix).cmp(&(b.partition, b.prefix));
    if order.is_ne() || class != Class::Text || a.prefix as u8 != LONG_TEXT {
        return order;
    }
    compare_texts(data, a.at, b.at)
}

#[inline(never)]
fn compare_texts(data: &[u8], a: u32, b: u32) -> Ordering {
    let text = |at: u32| Writable::deserialize(Class::Text, &data[at as usize..]);
    text(a).cmp(&text(b))
}
