//! Knowing a contact again under a new root, as in `spec/recovery.md`.

use super::Pairings;
use super::attempt::{Attempt, Origin};
use crate::audit::AuditAct;
use crate::bond::Bonds;
use crate::document::Object;
use crate::engine::{Dated, Engine, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::{Event, PairingFailure};
use crate::identity::{Commitment, RootId};
use crate::time::Timestamp;
use crate::wire::{Codec, Reader, codec};

/// A peer's commitment, and what the prompt made of it.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Shown {
    commitment: Option<Commitment>,
    asked: Asked,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Asked {
    #[default]
    Pair,
    Settle,
    Succeed,
}

codec!(enum Asked { 0 => Pair, 1 => Settle, 2 => Succeed });

/// It ends its record, and takes no room if there is no commitment.
impl Codec for Shown {
    fn put(&self, out: &mut Vec<u8>) {
        if let Some(commitment) = &self.commitment {
            commitment.put(out);
            self.asked.put(out);
        }
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        if reader.remaining() == 0 {
            return Ok(Self::default());
        }
        Ok(Self { commitment: Some(reader.get()?), asked: reader.get()? })
    }
}

impl Shown {
    /// Also gives the prompt's action, and the details that it has beyond those of any pairing.
    pub fn judge(
        engine: &Engine,
        bonds: &Bonds,
        commitment: Option<Commitment>,
    ) -> (Self, &'static str, Object) {
        let ask = |shown: &Commitment| {
            let followed = followed(engine, shown);
            let former = followed.as_ref().map(|(_, former)| *former);
            let pinned = engine.commitments.get(former.unwrap_or(shown.root()))?;
            let other = pinned.other_than(shown).map(|it| it.since.min(engine.now));
            let details = Object::new()
                .with("since", &since(engine, shown, followed.as_ref().map(|it| &it.0)))
                .with("other_since", &other.unwrap_or_default());
            let Some(former) = former else {
                return other.map(|_| (Asked::Settle, "settle", details));
            };
            let is_trusted = pinned.trusted.commitment.has_phrase_of(shown);
            let details =
                details.with("former", &former).with("blocked", &bonds.is_blocked(former));
            Some((Asked::Succeed, if is_trusted { "succeed" } else { "claim" }, details))
        };
        let (asked, action, details) =
            commitment.as_ref().and_then(ask).unwrap_or((Asked::Pair, "pair", Object::new()));
        (Self { commitment, asked }, action, details)
    }

    /// Pins the commitment, as its pairing makes or keeps the bond.
    pub fn adopt(&self, engine: &mut Engine, is_approved: bool) {
        let Some(shown) = &self.commitment else { return };
        if self.asked == Asked::Pair || !is_approved {
            return engine.see_commitment(Some(shown));
        }
        let followed = followed(engine, shown).filter(|_| self.asked == Asked::Succeed);
        let since = since(engine, shown, followed.as_ref().map(|it| &it.0));
        engine.trust_commitment(Dated { commitment: shown.clone(), since });
        let (Some((followed, former)), peer) = (followed, shown.root()) else { return };
        engine.trust_commitment(followed);
        engine.retire_root(former, peer);
        engine.log(&AuditAct::Succession { root: peer, former });
        engine.emit(Event::Recovered { peer, former });
        if let Some(name) = engine.names.given.get(&former).cloned() {
            engine.give_name(peer, name);
        }
        engine.signal(Signal::Succeeded { former, peer });
    }
}

impl Pairings {
    /// Ends the pairings with roots that a succession has left behind.
    pub fn on_succeeded(&mut self, engine: &mut Engine) {
        let ids = self.ids(&|it: &Attempt| {
            let shown = it.shown.commitment.as_ref();
            it.peer().is_some_and(|peer| check_not_left(engine, peer, shown).is_err())
        });
        self.turn_away(engine, &|it| ids.contains(&it.id), PairingFailure::Cancelled);
    }
}

/// Refuses a peer whom the person is not to be asked about.
pub(super) fn check_not_barred(
    engine: &Engine,
    bonds: &Bonds,
    origin: &Origin,
    peer: RootId,
    shown: Option<&Commitment>,
) -> Result<()> {
    check_not_left(engine, peer, shown)?;
    ensure(!bonds.is_blocked(peer), ErrorCode::BLOCKED)?;
    let Some(shown) = shown else { return Ok(()) };
    let own = &engine.own.host.commitment;
    ensure(!own.iter().any(|own| shown.follows(own)), ErrorCode::OWN_ROOT)?;
    if shown.is_ahead_of(engine.now) {
        return Err(ErrorCode::LEAF_NOT_YET_VALID.because("the recovery is dated in the future"));
    }
    let is_unwelcome =
        || followed(engine, shown).is_some_and(|(_, former)| bonds.is_blocked(former));
    ensure(!(origin.is_guest_of(None) && is_unwelcome()), ErrorCode::BLOCKED)
}

fn check_not_left(engine: &Engine, peer: RootId, shown: Option<&Commitment>) -> Result<()> {
    engine.commitments.check_not_retired(peer)?;
    let is_latest = |shown: &Commitment| {
        engine.commitments.kin(shown).iter().all(|it| shown.follows(&it.commitment))
    };
    ensure(shown.is_none_or(is_latest), ErrorCode::ROOT_RETIRED)
}

/// The commitment that `shown` follows, and the contact whose place its root would take.
fn followed(engine: &Engine, shown: &Commitment) -> Option<(Dated, RootId)> {
    // A root that took up its phrase follows none, so most pairings need no search.
    shown.recovered_at()?;
    let kin = engine.commitments.kin(shown).into_iter().rev();
    let earlier = kin.filter(|it| shown.follows(&it.commitment));
    let followed = earlier.max_by_key(|it| it.commitment.recovered_at())?;
    let former = engine.commitments.latest(followed.commitment.root());
    (former != shown.root() && former != engine.root()).then(|| (followed.clone(), former))
}

/// When this agent first saw the phrase of `shown`.
fn since(engine: &Engine, shown: &Commitment, followed: Option<&Dated>) -> Timestamp {
    let own = engine.commitments.get(shown.root()).into_iter().flat_map(|it| it.all());
    let seen = followed.into_iter().chain(own).find(|it| it.commitment.has_phrase_of(shown));
    seen.map_or(engine.now, |it| it.since.min(engine.now))
}
