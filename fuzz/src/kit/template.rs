//! Inputs that ask for the lengths, hashes and signatures that a fuzzer cannot compute.
//!
//! | Mark | Stands for |
//! |---|---|
//! | `%%(` … `%%)` | those bytes behind a `u32` length |
//! | `%%(` … `%%]` | those bytes behind a DER length |
//! | `%%(` header, line feed, claims `%%0` to `%%8` | a JWS signed by that [`key`] |
//! | `%%#`, `%%@` | the hash of the last JWS, in hex or base64url |
//! | `%%%` | a percent sign |
//! | `%%a` and on | a person's chain or root, in JSON or in bytes |

use std::sync::LazyLock;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use handfast::crypto::{Digest, PublicKey};
use memchr::memmem;
use serde_json::Value;

use super::lossy;
use super::people::{Person, everyone, key, leaves};

const MARK: &[u8] = b"%%";
/// Each level of signing makes the bytes a third longer.
const MAX_DEPTH: usize = 10;

static VALUES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let chains = leaves().flat_map(|leaf| {
        let both = [leaf.chain.leaf_der(), leaf.chain.root_der()];
        let json = serde_json::to_vec(&both.map(Base64::encode_string)).unwrap();
        [json, both.map(with_length).concat()]
    });
    let roots = everyone().map(|it| [it.root.to_string().into(), it.root.as_bytes().to_vec()]);
    chains.chain(roots.into_iter().flatten()).collect()
});

#[derive(Default)]
pub struct Filled {
    pub bytes: Vec<u8>,
    signed: Vec<(String, PublicKey)>,
}

impl Filled {
    pub fn new(mut template: &[u8]) -> Self {
        let (mut filled, mut starts) = (Self::default(), Vec::new());
        while let Some(place) = memmem::find(template, MARK)
            && let Some(&mark) = template.get(place + MARK.len())
        {
            filled.bytes.extend(&template[..place]);
            template = &template[place + MARK.len() + 1..];
            let mut close = || filled.bytes.split_off(starts.pop().unwrap_or(filled.bytes.len()));
            let piece = match mark {
                b'%' => vec![b'%'],
                b')' => with_length(&close()),
                b']' => with_der_length(&close()),
                b'0'..=b'8' => {
                    let parts = close();
                    filled.sign(&parts, usize::from(mark - b'0'))
                }
                b'#' => filled.last_hash().to_string().into(),
                b'@' => Base64UrlUnpadded::encode_string(filled.last_hash().as_bytes()).into(),
                b'(' if starts.len() < MAX_DEPTH => {
                    starts.push(filled.bytes.len());
                    continue;
                }
                _ => VALUES.get(usize::from(mark.wrapping_sub(b'a'))).cloned().unwrap_or_default(),
            };
            filled.bytes.extend(piece);
        }
        filled.bytes.extend(template);
        filled
    }

    pub fn text(&self) -> String {
        lossy(&self.bytes)
    }

    /// Who signed a document that the library accepted. If nobody did, it accepted a forgery.
    #[track_caller]
    pub fn signer(&self, document: &str) -> PublicKey {
        let document = document.trim_start_matches('\u{feff}').trim();
        self.signed.iter().find(|(text, _)| text == document).expect("a forgery").1
    }

    pub fn has_signature_of(&self, person: &Person) -> bool {
        self.signed.iter().any(|&(_, key)| person.has_leaf(key) || person.root == key.into())
    }

    fn sign(&mut self, parts: &[u8], signer: usize) -> Vec<u8> {
        let parts = parts.splitn(2, |byte| *byte == b'\n').map(Base64UrlUnpadded::encode_string);
        let input = parts.collect::<Vec<_>>().join(".");
        let signature = Base64UrlUnpadded::encode_string(&key(signer).sign(input.as_bytes()));
        let document = format!("{input}.{signature}");
        self.signed.push((document.clone(), key(signer).public_key()));
        document.into()
    }

    fn last_hash(&self) -> Digest {
        Digest::of(self.signed.last().map_or(&[], |(text, _)| text.as_bytes()))
    }
}

/// The template for bytes that the library made.
pub fn template_of(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let template = open_up(bytes.as_ref(), &mut Digest::of(&[]));
    assert_eq!(Filled::new(&template).bytes, bytes.as_ref());
    template
}

/// A signed document's claims, as `serde_json` reads them.
pub fn claims(document: &str) -> Value {
    let part = Base64UrlUnpadded::decode_vec(document.split('.').nth(1).unwrap()).unwrap();
    serde_json::from_slice(&part).unwrap()
}

pub fn with_length(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

pub fn with_der_length(bytes: &[u8]) -> Vec<u8> {
    let length: &[u8] = match (bytes.len() as u16).to_be_bytes() {
        [0, short @ ..128] => &[short],
        [0, low] => &[0x81, low],
        [high, low] => &[0x82, high, low],
    };
    [length, bytes].concat()
}

fn open_up(mut bytes: &[u8], last: &mut Digest) -> Vec<u8> {
    let mut template = Vec::new();
    while !bytes.is_empty() {
        let found = value_at(bytes, last).or_else(|| text_at(bytes, last));
        let plain = || (vec![bytes[0]; if bytes[0] == b'%' { 3 } else { 1 }], 1);
        let (piece, length) = found.or_else(|| jws_at(bytes, last)).unwrap_or_else(plain);
        template.extend(piece);
        bytes = &bytes[length..];
    }
    template
}

/// A piece of template, and how many bytes it stands for.
type Found = Option<(Vec<u8>, usize)>;

fn value_at(bytes: &[u8], last: &Digest) -> Found {
    let hashes = [last.to_string(), Base64UrlUnpadded::encode_string(last.as_bytes())];
    let hashes = hashes.iter().map(String::as_bytes).zip(*b"#@");
    let mut values = VALUES.iter().map(Vec::as_slice).zip(b'a'..).chain(hashes);
    let (value, mark) = values.find(|(value, _)| bytes.starts_with(value))?;
    Some(([MARK, &[mark]].concat(), value.len()))
}

fn text_at(bytes: &[u8], last: &mut Digest) -> Found {
    let (length, rest) = bytes.split_first_chunk()?;
    let text = str::from_utf8(rest.get(..u32::from_be_bytes(*length) as usize)?).ok()?;
    (text.len() > 2 && !text.contains(char::is_control))
        .then(|| ([b"%%(", &open_up(text.as_bytes(), last)[..], b"%%)"].concat(), 4 + text.len()))
}

fn jws_at(bytes: &[u8], last: &mut Digest) -> Found {
    bytes.strip_prefix(b"eyJ")?;
    let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let document = lossy(&bytes[..bytes.iter().take_while(is_inside).count()]);
    let parts = document.split('.').map(|part| Base64UrlUnpadded::decode_vec(part).ok());
    let [header, claims, signature] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let input = document.rsplit_once('.')?.0.as_bytes();
    let signer = (0..9).find(|number| key(*number).sign(input) == *signature)?;
    let inner = open_up(&[header, claims].join(&b'\n'), last);
    *last = Digest::of(document.as_bytes());
    Some(([b"%%(", &inner[..], MARK, &[b'0' + signer as u8]].concat(), document.len()))
}
