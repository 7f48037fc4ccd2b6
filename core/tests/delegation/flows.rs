//! Offering and delegating: the agents take every step, and each is reloaded after every call.

use handfast::crypto::Digest;
use handfast::{ErrorCode, Json, Permissions, Proposal};

use testkit::liar::Liar;

use super::*;

const WORK: &str = "summarise";

/// Alice delegates to Bob.
struct Office {
    alice: Person,
    bob: Person,
}

impl Office {
    fn without_offer() -> Self {
        let (alice, bob) = bonded();
        assert!(alice.reloads && bob.reloads);
        Self { alice, bob }
    }

    fn new() -> Self {
        let mut office = Self::without_offer();
        office.offer(TaskOffer::default());
        office
    }

    fn offer(&mut self, offer: TaskOffer) {
        let offer = TaskOffer { capability: WORK.into(), ..offer };
        self.bob.does(|agent, now| agent.offer_tasks(now, &offer));
        self.talk();
    }

    fn talk(&mut self) {
        talk(&mut self.alice, &mut self.bob);
    }

    fn delegate(&mut self, options: TaskOptions) -> TaskId {
        let bob = self.bob.root();
        let id = self.alice.does(|agent, now| agent.delegate(now, bob, WORK, &input(), &options));
        self.talk();
        id
    }

    fn grant(&mut self) {
        self.bob.approve();
        self.talk();
    }

    fn consent(&mut self) {
        self.alice.approve();
        self.talk();
        assert_eq!(started(&mut self.bob), []);
        self.bob.approve();
        self.talk();
    }

    fn running(&mut self, options: TaskOptions) -> TaskId {
        let id = self.delegate(options);
        self.grant();
        self.consent();
        assert_eq!(started(&mut self.bob).len(), 1);
        id
    }

    fn complete(&mut self, id: TaskId, completion: &TaskCompletion) {
        let alice = self.alice.root();
        self.bob.does(|agent, now| agent.complete_task(now, alice, id, completion));
        self.talk();
    }

    /// Both agents run while both people are away. Only the prompts that still wait are kept.
    fn sleep(&mut self, span: std::time::Duration) {
        live(&mut [&mut self.alice, &mut self.bob], span);
        for person in [&mut self.alice, &mut self.bob] {
            let lapsed = |item| person.events.contains(&Event::ApprovalLapsed { item });
            person.prompts.retain(|prompt| !lapsed(prompt.item));
        }
    }

    fn status(&self, id: TaskId) -> TaskStatus {
        self.alice.agent.task(self.alice.root(), id).unwrap()
    }

    fn output(&self, id: TaskId) -> Result<Option<TaskOutput>> {
        self.alice.agent.task_output(self.alice.root(), id)
    }

    #[track_caller]
    fn assert_ended(&self, id: TaskId, state: TaskState, fault: ErrorCode) {
        let status = self.status(id);
        assert_eq!((status.state, status.fault), (state, Some(fault)));
        assert_eq!((status.is_final, status.succeeded), (true, false));
        assert_eq!(code_of(self.output(id)), fault);
    }

    #[track_caller]
    fn assert_never_seemed_final(&self) {
        let is_final = |it: &Event| matches!(it, Event::TaskChanged { status } if status.is_final);
        assert!(!self.alice.events.iter().any(is_final));
    }
}

fn giving(value: Json) -> TaskCompletion {
    TaskCompletion { value: Some(value), ..TaskCompletion::default() }
}

