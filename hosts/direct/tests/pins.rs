//! Who gets through, over real sockets on loopback.

use std::io;
use std::net::TcpListener;
use std::thread;
use std::time::{Duration, SystemTime};

use handfast::{Chain, ErrorCode, RootId, SigningKey, Wallet};
use handfast_direct::{Endpoint, refusal};
use rustls::CertificateError;

const DAY: Duration = Duration::from_secs(86_400);

/// A root, and the socket at its address.
struct Person {
    seed: u8,
    listener: TcpListener,
}

#[derive(Clone)]
struct Leaf {
    chain: Chain,
    key: SigningKey,
}

struct Call {
    dialled: io::Result<()>,
    served: io::Result<RootId>,
    packets: Vec<Vec<u8>>,
}

impl Person {
    fn new(seed: u8) -> Self {
        Self { seed, listener: TcpListener::bind("127.0.0.1:0").unwrap() }
    }

    fn leaf(&self, days_old: u16) -> Leaf {
        let then = (SystemTime::now() - DAY * days_old.into()).into();
        let mut key = [self.seed; 32];
        key[..2].copy_from_slice(&days_old.to_be_bytes());
        let key = SigningKey::from(key);
        let address = format!("https://{}/agent", self.listener.local_addr().unwrap());
        let wallet = Wallet::new(then, [self.seed; 32].into(), "Someone").unwrap();
        let chain = wallet.issue(then, key.public_key(), &address.parse().unwrap(), None).unwrap();
        Leaf { chain, key }
    }

    /// `caller` dials `peer`, and `host` answers at this person's socket.
    fn call(&self, caller: &Endpoint, peer: &Leaf, host: &Endpoint, packets: &[Vec<u8>]) -> Call {
        thread::scope(|scope| {
            let dialled = scope.spawn(|| caller.deliver(peer.chain.root(), packets));
            let mut packets = Vec::new();
            let served = host.accept(self.listener.accept().unwrap().0, |it| packets.push(it));
            Call { dialled: dialled.join().unwrap(), served, packets }
        })
    }
}

impl Leaf {
    fn knowing(&self, others: &[&Leaf]) -> Endpoint {
        let mut endpoint = Endpoint::new(&self.chain, self.key.clone());
        endpoint.allow_local_addresses = true;
        others.iter().for_each(|other| endpoint.pins.introduce(other.chain.pin()).unwrap());
        endpoint
    }
}

impl Call {
    /// The caller's error and the host's, after a call that must have delivered nothing.
    fn errors(self) -> (io::Error, io::Error) {
        assert!(self.packets.is_empty());
        (self.dialled.unwrap_err(), self.served.unwrap_err())
    }

    fn refusals(self) -> (Option<ErrorCode>, Option<ErrorCode>) {
        let (dialled, served) = self.errors();
        (code(&dialled), code(&served))
    }
}

fn code(error: &io::Error) -> Option<ErrorCode> {
    refusal(error).map(handfast::Error::code)
}

fn hello() -> [Vec<u8>; 1] {
    [b"hello".into()]
}

/// Alice's socket, Alice's leaf and Bob's.
fn pair() -> (Person, Leaf, Leaf) {
    let alice = Person::new(1);
    let leaf = alice.leaf(5);
    (alice, leaf, Person::new(2).leaf(5))
}

#[test]
fn pinned_hosts_deliver_packets_of_every_size_in_order() {
    let (at, alice, bob) = pair();
    let packets = [vec![1], vec![2; (1 << 20) + (1 << 16)], vec![3; 100]];
    let call = at.call(&bob.knowing(&[&alice]), &alice, &alice.knowing(&[&bob]), &packets);
    call.dialled.unwrap();
    assert_eq!(call.served.unwrap(), bob.chain.root());
    assert!(call.packets == packets);
}

#[test]
fn a_stranger_and_a_forgotten_contact_cannot_call() {
    let (at, alice, bob) = pair();
    let host = alice.knowing(&[&bob]);
    host.pins.forget(bob.chain.root());
    for caller in [Person::new(3).leaf(5), bob] {
        let call = at.call(&caller.knowing(&[&alice]), &alice, &host, &hello());
        assert_eq!(call.refusals(), (None, Some(ErrorCode::UNKNOWN_PEER)));
    }
}

