//! The least host that these checks need: an agent, and a store that can be saved to a file.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use handfast::{
    Agent, Chain, Error, Options, Output, Proof, Proposal, Record, Result, SigningKey, StoreKey,
    Timestamp, Wallet,
};

pub const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
const STORE_KEY: [u8; 32] = [1; 32];

pub type Open = fn(Timestamp, handfast::Seed, StoreKey, Vec<Record>) -> Result<Agent>;
pub type Table = BTreeMap<String, Vec<u8>>;

pub struct Host {
    pub agent: Agent,
    store: Table,
}

impl Host {
    pub fn new(name: &str) -> Self {
        let wallet = Wallet::new(NOW, random(), name).unwrap();
        Self::of(&wallet)
    }

    pub fn of(wallet: &Wallet) -> Self {
        let (chain, key) = leaf(wallet, None);
        let options = Options { store_key: Some(STORE_KEY.into()), ..Options::default() };
        Self { agent: Agent::new(NOW, random(), chain, key, options).unwrap(), store: Table::new() }
    }

    pub fn open(file: &Path, open: Open) -> Result<Self> {
        let store = read_table(file);
        let records = store.clone().into_iter().map(|(key, value)| Record { key, value });
        Ok(Self { agent: open(NOW, random(), STORE_KEY.into(), records.collect())?, store })
    }

    pub fn save(&mut self, file: &Path) {
        let _ = self.commit();
        write_table(file, &self.store);
    }

    pub fn commit(&mut self) -> Output {
        let committed = self.agent.commit(|batch| {
            for change in batch.changes.iter().cloned() {
                match change.value {
                    Some(value) => self.store.insert(change.key, value),
                    None => self.store.remove(&change.key),
                };
            }
            Ok::<_, Error>(())
        });
        committed.unwrap()
    }

    /// Approves every prompt, and gives the packets to send.
    pub fn approve_all(&mut self) -> Vec<Vec<u8>> {
        let Output { prompts, packets, .. } = self.commit();
        for prompt in prompts {
            self.agent.approve(NOW, prompt.item, Proof::code(prompt.code.unwrap())).unwrap();
        }
        packets.into_iter().chain(self.commit().packets).map(|packet| packet.bytes).collect()
    }

    pub fn pair(&mut self, other: &mut Self) {
        let code = self.agent.offer_code(NOW, None).unwrap();
        other.agent.enter_code(NOW, &code, Proposal::default()).unwrap();
        let (mut from, mut to) = (other, self);
        for _ in 0..8 {
            from.approve_all().iter().for_each(|packet| to.agent.receive(NOW, packet).unwrap());
            (from, to) = (to, from);
        }
    }
}

/// A leaf with a fresh key, newer than `previous`.
pub fn leaf(wallet: &Wallet, previous: Option<Chain>) -> (Chain, SigningKey) {
    let (key, address): (SigningKey, _) = (random(), "https://relay.example/a".parse().unwrap());
    (wallet.issue(NOW, key.public_key(), &address, previous).unwrap(), key)
}

pub fn read_table(file: &Path) -> Table {
    let text = fs::read_to_string(file).unwrap();
    let rows = text.lines().map(|line| line.split_once(' ').unwrap());
    rows.map(|(key, value)| (key.into(), hex::decode(value).unwrap())).collect()
}

pub fn write_table(file: &Path, table: &Table) {
    let rows = table.iter().map(|(key, value)| [key, " ", &hex::encode(value), "\n"].concat());
    fs::write(file, rows.collect::<String>()).unwrap();
}

fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).unwrap();
    bytes.into()
}
