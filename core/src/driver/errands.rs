//! Single requests to a relay, for a host that has no driver.

use crate::agent::Agent;
use crate::bond::BondState;
use crate::crypto::{Digest, Purpose};
use crate::error::{ErrorCode, Result};
use crate::grant::HttpRequest;
use crate::identity::RootId;
use crate::packet::{Destination, Packet};
use crate::relay::{Errand, PollBody, RelayUrl, Route, with_token};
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
            Errand::DeleteArtifact { hash } => (Route::DeleteArtifact(name, hash), Vec::new()),
            Errand::Download { peer, hash } => return Ok(self.download(peer, hash)?.1),
            Errand::Deposit { packet: Packet { to, bytes }, code_relay } => match to {
                Destination::CodeUser { channel } => (Route::Reply(name, channel), bytes),
                Destination::CodeMaker { channel } => {
                    let site = self.relay_of_code(code_relay.as_deref())?;
                    return Ok(site.request(Route::Call(channel), bytes));
                }
                Destination::Mailbox { address, token } => {
                    self.engine.own.host.check_address(&address)?;
                    let (site, name) = RelayUrl::of(&address)?;
                    return Ok(with_token(site.request(Route::Deposit(name), bytes), token));
                }
            },
        };
        let id = self.engine.random.draw(Purpose::Document);
        site.request(route, body).proven(now, id, &self.engine.own.host.key, None)
    }

    pub(super) fn download(
        &mut self,
        peer: RootId,
        hash: Digest,
    ) -> Result<(RelayUrl, HttpRequest)> {
        let bond = self.bonds.open(peer)?;
        let ((site, name), token) = (RelayUrl::of(&bond.pin().address)?, bond.deposit_token());
        if self.contact(peer)?.state == BondState::Moving {
            return Err(ErrorCode::NOT_PERMITTED.because("the new address is not approved"));
        }
        let request = with_token(site.request(Route::Download(name, hash), Vec::new()), token);
        Ok((site, request))
    }
}
