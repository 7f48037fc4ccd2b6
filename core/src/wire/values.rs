//! Byte forms of the standard types, and of error codes.

use std::time::Duration;

use super::{Codec, Reader, put_bytes};
use crate::error::{ErrorCode, Result, ensure};
use crate::text::{Untrusted, UntrustedText};

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Codec for $int {
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_be_bytes());
            }

            fn get(reader: &mut Reader<'_>) -> Result<Self> {
                reader.array().map(|bytes| Self::from_be_bytes(*bytes))
            }
        }
    )*};
}
integers!(u16, u32, u64);

impl Codec for u8 {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.array().map(|[byte]| *byte)
    }

    fn put_each(items: &[Self], out: &mut Vec<u8>) {
        out.extend_from_slice(items);
    }

    fn get_each(count: usize, reader: &mut Reader<'_>) -> Result<Vec<Self>> {
        reader.take(count).map(Vec::from)
    }
}

/// In whole milliseconds.
impl Codec for Duration {
    fn put(&self, out: &mut Vec<u8>) {
        u64::try_from(self.as_millis()).unwrap_or(u64::MAX).put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get().map(Self::from_millis)
    }
}

impl Codec for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let byte: u8 = reader.get()?;
        ensure(byte <= 1, ErrorCode::MALFORMED).map(|()| byte == 1)
    }
}

impl<const N: usize> Codec for [u8; N] {
    fn put(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.array().copied()
    }
}

impl Codec for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(str::from_utf8(reader.bytes()?).map_err(|_| ErrorCode::MALFORMED)?.to_owned())
    }
}

impl Codec for Untrusted {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self::new(reader.bytes()?.to_vec()))
    }
}

impl Codec for UntrustedText {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_str().as_bytes(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        String::get(reader).map(Self::from)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        if let Some(value) = self {
            value.put(out);
        }
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get::<bool>()?.then(|| reader.get()).transpose()
    }
}

/// A `u32` count, then the items. `Vec<u8>` has the form of [`put_bytes`], which is faster.
impl<T: Codec> Codec for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        T::put_each(self, out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let count = reader.get::<u32>()? as usize;
        // No item is empty, so the input bounds the count.
        ensure(count <= reader.remaining(), ErrorCode::MALFORMED)?;
        T::get_each(count, reader)
    }
}

impl<T: Codec> Codec for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        reader.get().map(Box::new)
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Ok((reader.get()?, reader.get()?))
    }
}

/// A worker tells the requester why it refused. A number that this release lacks is `malformed`.
impl Codec for ErrorCode {
    fn put(&self, out: &mut Vec<u8>) {
        self.number().put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let number: u16 = reader.get()?;
        Ok(Self::all().find(|code| code.number() == number).ok_or(Self::MALFORMED)?)
    }
}