#[test]
fn defaults_lead_to_a_value_and_a_receipt_that_verifies() {
    let mut office = Office::new();
    let (alice, bob) = (office.alice.root(), office.bob.root());
    let budget = Amounts { tokens: Some(50), cost: None, duration_ms: Some(600_000) };
    let id = office.running(TaskOptions { budget, ..TaskOptions::default() });
    assert_eq!(office.status(id).capabilities, [WORK]);
    assert_eq!(office.output(id).unwrap(), None);
    office.sleep(MINUTE);
    let file = TaskArtifact { path: "a.txt".into(), hash: Digest::of(b"a"), size: 1 };
    office.complete(id, &TaskCompletion { artifacts: vec![file.clone()], ..giving(json("[1]")) });

    let output = office.output(id).unwrap().unwrap();
    assert_eq!((output.value.unwrap().as_bytes(), output.files), (&b"[1]"[..], vec![file]));
    let receipt =
        verify_receipt(now(), &output.receipt, &output.contract, alice, bob, &[]).unwrap();
    assert_eq!(receipt.result.artifacts[1].hash, Digest::of(b"[1]"));
    assert_eq!(receipt.result.usage, Amounts { duration_ms: Some(60_000), ..tokens(50) });
    assert!(office.status(id).is_final && office.status(id).succeeded);

    let next = office.delegate(TaskOptions::default());
    assert_eq!(office.status(next).state, TaskState::AwaitingConsent);
    assert_eq!(office.bob.agent.grants().len(), 1);
}

#[test]
fn a_receipt_lasts_once_both_people_have_confirmed() {
    let mut office = Office::new();
    let id = office.running(TaskOptions::default());
    office.complete(id, &giving(json("[1]")));
    for person in [&mut office.alice, &mut office.bob] {
        person.renew();
        crate::agreements::confirming::confirm_all(person);
    }
    settle(&mut office.alice, &mut office.bob);
    let (alice, bob) = (office.alice.root(), office.bob.root());
    for person in [&office.alice, &office.bob] {
        let TaskStatus { receipt, contract, .. } = person.agent.task(alice, id).unwrap();
        verify_receipt(now() + 3653 * DAY, &receipt.unwrap(), &contract, alice, bob, &[]).unwrap();
    }
}

#[test]
fn many_requests_make_one_prompt_and_a_decline_ends_them_all() {
    let mut office = Office::new();
    let named = |n| TaskOptions { resources: vec![format!("file{n}")], ..TaskOptions::default() };
    let ids: Vec<_> = (0..5).map(|n| office.delegate(named(n))).collect();
    assert_eq!(office.bob.prompts.len(), 1);
    office.bob.decline();
    office.talk();
    let late = office.delegate(named(9));
    for id in ids.into_iter().chain([late]) {
        office.assert_ended(id, TaskState::Cancelled, ErrorCode::GRANT_DECLINED);
    }
    assert_eq!(office.bob.prompts.len(), 0);
    office.sleep(MINUTE);
    office.running(named(9));
}

#[test]
fn the_same_call_again_is_the_same_task() {
    let mut office = Office::new();
    let options = TaskOptions { id: Some(ID), ..TaskOptions::default() };
    office.running(options.clone());
    office.sleep(MINUTE);
    assert_eq!(office.delegate(options.clone()), ID);
    assert_eq!(started(&mut office.bob), []);
    let bob = office.bob.root();
    office.alice.refuses(ErrorCode::ID_REUSED, |agent, now| {
        agent.delegate(now, bob, WORK, &json("2"), &options)
    });
}

#[test]
fn a_request_waits_for_the_offer_until_its_deadline() {
    let mut office = Office::without_offer();
    let hasty =
        office.delegate(TaskOptions { deadline: Some(now() + MINUTE), ..TaskOptions::default() });
    let id = office.delegate(TaskOptions::default());
    let TaskStatus { state, fault, is_final, .. } = office.status(id);
    assert_eq!(
        (state, fault, is_final),
        (TaskState::AwaitingGrant, Some(ErrorCode::NOT_OFFERED), false)
    );
    office.sleep(MINUTE * 2);
    office.assert_ended(hasty, TaskState::Expired, ErrorCode::NOT_OFFERED);
    assert_eq!(office.bob.prompts.len(), 0);

    office.offer(TaskOffer::default());
    assert_eq!(office.status(id).fault, None);
    office.sleep(HOUR * 25);
    office.assert_ended(id, TaskState::Expired, ErrorCode::GRANT_UNANSWERED);
}

