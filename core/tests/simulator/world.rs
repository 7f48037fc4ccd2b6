//! The people and the relays in virtual time. People are online only in short sessions.

use std::collections::BTreeMap;
use std::fmt::Arguments;
use std::time::Duration;

use fastrand::Rng;
use handfast::relay::{HttpResponse, read_relay_answer};
use handfast::*;
use testkit::{DAY, SECOND, START, now, set_clock, wait};

use super::dealings::Witness;
use super::host::{Crashes, Host};
use super::ledger::Ledger;
use super::relays::{Site, URLS, Weather};

/// How often each thing happened.
pub type Tally = BTreeMap<&'static str, u64>;

pub const NAMES: [&str; 6] = ["Alice", "Bob", "Carol", "Dave", "Erin", "Frank"];
/// What one request and its response take.
pub const ROUND: Duration = Duration::from_millis(10);
const LONGEST_ABSENCE: Duration = DAY.saturating_mul(45);

/// All that a packet can meet when nobody forges one.
const ROUTINE: [ErrorCode; 14] = [
    ErrorCode::REPLAYED,
    ErrorCode::UNKNOWN_EPOCH,
    ErrorCode::UNKNOWN_HANDSHAKE,
    ErrorCode::UNKNOWN_CHANNEL,
    ErrorCode::CODE_EXPIRED,
    ErrorCode::NOT_ADMITTED,
    ErrorCode::BLOCKED,
    ErrorCode::BOND_ENDED,
    ErrorCode::RATE_LIMITED,
    ErrorCode::LEAF_SUPERSEDED,
    ErrorCode::LEAF_EXPIRED,
    ErrorCode::LEAF_NOT_YET_VALID,
    ErrorCode::TOO_FAR_AHEAD,
    ErrorCode::INBOX_FULL,
];

pub struct World {
    pub random: Rng,
    pub hosts: Vec<Host>,
    pub sites: Vec<Site>,
    pub weather: Weather,
    pub crashes: Crashes,
    /// No two people are online together in a reckoning.
    pub is_apart: bool,
    pub is_reckoning: bool,
    pub ledger: Ledger,
    pub witness: Witness,
    pub tally: Tally,
    pub story: Vec<String>,
    /// The driver hides why a packet is refused, so a copy of the agent reads each one too.
    checks_refusals: bool,
    pub is_traced: bool,
}

impl World {
    pub fn new(seed: u64) -> Self {
        set_clock(START);
        let mut random = Rng::with_seed(!seed);
        let people = random.choice([3, 3, 3, 3, 3, 4, 4, 4, 5, 6]).unwrap();
        let hosts = NAMES[..people].iter().map(|name| {
            let relay = random.choice(URLS).unwrap();
            Host::new(&mut random, name, relay, people)
        });
        Self {
            hosts: hosts.collect(),
            sites: URLS.map(Site::new).into(),
            weather: Weather::default(),
            crashes: Crashes {
                chance: random.choice([0, 0, 0, 1, 2, 10]).unwrap(),
                at_every_commit: chance(&mut random, 3),
            },
            is_apart: chance(&mut random, 30),
            is_reckoning: false,
            ledger: Ledger::default(),
            witness: Witness::default(),
            tally: Tally::new(),
            story: Vec::new(),
            checks_refusals: chance(&mut random, 10),
            is_traced: std::env::var_os("HANDFAST_TRACE").is_some(),
            random,
        }
    }

    pub fn everyone(&self) -> Vec<usize> {
        (0..self.hosts.len()).collect()
    }

    pub fn root(&self, who: usize) -> RootId {
        self.hosts[who].agent.root()
    }

    pub fn number_of(&self, root: RootId) -> usize {
        self.hosts.iter().position(|host| host.agent.root() == root).expect("a stranger")
    }

    pub fn contact(&self, who: usize, other: usize) -> Option<Contact> {
        self.hosts[who].agent.contact(self.root(other)).ok()
    }

    /// Whether `who` has a bond with `other` that has not ended.
    pub fn is_open(&self, who: usize, other: usize) -> bool {
        use BondState::{Active, Moving, Unconfirmed};
        self.contact(who, other).is_some_and(|it| matches!(it.state, Unconfirmed | Active | Moving))
    }

    /// Everyone is offline, but for a look after each longest absence.
    pub fn pass(&mut self, span: Duration) {
        let end = now() + span;
        loop {
            let who = (0..self.hosts.len()).min_by_key(|it| self.hosts[*it].last_online).unwrap();
            let due = self.hosts[who].last_online + LONGEST_ABSENCE;
            set_clock(due.min(end).max(now()));
            if due > end {
                return;
            }
            self.session(&[who], 2 * SECOND);
        }
    }

    pub fn session(&mut self, people: &[usize], span: Duration) {
        people.iter().for_each(|who| self.wake(*who));
        self.run(span);
        self.sleep();
    }

