//! What a verifier knows of keys that their people have retired.

use crate::approver::{ApproverCertificate, ApproverList};
use crate::error::Result;
use crate::text::trimmed;

#[derive(Default)]
pub(crate) struct Retirements(Vec<ApproverList>);

impl Retirements {
    pub fn open(documents: &[String]) -> Result<Self> {
        let open = |(text, position): (&String, _)| {
            ApproverList::open(trimmed(text)).map_err(|error| error.at(position))
        };
        documents.iter().zip(1..).map(open).collect::<Result<_>>().map(Self)
    }

    /// Whether a statement with this `certificate` needs its root's confirmation.
    pub fn retires(&self, certificate: Option<&ApproverCertificate>) -> bool {
        certificate.is_some_and(|approver| self.0.iter().any(|list| list.retires(approver)))
    }
}
