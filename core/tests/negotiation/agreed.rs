//! A negotiation raises `Agreed`, as an agreement does.

use handfast::{Brief, Event};
use testkit::*;

#[test]
fn each_side_raises_agreed_once() {
    let (mut alice, mut bob) = bonded();
    let peer = bob.root();
    let id =
        alice.does(|agent, now| agent.open_negotiation(now, peer, Brief::for_goal(now, "a day")));
    alice.approve();
    talk(&mut alice, &mut bob);
    bob.approve();
    talk(&mut alice, &mut bob);
    let version = alice.does(|agent, now| agent.make_proposal(now, id, &day(1)));
    talk(&mut alice, &mut bob);
    bob.does(|agent, now| agent.accept_proposal(now, id, version));
    talk(&mut alice, &mut bob);
    alice.approve_with_root();
    bob.approve_with_root();
    settle(&mut alice, &mut bob);
    for mut person in [alice, bob] {
        let context = person.agent.negotiation(id).unwrap().context;
        person.events.retain(|event| matches!(event, Event::Agreed { .. }));
        assert_eq!(person.events, [Event::Agreed { context, version }]);
    }
}
