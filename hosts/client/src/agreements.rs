//! Agreeing on a JSON value, directly or by negotiation.

use handfast::driver::NegotiationMove;
use handfast::{
    Agent, AgreementOptions, AgreementState, Brief, Json, NegotiationId, NegotiationStatus,
    Untrusted,
};
use serde_json::Value;

use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::State;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::reports::warn_if_failed;

/// What to do when it is this side's move in a negotiation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// Propose this. With no turn left, the negotiation closes instead.
    Propose(Value),
    /// Stand behind the peer's proposal, so that both people are asked to approve it.
    Accept,
    /// End it with no agreement.
    Close,
}

impl Client {
    /// Asks this person and these contacts to approve `content`, and waits until all have.
    pub async fn agree(&self, content: Value, with: &[&Contact]) -> Result<Agreement> {
        let (content, peers) =
            (to_json(&content)?, Vec::from_iter(with.iter().map(|it| it.root())));
        let context = self.host.call(move |agent, now| {
            agent.propose(now, &peers, &content, AgreementOptions::default())
        });
        Agreement::agreed(&self.host, context.await?).await
    }

    /// Every agreement that was proposed, here or by a contact.
    pub async fn agreements(&self) -> Result<Vec<Agreement>> {
        let host = self.host.clone();
        let all = self.host.read(move |agent| {
            agent.agreements().iter().map(|it| Agreement::read(&host, agent, &it.context)).collect()
        });
        all.await
    }

    /// Asks both people to let their agents negotiate within `brief`, and waits until both have
    /// approved the result. `decide` is called once for each version in which it is this side's move.
    pub async fn negotiate<F: Future<Output = Move> + Send + 'static>(
        &self,
        with: &Contact,
        brief: Brief,
        decide: impl FnMut(NegotiationStatus) -> F + Send + 'static,
    ) -> Result<Agreement> {
        let (peer, host) = (with.root(), self.host.detached());
        // In a task of its own, so that it goes on if this await is cancelled.
        let opening = tokio::spawn(async move {
            let id = host.call(move |agent, now| agent.open_negotiation(now, peer, brief.clone()));
            let id = id.await?;
            host.act(move |state| state.steered.push(id));
            tokio::spawn(steer(host, Some(id), decide));
            Ok::<_, Error>(id)
        });
        negotiated(&self.host, opening.await.map_err(Error::other)??).await
    }

    /// Lets `decide` make this side's moves in the negotiations that contacts open, and in any that
    /// a restart left open. Call it once.
    pub fn on_negotiation<F: Future<Output = Move> + Send + 'static>(
        &self,
        decide: impl FnMut(NegotiationStatus) -> F + Send + 'static,
    ) {
        tokio::spawn(steer(self.host.detached(), None, decide));
    }

    /// Every negotiation.
    pub async fn negotiations(&self) -> Result<Vec<Negotiation>> {
        let all = self.host.read(|agent| {
            agent.negotiations().into_iter().map(|id| agent.negotiation(id)).collect()
        });
        let all: Vec<_> = all.await?;
        Ok(all.into_iter().map(|status| Negotiation { host: self.host.clone(), status }).collect())
    }
}

/// An agreement, as it stood when it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Agreement {
    /// Its id.
    pub context: String,
    /// Where it stands.
    pub state: AgreementState,
    /// What is agreed or proposed, as canonical JSON.
    pub content: Untrusted,
    record: Option<Untrusted>,
    host: Host,
}

impl Agreement {
    /// The proof that everyone approved, which anyone can verify. There is none until they have.
    pub fn record(&self) -> Option<&str> {
        self.record.as_ref().and_then(|record| str::from_utf8(record.as_bytes()).ok())
    }

    /// Waits until everyone has approved. If they never will, the error says why. One that is
    /// contested stands, and is given with that `state`.
    pub async fn wait(&self) -> Result<Self> {
        Self::agreed(&self.host, self.context.clone()).await
    }

    /// Proposes a new version, and waits until everyone has approved it. What was agreed stands
    /// until then.
    pub async fn revise(&self, content: Value) -> Result<Self> {
        let (context, content) = (self.context.clone(), to_json(&content)?);
        self.host.call(move |agent, now| agent.revise(now, &context, &content)).await?;
        self.wait().await
    }

    /// Withdraws from it and any revision, for good. What was agreed is only contested until the
    /// person signs the withdrawal, which the approver is asked to do.
    pub async fn withdraw(&self) -> Result<()> {
        let context = self.context.clone();
        self.host.call(move |agent, now| agent.leave_agreement(now, &context)).await
    }

    async fn agreed(host: &Host, context: String) -> Result<Self> {
        let owner = host.clone();
        host.until(move |agent| {
            agent
                .agreement_outcome(&context)?
                .map(|_| Self::read(&owner, agent, &context))
                .transpose()
        })
        .await
    }

    fn read(host: &Host, agent: &Agent, context: &str) -> handfast::Result<Self> {
        let record = agent.agreement_outcome(context).ok().flatten();
        Ok(Self {
            context: context.into(),
            state: agent.agreement(context)?.state,
            content: agent.agreement_content(context)?,
            record: record.map(|record| Untrusted::new(record.into())),
            host: host.clone(),
        })
    }
}

/// A negotiation with a contact's agent.
#[derive(Clone, Debug)]
pub struct Negotiation {
    /// Where it stood when it was listed.
    pub status: NegotiationStatus,
    host: Host,
}

impl Negotiation {
    /// Waits until both people have approved its result. If it closes, the error says why.
    pub async fn wait(&self) -> Result<Agreement> {
        negotiated(&self.host, self.status.id).await
    }
}

pub(crate) fn to_json(value: &Value) -> handfast::Result<Json> {
    value.to_string().parse()
}

async fn negotiated(host: &Host, id: NegotiationId) -> Result<Agreement> {
    Agreement::agreed(host, host.until(move |agent| agent.negotiation_outcome(id)).await?).await
}

/// Makes the moves of one negotiation until it ends, or those of all that have no `decide`.
async fn steer<F: Future<Output = Move> + Send + 'static>(
    host: Host,
    only: Option<NegotiationId>,
    mut decide: impl FnMut(NegotiationStatus) -> F,
) {
    let next = move |State { agent, driver, steered, .. }: &mut State| {
        if only.is_some_and(|id| agent.negotiation_outcome(id) != Ok(None)) {
            steered.retain(|id| Some(*id) != only);
            return Ok(Some(None));
        }
        Ok(driver.next_move(only, steered).map(Some))
    };
    while let Ok(Some(status)) = host.wait_for(next).await {
        // One slow decision must not hold up the other negotiations.
        let (id, version) = (status.id, status.version);
        tokio::spawn(make_move(host.clone(), id, version, tokio::spawn(decide(status))));
    }
}

/// A decision that panics or is refused closes the negotiation, or both sides would wait for it.
async fn make_move(
    host: Host,
    id: NegotiationId,
    version: u64,
    decision: tokio::task::JoinHandle<Move>,
) {
    let make = |answer| host.call(move |agent, now| agent.make_move(now, id, version, &answer));
    let attempt = async {
        make(match decision.await.map_err(Error::other)? {
            Move::Propose(content) => NegotiationMove::Propose { content: to_json(&content)? },
            Move::Accept => NegotiationMove::Accept,
            Move::Close => NegotiationMove::Close,
        })
        .await
    };
    if let Err(error) = attempt.await {
        warn_if_failed("a move failed, so its negotiation closes", Err(error));
        warn_if_failed("a negotiation could not be closed", make(NegotiationMove::Close).await);
    }
}
