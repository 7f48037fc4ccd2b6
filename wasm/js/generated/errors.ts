// Generated from the core's source by `make generate`. Do not edit.

export const remedies = {
  /** the bytes do not follow the format; drop them, or get a fresh copy */
  malformed: "discard",
  /** this release cannot read that version of the format; the side with the older release must upgrade */
  unsupported_version: "discard",
  /** the input is over a size limit; make it smaller */
  too_large: "fix_call",
  /** an argument is not valid */
  invalid_argument: "fix_call",
  /** a signature does not verify; the data was altered or another key signed it, so get a fresh copy */
  bad_signature: "discard",
  /** the sealed bytes were altered, or are meant for someone else; drop them */
  bad_tag: "discard",
  /** too many of these are open at once; finish or cancel one, then try again */
  table_full: "retry_later",
  /** this object was closed or has finished; make a new one */
  closed: "fix_call",
  /** the library failed; load the agent again from its store */
  internal: "check_store",
  /** a certificate chain must be exactly two certificates; give the leaf and then the root */
  chain_length: "discard",
  /** a certificate is not in the form that Handfast issues; use one that a Handfast wallet made */
  certificate_profile: "discard",
  /** the root certificate is not signed by its own key; get a fresh copy */
  root_not_self_signed: "discard",
  /** this belongs to another person's root key than the one expected; check whose it is */
  wrong_root: "discard",
  /** the leaf certificate was not issued by this root; give the two certificates of one chain */
  wrong_issuer: "discard",
  /** this key is already the root's or an earlier leaf's; make a fresh key for each leaf certificate */
  key_reused: "fix_call",
  /** a leaf certificate must end within 398 days after it starts; issue one with a shorter life */
  leaf_lifetime: "discard",
  /** the leaf certificate has not started yet; check both clocks, then try again */
  leaf_not_yet_valid: "retry_later",
  /** the leaf certificate has expired; its owner must issue a new one with their root key */
  leaf_expired: "ask_person",
  /** the leaf certificate is for another address; use the one that was issued for this address */
  wrong_address: "discard",
  /** a newer leaf certificate has replaced this one; use the newer one */
  leaf_superseded: "discard",
  /** two leaf certificates of this root start at the same time; their owner must issue a newer one */
  leaf_conflict: "discard",
  /** this is not a sound Ed25519 public key; make a new key */
  weak_key: "fix_call",
  /** this is not a certificate in DER or PEM */
  certificate_file: "ask_person",
  /** this is not a valid address; write an https URL with a path, and no query or final slash */
  address_format: "ask_person",
  /** the address is on this machine or a private network, which is only for development; use a public one */
  address_not_public: "ask_person",
  /** a recovery phrase has 24 words; check that none is missing or written twice */
  phrase_length: "ask_person",
  /** this word is not one that a recovery phrase can have; check its spelling */
  phrase_word: "ask_person",
  /** the recovery phrase fails its checksum, so a word is wrong or out of place; compare each with your copy */
  phrase_checksum: "ask_person",
  /** this root key is retired, because its person has recovered under a new one; use their new identity */
  root_retired: "discard",
  /** a chunk of the artifact is altered, out of place or from another artifact; download it again */
  artifact_chunk: "discard",
  /** the artifact ends too soon; download it again */
  artifact_truncated: "discard",
  /** the artifact goes on past its end; download it again */
  artifact_too_long: "discard",
  /** the artifact does not match its hash; check the hash, and transfer it again */
  artifact_hash: "discard",
  /** the artifact is still being written; finish it first */
  artifact_unfinished: "fix_call",
  /** this file has expired, was refused, or its bond has ended; have it sent again */
  unknown_file: "ask_person",
  /** the text is not JSON */
  json_syntax: "fix_call",
  /** a JSON object has the same key twice; remove one */
  duplicate_key: "fix_call",
  /** a JSON string holds half of a surrogate pair; write the whole character */
  lone_surrogate: "fix_call",
  /** canonical JSON would change this number; write it as a string */
  inexact_number: "fix_call",
  /** the JSON is nested too deeply; flatten it */
  too_deep: "fix_call",
  /** the JSON is not in the canonical form that is signed; use the original bytes, not a reformatted copy */
  not_canonical: "discard",
  /** the document has a member that its format does not define; use the original, or upgrade if it is newer */
  unknown_member: "discard",
  /** this is another kind of signed document than the one expected; check which was passed */
  wrong_document_type: "discard",
  /** these are not valid terms of consent */
  invalid_terms: "fix_call",
  /** the record is between other people than those expected; check the expected root ids */
  unexpected_roots: "discard",
  /** the consent is for another agreement; check the expected context */
  wrong_context: "discard",
  /** the consent is for another kind of content; check the expected kind */
  wrong_kind: "discard",
  /** the consent is for another version; check the expected version */
  wrong_version: "discard",
  /** the approval was given for another set of people; get one for these terms */
  wrong_people: "discard",
  /** the approval and the terms differ on whether the root key must sign; get an approval of these terms */
  wrong_root_demand: "discard",
  /** the consent is for other content; check that the content is exactly what was approved */
  wrong_content: "discard",
  /** the signer is not one of the people in the terms; leave their statement out */
  not_a_party: "discard",
  /** an agent signed this approval, but the person's own signature is required; ask them to sign it */
  host_asserted: "ask_person",
  /** one person's approval appears twice; give one for each person */
  duplicate_approval: "discard",
  /** one person's approval is missing; wait until everyone has approved */
  missing_approval: "discard",
  /** someone declined this version, or withdrew their approval; propose a new version */
  withdrawn: "discard",
  /** an approval lasts 90 days from its date, and those have passed; reissue an old prompt, or else have the proposer revise */
  approval_ended: "fix_call",
  /** a name in the record is not one that a person in it signed; get the record again from one of them */
  wrong_name: "discard",
  /** the brief in the record is not the one that its people approved; get the record again from one of them */
  wrong_brief: "discard",
  /** this is well signed, but by a key that has ended, and the signer's root has not confirmed it; get their confirmation, or verify as of a time at which you already held it */
  unconfirmed: "ask_person",
  /** the confirmation does not cover this document; give the documents that it was asked for */
  wrong_confirmation: "discard",
  /** no host of this person signed anything here that is not yet confirmed; check the root and the documents */
  nothing_to_confirm: "fix_call",
  /** this is not a pairing code; type a channel number and four words */
  code_format: "ask_person",
  /** a word of the pairing code is misspelt or out of place; check it with the person who made the code */
  code_word: "ask_person",
  /** this pairing code was already tried, and each works only once; make a new one */
  code_spent: "ask_person",
  /** this pairing code is over 15 minutes old; make a new one */
  code_expired: "ask_person",
  /** this agent offered no pairing code on this channel; drop the packet */
  unknown_channel: "discard",
  /** a pairing code is already offered on this channel; take another channel */
  channel_in_use: "fix_call",
  /** the key exchange holds an invalid curve point; start again with a new pairing code */
  bad_point: "discard",
  /** the code was wrong, or the handshake was altered on the way; start again with a new code or link */
  handshake_failed: "ask_person",
  /** the packet belongs to no handshake in progress, and may be a late copy; drop it */
  unknown_handshake: "discard",
  /** the other side is this same person; give the code or link to someone else */
  own_root: "ask_person",
  /** the two sides did not see the same handshake, so someone may have interfered; pair again */
  fingerprint_mismatch: "discard",
  /** the two agents do not both support the profile that this needs; pair again with it on both sides */
  no_common_profile: "ask_person",
  /** no invite, card or bond of this agent admits the sender; they need a new invite */
  not_admitted: "discard",
  /** this is not a whole Handfast invite or card; copy all of it again */
  link_format: "ask_person",
  /** the invite has expired; ask for a new one */
  invite_expired: "ask_person",
  /** no open invite has this id; list the invites to see which are open */
  unknown_invite: "fix_call",
  /** this is not a whole and sound contact book, handover or request for one; make it again */
  book_format: "ask_person",
  /** you declined this pairing; start again with a new code or link */
  declined: "ask_person",
  /** the other person declined, or did not answer in time; start again with a new code or link */
  declined_by_peer: "ask_person",
  /** nobody completed this pairing in time; start again with a new code or link */
  pairing_expired: "ask_person",
  /** this pairing was cancelled, or replaced by a later one; start again with a new code or link */
  pairing_cancelled: "ask_person",
  /** several contacts fit this name; add # and the last eight characters of the identity */
  ambiguous_contact: "ask_person",
  /** nothing with this id waits for approval; list the pending items to see what does */
  unknown_item: "fix_call",
  /** that approval code or signature is wrong */
  wrong_proof: "ask_person",
  /** five wrong approval codes were given, so no code works now; approve with the root key's signature */
  too_many_tries: "ask_person",
  /** what this prompt asked about has run out of time; start that again to get a new one */
  prompt_expired: "ask_person",
  /** this item was already decided, or no longer applies; list the pending items to see what still waits */
  item_closed: "fix_call",
  /** a stronger key must sign this; use an approver in place of a code, or the root key in place of an approver */
  root_required: "ask_person",
  /** the passkey signed something else, such as another question; answer this question as it now stands */
  wrong_challenge: "discard",
  /** the passkey was used at another site than the one that it was linked from, or inside a frame; open the wallet page at its own address */
  wrong_origin: "ask_person",
  /** the passkey did not check who was using it; unlock it with a fingerprint, a face or a PIN */
  user_not_verified: "ask_person",
  /** this approver was removed, or waits for the root to keep it after a restore or a move; answer with another approver or the root key */
  approver_removed: "ask_person",
  /** one side is linking a device, and the other is pairing with a contact; make a new code of the right kind */
  not_a_link: "ask_person",
  /** this agent has no key for the packet, which may be late or for someone else; drop it */
  unknown_epoch: "discard",
  /** this was already received; drop the copy */
  replayed: "discard",
  /** too many packets before this one are missing; drop it, and the sender will repeat its message */
  too_far_ahead: "discard",
  /** this person is not a contact; check the id, or pair with them first */
  unknown_peer: "fix_call",
  /** the bond with this person has ended; pair with them again */
  bond_ended: "fix_call",
  /** too many messages are waiting for this contact to acknowledge them; send again once some are delivered */
  outbox_full: "retry_later",
  /** too many events are not yet marked as handled; mark them, then try again */
  inbox_full: "retry_later",
  /** the sender is over its rate limit; wait, then try again */
  rate_limited: "retry_later",
  /** this id is taken, by other content or by a task that has ended; use a new one only for something new */
  id_reused: "fix_call",
  /** this thread is closed; send in another thread */
  thread_closed: "fix_call",
  /** the permissions set for this contact do not allow it; the person who set them can change them */
  not_permitted: "fix_call",
  /** this person is blocked; unblock them first */
  blocked: "ask_person",
  /** this contact has no new address waiting for approval, so there is nothing to review */
  no_move: "fix_call",
  /** the store key is wrong, or the store's head record is damaged; check the key, or restore a backup */
  store_key: "check_store",
  /** a stored record is altered, missing, stale or from another store; restore a backup */
  store_damaged: "check_store",
  /** the store needs a later release, or a feature that this build lacks */
  store_too_new: "check_store",
  /** the store holds no agent; check where it is, or create an agent first */
  store_empty: "check_store",
  /** this is not the revision of the batch that waits; confirm the revision that `prepare` gave */
  wrong_revision: "fix_call",
  /** this agent has a store, so its changes must be written first; commit instead of flushing */
  store_required: "fix_call",
  /** this agent has no store to write to; flush instead of committing */
  no_store: "fix_call",
  /** another process wrote to the store first; load the agent again, and repeat the call */
  store_conflict: "check_store",
  /** the agent has changes that are not stored yet; commit them first */
  uncommitted: "fix_call",
  /** this has finished and is in the archive; pass the store's record with the error's `key` to `open_archive`, and call again */
  archived: "fix_call",
  /** there is no agreement with this context; list the agreements to find it */
  unknown_agreement: "fix_call",
  /** a newer version has replaced this one; read the current version, and answer that */
  stale_version: "fix_call",
  /** not everyone has approved this version; wait until it is agreed */
  not_agreed: "fix_call",
  /** only the agent that proposed an agreement can revise it; ask them to, or propose a new one */
  not_the_proposer: "fix_call",
  /** there is no negotiation with this id; list the negotiations to find it */
  unknown_negotiation: "fix_call",
  /** the negotiation is already agreed or closed; open a new one */
  negotiation_over: "fix_call",
  /** this move is not allowed now; read the negotiation's status to see whose turn it is */
  out_of_turn: "fix_call",
  /** the negotiation has no turns left; accept the last proposal, close it, or ask to raise the budget */
  no_turns_left: "ask_person",
  /** the negotiation's budget is not valid; give 1 to 1,000 turns and a deadline within 90 days, and never lower either */
  invalid_budget: "fix_call",
  /** a contact's agent refused the proposal, since it does not permit them or has too many unanswered; talk to them, then propose again */
  proposal_undelivered: "ask_person",
  /** the negotiation closed with no agreement */
  negotiation_closed: "ask_person",
  /** an entry of the audit log is missing, repeated or out of order; export the log again */
  audit_out_of_order: "discard",
  /** an entry of the audit log was altered, or belongs to another log; export the log again */
  audit_altered: "discard",
  /** the audit log up to this entry is not the one that the checkpoint signed; do not rely on it */
  audit_rewritten: "discard",
  /** the audit log ends before the checkpoint; get the rest of it */
  audit_truncated: "discard",
  /** the audit log holds two different agreements for one context and version; do not rely on it */
  audit_contradicts: "discard",
  /** no checkpoint signs this part of the audit log, so anyone could have written it; ask for a checkpoint that covers it */
  audit_unsigned: "discard",
  /** the scope is not valid; give at most 32 capabilities and 32 resources, with plain names */
  invalid_scope: "fix_call",
  /** the grant was passed on further than it allows; ask its issuer for one that has more `passes` */
  grant_too_deep: "discard",
  /** the grant is not signed by a key that its issuer published; fetch their latest key set */
  unknown_key: "discard",
  /** this is in the name of another person than the one expected; check who issued it */
  wrong_principal: "discard",
  /** a link of the grant belongs to another grant; get the whole grant again */
  wrong_parent: "discard",
  /** a grant or a revocation list must last from a second to an hour; issue it again within that */
  grant_lifetime: "discard",
  /** a link of the grant allows more than the one before it; a grant can only be narrowed */
  grant_widened: "discard",
  /** the grant has not started yet; check both clocks, then try again */
  grant_not_yet_valid: "retry_later",
  /** the grant has expired; refresh it, or ask for a new one */
  grant_expired: "fix_call",
  /** the grant was revoked or replaced; ask for a new one */
  grant_revoked: "discard",
  /** the key that signed the grant is retired; refresh the grant */
  key_retired: "fix_call",
  /** the revocation list belongs to another key set; fetch both again */
  wrong_key_set: "discard",
  /** the revocation list is not current; fetch the latest */
  revocations_stale: "retry_later",
  /** the grant was issued to another key; sign the request with its holder's key */
  wrong_holder: "discard",
  /** this is outside what was granted; ask for a grant that covers it */
  not_granted: "discard",
  /** the grant has no uses left; ask for a new one */
  grant_used_up: "discard",
  /** the grant limits its uses, which only the issuing agent can count; have that agent admit the request */
  uses_not_counted: "fix_call",
  /** this agent neither issued nor holds such a grant; list the grants to find it */
  unknown_grant: "fix_call",
  /** a refresh has replaced this grant; use the current one */
  grant_replaced: "fix_call",
  /** the request lacks its proof; send one DPoP header, and any grant under the DPoP scheme */
  proof_required: "discard",
  /** the request proof was made for another request; make a new proof for each request */
  proof_mismatch: "discard",
  /** the request proof is not from this minute; check both clocks, and make a new one */
  proof_expired: "discard",
  /** a header or the proof names the caller, who is known only from the proof's key; remove that name */
  identity_asserted: "fix_call",
  /** these are not valid terms for a task */
  invalid_contract: "fix_call",
  /** the task is between other people; check its requester and its worker */
  wrong_party: "discard",
  /** this belongs to another contract; check which contract was passed */
  wrong_contract: "discard",
  /** the isolation is below what the contract requires; use a stronger sandbox */
  isolation_downgrade: "discard",
  /** the receipt leaves out an amount that the contract limits; report that amount */
  usage_unknown: "discard",
  /** this is more than the budget allows; stay within it, or ask for more */
  over_budget: "discard",
  /** the reported time or an amount went down; report the totals since the task began */
  usage_decreased: "fix_call",
  /** the task's deadline has passed; request a new task */
  task_expired: "fix_call",
  /** the task has not started, or has ended; read its status */
  task_not_running: "fix_call",
  /** there is no task with this id; list the tasks to find it */
  unknown_task: "fix_call",
  /** the task was already confirmed or has ended; read its outcome */
  task_settled: "fix_call",
  /** this is not the task's current revision; read its status, and use the revision there */
  stale_revision: "fix_call",
  /** both people must approve this revision of the task before it starts; wait for them */
  consent_required: "ask_person",
  /** the worker does not offer this capability; check its name, or ask them to offer it */
  not_offered: "retry_later",
  /** the worker's person declined to grant this; talk to them, and wait a minute before asking again */
  grant_declined: "discard",
  /** the request for a grant had no answer by the task's deadline; delegate again with a later one */
  grant_unanswered: "retry_later",
  /** the worker's agent refused a message about this task; ask its person to upgrade Handfast */
  task_not_taken: "discard",
  /** the task was called off; delegate a new one if it is still wanted */
  task_cancelled: "discard",
  /** the worker ran the task and it failed; read its value, where the worker may say why */
  task_failed: "discard",
  /** the task's value is missing, or is not the one that its receipt names; ask the worker */
  wrong_value: "discard",
  /** this agent was restored from a backup before the task started; delegate it again */
  task_interrupted: "retry_later",
  /** the contact has not said what became of the task or request, so it may have run; ask them before you repeat it */
  outcome_unknown: "discard",
  /** this is not a plain relative path */
  unsafe_path: "fix_call",
  /** this is not a plain https URL */
  unsafe_url: "fix_call",
  /** this is not one of the task's credential handles; use one that was issued for this task */
  unknown_handle: "discard",
  /** the credential handle has expired; issue a new one */
  handle_expired: "discard",
  /** the credential handle is for another upstream service; issue one for this URL */
  wrong_upstream: "discard",
  /** nothing may run without a sandbox; set one up, and give its isolation */
  no_sandbox: "fix_call",
  /** the program is a shell, or is not on the sandbox's list; give the absolute path of a listed program */
  program_not_allowed: "fix_call",
  /** the relay has no such route; check its URL */
  unknown_route: "fix_call",
  /** the relay has no open mailbox for this, as when a contact or an approver has been away for months; it can go once they have connected */
  mailbox_closed: "retry_later",
  /** the mailbox is full; try again once its owner has read it */
  mailbox_full: "retry_later",
  /** the relay has no more room; try again later, or use another relay */
  relay_full: "retry_later",
  /** no pairing code is offered on this channel at this relay; check the code's number and the relay */
  channel_closed: "ask_person",
  /** the relay does not hold this artifact, which may have expired; ask its sender to upload it again */
  unknown_artifact: "ask_person",
  /** the relay is failing, or none is at this URL; if it ever worked, try later */
  relay_failed: "retry_later",
  /** the relay cannot be reached; check the network and its URL, or try again later */
  relay_unreachable: "retry_later",
  /** the identity has its mailbox at another relay; name that one, or none */
  wrong_relay: "fix_call",
  /** the two clocks disagree; set the one that is wrong */
  clock_skew: "ask_person",
  /** your room for files at the relay is full; wait until contacts fetch what you sent, or delete some of it */
  artifacts_full: "retry_later",
  /** this agent was handed over to another host; use that one, or recover this one to take its place again */
  handed_over: "ask_person",
  /** the contact does not share this service, method or path with you; list what they share, or ask them */
  not_shared: "ask_person",
  /** the contact's agent did not answer in time, and their service never saw the request; try again when they are online */
  peer_absent: "retry_later",
  /** the contact's service is not running or is too busy, and never saw the request; try again later */
  service_down: "retry_later",
} as const;

/** The stable name of an error, shared by the spec and every language. */
export type ErrorCode = keyof typeof remedies;
