//! Making an identity, in an order that a failure or a crash may cut short anywhere.

use std::time::Duration;

use handfast::driver::{Driver, DriverOptions};
use handfast::relay::{Errand, mailbox_address, read_relay_answer};
use handfast::{Agent, Chain, ErrorCode, Policy, Proposal, SigningKey, StoreKey, Wallet};
use handfast_store::{Store, seed};
use tokio::time::sleep;

use crate::approver::{Approver, LeafRequest};
use crate::connect::Options;
use crate::engine::{now, tell};
use crate::error::{Error, Result};
use crate::home::{Home, blocking, random};
use crate::host::Host;
use crate::http::{Http, Limits};

const LIMITS: Limits =
    Limits { must_be_public: false, stall: Duration::from_secs(30), max_response: 32 << 20 };

impl Host {
    /// Makes an identity unless the home has one, and says whether it did. It stores no agent until
    /// the relay has opened the mailbox, so it can be tried again after any failure.
    pub async fn create(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
    ) -> Result<bool> {
        if has_identity(home, options).await? {
            return Ok(false);
        }
        let newcomer = Newcomer::find_relay(home, options, approver).await?;
        let locked = home.clone();
        let _lock = blocking(move || locked.lock()).await?;
        if has_identity(home, options).await? {
            return Ok(false);
        }
        let mut agent = match newcomer.open_mailbox(options, approver).await {
            // An earlier attempt's leaf starts in the same second.
            Err(error) if error.code() == Some(ErrorCode::LEAF_CONFLICT) => {
                sleep(Duration::from_secs(1)).await;
                newcomer.open_mailbox(options, approver).await?
            }
            opened => opened?,
        };
        match on_store(home, options, move |store| agent.commit(|batch| store.write(batch))).await {
            Err(error) if error.code() == Some(ErrorCode::STORE_CONFLICT) => Ok(false),
            written => written.map(|_| true),
        }
    }
}

/// A host that has no agent yet.
pub(crate) struct Newcomer {
    home: Home,
    name: String,
    pub relay: Relay,
}

impl Newcomer {
    /// This finds a mistake before the person is asked anything.
    pub async fn find_relay(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
    ) -> Result<Self> {
        let (Some(name), Some(relay)) = (options.name.clone(), options.driver.relay.clone()) else {
            let advice = "give a name and a relay to make an identity in this home";
            return Err(ErrorCode::STORE_EMPTY.because(advice).into());
        };
        approver.prepare(home, &relay)?;
        Ok(Self { relay: Relay::find(relay, &name).await?, home: home.clone(), name })
    }

    pub fn leaf_request(&self, key: &SigningKey) -> LeafRequest {
        let (name, relay, leaf_key) = (self.name.clone(), self.relay.url.clone(), key.public_key());
        LeafRequest { name, relay, leaf_key, previous: None, is_move: false, is_recovery: false }
    }

    pub async fn settings(&self, options: &mut Options) -> Result<handfast::Options> {
        let home = self.home.clone();
        Ok(handfast::Options {
            store_key: Some(blocking(move || home.make_store_key()).await?),
            trust_own_relay: true,
            allow_local_addresses: options.allow_local_addresses,
            policy: options.policy.unwrap_or(Policy { root_only: true, ..Policy::default() }),
            ..handfast::Options::default()
        })
    }

    async fn open_mailbox(
        &self,
        options: &mut Options,
        approver: &mut impl Approver,
    ) -> Result<Agent> {
        let key: SigningKey = random()?;
        let chain = approver.issue_leaf(self.leaf_request(&key)).await?;
        // A store key shows that the mailbox was opened from here, by an attempt that was cut short.
        if options.spare_running_agent
            && self.home.store_key::<StoreKey>().is_err()
            && self.relay.has_mailbox(unstored(chain.clone(), key.clone())?).await?
        {
            return Err(Error::RootInUse);
        }
        let settings = self.settings(options).await?;
        self.relay.admit(chain.clone(), key.clone()).await?;
        let mut agent = Agent::new(now(), seed(), chain, key, settings)?;
        agent.open_mailbox(now())?;
        Ok(agent)
    }
}

/// A relay at which no driver of this agent runs yet.
pub(crate) struct Relay {
    http: Http,
    url: String,
    name: String,
}

