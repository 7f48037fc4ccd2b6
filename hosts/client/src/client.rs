//! The application's handle on its agent.

use handfast::{Agent, ErrorCode, ItemId, OpenQuestion, RootId, Timestamp, UntrustedText};
use tokio::sync::broadcast;

use crate::approver::Errand;
use crate::engine::{Command, Reply, State, now};
use crate::error::{Error, Result};
use crate::host::{Host, Pending, is_waiting};
use crate::reports::Report;

/// One person's agent, from [`connect`](crate::connect). Clones share it.
///
/// It runs in the background until [`close`](Self::close). Dropping a future abandons nothing:
/// pairings, agreements and tasks can be listed and awaited again, also after a restart.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) host: Host,
}

impl From<Host> for Client {
    fn from(host: Host) -> Self {
        Self { host }
    }
}

impl Client {
    /// The identity of the person that it acts for.
    pub fn root(&self) -> RootId {
        self.host.shared.root
    }

    /// The name that contacts see.
    pub fn name(&self) -> &UntrustedText {
        &self.host.shared.name
    }

    /// What waits for the person's answer, each with its text. That can hold a contact's words.
    pub async fn questions(&self) -> Result<Vec<OpenQuestion>> {
        self.host.read(|agent| Ok(agent.questions())).await
    }

    /// Puts all to the approver again that the person could still answer: what they left for later,
    /// and a contact's new address that they declined.
    pub async fn ask_again(&self) -> Result<()> {
        self.host.call_on(|State { agent, driver, .. }| driver.review(now(), agent)).await
    }

    /// Has the approver certify a new key for this agent now. The client asks for that by itself
    /// before the certificate ends.
    pub async fn renew(&self) -> Result<()> {
        self.errand(|reply| Errand::Renew(None, reply)).await
    }

    /// Moves this agent's mailbox to another relay, if the person approves, and tells every contact.
    pub async fn change_relay(&self, relay: &str) -> Result<()> {
        self.errand(|reply| Errand::Renew(Some(relay.into()), reply)).await
    }

    /// Asks the person to confirm what this agent signed, so that it verifies for ever, and says
    /// whether they did. The client asks by itself at each renewal, move and export.
    pub async fn confirm(&self) -> Result<bool> {
        self.errand(Errand::Confirm).await
    }

    /// What happens from now on besides messages, and each trouble with a relay.
    pub fn events(&self) -> broadcast::Receiver<Report> {
        self.host.shared.reports.upgrade().unwrap_or_else(|| broadcast::Sender::new(1)).subscribe()
    }

    /// Sends what is queued, and stops. What cannot leave now is logged, and leaves the next time.
    pub async fn close(&self) -> Result<()> {
        match self.host.finish().await {
            Err(Error::Refused(obstacle)) if self.host.failure().is_none() => {
                log::warn!("what is stored leaves with the next connection: {obstacle}");
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Makes a call that may ask the person something, and waits for their answer. A no is an error.
    pub(crate) async fn ask_person(
        host: &Host,
        call: impl FnMut(&mut Agent, Timestamp) -> handfast::Result<Option<ItemId>> + Send + 'static,
    ) -> Result<()> {
        let Some(item) = host.call(call).await? else { return Ok(()) };
        host.until(move |agent| match agent.was_declined(item) {
            true => Err(ErrorCode::DECLINED.because("the person did not approve")),
            false => Ok((!is_waiting(agent, item)).then_some(())),
        })
        .await
    }

    pub(crate) fn errand<T>(&self, errand: impl FnOnce(Reply<T>) -> Errand) -> Pending<T> {
        self.host.ask(|reply| {
            let errand = errand(reply);
            Command::Act(Box::new(|state| state.errands.push_back(errand)))
        })
    }
}
