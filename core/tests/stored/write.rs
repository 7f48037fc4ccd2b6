//! Writes the next fixture: three people, stopped in the middle of everything.

use handfast::artifact::ArtifactWriter;
use handfast::grant::*;
use handfast::task::*;
use handfast::*;
use testkit::*;

use super::bonds::both_approve;
use super::business::{FINISHED, RUNNING, UPSTREAM, admit, proven, result, terms, tokens};
use super::fixture::{Draft, PEOPLE, newcomer, secret, wallet};

#[test]
#[ignore = "adds a fixture to the checkout; run by `make stored-fixture`"]
fn a_new_fixture() {
    let mut fixture = Draft::default();
    let draft = &mut fixture;
    let mut people = PEOPLE.map(newcomer);
    let [alice, bob, carol] = &mut people;
    let erin = &mut newcomer("Erin");

    let later = super::later::Scene::begin(draft);
    contacts(draft, alice, bob);
    bond(alice, erin);
    bond(bob, erin);
    agreements(draft, alice, bob);
    negotiation(draft, alice, bob);
    let grant = grants(draft, alice, bob);
    tasks(draft, alice, bob, &grant);
    delegated_task(draft, alice, bob);
    refused_proposal(draft, alice, erin);
    live(&mut [alice, bob], 10 * MINUTE - SECOND);
    pairings(draft, alice, bob, carol);
    let unread = mail(draft, alice, bob);
    spent_proof(draft, bob, &grant);
    early_withdrawal(draft, alice, bob, erin);

    // Alice's host stores her last mail, and stops before it handles the events.
    unread.iter().for_each(|packet| alice.agent.receive(now(), packet).unwrap());
    let _ = alice.agent.commit(|batch| alice.store.write(batch)).unwrap();

    later.end(draft);
    draft.note("time", now().as_secs());
    draft.file("alice.pem", alice.agent.chain());
    draft.bytes("Alice's book", &alice.agent.export_book());
    draft.file("audit.jsonl", alice.agent.export_audit(&alice.store.records()).unwrap());
    draft.file("checkpoint.jws", alice.agent.audit_checkpoint(now()).unwrap());
    for (name, person) in PEOPLE.into_iter().zip(&people) {
        draft.store(name, &person.store);
    }
    fixture.save();
}

/// Alice and Bob bond. She also revokes Dave and blocks Mallory.
fn contacts(draft: &mut Draft, alice: &mut Person, bob: &mut Person) {
    let code = alice.does(|agent, now| agent.offer_code(now, Some(1)));
    bob.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    both_approve(alice, bob);
    draft.note("spent code", code);

    let mut dave = newcomer("Dave");
    bond(alice, &mut dave);
    alice.does(|agent, now| agent.revoke(now, dave.root()));
    alice.does(|agent, now| agent.block(now, wallet("Mallory").root()));
    alice.forget_output();

    let no_artifacts = Permissions { artifacts: false, ..Permissions::default() };
    bob.does(|agent, now| agent.set_permissions(now, alice.root(), no_artifacts));
    draft.note("mailbox", alice.does(Agent::open_mailbox));
    talk(alice, bob);
}

