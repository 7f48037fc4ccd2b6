//! Making an agent, and loading one.

use super::{Agent, Bridge, Delegation, Negotiations, check_clock};
use crate::agreement::Agreements;
use crate::audit::AuditAct;
use crate::bond::Bonds;
use crate::crypto::{Purpose, Random, Seed, SigningKey};
use crate::engine::{Engine, Own, Signal};
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::handshake::{Host, Profiles, Reach};
use crate::identity::Chain;
use crate::packet::VERSION;
use crate::pairing::Pairings;
use crate::policy::Policy;
use crate::profile::Profile;
use crate::store::{Journal, Kind, OpenedRecord, Record, RecordKey, StoreKey};
use crate::time::Timestamp;
use crate::wire::Codec;

/// How a new agent is set up. All of it is stored with the agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// The key that encrypts the store. Without one, the agent lives only in memory, and you call
    /// `flush` instead of committing.
    pub store_key: Option<StoreKey>,
    /// The parts of the protocol that it supports. The default is everything: `core/1`, `http/1`,
    /// `nego/1` and `task/1`.
    pub profiles: Vec<String>,
    /// Whether it and its peers may have loopback and private addresses, for development.
    pub allow_local_addresses: bool,
    /// Whether its relay, and so its peers' mailboxes at that relay, may have a loopback or private
    /// address. Clients set this, since their host has chosen the relay.
    pub trust_own_relay: bool,
    /// Its first policy.
    pub policy: Policy,
}

impl Default for Options {
    fn default() -> Self {
        let profiles =
            [Profiles::CORE, Profiles::HTTP, Profiles::NEGOTIATION, Profiles::DELEGATION];
        Self {
            store_key: None,
            profiles: profiles.map(String::from).into(),
            allow_local_addresses: false,
            trust_own_relay: false,
            policy: Policy::default(),
        }
    }
}

