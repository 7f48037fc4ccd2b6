//! A peer made from the public layers, which sends any bytes that it likes on a real bond.

use handfast::consent::{Strength, Terms, sign_approval, sign_withdrawal};
use handfast::crypto::{Digest, Random};
use handfast::envelope::{Envelope, Mask};
use handfast::handshake::{Claim, Epoch, Host, Initiator, Profiles, Verdict};
use handfast::stream::{Acknowledgement, Extras, Frame, Payload, Position};
use handfast::*;

use crate::*;

pub struct Liar {
    pub host: Host,
    /// The stream content that it was sent.
    pub heard: Vec<Vec<u8>>,
    random: Random,
    epoch: Epoch,
    peer_mask: Mask,
    sent: Position,
    received: Position,
}

impl Liar {
    pub fn bonded_to(victim: &mut Person, proposal: Proposal) -> Self {
        let leaf = Person::new("Mallory").next_leaf("https://relay.example/mallory");
        Self::pair(leaf, victim, proposal)
    }

    /// The same liar's bond with someone else.
    pub fn also_bonded_to(&self, victim: &mut Person) -> Self {
        Self::pair((self.host.chain.clone(), self.host.key.clone()), victim, Proposal::default())
    }

    pub fn pair(
        (chain, key): (Chain, SigningKey),
        victim: &mut Person,
        proposal: Proposal,
    ) -> Self {
        let (mask, profiles) =
            (Mask::for_guests(chain.root()), Profiles::new(Options::default().profiles));
        let host = Host {
            chain,
            key,
            profiles: profiles.unwrap(),
            mask,
            reach: handfast::handshake::Reach::Public,
            commitment: None,
        };
        let mut random = Random::new(fresh(), &[]);

        let code = victim.does(|agent, now| agent.offer_code(now, None));
        if proposal.scope.starts_with("handfast:approver") {
            let pairing = victim.agent.pairings()[0].id;
            victim.does(|agent, now| agent.expect_approver(now, &[pairing]));
        }
        let (initiator, hello) = Initiator::by_code(&mut random, &code);
        victim.receive(&hello).unwrap();
        let reply = initiator.open(&victim.packet()).unwrap().verify(now(), &host, None).unwrap();
        let (session, finish) = reply.finish(&host, proposal);
        victim.receive(&finish).unwrap();
        match victim.prompts.last().and_then(|prompt| prompt.code.as_ref()) {
            Some(_) => victim.approve(),
            None => victim.approve_with_root(),
        }
        let keys = session.verdict_keys();
        let Ok(Verdict::Ok(Claim { mask: peer_mask, .. })) = keys.open(&victim.packet()) else {
            panic!("no bond_ok")
        };
        victim
            .receive(&keys.seal(&mut random, &Verdict::Ok(Claim::new(host.mask.clone()))))
            .unwrap();

        let (heard, sent, received) = Default::default();
        Self { host, heard, random, epoch: session.epoch(), peer_mask, sent, received }
    }

    pub fn root(&self) -> RootId {
        self.host.chain.root()
    }

    /// Sends stream content, and gives the name of the error if the victim refuses it.
    pub fn tries(&mut self, victim: &mut Person, content: &[u8]) -> Option<String> {
        self.listen(victim);
        let link = u64::from(self.sent.count + 1).to_be_bytes();
        let message = Payload::Message { after: self.sent, link };
        let packet = self.seal(victim, self.received, &message, content);
        self.sent = self.sent.then(link);
        victim.events.clear();
        victim.receive(&packet).unwrap();
        self.listen(victim);
        victim.events.iter().find_map(|event| match event {
            Event::Refused { error, .. } => Some(error.clone()),
            _ => None,
        })
    }

    /// An envelope with any frame, which acknowledges `received`.
    pub fn seal(
        &mut self,
        victim: &Person,
        received: Position,
        payload: &Payload,
        content: &[u8],
    ) -> Vec<u8> {
        self.seal_with(victim, received, &Extras::default(), payload, content)
    }

    pub fn seal_with(
        &mut self,
        victim: &Person,
        received: Position,
        extras: &Extras<'_>,
        payload: &Payload,
        content: &[u8],
    ) -> Vec<u8> {
        let mut head = Vec::new();
        let acknowledgement = Acknowledgement { received, ..Default::default() };
        Frame::write_head(&acknowledgement, extras, payload, &mut head);
        let (chain, parts) = (victim.agent.chain(), [&head, content]);
        self.epoch.sealer.seal(&mut self.random, &self.peer_mask, chain.address(), &parts).unwrap()
    }

    #[track_caller]
    pub fn says(&mut self, victim: &mut Person, content: &[u8]) {
        assert_eq!(self.tries(victim, content), None);
    }

