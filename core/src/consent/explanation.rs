//! What lets a record explain itself: the names of its people, and a negotiation's brief.

use base64ct::{Base64, Encoding};

use super::Approver;
use crate::document::{Json, record_field};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootCertificate;

/// Starts the context of every negotiation.
pub(crate) const NEGOTIATION: &str = "negotiation/";

/// The name is repeated beside the certificate so that a person can read the file.
pub(crate) struct SignedName {
    certificate: String,
    name: String,
}

record_field!(SignedName { certificate, name });

impl SignedName {
    pub fn of(certificate: &RootCertificate) -> Self {
        let name = certificate.common_name().into();
        Self { certificate: Base64::encode_string(certificate.der()), name }
    }
}

/// Gives each of the `approvers` the name that they signed. Both lists are in the order of the roots.
pub(super) fn give_names(approvers: &mut [Approver], names: &[SignedName]) -> Result<()> {
    let mut unnamed = approvers.iter_mut();
    for SignedName { certificate, name } in names {
        let der = Base64::decode_vec(certificate).map_err(|_| ErrorCode::MALFORMED)?;
        let certificate = RootCertificate::from_der(&der)?;
        let approver = unnamed.find(|approver| approver.root == certificate.root());
        let approver = approver.filter(|_| certificate.common_name() == name);
        approver.ok_or(ErrorCode::WRONG_NAME)?.name = Some(certificate.name());
    }
    Ok(())
}

/// The context that binds `brief` too.
pub(crate) fn with_brief(context: &str, brief: &Json) -> String {
    format!("{context}/{}", brief.digest())
}

pub(crate) fn binds_brief(context: &str, brief: &Json) -> bool {
    context.starts_with(NEGOTIATION) && context.ends_with(&with_brief("", brief))
}

pub(super) fn check_brief(context: &str, brief: Option<&Json>) -> Result<()> {
    ensure(brief.is_none_or(|brief| binds_brief(context, brief)), ErrorCode::WRONG_BRIEF)
}
