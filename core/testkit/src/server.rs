//! A relay on a map in memory, and people who keep mailboxes there.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use handfast::grant::HttpRequest;
use handfast::relay::{
    Errand, HttpResponse, Relay, RelayAnswer, RelayChanges, RelayLimits, Wait, mailbox_address,
    read_relay_answer,
};
use handfast::{Destination, Error, ErrorCode, Packet, Proposal, Result};

use crate::{Person, now};

pub const URL: &str = "https://relay.example";

pub struct Server {
    pub url: &'static str,
    pub relay: Relay,
    pub records: BTreeMap<Vec<u8>, Vec<u8>>,
    pub source: IpAddr,
    /// The last request's.
    pub wait: Option<Wait>,
}

impl Default for Server {
    fn default() -> Self {
        Self::new()
    }
}

impl Server {
    pub fn new() -> Self {
        Self::at(URL, RelayLimits::default())
    }

    pub fn at(url: &'static str, limits: RelayLimits) -> Self {
        let (relay, source) = (Relay::new(url, limits).unwrap(), [192, 0, 2, 1].into());
        Self { url, relay, records: BTreeMap::new(), source, wait: None }
    }

    /// Someone with an address here, who has not yet polled.
    pub fn stranger(&self, name: &str) -> Person {
        let person = Person::new(name);
        person.moved_to(mailbox_address(self.url, person.root()).unwrap().as_str(), None)
    }

    pub fn owner(&mut self, name: &str) -> Person {
        let mut person = self.stranger(name);
        self.poll(&mut person, 0);
        person
    }

    pub fn respond(&mut self, request: &HttpRequest) -> HttpResponse {
        let decision = self.relay.handle(now(), self.source, request, &self.records);
        self.wait = decision.wait;
        self.write(decision.changes);
        decision.response
    }

    pub fn send(&mut self, request: &HttpRequest) -> Result<RelayAnswer> {
        read(&self.respond(request))
    }

    pub fn poll(&mut self, person: &mut Person, cursor: u64) -> RelayAnswer {
        self.send(&poll(person, cursor)).unwrap()
    }

    /// Asserts the status, the error, and that nothing was stored.
    #[track_caller]
    pub fn refuses(&mut self, status: u32, code: ErrorCode, request: &HttpRequest) -> Error {
        let (before, response) = (self.records.clone(), self.respond(request));
        let error = read(&response).unwrap_err();
        assert_eq!((response.status, error.code()), (status, code));
        assert_eq!(error.details().retry_after_ms.is_some(), status == 429);
        assert!(self.records == before, "a refusal changed the store");
        error
    }

    pub fn resume(&self, wait: &Wait) -> Option<Result<RelayAnswer>> {
        self.relay.resume(wait, &self.records).as_ref().map(read)
    }

    pub fn sweep(&mut self) {
        for _ in 0..100 {
            let changes = self.relay.sweep(now(), &self.records).unwrap();
            if changes.is_empty() {
                return;
            }
            self.write(changes);
        }
        panic!("the sweep does not end");
    }

    pub fn take_channel(&mut self, maker: &mut Person) -> u32 {
        self.send(&request(maker, Errand::TakeChannel)).unwrap().channel.unwrap()
    }

    pub fn write(&mut self, changes: RelayChanges) {
        for (key, value) in changes {
            match value {
                Some(value) => self.records.insert(key, value),
                None => self.records.remove(&key),
            };
        }
    }
}

pub fn read(response: &HttpResponse) -> Result<RelayAnswer> {
    read_relay_answer(response.status, &response.body)
}

pub fn request(person: &mut Person, errand: Errand) -> HttpRequest {
    person.does(|agent, now| agent.relay_request(now, errand))
}

pub fn poll(person: &mut Person, cursor: u64) -> HttpRequest {
    request(person, Errand::Poll { cursor, wait: Duration::from_secs(3600) })
}

pub fn deposit(sender: &mut Person, to: Destination, bytes: Vec<u8>) -> HttpRequest {
    request(sender, Errand::Deposit { packet: Packet { to, bytes }, code_relay: None })
}

/// Bytes that a relay takes for a packet of this kind.
pub fn packet(kind: u8, number: u32, size: usize) -> Vec<u8> {
    let mut bytes = [[2, kind].as_slice(), &number.to_be_bytes()].concat();
    bytes.resize(size, 0);
    bytes
}

/// Bytes that a relay takes for a hello by code.
pub fn hello(channel: u32, number: u8) -> Vec<u8> {
    [packet(1, channel, 1269), vec![number]].concat()
}

pub fn as_guest(to: &Person) -> Destination {
    Destination::Mailbox { address: to.agent.chain().address().clone(), token: None }
}

/// Where `from` sends to `to`, with the token that it holds.
pub fn as_contact(from: &mut Person, to: &Person) -> Destination {
    from.send(to, "only for its address");
    from.packets.pop().unwrap().to
}

/// What hosts do, until all is quiet. Codes are made at the first relay.
pub fn run(servers: &mut [&mut Server], people: &mut [&mut Person]) {
    let code_relay = Some(servers[0].url.to_owned());
    let mut send = |request: HttpRequest| {
        let server = servers.iter_mut().find(|it| request.url.starts_with(it.url)).unwrap();
        server.send(&request).unwrap()
    };
    for _ in 0..8 {
        for person in people.iter_mut() {
            let mail = send(poll(person, 0));
            mail.packets.iter().for_each(|packet| drop(person.receive(packet)));
            send(poll(person, mail.cursor.unwrap()));
            while !person.prompts.is_empty() {
                person.approve();
            }
            for packet in std::mem::take(&mut person.packets) {
                let errand = Errand::Deposit { packet, code_relay: code_relay.clone() };
                let answer = send(request(person, errand));
                answer.packets.iter().for_each(|packet| drop(person.receive(packet)));
            }
        }
    }
}

pub fn bond(server: &mut Server, one: &mut Person, other: &mut Person) {
    let link = one.does(|agent, now| agent.create_invite(now, Default::default())).link;
    other.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    run(&mut [server], &mut [one, other]);
}

pub fn bonded(limits: RelayLimits) -> (Server, Person, Person) {
    let mut server = Server::at(URL, limits);
    let (mut alice, mut bob) = (server.owner("Alice"), server.owner("Bob"));
    bond(&mut server, &mut alice, &mut bob);
    (server, alice, bob)
}
