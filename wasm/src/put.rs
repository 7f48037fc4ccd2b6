//! Results, as `js/get.ts` reads them.

use std::fmt::Display;
use std::time::Duration;

use handfast::{Error, ErrorCode, Timestamp};

/// A type that JavaScript can get back.
pub trait Put {
    fn put(&self, out: &mut Vec<u8>);
}

pub fn text(value: &dyn Display, out: &mut Vec<u8>) {
    value.to_string().put(out);
}

impl Put for Error {
    fn put(&self, out: &mut Vec<u8>) {
        self.code().put(out);
        text(self, out);
        self.details().put(out);
    }
}

impl Put for ErrorCode {
    fn put(&self, out: &mut Vec<u8>) {
        self.name().put(out);
    }
}

impl Put for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }
}

impl Put for u32 {
    fn put(&self, out: &mut Vec<u8>) {
        self.to_le_bytes().put(out);
    }
}

impl Put for u64 {
    fn put(&self, out: &mut Vec<u8>) {
        (*self as f64).to_le_bytes().put(out);
    }
}

impl Put for Timestamp {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_millis().put(out);
    }
}

impl Put for Duration {
    fn put(&self, out: &mut Vec<u8>) {
        u64::try_from(self.as_millis()).unwrap_or(u64::MAX).put(out);
    }
}

impl<const N: usize> Put for [u8; N] {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }
}

impl Put for [u8] {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        out.extend_from_slice(self);
    }
}

impl Put for Vec<u8> {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_slice().put(out);
    }
}

impl Put for str {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
    }
}

impl Put for String {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
    }
}

impl<T: Put + ?Sized> Put for &T {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }
}

impl<T: Put> Put for [T] {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        for item in self {
            item.put(out);
        }
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_slice().put(out);
    }
}
