//! The person's approvers: devices that answer for them, so that their root can stay offline.

use std::time::Duration;

use handfast::crypto::Digest;
use handfast::{ApproverStatus, InviteOptions, PairingId};

use crate::approver::relay_of;
use crate::client::Client;
use crate::engine::{State, now};
use crate::error::Result;
use crate::host::Host;

/// Long enough to find the phone, and to fetch the root.
const LINK_LASTS: Duration = Duration::from_secs(3600);

/// The two ways for a device to ask to become an approver. Both are secret, and one is enough.
#[derive(Clone)]
pub struct Linking {
    /// To type on the device.
    pub code: String,
    /// Where the code was made, which the device needs with it.
    pub relay: String,
    /// To paste there, or to put after `#` in the wallet page's address and show as a QR code.
    pub link: String,
    pairings: [PairingId; 2],
}

impl Client {
    /// Gives `show` a code and a link for the person's device, and waits until that has used one and
    /// the root has certified it. Every question then goes to the device too.
    pub async fn link_approver(&self, show: impl FnOnce(&Linking)) -> Result<ApproverStatus> {
        let linking = self.host.offer_linking().await?;
        show(&linking);
        self.host.linked(&linking).await
    }

    /// The person's approvers, in the order linked.
    pub async fn approvers(&self) -> Result<Vec<ApproverStatus>> {
        self.host.read(|agent| Ok(agent.approvers())).await
    }

    /// Refuses an approver from now on. Contacts do too once the root has signed that, which the
    /// person is asked whenever their root is at hand.
    pub async fn remove_approver(&self, id: Digest) -> Result<()> {
        self.host.call(move |agent, now| agent.remove_approver(now, id)).await.map(drop)
    }
}

impl Host {
    /// Makes a code and a link that only a device of this person's may use.
    pub async fn offer_linking(&self) -> Result<Linking> {
        // If there is no room for another approver, no code or invite is left behind.
        self.call(|agent, now| agent.expect_approver(now, &[])).await?;
        let offered = self.offer_code().await?;
        let code = offered.code.to_string();
        self.call(move |agent, now| {
            let invite =
                agent.create_invite(now, InviteOptions { lifetime: LINK_LASTS, uses: 1 })?;
            let pairings = [offered.pairing, invite.id.into()];
            agent.expect_approver(now, &pairings)?;
            let relay = relay_of(agent.chain().address());
            Ok(Linking { code: code.clone(), relay, link: invite.link, pairings })
        })
        .await
    }

    /// Waits until a device is linked. However that ends, the code and the link then stop working.
    pub async fn linked(&self, &Linking { pairings, .. }: &Linking) -> Result<ApproverStatus> {
        let outcome = self.wait_for(move |State { agent, driver, .. }| {
            driver.approver_outcome(now(), agent, &pairings)
        });
        let outcome = outcome.await;
        self.call(move |agent, now| {
            pairings.iter().try_for_each(|id| agent.cancel_pairing(now, *id))
        })
        .await?;
        outcome
    }
}
