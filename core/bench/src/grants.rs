//! A grant of three links, beside a biscuit of three blocks.

use std::time::{Duration, Instant};

use biscuit_auth::macros::{authorizer, biscuit, block};
use biscuit_auth::{AuthorizerLimits, Biscuit, KeyPair};
use handfast::SigningKey;
use handfast::grant::*;

use crate::agents::{identity, now, random};
use crate::timing::compare_rounds;

const REQUESTS: usize = 500;

pub fn all() {
    let (wallet, chain, leaf) = identity();
    let keys = vec![PublishedKey { key: leaf.public_key(), retires_at: None }];
    let published =
        sign_publication(now(), &chain, &leaf, &Listing { keys, ..Listing::default() }).unwrap();
    let holders: [SigningKey; 3] = std::array::from_fn(|_| random());
    let grant = || {
        let scope = GrantScope {
            capabilities: vec!["read".into(), "write".into()],
            resources: vec!["docs".into()],
            ..GrantScope::default()
        };
        let only_read =
            Narrowing { capabilities: Some(vec!["read".into()]), ..Narrowing::default() };
        let only_plan =
            Narrowing { resources: Some(vec!["docs/plan".into()]), ..Narrowing::default() };
        let [first, second, third] = &holders;
        let grant = issue_grant(
            now(),
            random(),
            &leaf,
            wallet.root(),
            first.public_key(),
            &scope,
            Duration::from_secs(3600),
        )
        .unwrap();
        let grant =
            attenuate_grant(now(), random(), first, &grant, second.public_key(), &only_read)
                .unwrap();
        attenuate_grant(now(), random(), second, &grant, third.public_key(), &only_plan).unwrap()
    };
    // A new verifier takes no proof from before it started, give or take the clocks' skew.
    let (start, later) = (now(), now() + Duration::from_secs(120));
    let verifier = || {
        GrantVerifier::new(start, wallet.root(), &published.key_set, &published.revocations)
            .unwrap()
    };

    let unseen: Vec<_> = (0..REQUESTS).map(|_| grant()).collect();
    let cold = each(&unseen, verifier, |verifier, grant| {
        assert_eq!(verifier.verify(later, grant).unwrap().links.len(), 3)
    });
    compare_rounds("grant-cold", 3, cold, "biscuit-auth", biscuit());

    let request = HttpRequest {
        method: "GET".into(),
        url: "https://api.example/docs/plan".into(),
        ..HttpRequest::default()
    };
    let prove =
        |_| prove_request(later, random(), &holders[2], Some(&unseen[0]), request.clone()).unwrap();
    let requests: Vec<_> = (0..REQUESTS).map(prove).collect();
    let warm = each(&requests, verifier, |verifier, request| {
        drop(verifier.authorize(later, request, "read", "docs/plan").unwrap())
    });
    compare_rounds("grant-warm", 3, warm, "biscuit-auth", biscuit());
}

/// A round over inputs that a verifier accepts as new only once.
fn each<T>(
    inputs: &[T],
    verifier: impl Fn() -> GrantVerifier,
    check: impl Fn(&mut GrantVerifier, &T),
) -> impl FnMut() -> f64 {
    move || {
        let (mut verifier, start) = (verifier(), Instant::now());
        inputs.iter().for_each(|input| check(&mut verifier, input));
        start.elapsed().as_nanos() as f64 / inputs.len() as f64
    }
}

fn biscuit() -> impl FnMut() {
    let root = KeyPair::new();
    let token = biscuit!(r#"right("docs", "read"); right("docs", "write");"#).build(&root).unwrap();
    let token = token.append(block!(r#"check if operation("read");"#)).unwrap();
    let bytes =
        token.append(block!(r#"check if resource("docs/plan");"#)).unwrap().to_vec().unwrap();
    let limits =
        AuthorizerLimits { max_time: Duration::from_secs(1), ..AuthorizerLimits::default() };
    move || {
        let token = Biscuit::from(&bytes, root.public()).unwrap();
        let policy = authorizer!(
            r#"operation("read"); resource("docs/plan"); allow if right("docs", "read");"#
        );
        policy.set_limits(limits.clone()).build(&token).unwrap().authorize().unwrap();
    }
}
