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
    #[wasm_bindgen(js_name = extendHash)]
    fn extend_hash(hash: &JsValue, piece: &[u8]) -> JsValue;
    #[wasm_bindgen(js_name = readHash)]
    fn read_hash(hash: &JsValue, digest: &mut [u8]);
}

pub fn is_faster_for(length: usize) -> bool {
    length >= SMALLEST && has_cipher()
}

/// The runtime's object never changes, so clones can share it.
#[derive(Clone)]
pub struct Hash(JsValue);

impl Hash {
    pub fn starting_with(piece: &[u8]) -> Self {
        Self(extend_hash(&JsValue::UNDEFINED, piece))
    }

    pub fn update(&mut self, piece: &[u8]) {
        self.0 = extend_hash(&self.0, piece);
    }

    pub fn so_far(&self) -> [u8; 32] {
        let mut digest = [0; 32];
        read_hash(&self.0, &mut digest);
        digest
    }
}
