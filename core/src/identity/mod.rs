//! Who is speaking: a person's root key, and the leaf that it certified for one host.
//!
//! The bytes and rules are in `spec/identity.md`. Certificates are made from drafts, so the root
//! key can stay in a token or a passkey:
//!
//! ```
//! use handfast::Timestamp;
//! use handfast::crypto::SigningKey;
//! use handfast::identity::{LeafDraft, RootDraft};
//!
//! # let (root_key, leaf_key) = (SigningKey::from([1; 32]), SigningKey::from([2; 32]));
//! let now = Timestamp::from(std::time::SystemTime::now());
//! let draft = RootDraft::new(now, root_key.public_key().into(), "Alice")?;
//! let root = draft.attach(&root_key.sign(&draft.to_sign()?))?;
//!
//! let address = "https://relay.example/alice".parse()?;
//! let draft = LeafDraft::new(now, root, leaf_key.public_key(), address, None)?;
//! let chain = draft.attach(&root_key.sign(&draft.to_sign()?))?;
//! chain.check_time(now)?;
//! # Ok::<(), handfast::Error>(())
//! ```

mod address;
mod chain;
mod commitment;
mod der;
mod draft;
mod lineage;
mod locality;
pub(crate) mod passkey;
mod pem;
mod phrase;
mod pin;
mod profile;
mod root;
#[cfg(test)]
mod wire_tests;

pub use address::Address;
pub use chain::{Chain, verify_chain};
pub use commitment::Commitment;
pub use draft::{LeafDraft, RootDraft};
pub(crate) use lineage::Lineage;
pub use locality::is_public_ip;
pub use passkey::{passkey_root, passkey_salt};
pub use pem::read_certificates;
pub use phrase::RecoveryPhrase;
pub use pin::{Pin, Succession};
pub(crate) use profile::{check_name, is_weak};
pub use root::{RootCertificate, RootId};
