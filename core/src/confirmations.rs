//! The confirmations that an agent holds, its own person's and those that contacts passed on, and
//! what it signed that still lacks one.

use crate::bond::{Bonds, Layer};
use crate::consent::confirmed::{About, Share};
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

const MAX_SHARES: usize = 1024;
const MAX_ENTRIES: usize = 1 << 17;

/// Hashes to a record.
const NOTED_TOGETHER: usize = 64;
const MAX_NOTED_CHECKPOINTS: usize = 4096;

#[derive(Default)]
pub(crate) struct Confirmations {
    /// By who signed, and then by whom the share concerns. A forwarded proof is under its signer twice.
    shares: SortedMap<(RootId, RootId), Vec<Held>>,
    noted: Vec<Noted>,
    /// Whether a leaf has ended since everything was last confirmed.
    is_due: bool,
}

/// A share, with the top of its entries.
struct Held {
    top: Option<Digest>,
    share: Share,
}

codec!(Held { top, share });

/// Unconfirmed documents that this person's hosts signed, and that the agent does not hold.
struct Noted {
    /// Never empty. The first names the record.
    hashes: Vec<Digest>,
    about: About,
    since: Timestamp,
}

codec!(Noted { hashes, about, since });

impl Confirmations {
    pub fn load(&mut self, engine: &Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key.kind == Kind::ConfirmationDue {
            self.is_due = Codec::from_wire(plain)?;
            return Ok(());
        }
        if key.kind == Kind::Unconfirmed {
            let noted = Noted::from_wire(plain)?;
            ensure(noted.key(engine) == Some(key), ErrorCode::STORE_DAMAGED)?;
            self.noted.push(noted);
            return Ok(());
        }
        let (people, held): ((RootId, RootId), Held) = Codec::from_wire(plain)?;
        engine.check_name(key, &(people, held.top).to_wire())?;
        self.insert(people, held);
        Ok(())
    }

    /// Checks the shares that another host wrote.
    pub fn check_arrivals(&self) -> Result<()> {
        for ((signer, _), held) in self.shares.iter() {
            for Held { top, share } in held {
                share.check(*signer)?;
                ensure(*top == share.entries.top(), ErrorCode::MALFORMED)?;
            }
        }
        Ok(())
    }

    pub fn is_due(&self) -> bool {
        self.is_due
    }

    pub fn set_due(&mut self, engine: &mut Engine, is_due: bool) {
        if std::mem::replace(&mut self.is_due, is_due) != is_due {
            engine.save(Kind::ConfirmationDue.only(), &is_due);
        }
    }

    /// Remembers a document of this person's until it is confirmed.
    pub fn note(&mut self, engine: &mut Engine, about: About, hash: Digest) {
        let starts_a_record = |noted: &Noted| noted.hashes.first() == Some(&hash);
        if self.has_proof(engine.root(), about, hash) || self.noted.iter().any(starts_a_record) {
            return;
        }
        let has_room = |noted: &Noted| noted.about == about && noted.hashes.len() < NOTED_TOGETHER;
        let index = self.noted.iter().rposition(has_room).unwrap_or_else(|| {
            if matches!(about, About::Checkpoint { .. }) {
                self.make_room(engine, about);
            }
            self.noted.push(Noted { hashes: Vec::new(), about, since: engine.now });
            self.noted.len() - 1
        });
        if let Some(noted) = self.noted.get_mut(index).filter(|it| !it.hashes.contains(&hash)) {
            noted.hashes.push(hash);
            noted.save(engine);
        }
    }

    /// Forgets the oldest checkpoints, since a later one covers all that they do.
    fn make_room(&mut self, engine: &mut Engine, about: About) {
        let records = || self.noted.iter().enumerate().filter(|(_, noted)| noted.about == about);
        if records().count() * NOTED_TOGETHER >= MAX_NOTED_CHECKPOINTS
            && let Some((oldest, _)) = records().min_by_key(|(_, noted)| noted.since)
            && let Some(key) = self.noted.remove(oldest).key(engine)
        {
            engine.delete(key);
        }
    }

    pub fn noted(&self) -> impl Iterator<Item = (About, &[Digest])> {
        self.noted.iter().map(|noted| (noted.about, noted.hashes.as_slice()))
    }

    /// Keeps what this person's root confirmed about `person`, and passes it to them.
    pub fn add_own(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        person: RootId,
        share: Share,
    ) {
        let people = (engine.root(), person);
        if !self.holds(people, &share) {
            bonds.tell(engine, person, Layer::Confirmation, &share);
            self.noted.retain_mut(|noted| noted.drop_confirmed(engine, person, &share));
            self.keep(engine, people, share);
        }
    }

