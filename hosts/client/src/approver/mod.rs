//! The person's side: it holds their root key, shows each question and signs.

pub mod keyboard;
mod phrase;
mod root_file;
mod terminal;

use handfast::crypto::{PublicKey, Signature};
use handfast::driver::{leaf_question, recovery_question};
use handfast::relay::mailbox_address;
use handfast::{
    Address, Agent, Chain, Commitment, ErrorCode, Prompt, Proof, RootId, SigningKey, Wallet, wallet,
};

pub use self::phrase::{PhraseRequest, ask_phrase};
pub use self::root_file::{Passphrase, RootFile, RootKey};
pub use self::terminal::TerminalApprover;
use crate::create::Relay;
use crate::engine::{Reply, State, now};
use crate::error::Result;
use crate::home::{Home, random};
use crate::host::{Host, is_waiting};
use crate::reports::warn_if_failed;

/// The person's side of an agent. It is asked one thing at a time, while mail goes on flowing.
pub trait Approver: Send + 'static {
    /// Learns where the agent lives, before anything else is asked. An error stops `connect`.
    fn prepare(&mut self, _home: &Home, _relay: &str) -> Result<()> {
        Ok(())
    }

    /// Refuses if it does not hold the key of `root`, whose home is being opened. If the key is merely
    /// elsewhere, refuse here and in `answer` with `root_required`: an agent that has linked
    /// [approvers](crate::Client::link_approver) then goes on without it.
    fn check_root(&mut self, _root: RootId) -> Result<()> {
        Ok(())
    }

    /// Certifies the agent's key: once for a new identity, and again before each certificate ends.
    fn issue_leaf(&mut self, request: LeafRequest) -> impl Future<Output = Result<Chain>> + Send;

    /// Puts a question to the person whose identity is `root`. Show them [`text_to_sign`].
    ///
    /// The future is dropped if the question stops waiting. An error leaves it for later.
    fn answer(
        &mut self,
        root: RootId,
        prompt: Prompt,
    ) -> impl Future<Output = Result<Answer>> + Send;

    /// Shows the person a new recovery phrase, and commits their root to it. It gives none if
    /// nobody is there to write one down. The phrase itself never leaves the approver.
    fn new_phrase(
        &mut self,
        _request: PhraseRequest,
    ) -> impl Future<Output = Result<Option<Commitment>>> + Send {
        async { Ok(None) }
    }

    /// Asks the person for their recovery phrase, and certifies the agent under a fresh root key,
    /// which it keeps from then on. See [`LeafRequest::recover`].
    fn recover(&mut self, _request: LeafRequest) -> impl Future<Output = Result<Recovered>> + Send {
        let reason = "this approver cannot take a recovery phrase";
        async { Err(ErrorCode::INVALID_ARGUMENT.because(reason).into()) }
    }
}

/// What a fresh root gives the first agent that it certifies.
#[derive(Clone, Debug)]
pub struct Recovered {
    /// The agent's certificates.
    pub chain: Chain,
    /// What shows contacts that it is the same person's.
    pub commitment: Commitment,
}

/// What the person said.
#[derive(Clone, Debug)]
pub enum Answer {
    /// Yes, with their root key's signature of the prompt's request, from [`wallet::sign`].
    Approve(Signature),
    /// No.
    Decline,
    /// It goes on waiting, and comes again after `ask_again` or with the next connection.
    Later,
}

/// The certificate that an agent needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LeafRequest {
    /// The person's name.
    pub name: String,
    /// The relay that keeps the agent's mailbox.
    pub relay: String,
    /// The agent's new key.
    pub leaf_key: PublicKey,
    /// The certificates that it replaces, if this is a renewal.
    pub previous: Option<Chain>,
    /// Whether it takes over from another host, so that the root must be the one that the person has.
    pub is_move: bool,
    /// Whether it ends the agent in a stolen copy of the home.
    pub is_recovery: bool,
}

impl LeafRequest {
    /// What to ask the person, unless their root is new.
    pub fn question(&self) -> Result<String> {
        Ok(match self.is_recovery {
            true => recovery_question(&self.relay),
            false => leaf_question(&self.relay, self.previous.clone()),
        }?)
    }

    /// Whether a root may be made for it, if the person has none.
    pub fn may_make_root(&self) -> bool {
        self.previous.is_none() && !self.is_move
    }

    pub(crate) fn after(old: Chain, relay: String, key: &SigningKey) -> Self {
        let (name, leaf_key) = (old.name().into_string(), key.public_key());
        Self { name, relay, leaf_key, previous: Some(old), is_move: false, is_recovery: false }
    }

    /// Issues it with the person's root key.
    pub fn issue(self, root_key: SigningKey) -> Result<Chain> {
        let wallet = Wallet::new(now(), root_key, &self.name)?;
        let address = mailbox_address(&self.relay, wallet.root())?;
        Ok(wallet.issue(now(), self.leaf_key, &address, self.previous)?)
    }
}

