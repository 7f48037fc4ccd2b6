//! A set of small offsets.

use super::WINDOW;
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

/// Offsets within the stream's window. Empty, as it nearly always is, it takes one byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap(Vec<u8>);

impl Bitmap {
    /// Whether the offset is in the set.
    pub fn has(&self, offset: usize) -> bool {
        self.0.get(offset / 8).is_some_and(|byte| byte >> (offset % 8) & 1 == 1)
    }

    /// The greatest offset in the set.
    pub fn highest(&self) -> Option<usize> {
        let top = self.0.last()?.checked_ilog2()?;
        Some((self.0.len() - 1) * 8 + top as usize)
    }

    /// Adds an offset, if it is within the window.
    pub fn set(&mut self, offset: usize) {
        if offset < WINDOW {
            self.0.resize(self.0.len().max(offset / 8 + 1), 0);
            if let Some(byte) = self.0.get_mut(offset / 8) {
                *byte |= 1 << (offset % 8);
            }
        }
    }

    /// Adds one to every offset.
    pub(super) fn shift(&mut self) {
        let carry = self.0.iter_mut().fold(0, |carry, byte| {
            let top = *byte >> 7;
            *byte = *byte << 1 | carry;
            top
        });
        if carry == 1 {
            self.set(self.0.len() * 8);
        }
        while self.0.pop_if(|byte| *byte == 0).is_some() {}
    }
}

impl Codec for Bitmap {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(self.0.len() as u8);
        out.extend_from_slice(&self.0);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let length = reader.get::<u8>()?.into();
        let bytes = reader.take(length)?;
        ensure(length <= WINDOW / 8 && bytes.last() != Some(&0), ErrorCode::MALFORMED)?;
        Ok(Self(bytes.to_vec()))
    }
}
