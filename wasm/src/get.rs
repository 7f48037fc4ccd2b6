//! Arguments, as `js/put.ts` writes them once it has checked their types.
//!
//! Only the core refuses a value. Bytes that do not follow the encoding mean that the JavaScript is
//! from another build, and trap.

use std::str::FromStr;
use std::time::Duration;

use handfast::{Error, Result, Timestamp};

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
        if self.flag() {
            *value = self.get()?;
        }
        Ok(())
    }

    pub fn parse<T: FromStr<Err = Error>>(&mut self) -> Result<T> {
        self.text().parse()
    }

    pub fn text(&mut self) -> &'a str {
        str::from_utf8(self.bytes()).unwrap()
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let length = self.count() as usize;
        self.take(length)
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        *self.take(N).first_chunk().unwrap()
    }

    pub fn count(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    fn number(&mut self) -> u64 {
        f64::from_le_bytes(self.array()) as u64
    }

    fn flag(&mut self) -> bool {
        self.array() == [1]
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        self.0.split_off(..length).unwrap()
    }
}

macro_rules! never_refused {
    ($($type:ty = $read:expr;)*) => {$(
        impl Get for $type {
            fn get(input: &mut Input) -> Result<Self> {
                let read: fn(&mut Input) -> Self = $read;
                Ok(read(input))
            }
        }
    )*};
}

never_refused! {
    bool = |input| input.flag();
    u32 = |input| input.count();
    u64 = |input| input.number();
    Timestamp = |input| Self::from_millis(input.number());
    Duration = |input| Self::from_millis(input.number());
    String = |input| input.text().into();
    Vec<u8> = |input| input.bytes().into();
    [u8; 64] = |input| input.array();
}

impl<T: Get> Get for Option<T> {
    fn get(input: &mut Input) -> Result<Self> {
        if input.flag() { input.get().map(Some) } else { Ok(None) }
    }
}

impl<T: Get> Get for Vec<T> {
    fn get(input: &mut Input) -> Result<Self> {
        let mut items = Vec::new();
        for _ in 0..input.count() {
            items.push(input.get()?);
        }
        Ok(items)
    }
}
