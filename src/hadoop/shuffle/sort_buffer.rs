//! The pairs that wait for the next spill, and their sort by partition and key.

use super::comparator::{self, Comparator};
use super::ifile::{self, RawPair, Segment, Writer};
use super::lineage::PairId;
use super::quick_sort;
use crate::hadoop::exception::Halt;
use crate::hadoop::io::writable::{Class, Writable};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// Below this many pairs, no preparation of the keys pays.
const FEW_PAIRS: usize = 64;
/// A table of more distinct keys would no longer fit the processor's cache, and gain nothing.
const MOST_RANKS: usize = 1 << 18;

#[derive(Default)]
pub struct SortBuffer {
    /// For each pair: its partition, the pair as `RawPair::encode` writes it, and its id plus one.
    data: Vec<u8>,
    pairs: usize,
}

/// A distinct key of the buffer.
struct Distinct {
    /// Where its first pair is.
    at: u32,
    pairs: u32,
}

impl SortBuffer {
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
    #[inline]
    fn read(&self, at: u32) -> (u32, RawPair<'_>, u32) {
        let mut at = at as usize;
        let partition = ifile::take_number(&self.data, &mut at);
        let (key, value, mut end) = ifile::decode(&self.data, at);
        let (key, value) = (&self.data[key..value], &self.data[value..end]);
        let id = ifile::take_number(&self.data, &mut end).checked_sub(1);
        (partition, RawPair { key, value, id }, end as u32)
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
    pub fn sort(&self, comparator: Comparator) -> Result<Vec<Segment>, Halt> {
        match comparator.natural().filter(|_| self.pairs >= FEW_PAIRS) {
            None => self.sort_by_comparator(comparator),
            Some(class) => {
                Ok(self.sort_by_ranks(class).unwrap_or_else(|| self.sort_by_prefixes(class)))
            }
        }
    }

    fn sort_by_comparator(&self, comparator: Comparator) -> Result<Vec<Segment>, Halt> {
        let mut index = self.index(|at, _, _| at);
        quick_sort::sort(&mut index, &mut |a, b| {
            let ((partition_a, a, _), (partition_b, b, _)) = (self.read(a), self.read(b));
            match partition_a.cmp(&partition_b) {
                Ordering::Equal => comparator.compare(a.key, b.key),
                order => Ok(order),
            }
        })?;
        Ok(self.gather(index.into_iter().map(|at| (at, 1))))
    }

    fn sort_by_prefixes(&self, class: Class) -> Vec<Segment> {
        let mut index =
            self.index(|at, partition, pair| (partition, comparator::prefix(class, pair.key), at));
        sort_infallibly(&mut index, |a, b| {
            (a.0, a.1).cmp(&(b.0, b.1)).then_with(|| self.compare_naturally(class, a.2, b.2))
        });
        self.gather(index.into_iter().map(|(_, _, at)| (at, 1)))
    }

    /// Ranks the distinct keys first, so that the QuickSort compares integers. None if few repeat.
    fn sort_by_ranks(&self, class: Class) -> Option<Vec<Segment>> {
        let (mut numbers, mut keys) = (FxHashMap::default(), Vec::<Distinct>::new());
        let mut are_values_alike = true;
        for (at, partition, pair) in self.entries() {
            let (number, first_value) =
                *numbers.entry((partition, pair.key)).or_insert((keys.len(), pair.value));
            if number == keys.len() {
                if keys.len() >= MOST_RANKS.min(self.pairs / 2) {
                    return None;
                }
                keys.push(Distinct { at, pairs: 0 });
            }
            keys[number].pairs += 1;
            are_values_alike &= pair.id.is_none() && pair.value == first_value;
        }
        keys.sort_unstable_by(|a, b| self.compare_naturally(class, a.at, b.at));
        // Where all pairs of a key are the same bytes, as in a word count, every order is Hadoop's.
        if are_values_alike {
            return Some(self.gather(keys.iter().map(|key| (key.at, key.pairs))));
        }
        for (rank, key) in keys.iter().enumerate() {
            let (partition, pair, _) = self.read(key.at);
            numbers.insert((partition, pair.key), (rank, pair.value));
        }
        let mut index =
            self.index(|at, partition, pair| (numbers[&(partition, pair.key)].0 as u32, at));
        sort_infallibly(&mut index, |a, b| a.0.cmp(&b.0));
        Some(self.gather(index.into_iter().map(|(_, at)| (at, 1))))
    }

    fn compare_naturally(&self, class: Class, a: u32, b: u32) -> Ordering {
        let ((partition_a, a, _), (partition_b, b, _)) = (self.read(a), self.read(b));
        partition_a.cmp(&partition_b).then_with(|| comparator::natural_order(class, a.key, b.key))
    }

    /// An entry for each pair. Hadoop's entries grow downwards, so the newest comes first.
    fn index<T>(&self, mut entry: impl FnMut(u32, u32, RawPair) -> T) -> Vec<T> {
        let mut index: Vec<T> =
            self.entries().map(|(at, partition, pair)| entry(at, partition, pair)).collect();
        index.reverse();
        index
    }

    /// Writes the pairs at these places, each so many times.
    fn gather(&self, sorted: impl Iterator<Item = (u32, u32)>) -> Vec<Segment> {
        let (mut segments, mut open) = (Vec::new(), None::<Writer>);
        for (at, copies) in sorted {
            let (partition, pair, _) = self.read(at);
            segments.extend(open.take_if(|open| open.partition() != partition).map(Writer::close));
            open.get_or_insert_with(|| Writer::new(partition, 0)).append(pair, copies);
        }
        segments.extend(open.map(Writer::close));
        segments
    }
}

fn sort_infallibly<T: Copy>(index: &mut [T], compare: impl Fn(T, T) -> Ordering) {
    let Ok(()) =
        quick_sort::sort::<T, std::convert::Infallible>(index, &mut |a, b| Ok(compare(a, b)));
}

#[cfg(test)]
mod tests {
    use super::*;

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
            let plain =
                pairs(&buffer.sort_by_comparator(Comparator::Natural(Class::Text)).unwrap());
            assert_eq!(pairs(&buffer.sort_by_ranks(Class::Text).unwrap()), plain);
            assert_eq!(pairs(&buffer.sort_by_prefixes(Class::Text)), plain);
        }
    }
}
