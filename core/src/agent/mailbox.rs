//! Calls for keeping a mailbox at a relay.

use super::Agent;
use crate::crypto::{Digest, Purpose};
use crate::error::Result;
use crate::event::Event;
use crate::packet::DepositToken;
use crate::relay::{RelayUrl, mailbox_address};
use crate::time::Timestamp;

impl Agent {
    /// Makes the token that admits contacts' packets to this agent's mailbox, and starts sending it
    /// to them. Returns its hash, for the relay. Calling this again returns the current token's
    /// hash. A poll calls it for you.
    pub fn open_mailbox(&mut self, now: Timestamp) -> Result<Digest> {
        self.call(now, |agent| {
            let token = agent.engine.own.deposit_token;
            Ok(token.unwrap_or_else(|| agent.replace_deposit_token()).digest())
        })
    }

    /// Every contact holds the same token, so shutting one out takes a new one for the rest.
    pub(super) fn rotate_deposit_token(&mut self) {
        if self.engine.own.deposit_token.is_some() {
            let token_hash = self.replace_deposit_token().digest();
            self.engine.emit(Event::MailboxChanged { token_hash });
        }
    }

    /// The relay that a typed code was made at: this agent's, unless another is named.
    pub(crate) fn relay_of_code(&self, relay: Option<&str>) -> Result<RelayUrl> {
        let Some(relay) = relay else {
            return Ok(RelayUrl::of(self.engine.own.host.chain.address())?.0);
        };
        self.engine.own.host.check_address(&mailbox_address(relay, self.root())?)?;
        RelayUrl::parse(relay)
    }

    pub(crate) fn replace_deposit_token(&mut self) -> DepositToken {
        let token = DepositToken::from_bytes(self.engine.random.draw(Purpose::Key));
        self.engine.own.deposit_token = Some(token);
        self.engine.save_own();
        self.bonds.iter_mut().for_each(|bond| bond.share_deposit_token(&mut self.engine));
        token
    }
}
