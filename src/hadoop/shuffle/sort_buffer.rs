//! The pairs that wait for the next spill, and their sort by partition and key.

use super::comparator::{self, Comparator};
use super::ifile::{self, RawPair, Segment, Writer};
use super::lineage::PairId;
use super::quick_sort;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::{Class, Writable};
use crate::hadoop::tracer::Tracer;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// Below this many pairs, no preparation of the keys pays.
const FEW_PAIRS: usize = 64;
/// A table of more distinct keys would no longer fit the processor's cache, and gain nothing.
const MOST_RANKS: usize = 1 << 18;

#[derive(Clone, Default)]
pub struct SortBuffer {
    /// For each pair: its partition, the pair as `RawPair::encode` writes it, and its id plus one.
    data: Vec<u8>,
    pairs: usize,
    /// Set when the job has outgrown its lineage, after the first pairs were given ids.
    pub ignores_ids: bool,
}

/// A distinct key of the buffer.
#[derive(Clone, Copy)]
struct Distinct {
    /// Where its first pair is.
    at: u32,
    pairs: u32,
    rank: u32,
}

/// Bytes that can nearly always be hashed and compared without going back to the buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packed<'a> {
    /// The first 15 bytes, and their number.
    head: u128,
    rest: Option<&'a [u8]>,
}

impl SortBuffer {
    pub fn stored_bytes(&self) -> usize {
        self.data.len()
    }

    #[inline]
    pub fn push(&mut self, partition: u32, key: Writable, value: Writable, id: Option<PairId>) {
        for number in [partition, key.serialized_length() as u32, value.serialized_length() as u32]
        {
            ifile::put_number(&mut self.data, number);
        }
        key.serialize(&mut self.data);
        value.serialize(&mut self.data);
        ifile::put_number(&mut self.data, id.map_or(0, |id| id + 1));
        self.pairs += 1;
    }

    /// The partition and pair at `at`, and where the next one is.
    // A call for each pair and comparison was a quarter of a word count's time.
    #[inline(always)]
    fn read(&self, at: u32) -> (u32, RawPair<'_>, u32) {
        let mut at = at as usize;
        let partition = ifile::take_number(&self.data, &mut at);
        let (key, value, mut end) = ifile::decode(&self.data, at);
        let (key, value) = (&self.data[key..value], &self.data[value..end]);
        let id =
            ifile::take_number(&self.data, &mut end).checked_sub(1).filter(|_| !self.ignores_ids);
        (partition, RawPair { key, value, id }, end as u32)
    }

