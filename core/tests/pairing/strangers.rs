//! Someone who is blocked sees what a stranger sees.

use fastrand::Rng;
use handfast::*;
use testkit::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Standing {
    Ignored,
    Declined,
    Blocked,
    BlockedContact,
}

/// A packet from Alice, as its time since the start, its kind and its size.
type Sight = (std::time::Duration, u8, usize);

/// What Mallory sees over one sequence of tries, and whether Alice's person was ever asked.
fn tries(seed: u64, standing: Standing, with_codes: bool) -> (Vec<Sight>, bool) {
    let guest_budget = Budget { burst: 6, refill: 10 * MINUTE };
    let policy = Policy { accept_requests: true, guest_budget, ..Policy::default() };
    let (mut alice, mut mallory) = (with_policy("Alice", policy), Person::new("Mallory"));
    (alice.reloads, mallory.reloads) = (false, false);
    if standing == Standing::BlockedContact {
        bond(&mut alice, &mut mallory);
    }
    if matches!(standing, Standing::Blocked | Standing::BlockedContact) {
        alice.does(|agent, now| agent.block(now, mallory.root()));
    }
    assert_eq!(alice.packets, []);
    let links = [alice.agent.card(), alice.invite(1).link, alice.invite(3).link];

    let (mut random, start) = (Rng::with_seed(seed), now());
    let (mut sights, mut recorded, mut was_asked) = (Vec::new(), Vec::new(), false);
    for _ in 0..16 {
        let note = random.choice(["", "hello", "\u{202e}\0\n"]).unwrap().repeat(random.usize(..99));
        let proposal = Proposal { note, ..Proposal::default() };
        let (link, is_coin_heads) = (random.choice(&links).unwrap(), random.bool());
        match random.u8(..10) {
            0..4 => mallory.does(|agent, now| agent.follow_link(now, link, proposal)),
            4 if with_codes => {
                let code = alice.does(|agent, now| agent.offer_code(now, None));
                mallory.does(|agent, now| agent.enter_code(now, &code, proposal));
            }
            5..7 => {
                if let Some(Prompt { item, code, .. }) = mallory.prompts.pop() {
                    let _ = mallory.call(|agent, now| match is_coin_heads {
                        true => agent.approve(now, item, Proof::code(code.unwrap())),
                        false => agent.decline(now, item),
                    });
                }
            }
            7 => mallory.renew(),
            _ => mallory.packets.extend(random.choice(&recorded).cloned()),
        }
        for _ in 0..2 {
            // A former contact has more to replay, which would put the two runs out of step.
            let is_common =
                |packet: &&Packet| packet.bytes[1] != HELLO || packet.bytes.len() < 1600;
            recorded.extend(mallory.packets.iter().filter(is_common).cloned());
            alice.read_all(&mallory.take_packets());
            was_asked |= !alice.prompts.is_empty();
            while standing == Standing::Declined && !alice.prompts.is_empty() {
                alice.decline();
            }
            let packets = alice.take_packets();
            sights.extend(packets.iter().map(|bytes| (now().since(start), bytes[1], bytes.len())));
            mallory.read_all(&packets);
        }
        let end = now() + random.choice([SECOND, SECOND, 20 * MINUTE, 59 * MINUTE, DAY]).unwrap();
        while let Some(next) = alice.agent.deadline().filter(|next| *next <= end) {
            set_clock(next);
            alice.tick();
            // A timer that rings shows as a sight of kind 0.
            sights.push((next.since(start), 0, 0));
            let packets = alice.take_packets();
            sights.extend(packets.iter().map(|bytes| (next.since(start), bytes[1], bytes.len())));
        }
        set_clock(end);
    }
    (sights, was_asked)
}

#[test]
fn over_any_tries_the_packets_sizes_and_timers_are_the_same() {
    for seed in 0..8 {
        // A person who reads out a code and then declines does say so, unlike one who ignores it.
        let with_codes = seed % 2 == 0;
        let (expected, was_asked) = tries(seed, Standing::Ignored, with_codes);
        assert!(was_asked && expected.iter().any(|(_, kind, _)| *kind == REPLY));
        for standing in [Standing::Blocked, Standing::BlockedContact] {
            let seen = tries(seed, standing, with_codes);
            assert_eq!(seen, (expected.clone(), false), "{standing:?}, seed {seed}");
        }
        assert!(with_codes || tries(seed, Standing::Declined, false) == (expected, true));
    }
}

#[test]
fn unblocking_waits_for_the_person_and_brings_back_no_bond() {
    let (mut alice, mut bob) = bonded();
    let peer = bob.root();
    alice.does(|agent, now| agent.block(now, peer));
    bob.send(&alice, "hello?");
    alice.rejects(ErrorCode::UNKNOWN_EPOCH, &bob.packet());
    let link = bob.invite(1).link;
    alice.does(|agent, now| agent.unblock(now, peer));
    alice.refuses(ErrorCode::BLOCKED, |agent, now| {
        agent.follow_link(now, &link, Proposal::default())
    });
    assert_eq!(alice.state_with(&bob), Ok(BondState::Blocked));
    alice.approve();
    assert_eq!(alice.state_with(&bob), Ok(BondState::Revoked));
    bond(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
}

#[test]
fn blocking_in_the_middle_of_a_pairing_sends_what_not_answering_would() {
    for (is_maker, has_approved) in [(true, false), (false, false), (true, true)] {
        let sights = [false, true].map(|blocks| {
            let [mut alice, mut mallory] = ["Alice", "Mallory"].map(Person::new);
            match is_maker {
                true => meet(&mut alice, &mut mallory, Proposal::default()),
                false => meet(&mut mallory, &mut alice, Proposal::default()),
            }
            has_approved.then(|| alice.approve());
            alice.forget_output();
            if blocks {
                let (peer, reason) = (mallory.root(), PairingFailure::Cancelled);
                alice.does(|agent, now| agent.block(now, peer));
                assert_eq!(
                    alice.events.pop(),
                    Some(Event::PairingFailed { peer: Some(peer), reason })
                );
                assert_eq!((alice.kinds(), alice.agent.pairings()), (vec![], vec![]));
            }
            alice.stay_alone(61 * DAY);
            alice.kinds()
        });
        // An approval is not repeated to someone who is blocked.
        assert_eq!(sights[1], if has_approved { &[][..] } else { &sights[0] });
    }
}
