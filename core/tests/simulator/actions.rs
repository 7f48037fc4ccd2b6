//! What people do. To add something, write its function and list it in [`ALL`]. Check its events in
//! `ledger.rs`, and what both sides must agree on in `reckoning.rs`.

use std::time::Duration;

use handfast::relay::mailbox_address;
use handfast::*;
use testkit::{DAY, HOUR, MINUTE, SECOND, Store, now};

use super::host::secret;
use super::ledger::Excuse;
use super::relays::{URLS, Weather, site_at};
use super::world::{NAMES, ROUND, World, chance};

pub struct Action {
    /// For the story, with `{}` for the other person.
    pub name: &'static str,
    /// How likely it is between two who have a bond, and between two who have none.
    weights: [u32; 2],
    /// The first person is online.
    pub act: fn(&mut World, usize, usize),
}

const fn action(
    name: &'static str,
    weights: [u32; 2],
    act: fn(&mut World, usize, usize),
) -> Action {
    Action { name, weights, act }
}

pub const ALL: &[Action] = &[
    action("reads a code to {}", [1, 25], pair_by_code),
    action("invites {}", [1, 25], invite),
    action("gives a card to {}", [1, 15], give_card),
    action("and {} invite each other", [1, 25], |world, one, other| {
        at_once(world, one, other, invite)
    }),
    action("writes to {}", [22, 0], write),
    action("and {} write at once", [8, 0], |world, one, other| at_once(world, one, other, write)),
    action("and {} send large messages", [8, 0], |world, one, other| {
        at_once(world, one, other, send_large)
    }),
    action("sends a file to {}", [7, 0], send_file),
    action("closes a thread with {}", [3, 0], close_thread),
    action("sets a budget for {}", [2, 0], set_budget),
    action("renews", [4, 2], renew),
    action("and {} renew at once", [2, 1], |world, one, other| at_once(world, one, other, renew)),
    action("changes relay", [3, 2], change_relay),
    action("changes host", [3, 2], change_host),
    action("and {} change host at once", [2, 1], |world, one, other| {
        at_once(world, one, other, change_host)
    }),
    action("makes a backup", [4, 1], back_up),
    action("restores a backup", [5, 1], restore),
    action("revokes {}", [4, 1], revoke),
    action("and {} both drop someone else", [5, 0], both_drop_another),
    action("blocks {}", [2, 2], block),
    action("sets the clock", [6, 3], set_clock),
    action("finds the relay's clock wrong", [2, 1], set_relays_clock),
    action("finds the weather changed", [7, 6], change_weather),
    action("goes away with {} for 45 days", [1, 1], go_away),
];

/// Someone comes online, does something, and stays for a while, perhaps with others.
pub fn take_one(world: &mut World) {
    let mut people = world.everyone();
    world.random.shuffle(&mut people);
    // Most of life is with people whom one knows.
    let (one, prefers_contact) = (people[0], chance(&mut world.random, 60));
    let contact = people[1..].iter().find(|it| prefers_contact && world.is_open(one, **it));
    let other = *contact.unwrap_or(&people[1]);
    let column = usize::from(!world.is_open(one, other));
    let lots = ALL.iter().flat_map(|it| std::iter::repeat_n(it, it.weights[column] as usize));
    let action = world.random.choice(lots.collect::<Vec<_>>()).unwrap();

    world.wake(one);
    let before = world.random.choice([Duration::ZERO, 20 * ROUND]).unwrap();
    world.run(before);
    super::dealings::take_one(world, one, other);
    world.count(action.name);
    world.tell(format_args!("{} {}", NAMES[one], action.name.replace("{}", NAMES[other])));
    (action.act)(world, one, other);
    for who in people {
        if chance(&mut world.random, if who == other { 50 } else { 10 }) {
            world.wake(who);
        }
    }
    let spans = [ROUND, 3 * ROUND, 8 * ROUND, SECOND, SECOND, 2 * SECOND, 7 * SECOND, 30 * SECOND];
    let span = world.random.choice(spans).unwrap();
    world.run(span);
    world.sleep();
}

/// Neither hears of the other's act before their own. Either may quit before anything has left.
fn at_once(world: &mut World, one: usize, other: usize, act: fn(&mut World, usize, usize)) {
    world.wake(other);
    act(world, one, other);
    act(world, other, one);
    if chance(&mut world.random, 40) {
        [one, other].into_iter().for_each(|who| world.hosts[who].restart(&mut world.random, false));
    }
}

pub fn pair_by_code(world: &mut World, maker: usize, typist: usize) {
    unblock(world, maker, typist);
    let ticket = world.hosts[maker].process.driver.ask_for_code();
    world.turn(maker);
    world.run(SECOND);
    let host = &mut world.hosts[maker];
    let time = host.clock();
    let Ok(Some(offered)) = host.process.driver.take_code(time, ticket) else {
        return host.process.driver.cancel(ticket);
    };
    let relay = URLS[world.site_of(maker)];
    let is_calm = world.weather.failure == 0 && world.crashes.chance == 0;
    join(world, typist, maker, &offered.code.to_string(), Some(relay), is_calm);
    world.run(3 * SECOND);
}

