//! One thing at the gate.

use super::{ApprovalCode, ItemId, Prompt, Proof, Topic};
use crate::approver::Certified;
use crate::crypto::{Digest, Purpose, Random, Secret, hmac};
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::{Chain, RootId};
use crate::policy::Policy;
use crate::time::Timestamp;
use crate::wallet::{Names, Question, Request};
use crate::wire::{Codec, codec, from_either_form};

const MAX_TRIES: u8 = 5;

pub(crate) struct Item {
    pub id: ItemId,
    pub operation: GatedOperation,
    /// The end of its matter.
    pub expires_at: Timestamp,
    pub state: ItemState,
    /// Its place in the order of asking, from 1.
    pub number: u64,
    pub answer: Option<Answer>,
}

codec!(Item { id, operation, expires_at, state } added { number, answer });

/// How the person answered an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Declined,
    /// With the proof that has this hash. The proof is spent, so the hash is no secret.
    Approved(Digest),
}

codec!(enum Answer { 0 => Declined, 1 => Approved(proof) });

impl Answer {
    pub fn by(proof: &Proof) -> Self {
        Self::Approved(match proof {
            Proof::Code { code } => Digest::of(ApprovalCode::typed(code).digits()),
            Proof::Root { signature } => Digest::of(&signature.to_wire()),
            Proof::Approver { signature, .. } => Digest::of(signature),
        })
    }
}

/// What waits at the gate: it is carried out if the person approves.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct GatedOperation {
    pub topic: Topic,
    pub peer: Option<RootId>,
    /// Whatever the topic's owner needs.
    pub data: Vec<u8>,
}

codec!(GatedOperation { topic, peer, data });

impl GatedOperation {
    pub fn new(topic: Topic, peer: Option<RootId>, data: &impl Codec) -> Self {
        Self { topic, peer, data: data.to_wire() }
    }

    /// An operation that needs nothing but the peer.
    pub fn about(topic: Topic, peer: RootId) -> Self {
        Self { topic, peer: Some(peer), data: Vec::new() }
    }

    /// Whose share of the gate it takes: a contact's, or with none the person's own. Pairings have
    /// places of their own, and each topic beside them replaces its earlier question.
    pub fn share(&self) -> Option<Option<RootId>> {
        match self.topic {
            Topic::Pairing
            | Topic::Move
            | Topic::Policy
            | Topic::Permissions
            | Topic::History
            | Topic::Approvers
            | Topic::Name => None,
            Topic::Unblock => Some(None),
            _ => Some(self.peer),
        }
    }

    pub fn data<T: Codec>(&self) -> Result<T> {
        T::from_wire(&self.data)
    }

    /// Whether it takes back an approval that only the person can.
    fn needs_signature(&self) -> bool {
        self.topic == Topic::Withdrawal
            && !matches!(self.data::<((String, u64), _)>(), Ok((_, false)))
    }
}

pub(crate) enum ItemState {
    Waiting(Box<Waiting>),
    Expired,
    Closed,
}

codec!(enum ItemState { 0 => Waiting(waiting), 1 => Expired, 2 => Closed });

pub(crate) struct Waiting {
    pub question: Question,
    /// Shown after the question, such as what changed since the last version.
    pub remark: String,
    wrong_codes: u8,
    code_mac: Option<Secret>,
}

codec!(Waiting { question, remark, wrong_codes, code_mac });

impl Item {
    pub fn new(
        number: u64,
        random: &mut Random,
        operation: GatedOperation,
        question: Question,
        remark: String,
    ) -> Self {
        let waiting = Waiting { question, remark, wrong_codes: 0, code_mac: None };
        Self {
            id: ItemId::from_bytes(random.draw(Purpose::Gate)),
            operation,
            expires_at: Timestamp::NEVER,
            state: ItemState::Waiting(Box::new(waiting)),
            number,
            answer: None,
        }
    }

    pub fn load(plain: &[u8]) -> Result<Self> {
        // The original form ended after an hour. Its matter's owner closes it when that ends.
        from_either_form(plain, |reader| {
            Ok(Self { expires_at: Timestamp::NEVER, ..Self::get_original(reader)? })
        })
    }

    /// What its prompt says, if it waits.
    pub fn text(&self, chain: &Chain, names: &Names) -> Option<String> {
        let ItemState::Waiting(waiting) = &self.state else { return None };
        waiting.text(&waiting.request(self.id, chain), names).ok()
    }

    pub fn question(&self) -> Option<&Question> {
        if let ItemState::Waiting(waiting) = &self.state { Some(&waiting.question) } else { None }
    }

    pub fn request(&self, chain: &Chain) -> Option<Request> {
        let ItemState::Waiting(waiting) = &self.state else { return None };
        Some(waiting.request(self.id, chain))
    }

    pub fn is_about_approvers(&self) -> bool {
        matches!(self.question(), Some(Question::Approver(_)))
    }

