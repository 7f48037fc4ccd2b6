//! What the benchmarks of the bindings need from here: their inputs, and the time in Rust of the
//! jobs that have no peer in any language.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use handfast::audit::{AuditAct, AuditHead};
use handfast::consent::{Terms, consent_record, sign_approval};
use handfast::grant::*;
use handfast::task::*;
use handfast::*;

use crate::agents::{Host, bonded, identity, now, random};
use crate::timing::compare;

const HOUR: Duration = Duration::from_secs(3600);

pub fn is_quick() -> bool {
    std::env::var_os("QUICK").is_some_and(|value| !value.is_empty())
}

/// From opening to ratification, with one proposal each way and all four prompts.
pub fn negotiation() {
    let ((mut alice, mut bob), offers) = (bonded(false), [content(1024), content(1000)]);
    let ours = || {
        let brief = Brief {
            goal: "goal".into(),
            criteria: "criteria".into(),
            discretion: "discretion".into(),
            turns: 2,
            deadline: now() + HOUR,
            root_required: false,
        };
        let id = alice.agent.open_negotiation(now(), bob.agent.root(), brief).unwrap();
        let state = |agent: &Agent| agent.negotiation(id).unwrap().state;
        until(&mut alice, &mut bob, |agent| state(agent) == NegotiationState::Open);
        alice.agent.make_proposal(now(), id, &offers[0].parse().unwrap()).unwrap();
        alice.settle(now(), &mut bob);
        let version = bob.agent.make_proposal(now(), id, &offers[1].parse().unwrap()).unwrap();
        bob.settle(now(), &mut alice);
        alice.agent.accept_proposal(now(), id, version).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == NegotiationState::Agreed);
    };
    compare("negotiation", 1024, ours, "ed25519", statements(2));
}

/// From the request to the receipt, with both prompts, under a grant that is already live.
pub fn task() {
    let ((mut alice, mut bob), input) = (bonded(false), content(1024));
    let (requester, worker) = (alice.agent.root(), bob.agent.root());
    let holder = GrantHolder::Contact { peer: requester };
    let offer = GrantOffer { holder, scope: scope(), ..GrantOffer::default() };
    let grant = bob.agent.issue_grant(now(), &offer).unwrap();
    until(&mut alice, &mut bob, |agent| agent.grant(grant).is_ok());
    let (grant, mut count) = (alice.agent.grant(grant).unwrap().grant.unwrap(), 0_u128);
    let ours = || {
        count += 1;
        let (id, GrantScope { capabilities, resources, .. }) =
            (TaskId::from_bytes(count.to_be_bytes()), scope());
        let terms =
            TaskTerms { id, capabilities, resources, deadline: now() + HOUR, ..Default::default() };
        let state = |agent: &Agent| agent.task(requester, id).unwrap().state;
        alice.agent.request_task(now(), worker, &grant, &terms, &input.parse().unwrap()).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == TaskState::Ready);
        alice.agent.confirm_task(now(), id, 1, &grant).unwrap();
        alice.settle(now(), &mut bob);
        let result = TaskResult {
            outcome: TaskOutcome::Succeeded,
            artifacts: Vec::new(),
            usage: Amounts::default(),
            isolation: Isolation::Sandbox,
        };
        bob.agent.finish_task(now(), requester, id, &result).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == TaskState::Finished);
    };
    compare("task", 1024, ours, "ed25519", statements(4));
}

/// Outside Rust only an agent appends to a log. This is the least that makes it: a declined prompt,
/// and the sealed batch that holds its entry.
pub fn audit_commit() {
    let mut agent = Host::new(true).agent;
    let ours = || {
        let looser = Policy { accept_requests: true, ..Policy::default() };
        let item = agent.set_policy(now(), looser).unwrap().unwrap();
        agent.decline(now(), item).unwrap();
        let batch = agent.prepare().unwrap().unwrap();
        assert!(batch.changes.iter().any(|change| change.key.starts_with("log/")));
        for notice in agent.confirm(batch.revision).unwrap().events {
            agent.mark_handled(notice.id).unwrap();
        }
    };
    let mut head = AuditHead::new(identity().0.root());
    let append = || drop(head.append(now(), &AuditAct::Restore).unwrap());
    compare("audit-commit", 1, ours, "bare-append", append);
}

