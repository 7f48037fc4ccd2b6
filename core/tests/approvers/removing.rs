//! Removal retires a key: for the agent, for contacts and for verifiers.

use handfast::consent::{Strength, consent_standing};
use handfast::evidence::{attach_confirmation, confirmation_request};
use testkit::liar::Liar;

use super::assertions::signature_in;
use super::*;

#[test]
fn what_a_removed_approver_signed_is_unconfirmed_to_whoever_knows_until_the_root_confirms_it() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.agree();
    assert_eq!(scene.alice.agent.confirmation_request(now()).unwrap(), None);
    scene.remove_phone();
    assert_eq!(scene.alice.agent.approvers(), []);
    assert_eq!(code_of(scene.verify(&context)), ErrorCode::UNCONFIRMED);
    let record = scene.bob.agent.export_record(&context, None).unwrap();
    verify_consent(now(), &record, &scene.expecting(&context)).unwrap();

    assert!(scene.alice.agent.confirmation_due());
    scene.alice.confirms_all();
    scene.talk();
    let consent = scene.verify(&context).unwrap();
    assert!(consent.approvers.iter().all(|it| it.strength == Strength::Person));
}

#[test]
fn a_confirmation_covers_both_twins_of_an_ecdsa_signature() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.agree();
    let record = scene.bob.agent.export_record(&context, None).unwrap();
    scene.remove_phone();

    let text = signature_in(&record, &scene.alice);
    let bytes = Base64UrlUnpadded::decode_vec(&text).unwrap();
    let client_ends = 45 + u32::from_be_bytes(bytes[41..45].try_into().unwrap()) as usize;
    let signature = p256::ecdsa::Signature::from_der(&bytes[client_ends + 4..]).unwrap();
    let twin = p256::ecdsa::Signature::from_scalars(*signature.r(), -*signature.s()).unwrap();
    let twin = passkey_signature(&bytes[4..41], &bytes[45..client_ends], twin.to_der().as_bytes());
    let twin = record.replace(&text, &Base64UrlUnpadded::encode_string(&twin));
    assert_ne!(twin, record);

    let request = confirmation_request(now(), scene.alice.root(), &[record]).unwrap();
    let signature = scene.alice.wallet.sign(now(), &request).unwrap();
    let proved = attach_confirmation(&request, &signature, &[twin]).unwrap();
    let retirements = scene.alice.agent.retirements();
    verify_consent(
        now(),
        &proved[0],
        &ExpectedConsent { retirements, ..scene.expecting(&context) },
    )
    .unwrap();
}

#[test]
fn a_removed_approvers_withdrawal_only_contests_until_it_is_confirmed() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.alice.approve_with_root();
    scene.bob.approve_with_root();
    scene.talk();
    scene.alice.does(|agent, now| agent.withdraw(now, &context));
    scene.talk();
    scene.phone.approve();
    scene.talk();
    scene.remove_phone();
    let standing = |scene: &Scene| consent_standing(&scene.verify(&context).unwrap(), &[]).unwrap();
    assert_eq!(
        (standing(&scene).stands, standing(&scene).contested_by),
        (true, vec![scene.alice.root()])
    );
    assert_eq!(scene.bob.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);

    let prompt = scene.alice.agent.confirmation_prompt(now()).unwrap().unwrap();
    assert!(prompt.text.contains("withdrawal 1:") && !prompt.text.contains("approval 1:"));
    scene.alice.confirms_all();
    scene.talk();
    assert!(!standing(&scene).stands);
}

#[test]
fn an_open_approval_by_a_stolen_phone_is_dropped_and_the_person_is_asked_again() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.phone.approve();
    scene.talk();
    scene.remove_phone();
    scene.bob.approve_with_root();
    scene.talk();
    for person in [&scene.alice, &scene.bob] {
        assert_eq!(person.agent.agreement(&context).unwrap().approved, [scene.bob.root()]);
    }
    scene.alice.approve_with_root();
    scene.talk();
    scene.verify(&context).unwrap();
}

