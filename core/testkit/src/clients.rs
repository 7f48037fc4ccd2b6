//! People whose agents run on drivers, and the relays between them, on the virtual clock.

use std::collections::BTreeMap;
use std::time::{Duration, UNIX_EPOCH};

use handfast::driver::{Driver, DriverOptions, RelayRequest, Trouble};
use handfast::relay::{HttpResponse, Wait, mailbox_address};
use handfast::*;

use crate::server::Server;
use crate::{Store, fresh, now, set_clock};

/// What the network does with a request.
pub enum Fate {
    Carry,
    /// The connection fails, before the relay has seen the request or after.
    Fail,
    LoseAnswer,
    /// Something that is not the relay answers, perhaps with `Retry-After`.
    Status(u32, Option<&'static str>),
    /// The relay refuses it, as one of another release might.
    Refuse(ErrorCode),
    /// It stays under way, and is asked about again at the next step.
    Delay,
}

pub struct Client {
    pub wallet: Wallet,
    pub agent: Agent,
    pub driver: Driver,
    pub options: DriverOptions,
    pub store: Store,
    pub store_key: StoreKey,
    pub parts: BTreeMap<(MessageId, u32), Vec<u8>>,
    pub is_running: bool,
    /// Whether its person approves each prompt at once.
    pub approves: bool,
    /// How far its clock is ahead, in milliseconds.
    pub skew: i64,
    /// Whether it has the driver check that clock.
    pub checks_clock: bool,
    pub events: Vec<Event>,
    pub troubles: Vec<Trouble>,
    pub sent: Vec<Result<MessageId>>,
    pub renewals_due: u32,
    /// Every request that it has started, without the body.
    pub log: Vec<RelayRequest>,
    under_way: Vec<RelayRequest>,
    held: Vec<Held>,
    wake_at: Timestamp,
}

struct Held {
    id: u64,
    relay: usize,
    wait: Wait,
    until: Timestamp,
    otherwise: HttpResponse,
}

type Weather = Box<dyn FnMut(usize, &RelayRequest) -> Fate>;

pub struct Network {
    pub relays: Vec<Server>,
    pub clients: Vec<Client>,
    /// Is given the client's number.
    pub fate: Weather,
}

impl Client {
    pub fn new(name: &str, relay: &str) -> Self {
        Self::with(name, relay, Options::default())
    }

    pub fn with(name: &str, relay: &str, options: Options) -> Self {
        let (wallet, key): (_, SigningKey) = (Wallet::new(now(), fresh(), name).unwrap(), fresh());
        let address = mailbox_address(relay, wallet.root()).unwrap();
        let chain = wallet.issue(now(), key.public_key(), &address, None).unwrap();
        let store_key: StoreKey = fresh();
        let options =
            Options { store_key: Some(store_key.clone()), trust_own_relay: true, ..options };
        let agent = Agent::new(now(), fresh(), chain, key, options).unwrap();
        let mut client = Self {
            driver: Driver::new(&agent, DriverOptions::default()).unwrap(),
            options: DriverOptions::default(),
            wallet,
            agent,
            store: Store::default(),
            store_key,
            parts: BTreeMap::new(),
            is_running: true,
            approves: true,
            skew: 0,
            checks_clock: false,
            events: Vec::new(),
            troubles: Vec::new(),
            sent: Vec::new(),
            renewals_due: 0,
            log: Vec::new(),
            under_way: Vec::new(),
            held: Vec::new(),
            wake_at: now(),
        };
        client.turn();
        client
    }

    pub fn root(&self) -> RootId {
        self.agent.root()
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::from_millis(now().as_millis().saturating_add_signed(self.skew))
    }

    pub fn load(&self) -> Agent {
        let load = if self.checks_clock { Agent::load_for_driver } else { Agent::load };
        load(self.now(), fresh(), self.store_key.clone(), self.store.records()).unwrap()
    }

    /// As after `kill -9`: only the store and the parts are left.
    pub fn restart(&mut self) {
        self.agent = self.load();
        self.driver = Driver::new(&self.agent, self.options.clone()).unwrap();
        (self.under_way, self.held, self.is_running) = (Vec::new(), Vec::new(), true);
        self.turn();
    }

