//! Contexts that name their people.
//!
//! A withdrawal binds only a context and a version, and a new host knows no earlier context. If a
//! peer could choose any, it could have the person decline in one that belongs to other people.

use crate::crypto::Digest;
use crate::identity::RootId;

/// The context that `salt` makes among these roots, which are sorted.
pub(crate) fn bound_context(prefix: &str, salt: &[u8; 16], roots: &[RootId]) -> String {
    let mut parts: Vec<&[u8]> = vec![b"handfast/1 context", salt];
    parts.extend(roots.iter().map(|root| root.as_bytes().as_slice()));
    format!("{prefix}{}{}", hex::encode(salt), hex::encode(Digest::of_parts(&parts).half()))
}

/// The salt that a context claims. Nothing else about it is checked.
pub(crate) fn context_salt(prefix: &str, context: &str) -> Option<[u8; 16]> {
    let mut salt = [0; 16];
    hex::decode_to_slice(context.strip_prefix(prefix)?.get(..32)?, &mut salt).ok().map(|()| salt)
}
