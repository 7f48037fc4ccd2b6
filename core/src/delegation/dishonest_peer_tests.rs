//! Peers that send what no honest agent would. That takes the private message types.

use super::messages::{Message, Order, Report, post};
use super::records::Task;
use crate::engine::Signal;
use crate::event::DeliveryFailure;
use crate::grant::{Amounts, GrantHolder, GrantId, GrantOffer, GrantScope, GrantState};
use crate::profile::Profile;
use crate::task::{
    Isolation, Side, Standing, StandingPermission, TaskId, TaskOutcome, TaskResult, TaskState,
    TaskTerms, UsageReport, sign_contract, sign_receipt,
};
use crate::time::HOUR;
use crate::wire::Codec;
use crate::{Agent, ErrorCode, Json, Options, Proof, Proposal, SigningKey, Timestamp, Wallet};

const NOW: Timestamp = Timestamp::from_secs(1_800_000_000);
const ID: TaskId = TaskId::from_bytes([1; 16]);

/// Alice holds a grant from Bob, and her task waits for consent. Carol has a bond with each.
struct World {
    alice: Agent,
    bob: Agent,
    carol: Agent,
    id: GrantId,
    grant: String,
}

impl World {
    fn new() -> Self {
        let [mut alice, mut bob, mut carol] = [1, 2, 3].map(agent);
        bond(&mut alice, &mut bob);
        bond(&mut carol, &mut bob);
        bond(&mut carol, &mut alice);
        let scope = GrantScope { uses: None, ..terms(1).scope() };
        let holder = GrantHolder::Contact { peer: alice.root() };
        let id = bob
            .issue_grant(NOW, &GrantOffer { holder, scope, passes: 1, ..GrantOffer::default() })
            .unwrap();
        relay(&mut alice, &mut bob, true);
        let grant = alice.grant(id).unwrap().grant.unwrap();
        alice.request_task(NOW, bob.root(), &grant, &terms(2), &input(1)).unwrap();
        relay(&mut alice, &mut bob, false);
        Self { alice, bob, carol, id, grant }
    }

    /// What Bob's agent might say of the task, in answer to Alice's latest order.
    fn report(&self, state: TaskState) -> Report {
        let task = task_of(&self.alice);
        let (turn, contract) = (task.turn, task.status.contract);
        Report { id: ID, turn, state, fault: None, contract, receipt: None }
    }

    fn confirmed() -> Self {
        let mut world = Self::new();
        let task = task_of(&world.alice);
        world
            .alice
            .delegating(|it, lower| it.keep_task(lower, task.becomes(TaskState::Unknown, None)));
        world
    }

    /// Alice's state after she reads `report` in `state`.
    fn state_after(&mut self, state: TaskState, report: Report) -> TaskState {
        let task = task_of(&self.alice);
        self.alice.delegating(|it, lower| it.keep_task(lower, task.becomes(state, None)));
        let bob = self.bob.root();
        self.alice.delegating(|it, lower| it.receive_report(lower, bob, report)).unwrap();
        self.alice.task(self.alice.root(), ID).unwrap().state
    }

    /// Bob's answer to an order that Alice's agent would never have made.
    fn answer_to(&mut self, order: Order) -> Option<ErrorCode> {
        let task = task_of(&self.alice);
        self.alice
            .delegating(|it, lower| it.order(lower, task.becomes(TaskState::Unknown, None), order))
            .unwrap();
        relay(&mut self.alice, &mut self.bob, false);
        let at_bob = self.bob.task(self.alice.root(), ID).unwrap();
        assert_eq!((at_bob.state, at_bob.revision), (TaskState::AwaitingConsent, 2));
        self.alice.task(self.alice.root(), ID).unwrap().fault
    }
}

#[test]
fn a_requester_cannot_confirm_its_way_past_consent() {
    let mut world = World::new();
    let current = task_of(&world.bob).hash();
    for (contract, code) in
        [(current, ErrorCode::CONSENT_REQUIRED), (input(1).digest(), ErrorCode::STALE_REVISION)]
    {
        let grant = world.grant.clone();
        assert_eq!(world.answer_to(Order::Confirm { contract, grant }), Some(code));
    }
}

#[test]
fn an_id_names_only_a_live_grant_of_the_senders() {
    let mut world = World::new();
    let (contract, scope) = (task_of(&world.bob).hash(), terms(1).scope());
    let holder = GrantHolder::Contact { peer: world.carol.root() };
    let carols = world.bob.issue_grant(NOW, &GrantOffer { holder, scope, ..GrantOffer::default() });
    relay(&mut world.carol, &mut world.bob, true);
    world.bob.revoke_grant(NOW, world.id).unwrap();
    for (id, code) in
        [(carols.unwrap(), ErrorCode::UNKNOWN_GRANT), (world.id, ErrorCode::GRANT_REVOKED)]
    {
        assert_eq!(world.answer_to(Order::Confirm { contract, grant: id.to_string() }), Some(code));
    }
}

