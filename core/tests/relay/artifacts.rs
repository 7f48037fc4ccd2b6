//! Artifacts, by hash.

use handfast::ErrorCode;
use handfast::crypto::Digest;
use handfast::grant::{HttpRequest, prove_request};
use handfast::relay::{Errand, MailboxName, Quota, RelayLimits, mailbox_address};
use testkit::server::{Server, as_contact, bonded, deposit, packet, poll, request};
use testkit::{DAY, Person, fresh, now, talk, wait};

fn upload(person: &mut Person, sealed: &[u8]) -> HttpRequest {
    request(person, Errand::Upload { sealed: sealed.into() })
}

#[test]
fn an_artifact_is_kept_once_within_its_senders_room() {
    let artifacts = Quota { count: 1, bytes: 100 };
    let (mut server, mut alice, mut bob) =
        bonded(RelayLimits { artifacts, artifact_size: 6, ..Default::default() });
    let download =
        request(&mut bob, Errand::Download { peer: alice.root(), hash: Digest::of(b"sealed") });
    server.refuses(404, ErrorCode::UNKNOWN_ARTIFACT, &download);
    server.refuses(413, ErrorCode::TOO_LARGE, &upload(&mut alice, b"too big"));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &upload(&mut server.stranger("X"), b"sealed"));
    for _ in 0..2 {
        server.send(&upload(&mut alice, b"sealed")).unwrap();
    }
    server.refuses(429, ErrorCode::ARTIFACTS_FULL, &upload(&mut alice, b"other"));
    assert_eq!(server.send(&download).unwrap().artifact.unwrap(), b"sealed");

    wait(DAY * 30);
    server.sweep();
    server.refuses(404, ErrorCode::UNKNOWN_ARTIFACT, &download);
    server.send(&upload(&mut alice, b"other")).unwrap();
}

#[test]
fn a_download_deletes_nothing_and_only_the_owner_can() {
    let artifacts = Quota { count: 1, bytes: 100 };
    let (mut server, mut alice, mut bob) = bonded(RelayLimits { artifacts, ..Default::default() });
    let hash = Digest::of(b"sealed");
    let download = request(&mut bob, Errand::Download { peer: alice.root(), hash });
    server.send(&upload(&mut alice, b"sealed")).unwrap();

    let with_token = HttpRequest { method: "DELETE".into(), ..download.clone() };
    server.refuses(401, ErrorCode::PROOF_REQUIRED, &with_token);
    let bare = HttpRequest { headers: Vec::new(), ..with_token };
    let by_bob = bob.does(|agent, now| agent.prove_request(now, None, bare));
    server.refuses(404, ErrorCode::MAILBOX_CLOSED, &by_bob);
    server.send(&request(&mut bob, Errand::DeleteArtifact { hash })).unwrap();
    for _ in 0..2 {
        assert_eq!(server.send(&download).unwrap().artifact.unwrap(), b"sealed");
    }

    for _ in 0..2 {
        server.send(&request(&mut alice, Errand::DeleteArtifact { hash })).unwrap();
    }
    server.refuses(404, ErrorCode::UNKNOWN_ARTIFACT, &download);
    assert!(server.records.keys().all(|key| !key.ends_with(hash.as_bytes())));
    server.send(&upload(&mut alice, b"other")).unwrap();
}

#[test]
fn an_artifact_that_the_first_release_stored_is_fetched_and_deleted() {
    let (mut server, mut alice, mut bob) = bonded(RelayLimits::default());
    let address = alice.agent.chain().address().to_string();
    let name: MailboxName = address.rsplit('/').next().unwrap().parse().unwrap();
    let sealed = vec![7; 16 << 20];
    let hash = Digest::of(&sealed);
    let key = [[5].as_slice(), name.as_bytes(), hash.as_bytes()].concat();
    server.records.insert(key, [[1, 0, 0, 0].as_slice(), &sealed].concat());

    let download = request(&mut bob, Errand::Download { peer: alice.root(), hash });
    assert!(server.send(&download).unwrap().artifact == Some(sealed));
    server.send(&request(&mut alice, Errand::DeleteArtifact { hash })).unwrap();
    server.refuses(404, ErrorCode::UNKNOWN_ARTIFACT, &download);
}

#[test]
fn an_artifact_must_have_its_hash() {
    let mut server = Server::new();
    let mut alice = server.stranger("Alice");
    let (chain, key) = alice.next_leaf(alice.agent.chain().address().as_str());
    alice.does(|agent, now| agent.renew(now, chain, key.clone()));
    server.send(&poll(&mut alice, 0)).unwrap();
    let false_one = HttpRequest { headers: vec![], body: vec![1], ..upload(&mut alice, &[2]) };
    let false_one = prove_request(now(), fresh(), &key, None, false_one).unwrap();
    server.refuses(400, ErrorCode::ARTIFACT_HASH, &false_one);
}

#[test]
fn a_hoarder_leaves_the_others_their_reserve() {
    let relay = Quota { count: 4, bytes: 160_000 };
    let (mut server, mut alice, mut bob) = bonded(RelayLimits { relay, ..Default::default() });
    let mut hoarder = server.owner("Hoarder");
    server.send(&upload(&mut hoarder, &[0; 120_000])).unwrap();
    server.refuses(429, ErrorCode::RELAY_FULL, &upload(&mut hoarder, &[1]));
    let to = as_contact(&mut alice, &bob);
    server.send(&deposit(&mut alice, to.clone(), packet(6, 1, 10_000))).unwrap();
    let next = deposit(&mut alice, to, packet(6, 2, 64));
    server.refuses(429, ErrorCode::RELAY_FULL, &next);
    let cursor = server.poll(&mut bob, 0).cursor.unwrap();
    server.poll(&mut bob, cursor);
    server.send(&next).unwrap();
}

#[test]
fn nothing_is_fetched_from_an_address_that_the_person_has_not_approved() {
    let (_, alice, mut bob) = bonded(RelayLimits::default());
    wait(DAY);
    let address = mailbox_address("https://new.example", alice.root()).unwrap();
    let mut moved = alice.moved_to(address.as_str(), Some(&alice.agent.export_book()));
    talk(&mut moved, &mut bob);
    let download = Errand::Download { peer: alice.root(), hash: Digest::of(b"") };
    bob.refuses(ErrorCode::NOT_PERMITTED, |agent, now| agent.relay_request(now, download.clone()));
    bob.approve();
    assert!(request(&mut bob, download).url.starts_with(address.as_str()));
}
