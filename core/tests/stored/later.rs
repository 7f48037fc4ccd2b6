//! The kinds of record that came after the first release. Dana holds most of them.

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::driver::{Driver, DriverOptions};
use handfast::relay::mailbox_address;
use handfast::*;
use testkit::server::{Server, URL};
use testkit::*;

use super::bonds::check_mail_flows;
use super::fixture::{Draft, Fixture, carry_on, newcomer, secret};
use crate::agreements::archive::crowd_out;
use crate::approvers::{Key, Phone};

/// Dana, her contact, her approver, one whom she has revoked, and the first release's Bob just
/// after he has upgraded.
pub const PEOPLE: [&str; 5] = ["Dana", "Frank", "Tablet", "Gina", "Bob-upgraded"];

pub struct Scene {
    dana: Person,
    frank: Person,
    tablet: Phone,
    gina: Person,
}

impl Scene {
    /// All that needs time to pass before the fixture ends.
    pub fn begin(draft: &mut Draft) -> Self {
        let [mut dana, mut frank, device, mut gina] = [0, 1, 2, 3].map(|it| newcomer(PEOPLE[it]));
        let phrase = RecoveryPhrase::new(secret("Dana", "phrase"));
        let commitment = dana.wallet.commitment(&phrase, None).unwrap();
        dana.does(|agent, now| agent.add_commitment(now, commitment));
        let address = mailbox_address(URL, dana.root()).unwrap();
        wait(SECOND);
        let (chain, key) = dana.next_leaf(address.as_str());
        dana.does(|agent, now| agent.renew(now, chain, key));
        bond(&mut dana, &mut frank);
        bond(&mut dana, &mut gina);
        dana.does(|agent, now| agent.name_contact(now, frank.root(), "My plumber"));
        dana.approve();

        let context = dana.proposes(&[frank.root()], &day(1));
        talk(&mut dana, &mut frank);
        [&mut dana, &mut frank].into_iter().for_each(Person::approve);
        talk(&mut dana, &mut frank);
        for person in [&mut dana, &mut frank] {
            person.confirms_all();
        }
        talk(&mut dana, &mut frank);
        draft.note("archived", &context);
        crowd_out(&mut dana);
        let crowd = dana
            .agent
            .contacts()
            .into_iter()
            .find(|it| it.name.as_bytes() == b"Other")
            .unwrap()
            .peer;
        dana.does(|agent, now| agent.delete_history(now, Some(crowd)));
        dana.approve();

        let lost = Phone::linked(&mut dana, "Lost", Key::es256()).id();
        dana.does(|agent, now| agent.remove_approver(now, lost));
        dana.approve_with_root();
        let mut tablet = Phone { device, key: Key::Plain(secret("Tablet", "approver")) };
        tablet.knock(&mut dana);
        dana.approve_with_root();
        relay(&mut [&mut dana, &mut frank, &mut tablet.device, &mut gina]);
        Self { dana, frank, tablet, gina }
    }

    /// Leaves a question on the tablet, a letter for the archive, a checkpoint to confirm, a file
    /// at the relay, a request for a service, and a farewell and a rollover that nobody has heard.
    pub fn end(self, draft: &mut Draft) {
        let Self { mut dana, mut frank, mut tablet, mut gina } = self;
        let peers = [dana.root()];
        let asked = frank.does(|it, now| it.propose(now, &peers, &day(2), Default::default()));
        draft.note("asked", asked);
        frank.approve_with_root();
        frank.withdraws(&draft.noted("archived"));
        relay(&mut [&mut dana, &mut frank, &mut tablet.device]);
        dana.does(|agent, now| agent.audit_checkpoint(now));
        dana.does(Agent::begin_confirmation);

        let mut writer = FileWriter::new(fresh());
        let part = [writer.push(b"a quote").unwrap(), writer.finish().unwrap()].concat().remove(0);
        draft.bytes("part", &part);
        dana.does(|it, now| it.send_file(now, frank.root(), &writer, "quote", Default::default()));
        relay(&mut [&mut dana, &mut frank]);
        frank.does(|agent, now| agent.want_file(now, peers[0], writer.id(), 0));
        relay(&mut [&mut dana, &mut frank]);
        frank.does(|agent, now| agent.share(now, peers[0], "diary", Default::default()));
        frank.approve();
        call_diary(&mut dana, &mut frank);
        dana.does(|agent, now| agent.revoke(now, gina.root()));
        upload(&mut dana, frank.root(), &part);
        gina.send(&dana, "rolls over");

        let first = Fixture::all().remove(0);
        let people = [dana, frank, tablet.device, gina, first.open("Bob")];
        for (name, person) in PEOPLE.into_iter().zip(people) {
            draft.store(name, &person.store);
        }
    }
}

