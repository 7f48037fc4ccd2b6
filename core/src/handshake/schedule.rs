//! The transcript and the keys that come from it.

use zeroize::Zeroizing;

use super::{PreSharedKey, Profiles, Source};
use crate::crypto::{Digest, Secret, aead, kdf};
use crate::envelope::padding;
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::wire::codec;

/// Each handshake key seals one message.
pub(super) const NONCE: &aead::Nonce = &[0; 12];

/// The transcript after the hello.
pub(super) fn after_hello(source: Source, selector: &[u8; 16], hello: &[u8]) -> Digest {
    Digest::of_parts(&[b"handfast/1 transcript", &[source as u8], selector, hello])
}

/// The master secret, and the transcript so far.
pub(super) struct Schedule {
    master: Secret,
    transcript: Digest,
}

codec!(Schedule { master, transcript });

impl Schedule {
    pub fn new(hello: Digest, reply_prefix: &[u8], kem: &Secret, psk: &PreSharedKey) -> Self {
        let transcript = Digest::of_parts(&[hello.as_bytes(), reply_prefix]);
        let secrets = Zeroizing::new([*kem.bytes(), *psk.0.bytes()]);
        Self { master: kdf(transcript.as_bytes(), secrets.as_flattened(), "master"), transcript }
    }

    pub fn transcript(&self) -> &[u8] {
        self.transcript.as_bytes()
    }

    /// The schedule after one more message's body.
    pub fn after(&self, body: &[u8]) -> Self {
        Self {
            master: self.master.clone(),
            transcript: Digest::of_parts(&[self.transcript(), body]),
        }
    }

    pub fn seal(&self, label: &str, body: &[u8], packet: &mut Vec<u8>) {
        let start = packet.len();
        // Growing later would leave the body in freed memory.
        packet.reserve(start + 2 * body.len());
        packet.extend_from_slice(body);
        padding::pad(packet, aead::TAG);
        aead::seal(self.key(label).bytes(), NONCE, &[], packet, start);
    }

    /// Opens `sealed`, which ends `packet`.
    pub fn open(&self, label: &str, packet: &[u8], sealed: &[u8]) -> Result<Vec<u8>> {
        let mut body =
            aead::open(self.key(label).bytes(), NONCE, &[], sealed).map_err(|error| {
                if error.code() == ErrorCode::BAD_TAG {
                    ErrorCode::HANDSHAKE_FAILED.into()
                } else {
                    error
                }
            })?;
        padding::unpad(&mut body, packet.len()).map(|()| body)
    }

    pub fn finish_handle(&self) -> [u8; 16] {
        self.key("finish handle").prefix()
    }

    /// Roots and profiles are the initiator's, then the responder's.
    pub fn fingerprint(&self, roots: [RootId; 2], profiles: [&Profiles; 2]) -> Digest {
        let ids = roots.map(|root| root.to_string());
        fingerprint(self.key("confirm").bytes(), &ids, profiles.map(Profiles::names))
    }

    /// A key that depends on the whole transcript.
    pub fn session_key(&self, label: &str) -> Secret {
        kdf(self.transcript(), self.master.bytes(), label)
    }

    fn key(&self, label: &str) -> Secret {
        kdf(&[], self.master.bytes(), label)
    }
}

/// AgentPair's version 2 confirm fingerprint.
fn fingerprint(key: &[u8], ids: &[String; 2], profiles: [&[String]; 2]) -> Digest {
    fn put(bytes: &[u8], out: &mut Vec<u8>) {
        out.extend((bytes.len() as u16).to_be_bytes());
        out.extend(bytes);
    }
    let mut input = Zeroizing::new(Vec::with_capacity(2048));
    input.extend(b"agentpair-pair-confirm-v2");
    put(key, &mut input);
    ids.iter().for_each(|id| put(id.as_bytes(), &mut input));
    for list in profiles {
        input.extend((list.len() as u16).to_be_bytes());
        list.iter().for_each(|name| put(name.as_bytes(), &mut input));
    }
    Digest::of(&input)
}

#[cfg(test)]
mod tests {
    use testkit::reference::reference_json;

    #[test]
    fn the_fingerprint_is_agentpairs() {
        let Some(file) = reference_json("agentpair/pair-confirm-fingerprint-v2.json") else {
            return;
        };
        let text = |name: &str| file["golden"][name].as_str().unwrap().to_owned();
        let list = |name: &str| -> Vec<String> {
            serde_json::from_value(file["golden"][name].clone()).unwrap()
        };
        let (key, ids) =
            (hex::decode(text("sharedKeyHex")).unwrap(), ["initiatorId", "joinerId"].map(text));
        let fingerprint =
            super::fingerprint(&key, &ids, [&list("profilesInit"), &list("profilesJoin")]);
        assert_eq!(fingerprint.to_string(), text("fingerprint"));
    }
}
