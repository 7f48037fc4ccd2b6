//! Taking each received packet to the layer that it is for.

use super::Agent;
use crate::bond::{Arrival, Content, Ending, Layer, Plaintext};
use crate::error::Result;
use crate::handshake::KeyedHello;
use crate::identity::RootId;
use crate::packet::PacketKind;
use crate::profile::Profile;
use crate::stream::{Outgoing, StreamLink};
use crate::time::Timestamp;

/// A move of a few bytes can cause an event of a mebibyte, so one envelope sets off only so many.
const HELD_MOVES_PER_ENVELOPE: usize = 64;

impl Agent {
    /// Reads a packet from the relay. An error means that it was refused, which is routine on a
    /// network: act on the error's remedy and carry on.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// alice.send(now, bob.root(), b"hello")?;
    /// bob.receive(now, &commit(&mut alice).packets[0].bytes)?;
    /// assert!(commit(&mut bob).events.iter().any(|it| matches!(it.event, Event::Message { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn receive(&mut self, now: Timestamp, packet: &[u8]) -> Result<()> {
        self.call(now, |agent| agent.route(packet))
    }

    fn route(&mut self, packet: &[u8]) -> Result<()> {
        let Self { engine, bonds, pairings, .. } = self;
        let kind =
            PacketKind::of(packet).inspect_err(|_| _ = bonds.report_outdated(engine, packet));
        match kind? {
            PacketKind::Envelope => self.on_envelope(packet),
            PacketKind::CodeHello => pairings.on_code_hello(engine, packet),
            PacketKind::KeyedHello => {
                let hello = KeyedHello::read(packet)?;
                match bonds.called_by(engine, &hello) {
                    Some((bond, selector)) => bond.on_hello(engine, selector, &hello),
                    None => pairings.on_keyed_hello(engine, bonds, &hello, packet),
                }
            }
            kind => {
                let handle = kind.handle(packet)?;
                match (kind, bonds.routed(&handle)) {
                    (PacketKind::Reply, Some(bond)) => bond.on_reply(engine, handle, packet),
                    (PacketKind::Reply, None) => pairings.on_reply(engine, bonds, handle, packet),
                    (PacketKind::Finish, Some(bond)) => bond.on_finish(engine, handle, packet),
                    (PacketKind::Finish, None) => pairings.on_finish(engine, bonds, handle, packet),
                    _ => pairings.on_verdict(engine, bonds, handle, packet),
                }
            }
        }
    }

    fn on_envelope(&mut self, packet: &[u8]) -> Result<()> {
        let (bond, arrival) = self.bonds.receive(&mut self.engine, packet)?;
        let peer = bond.root();
        self.engine.are_devices_behind |= bond.is_link;
        match arrival {
            Arrival::Nothing => {}
            Arrival::Turn { link, plain, start } => {
                let mut next = self.deliver(peer, link, plain, start)?;
                let mut moves = 0;
                while let Some(mut held) = next.filter(|_| self.bonds.is_open(peer)) {
                    moves += usize::from(Content::is_for_a_layer(&held.content));
                    if moves > HELD_MOVES_PER_ENVELOPE {
                        // It is neither acknowledged nor held, so it will be sent again.
                        break;
                    }
                    let plain = Plaintext(std::mem::take(&mut held.content));
                    next = self.deliver(peer, held.link, plain, 0)?;
                }
            }
            Arrival::Close { withdrawals } => self.on_close(peer, &withdrawals)?,
            Arrival::Farewell(parting) => {
                if self.bonds.is_open(peer) {
                    self.on_close(peer, &parting.withdrawals)?;
                } else {
                    self.on_last_words(peer, &parting.withdrawals);
                }
                let approvals = self.agreements.crossing(peer, &parting.withdrawals);
                self.bonds.get(peer)?.answer_farewell(&mut self.engine, &parting, &approvals);
            }
            Arrival::LastWords { statements } => self.on_last_words(peer, &statements),
        }
        if let Ok(bond) = self.bonds.open(peer) {
            bond.finish_receiving(&mut self.engine);
        }
        Ok(())
    }

    fn on_close(&mut self, peer: RootId, withdrawals: &[String]) -> Result<()> {
        let Self { engine, bonds, agreements, .. } = self;
        bonds.get_mut(peer)?.end(engine, Ending::ByPeer);
        agreements.on_parting(engine, bonds, peer, withdrawals)
    }

    /// Most of these repeat a closing frame, whose faults have been reported.
    fn on_last_words(&mut self, peer: RootId, statements: &[String]) {
        for statement in statements {
            _ = self.agreements.on_statement(&mut self.engine, &mut self.bonds, peer, statement);
        }
    }

    /// Gives one message its turn, and returns the next if it is already here. A layer must refuse
    /// before it sends anything, or that frame would acknowledge the message as accepted.
    fn deliver(
        &mut self,
        peer: RootId,
        link: StreamLink,
        mut plain: Plaintext,
        start: usize,
    ) -> Result<Option<Outgoing>> {
        let bond = self.bonds.get_mut(peer)?;
        let next = bond.take_turn(&mut self.engine, link);
        let accepted =
            bond.accept(&mut self.engine, &mut plain.0, start).and_then(|above| match above {
                None => Ok(()),
                Some((Layer::Agreement, body)) => {
                    let Self { engine, bonds, agreements, confirmations, .. } = self;
                    agreements.on_content(engine, bonds, confirmations, peer, body)
                }
                Some((Layer::File { id, thread }, body)) => {
                    self.files.on_offer(&mut self.engine, peer, (id, thread), body)
                }
                Some((Layer::FileWanted, body)) => {
                    self.files.on_wanted(&mut self.engine, peer, body)
                }
                Some((Layer::Confirmation, body)) => {
                    self.confirmations.on_content(&mut self.engine, peer, body)
                }
                Some((Layer::Link, body)) => self.on_link_message(peer, body),
                Some((Layer::Approvers, body)) => self.on_list(peer, body),
                Some((Layer::Negotiation, body)) => {
                    self.negotiating(|it, lower| it.on_content(lower, peer, body))
                }
                Some((Layer::Http, body)) => {
                    self.bridging(|it, lower| it.on_content(lower, peer, body))
                }
                Some((Layer::Delegation, body)) => {
                    self.delegating(|it, lower| it.on_content(lower, peer, body))
                }
            });
        if let Err(error) = accepted {
            self.bonds.get_mut(peer)?.refuse(&mut self.engine, &error);
        }
        self.follow_signals();
        Ok(next)
    }
}
