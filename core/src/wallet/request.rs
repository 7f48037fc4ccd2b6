//! What a host can ask of a root.

use super::words::date;
use super::{Names, action, approval};
use crate::consent::{ApprovalDraft, Terms};
use crate::crypto::{PublicKey, statement};
use crate::document::{Fields, Json, Object};
use crate::error::{ErrorCode, Result};
use crate::identity::{Chain, LeafDraft, RootDraft, RootId};
use crate::text::visible_string;
use crate::time::Timestamp;
use crate::wire::{Codec, codec};

pub(crate) enum Request {
    Root(RootDraft),
    Leaf(LeafDraft),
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
    Action { name: String, details: Json },
    Consent { issued_at: Timestamp, terms: Terms, content: Json },
}

codec!(enum Question { 0 => Action { name, details }, 1 => Consent { issued_at, terms, content } });

impl Question {
    pub fn action(name: &str, details: &Object) -> Result<Self> {
        Ok(Self::Action { name: name.into(), details: details.finish()?.parse()? })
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
            "action" | "consent" => {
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
            Self::Gate { leaf_key, nonce, question, .. } => {
                let object = object.with("leaf_key", leaf_key).with("nonce", nonce);
                match question {
                    Question::Action { name, details } => {
                        object.with("type", &"action").with("action", name).with("details", details)
                    }
                    Question::Consent { issued_at, terms, content } => object
                        .with("type", &"consent")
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
            Self::Gate { root, .. } => *root,
        }
    }

    pub fn to_sign(&self) -> Result<Vec<u8>> {
        match self {
            Self::Root(draft) => draft.to_sign(),
            Self::Leaf(draft) => draft.to_sign(),
            Self::Gate { root, leaf_key, nonce, question } => match question {
                Question::Action { name, details } => {
                    let content = Object::new().with("action", name).with("details", details);
                    let mut decision = (*leaf_key, *nonce).to_wire();
                    crate::crypto::Digest::of(content.finish()?.as_bytes()).put(&mut decision);
                    decision.extend(b"approve");
                    Ok(statement("gate", crate::crypto::Digest::of(&decision)))
                }
                Question::Consent { issued_at, terms, content } => {
                    let draft =
                        ApprovalDraft::new(*issued_at, *root, terms, content, *leaf_key, *nonce)?;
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
            Self::Gate { question: Question::Action { name, details }, .. } => {
                action::render(name, details, names)?
            }
            Self::Gate { root, question: Question::Consent { terms, content, .. }, .. } => {
                approval::render(*root, terms, content, names)
            }
        })
    }
}
