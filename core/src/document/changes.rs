//! Where two canonical values differ.

use std::collections::BTreeMap;

use super::tokens::{elements, members};

// Every pointer repeats its parents' keys, so without these the list could outgrow both values.
const MAX_CHANGES: usize = 256;
const MAX_PARENT: usize = 256;

/// One place that differs. A side that lacks it is `None`.
pub(super) struct Change<'a> {
    pub pointer: String,
    pub old: Option<&'a str>,
    pub new: Option<&'a str>,
}

pub(super) fn changes<'a>(old: &'a str, new: &'a str) -> Vec<Change<'a>> {
    if old == new {
        return Vec::new();
    }
    Change { pointer: String::new(), old: Some(old), new: Some(new) }.narrowed()
}

impl<'a> Change<'a> {
    fn narrowed(self) -> Vec<Self> {
        self.inner_changes().unwrap_or_else(|| vec![self])
    }

    /// The changes inside two containers of one kind, unless they are too many.
    fn inner_changes(&self) -> Option<Vec<Self>> {
        let (old, new) = self.old.zip(self.new).filter(|_| self.pointer.len() <= MAX_PARENT)?;
        let mut found = Vec::new();
        let mut compare = |step: &dyn ToString, old: Option<&'a str>, new: Option<&'a str>| {
            if old != new {
                let step = step.to_string().replace('~', "~0").replace('/', "~1");
                let pointer = format!("{}/{step}", self.pointer);
                found.extend(Self { pointer, old, new }.narrowed());
            }
            (found.len() <= MAX_CHANGES).then_some(())
        };
        if let (Some(old), Some(new)) = (elements(old), elements(new)) {
            for index in 0..old.len().max(new.len()) {
                compare(&index, old.get(index).copied(), new.get(index).copied())?;
            }
        } else {
            let mut sides = BTreeMap::new();
            for (key, value) in members(old)? {
                sides.insert(key, (Some(value), None));
            }
            for (key, value) in members(new)? {
                sides.entry(key).or_default().1 = Some(value);
            }
            sides.into_iter().try_for_each(|(key, (old, new))| compare(&key, old, new))?;
        }
        Some(found)
    }
}
