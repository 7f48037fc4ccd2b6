//! Knowing a contact again under a new root, as in `spec/recovery.md`.

use std::time::Duration;

use super::Pairings;
use super::attempt::{Attempt, Origin};
use crate::audit::AuditAct;
use crate::bond::Bonds;
use crate::document::Object;
use crate::engine::{Dated, Engine, Pinned, Signal};
use crate::error::{ErrorCode, Result, ensure};
use crate::event::{Event, PairingFailure};
use crate::identity::{Commitment, RootId};
use crate::time::{MINUTE, Timestamp};
use crate::wire::{Codec, Reader, codec};

/// As far as a new leaf's start allows a clock to be ahead.
const CLOCK_SLACK: Duration = MINUTE.saturating_mul(60);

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
        let (asked, action, details) = match commitment.as_ref().map(|it| (it, former(engine, it)))
        {
            Some((shown, Some(former))) => {
                let details = dates(engine, former, shown).with("former", &former);
                (Asked::Succeed, "succeed", details.with("blocked", &bonds.is_blocked(former)))
            }
            Some((shown, None)) if date(engine, shown.root(), shown, false).is_some() => {
                (Asked::Settle, "settle", dates(engine, shown.root(), shown))
            }
            _ => (Asked::Pair, "pair", Object::new()),
        };
        (Self { commitment, asked }, action, details)
    }

    /// Pins the commitment, as its pairing makes or keeps the bond.
    pub fn adopt(&self, engine: &mut Engine, is_approved: bool) {
        let Some(shown) = self.commitment.clone() else { return };
        if self.asked == Asked::Pair || !is_approved {
            return engine.see_commitment(Some(&shown));
        }
        let peer = shown.root();
        let former = former(engine, &shown).filter(|_| self.asked == Asked::Succeed);
        let since = date(engine, former.unwrap_or(peer), &shown, true).unwrap_or(engine.now);
        engine.pin_commitment(Pinned::new(Dated { commitment: shown.clone(), since }, None));
        let followed = former.and_then(|former| engine.commitments.get(former)?.find(&shown, true));
        if let Some((former, followed)) = former.zip(followed.cloned()) {
            engine.pin_commitment(Pinned::new(followed, Some(shown)));
            engine.log(&AuditAct::Succession { root: peer, former });
            engine.emit(Event::Recovered { peer, former });
            if let Some(name) = engine.names.given.get(&former).cloned() {
                engine.give_name(peer, name);
            }
            engine.signal(Signal::Succeeded { former, peer });
        }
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
    if shown.recovered_at() > Some(engine.now + CLOCK_SLACK) {
        return Err(ErrorCode::LEAF_NOT_YET_VALID.because("the recovery is dated in the future"));
    }
    let is_unwelcome = || former(engine, shown).is_some_and(|former| bonds.is_blocked(former));
    ensure(!(origin.is_guest_of(None) && is_unwelcome()), ErrorCode::BLOCKED)
}

fn check_not_left(engine: &Engine, peer: RootId, shown: Option<&Commitment>) -> Result<()> {
    engine.commitments.check_not_retired(peer)?;
    let is_latest = |shown| engine.commitments.kin(shown).iter().all(|it| shown.follows(it));
    ensure(shown.is_none_or(is_latest), ErrorCode::ROOT_RETIRED)
}

/// The contact whose place the root of `shown` would take.
fn former(engine: &Engine, shown: &Commitment) -> Option<RootId> {
    // A root that took up its phrase follows none, so most pairings need no search.
    shown.recovered_at()?;
    let kin = engine.commitments.kin(shown).into_iter().rev();
    let live = kin.filter(|it| shown.follows(it) && !engine.commitments.is_retired(it.root()));
    live.max_by_key(|it| it.recovered_at()).map(Commitment::root).filter(|it| *it != engine.root())
}

/// Since when `root` has had the phrase of `shown`, or another.
fn date(engine: &Engine, root: RootId, shown: &Commitment, is_same: bool) -> Option<Timestamp> {
    Some(engine.commitments.get(root)?.find(shown, is_same)?.since.min(engine.now))
}

fn dates(engine: &Engine, root: RootId, shown: &Commitment) -> Object {
    Object::new()
        .with("since", &date(engine, root, shown, true).unwrap_or(engine.now))
        .with("other_since", &date(engine, root, shown, false).unwrap_or_default())
}
