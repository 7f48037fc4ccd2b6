//! What an entry records: roots, keys and hashes, and never text.

use crate::consent::{SignedBy, Subject};
use crate::crypto::{Digest, PublicKey};
use crate::document::{Fields, FromField, Object, ToField, record_field, word_field};
use crate::error::{ErrorCode, Result};
use crate::identity::{Pin, RootId, Succession};

/// One thing that an agent did or learnt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AuditAct {
    /// A bond was made.
    Pairing {
        /// With whom.
        peer: RootId,
    },
    /// A person decided a gate item.
    Decision {
        /// The hash of what the item was about.
        subject: Digest,
        /// How it was decided and proven.
        decision: GateDecision,
    },
    /// A content was put forward.
    Proposal {
        /// By whom.
        by: RootId,
        /// Which.
        consent: ConsentRef,
    },
    /// An approval was given or received.
    Approval {
        /// Whose.
        by: RootId,
        /// Of what.
        consent: ConsentRef,
        /// Whether it is root-signed or host-asserted.
        signed_by: SignedBy,
    },
    /// A withdrawal was given or received.
    Withdrawal {
        /// Whose.
        by: RootId,
        /// The hash of the context.
        context: Digest,
        /// The version withdrawn from.
        version: u64,
    },
    /// Everyone has approved.
    Agreement {
        /// What.
        consent: ConsentRef,
        /// Who.
        roots: Vec<RootId>,
    },
    /// A grant was issued or received.
    Grant {
        /// The hash of its text.
        grant: Digest,
        /// The contact on the other side, if there is one.
        peer: Option<RootId>,
    },
    /// This agent passed a grant on.
    Passing {
        /// The hash of the grant's first link.
        grant: Digest,
        /// The hash of the new link.
        link: Digest,
        /// The new holder.
        holder: PublicKey,
    },
    /// A request under one of this agent's grants was admitted.
    Admission {
        /// The hash of the grant's first link.
        grant: Digest,
        /// The hash of its last link.
        link: Digest,
        /// The key that made the request.
        holder: PublicKey,
        /// The hash of the capability that it used.
        capability: Digest,
        /// The hash of the resource.
        resource: Digest,
    },
    /// A task's contract or receipt was signed or received.
    Task {
        /// The other party.
        peer: RootId,
        /// The hash of the document's text.
        document: Digest,
    },
    /// A service was shared, or its limits changed.
    Share {
        /// With whom.
        peer: RootId,
        /// The hash of its name.
        service: Digest,
    },
    /// A share ended.
    Unshare {
        /// With whom.
        peer: RootId,
        /// The hash of its name.
        service: Digest,
    },
    /// A contact's request went to a shared service.
    Request {
        /// Whose.
        peer: RootId,
        /// The hash of the service's name.
        service: Digest,
        /// The hash of the method, a space and the target.
        line: Digest,
    },
    /// A grant or a bond was revoked.
    Revocation {
        /// The contact on the other side, if there is one.
        peer: Option<RootId>,
        /// The hash of the grant, or none for the whole bond.
        grant: Option<Digest>,
    },
    /// The owner or a contact has a newer leaf.
    Renewal {
        /// Who.
        root: RootId,
        /// The new leaf's key.
        leaf: PublicKey,
    },
    /// The owner or a contact has a newer leaf at a new address.
    Move {
        /// Who.
        root: RootId,
        /// The new leaf's key.
        leaf: PublicKey,
    },
    /// A contact's new root was accepted in place of their former one.
    Succession {
        /// The new one.
        root: RootId,
        /// The one that it retires.
        former: RootId,
    },
    /// The agent started from a backup.
    Restore,
}

impl AuditAct {
    /// The entry for a leaf that succeeds another.
    pub(crate) fn newer_leaf(pin: &Pin, succession: Succession) -> Self {
        let (root, leaf) = (pin.root, pin.leaf_key);
        match succession {
            Succession::Moved => Self::Move { root, leaf },
            _ => Self::Renewal { root, leaf },
        }
    }
}

/// How a gate item was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GateDecision {
    /// Approved with the single-use code.
    Code,
    /// Approved with the root's signature.
    Root,
    /// Declined.
    Declined,
    /// Approved with an approver's signature.
    Approver,
}

word_field!(GateDecision { Code => "code", Root => "root", Declined => "declined", Approver => "approver" });

/// Identifies a consent by hashes, so that the log does not hold its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConsentRef {
    /// The hash of the context.
    pub context: Digest,
    /// The version.
    pub version: u64,
    /// The consent id, which binds all the terms and the content.
    pub id: Digest,
}

record_field!(ConsentRef { context, version, id });

impl ConsentRef {
    /// The name of this subject in a log.
    pub fn of(subject: &Subject) -> Result<Self> {
        let context = Digest::of(subject.context.as_str().as_bytes());
        Ok(Self { context, version: subject.version, id: subject.id()? })
    }
}

/// Gives each variant its `type` and its members. Those after `;` are optional.
macro_rules! acts {
    ($($type:literal => $variant:ident { $($field:ident),* $(; $($optional:ident),*)? },)*) => {
        impl ToField for AuditAct {
            fn to_field(&self) -> Result<String> {
                match self {
                    $(Self::$variant { $($field,)* $($($optional,)*)? } => Object::new()
                        .with("type", &$type)
                        $(.with(stringify!($field), $field))*
                        $($(.optional(stringify!($optional), $optional.as_ref()))*)?,)*
                }
                .finish()
            }
        }

        impl FromField for AuditAct {
            fn from_field(json: &str) -> Result<Self> {
                let mut fields = Fields::from_field(json)?;
                let act = match fields.get::<String>("type")?.as_str() {
                    $($type => Self::$variant {
                        $($field: fields.get(stringify!($field))?,)*
                        $($($optional: fields.optional(stringify!($optional))?,)*)?
                    },)*
                    _ => return Err(ErrorCode::MALFORMED.because("no act has this `type`")),
                };
                fields.finish().map(|()| act)
            }
        }
    };
}

acts! {
    "pairing" => Pairing { peer },
    "decision" => Decision { subject, decision },
    "proposal" => Proposal { by, consent },
    "approval" => Approval { by, consent, signed_by },
    "withdrawal" => Withdrawal { by, context, version },
    "agreement" => Agreement { consent, roots },
    "grant" => Grant { grant; peer },
    "passing" => Passing { grant, link, holder },
    "admission" => Admission { grant, link, holder, capability, resource },
    "task" => Task { peer, document },
    "share" => Share { peer, service },
    "unshare" => Unshare { peer, service },
    "request" => Request { peer, service, line },
    "revocation" => Revocation { ; peer, grant },
    "renewal" => Renewal { root, leaf },
    "move" => Move { root, leaf },
    "succession" => Succession { root, former },
    "restore" => Restore {},
}
