//! The JSON forms of members.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::tokens::{elements, string};
use super::{Fields, FromField, Json, Object, ToField};
use crate::crypto::{Digest, PublicKey};
use crate::error::{ErrorCode, Result, ensure};
use crate::text::{UntrustedText, json_string};
use crate::time::Timestamp;

/// Above this, JavaScript cannot tell an integer from the next.
const MAX_INTEGER: u64 = (1 << 53) - 1;

/// Makes types with `Display` and `FromStr` into string members, spelt only as `Display` does.
macro_rules! text_field {
    ($($name:ty),*) => {$(
        impl $crate::document::ToField for $name {
            fn to_field(&self) -> $crate::error::Result<String> {
                $crate::document::ToField::to_field(&self.to_string())
            }
        }

        impl $crate::document::FromField for $name {
            fn from_field(json: &str) -> $crate::error::Result<Self> {
                let text: String = $crate::document::FromField::from_field(json)?;
                let value = text.parse().ok().filter(|value: &Self| value.to_string() == text);
                Ok(value.ok_or($crate::error::ErrorCode::MALFORMED)?)
            }
        }
    )*};
}
pub(crate) use text_field;

/// Makes a struct into an object whose members are named after its fields. Those after `;` are
/// `Option`s: `record_field!(Limits { tokens, cost; deadline })`.
macro_rules! record_field {
    ($name:ident { $($field:ident),* $(; $($optional:ident),*)? }) => {
        impl $crate::document::ToField for $name {
            fn to_field(&self) -> $crate::error::Result<String> {
                $crate::document::Object::new()
                    $(.with(stringify!($field), &self.$field))*
                    $($(.optional(stringify!($optional), self.$optional.as_ref()))*)?
                    .finish()
            }
        }

        impl $crate::document::FromField for $name {
            fn from_field(json: &str) -> $crate::error::Result<Self> {
                let mut fields: $crate::document::Fields =
                    $crate::document::FromField::from_field(json)?;
                let record = Self {
                    $($field: fields.get(stringify!($field))?,)*
                    $($($optional: fields.optional(stringify!($optional))?,)*)?
                };
                fields.finish().map(|()| record)
            }
        }
    };
}
pub(crate) use record_field;

/// Makes an enum of unit variants into a string member: `word_field!(Side { Left => "left" })`.
macro_rules! word_field {
    ($name:ident { $($variant:ident => $word:literal),* $(,)? }) => {
        impl $crate::document::ToField for $name {
            fn to_field(&self) -> $crate::error::Result<String> {
                $crate::document::ToField::to_field(&match self { $(Self::$variant => $word),* })
            }
        }

        impl $crate::document::FromField for $name {
            fn from_field(json: &str) -> $crate::error::Result<Self> {
                match <String as $crate::document::FromField>::from_field(json)?.as_str() {
                    $($word => Ok(Self::$variant),)*
                    _ => Err($crate::error::ErrorCode::MALFORMED.into()),
                }
            }
        }
    };
}
pub(crate) use word_field;

/// Makes ids into members in the form of their bytes, which is quicker to check than their text.
macro_rules! id_field {
    ($($name:ty),*) => {$(
        impl ToField for $name {
            fn to_field(&self) -> Result<String> {
                self.as_bytes().to_field()
            }
        }

        impl FromField for $name {
            fn from_field(json: &str) -> Result<Self> {
                FromField::from_field(json).map(Self::from_bytes)
            }
        }
    )*};
}

id_field!(Digest, PublicKey);

impl ToField for &str {
    fn to_field(&self) -> Result<String> {
        Ok(json_string(self))
    }
}

impl ToField for String {
    fn to_field(&self) -> Result<String> {
        Ok(json_string(self))
    }
}

impl FromField for String {
    fn from_field(json: &str) -> Result<Self> {
        Ok(string(json).ok_or(ErrorCode::MALFORMED)?.into())
    }
}

impl ToField for UntrustedText {
    fn to_field(&self) -> Result<String> {
        self.as_str().to_field()
    }
}

impl FromField for UntrustedText {
    fn from_field(json: &str) -> Result<Self> {
        String::from_field(json).map(Self::from)
    }
}

impl ToField for bool {
    fn to_field(&self) -> Result<String> {
        Ok(self.to_string())
    }
}

