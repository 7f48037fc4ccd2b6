//! What a host can ask of a root.

use super::words::date;
use super::{Names, action, approval, approvers, confirmation};
use crate::approver::{ApproverDraft, Certified};
use crate::consent::confirmation::ConfirmationDraft;
use crate::consent::{ApprovalDraft, Stance, Terms};
use crate::crypto::{PublicKey, statement};
use crate::document::{Fields, Json, Object};
use crate::error::{ErrorCode, Result};
use crate::identity::{Chain, LeafDraft, RootDraft, RootId};
use crate::text::visible_string;
use crate::time::{DAY, Timestamp};
use crate::wire::{Codec, Reader};

pub(crate) enum Request {
    Root(RootDraft),
    Leaf(LeafDraft),
    Confirmation(ConfirmationDraft),
    Approver(ApproverDraft),
    /// To approve the gate item `nonce` on the host with `leaf_key`.
    Gate {
        root: RootId,
        leaf_key: PublicKey,
        nonce: [u8; 16],
        question: Question,
    },
}

/// What a person is asked at the gate.
#[derive(Clone)]
pub(crate) enum Question {
    Action {
        name: String,
        details: Json,
    },
    Consent {
        issued_at: Timestamp,
        terms: Terms,
        content: Json,
        stance: Stance,
    },
    /// Its request names no item, since the signed document is of use by itself.
    Approver(ApproverDraft),
}

/// A plain approval keeps its first form, since a stored code is bound to these bytes.
impl Codec for Question {
    fn put(&self, out: &mut Vec<u8>) {
        match self {
            Self::Action { name, details } => {
                out.push(0);
                name.put(out);
                details.put(out);
            }
            Self::Consent { issued_at, terms, content, stance } => {
                let stance = Some(stance).filter(|stance| **stance != Stance::Approve);
                out.push(1 + u8::from(stance.is_some()));
                issued_at.put(out);
                terms.put(out);
                content.put(out);
                stance.into_iter().for_each(|stance| stance.put(out));
            }
            Self::Approver(draft) => {
                out.push(3);
                draft.put(out);
            }
        }
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        match reader.get::<u8>()? {
            0 => Ok(Self::Action { name: reader.get()?, details: reader.get()? }),
            tag @ (1 | 2) => Ok(Self::Consent {
                issued_at: reader.get()?,
                terms: reader.get()?,
                content: reader.get()?,
                stance: if tag == 2 { reader.get()? } else { Stance::Approve },
            }),
            3 => reader.get().map(Self::Approver),
            _ => Err(ErrorCode::MALFORMED.into()),
        }
    }
}

impl Question {
    pub fn action(name: &str, details: &Object) -> Result<Self> {
        Ok(Self::Action { name: name.into(), details: details.finish()?.parse()? })
    }

    /// A root signs the date of the question, and its approval ends 90 days after that.
    pub fn keep_recent(&mut self, now: Timestamp) {
        if let Self::Consent { issued_at, .. } = self
            && *issued_at + 30 * DAY <= now
        {
            *issued_at = now;
        }
    }
}

impl Request {
    pub fn parse(text: &str) -> Result<Self> {
        let mut fields = Fields::from_saved(text.as_bytes())?;
        let (kind, root): (String, RootId) = (fields.get("type")?, fields.get("root")?);
        let request = match kind.as_str() {
            "root" => Self::Root(RootDraft {
                root,
                name: fields.get("name")?,
                not_before: fields.get("not_before")?,
            }),
            "confirmation" => Self::Confirmation(ConfirmationDraft::take(root, &mut fields)?),
            "approver" | "approvers" => {
                Self::Approver(ApproverDraft::take(root, kind == "approvers", &mut fields)?)
            }
            "leaf" => Self::Leaf(LeafDraft {
                root_certificate: fields.get::<String>("root_certificate")?.parse()?,
                leaf_key: fields.get("leaf_key")?,
                address: fields.get::<String>("address")?.parse()?,
                not_before: fields.get("not_before")?,
                not_after: fields.get("not_after")?,
                outranks: fields
                    .optional::<String>("outranks")?
                    .map(|it| it.parse())
                    .transpose()?,
            }),
            "action" | "consent" | "withdrawal" => {
                let question = if kind == "action" {
                    Question::Action {
                        name: fields.get("action")?,
                        details: fields.get("details")?,
                    }
                } else {
                    Question::Consent {
                        issued_at: fields.get("issued_at")?,
                        terms: fields.get("terms")?,
                        content: fields.get("content")?,
                        stance: match kind.as_str() {
                            "consent" => Stance::approving(fields.optional("amends")?),
                            _ => Stance::Withdraw,
                        },
                    }
                };
                Self::Gate {
                    root,
                    leaf_key: fields.get("leaf_key")?,
                    nonce: fields.get("nonce")?,
                    question,
                }
            }
            _ => return Err(ErrorCode::MALFORMED.because("type")),
        };
        fields.finish()?;
        if request.root() == root { Ok(request) } else { Err(ErrorCode::WRONG_ROOT.into()) }
    }

