//! What every state machine works through: the time, the host's keys, and the changes and output
//! that wait for the next commit.

mod approvers;
mod archiving;
mod asking;
mod buffers;
mod commit;
mod commitments;
mod inbox;
mod log;
mod naming;
mod own_leaf;
mod past;
mod timers;

use approvers::Approvers;
pub(crate) use approvers::OwnApprover;
use archiving::Archive;
pub(crate) use asking::Approved;
use buffers::Buffers;
use commit::Pending;
pub(crate) use commitments::{Commitments, Dated};
use inbox::Inbox;
pub(crate) use past::Past;
pub(crate) use timers::{Timer, Timers};

use crate::approver::ApproverList;
use crate::audit::AuditHead;
use crate::crypto::{Random, Secret, hmac};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::event::{DeliveryFailure, Event, Notice, Output};
use crate::gate::{GatedOperation, Item, ItemTable};
use crate::handshake::Host;
use crate::identity::{Address, RootId};
use crate::message::MessageId;
use crate::packet::{DepositToken, Destination, Packet};
use crate::policy::Policy;
use crate::sorted::SortedMap;
use crate::store::{Journal, Kind, Loaded, OpenedRecord, RecordKey};
use crate::time::Timestamp;
use crate::wallet::Names;
use crate::wire::{Codec, codec};

pub(crate) struct Engine {
    pub now: Timestamp,
    pub own: Own,
    pub past: Past,
    pub random: Random,
    pub timers: Timers,
    pub buffers: Buffers,
    pub names: Names,
    pub commitments: Commitments,
    pub archive: Archive,
    pub approvers: Approvers,
    /// The lists of approvers that are known for each root.
    pub retired: SortedMap<RootId, Vec<ApproverList>>,
    /// Whether an approver's device may lack something, which the end of the call then sends.
    pub are_devices_behind: bool,
    /// None for a host with no store.
    journal: Option<Journal>,
    pending: Option<Pending>,
    audit: AuditHead,
    items: ItemTable,
    inbox: Inbox,
    output: Output,
    signals: Vec<Signal>,
}

/// The record of this host itself.
pub(crate) struct Own {
    pub host: Host,
    /// For what only this host checks: approval codes, record names, artifact tickets.
    pub local_key: Secret,
    pub policy: Policy,
    pub warned_of_expiry: bool,
    /// None until the host opens a mailbox.
    pub deposit_token: Option<DepositToken>,
}

codec!(Own { host, local_key, policy, warned_of_expiry, deposit_token });

/// Something that a lower layer did and a higher one must follow.
pub(crate) enum Signal {
    /// Packets with this selector or handle are for the bond with this number.
    RouteOpened { route: [u8; 16], bond: u32 },
    /// They no longer are.
    RouteClosed { route: [u8; 16] },
    /// The store was last written under wire version 1, so no handshake in it can finish.
    WireUpgraded,
    /// The bond was revoked, closed or replaced.
    BondEnded { peer: RootId },
    /// This side erased the bond's keys.
    KeysErased { peer: RootId },
    /// The bond was made, or a newer leaf reopened it.
    BondOpened { peer: RootId },
    /// One of the two may have lost what the other sent or was sent.
    OutOfStep { peer: RootId, is_found_here: bool },
    /// The first envelope has come on a new bond.
    BondConfirmed { peer: RootId },
    /// The peer has lost the permission `tasks`.
    TasksForbidden { peer: RootId },
    /// A pairing that the person could see has ended without making the bond.
    PairingEnded { peer: RootId },
    /// The peer has a newer leaf.
    PinChanged { peer: RootId },
    /// The person has accepted `peer` in place of the root that it had before.
    Succeeded { former: RootId, peer: RootId },
    /// The peer did not accept this content, or the outbox had no room for it.
    Refused { peer: RootId, content: Vec<u8>, reason: DeliveryFailure },
    /// The bond has ended with this content of a layer above still unacknowledged.
    Unheard { peer: RootId, content: Vec<u8> },
    /// The peer has taken the offer of this file.
    FileOffered { peer: RootId, id: MessageId },
    /// These messages or files will not arrive.
    Undelivered { peer: RootId, ids: Vec<MessageId> },
    /// A gate item was declined, or its matter's time ran out.
    NotApproved { operation: GatedOperation, declined: bool },
    /// This host signed an approval that a peer's record may hold, and its own will not.
    Asserted { consent: crate::crypto::Digest, statement: String },
    /// This person approved.
    ConsentGiven { context: String, version: u64 },
    /// Everyone has approved.
    Agreed { context: String, version: u64 },
    /// The record of the current version came in a copy, since its approvals were lost here.
    RecordCopied { context: String },
    /// Someone declined or withdrew.
    Withdrawn { context: String, version: u64, by: RootId },
}

impl Engine {
    pub fn new(now: Timestamp, own: Own, mut random: Random, journal: Option<Journal>) -> Self {
        Self {
            now,
            audit: AuditHead::new(own.host.chain.root()),
            own,
            past: Past::default(),
            timers: Timers::new(&mut random),
            buffers: Buffers::default(),
            names: Names::default(),
            commitments: Commitments::default(),
            archive: Archive::default(),
            approvers: Approvers::default(),
            retired: SortedMap::new(),
            are_devices_behind: true,
            journal,
            pending: None,
            items: ItemTable::default(),
            inbox: Inbox::new(&mut random),
            output: Output::default(),
            signals: Vec::new(),
            random,
        }
    }

