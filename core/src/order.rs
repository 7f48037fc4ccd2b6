//! Sorting through one instance of the standard sort, since each further one adds a kilobyte to
//! the gzipped WebAssembly.

use std::cmp::Ordering;

/// Sorts in ascending order.
pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Sorts by a comparison. Equal items keep their order.
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indices(items.len(), &|left, right| {
        items.get(left).zip(items.get(right)).map_or(Ordering::Equal, |(a, b)| compare(a, b))
    });
    // Each cycle of the permutation is walked once, and every place passed points at itself.
    for start in 0..items.len() {
        let mut place = start;
        while let Some(source) = sources.get_mut(place).map(|slot| std::mem::replace(slot, place))
            && source != start
            && source != place
        {
            items.swap(place, source);
            place = source;
        }
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..count).collect();
    indices.sort_unstable_by(|left, right| compare(*left, *right).then(left.cmp(right)));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|index| (random.u8(..20), index)).collect();
            let mut standard = ours.clone();
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
