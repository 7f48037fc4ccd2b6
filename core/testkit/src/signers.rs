//! People with fixed keys and no agent, for the tests of things that a third party verifies.

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::consent::{ApprovalDraft, ExpectedConsent, Terms, sign_approval, sign_withdrawal};
use handfast::crypto::SigningKey;
use handfast::document::Json;
use handfast::identity::{Chain, LeafDraft, RootDraft, RootId};
use handfast::{ErrorCode, Timestamp};
use serde_json::Value;

pub use crate::DAY;

pub const NOW: Timestamp = crate::START;
pub const NOW_TEXT: &str = "2027-01-15T08:00:00Z";

pub struct Signer {
    pub root: RootId,
    pub root_key: SigningKey,
    pub chain: Chain,
    pub key: SigningKey,
}

impl Signer {
    pub fn new(number: u8) -> Self {
        Self::with_leaf(number, NOW)
    }

    /// The same person for the same number, with a leaf issued at `now`.
    pub fn with_leaf(number: u8, now: Timestamp) -> Self {
        let root_key = SigningKey::from([number; 32]);
        let root = root_key.public_key().into();
        let draft = RootDraft::new(now, root, "Test").unwrap();
        let certificate = draft.attach(&root_key.sign(&draft.to_sign().unwrap())).unwrap();

        let mut seed = [number; 32];
        seed[..8].copy_from_slice(&now.as_millis().to_be_bytes());
        let key = SigningKey::from(seed);
        let address = "https://relay.example/inbox".parse().unwrap();
        let draft = LeafDraft::new(now, certificate, key.public_key(), address, None).unwrap();
        let chain = draft.attach(&root_key.sign(&draft.to_sign().unwrap())).unwrap();
        Self { root, root_key, chain, key }
    }

    pub fn root_approval(&self, terms: &Terms, content: &Json) -> String {
        let leaf = self.key.public_key();
        let draft = ApprovalDraft::new(NOW, self.root, terms, content, leaf, [7; 16]).unwrap();
        draft.attach(&self.root_key.sign(draft.to_sign())).unwrap()
    }

    pub fn host_approval(&self, terms: &Terms, content: &Json) -> String {
        sign_approval(self.chain.not_before(), &self.chain, &self.key, terms, content).unwrap()
    }

    pub fn withdrawal(&self, context: &str, version: u64) -> String {
        sign_withdrawal(NOW, &self.chain, &self.key, context, version).unwrap()
    }
}

pub fn terms_among(people: &[&Signer]) -> Terms {
    let roots = people.iter().map(|person| person.root).collect();
    Terms {
        context: "offsite".into(),
        kind: "plan".into(),
        version: 2,
        roots,
        root_required: false,
        least: None,
    }
}

pub fn plan() -> Json {
    r#"{"where": "Café Zürich", "budget": 1200, "days": ["Mon", "Tue"]}"#.parse().unwrap()
}

pub fn expecting(terms: &Terms) -> ExpectedConsent {
    let Terms { roots, context, .. } = terms.clone();
    ExpectedConsent { roots, context, ..ExpectedConsent::default() }
}

/// The code of a refusal, and its position.
#[track_caller]
pub fn refusal<T>(result: handfast::Result<T>) -> (ErrorCode, Option<u64>) {
    let Err(error) = result else { panic!("it was accepted") };
    (error.code(), error.details().position)
}

/// A document's header and claims.
pub fn parts(document: &str) -> [Value; 2] {
    let mut parts = document.split('.').map(|part| Base64UrlUnpadded::decode_vec(part).unwrap());
    [(); 2].map(|()| serde_json::from_slice(&parts.next().unwrap()).unwrap())
}

/// A JWS with a good signature over any header and claims.
pub fn forge(key: &SigningKey, header: &dyn ToString, claims: &dyn ToString) -> String {
    let encode =
        |part: &dyn ToString| Base64UrlUnpadded::encode_string(part.to_string().as_bytes());
    let input = format!("{}.{}", encode(header), encode(claims));
    format!("{input}.{}", Base64UrlUnpadded::encode_string(&key.sign(input.as_bytes())))
}

/// The document with other claims, and a good signature over them.
pub fn edited(document: &str, key: &SigningKey, edit: impl FnOnce(&mut Value)) -> String {
    let [header, mut claims] = parts(document);
    edit(&mut claims);
    forge(key, &header, &claims)
}

pub fn without(name: &str) -> impl FnOnce(&mut Value) {
    move |claims| drop(claims.as_object_mut().unwrap().remove(name).unwrap())
}

pub fn key(number: u8) -> SigningKey {
    SigningKey::from([number; 32])
}
