//! Codes 550 to 599: the audit log.

codes! {
    550 AUDIT_OUT_OF_ORDER Discard "an entry of the audit log is missing, repeated or out of order; export the log again";
    551 AUDIT_ALTERED Discard "an entry of the audit log was altered, or belongs to another log; export the log again";
    552 AUDIT_REWRITTEN Discard "the audit log up to this entry is not the one that the checkpoint signed; do not rely on it";
    553 AUDIT_TRUNCATED Discard "the audit log ends before the checkpoint; get the rest of it";
    554 AUDIT_CONTRADICTS Discard "the audit log holds two different agreements for one context and version; do not rely on it";
    555 AUDIT_UNSIGNED Discard "no checkpoint signs this part of the audit log, so anyone could have written it; ask for a checkpoint that covers it";
}
