// What the core's refusals mean to someone with a phone in their hand.

import { type ErrorCode, HandfastError } from "handfast";

import { explain as explainAny } from "../pages/failures.js";

const AGAIN = "Have your agent make a new code.";
const GONE = "This question no longer waits.";

const MEANINGS: Partial<Record<ErrorCode, string>> = {
  code_format: "This is not a code. A code is a number and four words.",
  code_spent: `This code was already tried, and each gets one try. ${AGAIN}`,
  channel_closed:
    "The relay knows no code with this number. Check both. If the code was tried before or is over 15 minutes old, have your agent make a new one.",
  handshake_failed: `The words were wrong, and a code gets one try. ${AGAIN}`,
  invite_expired: "This link has expired. Have your agent make a new one.",
  pairing_expired: `Your agent did not answer in time. Check that it is running. ${AGAIN}`,
  declined_by_peer: `Your agent did not take this device: you declined there, or the code was not for linking. ${AGAIN}`,
  not_a_link: "This code is for pairing with a contact. Have your agent make one for linking.",
  wrong_origin:
    "The passkey signed for another site than the one at which it was linked. Open the wallet at its own address.",
  user_not_verified:
    "The passkey did not check that it is you. Unlock it with a fingerprint, a face or a PIN.",
  wrong_challenge: "The question changed while you were answering. Read it, and answer again.",
  bad_signature: "This is not the passkey that was linked. Try again with that one.",
  approval_ended: "Your answer took too long to arrive. Answer again.",
  approver_removed:
    "This device was removed, or waits for your root key to keep it after a restore or a move.",
  root_required: "Only your root key can approve this, at your agent. You can decline it here.",
  prompt_expired: "This question has run out of time.",
  leaf_expired:
    "Your agent's certificate has expired. Renew it with your root key, and answer again.",
  relay_unreachable: "The relay cannot be reached. Check the network and the relay's address.",
  unknown_item: GONE,
  item_closed: GONE,
};

export function explain(error: unknown): string {
  return (error instanceof HandfastError ? MEANINGS[error.code] : undefined) ?? explainAny(error);
}

export function explainRefusal(code: ErrorCode): string {
  return MEANINGS[code] ?? `Your agent refused the answer, with the error ${code}. Try again.`;
}
