//! What a handover holds, and an old host that lies in one.

use super::*;
use crate::Wallet;
use crate::identity::RootId;
use crate::wire::Codec;

const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);

fn leaf(number: u8, previous: Option<Chain>) -> (Chain, SigningKey) {
    let (wallet, key) = (Wallet::new(NOW, [1; 32].into(), "Alice"), SigningKey::from([number; 32]));
    let address = "https://relay.example/alice".parse().unwrap();
    (wallet.unwrap().issue(NOW, key.public_key(), &address, previous).unwrap(), key)
}

/// That of an agent with a block, an invite, a prompt and a key of its own for grants.
fn state() -> State {
    let ((chain, key), store_key) = (leaf(2, None), StoreKey::from([3; 32]));
    let options = Options { store_key: Some(store_key.clone()), ..Options::default() };
    let mut agent = Agent::new(NOW, [4; 32].into(), chain, key, options).unwrap();
    agent.create_invite(NOW, Default::default()).unwrap();
    agent.set_policy(NOW, Policy { accept_requests: true, ..Policy::default() }).unwrap();
    agent.block(NOW, RootId::from_bytes([5; 32])).unwrap();
    agent.rotate_grant_key(NOW, Default::default()).unwrap();
    let changes = agent.prepare().unwrap().unwrap().changes.into_iter();
    let records = changes.filter_map(|it| Some(Record { key: it.key, value: it.value? }));
    Agent::leave(NOW, [6; 32].into(), store_key, records.collect()).unwrap().1
}

fn verdict(mut state: State) -> std::result::Result<(), ErrorCode> {
    state.records.sort_by_key(|(key, _)| *key);
    let (chain, key) = leaf(7, Some(state.chain.clone()));
    let mut agent = Agent::new(NOW, [8; 32].into(), chain, key, Options::default()).unwrap();
    agent.unpack(state).map(drop).map_err(|error| error.code())
}

#[test]
fn it_holds_no_signing_key_prompt_or_way_to_first_contact() {
    let records = state().records;
    let kinds: Vec<_> = records.iter().map(|(key, _)| key.kind).collect();
    assert_eq!(kinds, [Kind::WireVersion, Kind::Past, Kind::Blocked, Kind::Delegation]);
    assert_eq!(*records[3].1, crate::grant::Issuer::default().to_wire());
}

#[test]
fn a_record_that_stays_behind_or_that_nothing_would_overwrite_is_refused() {
    assert_eq!(verdict(state()), Ok(()));
    let permission = crate::task::StandingPermission {
        peer: RootId::from_bytes([5; 32]),
        capabilities: Vec::new(),
        resources: Vec::new(),
        upstreams: Vec::new(),
        budget: Default::default(),
        isolation: crate::task::Isolation::Sandbox,
        until: NOW,
    };
    let past = state().records.swap_remove(1).1.to_vec();
    for (key, plain) in [
        (Kind::GuestAccess.only(), vec![0; 48]),
        (Kind::Past.only(), past.clone()),
        (Kind::Past.numbered(0, 1), past),
        (Kind::Delegation.key([9; 16]), permission.to_wire()),
        (Kind::Event.numbered(0, 1 << 20), (0u32, crate::Event::Restored).to_wire()),
    ] {
        let mut state = state();
        state.records.push((key, plain.into()));
        assert_eq!(verdict(state), Err(ErrorCode::BOOK_FORMAT), "{}", key.text());
    }
}
