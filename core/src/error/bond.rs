//! Codes 360 to 399: contacts and messages.

codes! {
    360 UNKNOWN_EPOCH Discard "this agent has no key for the packet, which may be late or for someone else; drop it";
    361 REPLAYED Discard "this was already received; drop the copy";
    362 TOO_FAR_AHEAD Discard "too many packets before this one are missing; drop it, and the sender will repeat its message";
    363 UNKNOWN_PEER FixCall "this person is not a contact; check the id, or pair with them first";
    364 BOND_ENDED FixCall "the bond with this person has ended; pair with them again";
    365 OUTBOX_FULL RetryLater "too many messages are waiting for this contact to acknowledge them; send again once some are delivered";
    366 INBOX_FULL RetryLater "too many events are not yet marked as handled; mark them, then try again";
    367 RATE_LIMITED RetryLater "the sender is over its rate limit; wait, then try again";
    368 ID_REUSED FixCall "this id is taken, by other content or by a task that has ended; use a new one only for something new";
    369 THREAD_CLOSED FixCall "this thread is closed; send in another thread";
    370 NOT_PERMITTED FixCall "the permissions set for this contact do not allow it; the person who set them can change them";
    371 BLOCKED AskPerson "this person is blocked; unblock them first";
    372 NO_MOVE FixCall "this contact has no new address waiting for approval, so there is nothing to review";
}
