//! The little of DER that the profile needs.

use std::time::Duration;

use x509_cert::der::asn1::{AnyRef, GeneralizedTime, UtcTime};
use x509_cert::der::{Decode, Encode};
use x509_cert::time::Time;

use crate::time::Timestamp;

pub const INTEGER: u8 = 0x02;
pub const BIT_STRING: u8 = 0x03;
pub const OCTET_STRING: u8 = 0x04;
pub const UTF8_STRING: u8 = 0x0c;
pub const SEQUENCE: u8 = 0x30;
pub const SET: u8 = 0x31;

/// One element. Reading ignores tags, because the profile writes the whole again and compares.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    /// The tag, the length and the value.
    pub whole: &'a [u8],
    pub value: &'a [u8],
}

impl<'a> Element<'a> {
    /// The elements that fill `bytes`.
    pub fn all(mut bytes: &'a [u8]) -> Option<Vec<Self>> {
        let mut elements = Vec::new();
        while !bytes.is_empty() {
            let (any, rest) = AnyRef::from_der_partial(bytes).ok()?;
            let whole = bytes.split_off(..bytes.len() - rest.len())?;
            elements.push(Self { whole, value: any.value() });
        }
        Some(elements)
    }

    /// The elements inside this one, if there are exactly `N`.
    pub fn parts<const N: usize>(self) -> Option<[Self; N]> {
        Self::all(self.value)?.try_into().ok()
    }

    /// The one element inside this one.
    pub fn inner(self) -> Option<Self> {
        self.parts().map(|[inner]| inner)
    }

    pub fn time(self) -> Option<Timestamp> {
        Some(Timestamp::default() + Time::from_der(self.whole).ok()?.to_unix_duration())
    }
}

/// Writes an element. Every caller's size limit is far below 64 KiB.
pub fn element(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let header: &[u8] = match (value.len() as u16).to_be_bytes() {
        [0, low @ ..0x80] => &[tag, low],
        [0, low] => &[tag, 0x81, low],
        [high, low] => &[tag, 0x82, high, low],
    };
    [header, &value].concat()
}

pub fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    element(SEQUENCE, parts)
}

/// Writes a time as RFC 5280 does, if it is a whole second no later than the year 9999.
pub fn time(time: Timestamp) -> Option<Vec<u8>> {
    let span = Duration::from_secs(time.as_secs());
    let der = match UtcTime::from_unix_duration(span) {
        Ok(until_2049) => until_2049.to_der(),
        Err(_) => GeneralizedTime::from_unix_duration(span).ok()?.to_der(),
    };
    der.ok().filter(|_| Timestamp::from_secs(time.as_secs()) == time)
}
