//! Grants, publications and request proofs, given in turn to one verifier of Alice's.

use std::path::Path;
use std::sync::LazyLock;

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::crypto::{Digest, PublicKey};
use handfast::grant::{
    Grant, GrantVerifier, HttpRequest, Listing, Narrowing, PublishedKey, attenuate_grant,
    issue_grant, prove_request, sign_publication, verify_request,
};

use crate::Target;
use crate::kit::http::{read_request, write_request};
use crate::kit::people::{ALICE, BOB, CAROL, HOUR, Leaf, NOW, scope, tokens};
use crate::kit::script::{seed, step, steps};
use crate::kit::template::{Filled, claims, template_of};
use crate::kit::{accepted, reach};

pub const TARGET: Target = Target {
    name: "grants",
    run,
    seeds,
    paths: &["grant", "later link", "publication", "revoked", "proof", "authorised"],
};

static PUBLICATION: LazyLock<String> = LazyLock::new(|| publish(&ALICE.leaf, 0, Vec::new()));
static GRANT: LazyLock<String> = LazyLock::new(|| {
    let (key, holder) = (&ALICE.leaf.key, BOB.leaf.chain.leaf_key());
    issue_grant(NOW, [0; 32].into(), key, ALICE.root, holder, &scope(), HOUR).unwrap()
});

struct Server {
    verifier: GrantVerifier,
    keys: Vec<PublicKey>,
}

fn run(input: &[u8]) {
    let (key_set, revocations) = PUBLICATION.split_once(' ').unwrap();
    let verifier = GrantVerifier::new(NOW, ALICE.root, key_set, revocations).unwrap();
    let mut server = Server { verifier, keys: vec![ALICE.leaf.chain.leaf_key()] };
    for (verb, bytes) in steps(input).take(3) {
        let filled = Filled::new(bytes);
        match verb {
            b'g' => server.grant(&filled),
            b'p' => server.publication(&filled),
            _ => server.request(&filled),
        }
    }
}

impl Server {
    fn grant(&mut self, filled: &Filled) {
        let verdict = self.verifier.verify(NOW, &filled.text());
        if let Some(grant) = accepted("grant", verdict.clone()) {
            assert_eq!(self.verifier.verify(NOW, &filled.text()), verdict);
            self.check_links(filled, &filled.text(), &grant);
        }
    }

    /// A key set, and after a space its revocation list.
    fn publication(&mut self, filled: &Filled) {
        let (both, before) = (filled.text(), self.verifier.verify(NOW, &GRANT));
        let (key_set, revocations) = both.split_once(' ').unwrap_or_default();
        let update = accepted("publication", self.verifier.update(NOW, key_set, revocations));
        let after = self.verifier.verify(NOW, &GRANT);
        if update.is_none() {
            return assert_eq!(after, before);
        }
        assert!(ALICE.has_leaf(filled.signer(key_set)));
        assert_eq!(filled.signer(revocations), filled.signer(key_set));
        self.keys = claims(key_set)["keys"].as_array().unwrap().iter().map(key_in).collect();
        let name = Digest::of(GRANT.as_bytes()).to_string();
        if claims(revocations)["revoked"].as_array().unwrap().contains(&name.into()) {
            assert!(after.is_err());
            reach("revoked");
        }
    }

    fn request(&mut self, filled: &Filled) {
        let (request, now) = (read_request(&filled.bytes), NOW + HOUR / 3600);
        let Some(proof) = accepted("proof", verify_request(now, &request)) else { return };
        let header = request.headers.iter().find(|it| it.name.eq_ignore_ascii_case("dpop"));
        let text = &header.unwrap().value;
        let body_hash = Base64UrlUnpadded::encode_string(Digest::of(&request.body).as_bytes());
        let bound = [&request.method, request.url.split('?').next().unwrap(), &body_hash];
        assert_eq!(["htm", "htu", "bh"].map(|name| claims(text)[name].take()), bound);
        assert_eq!(filled.signer(text), proof.key);

        let mut authorize = || self.verifier.authorize(now, &request, "read", "docs/plan");
        let Some(caller) = accepted("authorised", authorize()) else { return };
        assert_eq!(authorize().unwrap_err().code(), handfast::ErrorCode::REPLAYED);
        assert_eq!(caller.grant.holder, proof.key);
        self.check_links(filled, proof.grant.unwrap().as_str(), &caller.grant);
    }