    /// The content is refused with exactly this code, and nothing else comes of it.
    #[track_caller]
    pub fn fails(&mut self, victim: &mut Person, code: ErrorCode, content: &[u8]) {
        self.listen(victim);
        let view = |liar: &Self, victim: &Person| {
            let negotiations = victim.agent.negotiations().into_iter().map(|id| victim.status(id));
            let tables = (negotiations.collect::<Vec<_>>(), victim.agent.agreements());
            (tables, victim.agent.pending_items(), victim.log(), liar.heard.len())
        };
        let before = view(self, victim);
        assert_eq!(self.tries(victim, content), Some(code.name()));
        assert_eq!(view(self, victim), before);
    }

    pub fn approval(&self, terms: &Terms, content: &Json) -> Vec<u8> {
        statement(&sign_approval(now(), &self.host.chain, &self.host.key, terms, content).unwrap())
    }

    pub fn withdrawal(&self, context: &str, version: u64) -> Vec<u8> {
        let Host { chain, key, .. } = &self.host;
        statement(&sign_withdrawal(now(), chain, key, context, version).unwrap())
    }

    /// Reads the envelopes that are for it, and answers no handshake.
    pub fn listen(&mut self, victim: &mut Person) {
        let address = self.host.chain.address();
        let is_mine = |packet: &mut Packet| matches!(&packet.to, Destination::Mailbox { address: to, .. } if to == address);
        for packet in victim.packets.extract_if(.., is_mine) {
            let Ok(envelope) = Envelope::read(&self.host.mask, &packet.bytes) else { continue };
            if envelope.handle() != self.epoch.opener.handle() {
                continue;
            }
            let (plain, opened) = self.epoch.opener.open(address, &envelope).unwrap();
            self.epoch.opener.accept(opened);
            let frame = Frame::read(&plain).unwrap();
            if let Payload::Message { after, link } = frame.payload {
                self.received = after.then(link);
                self.heard.push(frame.content.to_vec());
            }
        }
    }
}

/// The moves of one negotiation, as `spec/negotiation.md` lays them out.
#[derive(Clone, Copy)]
pub struct Moves(pub NegotiationId);

impl Moves {
    pub fn open(self, brief: &Brief) -> Vec<u8> {
        let texts = [&brief.goal, &brief.criteria, &brief.discretion].map(|it| text(it)).concat();
        let budget = allowance(brief.turns, brief.deadline);
        self.of(7, &[&texts, &budget, &[demand(brief.root_required, brief.least)]])
    }

    pub fn join(self) -> Vec<u8> {
        self.of(1, &[])
    }

    pub fn propose(self, follows: u32, content: &str) -> Vec<u8> {
        self.of(2, &[&follows.to_be_bytes(), &text(content)])
    }

    pub fn accept(self, version: u32, content: &Json) -> Vec<u8> {
        self.of(3, &[&version.to_be_bytes(), content.digest().as_bytes()])
    }

    pub fn done(self, version: u32) -> Vec<u8> {
        self.of(4, &[&version.to_be_bytes()])
    }

    pub fn raise(self, turns: u32, deadline: Timestamp) -> Vec<u8> {
        self.of(5, &[&allowance(turns, deadline)])
    }

    pub fn close(self, reason: u8) -> Vec<u8> {
        self.of(6, &[&[reason]])
    }

    fn of(self, tag: u8, fields: &[&[u8]]) -> Vec<u8> {
        [&[5], &self.0.as_bytes()[..], &[tag], &fields.concat()].concat()
    }
}

/// Version 1 of an agreement among `roots`, as `spec/agreement.md` derives its context.
pub fn terms(salt: u8, roots: &[RootId]) -> Terms {
    let mut roots = roots.to_vec();
    roots.sort_unstable();
    let hash = Digest::of(&[&b"handfast/1 context"[..], &[salt; 16], &keys(&roots)].concat());
    let context = format!("agreement/{}{}", hex::encode([salt; 16]), &hash.to_string()[..32]);
    Terms { context, kind: "plan".into(), version: 1, roots, root_required: false, least: None }
}

pub fn proposal(terms: &Terms, content: &Json, told: u64) -> Vec<u8> {
    let Terms { context, kind, version, roots, root_required, least } = terms;
    let names = [text(context), text(kind), version.to_be_bytes().into()].concat();
    let roots = [&(roots.len() as u32).to_be_bytes()[..], &keys(roots)].concat();
    let rest =
        [vec![demand(*root_required, *least)], text(content.as_str()), told.to_be_bytes().into()];
    [vec![4, 0], names, roots, rest.concat()].concat()
}

pub fn statement(signed: &str) -> Vec<u8> {
    [vec![4, 1], text(signed)].concat()
}

fn keys(roots: &[RootId]) -> Vec<u8> {
    roots.iter().flat_map(|root| *root.as_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat()
}

fn allowance(turns: u32, deadline: Timestamp) -> Vec<u8> {
    [&turns.to_be_bytes()[..], &deadline.as_millis().to_be_bytes()].concat()
}

fn demand(root_required: bool, least: Option<Strength>) -> u8 {
    if root_required { 1 } else { 2 * u8::from(least == Some(Strength::Person)) }
}

/// Whether this stream content is an approval or a withdrawal.
pub fn is_statement(content: &[u8]) -> bool {
    content.starts_with(&[4, 1])
}
