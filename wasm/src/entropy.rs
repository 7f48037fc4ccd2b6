//! The seed of a caller who gives none.

use std::time::{Duration, SystemTime};

use handfast::Seed;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../js/entropy.js")]
extern "C" {
    fn fill(bytes: &mut [u8]);
    fn milliseconds() -> f64;
}

pub fn live_seed() -> Seed {
    Seed::live(fill, || {
        SystemTime::UNIX_EPOCH + Duration::from_nanos((milliseconds() * 1e6) as u64)
    })
}
