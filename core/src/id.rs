//! Names for things: fixed bytes, written in lower-case hex.

use std::fmt;

use crate::error::{Error, ErrorCode, Result};

/// Declares a public identifier of `$length` bytes.
///
/// Aligned, it is moved whole. Otherwise it overlaps the error in a `Result`, and each `?` takes
/// it apart.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $length:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(align(8))]
        pub struct $name([u8; $length]);

        $crate::wire::codec!($name(_));

        impl $name {
            /// The identifier with these bytes.
            pub const fn from_bytes(bytes: [u8; $length]) -> Self {
                Self(bytes)
            }

            /// Its bytes.
            pub const fn as_bytes(&self) -> &[u8; $length] {
                &self.0
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                let mut bytes = [0; $length];
                $crate::id::parse_hex(text, &mut bytes).map(|()| Self(bytes))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                $crate::id::write_hex(&self.0, &mut [0; 2 * $length], f)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use id;

/// Writes `bytes` by way of `digits`, which is twice as long.
pub(crate) fn write_hex(
    bytes: &[u8],
    digits: &mut [u8],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
    f.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
}

/// `prefix` and a secret in hex, with no other copy left on the heap.
pub(crate) fn secret_hex(prefix: &str, secret: &[u8]) -> String {
    let mut text = vec![0; prefix.len() + 2 * secret.len()];
    let (head, digits) = text.split_at_mut(prefix.len());
    head.copy_from_slice(prefix.as_bytes());
    // Two digits for each byte always fit.
    let _ = hex::encode_to_slice(secret, digits);
    String::from_utf8(text).unwrap_or_default()
}

/// Reads what a person may have pasted: either case, with space around it.
pub(crate) fn parse_hex(text: &str, bytes: &mut [u8]) -> Result<()> {
    hex::decode_to_slice(text.trim(), bytes).map_err(|_| {
        let reason = format!("this id must be {} hex digits", 2 * bytes.len());
        Error::from(ErrorCode::INVALID_ARGUMENT).with(|details| details.reason = Some(reason))
    })
}
