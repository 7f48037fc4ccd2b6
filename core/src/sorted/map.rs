//! The map.

use std::borrow::Borrow;
use std::iter::Flatten;
use std::ops::RangeInclusive;
use std::{fmt, mem, vec};

/// A run that grows past this is split in two.
const LONGEST_RUN: usize = 63;

/// A map in the order of its keys.
#[derive(Clone)]
pub(crate) struct SortedMap<K, V> {
    /// No run is empty, unless it is the only one.
    runs: Vec<Vec<(K, V)>>,
    len: usize,
}

/// Where an entry is, or would go.
#[derive(Clone, Copy)]
struct Place {
    run: usize,
    at: usize,
}

impl<K, V> SortedMap<K, V> {
    pub const fn new() -> Self {
        Self { runs: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter { run: &[], later: &self.runs }
    }

    /// The entries, from the last to the first.
    pub fn backwards(&self) -> impl Iterator<Item = &(K, V)> {
        self.runs.iter().flatten().rev()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&K, &mut V)> {
        self.runs.iter_mut().flatten().map(|(key, value)| (&*key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    pub fn into_keys(self) -> impl Iterator<Item = K> {
        self.into_iter().map(|(key, _)| key)
    }

    pub fn into_values(self) -> impl Iterator<Item = V> {
        self.into_iter().map(|(_, value)| value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&K, &mut V) -> bool) {
        self.len = 0;
        self.runs.retain_mut(|run| {
            run.retain_mut(|(key, value)| keep(key, value));
            trim(run);
            self.len += run.len();
            !run.is_empty()
        });
    }
}

impl<K: Ord, V> SortedMap<K, V> {
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_ok()
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let Place { run, at } = self.find(key).ok()?;
        Some(&self.runs.get(run)?.get(at)?.1)
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|place| self.value_at(place))
    }

    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.find(&key) {
            Ok(place) => Some(mem::replace(self.value_at(place), value)),
            Err(place) => {
                self.insert_at(place, (key, value));
                None
            }
        }
    }

    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        Entry { map: self, key }
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.find(key).ok().map(|place| self.remove_at(place).1)
    }

    pub fn range(&self, keys: RangeInclusive<K>) -> impl Iterator<Item = (&K, &V)> + Clone
    where
        K: Clone,
    {
        let (first, last) = keys.into_inner();
        let (Ok(Place { run, at }) | Err(Place { run, at })) = self.find(&first);
        let later = self.runs.get(run + 1..).unwrap_or_default();
        let run = self.runs.get(run).and_then(|run| run.get(at..)).unwrap_or_default();
        Iter { run, later }.take_while(move |(key, _)| **key <= last)
    }

    fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Place, Place>
    where
        K: Borrow<Q>,
    {
        let starts_by = |run: &Vec<(K, V)>| run.first().is_some_and(|it| it.0.borrow() <= key);
        let run = self.runs.get(1..).unwrap_or_default().partition_point(starts_by);
        let entries = self.runs.get(run).map(Vec::as_slice).unwrap_or_default();
        let place = |at| Place { run, at };
        entries.binary_search_by(|it| it.0.borrow().cmp(key)).map(place).map_err(place)
    }
}

#[allow(clippy::indexing_slicing, reason = "each place has just been found")]
impl<K, V> SortedMap<K, V> {
    fn value_at(&mut self, Place { run, at }: Place) -> &mut V {
        &mut self.runs[run][at].1
    }

    /// Gives the place where the entry ends up.
    fn insert_at(&mut self, Place { run, at }: Place, entry: (K, V)) -> Place {
        if self.runs.is_empty() {
            self.runs.push(Vec::new());
        }
        self.len += 1;
        let entries = &mut self.runs[run];
        entries.insert(at, entry);
        if entries.len() <= LONGEST_RUN {
            return Place { run, at };
        }
        let half = entries.len() / 2;
        let upper = entries.split_off(half);
        self.runs.insert(run + 1, upper);
        if at < half { Place { run, at } } else { Place { run: run + 1, at: at - half } }
    }

    fn remove_at(&mut self, Place { run, at }: Place) -> (K, V) {
        self.len -= 1;
        let entries = &mut self.runs[run];
        let entry = entries.remove(at);
        trim(entries);
        if entries.is_empty() && self.len > 0 {
            self.runs.remove(run);
        }
        entry
    }
}

/// Gives back the room of a run that has lost most of its entries.
fn trim<T>(run: &mut Vec<T>) {
    if run.capacity() > 4 * (run.len() + 1) {
        run.shrink_to_fit();
    }
}

/// A key of a map, which may have no value yet.
pub(crate) struct Entry<'a, K, V> {
    map: &'a mut SortedMap<K, V>,
    key: K,
}

impl<'a, K: Ord, V> Entry<'a, K, V> {
    pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        let Self { map, key } = self;
        let place = map.find(&key).unwrap_or_else(|place| map.insert_at(place, (key, make())));
        map.value_at(place)
    }

    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with(|| value)
    }

    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }
}

/// The entries of a map, in order.
pub(crate) struct Iter<'a, K, V> {
    run: &'a [(K, V)],
    later: &'a [Vec<(K, V)>],
}

impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        if self.run.is_empty() {
            self.run = self.later.split_off_first()?;
        }
        self.run.split_off_first().map(|(key, value)| (key, value))
    }
}

impl<K, V> Clone for Iter<'_, K, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, K, V> IntoIterator for &'a SortedMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K, V> IntoIterator for SortedMap<K, V> {
    type Item = (K, V);
    type IntoIter = Flatten<vec::IntoIter<Vec<(K, V)>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.runs.into_iter().flatten()
    }
}

impl<K: Ord, V> Extend<(K, V)> for SortedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for SortedMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for SortedMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}
