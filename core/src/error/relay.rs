//! Codes 700 to 799: the relay.

codes! {
    700 UNKNOWN_ROUTE FixCall "the relay has no such route; check its URL";
    701 MAILBOX_CLOSED RetryLater "the relay has no open mailbox for this, as when a contact or an approver has been away for months; it can go once they have connected";
    702 MAILBOX_FULL RetryLater "the mailbox is full; try again once its owner has read it";
    703 RELAY_FULL RetryLater "the relay has no more room; try again later, or use another relay";
    704 CHANNEL_CLOSED AskPerson "no pairing code is offered on this channel at this relay; check the code's number and the relay";
    705 UNKNOWN_ARTIFACT AskPerson "the relay does not hold this artifact, which may have expired; ask its sender to upload it again";
    706 RELAY_FAILED RetryLater "the relay is failing, or none is at this URL; if it ever worked, try later";
    707 RELAY_UNREACHABLE RetryLater "the relay cannot be reached; check the network and its URL, or try again later";
    708 WRONG_RELAY FixCall "the identity has its mailbox at another relay; name that one, or none";
    709 CLOCK_SKEW AskPerson "the two clocks disagree; set the one that is wrong";
    710 ARTIFACTS_FULL RetryLater "your room for files at the relay is full; wait until contacts fetch what you sent, or delete some of it";
    730 HANDED_OVER AskPerson "this agent was handed over to another host; use that one, or recover this one to take its place again";
}
