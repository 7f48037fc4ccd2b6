//! The file that keeps a person's root key under a passphrase. docs/root-file.md has its format.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use handfast::{RootId, SigningKey};
use pkcs8::der::Decode;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::pem::PemLabel;
use pkcs8::pkcs5::pbes2::Parameters;
use pkcs8::pkcs5::scrypt;
use pkcs8::{EncryptedPrivateKeyInfoOwned, LineEnding, ObjectIdentifier, PrivateKeyInfoRef};
use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

/// The 32 bytes of an Ed25519 private key.
pub type RootKey = Zeroizing<[u8; 32]>;

/// What comes before those bytes in PKCS #8 (RFC 8410).
const HEADER: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");
const BEGIN: &str = "-----BEGIN";
const NOT_A_ROOT: &str = "it is damaged, or not a root's file; put back your copy";
const WRONG_PASSPHRASE: &str = "the passphrase is wrong, or the file is damaged";

pub enum RootFile {
    /// As `--dev` and 0.1.0 write it.
    Bare(RootKey),
    Sealed {
        identity: Option<String>,
        key: Box<EncryptedPrivateKeyInfoOwned>,
    },
}

impl RootFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if let Ok(key) = <[u8; 32]>::try_from(bytes) {
            return Ok(Self::Bare(key.into()));
        }
        let text = str::from_utf8(bytes).ok().context(NOT_A_ROOT)?;
        let (head, pem) = text.split_at(text.find(BEGIN).context(NOT_A_ROOT)?);
        // An editor may have changed the line ends, or the spaces around them.
        let pem = pem.trim_end().lines().map(str::trim).collect::<Vec<_>>().join("\n");
        let (_, der) = pkcs8::der::pem::decode_vec(pem.as_bytes()).ok().context(NOT_A_ROOT)?;
        let key = EncryptedPrivateKeyInfoOwned::from_der(&der).ok().context(NOT_A_ROOT)?.into();
        let identity = head.find("did:key:").and_then(|at| head[at..].split_whitespace().next());
        Ok(Self::Sealed { identity: identity.map(String::from), key })
    }

    /// Calls `passphrase` only if the file has one.
    pub fn open(self, passphrase: impl FnOnce() -> Result<Zeroizing<String>>) -> Result<RootKey> {
        let (identity, sealed) = match self {
            Self::Bare(key) => return Ok(key),
            Self::Sealed { identity, key } => (identity, key),
        };
        let der = sealed.decrypt(normal(&passphrase()?)).ok().context(WRONG_PASSPHRASE)?;
        let info = PrivateKeyInfoRef::from_der(der.as_bytes()).ok().context(WRONG_PASSPHRASE)?;
        ensure!(info.algorithm.oid == ED25519, NOT_A_ROOT);
        let bytes = <&OctetStringRef>::from_der(info.private_key.as_bytes());
        let key = bytes.ok().and_then(|it| <[u8; 32]>::try_from(it.as_bytes()).ok());
        let key = key.context(NOT_A_ROOT)?.into();
        // The cipher has no tag, so damage could otherwise give another key.
        ensure!(identity.is_none_or(|it| it == identity_of(&key).to_string()), NOT_A_ROOT);
        Ok(key)
    }
}

pub fn identity_of(key: &RootKey) -> RootId {
    SigningKey::from(**key).public_key().into()
}

pub fn seal(key: &RootKey, passphrase: &str) -> Result<String> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    getrandom::fill(&mut salt)?;
    getrandom::fill(&mut iv)?;
    let cost = scrypt::Params::new(14, 8, 5).ok().context("scrypt refuses its cost")?;
    let parameters = Parameters::generate_scrypt_aes256cbc(cost, &salt, iv)?;
    let der = Zeroizing::new([HEADER, key.as_slice()].concat());
    let sealed =
        PrivateKeyInfoRef::from_der(&der)?.encrypt_with_params(parameters, normal(passphrase))?;
    let pem = sealed.to_pem(EncryptedPrivateKeyInfoOwned::PEM_LABEL, LineEnding::LF)?;
    Ok(format!("{}\n{}", identity_of(key), *pem))
}

/// Leaves the old file or the new one whatever happens, and only its owner can read it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // Through a link, it is the file at the far end that must change.
    let path = if path.exists() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().context("it is not a file")?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    #[cfg(unix)]
    fs::File::open(folder)?.sync_all()?;
    Ok(())
}

/// Keyboards give the same letter in different forms.
fn normal(passphrase: &str) -> Zeroizing<String> {
    Zeroizing::new(passphrase.nfkc().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn open(text: &str, passphrase: &str) -> Result<[u8; 32], String> {
        let file = RootFile::parse(text.as_bytes());
        let key = file.and_then(|it| it.open(|| Ok(String::from(passphrase).into())));
        key.map(|it| *it).map_err(|error| error.to_string())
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
        assert_eq!(open(&text, "wrong"), Err(WRONG_PASSPHRASE.into()));
        assert_eq!(open(&text[..text.len() / 2], "right"), Err(NOT_A_ROOT.into()));

        // A change to the second of four blocks spares both the key's header and the padding.
        let (identity, pem) = text.split_once('\n').unwrap();
        let (label, mut der) = pkcs8::der::pem::decode_vec(pem.as_bytes()).unwrap();
        *der.iter_mut().nth_back(40).unwrap() ^= 1;
        let pem = pkcs8::der::pem::encode_string(label, LineEnding::LF, &der).unwrap();
        assert_eq!(open(&format!("{identity}\n{pem}"), "right"), Err(NOT_A_ROOT.into()));
    }
}
