//! Codes 200 to 219: JSON and signed documents.

codes! {
    200 JSON_SYNTAX FixCall "the text is not JSON";
    201 DUPLICATE_KEY FixCall "a JSON object has the same key twice; remove one";
    202 LONE_SURROGATE FixCall "a JSON string holds half of a surrogate pair; write the whole character";
    203 INEXACT_NUMBER FixCall "canonical JSON would change this number; write it as a string";
    204 TOO_DEEP FixCall "the JSON is nested too deeply; flatten it";
    205 NOT_CANONICAL Discard "the JSON is not in the canonical form that is signed; use the original bytes, not a reformatted copy";
    206 UNKNOWN_MEMBER Discard "the document has a member that its format does not define; use the original, or upgrade if it is newer";
    207 WRONG_DOCUMENT_TYPE Discard "this is another kind of signed document than the one expected; check which was passed";
}
