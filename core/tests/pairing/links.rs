//! Invites and cards.

use handfast::*;
use testkit::*;

fn open_to_requests(name: &str) -> Person {
    with_policy(name, Policy { accept_requests: true, ..Policy::default() })
}

fn join(host: &mut Person, guest: &mut Person, link: &str) {
    host.receive(&guest.knock(link)).unwrap();
    talk(host, guest);
    assert_eq!(code_of(host.state_with(guest)), ErrorCode::UNKNOWN_PEER);
    guest.approve();
    host.approve();
    talk(host, guest);
    assert_eq!(
        [host.state_with(guest), guest.state_with(host)],
        [Ok(BondState::Active), Ok(BondState::Active)]
    );
}

#[test]
fn an_invite_lasts_14_days_and_one_use_unless_told_otherwise() {
    let mut alice = Person::new("Alice");
    let Invite { id, link, expires_at, .. } = alice.invite(InviteOptions::default().uses);
    assert_eq!(expires_at, now() + 14 * DAY);
    let [status] = alice.agent.invites()[..] else { panic!("there must be one invite") };
    assert_eq!((status.id, status.expires_at, status.uses_left), (id, expires_at, 1));
    let address = alice.agent.chain().address().clone();
    let info = read_link(&link).unwrap();
    assert_eq!(
        (info.root, info.address.as_str(), info.expires_at),
        (alice.root(), address.as_str(), Some(expires_at))
    );
    wait(13 * DAY);
    join(&mut alice, &mut Person::new("Bob"), &link);
    assert_eq!(alice.agent.invites(), []);

    for (lifetime, uses) in [(90 * DAY + SECOND, 1), (Default::default(), 1), (DAY, 0), (DAY, 1001)]
    {
        let options = InviteOptions { lifetime, uses };
        alice.refuses(ErrorCode::INVALID_ARGUMENT, |agent, now| agent.create_invite(now, options));
    }
    alice.does(|agent, now| {
        agent.create_invite(now, InviteOptions { lifetime: 90 * DAY, uses: 1000 })
    });
}

#[test]
fn unknown_expired_revoked_and_used_up_invites_and_a_closed_card_get_one_answer() {
    let (mut alice, mut guest) = (Person::new("Alice"), Person::new("Guest"));
    let unknown = alice.copy().invite(1);
    let brief = InviteOptions { lifetime: HOUR, uses: 1 };
    let expired = alice.does(|agent, now| agent.create_invite(now, brief));
    let (revoked, used_up) = (alice.invite(1), alice.invite(2));
    let links = [&unknown.link, &expired.link, &revoked.link, &used_up.link, &alice.agent.card()];
    let hellos = links.map(|link| guest.knock(link));

    alice.does(|agent, now| agent.revoke_invite(now, revoked.id));
    alice.does(|agent, now| agent.revoke_invite(now, revoked.id));
    alice.refuses(ErrorCode::UNKNOWN_INVITE, |agent, now| agent.revoke_invite(now, unknown.id));
    for name in ["Bob", "Carol"] {
        join(&mut alice, &mut Person::new(name), &used_up.link);
    }
    wait(HOUR);
    let errors = hellos.map(|hello| alice.rejects(ErrorCode::NOT_ADMITTED, &hello));
    assert!(errors.iter().all(|error| *error == errors[0]));
    guest.refuses(ErrorCode::INVITE_EXPIRED, |agent, now| {
        agent.follow_link(now, &expired.link, Proposal::default())
    });
}

#[test]
fn of_two_guests_who_race_for_one_use_the_second_is_not_admitted() {
    let mut alice = Person::new("Alice");
    let link = alice.invite(1).link;
    let finishes = ["Bob", "Carol"].map(|name| {
        let mut guest = Person::new(name);
        alice.receive(&guest.knock(&link)).unwrap();
        guest.receive(&alice.packet()).unwrap();
        guest.packet()
    });
    alice.receive(&finishes[0]).unwrap();
    alice.approve();
    alice.rejects(ErrorCode::NOT_ADMITTED, &finishes[1]);
}

#[test]
fn an_invite_serves_two_who_are_days_apart() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let link = alice.invite(1).link;
    bob.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    let (mut here, mut away) = (&mut alice, &mut bob);
    for _ in 0..6 {
        wait(2 * DAY);
        here.read_all(&away.take_packets());
        if !here.prompts.is_empty() {
            here.approve();
        }
        (here, away) = (away, here);
    }
    assert_eq!(
        [alice.state_with(&bob), bob.state_with(&alice)],
        [Ok(BondState::Active), Ok(BondState::Active)]
    );
}