    /// Each link was signed by the holder of the one before, and none allows less than the result.
    fn check_links(&self, filled: &Filled, text: &str, grant: &Grant) {
        let (mut signers, scope) = (self.keys.clone(), &grant.scope);
        for link in text.split('~') {
            assert!(signers.contains(&filled.signer(link)));
            let claims = claims(link);
            let names = |name| serde_json::from_value::<Vec<String>>(claims[name].clone());
            assert_eq!(claims["sub"], ALICE.root.to_string());
            assert!(grant.expires_at.as_secs() <= claims["exp"].as_u64().unwrap());
            if let Ok(allowed) = names("capabilities") {
                assert!(scope.capabilities.iter().all(|name| allowed.iter().any(|it| name == it)));
            }
            if let Ok(allowed) = names("resources") {
                let is_under = |path| allowed.iter().any(|it| Path::new(path).starts_with(it));
                assert!(scope.resources.iter().map(|it| it.as_str()).all(is_under));
            }
            let limits = [&claims["uses"], &claims["budget"]["tokens"], &claims["budget"]["cost"]];
            for (limit, left) in
                limits.iter().zip([scope.uses, scope.budget.tokens, scope.budget.cost])
            {
                assert!(limit.as_u64().is_none_or(|limit| left.unwrap() <= limit));
            }
            signers = vec![key_in(&claims["cnf"]["jwk"])];
        }
        assert_eq!(signers, [grant.holder]);
        assert!(NOW < grant.expires_at);
        if grant.links.len() > 1 {
            reach("later link");
        }
    }
}

fn key_in(jwk: &serde_json::Value) -> PublicKey {
    let bytes = Base64UrlUnpadded::decode_vec(jwk["x"].as_str().unwrap()).unwrap();
    PublicKey::from_bytes(bytes.try_into().unwrap())
}

fn publish(Leaf { chain, key, .. }: &Leaf, sequence: u64, revoked: Vec<Digest>) -> String {
    let retiring = PublishedKey { key: CAROL.leaf.chain.leaf_key(), retires_at: Some(NOW + HOUR) };
    let mut keys = vec![PublishedKey { key: chain.leaf_key(), retires_at: None }];
    keys.extend((sequence > 0).then_some(retiring));
    let listing = Listing { keys, revoked, sequence, max_age: HOUR };
    let publication = sign_publication(NOW, chain, key, &listing).unwrap();
    format!("{} {}", publication.key_set, publication.revocations)
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let narrowing = Narrowing {
        capabilities: Some(vec!["read".into()]),
        resources: Some(vec!["docs/plan".into()]),
        budget: tokens(10),
        ..Narrowing::default()
    };
    let pass_on = |grant: &str, from: &Leaf, to: &Leaf, narrowing| {
        attenuate_grant(NOW, [0; 32].into(), &from.key, grant, to.chain.leaf_key(), narrowing)
    };
    let second = pass_on(&GRANT, &BOB.leaf, &CAROL.leaf, &narrowing).unwrap();
    let counted = Narrowing { uses: Some(2), ..Narrowing::default() };
    let third = pass_on(&second, &CAROL.leaf, &BOB.next_leaf, &counted).unwrap();
    let prove = |grant| {
        let request: HttpRequest =
            read_request(b"POST https://docs.example/plan?v=2\nX-A b\n\n{\"c\":7}");
        write_request(&prove_request(NOW, [0; 32].into(), &BOB.leaf.key, grant, request).unwrap())
    };
    let revoking = publish(&ALICE.leaf, 1, vec![Digest::of(GRANT.as_bytes())]);
    let renewed = publish(&ALICE.next_leaf, 0, Vec::new());
    vec![
        seed("one-link", &[step(b'g', template_of(&*GRANT))]),
        seed("three-links", &[step(b'g', template_of(third))]),
        seed("revoking", &[step(b'p', template_of(revoking)), step(b'g', template_of(second))]),
        seed("renewed", &[step(b'p', template_of(renewed))]),
        seed("proof", &[step(b'r', template_of(prove(None)))]),
        seed("request", &[step(b'r', template_of(prove(Some(&GRANT))))]),
    ]
}
