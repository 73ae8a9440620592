//! The pairs that wait for the next spill, and their sort by partition and key.

use super::chunks::{Address, Chunks};
use super::comparator::{self, Comparator};
use super::ifile::{self, NUMBER_BYTES, RawPair, Segment, Writer};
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
/// It would also double in size, from 25 MB.
const MOST_RANKS: usize = 200_000;

#[derive(Clone, Default)]
pub struct SortBuffer {
    /// For each pair: its partition, the lengths of key and value, both of them, and its id plus one.
    data: Chunks,
    pairs: usize,
    /// Set when the job has outgrown its lineage, after the first pairs were given ids.
    pub ignores_ids: bool,
}

/// A distinct key of the buffer.
#[derive(Clone, Copy)]
struct Distinct {
    /// Where its first pair is.
    at: Address,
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

impl<'a> Packed<'a> {
    /// Of the first `length` bytes of `data`.
    #[inline(always)]
    fn new(data: &'a [u8], length: usize) -> Self {
        let in_head = length.min(15);
        // Reading a whole word is quicker, and is possible except at the end of a chunk.
        let word = data.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..data.len()].copy_from_slice(data);
            padded
        });
        let head = u128::from_le_bytes(word) & ((1 << (8 * in_head)) - 1);
        let rest = (length > in_head).then(|| &data[in_head..length]);
        Self { head: head | (in_head as u128) << 120, rest }
    }
}

impl SortBuffer {
    /// A buffer whose index entries are in the order of these segments, as a sort leaves them.
    pub fn of_sorted(segments: &[Segment]) -> Self {
        let mut pairs = Vec::new();
        for segment in segments {
            let mut reader = segment.reader();
            while reader.advance() {
                pairs.push((segment.index.partition, reader.clone()));
            }
        }
        let mut buffer = Self::default();
        for (partition, reader) in pairs.iter().rev() {
            let RawPair { key, value, id } = reader.pair();
            buffer.push(*partition, Writable::Raw(key), Writable::Raw(value), id);
        }
        buffer
    }

    pub fn stored_bytes(&self) -> usize {
        self.data.len()
    }

    #[inline(always)]
    pub fn push(&mut self, partition: u32, key: Writable, value: Writable, id: Option<PairId>) {
        let lengths = (key.serialized_length(), value.serialized_length());
        let data = self.data.room(lengths.0 + lengths.1 + 4 * NUMBER_BYTES);
        for number in [partition, lengths.0 as u32, lengths.1 as u32] {
            ifile::put_number(data, number);
        }
        key.serialize(data);
        value.serialize(data);
        ifile::put_number(data, id.map_or(0, |id| id + 1));
        self.pairs += 1;
    }

