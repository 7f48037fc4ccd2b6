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
}
