//! The module behind the npm package.
//!
//! JavaScript writes a call's arguments into one buffer and reads its result from another, in the
//! encoding of `get` and `put`. So an operation costs little code and leaves nothing to free.

use std::alloc::System;
use std::cell::RefCell;
use std::hint::black_box;

use handfast::Result;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use zeroizing_alloc::ZeroAlloc;

use crate::get::Input;
use crate::handles::Lease;
use crate::put::Put;

mod entropy;
mod generated;
mod get;
mod handles;
mod put;
mod roots;

/// Any script in the page can read this memory, so nothing stays in it once freed.
#[global_allocator]
static ALLOCATOR: ZeroAlloc<System> = ZeroAlloc(System);

/// A buffer that one large call grew goes back to this size, which fits the largest message.
const KEPT_CAPACITY: usize = 2 << 20;

/// Deeper than any operation goes.
const USED_STACK: usize = 256 << 10;

thread_local! {
    static ARGUMENTS: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static RESULT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// What JavaScript can call. Each reads its arguments, and writes its result.
enum Operation {
    Function(fn(&mut Input, &mut Vec<u8>) -> Result<()>),
    /// The first argument names its object.
    Method(fn(&mut Lease, &mut Input, &mut Vec<u8>) -> Result<()>),
}

impl Operation {
    fn run(&self, arguments: &mut Input, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Function(function) => function(arguments, out),
            Self::Method(method) => method(&mut arguments.get()?, arguments, out),
        }
    }
}

/// The memory that addresses refer to.
#[wasm_bindgen]
pub fn linear_memory() -> JsValue {
    wasm_bindgen::memory()
}

/// Makes room for this many bytes of arguments, keeping those written, and gives their address.
#[wasm_bindgen]
pub fn reserve(length: usize) -> usize {
    ARGUMENTS.with_borrow_mut(|arguments| {
        let length = length.max(arguments.len().min(KEPT_CAPACITY));
        if length != arguments.len() {
            // In a build for size, `Vec::resize` writes a byte at a time.
            let written = std::mem::replace(arguments, vec![0; length]);
            let kept = written.len().min(length);
            arguments[..kept].copy_from_slice(&written[..kept]);
        }
        arguments.as_mut_ptr().expose_provenance()
    })
}

/// Runs an operation and wipes its arguments. Gives the address of a flag, which is followed by
/// the result if it is set and by an error if not.
#[wasm_bindgen]
pub fn run(operation: usize, length: usize) -> usize {
    RESULT.with_borrow_mut(|out| {
        out.clear();
        out.shrink_to(KEPT_CAPACITY);
        true.put(out);
        ARGUMENTS.with_borrow_mut(|arguments| {
            let arguments = &mut arguments[..length];
            if let Err(error) =
                generated::OPERATIONS[operation].run(&mut Input::new(arguments), out)
            {
                out.clear();
                false.put(out);
                error.put(out);
            }
            arguments.fill(0);
        });
        #[cfg(target_family = "wasm")]
        grow_ahead();
        out.as_mut_ptr().expose_provenance()
    })
}

/// The allocator grows the memory 64 KiB at a time, and each time V8 may collect all its garbage.
/// So once it has grown past 8 MiB, this grows it by a further quarter.
#[cfg(target_family = "wasm")]
fn grow_ahead() {
    use std::arch::wasm32::memory_size;
    thread_local!(static PAGES: std::cell::Cell<usize> = const { std::cell::Cell::new(128) });
    if memory_size(0) > PAGES.get() {
        let quarter = (memory_size(0) << 14).min(64 << 20);
        _ = black_box(&mut Vec::<u8>::new()).try_reserve(quarter);
        PAGES.set(memory_size(0));
    }
}

/// Drops an object, and lets another have its slot.
#[wasm_bindgen]
pub fn release(slot: u32) {
    handles::release(slot);
}

/// Overwrites the copies of keys that earlier calls left on the stack.
#[wasm_bindgen]
pub fn wipe_stack() {
    black_box(&mut [0_u8; USED_STACK]);
}