    /// The process starts again, or its machine was only suspended.
    pub fn wake(&mut self, who: usize) {
        if std::mem::replace(&mut self.hosts[who].is_online, true) {
            return;
        }
        self.sites.iter_mut().for_each(Site::sweep);
        self.hosts[who].is_attentive = self.is_reckoning || chance(&mut self.random, 70);
        self.trace(who, format_args!("comes online"));
        if chance(&mut self.random, 30) {
            self.hosts[who].restart(&mut self.random, false);
        }
        let time = self.hosts[who].clock();
        let process = &mut self.hosts[who].process;
        let unstarted = process.unstarted.drain(..).map(|request| request.id);
        for id in unstarted.chain(process.under_way.drain(..).map(|(id, _)| id)) {
            process.driver.fail(time, id, "the machine slept");
        }
        process.driver.catch_up();
        self.turn(who);
    }

    pub fn sleep(&mut self) {
        for who in self.everyone() {
            let host = &mut self.hosts[who];
            if std::mem::take(&mut host.is_online) {
                host.last_online = now();
                if !host.is_attentive && !host.agent.pending_items().is_empty() {
                    self.note(who, "an ignored prompt");
                }
            }
        }
    }

    /// Carries the requests and serves the timers of those who are online.
    pub fn run(&mut self, span: Duration) {
        let end = now() + span;
        let online: Vec<_> = (0..self.hosts.len()).filter(|it| self.hosts[*it].is_online).collect();
        for _ in 0..20_000 {
            if now() >= end {
                return;
            }
            self.sites.iter_mut().for_each(Site::make_late_deposits);
            let is_busy = online.iter().filter(|who| self.step(**who)).count() > 0;
            let processes = online.iter().map(|who| &self.hosts[*who].process);
            let alarms = processes.flat_map(|it| {
                it.under_way.iter().filter_map(|(_, it)| it.ready_at()).chain([it.wake_at])
            });
            let late = self.sites.iter().flat_map(|site| site.late.iter().map(|(due, ..)| *due));
            match alarms.chain(late).min() {
                Some(next) if !is_busy => set_clock(next.min(end)),
                _ => wait(ROUND),
            }
        }
        self.fail("the agents never fall quiet");
    }

    /// Says whether anything happened.
    fn step(&mut self, who: usize) -> bool {
        let time = self.hosts[who].clock();
        let mut has_news = self.hosts[who].process.wake_at <= now();
        for mut request in std::mem::take(&mut self.hosts[who].process.unstarted) {
            if self.is_idle(&request) {
                self.hosts[who].process.unstarted.push(request);
                continue;
            }
            has_news = true;
            if let Some(part) = request.part {
                let Some(sealed) = self.hosts[who].disk.parts.get(&(part.file, part.number)) else {
                    self.hosts[who].process.driver.lose_part(request.id);
                    continue;
                };
                request.http.body.clone_from(sealed);
            }
            let exchange = self.carry(who, request.http);
            let process = &mut self.hosts[who].process;
            match exchange {
                Some(exchange) => process.under_way.push((request.id, exchange)),
                None => process.driver.fail(time, request.id, "connection reset"),
            }
        }
        for (id, exchange) in std::mem::take(&mut self.hosts[who].process.under_way) {
            let Some(response) = exchange.response(&self.sites) else {
                self.hosts[who].process.under_way.push((id, exchange));
                continue;
            };
            has_news = true;
            if self.checks_refusals || self.is_traced {
                self.check_refusals(who, &response);
            }
            let (date, driver) =
                (self.sites[exchange.site].date(), &mut self.hosts[who].process.driver);
            driver.respond(time, id, response.status, &response.body, None, Some(&date));
        }
        if has_news {
            self.turn(who);
            self.attend(who);
        }
        has_news
    }

    fn check_refusals(&mut self, who: usize, response: &HttpResponse) {
        let answer = read_relay_answer(response.status, &response.body).unwrap_or_default();
        if answer.packets.is_empty() {
            return;
        }
        let mut copy = self.hosts[who].load(&mut self.random.clone(), false);
        for packet in answer.packets {
            let code = copy.receive(self.hosts[who].clock(), &packet).err().map(|it| it.code());
            self.trace(
                who,
                format_args!("reads kind {} of {} bytes: {code:?}", packet[1], packet.len()),
            );
            if let Some(code) = code.filter(|code| self.checks_refusals && !ROUTINE.contains(code))
            {
                self.fail(&format!("a packet met {code:?}"));
            }
        }
    }

    /// Adds a line to the story.
    pub fn tell(&mut self, line: Arguments<'_>) {
        let millis = now().since(START).as_millis();
        let (day, hour, minute) =
            (millis / 86_400_000, millis / 3_600_000 % 24, millis / 60_000 % 60);
        let second = (millis % 60_000) as f64 / 1000.0;
        self.story.push(format!("day {day:3} {hour:02}:{minute:02}:{second:05.2}  {line}"));
    }

    pub fn trace(&mut self, who: usize, line: Arguments<'_>) {
        if self.is_traced {
            self.tell(format_args!("    {}: {line}", NAMES[who]));
        }
    }

    pub fn count(&mut self, what: &'static str) {
        *self.tally.entry(what).or_default() += 1;
    }

    pub fn note(&mut self, who: usize, what: &'static str) {
        self.count(what);
        self.trace(who, format_args!("{what}"));
    }

    /// Ends the life, with no message of its own, since a story is tried many times.
    pub fn fail(&self, fault: &str) -> ! {
        std::panic::resume_unwind(Box::new(fault.to_owned()))
    }
}

pub fn chance(random: &mut Rng, hundredths: u8) -> bool {
    hundredths > 0 && random.u8(..100) < hundredths
}
