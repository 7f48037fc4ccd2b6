//! Codes 180 to 199: artifacts and files.

codes! {
    180 ARTIFACT_CHUNK Discard "a chunk of the artifact is altered, out of place or from another artifact; download it again";
    181 ARTIFACT_TRUNCATED Discard "the artifact ends too soon; download it again";
    182 ARTIFACT_TOO_LONG Discard "the artifact goes on past its end; download it again";
    183 ARTIFACT_HASH Discard "the artifact does not match its hash; check the hash, and transfer it again";
    184 ARTIFACT_UNFINISHED FixCall "the artifact is still being written; finish it first";
    185 UNKNOWN_FILE AskPerson "this file has expired, was refused, or its bond has ended; have it sent again";
}
