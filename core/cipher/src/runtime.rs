//! The same cipher from the JavaScript runtime, where it has one. Node's is three times as fast.

use wasm_bindgen::prelude::wasm_bindgen;

/// Below this, a call to the runtime costs more than it saves.
const SMALLEST: usize = 8 << 10;

#[wasm_bindgen(raw_module = "../js/cipher.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasCipher)]
    fn has_cipher() -> bool;
    pub fn seal(key: &[u8], nonce: &[u8], ad: &[u8], data: &mut [u8], tag: &mut [u8]);
    pub fn open(key: &[u8], nonce: &[u8], ad: &[u8], data: &mut [u8], tag: &[u8]) -> bool;
}

pub fn is_faster_for(data: &[u8]) -> bool {
    data.len() >= SMALLEST && has_cipher()
}
