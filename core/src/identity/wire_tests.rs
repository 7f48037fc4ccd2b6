//! The byte forms that packets and stored records use.

use super::{Address, Chain, LeafDraft, Pin, RootDraft};
use crate::crypto::SigningKey;
use crate::wire::Codec;
use crate::{ErrorCode, Result, Timestamp};

fn chain() -> Result<Chain> {
    let (now, root) = (Timestamp::from_secs(1_800_000_000), SigningKey::from([1; 32]));
    let draft = RootDraft::new(now, root.public_key().into(), "Alice")?;
    let certificate = draft.attach(&root.sign(&draft.to_sign()?))?;
    let leaf_key = SigningKey::from([2; 32]).public_key();
    let draft = LeafDraft::new(now, certificate, leaf_key, "https://a.example/a".parse()?, None)?;
    draft.attach(&root.sign(&draft.to_sign()?))
}

#[test]
fn a_chain_is_validated_as_it_is_read() {
    let chain = chain().unwrap();
    let mut wire = (chain.leaf_der().to_vec(), chain.root_der().to_vec()).to_wire();
    assert_eq!(chain.to_wire(), wire);
    assert_eq!(Chain::from_wire(&wire), Ok(chain.clone()));
    wire[chain.leaf_der().len()] ^= 1;
    assert_eq!(Chain::from_wire(&wire).unwrap_err().code(), ErrorCode::WRONG_ISSUER);
}

#[test]
fn a_pin_survives_the_store() {
    let pin = chain().unwrap().pin();
    assert_eq!(Pin::from_wire(&pin.to_wire()), Ok(pin));
}

#[test]
fn an_address_is_never_normalised_on_the_wire() {
    for text in ["https://A.example/a", "https://a.example:443/a", " https://a.example/a"] {
        assert_eq!(text.parse::<Address>().unwrap().as_str(), "https://a.example/a");
        let error = Address::from_wire(&text.to_owned().to_wire()).unwrap_err();
        assert_eq!(error.code(), ErrorCode::MALFORMED);
    }
}
