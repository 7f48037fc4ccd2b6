//! A principal, keys and terms for the tests of delegation that need no agent.

use std::time::Duration;

use handfast::crypto::{Digest, Seed};
use handfast::grant::{
    Amounts, GrantScope, GrantVerifier, HttpRequest, Listing, Narrowing, Publication, PublishedKey,
    attenuate_grant, issue_grant, prove_request, sign_publication,
};
use handfast::task::{StandingPermission, TaskId, TaskTerms};
use handfast::{Result, RootId, Timestamp, UntrustedText};

use crate::signers::{NOW, Signer};

pub use crate::HOUR;
pub use crate::signers::key;

pub const UPSTREAM: &str = "https://api.example.com/v1";

pub fn after(secs: u64) -> Timestamp {
    NOW + Duration::from_secs(secs)
}

pub fn seed(number: u32) -> Seed {
    Seed::from(*Digest::of(&number.to_be_bytes()).as_bytes())
}

pub fn names<T: for<'a> From<&'a str>>(names: &[&str]) -> Vec<T> {
    names.iter().map(|&name| name.into()).collect()
}

/// Lets `peer` start a task with these terms, and no more, until their deadline.
pub fn permission_for(peer: RootId, terms: TaskTerms) -> StandingPermission {
    let TaskTerms { capabilities, resources, upstreams, budget, isolation, deadline, .. } = terms;
    let [capabilities, resources, upstreams] = [capabilities, resources, upstreams]
        .map(|names| names.into_iter().map(UntrustedText::into_string).collect());
    let until = deadline;
    StandingPermission { peer, capabilities, resources, upstreams, budget, isolation, until }
}

pub fn tokens(count: u64) -> Amounts {
    Amounts { tokens: Some(count), ..Amounts::default() }
}

pub fn scope() -> GrantScope {
    let (capabilities, resources) = (names(&["read", "run"]), names(&["docs/plan"]));
    GrantScope { capabilities, resources, budget: tokens(1000), uses: None }
}

pub fn terms() -> TaskTerms {
    TaskTerms {
        id: TaskId::from_bytes([1; 16]),
        capabilities: names(&["run"]),
        resources: names(&["docs/plan"]),
        upstreams: names(&[UPSTREAM]),
        budget: tokens(400),
        deadline: NOW + HOUR,
        ..TaskTerms::default()
    }
}

/// An hour's grant from `person` to key 11.
pub fn issue(person: &Signer, scope: &GrantScope) -> String {
    issue_grant(NOW, seed(0), &person.key, person.root, key(11).public_key(), scope, HOUR).unwrap()
}

/// Passes a grant from key `holder` to the next key.
pub fn pass_on(grant: &str, holder: u8, narrowing: &Narrowing) -> Result<String> {
    attenuate_grant(NOW, seed(0), &key(holder), grant, key(holder + 1).public_key(), narrowing)
}

/// A grant held by key 13.
pub fn three_links(person: &Signer) -> String {
    let reading = Narrowing { capabilities: Some(names(&["read"])), ..Narrowing::default() };
    let second = pass_on(&issue(person, &scope()), 11, &reading).unwrap();
    pass_on(&second, 12, &Narrowing { budget: tokens(10), ..Narrowing::default() }).unwrap()
}

pub fn listing(person: &Signer) -> Listing {
    let keys = vec![PublishedKey { key: person.key.public_key(), retires_at: None }];
    Listing { keys, max_age: HOUR, ..Listing::default() }
}

pub fn publish(now: Timestamp, person: &Signer, listing: &Listing) -> Publication {
    sign_publication(now, &person.chain, &person.key, listing).unwrap()
}

pub fn verifier(person: &Signer) -> GrantVerifier {
    let Publication { key_set, revocations, .. } = publish(NOW, person, &listing(person));
    GrantVerifier::new(NOW, person.root, &key_set, &revocations).unwrap()
}

pub fn request() -> HttpRequest {
    let url = "https://docs.example.com/plan?v=2".into();
    HttpRequest { method: "POST".into(), url, body: b"{\"line\":7}".into(), headers: Vec::new() }
}

/// `request()` with a proof by key `holder`. Each `serial` gives another id.
pub fn proven(now: Timestamp, serial: u32, holder: u8, grant: &str) -> HttpRequest {
    prove_request(now, seed(serial), &key(holder), Some(grant), request()).unwrap()
}

/// Every text that differs from `text` in one byte, by its lowest bit or by its case.
pub fn each_byte_changed(text: &str) -> impl Iterator<Item = String> {
    let flips = (0..text.len()).flat_map(|index| [(index, 0x01), (index, 0x20)]);
    flips.map(|(index, bit)| {
        let mut bytes = text.as_bytes().to_vec();
        bytes[index] ^= bit;
        String::from_utf8(bytes).unwrap()
    })
}
