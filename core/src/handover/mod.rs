//! Making a new agent from an old one, as in `spec/moving.md`: by a handover, by a contact book, or
//! after a theft.

#[cfg(test)]
#[cfg(feature = "delegation")]
mod false_state_tests;
mod luggage;
mod sealing;
mod summary;

pub use luggage::{Luggage, handover_luggage};
use sealing::{Request, State};

use crate::agent::{Agent, Options};
use crate::audit::AuditAct;
use crate::bond::Book;
use crate::crypto::{Digest, Seed, Signature, SigningKey};
use crate::engine::Signal;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::gate::Topic;
use crate::handshake::Reach;
use crate::identity::{Chain, Succession};
use crate::policy::Policy;
use crate::store::{Kind, Record, StoreKey};
use crate::time::Timestamp;
use crate::wallet;

/// Step 1 of a move, on the new host: the request to take to the old one. `chain` and `key` are the
/// new host's. Only that key can open the answer.
pub fn handover_request(chain: &Chain, key: &SigningKey) -> Result<Vec<u8>> {
    chain.check_key(key).map(|()| Request::write(chain, key))
}

/// Step 2 of a move, on the old host: the person's whole state, sealed to the host that made
/// `request`. Stop the agent first, and give all the records of its store, those under `log/` too.
/// It refuses a request that is not from a newer leaf of the same person.
pub fn export_handover(
    now: Timestamp,
    seed: Seed,
    store_key: StoreKey,
    records: Vec<Record>,
    request: &[u8],
) -> Result<Vec<u8>> {
    export_with_luggage(now, seed, store_key, records, request, Vec::new())
}

pub(crate) fn export_with_luggage(
    now: Timestamp,
    seed: Seed,
    store_key: StoreKey,
    records: Vec<Record>,
    request: &[u8],
    luggage: Vec<Luggage>,
) -> Result<Vec<u8>> {
    let request = Request::open(request).map_err(unsound)?;
    let (mut old, state) = Agent::leave(now, seed, store_key, records)?;
    check_follows(&state.chain, &request.chain)?;
    State { luggage, ..state }
        .seal(&mut old.engine.random, &old.engine.own.host, &request)
        .map_err(unsound)
}

/// Step 3 of a move, on the new host: a request for the person's wallet, which lists what the old
/// host says that they have. The person reads it, and signs it if it is true.
pub fn handover_summary(
    now: Timestamp,
    chain: Chain,
    key: SigningKey,
    handover: &[u8],
) -> Result<String> {
    // This agent is only read, so it needs neither secrets of its own nor a rule for addresses.
    let options = Options { allow_local_addresses: true, ..Options::default() };
    Agent::new(now, [0; 32].into(), chain, key, options)?.open_handover(handover)?.1.text()
}

/// An old host's state, which a new agent has loaded and has yet to act on.
struct Unpacked {
    earlier: Chain,
    succession: Succession,
    has_token: bool,
    is_current: bool,
    withdrawing: Vec<(String, u64)>,
}

impl Agent {
    /// Step 4 of a move: the new agent, from the handover and the root's signature of its summary.
    /// It tells every contact at its first `tick`, so revoke any that you doubt before that.
    ///
    /// As after `restore`, the grants that the old host issued are revoked, standing permissions
    /// end, and unfinished tasks are `unknown`. The policy is the old host's. `options` can add
    /// `root_only`, and narrows the rest only if its own rest is not the default.
    pub fn from_handover(
        now: Timestamp,
        seed: Seed,
        chain: Chain,
        key: SigningKey,
        options: Options,
        handover: &[u8],
        signature: &Signature,
    ) -> Result<Self> {
        let mut agent = Self::new(now, seed, chain, key, options)?;
        let (unpacked, summary) = agent.open_handover(handover)?;
        agent.root().public_key().verify(&summary.to_sign()?, signature).map_err(|_| {
            ErrorCode::WRONG_PROOF.because("sign this handover's summary with the root key")
        })?;
        agent.take_over(&unpacked, true).map(|()| agent)
    }

