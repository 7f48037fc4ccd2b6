//! Alice has given Bob a code or an invite, and he has sent his hello.

use handfast::*;
use testkit::*;

use super::search::*;

const CHANNEL: u32 = 42;
const REPLY: u8 = 3;

/// The relay runs agents of its own. With `is_told` it has overheard the code, so nothing can keep
/// it out.
pub fn by_code(is_told: bool) -> Model {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let code = alice.does(|agent, now| agent.offer_code(now, Some(CHANNEL)));
    let type_in = |code: PairingCode| {
        move |agent: &mut Agent, now| agent.enter_code(now, &code, Proposal::default())
    };
    bob.does(type_in(code.clone()));

    // It guesses twice at each side. The first impostor takes part in full.
    let guess = |word| PairingCode::new(CHANNEL, [word; 4]).unwrap();
    let [mut mallory, mut second] = [(); 2].map(|()| Person::new("Bob"));
    mallory.does(type_in(if is_told { code.clone() } else { guess(1) }));
    second.does(type_in(guess(2)));
    let mut forged = vec![second.packet()];
    for mut maker in [(); 2].map(|()| Person::new("Alice")) {
        maker.does(|agent, now| agent.offer_code(now, Some(CHANNEL)));
        maker.receive(&bob.packets[0].bytes).unwrap();
        forged.push(maker.packet());
    }

    let decline: Act = Box::new(|agent, now| match agent.pending_items().first() {
        Some(pending) => agent.decline(now, pending.item),
        None => Ok(()),
    });
    Model {
        people: vec![alice, bob, mallory],
        acts: vec![(0, "declines", decline), (1, "types the code again", Box::new(type_in(code)))],
        forged,
        is_safe: Box::new(|world| no_wrong_bond(world).and(no_second_guess(world))),
        is_goal: Box::new(is_bonded),
        recovers: Box::new(recovers),
    }
}

pub fn by_invite() -> Model {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let link = alice.does(|agent, now| agent.create_invite(now, InviteOptions::default())).link;
    bob.does(|agent, now| agent.follow_link(now, &link, Proposal::default()));
    Model {
        people: vec![alice, bob],
        acts: Vec::new(),
        forged: Vec::new(),
        is_safe: Box::new(no_wrong_bond),
        is_goal: Box::new(is_bonded),
        recovers: Box::new(|_, people| bonds_and_delivers(people)),
    }
}

/// Each has followed the other's invite, and both finishes are on their way. With `is_one_question` they
/// ask the same, and otherwise each needs its own approval.
pub fn crossed(is_one_question: bool) -> Model {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    let (hers, his) = (alice.invite(1).link, bob.invite(1).link);
    let scope = if is_one_question { "" } else { "work" };
    let proposal = Proposal { scope: scope.into(), ..Proposal::default() };
    alice.does(|agent, now| agent.follow_link(now, &his, proposal));
    let hellos = [alice.packet(), bob.knock(&hers)];
    bob.receive(&hellos[0]).unwrap();
    alice.receive(&hellos[1]).unwrap();
    let replies = [alice.packet(), bob.packet()];
    bob.receive(&replies[0]).unwrap();
    alice.receive(&replies[1]).unwrap();
    Model {
        people: vec![alice, bob],
        acts: Vec::new(),
        forged: Vec::new(),
        is_safe: Box::new(|world| no_wrong_bond(world).and(no_bond_ends(world))),
        is_goal: Box::new(is_bonded),
        recovers: Box::new(|_, people| bonds_and_delivers(people)),
    }
}

fn no_bond_ends(world: &[&Local]) -> Check {
    let mut events = world.iter().flat_map(|local| &local.person.events);
    require(!events.any(|event| matches!(event, Event::BondEnded { .. })), "a bond ended")
}

fn is_bonded(world: &[&Local]) -> bool {
    world[..2].iter().all(|local| !local.person.agent.contacts().is_empty())
}

fn no_wrong_bond(world: &[&Local]) -> Check {
    let [alice, bob] = [0, 1].map(|who| &world[who].person);
    let has_approved =
        |local: &&Local| local.inputs.iter().any(|it| matches!(it, Input::Approve(_)));
    for (person, other) in [(alice, bob), (bob, alice)] {
        for contact in person.agent.contacts() {
            require(contact.peer == other.root(), "wrong bond")?;
            require(world[..2].iter().all(has_approved), "a bond without both approvals")?;
        }
    }
    Ok(())
}

fn no_second_guess(world: &[&Local]) -> Check {
    let [alice, bob] = [0, 1].map(|who| &world[who].person);
    let mut replies = alice.packets.iter().filter(|packet| packet.bytes[1] == REPLY);
    let first = replies.next();
    require(replies.all(|reply| Some(reply) == first), "a second guess at the maker")?;
    let is_outcome = |event: &&Event| {
        matches!(event, Event::ApprovalNeeded { .. } | Event::PairingFailed { peer: None, .. })
    };
    require(bob.events.iter().filter(is_outcome).count() <= 1, "a second guess at the typist")
}

/// Loss alone needs no new code. A guess or a refusal does, and then the new one works.
fn recovers(world: &[&Local], people: &mut [Person]) -> Check {
    let people = &mut people[..2];
    let own_handle = &world[1].person.packets[0].bytes[6..22];
    let is_for_impostor =
        |packet: &Packet| packet.bytes[1] == REPLY && packet.bytes[2..18] != *own_handle;
    let has_failed =
        |person: &Person| person.events.iter().any(|it| matches!(it, Event::PairingFailed { .. }));
    if world[0].person.packets.iter().any(is_for_impostor) || people.iter().any(has_failed) {
        let code = people[0].does(|agent, now| agent.offer_code(now, Some(CHANNEL + 1)));
        people[1].does(|agent, now| agent.enter_code(now, &code, Proposal::default()));
    }
    bonds_and_delivers(people)
}

fn bonds_and_delivers(people: &mut [Person]) -> Check {
    let are_bonded = |people: &[Person]| people.iter().all(|it| !it.agent.contacts().is_empty());
    require(carry_on(people, are_bonded), "they never bond")?;
    delivers(people)
}
