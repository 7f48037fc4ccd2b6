//! Calls for meeting someone.

use super::Agent;
use crate::error::Result;
use crate::handshake::{PairingCode, Proposal};
use crate::identity::RootId;
use crate::pairing::{Invite, InviteId, InviteOptions, InviteStatus, PairingId, PairingStatus};
use crate::time::Timestamp;

impl Agent {
    /// Makes a pairing code for the person to read out. It lasts 15 minutes and can be tried once.
    /// Give the `channel` number if the relay hands them out; otherwise it is a random number up to
    /// 999.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, now);
    /// println!("Read this out: {}", alice.offer_code(now, None)?);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn offer_code(&mut self, now: Timestamp, channel: Option<u32>) -> Result<PairingCode> {
        self.call(now, |agent| agent.pairings.offer(&mut agent.engine, channel))
    }

    /// Starts pairing with whoever read out `code`.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, bob, now);
    /// let heard = alice.offer_code(now, None)?.to_string();
    /// bob.enter_code(now, &heard.parse()?, Proposal::default())?;
    /// assert!(settle(&mut alice, &mut bob).contains(&Event::Bonded { peer: alice.root() }));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn enter_code(
        &mut self,
        now: Timestamp,
        code: &PairingCode,
        proposal: Proposal,
    ) -> Result<()> {
        self.call(now, |agent| agent.pairings.enter(&mut agent.engine, code, proposal).map(drop))
    }

    /// Makes a secret link. Whoever follows it still needs the person's approval.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, now);
    /// let invite = alice.create_invite(now, InviteOptions { uses: 5, ..Default::default() })?;
    /// println!("Send this to five people: {}", invite.link);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn create_invite(&mut self, now: Timestamp, options: InviteOptions) -> Result<Invite> {
        self.call(now, |agent| agent.pairings.invite(&mut agent.engine, options))
    }

    /// The invites that still admit someone, the first to expire first.
    pub fn invites(&self) -> Vec<InviteStatus> {
        self.pairings.invites()
    }

    /// Ends an invite at once, and turns away its guests who are not yet approved.
    pub fn revoke_invite(&mut self, now: Timestamp, invite: InviteId) -> Result<()> {
        self.call(now, |agent| agent.pairings.revoke_invite(&mut agent.engine, invite))
    }

    /// This agent's card: a public link by which strangers can ask to pair. It works only while the
    /// policy has `accept_requests`.
    pub fn card(&self) -> String {
        self.pairings.card(&self.engine)
    }

    /// Makes a new card. The old one stops working, and its guests who are not yet approved are
    /// turned away.
    pub fn replace_card(&mut self, now: Timestamp) -> Result<String> {
        self.call(now, |agent| {
            agent.pairings.replace_card(&mut agent.engine);
            Ok(agent.card())
        })
    }

    /// Starts pairing with the owner of the invite or card that is somewhere in `link`.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, bob, now);
    /// let link = alice.create_invite(now, InviteOptions::default())?.link;
    /// bob.follow_link(now, &link, Proposal::default())?;
    /// assert!(settle(&mut alice, &mut bob).contains(&Event::Bonded { peer: alice.root() }));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn follow_link(&mut self, now: Timestamp, link: &str, proposal: Proposal) -> Result<()> {
        self.call(now, |agent| {
            agent.pairings.visit(&mut agent.engine, &agent.bonds, link, proposal).map(drop)
        })
    }

    /// Starts pairing by whatever the person typed or pasted: a code, an invite or a card. Give the
    /// `relay` at which a code was made, if it is not this agent's. A driver then calls it there.
    pub fn join(
        &mut self,
        now: Timestamp,
        text: &str,
        relay: Option<&str>,
        proposal: Proposal,
    ) -> Result<PairingId> {
        self.call(now, |agent| {
            let relay =
                relay.map(|it| agent.relay_of_code(Some(it)).map(|it| it.url())).transpose()?;
            agent.pairings.join(&mut agent.engine, &agent.bonds, text, relay, proposal)
        })
    }

    /// The codes, invites and pairings that wait for someone.
    pub fn pairings(&self) -> Vec<PairingStatus> {
        self.pairings.statuses()
    }

    /// The new contact, or none while the pairing waits. One that failed refuses with the reason.
    /// The last 64 outcomes are kept.
    pub fn pairing_outcome(&self, pairing: PairingId) -> Result<Option<RootId>> {
        self.pairings.outcome(pairing)
    }

    /// Ends a pairing, with its code or invite. One that has ended is left as it is.
    pub fn cancel_pairing(&mut self, now: Timestamp, pairing: PairingId) -> Result<()> {
        self.call(now, |agent| {
            agent.pairings.cancel(&mut agent.engine, pairing);
            Ok(())
        })
    }
}
