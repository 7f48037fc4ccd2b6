//! Whether consent that was given still stands.

use super::{Consent, Withdrawal};
use crate::error::Result;
use crate::text::trimmed;

/// Whether a consent still holds, given the withdrawals that you know of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Whether none of them voids it. Others may exist that the verifier has not seen.
    pub stands: bool,
    /// Those that void it.
    pub withdrawals: Vec<Withdrawal>,
}

/// Checks whether any of `withdrawals` voids a verified consent. A withdrawal about something else
/// has no effect, and one that does not verify is an error. White space around each is ignored.
pub fn consent_standing(consent: &Consent, withdrawals: &[String]) -> Result<Standing> {
    let mut voiding = Vec::new();
    for (statement, position) in withdrawals.iter().zip(1..) {
        let withdrawal =
            Withdrawal::open(trimmed(statement)).map_err(|error| error.at(position))?;
        if withdrawal.voids(&consent.terms) {
            voiding.push(withdrawal);
        }
    }
    Ok(Standing { stands: voiding.is_empty(), withdrawals: voiding })
}