    /// Ends all that a thief could have taken from a store, and keeps the rest. Give the store's
    /// key and all its records, a newer leaf and its key, and a fresh store key.
    ///
    /// Commit the new agent to an **empty** store, and then delete the old one. It has a new card,
    /// and none of the old invites, prompts, issued grants or standing permissions. It tells every
    /// contact at its first `tick`, and agrees new secrets with each.
    pub fn recover(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
        chain: Chain,
        key: SigningKey,
        new_store_key: StoreKey,
    ) -> Result<Self> {
        if new_store_key == store_key {
            return Err(
                ErrorCode::INVALID_ARGUMENT.because("the new store key must be a fresh one")
            );
        }
        // A load salts its seed with the store's head, so the two agents share no draw.
        let same_seed = Seed { secret: seed.secret.clone(), source: seed.source.clone() };
        let (old, state) = Self::leave(now, same_seed, store_key, records)?;
        let host = &old.engine.own.host;
        let options = Options {
            store_key: Some(new_store_key),
            profiles: host.profiles.names().to_vec(),
            allow_local_addresses: host.reach == Reach::Anywhere,
            trust_own_relay: host.reach == Reach::PublicOrOwnRelay,
            policy: Policy::default(),
        };
        let mut agent = Self::new(now, seed, chain, key, options)?;
        let unpacked = agent.unpack(state)?;
        agent.take_over(&unpacked, false)?;
        agent.bonds.iter_mut().for_each(|bond| bond.replace_stolen_secret(&mut agent.engine));
        agent.follow_signals();
        Ok(agent)
    }

    /// Exports only the contacts, blocks and policy, to pass to `from_book` on a new host. An agent that
    /// has a store moves with `export_handover`, which leaves nothing behind. The book holds no key
    /// that signs or reads a message, but it names every contact, so keep it private.
    pub fn export_book(&self) -> Vec<u8> {
        self.bonds.export(&self.engine)
    }

    /// A new agent that takes over the contacts that an earlier host exported with `export_book`,
    /// and tells each of them. They send back what the person agreed with the root. Its leaf certificate must be newer than that host's.
    pub fn from_book(
        now: Timestamp,
        seed: Seed,
        chain: Chain,
        key: SigningKey,
        options: Options,
        book: &[u8],
    ) -> Result<Self> {
        let mut agent = Self::new(now, seed, chain, key, options)?;
        let book = Book::open(book)?;
        let (earlier, has_token) = (book.chain.clone(), book.has_token);
        check_follows(&earlier, &agent.chain())?;
        // No person has read it, so the old host's word can only make the policy stricter.
        let policy = &mut agent.engine.own.policy;
        if *policy == Policy::default() {
            *policy = policy.narrowed(book.policy);
        }
        policy.root_only |= book.policy.root_only;
        agent.engine.save_own();
        agent.bonds.import(&mut agent.engine, book)?;
        agent.bonds.check_arrivals(&agent.engine)?;
        agent.each_profile(|it, lower| it.on_arrived(lower));
        agent.announce(&earlier, has_token, true);
        for bond in agent.bonds.iter_mut() {
            agent.engine.signal(Signal::OutOfStep { peer: bond.root(), is_found_here: true });
        }
        agent.tick(now).map(|()| agent)
    }

    /// Loads a copy of a store that is never committed, and strips it of its keys.
    fn leave(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
    ) -> Result<(Self, State)> {
        let mut old = Self::read(now, seed, store_key, records.clone())?;
        old.engine.check_whole(&records)?;
        for bond in old.bonds.iter_mut() {
            bond.expire_epochs(&mut old.engine);
        }
        old.each_profile(|it, lower| it.on_leaving(lower));
        let asked = old.engine.waiting().map(|item| &item.operation);
        let asked = asked.filter(|operation| operation.topic == Topic::Withdrawal);
        let withdrawing = asked.filter_map(|it| Some(it.data::<(_, bool)>().ok()?.0)).collect();
        let (records, next_event) = old.engine.pack(records)?;
        let (policy, has_token) = (old.policy(), old.engine.own.deposit_token.is_some());
        let (chain, luggage) = (old.chain(), Vec::new());
        Ok((old, State { chain, policy, has_token, next_event, withdrawing, records, luggage }))
    }

