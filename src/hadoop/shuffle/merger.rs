//! `Merger`: makes one sorted stream of several segments, in passes if there are too many.

use super::comparator::{self, Comparator};
use super::ifile::{Reader, Segment, Writer};
use crate::hadoop::exception::Halt;
use crate::hadoop::tracer::Tracer;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::VecDeque;

/// A merge of some segments into a temporary file, to leave fewer for the last pass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    pub segments: u32,
    pub pairs: u32,
    /// The segments that remain afterwards, the new one included.
    pub left: u32,
}

/// `MergeQueue.merge`. `segments` are those that hold pairs, of `all` that there are. Gives the last
/// pass, which has yet to be read, and the passes before it.
pub fn merge(
    mut segments: Vec<Segment>,
    all: usize,
    factor: usize,
    comparator: Comparator,
    t: &mut dyn Tracer,
) -> Result<(MergeQueue, Vec<Pass>), Halt> {
    let mut wanted = factor;
    if all > factor {
        segments.sort_by_key(|segment| segment.index.bytes);
        // The first pass takes just so many that every later one is full. Empty segments are
        // counted here, though they are then dropped.
        wanted = (all - 2) % (factor - 1) + 2;
    }
    let (mut waiting, mut passes) = (VecDeque::from(segments), Vec::new());
    while waiting.len() > wanted {
        let taken: Vec<Segment> = waiting.drain(..wanted).collect();
        let merged = merge_into_one(taken, comparator, t)?;
        let left = waiting.len() as u32 + 1;
        passes.push(Pass { segments: wanted as u32, pairs: merged.index.pairs, left });
        waiting.insert(place_by_length(&waiting, merged.index.bytes), merged);
        wanted = factor;
    }
    Ok((MergeQueue::new(waiting.into(), comparator, t)?, passes))
}

/// Merges any number of segments in one pass.
pub fn merge_into_one(
    mut segments: Vec<Segment>,
    comparator: Comparator,
    t: &mut dyn Tracer,
) -> Result<Segment, Halt> {
    if segments.len() <= 1 {
        return Ok(segments.pop().unwrap_or_default());
    }
    MergeQueue::new(segments, comparator, t)?.write_file(t)
}

/// Among segments of equal length, this is the place that Java's binary search happens to find.
fn place_by_length(segments: &VecDeque<Segment>, bytes: u32) -> usize {
    let (mut low, mut high) = (0, segments.len());
    while low < high {
        let middle = (low + high - 1) / 2;
        match segments[middle].index.bytes.cmp(&bytes) {
            Ordering::Less => low = middle + 1,
            Ordering::Greater => high = middle,
            Ordering::Equal => return middle,
        }
    }
    low
}

/// A binary heap of segments by their next key. It is Hadoop's `PriorityQueue` move for move, because
/// its shape decides which segment goes first when keys are equal.
#[derive(Clone)]
pub struct MergeQueue {
    /// Each segment, with the prefix of its next key if the comparator is natural.
    heap: Vec<(u64, Reader)>,
    comparator: Comparator,
    /// Whether the top's pair has been handed out.
    has_begun: bool,
    pub partition: u32,
}

impl MergeQueue {
    pub fn new(
        segments: Vec<Segment>,
        comparator: Comparator,
        t: &mut dyn Tracer,
    ) -> Result<Self, Halt> {
        let mut queue = Self {
            heap: Vec::with_capacity(segments.len()),
            comparator,
            has_begun: false,
            partition: segments.first().map_or(0, |first| first.index.partition),
        };
        for mut reader in segments.into_iter().map(|segment| segment.reader()) {
            if reader.advance() {
                queue.heap.push((queue.prefix(&reader), reader));
                queue.sift_up(t)?;
            }
        }
        Ok(queue)
    }

    /// `next()`: moves to the next pair, if there is one.
    #[inline]
    pub fn advance(&mut self, t: &mut dyn Tracer) -> Result<bool, Halt> {
        let Some((_, top)) = self.heap.first_mut() else { return Ok(false) };
        if std::mem::replace(&mut self.has_begun, true) {
            if !top.advance() {
                self.heap.swap_remove(0);
            }
            if self.heap.len() > 1 {
                self.heap[0].0 = self.prefix(self.top());
                self.sift_down(t)?;
            }
        }
        Ok(!self.heap.is_empty())
    }

    /// The segment that has the current pair.
    #[inline]
    pub fn top(&self) -> &Reader {
        &self.heap[0].1
    }

    /// Moves over up to `most` copies of the current pair, and gives their number. An equal key
    /// never takes the top from a segment, so the heap would not change meanwhile.
    #[inline]
    pub fn skip_repeats(&mut self, most: u32) -> u32 {
        let may_skip = self.heap.len() == 1 || self.comparator.natural().is_some();
        if may_skip { self.heap[0].1.skip_repeats(most) } else { 0 }
    }

    /// `Merger.writeFile`.
    pub fn write_file(mut self, t: &mut dyn Tracer) -> Result<Segment, Halt> {
        let mut writer = Writer::new(self.partition);
        while self.advance(t)? {
            let copies = 1 + self.skip_repeats(u32::MAX);
            writer.append(self.top().pair(), copies);
        }
        Ok(writer.close())
    }

    #[inline]
    fn is_less(&self, a: usize, b: usize, t: &mut dyn Tracer) -> Result<bool, Halt> {
        let ((prefix_a, a), (prefix_b, b)) = (&self.heap[a], &self.heap[b]);
        if prefix_a != prefix_b {
            return Ok(prefix_a < prefix_b);
        }
        Ok(self.comparator.compare(a.key(), b.key(), t)?.is_lt())
    }

    #[inline]
    fn prefix(&self, reader: &Reader) -> u64 {
        self.comparator.natural().map_or(0, |class| comparator::prefix(class, reader.key()))
    }

    fn sift_up(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        let mut node = self.heap.len() - 1;
        while node > 0 && self.is_less(node, (node - 1) / 2, t)? {
            self.heap.swap(node, (node - 1) / 2);
            node = (node - 1) / 2;
        }
        Ok(())
    }

    fn sift_down(&mut self, t: &mut dyn Tracer) -> Result<(), Halt> {
        let mut node = 0;
        while 2 * node + 1 < self.heap.len() {
            let mut child = 2 * node + 1;
            if child + 1 < self.heap.len() && self.is_less(child + 1, child, t)? {
                child += 1;
            }
            if !self.is_less(child, node, t)? {
                break;
            }
            self.heap.swap(node, child);
            node = child;
        }
        Ok(())
    }
}