    pub fn on_content(&mut self, engine: &mut Engine, peer: RootId, body: &[u8]) -> Result<()> {
        self.take(engine, (peer, engine.root()), Share::from_wire(body)?).map(drop)
    }

    /// Checks and keeps another person's share, and says whether it is news.
    pub fn take(
        &mut self,
        engine: &mut Engine,
        people @ (signer, _): (RootId, RootId),
        share: Share,
    ) -> Result<bool> {
        share.check(signer)?;
        if signer == engine.root() || self.holds(people, &share) {
            return Ok(false);
        }
        let shares = || self.between(people).iter().map(|held| &held.share).chain([&share]);
        // Each thing that the two have finished may have an approval, and a contract or a receipt.
        let earned = 2 * engine.archive.index.with(Some(signer)).count();
        within(shares().count(), MAX_SHARES + earned)?;
        within(shares().map(|it| it.entries.hashes().len()).sum(), MAX_ENTRIES + earned)?;
        self.keep(engine, people, share);
        Ok(true)
    }

    pub fn on_signal(&mut self, engine: &mut Engine, bonds: &mut Bonds, signal: &Signal) {
        match *signal {
            // A share may have found no bond, or been lost with an earlier one.
            Signal::BondOpened { peer } | Signal::OutOfStep { peer, .. } => {
                for Held { share, .. } in self.between((engine.root(), peer)) {
                    bonds.tell(engine, peer, Layer::Confirmation, share);
                }
            }
            Signal::Asserted { consent, ref statement } => {
                self.note(engine, About::Approval { consent }, Digest::of(statement.as_bytes()));
            }
            _ => {}
        }
    }

    pub fn has_proof(&self, signer: RootId, about: About, hash: Digest) -> bool {
        self.share_with(signer, about, about.entry(hash)).is_some()
    }

    /// The `document`, with its proof if one is held.
    pub fn with_proof(&self, signer: RootId, about: About, document: String) -> String {
        let entry = about.entry(about.hash(&document));
        let share = self.share_with(signer, about, entry);
        share.and_then(|share| share.prove(&document, entry)).unwrap_or(document)
    }

    pub fn share_with(&self, signer: RootId, about: About, entry: Digest) -> Option<&Share> {
        let [first, last] =
            [0, 255].map(|byte| (signer, group(about).unwrap_or(RootId::from_bytes([byte; 32]))));
        let held = self.shares.range(first..=last).flat_map(|it| it.1);
        held.map(|held| &held.share).find(|share| share.has(entry))
    }

    fn between(&self, people: (RootId, RootId)) -> &[Held] {
        self.shares.get(&people).map_or(&[], Vec::as_slice)
    }

    fn holds(&self, people: (RootId, RootId), share: &Share) -> bool {
        self.between(people).iter().any(|held| held.top == share.entries.top())
    }

    fn keep(&mut self, engine: &mut Engine, people: (RootId, RootId), share: Share) {
        let top = share.entries.top();
        let record = (people, Held { top, share });
        engine.save(engine.blind(Kind::Confirmation, &(people, top).to_wire()), &record);
        self.insert(people, record.1);
    }

    /// Shares are in the order of their tops, so a load does not change which gives a proof.
    fn insert(&mut self, people: (RootId, RootId), held: Held) {
        let shares = self.shares.entry(people).or_default();
        shares.insert(shares.partition_point(|it| it.top < held.top), held);
    }
}

impl Noted {
    fn key(&self, engine: &Engine) -> Option<RecordKey> {
        self.hashes.first().map(|first| engine.blind(Kind::Unconfirmed, first.as_bytes()))
    }

    fn save(&self, engine: &mut Engine) {
        self.key(engine).into_iter().for_each(|key| engine.save(key, self));
    }

    /// Drops what `person`'s share confirms, and says whether anything is left.
    fn drop_confirmed(&mut self, engine: &mut Engine, person: RootId, share: &Share) -> bool {
        let (key, count, about) = (self.key(engine), self.hashes.len(), self.about);
        if group(about).is_none_or(|group| group == person) {
            self.hashes.retain(|hash| !share.has(about.entry(*hash)));
        }
        if self.hashes.len() < count {
            key.into_iter().for_each(|key| engine.delete(key));
            self.save(engine);
            self.hashes.shrink_to_fit();
        }
        !self.hashes.is_empty()
    }
}

/// Whose share has such a document. An approval is in that of every other party.
fn group(about: About) -> Option<RootId> {
    match about {
        About::Approval { .. } | About::Withdrawal { .. } => None,
        About::Contract { worker: person }
        | About::Receipt { requester: person }
        | About::Checkpoint { signer: person } => Some(person),
    }
}
