//! Codes 500 to 599: agreements, negotiation and the audit log.

codes! {
    550 AUDIT_OUT_OF_ORDER Discard "an entry of the log is missing, repeated or out of order";
    551 AUDIT_ALTERED Discard "an entry was altered, or belongs to another log";
    552 AUDIT_REWRITTEN Discard "the log up to this entry is not the one that the checkpoint signed";
    553 AUDIT_TRUNCATED Discard "the log ends before the checkpoint";
    554 AUDIT_CONTRADICTS Discard "the log holds two agreements on one context and version";
}
