//! Sharing an HTTP service with a contact, and reaching one of theirs. `docs/sharing.md` is the guide.

mod exchange;
mod reaching;
mod serving;

use std::time::Duration;

use handfast::{ErrorCode, Share, ShareOptions, SharedService};

use self::exchange::Ticket;
pub use self::reaching::{LocalUrl, ReachOptions};
use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::now;
use crate::error::Result;

impl Client {
    /// What the person shares, by contact and then by name.
    pub async fn shares(&self) -> Result<Vec<Share>> {
        self.host.read(|agent| Ok(agent.shares())).await
    }
}

impl Contact {
    /// Lets them call the HTTP service at `options.address`, for as long as this client runs. The
    /// person is asked the first time, and a no is `declined`.
    pub async fn share(&self, service: &str, options: ShareOptions) -> Result<()> {
        let (peer, name) = (self.root(), service.to_owned());
        let no_address = ErrorCode::INVALID_ARGUMENT.because("give the service's address");
        let address = options.address.clone().ok_or(no_address)?;
        Client::ask_person(&self.host, move |it, now| it.share(now, peer, &name, options.clone()))
            .await?;
        self.host.serve(peer, service, &address, |trouble| log::warn!("{trouble}")).await
    }

    /// Stops sharing a service with them, and cuts their open requests.
    pub async fn unshare(&self, service: &str) -> Result<()> {
        let (peer, name) = (self.root(), service.to_owned());
        self.host.call(move |agent, now| agent.unshare(now, peer, &name)).await
    }

    /// Asks what they share with this person. The error is `peer_absent` if their agent does not
    /// answer within `timeout`, by default 30 seconds.
    pub async fn services(&self, timeout: Option<Duration>) -> Result<Vec<SharedService>> {
        let peer = self.root();
        let ask =
            Ticket::new(&self.host, move |it| it.ask_for_services(now(), peer, timeout)).await?;
        ask.until(|driver, ticket| driver.take_services(ticket)).await
    }
}
