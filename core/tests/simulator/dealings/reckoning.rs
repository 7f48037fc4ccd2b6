//! Once all is quiet, the parties to each thing must show it alike, and the evidence must last.

use std::fmt::Debug;

use handfast::consent::{ExpectedConsent, consent_standing, verify_consent};
use handfast::grant::{GrantHolder, GrantState};
use handfast::task::{TaskState, verify_receipt};
use handfast::*;
use testkit::{DAY, MINUTE, SECOND, now};

use crate::world::{NAMES, World};

/// Two who are never online together take a round for each step of a task.
const ROUNDS: usize = 40;

impl World {
    pub fn settle_dealings(&mut self) {
        for _ in 0..ROUNDS {
            self.ledger.envelopes.clear();
            // Long enough for a budget to fill again.
            let is_rationed = self.pairs().iter().any(|it| self.rationed_mail(it.0, it.1) > 0);
            self.pass(if is_rationed { MINUTE } else { SECOND });
            self.round();
            let envelopes = &self.ledger.envelopes;
            if !envelopes.iter().any(|&(from, to)| self.is_open(from, to) && self.is_open(to, from))
            {
                return;
            }
        }
        self.fail("dealings never fall quiet");
    }

    pub fn check_dealings(&mut self) {
        self.check_nothing_undone();
        for (one, other) in self.pairs() {
            if self.is_open(one, other) == self.is_open(other, one) {
                for (one, other) in [(one, other), (other, one)] {
                    self.compare_agreements(one, other);
                    self.compare_negotiations(one, other);
                    self.compare_grants(one, other);
                    self.compare_tasks(one, other);
                }
            }
        }
    }

    /// At the end of a life, after a last renewal. A stranger has each export and the roots, and nothing else.
    pub fn check_evidence(&mut self) {
        (self.crashes, self.is_reckoning, self.is_apart) = (Default::default(), true, false);
        self.renew_all(&self.everyone());
        // A question that was answered only now has left something that the new leaf signed.
        let mut late = self.everyone();
        late.retain(|it| self.hosts[*it].agent.confirmation_request(now()).unwrap().is_some());
        if !late.is_empty() {
            self.renew_all(&late);
        }
        let later = now() + 3650 * DAY;
        for who in self.everyone() {
            for AgreementStatus { context, roots, version, .. } in self.consents(who) {
                let expected = ExpectedConsent { roots, context, ..ExpectedConsent::default() };
                let ExpectedConsent { roots, context, .. } = &expected;
                for version in 1..=version {
                    let agent = &self.hosts[who].agent;
                    let Ok(file) = agent.export_record(context, Some(version)) else { continue };
                    let stands = agent.agreed_version(context).unwrap() == Some(version);
                    let consent =
                        self.verified(who, roots, vec![file], Some((context, version)), |files| {
                            verify_consent(later, &files[0], &expected)
                        });
                    if stands && !consent_standing(&consent, &[]).unwrap().stands {
                        self.fail("an export does not stand, and its agent says that it does");
                    }
                    self.count("a record that verifies ten years on");
                }
            }
            for task in self.hosts[who].agent.tasks() {
                let Some(receipt) = task.receipt else { continue };
                let (requester, worker) = (task.requester, task.worker);
                self.verified(
                    who,
                    &[requester, worker],
                    vec![task.contract, receipt],
                    None,
                    |files| verify_receipt(later, &files[1], &files[0], requester, worker, &[]),
                );
                self.count("a receipt that verifies ten years on");
            }
        }
    }

    fn renew_all(&mut self, people: &[usize]) {
        for &who in people {
            self.wake(who);
            self.renew(who, &self.hosts[who].newest_chain.address().clone());
            self.attend(who);
        }
        self.sleep();
        self.round();
        self.settle(true);
    }

