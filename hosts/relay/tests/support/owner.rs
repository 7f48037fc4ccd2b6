//! The requests of a mailbox's owner and of its contacts, written as `spec/relay.md` says.

use std::time::SystemTime;

use handfast::crypto::Digest;
use handfast::grant::{HttpHeader, HttpRequest, prove_request};
use handfast::relay::mailbox_address;
use handfast::{Chain, DepositToken, SigningKey, Wallet};

/// What the nodes are told that their users call them.
pub const URL: &str = "https://relay.example";

#[derive(Clone)]
pub struct Owner {
    pub chain: Chain,
    pub token: String,
    key: SigningKey,
}

impl Owner {
    pub fn new() -> Self {
        let (now, key) = (SystemTime::now().into(), random::<SigningKey>());
        let wallet = Wallet::new(now, random(), "Owner").unwrap();
        let address = mailbox_address(URL, wallet.root()).unwrap();
        let chain = wallet.issue(now, key.public_key(), &address, None).unwrap();
        Self { chain, token: format!("{:032x}", fastrand::u128(..)), key }
    }

    pub fn poll(&self, cursor: u64, wait_ms: u64) -> HttpRequest {
        let mut body = Vec::new();
        put_each([self.chain.leaf_der(), self.chain.root_der()], &mut body);
        body.extend(self.token.parse::<DepositToken>().unwrap().digest().as_bytes());
        body.extend([cursor, wait_ms].map(u64::to_be_bytes).as_flattened());
        self.signed("POST", "/poll", body)
    }

    /// The upload, and then the download.
    pub fn artifact(&self, bytes: &[u8]) -> (HttpRequest, HttpRequest) {
        let path = format!("/artifacts/{}", Digest::of(bytes));
        (self.signed("PUT", &path, bytes.into()), self.by_contact("GET", &path, Vec::new()))
    }

    pub fn deposit(&self, packets: &[Vec<u8>]) -> HttpRequest {
        let mut body = Vec::with_capacity(4 + packets.iter().map(|it| 4 + it.len()).sum::<usize>());
        body.extend((packets.len() as u32).to_be_bytes());
        put_each(packets.iter().map(Vec::as_slice), &mut body);
        self.by_contact("POST", "/packets", body)
    }

    pub fn signed(&self, method: &str, path: &str, body: Vec<u8>) -> HttpRequest {
        let request = self.plain(method, path, body);
        prove_request(SystemTime::now().into(), random(), &self.key, None, request).unwrap()
    }

    pub fn plain(&self, method: &str, path: &str, body: Vec<u8>) -> HttpRequest {
        let url = format!("{}{path}", self.chain.address());
        HttpRequest { method: method.into(), url, headers: Vec::new(), body }
    }

    pub fn by_contact(&self, method: &str, path: &str, body: Vec<u8>) -> HttpRequest {
        with(self.plain(method, path, body), "Authorization", &format!("Bearer {}", self.token))
    }
}

pub fn with(mut request: HttpRequest, name: &str, value: &str) -> HttpRequest {
    request.headers.push(HttpHeader { name: name.into(), value: value.into() });
    request
}

/// Bytes that a relay takes for an envelope.
pub fn envelope(number: u32, size: usize) -> Vec<u8> {
    testkit::server::packet(6, number, size)
}

fn put_each<'a>(items: impl IntoIterator<Item = &'a [u8]>, body: &mut Vec<u8>) {
    for item in items {
        body.extend((item.len() as u32).to_be_bytes());
        body.extend_from_slice(item);
    }
}

fn random<T: From<[u8; 32]>>() -> T {
    let mut bytes = [0; 32];
    fastrand::fill(&mut bytes);
    bytes.into()
}
