//! An approver at the gate and in a record, and what it is refused.

use handfast::consent::{SignedBy, Strength, consent_standing};

use super::*;

impl Scene {
    /// Both the device and the gate refuse this signature of the latest question, and change nothing.
    #[track_caller]
    fn refuses(&mut self, code: ErrorCode, signature: &[u8]) {
        let (it, approver) = (self.phone.question(), self.phone.id());
        let proof = Proof::Approver { approver, signature: signature.into() };
        self.alice.refuses(code, |agent, now| agent.approve(now, it.item, proof));
        let on_device =
            if code == ErrorCode::WRONG_PROOF { ErrorCode::BAD_SIGNATURE } else { code };
        let answer = |agent: &mut Agent, now| {
            agent.answer_question(now, it.person, it.item, Some(signature))
        };
        self.phone.device.refuses(on_device, answer);
    }
}

#[test]
fn each_kind_of_approver_signs_with_the_strength_of_a_person_for_ever() {
    for key in Key::each() {
        let mut scene = Scene::new(key);
        let context = scene.agree();
        assert_eq!(scene.phone.questions(), []);
        assert!(scene.alice.log().contains(r#""decision":"approver""#));
        let record = scene.bob.agent.export_record(&context, None).unwrap();
        assert_eq!(scene.alice.agent.export_record(&context, None).unwrap(), record);

        let (later, expected) = (now() + 4000 * DAY, scene.expecting(&context));
        let consent = verify_consent(later, &record, &expected).unwrap();
        let alice = consent.approvers.iter().find(|it| it.root == scene.alice.root()).unwrap();
        assert_eq!(
            (alice.signed_by, alice.strength, alice.firm),
            (SignedBy::Approver, Strength::Person, true)
        );
        assert_eq!(alice.certificate.as_ref().unwrap().key, scene.phone.key.public("Phone"));
        let strict = ExpectedConsent { root_required: true, ..expected };
        assert_eq!(code_of(verify_consent(later, &record, &strict)), ErrorCode::ROOT_REQUIRED);
    }
}

#[test]
fn another_questions_signature_is_refused() {
    for (key, code) in
        [(Key::es256(), ErrorCode::WRONG_CHALLENGE), (Key::Plain(fresh()), ErrorCode::WRONG_PROOF)]
    {
        let mut scene = Scene::new(key);
        scene.ask(AgreementOptions::default());
        let signature = scene.phone.key.sign(&scene.phone.question());
        scene.ask(AgreementOptions::default());
        scene.refuses(code, &signature);
    }
}

#[test]
fn an_assertion_from_another_origin_is_refused() {
    let mut scene = Scene::new(Key::es256());
    scene.ask(AgreementOptions::default());
    let elsewhere = Ceremony { origin: "https://relay.example", ..HONEST };
    let signature = scene.phone.key.assert(&scene.phone.question().challenge, elsewhere);
    scene.refuses(ErrorCode::WRONG_ORIGIN, &signature);
}

#[test]
fn an_assertion_without_user_verification_is_refused() {
    let mut scene = Scene::new(Key::es256());
    scene.ask(AgreementOptions::default());
    let only_touched = Ceremony { flags: 0x01, ..HONEST };
    let signature = scene.phone.key.assert(&scene.phone.question().challenge, only_touched);
    scene.refuses(ErrorCode::USER_NOT_VERIFIED, &signature);
}

#[test]
fn a_removed_approver_is_refused_at_once() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.ask(AgreementOptions::default());
    let (question, approver) = (scene.phone.question(), scene.phone.id());
    let proof = Proof::Approver { approver, signature: scene.phone.key.sign(&question) };
    scene.phone.approve();

    scene.alice.does(|agent, now| agent.remove_approver(now, approver));
    scene.alice.refuses(ErrorCode::APPROVER_REMOVED, |agent, now| {
        agent.approve(now, question.item, proof)
    });
    scene.talk();
    assert_eq!(scene.alice.agent.agreement(&context).unwrap().approved, []);
    assert_eq!(scene.phone.questions(), []);
    assert!(!scene.phone.device.agent.approver_links()[0].is_open);
}

#[test]
fn an_approver_cannot_do_what_only_the_root_may() {
    let key: SigningKey = fresh();
    let mut scene = Scene::new(Key::Plain(key.clone()));
    scene.ask(AgreementOptions { root_required: true, ..Default::default() });
    assert!(scene.phone.question().needs_root);
    scene.refuses(ErrorCode::ROOT_REQUIRED, &scene.phone.key.sign(&scene.phone.question()));

    scene.alice.does(|agent, now| agent.set_policy(now, Policy::default()));
    scene.talk();
    assert!(scene.phone.question().needs_root);
    scene.refuses(ErrorCode::ROOT_REQUIRED, &scene.phone.key.sign(&scene.phone.question()));

    // It is not even told of a new approver, or of a list.
    let tablet = Phone::linked(&mut scene.alice, "Tablet", Key::es256());
    Phone::new("Laptop", Key::es256()).knock(&mut scene.alice);
    scene.alice.does(|agent, now| agent.remove_approver(now, tablet.id()));
    scene.talk();
    assert_eq!(scene.phone.questions().len(), 2);
    let (root, approver) = (scene.alice.root(), scene.phone.id());
    let signed = |request: &str| key.sign(&wallet::review(now(), root, request).unwrap().to_sign);
    for prompt in [scene.alice.prompt(), scene.alice.prompt()] {
        assert_eq!(prompt.code, None);
        let proof = Proof::Approver { approver, signature: signed(&prompt.request).into() };
        scene
            .alice
            .refuses(ErrorCode::ROOT_REQUIRED, |agent, now| agent.approve(now, prompt.item, proof));
    }

    // Leaves and confirmations take only a root's signature.
    let (chain, leaf): (_, SigningKey) = (scene.alice.agent.chain(), fresh());
    let certificate = chain.root_certificate().to_string();
    let request =
        wallet::leaf_request(now(), &certificate, leaf.public_key(), chain.address(), None)
            .unwrap();
    assert_eq!(code_of(wallet::chain(&request, &signed(&request))), ErrorCode::BAD_SIGNATURE);
    scene.alice.does(Agent::audit_checkpoint);
    let request = scene.alice.agent.confirmation_request(now()).unwrap().unwrap();
    scene.alice.refuses(ErrorCode::BAD_SIGNATURE, |agent, now| {
        agent.add_confirmation(now, &request, &signed(&request))
    });
}

#[test]
fn an_approver_opens_the_gate_for_an_action_and_doing_so_twice_is_harmless() {
    let mut scene = Scene::new(Key::es256());
    let looser = Policy { accept_requests: true, ..scene.alice.agent.policy() };
    scene.alice.does(|agent, now| agent.set_policy(now, looser));
    scene.talk();
    scene.phone.approve();
    scene.phone.approve();
    assert!(scene.phone.question().is_answered);
    scene.talk();
    assert_eq!((scene.alice.agent.policy(), scene.phone.questions()), (looser, vec![]));
}

#[test]
fn an_approver_withdraws_as_a_person_does() {
    let mut scene = Scene::new(Key::es256());
    let context = scene.agree();
    scene.alice.does(|agent, now| agent.withdraw(now, &context));
    scene.talk();
    assert_eq!(scene.bob.agent.agreement(&context).unwrap().state, AgreementState::Contested);
    scene.phone.approve();
    scene.talk();
    assert_eq!(scene.bob.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
    assert!(!consent_standing(&scene.verify(&context).unwrap(), &[]).unwrap().stands);
}

#[test]
fn default_terms_take_no_code_and_no_host() {
    let (mut alice, bob) = bonded();
    let (peers, options) = ([bob.root()], AgreementOptions::default());
    alice.does(|agent, now| agent.propose(now, &peers, &day(1), options.clone()));
    assert_eq!(alice.prompt().code, None);
    let confirmed = AgreementOptions { least: Strength::Confirmed, ..options };
    alice.refuses(ErrorCode::INVALID_TERMS, |agent, now| {
        agent.propose(now, &peers, &day(1), confirmed)
    });

    let people = [1, 2].map(signers::Signer::new);
    let lax = signers::terms_among(&[&people[0], &people[1]]);
    let terms = consent::Terms { least: Some(Strength::Person), ..lax.clone() };
    let asserted = people[0].host_approval(&lax, &day(1));
    let check =
        |text: &str| code_of(consent::consent_record(now(), &terms, &day(1), &[text.into()]));
    assert_eq!(check(&asserted), ErrorCode::WRONG_ROOT_DEMAND);
    let forged = signers::edited(&asserted, &people[0].key, |it| it["least"] = json!("person"));
    assert_eq!(check(&forged), ErrorCode::HOST_ASSERTED);
}

#[test]
fn a_statement_counts_only_under_its_own_roots_certificate_and_terms_that_allow_it() {
    let key: SigningKey = fresh();
    let mut scene = Scene::new(Key::Plain(key.clone()));
    let context = scene.agree();
    let record: serde_json::Value =
        serde_json::from_str(&scene.bob.agent.export_record(&context, None).unwrap()).unwrap();
    let place = usize::from(scene.alice.root() > scene.bob.root());
    let approval = record["approvals"][place].as_str().unwrap();
    let open = |edit: &dyn Fn(&mut serde_json::Value)| {
        code_of(consent::Approval::open(&signers::edited(approval, &key, edit)))
    };
    assert_eq!(open(&|it| it["iss"] = json!(scene.bob.root().to_string())), ErrorCode::WRONG_ROOT);
    assert_eq!(open(&|it| it["root_required"] = json!(true)), ErrorCode::ROOT_REQUIRED);
    let self_made = |it: &mut serde_json::Value| {
        it["approver"] = json!(signers::edited(it["approver"].as_str().unwrap(), &key, |_| ()));
    };
    assert_eq!(open(&self_made), ErrorCode::BAD_SIGNATURE);
    let [mut header, claims] = signers::parts(approval);
    header["alg"] = json!("WebAuthn");
    assert_eq!(
        code_of(consent::Approval::open(&signers::forge(&key, &header, &claims))),
        ErrorCode::MALFORMED
    );
}

#[test]
fn one_key_for_two_people_signs_an_action_for_one_of_them_only() {
    let mut scene = Scene::new(Key::Plain(fresh()));
    let bob = scene.bob.root();
    scene.alice.does(|agent, now| agent.name_contact(now, bob, "Rob"));
    scene.talk();
    // What the same request would have it sign under no certificate, and so under anyone's.
    let request = scene.alice.prompt().request;
    let to_sign = wallet::review(now(), scene.alice.root(), &request).unwrap().to_sign;
    let Key::Plain(key) = scene.phone.key.clone() else { panic!() };
    scene.refuses(ErrorCode::WRONG_PROOF, &key.sign(&to_sign));
}
