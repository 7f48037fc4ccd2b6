//! Codes 1 to 99: faults that any layer can find.

codes! {
    1 MALFORMED Discard "the bytes do not follow the format; drop them, or get a fresh copy";
    2 UNSUPPORTED_VERSION Discard "this release cannot read that version of the format; the side with the older release must upgrade";
    3 TOO_LARGE FixCall "the input is over a size limit; make it smaller";
    4 INVALID_ARGUMENT FixCall "an argument is not valid";
    5 BAD_SIGNATURE Discard "a signature does not verify; the data was altered or another key signed it, so get a fresh copy";
    6 BAD_TAG Discard "the sealed bytes were altered, or are meant for someone else; drop them";
    7 TABLE_FULL RetryLater "too many of these are open at once; finish or cancel one, then try again";
    8 CLOSED FixCall "this object was closed or has finished; make a new one";
    9 INTERNAL CheckStore "the library failed; load the agent again from its store";
}
