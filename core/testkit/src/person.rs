//! A person with a wallet, an agent and a store.
//!
//! By default an agent is loaded afresh from its store after every call, so every scenario also
//! shows that nothing lives only in memory.

use handfast::*;

use crate::*;

pub struct Person {
    pub root_key: SigningKey,
    pub wallet: Wallet,
    pub agent: Agent,
    pub store: Store,
    pub store_key: StoreKey,
    pub reloads: bool,
    /// Released and not yet taken by the test.
    pub packets: Vec<Packet>,
    pub events: Vec<Event>,
    pub prompts: Vec<Prompt>,
}

impl Person {
    pub fn new(name: &str) -> Self {
        Self::with(name, Options::default())
    }

    pub fn with(name: &str, options: Options) -> Self {
        let store_key: StoreKey = fresh();
        let options = Options { store_key: Some(store_key.clone()), ..options };
        let (root_key, wallet, agent) = new_identity(now(), name, options);
        Self::hosting(root_key, wallet, agent, store_key)
    }

    fn hosting(root_key: SigningKey, wallet: Wallet, agent: Agent, store_key: StoreKey) -> Self {
        let (store, packets, events, prompts) = Default::default();
        let mut person = Self {
            root_key,
            wallet,
            agent,
            store,
            store_key,
            reloads: true,
            packets,
            events,
            prompts,
        };
        person.commit();
        person
    }

    /// The next leaf for this person, and its key.
    pub fn next_leaf(&self, address: &str) -> (Chain, SigningKey) {
        let (key, address): (SigningKey, _) = (fresh(), address.parse().unwrap());
        (
            self.wallet.issue(now(), key.public_key(), &address, Some(self.agent.chain())).unwrap(),
            key,
        )
    }

    pub fn renew(&mut self) {
        let (chain, key) = self.next_leaf(self.agent.chain().address().as_str());
        self.does(|agent, now| agent.renew(now, chain, key));
    }

    /// The same person on a new host, with or without the contact book.
    pub fn moved_to(&self, address: &str, book: Option<&[u8]>) -> Self {
        let ((chain, key), store_key): (_, StoreKey) = (self.next_leaf(address), fresh());
        let options = Options { store_key: Some(store_key.clone()), ..Options::default() };
        let agent = match book {
            Some(book) => Agent::from_book(now(), fresh(), chain, key, options, book),
            None => Agent::new(now(), fresh(), chain, key, options),
        };
        Self::hosting(self.root_key.clone(), self.same_wallet(), agent.unwrap(), store_key)
    }

    /// The same person on a new host, after the four steps of a handover, and its summary as they
    /// read it.
    pub fn handed_over(&self, address: &str) -> (Self, String) {
        let old = (&self.store, &self.store_key);
        let (agent, store_key, text) = hand_over(old, &self.wallet, self.next_leaf(address));
        (Self::hosting(self.root_key.clone(), self.same_wallet(), agent, store_key), text)
    }

    /// The same person in a new store, after a theft.
    pub fn recovered(&self) -> Self {
        let (chain, key) = self.next_leaf(self.agent.chain().address().as_str());
        let (old_key, new_key): (_, StoreKey) = (self.store_key.clone(), fresh());
        let records = self.store.records();
        let agent = Agent::recover(now(), fresh(), old_key, records, chain, key, new_key.clone());
        Self::hosting(self.root_key.clone(), self.same_wallet(), agent.unwrap(), new_key)
    }

    /// Another process, with a copy of this store.
    pub fn copy(&self) -> Self {
        Self {
            root_key: self.root_key.clone(),
            wallet: self.same_wallet(),
            agent: self.load().unwrap(),
            store: self.store.clone(),
            store_key: self.store_key.clone(),
            reloads: self.reloads,
            packets: Vec::new(),
            events: Vec::new(),
            prompts: Vec::new(),
        }
    }

    fn same_wallet(&self) -> Wallet {
        Wallet::new(START, self.root_key.clone(), self.agent.chain().name().as_str()).unwrap()
    }

    pub fn load(&self) -> Result<Agent> {
        Agent::load(now(), fresh(), self.store_key.clone(), self.store.records())
    }

    pub fn root(&self) -> RootId {
        self.agent.root()
    }

    /// Stores what happened, collects the output, and marks the events as handled.
    pub fn commit(&mut self) {
        loop {
            let output = self.agent.commit(|batch| self.store.write(batch)).unwrap();
            self.packets.extend(output.packets);
            self.prompts.extend(output.prompts);
            if output.events.is_empty() {
                break;
            }
            for Notice { id, event, .. } in output.events {
                self.events.push(event);
                self.agent.mark_handled(id).unwrap();
            }
        }
        if self.reloads {
            self.agent = self.load().unwrap();
        }
    }

    pub fn call<T>(&mut self, call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>) -> Result<T> {
        let result = call(&mut self.agent, now());
        self.commit();
        result
    }

    #[track_caller]
    pub fn does<T>(&mut self, call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>) -> T {
        self.call(call).unwrap()
    }

    /// The call fails with exactly this code, and leaves nothing to store or release.
    #[track_caller]
    pub fn refuses<T: std::fmt::Debug>(
        &mut self,
        code: ErrorCode,
        call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>,
    ) -> Error {
        // A call that does nothing, so that what expires by now is not blamed on this one.
        let _ = self.call(|agent, now| agent.receive(now, &[]));
        let error = call(&mut self.agent, now()).unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert_eq!(self.agent.prepare().unwrap(), None, "{error} changed something");
        error
    }

