//! The driver, against the real relay with its default limits.

mod clock;
mod files;
mod messages;
mod moving;
mod outcomes;
mod pairing;
mod services;
mod troubles;

use handfast::RootId;
use handfast::driver::RelayRequest;
use handfast::relay::RelayLimits;
use testkit::clients::{Fate, Network};
use testkit::server::Server;

const ALICE: usize = 0;
const BOB: usize = 1;
const OTHER_RELAY: &str = "https://other.example";

/// Alice at the first relay and Bob at `bobs_relay`, as strangers.
fn strangers(bobs_relay: usize) -> Network {
    let mut net =
        Network::new(vec![Server::new(), Server::at(OTHER_RELAY, RelayLimits::default())]);
    net.add("Alice", 0);
    net.add("Bob", bobs_relay);
    net
}

fn connected(bobs_relay: usize) -> (Network, RootId, RootId) {
    let mut net = strangers(bobs_relay);
    net.bond(ALICE, BOB);
    let roots = (net[ALICE].root(), net[BOB].root());
    for client in &mut net.clients {
        client.log.clear();
        client.events.clear();
        assert_eq!(client.troubles, []);
    }
    (net, roots.0, roots.1)
}

impl Weather for Network {
    fn when(
        &mut self,
        applies: impl Fn(usize, &RelayRequest) -> bool + 'static,
        fate: fn() -> Fate,
    ) {
        self.fate = Box::new(
            move |client, request| if applies(client, request) { fate() } else { Fate::Carry },
        );
    }

    fn clear(&mut self) {
        self.fate = Box::new(|_, _| Fate::Carry);
    }
}

trait Weather {
    fn when(
        &mut self,
        applies: impl Fn(usize, &RelayRequest) -> bool + 'static,
        fate: fn() -> Fate,
    );
    fn clear(&mut self);
}

fn is_deposit(request: &RelayRequest) -> bool {
    request.http.url.ends_with("/packets")
}

fn numbers(count: usize) -> Vec<String> {
    (0..count).map(|number| number.to_string()).collect()
}