    /// Where no agent can bring a signer's confirmation, the holder asks that person for it.
    fn verified<T>(
        &mut self,
        holder: usize,
        roots: &[RootId],
        mut files: Vec<String>,
        record: Option<(&str, u64)>,
        verify: impl Fn(&[String]) -> Result<T>,
    ) -> T {
        let mut signers = roots.iter().map(|root| self.number_of(*root)).collect::<Vec<_>>();
        signers.retain(|&signer| {
            let agent = &self.hosts[signer].agent;
            let lacks_it = record.is_some_and(|it| agent.export_record(it.0, Some(it.1)).is_err());
            signer != holder
                && (lacks_it || !self.is_open(holder, signer) || self.may_have_lost(signer))
        });
        loop {
            let error = match verify(&files) {
                Ok(verified) => return verified,
                Err(error) => error,
            };
            let Some(signer) = signers.pop().filter(|_| error.code() == ErrorCode::UNCONFIRMED)
            else {
                self.tell(format_args!("{}'s export meets: {error}", NAMES[holder]));
                self.fail(&format!("an export met {:?} ten years on", error.code()));
            };
            if let Ok(request) = evidence::confirmation_request(now(), self.root(signer), &files) {
                self.count("a confirmation that the holder had to ask for");
                let signature = self.hosts[signer].wallet.sign(now(), &request).unwrap();
                files = evidence::attach_confirmation(&request, &signature, &files).unwrap();
            }
        }
    }

    fn may_have_lost(&self, who: usize) -> bool {
        self.ledger.restored.contains(&who) || self.witness.has_deleted(who)
    }

    /// The agreements that people proposed or negotiated.
    fn consents(&self, who: usize) -> Vec<AgreementStatus> {
        let agent = &self.hosts[who].agent;
        let negotiated = agent.negotiations().into_iter();
        let negotiated =
            negotiated.filter_map(|id| agent.agreement(&agent.negotiation(id).ok()?.context).ok());
        agent.agreements().into_iter().chain(negotiated).collect()
    }

    /// Whether two can be expected to show the same. If their bond has ended, what one of them has
    /// lost since cannot come back.
    fn are_comparable(&self, one: usize, other: usize) -> bool {
        self.is_open(one, other) || ![one, other].iter().any(|it| self.ledger.restored.contains(it))
    }

    /// Whether either says that the other may not know how it stands.
    fn is_unreached(&self, one: usize, other: usize, context: &str) -> bool {
        [(one, other), (other, one)].into_iter().any(|(who, other)| {
            let status = self.hosts[who].agent.agreement(context);
            status.is_ok_and(|it| it.unreached.contains(&self.root(other)))
        })
    }

    fn compare_agreements(&mut self, one: usize, other: usize) {
        for ours in self.consents(one) {
            let context = &ours.context;
            // Of more people, each also hears through the others.
            let is_linked = self.is_open(one, other) || ours.roots.len() == 2;
            if !ours.roots.contains(&self.root(other)) || !is_linked {
                continue;
            }
            let [here, there] =
                [one, other].map(|who| self.hosts[who].agent.agreed_version(context));
            let theirs = self.hosts[other].agent.agreement(context).ok();
            let is_alike = match &theirs {
                Some(theirs) => {
                    // A proposal that nobody ratifies is the negotiation's matter.
                    let is_moot = !context.starts_with("agreement/") && here == Ok(None);
                    here == there
                        && (is_moot || theirs.version != ours.version || theirs.state == ours.state)
                }
                None => here == Ok(None) || self.witness.has_deleted(other),
            };
            // With a bond, all that cannot be copied is a host's approval whose leaf has ended.
            let may_differ = !self.is_open(one, other)
                || here == Ok(None) && there == Ok(None)
                || self.witness.was_approved_by_code(context);
            if !is_alike && may_differ && self.is_unreached(one, other, context) {
                self.count(match self.is_open(one, other) {
                    true => "a difference that is shown as unreached",
                    false => "a difference that is shown as unreached, with no bond",
                });
            } else if self.are_comparable(one, other) {
                self.require_alike(
                    is_alike,
                    (one, other),
                    "an agreement",
                    (&ours, here, theirs, there),
                );
            }
        }
    }