#[test]
fn an_approval_that_crosses_the_list_is_replaced_in_the_record() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.phone.approve();
    scene.talk();
    scene.bob.approve_with_root();
    scene.remove_phone();
    assert_eq!(code_of(scene.verify(&context)), ErrorCode::UNCONFIRMED);
    scene.alice.approve_with_root();
    scene.talk();
    scene.verify(&context).unwrap();
    assert_eq!(scene.alice.agent.agreement(&context).unwrap().state, AgreementState::Agreed);
}

#[test]
fn a_list_keeps_the_others_and_spares_a_later_approver() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.agree();
    let tablet = Phone::linked(&mut scene.alice, "Tablet", Key::es256());
    scene.alice.does(|agent, now| agent.remove_approver(now, tablet.id()));
    let text = scene.alice.prompts.last().unwrap().text.clone();
    assert!(text.contains("\"Phone\"") && !text.contains("Tablet"), "{text}");
    scene.alice.approve_with_root();
    scene.talk();
    scene.verify(&context).unwrap();

    // Within the same millisecond as the list.
    scene.phone = Phone::linked(&mut scene.alice, "Laptop", Key::es256());
    scene.live(MINUTE);
    let context = scene.agree();
    scene.verify(&context).unwrap();
}

#[test]
fn a_restored_agent_learns_of_a_removal_from_a_contact() {
    let mut scene = Scene::new(Key::es256());
    let backup = scene.alice.store.clone();
    scene.remove_phone();
    scene.live(HOUR);
    scene.alice.restore_from(backup);
    assert_eq!(scene.alice.agent.approvers().len(), 1);
    scene.live(HOUR);
    assert_eq!(scene.alice.agent.approvers(), []);
}

#[test]
fn a_removal_that_the_root_has_yet_to_sign_is_asked_again_on_a_new_host() {
    let Scene { mut alice, phone, .. } = Scene::new(Key::es256());
    alice.does(|agent, now| agent.remove_approver(now, phone.id()));
    let mut alice = alice.recovered();
    assert!(alice.agent.approvers()[0].is_removed);
    alice.approve_with_root();
    assert_eq!((alice.agent.approvers().len(), alice.agent.retirements().len()), (0, 1));
    alice.refuses(ErrorCode::APPROVER_REMOVED, |agent, now| agent.remove_approver(now, phone.id()));
}

#[test]
fn no_host_gets_a_number_that_a_list_cannot_reach_and_a_wrong_clock_is_outranked() {
    let mut alice = Person::new("Alice");
    let today = now();
    wait(2 * DAY);
    let mut phone = Phone::new("Phone", Key::es256());
    phone.knock(&mut alice);
    let request = alice.prompts[0].request.clone();
    assert_eq!(code_of(alice.wallet.sign(today, &request)), ErrorCode::INVALID_ARGUMENT);

    alice.approve_with_root();
    talk(&mut alice, &mut phone.device);
    set_clock(today);
    alice.does(|agent, now| agent.remove_approver(now, phone.id()));
    alice.approve_with_root();
    assert_eq!(alice.agent.approvers(), []);
}

#[test]
fn a_contact_passes_on_no_list_but_its_own_or_the_receivers() {
    let mut scene = Scene::new(Key::es256());
    scene.remove_phone();
    let (list, mut carol) = (scene.alice.agent.retirements().remove(0), Person::new("Carol"));
    let content = [&[0x0d], &(list.len() as u32).to_be_bytes()[..], list.as_bytes()].concat();
    Liar::bonded_to(&mut carol, Proposal::default()).fails(
        &mut carol,
        ErrorCode::WRONG_ROOT,
        &content,
    );
    assert!(carol.agent.retirements().is_empty());
}

#[test]
fn a_removal_reaches_what_is_in_the_archive() {
    let mut scene = Scene::new(Key::Plain(fresh()));
    let context = scene.agree();
    (scene.alice.reloads, scene.bob.reloads, scene.phone.device.reloads) = (false, false, false);
    // Large ones, since the archive also takes what is over 8 MiB.
    let (peers, large) = ([scene.bob.root()], json(&format!("\"{}\"", "x".repeat(700_000))));
    while scene.alice.agent.agreement(&context).is_ok() {
        scene.alice.does(|agent, now| agent.propose(now, &peers, &large, Default::default()));
        scene.alice.decline();
        scene.live(SECOND);
    }
    scene.remove_phone();
    scene.alice.confirms_all();
    scene.talk();
    let archive = scene.bob.archive();
    scene.bob.does(|agent, now| agent.open_archive(now, &archive));
    scene.verify(&context).unwrap();
}

