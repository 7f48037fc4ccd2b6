//! A relay's requests, its stored records, and the answers that an agent reads.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use handfast::crypto::Digest;
use handfast::grant::{HttpRequest, prove_request};
use handfast::relay::{
    Errand, HttpResponse, Quota, Relay, RelayAnswer, RelayChanges, RelayLimits, read_relay_answer,
};
use handfast::{Destination, Packet, Timestamp};

use crate::Target;
use crate::kit::http::{read_request, write_request};
use crate::kit::party::Party;
use crate::kit::people::{ALICE, HOUR, NOW, RELAY, key, leaves};
use crate::kit::script::{edited, pick, seed, step, steps, take};
use crate::kit::template::{Filled, template_of, with_length};
use crate::kit::{accepted, reach};

pub const TARGET: Target = Target {
    name: "relay",
    run,
    seeds,
    paths: &["mail", "channel", "reply", "artifact", "answer", "refusal read", "swept"],
};

const DICE: u8 = 20;

struct Server {
    relay: Relay,
    records: BTreeMap<Vec<u8>, Vec<u8>>,
    now: Timestamp,
    requests: u8,
    /// The body of each request that it accepted.
    bodies: BTreeSet<Vec<u8>>,
    /// Whether something else wrote to its records, after which it need only not crash.
    is_damaged: bool,
}

/// A digit sends a request with a proof by that [`key`].
fn run(input: &[u8]) {
    let mut server = Server::new();
    steps(input).take(16).for_each(|(verb, bytes)| drop(server.step(verb, bytes)));

    // Long after, nothing is left but totals of zero, and what the next channel is drawn from.
    server.wait(HOUR * 24 * 400);
    server.wait(HOUR * 48);
    if !server.is_damaged {
        server.records.remove([DICE].as_slice());
        assert!(server.records.iter().all(|(key, value)| *key == [0] && value[..12] == [0; 12]));
        reach("swept");
    }
}

impl Server {
    fn new() -> Self {
        // Room for one hello by code, and not for two.
        let room = Quota { count: 3, bytes: 2048 };
        let relay = Quota { count: 2, bytes: 6144 };
        let limits = RelayLimits {
            relay,
            contacts: room,
            guests: room,
            artifacts: room,
            ..Default::default()
        };
        let (relay, records, bodies) =
            (Relay::new(RELAY, limits).unwrap(), BTreeMap::new(), BTreeSet::new());
        Self { relay, records, now: NOW, requests: 0, bodies, is_damaged: false }
    }

    fn step(&mut self, verb: u8, mut bytes: &[u8]) -> Option<RelayAnswer> {
        match verb {
            b'a' => answer(u16::from_be_bytes(take(&mut bytes)).into(), bytes),
            b'w' => self.wait(Duration::from_secs(1 << pick(&mut bytes, 24))),
            b'e' => {
                let index = pick(&mut bytes, self.records.len());
                let record = self.records.values_mut().nth(index)?;
                (*record, self.is_damaged) = (edited(record, bytes), true);
            }
            b'0'..=b'8' => return self.proven(usize::from(verb - b'0'), request(bytes)),
            _ => return self.send(&request(bytes)),
        }
        None
    }

    /// What only an owner may do is done once, and only for a leaf of that mailbox.
    fn proven(&mut self, signer: usize, request: HttpRequest) -> Option<RelayAnswer> {
        self.requests += 1;
        let proven =
            prove_request(self.now, [self.requests; 32].into(), key(signer), None, request).ok()?;
        let answer = self.send(&proven)?;
        let is_owners =
            proven.method == "PUT" || answer.cursor.is_some() || answer.channel.is_some();
        if is_owners && !self.is_damaged {
            let leaf = leaves().find(|leaf| leaf.key.public_key() == key(signer).public_key());
            assert!(proven.url.starts_with(leaf.unwrap().chain.address().as_str()));
            assert_eq!(self.send(&proven), None);
        }
        Some(answer)
    }

    fn send(&mut self, request: &HttpRequest) -> Option<RelayAnswer> {
        let decision = self.relay.handle(self.now, [192, 0, 2, 1].into(), request, &self.records);
        let HttpResponse { status, body, .. } = decision.response;
        let read = read_relay_answer(status, &body).ok();
        assert_eq!(read.is_some(), status == 200);
        assert!(read.is_some() || decision.changes.is_empty(), "a refusal wrote");
        self.write(decision.changes);
        decision.wait.map(|wait| self.relay.resume(&wait, &self.records));
        if self.is_damaged {
            return read;
        }
        assert!(status < 500);
        let answer = read?;
        self.bodies.insert(request.body.clone());
        assert!(answer.packets.iter().all(|packet| self.bodies.contains(packet)));
        if let Some(sealed) = &answer.artifact {
            assert!(request.url.ends_with(&Digest::of(sealed).to_string()));
            reach("artifact");
        }
        if !answer.packets.is_empty() {
            reach(if answer.cursor.is_some() { "mail" } else { "reply" });
        }
        answer.channel.inspect(|_| reach("channel"));
        Some(answer)
    }

