//! Hadoop's `QuickSort`, and the `HeapSort` that it falls back on.
//!
//! Neither is stable, so the order of one key's values depends on each comparison and swap. They are
//! therefore made in Hadoop's order, which a faster sort would not give.

use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Fewer items than this are sorted by insertion.
const INSERTION_SORT_BELOW: usize = 13;

pub fn sort<T: Copy, E>(
    items: &mut [T],
    compare: &mut impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(), E> {
    let depth = 4 * items.len().next_power_of_two().ilog2();
    quick_sort(items, depth, compare)
}

fn quick_sort<T: Copy, E>(
    mut items: &mut [T],
    mut depth: u32,
    compare: &mut impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(), E> {
    while items.len() >= INSERTION_SORT_BELOW {
        if depth == 0 {
            return heap_sort(items, compare);
        }
        depth -= 1;
        let (less_end, greater_start) = partition(items, compare)?;
        let (rest, greater) = items.split_at_mut(greater_start);
        let less = &mut rest[..less_end];
        let smaller;
        (smaller, items) =
            if less.len() < greater.len() { (less, greater) } else { (greater, less) };
        quick_sort(smaller, depth, compare)?;
    }
    for unsorted in 1..items.len() {
        let mut at = unsorted;
        while at > 0 && compare(items[at - 1], items[at])? == Greater {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
    Ok(())
}

/// Divides the items three ways around the median of the first, middle and last. Gives the range of
/// those that equal it.
fn partition<T: Copy, E>(
    items: &mut [T],
    compare: &mut impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(usize, usize), E> {
    let length = items.len();
    for (a, b) in [(length / 2, 0), (length / 2, length - 1), (0, length - 1)] {
        if compare(items[a], items[b])? == Greater {
            items.swap(a, b);
        }
    }
    let pivot = items[0];
    let (mut left, mut right) = (0, length);
    // Items that equal the pivot are parked at both ends meanwhile.
    let (mut parked_left, mut parked_right) = (0, length);
    loop {
        left += 1;
        while left < right {
            match compare(items[left], pivot)? {
                Greater => break,
                Equal => {
                    parked_left += 1;
                    items.swap(parked_left, left);
                }
                Less => {}
            }
            left += 1;
        }
        right -= 1;
        while right > left {
            match compare(pivot, items[right])? {
                Greater => break,
                Equal => {
                    parked_right -= 1;
                    items.swap(parked_right, right);
                }
                Less => {}
            }
            right -= 1;
        }
        if left >= right {
            break;
        }
        items.swap(left, right);
    }
    right = left;
    for parked in (0..=parked_left).rev() {
        left -= 1;
        items.swap(parked, left);
    }
    for parked in parked_right..length {
        items.swap(parked, right);
        right += 1;
    }
    Ok((left, right))
}

fn heap_sort<T: Copy, E>(
    items: &mut [T],
    compare: &mut impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(), E> {
    // The heap is built level by level from the bottom, and each level from the left.
    for level in (0..items.len().ilog2()).rev() {
        for node in 1 << level..2 << level {
            sift_down(items, node - 1, compare)?;
        }
    }
    for last in (1..items.len()).rev() {
        items.swap(0, last);
        sift_down(&mut items[..last], 0, compare)?;
    }
    Ok(())
}

fn sift_down<T: Copy, E>(
    heap: &mut [T],
    mut node: usize,
    compare: &mut impl FnMut(T, T) -> Result<Ordering, E>,
) -> Result<(), E> {
    while 2 * node + 1 < heap.len() {
        let mut child = 2 * node + 1;
        if child + 1 < heap.len() && compare(heap[child], heap[child + 1])? == Less {
            child += 1;
        }
        if compare(heap[node], heap[child])? != Less {
            break;
        }
        heap.swap(node, child);
        node = child;
    }
    Ok(())
}