    /// The partition and the pair at the start of `data`, and their length there.
    // A call for each pair and comparison was a quarter of a word count's time.
    #[inline(always)]
    fn decode<'a>(&self, data: &'a [u8]) -> ((u32, RawPair<'a>), usize) {
        let mut at = 0;
        let partition = ifile::take_number(data, &mut at);
        let (key, value, mut end) = bounds(data, at);
        let (key, value) = (&data[key..value], &data[value..end]);
        let id = ifile::take_number(data, &mut end).checked_sub(1).filter(|_| !self.ignores_ids);
        ((partition, RawPair { key, value, id }), end)
    }

    #[inline(always)]
    fn read(&self, at: Address) -> (u32, RawPair<'_>) {
        self.decode(self.data.at(at)).0
    }

    /// The partitions and pairs, in the order in which they were written.
    fn entries(&self) -> impl Iterator<Item = (Address, (u32, RawPair<'_>))> {
        self.data.entries(|data| self.decode(data))
    }

    /// For each pair: its partition and key, its value, and whether it has an id.
    fn packed_entries(
        &self,
    ) -> impl Iterator<Item = (Address, ((u32, Packed<'_>), Packed<'_>, bool))> {
        self.data.entries(|data| {
            let mut at = 0;
            let partition = ifile::take_number(data, &mut at);
            let (key, value, mut end) = bounds(data, at);
            let (key, value) =
                (Packed::new(&data[key..], value - key), Packed::new(&data[value..], end - value));
            let has_id = ifile::take_number(data, &mut end) > 0 && !self.ignores_ids;
            (((partition, key), value, has_id), end)
        })
    }

    /// Collects one item for each pair, in a vector that has no room to spare.
    fn index<T>(&self, items: impl Iterator<Item = T>) -> Vec<T> {
        let mut index = Vec::with_capacity(self.pairs);
        index.extend(items);
        index
    }

    /// One segment for each partition that has a pair. All three ways give Hadoop's order.
    pub fn sort(&self, comparator: Comparator, t: &mut dyn Tracer) -> Result<Vec<Segment>, Halt> {
        match comparator.natural().filter(|_| self.pairs >= FEW_PAIRS) {
            None => self.sort_by_comparator(comparator, t),
            Some(class) => {
                Ok(self.sort_by_ranks(class).unwrap_or_else(|| self.sort_by_prefixes(class)))
            }
        }
    }

    fn sort_by_comparator(
        &self,
        comparator: Comparator,
        t: &mut dyn Tracer,
    ) -> Result<Vec<Segment>, Halt> {
        let mut index = self.index(self.entries().map(|(at, _)| at));
        sort_index(&mut index, |a, b| {
            let ((partition_a, a), (partition_b, b)) = (self.read(a), self.read(b));
            match partition_a.cmp(&partition_b) {
                Ordering::Equal => comparator.compare(a.key, b.key, t),
                order => Ok(order),
            }
        })?;
        Ok(self.gather(&index, |&at| (at, 1)))
    }

    fn sort_by_prefixes(&self, class: Class) -> Vec<Segment> {
        let mut index = self.index(self.entries().map(|(at, (partition, pair))| {
            let prefix = comparator::prefix(class, pair.key);
            [partition, (prefix >> 32) as u32, prefix as u32, at]
        }));
        let order = |[partition, high, low, _]: [u32; 4]| {
            (partition, u64::from(high) << 32 | u64::from(low))
        };
        sort_infallibly(&mut index, |a, b| {
            order(a).cmp(&order(b)).then_with(|| self.compare_naturally(class, a[3], b[3]))
        });
        self.gather(&keep_addresses(index), |&at| (at, 1))
    }

    /// Ranks the distinct keys first, so that the QuickSort compares integers. None if few repeat.
    fn sort_by_ranks(&self, class: Class) -> Option<Vec<Segment>> {
        let mut keys = FxHashMap::<_, (Distinct, Packed)>::default();
        let mut are_values_alike = true;
        for (at, (key, value, has_id)) in self.packed_entries() {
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
            self.index(self.packed_entries().map(|(at, (key, ..))| [keys[&key].0.rank, at]));
        drop(keys);
        sort_infallibly(&mut index, |a, b| a[0].cmp(&b[0]));
        Some(self.gather(&keep_addresses(index), |&at| (at, 1)))
    }

    fn compare_naturally(&self, class: Class, a: Address, b: Address) -> Ordering {
        let ((partition_a, a), (partition_b, b)) = (self.read(a), self.read(b));
        partition_a.cmp(&partition_b).then_with(|| comparator::natural_order(class, a.key, b.key))
    }

    /// Writes the pair of each entry, whose address and copies `place` gives.
    fn gather<T>(&self, sorted: &[T], place: impl Fn(&T) -> (Address, u32)) -> Vec<Segment> {
        let partition_of = |entry: &T| self.read(place(entry).0).0;
        let (mut segments, mut rest) = (Vec::new(), sorted);
        while let Some(partition) = rest.first().map(partition_of) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|it| partition_of(it) == partition));
            let mut writer = Writer::new(partition);
            for batch in own.chunks(32) {
                // The pairs lie all over the buffer. Touching several at once overlaps the cache misses.
                let touched =
                    batch.iter().fold(0, |all, entry| all ^ self.data.at(place(entry).0)[0]);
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

/// Reads the two lengths at `at`. Gives where the key starts, where the value starts and where it ends.
#[inline(always)]
fn bounds(data: &[u8], mut at: usize) -> (usize, usize, usize) {
    let key = ifile::take_number(data, &mut at) as usize;
    let value = ifile::take_number(data, &mut at) as usize;
    (at, at + key, at + key + value)
}

/// Cuts each entry down to its last number, which frees memory for the segments that are written next.
fn keep_addresses<const N: usize>(index: Vec<[u32; N]>) -> Vec<Address> {
    let (entries, mut numbers) = (index.len(), index.into_flattened());
    for entry in 0..entries {
        numbers[entry] = numbers[entry * N + N - 1];
    }
    numbers.truncate(entries);
    numbers.shrink_to_fit();
    numbers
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
            let plain = pairs(
                &buffer.sort_by_comparator(Comparator::Natural(Class::Text), &mut Silent).unwrap(),
            );
            assert_eq!(pairs(&buffer.sort_by_ranks(Class::Text).unwrap()), plain);
            assert_eq!(pairs(&buffer.sort_by_prefixes(Class::Text)), plain);
        }
    }
}
