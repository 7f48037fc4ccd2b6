//! Codes 1 to 99: faults that any layer can find.

codes! {
    1 MALFORMED Discard "the bytes do not follow the format";
    2 UNSUPPORTED_VERSION Discard "the format version is not one that this release reads";
    3 TOO_LARGE FixCall "the input is over a size limit";
    4 INVALID_ARGUMENT FixCall "an argument is not valid";
    5 BAD_SIGNATURE Discard "a signature does not verify";
    6 BAD_TAG Discard "the sealed bytes were altered, or are meant for someone else";
    7 TABLE_FULL RetryLater "too many of these are open";
    8 CLOSED FixCall "the object is closed or finished";
    9 INTERNAL CheckStore "the library failed; load the agent again from its store";
}
