//! Builds results. Each owns one arena, which holds all that it points to and is wiped with it.

use std::cell::RefCell;
use std::ffi::c_int;
use std::fmt::{Display, Write};
use std::mem::MaybeUninit;
use std::sync::OnceLock;
use std::time::Duration;
use std::{mem, ptr};

use bumpalo::Bump;
use handfast::{ErrorCode, Timestamp};

use crate::owned::{self, Content};
use crate::{HandfastBytes, HandfastErrorCode, HandfastSignature, HandfastString};

/// A Rust value that can be written as the C value `C`.
pub trait Lower<C> {
    fn lower(self, arena: &Arena) -> C;
}

/// Implements [`Lower`] as `Rust, C, |value, arena| body`.
macro_rules! lowers {
    ($($rust:ty, $c:ty, |$value:pat_param, $arena:pat_param| $body:expr;)*) => {$(
        impl $crate::output::Lower<$c> for $rust {
            fn lower(self, $arena: &$crate::output::Arena) -> $c {
                let $value = self;
                $body
            }
        }
    )*};
}
pub(crate) use lowers;

lowers! {
    bool, MaybeUninit<bool>, |value, _| MaybeUninit::new(value);
    u32, u32, |value, _| value;
    u64, u64, |value, _| value;
    Timestamp, u64, |value, _| value.as_millis();
    Duration, u64, |value, _| value.as_millis().try_into().unwrap_or(u64::MAX);
    [u8; 64], HandfastSignature, |bytes, _| HandfastSignature { bytes };
    ErrorCode, MaybeUninit<HandfastErrorCode>, |code, _| choice(code.number().into());
    Vec<u8>, HandfastBytes, |bytes, arena| arena.adopt(bytes);
    String, HandfastString, |text, arena| {
        let copy = arena.bump.alloc_slice_fill_copy(text.len() + 1, 0);
        copy[..text.len()].copy_from_slice(text.as_bytes());
        wipe(&mut text.into_bytes());
        HandfastString { data: copy.as_ptr().cast(), len: copy.len() - 1 }
    };
}

impl<C, T: Lower<C>> Lower<*const C> for Option<T> {
    fn lower(self, arena: &Arena) -> *const C {
        self.map_or(ptr::null(), |value| arena.bump.alloc(value.lower(arena)))
    }
}

/// A result that the caller must free.
pub fn result<C: 'static>(value: impl Lower<C>) -> *mut C {
    owned::give(Rooted::new(value)).cast()
}

/// A result that points to nothing, so that there is nothing to free.
pub fn plain<C>(value: impl Lower<C>) -> C {
    value.lower(&Arena::default())
}

/// The C enum with this number.
pub fn choice<C>(number: c_int) -> MaybeUninit<C> {
    const { assert!(size_of::<C>() == size_of::<c_int>()) };
    unsafe { mem::transmute_copy(&number) }
}

/// A value that lasts as long as the process.
pub struct Constant<C>(OnceLock<Rooted<C>>);

// The arena is not used again once the value is built.
unsafe impl<C> Sync for Constant<C> {}

impl<C: Copy> Constant<C> {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn default_of<T: Default + Lower<C>>(&self) -> C {
        self.0.get_or_init(|| Rooted::new(T::default())).value
    }
}

/// The caller's pointer is to `value`, so it comes first.
#[repr(C)]
struct Rooted<C> {
    value: C,
    arena: Arena,
}

impl<C> Rooted<C> {
    fn new(value: impl Lower<C>) -> Self {
        let arena = Arena::default();
        Self { value: value.lower(&arena), arena }
    }
}

impl<C: 'static> Content for Rooted<C> {}

#[derive(Default)]
pub struct Arena {
    bump: Bump,
    /// Packets and message bodies, which are handed over without a copy.
    adopted: RefCell<Vec<Vec<u8>>>,
}

impl Arena {
    pub fn list<C, T: Lower<C>>(&self, items: Vec<T>) -> (*const C, usize) {
        let items = self.bump.alloc_slice_fill_iter(items.into_iter().map(|item| item.lower(self)));
        (items.as_ptr(), items.len())
    }

    pub fn text(&self, value: &dyn Display) -> HandfastString {
        let mut text = bumpalo::collections::String::with_capacity_in(64, &self.bump);
        write!(text, "{value}\0").expect("the core's text types always format");
        let text = text.into_bump_str();
        HandfastString { data: text.as_ptr().cast(), len: text.len() - 1 }
    }

    pub fn adopt(&self, bytes: Vec<u8>) -> HandfastBytes {
        let view = HandfastBytes { data: bytes.as_ptr(), len: bytes.len() };
        self.adopted.borrow_mut().push(bytes);
        view
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        self.adopted.get_mut().iter_mut().for_each(|bytes| wipe(bytes));
        for (start, len) in unsafe { self.bump.iter_allocated_chunks_raw() } {
            wipe(unsafe { std::slice::from_raw_parts_mut(start.cast::<MaybeUninit<u8>>(), len) });
        }
    }
}

/// `Zeroize` writes a byte at a time, which for a large message costs as much as sealing it.
fn wipe<Byte: Copy>(bytes: &mut [Byte]) {
    unsafe { bytes.as_mut_ptr().write_bytes(0, bytes.len()) };
    zeroize::optimization_barrier(bytes);
}
