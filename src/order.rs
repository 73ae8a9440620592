//! Sorting that shares one copy of the algorithm. Each copy costs the page about 2 KB.

/// Stable.
pub fn sort_by_number<T: Clone>(items: &mut Vec<T>, number: impl Fn(&T) -> u64) {
    let mut order: Vec<(u64, usize)> = items.iter().map(number).zip(0..).collect();
    order.sort_unstable();
    *items = order.into_iter().map(|(_, index)| items[index].clone()).collect();
}
