//! An allocator that keeps a copy of every block that is freed, and finds the keys by itself.
//!
//! The library keeps each symmetric key in a block of 32 bytes. So whatever such a block held, if
//! the block is all zero when it is freed, was a key: no test need know how it was derived.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::collections::HashSet;

type Key = [u8; 32];

/// What one thread freed.
#[derive(Default)]
pub struct Freed {
    /// The keys that were made and wiped.
    pub keys: HashSet<Key>,
    /// Each with its alignment.
    blocks: Vec<(Vec<u8>, usize)>,
    /// Each block of a key's size, and all that it was seen to hold.
    live: Vec<(*const Key, Vec<Key>)>,
}

pub fn watch(action: impl FnOnce()) -> Freed {
    FREED.set(Some(Box::leak(Box::default())));
    action();
    std::mem::take(FREED.take().unwrap())
}

impl Freed {
    /// Keeps only bytes and text. The unused part of an enum, such as an event, is whatever was on
    /// the stack, which is not wiped.
    pub fn buffers(mut self) -> Self {
        self.blocks.retain(|(_, alignment)| *alignment == 1);
        self
    }

    pub fn holds(&self, secret: &[u8]) -> bool {
        self.blocks.iter().any(|(block, _)| block.windows(secret.len()).any(|it| it == secret))
    }

    /// The sizes of the blocks that still held the middle half of a key which its owner wiped.
    /// The first half will not do, since some handles are made of it.
    pub fn blocks_with_keys(&self) -> Vec<usize> {
        let halves: HashSet<&[u8]> = self.keys.iter().map(|key| &key[8..24]).collect();
        let mut starts = vec![false; 1 << 16];
        let start = |bytes: &[u8]| usize::from(bytes[0]) << 8 | usize::from(bytes[1]);
        halves.iter().for_each(|half| starts[start(half)] = true);
        let is_key = |bytes: &[u8]| starts[start(bytes)] && halves.contains(bytes);
        self.blocks
            .iter()
            .map(|(block, _)| block)
            .filter(|block| block.windows(16).any(is_key))
            .map(Vec::len)
            .collect()
    }

    fn look_at_live_blocks(&mut self) {
        for (block, held) in &mut self.live {
            let value = unsafe { block.read() };
            // A block may be seen half written, and few random keys have four zero bytes.
            if held.last() != Some(&value) && value.split(|byte| *byte == 0).count() <= 4 {
                held.push(value);
            }
        }
    }
}

// A reference has no destructor to register, which an allocator must not do.
thread_local!(static FREED: RefCell<Option<&'static mut Freed>> = const { RefCell::new(None) });

/// The watcher's own allocations find it borrowed, and pass unseen.
fn note(event: impl FnOnce(&mut Freed)) {
    FREED.with(|freed| {
        if let Ok(Some(freed)) = freed.try_borrow_mut().as_deref_mut() {
            event(freed);
        }
    });
}

#[global_allocator]
static WATCHER: Watcher = Watcher;

/// Its `realloc` is the default, which always moves the block and so frees the old one.
struct Watcher;

unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { System.alloc_zeroed(layout) };
        if layout == Layout::new::<Key>() {
            note(|freed| {
                freed.look_at_live_blocks();
                freed.live.push((block.cast(), Vec::new()));
            });
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(|freed| {
            freed.look_at_live_blocks();
            let bytes = unsafe { std::slice::from_raw_parts(block, layout.size()) };
            let place = freed.live.iter().position(|(live, _)| *live == block.cast());
            let held = place.map(|place| freed.live.swap_remove(place).1);
            if bytes.iter().all(|byte| *byte == 0) {
                freed.keys.extend(held.unwrap_or_default());
            } else {
                freed.blocks.push((bytes.to_vec(), layout.align()));
            }
        });
        unsafe { System.dealloc(block, layout) }
    }
}
