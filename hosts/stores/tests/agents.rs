//! Stored agents, and a way to pair them.

use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use handfast::{Agent, Event, Options, Proof, Proposal, RootId, StoreKey};
use handfast_store::{Store, StoredAgent};

pub fn key() -> StoreKey {
    [7; 32].into()
}

pub fn new_agent(name: &str) -> Agent {
    let options = Options { store_key: Some(key()), ..Options::default() };
    testkit::new_identity(SystemTime::now().into(), name, options).2
}

/// Alice and Bob, bonded, with no event waiting.
pub fn bonded<S: Store>(alice: S, bob: S) -> (StoredAgent<S>, StoredAgent<S>) {
    let mut alice = StoredAgent::create(alice, key(), new_agent("alice")).unwrap();
    let mut bob = StoredAgent::create(bob, key(), new_agent("bob")).unwrap();
    let code = alice.run(|agent, now| agent.offer_code(now, None)).unwrap();
    bob.run(|agent, now| agent.enter_code(now, &code, Proposal::default())).unwrap();
    settle(&mut alice, &mut bob);
    (alice, bob)
}

/// Carries packets and approves prompts until both are quiet, and claims their events.
pub fn settle(one: &mut StoredAgent<impl Store>, other: &mut StoredAgent<impl Store>) {
    while carry(one, other) | carry(other, one) {}
}

pub fn block_on(future: impl Future<Output = ()>) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future);
}

/// Alice sends from an async task and from a blocking one, and Bob gets both messages.
pub async fn talk_from_tasks<S: Store + Send + 'static>(alice: S, bob: S) {
    let (alice, mut bob) = bonded(alice, bob);
    let (alice, peer) = (Arc::new(Mutex::new(alice)), root(&mut bob));
    let sending = |body: &'static [u8]| {
        let alice = Arc::clone(&alice);
        move || alice.lock().unwrap().run(|agent, now| agent.send(now, peer, body)).unwrap()
    };
    let send = sending(b"async");
    tokio::spawn(async move { send() }).await.unwrap();
    tokio::task::spawn_blocking(sending(b"blocking")).await.unwrap();
    carry(&mut alice.lock().unwrap(), &mut bob);
    let events = bob.claim_events().unwrap();
    assert_eq!(
        Vec::from_iter(events.iter().filter_map(|it| text(&it.event))),
        ["async", "blocking"]
    );
}

pub fn root(stored: &mut StoredAgent<impl Store>) -> RootId {
    stored.agent().unwrap().root()
}

pub fn text(event: &Event) -> Option<String> {
    let Event::Message { body, .. } = event else { return None };
    Some(String::from_utf8(body.as_bytes().into()).unwrap())
}

fn carry(from: &mut StoredAgent<impl Store>, to: &mut StoredAgent<impl Store>) -> bool {
    from.claim_events().unwrap();
    let output = from.take_output();
    for prompt in &output.prompts {
        let code = prompt.code.as_ref().unwrap();
        from.run(|agent, now| agent.approve(now, prompt.item, Proof::code(code))).unwrap();
    }
    for packet in &output.packets {
        to.run(|agent, now| agent.receive(now, &packet.bytes)).unwrap();
    }
    !output.packets.is_empty() || !output.prompts.is_empty()
}
