//! The file that keeps a person's root key under a passphrase. docs/root-file.md has its format.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use handfast::{ErrorCode, RootId, SigningKey};
use pkcs8::der::Decode;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::pem::PemLabel;
use pkcs8::pkcs5::pbes2::Parameters;
use pkcs8::pkcs5::scrypt;
use pkcs8::{EncryptedPrivateKeyInfoOwned, LineEnding, ObjectIdentifier, PrivateKeyInfoRef};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::error::{At, Error, Result};
use crate::home::{draft, make_folder, random, sync_folder};

/// The 32 bytes of an Ed25519 private key.
pub type RootKey = Zeroizing<[u8; 32]>;

/// What comes before those bytes in PKCS #8 (RFC 8410).
const HEADER: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const BEGIN: &str = "-----BEGIN";
const NOT_A_ROOT: &str = "it is damaged, or not a root's file; put back your copy";
const WRONG_PASSPHRASE: &str = "the passphrase is wrong, or the file is damaged";

/// Far above any root's file, so that naming the wrong file costs nothing.
const MAX_FILE: u64 = 64 << 10;

/// What a person types to open their root key.
pub type Passphrase = Zeroizing<String>;

/// Where a person's root key is kept, in the format of `docs/root-file.md`.
#[derive(Clone, Debug)]
pub struct RootFile(PathBuf);

impl RootFile {
    /// The file need not exist yet.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// A fresh root key, which is a new identity.
    pub fn new_key() -> Result<RootKey> {
        random()
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether there is a file with something in it. A crash in 0.1.0 could leave an empty one.
    pub fn exists(&self) -> bool {
        let is_absent = |error: io::Error| error.kind() == io::ErrorKind::NotFound;
        !fs::metadata(&self.0).map_or_else(is_absent, |file| file.len() == 0)
    }

    /// Whether a passphrase guards it.
    pub fn is_sealed(&self) -> Result<bool> {
        Ok(matches!(self.read()?, Content::Sealed { .. }))
    }

    /// Refuses if it is missing, or names another identity than `root`. This needs no passphrase.
    pub fn check(&self, root: RootId) -> Result<()> {
        let named = match self.read()? {
            Content::Bare(key) => Some(identity_of(&key).to_string()),
            Content::Sealed(sealed) => sealed.identity,
        };
        if named.is_some_and(|named| named != root.to_string()) {
            return Err(ErrorCode::WRONG_ROOT
                .because("the approver's key file is another's")
                .into());
        }
        Ok(())
    }

    /// Gives the key, which must be that of `root` if one is named. It calls `passphrase` only if
    /// the file has one.
    pub fn open(
        &self,
        root: Option<RootId>,
        passphrase: impl FnOnce() -> Result<Passphrase>,
    ) -> Result<RootKey> {
        let key = match self.read()? {
            Content::Bare(key) => key,
            Content::Sealed(sealed) => {
                sealed.open(&passphrase()?).map_err(io::Error::other).at(&self.0)?
            }
        };
        if root.is_some_and(|root| root != identity_of(&key)) {
            return Err(io::Error::other("it is the root of another identity")).at(&self.0);
        }
        Ok(key)
    }

    /// Leaves the old file or the new one whatever happens, and only its owner can read it.
    pub fn write(&self, key: &RootKey, passphrase: Option<&str>) -> Result<()> {
        let sealed = passphrase.map(|it| seal(key, it)).transpose().map_err(Error::other)?;
        let bytes = sealed.as_ref().map_or(key.as_slice(), String::as_bytes);
        // Through a link, it is the file at the far end that must change.
        let path =
            fs::canonicalize(&self.0).or_else(|_| std::path::absolute(&self.0)).at(&self.0)?;
        let folder = path.parent().unwrap_or(&path);
        make_folder(folder)?;
        let written = draft(folder, bytes).and_then(|draft| Ok(draft.persist(&path)?));
        written.and_then(|_| sync_folder(folder)).at(&self.0)
    }

    /// As [`write`](Self::write), but any key that is there first moves to a name that ends in `.old`.
    pub fn replace(&self, key: &RootKey, passphrase: Option<&str>) -> Result<()> {
        if self.exists() {
            let mut aside = self.0.clone().into_os_string();
            aside.push(format!(".{:08x}.old", getrandom::u32().map_err(Error::other)?));
            fs::rename(&self.0, aside).at(&self.0)?;
        }
        self.write(key, passphrase)
    }

    fn read(&self) -> Result<Content> {
        let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_FILE as usize));
        fs::File::open(&self.0)
            .and_then(|it| it.take(MAX_FILE).read_to_end(&mut bytes))
            .at(&self.0)?;
        Content::parse(&bytes).ok_or_else(|| io::Error::other(NOT_A_ROOT)).at(&self.0)
    }
}

