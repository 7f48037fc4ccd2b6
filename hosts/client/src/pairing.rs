//! Meeting someone, by a spoken code or by an invite.

use handfast::{
    InviteOptions, PairingId, PairingState, PairingStatus, Proposal, Timestamp, Untrusted,
};

use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::{State, now};
use crate::error::Result;
use crate::host::Host;

impl Client {
    /// Gives `show` a code for the person to read out, and waits until someone has typed it and
    /// both people have approved.
    pub async fn pair(&self, show: impl FnOnce(&str)) -> Result<Contact> {
        let offered = self.host.offer_code().await?;
        show(&offered.code.to_string());
        self.host.paired(offered.pairing).await
    }

    /// Makes a secret link for one person to follow.
    pub async fn invite(&self) -> Result<Invite> {
        let invite =
            self.host.call(|agent, now| agent.create_invite(now, InviteOptions::default()));
        Ok(Invite { host: self.host.clone(), invite: invite.await? })
    }

    /// Pairs by a code or an invite, as the person typed or pasted it.
    pub async fn join(&self, text: &str) -> Result<Contact> {
        self.host.paired(self.host.join(text, None).await?).await
    }

    /// As [`join`](Self::join), for a code that was made at another relay.
    pub async fn join_at(&self, code: &str, relay: &str) -> Result<Contact> {
        self.host.paired(self.host.join(code, Some(relay)).await?).await
    }

    /// The codes, invites and pairings that wait for someone.
    pub async fn pairings(&self) -> Result<Vec<Pairing>> {
        let all = self.host.read(|agent| Ok(agent.pairings())).await?;
        Ok(all.into_iter().map(|status| Pairing { host: self.host.clone(), status }).collect())
    }
}

impl Host {
    /// Makes a pairing code on a channel of the agent's relay.
    pub async fn offer_code(&self) -> Result<handfast::driver::OfferedCode> {
        let ticket = self.wait_for(|state| Ok(Some(state.driver.ask_for_code()))).await?;
        self.wait_for(move |state| state.driver.take_code(now(), ticket)).await
    }

    /// Starts to pair by a code or an invite. `relay` is where a code was made, if not here.
    pub async fn join(&self, text: &str, relay: Option<&str>) -> Result<PairingId> {
        let (text, relay) = (text.to_owned(), relay.map(String::from));
        self.call(move |agent, now| agent.join(now, &text, relay.as_deref(), Proposal::default()))
            .await
    }

    /// Waits until a pairing has made a contact. If it fails, the error says why.
    pub async fn paired(&self, pairing: PairingId) -> Result<Contact> {
        let status = self.wait_for(move |State { agent, driver, .. }| {
            driver.pairing_outcome(now(), agent, pairing)?.map(|it| agent.contact(it)).transpose()
        });
        Ok(Contact::new(self, status.await?))
    }
}

/// A secret link that lets one person ask to pair.
#[derive(Clone, Debug)]
pub struct Invite {
    host: Host,
    invite: handfast::Invite,
}

impl Invite {
    /// What to give them.
    pub fn link(&self) -> &str {
        &self.invite.link
    }

    /// When it stops working.
    pub fn expires_at(&self) -> Timestamp {
        self.invite.expires_at
    }

    /// Waits until someone has followed it and both people have approved.
    pub async fn joined(&self) -> Result<Contact> {
        self.host.paired(self.invite.id.into()).await
    }

    /// Ends it at once.
    pub async fn revoke(&self) -> Result<()> {
        let id = self.invite.id;
        self.host.call(move |agent, now| agent.revoke_invite(now, id)).await
    }
}

/// A code, an invite or a pairing that waits for someone.
#[derive(Clone, Debug)]
pub struct Pairing {
    host: Host,
    status: PairingStatus,
}

impl Pairing {
    /// What it waited for when it was listed.
    pub fn state(&self) -> PairingState {
        self.status.state
    }

    /// What the other person calls themselves, once that is known.
    pub fn name(&self) -> Option<&Untrusted> {
        self.status.name.as_ref()
    }

    /// Waits until it has made a contact. If it fails, the error says why.
    pub async fn wait(&self) -> Result<Contact> {
        self.host.paired(self.status.id).await
    }

    /// Ends it, with its code or invite.
    pub async fn cancel(&self) -> Result<()> {
        let id = self.status.id;
        self.host.call(move |agent, now| agent.cancel_pairing(now, id)).await
    }
}
