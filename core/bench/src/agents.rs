//! Agents with default settings, and a relay that only carries.

use std::collections::HashMap;
use std::time::SystemTime;

use handfast::*;

pub fn now() -> Timestamp {
    SystemTime::now().into()
}

pub fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).unwrap();
    bytes.into()
}

pub fn seed() -> Seed {
    Seed::live(|bytes| getrandom::fill(bytes).unwrap(), SystemTime::now)
}

pub fn random_bytes(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    getrandom::fill(&mut bytes).unwrap();
    bytes
}

/// A new person's chain, and the key of its leaf.
pub fn identity() -> (Wallet, Chain, SigningKey) {
    let (wallet, key): (_, SigningKey) = (Wallet::new(now(), random(), "Bench").unwrap(), random());
    let address = "https://relay.example/mailbox/bench".parse().unwrap();
    let chain = wallet.issue(now(), key.public_key(), &address, None).unwrap();
    (wallet, chain, key)
}

pub struct Host {
    pub agent: Agent,
    pub store_key: Option<StoreKey>,
    /// Kept only where a job loads it again.
    pub store: Option<HashMap<String, Vec<u8>>>,
    pub bytes_written: usize,
    pub bytes_sent: usize,
}

impl Host {
    pub fn new(durable: bool) -> Self {
        let ((_, chain, key), store_key) = (identity(), durable.then(random::<StoreKey>));
        let options = Options { store_key: store_key.clone(), ..Options::default() };
        let agent = Agent::new(now(), seed(), chain, key, options).unwrap();
        Self { agent, store_key, store: None, bytes_written: 0, bytes_sent: 0 }
    }

    /// Commits, or with no store flushes.
    pub fn output(&mut self) -> Output {
        if self.store_key.is_none() {
            return self.agent.flush().unwrap();
        }
        let output = self.agent.commit(|batch| {
            for Change { key, value } in &batch.changes {
                self.bytes_written += key.len() + value.as_ref().map_or(0, Vec::len);
                match (&mut self.store, value) {
                    (Some(store), Some(value)) => store.insert(key.clone(), value.clone()),
                    (Some(store), None) => store.remove(key),
                    (None, _) => None,
                };
            }
            Ok::<_, Error>(())
        });
        let output = output.unwrap();
        output.events.iter().for_each(|notice| self.agent.mark_handled(notice.id).unwrap());
        output
    }

    /// Sends one message, checks that it arrived, and carries whatever else that leads to.
    pub fn deliver(&mut self, now: Timestamp, to: &mut Self, body: &[u8]) {
        self.agent.send(now, to.agent.root(), body).unwrap();
        self.carry(now, to);
        let output = to.output();
        let arrived = output.events.iter().any(|notice| matches!(&notice.event, Event::Message { body: got, .. } if got.as_bytes() == body));
        assert!(arrived);
        if to.post(now, self, &output) {
            self.settle(now, to);
        }
    }

    /// Carries packets until both are quiet. The people approve everything.
    pub fn settle(&mut self, now: Timestamp, other: &mut Self) {
        while self.carry(now, other) && other.carry(now, self) {}
    }

    pub fn pair(&mut self, other: &mut Self) {
        let code = other.agent.offer_code(now(), None).unwrap();
        self.agent.enter_code(now(), &code, Proposal::default()).unwrap();
        while self.carry(now(), other) | other.carry(now(), self) {}
        assert_eq!(self.agent.contact(other.agent.root()).unwrap().state, BondState::Active);
    }

    fn carry(&mut self, now: Timestamp, to: &mut Self) -> bool {
        let output = self.output();
        for prompt in &output.prompts {
            self.agent
                .approve(now, prompt.item, Proof::code(prompt.code.as_ref().unwrap()))
                .unwrap();
        }
        self.post(now, to, &output) || !output.prompts.is_empty()
    }

    fn post(&mut self, now: Timestamp, to: &mut Self, output: &Output) -> bool {
        for packet in &output.packets {
            self.bytes_sent += packet.bytes.len();
            to.agent.receive(now, &packet.bytes).unwrap();
        }
        !output.packets.is_empty()
    }
}

pub fn bonded(durable: bool) -> (Host, Host) {
    let (mut alice, mut bob) = (Host::new(durable), Host::new(durable));
    alice.pair(&mut bob);
    (alice, bob)
}
