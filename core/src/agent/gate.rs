//! Calls that carry the person's decisions.

use zeroize::Zeroize;

use super::Agent;
use crate::error::Result;
use crate::gate::{GatedOperation, ItemId, OpenQuestion, PendingItem, Proof, Topic};
use crate::policy::Policy;
use crate::time::Timestamp;
use crate::wallet::Question;

impl Agent {
    /// Approves a prompt, with the code that the person typed or their signature. A
    /// wrong code uses up one of five tries, so commit after a failure too. If the prompt was for a
    /// version that has since been revised, the error is `stale_version`, and it says what changed.
    /// Approving again with the same proof succeeds and changes nothing.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, wallet, now);
    /// alice.set_policy(now, Policy { accept_requests: true, ..alice.policy() })?;
    /// let prompt = commit(&mut alice).prompts.remove(0);
    /// // Once the person has read `prompt.text` and agreed:
    /// let signature = wallet.sign(now, &prompt.request)?;
    /// alice.approve(now, prompt.item, Proof::Root { signature })?;
    /// assert!(alice.policy().accept_requests);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn approve(&mut self, now: Timestamp, item: ItemId, mut proof: Proof) -> Result<()> {
        let result = self.call(now, |agent| agent.take_proof(item, &proof));
        if let Proof::Code { code } = &mut proof {
            code.zeroize();
        }
        result
    }

    /// Declines a prompt. It needs no code or signature, because declining can only remove
    /// authority. Declining again succeeds and changes nothing.
    pub fn decline(&mut self, now: Timestamp, item: ItemId) -> Result<()> {
        self.call(now, |agent| agent.take_no(item))
    }

    /// Gives a fresh prompt for anything that waits, with a new code that replaces the old one. Use
    /// it after a restart, or a renewal if the person signs. The count of wrong tries stays.
    pub fn reissue_prompt(&mut self, now: Timestamp, item: ItemId) -> Result<()> {
        self.call(now, |agent| agent.engine.ask_again(item))
    }

    /// What waits for the person, in the order asked. A model may see this list.
    pub fn pending_items(&self) -> Vec<PendingItem> {
        self.engine.waiting().map(PendingItem::of).collect()
    }

    /// What waits for the person, in the order asked, each with its text. It issues no code.
    pub fn questions(&self) -> Vec<OpenQuestion> {
        let (chain, names) = (&self.engine.own.host.chain, &self.engine.names);
        self.engine.waiting().filter_map(|item| OpenQuestion::of(item, chain, names)).collect()
    }

    /// The policy in force.
    pub fn policy(&self) -> Policy {
        self.engine.own.policy
    }

    /// Sets the policy. Anything that `policy` makes stricter takes effect at once. If it also
    /// loosens something, the person is asked to approve the whole policy, and this returns that
    /// prompt's item.
    pub fn set_policy(&mut self, now: Timestamp, policy: Policy) -> Result<Option<ItemId>> {
        self.call(now, |agent| {
            policy.guest_budget.check()?;
            agent.adopt_policy(agent.policy().narrowed(policy));
            let engine = &mut agent.engine;
            engine.cancel_topic(Topic::Policy, None);
            if engine.own.policy == policy {
                return Ok(None);
            }
            let question = Question::action("policy", &policy.details())?;
            engine
                .ask(GatedOperation::new(Topic::Policy, None, &policy), question, String::new())
                .map(Some)
        })
    }

    pub(crate) fn adopt_policy(&mut self, policy: Policy) {
        self.engine.own.policy = policy;
        self.engine.save_own();
        self.pairings.cut_buckets(&mut self.engine);
    }
}
