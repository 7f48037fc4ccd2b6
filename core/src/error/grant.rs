//! Codes 600 to 639: grants and request proofs.

codes! {
    600 INVALID_SCOPE FixCall "the scope is not valid; give at most 32 capabilities and 32 resources, with plain names";
    601 GRANT_TOO_DEEP Discard "the grant was passed on further than it allows; ask its issuer for one that has more `passes`";
    602 UNKNOWN_KEY Discard "the grant is not signed by a key that its issuer published; fetch their latest key set";
    603 WRONG_PRINCIPAL Discard "this is in the name of another person than the one expected; check who issued it";
    604 WRONG_PARENT Discard "a link of the grant belongs to another grant; get the whole grant again";
    605 GRANT_LIFETIME Discard "a grant or a revocation list must last from a second to an hour; issue it again within that";
    606 GRANT_WIDENED Discard "a link of the grant allows more than the one before it; a grant can only be narrowed";
    607 GRANT_NOT_YET_VALID RetryLater "the grant has not started yet; check both clocks, then try again";
    608 GRANT_EXPIRED FixCall "the grant has expired; refresh it, or ask for a new one";
    609 GRANT_REVOKED Discard "the grant was revoked or replaced; ask for a new one";
    610 KEY_RETIRED FixCall "the key that signed the grant is retired; refresh the grant";
    611 WRONG_KEY_SET Discard "the revocation list belongs to another key set; fetch both again";
    612 REVOCATIONS_STALE RetryLater "the revocation list is not current; fetch the latest";
    613 WRONG_HOLDER Discard "the grant was issued to another key; sign the request with its holder's key";
    614 NOT_GRANTED Discard "this is outside what was granted; ask for a grant that covers it";
    615 GRANT_USED_UP Discard "the grant has no uses left; ask for a new one";
    616 USES_NOT_COUNTED FixCall "the grant limits its uses, which only the issuing agent can count; have that agent admit the request";
    617 UNKNOWN_GRANT FixCall "this agent neither issued nor holds such a grant; list the grants to find it";
    618 GRANT_REPLACED FixCall "a refresh has replaced this grant; use the current one";

    630 PROOF_REQUIRED Discard "the request lacks its proof; send one DPoP header, and any grant under the DPoP scheme";
    631 PROOF_MISMATCH Discard "the request proof was made for another request; make a new proof for each request";
    632 PROOF_EXPIRED Discard "the request proof is not from this minute; check both clocks, and make a new one";
    633 IDENTITY_ASSERTED FixCall "a header or the proof names the caller, who is known only from the proof's key; remove that name";
}
