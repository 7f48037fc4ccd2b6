//! The code that a person types to approve.

use std::fmt;
use std::str::FromStr;

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::error::{Error, Result};

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;

/// The code that a person types to approve one prompt. It works once. Show it only to the person:
/// `Display` gives it and `Debug` hides it.
#[derive(Clone, Eq)]
pub struct ApprovalCode(Zeroizing<String>);

impl ApprovalCode {
    pub(crate) fn new(random: [u8; 5]) -> Self {
        let bits = random.iter().fold(0, |bits, byte| bits << 8 | u64::from(*byte));
        let digits =
            (0..LENGTH).rev().filter_map(|place| ALPHABET.get((bits >> (5 * place)) as usize % 32));
        Self(Zeroizing::new(digits.map(|digit| char::from(*digit)).collect()))
    }

    /// What the person meant, whatever the case and spacing. It may be no code at all.
    pub(crate) fn typed(text: &str) -> Self {
        let digits = text.chars().filter(char::is_ascii_alphanumeric).take(LENGTH + 1);
        let digits = digits.map(|digit| match digit.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            digit => digit,
        });
        Self(Zeroizing::new(digits.collect()))
    }

    pub(crate) fn digits(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl PartialEq for ApprovalCode {
    fn eq(&self, other: &Self) -> bool {
        self.digits().ct_eq(other.digits()).into()
    }
}

impl FromStr for ApprovalCode {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::typed(text))
    }
}

impl fmt::Display for ApprovalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = self.0.split_at(self.0.len() / 2);
        write!(f, "{first}-{last}")
    }
}

impl fmt::Debug for ApprovalCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ApprovalCode(<secret>)")
    }
}