/// What a signature of the prompt's request would approve, in words for a person.
pub fn text_to_sign(root: RootId, prompt: &Prompt) -> Result<String> {
    Ok(wallet::text_to_sign(now(), root, &prompt.text, &prompt.request)?)
}

pub(crate) const UNCONFIRMED: &str = "what the agent signed is not confirmed";

impl Host {
    /// Has `approver` certify a new key for the agent, and switches to it. With `relay`, the mailbox
    /// moves there. Then asks it to confirm what earlier keys signed.
    pub async fn renew(&self, approver: &mut impl Approver, relay: Option<&str>) -> Result<()> {
        // A leaf takes its dates from this machine's clock.
        self.wait_for(|state| Ok(state.driver.check_clock(now())?.then_some(()))).await?;
        let (old, key): (_, SigningKey) = (self.read(|agent| Ok(agent.chain())).await?, random()?);
        let new_relay = match relay {
            Some(url) if mailbox_address(url, old.root())? != *old.address() => {
                Some(Relay::find(url.into(), old.name().as_str()).await?)
            }
            _ => None,
        };
        let relay = relay.map_or_else(|| relay_of(old.address()), String::from);
        let chain = approver.issue_leaf(LeafRequest::after(old, relay, &key)).await?;
        if let Some(relay) = new_relay {
            relay.admit(chain.clone(), key.clone()).await?;
        }
        self.call(move |agent, now| agent.renew(now, chain.clone(), key.clone())).await?;
        warn_if_failed(UNCONFIRMED, self.confirm(approver).await.map(drop));
        Ok(())
    }

    /// Asks `approver` to confirm what the agent signed, and says whether all of it now is.
    pub async fn confirm(&self, approver: &mut impl Approver) -> Result<bool> {
        self.call(Agent::begin_confirmation).await?;
        while let Some(prompt) = self.call(|agent, now| agent.confirmation_prompt(now)).await? {
            let request = prompt.request.clone();
            let Answer::Approve(signature) = approver.answer(self.shared.root, prompt).await?
            else {
                return Ok(false);
            };
            self.call(move |agent, now| agent.add_confirmation(now, &request, &signature)).await?;
        }
        Ok(true)
    }
}

/// Something for the approver to do, with whoever waits for it.
pub(crate) enum Errand {
    Ask(Prompt),
    RenewWhenDue,
    Renew(Option<String>, Reply<()>),
    Confirm(Reply<bool>),
    AddPhrase(Reply<bool>),
}

/// Runs beside the engine until that stops.
pub(crate) async fn serve(host: Host, mut approver: impl Approver) {
    let next = |State { driver, errands, .. }: &mut State| {
        Ok(errands.pop_front().or_else(|| driver.next_prompt().map(Errand::Ask)))
    };
    while let Ok(errand) = host.wait_for(next).await {
        match errand {
            Errand::Ask(prompt) => {
                let asked = ask(&host, &mut approver, prompt).await;
                warn_if_failed("a question is left for later", asked);
            }
            Errand::RenewWhenDue => {
                let renewed = host.renew(&mut approver, None).await;
                warn_if_failed("the certificate is due for renewal, and was not renewed", renewed);
            }
            Errand::Renew(relay, reply) => {
                _ = reply.send(host.renew(&mut approver, relay.as_deref()).await);
            }
            Errand::AddPhrase(reply) => _ = reply.send(host.add_phrase(&mut approver, false).await),
            Errand::Confirm(reply) => _ = reply.send(host.confirm(&mut approver).await),
        }
    }
}

pub(crate) fn relay_of(address: &Address) -> String {
    let address = address.as_str();
    address.rsplit_once("/m/").map_or(address, |(relay, _)| relay).into()
}

async fn ask(host: &Host, approver: &mut impl Approver, prompt: Prompt) -> Result<()> {
    let item = prompt.item;
    let answer = tokio::select! {
        answer = approver.answer(host.shared.root, prompt) => answer,
        ended = host.until(move |agent| Ok((!is_waiting(agent, item)).then_some(()))) => return ended,
    };
    let answer = match answer {
        Err(error)
            if error.is_for_want_of_root()
                && host.read(move |it| Ok(it.awaits_approver(item))).await? =>
        {
            return Ok(());
        }
        answer => answer?,
    };
    let answered = host.call(move |agent, now| match answer {
        Answer::Approve(signature) => agent.approve(now, item, Proof::Root { signature }),
        Answer::Decline => agent.decline(now, item),
        Answer::Later => Ok(()),
    });
    match answered.await {
        Err(error) if error.code() == Some(ErrorCode::ITEM_CLOSED) => Ok(()),
        answered => answered,
    }
}
