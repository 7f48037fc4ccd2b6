//! Opening a home.

use std::path::Path;

use handfast::driver::{Driver, DriverOptions, Trouble};
use handfast::{Agent, Policy};
use handfast_store::Store;

use crate::approver::{self, Approver, UNCONFIRMED, relay_of};
use crate::client::Client;
use crate::error::Result;
use crate::home::{Home, blocking};
use crate::host::Host;
use crate::reports::{OnTrouble, Reporter, warn_if_failed};

/// Opens the identity in the folder `home`, or makes it if there is none.
///
/// Making one needs a name and a relay that answers. Opening one needs no option and no network.
pub async fn connect(
    home: impl AsRef<Path>,
    options: Options,
    approver: impl Approver,
) -> Result<Client> {
    let client = start(home, options, approver).await?;
    tokio::spawn(confirm_if_due(client.host.detached().into()));
    Ok(client)
}

/// The person may have slept through the question, or left it for later.
pub(crate) async fn confirm_if_due(client: Client) {
    if client.host.read(|agent| Ok(agent.confirmation_due())).await.unwrap_or(false) {
        warn_if_failed(UNCONFIRMED, client.confirm().await.map(drop));
    }
}

pub(crate) async fn start(
    home: impl AsRef<Path>,
    mut options: Options,
    mut approver: impl Approver,
) -> Result<Client> {
    let home = Home::at(home)?;
    let is_new = Host::create(&home, &mut options, &mut approver).await?;
    let admit = |agent: &Agent| {
        approver.prepare(&home, &relay_of(agent.chain().address()))?;
        match approver.check_root(agent.root()) {
            Err(error) if error.is_for_want_of_root() && !agent.approvers().is_empty() => Ok(()),
            checked => checked,
        }
    };
    let host = open(&home, options, admit).await?;
    if is_new {
        let added = host.add_phrase(&mut approver, true).await;
        warn_if_failed("this identity has no recovery phrase", added.map(drop));
    }
    tokio::spawn(approver::serve(host.detached(), approver));
    Ok(host.into())
}

/// How to connect. The default opens an identity that exists.
#[derive(Default)]
pub struct Options {
    pub(crate) name: Option<String>,
    pub(crate) driver: DriverOptions,
    pub(crate) allow_local_addresses: bool,
    pub(crate) spare_running_agent: bool,
    pub(crate) leave_files: bool,
    pub(crate) policy: Option<Policy>,
    pub(crate) store: Option<Box<dyn Store + Send>>,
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

    /// Refuses with [`RootInUse`](crate::Error::RootInUse) to make an agent for a root that has one at this relay.
    /// Otherwise the new agent takes over the mailbox, and the old one stops working.
    pub fn spare_running_agent(self, spare_running_agent: bool) -> Self {
        Self { spare_running_agent, ..self }
    }

    /// Lets [`hand_over`](crate::hand_over) go ahead if contacts have yet to fetch over 500 MB of files.
    /// Those that do not fit fail, unless the folder `parts` is copied into the new home.
    pub fn leave_files(self, leave_files: bool) -> Self {
        Self { leave_files, ..self }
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
}

impl Host {
    /// Starts the agent that the home holds. It has no approver, so questions wait for
    /// [`prompt`](Self::prompt).
    pub async fn open(home: &Home, options: Options) -> Result<Self> {
        open(home, options, |_| Ok(())).await
    }
}

/// `admit` may refuse the agent before any request is made.
async fn open(
    home: &Home,
    options: Options,
    admit: impl FnOnce(&Agent) -> Result<()>,
) -> Result<Host> {
    let (loading, store) = (home.clone(), options.store);
    let (agent, stored) = blocking(move || {
        let mut store = store.map_or_else(|| loading.store().map(|it| Box::new(it) as _), Ok)?;
        let (key, agent) = loading.load(&mut store)?;
        loading.parts().sweep(&agent);
        Ok((agent, (store, key)))
    })
    .await?;
    let driver = Driver::new(&agent, options.driver)?;
    admit(&agent)?;
    let reporter = Reporter::new(options.on_trouble);
    Host::start((agent, driver), stored, home.parts(), reporter)
}
