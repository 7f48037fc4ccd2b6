//! Where two canonical values differ.

use std::iter::successors;

use super::tokens::{string, tokens};
use crate::sorted::SortedMap;

// Every pointer repeats its parents' keys, so without these the list could outgrow both values.
const MAX_CHANGES: usize = 256;
const MAX_PARENT: usize = 256;
/// The longest key that an error names.
const MAX_NAME: usize = 32;

/// One place that differs. A side that lacks it is `None`.
pub(super) struct Difference<'a> {
    pub pointer: String,
    pub old: Option<&'a str>,
    pub new: Option<&'a str>,
}

pub(super) fn changes<'a>(old: &'a str, new: &'a str) -> Vec<Difference<'a>> {
    Sides { old: Outline::of(old), new: Outline::of(new) }.changes(&String::new, Some(0), Some(0))
}

/// A model reads an error's details, so a pointer in one stops before a key that is more than a name.
pub(crate) fn plain_pointer<'a>(keys: impl Iterator<Item = &'a str>) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let names = keys.take_while(|key| key.len() <= MAX_NAME && key.bytes().all(is_plain));
    names.flat_map(|name| ["/", name]).collect()
}

/// Values are named by where they start.
struct Sides<'a> {
    old: Outline<'a>,
    new: Outline<'a>,
}

impl<'a> Sides<'a> {
    fn changes(
        &self,
        pointer: &dyn Fn() -> String,
        old_start: Option<usize>,
        new_start: Option<usize>,
    ) -> Vec<Difference<'a>> {
        let old = old_start.map(|start| self.old.value(start));
        let new = new_start.map(|start| self.new.value(start));
        if old == new {
            return Vec::new();
        }
        let pointer = pointer();
        let starts = old_start.zip(new_start).filter(|_| pointer.len() <= MAX_PARENT);
        let inner = starts.and_then(|(old, new)| self.inner_changes(&pointer, old, new));
        inner.unwrap_or_else(|| vec![Difference { pointer, old, new }])
    }

    /// The changes inside two containers of one kind, unless they are too many.
    fn inner_changes(&self, pointer: &str, old: usize, new: usize) -> Option<Vec<Difference<'a>>> {
        let mut found = Vec::new();
        let mut compare = |step: &dyn ToString, old, new| {
            let inner =
                || format!("{pointer}/{}", step.to_string().replace('~', "~0").replace('/', "~1"));
            found.extend(self.changes(&inner, old, new));
            (found.len() <= MAX_CHANGES).then_some(())
        };
        if let (Some(old), Some(new)) = (self.old.parts(old, '['), self.new.parts(new, '[')) {
            for index in 0..old.len().max(new.len()) {
                compare(&index, old.get(index).copied(), new.get(index).copied())?;
            }
        } else {
            let mut sides = SortedMap::new();
            for &[key, value] in self.old.parts(old, '{')?.as_chunks().0 {
                sides.insert(string(self.old.value(key))?, (Some(value), None));
            }
            for &[key, value] in self.new.parts(new, '{')?.as_chunks().0 {
                sides.entry(string(self.new.value(key))?).or_default().1 = Some(value);
            }
            sides.into_iter().try_for_each(|(key, (old, new))| compare(&key, old, new))?;
        }
        Some(found)
    }
}

/// Canonical text and where each value in it ends, so that no level reads again all that is below.
struct Outline<'a> {
    text: &'a str,
    /// By where the value starts.
    ends: Vec<u32>,
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let (mut ends, mut open, mut offset) = (vec![0; text.len()], Vec::new(), 0);
        for token in tokens(text) {
            open.extend(matches!(token, "[" | "{").then_some(offset));
            let start = open.pop_if(|_| matches!(token, "]" | "}")).unwrap_or(offset);
            offset += token.len();
            if let Some(end) = ends.get_mut(start) {
                *end = offset as u32;
            }
        }
        Self { text, ends }
    }

    fn value(&self, start: usize) -> &'a str {
        self.ends.get(start).and_then(|end| self.text.get(start..*end as usize)).unwrap_or_default()
    }

    /// Where the keys and values start, in a container that begins with `opening`.
    fn parts(&self, start: usize, opening: char) -> Option<Vec<usize>> {
        let closing = start + self.value(start).strip_prefix(opening)?.len();
        let starts = successors(Some(start + 1), |part| Some(part + self.value(*part).len() + 1));
        Some(starts.take_while(|part| *part < closing).collect())
    }
}
