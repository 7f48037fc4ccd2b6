//! Breadth-first search over real agents.
//!
//! The relay keeps every packet ever sent and may hand any of them to anyone at any time, which
//! covers dropping, duplicating, reordering and reflecting. Each agent has a clock of its own.
//! An agent's state follows from its own inputs, so a state of the world is one [`Local`] for each
//! agent, and each local step is computed once, however many interleavings it is part of.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use handfast::*;
use testkit::*;

pub type Check<T = ()> = std::result::Result<T, String>;
pub type Act = Box<dyn Fn(&mut Agent, Timestamp) -> Result<()>>;
pub type Judge<T> = Box<dyn Fn(&[&Local]) -> T>;
pub type Recovery = Box<dyn Fn(&[&Local], &mut [Person]) -> Check>;

pub struct Model {
    /// With the packets and prompts that they start with.
    pub people: Vec<Person>,
    /// Calls that the person with that index may make, once each.
    pub acts: Vec<(usize, &'static str, Act)>,
    /// Packets that the relay has made itself.
    pub forged: Vec<Vec<u8>>,
    /// Must hold in every state.
    pub is_safe: Judge<Check>,
    /// Must hold in some state, or the bound is too low to show anything.
    pub is_goal: Judge<bool>,
    /// Must succeed from every state, after every packet in flight is lost.
    pub recovers: Recovery,
}

#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// Inputs that change an agent, over all agents. Those that change nothing are all tried, free.
    pub steps: usize,
    /// How many of each agent's steps may be a timer.
    pub timers: usize,
}

/// One agent after some inputs. Its person holds everything that it has released.
pub struct Local {
    pub person: Person,
    pub inputs: Vec<Input>,
    clock: Timestamp,
    sent: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Packet(usize),
    Timer,
    /// Of the prompt with this index.
    Approve(usize),
    Act(usize),
}

#[derive(Debug, Default)]
pub struct Report {
    pub states: usize,
    pub goals: usize,
    pub inputs: usize,
}

pub struct Search {
    model: Model,
    packets: Vec<Vec<u8>>,
    locals: Vec<Local>,
    /// None where the input changes nothing.
    steps: HashMap<(usize, Input), Option<usize>>,
}

impl Search {
    /// Visits every state within the bound. An error tells a shortest way to the fault.
    pub fn run(mut model: Model, bound: Bound) -> Check<Report> {
        let (people, packets) = (std::mem::take(&mut model.people), model.forged.clone());
        let mut search = Self { model, packets, locals: Vec::new(), steps: HashMap::new() };
        let start: Vec<_> =
            people.into_iter().map(|person| search.add(person, Vec::new())).collect();
        let mut seen = HashSet::from([start.clone()]);
        let (mut queue, mut report) = (VecDeque::from([start]), Report::default());

        while let Some(world) = queue.pop_front() {
            report.goals +=
                usize::from(search.judge(&world).map_err(|it| search.tell(&world, &it))?);
            if search.view(&world).iter().map(|it| it.inputs.len()).sum::<usize>() == bound.steps {
                continue;
            }
            for who in 0..world.len() {
                for input in search.inputs(&world, who, bound) {
                    let Some(local) = search.step(world[who], input) else { continue };
                    let mut next = world.clone();
                    next[who] = local;
                    if seen.insert(next.clone()) {
                        queue.push_back(next);
                    }
                }
            }
        }
        Ok(Report { states: seen.len(), inputs: search.steps.len(), ..report })
    }

    fn judge(&self, world: &[usize]) -> Check<bool> {
        let view = self.view(world);
        (self.model.is_safe)(&view)?;
        set_clock(view.iter().map(|local| local.clock).max().unwrap());
        let mut people: Vec<_> = view.iter().map(|local| local.revived()).collect();
        people.iter_mut().for_each(|person| person.packets.clear());
        (self.model.recovers)(&view, &mut people).map_err(|fault| format!("wedged: {fault}"))?;
        Ok((self.model.is_goal)(&view))
    }

    fn inputs(&self, world: &[usize], who: usize, bound: Bound) -> Vec<Input> {
        let Local { person, inputs, .. } = &self.locals[world[who]];
        let sent = world.iter().flat_map(|local| self.locals[*local].sent.iter().copied());
        let packets = (0..self.model.forged.len()).chain(sent).map(Input::Packet);
        let own_acts = (0..self.model.acts.len()).filter(|act| self.model.acts[*act].0 == who);
        let once = own_acts.map(Input::Act).chain((0..person.prompts.len()).map(Input::Approve));
        let timers = inputs.iter().filter(|input| **input == Input::Timer).count();
        let timer = (timers < bound.timers).then_some(Input::Timer);
        packets.chain(once.filter(|input| !inputs.contains(input))).chain(timer).collect()
    }

