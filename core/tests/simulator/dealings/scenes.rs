//! The dealings that people mean to have. Each may be broken off at any step.

use std::time::Duration;

use handfast::grant::*;
use handfast::task::*;
use handfast::*;
use testkit::grants::permission_for;
use testkit::{DAY, HOUR, day};

use super::{CAPABILITY, RESOURCE, model};
use crate::world::{NAMES, ROUND, World, chance};

/// In hundredths: how many scenes between two contacts start with a dealing.
const SHARE: u8 = 45;

type Scene = fn(&mut World, usize, usize);

const ALL: [(&str, Scene); 8] = [
    ("proposes to {}", propose),
    ("proposes to {}", propose),
    ("takes up an agreement with {}", take_up),
    ("negotiates with {}", negotiate),
    ("gives a grant to {}", give_grant),
    ("delegates to {}", delegate),
    ("requests a task of {}", request),
    ("lets a model loose on {}", model::let_loose),
];

/// The first person is online.
pub fn take_one(world: &mut World, one: usize, other: usize) {
    if world.is_open(one, other) && chance(&mut world.random, SHARE) {
        let (name, scene) = world.random.choice(ALL).unwrap();
        world.tell(format_args!("{} {}", NAMES[one], name.replace("{}", NAMES[other])));
        scene(world, one, other);
        if chance(&mut world.random, 20) {
            model::let_loose(world, one, other);
        }
    }
}

/// Mostly everyone is there and answers, for long enough to finish a step.
fn meet(world: &mut World, people: &[usize]) {
    for &who in people {
        if chance(&mut world.random, 92) {
            world.wake(who);
            world.hosts[who].is_attentive = true;
            world.attend(who);
        }
    }
    let rounds = if chance(&mut world.random, 75) { 30 } else { world.random.u32(..8) };
    world.run(rounds * ROUND);
}

fn propose(world: &mut World, one: usize, other: usize) {
    let mut people = world.everyone();
    people.retain(|&it| {
        let is_known = world.is_open(one, it) || world.is_open(other, it);
        it == one || it == other || is_known && chance(&mut world.random, 50)
    });
    let peers: Vec<_> = people.iter().filter(|it| **it != one).map(|it| world.root(*it)).collect();
    let options = AgreementOptions { root_required: world.random.bool(), ..testkit::by_code() };
    world.attempt(one, |agent, now| agent.propose(now, &peers, &day(1), options.clone()));
    meet(world, &people);
}

/// The proposer revises it, and anyone else withdraws.
fn take_up(world: &mut World, one: usize, other: usize) {
    let mut shared = world.hosts[one].agent.agreements();
    shared.retain(|it| it.roots.contains(&world.root(other)));
    let Some(status) = world.random.choice(shared) else { return propose(world, one, other) };
    let content = day(world.random.u64(..1000));
    world.attempt(one, |agent, now| match status.from {
        None => agent.revise(now, &status.context, &content).map(drop),
        Some(_) => agent.withdraw(now, &status.context),
    });
    let people: Vec<_> = status.roots.iter().map(|root| world.number_of(*root)).collect();
    meet(world, &people);
}

fn negotiate(world: &mut World, one: usize, other: usize) {
    let (peer, root_required) = (world.root(other), world.random.bool());
    let Some(id) = world.attempt(one, |agent, now| {
        agent.open_negotiation(
            now,
            peer,
            Brief {
                root_required,
                least: Some(consent::Strength::Host),
                ..Brief::for_goal(now, "a day")
            },
        )
    }) else {
        return;
    };
    meet(world, &[one, other]);
    for (who, offer) in [(one, 1), (other, 2)] {
        if who == one || world.hosts[who].is_online && chance(&mut world.random, 30) {
            world.attempt(who, |agent, now| agent.make_proposal(now, id, &day(offer)));
        }
    }
    meet(world, &[one, other]);
    if world.hosts[other].is_online {
        world.attempt(other, |agent, now| agent.accept_proposal(now, id, 1));
        meet(world, &[one, other]);
    }
}

pub fn offer_for(world: &mut World, holder: GrantHolder) -> GrantOffer {
    let (capabilities, resources) = (vec![CAPABILITY.into()], vec![RESOURCE.into()]);
    let scope = GrantScope { capabilities, resources, ..GrantScope::default() };
    let (refreshable_for, passes) = (span(world), world.random.u64(..2));
    GrantOffer { holder, scope, refreshable_for, passes, ..GrantOffer::default() }
}

