//! Each side has sent a message and rekeys, so two handshakes or two rollovers cross.

use handfast::*;
use testkit::*;

use super::search::*;

const FINISH: u8 = 4;

/// With `renews`, Alice may also take on a new leaf at any moment.
pub fn model(renews: bool) -> Model {
    let (mut alice, mut bob) = bonded();
    alice.send_into_silence(&bob, "first");
    bob.send_into_silence(&alice, "first");
    let has_finish = |it: &Person| it.packets.iter().any(|packet| packet.bytes[1] == FINISH);
    Model {
        is_goal: Box::new(move |world| world.iter().all(|it| has_finish(&it.person))),
        ..crossing(alice, bob, renews)
    }
}

/// The epoch has worn out, so each message has an offer.
pub fn rollovers(renews: bool) -> Model {
    let (mut alice, mut bob) = bonded();
    live(&mut [&mut alice, &mut bob], 11 * MINUTE);
    alice.send(&bob, "first");
    bob.send(&alice, "first");
    crossing(alice, bob, renews)
}

/// Its goal is that both have sent on a new epoch, where frames have no rider.
fn crossing(alice: Person, bob: Person, renews: bool) -> Model {
    let (chain, key) = alice.next_leaf(alice.agent.chain().address().as_str());
    let renew: Act = Box::new(move |agent, now| agent.renew(now, chain.clone(), key.clone()));
    Model {
        people: vec![alice, bob],
        acts: renews.then_some((0, "renews", renew)).into_iter().collect(),
        forged: Vec::new(),
        is_safe: Box::new(|world| world.iter().try_for_each(|local| is_sound(&local.person))),
        is_goal: Box::new(|world| {
            let is_bare =
                |packet: &Packet| packet.bytes[1] == ENVELOPE && !has_rider(&packet.bytes);
            world.iter().all(|it| it.person.packets.iter().any(is_bare))
        }),
        recovers: Box::new(|_, people| {
            delivers(people)?;
            people.iter().try_for_each(is_sound)?;
            require(people.iter().all(|person| texts(person).len() == 2), "a message is lost")
        }),
    }
}

fn is_sound(person: &Person) -> Check {
    require([&b"first"[..], b"last"].starts_with(&texts(person)), "doubled or out of order")?;
    let is_routine = |event: &Event| {
        matches!(
            event,
            Event::Message { .. }
                | Event::Delivered { .. }
                | Event::PeerRenewed { .. }
                | Event::Reached { .. }
        )
    };
    require(person.events.iter().all(is_routine), "a false alarm")?;
    let states: Vec<_> = person.agent.contacts().iter().map(|contact| contact.state).collect();
    require(states == [BondState::Active], "wrong bond")
}
