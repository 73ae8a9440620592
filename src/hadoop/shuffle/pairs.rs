//! Serialised pairs with an index that can be sorted, like Hadoop's kvbuffer and kvmeta.

use crate::hadoop::io::writable::{Class, Writable};
use rustc_hash::FxHashMap;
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

/// A table of more keys would no longer fit the processor's cache, and gain nothing.
const MOST_GROUPS: usize = 1 << 20;

impl Pairs {
    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    #[inline]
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
        if std::mem::replace(&mut self.is_sorted, true) {
            return;
        }
        match self.sorted_by_groups() {
            Some(index) => self.index = index,
            None => sort_entries(&self.data, self.classes.0, &mut self.index),
        }
    }

    /// Sorts each distinct key once, and then deals the pairs out. None if few keys repeat.
    fn sorted_by_groups(&self) -> Option<Vec<Entry>> {
        let mut numbers = FxHashMap::default();
        // Each key's first pair and its count; then the group of each pair.
        let (mut firsts, mut counts) = (Vec::new(), Vec::new());
        let mut groups: Vec<u32> = Vec::with_capacity(self.len());
        for entry in &self.index {
            let group = *numbers.entry(self.identity(entry)).or_insert(counts.len() as u32);
            if group as usize == counts.len() {
                if counts.len() >= MOST_GROUPS.min(self.len() / 2) {
                    return None;
                }
                firsts.push(*entry);
                counts.push(0u32);
            }
            counts[group as usize] += 1;
            groups.push(group);
        }
        sort_entries(&self.data, self.classes.0, &mut firsts);
        // The counts become the place of each group's next pair.
        let (mut places, mut next) = (counts, 0);
        for first in &firsts {
            next += std::mem::replace(&mut places[numbers[&self.identity(first)] as usize], next);
        }
        let mut sorted = self.index.clone();
        for (entry, group) in self.index.iter().zip(groups) {
            let place = &mut places[group as usize];
            sorted[*place as usize] = *entry;
            *place += 1;
        }
        Some(sorted)
    }

    /// Equal just for equal keys.
    #[inline]
    fn identity(&self, entry: &Entry) -> (u64, Option<&[u8]>) {
        if self.classes.0 == Class::Text
            && entry.prefix as u8 == LONG_TEXT
            && let Writable::Text(text) =
                Writable::deserialize(Class::Text, &self.data[entry.at as usize..])
        {
            return (entry.prefix, Some(text));
        }
        (entry.prefix, None)
    }

    pub fn partition(&self, pair: usize) -> u32 {
        self.index[pair].partition
    }

    #[inline]
    pub fn key(&self, pair: usize) -> Writable<'_> {
        Writable::deserialize(self.classes.0, &self.data[self.index[pair].at as usize..])
    }

    /// Of pairs that have the same key.
    pub fn values(&self, pairs: Range<usize>) -> Values<'_> {
        let after_key = &self.data[self.key(pairs.start).serialized_length()..];
        Values { entries: self.index[pairs].iter(), after_key, class: self.classes.1 }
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

pub struct Values<'a> {
    entries: std::slice::Iter<'a, Entry>,
    /// The data, shifted so that an entry points past its key.
    after_key: &'a [u8],
    class: Class,
}

impl<'a> Iterator for Values<'a> {
    type Item = Writable<'a>;

    #[inline]
    fn next(&mut self) -> Option<Writable<'a>> {
        let entry = self.entries.next()?;
        Some(Writable::deserialize(self.class, &self.after_key[entry.at as usize..]))
    }
}

fn sort_entries(data: &[u8], class: Class, entries: &mut [Entry]) {
    entries.sort_by(|a, b| compare(data, class, a, b));
}

#[inline]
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

#[inline]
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