    /// The engine of a store, and the records that are still to be loaded, in order.
    pub fn open(
        now: Timestamp,
        Loaded { journal, random, next_event, records }: Loaded,
    ) -> Result<(Self, impl Iterator<Item = OpenedRecord>)> {
        let mut records = records.into_iter();
        let own = records.next().and_then(|(_, plain)| Own::from_wire(&plain).ok());
        let mut engine =
            Self::new(now, own.ok_or(ErrorCode::STORE_DAMAGED)?, random, Some(journal));
        (engine.inbox.next, engine.inbox.released) = (next_event, next_event);
        Ok((engine, records))
    }

    /// Takes one of its own records.
    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Past => self.past = Codec::from_wire(plain)?,
            Kind::Audit => self.audit = Codec::from_wire(plain)?,
            Kind::Item => {
                // Of two items with one id, the second could never be closed.
                let item = Item::load(plain)?;
                ensure(*item.id.as_bytes() == key.id, ErrorCode::STORE_DAMAGED)?;
                self.items.add(item);
            }
            Kind::Retired | Kind::Approvers => self.load_approvers(key, plain)?,
            Kind::Name => self.load_name(key, plain)?,
            Kind::Commitment => self.load_commitment(key, plain)?,
            Kind::Index | Kind::Recent | Kind::Letter => self.archive.load(key, plain)?,
            Kind::Event => {
                let (id, (cause, event)) = (key.number(), Codec::from_wire(plain)?);
                let stored = self.has_store();
                if stored {
                    self.inbox.keep(id, cause, plain.len());
                }
                self.output.events.push(Notice { id, stored, event });
            }
            _ => return Err(ErrorCode::STORE_DAMAGED.into()),
        }
        Ok(())
    }

    pub fn root(&self) -> RootId {
        self.own.host.chain.root()
    }

    /// Leaves word for the layers above, which the agent passes on before the call returns.
    pub fn signal(&mut self, signal: Signal) {
        self.signals.push(signal);
    }

    pub fn take_signals(&mut self) -> Option<Vec<Signal>> {
        (!self.signals.is_empty()).then(|| std::mem::take(&mut self.signals))
    }

    /// Counts the rest of this call's events against a bond, or refuses if it has too many.
    pub fn admit(&mut self, bond: u32) -> Result<()> {
        self.inbox.admit(bond)
    }

    /// The same for all guests together.
    pub fn admit_guest(&mut self) -> Result<()> {
        self.inbox.admit(Inbox::GUESTS)
    }

    pub fn end_call(&mut self) {
        self.inbox.end_call();
        self.random.end_call();
    }

    /// Puts a record in the next batch.
    pub fn save(&mut self, key: RecordKey, value: &impl Codec) {
        self.write(key, &|out| value.put(out));
    }

    fn write(&mut self, key: RecordKey, write: &dyn Fn(&mut Vec<u8>)) {
        if key.kind.is_archivable() {
            self.before_change(key);
        }
        if let Some(journal) = &mut self.journal {
            journal.put(&mut self.random, key, write);
        }
    }

    pub fn save_own(&mut self) {
        self.are_devices_behind = true;
        if let Some(journal) = &mut self.journal {
            journal.put(&mut self.random, Kind::Host.only(), &|out| self.own.put(out));
        }
    }

    pub fn delete(&mut self, key: RecordKey) {
        if key.kind.is_archivable() {
            self.before_change(key);
        }
        if let Some(journal) = &mut self.journal {
            journal.delete(key);
        }
    }

    /// The key of a record that is named by something that the store's keeper must not see.
    pub fn blind(&self, kind: Kind, name: &[u8]) -> RecordKey {
        let key = self.past.local_keys.first().unwrap_or(&self.own.local_key);
        kind.key(hmac(key, &[b"name", name]).prefix())
    }

    /// Refuses a record that is not under the key that its name gives. An old host could otherwise
    /// plant a copy that no later change overwrites.
    pub fn check_name(&self, key: RecordKey, name: &[u8]) -> Result<()> {
        ensure(key == self.blind(key.kind, name), ErrorCode::STORE_DAMAGED)
    }

    pub fn send(&mut self, to: Destination, bytes: Vec<u8>) {
        push_snugly(&mut self.output.packets, Packet { to, bytes });
    }

    /// Sends to someone who has given this side no token.
    pub fn mail(&mut self, address: &Address, bytes: Vec<u8>) {
        self.send(Destination::Mailbox { address: address.clone(), token: None }, bytes);
    }

    /// Reports an event, and stores it until the host has handled it.
    pub fn emit(&mut self, event: Event) {
        if event.bond().is_some_and(|peer| self.is_link(peer)) {
            return;
        }
        let id = self.inbox.next_id();
        if let Some(journal) = &mut self.journal {
            let (cause, mut size) = (self.inbox.cause, std::cell::Cell::new(0));
            journal.put(&mut self.random, Kind::Event.numbered(0, id), &|out| {
                cause.put(out);
                event.put(out);
                size.set(out.len());
            });
            self.inbox.keep(id, cause, *size.get_mut());
        }
        push_snugly(&mut self.output.events, Notice { id, stored: self.journal.is_some(), event });
    }

    pub fn report_refusal(&mut self, peer: RootId, error: &Error) {
        self.emit(Event::Refused { peer, error: error.code().name() });
    }

    /// Reports an event at most once: a crash may lose it, and no load repeats it.
    pub fn announce(&mut self, event: Event) {
        let id = self.inbox.next_id();
        self.output.events.push(Notice { id, stored: false, event });
    }
}

/// Most outputs hold one item, and room for the usual four takes an allocator's slow path.
fn push_snugly<T>(list: &mut Vec<T>, item: T) {
    if list.is_empty() { *list = vec![item] } else { list.push(item) }
}
