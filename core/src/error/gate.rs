//! Codes 340 to 359: the person's answers to prompts.

codes! {
    340 UNKNOWN_ITEM FixCall "nothing with this id waits for approval; list the pending items to see what does";
    341 WRONG_PROOF AskPerson "that approval code or signature is wrong";
    342 TOO_MANY_TRIES AskPerson "five wrong approval codes were given, so no code works now; approve with the root key's signature";
    343 PROMPT_EXPIRED AskPerson "what this prompt asked about has run out of time; start that again to get a new one";
    344 ITEM_CLOSED FixCall "this item was already decided, or no longer applies; list the pending items to see what still waits";
    345 ROOT_REQUIRED AskPerson "an approval code is not enough for this item; approve with the root key's signature";
}
