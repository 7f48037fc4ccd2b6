//! `ffi/table/table.h`, which describes every type and call of the C ABI.

use std::ffi::{CStr, c_char, c_int, c_void};

use handfast_ffi::HandfastError;

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
#[expect(dead_code, reason = "only the table makes these")]
pub enum Kind {
    Bool,
    U32,
    U64,
    Now,
    Timestamp,
    Duration,
    String,
    Bytes,
    Untrusted,
    Array,
    Id,
    Option,
    List,
    Record,
    Choice,
    Union,
    Handle,
}

#[repr(C)]
pub struct Member {
    name: *const c_char,
    pub of: Option<&'static Type>,
    pub offset: usize,
    pub number: c_int,
}

#[repr(C)]
pub struct Type {
    name: *const c_char,
    pub kind: Kind,
    pub size: usize,
    pub item: Option<&'static Type>,
    members: Span<Member>,
    pub fill: Option<unsafe extern "C" fn(*mut u8)>,
    id_functions: [*const c_void; 2],
}

#[repr(C)]
pub struct Call {
    name: *const c_char,
    symbol: *const c_char,
    pub run: unsafe extern "C" fn(*const *mut u8, *mut u8) -> *mut HandfastError,
    members: Span<Member>,
    pub result: Option<&'static Type>,
    pub owned: bool,
}

/// A pointer and a count, as in every list, string and byte string.
#[repr(C)]
pub struct Span<T>(pub *const T, pub usize);

unsafe extern "C" {
    #[link_name = "calls"]
    static FIRST_CALL: [Call; 0];
    safe static call_count: usize;
}

pub fn calls() -> &'static [Call] {
    unsafe { Span((&raw const FIRST_CALL).cast(), call_count).items() }
}

impl<T> Span<T> {
    pub unsafe fn items<'a>(&self) -> &'a [T] {
        if self.1 == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0, self.1) } }
    }
}

impl Type {
    pub fn name(&self) -> &'static str {
        text(self.name)
    }

    pub fn members(&self) -> &'static [Member] {
        unsafe { self.members.items() }
    }
}

impl Call {
    pub fn name(&self) -> &'static str {
        text(self.name)
    }

    pub fn parameters(&self) -> &'static [Member] {
        unsafe { self.members.items() }
    }
}

fn text(name: *const c_char) -> &'static str {
    unsafe { CStr::from_ptr(name) }.to_str().unwrap()
}