pub fn invite(world: &mut World, maker: usize, guest: usize) {
    unblock(world, maker, guest);
    let invite = world.call(maker, |agent, now| agent.create_invite(now, Default::default()));
    join(world, guest, maker, &invite.unwrap().link, None, true);
}

fn give_card(world: &mut World, owner: usize, guest: usize) {
    unblock(world, owner, guest);
    let is_open = world.hosts[owner].agent.policy().accept_requests;
    join(world, guest, owner, &world.hosts[owner].agent.card(), None, is_open);
}

fn join(
    world: &mut World,
    who: usize,
    other: usize,
    text: &str,
    relay: Option<&str>,
    must_bond: bool,
) {
    world.wake(who);
    let are_fit = !world.has_wrong_clock(who, other)
        && [who, other].iter().all(|it| world.hosts[*it].has_good_leaf());
    // A crash can keep the question about unblocking from the person until later.
    let is_barred = [(who, other), (other, who)]
        .iter()
        .any(|it| world.hosts[it.0].agent.blocked().contains(&world.root(it.1)));
    if must_bond && are_fit && !is_barred {
        world.ledger.between(who, other).promised_at = Some(now());
    }
    for _ in 0..=u8::from(chance(&mut world.random, 25)) {
        let joined =
            world.call(who, |agent, now| agent.join(now, text, relay, Proposal::default()));
        world.trace(who, format_args!("joins: {joined:?}"));
    }
}

/// Whoever wants to pair again first lifts their block.
fn unblock(world: &mut World, one: usize, other: usize) {
    for (who, peer) in [(one, world.root(other)), (other, world.root(one))] {
        if world.hosts[who].agent.blocked().contains(&peer) {
            world.wake(who);
            world.hosts[who].is_attentive = true;
            world.call(who, |agent, now| agent.unblock(now, peer)).unwrap();
            world.turn(who);
            world.attend(who);
        }
    }
}

fn write(world: &mut World, from: usize, to: usize) {
    let thread = chance(&mut world.random, 40).then(|| thread_id("topic"));
    (0..world.random.u8(1..6)).for_each(|_| world.send(from, to, 8, thread));
}

/// More than a guest may leave at a relay.
fn send_large(world: &mut World, from: usize, to: usize) {
    let size = if chance(&mut world.random, 2) { MAX_MESSAGE } else { 20_000 };
    world.send(from, to, size, None);
}

fn send_file(world: &mut World, from: usize, to: usize) {
    let size = if chance(&mut world.random, 2) { 1_000_000 } else { 4000 };
    world.send_file(from, to, size);
}

fn close_thread(world: &mut World, who: usize, other: usize) {
    let (peer, thread) = (world.root(other), thread_id("topic"));
    let _ended_meanwhile = world.call(who, |agent, now| agent.close_thread(now, peer, thread));
    world.wake(other);
    write(world, other, who);
}

fn set_budget(world: &mut World, who: usize, other: usize) {
    let budget = Some(Budget { burst: 3, refill: 10 * SECOND });
    let (peer, permissions) = (world.root(other), Permissions { budget, ..Permissions::default() });
    let _ended_meanwhile =
        world.call(who, |agent, now| agent.set_permissions(now, peer, permissions));
}

fn renew(world: &mut World, who: usize, _: usize) {
    world.renew(who, &world.hosts[who].newest_chain.address().clone());
}

fn change_relay(world: &mut World, who: usize, _: usize) {
    world.renew(who, &other_address(world, who));
}

fn other_address(world: &World, who: usize) -> Address {
    mailbox_address(URLS[1 - world.site_of(who)], world.root(who)).unwrap()
}

/// The old host stops as soon as it has answered.
fn change_host(world: &mut World, who: usize, _: usize) {
    let address = match chance(&mut world.random, 35) {
        true => other_address(world, who),
        false => world.hosts[who].newest_chain.address().clone(),
    };
    let is_stolen = chance(&mut world.random, 20);
    let store_key: StoreKey = secret(&mut world.random);
    match world.hosts[who].successor(&mut world.random, &address, store_key.clone(), is_stolen) {
        Ok(agent) => {
            world.end_pairings(who);
            let host = &mut world.hosts[who];
            (host.disk.store, host.disk.store_key) = (Store::default(), store_key);
            host.newest_chain = agent.chain();
            world.start_with(who, agent);
        }
        Err(_) if world.hosts[who].skew != 0 => {}
        Err(error) => world.fail(&format!("a change of host met {:?}", error.code())),
    }
}

fn back_up(world: &mut World, who: usize, _: usize) {
    world.hosts[who].backup = Some(world.hosts[who].disk.clone());
}

