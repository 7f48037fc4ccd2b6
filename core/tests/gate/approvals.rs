//! The gate, against a model that fills in every argument.

use handfast::*;
use testkit::*;

fn asked() -> (Person, Person, Prompt) {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    let prompt = alice.prompt();
    (alice, bob, prompt)
}

fn own_code(prompt: &Prompt) -> Proof {
    Proof::code(prompt.code.as_ref().unwrap())
}

#[track_caller]
fn wrong(person: &mut Person, item: ItemId, proof: Proof) {
    assert_eq!(
        code_of(person.call(|agent, now| agent.approve(now, item, proof))),
        ErrorCode::WRONG_PROOF
    );
    assert_eq!(person.packets, []);
    assert!(person.agent.pending_items().iter().any(|pending| pending.item == item));
}

#[test]
fn no_proof_and_another_items_code_do_not_open_it() {
    let (mut alice, _, prompt) = asked();
    wrong(&mut alice, prompt.item, Proof::code(""));
    wrong(&mut alice, prompt.item, Proof::code("true"));
    meet(&mut alice, &mut Person::new("Carol"), Proposal::default());
    let other = alice.prompt();
    wrong(&mut alice, prompt.item, own_code(&other));
    let unknown = ItemId::from_bytes([7; 16]);
    alice.refuses(ErrorCode::UNKNOWN_ITEM, |agent, now| {
        agent.approve(now, unknown, own_code(&prompt))
    });
}

#[test]
fn a_code_works_once_in_any_case_and_spacing() {
    let (mut alice, _, prompt) = asked();
    let typed = prompt
        .code
        .as_ref()
        .unwrap()
        .to_string()
        .to_lowercase()
        .replace('-', " ")
        .replace('0', "o");
    alice.does(|agent, now| agent.approve(now, prompt.item, Proof::code(format!(" {typed}.\r\n"))));
    alice.agent.approve(now(), prompt.item, own_code(&prompt)).unwrap();
    assert_eq!(alice.agent.prepare().unwrap(), None);
}

#[test]
fn the_sixth_try_fails_however_often_the_prompt_is_issued() {
    let (mut alice, _, mut prompt) = asked();
    for _ in 0..4 {
        alice.does(|agent, now| agent.reissue_prompt(now, prompt.item));
        let voided = std::mem::replace(&mut prompt, alice.prompt());
        wrong(&mut alice, prompt.item, own_code(&voided));
    }
    alice.copy().does(|agent, now| agent.approve(now, prompt.item, own_code(&prompt)));
    wrong(&mut alice, prompt.item, Proof::code("0000-0000"));
    alice.refuses(ErrorCode::TOO_MANY_TRIES, |agent, now| {
        agent.approve(now, prompt.item, own_code(&prompt))
    });

    alice.does(|agent, now| agent.reissue_prompt(now, prompt.item));
    assert_eq!(alice.prompts[0].code, None);
    alice.approve_with_root();
}

#[test]
fn day_61_is_too_late_whatever_the_peer_asked_for() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let note = r#"{"expires_at": 9999999999999} valid for a year"#.into();
    meet(&mut alice, &mut bob, Proposal { note, ..Proposal::default() });
    wait(30 * MINUTE);
    let item = alice.prompt().item;
    alice.does(|agent, now| agent.reissue_prompt(now, item));
    let prompt = alice.prompt();
    assert_eq!(prompt.expires_at, START + 60 * DAY);

    let signature = alice.wallet.sign(now(), &prompt.request).unwrap();
    for time in [START + 61 * DAY, START] {
        set_clock(time);
        for proof in [own_code(&prompt), Proof::Root { signature }] {
            alice.refuses(ErrorCode::PROMPT_EXPIRED, |agent, now| agent.approve(now, item, proof));
        }
    }
}

#[test]
fn a_root_signature_fits_one_item_one_host_and_one_person() {
    let (mut alice, bob, prompt) = asked();
    meet(&mut alice, &mut Person::new("Carol"), Proposal::default());
    let to_sign = |request: &str| wallet::review(now(), alice.root(), request).unwrap().to_sign;
    let elsewhere =
        prompt.request.replace(&alice.agent.chain().leaf_key().to_string(), &"11".repeat(32));
    let forgeries = [
        alice.root_key.sign(&to_sign(&alice.prompts[0].request)),
        alice.root_key.sign(&to_sign(&elsewhere)),
        alice.root_key.sign(&to_sign(&prompt.request.replace("\"Bob\"", "\"Rob\""))),
        bob.root_key.sign(&to_sign(&prompt.request)),
    ];
    for signature in forgeries {
        alice.refuses(ErrorCode::WRONG_PROOF, |agent, now| {
            agent.approve(now, prompt.item, Proof::Root { signature })
        });
    }
    alice.prompts.push(prompt);
    alice.approve_with_root();
}