/// One is agreed, one agreed and then withdrawn from, and one waits for Bob.
fn agreements(draft: &mut Draft, alice: &mut Person, bob: &mut Person) {
    let [agreed, withdrawn, open] = ["agreed", "withdrawn", "open"].map(|name| {
        let (content, options) = (json(&format!(r#"{{"plan":"{name}"}}"#)), by_code());
        let context = alice.does(|agent, now| agent.propose(now, &[bob.root()], &content, options));
        alice.approve_with_root();
        talk(alice, bob);
        if name != "open" {
            bob.approve();
            talk(alice, bob);
        }
        context
    });
    bob.withdraws(&withdrawn);
    talk(alice, bob);

    let prompt = bob.prompt();
    for _ in 0..4 {
        bob.call(|agent, now| agent.approve(now, prompt.item, Proof::code("wrong"))).unwrap_err();
    }
    draft.note("Bob's item", prompt.item);
    draft.note("Bob's approval code", prompt.code.unwrap());
    draft.file("consent.json", bob.agent.export_record(&agreed, None).unwrap());
    draft.file("withdrawal.jws", &bob.agent.export_withdrawals(&withdrawn).unwrap()[0]);
    draft.note("agreed", agreed);
    draft.note("withdrawn", withdrawn);
    draft.note("open", open);
}

/// One of three turns is spent, and the next is Bob's.
fn negotiation(draft: &mut Draft, alice: &mut Person, bob: &mut Person) {
    let brief = Brief {
        goal: "a price for the piano".into(),
        criteria: "under 1,000".into(),
        discretion: "none".into(),
        turns: 3,
        deadline: now() + DAY,
        root_required: false,
        least: Some(consent::Strength::Host),
    };
    let id = alice.does(|agent, now| agent.open_negotiation(now, bob.root(), brief));
    alice.approve();
    talk(alice, bob);
    bob.approve();
    talk(alice, bob);
    alice.does(|agent, now| agent.make_proposal(now, id, &json(r#"{"price":700}"#)));
    talk(alice, bob);
    draft.note("negotiation", id);
}

/// Bob revokes one grant and part of another, whose key he then starts to retire.
fn grants(draft: &mut Draft, alice: &mut Person, bob: &mut Person) -> String {
    let TaskTerms { capabilities, resources, .. } = terms(RUNNING);
    let scope = GrantScope { capabilities, resources, budget: tokens(1000), uses: Some(10) };
    let holder = GrantHolder::Contact { peer: alice.root() };
    let offer = GrantOffer { holder, scope, passes: 1, ..GrantOffer::default() };
    let [(revoked_id, revoked), (id, grant)] = [(); 2].map(|()| {
        let id = bob.does(|agent, now| agent.issue_grant(now, &offer));
        bob.approve();
        (id, bob.agent.grant(id).unwrap().grant.unwrap())
    });
    let tool = secret::<SigningKey>("the tool", "leaf").public_key();
    let part =
        alice.does(|agent, now| agent.attenuate_grant(now, &grant, tool, &Default::default()));
    bob.does(|agent, now| agent.revoke_grant(now, revoked_id));
    bob.does(|agent, now| agent.revoke_attenuated(now, &part));
    bob.does(|agent, now| agent.rotate_grant_key(now, 20 * MINUTE));
    talk(alice, bob);

    draft.note("grant", id);
    draft.note("revoked grant", revoked);
    draft.note("revoked part", part);
    grant
}

/// Under a standing permission, one task has finished and one is running.
fn tasks(draft: &mut Draft, alice: &mut Person, bob: &mut Person, grant: &str) {
    let (requester, worker) = (alice.root(), bob.root());
    let permission = testkit::grants::permission_for(requester, terms(RUNNING));
    bob.does(|agent, now| agent.give_standing_permission(now, &permission));
    bob.approve();
    for id in [FINISHED, RUNNING] {
        alice.does(|agent, now| agent.request_task(now, worker, grant, &terms(id), &json("{}")));
        talk(alice, bob);
        alice.approve();
        alice.does(|agent, now| agent.confirm_task(now, id, 1, grant));
        talk(alice, bob);
    }
    bob.does(|agent, now| agent.finish_task(now, requester, FINISHED, &result(70)));
    bob.does(|agent, now| agent.report_usage(now, requester, RUNNING, &tokens(50)));
    let handle =
        bob.does(|agent, now| agent.issue_handle(now, requester, RUNNING, UPSTREAM, 15 * MINUTE));
    talk(alice, bob);

    let TaskStatus { contract, receipt, .. } = alice.agent.task(requester, FINISHED).unwrap();
    draft.file("contract.jws", contract);
    draft.file("receipt.jws", receipt.unwrap());
    draft.note("handle", handle);
}

/// Alice's task waits for a capability that Bob has stopped offering.
fn delegated_task(draft: &mut Draft, alice: &mut Person, bob: &mut Person) {
    let offer = TaskOffer { capability: "translate".into(), ..TaskOffer::default() };
    bob.does(|agent, now| agent.offer_tasks(now, &offer));
    bob.does(|agent, now| agent.withdraw_task_offer(now, "translate"));
    let (worker, options) = (bob.root(), TaskOptions::default());
    let id =
        alice.does(|agent, now| agent.delegate(now, worker, "translate", &json("1"), &options));
    talk(alice, bob);
    draft.note("delegated task", id);
}

fn refused_proposal(draft: &mut Draft, alice: &mut Person, erin: &mut Person) {
    // Erin's agent is confined to a grant that allows no consent.
    let id = erin.does(|agent, now| agent.issue_grant(now, &GrantOffer::default()));
    erin.approve();
    erin.does(|agent, now| agent.act_under_grant(now, id));
    let context = alice.proposes(&[erin.root()], &json("1"));
    alice.decline();
    talk(alice, erin);
    erin.does(Agent::leave_grant);
    erin.approve();
    draft.note("refused proposal", context);
}

fn spent_proof(draft: &mut Draft, bob: &mut Person, grant: &str) {
    let request = proven(&secret("Alice", "leaf"), grant);
    bob.does(admit(&request));
    draft.note("spent proof", &request.headers[1].value);
}

/// Carol waits for Alice's approval, and her reply to Bob is lost. Alice has a code, an invite and
/// a card out.
fn pairings(draft: &mut Draft, alice: &mut Person, bob: &mut Person, carol: &mut Person) {
    let code = carol.does(|agent, now| agent.offer_code(now, Some(2)));
    alice.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    talk(alice, carol);
    carol.approve();
    talk(alice, carol);
    draft.note("Alice's request", alice.prompt().request);

    let code = carol.does(|agent, now| agent.offer_code(now, Some(3)));
    bob.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    carol.receive(&bob.packet()).unwrap();

    let policy = Policy { accept_requests: true, ..Policy::default() };
    alice.does(|agent, now| agent.set_policy(now, policy));
    alice.approve();
    draft.note("card", alice.agent.card());
    draft.note("offered code", alice.does(|agent, now| agent.offer_code(now, Some(4))));
    draft
        .note("invite", alice.does(|agent, now| agent.create_invite(now, Default::default())).link);
}

/// Bob holds Alice's second message and lacks her first. His reply to her rekey is on its way.
/// Gives his message and his artifact, which she has yet to read.
fn mail(draft: &mut Draft, alice: &mut Person, bob: &mut Person) -> Vec<Vec<u8>> {
    let order = SendOptions { id: Some(message_id("order 17")), thread: None };
    alice.does(|agent, now| agent.send_with(now, bob.root(), b"one piano", order));
    let envelope = alice.packet();
    bob.receive(&envelope).unwrap();
    draft.bytes("read envelope", &envelope);
    alice.does(|agent, now| agent.close_thread(now, bob.root(), thread_id("haggling")));
    talk(alice, bob);

    let mut writer = ArtifactWriter::new(fresh());
    draft.bytes("artifact", &[writer.push(b"a score").unwrap(), writer.finish().unwrap()].concat());
    bob.send(alice, "not yet handled");
    bob.does(|agent, now| agent.send_artifact(now, alice.root(), &writer, Default::default()));
    let unread = bob.take_packets();

    wait(SECOND);
    alice.send_into_silence(bob, "first");
    alice.send(bob, "second");
    let [first, hello, second] = alice.take_packets().try_into().unwrap();
    bob.receive(&second).unwrap();
    bob.forget_output();
    bob.receive(&hello).unwrap();
    draft.bytes("late envelope", &first);
    draft.bytes("rekey reply", &bob.packet());
    unread
}

/// Bob has Erin's withdrawal from a proposal that has not reached him.
fn early_withdrawal(draft: &mut Draft, alice: &mut Person, bob: &mut Person, erin: &mut Person) {
    let (peers, content) = ([bob.root(), erin.root()], json(r#"{"plan":"overtaken"}"#));
    let context = alice.does(|agent, now| agent.propose(now, &peers, &content, by_code()));
    talk(alice, erin);
    erin.decline();
    talk(erin, bob);
    draft.note("overtaken", context);
}
