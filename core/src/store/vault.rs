//! Sealing one record.

use zeroize::Zeroizing;

use crate::crypto::{Purpose, Random, Secret, aead, prf};
use crate::error::{ErrorCode, Result, ensure};
use crate::wire::{Codec, Reader};

const FORMAT: u8 = 1;

/// Plaintext is built here and encrypted in place. Any record with a key in it fits, so none is
/// left behind by a buffer that grows.
const WORKSPACE: usize = 64 << 10;

/// Seals records under a key that only this load uses, and no copy of it.
pub(super) struct Vault {
    key: Secret,
    salt: [u8; 16],
    salted: Secret,
    sealed: u64,
    /// How often the generator had been stirred when the salt was drawn.
    stirs: u64,
}

impl Vault {
    pub fn new(key: Secret, random: &mut Random) -> Self {
        let (stirs, salt) = (random.stir(), random.draw(Purpose::Store));
        let salted = Secret::new(prf(key.bytes(), &salt));
        Self { key, salt, salted, sealed: 0, stirs }
    }

    pub fn seal(
        &mut self,
        random: &mut Random,
        name: &str,
        workspace: &mut Vec<u8>,
        write: &dyn Fn(&mut Vec<u8>),
    ) -> Vec<u8> {
        let stirs = random.stir();
        if std::mem::replace(&mut self.stirs, stirs) != stirs {
            self.salt = random.draw(Purpose::Store);
            *self.salted.bytes_mut() = prf(self.key.bytes(), &self.salt);
        }
        self.sealed += 1;
        let mut nonce = [0; 12];
        nonce[4..].copy_from_slice(&self.sealed.to_be_bytes());
        workspace.clear();
        workspace.reserve(WORKSPACE);
        ((FORMAT, self.salt), nonce).put(workspace);
        let start = workspace.len();
        write(workspace);
        aead::seal(self.salted.bytes(), &nonce, name.as_bytes(), workspace, start);
        if workspace.len() > WORKSPACE { std::mem::take(workspace) } else { workspace.clone() }
    }

    /// Refuses a later format by name, and any other fault with `damaged`.
    pub fn open(&self, name: &str, value: &[u8], damaged: ErrorCode) -> Result<Zeroizing<Vec<u8>>> {
        let (format, rest) = value.split_first().ok_or(damaged)?;
        ensure(*format == FORMAT, ErrorCode::STORE_TOO_NEW)?;
        let mut reader = Reader::new(rest);
        let plain = reader.get().and_then(|(salt, nonce)| {
            let key = Zeroizing::new(prf(self.key.bytes(), &salt));
            aead::open(&key, &nonce, name.as_bytes(), reader.rest())
        });
        Ok(Zeroizing::new(plain.map_err(|_| damaged)?))
    }
}