impl Agent {
    /// A new agent, from a chain that the person's wallet issued and the private key of its leaf.
    ///
    /// ```
    /// # testkit::scene!(strangers: wallet, now);
    /// let (key, address): (SigningKey, _) = (random(), "https://relay.example/alice".parse()?);
    /// let chain = wallet.issue(now, key.public_key(), &address, None)?;
    /// let agent = Agent::new(now, seed(), chain, key, Options::default())?;
    /// assert_eq!(agent.root(), wallet.root());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(
        now: Timestamp,
        seed: Seed,
        chain: Chain,
        key: SigningKey,
        options: Options,
    ) -> Result<Self> {
        check_clock(now)?;
        let Options { store_key, profiles, allow_local_addresses, trust_own_relay, policy } =
            options;
        let reach = match (allow_local_addresses, trust_own_relay) {
            (true, _) => Reach::Anywhere,
            (false, true) => Reach::PublicOrOwnRelay,
            (false, false) => Reach::Public,
        };
        policy.guest_budget.check()?;
        let mut random = Random::new(seed, &[]);
        let (profiles, mask) = (Profiles::new(profiles)?, Mask(random.secret(Purpose::Key)));
        let host = Host { chain, key, profiles, mask, reach, commitment: None };
        host.check_leaf(now, &host.chain, &host.key)?;
        let journal = store_key.map(|key| Journal::create(&key, host.chain.root(), &mut random));
        let own = Own {
            host,
            local_key: random.secret(Purpose::Key),
            policy,
            warned_of_expiry: false,
            deposit_token: None,
        };

        let mut agent = Self::around(Engine::new(now, own, random, journal));
        agent.engine.save_own();
        agent.engine.save(Kind::WireVersion.only(), &VERSION);
        agent.pairings.save_guest_access(&mut agent.engine);
        Ok(agent)
    }

    /// The agent in a store, given all its records in any order. Those under `log/` may be left
    /// out, and the archive is then read with `open_archive`. Events that were not marked as
    /// handled are released again.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, now);
    /// let loaded = Agent::load(now, seed(), store_key(), records(&alice))?;
    /// assert_eq!(loaded.contacts(), alice.contacts());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn load(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
    ) -> Result<Self> {
        let mut agent = Self::read(now, seed, store_key, records)?;
        agent.call(now, |_| Ok(())).map(|()| agent)
    }

    /// As [`load`](Self::load), for a backup, which may be out of date. The agent first discards
    /// its session keys, pairing codes, invites and prompts, since they may have been used after
    /// the backup. It then agrees new keys with every contact, and asks anew what still waits.
    pub fn restore(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
    ) -> Result<Self> {
        let mut agent = Self::read(now, seed, store_key, records)?;
        agent.engine.log(&AuditAct::Restore);
        agent.engine.emit(Event::Restored);
        agent.pairings.on_restored(&mut agent.engine);
        for bond in agent.bonds.iter_mut() {
            bond.end_epochs(&mut agent.engine);
            bond.schedule_handshake(&mut agent.engine);
        }
        agent.agreements.on_restored(&mut agent.engine);
        agent.each_profile(|it, lower| it.on_restored(lower));
        agent.follow_signals();
        agent.engine.ask_everything_anew()?;
        agent.doubt_approvers()?;
        agent.tick(now).map(|()| agent)
    }

    /// The agent as it was stored. No timer has fired, since a backup's must not.
    pub(crate) fn read(
        now: Timestamp,
        seed: Seed,
        store_key: StoreKey,
        records: Vec<Record>,
    ) -> Result<Self> {
        let mut agent = Self::open(now, seed, store_key, records)?;
        agent.start();
        Ok(agent)
    }

    /// The same, and not yet started.
    pub(crate) fn open(
        now: Timestamp,
        seed: Seed,
        key: StoreKey,
        all: Vec<Record>,
    ) -> Result<Self> {
        check_clock(now)?;
        let (engine, records) = Engine::open(now, Journal::load(&key, seed, all)?)?;
        let mut agent = Self::around(engine);
        let is_current = agent.load_records(records)?;
        agent.finish_loading(is_current).map(|()| agent)
    }

    /// Takes records in the order of their keys, and says whether they are of this wire version.
    pub(crate) fn load_records(
        &mut self,
        records: impl Iterator<Item = OpenedRecord>,
    ) -> Result<bool> {
        let (bodies, records): (_, Vec<_>) = records.partition(|it| it.0.kind == Kind::Archive);
        let is_current = records.iter().any(|(key, _)| key.kind == Kind::WireVersion);
        self.load_in_order(records)?;
        self.bonds.finish_loading(&mut self.engine);
        self.open_bodies(bodies).map(|_| is_current)
    }

    pub(crate) fn load_in_order(&mut self, records: Vec<OpenedRecord>) -> Result<()> {
        let mut previous = Kind::Host;
        for (key, plain) in records {
            if std::mem::replace(&mut previous, key.kind) == Kind::Agreement
                && key.kind != Kind::Agreement
            {
                self.agreements.sort();
            }
            self.load_record(key, &plain).map_err(|error| match error.code() {
                ErrorCode::STORE_TOO_NEW => error,
                _ => ErrorCode::STORE_DAMAGED.into(),
            })?;
        }
        self.agreements.sort();
        Ok(())
    }

    pub(crate) fn finish_loading(&mut self, is_current: bool) -> Result<()> {
        self.engine.arm_gate();
        self.negotiating(Profile::on_loaded)?;
        self.unstarted = Some(is_current);
        self.bridging(Profile::on_loaded)?;
        self.delegating(Profile::on_loaded)
    }

    /// The part of a load that depends on the time.
    pub(crate) fn start(&mut self) {
        let Some(is_current) = self.unstarted.take() else { return };
        self.rewind();
        if !is_current {
            self.engine.save(Kind::WireVersion.only(), &VERSION);
            self.bonds.iter_mut().for_each(|bond| bond.upgrade(&mut self.engine));
            self.engine.signal(Signal::WireUpgraded);
            self.follow_signals();
        }
    }

    fn around(mut engine: Engine) -> Self {
        let mut agent = Self {
            bonds: Bonds::new(&mut engine.random),
            pairings: Pairings::new(&mut engine),
            files: Default::default(),
            agreements: Agreements::default(),
            confirmations: Default::default(),
            device: Default::default(),
            negotiations: Negotiations::new(&mut engine),
            delegation: Delegation::new(&mut engine),
            bridge: Bridge::new(&mut engine),
            latest: engine.now,
            unstarted: None,
            engine,
        };
        agent.engine.watch_own_leaf();
        agent
    }

    fn load_record(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        let engine = &mut self.engine;
        match key.kind {
            Kind::Host
            | Kind::Past
            | Kind::Audit
            | Kind::Event
            | Kind::Item
            | Kind::Name
            | Kind::Commitment
            | Kind::Retired
            | Kind::Approvers
            | Kind::Index
            | Kind::Recent
            | Kind::Letter
            | Kind::Log
            | Kind::Archive => engine.load(key, plain)?,
            Kind::Serving | Kind::Question => self.device.load(key, plain)?,
            Kind::WireVersion => {
                ensure(u8::from_wire(plain)? == VERSION, ErrorCode::STORE_TOO_NEW)?
            }
            Kind::GuestAccess
            | Kind::Invite
            | Kind::Offer
            | Kind::SpentCode
            | Kind::Attempt
            | Kind::PairingNotes
            | Kind::Round => self.pairings.load(key, plain)?,
            Kind::File | Kind::FileProgress | Kind::Uploads => {
                self.files.load(engine, key, plain)?
            }
            Kind::Blocked
            | Kind::Unsent
            | Kind::Contact
            | Kind::Traffic
            | Kind::Rekey
            | Kind::Rollover
            | Kind::Farewell
            | Kind::Upgrade
            | Kind::Outgoing
            | Kind::Held
            | Kind::ChosenId
            | Kind::ClosedThread => {
                self.bonds.load(key, plain)?;
            }
            Kind::Agreement | Kind::Votes | Kind::Withdrawals | Kind::Unreached => {
                self.agreements.load(engine, key, plain)?
            }
            Kind::Confirmation | Kind::Unconfirmed | Kind::ConfirmationDue => {
                self.confirmations.load(engine, key, plain)?
            }
            Kind::Share | Kind::Arrival => self.bridge.load(engine, key, plain)?,
            Kind::Negotiation => self.negotiations.load(engine, key, plain)?,
            Kind::Delegation
            | Kind::Grant
            | Kind::SeenRequest
            | Kind::Task
            | Kind::TaskDetail
            | Kind::TaskOffers
            | Kind::GrantRequest => self.delegation.load(engine, key, plain)?,
        }
        Ok(())
    }
}
