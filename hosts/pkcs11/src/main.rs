//! A root in a PKCS#11 token issues a chain, approves a pairing and signs a consent.
//!
//! It reads `PKCS11_MODULE` (the token's library), `PKCS11_TOKEN` (its label) and `PKCS11_PIN`.
//! `make test-pkcs11` runs it on SoftHSM.

use std::time::SystemTime;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::crypto::Signature;
use handfast::{Agent, AgreementOptions, Chain, Options, Policy, Proof, Proposal};
use handfast::{SigningKey, Timestamp, Wallet, wallet};
use handfast_pkcs11::{Result, Token};

/// Has a person's root sign a request.
type Signer<'a> = &'a dyn Fn(&str) -> Result<Signature>;

fn main() -> Result<()> {
    let setting = |name| std::env::var(name).map_err(|_| format!("set {name}"));
    let (module, label) = (setting("PKCS11_MODULE")?, setting("PKCS11_TOKEN")?);
    let token = Token::open(&module, &label, setting("PKCS11_PIN")?, "handfast root")?;
    if token.reveals_key()? {
        return Err("this token gives out the private key".into());
    }
    let root = token.public_key()?.into();
    let as_alice = |request: &str| {
        // A real wallet signs only after the person has read this and agreed.
        let review = wallet::review(now(), root, request)?;
        println!("The token signs:\n{}\n", review.text.trim_end());
        token.sign(&review.to_sign)
    };

    let request = wallet::root_request(now(), root, "Alice")?;
    let certificate = wallet::root_certificate(&request, &as_alice(&request)?)?;
    let (key, address): (SigningKey, _) = (random(), "https://relay.example/alice".parse()?);
    let request = wallet::leaf_request(now(), &certificate, key.public_key(), &address, None)?;
    let mut alice = root_only_agent(wallet::chain(&request, &as_alice(&request)?)?, key)?;

    let bobs_wallet = Wallet::new(now(), random(), "Bob")?;
    let as_bob = |request: &str| Ok(bobs_wallet.sign(now(), request)?);
    let (key, address): (SigningKey, _) = (random(), "https://relay.example/bob".parse()?);
    let mut bob =
        root_only_agent(bobs_wallet.issue(now(), key.public_key(), &address, None)?, key)?;

    bob.enter_code(now(), &alice.offer_code(now(), None)?, Proposal::default())?;
    while carry(&mut alice, &as_alice, &mut bob)? | carry(&mut bob, &as_bob, &mut alice)? {}

    let options = AgreementOptions { root_required: true, ..AgreementOptions::default() };
    let context = bob.propose(now(), &[root], &r#"{"rent": 900}"#.parse()?, options)?;
    while carry(&mut alice, &as_alice, &mut bob)? | carry(&mut bob, &as_bob, &mut alice)? {}

    let (record, roots) = (bob.export_record(&context, None)?, vec![root, bob.root()]);
    let expected = ExpectedConsent { roots, context, root_required: true, ..Default::default() };
    println!("Both roots signed {}", verify_consent(now(), &record, &expected)?.content);
    Ok(())
}

/// No approval code is issued, so nothing on the host can stand in for the person.
fn root_only_agent(chain: Chain, key: SigningKey) -> Result<Agent> {
    let policy = Policy { root_only: true, ..Policy::default() };
    let seed = handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now);
    Ok(Agent::new(now(), seed, chain, key, Options { policy, ..Options::default() })?)
}

/// Carries one agent's packets, and has its root answer its prompts. Says if there were any.
fn carry(from: &mut Agent, sign: Signer<'_>, to: &mut Agent) -> Result<bool> {
    let output = from.flush()?;
    for prompt in &output.prompts {
        from.approve(now(), prompt.item, Proof::Root { signature: sign(&prompt.request)? })?;
    }
    output.packets.iter().try_for_each(|packet| to.receive(now(), &packet.bytes))?;
    Ok(output.packets.len() + output.prompts.len() > 0)
}

fn now() -> Timestamp {
    SystemTime::now().into()
}

fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes.into()
}
