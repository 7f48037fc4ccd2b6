//! Everyone is back and attentive, the clocks are right and the faults stop. Both sides must then
//! agree on every state, and everything must arrive or be reported.

use std::time::Duration;

use handfast::*;
use testkit::{DAY, HOUR, MINUTE, SECOND, now};

use super::actions;
use super::ledger::{Check, Excuse, holds};
use super::relays::Weather;
use super::world::{NAMES, World};

/// The pause after each round. What has not settled after the last is wedged.
const PAUSES: [Duration; 5] = [SECOND, MINUTE, HOUR, HOUR, HOUR];
const DAYS_OF_PATIENCE: usize = 12;
/// So many rounds do not count, if mail that a budget holds back is moving in them.
const RATIONED_ROUNDS: usize = 40;
/// The further pauses, in days, for a bond whose pairing was cut short to be given up on both sides.
const DAYS_TO_GIVE_UP: [u32; 8] = [15, 15, 15, 6, 1, 1, 1, 1];
/// A pairing that began longer ago may fairly run out of time first: an invite lasts 14 days.
const PROMISE_LASTS: Duration = DAY.saturating_mul(7);

impl World {
    pub fn reckon(&mut self) {
        self.tell(format_args!(
            "everyone is back{}",
            if self.is_apart { ", one at a time" } else { "" }
        ));
        actions::put_clocks_right(self);
        let crashes = std::mem::take(&mut self.crashes);
        (self.weather, self.is_reckoning) = (Weather::default(), true);
        for (one, other) in self.pairs() {
            self.ledger.between(one, other).promised_at.take_if(|at| *at + PROMISE_LASTS < now());
        }
        // Whoever was away may have lost the mailbox that another's packets wait for.
        self.settle_dealings();
        self.settle(false);

        // Whatever is still wrong shows once there is something to carry.
        self.send_everywhere();
        self.settle(true);
        self.mend_what_was_excused();
        self.settle_dealings();
        self.check_quiet();
        self.check_dealings();
        for (one, other) in self.pairs() {
            for (from, to) in [(one, other), (other, one)] {
                if self.excuse_for(one, other).is_none() || !self.is_open(from, to) {
                    let check = self.check_receipts(from, to);
                    self.enforce(check, from, to);
                }
            }
            if self.check_agreement(one, other).is_ok()
                && self.is_open(one, other)
                && self.is_calm(one, other)
            {
                let pair = self.ledger.between(one, other);
                (pair.excuse, pair.may_end, pair.promised_at) = (None, false, None);
            }
        }
        (self.crashes, self.is_reckoning) = (crashes, false);
    }

    /// A bond that works must stop sending, after whatever was already on its way or falls due.
    fn check_quiet(&mut self) {
        for _ in 0..DAYS_OF_PATIENCE {
            self.ledger.envelopes.clear();
            self.pass(DAY + HOUR);
            self.round();
            let works =
                |(from, to): &&(usize, usize)| self.is_open(*from, *to) && self.is_open(*to, *from);
            if !self.ledger.envelopes.iter().any(|pair| works(&pair)) {
                return;
            }
        }
        self.fail("a bond never falls quiet");
    }

    /// No pairing between the two is under way, which could yet replace their bond.
    fn is_calm(&self, one: usize, other: usize) -> bool {
        let waits = |who: usize, peer| {
            self.hosts[who].agent.pairings().iter().any(|it| it.peer == Some(peer))
        };
        !waits(one, self.root(other)) && !waits(other, self.root(one))
    }

    pub fn pairs(&self) -> Vec<(usize, usize)> {
        (0..self.hosts.len()).flat_map(|other| (0..other).map(move |one| (one, other))).collect()
    }

    pub fn round(&mut self) {
        match self.is_apart {
            true => self.everyone().into_iter().for_each(|who| self.session(&[who], 4 * SECOND)),
            false => self.session(&self.everyone(), 7 * SECOND),
        }
    }

    fn send_everywhere(&mut self) {
        for from in self.everyone() {
            for to in self.everyone() {
                if self.is_open(from, to) {
                    self.wake(from);
                    self.send(from, to, 8, None);
                }
            }
            if self.is_apart {
                self.run(SECOND);
                self.sleep();
            }
        }
        self.round();
    }

    /// Nobody does anything but come online and answer, until no pair has more to settle.
    pub fn settle(&mut self, has_mail: bool) {
        let usual = PAUSES.into_iter().chain([DAY + HOUR; DAYS_OF_PATIENCE]);
        let pauses: Vec<_> = usual.chain(DAYS_TO_GIVE_UP.map(|days| days * DAY + HOUR)).collect();
        // Each pair has its own patience, since a renewal may fall due while another is waited for.
        let mut waits: Vec<_> = self.pairs().into_iter().map(|pair| (pair, 0, 0, 0)).collect();
        loop {
            let mut longest = None;
            for ((one, other), rounds, backlog, spared) in &mut waits {
                let (one, other) = (*one, *other);
                let Err(fault) = self.check_pair(one, other, has_mail) else { continue };
                let rationed = self.rationed_mail(one, other);
                if std::mem::replace(backlog, rationed) != rationed && *spared < RATIONED_ROUNDS {
                    (longest, *spared) = (longest.max(Some(*rounds)), *spared + 1);
                    continue;
                }
                let is_overdue = *rounds == PAUSES.len() + DAYS_OF_PATIENCE;
                if is_overdue && self.may_be_half_made(one, other) {
                    self.count("a wait for half a bond to end");
                } else if is_overdue || *rounds >= pauses.len() {
                    let is_lost =
                        self.excuse_for(one, other).is_none() && self.has_lost_touch(one, other);
                    self.require(is_lost, one, other, fault);
                    self.ledger.between(one, other).excuse_with(Excuse::LostTouch);
                }
                longest = longest.max(Some(*rounds));
                *rounds += 1;
            }
            if longest.is_none() && self.sites.iter().all(|site| site.late.is_empty()) {
                return;
            }
            self.pass(longest.and_then(|rounds| pauses.get(rounds).copied()).unwrap_or(DAY));
            self.round();
        }
    }