/// Half of the time, the host does not know that it has a backup.
fn restore(world: &mut World, who: usize, other: usize) {
    let Some(backup) = world.hosts[who].backup.clone() else {
        back_up(world, who, other);
        write(world, who, other);
        world.wake(other);
        write(world, other, who);
        world.run(SECOND);
        return restore(world, who, other);
    };
    world.end_pairings(who);
    world.ledger.restored.insert(who);
    let lost = std::mem::replace(&mut world.hosts[who].disk, backup);
    for (other, memory) in lost.memories.iter().enumerate() {
        let (restored, pair) =
            (&world.hosts[who].disk.memories[other], world.ledger.between(who, other));
        pair.may_end |= memory.endings != restored.endings;
        if memory.pairings != restored.pairings {
            pair.excuse_with(Excuse::Forgotten);
        }
    }
    let is_known = world.random.bool();
    world.tell(format_args!("its host {}", if is_known { "knows" } else { "does not know" }));
    let agent = world.hosts[who].load(&mut world.random, is_known);
    world.note_restore(who, &agent, is_known);
    world.start_with(who, agent);
}

fn revoke(world: &mut World, who: usize, other: usize) {
    let peer = world.root(other);
    for _ in 0..=u8::from(chance(&mut world.random, 25)) {
        let had_approved = world.turn_away(who, other);
        if world.call(who, |agent, now| agent.revoke(now, peer)).is_err() {
            world.hosts[who].disk.memories[other].has_approved = had_approved;
        }
    }
}

fn block(world: &mut World, who: usize, other: usize) {
    let peer = world.root(other);
    world.turn_away(who, other);
    world.ledger.between(who, other).excuse_with(Excuse::Blocked);
    world.call(who, |agent, now| agent.block(now, peer)).unwrap();
}

/// Each gets a new deposit token, with a large message on its way.
fn both_drop_another(world: &mut World, one: usize, other: usize) {
    at_once(world, one, other, |world, who, friend| {
        send_large(world, who, friend);
        let third =
            world.everyone().into_iter().find(|it| *it != friend && world.is_open(who, *it));
        third.into_iter().for_each(|third| revoke(world, who, third));
    });
}

fn set_clock(world: &mut World, who: usize, _: usize) {
    world.upset(who);
    let skew = if world.hosts[who].skew == 0 { wrong_by(world) } else { 0 };
    world.hosts[who].skew = skew;
    world.turn(who);
}

fn set_relays_clock(world: &mut World, who: usize, _: usize) {
    world.everyone().into_iter().for_each(|who| world.upset(who));
    let site = world.site_of(who);
    world.sites[site].skew = if world.sites[site].skew == 0 { wrong_by(world) } else { 0 };
    world.sites[site].sweep();
}

fn wrong_by(world: &mut World) -> i64 {
    let most = [3 * MINUTE, 2 * HOUR, 3 * DAY, 400 * DAY, 900 * DAY];
    let most = world.random.choice(most).unwrap().as_millis() as i64;
    let skew = world.random.i64(-most..most);
    world.tell(format_args!("it is ahead by {:.3} days", skew as f64 / 86_400_000.0));
    skew
}

pub fn put_clocks_right(world: &mut World) {
    let hosts = world.hosts.iter_mut().map(|host| &mut host.skew);
    let clocks = hosts.chain(world.sites.iter_mut().map(|site| &mut site.skew));
    if clocks.map(std::mem::take).filter(|skew| *skew != 0).count() > 0 {
        world.tell(format_args!("every clock is put right"));
        world.everyone().into_iter().for_each(|who| world.upset(who));
    }
}

fn change_weather(world: &mut World, _: usize, _: usize) {
    let [failure, loss, duplication, delay] =
        [(); 4].map(|()| world.random.choice([0, 0, 5, 20, 50]).unwrap());
    let weather = Weather { failure, loss, duplication, delay };
    world.weather = weather;
    world.tell(format_args!("{weather:?}"));
}

/// With mail on its way, which the relay will not keep for so long.
fn go_away(world: &mut World, one: usize, other: usize) {
    write(world, one, other);
    world.run(SECOND);
    world.sleep();
    world.pass(45 * DAY);
}

impl World {
    pub fn site_of(&self, who: usize) -> usize {
        site_at(self.hosts[who].newest_chain.address().as_str())
    }

    pub fn has_wrong_clock(&self, one: usize, other: usize) -> bool {
        [one, other]
            .iter()
            .any(|it| self.hosts[*it].skew != 0 || self.sites[self.site_of(*it)].skew != 0)
    }

    /// A restore or a move may end the pairings that are under way.
    pub fn end_pairings(&mut self, who: usize) {
        self.upset(who);
        let agent = &self.hosts[who].agent;
        // An unconfirmed bond may need a crossed pairing, which is not listed.
        let halves = agent.contacts().into_iter().filter(|it| it.state == BondState::Unconfirmed);
        let peers = agent.pairings().into_iter().filter_map(|it| it.peer);
        for peer in peers.chain(halves.map(|it| it.peer)) {
            let other = self.number_of(peer);
            self.ledger.between(who, other).may_end = true;
        }
    }

    fn upset(&mut self, who: usize) {
        self.everyone().into_iter().for_each(|other| self.ledger.between(who, other).upset());
    }

    /// Gives whether the person had approved the other.
    fn turn_away(&mut self, who: usize, other: usize) -> bool {
        let pair = self.ledger.between(who, other);
        pair.upset();
        pair.may_end = true;
        std::mem::take(&mut self.hosts[who].disk.memories[other].has_approved)
    }
}
