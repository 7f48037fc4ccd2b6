//! Codes 400 to 419: the store and the commit.

codes! {
    400 STORE_KEY CheckStore "the store key is wrong, or the store's head record is damaged; check the key, or restore a backup";
    401 STORE_DAMAGED CheckStore "a stored record is altered, missing, stale or from another store; restore a backup";
    402 STORE_TOO_NEW CheckStore "the store needs a later release, or a feature that this build lacks";
    403 STORE_EMPTY CheckStore "the store holds no agent; check where it is, or create an agent first";
    404 WRONG_REVISION FixCall "this is not the revision of the batch that waits; confirm the revision that `prepare` gave";
    405 STORE_REQUIRED FixCall "this agent has a store, so its changes must be written first; commit instead of flushing";
    406 NO_STORE FixCall "this agent has no store to write to; flush instead of committing";
    407 STORE_CONFLICT CheckStore "another process wrote to the store first; load the agent again, and repeat the call";
    408 UNCOMMITTED FixCall "the agent has changes that are not stored yet; commit them first";
    409 ARCHIVED FixCall "this has finished and is in the archive; pass the store's record with the error's `key` to `open_archive`, and call again";
}
