//! The byte codec for packets and stored records: big-endian, with one encoding for each value.

mod values;

use crate::error::{ErrorCode, Result, ensure};

/// A value with one byte form.
pub(crate) trait Codec: Sized {
    fn put(&self, out: &mut Vec<u8>);

    fn get(reader: &mut Reader<'_>) -> Result<Self>;

    /// The items of a list. Bytes have a quicker way.
    fn put_each(items: &[Self], out: &mut Vec<u8>) {
        items.iter().for_each(|item| item.put(out));
    }

    fn get_each(count: usize, reader: &mut Reader<'_>) -> Result<Vec<Self>> {
        let mut items = Vec::new();
        for _ in 0..count {
            items.push(reader.get()?);
        }
        Ok(items)
    }

    fn to_wire(&self) -> Vec<u8> {
        let mut out = Vec::new();
        self.put(&mut out);
        out
    }

    /// Reads exactly one value.
    fn from_wire(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let value = Self::get(&mut reader)?;
        reader.finish().map(|()| value)
    }
}

/// A cursor over untrusted bytes. Running out is `malformed`.
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn get<T: Codec>(&mut self) -> Result<T> {
        T::get(self)
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        Ok(self.0.split_off(..length).ok_or(ErrorCode::MALFORMED)?)
    }

    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or(ErrorCode::MALFORMED)?;
        self.0 = rest;
        Ok(head)
    }

    /// Bytes behind a `u32` length.
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length: u32 = self.get()?;
        self.take(length as usize)
    }

    /// Everything not yet read.
    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    pub fn remaining(&self) -> usize {
        self.0.len()
    }

    /// Refuses leftovers.
    pub fn finish(self) -> Result<()> {
        ensure(self.0.is_empty(), ErrorCode::MALFORMED)
    }
}

/// Reads a whole record whose struct has `added` fields, in either of its forms.
pub(crate) fn from_either_form<T: Codec>(
    bytes: &[u8],
    get_original: fn(&mut Reader<'_>) -> Result<T>,
) -> Result<T> {
    let mut reader = Reader::new(bytes);
    let original = get_original(&mut reader)?;
    if reader.remaining() == 0 { Ok(original) } else { T::from_wire(bytes) }
}

/// Writes bytes behind a `u32` length. Every caller's size limit is far below 4 GiB.
pub(crate) fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u32).put(out);
    out.extend_from_slice(bytes);
}

/// Implements [`Codec`] as a type's fields in the order given; an enum starts with a tag byte.
///
/// `codec!(Id(_))`, `codec!(Pair { left, right })`,
/// `codec!(enum Shape { 0 => Dot, 1 => Line { from, to }, 2 => Other(inner) })`
///
/// A stored form never changes. So a struct that grows lists its new fields after `added`, and
/// keeps `put_original` and `get_original`; the enum that holds it takes a new tag, and names a
/// reader for the old one after `retired`.
macro_rules! codec {
    (enum $name:ty {
        $($tag:literal => $variant:ident $({ $($field:ident),* $(,)? })? $(($inner:ident))?),* $(,)?
    } $(retired { $($retired:literal => $read:expr),* $(,)? })?) => {
        impl $crate::wire::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $({ $($field),* })? $(($inner))? => {
                        out.push($tag);
                        $($($crate::wire::Codec::put($field, out);)*)?
                        $($crate::wire::Codec::put($inner, out);)?
                    })*
                }
            }

            fn get(reader: &mut $crate::wire::Reader<'_>) -> $crate::error::Result<Self> {
                match reader.get::<u8>()? {
                    $($tag => Ok(Self::$variant
                        $({ $($field: reader.get()?),* })?
                        $(({ let $inner = reader.get()?; $inner }))?
                    ),)*
                    $($($retired => $read(reader),)*)?
                    _ => Err($crate::error::ErrorCode::MALFORMED.into()),
                }
            }
        }
    };
    ($name:ident(_)) => {
        $crate::wire::codec!($name { 0 });
    };
    ($name:ident { $($field:ident),* $(,)? } added { $($added:ident),* $(,)? }) => {
        $crate::wire::codec!($name { $($field,)* $($added),* });

        #[allow(dead_code, reason = "some original forms are only read")]
        impl $name {
            pub(crate) fn put_original(&self, out: &mut Vec<u8>) {
                $($crate::wire::Codec::put(&self.$field, out);)*
            }

            pub(crate) fn get_original(
                reader: &mut $crate::wire::Reader<'_>,
            ) -> $crate::error::Result<Self> {
                Ok(Self { $($field: reader.get()?,)* $($added: Default::default()),* })
            }
        }
    };
    // For the end of a record. The last field is written only if it is not its default, so a
    // record from before that field existed is still the one encoding of its value.
    ($name:ident { $($field:ident),* $(,)? } trailing { $last:ident: $type:ty }) => {
        impl $crate::wire::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::wire::Codec::put(&self.$field, out);)*
                if self.$last != <$type>::default() {
                    $crate::wire::Codec::put(&self.$last, out);
                }
            }

            fn get(reader: &mut $crate::wire::Reader<'_>) -> $crate::error::Result<Self> {
                let mut read = Self { $($field: reader.get()?,)* $last: <$type>::default() };
                if reader.remaining() > 0 {
                    read.$last = reader.get()?;
                    let is_set = read.$last != <$type>::default();
                    $crate::error::ensure(is_set, $crate::error::ErrorCode::MALFORMED)?;
                }
                Ok(read)
            }
        }
    };
    ($name:ident { $($field:tt),* $(,)? }) => {
        impl $crate::wire::Codec for $name {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::wire::Codec::put(&self.$field, out);)*
            }

            fn get(reader: &mut $crate::wire::Reader<'_>) -> $crate::error::Result<Self> {
                Ok(Self { $($field: reader.get()?),* })
            }
        }
    };
}
pub(crate) use codec;
