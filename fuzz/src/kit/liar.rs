//! A peer made from the public layers, which seals any frame on a real bond.

use handfast::crypto::Random;
use handfast::envelope::{Envelope, Mask};
use handfast::handshake::{
    Claim, CodeHello, Epoch, Host, Initiator, Profiles, Reach, Session, Verdict,
};
use handfast::stream::{Acknowledgement, Extras, Frame, Payload, Position};
use handfast::{Address, Options, Proposal};

use super::party::Party;
use super::people::{APPROVER, NOW, Person, approver};

/// What the liar knows from pairing. Each run starts the epoch afresh from it.
pub struct Bond {
    pub person: &'static Person,
    session: Session,
    victim_mask: Mask,
}

pub struct Liar {
    bond: &'static Bond,
    epoch: Epoch,
    random: Random,
    pub sent: Position,
    pub received: Position,
}

impl Bond {
    /// The liar types the victim's code. With `proposal` from [`as_device`], it links as an approver.
    pub fn new(person: &'static Person, victim: &mut Party, proposal: Proposal) -> Self {
        let (host, mut random) = host_of(person);
        let code = victim.call(|agent, now| agent.offer_code(now, None)).unwrap();
        if proposal == as_device() {
            let pairing = victim.agent.pairings().pop().unwrap().id;
            victim.call(|agent, now| agent.expect_approver(now, &[pairing])).unwrap();
        }
        let (initiator, hello) = Initiator::by_code(&mut random, &code);
        victim.receive(&hello).unwrap();
        let reply = initiator.open(&answer(victim)).and_then(|it| it.verify(NOW, &host, None));
        let (session, finish) = reply.unwrap().finish(&host, proposal);
        victim.receive(&finish).unwrap();
        Self::approved(person, victim, session)
    }

    /// The victim is a device, and types the liar's code to become their approver.
    pub fn with_device(person: &'static Person, victim: &mut Party) -> Self {
        let (host, mut random) = host_of(person);
        let code = Party::new(person).call(|agent, now| agent.offer_code(now, None)).unwrap();
        let typed = code.to_string();
        victim.call(|it, now| it.link_as_approver(now, &typed, None, &approver())).unwrap();
        let hello = answer(victim);
        let (responder, reply) =
            CodeHello::read(&hello).and_then(|it| it.answer(&mut random, &host, &code)).unwrap();
        victim.receive(&reply).unwrap();
        let session = responder.finish(NOW, &host, None, &answer(victim)).unwrap();
        Self::approved(person, victim, session)
    }

    fn approved(person: &'static Person, victim: &mut Party, session: Session) -> Self {
        let ((host, mut random), verdicts) = (host_of(person), session.verdict_keys());
        victim.approve_all();
        let Ok(Verdict::Ok(Claim { mask: victim_mask, .. })) = verdicts.open(&answer(victim))
        else {
            panic!("declined")
        };
        victim.receive(&verdicts.seal(&mut random, &Verdict::Ok(Claim::new(host.mask)))).unwrap();
        Self { person, session, victim_mask }
    }
}

pub fn as_device() -> Proposal {
    let note = format!(r#"{{"key":"{}","name":"Phone"}}"#, APPROVER.public_key());
    Proposal { scope: "handfast:approver/1".into(), note, single_negotiation: false }
}

fn host_of(person: &Person) -> (Host, Random) {
    let host = Host {
        chain: person.leaf.chain.clone(),
        key: person.leaf.key.clone(),
        profiles: Profiles::new(Options::default().profiles).unwrap(),
        mask: Mask::for_guests(person.root),
        reach: Reach::Public,
        commitment: None,
    };
    (host, Random::new((*person.root.as_bytes()).into(), b"liar"))
}

fn answer(victim: &mut Party) -> Vec<u8> {
    victim.packets.pop().unwrap().bytes
}

impl Liar {
    pub fn new(bond: &'static Bond) -> Self {
        let (epoch, random) = (bond.session.epoch(), Random::new([0; 32].into(), &[]));
        Self { bond, epoch, random, sent: Position::default(), received: Position::default() }
    }

    /// The frame that carries `content` in its turn, and acknowledges all that was heard.
    pub fn next_frame(&mut self, content: &[u8]) -> Vec<u8> {
        let (after, link) = (self.sent, [self.sent.count as u8; 8]);
        self.sent = after.then(link);
        [&self.head(&Payload::Message { after, link }), content].concat()
    }

    pub fn head(&self, payload: &Payload) -> Vec<u8> {
        self.head_with(&Extras::default(), payload)
    }

    pub fn head_with(&self, extras: &Extras<'_>, payload: &Payload) -> Vec<u8> {
        let (received, mut head) = (self.received, Vec::new());
        Frame::write_head(
            &Acknowledgement { received, ..Default::default() },
            extras,
            payload,
            &mut head,
        );
        head
    }

    pub fn seal(&mut self, to: &Address, frame: &[u8]) -> Vec<u8> {
        self.epoch.sealer.seal(&mut self.random, &self.bond.victim_mask, to, &[frame]).unwrap()
    }

    /// Takes the victim's packets, and gives the new content in those that are for this liar.
    pub fn listen(&mut self, victim: &mut Party) -> Vec<Vec<u8>> {
        let Person { root, leaf, .. } = self.bond.person;
        let (mask, opener, mut heard) =
            (Mask::for_guests(*root), &mut self.epoch.opener, Vec::new());
        for packet in victim.packets.drain(..) {
            let envelope = Envelope::read(&mask, &packet.bytes).ok();
            let Some(envelope) = envelope.filter(|it| it.handle() == opener.handle()) else {
                continue;
            };
            let (plain, opened) = opener.open(leaf.chain.address(), &envelope).unwrap();
            opener.accept(opened);
            let frame = Frame::read(&plain).unwrap();
            if let Payload::Message { after, link } = frame.payload
                && after.count >= self.received.count
            {
                self.received = after.then(link);
                heard.push(frame.content.to_vec());
            }
        }
        heard
    }
}