impl FromField for bool {
    fn from_field(json: &str) -> Result<Self> {
        Ok(json.parse().map_err(|_| ErrorCode::MALFORMED)?)
    }
}

impl ToField for u64 {
    fn to_field(&self) -> Result<String> {
        let exact = (*self <= MAX_INTEGER).then(|| self.to_string());
        exact.ok_or_else(|| ErrorCode::INVALID_ARGUMENT.because("an integer must be below 2^53"))
    }
}

impl FromField for u64 {
    fn from_field(json: &str) -> Result<Self> {
        Ok(json.parse().ok().filter(|&value| value <= MAX_INTEGER).ok_or(ErrorCode::MALFORMED)?)
    }
}

impl ToField for u32 {
    fn to_field(&self) -> Result<String> {
        Ok(self.to_string())
    }
}

impl FromField for u32 {
    fn from_field(json: &str) -> Result<Self> {
        Ok(json.parse().map_err(|_| ErrorCode::MALFORMED)?)
    }
}

/// In milliseconds. JOSE's own members are in seconds, so give those as integers.
impl ToField for Timestamp {
    fn to_field(&self) -> Result<String> {
        self.as_millis().to_field()
    }
}

impl FromField for Timestamp {
    fn from_field(json: &str) -> Result<Self> {
        u64::from_field(json).map(Self::from_millis)
    }
}

impl<const N: usize> ToField for [u8; N] {
    fn to_field(&self) -> Result<String> {
        hex::encode(self).to_field()
    }
}

impl<const N: usize> FromField for [u8; N] {
    fn from_field(json: &str) -> Result<Self> {
        let (text, mut bytes) = (string(json).ok_or(ErrorCode::MALFORMED)?, [0; N]);
        let is_lower_case = !text.bytes().any(|digit| digit.is_ascii_uppercase());
        let exact = is_lower_case && hex::decode_to_slice(&*text, &mut bytes).is_ok();
        ensure(exact, ErrorCode::MALFORMED).map(|()| bytes)
    }
}

impl ToField for Json {
    fn to_field(&self) -> Result<String> {
        Ok(self.as_str().into())
    }
}

impl FromField for Json {
    fn from_field(json: &str) -> Result<Self> {
        Self::from_canonical(json.as_bytes())
    }
}

impl<T: ToField> ToField for &[T] {
    fn to_field(&self) -> Result<String> {
        let items: Vec<String> = self.iter().map(T::to_field).collect::<Result<_>>()?;
        Ok(format!("[{}]", items.join(",")))
    }
}

impl<T: ToField> ToField for Vec<T> {
    fn to_field(&self) -> Result<String> {
        self.as_slice().to_field()
    }
}

impl<T: FromField> FromField for Vec<T> {
    fn from_field(json: &str) -> Result<Self> {
        elements(json).ok_or(ErrorCode::MALFORMED)?.into_iter().map(T::from_field).collect()
    }
}

/// A public key as RFC 8037 writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jwk(pub PublicKey);

impl Jwk {
    /// The required members, to which a key set may add its own.
    pub fn members(&self) -> Object {
        let x = Base64UrlUnpadded::encode_string(self.0.as_bytes());
        Object::new().with("crv", &"Ed25519").with("kty", &"OKP").with("x", &x)
    }

    /// Takes the required members and leaves any others.
    pub fn take(fields: &mut Fields) -> Result<Self> {
        let curve = (fields.get::<String>("crv")?, fields.get::<String>("kty")?);
        ensure(curve.0 == "Ed25519" && curve.1 == "OKP", ErrorCode::MALFORMED)?;
        let x = super::jws::decode(&fields.get::<String>("x")?)?;
        Ok(Self(PublicKey::from_bytes(x.try_into().map_err(|_| ErrorCode::MALFORMED)?)))
    }

    /// The thumbprint of RFC 7638, in base64url.
    pub fn thumbprint(&self) -> String {
        // Strings always have a JSON form.
        let json = self.to_field().unwrap_or_default();
        Base64UrlUnpadded::encode_string(Digest::of(json.as_bytes()).as_bytes())
    }
}

impl ToField for Jwk {
    fn to_field(&self) -> Result<String> {
        self.members().finish()
    }
}

impl FromField for Jwk {
    fn from_field(json: &str) -> Result<Self> {
        let mut fields = Fields::from_field(json)?;
        let key = Self::take(&mut fields)?;
        fields.finish().map(|()| key)
    }
}