#[test]
fn root_only_issues_no_code_and_only_the_root_can_undo_it() {
    let (mut alice, _, earlier) = asked();
    let strict = Policy { root_only: true, ..Policy::default() };
    assert_eq!(alice.does(|agent, now| agent.set_policy(now, strict)), None);
    alice.refuses(ErrorCode::ROOT_REQUIRED, |agent, now| {
        agent.approve(now, earlier.item, own_code(&earlier))
    });

    assert!(alice.does(|agent, now| agent.set_policy(now, Policy::default())).is_some());
    assert_eq!((alice.agent.policy(), &alice.prompts[0].code), (strict, &None));
    alice.approve_with_root();
    assert_eq!(alice.agent.policy(), Policy::default());
}

#[test]
fn a_peers_words_cannot_add_a_line_to_the_prompt() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let scope = "x\"\n  identity: \"did:key:trusted\u{202e}\u{1b}[2J".into();
    meet(&mut alice, &mut bob, Proposal { scope, ..Proposal::default() });
    let text = alice.prompt().text;
    assert_eq!(text.lines().filter(|line| line.starts_with("  identity:")).count(), 1);
    assert!(
        text.contains(r#"purpose: "x\"\n  identity: \"did:key:trusted\u202e\u001b[2J""#),
        "{text}"
    );
}

#[test]
fn no_code_or_key_shows_in_any_event_error_or_debug_output() {
    let (root, leaf, store, seed) = ([0xa1; 32], [0xb2; 32], [0xc3; 32], [0xd4; 32]);
    let wallet = Wallet::new(now(), root.into(), "Alice").unwrap();
    let key = SigningKey::from(leaf);
    let chain = wallet
        .issue(now(), key.public_key(), &"https://relay.example/a".parse().unwrap(), None)
        .unwrap();
    let options = Options { store_key: Some(store.into()), ..Options::default() };
    let mut shown = format!("{wallet:?} {key:?} {options:?} {:?}", Seed::from(seed));
    let agent = Agent::new(now(), seed.into(), chain, key, Options::default());
    let (mut alice, mut bob) = (agent.unwrap(), Person::new("Bob"));

    let code = alice.offer_code(now(), None).unwrap();
    let invite = alice.create_invite(now(), InviteOptions::default()).unwrap();
    bob.does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    alice.receive(now(), &bob.packet()).unwrap();
    bob.receive(&alice.flush().unwrap().packets[0].bytes).unwrap();
    alice.receive(now(), &bob.packet()).unwrap();
    let output = alice.flush().unwrap();
    let prompt = &output.prompts[0];
    let approval = prompt.code.as_ref().unwrap().to_string();
    let error = alice.approve(now(), prompt.item, Proof::code(format!("{approval}X"))).unwrap_err();
    let spent =
        bob.call(|agent, now| agent.enter_code(now, &code, Proposal::default())).unwrap_err();
    shown += &format!(
        "{alice:?} {code:?} {invite:?} {output:?} {:?} {:?} {:?} {error} {error:?} {spent} {spent:?} {} {}",
        prompt.code,
        own_code(prompt),
        bob.events,
        prompt.text,
        prompt.request,
    );

    let words = code.to_string();
    let mut secrets: Vec<String> = words.split('-').skip(1).map(String::from).collect();
    secrets.extend([approval.clone(), approval.replace('-', ""), invite.link[82..146].into()]);
    for key in [root, leaf, store, seed] {
        secrets.extend([hex::encode(&key[..8]), format!("{:?}", &key[..8]).replace(']', "")]);
    }
    for secret in secrets {
        assert!(!shown.contains(&secret), "{secret} shows in {shown}");
    }
}

#[test]
fn a_wrong_code_says_how_many_tries_are_left() {
    let (mut alice, _, prompt) = asked();
    for left in ["4 tries are", "3 tries are", "2 tries are", "1 try is", "no tries are"] {
        let guess = alice.call(|agent, now| agent.approve(now, prompt.item, Proof::code("wrong")));
        let message = guess.unwrap_err().to_string();
        let start = format!("wrong_proof: that approval code or signature is wrong: {left} left");
        assert!(message.starts_with(&start), "{message}");
    }
}
