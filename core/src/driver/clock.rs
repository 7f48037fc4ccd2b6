//! Keeping a wrong clock from the agent, since what expires under it stays expired.

use std::time::Duration;

use super::retry::{PATIENCE, Pause, Wake};
use super::{Agenda, Driver};
use crate::agent::Agent;
use crate::crypto::Seed;
use crate::error::{Error, Result};
use crate::store::{Record, StoreKey};
use crate::time::{CLOCK_SLACK, DAY, Timestamp};

/// A server renews its certificate about this long before the end.
const CERTIFICATE_MARGIN: Duration = DAY.saturating_mul(30);

/// What a request to the agent's own relay showed of this machine's clock.
pub(super) enum Witness {
    /// The clocks agree, or nothing is known against this one.
    Agrees,
    Disagrees(Error),
    /// The relay's certificate is not valid by this clock, so one of the two is at fault.
    Certificate(Error),
}

#[derive(Default)]
pub(super) struct Clock {
    /// The time of the last turn in which the agent ran.
    believed: Option<Timestamp>,
    /// Set while the agent does not run.
    pub hold: Option<Hold>,
}

pub(super) enum Hold {
    /// The relay has this long to answer.
    Asking(Pause),
    Disputed(Error),
}

pub(super) fn is_near(one: Timestamp, other: Timestamp) -> bool {
    one <= other + CLOCK_SLACK && other <= one + CLOCK_SLACK
}

impl Driver {
    /// Starts a turn, and says whether to make the application's calls in it. After a start, or a
    /// jump of the clock by over a day, it gives false until the relay has told the time or has had
    /// five seconds to. It refuses with `clock_skew` while the two clocks are over a day apart: fail
    /// the calls with that, and go on with the turn.
    pub fn begin(&mut self, now: Timestamp, agent: &mut Agent) -> Result<bool> {
        let has_jumped = self.clock.believed.is_none_or(|last| !is_near(last, now));
        // An agent that has never had a mailbox cannot ask.
        let can_ask = agent.engine.own.deposit_token.is_some();
        let hold = if has_jumped && can_ask { self.doubt(now, agent) } else { None };
        if let (None, Some(_)) | (Some(Hold::Disputed(_)), None | Some(Hold::Asking(_))) =
            (&self.clock.hold, &hold)
        {
            self.mailbox.catch_up(&mut self.network);
        }
        self.clock.hold = hold;
        match &self.clock.hold {
            None => {
                self.clock.believed = Some(now);
                if agent.unstarted.is_some() {
                    agent.call(now, |_| Ok(()))?;
                }
                Ok(true)
            }
            Some(hold) => {
                self.mailbox.drop_unstored();
                if let Hold::Disputed(error) = hold { Err(error.clone()) } else { Ok(false) }
            }
        }
    }

    /// The end of a turn in which the agent did not run: it only goes on asking the relay.
    pub(super) fn confirm_held(&mut self, now: Timestamp, agent: &mut Agent) -> Result<Agenda> {
        let wake = &mut Wake::new(now);
        wake.at(now + Duration::from_secs(1));
        if let Some(Hold::Disputed(error)) = &self.clock.hold {
            self.sends.refuse(error);
            #[cfg(feature = "bridge")]
            self.bridging.refuse(now, error.code());
        }
        self.mailbox.poll(&mut self.network, wake, agent, true)?;
        let (requests, abandoned, troubles) = self.network.take();
        let (sent, wait) = (self.sends.confirm(now), wake.wait());
        let (events, warnings, discard, renewal_due) = Default::default();
        Ok(Agenda {
            requests,
            abandoned,
            sent,
            events,
            warnings,
            troubles,
            discard,
            renewal_due,
            wait,
        })
    }

    fn doubt(&self, now: Timestamp, agent: &Agent) -> Option<Hold> {
        let is_plausible = || {
            let heard = agent.contacts().into_iter().filter_map(|it| it.last_heard);
            let last = heard.fold(agent.chain().not_before(), Timestamp::max);
            last <= now + CLOCK_SLACK && now <= last + CERTIFICATE_MARGIN
        };
        match (self.network.witness(now), &self.clock.hold) {
            (Some(Witness::Agrees), _) => None,
            (Some(Witness::Certificate(_)), _) if is_plausible() => None,
            (Some(Witness::Disagrees(error) | Witness::Certificate(error)), _) => {
                Some(Hold::Disputed(error.clone()))
            }
            (None, Some(Hold::Asking(pause))) => {
                (!pause.is_over(now)).then_some(Hold::Asking(*pause))
            }
            (None, _) => Some(Hold::Asking(Pause::new(now, PATIENCE))),
        }
    }
}

impl Agent {
    /// As [`load`](Self::load), but nothing expires and no timer is cut before the first call that
    /// takes the time. So the driver's `begin` can first check the clock.
    pub fn load_for_driver(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
    ) -> Result<Self> {
        Self::open(now, seed, store_key, records)
    }
}
