//! Codes 220 to 299: approvals and consent records.

codes! {
    220 INVALID_TERMS FixCall "these are not valid terms of consent";
    221 UNEXPECTED_ROOTS Discard "the record is between other people than those expected; check the expected root ids";
    222 WRONG_CONTEXT Discard "the consent is for another agreement; check the expected context";
    223 WRONG_KIND Discard "the consent is for another kind of content; check the expected kind";
    224 WRONG_VERSION Discard "the consent is for another version; check the expected version";
    225 WRONG_PEOPLE Discard "the approval was given for another set of people; get one for these terms";
    226 WRONG_ROOT_DEMAND Discard "the approval and the terms differ on whether the root key must sign; get an approval of these terms";
    227 WRONG_CONTENT Discard "the consent is for other content; check that the content is exactly what was approved";
    228 NOT_A_PARTY Discard "the signer is not one of the people in the terms; leave their statement out";
    229 HOST_ASSERTED AskPerson "an agent signed this approval, but the person's own signature is required; ask them to sign it";
    230 DUPLICATE_APPROVAL Discard "one person's approval appears twice; give one for each person";
    231 MISSING_APPROVAL Discard "one person's approval is missing; wait until everyone has approved";
    232 WITHDRAWN Discard "someone declined this version, or withdrew their approval; propose a new version";
    233 APPROVAL_ENDED FixCall "an approval lasts 90 days from its date, and those have passed; reissue an old prompt, or else have the proposer revise";

    283 WRONG_NAME Discard "a name in the record is not one that a person in it signed; get the record again from one of them";
    284 WRONG_BRIEF Discard "the brief in the record is not the one that its people approved; get the record again from one of them";
    285 UNCONFIRMED AskPerson "this is well signed, but by a key that has ended, and the signer's root has not confirmed it; get their confirmation, or verify as of a time at which you already held it";
    286 WRONG_CONFIRMATION Discard "the confirmation does not cover this document; give the documents that it was asked for";
    287 NOTHING_TO_CONFIRM FixCall "no host of this person signed anything here that is not yet confirmed; check the root and the documents";
}
