//! Calls for keeping a mailbox at a relay.

use super::Agent;
use crate::crypto::{Digest, Purpose};
use crate::error::Result;
use crate::event::Event;
use crate::packet::DepositToken;
use crate::time::Timestamp;

impl Agent {
    /// Starts giving contacts a token that admits their packets to this agent's mailbox, and gives
    /// its hash for the relay. Calling it again gives the current token's hash.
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

    fn replace_deposit_token(&mut self) -> DepositToken {
        let token = DepositToken::from_bytes(self.engine.random.draw(Purpose::Key));
        self.engine.own.deposit_token = Some(token);
        self.engine.save_own();
        self.bonds.iter_mut().for_each(|bond| bond.share_deposit_token(&mut self.engine));
        token
    }
}
