//! The parts of the protocol that a side speaks.

use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

/// A set of profile names, such as `core/1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profiles(Vec<String>);

impl Profiles {
    /// Pairing, messages and consent. Every bond has it.
    pub const CORE: &str = "core/1";
    pub(crate) const HTTP: &str = "http/1";
    pub(crate) const NEGOTIATION: &str = "nego/1";
    pub(crate) const DELEGATION: &str = "task/1";

    /// The set of these names, which must include [`Self::CORE`].
    pub fn new(mut names: Vec<String>) -> Result<Self> {
        names.sort_unstable();
        names.dedup();
        Some(Self(names)).filter(|set| set.is_valid() && set.has(Self::CORE)).ok_or_else(|| {
            ErrorCode::INVALID_ARGUMENT
                .because("give at most 16 profiles with short names, including core/1")
        })
    }

    /// The names, in order.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// Whether the set holds this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|own| own == name)
    }

    /// Says whether the name is new.
    pub(crate) fn add(&mut self, name: &str) -> Result<bool> {
        let is_new = !self.has(name);
        *self = Self::new([&self.0[..], &[name.into()]].concat())?;
        Ok(is_new)
    }

    /// Without those whose Cargo feature is off. Only these are offered to a peer.
    pub(crate) fn built(&self) -> Self {
        let is_left_out = |name: &str| {
            name == Self::NEGOTIATION && !cfg!(feature = "negotiation")
                || name == Self::DELEGATION && !cfg!(feature = "delegation")
                || name == Self::HTTP && !cfg!(feature = "bridge")
        };
        Self(self.0.iter().filter(|name| !is_left_out(name)).cloned().collect())
    }

    pub(super) fn shared_with(&self, other: &Self) -> Result<Self> {
        let shared = Self(self.0.iter().filter(|name| other.has(name)).cloned().collect());
        ensure(shared.has(Self::CORE), ErrorCode::NO_COMMON_PROFILE).map(|()| shared)
    }

    fn is_valid(&self) -> bool {
        let allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'/' | b'-');
        let is_name = |name: &String| (1..=32).contains(&name.len()) && name.bytes().all(allowed);
        (1..=16).contains(&self.0.len())
            && self.0.iter().all(is_name)
            && self.0.is_sorted_by(|earlier, later| earlier < later)
    }
}

impl Codec for Profiles {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Some(Self(reader.get()?)).filter(Self::is_valid).ok_or(ErrorCode::MALFORMED)?)
    }
}