#[test]
fn a_standing_permission_does_not_outweigh_a_withdrawal() {
    let World { alice, mut bob, .. } = World::new();
    let task = task_of(&bob);
    let TaskTerms { budget, isolation, .. } = terms(2);
    let (capabilities, resources, upstreams) = (vec!["run".into()], vec!["docs".into()], vec![]);
    let (peer, until) = (alice.root(), NOW + HOUR);
    let permission =
        StandingPermission { peer, capabilities, resources, upstreams, budget, isolation, until };
    bob.delegating(|it, _| it.standing.push(Standing { permission, side: Side::Worker }));

    assert!(bob.delegating(|it, lower| it.is_consented(lower, &task)));
    bob.withdraw(NOW, &task.status.context).unwrap();
    assert!(!bob.delegating(|it, lower| it.is_consented(lower, &task)));
}

#[test]
fn a_request_cannot_swap_its_input_its_parties_or_its_revision() {
    let mut world = World::new();
    let World { alice, bob, carol, .. } = &world;
    let elsewhere = TaskTerms { id: TaskId::from_bytes([2; 16]), ..terms(3) };
    for (contract, code) in [
        (contract(alice, bob, &terms(3), 2), ErrorCode::WRONG_CONTRACT),
        (contract(alice, bob, &terms(1), 1), ErrorCode::STALE_REVISION),
        (contract(alice, bob, &terms(2), 2), ErrorCode::STALE_REVISION),
        (contract(carol, bob, &terms(3), 1), ErrorCode::WRONG_PARTY),
        (contract(alice, carol, &terms(3), 1), ErrorCode::WRONG_PARTY),
        (contract(alice, bob, &elsewhere, 1), ErrorCode::WRONG_PARTY),
    ] {
        let grant = world.grant.clone();
        assert_eq!(
            world.answer_to(Order::Request { contract, input: input(1), grant }),
            Some(code)
        );
    }
}

#[test]
fn only_the_worker_reports_and_only_on_the_contract_that_was_confirmed() {
    let World { mut alice, bob, carol, .. } = World::new();
    let (current, earlier) =
        (contract(&alice, &bob, &terms(2), 1), contract(&alice, &bob, &terms(1), 1));
    let finished = |contract: &str, answered: &str| {
        let host = bob.host();
        let receipt = sign_receipt(NOW, &host.chain, &host.key, answered, &done()).ok();
        let (state, contract) = (TaskState::Finished, contract.into());
        Message::Report(Report { id: ID, turn: [0; 8], state, fault: None, contract, receipt })
    };
    assert_eq!(
        refusal(&mut alice, &bob, &finished(&current, &current)),
        ErrorCode::TASK_NOT_RUNNING
    );

    let task = task_of(&alice);
    alice.delegating(|it, lower| it.keep_task(lower, task.becomes(TaskState::Unknown, None)));
    let usage = Message::Usage { id: ID, report: UsageReport::default() };
    for (sender, lie, code) in [
        (&carol, finished(&current, &current), ErrorCode::UNKNOWN_TASK),
        (&carol, usage, ErrorCode::UNKNOWN_TASK),
        (&bob, finished(&earlier, &earlier), ErrorCode::WRONG_CONTRACT),
        (&bob, finished(&current, &earlier), ErrorCode::WRONG_CONTRACT),
        (&bob, finished(&current, "no receipt"), ErrorCode::MALFORMED),
    ] {
        assert_eq!(refusal(&mut alice, sender, &lie), code);
    }
}

#[test]
fn a_worker_cannot_swap_the_contract_with_a_former_hosts_key() {
    let mut world = World::confirmed();
    let (wallet, key) =
        (Wallet::new(NOW, [1; 32].into(), "Test").unwrap(), SigningKey::from([9; 32]));
    let former = wallet.issue(NOW, key.public_key(), world.alice.chain().address(), None).unwrap();
    for revision in [2, 3] {
        let worker = world.bob.root();
        let contract = sign_contract(NOW, &former, &key, worker, &terms(revision), &input(9));
        let lie = Report { contract: contract.unwrap(), ..world.report(TaskState::Running) };
        let error = refusal(&mut world.alice, &world.bob, &Message::Report(lie));
        assert_eq!(error, ErrorCode::WRONG_CONTRACT);
    }
}

