//! What has finished, as in `spec/history.md`: its way into the archive, reading it from there,
//! and deleting it.

use crate::agent::Agent;
use crate::archive::{Body, Entry, Finished, Matter, Name, Selection, context_name};
use crate::document::Object;
use crate::error::{ErrorCode, Result};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::identity::RootId;
use crate::profile::Profile;
use crate::sorted::SortedMap;
use crate::status::{AgreementStatus, NegotiationStatus};
use crate::store::{Kind, OpenedRecord, Record};
use crate::task::TaskStatus;
use crate::time::Timestamp;
use crate::wallet::Question;

/// How many of the latest things to have finished stay in memory, and how large they may be.
const KEPT_IN_MEMORY: usize = 512;
const KEPT_BYTES: usize = 8 << 20;
/// Fewer than this need no record of their order.
const FEW: usize = 64;
/// Keeps one batch small when an earlier release has left many.
const ARCHIVED_AT_ONCE: usize = 4096;
/// More than one confirmation lists.
const OPENED_TO_CONFIRM: usize = 1024;
/// How many entries one contact can cause with no approval by this person.
const MAX_UNASKED: usize = 1024;

/// What some records of the archive hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArchivePage {
    /// The agreements that began with `propose`.
    pub agreements: Vec<AgreementStatus>,
    /// The negotiations.
    pub negotiations: Vec<NegotiationStatus>,
    /// The tasks.
    pub tasks: Vec<TaskStatus>,
}

impl Agent {
    /// Reads the archive, which holds every finished agreement, negotiation and task but the latest
    /// 512. Give it some of the store's records under `log/.archive/`; others are skipped. Until
    /// the next call, every other call answers for what they hold, and one that changes such a
    /// thing takes it out of the archive.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, now);
    /// let page = records(&alice);
    /// for agreement in alice.open_archive(now, &page)?.agreements {
    ///     println!("{:?}", alice.export_record(&agreement.context, None));
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn open_archive(&mut self, now: Timestamp, records: &[Record]) -> Result<ArchivePage> {
        let names = self.open_page(now, records)?;
        let is_given = |context: &str| names.contains(&context_name(context));
        let mut page = ArchivePage {
            agreements: self.agreements(),
            negotiations: Vec::new(),
            tasks: Vec::new(),
        };
        page.agreements.retain(|status| is_given(&status.context));
        #[cfg(feature = "negotiation")]
        for id in self.negotiations() {
            if names.contains(&crate::archive::negotiation_name(id)) {
                page.negotiations.push(self.negotiation(id)?);
            }
        }
        #[cfg(feature = "delegation")]
        for task in self.delegation.task_statuses() {
            page.tasks.extend(is_given(&task.context).then(|| self.task_with_proofs(task)));
        }
        Ok(page)
    }

    /// Opens these records in place of all others, and gives the names of what they hold.
    pub(crate) fn open_page(&mut self, now: Timestamp, records: &[Record]) -> Result<Selection> {
        self.call(now, |agent| {
            let bodies = agent.engine.open_kind(Kind::Archive, records)?;
            agent.close_archive();
            let names = agent.open_bodies(bodies)?;
            agent.review_confirmations(false);
            Ok(names)
        })
    }

    /// The keys of the archive's records that the agent waits for: those that a contact has written
    /// about, and those with an approval to confirm. After each commit, pass them to `open_archive`
    /// if there are any.
    pub fn awaited_archive(&self) -> Vec<String> {
        let archive = &self.engine.archive;
        let to_confirm = if self.confirmation_due() { OPENED_TO_CONFIRM } else { 0 };
        let names = || archive.written_about().chain(archive.index.unconfirmed().take(to_confirm));
        if !names().any(|name| archive.is_closed(&name)) {
            return Vec::new();
        }
        let names: Selection = names().collect();
        names.iter().map(|name| self.engine.body_key(name).text()).collect()
    }

