//! A grant of three links, beside a biscuit of three blocks.

use std::time::{Duration, Instant};

use biscuit_auth::macros::{authorizer, biscuit, block};
use biscuit_auth::{AuthorizerLimits, Biscuit, KeyPair};
use handfast::grant::{GrantVerifier, Publication};

use crate::inputs::Grants;
use crate::timing::compare_rounds;

pub fn all() {
    let grants = Grants::new();
    let (Publication { key_set, revocations, .. }, later) = (&grants.publication, grants.later());
    let verifier =
        || GrantVerifier::new(grants.issued_at, grants.principal, key_set, revocations).unwrap();

    let cold = each(&grants.unseen, verifier, |verifier, grant| {
        assert_eq!(verifier.verify(later, grant).unwrap().links.len(), 3)
    });
    compare_rounds("grant-cold", 3, cold, "biscuit-auth", biscuit());

    let warm = each(&grants.requests, verifier, |verifier, request| {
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
