//! The same cipher and hash from the JavaScript runtime, where it has them. Node's are three to
//! five times as fast.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// Below this, a call to the runtime costs more than it saves.
const SMALLEST: usize = 8 << 10;

#[wasm_bindgen(raw_module = "../js/cipher.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasCipher)]
    fn has_cipher() -> bool;
    pub fn seal(key: &[u8], nonce: &[u8], ad: &[u8], data: &mut [u8], tag: &mut [u8]);
    pub fn open(key: &[u8], nonce: &[u8], ad: &[u8], data: &mut [u8], tag: &[u8]) -> bool;
    #[wasm_bindgen(js_name = startHash)]
    fn start_hash() -> JsValue;
    #[wasm_bindgen(js_name = copyHash)]
    fn copy_hash(hash: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = updateHash)]
    fn update_hash(hash: &JsValue, piece: &[u8]);
    #[wasm_bindgen(js_name = readHash)]
    fn read_hash(hash: &JsValue, digest: &mut [u8]);
}

pub fn is_faster_for(length: usize) -> bool {
    length >= SMALLEST && has_cipher()
}

pub struct Hash(JsValue);

impl Hash {
    pub fn starting_with(piece: &[u8]) -> Self {
        let mut hash = Self(start_hash());
        hash.update(piece);
        hash
    }

    pub fn update(&mut self, piece: &[u8]) {
        update_hash(&self.0, piece);
    }

    pub fn so_far(&self) -> [u8; 32] {
        let mut digest = [0; 32];
        read_hash(&self.0, &mut digest);
        digest
    }
}

impl Clone for Hash {
    fn clone(&self) -> Self {
        Self(copy_hash(&self.0))
    }
}
