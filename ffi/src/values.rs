//! The plain values that every other type is built from.

use std::ffi::{CStr, c_char};

use crate::error::{Fault, HandfastError, guard};
use crate::input::{fill_random, slice};

/// Pass this as `now` to use the system's clock.
pub const HANDFAST_NOW: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// Milliseconds since 1970 UTC.
pub type HandfastTimestamp = u64;

/// A length of time in milliseconds.
pub type HandfastDuration = u64;

/// UTF-8 text. In a result, a NUL follows it, which `len` does not count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastString {
    pub data: *const c_char,
    pub len: usize,
}

/// Any bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastBytes {
    pub data: *const u8,
    pub len: usize,
}

/// An Ed25519 signature.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastSignature {
    pub bytes: [u8; 64],
}

/// Borrows NUL-terminated text. NULL gives a string that every call refuses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_string(text: *const c_char) -> HandfastString {
    let len = if text.is_null() { 1 } else { unsafe { CStr::from_ptr(text) }.count_bytes() };
    HandfastString { data: text, len }
}

/// Fills a buffer, such as the bytes of a new key, from the system's secure generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_random(buffer: *mut u8, len: usize) -> *mut HandfastError {
    guard(|| -> Result<(), Fault> {
        if unsafe { slice("buffer", buffer.cast::<std::mem::MaybeUninit<u8>>(), len) }?.is_empty() {
            return Ok(());
        }
        fill_random(unsafe {
            buffer.write_bytes(0, len);
            std::slice::from_raw_parts_mut(buffer, len)
        })
    })
}
