//! Root ids cross as did:key text. Base 58 costs about as much as sealing a message, so the
//! conversions for recent peers are kept.

use std::cell::RefCell;

use handfast::Result;
use handfast::identity::RootId;

use crate::get::{Get, Input};
use crate::put::Put;

/// Each conversion has one place, so that a look-up costs the same however many peers there are.
type Cache = RefCell<[Option<(RootId, String)>; PLACES]>;

const PLACES: usize = 256;

thread_local! {
    static BY_TEXT: Cache = const { RefCell::new([const { None }; PLACES]) };
    static BY_BYTES: Cache = const { RefCell::new([const { None }; PLACES]) };
}

impl Get for RootId {
    fn get(input: &mut Input) -> Result<Self> {
        let text = input.text();
        BY_TEXT.with_borrow_mut(|cache| match &mut cache[place_of(text.as_bytes())] {
            Some((root, known)) if known == text => Ok(*root),
            place => Ok(place.insert((text.parse()?, text.into())).0),
        })
    }
}

impl Put for RootId {
    fn put(&self, out: &mut Vec<u8>) {
        BY_BYTES.with_borrow_mut(|cache| match &mut cache[place_of(self.as_bytes())] {
            Some((known, text)) if known == self => text.put(out),
            place => place.insert((*self, self.to_string())).1.put(out),
        });
    }
}

fn place_of(bytes: &[u8]) -> usize {
    bytes.iter().rev().take(3).fold(0, |sum, &byte| sum * 61 + usize::from(byte)) % PLACES
}