    fn compare_negotiations(&mut self, one: usize, other: usize) {
        for id in self.hosts[one].agent.negotiations() {
            let [ours, theirs] = [one, other].map(|who| self.hosts[who].agent.negotiation(id).ok());
            let (Some(ours), Some(theirs)) = (ours, theirs) else { continue };
            let is_alike = ours.state == theirs.state
                || self.is_unreached(one, other, &ours.context)
                || !self.are_comparable(one, other)
                || ours.state != NegotiationState::Agreed && theirs.state != NegotiationState::Agreed
                    // One that is not over ends at its deadline.
                    && self.may_be_out_of_step(one, other);
            self.require_alike(is_alike, (one, other), "a negotiation", (ours, theirs));
        }
    }

    fn may_be_out_of_step(&self, one: usize, other: usize) -> bool {
        [one, other].iter().any(|it| self.ledger.restored.contains(it))
    }

    fn compare_grants(&mut self, issuer: usize, holder: usize) {
        for ours in self.hosts[issuer].agent.grants() {
            if ours.holder == (GrantHolder::Contact { peer: self.root(holder) }) {
                let theirs = self.hosts[holder].agent.grant(ours.id).ok();
                let states = [Some(ours.state), theirs.as_ref().map(|it| it.state)];
                let [here, there] = states.map(|it| it == Some(GrantState::Live));
                let is_alike =
                    here == there && (!here || theirs.as_ref().unwrap().grant == ours.grant);
                // A holder takes no end that is over 90 days away, by a clock that may be behind.
                let is_cut = theirs.as_ref().is_some_and(|it| it.ends_at < ours.ends_at);
                let views =
                    [Some(ours), theirs].map(|it| it.map(|it| (it.id, it.state, it.ends_at)));
                self.require_alike(
                    is_alike || is_cut && !there,
                    (issuer, holder),
                    "a grant",
                    views,
                );
            }
        }
        for held in self.hosts[holder].agent.grants() {
            if held.principal == self.root(issuer) && held.state == GrantState::Live {
                let is_known = self.hosts[issuer].agent.grant(held.id).is_ok();
                self.require_alike(is_known, (issuer, holder), "a grant", held);
            }
        }
    }

    fn compare_tasks(&mut self, requester: usize, worker: usize) {
        use TaskState::*;
        for ours in self.hosts[requester].agent.tasks() {
            let Ok(theirs) = self.hosts[worker].agent.task(ours.requester, ours.id) else {
                continue;
            };
            let job = (requester, worker, ours.id);
            if (ours.requester, ours.worker) != (self.root(requester), self.root(worker)) {
                continue;
            }
            let is_alike = match (ours.state, theirs.state) {
                (Refused | Cancelled | Expired, Refused | Cancelled | Expired) => true,
                // Its store had gone back, and it could not yet have heard how the task ended.
                (_, Finished) if self.witness.made_up.contains(&job) => {
                    self.count("a receipt that a restored worker's model made up");
                    true
                }
                (Finished, Finished) => {
                    ours.result == theirs.result || self.witness.forgotten.contains(&job)
                }
                // Its person has yet to allow it, or it is to be presented again.
                (AwaitingConsent | AwaitingGrant, Ready | Refused) => true,
                // The requester tells the worker, which then gives no other receipt.
                (Finished | Cancelled | Expired, Unknown) if self.is_open(requester, worker) => {
                    theirs.fault == Some(ErrorCode::TASK_SETTLED)
                }
                // Each of these says that it does not know.
                (_, Unknown) => true,
                (Unknown, _) => {
                    !self.is_open(requester, worker) || ours.fault == Some(ErrorCode::ID_REUSED)
                }
                (here, there) => here == there || self.witness.forgotten.contains(&job),
            };
            let views = [ours, theirs].map(|it| (it.id, it.revision, it.state, it.fault));
            self.require_alike(is_alike, (requester, worker), "a task", views);
        }
    }

    fn require_alike(
        &mut self,
        is_alike: bool,
        two: (usize, usize),
        what: &str,
        views: impl Debug,
    ) {
        if !is_alike {
            self.tell(format_args!("{} and {} hold {views:?}", NAMES[two.0], NAMES[two.1]));
            self.require(false, two.0, two.1, &format!("the parties to {what} differ"));
        }
    }
}
