//! Two agents pair through an untrusted relay, talk, and co-sign a plan that a stranger verifies.

use std::time::{Duration, SystemTime};

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::{Agent, Event, Options, Proof, Proposal, Result, SigningKey, Timestamp, Wallet};

fn main() -> Result<()> {
    let (mut alice, mut bob) = (person("Alice")?, person("Bob")?);

    println!("\nAlice reads out a code, and Bob types it.");
    let code = alice.agent.offer_code(now(), None)?.to_string();
    println!("code: {code}");
    bob.agent.enter_code(now(), &code.parse()?, Proposal::default())?;
    relay(&mut alice, &mut bob)?;

    println!("\nTheir agents talk.");
    alice.agent.send(now(), bob.agent.root(), b"Does Friday suit Bob?")?;
    bob.agent.send(now(), alice.agent.root(), b"Bob is free at ten.")?;
    relay(&mut alice, &mut bob)?;

    println!("\nBoth approve one plan.");
    let plan = r#"{"meet": "Friday 10:00", "place": "library"}"#.parse()?;
    let context = alice.agent.propose(now(), &[bob.agent.root()], &plan, Default::default())?;
    relay(&mut alice, &mut bob)?;
    let record = bob.agent.export_record(&context, None)?;

    println!("\nA stranger checks the record offline in ten years, knowing only whose it is.");
    let roots = vec![alice.agent.root(), bob.agent.root()];
    let expected = ExpectedConsent { roots, context, ..Default::default() };
    let consent = verify_consent(now() + Duration::from_secs(3653 * 86_400), &record, &expected)?;
    println!("  verified: {} people approved {}", consent.approvers.len(), consent.content);

    tampering(&mut alice)
}

/// A person's root stays in their wallet, and vouches for the key that their agent uses.
struct Person {
    wallet: Wallet,
    agent: Agent,
}

fn person(name: &str) -> Result<Person> {
    let wallet = Wallet::new(now(), random(), name)?;
    let (key, address): (SigningKey, _) = (random(), format!("https://relay.example/{name}"));
    let chain = wallet.issue(now(), key.public_key(), &address.parse()?, None)?;
    println!("{name} is {}", wallet.root());
    let seed = handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now);
    Ok(Person { wallet, agent: Agent::new(now(), seed, chain, key, Options::default())? })
}

/// Carries packets until both agents are quiet. A real host posts each one to `packet.to`.
fn relay(one: &mut Person, other: &mut Person) -> Result<()> {
    while carry(one, other)? | carry(other, one)? {}
    Ok(())
}

fn carry(from: &mut Person, to: &mut Person) -> Result<bool> {
    let (name, output) = (from.agent.chain().name().for_person(), from.agent.flush()?);
    for notice in &output.events {
        if let Event::Message { body, .. } = &notice.event {
            println!("  {name}'s agent reads: {}", body.for_person());
        }
    }
    for prompt in &output.prompts {
        // A real host shows the prompt to the person, never to a model, and they agree to sign.
        println!("  {name} is asked \"{}\" and approves", prompt.text.lines().next().unwrap_or(""));
        let signature = from.wallet.sign(now(), &prompt.request)?;
        from.agent.approve(now(), prompt.item, Proof::Root { signature })?;
    }
    for packet in &output.packets {
        to.agent.receive(now(), &packet.bytes)?;
    }
    if let Some(first) = output.packets.first() {
        let size: usize = output.packets.iter().map(|packet| packet.bytes.len()).sum();
        println!("    relay sees {size:>4} bytes: {:02x?}..", &first.bytes[6..14]);
    }
    Ok(!output.packets.is_empty() || !output.prompts.is_empty())
}

fn now() -> Timestamp {
    SystemTime::now().into()
}

fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes.into()
}

/// The relay changes one bit of a second pairing. Neither side bonds, and the code is dead.
fn tampering(alice: &mut Person) -> Result<()> {
    println!("\nThe relay tampers with a second pairing.");
    let mut carol = person("Carol")?;
    carol.agent.enter_code(now(), &alice.agent.offer_code(now(), None)?, Proposal::default())?;
    let hello = carol.agent.flush()?.packets.remove(0).bytes;
    let mut altered = hello.clone();
    altered[1200] ^= 1;
    alice.agent.receive(now(), &altered)?;

    let reply = alice.agent.flush()?.packets.remove(0).bytes;
    println!("  Carol refuses the answer: {}", carol.agent.receive(now(), &reply).unwrap_err());
    println!("  Alice refuses a second try: {}", alice.agent.receive(now(), &hello).unwrap_err());
    Ok(())
}