pub fn terms_for(world: &mut World, who: usize) -> TaskTerms {
    TaskTerms {
        // So few that they are used again.
        id: TaskId::from_bytes([world.random.u8(1..5); 16]),
        capabilities: vec![CAPABILITY.into()],
        resources: vec![RESOURCE.into()],
        isolation: Isolation::Unconfined,
        deadline: world.hosts[who].clock() + span(world),
        ..TaskTerms::default()
    }
}

fn span(world: &mut World) -> Duration {
    world.random.choice([2 * HOUR, 3 * DAY, 29 * DAY]).unwrap()
}

/// Gives the grant's text, if it reached the holder.
fn grant(world: &mut World, issuer: usize, holder: usize) -> Option<(GrantId, String)> {
    let offer = offer_for(world, GrantHolder::Contact { peer: world.root(holder) });
    world.wake(issuer);
    let id = world.attempt(issuer, |agent, now| agent.issue_grant(now, &offer))?;
    meet(world, &[issuer, holder]);
    let text = world.hosts[holder].agent.grant(id).ok()?.grant?;
    world.hosts[holder].is_online.then_some((id, text))
}

fn give_grant(world: &mut World, issuer: usize, holder: usize) {
    if let Some((id, text)) = grant(world, issuer, holder) {
        pass_on(world, holder, id, &text);
    }
}

/// The holder hands the grant to someone else, who uses it at its issuer.
pub fn pass_on(world: &mut World, holder: usize, id: GrantId, text: &str) {
    let third = world.random.usize(..world.hosts.len());
    let key = world.hosts[third].agent.chain().leaf_key();
    let Some(passed) = world
        .attempt(holder, |agent, now| agent.attenuate_grant(now, text, key, &Narrowing::default()))
    else {
        return world.count("a refusal to pass a grant on");
    };
    let issuer = world.number_of(world.hosts[holder].agent.grant(id).unwrap().principal);
    let (method, url) = ("GET".into(), format!("https://files.example/{RESOURCE}"));
    let request = HttpRequest { method, url, ..HttpRequest::default() };
    [third, issuer].into_iter().for_each(|who| world.wake(who));
    let admitted = world
        .attempt(third, |agent, now| agent.prove_request(now, Some(&passed), request.clone()))
        .and_then(|request| {
            world.attempt(issuer, |agent, now| {
                agent.admit_request(now, &request, CAPABILITY, RESOURCE)
            })
        });
    if admitted.is_some() {
        world.count("a request under a grant that was passed on");
        let check = world.witness.check_passed_on(id);
        world.enforce(check, holder, issuer);
    }
}

/// Either person may allow such tasks in advance.
fn allow(world: &mut World, requester: usize, worker: usize, terms: &TaskTerms) {
    world.wake(worker);
    if chance(&mut world.random, 30) {
        let permission = permission_for(world.root(requester), terms.clone());
        world.attempt(worker, |agent, now| agent.give_standing_permission(now, &permission));
    }
    if chance(&mut world.random, 20) {
        let permission = permission_for(world.root(worker), terms.clone());
        world.attempt(requester, |agent, now| agent.give_requester_permission(now, &permission));
    }
}

pub fn delegate(world: &mut World, requester: usize, worker: usize) {
    let (terms, peer) = (terms_for(world, requester), world.root(worker));
    allow(world, requester, worker, &terms);
    let offer = TaskOffer { capability: CAPABILITY.into(), ..TaskOffer::default() };
    world.attempt(worker, |agent, now| agent.offer_tasks(now, &offer));
    let options = TaskOptions {
        id: world.random.bool().then_some(terms.id),
        resources: vec![RESOURCE.into()],
        deadline: Some(terms.deadline),
        ..TaskOptions::default()
    };
    world.attempt(requester, |agent, now| agent.delegate(now, peer, CAPABILITY, &day(1), &options));
    meet(world, &[requester, worker]);
}

fn request(world: &mut World, requester: usize, worker: usize) {
    let (terms, peer) = (terms_for(world, requester), world.root(worker));
    allow(world, requester, worker, &terms);
    let Some((_, text)) = grant(world, worker, requester) else { return };
    world.attempt(requester, |agent, now| agent.request_task(now, peer, &text, &terms, &day(1)));
    meet(world, &[requester, worker]);
    world.attempt(requester, |agent, now| agent.confirm_task(now, terms.id, 1, &text));
    if world.random.bool() {
        meet(world, &[requester, worker]);
    }
}