#[test]
fn it_outlasts_sleep_and_renewals() {
    let mut office = Office::new();
    let id = office.delegate(TaskOptions::default());
    office.sleep(HOUR * 3 + MINUTE);
    office.alice.renew();
    settle(&mut office.alice, &mut office.bob);
    office.grant();
    office.sleep(HOUR * 8 + MINUTE);
    office.bob.renew();
    settle(&mut office.alice, &mut office.bob);
    office.sleep(HOUR * 2 + MINUTE);
    office.consent();
    assert_eq!(started(&mut office.bob).len(), 1);
    office.assert_never_seemed_final();
    office.complete(id, &TaskCompletion::default());
    assert!(office.status(id).succeeded);
}

#[test]
fn a_dead_text_is_refreshed_and_a_spent_grant_replaced() {
    let mut office = Office::without_offer();
    office.offer(TaskOffer { uses: Some(1), ..TaskOffer::default() });
    office.delegate(TaskOptions::default());
    office.grant();
    office.bob.does(|agent, now| agent.rotate_grant_key(now, std::time::Duration::ZERO));
    office.consent();
    assert_eq!(started(&mut office.bob).len(), 1);

    office.running(TaskOptions::default());
    assert_eq!(office.bob.agent.grants().len(), 2);
    office.assert_never_seemed_final();
}

#[test]
fn each_way_of_not_starting_has_its_fault() {
    let mut office = Office::new();
    let (alice, bob) = (office.alice.root(), office.bob.root());
    let id = office.delegate(TaskOptions { isolation: Isolation::Vm, ..TaskOptions::default() });
    office.assert_ended(id, TaskState::Cancelled, ErrorCode::ISOLATION_DOWNGRADE);

    let id = office.delegate(TaskOptions::default());
    office.alice.does(|agent, now| agent.cancel_task(now, alice, id));
    office.grant();
    office.assert_ended(id, TaskState::Cancelled, ErrorCode::TASK_CANCELLED);

    let id = office.delegate(TaskOptions::default());
    office.bob.decline();
    office.talk();
    office.assert_ended(id, TaskState::Cancelled, ErrorCode::WITHDRAWN);

    office.bob.does(|agent, now| agent.withdraw_task_offer(now, WORK));
    let id = office.delegate(TaskOptions::default());
    assert_eq!(office.status(id).fault, Some(ErrorCode::NOT_OFFERED));

    let none = Permissions { tasks: false, ..Permissions::default() };
    office.bob.does(|agent, now| agent.set_permissions(now, alice, none));
    let other = office.delegate(TaskOptions::default());
    office.assert_ended(other, TaskState::Cancelled, ErrorCode::NOT_PERMITTED);

    office.alice.does(|agent, now| agent.revoke(now, bob));
    assert!(office.status(id).is_final);
    assert_eq!(started(&mut office.bob), []);
}

#[test]
fn a_restored_requester_learns_the_result_and_starts_nothing() {
    let mut office = Office::new();
    let done = office.running(TaskOptions::default());
    let open = office.delegate(TaskOptions::default());
    let backup = office.alice.store.clone();
    office.complete(done, &giving(json("7")));
    office.alice.restore_from(backup);
    settle(&mut office.alice, &mut office.bob);
    office.sleep(MINUTE * 5);
    assert_eq!(office.output(done).unwrap().unwrap().value.unwrap().as_bytes(), b"7");
    office.assert_ended(open, TaskState::Cancelled, ErrorCode::TASK_INTERRUPTED);
}

#[test]
fn a_backup_from_before_the_contract_was_sent_learns_that_the_task_never_started() {
    let mut office = Office::new();
    let id = office.delegate(TaskOptions::default());
    let backup = office.alice.store.clone();
    wait(SECOND);
    office.grant();
    office.alice.restore_from(backup);
    office.sleep(MINUTE * 5);
    office.assert_ended(id, TaskState::Cancelled, ErrorCode::TASK_INTERRUPTED);
}

