//! Codes 800 to 819: shared services.

codes! {
    800 NOT_SHARED AskPerson "the contact does not share this service, method or path with you; list what they share, or ask them";
    801 PEER_ABSENT RetryLater "the contact's agent did not answer in time, and their service never saw the request; try again when they are online";
    802 SERVICE_DOWN RetryLater "the contact's service is not running or is too busy, and never saw the request; try again later";
}
