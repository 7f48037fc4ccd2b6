//! A passkey's signature: a WebAuthn assertion.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::ApproverKey;
use crate::crypto::Digest;
use crate::document::Fields;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::text::UntrustedText;
use crate::wire::{Reader, put_bytes};

const MAX_ASSERTION: usize = 4096;
const USER_PRESENT_AND_VERIFIED: u8 = 0b101;

/// Joins the three parts of what a browser's `navigator.credentials.get` gives into one signature.
pub fn passkey_signature(
    authenticator_data: &[u8],
    client_data_json: &[u8],
    signature: &[u8],
) -> Vec<u8> {
    let mut joined = Vec::new();
    for part in [authenticator_data, client_data_json, signature] {
        put_bytes(part, &mut joined);
    }
    joined
}

/// Checks that the passkey `key` signed `challenge` at its own origin, once it had verified its user.
pub fn verify_assertion(key: &ApproverKey, challenge: &[u8], signature: &[u8]) -> Result<()> {
    within(signature.len(), MAX_ASSERTION)?;
    let mut reader = Reader::new(signature);
    let (authenticator, client, raw) = (reader.bytes()?, reader.bytes()?, reader.bytes()?);
    reader.finish()?;
    let (party, (flags, _counter)): (Digest, (u8, u32)) = Reader::new(authenticator).get()?;
    key.verify_raw(&[authenticator, Digest::of(client).as_bytes()].concat(), raw)?;

    let mut client = Fields::from_saved(client)?;
    let (kind, signed): (String, String) = (client.get("type")?, client.get("challenge")?);
    let (origin, is_framed): (UntrustedText, _) =
        (client.get("origin")?, client.optional("crossOrigin")? == Some(true));
    ensure(kind == "webauthn.get", ErrorCode::MALFORMED)?;
    ensure(signed == Base64UrlUnpadded::encode_string(challenge), ErrorCode::WRONG_CHALLENGE)?;
    let is_at_home = key.origin == Some(origin)
        && !is_framed
        && key.rp_id.as_ref().is_some_and(|it| Digest::of(it.as_str().as_bytes()) == party);
    ensure(is_at_home, ErrorCode::WRONG_ORIGIN)?;
    let is_verified = flags & USER_PRESENT_AND_VERIFIED == USER_PRESENT_AND_VERIFIED;
    ensure(is_verified, ErrorCode::USER_NOT_VERIFIED)
}
