//! Documents that a host signs in its person's name, with the chain that shows it may.

use base64ct::{Base64, Encoding};

use crate::crypto::SigningKey;
use crate::document::jws::{Unsigned, Unverified};
use crate::document::{FromField, Object, ToField, text_field};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Address, Chain, Pin, RootId};
use crate::time::Timestamp;

/// Adds the claims `iss`, `at` and `chain`, and signs with the leaf's key.
pub(crate) fn sign(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    typ: &str,
    claims: Object,
) -> Result<String> {
    if key.public_key() != chain.leaf_key() {
        return Err(ErrorCode::INVALID_ARGUMENT.because("the key is not that of the chain's leaf"));
    }
    let claims = claims.with("iss", &chain.root()).with("at", &now).with("chain", chain);
    Ok(Unsigned::new(typ, &claims)?.sign(key))
}

/// Takes those three claims, which must be the last ones left, and checks the signature. Returns
/// the signer's chain, which may not be current, and the time that it claims.
pub(crate) fn verify(mut jws: Unverified<'_>) -> Result<(Chain, Timestamp)> {
    let (issuer, at): (RootId, _) = (jws.claims.get("iss")?, jws.claims.get("at")?);
    let chain: Chain = jws.claims.get("chain")?;
    jws.verify(&chain.leaf_key())?;
    ensure(chain.root() == issuer, ErrorCode::WRONG_ROOT).map(|()| (chain, at))
}

/// Refuses a leaf that is not valid at `now`, or that one of the `known` leaves has replaced.
pub(crate) fn check_current(now: Timestamp, chain: &Chain, known: &[Pin]) -> Result<()> {
    chain.check_time(now)?;
    let presented = chain.pin();
    let mut rivals = known.iter().filter(|pin| pin.root == presented.root);
    rivals.try_for_each(|pin| pin.compare(&presented).map(drop))
}

pub(crate) fn pins(chains: &[Chain]) -> Vec<Pin> {
    chains.iter().map(Chain::pin).collect()
}

text_field!(Address);

impl ToField for RootId {
    fn to_field(&self) -> Result<String> {
        self.to_string().to_field()
    }
}

/// A did:key has one spelling, so it need not be encoded again to check that.
impl FromField for RootId {
    fn from_field(json: &str) -> Result<Self> {
        Ok(Self::from_did(&String::from_field(json)?).ok_or(ErrorCode::MALFORMED)?)
    }
}

impl ToField for Chain {
    fn to_field(&self) -> Result<String> {
        [self.leaf_der(), self.root_der()].map(Base64::encode_string).as_slice().to_field()
    }
}

impl FromField for Chain {
    fn from_field(json: &str) -> Result<Self> {
        let decode = |text: &str| Base64::decode_vec(text).map_err(|_| ErrorCode::MALFORMED);
        match Vec::<String>::from_field(json)?.as_slice() {
            [leaf, root] => Self::from_der(&decode(leaf)?, &decode(root)?),
            _ => Err(ErrorCode::CHAIN_LENGTH.into()),
        }
    }
}
