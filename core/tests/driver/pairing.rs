use handfast::driver::{Driver, DriverOptions, OfferedCode};
use handfast::*;
use testkit::server::URL;
use testkit::*;

use super::*;

fn offer(net: &mut Network) -> OfferedCode {
    let ticket = net[ALICE].driver.ask_for_code();
    net[ALICE].turn();
    net.settle();
    net[ALICE].driver.take_code(now(), ticket).unwrap().unwrap()
}

fn join(net: &mut Network, text: &str, relay: Option<&str>) -> PairingId {
    net[BOB].call(|agent, now| agent.join(now, text, relay, Proposal::default())).unwrap()
}

fn outcome(net: &mut Network, client: usize, pairing: PairingId) -> Result<Option<RootId>> {
    let client = &mut net[client];
    client.driver.pairing_outcome(now(), &client.agent, pairing)
}

fn states(net: &Network, client: usize) -> Vec<PairingState> {
    net[client].agent.pairings().iter().map(|status| status.state).collect()
}

#[test]
fn a_code_from_another_relay_survives_a_restart_and_each_wait_is_visible() {
    let mut net = strangers(1);
    (net[ALICE].approves, net[BOB].approves) = (false, false);
    let OfferedCode { code, pairing, .. } = offer(&mut net);
    assert_eq!(states(&net, ALICE), [PairingState::CodeOffered]);
    let joined = join(&mut net, &code.to_string().to_uppercase(), Some(URL));
    net[BOB].restart();
    assert_eq!(states(&net, BOB), [PairingState::Calling]);
    net.settle();
    assert_eq!(states(&net, BOB), [PairingState::WaitingForYou]);

    for client in [BOB, ALICE] {
        assert_eq!(outcome(&mut net, BOB, joined), Ok(None));
        net[client].restart();
        let prompt = net[client].driver.next_prompt().unwrap();
        net[client].turn();
        assert_eq!(net[client].driver.next_prompt(), None);
        net[client].approve(&prompt);
        net.settle();
    }
    net[ALICE].restart();
    assert_eq!(outcome(&mut net, ALICE, pairing), Ok(Some(net[BOB].root())));
    assert_eq!(outcome(&mut net, BOB, joined), Ok(Some(net[ALICE].root())));
    assert_eq!((states(&net, ALICE), states(&net, BOB)), (vec![], vec![]));
}

#[test]
fn a_verdict_does_not_overtake_its_finish() {
    let mut net = strangers(0);
    let OfferedCode { code, pairing, .. } = offer(&mut net);
    net.when(|_, request| request.http.body.starts_with(&[2, 4]), || Fate::Delay);
    join(&mut net, &code.to_string(), None);
    net.settle();
    assert_eq!(states(&net, BOB), [PairingState::WaitingForPeer]);
    assert_eq!(net[BOB].requests_to("/packets"), 0);
    net.clear();
    net.settle();
    assert_eq!(outcome(&mut net, ALICE, pairing), Ok(Some(net[BOB].root())));
}

#[test]
fn both_people_hear_of_a_mistyped_code() {
    let mut net = strangers(0);
    let OfferedCode { code, pairing, .. } = offer(&mut net);
    let joined =
        join(&mut net, &format!("{}-absurd-adviser-accrue-aftermath", code.channel()), None);
    net.run(11 * SECOND);
    assert_eq!(code_of(outcome(&mut net, BOB, joined)), ErrorCode::HANDSHAKE_FAILED);
    assert_eq!(outcome(&mut net, ALICE, pairing), Ok(None));
    net.run(SECOND);
    assert_eq!(code_of(outcome(&mut net, ALICE, pairing)), ErrorCode::CODE_SPENT);

    let late = join(&mut net, &code.to_string(), None);
    net.settle();
    assert_eq!(code_of(outcome(&mut net, BOB, late)), ErrorCode::CODE_SPENT);
}

#[test]
fn a_slip_in_the_number_is_named_and_the_right_code_still_pairs() {
    let mut net = strangers(0);
    let code = offer(&mut net).code.to_string();
    let slip = join(&mut net, &code[1..], None);
    net.settle();
    let error = outcome(&mut net, BOB, slip).unwrap_err();
    assert!(error.to_string().contains("check the code's number"), "{error}");
    let joined = join(&mut net, &code, None);
    net.settle();
    assert_eq!(outcome(&mut net, BOB, joined), Ok(Some(net[ALICE].root())));
}

#[test]
fn each_way_to_fail_has_its_own_error() {
    let mut net = strangers(0);
    let nowhere = join(&mut net, "7-absurd-adviser-accrue-aftermath", None);
    net.settle();
    assert_eq!(code_of(outcome(&mut net, BOB, nowhere)), ErrorCode::CHANNEL_CLOSED);

    net[ALICE].approves = false;
    let OfferedCode { code, pairing, .. } = offer(&mut net);
    let joined = join(&mut net, &code.to_string(), None);
    net.settle();
    let item = net[ALICE].driver.next_prompt().unwrap().item;
    net[ALICE].call(|agent, now| agent.decline(now, item)).unwrap();
    net.settle();
    assert_eq!(code_of(outcome(&mut net, ALICE, pairing)), ErrorCode::DECLINED);
    assert_eq!(code_of(outcome(&mut net, BOB, joined)), ErrorCode::DECLINED_BY_PEER);

    let (cancelled, unused) = (offer(&mut net).pairing, offer(&mut net).pairing);
    net[ALICE].call(|agent, now| agent.cancel_pairing(now, cancelled)).unwrap();
    net.run(16 * MINUTE);
    assert_eq!(code_of(outcome(&mut net, ALICE, cancelled)), ErrorCode::PAIRING_CANCELLED);
    assert_eq!(code_of(outcome(&mut net, ALICE, unused)), ErrorCode::PAIRING_EXPIRED);
    assert_eq!(net[ALICE].agent.contacts(), []);
}