    pub fn text(&self) -> Result<String> {
        let object = Object::new().with("root", &self.root());
        match self {
            Self::Root(draft) => object
                .with("type", &"root")
                .with("name", &draft.name)
                .with("not_before", &draft.not_before),
            Self::Leaf(draft) => object
                .with("type", &"leaf")
                .with("root_certificate", &draft.root_certificate.to_string())
                .with("leaf_key", &draft.leaf_key)
                .with("address", &draft.address.as_str())
                .with("not_before", &draft.not_before)
                .with("not_after", &draft.not_after)
                .optional("outranks", draft.outranks.as_ref().map(Chain::to_string).as_ref()),
            Self::Confirmation(draft) => draft.members(object.with("type", &"confirmation")),
            Self::Approver(draft) => draft.members(object),
            Self::Gate { leaf_key, nonce, question, .. } => {
                let item = object.clone().with("leaf_key", leaf_key).with("nonce", nonce);
                match question {
                    Question::Approver(draft) => draft.members(object),
                    Question::Action { name, details } => {
                        item.with("type", &"action").with("action", name).with("details", details)
                    }
                    Question::Consent { issued_at, terms, content, stance } => item
                        .with(
                            "type",
                            &if *stance == Stance::Withdraw { "withdrawal" } else { "consent" },
                        )
                        .optional("amends", stance.amends().as_ref())
                        .with("issued_at", issued_at)
                        .with("terms", terms)
                        .with("content", content),
                }
            }
        }
        .finish()
    }

    pub fn root(&self) -> RootId {
        match self {
            Self::Root(draft) => draft.root,
            Self::Leaf(draft) => draft.root_certificate.root(),
            Self::Confirmation(draft) => draft.root,
            Self::Approver(draft) => draft.root,
            Self::Gate { root, .. } => *root,
        }
    }

    pub fn to_sign(&self) -> Result<Vec<u8>> {
        self.to_sign_as(None)
    }

    /// The bytes for this approver to sign, or with none for the root.
    pub fn to_sign_as(&self, approver: Option<&Certified>) -> Result<Vec<u8>> {
        match self {
            Self::Approver(draft) => draft.to_sign(),
            Self::Root(draft) => draft.to_sign(),
            Self::Leaf(draft) => draft.to_sign(),
            Self::Confirmation(draft) => draft.to_sign(),
            Self::Gate { root, leaf_key, nonce, question } => match question {
                Question::Approver(draft) => draft.to_sign(),
                Question::Action { name, details } => {
                    let content = Object::new().with("action", name).with("details", details);
                    let mut decision = (*leaf_key, *nonce).to_wire();
                    crate::crypto::Digest::of(content.finish()?.as_bytes()).put(&mut decision);
                    decision.extend(b"approve");
                    // One key may serve two people, and neither's agent may ask for the other.
                    approver.iter().for_each(|it| it.certificate.id.put(&mut decision));
                    Ok(statement("gate", crate::crypto::Digest::of(&decision)))
                }
                Question::Consent { issued_at, terms, content, stance } => {
                    let draft = ApprovalDraft::of(
                        *stance,
                        *issued_at,
                        (*root, approver),
                        terms,
                        content,
                        *leaf_key,
                        *nonce,
                    )?;
                    Ok(draft.to_sign().to_vec())
                }
            },
        }
    }

    /// The request in words. Whatever a host or peer wrote is quoted, and stays on its line.
    pub fn render(&self, names: &Names) -> Result<String> {
        Ok(match self {
            Self::Root(RootDraft { root, name, .. }) => {
                format!(
                    "Start this identity?\n  name: {}\n  identity: {root}",
                    visible_string(name)
                )
            }
            Self::Leaf(draft) => format!(
                "Let this host act as you, in place of any earlier one?\n  address: {}\n  \
                 key: {}\n  from: {}\n  until: {}\n  identity: {} ({}){}",
                draft.address,
                draft.leaf_key,
                date(draft.not_before),
                date(draft.not_after),
                self.root(),
                visible_string(draft.root_certificate.common_name()),
                draft.outranks.as_ref().map_or(String::new(), |previous| {
                    format!("\n  replaces one that is dated: {}", date(previous.pin().ranked_at()))
                }),
            ),
            Self::Confirmation(draft) => confirmation::render(draft, names),
            Self::Approver(draft) | Self::Gate { question: Question::Approver(draft), .. } => {
                approvers::render(draft)
            }
            Self::Gate { question: Question::Action { name, details }, .. } => {
                action::render(name, details, names)?
            }
            Self::Gate {
                root,
                question: Question::Consent { terms, content, stance, issued_at },
                ..
            } => approval::render(*root, *issued_at, *stance, terms, content, names),
        })
    }
}