    fn open_handover(&mut self, handover: &[u8]) -> Result<(Unpacked, wallet::Request)> {
        let state = State::open(&self.engine.own.host.key, handover).map_err(unsound)?;
        let (policy, holds) = (state.policy, summary::count(&state.records));
        let unpacked = self.unpack(state)?;
        let old = (&unpacked.earlier, policy);
        let summary = summary::request(self, old, &holds, Digest::of(handover))?;
        Ok((unpacked, summary))
    }

    fn unpack(&mut self, state: State) -> Result<Unpacked> {
        let State { chain: earlier, policy, has_token, next_event, withdrawing, records, .. } =
            state;
        let succession = check_follows(&earlier, &self.chain())?;
        ensure(earlier.leaf_key() != self.chain().leaf_key(), ErrorCode::KEY_REUSED)?;
        let own = &mut self.engine.own;
        let (root_only, chosen) = (own.policy.root_only, Policy { root_only: false, ..own.policy });
        own.policy = if chosen == Policy::default() { policy } else { policy.narrowed(chosen) };
        own.policy.root_only |= root_only;
        self.engine.save_own();
        self.engine.unpack(&records, next_event).map_err(unsound)?;
        let loaded = records.into_iter().filter(|(key, _)| key.kind != Kind::Log);
        let is_current = self.load_records(loaded).map_err(unsound)?;
        self.engine.commitments.check_arrivals().map_err(unsound)?;
        self.confirmations.check_arrivals().map_err(unsound)?;
        self.bonds.check_arrivals(&self.engine)?;
        Ok(Unpacked { earlier, succession, has_token, is_current, withdrawing })
    }

    /// Reads what was loaded as a backup, and asks again what waited for the person.
    fn take_over(&mut self, unpacked: &Unpacked, shares_token: bool) -> Result<()> {
        let pin = self.chain().pin();
        self.engine.past.first_rank = pin.ranked_at();
        self.announce(&unpacked.earlier, unpacked.has_token, shares_token);
        self.engine.log(&AuditAct::newer_leaf(&pin, unpacked.succession));
        // Before the timers are cut, which may sign live grants again.
        self.agreements.on_restored(&mut self.engine);
        self.each_profile(|it, lower| it.on_restored(lower));
        self.finish_loading(unpacked.is_current).map_err(unsound)?;
        self.start();
        self.follow_signals();
        for bond in self.bonds.iter_mut() {
            // Most have no move that waits.
            let _ = bond.ask_about_move(&mut self.engine);
        }
        self.doubt_approvers()?;
        for (context, version) in &unpacked.withdrawing {
            // The old host may name what is not there, or more than the gate has room for.
            _ = self
                .agreements
                .get(context)
                .and_then(|it| it.ask_to_withdraw(&mut self.engine, *version));
        }
        self.agreements.on_arrived(&mut self.engine, &self.bonds);
        self.each_profile(|it, lower| it.on_arrived(lower));
        self.follow_signals();
        self.review_confirmations(true);
        self.close_archive();
        Ok(())
    }

    /// Has the next tick tell every contact of this host.
    fn announce(&mut self, earlier: &Chain, has_token: bool, shares_token: bool) {
        self.engine.note_move(earlier, shares_token);
        for bond in self.bonds.iter_mut() {
            bond.introduce_new_leaf(&mut self.engine);
        }
        if has_token {
            self.replace_deposit_token();
        }
    }
}

fn check_follows(earlier: &Chain, later: &Chain) -> Result<Succession> {
    let succession = earlier.pin().compare(&later.pin())?;
    ensure(succession != Succession::Same, ErrorCode::LEAF_SUPERSEDED).map(|()| succession)
}

/// A later release's records are refused by name, and any other fault as the sender's.
fn unsound(error: Error) -> Error {
    match error.code() {
        ErrorCode::STORE_TOO_NEW | ErrorCode::BOOK_FORMAT => error,
        _ => ErrorCode::BOOK_FORMAT.into(),
    }
}
