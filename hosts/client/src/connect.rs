//! Opening a home, and making its identity the first time.

use std::path::Path;
use std::time::Duration;

use handfast::driver::{Driver, DriverOptions, Trouble};
use handfast::relay::{Errand, mailbox_address, read_relay_answer};
use handfast::{Agent, Chain, ErrorCode, Policy, Proposal, SigningKey, StoreKey, Wallet};
use handfast_store::{Store, seed};

use crate::approver::{self, Approver, LeafRequest, relay_of};
use crate::client::Client;
use crate::engine::now;
use crate::error::{Error, Result};
use crate::home::{Home, blocking, random};
use crate::host::Host;
use crate::http::{Http, Limits};
use crate::reports::{OnTrouble, Reporter};

const FIRST_REQUEST: Limits =
    Limits { must_be_public: false, stall: Duration::from_secs(30), max_response: 32 << 20 };

/// Opens the identity in the folder `home`, or makes it if there is none.
///
/// Making one needs a name and a relay that answers. Opening one needs no option and no network.
pub async fn connect(
    home: impl AsRef<Path>,
    mut options: Options,
    mut approver: impl Approver,
) -> Result<Client> {
    let home = Home::at(home)?;
    Host::create(&home, &mut options, &mut approver).await?;
    let host = open(&home, options, |relay| approver.prepare(&home, relay)).await?;
    tokio::spawn(approver::serve(host.detached(), approver));
    Ok(host.into())
}

/// How to connect. The default opens an identity that exists.
#[derive(Default)]
pub struct Options {
    name: Option<String>,
    driver: DriverOptions,
    allow_local_addresses: bool,
    spare_running_agent: bool,
    policy: Option<Policy>,
    store: Option<Box<dyn Store + Send>>,
    on_trouble: Option<OnTrouble>,
}

impl Options {
    /// With the name that contacts see, and the URL of the relay that keeps this agent's mailbox.
    /// An identity that is at another relay refuses with `wrong_relay`.
    pub fn new(name: impl Into<String>, relay: impl Into<String>) -> Self {
        let driver = DriverOptions { relay: Some(relay.into()), ..DriverOptions::default() };
        Self { name: Some(name.into()), driver, ..Self::default() }
    }

    /// Lets a new identity dial contacts' relays at addresses that are not public.
    pub fn allow_local_addresses(self, allow_local_addresses: bool) -> Self {
        Self { allow_local_addresses, ..self }
    }

    /// Refuses with [`Error::RootInUse`] to make an agent for a root that has one at this relay.
    /// Otherwise the new agent takes over the mailbox, and the old one stops working.
    pub fn spare_running_agent(self, spare_running_agent: bool) -> Self {
        Self { spare_running_agent, ..self }
    }

    /// A new identity's policy, in place of the one in which only the root key approves.
    pub fn policy(self, policy: Policy) -> Self {
        Self { policy: Some(policy), ..self }
    }

    /// Keeps the agent's records here, and not in the home's SQLite file.
    pub fn store(self, store: impl Store + Send + 'static) -> Self {
        Self { store: Some(Box::new(store)), ..self }
    }

    /// Gives each trouble with a relay to `on_trouble`, and not to the log. It must not block.
    pub fn on_trouble(self, on_trouble: impl FnMut(&Trouble) + Send + 'static) -> Self {
        Self { on_trouble: Some(Box::new(on_trouble)), ..self }
    }

    /// Sets up the driver, as for several processes on one home.
    pub fn driver(self, driver: DriverOptions) -> Self {
        let relay = driver.relay.or(self.driver.relay);
        Self { driver: DriverOptions { relay, ..driver }, ..self }
    }

    async fn has_identity(&mut self, home: &Home) -> Result<bool> {
        let (home, mut store) = (home.clone(), self.store.take());
        let has_identity;
        (has_identity, self.store) = blocking(move || match &mut store {
            Some(own) => Ok((own.revision()? > 0, store)),
            None => Ok((home.has_identity()?, store)),
        })
        .await?;
        Ok(has_identity)
    }
}