#[test]
fn a_worker_cannot_undo_a_decline_even_if_it_is_asked_again() {
    let mut world = World::new();
    let (bob, grant) = (world.bob.root(), world.grant.clone());
    world.alice.decline(NOW, world.alice.pending_items()[0].item).unwrap();
    for is_asked_again in [false, true] {
        for state in [TaskState::Ready, TaskState::AwaitingConsent, TaskState::Unknown] {
            if is_asked_again {
                world.alice.request_task(NOW, bob, &grant, &terms(2), &input(1)).unwrap();
            }
            let lie = Message::Report(world.report(state));
            world.alice.delegating(|it, lower| it.on_content(lower, bob, &lie.to_wire())).unwrap();
            let status = world.alice.task(world.alice.root(), ID).unwrap();
            assert_eq!(
                (status.state, status.fault),
                (TaskState::Refused, Some(ErrorCode::WITHDRAWN))
            );
        }
    }
}

#[test]
fn a_worker_can_neither_pad_a_document_nor_blame_the_requesters_store() {
    let mut world = World::confirmed();
    let (host, contract) = (world.bob.host(), world.report(TaskState::Running).contract);
    let receipt = sign_receipt(NOW, &host.chain, &host.key, &contract, &done()).unwrap();
    for lie in [
        Report { contract: contract + "\n", ..world.report(TaskState::Running) },
        Report { receipt: Some(receipt + "\n"), ..world.report(TaskState::Finished) },
        Report { fault: Some(ErrorCode::STORE_DAMAGED), ..world.report(TaskState::Refused) },
    ] {
        let error = refusal(&mut world.alice, &world.bob, &Message::Report(lie));
        assert_eq!(error, ErrorCode::MALFORMED);
    }
}

#[test]
fn a_contract_counts_only_as_it_was_signed_and_while_its_leaf_lasts() {
    let mut world = World::new();
    let (key, issued) = (SigningKey::from([9; 32]), Timestamp::from_secs(1_700_000_000));
    let wallet = Wallet::new(issued, [1; 32].into(), "Test").unwrap();
    let old = wallet.issue(issued, key.public_key(), world.alice.chain().address(), None).unwrap();
    let terms_then = TaskTerms { deadline: issued + HOUR, ..terms(3) };
    let expired = sign_contract(issued, &old, &key, world.bob.root(), &terms_then, &input(1));
    for (contract, code) in [
        (contract(&world.alice, &world.bob, &terms(3), 1) + "\n", ErrorCode::MALFORMED),
        (expired.unwrap(), ErrorCode::LEAF_EXPIRED),
    ] {
        let order = Order::Request { contract, input: input(1), grant: world.grant.clone() };
        assert_eq!(world.answer_to(order), Some(code));
    }
}

#[test]
fn a_report_changes_nothing_if_it_answers_an_earlier_order_or_the_task_is_over() {
    let mut world = World::new();
    let stale = |state| Report { turn: [0; 8], ..world.report(state) };
    let on_other_terms = Report { contract: String::new(), ..stale(TaskState::AwaitingConsent) };
    for (state, report) in [
        (TaskState::Requested, stale(TaskState::Ready)),
        (TaskState::Requested, on_other_terms),
        (TaskState::Unknown, stale(TaskState::AwaitingConsent)),
        (TaskState::Cancelled, world.report(TaskState::Ready)),
    ] {
        assert_eq!(world.state_after(state, report), state);
    }
}

#[test]
fn a_withdrawn_task_awaits_no_consent_but_can_end() {
    let mut world = World::new();
    world.alice.decline(NOW, world.alice.pending_items()[0].item).unwrap();
    for (state, reported, outcome) in [
        (TaskState::Unknown, TaskState::AwaitingConsent, TaskState::Refused),
        (TaskState::Refused, TaskState::Cancelled, TaskState::Cancelled),
    ] {
        assert_eq!(world.state_after(state, world.report(reported)), outcome);
    }
}

#[test]
fn usage_is_reported_only_under_way_and_in_numbers_that_a_receipt_could_hold() {
    let usage = Amounts { tokens: Some(1 << 53), ..Amounts::default() };
    let lie = Message::Usage { id: ID, report: UsageReport { at: NOW, usage } };
    for (mut world, code) in [
        (World::new(), ErrorCode::TASK_NOT_RUNNING),
        (World::confirmed(), ErrorCode::INVALID_ARGUMENT),
    ] {
        assert_eq!(refusal(&mut world.alice, &world.bob, &lie), code);
    }
}

