//! The spoken code: how it is typed, and its one guess.

use handfast::*;
use testkit::*;

fn enter(person: &mut Person, code: &PairingCode) -> Vec<u8> {
    person.does(|agent, now| agent.enter_code(now, code, Proposal::default()));
    person.packet()
}

fn guess(channel: u32) -> PairingCode {
    PairingCode::new(channel, [1, 2, 3, 4]).unwrap()
}

#[test]
fn a_code_pairs_however_it_is_typed() {
    let typists: [fn(&str) -> String; 7] = [
        str::to_uppercase,
        |code| code.replace('-', " "),
        |code| code.replace('-', " \u{2013} "),
        |code| format!("\u{201c}{code}\u{201d}"),
        |code| format!("'{code}'.\r\n"),
        |code| format!("\u{feff}Code: 00{code}"),
        |code| code.replacen('-', "", 1),
    ];
    for typist in typists {
        let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
        let spoken = alice.does(|agent, now| agent.offer_code(now, None)).to_string();
        let typed: PairingCode = typist(&spoken).parse().unwrap();
        assert_eq!(typed.to_string(), spoken);
        bob.does(|agent, now| agent.enter_code(now, &typed, Proposal::default()));
        talk(&mut alice, &mut bob);
        alice.approve();
        bob.approve();
        talk(&mut alice, &mut bob);
        assert_eq!(alice.state_with(&bob), Ok(BondState::Active));
    }
}

#[test]
fn a_misspelt_word_is_named_and_spends_nothing() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let code = alice.does(|agent, now| agent.offer_code(now, None));
    let mut parts: Vec<String> = code.to_string().split('-').map(String::from).collect();
    let word = parts[2].clone();
    parts[2].insert(2, 'q');
    let error = parts.join("-").parse::<PairingCode>().unwrap_err();
    assert_eq!(error.code(), ErrorCode::CODE_WORD);
    assert_eq!((error.details().position, &error.details().suggestion), (Some(2), &Some(word)));

    alice.receive(&enter(&mut bob, &code)).unwrap();
    talk(&mut alice, &mut bob);
    assert_eq!((alice.prompts.len(), bob.prompts.len()), (1, 1));
}

#[test]
fn a_number_may_be_typed_in_groups() {
    for number in ["482913507", "482 913 507", "Code: 482-913-507", "48.29.13.507,"] {
        let code: PairingCode =
            format!("{number} absurd adviser accrue aftermath").parse().unwrap();
        assert_eq!(code.to_string(), "482913507-absurd-adviser-accrue-aftermath");
    }
}

#[test]
fn swapped_missing_and_extra_words_are_refused() {
    let refusal = |text: &str| {
        let error = text.parse::<PairingCode>().unwrap_err();
        (error.code(), error.details().position)
    };
    assert_eq!(refusal("7-adviser-absurd-accrue-aftermath"), (ErrorCode::CODE_WORD, Some(1)));
    for text in [
        "",
        "7-absurd-adviser-accrue",
        "7-absurd-adviser-accrue-aftermath-acme",
        "absurd-adviser-accrue-aftermath",
        "1 000 000 000 absurd adviser accrue aftermath",
        "0-absurd-adviser-accrue-aftermath",
        "1000000000-absurd-adviser-accrue-aftermath",
    ] {
        assert_eq!(refusal(text), (ErrorCode::CODE_FORMAT, None), "{text}");
    }
}

#[test]
fn the_word_list_is_the_published_one_and_no_typo_lands_on_another_word() {
    let list = include_str!("../../src/handshake/words.txt");
    assert_eq!(list, std::fs::read_to_string("../spec/words.txt").unwrap());
    for column in 0..2 {
        let words: Vec<_> = list.split_whitespace().skip(column).step_by(2).collect();
        assert_eq!(words.len(), 256);
        for (index, word) in words.iter().enumerate() {
            assert!(words[..index].iter().all(|other| strsim::osa_distance(word, other) > 1));
        }
    }
}