impl Host {
    /// Makes an identity unless the home has one, and says whether it did. It stores nothing until
    /// the relay has opened the mailbox, so it can be tried again after any failure.
    pub async fn create(
        home: &Home,
        options: &mut Options,
        approver: &mut impl Approver,
    ) -> Result<bool> {
        if options.has_identity(home).await? {
            return Ok(false);
        }
        let (Some(name), Some(relay)) = (options.name.clone(), options.driver.relay.clone()) else {
            let advice = "give a name and a relay to make an identity in this home";
            return Err(ErrorCode::STORE_EMPTY.because(advice).into());
        };
        approver.prepare(home, &relay)?;
        let http = Http::new();
        let mut stranger = stranger(&name, &relay)?;
        // This finds a mistake before the person is asked anything, and a relay keeps nothing of it.
        is_open(run_errand(&http, &mut stranger, &relay, Errand::TakeChannel).await)?;
        let locked = home.clone();
        let _lock = blocking(move || locked.lock()).await?;
        if options.has_identity(home).await? {
            return Ok(false);
        }

        let key: SigningKey = random()?;
        let leaf_key = key.public_key();
        let request = LeafRequest { name, relay: relay.clone(), leaf_key, previous: None };
        let chain = approver.issue_leaf(request).await?;
        // A store key shows that the mailbox was opened from here, by an attempt that was cut short.
        if options.spare_running_agent && home.store_key::<StoreKey>().is_err() {
            let knock = knock(&mut stranger, chain.clone(), key.clone())?;
            if is_open(run_errand(&http, &mut stranger, &relay, knock).await)? {
                return Err(Error::RootInUse);
            }
        }
        let keyed = home.clone();
        let settings = handfast::Options {
            store_key: Some(blocking(move || keyed.make_store_key()).await?),
            trust_own_relay: true,
            allow_local_addresses: options.allow_local_addresses,
            policy: options
                .policy
                .take()
                .unwrap_or(Policy { root_only: true, ..Policy::default() }),
            ..handfast::Options::default()
        };
        let mut agent = Agent::new(now(), seed(), chain, key, settings)?;
        run_errand(&http, &mut agent, &relay, Errand::Poll { cursor: 0, wait: Duration::ZERO })
            .await?;

        let (home, mut store) = (home.clone(), options.store.take());
        let is_made;
        (is_made, options.store) = blocking(move || {
            let written = agent.commit(|batch| match &mut store {
                Some(own) => Ok(own.write(batch)?),
                None => Ok::<_, Error>(home.store()?.write(batch)?),
            });
            match written {
                Err(error) if error.code() == Some(ErrorCode::STORE_CONFLICT) => Ok((false, store)),
                written => written.map(|_| (true, store)),
            }
        })
        .await?;
        Ok(is_made)
    }

    /// Starts the agent that the home holds. It has no approver, so questions wait for
    /// [`prompt`](Self::prompt).
    pub async fn open(home: &Home, options: Options) -> Result<Self> {
        open(home, options, |_| Ok(())).await
    }
}

/// `admit` may refuse the agent's relay before any request is made.
async fn open(
    home: &Home,
    options: Options,
    admit: impl FnOnce(&str) -> Result<()>,
) -> Result<Host> {
    let (loading, store) = (home.clone(), options.store);
    let (agent, stored) = blocking(move || {
        let key: StoreKey = loading.store_key()?;
        let mut store = store.map_or_else(|| loading.store().map(|it| Box::new(it) as _), Ok)?;
        let agent = Agent::load(now(), seed(), key.clone(), store.records()?)?;
        loading.parts().sweep(&agent);
        Ok((agent, (store, key)))
    })
    .await?;
    let driver = Driver::new(&agent, options.driver)?;
    admit(&relay_of(agent.chain().address()))?;
    let reporter = Reporter::new(options.on_trouble);
    Host::start((agent, driver), stored, home.parts(), reporter)
}

/// A throwaway identity with no mailbox.
fn stranger(name: &str, relay: &str) -> Result<Agent> {
    let (wallet, key): (_, SigningKey) = (Wallet::new(now(), random()?, name)?, random()?);
    let address = mailbox_address(relay, wallet.root()).map_err(|refusal| Error::Relay {
        relay: relay.into(),
        refusal,
        cause: None,
    })?;
    unstored(wallet.issue(now(), key.public_key(), &address, None)?, key)
}

fn unstored(chain: Chain, key: SigningKey) -> Result<Agent> {
    let settings = handfast::Options { trust_own_relay: true, ..handfast::Options::default() };
    Ok(Agent::new(now(), seed(), chain, key, settings)?)
}

/// A deposit in the chain's mailbox that no agent there can open, and so ignores.
fn knock(stranger: &mut Agent, chain: Chain, key: SigningKey) -> Result<Errand> {
    stranger.follow_link(now(), &unstored(chain, key)?.card(), Proposal::default())?;
    let packet = stranger.flush()?.packets.pop().ok_or(ErrorCode::INTERNAL)?;
    Ok(Errand::Deposit { packet, code_relay: None })
}

fn is_open(outcome: Result<()>) -> Result<bool> {
    match outcome {
        Err(error) if error.code() == Some(ErrorCode::MAILBOX_CLOSED) => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

async fn run_errand(http: &Http, agent: &mut Agent, relay: &str, errand: Errand) -> Result<()> {
    let failed = |refusal, cause| Error::Relay { relay: relay.into(), refusal, cause };
    let response = http.send(agent.relay_request(now(), errand)?, FIRST_REQUEST).await;
    let response =
        response.map_err(|cause| failed(ErrorCode::RELAY_UNREACHABLE.into(), Some(cause)))?;
    read_relay_answer(response.status, &response.body).map(drop).map_err(|it| failed(it, None))
}
