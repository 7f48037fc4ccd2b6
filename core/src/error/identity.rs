//! Codes 100 to 199: certificates, addresses, wallets and artifacts.

codes! {
    100 CHAIN_LENGTH Discard "a chain is exactly two certificates, the leaf and then the root";
    101 CERTIFICATE_PROFILE Discard "a certificate does not fit the profile";
    102 ROOT_NOT_SELF_SIGNED Discard "the root certificate is not issued by its own key";
    103 WRONG_ROOT Discard "the root is not the one expected";
    104 WRONG_ISSUER Discard "the leaf is not issued by this root";
    105 KEY_REUSED FixCall "every leaf needs a fresh key, which is never the root's";
    106 LEAF_LIFETIME Discard "a leaf must end within 398 days after it starts";
    107 LEAF_NOT_YET_VALID RetryLater "the leaf has not started yet; a clock may be wrong";
    108 LEAF_EXPIRED AskPerson "the leaf has expired, and its root must issue a new one";
    109 WRONG_ADDRESS Discard "the leaf is for another address";
    110 LEAF_SUPERSEDED Discard "a newer leaf has replaced this one";
    111 LEAF_CONFLICT Discard "another leaf of this root starts at the same time";
    112 WEAK_KEY FixCall "this is not a sound Ed25519 public key";
    113 CERTIFICATE_FILE AskPerson "this is not a certificate in DER or PEM";

    120 ADDRESS_FORMAT AskPerson "an address is an https URL with a path, and no query or final slash";
    121 ADDRESS_NOT_PUBLIC AskPerson "the address is local, which is allowed only for development";

    180 ARTIFACT_CHUNK Discard "a chunk is altered, out of place or from another artifact";
    181 ARTIFACT_TRUNCATED Discard "the artifact ends too soon";
    182 ARTIFACT_TOO_LONG Discard "the artifact goes on past its end";
    183 ARTIFACT_HASH Discard "the artifact is not the one that its hash names";
    184 ARTIFACT_UNFINISHED FixCall "the artifact is still being written; finish it first";
}
