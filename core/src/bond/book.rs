//! The contact book, by which a new host takes over the bonds.

use zeroize::Zeroizing;

use super::recent::Entry;
use super::{Bond, Bonds, Keys, Relation, routes};
use crate::crypto::{Digest, statement};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Peer;
use crate::identity::{Address, Chain, Pin, RootId};
use crate::packet::DepositToken;
use crate::policy::Policy;
use crate::sorted::SortedSet;
use crate::store::Kind;
use crate::stream::{Acknowledgement, Inbound, Outbox, Position};
use crate::wire::{Codec, Reader, codec};

const MAGIC: &[u8] = b"handfast book";
const VERSION: u8 = 2;
/// More than an entry takes, or the magic, the chain and the signature together.
const ROOM: usize = 12 << 10;

/// A book whose signature and order are checked.
pub(crate) struct Book {
    pub chain: Chain,
    blocked: Vec<RootId>,
    entries: Vec<BookEntry>,
    pub has_token: bool,
    pub policy: Policy,
    sent_ids: SentIds,
}

codec!(Book { chain, blocked, entries, has_token, policy, sent_ids });

/// The chosen ids of delivered messages, each with its contact. They fill the rest of the book.
#[derive(Default)]
struct SentIds(Vec<(RootId, Entry)>);

impl Codec for SentIds {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.iter().for_each(|sent| sent.put(out));
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let rest = std::iter::from_fn(|| (reader.remaining() > 0).then(|| reader.get()));
        rest.collect::<Result<_>>().map(Self)
    }
}

struct BookEntry {
    pin: Pin,
    name: String,
    bond: Option<CarriedBond>,
    chain: Option<UncheckedChain>,
    token: Option<DepositToken>,
}

codec!(BookEntry { pin, name, bond } added { chain, token });

/// Two certificates, which only the importer has any reason to check.
type UncheckedChain = (Vec<u8>, Vec<u8>);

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
        let mut entries: Vec<_> = self.with_contacts().map(Bond::entry).collect();
        entries.sort_unstable_by_key(|entry| entry.pin.root);
        let host = &engine.own.host;
        // It is measured first, since growing would leave the secrets in freed memory.
        let mut scratch = Zeroizing::new(Vec::with_capacity(ROOM));
        let sizes = entries.iter().map(|entry| {
            scratch.clear();
            entry.put(&mut scratch);
            scratch.len()
        });
        let bonds = entries.iter().filter(|entry| entry.bond.is_some());
        let bonds = bonds.filter_map(|entry| self.get(entry.pin.root).ok());
        let ids = bonds.flat_map(|bond| bond.delivered_ids().map(|entry| (bond.root(), entry)));
        let sent_ids = SentIds(ids.collect());
        // A book has no pins, so a block is what keeps a retired root out.
        let blocked = self.blocked.iter().copied().chain(engine.commitments.retired());
        let blocked: Vec<_> = blocked.collect::<SortedSet<_>>().iter().copied().collect();
        let lists = 32 * blocked.len() + 64 * sent_ids.0.len();
        let mut book = Vec::with_capacity(ROOM + lists + sizes.sum::<usize>());
        book.extend(MAGIC.iter().chain(&[VERSION]));
        let (chain, has_token) = (host.chain.clone(), engine.own.deposit_token.is_some());
        let policy = engine.own.policy;
        Book { chain, blocked, entries, has_token, policy, sent_ids }.put(&mut book);
        host.key.sign(&statement("book", Digest::of(&book))).put(&mut book);
        book
    }

    /// Fills an empty table, for [`Self::check_arrivals`] to judge.
    pub fn import(&mut self, engine: &mut Engine, book: Book) -> Result<()> {
        book.blocked.into_iter().for_each(|peer| self.set_blocked(engine, peer, true));
        for BookEntry { pin, name, bond: carried, chain, token } in book.entries {
            ensure(token.is_none() || carried.is_some(), ErrorCode::BOOK_FORMAT)?;
            let mut peer = Peer::reported(pin, name, None)?;
            peer.chain = chain.as_ref().map(Codec::to_wire);
            let mut bond = Bond::new(self.next_number(), Relation::pinning(peer));
            if let Some(CarriedBond { keys, closed, moved_from, sent, received }) = carried {
                routes::open(engine, keys.secret.selector(), bond.number);
                let (keys, deposit_token) = (Some(keys), token);
                bond.relation =
                    Relation { keys, closed, moved_from, deposit_token, ..bond.relation };
                (bond.traffic.outbox, bond.traffic.inbound) =
                    (Outbox::at(sent), Inbound::at(received));
            }
            self.push(bond);
        }
        for (peer, entry) in book.sent_ids.0 {
            let bond = self.open(peer).map_err(|_| ErrorCode::BOOK_FORMAT)?;
            bond.chosen_ids.add(engine, Kind::ChosenId, bond.number, entry);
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
        let Peer { pin, name, chain, .. } = self.relation.peer.clone();
        let chain = chain.and_then(|chain| Codec::from_wire(&chain).ok());
        let token = self.relation.deposit_token.filter(|_| bond.is_some());
        BookEntry { pin, name, bond, chain, token }
    }
}

impl Book {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        Ok(Self::read(bytes).map_err(|_| ErrorCode::BOOK_FORMAT)?)
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let (signed, signature) = bytes.split_last_chunk().ok_or(ErrorCode::MALFORMED)?;
        let rest = signed.strip_prefix(MAGIC).and_then(<[u8]>::split_first);
        let (version, body) = rest.ok_or(ErrorCode::MALFORMED)?;
        let chain: Chain = Reader::new(body).get()?;
        chain.leaf_key().verify(&statement("book", Digest::of(signed)), signature)?;
        let book = match *version {
            1 => Self::read_first_version(Reader::new(body))?,
            VERSION => Self::from_wire(body)?,
            _ => return Err(ErrorCode::MALFORMED.into()),
        };
        let is_sorted = book.entries.is_sorted_by(|a, b| a.pin.root < b.pin.root)
            && book.blocked.is_sorted_by(|a, b| a < b);
        book.policy.guest_budget.check()?;
        ensure(is_sorted, ErrorCode::MALFORMED).map(|()| book)
    }

    fn read_first_version(mut reader: Reader<'_>) -> Result<Self> {
        let ((chain, blocked), count): (_, u32) = reader.get()?;
        let entries = (0..count).map(|_| BookEntry::get_original(&mut reader));
        let entries = entries.collect::<Result<_>>()?;
        reader.finish().map(|()| Self {
            chain,
            blocked,
            entries,
            has_token: false,
            policy: Policy::default(),
            sent_ids: SentIds::default(),
        })
    }
}
