//! Undoing what a fast clock left in the store, once the clock is right.

use std::time::Duration;

use super::channels::is_too_late;
use super::tables::{Cleanup, Key, Mailbox};
use super::{BYTES_PER_SWEEP, CLEANUPS_PER_SWEEP, Transaction};
use crate::error::Result;
use crate::grant::is_floor_wrong;
use crate::relay::MailboxName;
use crate::time::{DAY, MINUTE, Timestamp};

/// Clients put up with this much difference before they use the relay's clock.
const SKEW: Duration = Duration::from_secs(30);

/// How far sweeps have come in the pass over later cleanups that follows a start, or a step back of
/// the clock. Start with the default.
#[derive(Clone, Copy, Default)]
pub struct Rewinding {
    latest: Timestamp,
    reached: Option<Key>,
    is_done: bool,
}

impl Rewinding {
    pub(super) fn at(self, now: Timestamp) -> Self {
        let pass = if now + MINUTE < self.latest { Self::default() } else { self };
        Self { latest: pass.latest.max(now), ..pass }
    }
}

impl Transaction<'_> {
    /// No proof that ends by this time is fresh.
    pub fn floor(&mut self) -> Result<Timestamp> {
        let now = self.now;
        if is_floor_wrong(self.tables.totals()?.floor, now) {
            self.tables.change_totals(|totals| {
                totals.floor = now + SKEW;
                Ok(())
            })?;
        }
        Ok(self.tables.totals()?.floor)
    }

    pub fn rewind(&mut self, pass: &mut Rewinding) -> Result<()> {
        self.floor()?;
        for _ in 0..CLEANUPS_PER_SWEEP {
            if !pass.is_done {
                pass.reached = self.tables.later_cleanup(pass.reached, self.now)?;
            }
            let Some(key @ Key::Due { at, cleanup }) = pass.reached else {
                pass.is_done = true;
                break;
            };
            let (ahead, retention) = (at.since(self.now), self.limits.retention);
            match cleanup {
                Cleanup::ForgetProof { .. } if ahead > MINUTE * 5 => {}
                Cleanup::CloseChannel { number } if is_too_late(at, self.now) => {
                    self.tables.delete(Key::Channel { number });
                }
                Cleanup::TidyMailbox { name } if ahead > DAY => self.tidy(name)?,
                Cleanup::DropArtifact { name, hash } if ahead > retention => {
                    let kept = self.kept(name, hash)?;
                    if self.open(name)?.is_none() {
                        continue;
                    }
                    if let Some(size) = self.artifact_size(name, hash, kept)? {
                        self.keep_artifact(name, hash, size);
                    }
                }
                _ => continue,
            }
            self.tables.delete(key);
            if self.shifted >= BYTES_PER_SWEEP {
                break;
            }
        }
        Ok(())
    }

    /// A packet's number is also its age, so numbers from the future would keep it too long.
    pub fn rewind_mailbox(&mut self, name: MailboxName, mailbox: &mut Mailbox) -> Result<()> {
        mailbox.polled_at = mailbox.polled_at.min(self.now);
        if mailbox.used.last_number <= (self.now + DAY).as_millis() {
            return Ok(());
        }
        let (mut previous, mut last) = (self.now.as_millis(), self.now.as_millis());
        // A new number is never above the old one, so none takes a place that is yet to be left.
        while let Some((number, held)) = self.tables.packet_after(name, previous)? {
            (previous, last) = (number, last + 1);
            self.shifted += held.packet.as_bytes().len();
            self.tables.delete(Key::Packet { name, number });
            self.tables.put(Key::Packet { name, number: last }, &held);
        }
        mailbox.used.last_number = last;
        Ok(())
    }
}
