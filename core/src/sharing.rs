//! The calls by which a person shares an HTTP service with a contact.

use crate::agent::Agent;
use crate::bridge::{Share, ShareOptions, service_name};
use crate::error::Result;
use crate::gate::ItemId;
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::time::Timestamp;

impl Agent {
    /// Asks the person to let `peer` call an HTTP service by this name, and gives the prompt's item.
    /// A share that is the same as before, or narrower, takes effect at once and gives none. It lasts
    /// until `unshare`, the end of the bond, a restore or a move to another host.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// let options = ShareOptions { methods: vec!["GET".into()], ..Default::default() };
    /// alice.share(now, bob.root(), "calendar", options)?;
    /// assert_eq!(alice.shares(), []);
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(alice.shares()[0].service, "calendar");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn share(
        &mut self,
        now: Timestamp,
        peer: RootId,
        service: &str,
        options: ShareOptions,
    ) -> Result<Option<ItemId>> {
        let item = self.call(now, |agent| {
            let share = Share::new(peer, service, options)?;
            agent.bonds.open(peer)?.check_is_contact()?;
            agent.bridge.shares.propose(&mut agent.engine, share)
        })?;
        self.add_profile(now, Profiles::HTTP).map(|()| item)
    }

    /// Stops sharing a service with `peer`, which cuts their open requests, and closes any prompt
    /// about it. It needs no person, because it only removes authority. Doing it twice is harmless.
    pub fn unshare(&mut self, now: Timestamp, peer: RootId, service: &str) -> Result<()> {
        self.call(now, |Self { bridge, engine, .. }| {
            service_name(service).map(|name| bridge.shares.withdraw(engine, peer, Some(&name)))
        })
    }

    /// What the person shares, by contact and then by name.
    pub fn shares(&self) -> Vec<Share> {
        self.bridge.shares.all().cloned().collect()
    }

    /// Bytes that only this host can work out, and that stay the same for one of a contact's
    /// services. They make a local URL unguessable.
    pub fn service_secret(&self, peer: RootId, service: &str) -> Result<[u8; 32]> {
        let (name, key) = (service_name(service)?, &self.engine.own.local_key);
        Ok(*crate::crypto::hmac(key, &[b"service", peer.as_bytes(), name.as_bytes()]).bytes())
    }
}