#[test]
fn after_a_restore_no_approver_reads_or_answers_until_the_root_has_kept_it() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    scene.live(HOUR);
    let (backup, old) = (scene.alice.store.clone(), scene.phone.question());
    scene.alice.restore_from(backup);
    scene.live(HOUR);
    assert_eq!(scene.phone.questions(), [old]);
    scene.phone.approve();
    scene.talk();
    assert_eq!(scene.phone.question().refusal, Some(ErrorCode::APPROVER_REMOVED));

    scene.alice.approve_with_root();
    scene.talk();
    scene.phone.approve();
    scene.talk();
    assert_eq!(scene.bob.agent.agreement(&context).unwrap().approved, [scene.alice.root()]);
}

#[test]
fn a_later_list_from_a_forgetful_host_brings_no_approver_back() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.agree();
    let backup = scene.alice.store.clone();
    scene.remove_phone();
    scene.live(HOUR);
    scene.alice.restore_from(backup);
    scene.alice.approve_with_root();
    scene.live(HOUR);
    assert_eq!(scene.bob.agent.retirements().len(), 2);
    assert_eq!(code_of(scene.verify(&context)), ErrorCode::UNCONFIRMED);
    assert_eq!(scene.alice.agent.approvers(), []);
}

#[test]
fn a_party_who_holds_a_removed_key_can_neither_approve_nor_withdraw_with_it() {
    let key: SigningKey = fresh();
    let mut alice = Person::new("Alice");
    let mut liar = Liar::bonded_to(&mut alice, Proposal::default());
    let mut phone = Phone::linked(&mut alice, "Phone", Key::Plain(key.clone()));
    let peers = [liar.root()];
    let context = alice.does(|agent, now| agent.propose(now, &peers, &day(1), Default::default()));
    let mut stolen = |alice: &mut Person| {
        talk(alice, &mut phone.device);
        let signed = phone.question().to_sign;
        let signature = Base64UrlUnpadded::encode_string(&key.sign(&signed));
        let statement = format!("{}.{signature}", String::from_utf8(signed).unwrap());
        [&[4, 1], &(statement.len() as u32).to_be_bytes()[..], statement.as_bytes()].concat()
    };
    let approval = stolen(&mut alice);
    alice.approve_with_root();
    let mut other = alice.copy();
    other.does(|agent, now| agent.withdraw(now, &context));
    other.packets.splice(0..0, alice.packets.clone());
    let withdrawal = stolen(&mut other);

    let id = alice.agent.approvers()[0].certificate.id;
    alice.does(|agent, now| agent.remove_approver(now, id));
    alice.approve_with_root();
    alice.packets.clear();
    liar.fails(&mut alice, ErrorCode::APPROVER_REMOVED, &approval);
    liar.fails(&mut alice, ErrorCode::APPROVER_REMOVED, &withdrawal);
}

#[test]
fn an_agent_keeps_sixty_four_lists_of_one_root() {
    let (mut alice, mallory) = (Person::steady("Alice"), Person::new("Mallory"));
    let mut liar = Liar::pair(mallory.next_leaf(NEW_ADDRESS), &mut alice, Proposal::default());
    let list = |number: u8, kept: usize| {
        let keep = vec![hex::encode([number; 32]); kept];
        let claims = json!({"iss": mallory.root().to_string(), "keep": keep, "number": number});
        let header = json!({"alg": "EdDSA", "typ": "handfast-approvers+jws"});
        signers::forge(&mallory.root_key, &header, &claims)
    };
    let content =
        |text: String| [&[0x0d], &(text.len() as u32).to_be_bytes()[..], text.as_bytes()].concat();
    liar.fails(&mut alice, ErrorCode::TOO_LARGE, &content(list(1, 17)));
    for number in (1..=65).chain([1]) {
        liar.says(&mut alice, &content(list(number, 16)));
    }
    assert_eq!(alice.agent.retirements(), Vec::from_iter((2..=65).map(|it| list(it, 16))));
    liar.says(&mut alice, &content(list(66, 0)));
    assert_eq!(alice.agent.retirements(), [list(66, 0)]);
}
