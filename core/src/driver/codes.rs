//! Making pairing codes on the relay's channels, and noticing one that was mistyped.

use std::time::Duration;

use super::Answer;
use super::network::{Network, Purpose, parsed};
use super::retry::{Pause, Retry, Wake};
use crate::agent::Agent;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::PairingCode;
use crate::pairing::{PairingId, PairingState};
use crate::relay::{Route, read_relay_answer};
use crate::sorted::SortedMap;
use crate::time::Timestamp;

/// Whoever typed the right words sends the finish at once, and again after five seconds.
const WAIT_FOR_FINISH: Duration = Duration::from_secs(12);

/// A code for the person to read out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OfferedCode {
    /// It lasts 15 minutes and gets one try.
    pub code: PairingCode,
    /// What to pass to `pairing_outcome`.
    pub pairing: PairingId,
}

#[derive(Default)]
pub(super) struct Codes {
    wanted: SortedMap<u64, (Step, Retry)>,
    /// The codes that someone has used, while their finish is awaited.
    used: SortedMap<PairingId, Pause>,
}

enum Step {
    Wanted,
    Asking,
    /// With what the turn that is not yet confirmed has made of it.
    HasChannel(u32, Option<Result<PairingCode>>),
    Ended(Result<PairingCode>),
}

impl Codes {
    pub fn add(&mut self, ticket: u64) {
        self.wanted.insert(ticket, (Step::Wanted, Retry::default()));
    }

    pub fn cancel(&mut self, ticket: u64) {
        self.wanted.remove(&ticket);
    }

    pub fn start(
        &mut self,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
    ) -> Result<()> {
        let now = wake.now;
        for (ticket, (step, retry)) in self.wanted.iter_mut() {
            if matches!(step, Step::Wanted) && retry.is_due(wake) {
                let (purpose, route) = (Purpose::Channel(*ticket), Route::TakeChannel);
                network.start_as_owner(now, agent, purpose, route, Vec::new(), Duration::ZERO)?;
                *step = Step::Asking;
            }
        }
        let statuses = agent.pairings.is_pairing().then(|| agent.pairings()).into_iter().flatten();
        let used = statuses.filter(|status| status.state == PairingState::CodeUsed).map(|status| {
            let pause = self.used.get(&status.id).copied();
            (status.id, pause.unwrap_or(Pause::new(now, WAIT_FOR_FINISH)))
        });
        self.used = used.collect();
        self.used.values().for_each(|pause| _ = wake.after(*pause));
        Ok(())
    }

    pub fn on_answer(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        ticket: u64,
        answer: Answer<'_>,
    ) {
        let Some((step, retry)) = self.wanted.get_mut(&ticket) else { return };
        *step = match parsed(answer, |body| read_relay_answer(200, body).ok()?.channel) {
            Ok(channel) => {
                retry.clear();
                Step::HasChannel(channel, None)
            }
            Err(failure) => {
                retry.note(now, network, failure);
                Step::Wanted
            }
        };
    }

    pub fn apply(&mut self, now: Timestamp, agent: &mut Agent) {
        for (step, _) in self.wanted.values_mut() {
            if let Step::HasChannel(channel, made) = step {
                *made = Some(agent.offer_code(now, Some(*channel)));
            }
        }
    }

    pub fn confirm(&mut self) {
        for (step, _) in self.wanted.values_mut() {
            if let Step::HasChannel(_, made) = step
                && let Some(made) = made.take()
            {
                *step = Step::Ended(made);
            }
        }
    }

    pub fn can_go_on(&self) -> bool {
        self.wanted.values().any(|(step, _)| matches!(step, Step::HasChannel(..)))
    }

    pub fn take(
        &mut self,
        now: Timestamp,
        ticket: u64,
        mailbox: Result<()>,
    ) -> Result<Option<OfferedCode>> {
        let unknown =
            || ErrorCode::INVALID_ARGUMENT.because("no code was asked for with this ticket");
        match self.wanted.remove(&ticket).ok_or_else(unknown)? {
            (Step::Ended(made), _) => made.map(|code| {
                Some(OfferedCode { pairing: PairingId::of_channel(code.channel()), code })
            }),
            (step, retry) => {
                mailbox.and(retry.check(now))?;
                self.wanted.insert(ticket, (step, retry));
                Ok(None)
            }
        }
    }

    pub fn check_not_spent(&self, now: Timestamp, pairing: PairingId) -> Result<()> {
        let is_silent = self.used.get(&pairing).is_some_and(|pause| pause.is_over(now));
        ensure(!is_silent, ErrorCode::CODE_SPENT)
    }
}