    fn step(&mut self, from: usize, input: Input) -> Option<usize> {
        if let Some(known) = self.steps.get(&(from, input)) {
            return *known;
        }
        let local = &self.locals[from];
        set_clock(local.clock);
        let mut person = local.revived();
        let _refused = person.call(|agent, now| match input {
            Input::Packet(index) => agent.receive(now, &self.packets[index]),
            Input::Act(index) => self.model.acts[index].2(agent, now),
            Input::Approve(index) => {
                let Prompt { item, code, .. } = &local.person.prompts[index];
                agent.approve(now, *item, Proof::code(code.as_ref().unwrap()))
            }
            Input::Timer => {
                // Further off lies only the expiry of a code, a prompt or a leaf.
                let due = agent.deadline().filter(|due| *due < now + 10 * MINUTE);
                set_clock(due.map_or(now, |due| due.max(now)));
                agent.tick(testkit::now())
            }
        });
        let inputs = [&local.inputs[..], &[input]].concat();
        let next = local.differs_from(&person).then(|| self.add(person, inputs));
        self.steps.insert((from, input), next);
        next
    }

    fn add(&mut self, person: Person, inputs: Vec<Input>) -> usize {
        let mut number = |packet: &Packet| {
            self.packets.iter().position(|known| *known == packet.bytes).unwrap_or_else(|| {
                self.packets.push(packet.bytes.clone());
                self.packets.len() - 1
            })
        };
        let sent = person.packets.iter().map(&mut number).collect();
        self.locals.push(Local { person, inputs, clock: now(), sent });
        self.locals.len() - 1
    }

    fn view(&self, world: &[usize]) -> Vec<&Local> {
        world.iter().map(|local| &self.locals[*local]).collect()
    }

    fn tell(&self, world: &[usize], fault: &str) -> String {
        let name = |input: &Input| match input {
            Input::Packet(index) => format!("packet {index} of kind {}", self.packets[*index][1]),
            Input::Act(index) => self.model.acts[*index].1.into(),
            Input::Approve(_) => "approves".into(),
            Input::Timer => "timer".into(),
        };
        let line = |(who, Local { inputs, sent, .. }): (usize, &Local)| {
            format!(
                "\n  agent {who}: {:?}, sent {sent:?}",
                inputs.iter().map(name).collect::<Vec<_>>()
            )
        };
        fault.to_owned() + &self.view(world).into_iter().enumerate().map(line).collect::<String>()
    }
}

impl Local {
    /// The same agent, loaded from its store.
    fn revived(&self) -> Person {
        let Person { packets, events, prompts, .. } = &self.person;
        let (packets, events, prompts) = (packets.clone(), events.clone(), prompts.clone());
        Person { packets, events, prompts, reloads: false, ..self.person.copy() }
    }

    /// Every commit rewrites the record of the revision, even one that only repeats a packet.
    fn differs_from(&self, next: &Person) -> bool {
        let (before, after) = (&self.person.store.values, &next.store.values);
        let rewritten = after.iter().filter(|(key, value)| before.get(*key) != Some(value)).count();
        let is_new = |packet| !self.person.packets.contains(packet);
        rewritten > 1 || before.len() != after.len() || next.packets.iter().any(is_new)
    }
}

pub fn require(holds: bool, fault: &str) -> Check {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// An honest relay, and people who approve whatever waits, until `is_done` or ten minutes pass.
pub fn carry_on(people: &mut [Person], is_done: impl Fn(&[Person]) -> bool) -> bool {
    let end = now() + 10 * MINUTE;
    loop {
        relay(&mut people.iter_mut().collect::<Vec<_>>());
        if is_done(people) {
            return true;
        }
        if let Some(person) = people.iter_mut().find(|person| !person.prompts.is_empty()) {
            let Prompt { item, code, .. } = person.prompt();
            let _lapsed =
                person.call(|agent, now| agent.approve(now, item, Proof::code(code.unwrap())));
            continue;
        }
        let next = people.iter().filter_map(|person| person.agent.deadline()).min();
        let Some(next) = next.filter(|next| *next <= end) else { return false };
        set_clock(next.max(now()));
        people.iter_mut().for_each(Person::tick);
    }
}

/// The texts that it has been given, in order.
pub fn texts(person: &Person) -> Vec<&[u8]> {
    let messages = person.events.iter().filter_map(|event| match event {
        Event::Message { body, .. } => Some(body.as_bytes()),
        _ => None,
    });
    messages.collect()
}

/// A new message gets through each way between the first two.
pub fn delivers(people: &mut [Person]) -> Check {
    let [alice, bob] = people else { unreachable!() };
    alice.send(bob, "last");
    bob.send(alice, "last");
    let has_it = |person: &Person| texts(person).last() == Some(&&b"last"[..]);
    require(carry_on(people, |people| people.iter().all(has_it)), "a message never arrives")
}
