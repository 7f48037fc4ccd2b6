//! What waits for the application and the person, each given once however often the agent is loaded.

use std::collections::VecDeque;

use crate::agent::Agent;
use crate::crypto::PublicKey;
use crate::event::{Event, Notice};
use crate::gate::{ItemId, Prompt};
use crate::sorted::SortedSet;
use crate::task::Work;

#[derive(Default)]
pub(super) struct Inbox {
    notices: VecDeque<Notice>,
    /// Ids rise, so an event below this is one that a load has released again.
    next_event: u64,
    prompts: VecDeque<Prompt>,
    /// The waiting items whose prompts have been queued.
    asked: SortedSet<ItemId>,
    /// The leaf that their requests name.
    leaf: Option<PublicKey>,
    work: VecDeque<Work>,
}

impl Inbox {
    /// Keeps what the application must take, and gives the rest.
    pub fn add_events(&mut self, notices: Vec<Notice>, keeps_all: bool) -> Vec<Notice> {
        let mut rest = Vec::new();
        for notice in notices {
            if notice.id < self.next_event {
                continue;
            }
            self.next_event = notice.id + 1;
            match notice.event {
                Event::TaskStarted { work } => self.work.push_back(work),
                Event::Message { .. } | Event::File { .. } | Event::Artifact { .. } => {
                    self.notices.push_back(notice)
                }
                _ if keeps_all => self.notices.push_back(notice),
                _ => rest.push(notice),
            }
        }
        rest
    }

    /// Another process may have handled some.
    pub fn drop_handled(&mut self, agent: &Agent) {
        self.notices.retain(|notice| !notice.stored || agent.engine.is_unhandled(notice.id));
    }

    /// Prompts are not stored, so those of an earlier or another process must be made again.
    /// So must those from before a renewal, since a signature names the leaf.
    pub fn reissue_prompts(&mut self, agent: &mut Agent) {
        let leaf = agent.engine.own.host.chain.leaf_key();
        if self.leaf.replace(leaf).is_some_and(|earlier| earlier != leaf) {
            self.asked.clear();
        }
        let fresh = &agent.engine.unreleased().prompts;
        let is_asked =
            |id: &ItemId| self.asked.contains(id) || fresh.iter().any(|it| it.item == *id);
        let items = agent.engine.waiting().map(|item| item.id);
        for item in items.filter(|id| !is_asked(id)).collect::<Vec<_>>() {
            // Only an item that is not waiting is refused.
            let _ = agent.engine.ask_again(item);
        }
    }

    pub fn add_prompts(&mut self, agent: &Agent, prompts: Vec<Prompt>, are_left: bool) {
        for prompt in prompts.into_iter().filter(|_| !are_left) {
            self.asked.insert(prompt.item);
            self.prompts.retain(|earlier| earlier.item != prompt.item);
            self.prompts.push_back(prompt);
        }
        if !self.asked.is_empty() {
            let waiting: SortedSet<_> = agent.engine.waiting().map(|item| item.id).collect();
            self.asked.retain(|item| waiting.contains(item));
            self.prompts.retain(|prompt| waiting.contains(&prompt.item));
        }
    }

    pub fn ask_again(&mut self, item: ItemId) {
        self.asked.remove(&item);
        self.prompts.retain(|prompt| prompt.item != item);
    }

    pub fn next_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    pub fn next_prompt(&mut self) -> Option<Prompt> {
        self.prompts.pop_front()
    }

    pub fn next_work(&mut self, capability: &str) -> Option<Work> {
        let needs_it = |work: &Work| work.terms.capabilities.iter().any(|it| *it == capability);
        self.work.remove(self.work.iter().position(needs_it)?)
    }
}
