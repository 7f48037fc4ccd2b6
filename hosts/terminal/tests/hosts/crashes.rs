//! `kill -9` of the relay and of each agent, while 10,000 messages pass between the two.

use std::time::{Duration, Instant};

use crate::programs::{Running, User, bonded};

const KILLS_EACH: usize = 100;
const MESSAGES_EACH_WAY: usize = 5000;
const TIME_TO_DRAIN: Duration = Duration::from_secs(900);

/// One agent: two processes on one store, which die together.
struct Side<'a> {
    user: &'a User,
    peer: &'static str,
    watching: Running,
    sending: Running,
    /// How many messages earlier senders reported as queued, and how many have been typed.
    queued: usize,
    typed: usize,
}

#[test]
fn nothing_is_lost_or_doubled() {
    let seed = std::env::var("HANDFAST_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut random, start) = (fastrand::Rng::with_seed(seed), Instant::now());
    let (mut relay, alice, bob) = bonded();
    let mut sides = [Side::start(&alice, "Bob", 0), Side::start(&bob, "Alice", 0)];
    for round in 1..=KILLS_EACH {
        let mut victims = [0, 1, 2];
        random.shuffle(&mut victims);
        for (turn, victim) in victims.into_iter().enumerate() {
            let due = MESSAGES_EACH_WAY * (3 * round + turn - 2) / (3 * KILLS_EACH);
            sides.iter_mut().for_each(|side| side.type_up_to(due));
            std::thread::sleep(Duration::from_millis(random.u64(..600)));
            match sides.get_mut(victim) {
                Some(side) => side.crash(),
                None => relay.crash(),
            }
        }
    }
    let under_fire = received(&alice).len() + received(&bob).len();

    sides.iter_mut().for_each(|side| side.type_up_to(MESSAGES_EACH_WAY));
    let end = Instant::now() + TIME_TO_DRAIN;
    let is_settled = |user: &&User| {
        received(user).len() >= MESSAGES_EACH_WAY
            && user.run(&["status"]).contains("active, 0 unacknowledged")
    };
    while ![&alice, &bob].iter().all(is_settled) && Instant::now() < end {
        std::thread::sleep(Duration::from_secs(2));
    }
    for (user, name) in [(&alice, "Alice"), (&bob, "Bob")] {
        let expected = (0..MESSAGES_EACH_WAY).map(|number| text(name, number));
        let received = received(user);
        assert!(expected.eq(received.iter().cloned()), "{name} has {} messages", received.len());
    }
    relay.assert_never_stored(&["secret note"]);
    let seconds = start.elapsed().as_secs();
    println!("crashes: {under_fire} of 10000 arrived before the last kill; all in {seconds} s");
}

impl<'a> Side<'a> {
    fn start(user: &'a User, peer: &'static str, queued: usize) -> Self {
        let (watching, sending) = (user.start(&["watch"]), user.start(&["send", peer, "--once"]));
        Self { user, peer, watching, sending, queued, typed: queued }
    }

    /// Stays within what a pipe holds, so that typing never waits for the sender.
    fn type_up_to(&mut self, count: usize) {
        let count = if count == MESSAGES_EACH_WAY { count } else { count.min(self.queued + 2000) };
        let lines: Vec<_> = (self.typed..count).map(|number| text(self.peer, number)).collect();
        self.sending.type_line(&lines.join("\n"));
        self.typed = self.typed.max(count);
    }

    /// What the dead sender had not reported is typed again, whether or not it was queued.
    fn crash(&mut self) {
        self.watching.kill();
        let output = self.sending.kill();
        let count =
            |line: &str| line.strip_prefix("Queued ")?.strip_suffix(" so far.")?.parse().ok();
        let reported: usize = output.lines().rev().find_map(count).unwrap_or(0);
        *self = Self::start(self.user, self.peer, self.queued + reported);
    }
}

fn text(to: &str, number: usize) -> String {
    format!("secret note {number} for {to}")
}

/// Every message in the history, which must hold no other news than the pairing's.
fn received(user: &User) -> Vec<String> {
    let output = user.run(&["inbox", "--all"]);
    let lines = output.lines().skip_while(|line| !line.starts_with("* Bonded")).skip(1);
    let lines = lines.filter(|line| !line.starts_with("handfast: "));
    lines.map(|line| line.split_once(": ").expect(line).1.into()).collect()
}