/// Writes the inputs that take long or many lines to make. Each file is a list of fields, and each
/// field follows its length in four bytes, least significant first.
pub fn fixtures(folder: &Path) {
    std::fs::create_dir_all(folder).unwrap();
    let save = |name: &str, fields: Vec<Vec<u8>>| {
        let framed = |field: &Vec<u8>| [&(field.len() as u32).to_le_bytes(), &field[..]].concat();
        std::fs::write(folder.join(name), fields.iter().map(framed).collect::<Vec<_>>().concat())
            .unwrap();
    };
    let save_text =
        |name: &str, fields: Vec<String>| save(name, fields.into_iter().map(Vec::from).collect());

    for (people, size) in [(2, 1 << 10), (2, 1 << 20), (64, 1 << 10), (64, 1 << 20)] {
        save_text(&format!("consent-{people}-{size}"), consent(people, size));
    }
    save_text("grants", grants());
    save_text("offers", vec![content(1024), content(1000)]);

    let (root, act) = (identity().0.root(), AuditAct::Pairing { peer: identity().0.root() });
    let mut head = AuditHead::new(root);
    let lines: Vec<_> = (0..1000).map(|_| head.append(now(), &act).unwrap()).collect();
    save_text("audit", vec![root.to_string(), lines.join("\n")]);

    // The store's key, and then each record's key and value.
    let ((_, chain, key), secret) = (identity(), random::<[u8; 32]>());
    let options = Options { store_key: Some(secret.into()), ..Options::default() };
    let agent = Agent::new(now(), random(), chain, key, options).unwrap();
    let mut hub = Host { agent, store: Some(HashMap::new()), ..Host::new(true) };
    for bonds in 1..=if is_quick() { 1000 } else { 100_000 } {
        Host::new(false).pair(&mut hub);
        if [1000, 100_000].contains(&bonds) {
            let stored = hub.store.iter().flatten().filter(|(key, _)| !key.starts_with("log/"));
            let records = stored.flat_map(|(key, value)| [key.clone().into(), value.clone()]);
            save(&format!("load-{bonds}"), [secret.into()].into_iter().chain(records).collect());
        }
    }
}

/// The record, and then each person's root.
fn consent(people: usize, size: usize) -> Vec<String> {
    let (hosts, content): (Vec<_>, _) =
        ((0..people).map(|_| identity()).collect(), content(size).parse().unwrap());
    let roots = hosts.iter().map(|(wallet, ..)| wallet.root()).collect();
    let (context, kind) = ("bench".into(), "plan".into());
    let terms = Terms { context, kind, version: 1, roots, root_required: false };
    let approvals: Vec<_> = hosts
        .iter()
        .map(|(_, chain, key)| sign_approval(now(), chain, key, &terms, &content).unwrap())
        .collect();
    let record = consent_record(now(), &terms, &content, &approvals).unwrap();
    [record].into_iter().chain(terms.roots.iter().map(RootId::to_string)).collect()
}

/// The time, the principal, the key set and the revocations. Then, 500 times, a new grant of three
/// links, and the two headers of a new request under the first grant, made two minutes later.
fn grants() -> Vec<String> {
    let ((wallet, chain, leaf), at) = (identity(), now());
    let keys = vec![PublishedKey { key: leaf.public_key(), retires_at: None }];
    let Publication { key_set, revocations, .. } =
        sign_publication(at, &chain, &leaf, &Listing { keys, ..Listing::default() }).unwrap();
    let mut fields =
        vec![at.as_millis().to_string(), wallet.root().to_string(), key_set, revocations];

    let holder: SigningKey = random();
    let (public, later) = (holder.public_key(), at + Duration::from_secs(120));
    let narrowings = [
        Narrowing { capabilities: Some(vec!["read".into()]), ..Narrowing::default() },
        Narrowing { resources: Some(vec!["docs/plan".into()]), ..Narrowing::default() },
    ];
    let (method, url) = ("GET".into(), "https://api.example/docs/plan".into());
    let request = HttpRequest { method, url, ..HttpRequest::default() };
    for _ in 0..500 {
        let first = issue_grant(at, random(), &leaf, wallet.root(), public, &scope(), HOUR);
        fields.push(narrowings.iter().fold(first.unwrap(), |grant, narrowing| {
            attenuate_grant(at, random(), &holder, &grant, public, narrowing).unwrap()
        }));
        let proved = prove_request(later, random(), &holder, Some(&fields[4]), request.clone());
        let headers = proved.unwrap().headers;
        for name in ["Authorization", "DPoP"] {
            fields.push(headers.iter().find(|header| header.name == name).unwrap().value.clone());
        }
    }
    fields
}

fn scope() -> GrantScope {
    let (capabilities, resources) = (vec!["read".into(), "write".into()], vec!["docs".into()]);
    GrantScope { capabilities, resources, ..GrantScope::default() }
}

/// JSON of a little under `size` bytes.
fn content(size: usize) -> String {
    let clause = |index| format!(r#"{{"clause":1{index:05},"text":"{index:038}"}}"#);
    format!("[{}]", (0..size / 66).map(clause).collect::<Vec<_>>().join(","))
}

/// Carries packets both ways until `done` holds of Alice's agent.
fn until(alice: &mut Host, bob: &mut Host, done: impl Fn(&Agent) -> bool) {
    let turn = |_| {
        alice.settle(now(), bob);
        bob.settle(now(), alice);
        done(&alice.agent)
    };
    assert!((0..16).any(turn));
}

/// `count` bare Ed25519 signatures, each made and checked.
fn statements(count: usize) -> impl FnMut() {
    let key: SigningKey = random();
    let public = key.public_key();
    move || (0..count).for_each(|_| public.verify(&[0; 256], &key.sign(&[0; 256])).unwrap())
}
