//! A device's side of its links: the questions that it holds, and their answers.

use std::fmt;

use super::{Asked, LinkMessage, MAX_QUESTIONS, Named};
use crate::approver::{ApproverCertificate, Certified};
use crate::bond::{Bonds, Layer};
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::gate::ItemId;
use crate::identity::RootId;
use crate::store::{Kind, RecordKey};
use crate::text::Untrusted;
use crate::time::Timestamp;
use crate::wallet::{Names, Question, Request, changes_since};
use crate::wire::{Codec, codec};

/// A person for whom this device approves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApproverLink {
    /// Who.
    pub person: RootId,
    /// What they call themselves.
    pub name: Untrusted,
    /// Their root's certificate of this device's key.
    pub certificate: ApproverCertificate,
    /// Whether questions still come. If not, the approver was removed or the link was ended.
    pub is_open: bool,
}

/// A question that has reached a device, in words that the device made from what it would sign.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApproverQuestion {
    /// Whose agent asks it.
    pub person: RootId,
    /// What to pass to `answer_question`.
    pub item: ItemId,
    /// Whom it concerns.
    pub peer: Option<RootId>,
    /// What the person calls them, safe to show. It is empty if their agent knows no name.
    pub asker: String,
    /// The question, safe to show as plain text. Its first line can serve as a title.
    pub text: String,
    /// For a revision, how it differs from earlier versions, safe to show. Otherwise it is empty.
    pub changes: String,
    /// The bytes for a plain key to sign with Ed25519, if the person agrees.
    pub to_sign: Vec<u8>,
    /// The challenge for a passkey instead.
    pub challenge: Vec<u8>,
    /// Whether only the root can approve it. The device can still decline.
    pub needs_root: bool,
    /// When the thing that it asks about ends. If that has no end, the start of the year 9999.
    pub expires_at: Timestamp,
    /// Whether an answer is on its way. The question goes once the agent has taken that.
    pub is_answered: bool,
    /// Why the agent did not take the last answer.
    pub refusal: Option<ErrorCode>,
}

#[derive(Default)]
pub(crate) struct Device {
    serving: Vec<Certified>,
    /// In the order of their numbers.
    questions: Vec<Held>,
}

struct Held {
    person: RootId,
    number: u64,
    asked: Asked,
    is_answered: bool,
    refusal: Option<ErrorCode>,
}

codec!(Held { person, number, asked, is_answered, refusal });

impl Device {
    pub fn load(&mut self, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key.kind == Kind::Serving {
            return Codec::from_wire(plain).map(|serving| self.serving = serving);
        }
        Held::from_wire(plain).map(|held| self.insert(held))
    }

    pub fn links(&self, bonds: &Bonds) -> Vec<ApproverLink> {
        let link = |Certified { certificate, .. }: &Certified| {
            let (person, certificate) = (certificate.root, certificate.clone());
            let bond = bonds.get(person).ok()?;
            let (name, is_open) = (Untrusted::new(bond.name().into()), bond.is_open());
            Some(ApproverLink { person, name, certificate, is_open })
        };
        self.serving.iter().filter_map(link).collect()
    }

    pub fn questions(&self) -> Vec<ApproverQuestion> {
        self.questions.iter().filter_map(|held| self.show(held).ok()).collect()
    }

    pub fn serves(&self, person: RootId) -> bool {
        self.certified(person).is_ok()
    }

    pub fn answer(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        (person, item): (RootId, ItemId),
        signature: Option<&[u8]>,
    ) -> Result<()> {
        let held = self.questions.iter().find(|held| held.is(person, item));
        let question = self.show(held.ok_or(ErrorCode::UNKNOWN_ITEM)?)?;
        if let Some(signature) = signature {
            ensure(!question.needs_root, ErrorCode::ROOT_REQUIRED)?;
            self.certified(person)?.certificate.key.verify(&question.to_sign, signature)?;
        }
        let answer = LinkMessage::Answer { item, signature: signature.map(Vec::from) };
        bonds.tell(engine, person, Layer::Link, &answer);
        self.mark(engine, (person, item), None);
        Ok(())
    }

    pub fn take(
        &mut self,
        engine: &mut Engine,
        person: RootId,
        message: LinkMessage,
    ) -> Result<()> {
        match message {
            LinkMessage::Welcome(certified) => {
                let ApproverCertificate { root, device, .. } = certified.certificate;
                ensure((root, device) == (person, engine.root()), ErrorCode::WRONG_ROOT)?;
                self.serving.retain(|earlier| earlier.certificate.root != person);
                self.serving.push(certified);
                engine.save(Kind::Serving.only(), &self.serving);
                self.drop(engine, person, None);
            }
            _ if !self.serves(person) => return Err(ErrorCode::NOT_PERMITTED.into()),
            LinkMessage::Asked(asked) => self.hold(engine, person, asked)?,
            LinkMessage::Closed { item } => self.drop(engine, person, Some(item)),
            LinkMessage::Refused { item, error } => self.mark(engine, (person, item), Some(error)),
            _ => return Err(ErrorCode::NOT_PERMITTED.into()),
        }
        Ok(())
    }

