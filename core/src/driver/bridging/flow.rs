//! One direction of a body, under flow control.

use crate::bridge::Part;

/// The credit that each direction starts with.
pub(super) const FIRST_CREDIT: usize = 256 << 10;

pub(super) struct Flow {
    /// Written and not yet sent, or received and not yet read.
    pub buffer: Vec<u8>,
    /// How many bytes have been sent, or received.
    pub offset: u64,
    pub limit: u64,
    /// What its head announced.
    pub length: Option<u64>,
    /// Nothing follows what is in the buffer.
    pub is_ended: bool,
}

impl Flow {
    pub fn new(length: Option<u64>) -> Self {
        Self { buffer: Vec::new(), offset: 0, limit: FIRST_CREDIT as u64, length, is_ended: false }
    }

    pub fn append(&mut self, bytes: Vec<u8>, is_last: bool) {
        if self.buffer.is_empty() {
            self.buffer = bytes;
        } else {
            self.buffer.extend_from_slice(&bytes);
        }
        self.is_ended = is_last;
    }

    /// How much of the buffer the credit covers.
    pub fn sendable(&self) -> usize {
        self.limit.saturating_sub(self.offset).min(self.buffer.len() as u64) as usize
    }

    /// Takes the first `size` bytes as parts of at most `largest`, and says whether the last has left.
    pub fn send(&mut self, size: usize, largest: usize, put: &mut dyn FnMut(Part)) -> bool {
        let ends = self.is_ended && size == self.buffer.len();
        let mut rest = self.buffer.get(..size).unwrap_or_default();
        let mut is_due = ends || size > 0;
        while is_due {
            let bytes = rest.split_off(..largest.min(rest.len())).unwrap_or_default().to_vec();
            is_due = !rest.is_empty();
            let offset = self.offset;
            self.offset += bytes.len() as u64;
            put(Part::Data { offset, is_last: ends && !is_due, bytes });
        }
        self.buffer.drain(..size);
        ends
    }

    /// Counts the next bytes as received, or says that they break a rule.
    pub fn receive(&mut self, offset: u64, size: usize, is_last: bool) -> bool {
        let end = self.offset + size as u64;
        let has_length = self.length.is_none_or(|all| end <= all && (!is_last || end == all));
        let is_next = offset == std::mem::replace(&mut self.offset, end);
        is_next && !self.is_ended && end <= self.limit && has_length
    }

    /// Raises the limit to `window` past what has been read, once that adds a quarter of it.
    pub fn give_credit(&mut self, window: usize) -> bool {
        let limit = self.offset.saturating_sub(self.buffer.len() as u64) + window as u64;
        let is_used = self.offset > 0 && !self.is_ended;
        let is_worth_it = is_used && limit >= self.limit + window as u64 / 4;
        if is_worth_it {
            self.limit = limit;
        }
        is_worth_it
    }
}