#[test]
fn a_card_admits_requests_with_a_note_until_it_is_replaced() {
    let (mut alice, mut bob) = (open_to_requests("Alice"), Person::new("Bob"));
    let card = alice.agent.card();
    let noting = |length| Proposal { note: "n".repeat(length), ..Proposal::default() };
    bob.refuses(ErrorCode::TOO_LARGE, |agent, now| agent.follow_link(now, &card, noting(1025)));
    alice.refuses(ErrorCode::OWN_ROOT, |agent, now| agent.follow_link(now, &card, noting(0)));
    bob.does(|agent, now| agent.follow_link(now, &card, noting(1024)));
    talk(&mut alice, &mut bob);
    assert!(alice.prompt().request.contains(&noting(1024).note));
    bob.refuses(ErrorCode::UNKNOWN_PEER, |agent, now| agent.send(now, alice.root(), b"hello"));

    let next = alice.does(Agent::replace_card);
    let mut carol = Person::new("Carol");
    alice.rejects(ErrorCode::NOT_ADMITTED, &carol.knock(&card));
    join(&mut alice, &mut carol, &next);
}

#[test]
fn a_link_survives_a_chat_app_and_fits_a_qr_code() {
    let mut alice = Person::new("Alice");
    for link in [alice.invite(1).link, alice.agent.card()] {
        let wrap = |between: &str| {
            let lines = link.as_bytes().chunks(37).map(|line| str::from_utf8(line).unwrap());
            lines.collect::<Vec<_>>().join(between)
        };
        let forms = [
            format!("Handfast invite: “{link}”. Add me before 5!"),
            format!("\u{feff}  <{link}>\r\n"),
            format!("[my card]({link})"),
            format!("{}… sorry, here is all of it: {link}", &link[..90]),
            link.to_uppercase(),
            wrap("\r\n> "),
            wrap("-\n"),
            wrap("\u{200b}\u{ad}"),
            wrap("=\r\n"),
        ];
        for form in forms {
            assert_eq!(read_link(&form).unwrap(), read_link(&link).unwrap(), "{form}");
        }
        // Version 10 holds 311 alphanumeric characters at medium error correction.
        assert!(link.len() <= 311 && link.bytes().all(|c| c.is_ascii_alphanumeric() || c == b':'));
        for index in 0..link.len() {
            assert_eq!(code_of(read_link(&link[..index])), ErrorCode::LINK_FORMAT);
            let other = if &link[index..=index] == "0" { "1" } else { "0" };
            let altered = [&link[..index], other, &link[index + 1..]].concat();
            assert_eq!(code_of(read_link(&altered)), ErrorCode::LINK_FORMAT);
        }
    }
    assert_eq!(code_of(read_link(&" ".repeat(16_385))), ErrorCode::TOO_LARGE);
    let link = alice.invite(1).link;
    join(&mut alice, &mut Person::new("Bob"), &format!("> {}\n> {}.", &link[..99], &link[99..]));
}

#[test]
fn guests_have_budgets_of_their_own() {
    let guest_budget = Budget { burst: 2, refill: MINUTE };
    let policy = Policy { accept_requests: true, guest_budget, ..Policy::default() };
    let (mut alice, mut bob) = (with_policy("Alice", policy), Person::new("Bob"));
    bond(&mut alice, &mut bob);
    let budget = Some(Budget { burst: 1, refill: DAY });
    let permissions = Permissions { budget, ..Permissions::default() };
    alice.does(|agent, now| agent.set_permissions(now, bob.root(), permissions));

    let (mut guest, card) = (Person::new("Guest"), alice.agent.card());
    assert_eq!(alice.read_all(&["One", "Two"].map(|name| Person::new(name).knock(&card))), []);
    let hello = guest.knock(&card);
    assert_eq!(
        alice.rejects(ErrorCode::RATE_LIMITED, &hello).details().retry_after_ms,
        Some(60_000)
    );
    let link = alice.invite(1).link;
    alice.receive(&guest.knock(&link)).unwrap();
    bob.send(&alice, "served");
    alice.receive(&bob.packet()).unwrap();
    wait(MINUTE);
    alice.receive(&hello).unwrap();
}

#[test]
fn one_invite_has_eight_places_or_one_for_each_use() {
    for (uses, first_finish) in [(1, Err(ErrorCode::UNKNOWN_HANDSHAKE)), (9, Ok(()))] {
        let mut alice = Person::new("Alice");
        let link = alice.invite(uses).link;
        let finishes = [(); 9].map(|()| {
            let mut guest = Person::new("Guest");
            alice.receive(&guest.knock(&link)).unwrap();
            guest.receive(&alice.packet()).unwrap();
            guest.packet()
        });
        assert_eq!(alice.receive(&finishes[0]).map_err(|error| error.code()), first_finish);
        assert_eq!(alice.read_all(&finishes[1..]), []);
    }
}
