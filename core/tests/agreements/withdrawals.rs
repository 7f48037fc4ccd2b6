//! A withdrawal is made, and arrives, whatever else has happened to the agent.

use handfast::grant::{GrantOffer, GrantScope};
use handfast::*;
use testkit::*;

#[test]
fn a_decline_withdraws_however_many_later_prompts_have_closed() {
    let (mut alice, bob) = bonded();
    alice.reloads = false;
    let context = alice.proposes(&[bob.root()], &day(1));
    let item = alice.prompt().item;
    wait(SECOND);
    alice.does(|agent, now| {
        let looser = Policy { accept_requests: true, ..Policy::default() };
        (0..300).try_for_each(|_| agent.set_policy(now, looser).map(drop))
    });
    alice.does(|agent, now| agent.decline(now, item));
    assert_eq!(alice.agent.agreement(&context).unwrap().withdrawn, [alice.root()]);
}

#[test]
fn one_that_an_old_bond_lost_comes_over_the_new_one_though_nothing_was_agreed_here() {
    for is_revised in [false, true] {
        let (mut alice, mut bob) = bonded();
        let context = alice.proposes(&[bob.root()], &day(1));
        alice.approve();
        talk(&mut alice, &mut bob);
        bob.approve();
        match is_revised {
            true => alice.revises(&context, &day(2)),
            false => alice.does(|agent, now| agent.withdraw(now, &context)),
        }
        alice.forget_output();
        bob.forget_output();
        assert_eq!(bob.standing(&context, 1), Some(true));
        bond_anew(&mut alice, &mut bob);
        assert_eq!(bob.standing(&context, 1), Some(false));
    }
}

#[test]
fn an_approval_that_a_renewal_made_stale_is_still_withdrawn() {
    let (mut alice, mut bob) = bonded();
    let (capabilities, resources) = (vec!["approve".into()], vec!["consent".into()]);
    let scope = GrantScope { capabilities, resources, uses: Some(1), ..GrantScope::default() };
    let offer = GrantOffer { scope, ..GrantOffer::default() };
    let grant = alice.does(|agent, now| agent.issue_grant(now, &offer));
    alice.approve();
    alice.does(|agent, now| agent.act_under_grant(now, grant));
    let context = alice.proposes(&[bob.root()], &day(1));
    alice.approve();
    talk(&mut alice, &mut bob);

    // The grant is used up, so the new leaf cannot assert the approval again.
    bob.approve();
    bob.packets.clear();
    alice.renew();
    live(&mut [&mut alice, &mut bob], MINUTE);
    assert_eq!(alice.agent.agreement(&context).unwrap().approved, [bob.root()]);
    assert_eq!(bob.standing(&context, 1), Some(true));

    alice.does(|agent, now| agent.revoke(now, bob.root()));
    talk(&mut alice, &mut bob);
    assert_eq!(bob.standing(&context, 1), Some(false));
}
