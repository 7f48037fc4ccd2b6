//! The names of records.

use super::COUNT_LIMIT;
use crate::error::{ErrorCode, Result};
use crate::wire::{Codec, Reader};

/// How many records of the kind `Farewell` a bond may have.
pub(crate) const MAX_FAREWELLS: usize = 4;

macro_rules! kinds {
    ($($kind:ident $name:literal,)*) => {
        /// What a record holds. Records load in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Kind {
            $($kind,)*
        }

        impl Kind {
            fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    Host "host",
    WireVersion "wire",
    Past "past",
    Audit "audit",
    Event "event",
    Name "name",
    Commitment "commitment",
    Retired "retired",
    Approvers "approvers",
    Serving "serving",
    Question "question",
    Item "item",
    GuestAccess "door",
    Invite "invite",
    Offer "offer",
    SpentCode "spent",
    Attempt "pairing",
    PairingNotes "pairings",
    Round "round",
    Blocked "blocked",
    Unsent "unsent",
    Contact "contact",
    Traffic "link",
    Rekey "rekey",
    Rollover "rollover",
    Farewell "farewell",
    Upgrade "upgrade",
    Outgoing "out",
    Held "held",
    ChosenId "chosen",
    ClosedThread "thread",
    File "file",
    FileProgress "fetched",
    Uploads "uploads",
    Agreement "agreement",
    Votes "votes",
    Withdrawals "withdrawals",
    Unreached "unreached",
    Confirmation "confirmed",
    Unconfirmed "unconfirmed",
    ConfirmationDue "due",
    Negotiation "negotiation",
    Delegation "delegation",
    Grant "grant",
    SeenRequest "proof",
    Task "task",
    TaskDetail "detail",
    TaskOffers "offers",
    GrantRequest "wanted",
    Share "share",
    Arrival "arrival",
    Index "index",
    Recent "recent",
    Letter "letter",
    Log "log",
    // The dot sorts it before the audit log, so the last key of that is always the last under `log/`.
    Archive "log/.archive",
}

/// A kind, and an id that shows the store's keeper nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RecordKey {
    pub kind: Kind,
    pub id: [u8; 16],
}

impl Kind {
    /// Whether a load needs it, and so the head's sum covers it.
    pub fn is_summed(self) -> bool {
        !matches!(self, Self::Log | Self::Archive)
    }

    /// Whether it is one of the records of an agreement, a negotiation or a task.
    pub fn is_archivable(self) -> bool {
        use Kind::{Agreement, Negotiation, Task, TaskDetail, Unreached, Votes};
        matches!(self, Agreement | Votes | Unreached | Negotiation | Task | TaskDetail)
    }

    pub fn key(self, id: [u8; 16]) -> RecordKey {
        RecordKey { kind: self, id }
    }

    /// The key of record `number` that belongs to `owner`. Such keys sort by both.
    pub fn numbered(self, owner: u32, number: u64) -> RecordKey {
        self.key((u128::from(owner) << 64 | u128::from(number)).to_be_bytes())
    }

    /// The key of a kind that has one record.
    pub fn only(self) -> RecordKey {
        self.key([0; 16])
    }
}

impl Codec for RecordKey {
    fn put(&self, out: &mut Vec<u8>) {
        self.text().put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Self::parse(&reader.get::<String>()?)
    }
}

impl RecordKey {
    /// Whether a record goes with its person to a new host. One does unless it holds this host's
    /// keys, a prompt or a way to first contact, or is of no use elsewhere.
    pub fn moves(self) -> bool {
        use Kind::{Blocked, Held, Host, Item, Rollover, Unsent, Upgrade, Uploads};
        let stays = matches!(self.kind, Host | Unsent | Rollover | Upgrade | Held | Uploads);
        !stays && self.kind != Kind::Arrival && !(Item..Blocked).contains(&self.kind)
    }

    /// Whether an agent could have numbered a record so. A copy under another number would never
    /// be overwritten, and so would come back at each load.
    pub fn is_well_numbered(self) -> bool {
        let is_numbered = |owner, most| self == self.kind.numbered(owner, self.number().min(most));
        match self.kind {
            Kind::WireVersion | Kind::Past | Kind::Audit | Kind::TaskOffers => is_numbered(0, 0),
            Kind::ConfirmationDue | Kind::Recent => is_numbered(0, 0),
            Kind::Approvers | Kind::Serving => is_numbered(0, 0),
            Kind::Event | Kind::Letter | Kind::Log | Kind::Question => is_numbered(0, COUNT_LIMIT),
            Kind::Contact | Kind::Traffic | Kind::Rekey => is_numbered(self.owner(), 0),
            Kind::Farewell => is_numbered(self.owner(), MAX_FAREWELLS as u64 - 1),
            Kind::Outgoing => is_numbered(self.owner(), u32::MAX.into()),
            Kind::ChosenId | Kind::ClosedThread => is_numbered(self.owner(), COUNT_LIMIT),
            _ => true,
        }
    }

    pub fn owner(self) -> u32 {
        (u128::from_be_bytes(self.id) >> 64) as u32
    }

    pub fn number(self) -> u64 {
        u128::from_be_bytes(self.id) as u64
    }

    pub fn text(self) -> String {
        let mut digits = [0; 32];
        // Two digits for each byte always fit.
        let _ = hex::encode_to_slice(self.id, &mut digits);
        [self.kind.name(), "/", str::from_utf8(&digits).unwrap_or_default()].concat()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (name, digits) = text.rsplit_once('/').unwrap_or((text, ""));
        let kind = Kind::named(name).ok_or(ErrorCode::STORE_TOO_NEW)?;
        let mut id = [0; 16];
        hex::decode_to_slice(digits, &mut id).map_err(|_| ErrorCode::STORE_DAMAGED)?;
        Ok(kind.key(id))
    }
}
