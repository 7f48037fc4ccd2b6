//! Two agents in one process, whose people approve whatever they are asked.

use std::time::SystemTime;

use handfast::{Agent, Event, Options, Proof, Proposal, Result, SigningKey, Timestamp, Wallet};

pub fn bonded(one: &str, other: &str) -> Result<(Agent, Agent)> {
    println!("{one} and {other} pair.");
    let (mut one, mut other) = (agent(one)?, agent(other)?);
    other.enter_code(now(), &one.offer_code(now(), None)?, Proposal::default())?;
    relay(&mut one, &mut other).map(|_| (one, other))
}

/// Carries packets until both agents are quiet, and gives the events of both.
pub fn relay(one: &mut Agent, other: &mut Agent) -> Result<Vec<Event>> {
    let (mut from, mut to, mut events, mut quiet) = (one, other, Vec::new(), 0);
    while quiet < 2 {
        let output = from.flush()?;
        quiet = if output.packets.is_empty() && output.prompts.is_empty() { quiet + 1 } else { 0 };
        for prompt in output.prompts {
            let question = prompt.text.lines().next().unwrap_or_default();
            println!("  {} is asked \"{question}\" and approves", from.chain().name().for_person());
            prompt
                .code
                .map_or(Ok(()), |code| from.approve(now(), prompt.item, Proof::code(code)))?;
        }
        events.extend(output.events.into_iter().map(|notice| notice.event));
        output.packets.iter().try_for_each(|packet| to.receive(now(), &packet.bytes))?;
        (from, to) = (to, from);
    }
    Ok(events)
}

pub fn now() -> Timestamp {
    SystemTime::now().into()
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}

pub fn seed() -> handfast::Seed {
    handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now)
}

fn agent(name: &str) -> Result<Agent> {
    let (wallet, key) = (Wallet::new(now(), random().into(), name)?, SigningKey::from(random()));
    let address = format!("https://relay.example/{name}").parse()?;
    let chain = wallet.issue(now(), key.public_key(), &address, None)?;
    Agent::new(now(), seed(), chain, key, Options::default())
}
