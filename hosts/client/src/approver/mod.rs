//! The person's side: it holds their root key, shows each question and signs.

pub mod keyboard;
mod root_file;
mod terminal;

use handfast::crypto::{PublicKey, Signature};
use handfast::relay::mailbox_address;
use handfast::{Address, Chain, ErrorCode, Prompt, Proof, RootId, SigningKey, Wallet, wallet};

pub use self::root_file::{Passphrase, RootFile, RootKey};
pub use self::terminal::TerminalApprover;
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
}

impl LeafRequest {
    /// Issues it with the person's root key.
    pub fn issue(self, root_key: SigningKey) -> Result<Chain> {
        let wallet = Wallet::new(now(), root_key, &self.name)?;
        let address = mailbox_address(&self.relay, wallet.root())?;
        Ok(wallet.issue(now(), self.leaf_key, &address, self.previous)?)
    }
}

/// What a signature of the prompt's request would approve, in words for a person.
///
/// The root signs only what the wallet itself reads in the request, so that comes last. Names, and
/// the changes since an earlier version, come from the store, which others may be able to write.
pub fn text_to_sign(root: RootId, prompt: &Prompt) -> Result<String> {
    let text = wallet::review(now(), root, &prompt.request)?.text;
    let details = text.trim_start_matches(|it| it != '\n');
    let added = prompt.text.replacen(&text, "", 1).replacen(details, "", 1);
    let added = added.replace(|it: char| it.is_control() && it != '\n', "");
    Ok(if added.is_empty() { text } else { format!("{}\n\nYour key signs:\n{text}", added.trim()) })
}

impl Host {
    /// Has `approver` certify a new key for the agent, and switches to it. Then asks it to confirm
    /// what earlier keys signed.
    pub async fn renew(&self, approver: &mut impl Approver) -> Result<()> {
        // A leaf takes its dates from this machine's clock.
        self.wait_for(|state| Ok(state.driver.check_clock(now())?.then_some(()))).await?;
        let (old, key): (_, SigningKey) = (self.read(|agent| Ok(agent.chain())).await?, random()?);
        let (name, relay) = (old.name().into_string(), relay_of(old.address()));
        let request = LeafRequest { name, relay, leaf_key: key.public_key(), previous: Some(old) };
        let chain = approver.issue_leaf(request).await?;
        self.call(move |agent, now| agent.renew(now, chain.clone(), key.clone())).await?;
        warn_if_failed("what the old key signed is not confirmed", self.confirm(approver).await);
        Ok(())
    }

    async fn confirm(&self, approver: &mut impl Approver) -> Result<()> {
        while let Some(prompt) = self.read(|agent| agent.confirmation_prompt(now())).await? {
            let request = prompt.request.clone();
            let Answer::Approve(signature) = approver.answer(self.shared.root, prompt).await?
            else {
                break;
            };
            self.call(move |agent, now| agent.add_confirmation(now, &request, &signature)).await?;
        }
        Ok(())
    }
}

enum Errand {
    Renew(Option<Reply<()>>),
    Ask(Prompt),
}

/// Runs beside the engine until that stops.
pub(crate) async fn serve(host: Host, mut approver: impl Approver) {
    let next = |State { driver, renewals, .. }: &mut State| {
        Ok(driver.next_prompt().map(Errand::Ask).or_else(|| renewals.pop().map(Errand::Renew)))
    };
    while let Ok(errand) = host.wait_for(next).await {
        match errand {
            Errand::Ask(prompt) => {
                let asked = ask(&host, &mut approver, prompt).await;
                warn_if_failed("a question is left for later", asked);
            }
            Errand::Renew(Some(reply)) => _ = reply.send(host.renew(&mut approver).await),
            Errand::Renew(None) => {
                let renewed = host.renew(&mut approver).await;
                warn_if_failed("the certificate ends soon, and was not renewed", renewed);
            }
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
        answer = approver.answer(host.shared.root, prompt) => answer?,
        ended = host.until(move |agent| Ok((!is_waiting(agent, item)).then_some(()))) => return ended,
    };
    let answered = host.call(move |agent, now| match answer.clone() {
        Answer::Approve(signature) => agent.approve(now, item, Proof::Root { signature }),
        Answer::Decline => agent.decline(now, item),
        Answer::Later => Ok(()),
    });
    match answered.await {
        Err(error) if error.code() == Some(ErrorCode::ITEM_CLOSED) => Ok(()),
        answered => answered,
    }
}
