//! Times grant verification beside biscuit-auth, and prints rows for `bench.tsv`.
//!
//! Both check three signed links from their text and decide one operation on one resource. Only
//! `grant-warm` also checks a request proof, which biscuit-auth has no equivalent of.

use std::error::Error;
use std::time::{Duration, Instant, SystemTime};

use biscuit_auth::macros::{authorizer, biscuit, block};
use biscuit_auth::{AuthorizerLimits, Biscuit, KeyPair};
use handfast::Timestamp;
use handfast::crypto::{Digest, Seed, SigningKey};
use handfast::grant::*;
use handfast::identity::{Chain, LeafDraft, RootDraft};

const ROUNDS: u32 = 40;
const BATCH: u32 = 50;
const RESOURCE: &str = "docs/plan/v2";

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let now = SystemTime::now().into();
    let (chain, leaf) = (host(now)?, key(2));
    let keys = vec![PublishedKey { key: leaf.public_key(), retires_at: None }];
    let published = sign_publication(now, &chain, &leaf, &Listing { keys, ..Listing::default() })?;
    let mut verifier =
        GrantVerifier::new(now, chain.root(), &published.key_set, &published.revocations)?;
    let (known, root) = (three_links(now, &chain, 0)?, KeyPair::new());
    let token = three_blocks(&root)?;

    // The three take turns and each keeps its best batch, so a busy machine slows them alike.
    let mut best = [u128::MAX; 3];
    for round in 0..ROUNDS {
        let serials = || (1..=BATCH).map(|index| round * BATCH + index);
        let unseen: Outcome<Vec<_>> =
            serials().map(|serial| three_links(now, &chain, serial)).collect();
        let requests: Outcome<Vec<_>> =
            serials().map(|serial| request(now, &known, serial)).collect();
        let times = [
            time(&unseen?, |grant| {
                let scope = verifier.verify(now, grant)?.scope;
                assert!(scope.capabilities == ["read"] && scope.resources == [RESOURCE]);
                Ok(())
            })?,
            time(&requests?, |request| {
                Ok(verifier.authorize(now, request, "read", RESOURCE).map(drop)?)
            })?,
            time(&[&token; BATCH as usize], |token| authorise_biscuit(token, &root))?,
        ];
        best = [0, 1, 2].map(|job| best[job].min(times[job]));
    }
    let [cold, warm, peer] = best;
    println!("grant-cold\trust\t3\t{cold}\tbiscuit-auth\t{peer}");
    println!("grant-warm\trust\t3\t{warm}\tbiscuit-auth\t{peer}");
    Ok(())
}

/// Nanoseconds for each input.
fn time<T>(inputs: &[T], job: impl FnMut(&T) -> Outcome) -> Outcome<u128> {
    let start = Instant::now();
    inputs.iter().try_for_each(job)?;
    Ok(start.elapsed().as_nanos() / inputs.len() as u128)
}

fn key(number: u8) -> SigningKey {
    SigningKey::from([number; 32])
}

fn seed(serial: u32) -> Seed {
    Seed::from(*Digest::of(&serial.to_be_bytes()).as_bytes())
}

fn host(now: Timestamp) -> Outcome<Chain> {
    let draft = RootDraft::new(now, key(1).public_key().into(), "Bench")?;
    let root = draft.attach(&key(1).sign(&draft.to_sign()?))?;
    let draft =
        LeafDraft::new(now, root, key(2).public_key(), "https://relay.example/a".parse()?, None)?;
    Ok(draft.attach(&key(1).sign(&draft.to_sign()?))?)
}

fn three_links(now: Timestamp, chain: &Chain, serial: u32) -> Outcome<String> {
    let capabilities = vec!["read".into(), "write".into()];
    let scope =
        GrantScope { capabilities, resources: vec!["docs".into()], ..GrantScope::default() };
    let hour = Duration::from_secs(3600);
    let grant =
        issue_grant(now, seed(serial), &key(2), chain.root(), key(3).public_key(), &scope, hour)?;
    let reading = Narrowing { capabilities: Some(vec!["read".into()]), ..Narrowing::default() };
    let grant = attenuate_grant(now, seed(serial), &key(3), &grant, key(4).public_key(), &reading)?;
    let one = Narrowing { resources: Some(vec![RESOURCE.into()]), ..Narrowing::default() };
    Ok(attenuate_grant(now, seed(serial), &key(4), &grant, key(5).public_key(), &one)?)
}

fn request(now: Timestamp, grant: &str, serial: u32) -> Outcome<HttpRequest> {
    let url = format!("https://files.example.com/{RESOURCE}");
    let request = HttpRequest { method: "GET".into(), url, ..HttpRequest::default() };
    Ok(prove_request(now, seed(serial), &key(5), Some(grant), request)?)
}

fn three_blocks(root: &KeyPair) -> Outcome<String> {
    let end = SystemTime::now() + Duration::from_secs(3600);
    let token = biscuit!(
        r#"right("docs", "read"); right("docs", "write"); check if time($t), $t < {end};"#
    )
    .build(root)?
    .append(block!(r#"check if operation("read");"#))?
    .append(block!("check if resource({resource});", resource = RESOURCE))?;
    Ok(token.to_base64()?)
}

fn authorise_biscuit(token: &str, root: &KeyPair) -> Outcome {
    let token = Biscuit::from_base64(token, root.public())?;
    let policy = authorizer!(
        r#"resource({resource}); operation("read");
           allow if resource($r), operation($op), right($prefix, $op), $r.starts_with($prefix);"#,
        resource = RESOURCE
    );
    // Its default of a millisecond fails whenever the machine is busy.
    let limits =
        AuthorizerLimits { max_time: Duration::from_secs(1), ..AuthorizerLimits::default() };
    policy.time().set_limits(limits).build(&token)?.authorize()?;
    Ok(())
}
