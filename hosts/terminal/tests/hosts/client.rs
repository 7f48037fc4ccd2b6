//! Agents in the test's own process, for requests that the terminal agent would never make.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, SystemTime};

use handfast::grant::HttpRequest;
use handfast::relay::{Errand, RelayAnswer, mailbox_address, read_relay_answer};
use handfast::{Agent, Destination, Options, Packet, Result, SigningKey, Timestamp, Wallet};

use crate::programs::Relay;

pub struct Client(pub Agent);

impl Client {
    /// With its own mailbox's address, unless it `claims` another.
    pub fn new(relay: &Relay, claims: Option<&str>) -> Self {
        let (wallet, key): (_, SigningKey) = (Wallet::new(now(), random(), "C").unwrap(), random());
        let address = claims.map_or_else(|| mailbox_address(&relay.url, wallet.root()), str::parse);
        let chain = wallet.issue(now(), key.public_key(), &address.unwrap(), None).unwrap();
        let options = Options { allow_local_addresses: true, ..Options::default() };
        Self(Agent::new(now(), random(), chain, key, options).unwrap())
    }

    pub fn poll(&mut self, wait: Duration) -> HttpRequest {
        self.0.relay_request(now(), Errand::Poll { cursor: 0, wait }).unwrap()
    }

    /// A guest's deposit of random bytes that start as an envelope does.
    pub fn deposit(&mut self, address: &str, size: usize) -> HttpRequest {
        let bytes = [2, 6].into_iter().chain((2..size).map(|_| fastrand::u8(..))).collect();
        let to = Destination::Mailbox { address: address.parse().unwrap(), token: None };
        let errand = Errand::Deposit { packet: Packet { to, bytes }, code_relay: None };
        self.0.relay_request(now(), errand).unwrap()
    }
}

/// A request that has been sent.
pub struct Pending(TcpStream);

pub fn send(request: &HttpRequest) -> Pending {
    let (host, path) = request.url.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let mut head = format!("{} /{path} HTTP/1.1\r\nHost: {host}\r\n", request.method);
    head.extend(request.headers.iter().map(|it| format!("{}: {}\r\n", it.name, it.value)));
    head += &format!("Connection: close\r\nContent-Length: {}\r\n\r\n", request.body.len());
    let mut stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream.write_all(&[head.as_bytes(), &request.body].concat()).unwrap();
    Pending(stream)
}

impl Pending {
    /// The status, and what the library makes of the response.
    pub fn answer(mut self) -> (u32, Result<RelayAnswer>) {
        let mut bytes = Vec::new();
        self.0.read_to_end(&mut bytes).unwrap();
        let (head, body) =
            bytes.split_at(bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap());
        let head = str::from_utf8(head).unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        assert_eq!(head.contains("retry-after: "), status == 429);
        (status, read_relay_answer(status, &body[4..]))
    }
}

fn now() -> Timestamp {
    SystemTime::now().into()
}

fn random<T: From<[u8; 32]>>() -> T {
    std::array::from_fn(|_| fastrand::u8(..)).into()
}