#[test]
fn an_invite_is_joined_however_it_was_wrapped_and_awaited_by_its_id() {
    let mut net = strangers(1);
    let invite =
        net[ALICE].call(|agent, now| agent.create_invite(now, Default::default())).unwrap();
    assert_eq!(outcome(&mut net, ALICE, invite.id.into()), Ok(None));
    let lines: Vec<_> = invite.link.as_bytes().chunks(72).map(String::from_utf8_lossy).collect();
    let cut = net[BOB].call(|agent, now| agent.join(now, &lines[0], None, Proposal::default()));
    assert_eq!(code_of(cut), ErrorCode::LINK_FORMAT);
    join(&mut net, &lines.join("\r\n> "), None);
    net.settle();
    assert_eq!(outcome(&mut net, ALICE, invite.id.into()), Ok(Some(net[BOB].root())));
}

#[test]
fn a_large_message_right_after_the_bond_waits_for_the_token() {
    let mut net = strangers(0);
    net[ALICE].approves = false;
    net.bond(ALICE, BOB);
    let (prompt, bob) = (net[ALICE].driver.next_prompt().unwrap(), net[BOB].root());
    net[ALICE].approve(&prompt);
    net[ALICE].send(bob, "x".repeat(100_000));
    net[ALICE].turn();
    net.run(SECOND);
    assert_eq!(net[BOB].texts(), ["x".repeat(100_000)]);
}

#[test]
fn only_the_hosts_own_relay_may_be_private() {
    let limits = RelayLimits::default;
    let urls = ["https://relay.corp", "https://relay.corp/other", URL];
    let mut net = Network::new([1, 0, 2].map(|it| Server::at(urls[it], limits())).into());
    let [alice, bob, carol, dave] =
        [("A", 1), ("B", 1), ("C", 0), ("D", 2)].map(|it| net.add(it.0, it.1));
    net.bond(alice, bob);
    assert_eq!(net[alice].agent.contacts().len(), 1);
    assert!(net[alice].log.iter().all(|request| !request.must_be_public));

    let mut link = |client: usize| {
        net[client].call(|agent, now| agent.create_invite(now, Default::default())).unwrap().link
    };
    let (private, public) = (link(carol), link(dave));
    for (text, relay) in [(&*private, None), ("7-absurd-adviser-accrue-aftermath", Some(urls[1]))] {
        let refusal =
            net[alice].call(|agent, now| agent.join(now, text, relay, Proposal::default()));
        assert_eq!(code_of(refusal), ErrorCode::ADDRESS_NOT_PUBLIC);
    }
    assert_eq!(net[alice].agent.pairings(), []);
    net[alice].call(|agent, now| agent.join(now, &public, None, Proposal::default())).unwrap();
    assert!(net[alice].log.last().unwrap().must_be_public);

    let elsewhere = DriverOptions { relay: Some(URL.into()), ..Default::default() };
    assert_eq!(code_of(Driver::new(&net[alice].agent, elsewhere)), ErrorCode::WRONG_RELAY);
}

#[test]
fn names_match_as_people_type_them() {
    let mut net = Network::new(vec![Server::new()]);
    let names = ["Alice", "❤️ Mia", "José  Núñez", "Bob", "BOB"];
    let roots = names.map(|name| net.add(name, 0)).map(|client| net[client].root());
    (1..names.len()).for_each(|guest| net.bond(ALICE, guest));
    let find = |net: &Network, typed: &str| {
        net[ALICE].agent.find_contact(typed).map(|it| it.map(|it| it.peer))
    };
    let identity = roots[3].to_string();
    let label = format!("Bob#{}", &identity[identity.len() - 8..]);
    for (typed, index) in [
        ("❤️ Mia", 1),
        ("❤ mia", 1),
        ("Mia", 1),
        (" JOSE\u{301} NÚÑEZ\r\n", 2),
        ("jose nunez", 2),
        (&label, 3),
        (&identity, 3),
    ] {
        assert_eq!(find(&net, typed), Ok(Some(roots[index])), "{typed}");
    }
    assert_eq!(
        ["Carol", "", "#", "did:key:"].map(|typed| find(&net, typed)),
        [const { Ok(None) }; 4]
    );
    assert_eq!(code_of(find(&net, "bob")), ErrorCode::AMBIGUOUS_CONTACT);
    net[ALICE].call(|agent, now| agent.revoke(now, roots[3])).unwrap();
    assert_eq!((find(&net, "bob"), find(&net, &label)), (Ok(Some(roots[4])), Ok(None)));
}
