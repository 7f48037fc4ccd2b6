//! Consent among three to 64 people, over every shape of bonds.

use fastrand::Rng;
use handfast::*;
use testkit::*;

/// The first person has proposed, and nothing has been delivered.
struct Group {
    people: Vec<Person>,
    context: String,
}

impl Group {
    fn new(count: usize, is_bonded: fn(usize, usize) -> bool) -> Self {
        let person = |number| Person { reloads: count < 9, ..Person::new(&format!("P{number}")) };
        let mut people: Vec<_> = (0..count).map(person).collect();
        for pair in (0..count).flat_map(|high| (0..high).map(move |low| [low, high])) {
            if is_bonded(pair[0], pair[1]) {
                let [one, other] = people.get_disjoint_mut(pair).unwrap();
                bond(one, other);
            }
        }
        let peers: Vec<_> = people[1..].iter().map(Person::root).collect();
        let context = people[0].proposes(&peers, &day(1));
        Self { people, context }
    }

    fn talk(&mut self) {
        assert_eq!(relay(&mut self.people.iter_mut().collect::<Vec<_>>()), []);
    }

    fn assert_all(&self, version: u64, state: AgreementState) {
        for person in &self.people {
            let status = person.agent.agreement(&self.context).unwrap();
            assert_eq!((status.version, status.state), (version, state));
        }
    }

    /// Everyone approves, the last only once all else is quiet.
    fn agree(&mut self, version: u64) {
        self.talk();
        let last = self.people.len() - 1;
        self.people[..last].iter_mut().for_each(Person::approve);
        self.talk();
        self.assert_all(version, AgreementState::Open);
        self.people[last].approve_with_root();
        self.talk();
        self.assert_all(version, AgreementState::Agreed);
        let record = |person: &Person| person.agent.export_record(&self.context, None).unwrap();
        assert_eq!(record(&self.people[last]).matches("\"name\":").count(), last + 1);
        assert!(self.people.iter().all(|person| record(person) == record(&self.people[0])));
        assert_eq!(self.people[last].standing(&self.context, version), Some(true));
    }

    fn agree_revise_and_withdraw(mut self) {
        self.agree(1);
        self.people[0].revises(&self.context, &day(2));
        self.agree(2);
        self.people.last_mut().unwrap().withdraws(&self.context);
        self.talk();
        self.assert_all(2, AgreementState::Contested);
        self.people.last_mut().unwrap().approve_with_root();
        self.talk();
        for person in &self.people {
            assert_eq!(person.agent.agreed_version(&self.context), Ok(None));
            assert_eq!([1, 2].map(|it| person.standing(&self.context, it)), [Some(false); 2]);
        }
    }
}

const STAR: fn(usize, usize) -> bool = |low, _| low == 0;
const CHAIN: fn(usize, usize) -> bool = |low, high| high == low + 1;
const DIAMOND: fn(usize, usize) -> bool = |low, high| low + high != 3;
const MESH: fn(usize, usize) -> bool = |_, _| true;

#[test]
fn three_agree_in_a_star_a_chain_and_a_mesh() {
    for shape in [STAR, CHAIN, MESH] {
        Group::new(3, shape).agree_revise_and_withdraw();
    }
}

#[test]
fn four_agree_in_a_diamond() {
    Group::new(4, DIAMOND).agree_revise_and_withdraw();
}

#[test]
fn sixty_four_agree_in_a_tree_with_shortcuts() {
    Group::new(64, |low, high| low == (high - 1) / 4 || (low, high) == (30, 63)).agree(1);
}

#[test]
#[ignore = "long: `make agreeing-long` runs it"]
fn sixty_four_agree_in_a_star_a_chain_and_a_mesh() {
    for shape in [STAR, CHAIN, MESH] {
        Group::new(64, shape).agree(1);
    }
}

#[test]
fn a_proposal_needs_two_to_64_different_people_and_a_bond() {
    let (mut alice, bob) = bonded();
    let stranger = |_| RootId::from(fresh::<SigningKey>().public_key());
    for (code, peers) in [
        (ErrorCode::INVALID_TERMS, vec![]),
        (ErrorCode::INVALID_TERMS, vec![bob.root(), alice.root()]),
        (ErrorCode::INVALID_TERMS, (0..63).map(stranger).chain([bob.root()]).collect()),
        (ErrorCode::UNKNOWN_PEER, vec![stranger(0)]),
    ] {
        alice.refuses(code, |agent, now| agent.propose(now, &peers, &day(1), by_code()));
    }
}

#[test]
fn a_withdrawal_goes_round_a_forwarder_that_holds_it_back() {
    let mut group = Group::new(3, MESH);
    group.agree(1);
    let [_, one, other] = &mut group.people[..] else { unreachable!() };
    one.withdraws(&group.context);
    talk(one, other);
    assert_eq!(other.standing(&group.context, 1), Some(false));
}

#[test]
fn everyone_ends_alike_whichever_way_round_a_diamond_is_faster() {
    for seed in 0..seeds(12) {
        let (mut group, mut random) = (Group::new(4, DIAMOND), Rng::with_seed(seed));
        let mut version = 1;
        for _ in 0..80 {
            let person = &mut group.people[random.usize(..4)];
            if let Some(Prompt { item, code, .. }) = person.prompts.pop() {
                let _ =
                    person.call(|agent, now| agent.approve(now, item, Proof::code(code.unwrap())));
            } else if random.u8(..20) == 0 {
                version += 1;
                group.people[0].revises(&group.context, &day(version));
            } else if !person.packets.is_empty() {
                let Packet { to, bytes } =
                    person.packets.remove(random.usize(..person.packets.len()));
                let Destination::Mailbox { address, .. } = to else { unreachable!() };
                let to = group.people.iter_mut().find(|it| *it.agent.chain().address() == address);
                // A repair may overtake the envelope that it repeats.
                let errors = to.unwrap().read_all(&[bytes]);
                assert!(errors.iter().all(|error| *error == ErrorCode::REPLAYED));
            }
        }
        relay(&mut Vec::from_iter(&mut group.people));
        let waiting = group.people.iter_mut().filter(|it| !it.agent.pending_items().is_empty());
        waiting.for_each(Person::approve);
        group.talk();
        group.assert_all(version, AgreementState::Agreed);
        for (person, earlier) in
            group.people.iter().flat_map(|it| (1..version).map(move |v| (it, v)))
        {
            assert_ne!(person.standing(&group.context, earlier), Some(true), "seed {seed}");
        }
    }
}

#[test]
fn proofs_reach_parties_who_are_not_the_signers_contacts() {
    let line = |low, high| high == low + 1;
    let ring = |low, high| high == low + 1 || (low, high) == (0, 3);
    let star = |low, _| low == 0;
    for shape in [line, ring, star] {
        let mut group = Group::new(4, shape);
        group.agree(1);
        for person in &mut group.people {
            person.confirms_all();
        }
        group.talk();
        let (roots, context) = (group.people.iter().map(Person::root).collect(), group.context);
        let expected = consent::ExpectedConsent { roots, context, ..Default::default() };
        for person in &mut group.people {
            let record = person.agent.export_record(&expected.context, None).unwrap();
            consent::verify_consent(now() + 3653 * DAY, &record, &expected).unwrap();
            assert_eq!(person.refusals(), [""; 0]);
        }
    }
}
