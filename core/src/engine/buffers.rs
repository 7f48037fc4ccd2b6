//! Buffers that are kept for the next message.
//!
//! An acknowledgement frees a mebibyte at once. Given back, allocators return it to the system,
//! and faulting it in again costs as much as the cipher.

use std::hint::black_box;
use std::mem::replace;

/// Smaller content may hold a key, and is wiped instead.
const SMALLEST: usize = 512;
const MAX_BYTES: usize = 2 << 20;
/// From here, the packet and its opened copy are together more than glibc keeps by default.
const LARGE: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Buffers {
    /// Where the head of a frame is built.
    pub frame_head: Vec<u8>,
    spare: Vec<Vec<u8>>,
    bytes: usize,
    has_met_large: bool,
}

impl Buffers {
    /// An empty buffer with room for `size` bytes, and not much more.
    pub fn take(&mut self, size: usize) -> Vec<u8> {
        if cfg!(target_env = "gnu") && size >= LARGE && !replace(&mut self.has_met_large, true) {
            // glibc keeps twice the largest block that was ever freed. This one is never touched.
            drop(black_box(Vec::<u8>::with_capacity(2 * MAX_BYTES)));
        }
        let kept = (size >= SMALLEST).then(|| self.spare.pop()).flatten();
        self.bytes -= kept.as_ref().map_or(0, Vec::capacity);
        let fits = kept.filter(|buffer| (size..=2 * size).contains(&buffer.capacity()));
        fits.unwrap_or_else(|| Vec::with_capacity(size))
    }

    /// Takes the buffer, if it is worth keeping.
    pub fn keep(&mut self, buffer: &mut Vec<u8>) {
        if buffer.capacity() >= SMALLEST && self.bytes + buffer.capacity() <= MAX_BYTES {
            buffer.clear();
            self.bytes += buffer.capacity();
            self.spare.push(std::mem::take(buffer));
        }
    }
}
