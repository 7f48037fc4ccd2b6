//! Which services the person shares, and with whom.

use super::frame::SharedService;
use super::request::{Request, check_method, check_target, rule};
use crate::audit::AuditAct;
use crate::crypto::Digest;
use crate::document::Object;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::identity::RootId;
use crate::locator::{as_sent, covers, sendable};
use crate::sorted::{SortedMap, SortedSet};
use crate::store::{Kind, RecordKey};
use crate::text::trimmed;
use crate::wallet::Question;
use crate::wire::{Codec, codec};

const MAX_SHARES: usize = 64;
const MAX_LISTED: usize = 16;
const MAX_PATH: usize = 255;

/// Where a shared service is, and how much of it a contact may use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShareOptions {
    /// The URL at which the host dials it. With none, the host's own program answers.
    pub address: Option<String>,
    /// The methods that are allowed, or none for all.
    pub methods: Vec<String>,
    /// The paths that are allowed, each with all that lies under it, or none for all.
    pub paths: Vec<String>,
}

/// An HTTP service that the person shares with a contact.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Share {
    /// With whom.
    pub peer: RootId,
    /// The name by which they ask for it.
    pub service: String,
    /// The URL at which the host dials it, unless the host's own program answers.
    pub address: Option<String>,
    /// The methods that are allowed, or none for all.
    pub methods: Vec<String>,
    /// The paths that are allowed, each with all that lies under it, or none for all.
    pub paths: Vec<String>,
}

codec!(Share { peer, service, address, methods, paths });

/// Each contact's, by name.
#[derive(Default)]
pub(crate) struct Shares(SortedMap<RootId, Vec<Share>>);

impl Share {
    /// Reads what a person typed.
    pub(crate) fn new(peer: RootId, service: &str, options: ShareOptions) -> Result<Self> {
        let service = service_name(service)?;
        let address = options.address.map(|it| as_sent(trimmed(&it))).transpose()?;
        rule(!address.iter().any(|it| it.contains('?')), "a service's address has no query")?;
        let fits = options.methods.len().max(options.paths.len()) <= MAX_LISTED;
        rule(fits, "give at most 16 methods and 16 paths")?;
        let (mut methods, mut paths) = (SortedSet::new(), SortedSet::new());
        for method in &options.methods {
            let method = trimmed(method).to_ascii_uppercase();
            check_method(&method)?;
            methods.insert(method);
        }
        for path in options.paths.iter().map(|it| sendable(trimmed(it))) {
            let is_path = path.len() <= MAX_PATH && !path.contains('?');
            rule(is_path, "a shared path has at most 255 bytes, and no query")?;
            check_target(&path)?;
            paths.insert(path.trim_end_matches('/').to_owned());
        }
        if paths.contains("") {
            paths.clear();
        }
        let [methods, paths] = [methods, paths].map(|set| set.iter().cloned().collect());
        Ok(Self { peer, service, address, methods, paths })
    }

    fn has_method(&self, method: &str) -> bool {
        self.methods.is_empty() || self.methods.iter().any(|it| it == method)
    }

    fn has_path(&self, path: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|it| covers(it, path))
    }

    /// Whether it admits every request that `other` does.
    fn covers(&self, other: &Self) -> bool {
        let all = |list: &[String], has: fn(&Self, &str) -> bool| {
            // Only an empty list admits the empty text.
            if list.is_empty() { has(self, "") } else { list.iter().all(|it| has(self, it)) }
        };
        self.address == other.address
            && all(&other.methods, Self::has_method)
            && all(&other.paths, Self::has_path)
    }

    fn question(&self) -> Result<Question> {
        let details = Object::new()
            .with("peer", &self.peer)
            .with("service", &self.service)
            .with("address", &self.address.clone().unwrap_or_default())
            .with("methods", &self.methods)
            .with("paths", &self.paths);
        Question::action("share", &details)
    }

    fn end(&self, engine: &mut Engine) {
        engine.delete(engine.blind(Kind::Share, &self.name()));
        engine.log(&AuditAct::Unshare { peer: self.peer, service: self.digest() });
    }

    fn name(&self) -> Vec<u8> {
        [self.peer.as_bytes(), self.service.as_bytes()].concat()
    }

    fn digest(&self) -> Digest {
        Digest::of(self.service.as_bytes())
    }
}

