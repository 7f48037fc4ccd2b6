//! Agreements, the negotiation, grants and tasks.

use handfast::grant::*;
use handfast::task::*;
use handfast::*;
pub use testkit::grants::tokens;
use testkit::*;

use super::bonds::both_approve;
use super::fixture::{Fixture, carry_on, secret, wallet};
use super::kept::verified_consent;

pub const FINISHED: TaskId = TaskId::from_bytes([1; 16]);
pub const RUNNING: TaskId = TaskId::from_bytes([2; 16]);
pub const UPSTREAM: &str = "https://api.example.com/v1";

pub fn terms(id: TaskId) -> TaskTerms {
    TaskTerms {
        id,
        capabilities: vec!["run".into()],
        resources: vec!["docs".into()],
        upstreams: vec![UPSTREAM.into()],
        budget: tokens(400),
        deadline: START + DAY,
        ..TaskTerms::default()
    }
}

pub fn result(spent: u64) -> TaskResult {
    let (outcome, isolation) = (TaskOutcome::Succeeded, Isolation::Sandbox);
    TaskResult { outcome, artifacts: Vec::new(), usage: tokens(spent), isolation }
}

pub fn proven(key: &SigningKey, grant: &str) -> HttpRequest {
    let (method, url) = ("GET".into(), "https://bob.example/docs".into());
    let request = HttpRequest { method, url, ..HttpRequest::default() };
    prove_request(now(), fresh(), key, Some(grant), request).unwrap()
}

pub fn admit(request: &HttpRequest) -> impl FnOnce(&mut Agent, Timestamp) -> Result<ProofId> {
    |agent, now| agent.admit_request(now, request, "run", "docs")
}

/// As `carry_on`, with Alice and Bob alone, once their mail has caught up.
fn catch_up(test: impl Fn(&Fixture, &mut Person, &mut Person)) {
    carry_on(|fixture, [mut alice, mut bob, _]| {
        live(&mut [&mut alice, &mut bob], std::time::Duration::ZERO);
        test(fixture, &mut alice, &mut bob);
    });
}

fn current_grant(fixture: &Fixture, person: &Person) -> String {
    person.agent.grant(fixture.note("grant")).unwrap().grant.unwrap()
}

