//! Invites and cards as text that survives a chat app.

use zeroize::Zeroizing;

use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::handshake::{PreSharedKey, Source};
use crate::id::secret_hex;
use crate::identity::{Address, RootId};
use crate::text::UntrustedText;
use crate::time::Timestamp;
use crate::wire::{Codec, Reader};

const VERSION: u8 = 1;
const MAX_TEXT: usize = 16_384;
const KINDS: [(Source, &str); 2] = [(Source::Invite, "invite"), (Source::Card, "card")];
/// Of a payload, up to and with the length of its address.
const FIXED_LENGTH: usize = 74;

/// What an invite or a card says, apart from its secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkInfo {
    /// The person who made it. Only their agent can answer it.
    pub root: RootId,
    /// Where their agent is.
    pub address: UntrustedText,
    /// When an invite ends. A card does not.
    pub expires_at: Option<Timestamp>,
}

/// Finds the invite or card in `text`, however it was wrapped, quoted or padded.
pub fn read_link(text: &str) -> Result<LinkInfo> {
    let Link { source, root, expires_at, address, .. } = Link::find(text)?;
    let address = address.as_str().into();
    Ok(LinkInfo { root, address, expires_at: (source == Source::Invite).then_some(expires_at) })
}

pub(super) struct Link {
    pub source: Source,
    pub root: RootId,
    pub psk: PreSharedKey,
    pub expires_at: Timestamp,
    pub address: Address,
}

impl Link {
    pub fn own(engine: &Engine, source: Source, psk: &PreSharedKey, expires_at: Timestamp) -> Self {
        let address = engine.own.host.chain.address().clone();
        Self { source, root: engine.root(), psk: psk.clone(), expires_at, address }
    }

    pub fn text(&self) -> String {
        let address = self.address.as_str().as_bytes();
        let mut bytes = Zeroizing::new(Vec::with_capacity(512));
        (VERSION, self.root).put(&mut bytes);
        self.psk.put(&mut bytes);
        (self.expires_at, address.len() as u8).put(&mut bytes);
        bytes.extend(address);
        check(self.source, &bytes).put(&mut bytes);
        let kind = if self.source == Source::Invite { "invite" } else { "card" };
        secret_hex(&["handfast:", kind, ":"].concat(), &bytes)
    }

    pub fn find(text: &str) -> Result<Self> {
        within(text.len(), MAX_TEXT)?;
        let mut kept = Zeroizing::new(text.to_ascii_lowercase());
        kept.retain(|character| character.is_ascii_alphanumeric());
        let mut candidates = kept.split("handfast").skip(1).flat_map(|rest| {
            KINDS
                .into_iter()
                .filter_map(move |(source, kind)| Some((source, rest.strip_prefix(kind)?)))
        });
        let link = candidates.find_map(|(source, digits)| Self::read(source, digits).ok());
        Ok(link.ok_or(ErrorCode::LINK_FORMAT)?)
    }

    /// Reads the link at the start of `digits`, which knows its own length.
    fn read(source: Source, digits: &str) -> Result<Self> {
        let decode = |length: usize| {
            let (digits, mut bytes) = (digits.get(..2 * length), Zeroizing::new(vec![0; length]));
            let decoded = hex::decode_to_slice(digits.unwrap_or_default(), &mut bytes);
            decoded.map(|()| bytes).map_err(|_| ErrorCode::MALFORMED)
        };
        let address_length = usize::from(decode(FIXED_LENGTH)?.last().copied().unwrap_or(0));
        let bytes = decode(FIXED_LENGTH + address_length + 4)?;
        let (payload, given) = bytes.split_last_chunk().ok_or(ErrorCode::MALFORMED)?;
        let mut reader = Reader::new(payload);
        let ((version, root), (psk, (expires_at, _))): ((u8, _), (_, (_, u8))) = reader.get()?;
        let is_dated = expires_at != Timestamp::default();
        let is_whole = version == VERSION
            && *given == check(source, payload)
            && is_dated == (source == Source::Invite);
        ensure(is_whole, ErrorCode::MALFORMED)?;
        Ok(Self { source, root, psk, expires_at, address: Address::from_exact(reader.rest())? })
    }
}

fn check(source: Source, payload: &[u8]) -> [u8; 4] {
    let [a, b, c, d, ..] =
        *Digest::of_parts(&[b"handfast/1 link", &[source as u8], payload]).as_bytes();
    [a, b, c, d]
}