impl Relay {
    /// Checks that a relay answers at `url`. It keeps nothing of this.
    pub async fn find(url: String, name: &str) -> Result<Self> {
        let relay = Self { http: Http::new(), url, name: name.into() };
        is_open(relay.try_mailbox(relay.stranger()?).await).map(|_| relay)
    }

    /// Opens this leaf's mailbox, before anyone is told of it.
    pub async fn admit(&self, chain: Chain, key: SigningKey) -> Result<()> {
        self.try_mailbox(unstored(chain, key)?).await
    }

    /// A poll would take the mailbox over, so this deposits a hello that no agent there can open.
    async fn has_mailbox(&self, agent: Agent) -> Result<bool> {
        let mut stranger = self.stranger()?;
        stranger.follow_link(now(), &agent.card(), Proposal::default())?;
        let packet = stranger.flush()?.packets.pop().ok_or(ErrorCode::INTERNAL)?;
        let deposit =
            stranger.relay_request(now(), Errand::Deposit { packet, code_relay: None })?;
        let response = self.http.send(deposit, LIMITS).await.map_err(|why| {
            let (relay, refusal) = (self.url.clone(), ErrorCode::RELAY_UNREACHABLE.into());
            Error::Relay { relay, refusal, cause: Some(why) }
        })?;
        let answer = read_relay_answer(response.status, &response.body);
        is_open(answer.map(drop).map_err(|refusal| self.failed(refusal)))
    }

    /// A throwaway identity whose address is not its own, so that a relay opens no mailbox for it.
    fn stranger(&self) -> Result<Agent> {
        let (wallet, key): (_, SigningKey) =
            (Wallet::new(now(), random()?, &self.name)?, random()?);
        let address =
            mailbox_address(&self.url, key.public_key().into()).map_err(|it| self.failed(it))?;
        unstored(wallet.issue(now(), key.public_key(), &address, None)?, key)
    }

    async fn try_mailbox(&self, mut agent: Agent) -> Result<()> {
        let mut driver = Driver::new(&agent, DriverOptions::default())?;
        loop {
            driver.prepare(now(), &mut agent)?;
            let agenda = driver.confirm(now(), &mut agent)?;
            if agenda.troubles.iter().any(|it| it.error == ErrorCode::MAILBOX_CLOSED) {
                // The answer that `find` expects, so it is not worth trying again.
                return Err(self.failed(ErrorCode::MAILBOX_CLOSED.into()));
            }
            if driver.try_mailbox(now()).map_err(|refusal| self.failed(refusal))? {
                return Ok(());
            }
            if agenda.requests.is_empty() {
                sleep(agenda.wait).await;
            }
            for request in agenda.requests {
                let response = self.http.send(request.http, LIMITS).await;
                tell(&mut driver, request.id, response);
            }
        }
    }

    fn failed(&self, refusal: handfast::Error) -> Error {
        Error::Relay { relay: self.url.clone(), refusal, cause: None }
    }
}

pub(crate) async fn has_identity(home: &Home, options: &mut Options) -> Result<bool> {
    if options.store.is_some() {
        return on_store(home, options, |store| Ok(store.revision()? > 0)).await;
    }
    let home = home.clone();
    blocking(move || home.has_identity()).await
}

/// Works on the host's own store, or else on the home's.
pub(crate) async fn on_store<T: Send + 'static>(
    home: &Home,
    options: &mut Options,
    work: impl FnOnce(&mut dyn Store) -> handfast_store::Result<T> + Send + 'static,
) -> Result<T> {
    let (home, mut own) = (home.clone(), options.store.take());
    let result;
    (result, options.store) = blocking(move || match &mut own {
        Some(store) => Ok((work(store), own)),
        None => Ok((work(&mut home.store()?), own)),
    })
    .await?;
    Ok(result?)
}

fn unstored(chain: Chain, key: SigningKey) -> Result<Agent> {
    let settings = handfast::Options { trust_own_relay: true, ..handfast::Options::default() };
    Ok(Agent::new(now(), seed(), chain, key, settings)?)
}

fn is_open(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Err(error) if error.code() == Some(ErrorCode::MAILBOX_CLOSED) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
