//! Finished tasks and agreements: the archive, ids that are used once, and deleting.

use handfast::{AgreementOptions, ErrorCode, consent};

use super::*;

fn finished() -> Pair {
    let mut pair = Pair::running();
    pair.finish(&done(10));
    pair
}

/// Gives Alice a grant that is live now, and terms for `ID` that are in date.
fn again(pair: &mut Pair) -> TaskTerms {
    pair.grant = granted(&mut pair.bob, GrantHolder::Contact { peer: pair.alice.root() }, scope());
    pair.talk();
    TaskTerms { deadline: now() + HOUR, ..terms() }
}

#[track_caller]
fn assert_alice_refuses(pair: &mut Pair, terms: &TaskTerms) {
    let (bob, grant) = (pair.bob.root(), text(&pair.alice, pair.grant));
    pair.alice.refuses(ErrorCode::ID_REUSED, |agent, now| {
        agent.request_task(now, bob, &grant, terms, &input())
    });
}

/// A move by contact book leaves every task behind.
fn move_alice_without_history(pair: &mut Pair) {
    let book = pair.alice.agent.export_book();
    pair.alice = pair.alice.moved_to(pair.alice.agent.chain().address().as_str(), Some(&book));
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
}

fn hand_over(person: &mut Person) {
    *person = person.handed_over(person.agent.chain().address().as_str()).0;
}

fn delete_all(person: &mut Person) {
    person.does(|agent, now| agent.delete_history(now, None));
    person.approve();
}

fn agree(alice: &mut Person, bob: &mut Person) -> String {
    let (peers, options) = ([bob.root()], by_code());
    let context = alice.does(|agent, now| agent.propose(now, &peers, &json("1"), options));
    talk(alice, bob);
    alice.approve();
    bob.approve();
    talk(alice, bob);
    context
}

#[test]
fn a_receipt_and_its_id_outlast_any_wait() {
    let mut pair = finished();
    let before = [pair.at_alice(ID), pair.at_bob(ID)];
    wait(DAY * 200);
    let later = again(&mut pair);
    pair.request(&TaskTerms { id: TaskId::from_bytes([2; 16]), ..later.clone() });
    assert_alice_refuses(&mut pair, &later);
    assert_eq!([pair.at_alice(ID), pair.at_bob(ID)], before);
}

/// One scenario, since it takes a while to fill the memory.
#[test]
fn the_archive_keeps_evidence_and_ids() {
    let mut pair = finished();
    let alice = pair.alice.root();
    let (bob, grant) = (pair.bob.root(), text(&pair.alice, pair.grant));
    (pair.alice.reloads, pair.bob.reloads) = (false, false);
    for number in 0..700u128 {
        assert!(pair.alice.agent.task(alice, ID).is_ok() || number >= 512);
        let terms = TaskTerms { id: TaskId::from_bytes((number + 1).to_be_bytes()), ..terms() };
        pair.alice.does(|agent, now| {
            agent.request_task(now, bob, &grant, &terms, &input())?;
            agent.cancel_task(now, alice, terms.id)
        });
        pair.talk();
        pair.alice.forget_output();
        pair.bob.forget_output();
    }
    assert_eq!(code_of(pair.bob.agent.task(alice, ID)), ErrorCode::ARCHIVED);
    assert_alice_refuses(&mut pair, &TaskTerms { revision: 2, ..terms() });

    // A confirmation covers what is in the archive, with no body opened.
    for person in [&mut pair.alice, &mut pair.bob] {
        person.confirms_all();
    }
    pair.talk();
    let first = pair.alice.load().unwrap().task(alice, ID).unwrap();
    let (receipt, later) = (first.receipt.as_ref().unwrap(), now() + 3653 * DAY);
    verify_receipt(later, receipt, &first.contract, alice, bob, &[]).unwrap();
    let record = pair.alice.load().unwrap().export_record(&first.context, None).unwrap();
    let (roots, context) = (vec![alice, bob], first.context.clone());
    let expected = consent::ExpectedConsent { roots, context, ..Default::default() };
    consent::verify_consent(later, &record, &expected).unwrap();
    for person in [&mut pair.alice, &mut pair.bob] {
        person.does(|agent, now| agent.open_archive(now, &[]));
    }

    // A load needs no body, and then reads those that it is given.
    let key = || pair.alice.store_key.clone();
    let mut records = pair.alice.store.records();
    records.retain(|it| !it.key.starts_with("log/"));
    let mut lean = Agent::load(now(), fresh(), key(), records.clone()).unwrap();
    let (kept, refusal) = (lean.tasks().len(), lean.task(alice, ID).unwrap_err());
    assert!((512..512 + 128).contains(&kept) && refusal.code() == ErrorCode::ARCHIVED);
    let mut bodies = pair.alice.archive();
    assert!(bodies.iter().all(|it| it.key.as_str() < "log/0"));
    assert!(bodies.iter().any(|it| Some(&it.key) == refusal.details().key.as_ref()));
    let opened = lean.open_archive(now(), &bodies).unwrap().tasks;
    assert!(kept + opened.len() == 701 && opened.contains(&first));
    for agent in [&lean, &pair.alice.load().unwrap()] {
        assert_eq!(agent.task(alice, ID).unwrap(), first);
        assert_eq!(agent.export_record(&first.context, None).unwrap(), record);
    }
    assert_eq!(lean.open_archive(now(), &[]).unwrap().tasks, []);
    assert_eq!(code_of(lean.task(alice, ID)), ErrorCode::ARCHIVED);
    bodies[0].value = bodies[1].value.clone();
    assert_eq!(code_of(lean.open_archive(now(), &bodies)), ErrorCode::STORE_DAMAGED);

    // The index cannot be dropped, and a move cannot leave the bodies behind.
    let (chain, leaf) = pair.alice.next_leaf("https://new.example/alice");
    let request = handfast::handover_request(&chain, &leaf).unwrap();
    let mut but_one = pair.alice.store.records();
    but_one.retain(|it| it.key != bodies[0].key);
    for records in [records.clone(), but_one] {
        let handover = handfast::export_handover(now(), fresh(), key(), records, &request);
        assert_eq!(code_of(handover), ErrorCode::INVALID_ARGUMENT);
    }
    records.retain(|it| !it.key.starts_with("index/"));
    assert_eq!(code_of(Agent::load(now(), fresh(), key(), records)), ErrorCode::STORE_DAMAGED);
    hand_over(&mut pair.alice);
    assert_eq!(pair.at_alice(ID), first);

    let bodies = pair.alice.archive();
    delete_all(&mut pair.alice);
    assert_eq!((pair.alice.archive(), pair.alice.agent.tasks()), (vec![], vec![]));
    assert_eq!(pair.alice.agent.open_archive(now(), &bodies).unwrap().tasks, []);
    assert_alice_refuses(&mut pair, &terms());
}