    /// Whether no approver may open it, under the `policy` in force.
    pub fn needs_root(&self, policy: Policy) -> bool {
        match self.question() {
            Some(Question::Consent { terms, .. }) => terms.root_required,
            _ if self.operation.topic == Topic::Policy => {
                policy.root_only && !self.operation.data().is_ok_and(|new: Policy| new.root_only)
            }
            _ => self.is_about_approvers(),
        }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, ItemState::Waiting(_))
    }

    pub fn waiting(&mut self) -> Result<&mut Waiting> {
        match &mut self.state {
            ItemState::Waiting(waiting) => Ok(waiting),
            ItemState::Expired => Err(ErrorCode::PROMPT_EXPIRED.into()),
            ItemState::Closed => Err(ErrorCode::ITEM_CLOSED.into()),
        }
    }

    /// A prompt with a new code, which voids the last. `code_key` is none under `root_only`.
    pub fn prompt(
        &mut self,
        random: &mut Random,
        chain: &Chain,
        names: &Names,
        code_key: Option<&Secret>,
    ) -> Result<Prompt> {
        let (item, expires_at) = (self.id, self.expires_at);
        let code_key = code_key.filter(|_| !self.operation.needs_signature());
        let waiting = self.waiting()?;
        let request = waiting.request(item, chain);
        let (text, request) = (waiting.text(&request, names)?, request.text()?);
        let key = waiting.code_key(code_key).ok();
        let code = key.map(|_| ApprovalCode::new(random.draw(Purpose::Gate)));
        waiting.code_mac = key.zip(code.as_ref()).map(|(key, code)| waiting.mac(key, item, code));
        Ok(Prompt { item, text, code, request, expires_at })
    }

    /// Checks a proof. A wrong code spends a try. `approver` is the one that the proof names, if the
    /// agent has it.
    pub fn check(
        &mut self,
        chain: &Chain,
        (policy, code_key): (Policy, &Secret),
        approver: Option<&Certified>,
        proof: &Proof,
    ) -> Result<()> {
        let code_key = (!policy.root_only && !self.operation.needs_signature()).then_some(code_key);
        let (item, needs_root) = (self.id, self.needs_root(policy));
        let waiting = self.waiting()?;
        match proof {
            Proof::Code { code } => {
                let mac =
                    waiting.mac(waiting.code_key(code_key)?, item, &ApprovalCode::typed(code));
                if waiting.code_mac == Some(mac) { Ok(()) } else { Err(waiting.spend_try()) }
            }
            Proof::Root { signature } => {
                let signed = waiting.request(item, chain).to_sign()?;
                chain.root().public_key().verify(&signed, signature).map_err(|_| {
                    ErrorCode::WRONG_PROOF.because(
                        "sign this prompt's request with the root key; after a renewal, reissue the prompt first",
                    )
                })
            }
            Proof::Approver { signature, .. } => {
                let key = &approver.ok_or(ErrorCode::APPROVER_REMOVED)?.certificate.key;
                ensure(!needs_root, ErrorCode::ROOT_REQUIRED)?;
                let signed = waiting.request(item, chain).to_sign_as(approver)?;
                key.verify(&signed, signature).map_err(|error| match error.code() {
                    ErrorCode::BAD_SIGNATURE => ErrorCode::WRONG_PROOF.into(),
                    _ => error,
                })
            }
        }
    }
}

impl Waiting {
    /// The hash of what is asked.
    pub fn digest(&self) -> Digest {
        Digest::of(&self.question.to_wire())
    }

    fn text(&self, request: &Request, names: &Names) -> Result<String> {
        Ok(request.render(names)? + &self.remark)
    }

    fn request(&self, item: ItemId, chain: &Chain) -> Request {
        let (root, leaf_key, nonce) = (chain.root(), chain.leaf_key(), *item.as_bytes());
        Request::Gate { root, leaf_key, nonce, question: self.question.clone() }
    }

    fn code_key<'a>(&self, key: Option<&'a Secret>) -> Result<&'a Secret> {
        let takes_a_code = match &self.question {
            Question::Action { .. } => true,
            Question::Consent { terms, .. } => !terms.demands_a_person(),
            Question::Approver(_) => false,
        };
        let key = key.filter(|_| takes_a_code).ok_or(ErrorCode::ROOT_REQUIRED)?;
        ensure(self.wrong_codes < MAX_TRIES, ErrorCode::TOO_MANY_TRIES).map(|()| key)
    }

    fn spend_try(&mut self) -> Error {
        self.wrong_codes += 1;
        let reason = match MAX_TRIES.saturating_sub(self.wrong_codes) {
            0 => "no tries are left, so approve with the root key's signature".into(),
            1 => "1 try is left for the code in the latest prompt".into(),
            left => format!("{left} tries are left for the code in the latest prompt"),
        };
        Error::from(ErrorCode::WRONG_PROOF).with(|details| details.reason = Some(reason))
    }

    fn mac(&self, key: &Secret, item: ItemId, code: &ApprovalCode) -> Secret {
        hmac(key, &[b"gate", item.as_bytes(), self.digest().as_bytes(), code.digits()])
    }
}