    #[track_caller]
    pub fn rejects(&mut self, code: ErrorCode, packet: &[u8]) -> Error {
        self.refuses(code, |agent, now| agent.receive(now, packet))
    }

    pub fn receive(&mut self, packet: &[u8]) -> Result<()> {
        self.call(|agent, now| agent.receive(now, packet))
    }

    pub fn tick(&mut self) {
        self.does(Agent::tick);
    }

    pub fn send(&mut self, to: &Person, text: &str) -> MessageId {
        self.does(|agent, now| agent.send(now, to.root(), text.as_bytes()))
    }

    /// The one packet that waits.
    #[track_caller]
    pub fn packet(&mut self) -> Vec<u8> {
        assert_eq!(self.packets.len(), 1);
        self.packets.remove(0).bytes
    }

    pub fn take_packets(&mut self) -> Vec<Vec<u8>> {
        self.packets.drain(..).map(|packet| packet.bytes).collect()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes the messages out of the events.
    pub fn texts(&mut self) -> Vec<String> {
        let messages = self.events.extract_if(.., |event| matches!(event, Event::Message { .. }));
        messages
            .filter_map(|event| match event {
                Event::Message { body, .. } => String::from_utf8(body.into_bytes()).ok(),
                _ => None,
            })
            .collect()
    }

    /// The latest prompt.
    #[track_caller]
    pub fn prompt(&mut self) -> Prompt {
        self.prompts.pop().expect("a prompt")
    }

    /// Approves the latest prompt with its code.
    #[track_caller]
    pub fn approve(&mut self) {
        let prompt = self.prompt();
        self.does(|agent, now| agent.approve(now, prompt.item, Proof::code(prompt.code.unwrap())));
    }

    /// Approves the latest prompt with the root.
    #[track_caller]
    pub fn approve_with_root(&mut self) {
        let prompt = self.prompt();
        let signature = self.wallet.sign(now(), &prompt.request).unwrap();
        self.does(|agent, now| agent.approve(now, prompt.item, Proof::Root { signature }));
    }

    #[track_caller]
    pub fn decline(&mut self) {
        let item = self.prompt().item;
        self.does(|agent, now| agent.decline(now, item));
    }

    /// The store's records under `log/.archive/`.
    pub fn archive(&self) -> Vec<Record> {
        self.store.records().into_iter().filter(|it| it.key.starts_with("log/.archive/")).collect()
    }

    /// Gives the agent what it waits for from the archive, as a client does.
    pub fn opens_awaited(&mut self) {
        let keys = self.agent.awaited_archive().into_iter();
        let page: Vec<_> =
            keys.map(|key| Record { value: self.store.values[&key].clone(), key }).collect();
        if !page.is_empty() {
            self.does(|agent, now| agent.open_archive(now, &page));
        }
    }

    /// Has the root confirm all that this person's hosts signed.
    pub fn confirms_all(&mut self) {
        self.does(Agent::begin_confirmation);
        while self.agent.confirmation_due() {
            self.opens_awaited();
            let request = self.agent.confirmation_request(now()).unwrap().unwrap();
            let signature = self.wallet.sign(now(), &request).unwrap();
            self.does(|agent, now| agent.add_confirmation(now, &request, &signature));
        }
    }

    pub fn state_with(&self, other: &Person) -> Result<BondState> {
        self.agent.contact(other.root()).map(|contact| contact.state)
    }

    pub fn forget_output(&mut self) {
        (self.packets, self.events, self.prompts) = Default::default();
    }
}

/// A root, its wallet and its first agent, of which nothing is stored yet.
pub fn new_identity(now: Timestamp, name: &str, options: Options) -> (SigningKey, Wallet, Agent) {
    let (root_key, key): (SigningKey, SigningKey) = (fresh(), fresh());
    let wallet = Wallet::new(now, root_key.clone(), name).unwrap();
    let address = format!("https://relay.example/{}", name.to_lowercase()).parse().unwrap();
    let chain = wallet.issue(now, key.public_key(), &address, None).unwrap();
    (root_key, wallet, Agent::new(now, fresh(), chain, key, options).unwrap())
}

/// The new agent, its store key, and the summary that the person signed.
pub fn hand_over(
    (store, old_key): (&Store, &StoreKey),
    wallet: &Wallet,
    (chain, key): (Chain, SigningKey),
) -> (Agent, StoreKey, String) {
    let request = handover_request(&chain, &key).unwrap();
    let handover = export_handover(now(), fresh(), old_key.clone(), store.records(), &request);
    let handover = handover.unwrap();
    let summary = handover_summary(now(), chain.clone(), key.clone(), &handover).unwrap();
    let text = wallet::review(now(), wallet.root(), &summary).unwrap().text;
    let (signature, store_key): (_, StoreKey) = (wallet.sign(now(), &summary).unwrap(), fresh());
    let options = Options { store_key: Some(store_key.clone()), ..Options::default() };
    let agent = Agent::from_handover(now(), fresh(), chain, key, options, &handover, &signature);
    (agent.unwrap(), store_key, text)
}
