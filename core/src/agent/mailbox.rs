//! Calls for keeping a mailbox at a relay.

use super::Agent;
use crate::bond::BondState;
use crate::crypto::{Digest, Purpose};
use crate::error::{ErrorCode, Result};
use crate::event::Event;
use crate::grant::{HttpHeader, HttpRequest};
use crate::packet::{DepositToken, Destination, Packet};
use crate::relay::{Errand, PollBody, RelayUrl, Route, mailbox_address};
use crate::time::Timestamp;
use crate::wire::Codec;

impl Agent {
    /// The HTTP request for an errand. Commit, send it once, and pass the response to
    /// [`read_relay_answer`](crate::relay::read_relay_answer).
    ///
    /// A peer chooses where its packets go, so follow no redirect, and dial only public addresses.
    pub fn relay_request(&mut self, now: Timestamp, errand: Errand) -> Result<HttpRequest> {
        let (site, name) = RelayUrl::of(self.engine.own.host.chain.address())?;
        let (route, body) = match errand {
            Errand::Poll { cursor, wait } => {
                let (chain, token_hash) = (self.chain(), self.open_mailbox(now)?);
                (Route::Poll(name), PollBody { chain, token_hash, cursor, wait }.to_wire())
            }
            Errand::TakeChannel => (Route::TakeChannel(name), Vec::new()),
            Errand::Upload { sealed } => (Route::Upload(name, Digest::of(&sealed)), sealed),
            Errand::Download { peer, hash } => {
                let (site, name) = RelayUrl::of(&self.bonds.open(peer)?.pin().address)?;
                if self.contact(peer)?.state == BondState::Moving {
                    return Err(ErrorCode::NOT_PERMITTED.because("the new address is not approved"));
                }
                return Ok(site.request(Route::Download(name, hash), Vec::new()));
            }
            Errand::Deposit { packet: Packet { to, bytes }, code_relay } => match to {
                Destination::CodeUser { channel } => (Route::Reply(name, channel), bytes),
                Destination::CodeMaker { channel } => {
                    let site = code_relay.map_or(Ok(site), |relay| self.other_relay(&relay))?;
                    return Ok(site.request(Route::Call(channel), bytes));
                }
                Destination::Mailbox { address, token } => {
                    self.engine.own.host.check_address(&address)?;
                    let (site, name) = RelayUrl::of(&address)?;
                    let mut request = site.request(Route::Deposit(name), bytes);
                    request.headers.extend(token.map(|token| HttpHeader {
                        name: "Authorization".into(),
                        value: format!("Bearer {token}"),
                    }));
                    return Ok(request);
                }
            },
        };
        let id = self.engine.random.draw(Purpose::Document);
        site.request(route, body).proven(now, id, &self.engine.own.host.key, None)
    }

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

    fn other_relay(&self, relay: &str) -> Result<RelayUrl> {
        self.engine.own.host.check_address(&mailbox_address(relay, self.root())?)?;
        RelayUrl::parse(relay)
    }

    fn replace_deposit_token(&mut self) -> DepositToken {
        let token = DepositToken::from_bytes(self.engine.random.draw(Purpose::Key));
        self.engine.own.deposit_token = Some(token);
        self.engine.save_own();
        self.bonds.iter_mut().for_each(|bond| bond.share_deposit_token(&mut self.engine));
        token
    }
}