    /// The bytes from `from` to `to`.
    #[inline]
    fn pack(&self, from: usize, to: usize) -> Packed<'_> {
        let length = (to - from).min(15);
        let window = self.data[from..].first_chunk().expect("the buffer is padded");
        let head = u128::from_le_bytes(*window) & ((1 << (8 * length)) - 1);
        let rest = (to - from > length).then(|| &self.data[from + length..to]);
        Packed { head: head | (length as u128) << 120, rest }
    }

    /// For each pair: its place, its partition and key, its value, and whether it has an id.
    fn packed_entries(&self) -> impl Iterator<Item = (u32, (u32, Packed<'_>), Packed<'_>, bool)> {
        let mut next = 0;
        (0..self.pairs).map(move |_| {
            let at = next as u32;
            let partition = ifile::take_number(&self.data, &mut next);
            let (key, value, end) = ifile::decode(&self.data, next);
            next = end;
            let has_id = ifile::take_number(&self.data, &mut next) > 0 && !self.ignores_ids;
            (at, (partition, self.pack(key, value)), self.pack(value, end), has_id)
        })
    }

    /// In the order in which they were written, each with its place.
    fn entries(&self) -> impl Iterator<Item = (u32, u32, RawPair<'_>)> {
        let mut next = 0;
        (0..self.pairs).map(move |_| {
            let (at, (partition, pair, after)) = (next, self.read(next));
            next = after;
            (at, partition, pair)
        })
    }

    /// One segment for each partition that has a pair. All three ways give Hadoop's order.
    pub fn sort(
        mut self,
        comparator: Comparator,
        t: &mut dyn Tracer,
    ) -> Result<Vec<Segment>, Halt> {
        self.pad();
        match comparator.natural().filter(|_| self.pairs >= FEW_PAIRS) {
            None => self.sort_by_comparator(comparator, t),
            Some(class) => {
                Ok(self.sort_by_ranks(class).unwrap_or_else(|| self.sort_by_prefixes(class)))
            }
        }
    }

    /// Lets `pack` read a whole word at any place.
    fn pad(&mut self) {
        self.data.extend([0; 16]);
    }

    fn sort_by_comparator(
        &self,
        comparator: Comparator,
        t: &mut dyn Tracer,
    ) -> Result<Vec<Segment>, Halt> {
        let mut index = Vec::from_iter(self.entries().map(|(at, ..)| at));
        sort_index(&mut index, |a, b| {
            let ((partition_a, a, _), (partition_b, b, _)) = (self.read(a), self.read(b));
            match partition_a.cmp(&partition_b) {
                Ordering::Equal => comparator.compare(a.key, b.key, t),
                order => Ok(order),
            }
        })?;
        Ok(self.gather(&index, |&at| (at, 1)))
    }

    fn sort_by_prefixes(&self, class: Class) -> Vec<Segment> {
        let mut index = Vec::from_iter(
            self.entries()
                .map(|(at, partition, pair)| (partition, comparator::prefix(class, pair.key), at)),
        );
        sort_infallibly(&mut index, |a, b| {
            (a.0, a.1).cmp(&(b.0, b.1)).then_with(|| self.compare_naturally(class, a.2, b.2))
        });
        self.gather(&index, |&(.., at)| (at, 1))
    }

    /// Ranks the distinct keys first, so that the QuickSort compares integers. None if few repeat.
    fn sort_by_ranks(&self, class: Class) -> Option<Vec<Segment>> {
        let mut keys = FxHashMap::<_, (Distinct, Packed)>::default();
        let mut are_values_alike = true;
        for (at, key, value, has_id) in self.packed_entries() {
            let (distinct, first_value) =
                keys.entry(key).or_insert((Distinct { at, pairs: 0, rank: 0 }, value));
            distinct.pairs += 1;
            are_values_alike &= !has_id && value == *first_value;
            if keys.len() > MOST_RANKS.min(self.pairs / 2) {
                return None;
            }
        }
        let mut sorted = Vec::from_iter(keys.iter_mut().map(|((partition, _), (distinct, _))| {
            ((*partition, comparator::prefix(class, self.read(distinct.at).1.key)), distinct)
        }));
        sorted.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| self.compare_naturally(class, a.1.at, b.1.at))
        });
        // Where all pairs of a key are the same bytes, as in a word count, every order is Hadoop's.
        if are_values_alike {
            return Some(self.gather(&sorted, |(_, distinct)| (distinct.at, distinct.pairs)));
        }
        for ((_, distinct), rank) in sorted.into_iter().zip(0..) {
            distinct.rank = rank;
        }
        let mut index =
            Vec::from_iter(self.packed_entries().map(|(at, key, ..)| (keys[&key].0.rank, at)));
        sort_infallibly(&mut index, |a, b| a.0.cmp(&b.0));
        Some(self.gather(&index, |&(_, at)| (at, 1)))
    }

    fn compare_naturally(&self, class: Class, a: u32, b: u32) -> Ordering {
        let ((partition_a, a, _), (partition_b, b, _)) = (self.read(a), self.read(b));
        partition_a.cmp(&partition_b).then_with(|| comparator::natural_order(class, a.key, b.key))
    }

    /// Writes the pair of each entry, whose place and copies `place` gives.
    fn gather<T>(&self, sorted: &[T], place: impl Fn(&T) -> (u32, u32)) -> Vec<Segment> {
        let partition_of = |entry: &T| self.read(place(entry).0).0;
        let average_bytes = self.data.len().div_ceil(self.pairs.max(1));
        let (mut segments, mut rest) = (Vec::new(), sorted);
        while let Some(partition) = rest.first().map(partition_of) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|it| partition_of(it) == partition));
            let mut writer = Writer::new(partition, own.len() * average_bytes);
            for batch in own.chunks(32) {
                // The pairs lie all over the buffer. Touching several at once overlaps the cache misses.
                let touched =
                    batch.iter().fold(0, |all, entry| all ^ self.data[place(entry).0 as usize]);
                std::hint::black_box(touched);
                for (at, copies) in batch.iter().map(&place) {
                    writer.append(self.read(at).1, copies);
                }
            }
            segments.push(writer.close());
        }
        segments
    }
}

/// Hadoop's index entries grow downwards, so its sort finds the newest first.
fn sort_index<T: Copy, E>(
    index: &mut [T],
    mut compare: impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(), E> {
    index.reverse();
    quick_sort::sort(index, &mut compare)
}

fn sort_infallibly<T: Copy>(index: &mut [T], compare: impl Fn(T, T) -> Ordering) {
    let Ok(()) = sort_index::<T, std::convert::Infallible>(index, |a, b| Ok(compare(a, b)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hadoop::tracer::Silent;

    fn pairs(segments: &[Segment]) -> Vec<(u32, Vec<u8>, Vec<u8>)> {
        let mut pairs = Vec::new();
        for segment in segments {
            let mut reader = segment.reader();
            while reader.advance() {
                let pair = reader.pair();
                pairs.push((segment.index.partition, pair.key.to_vec(), pair.value.to_vec()));
            }
        }
        pairs
    }

    #[test]
    fn the_fast_sorts_give_the_order_of_the_plain_one() {
        let mut random = fastrand::Rng::with_seed(12);
        for round in 0..40 {
            let mut buffer = SortBuffer::default();
            for number in 0..random.i32(100..600) {
                let key = format!("{}{}", "long prefix".repeat(random.usize(..2)), random.u8(..12));
                let value = Writable::Int(if round % 4 == 0 { 1 } else { number });
                buffer.push(random.u32(..2), Writable::Text(key.as_bytes()), value, None);
            }
            buffer.pad();
            let plain = pairs(
                &buffer.sort_by_comparator(Comparator::Natural(Class::Text), &mut Silent).unwrap(),
            );
            assert_eq!(pairs(&buffer.sort_by_ranks(Class::Text).unwrap()), plain);
            assert_eq!(pairs(&buffer.sort_by_prefixes(Class::Text)), plain);
        }
    }
}
