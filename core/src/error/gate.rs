//! Codes 340 to 359: the person's answers to prompts.

codes! {
    340 UNKNOWN_ITEM FixCall "nothing with this id waits for approval; list the pending items to see what does";
    341 WRONG_PROOF AskPerson "that approval code or signature is wrong";
    342 TOO_MANY_TRIES AskPerson "five wrong approval codes were given, so no code works now; approve with the root key's signature";
    343 PROMPT_EXPIRED AskPerson "what this prompt asked about has run out of time; start that again to get a new one";
    344 ITEM_CLOSED FixCall "this item was already decided, or no longer applies; list the pending items to see what still waits";
    345 ROOT_REQUIRED AskPerson "a stronger key must sign this; use an approver in place of a code, or the root key in place of an approver";
    346 WRONG_CHALLENGE Discard "the passkey signed something else, such as another question; answer this question as it now stands";
    347 WRONG_ORIGIN AskPerson "the passkey was used at another site than the one that it was linked from, or inside a frame; open the wallet page at its own address";
    348 USER_NOT_VERIFIED AskPerson "the passkey did not check who was using it; unlock it with a fingerprint, a face or a PIN";
    349 APPROVER_REMOVED AskPerson "this approver was removed, or waits for the root to keep it after a restore or a move; answer with another approver or the root key";
    350 NOT_A_LINK AskPerson "one side is linking a device, and the other is pairing with a contact; make a new code of the right kind";
}
