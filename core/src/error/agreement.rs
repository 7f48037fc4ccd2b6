//! Codes 420 to 549: agreements and negotiations.

codes! {
    420 UNKNOWN_AGREEMENT FixCall "there is no agreement with this context; list the agreements to find it";
    421 STALE_VERSION FixCall "a newer version has replaced this one; read the current version, and answer that";
    422 NOT_AGREED FixCall "not everyone has approved this version; wait until it is agreed";
    423 NOT_THE_PROPOSER FixCall "only the agent that proposed an agreement can revise it; ask them to, or propose a new one";
    424 UNKNOWN_NEGOTIATION FixCall "there is no negotiation with this id; list the negotiations to find it";
    425 NEGOTIATION_OVER FixCall "the negotiation is already agreed or closed; open a new one";
    426 OUT_OF_TURN FixCall "this move is not allowed now; read the negotiation's status to see whose turn it is";
    427 NO_TURNS_LEFT AskPerson "the negotiation has no turns left; accept the last proposal, close it, or ask to raise the budget";
    428 INVALID_BUDGET FixCall "the negotiation's budget is not valid; give 1 to 1,000 turns and a deadline within 90 days, and never lower either";
    429 PROPOSAL_UNDELIVERED AskPerson "a contact's agent refused the proposal, since it does not permit them or has too many unanswered; talk to them, then propose again";
    430 NEGOTIATION_CLOSED AskPerson "the negotiation closed with no agreement";
}
