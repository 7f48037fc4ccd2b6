//! Codes 600 to 699: grants, request proofs, tasks and guards.

use super::{ErrorCode, Result};
use crate::wire::{Codec, Reader};

codes! {
    600 INVALID_SCOPE FixCall "a scope has at most 32 capabilities and 32 resources, with plain names";
    601 GRANT_TOO_DEEP Discard "the grant has too many links";
    602 UNKNOWN_KEY Discard "the grant is not signed by a key of the principal's key set";
    603 WRONG_PRINCIPAL Discard "this is in the name of another person";
    604 WRONG_PARENT Discard "the link belongs to another grant";
    605 GRANT_LIFETIME Discard "a grant or a revocation list lasts from a second to an hour";
    606 GRANT_WIDENED Discard "the link allows more than the one before it";
    607 GRANT_NOT_YET_VALID RetryLater "the grant has not started yet; a clock may be wrong";
    608 GRANT_EXPIRED FixCall "the grant has expired; refresh it";
    609 GRANT_REVOKED Discard "the grant was revoked or replaced";
    610 KEY_RETIRED FixCall "the key that signed the grant is retired; refresh the grant";
    611 WRONG_KEY_SET Discard "the revocation list belongs to another key set";
    612 REVOCATIONS_STALE RetryLater "the revocation list is not current; fetch the latest";
    613 WRONG_HOLDER Discard "the grant is bound to another key";
    614 NOT_GRANTED Discard "this is outside what was granted";
    615 GRANT_USED_UP Discard "the grant has no uses left";
    616 USES_NOT_COUNTED FixCall "only the issuing agent can count a grant's uses";
    617 UNKNOWN_GRANT FixCall "this agent neither issued nor holds such a grant";
    618 GRANT_REPLACED FixCall "a refresh has replaced this grant; use the current one";

    630 PROOF_REQUIRED Discard "a request needs one DPoP header, and a grant under the DPoP scheme";
    631 PROOF_MISMATCH Discard "the proof is for another request";
    632 PROOF_EXPIRED Discard "the proof is not from this minute; a clock may be wrong";
    633 IDENTITY_ASSERTED FixCall "a request must not name its caller, who is known from the proof";

    640 INVALID_CONTRACT FixCall "these are not valid terms for a task";
    641 WRONG_PARTY Discard "the task is between other people";
    642 WRONG_CONTRACT Discard "this belongs to another contract";
    643 ISOLATION_DOWNGRADE Discard "the isolation is below what the contract requires";
    644 USAGE_UNKNOWN Discard "the receipt leaves out an amount that the contract limits";
    645 OVER_BUDGET Discard "this is more than the budget allows";
    646 USAGE_DECREASED FixCall "usage is cumulative, so neither its time nor an amount goes down";
    647 TASK_EXPIRED FixCall "the task's deadline has passed";
    648 TASK_NOT_RUNNING FixCall "the task has not started, or has ended";
    649 UNKNOWN_TASK FixCall "there is no such task";
    650 TASK_SETTLED FixCall "the task was already confirmed or has ended; read its outcome";
    651 STALE_REVISION FixCall "this is not the task's current revision";
    652 CONSENT_REQUIRED AskPerson "both people must approve this revision before it starts";

    670 UNSAFE_PATH FixCall "this is not a plain relative path";
    671 UNSAFE_URL FixCall "this is not a plain https URL";
    672 UNKNOWN_HANDLE Discard "this is not one of the task's credential handles";
    673 HANDLE_EXPIRED Discard "the credential handle has expired";
    674 WRONG_UPSTREAM Discard "the credential handle is for another upstream";
    675 NO_SANDBOX FixCall "with no sandbox there is no permit";
    676 PROGRAM_NOT_ALLOWED FixCall "the program is a shell, or is not on the sandbox's list";
}

/// A worker tells the requester why it refused. A number that this release lacks is `malformed`.
impl Codec for ErrorCode {
    fn put(&self, out: &mut Vec<u8>) {
        self.number().put(out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        let number: u16 = reader.get()?;
        Ok(Self::all().find(|code| code.number() == number).ok_or(Self::MALFORMED)?)
    }
}
