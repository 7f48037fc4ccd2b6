//! What is done to a client's store while no driver runs on it. Each call gives a batch to write to
//! that same store, so all of it happens or none, and not at all if another process wrote first.

use super::{Driver, DriverOptions};
use crate::agent::Agent;
use crate::crypto::{Purpose, Seed, SigningKey};
use crate::error::{ErrorCode, Result};
use crate::gate::Prompt;
use crate::handover::{Luggage, export_with_luggage, handover_summary};
use crate::identity::Chain;
use crate::relay::RelayUrl;
use crate::store::{Batch, Record, RecordKey, StoreKey};
use crate::time::Timestamp;
use crate::wallet::review;

/// What an old host gives, and what it keeps.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Departure {
    /// For the new host, once the batch is stored.
    pub handover: Vec<u8>,
    /// Stops every driver on this store, which would take mail that the new host then never gets.
    pub batch: Batch,
}

/// As [`export_handover`](crate::export_handover), and marks the store as handed over. It can be repeated, and
/// [`recover_store`] takes the mark away.
///
/// `luggage` is what the host keeps beside its store: each of the agent's `parts_to_carry`, and
/// anything of its own. This refuses if contacts have yet to fetch more than those. With
/// `leave_files` it goes ahead, and the other files fail unless their parts are copied to the new host.
pub fn hand_over_store(
    now: Timestamp,
    seed: Seed,
    store_key: StoreKey,
    records: Vec<Record>,
    request: &[u8],
    luggage: Vec<Luggage>,
    leave_files: bool,
) -> Result<Departure> {
    let (mut old, seed) = read(now, seed, &store_key, &records)?;
    if !leave_files && !old.engine.past.is_handed_over && old.files.parts_to_carry().1 {
        return Err(ErrorCode::TOO_LARGE.because(
            "contacts have yet to fetch over 500 MB of files, which no handover holds; copy the \
             folder `parts` into the new home, and use `leave_files` (`--leave-files`)",
        ));
    }
    let handover = export_with_luggage(now, seed, store_key, records, request, luggage)?;
    old.engine.past.is_handed_over = true;
    old.engine.end_token_at(None);
    Ok(Departure { handover, batch: batch_of(old.prepare())? })
}

/// As [`handover_summary`], as a prompt for a host that puts every question to its person in one
/// way. It waits nowhere: give the signature to `from_handover`.
pub fn handover_prompt(
    now: Timestamp,
    chain: Chain,
    key: SigningKey,
    handover: &[u8],
) -> Result<Prompt> {
    let (root, request) = (chain.root(), handover_summary(now, chain, key, handover)?);
    Ok(Prompt::apart(review(now, root, &request)?.text, request))
}

/// As [`Agent::recover`], in place: the batch replaces every record. Keep `new_store_key` safe
/// beside the old one before you write it, and drop the old one after.
pub fn recover_store(
    now: Timestamp,
    seed: Seed,
    store_key: StoreKey,
    records: Vec<Record>,
    chain: Chain,
    key: SigningKey,
    new_store_key: StoreKey,
) -> Result<Batch> {
    let (old, seed) = read(now, seed, &store_key, &records)?;
    let stale = records.iter().filter_map(|record| RecordKey::parse(&record.key).ok()).collect();
    let mut agent = Agent::recover(now, seed, store_key, records, chain, key, new_store_key)?;
    agent.engine.replace_store(old.revision(), stale);
    batch_of(agent.prepare())
}

/// As [`Agent::restore`]. The next driver on this store sends what that has to say to contacts.
pub fn restore_store(
    now: Timestamp,
    seed: Seed,
    store_key: StoreKey,
    records: Vec<Record>,
) -> Result<Batch> {
    let mut agent = Agent::restore(now, seed, store_key, records)?;
    batch_of(Driver::new(&agent, DriverOptions::default())?.prepare(now, &mut agent))
}

/// What to ask the person before their root certifies a host whose mailbox is at `relay`.
/// `previous` is that host's chain, if it has one.
pub fn leaf_question(relay: &str, previous: Option<Chain>) -> Result<String> {
    let relay = RelayUrl::parse(relay)?.url();
    let old = previous.map(|chain| RelayUrl::of(chain.address())).transpose()?;
    Ok(match old.map(|(old, _)| old.url()) {
        Some(old) if old == relay => {
            format!(
                "Give your agent a new key, and let it act for you for another year?\n  relay: {relay}"
            )
        }
        Some(old) => format!(
            "Move your agent's mailbox to another relay? Each contact is asked to accept it.\n  \
             new relay: {relay}\n  old relay: {old}"
        ),
        None => format!(
            "Your root has had an agent before. Let this one act as you in its place? The other \
             stops working, and its contacts must pair again unless it hands them over.\n  relay: {relay}"
        ),
    })
}

/// What to ask in place of `leaf_question`, if the certificate is for a recovery.
pub fn recovery_question(relay: &str) -> Result<String> {
    Ok(format!(
        "End the agent in every copy of this home, and give this one new keys? Your contacts and \
         agreements stay. Your invites, card, grants and standing permissions end.\n  relay: {}",
        RelayUrl::parse(relay)?.url()
    ))
}

/// What to ask the person before they are shown a recovery phrase, which `replaces` one or not.
pub fn phrase_question(replaces: bool) -> String {
    if replaces {
        "Replace your recovery phrase? Each contact is warned that your key has a second one, and \
         trusts the old one until you pair with them again."
    } else {
        "Make a recovery phrase? Have pen and paper ready."
    }
    .into()
}

impl Agent {
    /// Refuses a take-over into the home that holds this agent, with the advice that fits it.
    pub fn refuse_take_over(&self) -> Result<()> {
        let past = &self.engine.past;
        let has_arrived = past.first_rank != Timestamp::default() && !past.is_handed_over;
        Err(ErrorCode::INVALID_ARGUMENT.because(if has_arrived {
            "a move or recovery reached this home, which now gets your mail: connect with it"
        } else {
            "this home holds an identity already; take over into a new one"
        }))
    }

    /// Takes up a part of the protocol that its `Options` left out, such as `task/1`. Each bond gains
    /// it at the handshake that this starts, if the contact has it too.
    pub fn add_profile(&mut self, now: Timestamp, profile: &str) -> Result<()> {
        self.call(now, |Self { engine, bonds, .. }| {
            if engine.own.host.profiles.add(profile)? {
                engine.save_own();
                bonds.iter_mut().for_each(|bond| bond.schedule_handshake(engine));
            }
            Ok(())
        })
    }
}

/// The agent as it is stored, and a seed that shares no draw with it.
fn read(now: Timestamp, seed: Seed, key: &StoreKey, records: &[Record]) -> Result<(Agent, Seed)> {
    let mut agent = Agent::read(now, seed, key.clone(), records.to_vec())?;
    let seed: [u8; 32] = agent.engine.random.draw(Purpose::Key);
    Ok((agent, seed.into()))
}

fn batch_of(prepared: Result<Option<Batch>>) -> Result<Batch> {
    Ok(prepared?.ok_or(ErrorCode::INTERNAL)?)
}

impl std::fmt::Debug for Departure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Departure({} bytes)", self.handover.len())
    }
}
