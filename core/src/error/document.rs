//! Codes 200 to 299: JSON, signed documents and consent.

codes! {}