#[test]
fn a_value_has_at_most_256_kib_and_is_bound_by_the_receipt() {
    let mut office = Office::new();
    let (alice, id) = (office.alice.root(), office.running(TaskOptions::default()));
    let sized = |size: usize| giving(json(&format!("\"{}\"", "x".repeat(size - 2))));
    let entry =
        TaskArtifact { path: "handfast-value.json".into(), hash: Digest::of(b"1"), size: 1 };
    let reserved = TaskCompletion { artifacts: vec![entry.clone()], ..TaskCompletion::default() };
    for (code, completion) in
        [(ErrorCode::TOO_LARGE, sized((256 << 10) + 1)), (ErrorCode::UNSAFE_PATH, reserved)]
    {
        office.bob.refuses(code, |agent, now| agent.complete_task(now, alice, id, &completion));
    }
    office.complete(id, &sized(256 << 10));
    assert_eq!(office.output(id).unwrap().unwrap().value.unwrap().as_bytes().len(), 256 << 10);

    let id = office.delegate(TaskOptions::default());
    office.consent();
    let claim = TaskResult { artifacts: vec![entry], ..done(0) };
    office.bob.does(|agent, now| agent.finish_task(now, alice, id, &claim));
    office.talk();
    office.assert_ended(id, TaskState::Finished, ErrorCode::WRONG_VALUE);
}

#[test]
fn only_lost_tasks_are_failed() {
    let mut office = Office::new();
    let name = |id| TaskName { requester: office.alice.root(), id };
    let name = name(ID);
    let lost = office.running(TaskOptions::default());
    office.delegate(TaskOptions { id: Some(ID), ..TaskOptions::default() });
    office.consent();
    assert_eq!(office.bob.does(|agent, now| agent.fail_lost_tasks(now, "other", &[])), []);
    let failed = office.bob.does(|agent, now| agent.fail_lost_tasks(now, WORK, &[name]));
    office.talk();
    assert_eq!(failed, [TaskName { id: lost, ..name }]);
    assert_eq!(code_of(office.output(lost)), ErrorCode::TASK_FAILED);
    assert_eq!(office.status(ID).state, TaskState::Running);
}

#[test]
fn an_agent_has_at_most_256_offers() {
    let mut bob = Person::new("Bob");
    bob.reloads = false;
    let offer = |n| TaskOffer { capability: format!("work{n}"), ..TaskOffer::default() };
    (0..256).for_each(|n| bob.does(|agent, now| agent.offer_tasks(now, &offer(n))));
    bob.refuses(ErrorCode::TABLE_FULL, |agent, now| agent.offer_tasks(now, &offer(256)));
    bob.refuses(ErrorCode::INVALID_SCOPE, |agent, now| {
        agent.offer_tasks(now, &TaskOffer::default())
    });
    assert_eq!(bob.agent.task_offers().len(), 256);
}

#[test]
fn default_terms_get_a_fresh_id_and_a_day() {
    let mut pair = Pair::new();
    let TaskTerms { id, deadline, .. } = TaskTerms::default();
    pair.request(&TaskTerms { id, deadline, ..terms() });
    pair.request(&TaskTerms { id, deadline, ..terms() });
    let tasks = pair.bob.agent.tasks();
    assert_eq!(tasks.len(), 2);
    for task in tasks {
        let signed = read_contract(&task.contract).unwrap().terms;
        assert_ne!(signed.id, id);
        assert_eq!(signed.deadline, now() + HOUR * 24);
    }
    let (chain, key) = pair.alice.next_leaf("https://relay.example/alice");
    let unnamed = TaskTerms { id, ..terms() };
    let signed = sign_contract(now(), &chain, &key, pair.bob.root(), &unnamed, &input());
    assert_eq!(code_of(signed), ErrorCode::INVALID_CONTRACT);
}