/// Frank has no driver, so the request waits in his store.
fn call_diary(dana: &mut Person, frank: &mut Person) {
    let mut driver = Driver::new(&dana.agent, DriverOptions::default()).unwrap();
    driver.ask_for_services(now(), frank.root(), None).unwrap();
    driver.prepare(now(), &mut dana.agent).unwrap();
    dana.commit();
    relay(&mut [dana, frank]);
}

/// Runs a driver whose part reaches its relay, and whose message to `peer` does not.
fn upload(dana: &mut Person, peer: RootId, part: &[u8]) {
    let mut driver = Driver::new(&dana.agent, DriverOptions::default()).unwrap();
    driver.send(peer, b"never left", SendOptions::default()).unwrap();
    let mut server = Server::new();
    for _ in 0..4 {
        let batch = driver.prepare(now(), &mut dana.agent).unwrap();
        batch.into_iter().for_each(|batch| dana.store.write(&batch).unwrap());
        for mut request in driver.confirm(now(), &mut dana.agent).unwrap().requests {
            if request.part.is_some() {
                request.http.body = part.into();
            } else if request.http.url.ends_with("/packets") {
                continue;
            }
            let response = server.respond(&request.http);
            driver.respond(now(), request.id, response.status, &response.body, None, None);
        }
    }
}

/// As `carry_on`, in the fixtures that have these people.
fn later(test: impl Fn(&Fixture, [Person; 5])) {
    carry_on(|fixture, _| {
        if fixture.has("Dana") {
            test(fixture, PEOPLE.map(|name| fixture.open(name)));
        }
    });
}

#[test]
fn what_was_not_heard_arrives_and_names_and_files_are_kept() {
    later(|fixture, [mut dana, mut frank, _, mut gina, _]| {
        assert_eq!(dana.agent.given_name(frank.root()).as_deref(), Some("My plumber"));
        live(&mut [&mut dana, &mut frank, &mut gina], MINUTE);
        assert_eq!(frank.texts(), ["never left"]);
        assert_eq!(frank.agent.shares()[0].service, "diary");
        assert_eq!(gina.state_with(&dana), Ok(BondState::Closed));
        check_mail_flows(&mut dana, &mut frank);

        let file = frank.agent.files().remove(0);
        let mut reader = frank.agent.open_file(file.peer, file.id).unwrap();
        assert_eq!(reader.push(&fixture.bytes("part")).unwrap(), b"a quote");
        assert_eq!(dana.agent.parts_to_carry()[0].file, file.id);
    });
}

#[test]
fn the_archive_takes_its_letter_and_what_was_confirmed_stays_so() {
    later(|fixture, [mut dana, frank, ..]| {
        let context = fixture.note::<String>("archived");
        assert_eq!(dana.agent.agreement(&context).unwrap().withdrawn, [frank.root()]);
        let record = dana.agent.export_record(&context, None).unwrap();
        let roots = vec![dana.root(), frank.root()];
        let expected = ExpectedConsent { roots, context, ..Default::default() };
        verify_consent(now() + 3650 * DAY, &record, &expected).unwrap();

        assert!(dana.agent.confirmation_due());
        dana.confirms_all();
        assert!(!dana.agent.confirmation_due());
    });
}

#[test]
fn the_approver_answers_and_the_phrase_brings_dana_back() {
    later(|fixture, [mut dana, mut frank, device, ..]| {
        let mut tablet = Phone { device, key: Key::Plain(secret("Tablet", "approver")) };
        tablet.approve();
        live(&mut [&mut dana, &mut frank, &mut tablet.device], MINUTE);
        let status = frank.agent.agreement(&fixture.note::<String>("asked")).unwrap();
        assert_eq!(status.state, AgreementState::Agreed);
        assert!(!frank.agent.retirements().is_empty());

        let mut again =
            crate::recovery::come_back("Dana2", &RecoveryPhrase::new(secret("Dana", "phrase")));
        crate::recovery::pair_with(&mut frank, &mut again);
        assert!(
            frank.events.contains(&Event::Recovered { peer: again.root(), former: dana.root() })
        );
    });
}

#[test]
fn a_store_that_was_upgraded_goes_on_with_a_contact_who_upgrades_later() {
    later(|_, [.., mut bob]| {
        let mut alice = Fixture::all().remove(0).open("Alice");
        live(&mut [&mut alice, &mut bob], MINUTE);
        assert_eq!(bob.texts(), ["first", "second"]);
    });
}
