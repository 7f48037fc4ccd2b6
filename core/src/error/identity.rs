//! Codes 100 to 179: certificates, keys and addresses.

codes! {
    100 CHAIN_LENGTH Discard "a certificate chain must be exactly two certificates; give the leaf and then the root";
    101 CERTIFICATE_PROFILE Discard "a certificate is not in the form that Handfast issues; use one that a Handfast wallet made";
    102 ROOT_NOT_SELF_SIGNED Discard "the root certificate is not signed by its own key; get a fresh copy";
    103 WRONG_ROOT Discard "this belongs to another person's root key than the one expected; check whose it is";
    104 WRONG_ISSUER Discard "the leaf certificate was not issued by this root; give the two certificates of one chain";
    105 KEY_REUSED FixCall "this key is already the root's or an earlier leaf's; make a fresh key for each leaf certificate";
    106 LEAF_LIFETIME Discard "a leaf certificate must end within 398 days after it starts; issue one with a shorter life";
    107 LEAF_NOT_YET_VALID RetryLater "the leaf certificate has not started yet; check both clocks, then try again";
    108 LEAF_EXPIRED AskPerson "the leaf certificate has expired; its owner must issue a new one with their root key";
    109 WRONG_ADDRESS Discard "the leaf certificate is for another address; use the one that was issued for this address";
    110 LEAF_SUPERSEDED Discard "a newer leaf certificate has replaced this one; use the newer one";
    111 LEAF_CONFLICT Discard "two leaf certificates of this root start at the same time; their owner must issue a newer one";
    112 WEAK_KEY FixCall "this is not a sound Ed25519 public key; make a new key";
    113 CERTIFICATE_FILE AskPerson "this is not a certificate in DER or PEM";

    120 ADDRESS_FORMAT AskPerson "this is not a valid address; write an https URL with a path, and no query or final slash";
    121 ADDRESS_NOT_PUBLIC AskPerson "the address is on this machine or a private network, which is only for development; use a public one";

    130 PHRASE_LENGTH AskPerson "a recovery phrase has 24 words; check that none is missing or written twice";
    131 PHRASE_WORD AskPerson "this word is not one that a recovery phrase can have; check its spelling";
    132 PHRASE_CHECKSUM AskPerson "the recovery phrase fails its checksum, so a word is wrong or out of place; compare each with your copy";
    133 ROOT_RETIRED Discard "this root key is retired, because its person has recovered under a new one; use their new identity";
}
