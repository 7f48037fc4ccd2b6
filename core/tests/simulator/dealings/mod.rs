//! Agreements, negotiations, grants and tasks, and a model that tries whatever it can.
//!
//! They begin just before other things happen to people, so that a revocation, a restore or a move
//! finds them half done.

mod model;
mod reckoning;
mod scenes;
mod witness;

use handfast::*;
use serde_json::Value;

use super::world::{NAMES, World, chance};
pub use scenes::take_one;
pub use witness::Witness;

/// What a run of many seeds must have met.
pub const OUTCOMES: [&str; 12] = [
    "an agreement of two",
    "an agreement of more",
    "an agreed negotiation",
    "a contested agreement",
    "a withdrawal that the person approved",
    "a live grant",
    "a request under a grant that was passed on",
    "a refusal to pass a grant on",
    "a started task",
    "a task that did not start",
    "a record that verifies ten years on",
    "a receipt that verifies ten years on",
];

const CAPABILITY: &str = "run";
const RESOURCE: &str = "work";

impl World {
    /// Decides a question about anything but a bond. Says whether it was one.
    pub fn decide(&mut self, who: usize, topic: Topic, prompt: &Prompt) -> bool {
        if matches!(topic, Topic::Pairing | Topic::Move | Topic::Unblock) {
            return false;
        }
        let is_final = matches!(topic, Topic::Withdrawal | Topic::History);
        if chance(&mut self.random, if is_final { 60 } else { 6 }) {
            self.tell(format_args!("{} declines: {topic:?}", NAMES[who]));
            self.attempt(who, |agent, now| agent.decline(now, prompt.item));
            return true;
        }
        let host = &self.hosts[who];
        let proof = match prompt.code.as_ref().filter(|_| self.random.bool()) {
            Some(code) => Ok(Proof::code(code)),
            None => (host.wallet.sign(host.clock(), &prompt.request))
                .map(|signature| Proof::Root { signature }),
        };
        let Ok(proof) = proof else { return true };
        let is_by_code = matches!(proof, Proof::Code { .. });
        let how = if is_by_code { "by code" } else { "with the root" };
        self.tell(format_args!("{} approves {how}: {topic:?}", NAMES[who]));
        let request: Value = serde_json::from_str(&prompt.request).unwrap();
        if topic == Topic::Withdrawal {
            self.count("a withdrawal that the person approved");
        }
        self.witness.begin_approval(who, request, is_by_code);
        self.attempt(who, |agent, now| agent.approve(now, prompt.item, proof.clone()));
        self.witness.end_approval();
        true
    }

    /// Has the root confirm what earlier leaves signed, and ends some of the work that has started.
    pub fn see_to_dealings(&mut self, who: usize) {
        let host = &self.hosts[who];
        if host.is_attentive && host.agent.confirmation_due() {
            self.confirm(who);
        }
        for (requester, id) in std::mem::take(&mut self.hosts[who].process.work) {
            if self.is_reckoning || chance(&mut self.random, 40) {
                let done =
                    task::TaskCompletion { value: Some(testkit::day(1)), ..Default::default() };
                self.attempt(who, |agent, now| agent.complete_task(now, requester, id, &done));
            } else {
                self.hosts[who].process.work.push((requester, id));
            }
        }
    }

    /// Starts the work that a commit has released.
    pub fn start_work(&mut self, who: usize) {
        while let Some(work) = self.hosts[who].process.driver.next_work(CAPABILITY) {
            self.hosts[who].process.work.push((work.requester, work.terms.id));
            self.observe_dealing(who, &Event::TaskStarted { work });
        }
    }

    fn confirm(&mut self, who: usize) {
        loop {
            let host = &self.hosts[who];
            let Some(request) = host.agent.confirmation_request(host.clock()).unwrap() else {
                return;
            };
            let signature = host.wallet.sign(host.clock(), &request).unwrap();
            self.call(who, |agent, now| agent.add_confirmation(now, &request, &signature)).unwrap();
        }
    }

    /// A call that may well be refused.
    fn attempt<T>(
        &mut self,
        who: usize,
        call: impl Fn(&mut Agent, Timestamp) -> Result<T>,
    ) -> Option<T> {
        let result = self.call(who, call);
        let code = result.as_ref().err().map(Error::code);
        self.trace(who, format_args!("its call meets {code:?}"));
        if code == Some(ErrorCode::INTERNAL) {
            self.fail("a call met an internal error");
        }
        result.ok()
    }
}
