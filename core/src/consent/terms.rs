//! Who must approve what.

use std::fmt;
use std::time::Duration;

use super::Strength;
use crate::crypto::Digest;
use crate::document::{Fields, FromField, Json, Object, ToField};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::text::UntrustedText;
use crate::time::DAY;
use crate::wire::{Codec, Reader};

const MAX_CONTEXT: usize = 256;
const MAX_KIND: usize = 64;
const MAX_PEOPLE: usize = 64;
/// How long the others have to approve, once someone has.
pub(crate) const APPROVAL_LASTS: Duration = DAY.saturating_mul(90);

/// What people approve along with the content: which agreement and version it is, and who must
/// approve. A peer may have chosen the context and the kind.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Terms {
    /// The agreement's id, 1 to 256 bytes. Never use it for another agreement.
    pub context: String,
    /// What sort of thing the content is, such as `plan`: 1 to 64 bytes.
    pub kind: String,
    /// The revision of the content within the context.
    pub version: u64,
    /// The 2 to 64 people who must approve, in any order.
    pub roots: Vec<RootId>,
    /// Whether only approvals signed with root keys count.
    pub root_required: bool,
    /// With `person`, only approvals signed with root keys or by approvers count. Those still verify
    /// after the hosts' certificates have expired. With none, a host's word counts too.
    pub least: Option<Strength>,
}

impl Codec for Terms {
    fn put(&self, out: &mut Vec<u8>) {
        self.context.put(out);
        self.kind.put(out);
        self.version.put(out);
        self.roots.put(out);
        Demand(self.root_required, self.least).put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let (context, kind, version, roots) =
            (reader.get()?, reader.get()?, reader.get()?, reader.get()?);
        let Demand(root_required, least) = reader.get()?;
        Ok(Self { context, kind, version, roots, root_required, least })
    }
}

/// `root_required` and `least`, which share one byte.
pub(crate) struct Demand(pub bool, pub Option<Strength>);

impl Demand {
    /// `least` in its one spelling.
    pub fn least(self) -> Result<Option<Strength>> {
        let least = self.1.filter(|least| !self.0 && *least != Strength::Host);
        rule(least != Some(Strength::Confirmed), "`least` must be host or person").map(|()| least)
    }
}

impl Codec for Demand {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(if self.0 { 1 } else { 2 * u8::from(self.1 == Some(Strength::Person)) });
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let byte: u8 = reader.get()?;
        ensure(byte <= 2, ErrorCode::MALFORMED)?;
        Ok(Self(byte == 1, (byte == 2).then_some(Strength::Person)))
    }
}

/// Terms name no other strength.
impl ToField for Strength {
    fn to_field(&self) -> Result<String> {
        ensure(*self == Self::Person, ErrorCode::INVALID_TERMS).and_then(|()| "person".to_field())
    }
}

impl FromField for Strength {
    fn from_field(json: &str) -> Result<Self> {
        ensure(json == r#""person""#, ErrorCode::MALFORMED).map(|()| Self::Person)
    }
}

/// What an approval signs: the terms and the content. The people and the content are hashed, so its
/// size does not depend on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The terms' context.
    pub context: UntrustedText,
    /// The terms' kind.
    pub kind: UntrustedText,
    /// The terms' version.
    pub version: u64,
    /// The hash of the terms' roots.
    pub roots: Digest,
    /// Whether the terms demand the root.
    pub root_required: bool,
    /// The terms' `least`.
    pub least: Option<Strength>,
    /// The hash of the content.
    pub content: Digest,
}

impl Terms {
    /// The same terms with the roots sorted, or `invalid_terms`.
    pub fn normalised(&self) -> Result<Self> {
        check_context(&self.context)?;
        rule((1..=MAX_KIND).contains(&self.kind.len()), "the kind must be 1 to 64 bytes")?;
        rule(self.version.to_field().is_ok(), "the version must be below 2^53")?;
        let (roots, least) =
            (sorted_roots(&self.roots)?, Demand(self.root_required, self.least).least()?);
        Ok(Self { roots, least, ..self.clone() })
    }

