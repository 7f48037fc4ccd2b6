//! The other end of an approver's link: a program on another machine that answers for a person.

use std::path::Path;

use handfast::approver::ApproverKey;
use handfast::{
    ApproverLink, ApproverQuestion, Chain, ErrorCode, Prompt, RootId, SigningKey, wallet,
};

use crate::approver::{Answer, Approver, LeafRequest, RootFile};
use crate::connect::{Options, start};
use crate::engine::{State, now};
use crate::error::Result;
use crate::home::Home;
use crate::host::Host;

/// Receives a person's questions, and sends their answers. The key that signs those is the
/// caller's to keep: nothing in this folder can approve anything.
#[derive(Clone, Debug)]
pub struct Device {
    host: Host,
}

impl Device {
    /// Opens the device in `folder`, or makes it at the relay that `options` names.
    pub async fn open(folder: impl AsRef<Path>, options: Options) -> Result<Self> {
        Ok(Self { host: start(folder, options, Throwaway(RootFile::at(""))).await?.host })
    }

    /// Asks to approve with `key`, by the code or link from the person's agent, and waits for their
    /// root's certificate. `relay` is where a code was made, if not at this device's.
    pub async fn link(
        &self,
        text: &str,
        relay: Option<&str>,
        key: ApproverKey,
    ) -> Result<ApproverLink> {
        let (text, relay, offered) = (text.to_owned(), relay.map(String::from), key.clone());
        let join = self
            .host
            .call(move |agent, now| agent.link_as_approver(now, &text, relay.as_deref(), &offered));
        let pairing = join.await?;
        let linked = self.host.wait_for(move |State { agent, driver, .. }| {
            let person = driver.pairing_outcome(now(), agent, pairing)?;
            let mut links = agent.approver_links().into_iter();
            Ok(links
                .find(|it| Some(it.person) == person && it.is_open && it.certificate.key == key))
        });
        linked.await
    }

    /// The people for whom it approves, or did.
    pub async fn links(&self) -> Result<Vec<ApproverLink>> {
        self.host.read(|agent| Ok(agent.approver_links())).await
    }

    /// Stops the questions from one person's agent. Only their root retires the key.
    pub async fn unlink(&self, person: RootId) -> Result<()> {
        self.host.call(move |agent, now| agent.revoke(now, person)).await
    }

    /// Reads the mailbox to its end. It refuses if the relay stays out of reach for five seconds.
    pub async fn catch_up(&self) -> Result<()> {
        self.host.catch_up().await
    }

    /// What waits, in the order asked. Never show it to a model.
    pub async fn questions(&self) -> Result<Vec<ApproverQuestion>> {
        self.host.read(|agent| Ok(agent.approver_questions())).await
    }

    /// Waits until the questions differ from those `known`, and gives them. It refuses with
    /// `approver_removed` once no link is open.
    pub async fn changed(&self, known: Vec<ApproverQuestion>) -> Result<Vec<ApproverQuestion>> {
        let changed = self.host.until(move |agent| {
            let questions = Some(agent.approver_questions()).filter(|now| *now != known);
            let is_linked = agent.approver_links().iter().any(|link| link.is_open);
            if is_linked { Ok(questions) } else { Err(ErrorCode::APPROVER_REMOVED.into()) }
        });
        changed.await
    }

    /// Approves with a signature of the question's `to_sign`, or with none declines. It is done once
    /// the answer is stored, and the question goes once the agent has taken it.
    pub async fn answer(
        &self,
        question: &ApproverQuestion,
        signature: Option<&[u8]>,
    ) -> Result<()> {
        let (person, item, signature) = (question.person, question.item, signature.map(Vec::from));
        self.host
            .call(move |agent, now| agent.answer_question(now, person, item, signature.as_deref()))
            .await
    }

    /// Sends what is left, and stops.
    pub async fn close(&self) -> Result<()> {
        crate::Client::from(self.host.clone()).close().await
    }
}

/// The device's own identity only names its mailbox. Nobody can call on it, so all that it is ever
/// asked is to make the link that it began, to follow that agent's moves, and to renew.
struct Throwaway(RootFile);

impl Throwaway {
    fn key(&self) -> Result<SigningKey> {
        Ok((*self.0.open(None, || Err(ErrorCode::WRONG_ROOT.into()))?).into())
    }
}

impl Approver for Throwaway {
    fn prepare(&mut self, home: &Home, _: &str) -> Result<()> {
        self.0 = RootFile::at(home.folder().join("device.key"));
        Ok(())
    }

    fn check_root(&mut self, root: RootId) -> Result<()> {
        self.0.check(root)
    }

    async fn issue_leaf(&mut self, request: LeafRequest) -> Result<Chain> {
        if request.may_make_root() && !self.0.exists() {
            self.0.write(&RootFile::new_key()?, None)?;
        }
        request.issue(self.key()?)
    }

    async fn answer(&mut self, _: RootId, prompt: Prompt) -> Result<Answer> {
        Ok(Answer::Approve(wallet::sign(now(), &self.key()?, &prompt.request)?))
    }
}