    fn wait(&mut self, span: Duration) {
        self.now = self.now + span;
        match self.relay.sweep(self.now, &self.records) {
            Ok(changes) => self.write(changes),
            Err(error) => assert!(self.is_damaged, "{error}"),
        }
    }

    fn write(&mut self, changes: RelayChanges) {
        self.records.retain(|key, _| !changes.contains_key(key));
        self.records.extend(changes.into_iter().filter_map(|(key, value)| Some((key, value?))));
    }
}

fn request(template: &[u8]) -> HttpRequest {
    let mut request = read_request(&Filled::new(template).bytes);
    request.url = request.url.replace("HASH", &Digest::of(&request.body).to_string());
    request
}

/// A success has one encoding, and a refusal means the same when it is sent again.
fn answer(status: u32, body: &[u8]) {
    let read = read_relay_answer(status, body);
    if let Some(RelayAnswer { packets, cursor, channel, artifact }) =
        accepted("answer", read.clone())
    {
        let mut again = step(1, (packets.len() as u32).to_be_bytes());
        again.extend(packets.iter().flat_map(|packet| with_length(packet)));
        let cursor = cursor.map(|cursor| cursor.to_be_bytes().to_vec());
        let channel = channel.map(|channel| channel.to_be_bytes().to_vec());
        for field in [cursor, channel, artifact.as_deref().map(with_length)] {
            again.extend(field.map_or(vec![0], |bytes| step(1, bytes)));
        }
        assert_eq!((200, &again[..]), (status, body));
    } else if let Err(error) = read
        && error.code() != handfast::ErrorCode::RELAY_FAILED
    {
        assert!(error.details().retry_after_ms.is_none_or(|wait| wait <= 86_400_000));
        let response = HttpResponse::refusal(&error);
        assert_eq!(response.status, status);
        assert_eq!(read_relay_answer(status, &response.body).unwrap_err().code(), error.code());
        reach("refusal read");
    }
}

/// Alice's errands, as steps.
struct Journey {
    alice: Party,
    server: Server,
    steps: Vec<Vec<u8>>,
}

impl Journey {
    fn new() -> Self {
        let mut journey =
            Self { alice: Party::new(&ALICE), server: Server::new(), steps: Vec::new() };
        journey.poll(0);
        journey
    }

    fn poll(&mut self, cursor: u64) -> RelayAnswer {
        self.errand(Errand::Poll { cursor, wait: HOUR })
    }

    fn deposit(&mut self, to: Destination, kind: u8) {
        let bytes = match to {
            Destination::CodeMaker { channel } if kind == 1 => {
                [[2, kind].as_slice(), &channel.to_be_bytes(), &[0; 1264]].concat()
            }
            _ => vec![2, kind, self.steps.len() as u8],
        };
        let packet = Packet { to, bytes };
        self.errand(Errand::Deposit { packet, code_relay: None });
    }

    fn errand(&mut self, errand: Errand) -> RelayAnswer {
        let mut request = self.alice.call(|agent, now| agent.relay_request(now, errand)).unwrap();
        let verb =
            if request.headers.pop_if(|it| it.name == "DPoP").is_some() { b'3' } else { b'r' };
        request.url = request.url.replace(&Digest::of(&request.body).to_string(), "HASH");
        self.take(verb, &template_of(write_request(&request))).unwrap()
    }

    fn take(&mut self, verb: u8, bytes: &[u8]) -> Option<RelayAnswer> {
        self.steps.push(step(verb, bytes));
        self.server.step(verb, bytes)
    }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let [mut mail, mut code, mut files] = [(); 3].map(|()| Journey::new());
    let address = ALICE.leaf.chain.address();

    mail.deposit(Destination::Mailbox { address: address.clone(), token: None }, 6);
    mail.deposit(
        Destination::Mailbox { address: address.clone(), token: "07".repeat(16).parse().ok() },
        2,
    );
    let cursor = mail.poll(0).cursor.unwrap();
    mail.poll(cursor);

    let channel = code.errand(Errand::TakeChannel).channel.unwrap();
    code.deposit(Destination::CodeMaker { channel }, 1);
    let hello = code.steps.last().unwrap().clone();
    code.deposit(Destination::CodeUser { channel }, 3);
    code.take(hello[0], &hello[1..]);
    code.deposit(Destination::CodeMaker { channel }, 4);

    files.errand(Errand::Upload { sealed: b"sealed".into() });
    files.take(b'r', format!("GET {address}/artifacts/{}", Digest::of(b"sealed")).as_bytes());
    files.take(b'w', &[22]);
    files.take(b'e', &[1, 0, 0, 9, 1, 7]);

    let success = b"\0\xc8\x01\0\0\0\x01\0\0\0\x02\x01\x06\x01\0\0\0\0\0\0\0\x09\0\x01\0\0\0\x01a";
    vec![
        seed("mail", &mail.steps),
        seed("code", &code.steps),
        seed("artifact", &files.steps),
        seed("answers", &[step(b'a', success), step(b'a', b"\x01\xadrate_limited 1500\n")]),
    ]
}