    /// Whether a host's word is not enough.
    pub(crate) fn demands_a_person(&self) -> bool {
        self.root_required || self.least == Some(Strength::Person)
    }

    /// What each person signs to approve `content` under these terms.
    pub fn subject(&self, content: &Json) -> Result<Subject> {
        let Self { context, kind, version, roots, root_required, least } = self.normalised()?;
        let roots = Digest::of(roots.to_field()?.as_bytes());
        let (context, kind) = (context.into(), kind.into());
        Ok(Subject {
            context,
            kind,
            version,
            roots,
            root_required,
            least,
            content: content.digest(),
        })
    }
}

impl Subject {
    /// The consent id: one hash of the terms and the content.
    pub fn id(&self) -> Result<Digest> {
        Ok(Digest::of(self.members().finish()?.as_bytes()))
    }

    /// Names the first way in which this is not `expected`.
    pub(super) fn check(&self, expected: &Self) -> Result<()> {
        ensure(self.context == expected.context, ErrorCode::WRONG_CONTEXT)?;
        ensure(self.kind == expected.kind, ErrorCode::WRONG_KIND)?;
        ensure(self.version == expected.version, ErrorCode::WRONG_VERSION)?;
        ensure(self.roots == expected.roots, ErrorCode::WRONG_PEOPLE)?;
        let demands = [self, expected].map(|it| (it.root_required, it.least));
        ensure(demands[0] == demands[1], ErrorCode::WRONG_ROOT_DEMAND)?;
        ensure(self.content == expected.content, ErrorCode::WRONG_CONTENT)
    }

    pub(super) fn members(&self) -> Object {
        Object::new()
            .with("context", &self.context)
            .with("kind", &self.kind)
            .with("version", &self.version)
            .with("roots", &self.roots)
            .with("root_required", &self.root_required)
            .optional("least", self.least.as_ref())
            .with("content", &self.content)
    }

    pub(super) fn take(claims: &mut Fields) -> Result<Self> {
        Ok(Self {
            context: claims.get("context")?,
            kind: claims.get("kind")?,
            version: claims.get("version")?,
            roots: claims.get("roots")?,
            root_required: claims.get("root_required")?,
            least: claims.optional("least")?,
            content: claims.get("content")?,
        })
    }
}

impl ToField for Terms {
    fn to_field(&self) -> Result<String> {
        let Self { context, kind, version, roots, root_required, least } = self.normalised()?;
        Object::new()
            .with("context", &context)
            .with("kind", &kind)
            .with("version", &version)
            .with("roots", &roots)
            .with("root_required", &root_required)
            .optional("least", least.as_ref())
            .finish()
    }
}

impl FromField for Terms {
    fn from_field(json: &str) -> Result<Self> {
        let mut fields = Fields::from_field(json)?;
        let terms = Self {
            context: fields.get("context")?,
            kind: fields.get("kind")?,
            version: fields.get("version")?,
            roots: fields.get("roots")?,
            root_required: fields.get("root_required")?,
            least: fields.optional("least")?,
        };
        rule(
            terms.normalised()? == terms,
            "the roots must be in ascending order, and `least` absent with `root_required`",
        )?;
        fields.finish().map(|()| terms)
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terms(version {} among {:?})", self.version, self.roots)
    }
}

pub(super) fn check_context(context: &str) -> Result<()> {
    rule((1..=MAX_CONTEXT).contains(&context.len()), "the context must be 1 to 256 bytes")
}

/// Every did:key here has one length and base58 keeps order, so keys sort as their text does.
pub(super) fn sorted_roots(roots: &[RootId]) -> Result<Vec<RootId>> {
    rule((2..=MAX_PEOPLE).contains(&roots.len()), "there must be 2 to 64 roots")?;
    let mut sorted = roots.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    rule(sorted.len() == roots.len(), "no root may appear twice").map(|()| sorted)
}

fn rule(holds: bool, rule: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(ErrorCode::INVALID_TERMS.because(rule)) }
}
