//! The confirmations that an agent holds: its own person's, and those that contacts passed on.

use crate::bond::{Bonds, Layer};
use crate::consent::confirmed::{About, Share};
use crate::crypto::Digest;
use crate::engine::{Engine, Signal};
use crate::error::{Result, within};
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::wire::Codec;

const MAX_SHARES: usize = 1024;
const MAX_ENTRIES: usize = 1 << 17;

/// By who signed, and then by whom the share concerns.
#[derive(Default)]
pub(crate) struct Confirmations(SortedMap<(RootId, RootId), Vec<Share>>);

impl Confirmations {
    pub fn load(&mut self, engine: &Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        let (people, share): ((RootId, RootId), Share) = Codec::from_wire(plain)?;
        engine.check_name(key, &name(people, &share))?;
        // A former host may have written it.
        share.check(people.0)?;
        self.insert(people, share);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
            self.keep(engine, people, share);
        }
    }

    pub fn on_content(&mut self, engine: &mut Engine, peer: RootId, body: &[u8]) -> Result<()> {
        let (share, people) = (Share::from_wire(body)?, (peer, engine.root()));
        share.check(peer)?;
        if self.holds(people, &share) {
            return Ok(());
        }
        let shares = || self.between(people).iter().chain([&share]);
        within(shares().count(), MAX_SHARES)?;
        within(shares().map(|it| it.entries.hashes().len()).sum(), MAX_ENTRIES)?;
        self.keep(engine, people, share);
        Ok(())
    }

    /// A share may have found no bond, or been lost with an earlier one.
    pub fn on_signal(&self, engine: &mut Engine, bonds: &mut Bonds, signal: &Signal) {
        if let Signal::BondOpened { peer } = *signal {
            for share in self.between((engine.root(), peer)) {
                bonds.tell(engine, peer, Layer::Confirmation, share);
            }
        }
    }

    /// The `document` with its proof, if one is held.
    pub fn prove(&self, signer: RootId, about: About, document: &str) -> Option<String> {
        let (first, last) = match about {
            About::Approval { .. } => (RootId::from_bytes([0; 32]), RootId::from_bytes([255; 32])),
            About::Contract { worker: person }
            | About::Receipt { requester: person }
            | About::Checkpoint { signer: person } => (person, person),
        };
        let mut shares =
            self.0.range((signer, first)..=(signer, last)).flat_map(|it| it.1).peekable();
        shares.peek()?;
        let entry = about.entry(Digest::of(document.as_bytes()));
        shares.find_map(|share| share.prove(document, entry))
    }

    fn between(&self, people: (RootId, RootId)) -> &[Share] {
        self.0.get(&people).map_or(&[], Vec::as_slice)
    }

    fn holds(&self, people: (RootId, RootId), share: &Share) -> bool {
        self.between(people).iter().any(|held| held.entries.top() == share.entries.top())
    }

    fn keep(&mut self, engine: &mut Engine, people: (RootId, RootId), share: Share) {
        let record = (people, share);
        engine.save(engine.blind(Kind::Confirmation, &name(people, &record.1)), &record);
        self.insert(people, record.1);
    }

    /// Shares are in the order of their tops, so a load does not change which gives a proof.
    fn insert(&mut self, people: (RootId, RootId), share: Share) {
        let shares = self.0.entry(people).or_default();
        shares.insert(shares.partition_point(|it| it.entries.top() < share.entries.top()), share);
    }
}

fn name(people: (RootId, RootId), share: &Share) -> Vec<u8> {
    (people, share.entries.top()).to_wire()
}
