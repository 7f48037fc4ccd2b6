//! The people that this agent is paired with.

use std::fmt;

use handfast::{BondState, RootId, Timestamp, Untrusted, safety_number};

use crate::client::Client;
use crate::error::Result;
use crate::host::Host;

/// Someone that this agent is, or was, paired with.
#[derive(Clone)]
pub struct Contact {
    pub(crate) host: Host,
    root: RootId,
    name: Untrusted,
}

impl Client {
    /// Everyone, in the order first met.
    pub async fn contacts(&self) -> Result<Vec<Contact>> {
        let all = self.host.read(|agent| Ok(agent.contacts())).await?;
        Ok(all.into_iter().map(|status| Contact::new(&self.host, status)).collect())
    }

    /// The contact with a live bond that a person means by `typed`: a name in any case or spacing,
    /// an identity, or both as in `Bob#Xw3kP9qa`. If several fit, it refuses.
    pub async fn contact(&self, typed: &str) -> Result<Option<Contact>> {
        let typed = typed.to_owned();
        let found = self.host.read(move |agent| agent.find_contact(&typed)).await?;
        Ok(found.map(|status| Contact::new(&self.host, status)))
    }
}

impl Contact {
    /// Their identity.
    pub fn root(&self) -> RootId {
        self.root
    }

    /// The name that they chose.
    pub fn name(&self) -> &Untrusted {
        &self.name
    }

    /// Digits that both people can compare, to check that nobody is between them.
    pub fn safety_number(&self) -> String {
        safety_number(self.host.shared.root, self.root)
    }

    /// Where the bond stands now.
    pub async fn state(&self) -> Result<BondState> {
        let root = self.root;
        self.host.read(move |agent| Ok(agent.contact(root)?.state)).await
    }

    /// When this agent last read anything from them.
    pub async fn last_heard(&self) -> Result<Option<Timestamp>> {
        let root = self.root;
        self.host.read(move |agent| Ok(agent.contact(root)?.last_heard)).await
    }

    /// The name that the person gave them, if any.
    pub async fn given_name(&self) -> Result<Option<String>> {
        let root = self.root;
        self.host.read(move |agent| Ok(agent.given_name(root))).await
    }

    /// The identities that they had before they recovered. Older agreements and tasks name these.
    pub async fn former_roots(&self) -> Result<Vec<RootId>> {
        let root = self.root;
        self.host
            .read(move |it| Ok(it.recovery(root).map(|it| it.former).unwrap_or_default()))
            .await
    }

    /// Asks the person whether to call them `name`, in prompts too, and waits for the answer.
    /// If the approver declines, the error is `declined`.
    pub async fn rename(&self, name: &str) -> Result<()> {
        let (root, name) = (self.root, name.to_owned());
        Client::ask_person(&self.host, move |it, now| it.name_contact(now, root, &name).map(Some))
            .await
    }

    /// Ends the bond, at once and for good.
    pub async fn revoke(&self) -> Result<()> {
        let root = self.root;
        self.host.call(move |agent, now| agent.revoke(now, root)).await
    }

    /// Ends the bond without telling them, and ignores them from now on.
    pub async fn block(&self) -> Result<()> {
        let root = self.root;
        self.host.call(move |agent, now| agent.block(now, root)).await
    }

    /// Asks the person whether to lift a block, after which the two can pair again. If the approver
    /// declines, the error is `declined`.
    pub async fn unblock(&self) -> Result<()> {
        let root = self.root;
        Client::ask_person(&self.host, move |it, now| it.unblock(now, root).map(Some)).await
    }

    pub(crate) fn new(host: &Host, status: handfast::Contact) -> Self {
        Self::named(host, status.peer, status.name)
    }

    pub(crate) fn named(host: &Host, root: RootId, name: Untrusted) -> Self {
        Self { host: host.clone(), root, name }
    }

    pub(crate) async fn of(host: &Host, root: RootId) -> Result<Self> {
        Ok(Self::new(host, host.read(move |agent| agent.contact(root)).await?))
    }
}

impl fmt::Debug for Contact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contact").field("root", &self.root).field("name", &self.name).finish()
    }
}