    /// Asks the person to delete, for good, every agreement, negotiation and task that has finished
    /// by now: those with `peer`, or with everyone. Returns the prompt's item, or none if there is
    /// nothing to delete. Their ids are never accepted again, and the audit log stays.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// # agreed(&mut alice, &mut bob);
    /// alice.delete_history(now, Some(bob.root()))?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!((alice.agreements().len(), bob.agreements().len()), (0, 1));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn delete_history(
        &mut self,
        now: Timestamp,
        peer: Option<RootId>,
    ) -> Result<Option<ItemId>> {
        self.call(now, |agent| {
            let mut finished = agent.finished();
            let (archive, commitments) = (&agent.engine.archive, &agent.engine.commitments);
            let former = peer.map(|peer| commitments.former(peer)).unwrap_or_default();
            let is_theirs = |root: &RootId| peer == Some(*root) || former.contains(root);
            finished.retain(|thing| peer.is_none() || thing.people.iter().any(is_theirs));
            let roots = former.iter().copied().map(Some).chain([peer]);
            let archived = roots.flat_map(|root| archive.index.with(root));
            let archived = archived.filter(|it| archive.is_closed(&it.name));
            let entries: Vec<_> = finished.iter().map(|it| &it.entry).chain(archived).collect();
            if entries.is_empty() {
                return Ok(None);
            }
            let tasks = entries.iter().filter(|entry| entry.matter == Matter::Task).count();
            let details = Object::new()
                .with("tasks", &(tasks as u64))
                .with("agreements", &((entries.len() - tasks) as u64));
            let question = match peer {
                Some(peer) => Question::action("delete_history", &details.with("peer", &peer))?,
                None => Question::action("delete_all_history", &details)?,
            };
            let names: Vec<_> = entries.into_iter().map(Entry::stamped_name).collect();
            agent.engine.cancel(&|operation| operation.topic == Topic::History);
            let operation = GatedOperation::new(Topic::History, peer, &names);
            agent.engine.ask(operation, question, String::new()).map(Some)
        })
    }

    /// The person approved deleting the things with these stamped names.
    pub(crate) fn delete_finished(&mut self, names: Vec<Name>) {
        let selection: Selection = names.into_iter().collect();
        let is_chosen = |entry: &Entry| selection.contains(&entry.stamped_name());
        self.close_archive();
        let archive = &self.engine.archive;
        let archived = archive.index.with(None).filter(|entry| {
            is_chosen(entry)
                && archive.is_closed(&entry.name)
                && archive.written_about().all(|name| name != entry.name)
        });
        for entry in archived.copied().collect::<Vec<_>>() {
            self.engine.delete_body(entry);
        }
        let mut finished = self.finished();
        finished.retain(|thing| is_chosen(&thing.entry));
        self.put_away(finished, false);
        self.review_confirmations(false);
    }

    /// Loads archived things beside those in memory, and gives their names.
    pub(crate) fn open_bodies(&mut self, records: Vec<OpenedRecord>) -> Result<Selection> {
        let mut bodies = Vec::new();
        for (key, plain) in records {
            let body = self.engine.read_body(key, &plain).map_err(|error| match error.code() {
                ErrorCode::STORE_TOO_NEW => error,
                _ => ErrorCode::STORE_DAMAGED.into(),
            });
            bodies.extend(body?);
        }
        let names = bodies.iter().map(|(name, _)| *name).collect();
        let parts = self.engine.open_bodies(bodies);
        self.load_in_order(parts).map(|()| names)
    }

    /// Takes the opened things out of memory, but for those that the agent has to act on.
    pub(crate) fn close_archive(&mut self) {
        let opened = self.engine.archive.opened();
        if opened.is_empty() || !self.engine.has_store() {
            return;
        }
        let mut finished = self.finished();
        finished.retain(|thing| opened.contains(&thing.entry.name) && !thing.is_needed);
        self.take_out(&finished);
        finished.iter().for_each(|thing| _ = self.engine.archive.close(&thing.entry.name));
        opened.iter().for_each(|name| self.engine.revive(name));
    }

    /// Delivers the letters whose bodies have come, and archives the oldest of what has finished.
    pub(crate) fn tend_archive(&mut self) {
        while let Some(letter) = self.engine.take_letter() {
            let (peer, message) = (letter.peer, &letter.message);
            let taken = match letter.layer {
                Matter::Negotiation => self.negotiating(|it, to| it.on_content(to, peer, message)),
                Matter::Task => self.delegating(|it, to| it.on_content(to, peer, message)),
                Matter::Agreement => {
                    let Self { engine, bonds, agreements, confirmations, .. } = self;
                    agreements.on_content(engine, bonds, confirmations, peer, message)
                }
            };
            if let Err(error) = taken {
                self.engine.report_refusal(peer, &error);
            }
            self.follow_signals();
        }
        if self.engine.has_store() && self.engine.has_news() {
            let oldest = self.oldest_finished();
            self.put_away(oldest, true);
        }
        self.engine.archive.is_due = false;
    }

    /// Brings the order of finished things up to date, and takes from it what must leave.
    fn oldest_finished(&mut self) -> Vec<Finished> {
        let (mut things, mut places) = (self.finished(), SortedMap::new());
        let archive = &mut self.engine.archive;
        // Only a closed namesake can have a body, and that must not be overwritten.
        let has_body = |name| archive.index.get(&name).is_some_and(|entry| entry.body.is_some());
        things.retain(|thing| !thing.is_needed && !has_body(thing.entry.name));
        let size: usize = things.iter().map(|thing| thing.size).sum();
        if things.len() <= FEW && size <= KEPT_BYTES {
            return Vec::new();
        }
        places.extend(things.into_iter().map(|thing| (thing.entry.name, thing)));
        let mut ordered: Vec<_> =
            archive.recent.iter().filter_map(|it| places.remove(it)).collect();
        // One that is new to this list stays, so that the application can read it first.
        let may_leave = ordered.len().min(ARCHIVED_AT_ONCE);
        ordered.extend(places.into_values());

        let (mut leaving, mut size) = (0, size);
        for thing in ordered.iter().take(may_leave) {
            if ordered.len() - leaving > KEPT_IN_MEMORY || size > KEPT_BYTES {
                (leaving, size) = (leaving + 1, size - thing.size);
            }
        }
        let recent: Vec<_> = ordered.drain(leaving..).map(|thing| thing.entry.name).collect();
        if recent != archive.recent {
            self.engine.save(Kind::Recent.only(), &recent);
            self.engine.archive.recent = recent;
        }
        ordered
    }

    /// Moves things from memory to the archive, or leaves only their entries.
    fn put_away(&mut self, mut things: Vec<Finished>, keeps_bodies: bool) {
        for thing in &mut things {
            self.agreements.stop_all_asking(&mut self.engine, &thing.context);
            self.note_unconfirmed(&thing.entry.name);
            thing.entry.is_unconfirmed = keeps_bodies && self.has_unconfirmed(&thing.context);
        }
        let mut unasked = Vec::<(RootId, usize)>::new();
        for (body, thing) in self.take_out(&things).into_iter().zip(things) {
            self.engine.delete_parts(&body);
            if thing.unasked_by.is_none_or(|peer| self.has_room_for_unasked(&mut unasked, peer)) {
                self.engine.add_to_archive(&thing, keeps_bodies.then_some(body));
            }
        }
        self.engine.save_index();
    }

    /// Counts one more against `peer`. `counts` spares a pass over the index for each.
    fn has_room_for_unasked(&self, counts: &mut Vec<(RootId, usize)>, peer: RootId) -> bool {
        let counted = counts.iter().position(|(other, _)| *other == peer);
        let count = counted.map(|index| counts.swap_remove(index).1).unwrap_or_else(|| {
            self.engine.archive.index.with(Some(peer)).filter(|it| it.is_unasked).count()
        });
        counts.push((peer, count + 1));
        count < MAX_UNASKED
    }

    fn take_out(&mut self, things: &[Finished]) -> Vec<Body> {
        let mut bodies = self.agreements.take_out(&self.engine, things);
        for (thing, body) in things.iter().zip(&mut bodies) {
            self.negotiations.take_out(&self.engine, thing, body);
            self.delegation.take_out(&self.engine, thing, body);
        }
        bodies
    }

    /// Everything in memory that has finished.
    pub(crate) fn finished(&self) -> Vec<Finished> {
        let Self { engine, bonds, agreements, .. } = self;
        let mut things = agreements.finished();
        things.extend(self.negotiations.finished(engine, agreements));
        things.extend(self.delegation.finished(engine, agreements));
        things.iter_mut().for_each(|thing| agreements.describe(engine, bonds, thing));
        things
    }
}
