//! One person's agent, with its store, clock and mailbox.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;
use handfast::*;
use testkit::Store;

pub struct Host {
    pub agent: Agent,
    pub store: Store,
    pub is_online: bool,
    /// How far its clock is from the true time, in milliseconds.
    pub skew: i64,
    pub mailbox: VecDeque<Vec<u8>>,
    pub address: Address,
    /// The application's own record of the events that it has acted on.
    pub handled: BTreeSet<u64>,
    pub prompts: Vec<Prompt>,
    wallet: Wallet,
    newest_chain: Chain,
    store_key: StoreKey,
}

impl Host {
    pub fn new(random: &mut Rng, now: Timestamp, name: &str, policy: Policy) -> Self {
        let wallet = Wallet::new(now, secret(random), name).unwrap();
        let (key, store_key): (SigningKey, StoreKey) = (secret(random), secret(random));
        let address: Address = format!("https://relay.example/{name}").parse().unwrap();
        let chain = wallet.issue(now, key.public_key(), &address, None).unwrap();
        let options = Options { store_key: Some(store_key.clone()), policy, ..Options::default() };
        let mut agent = Agent::new(now, secret(random), chain.clone(), key, options).unwrap();
        let mut store = Store::default();
        let _ = agent.commit(|batch| store.write(batch)).unwrap();
        Self {
            agent,
            store,
            is_online: true,
            skew: 0,
            mailbox: VecDeque::new(),
            address,
            handled: BTreeSet::new(),
            prompts: Vec::new(),
            wallet,
            newest_chain: chain,
            store_key,
        }
    }

    pub fn clock(&self, time: u64) -> Timestamp {
        Timestamp::from_millis(time.saturating_add_signed(self.skew))
    }

    /// The true time at which its timer rings.
    pub fn alarm(&self) -> Option<u64> {
        let deadline = self.agent.deadline().filter(|_| self.is_online)?;
        Some(deadline.as_millis().saturating_add_signed(-self.skew))
    }

    /// Starts a new process on the store, and says whether it is known to be a backup.
    pub fn restart(&mut self, random: &mut Rng, time: u64, is_backup: bool) {
        let start = if is_backup { Agent::restore } else { Agent::load };
        let (key, records) = (self.store_key.clone(), self.store.records());
        self.agent = start(self.clock(time), secret(random), key, records).unwrap();
    }

    /// The wallet has a clock of its own, which is right.
    pub fn next_leaf(&mut self, random: &mut Rng, time: u64, at: &Address) -> (Chain, SigningKey) {
        let (key, now): (SigningKey, _) = (secret(random), Timestamp::from_millis(time));
        let previous = Some(self.newest_chain.clone());
        self.newest_chain = self.wallet.issue(now, key.public_key(), at, previous).unwrap();
        (self.newest_chain.clone(), key)
    }

    pub fn has_newest_leaf(&self) -> bool {
        self.agent.chain().pin() == self.newest_chain.pin()
    }
}

fn secret<T: From<[u8; 32]>>(random: &mut Rng) -> T {
    std::array::from_fn(|_| random.u8(..)).into()
}