enum Content {
    /// As `--dev` and 0.1.0 write it.
    Bare(RootKey),
    Sealed(Box<Sealed>),
}

struct Sealed {
    identity: Option<String>,
    key: EncryptedPrivateKeyInfoOwned,
}

impl Content {
    fn parse(bytes: &[u8]) -> Option<Self> {
        if let Ok(key) = <[u8; 32]>::try_from(bytes) {
            return Some(Self::Bare(key.into()));
        }
        let text = str::from_utf8(bytes).ok()?;
        let (head, pem) = text.split_at(text.find(BEGIN)?);
        // An editor may have changed the line ends, or the spaces around them.
        let pem = pem.trim_end().lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let (_, der) = pkcs8::der::pem::decode_vec(pem.as_bytes()).ok()?;
        let key = EncryptedPrivateKeyInfoOwned::from_der(&der).ok()?;
        let identity = head.find("did:key:").and_then(|at| head[at..].split_whitespace().next());
        Some(Self::Sealed(Sealed { identity: identity.map(String::from), key }.into()))
    }
}

impl Sealed {
    fn open(&self, passphrase: &str) -> std::result::Result<RootKey, &'static str> {
        let der = self.key.decrypt(normal(passphrase)).or(Err(WRONG_PASSPHRASE))?;
        let info = PrivateKeyInfoRef::from_der(der.as_bytes()).or(Err(WRONG_PASSPHRASE))?;
        let bytes = <&OctetStringRef>::from_der(info.private_key.as_bytes());
        let key = bytes.ok().and_then(|it| <[u8; 32]>::try_from(it.as_bytes()).ok());
        let key = key.filter(|_| info.algorithm.oid == ED25519).map(RootKey::from);
        // The cipher has no tag, so damage could otherwise give another key.
        let is_named = |key: &_| self.identity.iter().all(|it| *it == identity_of(key).to_string());
        key.filter(is_named).ok_or(NOT_A_ROOT)
    }
}

fn identity_of(key: &RootKey) -> RootId {
    SigningKey::from(**key).public_key().into()
}

fn seal(
    key: &RootKey,
    passphrase: &str,
) -> std::result::Result<String, Box<dyn std::error::Error + Send + Sync>> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    getrandom::fill(&mut salt)?;
    getrandom::fill(&mut iv)?;
    let cost = scrypt::Params::new(14, 8, 5).or(Err("scrypt refuses its cost"))?;
    let parameters = Parameters::generate_scrypt_aes256cbc(cost, &salt, iv)?;
    let der = Zeroizing::new([HEADER, key.as_slice()].concat());
    let sealed =
        PrivateKeyInfoRef::from_der(&der)?.encrypt_with_params(parameters, normal(passphrase))?;
    let pem = sealed.to_pem(EncryptedPrivateKeyInfoOwned::PEM_LABEL, LineEnding::LF)?;
    Ok(format!("{}\n{}", identity_of(key), *pem))
}

/// Keyboards give the same letter in different forms.
fn normal(passphrase: &str) -> Zeroizing<String> {
    Zeroizing::new(passphrase.nfkc().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(text: &str, passphrase: &str) -> std::result::Result<[u8; 32], &'static str> {
        match Content::parse(text.as_bytes()).ok_or(NOT_A_ROOT)? {
            Content::Sealed(sealed) => sealed.open(passphrase).map(|it| *it),
            Content::Bare(_) => panic!("it is not sealed"),
        }
    }

    #[test]
    fn it_opens_as_editors_save_it_and_keyboards_type_it() {
        let text = seal(&[7; 32].into(), "caf\u{e9} au lait!").unwrap();
        let saved = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
        for text in [&saved, text.split_once('\n').unwrap().1] {
            assert_eq!(open(text, "cafe\u{301} au lait!"), Ok([7; 32]));
        }
    }

    #[test]
    fn a_wrong_passphrase_or_damage_gives_no_key() {
        let text = seal(&[7; 32].into(), "right").unwrap();
        assert_eq!(open(&text, "wrong"), Err(WRONG_PASSPHRASE));
        assert_eq!(open(&text[..text.len() / 2], "right"), Err(NOT_A_ROOT));

        // A change to the second of four blocks spares both the key's header and the padding.
        let (identity, pem) = text.split_once('\n').unwrap();
        let (label, mut der) = pkcs8::der::pem::decode_vec(pem.as_bytes()).unwrap();
        *der.iter_mut().nth_back(40).unwrap() ^= 1;
        let pem = pkcs8::der::pem::encode_string(label, LineEnding::LF, &der).unwrap();
        assert_eq!(open(&format!("{identity}\n{pem}"), "right"), Err(NOT_A_ROOT));
    }
}
