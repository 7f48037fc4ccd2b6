//! An Ed25519 key that a PKCS#11 token made, and will not give out.

use std::path::Path;

use cryptoki::context::{CInitializeArgs, CInitializeFlags, Pkcs11};
use cryptoki::mechanism::Mechanism;
use cryptoki::mechanism::eddsa::{EddsaParams, EddsaSignatureScheme};
use cryptoki::object::{Attribute, AttributeType, ObjectClass, ObjectHandle};
use cryptoki::session::{Session, UserType};
use cryptoki::types::AuthPin;
use handfast::crypto::{PublicKey, Signature};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The object identifier 1.3.101.112, in DER.
const ED25519: [u8; 5] = [6, 3, 43, 101, 112];

pub struct Token {
    session: Session,
    key_label: Vec<u8>,
}

impl Token {
    /// Logs in to the token with this label, and makes a key there if none has `key_label`.
    pub fn open(
        module: impl AsRef<Path>,
        label: &str,
        pin: String,
        key_label: &str,
    ) -> Result<Self> {
        let library = Pkcs11::new(module.as_ref())?;
        library.initialize(CInitializeArgs::new(CInitializeFlags::OS_LOCKING_OK))?;
        let slot = library
            .get_slots_with_initialized_token()?
            .into_iter()
            .find(|slot| library.get_token_info(*slot).is_ok_and(|token| token.label() == label));
        let session = library.open_rw_session(slot.ok_or("no token has this label")?)?;
        session.login(UserType::User, Some(&AuthPin::new(pin.into())))?;
        let token = Self { session, key_label: key_label.into() };
        if token.find(ObjectClass::PRIVATE_KEY)?.is_none() {
            token.generate()?;
        }
        Ok(token)
    }

    pub fn public_key(&self) -> Result<PublicKey> {
        let key = self.find(ObjectClass::PUBLIC_KEY)?.ok_or("the token has no public key")?;
        // Some tokens wrap the 32 bytes in a DER octet string, and some do not.
        if let [Attribute::EcPoint(point)] =
            &self.session.get_attributes(key, &[AttributeType::EcPoint])?[..]
            && let Some(bytes) = point.last_chunk()
        {
            return Ok(PublicKey::from_bytes(*bytes));
        }
        Err("the token's public key is not Ed25519".into())
    }

    pub fn sign(&self, bytes: &[u8]) -> Result<Signature> {
        let mechanism = Mechanism::Eddsa(EddsaParams::new(EddsaSignatureScheme::Pure));
        Ok(self.session.sign(&mechanism, self.private_key()?, bytes)?[..].try_into()?)
    }

    /// Whether the token hands over the private key when asked.
    pub fn reveals_key(&self) -> Result<bool> {
        Ok(!self.session.get_attributes(self.private_key()?, &[AttributeType::Value])?.is_empty())
    }

    fn generate(&self) -> Result<()> {
        let both = [Attribute::Token(true), Attribute::Label(self.key_label.clone())];
        let public = [Attribute::Verify(true), Attribute::EcParams(ED25519.into())];
        let private =
            [Attribute::Sign(true), Attribute::Sensitive(true), Attribute::Extractable(false)];
        let (public, private) = ([both.clone(), public].concat(), [&both[..], &private].concat());
        self.session.generate_key_pair(&Mechanism::EccEdwardsKeyPairGen, &public, &private)?;
        Ok(())
    }

    fn private_key(&self) -> Result<ObjectHandle> {
        Ok(self.find(ObjectClass::PRIVATE_KEY)?.ok_or("the token has no private key")?)
    }

    fn find(&self, class: ObjectClass) -> Result<Option<ObjectHandle>> {
        let template = [Attribute::Class(class), Attribute::Label(self.key_label.clone())];
        Ok(self.session.find_objects(&template)?.pop())
    }
}
