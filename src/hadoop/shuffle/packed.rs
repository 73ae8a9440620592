//! Values that are stored serialised, and unpacked when they are read.
//!
//! A tiny sort buffer makes up to a million segments of a few bytes each. As structs with their own
//! allocations, they and their summaries would take ten times as much memory.

use super::chunks::{Address, Chunks};
use super::ifile::Segment;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;

/// A segment from this size on is not worth copying.
const LARGE_SEGMENT_BYTES: u32 = 1024;

pub struct Packed<T>(Box<[u8]>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(value: &T) -> Self {
        Self(pack(value).into(), PhantomData)
    }

    pub fn unpack(&self) -> T {
        unpack(&self.0)
    }
}

#[derive(Clone)]
pub struct PackedList<T> {
    bytes: Chunks,
    addresses: Vec<Address>,
    item: PhantomData<T>,
}

impl<T> Default for PackedList<T> {
    fn default() -> Self {
        Self { bytes: Chunks::default(), addresses: Vec::new(), item: PhantomData }
    }
}

impl<T: Serialize + DeserializeOwned> PackedList<T> {
    pub fn len(&self) -> usize {
        self.addresses.len()
    }

    pub fn is_empty(&self) -> bool {
        self.addresses.is_empty()
    }

    pub fn push(&mut self, item: &T) {
        self.addresses.push(self.bytes.push(&pack(item)));
    }

    pub fn get(&self, index: usize) -> Option<T> {
        self.addresses.get(index).map(|&address| self.item_at(address))
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.addresses.iter().map(|&address| self.item_at(address))
    }

    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        self.addresses.partition_point(|&address| is_before(&self.item_at(address)))
    }

    fn item_at(&self, address: Address) -> T {
        unpack(self.bytes.at(address))
    }
}

/// Segments that wait for a merge, in the order of their arrival.
#[derive(Clone, Default)]
pub struct SegmentList {
    /// None stands for the next of `large`.
    all: PackedList<Option<Segment>>,
    large: Vec<Segment>,
}

impl SegmentList {
    pub fn push(&mut self, segment: Segment) {
        if segment.index.bytes < LARGE_SEGMENT_BYTES {
            self.all.push(&Some(segment));
        } else {
            self.all.push(&None);
            self.large.push(segment);
        }
    }

    pub fn into_vec(self) -> Vec<Segment> {
        let mut large = self.large.into_iter();
        let segment = |small: Option<_>| small.or_else(|| large.next()).expect("it was pushed");
        self.all.iter().map(segment).collect()
    }
}

fn pack(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be serialised")
}

fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("it was packed as this type")
}