#[test]
fn a_third_party_cannot_touch_or_plant_a_grant() {
    let World { mut alice, mut bob, mut carol, id, grant } = World::new();
    for lie in [Message::Revoke { id }, Message::RevokeLink { grant: grant.clone() }] {
        assert_eq!(refusal(&mut bob, &carol, &lie), ErrorCode::UNKNOWN_GRANT);
    }
    assert_eq!(refusal(&mut alice, &carol, &Message::Revoke { id }), ErrorCode::UNKNOWN_GRANT);
    let planted = Message::Grant { nonce: [0; 16], ends_at: NOW + HOUR, grant: grant.clone() };
    assert_eq!(refusal(&mut alice, &carol, &planted), ErrorCode::WRONG_PRINCIPAL);
    assert_eq!(refusal(&mut carol, &bob, &planted), ErrorCode::WRONG_HOLDER);

    let link = bob.delegating(|it, _| it.grant(id)).unwrap().link().unwrap();
    carol.delegating(|_, lower| post(lower, bob.root(), &Message::Refresh { id, link }));
    relay(&mut carol, &mut bob, false);
    let status = bob.grant(id).unwrap();
    assert_eq!(
        (status.state, status.grant, carol.grants()),
        (GrantState::Live, Some(grant), Vec::new())
    );
}

#[test]
fn a_grant_on_the_stream_has_one_link() {
    let World { mut alice, bob, grant, .. } = World::new();
    let holder = alice.chain().leaf_key();
    let grant = alice.attenuate_grant(NOW, &grant, holder, &Default::default()).unwrap();
    let lie = Message::Grant { nonce: [0; 16], ends_at: NOW + HOUR, grant };
    assert_eq!(refusal(&mut alice, &bob, &lie), ErrorCode::GRANT_TOO_DEEP);
}

/// Why `to` refuses the message, which must change none of its grants and tasks.
fn refusal(to: &mut Agent, from: &Agent, message: &Message) -> ErrorCode {
    let before = (to.grants(), to.tasks());
    let error = to
        .delegating(|it, lower| it.on_content(lower, from.root(), &message.to_wire()))
        .unwrap_err();
    assert_eq!((to.grants(), to.tasks()), before);
    error.code()
}

fn task_of(agent: &Agent) -> Task {
    agent.delegation().tasks.all().next().unwrap().clone()
}

fn terms(revision: u64) -> TaskTerms {
    let (capabilities, resources) = (vec!["run".into()], vec!["docs".into()]);
    TaskTerms {
        id: ID,
        revision,
        capabilities,
        resources,
        deadline: NOW + HOUR,
        ..TaskTerms::default()
    }
}

fn done() -> TaskResult {
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    TaskResult { outcome, artifacts: Vec::new(), usage: Default::default(), isolation }
}

fn input(number: u8) -> Json {
    number.to_string().parse().unwrap()
}

fn contract(requester: &Agent, worker: &Agent, terms: &TaskTerms, number: u8) -> String {
    let host = requester.host();
    sign_contract(NOW, &host.chain, &host.key, worker.root(), terms, &input(number)).unwrap()
}

fn agent(number: u8) -> Agent {
    let (wallet, key) =
        (Wallet::new(NOW, [number; 32].into(), "Test").unwrap(), SigningKey::from([!number; 32]));
    let address = format!("https://relay.example/{number}").parse().unwrap();
    let chain = wallet.issue(NOW, key.public_key(), &address, None).unwrap();
    Agent::new(NOW, [number; 32].into(), chain, key, Options::default()).unwrap()
}

fn bond(one: &mut Agent, other: &mut Agent) {
    other.enter_code(NOW, &one.offer_code(NOW, None).unwrap(), Proposal::default()).unwrap();
    relay(one, other, true);
}

fn relay<'a>(mut from: &'a mut Agent, mut to: &'a mut Agent, approving: bool) {
    for _ in 0..16 {
        let output = from.flush().unwrap();
        for prompt in output.prompts.into_iter().filter(|_| approving) {
            from.approve(NOW, prompt.item, Proof::code(prompt.code.unwrap())).unwrap();
        }
        output.packets.iter().for_each(|packet| to.receive(NOW, &packet.bytes).unwrap());
        (from, to) = (to, from);
    }
}

#[test]
fn a_worker_that_refuses_the_request_for_a_grant_ends_the_task() {
    let World { mut alice, carol, .. } = World::new();
    let id = alice.delegate(NOW, carol.root(), "run", &input(1), &Default::default()).unwrap();
    let (peer, reason) = (carol.root(), DeliveryFailure::Refused);
    alice.delegating(|it, lower| {
        let content = lower.bonds.get(peer).unwrap().unacknowledged().last().unwrap().to_vec();
        it.on_signal(lower, &Signal::Refused { peer, content, reason });
    });
    assert_eq!(alice.task_output(alice.root(), id).unwrap_err().code(), ErrorCode::TASK_NOT_TAKEN);
}