#[test]
fn nobody_else_can_answer_not_even_a_contact() {
    let (at, alice, bob) = pair();
    let carol = Person { seed: 3, listener: at.listener.try_clone().unwrap() }.leaf(5);
    let call = at.call(&bob.knowing(&[&alice, &carol]), &alice, &carol.knowing(&[&bob]), &hello());
    assert_eq!(call.refusals(), (Some(ErrorCode::WRONG_ROOT), None));
}

#[test]
fn a_callers_newer_leaf_wins_and_kills_the_older() {
    let (at, alice, old) = pair();
    let (host, new) = (alice.knowing(&[&old]), Person::new(2).leaf(1));
    assert_eq!(at.call(&old.knowing(&[&alice]), &alice, &host, &hello()).packets, hello());
    assert_eq!(at.call(&new.knowing(&[&alice]), &alice, &host, &hello()).packets, hello());
    let call = at.call(&old.knowing(&[&alice]), &alice, &host, &hello());
    assert_eq!(call.refusals(), (None, Some(ErrorCode::LEAF_SUPERSEDED)));
    assert_eq!(&host.pins.address(old.chain.root()).unwrap(), new.chain.address());
    assert_eq!(
        host.pins.introduce(old.chain.pin()).unwrap_err().code(),
        ErrorCode::LEAF_SUPERSEDED
    );
}

#[test]
fn a_hosts_newer_leaf_wins_and_kills_the_older() {
    let (at, old, bob) = pair();
    let (caller, new) = (bob.knowing(&[&old]), at.leaf(1));
    assert_eq!(at.call(&caller, &old, &new.knowing(&[&bob]), &hello()).packets, hello());
    let call = at.call(&caller, &old, &old.knowing(&[&bob]), &hello());
    assert_eq!(call.refusals(), (Some(ErrorCode::LEAF_SUPERSEDED), None));
}

#[test]
fn a_chain_without_its_key_proves_nothing_and_moves_no_pin() {
    let (at, alice, bob) = pair();
    let host = alice.knowing(&[&bob]);
    let copied = Leaf { key: [9; 32].into(), ..Person::new(2).leaf(1) };
    let (_, served) = at.call(&copied.knowing(&[&alice]), &alice, &host, &hello()).errors();
    let cause = served.get_ref().and_then(|cause| cause.downcast_ref());
    assert_eq!(cause, Some(&rustls::Error::from(CertificateError::BadSignature)));
    assert_eq!(at.call(&bob.knowing(&[&alice]), &alice, &host, &hello()).packets, hello());
}

#[test]
fn an_expired_leaf_is_refused_though_it_is_pinned() {
    let (at, alice, _) = pair();
    let bob = Person::new(2).leaf(400);
    let call = at.call(&bob.knowing(&[&alice]), &alice, &alice.knowing(&[&bob]), &hello());
    assert_eq!(call.refusals(), (None, Some(ErrorCode::LEAF_EXPIRED)));
}

#[test]
fn an_oversized_packet_is_refused() {
    let (at, alice, bob) = pair();
    let packets = [vec![0; (1 << 20) + (1 << 16) + 1]];
    let call = at.call(&bob.knowing(&[&alice]), &alice, &alice.knowing(&[&bob]), &packets);
    assert_eq!(call.refusals(), (None, Some(ErrorCode::TOO_LARGE)));
}

#[test]
fn loopback_is_not_dialled_unless_it_is_allowed() {
    let (at, alice, bob) = pair();
    let mut caller = bob.knowing(&[&alice]);
    caller.allow_local_addresses = false;
    let error = caller.deliver(alice.chain.root(), &hello()).unwrap_err();
    assert_eq!(code(&error), Some(ErrorCode::ADDRESS_NOT_PUBLIC));
    at.listener.set_nonblocking(true).unwrap();
    assert_eq!(at.listener.accept().unwrap_err().kind(), io::ErrorKind::WouldBlock);
}
