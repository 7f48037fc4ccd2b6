//! Arguments, as `js/put.ts` writes them once it has checked their types.

use std::str::FromStr;
use std::time::Duration;

use handfast::{Error, ErrorCode, Result, Timestamp};

/// A type that JavaScript can pass in.
pub trait Get: Sized {
    fn get(input: &mut Input) -> Result<Self>;
}

/// The arguments that are still to be read.
pub struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    pub fn new(arguments: &'a [u8]) -> Self {
        Self(arguments)
    }

    pub fn get<T: Get>(&mut self) -> Result<T> {
        T::get(self)
    }

    /// Replaces a default, if the caller gave a value.
    pub fn update<T: Get>(&mut self, value: &mut T) -> Result<()> {
        if self.get()? {
            *value = self.get()?;
        }
        Ok(())
    }

    pub fn parse<T: FromStr<Err = Error>>(&mut self) -> Result<T> {
        self.text()?.parse()
    }

    #[inline(never)]
    pub fn text(&mut self) -> Result<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|_| out_of_step())
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let length = self.get::<u32>()? as usize;
        self.0.split_off(..length).ok_or_else(out_of_step)
    }
}

/// The JavaScript and the module come from different builds.
#[cold]
pub fn out_of_step() -> Error {
    ErrorCode::INTERNAL.into()
}

impl<const N: usize> Get for [u8; N] {
    fn get(input: &mut Input) -> Result<Self> {
        input.0.split_off(..N).and_then(<[u8]>::first_chunk).copied().ok_or_else(out_of_step)
    }
}

impl Get for bool {
    #[inline(never)]
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(|[flag]: [u8; 1]| flag != 0)
    }
}

impl Get for u32 {
    #[inline(never)]
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(Self::from_le_bytes)
    }
}

impl Get for u64 {
    #[inline(never)]
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(|bytes| f64::from_le_bytes(bytes) as Self)
    }
}

impl Get for Timestamp {
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(Self::from_millis)
    }
}

impl Get for Duration {
    fn get(input: &mut Input) -> Result<Self> {
        input.get().map(Self::from_millis)
    }
}

impl Get for String {
    #[inline(never)]
    fn get(input: &mut Input) -> Result<Self> {
        input.text().map(Into::into)
    }
}

impl Get for Vec<u8> {
    #[inline(never)]
    fn get(input: &mut Input) -> Result<Self> {
        input.bytes().map(Into::into)
    }
}

impl<T: Get> Get for Option<T> {
    fn get(input: &mut Input) -> Result<Self> {
        if input.get()? { input.get().map(Some) } else { Ok(None) }
    }
}

impl<T: Get> Get for Vec<T> {
    fn get(input: &mut Input) -> Result<Self> {
        let count = input.get::<u32>()?;
        let mut items = Self::with_capacity(count as usize);
        for _ in 0..count {
            items.push(input.get()?);
        }
        Ok(items)
    }
}
