//! Codes 700 to 799: the relay.

codes! {
    700 UNKNOWN_ROUTE FixCall "the relay has no such route; check its URL";
    701 MAILBOX_CLOSED RetryLater "the relay has no open mailbox for this request";
    702 MAILBOX_FULL RetryLater "the mailbox is full until its owner reads it";
    703 RELAY_FULL RetryLater "the relay has no more room";
    704 CHANNEL_CLOSED AskPerson "no code is offered on this channel at this relay";
    705 UNKNOWN_ARTIFACT AskPerson "the relay does not hold this artifact";
    706 RELAY_FAILED RetryLater "the server did not answer as a relay does";
}
