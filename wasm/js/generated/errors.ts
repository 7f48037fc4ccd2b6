// Generated from the core's source by `make generate`. Do not edit.

export const remedies = {
  /** the bytes do not follow the format */
  malformed: "discard",
  /** the format version is not one that this release reads */
  unsupported_version: "discard",
  /** the input is over a size limit */
  too_large: "fix_call",
  /** an argument is not valid */
  invalid_argument: "fix_call",
  /** a signature does not verify */
  bad_signature: "discard",
  /** the sealed bytes were altered, or are meant for someone else */
  bad_tag: "discard",
  /** too many of these are open */
  table_full: "retry_later",
  /** the object is closed or finished */
  closed: "fix_call",
  /** the library failed; load the agent again from its store */
  internal: "check_store",
  /** a chain is exactly two certificates, the leaf and then the root */
  chain_length: "discard",
  /** a certificate does not fit the profile */
  certificate_profile: "discard",
  /** the root certificate is not issued by its own key */
  root_not_self_signed: "discard",
  /** the root is not the one expected */
  wrong_root: "discard",
  /** the leaf is not issued by this root */
  wrong_issuer: "discard",
  /** every leaf needs a fresh key, which is never the root's */
  key_reused: "fix_call",
  /** a leaf must end within 398 days after it starts */
  leaf_lifetime: "discard",
  /** the leaf has not started yet; a clock may be wrong */
  leaf_not_yet_valid: "retry_later",
  /** the leaf has expired, and its root must issue a new one */
  leaf_expired: "ask_person",
  /** the leaf is for another address */
  wrong_address: "discard",
  /** a newer leaf has replaced this one */
  leaf_superseded: "discard",
  /** another leaf of this root starts at the same time */
  leaf_conflict: "discard",
  /** this is not a sound Ed25519 public key */
  weak_key: "fix_call",
  /** this is not a certificate in DER or PEM */
  certificate_file: "ask_person",
  /** an address is an https URL with a path, and no query or final slash */
  address_format: "ask_person",
  /** the address is local, which is allowed only for development */
  address_not_public: "ask_person",
  /** a chunk is altered, out of place or from another artifact */
  artifact_chunk: "discard",
  /** the artifact ends too soon */
  artifact_truncated: "discard",
  /** the artifact goes on past its end */
  artifact_too_long: "discard",
  /** the artifact is not the one that its hash names */
  artifact_hash: "discard",
  /** the artifact is still being written; finish it first */
  artifact_unfinished: "fix_call",
  /** the text is not JSON */
  json_syntax: "fix_call",
  /** a JSON object has the same key twice */
  duplicate_key: "fix_call",
  /** a JSON string holds half of a surrogate pair */
  lone_surrogate: "fix_call",
  /** canonical JSON would change this number; write it as a string */
  inexact_number: "fix_call",
  /** the JSON is nested too deeply */
  too_deep: "fix_call",
  /** the JSON is not in its canonical form */
  not_canonical: "discard",
  /** the document has a member that its format does not define */
  unknown_member: "discard",
  /** this is another kind of signed document */
  wrong_document_type: "discard",
  /** these are not valid terms of consent */
  invalid_terms: "fix_call",
  /** the record is between other people than those expected */
  unexpected_roots: "discard",
  /** the consent is for another context */
  wrong_context: "discard",
  /** the consent is for another kind of content */
  wrong_kind: "discard",
  /** the consent is for another version */
  wrong_version: "discard",
  /** the approval is for another set of people */
  wrong_people: "discard",
  /** the approval and the terms differ on whether the root must sign */
  wrong_root_demand: "discard",
  /** the consent is for other content */
  wrong_content: "discard",
  /** the signer is not one of the people in the terms */
  not_a_party: "discard",
  /** the root must sign this approval, not a host */
  host_asserted: "ask_person",
  /** one person's approval appears twice */
  duplicate_approval: "discard",
  /** one person's approval is missing */
  missing_approval: "discard",
  /** an approval of this context and version was withdrawn */
  withdrawn: "discard",
  /** a pairing code is a channel number and four words */
  code_format: "ask_person",
  /** a word of the pairing code is misspelt or out of place */
  code_word: "ask_person",
  /** this pairing code has had its one try; make a new one */
  code_spent: "ask_person",
  /** this pairing code is over 15 minutes old; make a new one */
  code_expired: "ask_person",
  /** no code was offered on this channel */
  unknown_channel: "discard",
  /** a code is already offered on this channel */
  channel_in_use: "fix_call",
  /** the key exchange holds a point outside the prime-order group */
  bad_point: "discard",
  /** the code was wrong, or the handshake was altered on the way */
  handshake_failed: "ask_person",
  /** the packet belongs to no handshake in progress */
  unknown_handshake: "discard",
  /** the other side is this same person */
  own_root: "ask_person",
  /** the two sides did not see the same handshake */
  fingerprint_mismatch: "discard",
  /** the two sides lack a profile that this needs */
  no_common_profile: "ask_person",
  /** no invite, card or bond admits this handshake */
  not_admitted: "discard",
  /** this is not a whole Handfast invite or card */
  link_format: "ask_person",
  /** the invite has expired; ask for a new one */
  invite_expired: "ask_person",
  /** there is no such invite */
  unknown_invite: "fix_call",
  /** this is not a whole contact book */
  book_format: "ask_person",
  /** nothing with this id waits for approval */
  unknown_item: "fix_call",
  /** this is not the proof for this item */
  wrong_proof: "ask_person",
  /** five wrong codes were given for this item; only the root can approve it now */
  too_many_tries: "ask_person",
  /** the prompt is over 60 minutes old */
  prompt_expired: "ask_person",
  /** this item was already decided, or no longer applies */
  item_closed: "fix_call",
  /** only the root's signature can approve this item */
  root_required: "ask_person",
  /** the envelope belongs to no bond of this agent */
  unknown_epoch: "discard",
  /** this packet was already received */
  replayed: "discard",
  /** the envelope is further ahead than the ratchet may skip */
  too_far_ahead: "discard",
  /** there is no bond with this person */
  unknown_peer: "fix_call",
  /** the bond with this person has ended */
  bond_ended: "fix_call",
  /** too much is waiting for this peer's acknowledgement */
  outbox_full: "retry_later",
  /** too many events are not yet marked as handled */
  inbox_full: "retry_later",
  /** the sender is over its budget */
  rate_limited: "retry_later",
  /** this message id was already used for other content */
  id_reused: "fix_call",
  /** this thread is closed */
  thread_closed: "fix_call",
  /** this contact's permissions do not allow it */
  not_permitted: "fix_call",
  /** this person is blocked */
  blocked: "ask_person",
  /** this contact has no move waiting for a decision */
  no_move: "fix_call",
  /** the store key is wrong, or the head record is damaged */
  store_key: "check_store",
  /** a record is altered, missing, stale or from another store */
  store_damaged: "check_store",
  /** the store was written by a later release */
  store_too_new: "check_store",
  /** the store holds no agent */
  store_empty: "check_store",
  /** this is not the revision of the batch that waits */
  wrong_revision: "fix_call",
  /** this agent has a store, so it must commit, not flush */
  store_required: "fix_call",
  /** this agent has no store, so it must flush, not commit */
  no_store: "fix_call",
  /** another process wrote this revision first; load the agent again */
  store_conflict: "check_store",
  /** commit the agent's changes first */
  uncommitted: "fix_call",
  /** there is no agreement with this context */
  unknown_agreement: "fix_call",
  /** a newer version has replaced this one */
  stale_version: "fix_call",
  /** not everyone has approved this version */
  not_agreed: "fix_call",
  /** only the agent that proposed an agreement can revise it */
  not_the_proposer: "fix_call",
  /** there is no negotiation with this id */
  unknown_negotiation: "fix_call",
  /** the negotiation is agreed or closed */
  negotiation_over: "fix_call",
  /** this move is not allowed now; the status says whose turn it is */
  out_of_turn: "fix_call",
  /** the turns are spent; accept, close, or ask to raise the budget */
  no_turns_left: "ask_person",
  /** a budget has 1 to 1,000 turns and a deadline within 90 days, and only grows */
  invalid_budget: "fix_call",
  /** an entry of the log is missing, repeated or out of order */
  audit_out_of_order: "discard",
  /** an entry was altered, or belongs to another log */
  audit_altered: "discard",
  /** the log up to this entry is not the one that the checkpoint signed */
  audit_rewritten: "discard",
  /** the log ends before the checkpoint */
  audit_truncated: "discard",
  /** the log holds two agreements on one context and version */
  audit_contradicts: "discard",
  /** a scope has at most 32 capabilities and 32 resources, with plain names */
  invalid_scope: "fix_call",
  /** the grant has too many links */
  grant_too_deep: "discard",
  /** the grant is not signed by a key of the principal's key set */
  unknown_key: "discard",
  /** this is in the name of another person */
  wrong_principal: "discard",
  /** the link belongs to another grant */
  wrong_parent: "discard",
  /** a grant or a revocation list lasts from a second to an hour */
  grant_lifetime: "discard",
  /** the link allows more than the one before it */
  grant_widened: "discard",
  /** the grant has not started yet; a clock may be wrong */
  grant_not_yet_valid: "retry_later",
  /** the grant has expired; refresh it */
  grant_expired: "fix_call",
  /** the grant was revoked or replaced */
  grant_revoked: "discard",
  /** the key that signed the grant is retired; refresh the grant */
  key_retired: "fix_call",
  /** the revocation list belongs to another key set */
  wrong_key_set: "discard",
  /** the revocation list is not current; fetch the latest */
  revocations_stale: "retry_later",
  /** the grant is bound to another key */
  wrong_holder: "discard",
  /** this is outside what was granted */
  not_granted: "discard",
  /** the grant has no uses left */
  grant_used_up: "discard",
  /** only the issuing agent can count a grant's uses */
  uses_not_counted: "fix_call",
  /** this agent neither issued nor holds such a grant */
  unknown_grant: "fix_call",
  /** a refresh has replaced this grant; use the current one */
  grant_replaced: "fix_call",
  /** a request needs one DPoP header, and a grant under the DPoP scheme */
  proof_required: "discard",
  /** the proof is for another request */
  proof_mismatch: "discard",
  /** the proof is not from this minute; a clock may be wrong */
  proof_expired: "discard",
  /** a request must not name its caller, who is known from the proof */
  identity_asserted: "fix_call",
  /** these are not valid terms for a task */
  invalid_contract: "fix_call",
  /** the task is between other people */
  wrong_party: "discard",
  /** this belongs to another contract */
  wrong_contract: "discard",
  /** the isolation is below what the contract requires */
  isolation_downgrade: "discard",
  /** the receipt leaves out an amount that the contract limits */
  usage_unknown: "discard",
  /** this is more than the budget allows */
  over_budget: "discard",
  /** usage is cumulative, so neither its time nor an amount goes down */
  usage_decreased: "fix_call",
  /** the task's deadline has passed */
  task_expired: "fix_call",
  /** the task has not started, or has ended */
  task_not_running: "fix_call",
  /** there is no such task */
  unknown_task: "fix_call",
  /** the task was already confirmed or has ended; read its outcome */
  task_settled: "fix_call",
  /** this is not the task's current revision */
  stale_revision: "fix_call",
  /** both people must approve this revision before it starts */
  consent_required: "ask_person",
  /** this is not a plain relative path */
  unsafe_path: "fix_call",
  /** this is not a plain https URL */
  unsafe_url: "fix_call",
  /** this is not one of the task's credential handles */
  unknown_handle: "discard",
  /** the credential handle has expired */
  handle_expired: "discard",
  /** the credential handle is for another upstream */
  wrong_upstream: "discard",
  /** with no sandbox there is no permit */
  no_sandbox: "fix_call",
  /** the program is a shell, or is not on the sandbox's list */
  program_not_allowed: "fix_call",
  /** the relay has no such route; check its URL */
  unknown_route: "fix_call",
  /** the relay has no open mailbox for this request */
  mailbox_closed: "retry_later",
  /** the mailbox is full until its owner reads it */
  mailbox_full: "retry_later",
  /** the relay has no more room */
  relay_full: "retry_later",
  /** no code is offered on this channel at this relay */
  channel_closed: "ask_person",
  /** the relay does not hold this artifact */
  unknown_artifact: "ask_person",
  /** the server did not answer as a relay does */
  relay_failed: "retry_later",
} as const;

/** The stable name of an error, shared by the spec and every language. */
export type ErrorCode = keyof typeof remedies;
