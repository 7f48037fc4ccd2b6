//! The contact book, by which a new host takes over the bonds.

use zeroize::Zeroizing;

use super::{Bond, Bonds, Keys, Relation, routes};
use crate::crypto::{Digest, statement};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Peer;
use crate::identity::{Address, Chain, Pin, RootId, Succession};
use crate::stream::{Acknowledgement, Inbound, Outbox, Position};
use crate::time::DAY;
use crate::wire::{Codec, Reader, codec};

const MAGIC: &[u8] = b"handfast book\x01";
/// More than an entry takes, or the magic, the chain and the signature together.
const ROOM: usize = 8 << 10;
/// In place of the hash of a chain that this host has not seen.
const UNSEEN: Digest = Digest::from_bytes([0; 32]);

struct Book {
    chain: Chain,
    blocked: Vec<RootId>,
    entries: Vec<BookEntry>,
}

codec!(Book { chain, blocked, entries });

struct BookEntry {
    pin: Pin,
    name: String,
    bond: Option<CarriedBond>,
}

codec!(BookEntry { pin, name, bond });

struct CarriedBond {
    keys: Keys,
    closed: bool,
    moved_from: Option<Address>,
    sent: Position,
    received: Acknowledgement,
}

codec!(CarriedBond { keys, closed, moved_from, sent, received });

impl Bonds {
    pub fn export(&self, engine: &Engine) -> Vec<u8> {
        let mut entries: Vec<_> = self.all.iter().map(Bond::entry).collect();
        entries.sort_unstable_by_key(|entry| entry.pin.root);
        let host = &engine.own.host;
        // It is measured first, since growing would leave the secrets in freed memory.
        let mut scratch = Zeroizing::new(Vec::with_capacity(ROOM));
        let sizes = entries.iter().map(|entry| {
            scratch.clear();
            entry.put(&mut scratch);
            scratch.len()
        });
        let mut book = Vec::with_capacity(ROOM + 32 * self.blocked.len() + sizes.sum::<usize>());
        book.extend_from_slice(MAGIC);
        Book { chain: host.chain.clone(), blocked: self.blocked.clone(), entries }.put(&mut book);
        host.key.sign(&statement("book", Digest::of(&book))).put(&mut book);
        book
    }

    /// Fills an empty table.
    pub fn import(&mut self, engine: &mut Engine, bytes: &[u8]) -> Result<()> {
        let book = read(bytes).map_err(|_| ErrorCode::BOOK_FORMAT)?;
        let succession = book.chain.pin().compare(&engine.own.host.chain.pin())?;
        ensure(succession != Succession::Same, ErrorCode::LEAF_SUPERSEDED)?;
        book.blocked.into_iter().for_each(|peer| self.set_blocked(engine, peer, true));
        for BookEntry { pin, name, bond: carried } in book.entries {
            // No real leaf could supersede a pin from the future, and pins are never removed.
            ensure(pin.not_before <= engine.now + DAY, ErrorCode::LEAF_NOT_YET_VALID)?;
            // The chain is not in the book, so the first handshake validates it in full.
            let peer = Peer { pin, name, chain_hash: UNSEEN };
            let mut bond = Bond::new(self.next_number(), Relation::pinning(peer));
            if let Some(CarriedBond { keys, closed, moved_from, sent, received }) = carried {
                if !closed {
                    engine.own.host.check_address(&bond.pin().address)?;
                }
                routes::open(engine, keys.secret.selector(), bond.number);
                bond.relation = Relation { keys: Some(keys), closed, moved_from, ..bond.relation };
                (bond.traffic.outbox, bond.traffic.inbound) =
                    (Outbox::at(sent), Inbound::at(received));
            }
            bond.introduce_new_leaf(engine);
            self.push(bond);
        }
        Ok(())
    }
}

impl Bond {
    fn entry(&self) -> BookEntry {
        // A bond whose one negotiation is over must not start afresh on the new host.
        let keys = self.relation.keys.clone().filter(|_| !self.is_finishing());
        let bond = keys.map(|keys| CarriedBond {
            keys,
            closed: self.relation.closed,
            moved_from: self.relation.moved_from.clone(),
            sent: self.traffic.outbox.end(),
            received: self.traffic.inbound.acknowledgement().clone(),
        });
        BookEntry { pin: self.pin().clone(), name: self.name().into(), bond }
    }
}

fn read(bytes: &[u8]) -> Result<Book> {
    let (signed, signature) = bytes.split_last_chunk().ok_or(ErrorCode::MALFORMED)?;
    let body = signed.strip_prefix(MAGIC).ok_or(ErrorCode::MALFORMED)?;
    let chain: Chain = Reader::new(body).get()?;
    chain.leaf_key().verify(&statement("book", Digest::of(signed)), signature)?;
    let book = Book::from_wire(body)?;
    let is_sorted = book.entries.is_sorted_by(|a, b| a.pin.root < b.pin.root)
        && book.blocked.is_sorted_by(|a, b| a < b);
    let is_possible = |BookEntry { pin, bond, .. }: &BookEntry| {
        pin.root != book.chain.root()
            && bond.as_ref().is_none_or(|CarriedBond { keys, .. }| {
                book.blocked.binary_search(&pin.root).is_err()
                    && keys.permissions.budget.is_none_or(|budget| budget.check().is_ok())
            })
    };
    ensure(is_sorted && book.entries.iter().all(is_possible), ErrorCode::MALFORMED).map(|()| book)
}