#[test]
fn the_maker_allows_one_guess_even_if_the_guesser_goes_silent() {
    let (mut alice, mut bob, mut mallory) =
        (Person::new("Alice"), Person::new("Bob"), Person::new("Mallory"));
    let code = alice.does(|agent, now| agent.offer_code(now, Some(42)));
    alice.receive(&enter(&mut mallory, &guess(42))).unwrap();
    alice.packet();

    let genuine = enter(&mut bob, &code);
    alice.rejects(ErrorCode::CODE_SPENT, &genuine);
    wait(DAY);
    alice.rejects(ErrorCode::CODE_SPENT, &genuine);
    assert_eq!(alice.prompts, []);
}

#[test]
fn the_typist_allows_one_guess_even_if_the_code_is_typed_again() {
    let (mut alice, mut bob, mut mallory) =
        (Person::new("Alice"), Person::new("Bob"), Person::new("Mallory"));
    let code = alice.does(|agent, now| agent.offer_code(now, Some(42)));
    let hello = enter(&mut bob, &code);
    mallory.does(|agent, now| agent.offer_code(now, Some(42)));
    mallory.receive(&hello).unwrap();
    assert_eq!(code_of(bob.receive(&mallory.packet())), ErrorCode::HANDSHAKE_FAILED);

    alice.receive(&hello).unwrap();
    bob.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &alice.packet());
    let elsewhere: PairingCode = code.to_string().replacen("42", "43", 1).parse().unwrap();
    for code in [code, elsewhere] {
        bob.refuses(ErrorCode::CODE_SPENT, |agent, now| {
            agent.enter_code(now, &code, Proposal::default())
        });
    }
}

#[test]
fn correcting_the_channel_leaves_one_live_hello() {
    let (mut alice, mut bob, mut mallory) =
        (Person::new("Alice"), Person::new("Bob"), Person::new("Mallory"));
    let code = alice.does(|agent, now| agent.offer_code(now, Some(42)));
    let astray = enter(&mut bob, &code.to_string().replacen("42", "43", 1).parse().unwrap());
    let hello = enter(&mut bob, &code);
    assert_eq!(enter(&mut bob, &code), hello);

    mallory.does(|agent, now| agent.offer_code(now, Some(43)));
    mallory.receive(&astray).unwrap();
    bob.rejects(ErrorCode::UNKNOWN_HANDSHAKE, &mallory.packet());
    alice.receive(&hello).unwrap();
    talk(&mut alice, &mut bob);
    assert_eq!(bob.prompts.len(), 1);
}

#[test]
fn a_repeated_hello_gets_the_same_reply() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let hello = enter(&mut bob, &alice.does(|agent, now| agent.offer_code(now, None)));
    alice.receive(&hello).unwrap();
    let reply = alice.packet();
    alice.receive(&hello).unwrap();
    assert_eq!(alice.packets[0].bytes, reply);
    talk(&mut alice, &mut bob);
    alice.rejects(ErrorCode::REPLAYED, &hello);
}

#[test]
fn a_code_ends_after_fifteen_minutes_and_a_clock_set_back_does_not_revive_it() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let hello = enter(&mut bob, &alice.does(|agent, now| agent.offer_code(now, None)));
    wait(15 * MINUTE - SECOND);
    alice.copy().receive(&hello).unwrap();
    wait(SECOND);
    alice.rejects(ErrorCode::CODE_EXPIRED, &hello);
    set_clock(START);
    alice.rejects(ErrorCode::CODE_EXPIRED, &hello);
}

#[test]
fn the_code_does_not_limit_the_time_to_approve() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    wait(59 * MINUTE);
    alice.approve();
    bob.approve();
    wait(6 * DAY);
    talk(&mut alice, &mut bob);
    assert_eq!(alice.state_with(&bob), Ok(BondState::Active));
}

#[test]
fn a_busy_channel_is_not_offered_twice() {
    let mut alice = Person::new("Alice");
    alice.does(|agent, now| agent.offer_code(now, Some(7)));
    alice.refuses(ErrorCode::CHANNEL_IN_USE, |agent, now| agent.offer_code(now, Some(7)));
    alice.refuses(ErrorCode::CODE_FORMAT, |agent, now| agent.offer_code(now, Some(0)));
    wait(15 * MINUTE);
    assert_eq!(alice.does(|agent, now| agent.offer_code(now, Some(7))).channel(), 7);
}
