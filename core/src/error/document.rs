//! Codes 200 to 299: JSON, signed documents and consent.

codes! {
    200 JSON_SYNTAX FixCall "the text is not JSON";
    201 DUPLICATE_KEY FixCall "a JSON object has the same key twice";
    202 LONE_SURROGATE FixCall "a JSON string holds half of a surrogate pair";
    203 INEXACT_NUMBER FixCall "canonical JSON would change this number; write it as a string";
    204 TOO_DEEP FixCall "the JSON is nested too deeply";
    205 NOT_CANONICAL Discard "the JSON is not in its canonical form";
    206 UNKNOWN_MEMBER Discard "the document has a member that its format does not define";
    207 WRONG_DOCUMENT_TYPE Discard "this is another kind of signed document";

    220 INVALID_TERMS FixCall "these are not valid terms of consent";
    221 UNEXPECTED_ROOTS Discard "the record is between other people than those expected";
    222 WRONG_CONTEXT Discard "the consent is for another context";
    223 WRONG_KIND Discard "the consent is for another kind of content";
    224 WRONG_VERSION Discard "the consent is for another version";
    225 WRONG_PEOPLE Discard "the approval is for another set of people";
    226 WRONG_ROOT_DEMAND Discard "the approval and the terms differ on whether the root must sign";
    227 WRONG_CONTENT Discard "the consent is for other content";
    228 NOT_A_PARTY Discard "the signer is not one of the people in the terms";
    229 HOST_ASSERTED AskPerson "the root must sign this approval, not a host";
    230 DUPLICATE_APPROVAL Discard "one person's approval appears twice";
    231 MISSING_APPROVAL Discard "one person's approval is missing";
    232 WITHDRAWN Discard "an approval of this context and version was withdrawn";
}
