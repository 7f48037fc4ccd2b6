//! Giving an identity a recovery phrase, and coming back with one.

use std::path::Path;

use handfast::{Agent, ErrorCode, SigningKey};
use handfast_store::seed;

use crate::approver::{Approver, Errand, PhraseRequest, Recovered};
use crate::client::Client;
use crate::connect::{Options, connect};
use crate::create::{Newcomer, has_identity, on_store};
use crate::engine::now;
use crate::error::Result;
use crate::home::{Home, random};
use crate::host::Host;

/// After the root key is lost or stolen: makes an agent in the empty `home`, under a new root that
/// takes the old one's place. The approver asks the person for their recovery phrase.
///
/// It starts with no contacts. Pair with each, whose person is told that this is the same person.
pub async fn recover_identity(
    home: impl AsRef<Path>,
    mut options: Options,
    mut approver: impl Approver,
) -> Result<Client> {
    Host::recover_identity(&Home::at(&home)?, &mut options, &mut approver).await?;
    connect(home, options, approver).await
}

impl Client {
    /// Whether the person could come back with a recovery phrase.
    pub async fn has_recovery_phrase(&self) -> Result<bool> {
        self.host.has_phrase().await
    }

    /// Has the approver show the person a recovery phrase, in place of any that they have, and says
    /// whether they took it. A new identity is given one unasked.
    pub async fn add_recovery_phrase(&self) -> Result<bool> {
        self.errand(Errand::AddPhrase).await
    }
}

impl Host {
    /// As [`recover_identity`], without connecting. It stores no agent before its last step.
    pub async fn recover_identity(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
    ) -> Result<()> {
        if has_identity(home, options).await? {
            let advice = "this home holds an identity; recover into an empty one";
            return Err(ErrorCode::INVALID_ARGUMENT.because(advice).into());
        }
        let newcomer = Newcomer::find_relay(home, options, approver).await?;
        let key: SigningKey = random()?;
        let Recovered { chain, commitment } = approver.recover(newcomer.leaf_request(&key)).await?;
        newcomer.relay.admit(chain.clone(), key.clone()).await?;
        let mut agent = Agent::new(now(), seed(), chain, key, newcomer.settings(options).await?)?;
        agent.open_mailbox(now())?;
        agent.add_commitment(now(), commitment)?;
        on_store(home, options, move |store| agent.commit(|it| store.write(it)).map(drop)).await
    }

    /// As [`Client::add_recovery_phrase`], with this `approver`. `is_new` is for an agent that
    /// [`create`](Self::create) has just made.
    pub async fn add_phrase(&self, approver: &mut impl Approver, is_new: bool) -> Result<bool> {
        let (root, replaces) = (self.shared.root, self.has_phrase().await?);
        let request = PhraseRequest { root, is_new, replaces };
        let Some(commitment) = approver.new_phrase(request).await? else { return Ok(false) };
        self.call(move |agent, now| agent.add_commitment(now, commitment.clone())).await?;
        Ok(true)
    }

    async fn has_phrase(&self) -> Result<bool> {
        self.read(|agent| Ok(agent.recovery(agent.root()).is_some())).await
    }
}
