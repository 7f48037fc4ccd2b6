//! Reads what the caller passed, checking all that can be checked.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::time::{Duration, SystemTime};

use handfast::crypto::Seed;
use handfast::{ErrorCode, Timestamp};

use crate::error::Fault;
use crate::{HANDFAST_NOW, HandfastBytes, HandfastSignature, HandfastString};

/// A Rust value that can be read from the C value `C`.
pub trait Lift<C>: Sized {
    /// `name` is the parameter or field to blame.
    unsafe fn lift(name: &'static str, value: &C) -> Result<Self, Fault>;
}

/// Implements [`Lift`] as `Rust, C, |name, value| body`.
macro_rules! lifts {
    ($($rust:ty, $c:ty, |$name:pat_param, $value:ident| $body:expr;)*) => {$(
        impl $crate::input::Lift<$c> for $rust {
            #[allow(unused_unsafe)]
            unsafe fn lift($name: &'static str, $value: &$c) -> Result<Self, $crate::error::Fault> {
                Ok(unsafe { $body })
            }
        }
    )*};
}
pub(crate) use lifts;

lifts! {
    u32, u32, |_, value| *value;
    u64, u64, |_, value| *value;
    Timestamp, u64, |_, value| Timestamp::from_millis(*value);
    Duration, u64, |_, value| Duration::from_millis(*value);
    [u8; 64], HandfastSignature, |_, value| value.bytes;
    &[u8], HandfastBytes, |name, value| slice(name, value.data, value.len)?;
    Vec<u8>, HandfastBytes, |name, value| <&[u8]>::lift(name, value)?.to_vec();
    String, HandfastString, |name, value| <&str>::lift(name, value)?.to_owned();
    &str, HandfastString, |name, value| str::from_utf8(slice(name, value.data.cast(), value.len)?)
        .map_err(|_| Fault::Argument(name, "is not UTF-8"))?;
    bool, MaybeUninit<bool>, |name, value| match *value.as_ptr().cast::<u8>() {
        0 => false,
        1 => true,
        _ => return Err(Fault::Argument(name, "is neither true nor false")),
    };
}

impl<C, T: Lift<C>> Lift<*const C> for Option<T> {
    unsafe fn lift(name: &'static str, value: &*const C) -> Result<Self, Fault> {
        (!value.is_null()).then(|| unsafe { required(name, *value) }).transpose()
    }
}

pub unsafe fn required<C, T: Lift<C>>(name: &'static str, value: *const C) -> Result<T, Fault> {
    check(name, value)?;
    unsafe { T::lift(name, &*value) }
}

pub unsafe fn list<C, T: Lift<C>>(
    name: &'static str,
    items: *const C,
    len: usize,
) -> Result<Vec<T>, Fault> {
    unsafe { slice(name, items, len)?.iter().map(|item| T::lift(name, item)).collect() }
}

pub unsafe fn slice<'a, C>(
    name: &'static str,
    items: *const C,
    len: usize,
) -> Result<&'a [C], Fault> {
    if len == 0 {
        return Ok(&[]);
    }
    check(name, items)?;
    if len > isize::MAX as usize / size_of::<C>() {
        return Err(Fault::Argument(name, "has an impossible length"));
    }
    Ok(unsafe { std::slice::from_raw_parts(items, len) })
}

pub fn check<C>(name: &'static str, pointer: *const C) -> Result<(), Fault> {
    if pointer.is_null() {
        Err(Fault::Argument(name, "is NULL"))
    } else if !pointer.is_aligned() {
        Err(Fault::Argument(name, "is misaligned"))
    } else {
        Ok(())
    }
}

/// The number in a C enum. C can put any number there, which a Rust enum must never hold.
pub unsafe fn number<C>(choice: &MaybeUninit<C>) -> c_int {
    const { assert!(size_of::<C>() == size_of::<c_int>()) };
    unsafe { *choice.as_ptr().cast() }
}

pub fn now_or_clock(now: u64) -> Timestamp {
    if now == HANDFAST_NOW { SystemTime::now().into() } else { Timestamp::from_millis(now) }
}

/// If the system gives no randomness, the panic ends the handle with `internal`.
pub fn live_seed() -> Seed {
    Seed::live(|bytes| getrandom::fill(bytes).expect("the system's randomness"), SystemTime::now)
}

pub fn fill_random(bytes: &mut [u8]) -> Result<(), Fault> {
    getrandom::fill(bytes)
        .map_err(|_| ErrorCode::INTERNAL.because("the system gave no randomness").into())
}
