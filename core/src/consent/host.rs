//! Documents that a host signs in its person's name, with the chain that shows it may.

use base64ct::{Base64, Encoding};

use crate::crypto::SigningKey;
use crate::document::jws::{Unsigned, Unverified};
use crate::document::{Fields, FromField, Json, Object, ToField, text_field};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::{Address, Chain, Commitment, Lineage, Pin, RootId};
use crate::time::Timestamp;

const RECENT_CHAINS: usize = 4;

/// The chains last verified, by their exact text. An agent meets the same few in every document,
/// and each costs two signature checks. No check of a [`Chain`] depends on the time or on a pin.
#[derive(Default)]
pub(crate) struct RecentChains(Vec<(String, Chain)>);

impl RecentChains {
    fn read(&mut self, json: &str) -> Result<Chain> {
        if let Some((_, chain)) = self.0.iter().find(|(text, _)| text == json) {
            return Ok(chain.clone());
        }
        let chain = Chain::from_field(json)?;
        self.0.truncate(RECENT_CHAINS - 1);
        self.0.insert(0, (json.into(), chain.clone()));
        Ok(chain)
    }
}

/// Adds the claims `iss`, `at` and `chain`, and signs with the leaf's key.
pub(crate) fn sign(
    now: Timestamp,
    chain: &Chain,
    key: &SigningKey,
    typ: &str,
    claims: Object,
) -> Result<String> {
    if key.public_key() != chain.leaf_key() {
        return Err(ErrorCode::INVALID_ARGUMENT
            .because("give the private key that the chain's leaf was issued for"));
    }
    let claims = claims.with("iss", &chain.root()).with("at", &now).with("chain", chain);
    Ok(Unsigned::new(typ, &claims)?.sign(key))
}

/// Takes those three claims, which must be the last ones left, and checks the signature. Returns
/// the signer's chain, which may not be current, and the time that it claims.
pub(crate) fn verify(
    mut jws: Unverified<'_>,
    recent: &mut RecentChains,
) -> Result<(Chain, Timestamp)> {
    let (issuer, at): (RootId, _) = (jws.claims.get("iss")?, jws.claims.get("at")?);
    let chain = jws.claims.get_with("chain", |json| recent.read(json))?;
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

text_field!(Address, Commitment);

/// The optional member by which a root shows that it may confirm for earlier ones.
pub(super) fn take_lineage(fields: &mut Fields) -> Result<Lineage> {
    // They are counted before any signature is checked.
    let texts: Option<Vec<Json>> = fields.optional("commitments")?;
    let Some(texts) = texts else { return Ok(Lineage::default()) };
    within(texts.len(), Lineage::MAX_IN_A_PROOF)?;
    ensure(!texts.is_empty(), ErrorCode::MALFORMED)?;
    texts.iter().map(|it| Commitment::from_field(it.as_str())).collect::<Result<_>>().map(Lineage)
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Wallet;

    const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
    const TYP: &str = "test+jws";

    fn host(number: u8) -> (Chain, SigningKey) {
        let key = SigningKey::from([!number; 32]);
        let wallet = Wallet::new(NOW, [number; 32].into(), "Name").unwrap();
        let address = "https://relay.example/name".parse().unwrap();
        (wallet.issue(NOW, key.public_key(), &address, None).unwrap(), key)
    }

    #[test]
    fn a_recent_chain_vouches_for_no_other_chain_and_no_other_key() {
        let mut recent = RecentChains::default();
        let mut open = |root: RootId, certificates: [&[u8]; 2], key: &SigningKey| {
            let chain = certificates.map(Base64::encode_string);
            let claims = Object::new().with("iss", &root).with("at", &NOW);
            let text =
                Unsigned::new(TYP, &claims.with("chain", &chain.as_slice())).unwrap().sign(key);
            let opened = verify(Unverified::parse(&text, &[TYP]).unwrap(), &mut recent);
            assert!(recent.0.len() <= RECENT_CHAINS);
            opened.map(|(chain, _)| chain).map_err(|error| error.code())
        };
        let (stranger, strangers_key) = host(99);
        for (chain, key) in [1, 2, 1, 3, 4, 5, 6, 1].map(host) {
            let (person, leaf, root) = (chain.root(), chain.leaf_der(), chain.root_der());
            assert_eq!(open(person, [leaf, root], &key), Ok(chain.clone()));
            assert_eq!(open(person, [leaf, root], &strangers_key), Err(ErrorCode::BAD_SIGNATURE));
            assert_eq!(open(stranger.root(), [leaf, root], &key), Err(ErrorCode::WRONG_ROOT));
            for mixed in [[leaf, stranger.root_der()], [stranger.leaf_der(), root]] {
                assert_eq!(open(person, mixed, &key), Err(ErrorCode::WRONG_ISSUER));
            }
        }
    }
}
