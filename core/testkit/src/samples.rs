//! The hidden set-up of the samples in the manual and in rustdoc, which use bare agents.

use std::cell::RefCell;
use std::collections::BTreeMap;

use handfast::*;

pub use crate::fresh as random;
use crate::{START, Store, new_identity};

thread_local! {
    static ROOTS: RefCell<BTreeMap<RootId, SigningKey>> = const { RefCell::new(BTreeMap::new()) };
    static STORES: RefCell<BTreeMap<RootId, Store>> = const { RefCell::new(BTreeMap::new()) };
}

pub struct Scene {
    pub alice: Agent,
    pub bob: Agent,
    /// Alice's.
    pub wallet: Wallet,
    pub now: Timestamp,
}

impl Scene {
    pub fn strangers() -> Self {
        let options = || Options { store_key: Some(store_key()), ..Options::default() };
        let [(alices_root, wallet, alice), (bobs_root, _, bob)] =
            ["Alice", "Bob"].map(|name| new_identity(START, name, options()));
        let roots = [(alice.root(), alices_root), (bob.root(), bobs_root)];
        ROOTS.with_borrow_mut(|known| known.extend(roots));
        Self { alice, bob, wallet, now: START }
    }

    pub fn bonded() -> Self {
        let mut scene = Self::strangers();
        let code = scene.alice.offer_code(START, None).unwrap();
        scene.bob.enter_code(START, &code, Proposal::default()).unwrap();
        settle(&mut scene.alice, &mut scene.bob);
        scene
    }
}

pub fn seed() -> Seed {
    random()
}

pub fn store_key() -> StoreKey {
    [7; 32].into()
}

pub fn commit(agent: &mut Agent) -> Output {
    let root = agent.root();
    let write =
        |batch: &Batch| STORES.with_borrow_mut(|it| it.entry(root).or_default().write(batch));
    agent.commit(write).unwrap()
}

pub fn store_of(agent: &Agent) -> Store {
    STORES.with_borrow(|stores| stores[&agent.root()].clone())
}

pub fn records(agent: &Agent) -> Vec<Record> {
    store_of(agent).records()
}

/// Commits, carries packets and approves prompts until both are quiet. Gives the events of both.
pub fn settle(one: &mut Agent, other: &mut Agent) -> Vec<Event> {
    let mut events = Vec::new();
    let mut serve = |agent: &mut Agent, peer: &mut Agent| {
        let Output { packets, prompts, events: notices, .. } = commit(agent);
        packets.iter().for_each(|packet| peer.receive(START, &packet.bytes).unwrap());
        for Prompt { item, code, request, .. } in &prompts {
            let signed = || {
                let key = ROOTS.with_borrow(|roots| roots[&agent.root()].clone());
                Proof::Root { signature: wallet::sign(START, &key, request).unwrap() }
            };
            let proof = code.as_ref().map_or_else(signed, Proof::code);
            agent.approve(START, *item, proof).unwrap();
        }
        events.extend(notices.into_iter().map(|notice| notice.event));
        packets.len() + prompts.len()
    };
    while serve(one, other) + serve(other, one) > 0 {}
    events
}

/// The context of a plan that both have approved.
pub fn agreed(proposer: &mut Agent, other: &mut Agent) -> String {
    let context = proposer.propose(START, &[other.root()], &crate::day(1), Default::default());
    settle(proposer, other);
    context.unwrap()
}

/// A grant from the worker, and the terms of a task that it allows.
pub fn granted(requester: &mut Agent, worker: &mut Agent) -> (String, task::TaskTerms) {
    let (holder, scope) =
        (grant::GrantHolder::Contact { peer: requester.root() }, crate::grants::scope());
    let id = worker.issue_grant(START, &grant::GrantOffer { holder, scope, ..Default::default() });
    settle(requester, worker);
    (requester.grant(id.unwrap()).unwrap().grant.unwrap(), crate::grants::terms())
}

/// The one hidden line of an example in rustdoc, such as `scene!(bonded: alice, now)`.
#[macro_export]
macro_rules! scene {
    ($start:ident: $($name:ident),+) => {
        use handfast::*;
        use $crate::samples::*;
        let Scene { $(mut $name,)+ .. } = Scene::$start();
    };
}