    /// Goes to a new host with a mailbox at `relay`. The old host stops.
    pub fn move_to(&mut self, relay: &str) {
        let (key, address): (SigningKey, _) =
            (fresh(), mailbox_address(relay, self.root()).unwrap());
        let chain =
            self.wallet.issue(self.now(), key.public_key(), &address, Some(self.agent.chain()));
        let old = (&self.store, &self.store_key);
        (self.agent, self.store_key, _) =
            crate::person::hand_over(old, &self.wallet, (chain.unwrap(), key));
        self.driver = Driver::new(&self.agent, self.options.clone()).unwrap();
        (self.store, self.under_way, self.held) = Default::default();
        self.turn();
    }

    pub fn turn(&mut self) {
        let time = self.now();
        if self.store.revision > 0 && self.store.revision != self.agent.revision() {
            self.agent = self.load();
        }
        if self.checks_clock {
            _ = self.driver.begin(time, &mut self.agent);
        }
        if let Some(batch) = self.driver.prepare(time, &mut self.agent).unwrap() {
            self.store.write(&batch).unwrap();
        }
        let agenda = self.driver.confirm(time, &mut self.agent).unwrap();
        self.wake_at = now() + agenda.wait;
        self.under_way.retain(|request| !agenda.abandoned.contains(&request.id));
        self.held.retain(|held| !agenda.abandoned.contains(&held.id));
        self.sent.extend(agenda.sent.iter().map(|ticket| self.driver.take_sent(*ticket)));
        self.parts.retain(|(file, _), _| !agenda.discard.contains(file));
        self.renewals_due += u32::from(agenda.renewal_due);
        self.events.extend(agenda.events);
        self.troubles.extend(agenda.troubles);
        for request in agenda.requests {
            let mut entry = request.clone();
            entry.http.body = Vec::new();
            self.log.push(entry);
            self.under_way.push(request);
        }
        if let Some(prompt) = self.approves.then(|| self.driver.next_prompt()).flatten() {
            self.approve(&prompt);
        }
    }

    /// Makes a call on the agent, and takes a turn.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut Agent, Timestamp) -> Result<T>) -> Result<T> {
        let time = self.now();
        let result = call(&mut self.agent, time);
        self.turn();
        result
    }

    pub fn approve(&mut self, prompt: &Prompt) {
        let proof =
            Proof::Root { signature: self.wallet.sign(self.now(), &prompt.request).unwrap() };
        self.call(|agent, now| agent.approve(now, prompt.item, proof)).unwrap();
    }

    /// Queues a message for the next step.
    pub fn send(&mut self, peer: RootId, body: impl AsRef<[u8]>) {
        self.driver.send(peer, body.as_ref(), SendOptions::default()).unwrap();
        self.wake_at = now();
    }

    pub fn send_file(&mut self, peer: RootId, name: &str, content: &[u8]) -> MessageId {
        let mut writer = FileWriter::new(fresh());
        let parts = writer.push(content).unwrap().into_iter().chain(writer.finish().unwrap());
        self.parts.extend((0..).map(|number| (writer.id(), number)).zip(parts));
        self.driver.send_file(peer, &writer, name, FileOptions::default()).unwrap();
        self.turn();
        writer.id()
    }

    /// Takes and marks the next message or file.
    pub fn take_next(&mut self) -> Option<Event> {
        let notice = self.driver.next_notice()?;
        self.driver.mark_handled(notice.id);
        self.wake_at = now();
        Some(notice.event)
    }

    pub fn texts(&mut self) -> Vec<String> {
        let bodies = std::iter::from_fn(|| self.take_next()).filter_map(|event| match event {
            Event::Message { body, .. } => Some(String::from_utf8(body.into_bytes()).unwrap()),
            _ => None,
        });
        bodies.collect()
    }

    /// How many requests it has made whose URL has this in it.
    pub fn requests_to(&self, part: &str) -> usize {
        self.log.iter().filter(|request| request.http.url.contains(part)).count()
    }

    fn respond(&mut self, id: u64, response: &HttpResponse) {
        let date = httpdate::fmt_http_date(UNIX_EPOCH + Duration::from_millis(now().as_millis()));
        self.driver.respond(self.now(), id, response.status, &response.body, None, Some(&date));
    }
}

