//! Maps and sets that keep their keys in order, with the methods of `BTreeMap` and `BTreeSet`.
//!
//! The core has some fifty kinds of these, and each is compiled separately. With the standard
//! B-tree they made up a tenth of the WebAssembly module. Here a map is a list of short sorted
//! runs: a look-up is two binary searches, and a change moves the entries of one run.

mod map;
mod set;
#[cfg(test)]
mod tests;

pub(crate) use map::SortedMap;
pub(crate) use set::SortedSet;
