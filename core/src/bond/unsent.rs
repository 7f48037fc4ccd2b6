//! Remembering which packets never reached a relay, so that the next process sends them at once.

use super::transmit::Transmission;
use super::{Bond, Bonds};
use crate::engine::Engine;
use crate::store::Kind;

impl Bonds {
    /// Records, with the batch, whether packets for `address` may not have reached its relay.
    pub fn set_unsent(&mut self, engine: &mut Engine, address: &str, is_unsent: bool) {
        if self.unsent.contains(address) == is_unsent {
            return;
        }
        let (name, key) = (address.to_string(), engine.blind(Kind::Unsent, address.as_bytes()));
        if is_unsent {
            engine.save(key, &name);
            self.unsent.insert(name);
        } else {
            engine.delete(key);
            self.unsent.remove(&name);
        }
    }

    /// Sends everything unacknowledged to those addresses. Timers would wait for the peer to answer.
    pub fn send_unsent(&mut self, engine: &mut Engine) {
        let unsent = std::mem::take(&mut self.unsent);
        unsent.iter().for_each(|name| engine.delete(engine.blind(Kind::Unsent, name.as_bytes())));
        let is_unsent = |bond: &&mut Bond| unsent.contains(bond.pin().address.as_str());
        for bond in self.all.iter_mut().filter(is_unsent).filter(|bond| bond.can_call()) {
            bond.relation.unconfirmed.iter().for_each(|packet| bond.mail(engine, packet.clone()));
            (0..bond.traffic.outbox.len())
                .for_each(|it| bond.transmit(engine, Transmission::Message(it)));
            bond.transmit(engine, Transmission::Control(crate::stream::Payload::Ack));
            bond.settle(engine);
        }
    }
}
