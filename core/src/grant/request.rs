//! DPoP proofs (RFC 9449) that also bind the query and the body.

use std::fmt;
use std::time::Duration;

use base64ct::{Base64UrlUnpadded, Encoding};

use super::asserted;
use super::links::{MAX_GRANT, SKEW};
use crate::crypto::{Digest, PublicKey, Purpose, Random, Seed, SigningKey};
use crate::document::jws::{Unsigned, Unverified};
use crate::document::{Fields, FromField, Json, Jwk, Object};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::id::id;
use crate::locator::{as_sent, is_visible_ascii};
use crate::text::{UntrustedText, trimmed};
use crate::time::Timestamp;

const PROOF: &str = "dpop+jwt";
const DPOP: &str = "DPoP";
const AUTHORIZATION: &str = "Authorization";
const MAX_PROOF: usize = 16_384;
const MAX_METHOD: usize = 32;

/// From a proof's `iat` to the first moment at which it is too old.
pub(super) const WINDOW: Duration = Duration::from_secs(SKEW.as_secs() + 1);

/// An HTTP request, as it is sent or as it arrived.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct HttpRequest {
    /// The method, in capitals.
    pub method: String,
    /// The whole URL. A server builds it from its own origin and the target, never from `Host`.
    pub url: String,
    /// Every header, with a repeated one given each time.
    pub headers: Vec<HttpHeader>,
    /// The body's exact bytes.
    pub body: Vec<u8>,
}

/// One header of a request.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct HttpHeader {
    /// Its name, in any case.
    pub name: String,
    /// Its value.
    pub value: String,
}

id! {
    /// A request proof's id, which is unique across all keys.
    ProofId, 16
}

/// Shows that a key signed an HTTP request within the last minute. The request may still be a
/// replay, so check `id`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestProof {
    /// Who sent it.
    pub key: PublicKey,
    /// Refuse a second request with this id.
    pub id: ProofId,
    /// How long the id must be remembered.
    pub remember_until: Timestamp,
    /// The grant that came with it, which is not yet verified.
    pub grant: Option<UntrustedText>,
}

/// The same request with a proof by `key` in its headers, and with `grant` if one is given.
///
/// A proof is accepted once, so make a new one for each try.
pub fn prove_request(
    now: Timestamp,
    seed: Seed,
    key: &SigningKey,
    grant: Option<&str>,
    request: HttpRequest,
) -> Result<HttpRequest> {
    request.proven(now, Random::new(seed, &[]).draw(Purpose::Document), key, grant)
}

/// Checks a request's proof, with no state. The caller must refuse an id that it has seen.
///
/// To check the grant and replays too, use [`GrantVerifier::authorize`](super::GrantVerifier::authorize).
pub fn verify_request(now: Timestamp, request: &HttpRequest) -> Result<RequestProof> {
    let url = request.check()?;
    let (proof, grant) = request.credentials().ok_or(ErrorCode::PROOF_REQUIRED)?;
    within(proof.len(), MAX_PROOF)?;
    let mut jws = Unverified::parse_stock(proof, &[PROOF])?;
    let key = jws.header.get_with("jwk", public_key)?;
    jws.header.optional::<String>("kid")?;
    let (jti, issued_at): (String, u64) = (jws.claims.get("jti")?, jws.claims.get("iat")?);
    if !(16..=64).contains(&jti.len()) {
        return Err(ErrorCode::MALFORMED.because("jti"));
    }
    let is_stock = jws.claims.clone().optional::<Json>("bh")?.is_none();
    let mut mismatch = None;
    for (name, expected) in request.bindings(&url, Digest::of(&request.body), grant) {
        let claimed: Option<String> = match name {
            "htm" => Some(jws.claims.get(name)?),
            "htu" => as_sent(&jws.claims.get::<String>(name)?).ok(),
            _ => jws.claims.optional(name)?,
        };
        // A stock library binds neither the query nor the body, so there must be no body.
        let is_excused = is_stock
            && claimed.is_none()
            && (name == "qh" || name == "bh" && request.body.is_empty());
        mismatch = mismatch.or((claimed != expected && !is_excused).then_some(name));
    }
    for name in ["sub", "iss"] {
        ensure(jws.claims.optional::<Json>(name)?.is_none(), ErrorCode::IDENTITY_ASSERTED)?;
    }
    jws.verify(&key)?;
    if let Some(claim) = mismatch {
        return Err(ErrorCode::PROOF_MISMATCH.because(claim));
    }
    ensure(issued_at.abs_diff(now.as_secs()) <= SKEW.as_secs(), ErrorCode::PROOF_EXPIRED)?;
    Ok(RequestProof {
        key,
        id: ProofId(Digest::of_parts(&[key.as_bytes(), jti.as_bytes()]).half()),
        remember_until: Timestamp::from_secs(issued_at) + WINDOW,
        grant: grant.map(Into::into),
    })
}