#[test]
fn an_archived_task_takes_a_late_receipt_and_answers_a_read_back() {
    let mut pair = Pair::running();
    let alice = pair.alice.root();
    live(&mut [&mut pair.alice, &mut pair.bob], 8 * DAY);
    for person in [&mut pair.alice, &mut pair.bob] {
        crate::agreements::archive::crowd_out(person);
        assert_eq!(code_of(person.agent.task(alice, ID)), ErrorCode::ARCHIVED);
    }
    let open_all = |person: &mut Person| {
        let records = person.archive();
        person.does(|agent, now| agent.open_archive(now, &records));
    };
    // The worker has the same answer from its archive as it had from memory.
    open_all(&mut pair.alice);
    let before = pair.at_alice(ID);
    let mut asked = Pair { alice: pair.alice.copy(), bob: pair.bob.copy(), grant: pair.grant };
    asked.bob.reloads = false;
    asked.bob.does(|agent, now| agent.open_archive(now, &[]));
    asked.alice.does(|agent, now| agent.read_back_task(now, ID));
    asked.talk();
    assert_eq!(asked.bob.agent.awaited_archive().len(), 1);
    asked.bob.opens_awaited();
    asked.talk();
    assert_eq!(asked.at_alice(ID), before);

    pair.alice.does(|agent, now| agent.open_archive(now, &[]));
    open_all(&mut pair.bob);
    let completion = TaskCompletion {
        value: Some(json("42")),
        isolation: Some(Isolation::Sandbox),
        ..Default::default()
    };
    pair.bob.does(|agent, now| agent.complete_task(now, alice, ID, &completion));
    pair.talk();
    pair.alice.opens_awaited();
    assert_eq!(pair.alice.refusals(), [""; 0]);
    let [ours, theirs] = [pair.at_alice(ID), pair.at_bob(ID)];
    assert_eq!((ours.state, ours.receipt), (TaskState::Finished, theirs.receipt));
    assert_eq!(pair.alice.agent.task_value(alice, ID).unwrap().unwrap().as_bytes(), b"42");
}

#[test]
fn a_deleted_id_is_refused_by_both_sides_after_a_move() {
    let mut pair = finished();
    for person in [&mut pair.alice, &mut pair.bob] {
        delete_all(person);
    }
    hand_over(&mut pair.bob);
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    let later = again(&mut pair);
    assert_alice_refuses(&mut pair, &later);

    move_alice_without_history(&mut pair);
    let later = again(&mut pair);
    pair.request(&later);
    let status = pair.at_alice(ID);
    assert_eq!((status.state, status.fault), (TaskState::Unknown, Some(ErrorCode::ID_REUSED)));
    assert!(status.is_final);
    let grant = text(&pair.alice, pair.grant);
    pair.alice.refuses(ErrorCode::CONSENT_REQUIRED, |it, now| it.confirm_task(now, ID, 1, &grant));
    pair.talk();
    assert_eq!((started(&mut pair.bob), pair.bob.agent.tasks()), (vec![], vec![]));
}

