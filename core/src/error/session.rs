//! Codes 300 to 499: pairing, the gate, bonds, the store and agreements.

codes! {
    300 CODE_FORMAT AskPerson "a pairing code is a channel number and four words";
    301 CODE_WORD AskPerson "a word of the pairing code is misspelt or out of place";
    302 CODE_SPENT AskPerson "this pairing code has had its one try; make a new one";
    303 CODE_EXPIRED AskPerson "this pairing code is over 15 minutes old; make a new one";
    304 UNKNOWN_CHANNEL Discard "no code was offered on this channel";
    305 CHANNEL_IN_USE FixCall "a code is already offered on this channel";
    306 BAD_POINT Discard "the key exchange holds a point outside the prime-order group";
    307 HANDSHAKE_FAILED AskPerson "the code was wrong, or the handshake was altered on the way";
    308 UNKNOWN_HANDSHAKE Discard "the packet belongs to no handshake in progress";
    309 OWN_ROOT AskPerson "the other side is this same person";
    310 FINGERPRINT_MISMATCH Discard "the two sides did not see the same handshake";
    311 NO_COMMON_PROFILE AskPerson "the two sides lack a profile that this needs";
    312 NOT_ADMITTED Discard "no invite, card or bond admits this handshake";
    313 LINK_FORMAT AskPerson "this is not a whole Handfast invite or card";
    314 INVITE_EXPIRED AskPerson "the invite has expired; ask for a new one";
    315 UNKNOWN_INVITE FixCall "there is no such invite";
    316 BOOK_FORMAT AskPerson "this is not a whole contact book";

    340 UNKNOWN_ITEM FixCall "nothing with this id waits for approval";
    341 WRONG_PROOF AskPerson "this is not the proof for this item";
    342 TOO_MANY_TRIES AskPerson "five wrong codes were given for this item; only the root can approve it now";
    343 PROMPT_EXPIRED AskPerson "the prompt is over 60 minutes old";
    344 ITEM_CLOSED FixCall "this item was already decided, or no longer applies";
    345 ROOT_REQUIRED AskPerson "only the root's signature can approve this item";

    360 UNKNOWN_EPOCH Discard "the envelope belongs to no bond of this agent";
    361 REPLAYED Discard "this packet was already received";
    362 TOO_FAR_AHEAD Discard "the envelope is further ahead than the ratchet may skip";
    363 UNKNOWN_PEER FixCall "there is no bond with this person";
    364 BOND_ENDED FixCall "the bond with this person has ended";
    365 OUTBOX_FULL RetryLater "too much is waiting for this peer's acknowledgement";
    366 INBOX_FULL RetryLater "too many events are not yet marked as handled";
    367 RATE_LIMITED RetryLater "the sender is over its budget";
    368 ID_REUSED FixCall "this message id was already used for other content";
    369 THREAD_CLOSED FixCall "this thread is closed";
    370 NOT_PERMITTED FixCall "this contact's permissions do not allow it";
    371 BLOCKED AskPerson "this person is blocked";
    372 NO_MOVE FixCall "this contact has no move waiting for a decision";

    400 STORE_KEY CheckStore "the store key is wrong, or the head record is damaged";
    401 STORE_DAMAGED CheckStore "a record is altered, missing, stale or from another store";
    402 STORE_TOO_NEW CheckStore "the store was written by a later release";
    403 STORE_EMPTY CheckStore "the store holds no agent";
    404 WRONG_REVISION FixCall "this is not the revision of the batch that waits";
    405 STORE_REQUIRED FixCall "this agent has a store, so it must commit, not flush";
    406 NO_STORE FixCall "this agent has no store, so it must flush, not commit";
    407 STORE_CONFLICT CheckStore "another process wrote this revision first; load the agent again";
    408 UNCOMMITTED FixCall "commit the agent's changes first";

    420 UNKNOWN_AGREEMENT FixCall "there is no agreement with this context";
    421 STALE_VERSION FixCall "a newer version has replaced this one";
    422 NOT_AGREED FixCall "not everyone has approved this version";
    423 NOT_THE_PROPOSER FixCall "only the agent that proposed an agreement can revise it";
    424 UNKNOWN_NEGOTIATION FixCall "there is no negotiation with this id";
    425 NEGOTIATION_OVER FixCall "the negotiation is agreed or closed";
    426 OUT_OF_TURN FixCall "this move is not allowed now; the status says whose turn it is";
    427 NO_TURNS_LEFT AskPerson "the turns are spent; accept, close, or ask to raise the budget";
    428 INVALID_BUDGET FixCall "a budget has 1 to 1,000 turns and a deadline within 90 days, and only grows";
}
