//! Alice's laptop is stolen, root and store, and she comes back on a new one.

use handfast::consent::ApprovalDraft;
use handfast::grant::{GrantHolder, GrantOffer, GrantScope};
use testkit::grants::{permission_for, scope, terms};

use super::*;
use crate::agreements::catching_up::copy;
use crate::approvers::{Key, Phone};

/// Both people approve with their roots.
pub(super) fn agree(alice: &mut Person, bob: &mut Person) -> String {
    let (peers, options) = ([bob.root()], AgreementOptions::default());
    let context = alice.does(|agent, now| agent.propose(now, &peers, &day(1), options));
    alice.approve_with_root();
    talk(alice, bob);
    bob.approve_with_root();
    talk(alice, bob);
    context
}

#[test]
fn the_thief_acts_first_keeps_trying_and_is_left_with_nothing() {
    let (mut alice, mut bob, phrase) = friends();
    let (old, contract) = (alice.root(), agree(&mut alice, &mut bob));
    bob.does(|agent, now| agent.name_contact(now, old, "My sister"));
    bob.approve();
    let narrow = Permissions { artifacts: false, ..Permissions::default() };
    bob.does(|agent, now| agent.set_permissions(now, old, narrow));
    let scope = GrantScope { uses: None, ..scope() };
    let offer =
        GrantOffer { holder: GrantHolder::Contact { peer: old }, scope, ..Default::default() };
    let grant = bob.does(|agent, now| agent.issue_grant(now, &offer));
    bob.approve();
    let permission =
        task::StandingPermission { until: now() + DAY, ..permission_for(old, terms()) };
    bob.does(|agent, now| agent.give_standing_permission(now, &permission));
    bob.approve();
    talk(&mut alice, &mut bob);

    // The thief takes a new key and a phrase of their own, and proposes something.
    let mut thief = alice;
    thief.renew();
    let thiefs_phrase = take_up_phrase(&mut thief);
    settle(&mut thief, &mut bob);
    let swindle = thief.proposes(&[bob.root()], &day(2));
    thief.approve();
    talk(&mut thief, &mut bob);
    let question = bob.prompt();
    assert!(bob.agent.grant(grant).unwrap().grant.is_some());

    let mut alice = come_back("Alice2", &phrase);
    let (prompt, new) = (pair_with(&mut bob, &mut alice), alice.root());
    let lead = "This is the same person as \"My sister\", back under a new key";
    assert!(prompt.text.starts_with(lead), "{}", prompt.text);
    assert!(
        prompt.text.contains("you have known this phrase since: 15 January 2027"),
        "{}",
        prompt.text
    );
    let events = bob.take_events();
    let accepted = [Event::Recovered { peer: new, former: old }, Event::Bonded { peer: new }];
    assert!(events.windows(2).any(|pair| pair == accepted), "{events:?}");
    assert!(events.contains(&Event::BondEnded { peer: old, by_peer: false }));
    assert!(bob.log().contains(&format!(r#""former":"{old}","root":"{new}","type":"succession""#)));

    // Bob has one contact, with her name, her permissions and her history.
    assert_eq!(roots(&bob), [new]);
    for typed in ["my sister", "Alice", "Alice2", &old.to_string()] {
        assert_eq!(bob.agent.find_contact(typed).unwrap().unwrap().peer, new);
    }
    assert_eq!(bob.agent.given_name(new).as_deref(), Some("My sister"));
    assert_eq!(bob.contact_with(&alice).permissions, narrow);
    let status = bob.agent.recovery(new).unwrap();
    assert_eq!((status.since, status.contested_since, status.former), (START, None, vec![old]));
    assert_eq!(bob.standing(&contract, 1), Some(true));

    // Nothing is left of what the old root had.
    assert_eq!(bob.agent.grant(grant).unwrap().state, grant::GrantState::Revoked);
    assert_eq!((bob.agent.standing_permissions(), bob.agent.pending_items()), (vec![], vec![]));
    let proof = Proof::code(question.code.unwrap());
    bob.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, question.item, proof));
    bob.refuses(ErrorCode::BOND_ENDED, |agent, now| agent.send(now, old, b"hello"));

    // The thief writes, withdraws, moves and knocks, for a week.
    let invite = bob.invite(1).link;
    bob.forget_output();
    thief.send(&bob, "it is still me");
    thief.does(|agent, now| agent.withdraw(now, &contract));
    thief.approve_with_root();
    thief.does(|agent, now| agent.follow_link(now, &invite, Proposal::default()));
    live(&mut [&mut thief, &mut bob, &mut alice], DAY);
    let mut thief = thief.moved_to(NEW_ADDRESS, Some(&thief.agent.export_book()));
    live(&mut [&mut thief, &mut bob, &mut alice], DAY * 6);
    assert_eq!((bob.take_events(), bob.prompts.len()), (vec![], 0));
    assert_barred(&mut bob, &mut thief, ErrorCode::ROOT_RETIRED);
    let card = thief.agent.card();
    bob.refuses(ErrorCode::ROOT_RETIRED, |it, now| it.follow_link(now, &card, Proposal::default()));
    let (action, details) = asked(&pair_with(&mut bob, &mut come_back("Thief", &thiefs_phrase)));
    assert_eq!((action.as_str(), &details["known"]), ("pair", &"no".into()));

    assert_eq!([bob.standing(&contract, 1), bob.standing(&swindle, 1)], [Some(true), None]);
    assert_working(&mut alice, &mut bob);
    bob.does(|agent, now| agent.delete_history(now, Some(new)));
    bob.approve();
    assert_eq!(code_of(bob.agent.agreement(&contract)), ErrorCode::UNKNOWN_AGREEMENT);
}

#[test]
fn a_succession_needs_nothing_of_the_old_bond() {
    type Scene = fn(&mut Person, &mut Person);
    let scenes: [(BondState, Scene); 4] = [
        (BondState::Closed, |thief, bob| thief.does(|it, now| it.revoke(now, bob.root()))),
        (BondState::Revoked, |thief, bob| bob.does(|it, now| it.revoke(now, thief.root()))),
        (BondState::Blocked, |thief, bob| bob.does(|it, now| it.block(now, thief.root()))),
        (BondState::Moving, |thief, _| {
            let (chain, key) = thief.next_leaf(NEW_ADDRESS);
            thief.does(|agent, now| agent.renew(now, chain, key));
        }),
    ];
    for (state, scene) in scenes {
        let (mut thief, mut bob, phrase) = friends();
        scene(&mut thief, &mut bob);
        relay(&mut [&mut thief, &mut bob]);
        assert_eq!(bob.state_with(&thief), Ok(state));

        let mut alice = come_back("Alice2", &phrase);
        let (action, details) = asked(&pair_with(&mut bob, &mut alice));
        let is_blocked = state == BondState::Blocked;
        assert_eq!((action.as_str(), &details["blocked"]), ("succeed", &is_blocked.into()));
        assert_eq!((roots(&bob), bob.agent.pending_items()), (vec![alice.root()], vec![]));
        assert_eq!(bob.agent.blocked(), Vec::from_iter(is_blocked.then_some(thief.root())));
        assert_barred(&mut bob, &mut thief, ErrorCode::ROOT_RETIRED);
        assert_working(&mut alice, &mut bob);
    }
}

#[test]
fn whichever_side_starts_a_declined_succession_changes_nothing() {
    let (mut old, mut bob, phrase) = friends();
    let mut alice = come_back("Alice2", &phrase);
    meet(&mut alice, &mut bob, Proposal::default());
    assert_eq!(asked(&bob.prompts[0]).0, "succeed");
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.decline();
    talk(&mut alice, &mut bob);
    assert_eq!((roots(&bob), bob.agent.recovery(alice.root())), (vec![old.root()], None));
    assert_working(&mut old, &mut bob);
}

#[test]
fn recovering_does_not_get_someone_who_is_blocked_past_the_card() {
    let mut bob = with_policy("Bob", Policy { accept_requests: true, ..Policy::default() });
    let mut pest = Person::new("Pest");
    let phrase = take_up_phrase(&mut pest);
    bond(&mut pest, &mut bob);
    bob.does(|agent, now| agent.block(now, pest.root()));
    bob.forget_output();
    let (mut pest, card) = (come_back("Pest2", &phrase), bob.agent.card());
    pest.does(|agent, now| agent.follow_link(now, &card, Proposal::default()));
    talk(&mut pest, &mut bob);
    assert_eq!((bob.take_events(), bob.prompts.len(), pest.prompts.len()), (vec![], 0, 1));
}

#[test]
fn a_second_recovery_ends_the_first_whether_or_not_a_contact_saw_it() {
    let (mut first, mut bob, phrase) = friends();
    let mut carol = Person::new("Carol");
    bond(&mut first, &mut carol);
    let mut second = come_back("Alice2", &phrase);
    pair_with(&mut bob, &mut second);
    // The second laptop is stolen too, and its thief is already waiting for Carol's answer.
    meet(&mut carol, &mut second, Proposal::default());
    second.approve();
    talk(&mut carol, &mut second);
    let waiting = carol.prompt();

    let mut third = come_back("Alice3", &phrase);
    for (contact, former) in [(&mut bob, second.root()), (&mut carol, first.root())] {
        assert_eq!(asked(&pair_with(contact, &mut third)).1["former"], former.to_string());
        assert_eq!(roots(contact), [third.root()]);
        assert_eq!(contact.agent.find_contact("Alice").unwrap().unwrap().peer, third.root());
        assert_barred(contact, &mut first, ErrorCode::ROOT_RETIRED);
        assert_barred(contact, &mut second, ErrorCode::ROOT_RETIRED);
    }
    let proof = Proof::code(waiting.code.unwrap());
    carol.refuses(ErrorCode::ITEM_CLOSED, |agent, now| agent.approve(now, waiting.item, proof));
    let status = bob.agent.recovery(third.root()).unwrap();
    assert_eq!((status.since, status.former.len(), status.commitments.len()), (START, 2, 3));
}

#[test]
fn a_persons_own_roots_do_not_pair() {
    let (mut old, _, phrase) = friends();
    let mut alice = come_back("Alice2", &phrase);
    for (maker, typist, error) in [(0, 1, ErrorCode::ROOT_RETIRED), (1, 0, ErrorCode::OWN_ROOT)] {
        let mut people = [&mut old, &mut alice];
        let code = people[maker].does(|agent, now| agent.offer_code(now, None));
        people[typist].does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
        assert_eq!(relay(&mut people), [error]);
    }
    assert_eq!((old.prompts.len(), alice.prompts.len()), (0, 0));
}

#[test]
fn a_recovery_from_the_future_is_barred() {
    let (_, mut bob, phrase) = friends();
    let mut alice = Person::new("Alice2");
    let mut recover_at = |at| {
        let commitment = alice.wallet.commitment(&phrase, Some(at)).unwrap();
        alice.does(|agent, now| agent.add_commitment(now, commitment));
        alice.copy()
    };
    assert_barred(&mut bob, &mut recover_at(now() + HOUR + SECOND), ErrorCode::LEAF_NOT_YET_VALID);
    assert_eq!(asked(&pair_with(&mut bob, &mut recover_at(now() + HOUR))).0, "succeed");
}

#[test]
fn a_retired_roots_statements_do_not_count_when_another_contact_forwards_them() {
    let ((mut thief, mut bob, phrase), mut carol) = (friends(), Person::new("Carol"));
    bond(&mut carol, &mut thief);
    bond(&mut carol, &mut bob);
    let mut phone = Phone::linked(&mut thief, "Phone", Key::Plain(fresh()));
    let peers = [thief.root(), bob.root()];
    let [before, after] = [1, 2].map(|number| carol.proposes(&peers, &day(number)));
    relay(&mut [&mut thief, &mut bob, &mut carol, &mut phone.device]);
    carol.approve();
    carol.approve();
    thief.prompts.reverse();
    thief.approve_with_root();
    relay(&mut [&mut thief, &mut bob, &mut carol, &mut phone.device]);
    assert_eq!(bob.agent.agreement(&before).unwrap().approved.len(), 2);
    let questions = std::mem::take(&mut bob.prompts);
    pair_with(&mut bob, &mut come_back("Alice2", &phrase));

    assert_eq!(bob.agent.agreement(&before).unwrap().approved, [carol.root()]);

    bob.forget_output();
    let question = phone.questions().remove(0);
    let signature = phone.key.sign(&question);
    phone
        .device
        .does(|it, now| it.answer_question(now, question.person, question.item, Some(&signature)));
    relay(&mut [&mut thief, &mut bob, &mut carol, &mut phone.device]);
    thief.withdraws(&after);
    relay(&mut [&mut thief, &mut bob, &mut carol]);
    assert_eq!(bob.refusals(), ["root_retired", "root_retired"]);
    bob.prompts = questions;
    bob.approve();
    bob.approve();
    for context in [before, after] {
        assert_eq!(bob.agent.agreement(&context).unwrap().state, AgreementState::Open);
    }
}

#[test]
fn a_retired_roots_later_approval_takes_nothing_back() {
    for has_recovered in [false, true] {
        let (mut thief, mut bob, phrase) = friends();
        let mut liar = liar::Liar::bonded_to(&mut bob, Proposal::default());
        let terms = liar::terms(1, &[thief.root(), bob.root(), liar.root()]);
        liar.says(&mut bob, &liar::proposal(&terms, &day(1), 0));
        liar.says(&mut bob, &liar.approval(&terms, &day(1)));
        bob.approve();
        relay(&mut [&mut thief, &mut bob]);
        thief.approve_with_root();
        relay(&mut [&mut thief, &mut bob]);
        if has_recovered {
            pair_with(&mut bob, &mut come_back("Alice2", &phrase));
        }

        let (later, leaf) = (consent::Terms { version: 2, ..terms.clone() }, thief.agent.chain());
        let draft =
            ApprovalDraft::new(now(), thief.root(), &later, &day(2), leaf.leaf_key(), [7; 16]);
        let approval = draft.and_then(|it| it.attach(&thief.root_key.sign(it.to_sign()))).unwrap();
        liar.says(&mut bob, &copy(&terms, &[&liar::statement(&approval)]));
        assert_eq!(bob.standing(&terms.context, 1), Some(has_recovered));
    }
}