#[test]
fn a_former_worker_cannot_touch_a_namesake_at_another() {
    let mut pair = finished();
    let context = pair.at_bob(ID).context;
    move_alice_without_history(&mut pair);
    let (Pair { mut alice, mut bob, .. }, mut carol) = (pair, Person::new("Carol"));
    bond(&mut alice, &mut carol);
    let grant = granted(&mut carol, GrantHolder::Contact { peer: alice.root() }, scope());
    let mut pair = Pair { alice, bob: carol, grant };
    pair.talk();
    pair.request(&terms());
    bob.withdraws(&context);
    talk(&mut pair.alice, &mut bob);
    pair.both_see(TaskState::AwaitingConsent, None);
}

#[test]
fn only_the_person_deletes() {
    let mut pair = finished();
    let context = agree(&mut pair.alice, &mut pair.bob);
    let (alice, bob, mut carol) = (pair.alice.root(), pair.bob.root(), Person::new("Carol"));
    bond(&mut pair.bob, &mut carol);
    let other = agree(&mut pair.bob, &mut carol);
    let consent = pair.at_bob(ID).context;
    let ask = |agent: &mut Agent, now| agent.delete_history(now, Some(alice));

    pair.bob.does(ask);
    let text = &pair.bob.prompts[0].text;
    assert!(text.starts_with("Delete for good") && text.contains("receipts: 1\n"), "{text}");
    pair.bob.decline();
    assert_eq!((pair.bob.agent.tasks().len(), pair.bob.agent.agreements().len()), (1, 2));

    pair.bob.does(ask);
    pair.bob.approve();
    assert_eq!(code_of(pair.bob.agent.task(alice, ID)), ErrorCode::UNKNOWN_TASK);
    for context in [&context, &consent] {
        assert_eq!(
            code_of(pair.bob.agent.export_record(context, None)),
            ErrorCode::UNKNOWN_AGREEMENT
        );
    }
    assert!(pair.bob.agent.export_record(&other, None).is_ok());
    assert_eq!(pair.bob.does(ask), None);

    // Bob would otherwise be asked in that context again, where a "no" withdraws.
    pair.alice.does(|agent, now| agent.revise(now, &context, &json("2")));
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    assert_eq!(pair.alice.agent.agreement(&context).unwrap().unreached, [bob]);
    assert!(pair.bob.refusals().contains(&"id_reused".into()) && pair.bob.prompts.is_empty());
}

#[test]
fn what_changed_after_the_question_is_not_deleted() {
    let mut pair = Pair::running();
    let contexts = [(); 2].map(|()| agree(&mut pair.alice, &mut pair.bob));
    pair.alice.does(|agent, now| agent.delete_history(now, None));
    pair.finish(&done(10));
    pair.bob.withdraws(&contexts[1]);
    pair.talk();
    pair.alice.approve();
    let left: Vec<_> = pair.alice.agent.agreements().into_iter().map(|it| it.context).collect();
    assert_eq!((&left[..], pair.at_alice(ID).state), (&contexts[1..], TaskState::Finished));
}

#[test]
fn a_question_about_withdrawing_goes_with_its_agreement() {
    let (mut alice, mut bob) = bonded();
    let (peers, options) = ([bob.root()], AgreementOptions::default());
    let context = alice.does(|agent, now| agent.propose(now, &peers, &json("1"), options));
    talk(&mut alice, &mut bob);
    alice.approve_with_root();
    bob.approve_with_root();
    talk(&mut alice, &mut bob);
    alice.withdraws(&context);
    assert_eq!(alice.agent.pending_items().len(), 1);
    alice.forget_output();
    delete_all(&mut alice);
    assert_eq!((alice.agent.agreements(), alice.agent.pending_items()), (vec![], vec![]));
}

#[test]
fn a_task_is_exported_as_one_file_from_memory_and_from_the_archive() {
    let mut pair = finished();
    let task = pair.at_alice(ID);
    let consent = pair.alice.agent.export_record(&task.context, None).unwrap();
    let file =
        serde_json::json!({"consent": consent, "contract": task.contract, "receipt": task.receipt});
    for is_archived in [false, true] {
        if is_archived {
            crate::agreements::archive::crowd_out(&mut pair.alice);
        }
        let (checkpoint, page) = (pair.alice.does(Agent::audit_checkpoint), pair.alice.archive());
        let files = pair.alice.does(|agent, now| agent.export_evidence(now, &checkpoint, &page));
        let tasks = files.into_iter().filter(|it| it.name.starts_with("task-"));
        assert_eq!(tasks.map(|it| it.text).collect::<Vec<_>>(), [file.to_string()]);
    }
}

#[test]
fn a_move_after_the_clock_steps_back_keeps_the_whole_log() {
    let early = now();
    wait(2 * MINUTE);
    let mut pair = Pair::running();
    let before = pair.bob.log();
    set_clock(early);
    hand_over(&mut pair.bob);
    assert!(pair.bob.log().starts_with(&before));
}