impl Network {
    pub fn new(relays: Vec<Server>) -> Self {
        Self { relays, clients: Vec::new(), fate: Box::new(|_, _| Fate::Carry) }
    }

    /// Gives the client's number.
    pub fn add(&mut self, name: &str, relay: usize) -> usize {
        self.clients.push(Client::new(name, self.relays[relay].url));
        self.settle();
        self.clients.len() - 1
    }

    pub fn bond(&mut self, host: usize, guest: usize) {
        let invite = self[host].call(|agent, now| agent.create_invite(now, Default::default()));
        let link = invite.unwrap().link;
        self[guest].call(|agent, now| agent.join(now, &link, None, Proposal::default())).unwrap();
        self.run(Duration::from_secs(2));
    }

    /// Runs until nothing more happens without time passing.
    pub fn settle(&mut self) {
        for _ in 0..100_000 {
            let steps = (0..self.clients.len()).map(|client| self.step(client));
            if !steps.fold(false, |any, moved| any | moved) {
                return;
            }
        }
        panic!("the clients never come to rest");
    }

    pub fn run(&mut self, span: Duration) {
        let end = now() + span;
        loop {
            self.settle();
            let running = self.clients.iter().filter(|client| client.is_running);
            let next =
                running.flat_map(|it| it.held.iter().map(|held| held.until).chain([it.wake_at]));
            match next.min() {
                Some(next) if next <= end => set_clock(next),
                _ => return set_clock(end),
            }
        }
    }

    /// Says whether anything happened.
    fn step(&mut self, number: usize) -> bool {
        let Self { relays, clients, fate } = self;
        let client = &mut clients[number];
        if !client.is_running {
            return false;
        }
        let mut has_news = client.wake_at <= now();
        for mut request in std::mem::take(&mut client.under_way) {
            let (id, time) = (request.id, client.now());
            let relay = relays.iter().position(|it| request.http.url.starts_with(it.url));
            if let Some(part) = request.part {
                let Some(sealed) = client.parts.get(&(part.file, part.number)) else {
                    client.driver.lose_part(id);
                    has_news = true;
                    continue;
                };
                request.http.body.clone_from(sealed);
            }
            match (fate(number, &request), relay) {
                (Fate::Delay, _) => {
                    client.under_way.push(request);
                    continue;
                }
                (Fate::Status(status, retry_after), _) => {
                    client.driver.respond(time, id, status, b"<html>", retry_after, None);
                }
                (Fate::Refuse(code), _) => {
                    let refusal = handfast::relay::HttpResponse::refusal(&code.into());
                    client.driver.respond(time, id, refusal.status, &refusal.body, None, None);
                }
                (Fate::Fail, _) | (_, None) => client.driver.fail(time, id, "connection refused"),
                (Fate::LoseAnswer, Some(relay)) => {
                    relays[relay].respond(&request.http);
                    client.driver.fail(time, id, "connection reset");
                }
                (Fate::Carry, Some(relay)) => {
                    let otherwise = relays[relay].respond(&request.http);
                    match relays[relay].wait {
                        Some(wait) => {
                            let until = now() + wait.at_most;
                            client.held.push(Held { id, relay, wait, until, otherwise });
                        }
                        None => client.respond(id, &otherwise),
                    }
                }
            }
            has_news = true;
        }
        for held in std::mem::take(&mut client.held) {
            let Server { relay, records, .. } = &relays[held.relay];
            let late = (held.until <= now()).then(|| held.otherwise.clone());
            match relay.resume(&held.wait, records).or(late) {
                Some(response) => {
                    client.respond(held.id, &response);
                    has_news = true;
                }
                None => client.held.push(held),
            }
        }
        if has_news {
            client.turn();
        }
        has_news
    }
}

impl std::ops::Index<usize> for Network {
    type Output = Client;

    fn index(&self, client: usize) -> &Client {
        &self.clients[client]
    }
}

impl std::ops::IndexMut<usize> for Network {
    fn index_mut(&mut self, client: usize) -> &mut Client {
        &mut self.clients[client]
    }
}
