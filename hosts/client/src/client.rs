//! The application's handle on its agent.

use handfast::{PendingItem, RootId, UntrustedText};
use tokio::sync::broadcast;

use crate::engine::Command;
use crate::error::{Error, Result};
use crate::host::Host;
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

    /// What waits for the person's answer.
    pub async fn questions(&self) -> Result<Vec<PendingItem>> {
        self.host.read(|agent| Ok(agent.pending_items())).await
    }

    /// Puts the questions that were left for later to the approver again.
    pub fn ask_again(&self) {
        self.host.act(|state| {
            state.agent.pending_items().iter().for_each(|it| state.driver.ask_again(it.item));
        });
    }

    /// Has the approver certify a new key for this agent now. The client asks for that by itself
    /// before the certificate ends.
    pub async fn renew(&self) -> Result<()> {
        self.host.ask(|reply| Command::Act(Box::new(|it| it.renewals.push(Some(reply))))).await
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
}
