//! What the jobs read, here and through the bindings.

use std::collections::HashMap;
use std::time::Duration;

use handfast::audit::{AuditAct, AuditHead};
use handfast::consent::{Terms, consent_record, sign_approval};
use handfast::grant::*;
use handfast::*;

use crate::agents::{Host, identity, now, random};

pub const HOUR: Duration = Duration::from_secs(3600);
/// How many people consent, and to how many bytes.
pub const CONSENTS: [(usize, usize); 4] =
    [(2, 1 << 10), (2, 1 << 20), (64, 1 << 10), (64, 1 << 20)];
pub const AUDIT_ENTRIES: usize = 1000;
const REQUESTS: usize = 500;

/// JSON of a little under `size` bytes.
pub fn content(size: usize) -> String {
    let clause = |index| format!(r#"{{"clause":1{index:05},"text":"{index:038}"}}"#);
    format!("[{}]", (0..size / 66).map(clause).collect::<Vec<_>>().join(","))
}

/// A record that is host-asserted, and the roots of its people.
pub fn consent(people: usize, size: usize) -> (String, Vec<RootId>) {
    let (hosts, content): (Vec<_>, _) =
        ((0..people).map(|_| identity()).collect(), content(size).parse().unwrap());
    let roots = hosts.iter().map(|(wallet, ..)| wallet.root()).collect();
    let (context, kind) = ("bench".into(), "plan".into());
    let terms = Terms { context, kind, version: 1, roots, root_required: false, least: None };
    let approvals: Vec<_> = hosts
        .iter()
        .map(|(_, chain, key)| sign_approval(now(), chain, key, &terms, &content).unwrap())
        .collect();
    (consent_record(now(), &terms, &content, &approvals).unwrap(), terms.roots)
}

/// The lines of a log of pairings with `peer`.
pub fn audit_log(root: RootId, peer: RootId) -> Vec<String> {
    let (mut head, act) = (AuditHead::new(root), AuditAct::Pairing { peer });
    (0..AUDIT_ENTRIES).map(|_| head.append(now(), &act).unwrap()).collect()
}

pub fn scope() -> GrantScope {
    let (capabilities, resources) = (vec!["read".into(), "write".into()], vec!["docs".into()]);
    GrantScope { capabilities, resources, ..GrantScope::default() }
}

pub struct Grants {
    pub issued_at: Timestamp,
    pub principal: RootId,
    pub publication: Publication,
    /// Each has three links.
    pub unseen: Vec<String>,
    /// Each has a new proof under the first grant, made at [`Grants::later`].
    pub requests: Vec<HttpRequest>,
}

impl Grants {
    pub fn new() -> Self {
        let ((wallet, chain, leaf), at) = (identity(), now());
        let keys = vec![PublishedKey { key: leaf.public_key(), retires_at: None }];
        let publication =
            sign_publication(at, &chain, &leaf, &Listing { keys, ..Listing::default() }).unwrap();
        let holders: [SigningKey; 3] = std::array::from_fn(|_| random());
        let ([first, second, third], principal) = (&holders, wallet.root());
        let only_read =
            Narrowing { capabilities: Some(vec!["read".into()]), ..Narrowing::default() };
        let only_plan =
            Narrowing { resources: Some(vec!["docs/plan".into()]), ..Narrowing::default() };
        let grant = |_| {
            let grant =
                issue_grant(at, random(), &leaf, principal, first.public_key(), &scope(), HOUR)?;
            let grant =
                attenuate_grant(at, random(), first, &grant, second.public_key(), &only_read)?;
            attenuate_grant(at, random(), second, &grant, third.public_key(), &only_plan)
        };
        let unseen = (0..REQUESTS).map(grant).collect::<Result<_>>().unwrap();
        let mut grants =
            Self { issued_at: at, principal, publication, unseen, requests: Vec::new() };

        let (method, url) = ("GET".into(), "https://api.example/docs/plan".into());
        let request = HttpRequest { method, url, ..HttpRequest::default() };
        let prove = |_| {
            prove_request(grants.later(), random(), third, Some(&grants.unseen[0]), request.clone())
        };
        grants.requests = (0..REQUESTS).map(prove).collect::<Result<_>>().unwrap();
        grants
    }

    /// A new verifier takes no proof from before it started, give or take the clocks' skew.
    pub fn later(&self) -> Timestamp {
        self.issued_at + Duration::from_secs(120)
    }
}

/// Grows one agent's store, and visits its key and records at 1,000 and at 100,000 bonds.
pub fn stores(mut visit: impl FnMut(usize, [u8; 32], Vec<Record>)) {
    let is_quick = std::env::var_os("QUICK").is_some_and(|value| !value.is_empty());
    let ((_, chain, key), secret) = (identity(), random::<[u8; 32]>());
    let options = Options { store_key: Some(secret.into()), ..Options::default() };
    let agent = Agent::new(now(), random(), chain, key, options).unwrap();
    let mut hub = Host { agent, store: Some(HashMap::new()), ..Host::new(true) };
    for bonds in 1..=if is_quick { 1000 } else { 100_000 } {
        Host::new(false).pair(&mut hub);
        if [1000, 100_000].contains(&bonds) {
            let stored = hub.store.iter().flatten().filter(|(key, _)| !key.starts_with("log/"));
            let records =
                stored.map(|(key, value)| Record { key: key.clone(), value: value.clone() });
            visit(bonds, secret, records.collect());
        }
    }
}
