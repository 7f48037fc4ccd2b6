//! Memory that the caller owns. A hidden header before each value lets one function free them all.

use std::any::TypeId;
use std::ffi::c_void;
use std::panic::catch_unwind;

/// Frees an error, a result or a handle, with all that it points to, and wipes what it held.
/// NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_free(owned: *mut c_void) {
    if !owned.is_null() {
        let _ = catch_unwind(|| unsafe { ((*header(owned)).free)(header(owned)) });
    }
}

/// Wipes a handle now, after any call in progress. Later calls on it fail with `closed`, and it
/// must still be freed. This is for languages that free from a finalizer. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn handfast_close(handle: *mut c_void) {
    if !handle.is_null() {
        let _ = catch_unwind(|| unsafe { ((*header(handle)).close)(handle) });
    }
}

pub trait Content: 'static {
    fn close(&self) {}
}

#[repr(C, align(16))]
struct Header {
    content: TypeId,
    free: unsafe fn(*mut Header),
    close: unsafe fn(*mut c_void),
}

#[repr(C)]
struct Owned<T> {
    header: Header,
    content: T,
}

/// Hands `content` to the caller, who gives the pointer back to `handfast_free`.
pub fn give<T: Content>(content: T) -> *mut T {
    const { assert!(std::mem::offset_of!(Owned<T>, content) == size_of::<Header>()) };
    let header = Header {
        content: TypeId::of::<T>(),
        free: |header| drop(unsafe { Box::from_raw(header.cast::<Owned<T>>()) }),
        close: |content| unsafe { &*content.cast::<T>() }.close(),
    };
    let owned = Box::into_raw(Box::new(Owned { header, content }));
    unsafe { &raw mut (*owned).content }
}

/// The content behind a pointer from [`give`], if it is a `T`.
pub unsafe fn borrow<'a, T: Content>(owned: *mut c_void) -> Option<&'a T> {
    unsafe { ((*header(owned)).content == TypeId::of::<T>()).then(|| &*owned.cast()) }
}

fn header(owned: *mut c_void) -> *mut Header {
    owned.cast::<Header>().wrapping_sub(1)
}
