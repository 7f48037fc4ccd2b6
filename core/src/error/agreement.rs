//! Codes 500 to 599: agreements, negotiation and the audit log.

codes! {}