#[test]
fn a_waiting_prompt_takes_its_code_and_completes_the_agreement() {
    catch_up(|fixture, alice, bob| {
        let (item, context) = (fixture.note("Bob's item"), fixture.note::<String>("open"));
        let code = Proof::code(fixture.note::<String>("Bob's approval code"));

        // Four of the five tries were spent before the store was written.
        let mut guesser = bob.copy();
        let fifth = guesser.call(|agent, now| agent.approve(now, item, Proof::code("wrong")));
        assert_eq!(code_of(fifth), ErrorCode::WRONG_PROOF);
        guesser.refuses(ErrorCode::TOO_MANY_TRIES, |agent, now| {
            agent.approve(now, item, code.clone())
        });

        bob.does(|agent, now| agent.approve(now, item, code));
        talk(alice, bob);
        let record = alice.agent.export_record(&context, None).unwrap();
        assert_eq!(verified_consent(&record, &context).content, json(r#"{"plan":"open"}"#));
    });
}

#[test]
fn what_was_agreed_or_withdrawn_stays_so_until_someone_withdraws() {
    catch_up(|fixture, alice, bob| {
        let [agreed, withdrawn] = ["agreed", "withdrawn"].map(|name| fixture.note::<String>(name));
        for Person { agent, .. } in [&*alice, &*bob] {
            let record = agent.export_record(&agreed, None).unwrap();
            assert_eq!(unnamed(&record), unnamed(&fixture.file("consent.json")));
            assert_eq!(agent.agreement(&agreed).unwrap().state, AgreementState::Agreed);
            assert_eq!(
                agent.export_withdrawals(&withdrawn).unwrap(),
                [fixture.file("withdrawal.jws")]
            );
            assert_eq!(agent.agreement(&withdrawn).unwrap().state, AgreementState::Withdrawn);
        }
        bob.withdraws(&agreed);
        talk(alice, bob);
        assert_eq!(alice.agent.agreement(&agreed).unwrap().withdrawn, [bob.root()]);
    });
}

#[test]
fn a_withdrawal_that_came_before_its_proposal_counts_when_that_arrives() {
    catch_up(|fixture, alice, bob| {
        live(&mut [alice, bob], 5 * MINUTE);
        let status = bob.agent.agreement(&fixture.note::<String>("overtaken")).unwrap();
        assert_eq!(status.withdrawn, [wallet("Erin").root()]);
    });
}

#[test]
fn an_open_negotiation_goes_on_to_agreement() {
    catch_up(|fixture, alice, bob| {
        let (id, counter) = (fixture.note("negotiation"), json(r#"{"price":800}"#));
        let status = bob.agent.negotiation(id).unwrap();
        assert_eq!((status.turn, status.turns_left), (Turn::Mine, 2));
        assert_eq!(status.proposal.unwrap().as_bytes(), br#"{"price":700}"#);

        bob.does(|agent, now| agent.make_proposal(now, id, &counter));
        talk(alice, bob);
        alice.does(|agent, now| agent.accept_proposal(now, id, 2));
        both_approve(alice, bob);
        assert_eq!(bob.agent.negotiation(id).unwrap().state, NegotiationState::Agreed);
        let record = alice.agent.export_record(&status.context, None).unwrap();
        assert_eq!(verified_consent(&record, &status.context).content, counter);
    });
}

#[test]
fn spent_proofs_and_revoked_grants_stay_refused_and_published() {
    catch_up(|fixture, _, bob| {
        let (alices, tools) = (secret("Alice", "leaf"), secret("the tool", "leaf"));
        let fresh_request = proven(&alices, &current_grant(fixture, bob));
        let mut spent = fresh_request.clone();
        spent.headers[1].value = fixture.note("spent proof");
        bob.refuses(ErrorCode::REPLAYED, admit(&spent));
        bob.does(admit(&fresh_request));

        let Publication { key_set, revocations, .. } =
            bob.does(|agent, now| agent.publish_grants(now, None));
        let mut verifier = GrantVerifier::new(now(), bob.root(), &key_set, &revocations).unwrap();
        for (name, key) in [("revoked grant", &alices), ("revoked part", &tools)] {
            let grant = fixture.note::<String>(name);
            bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(key, &grant)));
            assert_eq!(code_of(verifier.verify(now(), &grant)), ErrorCode::GRANT_REVOKED);
        }
    });
}

#[test]
fn a_retiring_key_retires_and_its_grant_is_refreshed() {
    catch_up(|fixture, alice, bob| {
        let (id, key) = (fixture.note("grant"), secret("Alice", "leaf"));
        let old = current_grant(fixture, alice);
        live(&mut [alice, bob], 10 * MINUTE);
        bob.refuses(ErrorCode::UNKNOWN_KEY, admit(&proven(&key, &old)));

        alice.does(|agent, now| agent.refresh_grant(now, id, &old));
        talk(alice, bob);
        bob.does(admit(&proven(&key, &current_grant(fixture, alice))));
        // Two tasks and one request came before.
        assert_eq!(bob.agent.grant(id).unwrap().uses, Some(4));
    });
}

#[test]
fn a_running_task_finishes_and_the_standing_permission_starts_another() {
    catch_up(|fixture, alice, bob| {
        let (requester, worker, grant) = (alice.root(), bob.root(), current_grant(fixture, alice));
        let handle = fixture.note::<String>("handle");
        bob.does(|agent, now| agent.check_handle(now, requester, RUNNING, &handle, UPSTREAM));
        assert_eq!(alice.agent.task(requester, RUNNING).unwrap().runway.tokens.used, Some(50));
        bob.does(|agent, now| agent.finish_task(now, requester, RUNNING, &result(90)));
        talk(alice, bob);
        for (id, spent) in [(FINISHED, 70), (RUNNING, 90)] {
            assert_eq!(alice.agent.task(requester, id).unwrap().result, Some(result(spent)));
        }
        assert_eq!(bob.agent.grant(fixture.note("grant")).unwrap().spent, tokens(160));

        let next = terms(TaskId::from_bytes([3; 16]));
        alice.does(|agent, now| agent.request_task(now, worker, &grant, &next, &json("{}")));
        talk(alice, bob);
        alice.approve();
        alice.does(|agent, now| agent.confirm_task(now, next.id, 1, &grant));
        talk(alice, bob);
        let started = bob.events.iter().filter_map(|event| match event {
            Event::TaskStarted { work } => Some(&work.terms),
            _ => None,
        });
        assert_eq!(Vec::from_iter(started), [&next]);
    });
}

#[test]
fn a_delegated_task_goes_on_and_a_refused_proposal_stays_so() {
    catch_up(|fixture, alice, bob| {
        // The first release had neither.
        if !fixture.file("notes.txt").contains("delegated task") {
            return;
        }
        let refused = alice.agent.agreement(&fixture.note::<String>("refused proposal")).unwrap();
        assert_eq!(refused.unreached.len(), 1);

        let offer = TaskOffer { capability: "translate".into(), ..TaskOffer::default() };
        bob.prompts.clear();
        bob.does(|agent, now| agent.offer_tasks(now, &offer));
        bob.approve();
        talk(alice, bob);
        let task = bob.agent.task(alice.root(), fixture.note("delegated task")).unwrap();
        assert_eq!(task.state, TaskState::AwaitingConsent);
    });
}
