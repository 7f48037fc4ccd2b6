//! Two people start several first contacts, and everything then happens in a seeded order.

use fastrand::Rng;
use handfast::*;
use testkit::*;

struct Schedule {
    random: Rng,
    people: [Person; 2],
    /// What is on its way to each.
    mail: [Vec<Vec<u8>>; 2],
    /// The pairings that each began or offered.
    pairings: [Vec<PairingId>; 2],
    links: [Vec<String>; 2],
    sent: [Vec<String>; 2],
    channel: u32,
}

impl Schedule {
    fn new(seed: u64) -> Self {
        set_clock(START);
        let policy = Policy { accept_requests: true, ..Policy::default() };
        let mut people = ["Alice", "Bob"]
            .map(|name| Person::with(name, Options { policy, ..Options::default() }));
        people.sort_by_key(Person::root);
        people.iter_mut().for_each(|person| person.reloads = seed.is_multiple_of(8));
        let (mail, pairings, links, sent) = Default::default();
        let random = Rng::with_seed(seed);
        Self { random, people, mail, pairings, links, sent, channel: 0 }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.usize(..limit)
    }

    /// By a code, an invite, the card, or a link that `who` has followed before.
    fn start(&mut self, who: usize) {
        let (route, scope) = (self.below(4), if self.below(5) == 0 { "work" } else { "" });
        let (owner, offered) = (&mut self.people[1 - who], &mut self.pairings[1 - who]);
        let text = match (route, self.links[who].last()) {
            (0, _) => {
                self.channel += 1;
                let code = owner.does(|agent, now| agent.offer_code(now, Some(self.channel)));
                let is_new = |it: &PairingStatus| {
                    it.state == PairingState::CodeOffered && !offered.contains(&it.id)
                };
                offered.push(owner.agent.pairings().into_iter().find(is_new).unwrap().id);
                code.to_string()
            }
            (1, _) => owner.agent.card(),
            (2, Some(link)) => link.clone(),
            _ => {
                let invite = owner.invite(1);
                offered.push(invite.id.into());
                invite.link
            }
        };
        self.links[who].extend((route != 0).then(|| text.clone()));
        let proposal = Proposal { scope: scope.into(), ..Proposal::default() };
        let id = self.people[who].does(|agent, now| agent.join(now, &text, None, proposal));
        self.pairings[who].push(id);
    }

    fn post(&mut self) {
        for who in 0..2 {
            self.mail[1 - who].extend(self.people[who].take_packets());
        }
    }

    fn approve(&mut self, who: usize) {
        let person = &mut self.people[who];
        let waiting = person.agent.pending_items();
        person.prompts.retain(|prompt| waiting.iter().any(|it| it.item == prompt.item));
        if !person.prompts.is_empty() {
            person.approve();
        }
    }

    fn write(&mut self, who: usize) {
        let (peer, text) = (self.people[1 - who].root(), self.sent[who].len().to_string());
        if self.people[who].agent.contact(peer).is_ok() {
            self.people[who].does(|agent, now| agent.send(now, peer, text.as_bytes()));
            self.sent[who].push(text);
        }
    }

    /// A rough network reorders, repeats and loses packets.
    fn deliver(&mut self, who: usize, is_rough: bool) {
        if !self.mail[who].is_empty() {
            let index = if is_rough { self.below(self.mail[who].len()) } else { 0 };
            let (packet, fate) = (self.mail[who].remove(index), self.below(10));
            if is_rough && fate == 0 {
                self.mail[who].push(packet.clone());
            }
            if !is_rough || fate != 1 {
                let _refused = self.people[who].receive(&packet);
            }
        }
    }

    fn run(&mut self, is_rough: bool) {
        let mut starts = 2 + self.below(3);
        for step in 0..60 {
            let who = self.below(2);
            match self.below(10) {
                choice if starts > 0 && (step == 0 || choice < 2) => {
                    starts -= 1;
                    self.start(who);
                }
                2 | 3 => self.approve(who),
                4 => self.write(who),
                _ => self.deliver(who, is_rough),
            }
            self.post();
        }
        for _ in 0..6 {
            self.calm_down();
            set_clock(now() + 2 * MINUTE);
            self.people.iter_mut().for_each(Person::tick);
        }
        (0..2).for_each(|who| self.write(who));
        self.calm_down();
    }

    fn calm_down(&mut self) {
        self.post();
        let is_asked = |person: &Person| !person.agent.pending_items().is_empty();
        while self.mail.iter().any(|it| !it.is_empty()) || self.people.iter().any(is_asked) {
            for who in 0..2 {
                self.deliver(who, false);
                self.approve(who);
            }
            self.post();
        }
    }
}

#[test]
fn any_first_contacts_in_any_order_end_in_one_bond_with_all_its_mail() {
    for seed in 0..seeds(120) {
        let mut schedule = Schedule::new(seed);
        schedule.run(seed % 2 == 1);
        for who in 0..2 {
            let (peer, person) = (schedule.people[1 - who].root(), &mut schedule.people[who]);
            assert_eq!(person.agent.contact(peer).unwrap().state, BondState::Active, "{seed}");
            assert_eq!(person.texts(), schedule.sent[1 - who], "{seed}");
            let is_harm = |event: &&Event| {
                use Event::*;
                matches!(event, BondEnded { .. } | Undelivered { .. } | Gap { .. } | Forked { .. })
            };
            assert_eq!(person.events.iter().find(is_harm), None, "{seed}");
            for &pairing in &schedule.pairings[who] {
                let outcome = person.agent.pairing_outcome(pairing);
                // The last verdict of a second pairing can be lost. It then waits, harmlessly.
                let may_wait = seed % 2 == 1 && outcome == Ok(None);
                assert!(outcome == Ok(Some(peer)) || may_wait, "{seed}: {outcome:?}");
            }
        }
    }
}