    /// How many messages wait for a receiver whose budget lets only a few through in each session.
    pub fn rationed_mail(&self, one: usize, other: usize) -> u32 {
        let waiting = |(from, to)| {
            self.contact(to, from)?.permissions.budget?;
            Some(self.contact(from, to)?.unacknowledged)
        };
        [(one, other), (other, one)].into_iter().filter_map(waiting).sum()
    }

    fn may_be_half_made(&mut self, one: usize, other: usize) -> bool {
        let is_unconfirmed = |(who, other)| {
            self.contact(who, other).is_some_and(|it| it.state == BondState::Unconfirmed)
        };
        let has_half = [(one, other), (other, one)].into_iter().any(is_unconfirmed);
        let pair = self.ledger.between(one, other);
        has_half && pair.may_end && pair.promised_at.is_none()
    }

    fn check_pair(&mut self, one: usize, other: usize, has_mail: bool) -> Check {
        let sides = [(one, other), (other, one)];
        let agreement = self.check_agreement(one, other);
        if self.ledger.between(one, other).promised_at.is_some() {
            holds(
                self.is_open(one, other) && self.is_open(other, one),
                "a pairing made no bond, or half of one",
            )?;
            agreement?;
        }
        if agreement.is_ok() {
            let is_fetching = |(who, from): (usize, usize)| {
                self.hosts[who].disk.unfetched.iter().any(|it| it.0 == from)
            };
            return holds(!sides.into_iter().any(is_fetching), "a download neither ends nor fails");
        }
        // A backup learns what it missed only when there is mail.
        let is_restored = [one, other].iter().any(|it| self.ledger.restored.contains(it));
        if self.excuse_for(one, other).is_none() && (has_mail || !is_restored) {
            return agreement;
        }
        let is_told = |(who, other): (usize, usize)| {
            !self.is_open(who, other) || self.hosts[who].disk.memories[other].is_warned
        };
        holds(!has_mail || sides.into_iter().all(is_told), "a dead bond was not reported")
    }

    fn check_agreement(&self, one: usize, other: usize) -> Check {
        holds(self.is_open(one, other) == self.is_open(other, one), "only one side has a bond")?;
        for (who, other) in [(one, other), (other, one)] {
            let Some(contact) = self.contact(who, other).filter(|_| self.is_open(who, other))
            else {
                break;
            };
            let pin = self.hosts[who].agent.pin(contact.peer).unwrap();
            holds(contact.state == BondState::Active, "a bond never becomes active")?;
            holds(
                pin.leaf_key == self.hosts[other].newest_chain.leaf_key(),
                "a pin is out of date",
            )?;
            holds(contact.reached, "a contact is never reached")?;
            holds(contact.unacknowledged == 0, "both show active, and mail is stuck")?;
        }
        Ok(())
    }

    fn excuse_for(&mut self, one: usize, other: usize) -> Option<Excuse> {
        self.ledger.between(one, other).excuse
    }

    /// One calls an address that the other has left, and hears nothing that would correct it.
    fn has_lost_touch(&self, one: usize, other: usize) -> bool {
        let is_astray = |who: usize, other: usize| {
            let pin = self.hosts[who].agent.pin(self.root(other));
            pin.is_ok_and(|pin| pin.address != *self.hosts[other].newest_chain.address())
        };
        let (first, second) = (is_astray(one, other), is_astray(other, one));
        // Whoever has ended a bond sends no hello and reads none.
        let has_ended = !self.is_open(one, other) || !self.is_open(other, one);
        first && second || (first || second) && has_ended
    }

    /// Whatever went wrong, pairing again must put it right.
    fn mend_what_was_excused(&mut self) {
        let mut has_mended = false;
        for (one, other) in self.pairs() {
            let Some(excuse) = self.excuse_for(one, other) else { continue };
            if self.check_agreement(one, other).is_ok() {
                continue;
            }
            self.count(match excuse {
                Excuse::Forgotten => "excused: a backup from before a pairing",
                Excuse::Blocked => "excused: a block",
                Excuse::LostTouch => "excused: two who lost touch",
            });
            let (maker, guest) = if self.random.bool() { (one, other) } else { (other, one) };
            self.tell(format_args!("{} invites {} again: {excuse:?}", NAMES[maker], NAMES[guest]));
            self.wake(maker);
            actions::invite(self, maker, guest);
            self.sleep();
            has_mended = true;
        }
        if has_mended {
            self.round();
            self.settle(true);
        }
    }

    pub fn enforce(&mut self, check: Check, one: usize, other: usize) {
        self.require(check.is_ok(), one, other, check.err().unwrap_or_default());
    }
}