    /// Drops one of this person's questions, or all.
    pub fn drop(&mut self, engine: &mut Engine, person: RootId, item: Option<ItemId>) {
        let is_gone = |held: &mut Held| held.is(person, item.unwrap_or(held.asked.item));
        self.questions.extract_if(.., is_gone).for_each(|held| engine.delete(held.key()));
        engine.announce(Event::ApprovalsChanged);
    }

    fn hold(&mut self, engine: &mut Engine, person: RootId, asked: Asked) -> Result<()> {
        let (item, number) = (asked.item, self.questions.last().map_or(0, |last| last.number + 1));
        let mut held = Held { person, number, asked, is_answered: false, refusal: None };
        self.show(&held)?;
        if let Some(place) = self.questions.iter().position(|it| it.is(person, item)) {
            let earlier = self.questions.remove(place);
            held.number = earlier.number;
            held.is_answered = earlier.is_answered && earlier.asked.request == held.asked.request;
        } else if self.questions.iter().filter(|it| it.person == person).count() >= MAX_QUESTIONS {
            return Err(ErrorCode::TABLE_FULL.over(MAX_QUESTIONS));
        }
        held.save(engine);
        self.insert(held);
        Ok(())
    }

    /// Notes an answer that has left, or its refusal.
    fn mark(
        &mut self,
        engine: &mut Engine,
        (person, item): (RootId, ItemId),
        refusal: Option<ErrorCode>,
    ) {
        match self.questions.iter_mut().find(|held| held.is(person, item)) {
            Some(held) => {
                (held.is_answered, held.refusal) = (refusal.is_none(), refusal);
                held.save(engine);
            }
            None => engine.announce(Event::ApprovalsChanged),
        }
    }

    fn insert(&mut self, held: Held) {
        self.questions.insert(self.questions.partition_point(|it| it.number < held.number), held);
    }

    fn certified(&self, person: RootId) -> Result<&Certified> {
        let certified = self.serving.iter().find(|it| it.certificate.root == person);
        Ok(certified.ok_or(ErrorCode::UNKNOWN_PEER)?)
    }

    /// Refuses whatever a wallet would, and whatever only a root may sign.
    fn show(&self, held: &Held) -> Result<ApproverQuestion> {
        let &Held { person, ref asked, is_answered, refusal, .. } = held;
        let &Asked { item, peer, expires_at, needs_root, .. } = asked;
        let request = Request::parse(&asked.request)?;
        ensure(request.root() == person, ErrorCode::WRONG_ROOT)?;
        let (changes, demands_root) = match &request {
            Request::Gate { question: Question::Consent { terms, content, .. }, .. } => {
                (changes_since(&asked.seen, content).trim_start().into(), terms.root_required)
            }
            Request::Gate { question: Question::Action { name, .. }, .. } if name != "import" => {
                (String::new(), false)
            }
            _ => return Err(ErrorCode::ROOT_REQUIRED.into()),
        };
        let mut names = Names::default();
        for Named { root, given, claimed } in &asked.names {
            names.given.extend(given.clone().map(|name| (*root, name)));
            names.claimed.extend(claimed.clone().map(|name| (*root, name)));
        }
        let to_sign = request.to_sign_as(Some(self.certified(person)?))?;
        Ok(ApproverQuestion {
            asker: peer.filter(|it| names.knows(*it)).map(|it| names.of(it)).unwrap_or_default(),
            text: request.render(&names)?,
            challenge: Digest::of(&to_sign).to_wire(),
            needs_root: needs_root || demands_root,
            person,
            item,
            peer,
            changes,
            to_sign,
            expires_at,
            is_answered,
            refusal,
        })
    }
}

impl Held {
    fn is(&self, person: RootId, item: ItemId) -> bool {
        (self.person, self.asked.item) == (person, item)
    }

    fn key(&self) -> RecordKey {
        Kind::Question.numbered(0, self.number)
    }

    fn save(&self, engine: &mut Engine) {
        engine.save(self.key(), self);
        engine.announce(Event::ApprovalsChanged);
    }
}

impl fmt::Debug for ApproverQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ApproverQuestion({})", self.item)
    }
}
