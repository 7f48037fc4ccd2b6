//! Approvers, as in `spec/approvers.md`, and the phone that these tests share.

mod answering;
mod assertions;
mod carrying;
mod linking;
mod removing;

use base64ct::{Base64UrlUnpadded, Encoding};
use handfast::approver::{ApproverKey, approver_key, passkey_signature};
use handfast::consent::{Consent, ExpectedConsent, verify_consent};
use handfast::crypto::Digest;
use handfast::*;
use p256::ecdsa::signature::Signer;
use serde_json::json;
use testkit::*;

pub const ORIGIN: &str = "https://wallet.example";
pub const RP_ID: &str = "wallet.example";

#[derive(Clone)]
pub enum Key {
    Plain(SigningKey),
    Ed25519Passkey(SigningKey),
    Es256Passkey(p256::ecdsa::SigningKey),
}

/// What a browser and an authenticator put in an assertion.
#[derive(Clone, Copy)]
pub struct Ceremony {
    pub kind: &'static str,
    pub origin: &'static str,
    pub rp_id: &'static str,
    pub is_framed: bool,
    pub flags: u8,
}

pub const HONEST: Ceremony =
    Ceremony { kind: "webauthn.get", origin: ORIGIN, rp_id: RP_ID, is_framed: false, flags: 0x05 };

impl Key {
    pub fn es256() -> Self {
        Self::Es256Passkey(p256::ecdsa::SigningKey::from_slice(&fresh::<[u8; 32]>()).unwrap())
    }

    pub fn each() -> [Self; 3] {
        [Self::Plain(fresh()), Self::Ed25519Passkey(fresh()), Self::es256()]
    }

    pub fn public(&self, name: &str) -> ApproverKey {
        let bytes = match self {
            Self::Plain(key) | Self::Ed25519Passkey(key) => key.public_key().as_bytes().to_vec(),
            Self::Es256Passkey(key) => key.verifying_key().to_sec1_point(false).as_bytes().to_vec(),
        };
        let [origin, rp_id] =
            [ORIGIN, RP_ID].map(|it| Some(it).filter(|_| !matches!(self, Self::Plain(_))));
        approver_key(name, &bytes, origin, rp_id).unwrap()
    }

    pub fn sign(&self, question: &ApproverQuestion) -> Vec<u8> {
        match self {
            Self::Plain(key) => key.sign(&question.to_sign).into(),
            _ => self.assert(&question.challenge, HONEST),
        }
    }

    pub fn assert(&self, challenge: &[u8], ceremony: Ceremony) -> Vec<u8> {
        let Ceremony { kind, origin, rp_id, is_framed, flags } = ceremony;
        let challenge = Base64UrlUnpadded::encode_string(challenge);
        let client = json!({"type": kind, "challenge": challenge, "origin": origin, "crossOrigin": is_framed});
        let client = client.to_string().into_bytes();
        let authenticator =
            [Digest::of(rp_id.as_bytes()).as_bytes(), &[flags, 0, 0, 0, 0][..]].concat();
        let signed = [&authenticator[..], Digest::of(&client).as_bytes()].concat();
        let raw = match self {
            Self::Plain(key) | Self::Ed25519Passkey(key) => key.sign(&signed).to_vec(),
            Self::Es256Passkey(key) => {
                Signer::<p256::ecdsa::Signature>::sign(key, &signed).to_der().as_bytes().to_vec()
            }
        };
        passkey_signature(&authenticator, &client, &raw)
    }
}

pub struct Phone {
    pub device: Person,
    pub key: Key,
}

impl Phone {
    pub fn new(name: &str, key: Key) -> Self {
        Self { device: Person::new(name), key }
    }

    /// Follows the person's invite, up to the root's prompt.
    pub fn knock(&mut self, person: &mut Person) {
        let invite = person.invite(1);
        person.does(|agent, now| agent.expect_approver(now, &[invite.id.into()]));
        let key = self.key.public(self.device.agent.chain().name().as_str());
        self.device.does(|agent, now| agent.link_as_approver(now, &invite.link, None, &key));
        talk(person, &mut self.device);
        self.device.approve();
    }

    pub fn linked(person: &mut Person, name: &str, key: Key) -> Self {
        let mut phone = Self::new(name, key);
        phone.knock(person);
        person.approve_with_root();
        talk(person, &mut phone.device);
        person.events.clear();
        phone
    }

    pub fn id(&self) -> Digest {
        self.device.agent.approver_links()[0].certificate.id
    }

    pub fn questions(&self) -> Vec<ApproverQuestion> {
        self.device.agent.approver_questions()
    }

    #[track_caller]
    pub fn question(&self) -> ApproverQuestion {
        self.questions().pop().expect("a question")
    }

    /// Says yes to the latest question.
    #[track_caller]
    pub fn approve(&mut self) {
        let it = self.question();
        let signature = self.key.sign(&it);
        self.device
            .does(|agent, now| agent.answer_question(now, it.person, it.item, Some(&signature)));
    }
}

/// Alice, with a phone, and her contact Bob.
pub struct Scene {
    pub alice: Person,
    pub bob: Person,
    pub phone: Phone,
}

impl Scene {
    pub fn new(key: Key) -> Self {
        let (mut alice, bob) = bonded();
        let phone = Phone::linked(&mut alice, "Phone", key);
        Self { alice, bob, phone }
    }

    pub fn talk(&mut self) {
        relay(&mut [&mut self.alice, &mut self.bob, &mut self.phone.device]);
    }

    pub fn live(&mut self, span: std::time::Duration) {
        live(&mut [&mut self.alice, &mut self.bob, &mut self.phone.device], span);
    }

    /// Bob proposes, and the question reaches the phone.
    pub fn ask(&mut self, options: AgreementOptions) -> String {
        let peers = [self.alice.root()];
        let context = self.bob.does(|agent, now| agent.propose(now, &peers, &day(1), options));
        self.talk();
        context
    }

    /// Bob approves with his root, and Alice on her phone.
    pub fn agree(&mut self) -> String {
        let context = self.ask(AgreementOptions::default());
        self.bob.approve_with_root();
        self.phone.approve();
        self.talk();
        context
    }

    pub fn expecting(&self, context: &str) -> ExpectedConsent {
        let roots = vec![self.alice.root(), self.bob.root()];
        ExpectedConsent { roots, context: context.into(), ..Default::default() }
    }

    /// Bob's record, judged with the lists that he knows.
    pub fn verify(&self, context: &str) -> Result<Consent> {
        let expected = ExpectedConsent {
            retirements: self.bob.agent.retirements(),
            ..self.expecting(context)
        };
        verify_consent(now(), &self.bob.agent.export_record(context, None)?, &expected)
    }

    /// Alice removes the phone, and her root signs the list.
    pub fn remove_phone(&mut self) {
        let id = self.phone.id();
        self.alice.does(|agent, now| agent.remove_approver(now, id));
        self.alice.approve_with_root();
        self.talk();
    }
}