impl Shares {
    pub fn all(&self) -> impl Iterator<Item = &Share> {
        self.0.values().flatten()
    }

    pub fn admitting(&self, peer: RootId, request: &Request) -> Option<&Share> {
        let share = self.named(peer, &request.service)?;
        (share.has_method(&request.method) && share.has_path(request.path())).then_some(share)
    }

    /// What `peer` is told.
    pub fn listing(&self, peer: RootId) -> Vec<SharedService> {
        let texts = |list: &[String]| list.iter().map(|it| it.as_str().into()).collect();
        let listed = self.with(peer).iter().map(|share| SharedService {
            name: share.service.as_str().into(),
            methods: texts(&share.methods),
            paths: texts(&share.paths),
        });
        listed.collect()
    }

    /// Narrows at once. Anything else waits for the person, so that a no changes nothing.
    pub fn propose(&mut self, engine: &mut Engine, share: Share) -> Result<Option<ItemId>> {
        let (peer, operation) =
            (share.peer, GatedOperation::new(Topic::Share, Some(share.peer), &share));
        let old = self.named(peer, &share.service).cloned();
        let (mut count, mut is_known) = (self.with(peer).len(), old.is_some());
        for item in engine.waiting().filter(|it| is_about(&it.operation, peer, None)) {
            if item.operation == operation {
                return Ok(Some(item.id));
            }
            count += 1;
            is_known |= is_about(&item.operation, peer, Some(&share.service));
        }
        if !is_known && count >= MAX_SHARES {
            return Err(ErrorCode::TABLE_FULL.over(MAX_SHARES));
        }
        let is_covered = old.as_ref().is_some_and(|old| old.covers(&share));
        if !is_covered {
            engine.check_gate_room(Some(peer))?;
        }
        engine.cancel(&|it| is_about(it, peer, Some(&share.service)));
        if is_covered {
            if old.as_ref() != Some(&share) {
                self.adopt(engine, share);
            }
            return Ok(None);
        }
        engine.ask(operation, share.question()?, String::new()).map(Some)
    }

    pub fn adopt(&mut self, engine: &mut Engine, share: Share) {
        engine.save(engine.blind(Kind::Share, &share.name()), &share);
        engine.log(&AuditAct::Share { peer: share.peer, service: share.digest() });
        self.insert(share);
    }

    /// Closes the questions about one name, or about all, and ends those shares.
    pub fn withdraw(&mut self, engine: &mut Engine, peer: RootId, service: Option<&str>) {
        engine.cancel(&|it| is_about(it, peer, service));
        let Some(shares) = self.0.get_mut(&peer) else { return };
        for share in shares.extract_if(.., |it| service.is_none_or(|name| it.service == name)) {
            share.end(engine);
        }
    }

    pub fn end_all(&mut self, engine: &mut Engine) {
        self.all().for_each(|share| share.end(engine));
        self.0.clear();
    }

    pub fn load(&mut self, engine: &Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        let share = Share::from_wire(plain)?;
        engine.check_name(key, &share.name()).map(|()| self.insert(share))
    }

    fn insert(&mut self, share: Share) {
        let shares = self.0.entry(share.peer).or_default();
        shares.retain(|it| it.service != share.service);
        shares.insert(shares.partition_point(|it| it.service < share.service), share);
    }

    fn with(&self, peer: RootId) -> &[Share] {
        self.0.get(&peer).map_or(&[], Vec::as_slice)
    }

    fn named(&self, peer: RootId, service: &str) -> Option<&Share> {
        self.with(peer).iter().find(|share| share.service == service)
    }
}

pub(crate) fn service_name(typed: &str) -> Result<String> {
    let name = trimmed(typed).to_ascii_lowercase();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    let is_name = is_plain && (1..=64).contains(&name.len());
    rule(is_name, "a service's name has 1 to 64 of a-z, 0-9, dots, hyphens and underscores")?;
    Ok(name)
}

fn is_about(operation: &GatedOperation, peer: RootId, service: Option<&str>) -> bool {
    (operation.topic, operation.peer) == (Topic::Share, Some(peer))
        && service.is_none_or(|name| operation.data().is_ok_and(|it: Share| it.service == name))
}