/// A delegation message about a task, as it is on the stream.
fn message(tag: u8, id: TaskId, rest: &[u8]) -> Vec<u8> {
    [&[6, tag], &id.as_bytes()[..], rest].concat()
}

fn delegated_to_a_liar() -> (Person, Liar, TaskId) {
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let (worker, options) = (liar.root(), TaskOptions::default());
    let id = alice.does(|agent, now| agent.delegate(now, worker, WORK, &input(), &options));
    liar.listen(&mut alice);
    (alice, liar, id)
}

#[test]
fn a_worker_cannot_keep_a_requester_asking_or_push_a_value_early() {
    let (mut alice, mut liar, id) = delegated_to_a_liar();
    liar.fails(&mut alice, ErrorCode::TASK_NOT_RUNNING, &message(9, id, b"\0\0\0\x011"));
    liar.fails(&mut alice, ErrorCode::UNKNOWN_TASK, &message(8, ID, &[0]));
    for _ in 0..32 {
        liar.says(&mut alice, &message(8, id, &[0]));
    }
    assert_eq!(alice.agent.task_output(alice.root(), id).unwrap(), None);
    liar.says(&mut alice, &message(8, id, &[0]));
    assert_eq!(code_of(alice.agent.task_output(alice.root(), id)), ErrorCode::NOT_GRANTED);
}

#[test]
fn a_contact_has_at_most_64_requests_for_a_grant_waiting() {
    let (_, asked, _) = delegated_to_a_liar();
    let request = &asked.heard.last().unwrap()[18..];
    let mut bob = Person::new("Bob");
    let mut liar = Liar::bonded_to(&mut bob, Proposal::default());
    let offer = TaskOffer { capability: WORK.into(), ..TaskOffer::default() };
    bob.does(|agent, now| agent.offer_tasks(now, &offer));
    for number in 1..=65 {
        let id = TaskId::from_bytes([number; 16]);
        liar.says(&mut bob, &message(7, id, request));
        let full = [&[3], &ErrorCode::TABLE_FULL.number().to_be_bytes()[..]].concat();
        let answer = if number <= 64 { &[2] } else { &full[..] };
        assert_eq!(liar.heard.last(), Some(&message(8, id, answer)));
    }
    assert_eq!(bob.prompts.len(), 1);
}

#[test]
fn two_who_are_never_online_together_get_a_task_done() {
    let mut office = Office::new();
    let (bob, deadline) = (office.bob.root(), Some(now() + 20 * HOUR));
    let options = TaskOptions { deadline, ..TaskOptions::default() };
    office.alice.does(|agent, now| agent.delegate(now, bob, WORK, &input(), &options));
    let Office { alice, bob } = &mut office;
    let (mut reader, mut writer) = (bob, alice);
    for _ in 0..8 {
        // Longer than any text of a grant lasts.
        wait(2 * HOUR);
        assert_eq!(reader.read_all(&writer.take_packets()), []);
        if !reader.agent.pending_items().is_empty() {
            reader.approve();
        }
        (reader, writer) = (writer, reader);
    }
    assert_eq!(started(&mut office.bob).len(), 1);
}

#[test]
fn a_backup_does_not_say_that_work_failed_which_may_have_succeeded() {
    let mut office = Office::new();
    let id = office.running(TaskOptions::default());
    office.bob.restore_from(office.bob.store.clone());
    let lost = |agent: &mut Agent, now| agent.fail_lost_tasks(now, WORK, &[]);
    assert_eq!(office.bob.does(lost), [TaskName { requester: office.alice.root(), id }]);
    assert_eq!(office.bob.does(lost), []);
    settle(&mut office.alice, &mut office.bob);
    assert_eq!(code_of(office.output(id)), ErrorCode::OUTCOME_UNKNOWN);
    assert_eq!(office.status(id).receipt, None);
}
