//! Two scripted agents settle an API's field list, and their people ratify it.

use std::time::{Duration, SystemTime};

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::{
    Agent, Brief, Json, NegotiationId, NegotiationState, Options, Proof, Result, SigningKey,
    Timestamp, Turn, Wallet,
};
use serde_json::{Value, json};

/// An agent whose model is two lists.
struct Side {
    wallet: Wallet,
    agent: Agent,
    needs: &'static [&'static str],
    refuses: &'static [&'static str],
}

fn main() -> Result<()> {
    let mut client = Side::new("Client", &["id", "email", "birthday"], &["cursor"])?;
    let mut server = Side::new("Server", &["id", "etag", "cursor"], &["birthday"])?;
    server.agent.enter_code(now(), &client.agent.offer_code(now(), None)?, Default::default())?;
    relay(&mut client, &mut server)?;

    let brief = Brief {
        goal: "Settle the fields of GET /users/{id}".into(),
        criteria: "The client can show a profile, and the server can cache it".into(),
        discretion: "Add or drop any field".into(),
        turns: 6,
        deadline: now() + Duration::from_secs(3600),
        root_required: false,
        least: None,
    };
    let id = client.agent.open_negotiation(now(), server.agent.root(), brief)?;
    relay(&mut client, &mut server)?;

    while client.agent.negotiation(id)?.state == NegotiationState::Open {
        client.take_turn(id)?;
        relay(&mut client, &mut server)?;
        server.take_turn(id)?;
        relay(&mut client, &mut server)?;
    }

    let context = client.agent.negotiation(id)?.context;
    let record = server.agent.export_record(&context, None)?;
    let roots = vec![client.agent.root(), server.agent.root()];
    let consent =
        verify_consent(now(), &record, &ExpectedConsent { roots, context, ..Default::default() })?;
    println!("A stranger verifies version {}: {}", consent.terms.version, consent.content);
    Ok(())
}

impl Side {
    fn new(name: &str, needs: &'static [&str], refuses: &'static [&str]) -> Result<Self> {
        let (key, address): (SigningKey, _) =
            (random().into(), format!("https://relay.example/{name}"));
        let wallet = Wallet::new(now(), random().into(), name)?;
        let chain = wallet.issue(now(), key.public_key(), &address.parse()?, None)?;
        let agent = Agent::new(now(), seed(), chain, key, Options::default())?;
        Ok(Self { wallet, agent, needs, refuses })
    }

    /// The status is all that a move depends on. A real model reads `proposal.for_model()`.
    fn take_turn(&mut self, id: NegotiationId) -> Result<()> {
        let (name, status) = (self.agent.chain().name().for_person(), self.agent.negotiation(id)?);
        if status.state != NegotiationState::Open || status.turn == Turn::Theirs {
            return Ok(());
        }
        let offer: Value = status
            .proposal
            .and_then(|text| serde_json::from_slice(text.as_bytes()).ok())
            .unwrap_or_default();
        let offered: Vec<&str> =
            offer["fields"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        // It asks for what it needs in its first proposal, and after that only strikes out.
        let asks = if status.version < 2 { self.needs } else { &[] };
        let mut fields: Vec<&str> = offered
            .iter()
            .chain(asks)
            .copied()
            .filter(|field| !self.refuses.contains(field))
            .collect();
        fields.sort_unstable();
        fields.dedup();

        if fields == offered {
            println!("{name}'s agent accepts version {}", status.version);
            self.agent.accept_proposal(now(), id, status.version)
        } else if status.turns_left == 0 {
            self.agent.close_negotiation(now(), id)
        } else {
            let content: Json = json!({ "fields": fields }).to_string().parse()?;
            println!("{name}'s agent proposes {content}, with {} turns left", status.turns_left);
            self.agent.make_proposal(now(), id, &content).map(drop)
        }
    }
}

/// Carries packets and asks the people, until both sides are quiet.
fn relay(one: &mut Side, other: &mut Side) -> Result<()> {
    let (mut pair, mut quiet) = ([one, other], 0);
    while quiet < 2 {
        let [Side { wallet, agent, .. }, peer] = &mut pair;
        let output = agent.flush()?;
        quiet = if output.packets.is_empty() && output.prompts.is_empty() { quiet + 1 } else { 0 };
        for prompt in output.prompts {
            // Only the person sees a prompt, and their wallet signs once they agree.
            let question = prompt.text.lines().next().unwrap_or_default();
            println!("  {}'s person approves \"{question}\"", agent.chain().name().for_person());
            let signature = wallet.sign(now(), &prompt.request)?;
            agent.approve(now(), prompt.item, Proof::Root { signature })?;
        }
        output.packets.iter().try_for_each(|packet| peer.agent.receive(now(), &packet.bytes))?;
        pair.reverse();
    }
    Ok(())
}

fn now() -> Timestamp {
    SystemTime::now().into()
}

fn seed() -> handfast::Seed {
    handfast::Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now)
}

fn random() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}