impl HttpRequest {
    pub(crate) fn proven(
        self,
        now: Timestamp,
        id: [u8; 16],
        key: &SigningKey,
        grant: Option<&str>,
    ) -> Result<Self> {
        let body = Digest::of(&self.body);
        self.proven_for(body, now, id, key, grant)
    }

    /// For a request that will be sent with a body of this hash.
    pub(crate) fn proven_for(
        mut self,
        body: Digest,
        now: Timestamp,
        id: [u8; 16],
        key: &SigningKey,
        grant: Option<&str>,
    ) -> Result<Self> {
        self.url = self.check()?;
        let unproven = self.values(DPOP).chain(self.values(AUTHORIZATION)).next().is_none();
        argument(unproven, "the request has a DPoP or Authorization header already")?;
        let grant = grant.map(trimmed);
        let fits = |text: &str| (1..=MAX_GRANT).contains(&text.len()) && is_visible_ascii(text);
        argument(grant.is_none_or(fits), "a grant is at most 16,384 bytes of visible ASCII")?;

        let mut claims = Object::new().with("jti", &id).with("iat", &now.as_secs());
        for (name, value) in self.bindings(&self.url, body, grant) {
            claims = claims.optional(name, value.as_ref());
        }
        let header = Object::new().with("jwk", &Jwk(key.public_key()));
        let proof = Unsigned::with_header(PROOF, header, &claims)?.sign(key);
        within(proof.len(), MAX_PROOF)?;
        if let Some(grant) = grant {
            self.headers
                .push(HttpHeader { name: AUTHORIZATION.into(), value: format!("{DPOP} {grant}") });
        }
        self.headers.push(HttpHeader { name: DPOP.into(), value: proof });
        Ok(self)
    }

    /// Gives the URL as clients send it.
    fn check(&self) -> Result<String> {
        let method = &self.method;
        let capitals = method.bytes().all(|byte| byte.is_ascii_uppercase());
        argument(
            capitals && (1..=MAX_METHOD).contains(&method.len()),
            "write the method in capitals",
        )?;
        let url = as_sent(&self.url)?;
        asserted::refuse_identity(self).map(|()| url)
    }

    /// The one proof, and the grant if there is one.
    fn credentials(&self) -> Option<(&str, Option<&str>)> {
        let (mut proofs, mut authorizations) = (self.values(DPOP), self.values(AUTHORIZATION));
        let (proof, authorization) = (proofs.next()?, authorizations.next());
        let grant = match authorization {
            Some(value) => {
                Some(value.split_once(' ').filter(|it| it.0.eq_ignore_ascii_case(DPOP))?.1)
            }
            None => None,
        };
        proofs.chain(authorizations).next().is_none().then_some((proof, grant))
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named =
            self.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| header.value.as_str())
    }

    /// The claims that tie a proof to this request.
    fn bindings(
        &self,
        url: &str,
        body: Digest,
        grant: Option<&str>,
    ) -> [(&'static str, Option<String>); 5] {
        let hash = |bytes: &[u8]| Base64UrlUnpadded::encode_string(Digest::of(bytes).as_bytes());
        let (target, query) = url.split_once('?').map_or((url, None), |it| (it.0, Some(it.1)));
        [
            ("htm", Some(self.method.clone())),
            ("htu", Some(target.into())),
            ("qh", query.map(|query| hash(query.as_bytes()))),
            ("bh", Some(Base64UrlUnpadded::encode_string(body.as_bytes()))),
            ("ath", grant.map(|grant| hash(grant.as_bytes()))),
        ]
    }
}

/// A request may carry cookies and a peer's text, so none of it is shown.
impl fmt::Debug for HttpRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "HttpRequest({} headers, {} bytes)", self.headers.len(), self.body.len())
    }
}

/// A library may export a key with notes on its use, which the signature makes moot.
fn public_key(jwk: &str) -> Result<PublicKey> {
    let mut fields = Fields::from_field(jwk)?;
    let Jwk(key) = Jwk::take(&mut fields)?;
    for name in ["alg", "ext", "key_ops", "kid", "use"] {
        fields.optional::<Json>(name)?;
    }
    fields.finish().map(|()| key)
}

fn argument(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::INVALID_ARGUMENT.because(rule)) }
}
