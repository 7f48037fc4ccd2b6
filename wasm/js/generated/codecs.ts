// Generated from the core's source by `make generate`. Do not edit.

import * as get from "../get.js";
import * as put from "../put.js";
import { Untrusted } from "./calls.js";
import type * as types from "./types.js";

export function getRemedy(): types.Remedy {
  switch (get.u32()) {
    case 0:
      return "discard";
    case 1:
      return "fix_call";
    case 2:
      return "ask_person";
    case 3:
      return "retry_later";
    default:
      return "check_store";
  }
}

export function getUntrustedText(): Untrusted {
  return new Untrusted(get.string());
}

export function getDetails(): types.Details {
  return {
    reason: get.option(get.string),
    position: get.option(get.u64),
    suggestion: get.option(get.string),
    limit: get.option(get.u64),
    retryAfterMs: get.option(get.u64),
    version: get.option(get.u64),
    paths: get.list(getUntrustedText),
    key: get.option(get.string),
  };
}

export function putBudget(value: unknown, name: string): void {
  const given = put.fields(value, name, ["burst", "refill"]);
  put.update(given[0], "burst", put.u32);
  put.update(given[1], "refill", put.u64);
}

export function getBudget(): types.Budget {
  return {
    burst: get.u32(),
    refill: get.u64(),
  };
}

export function putPolicy(value: unknown, name: string): void {
  const given = put.fields(value, name, ["rootOnly", "autoAcceptMoves", "acceptRequests", "guestBudget"]);
  put.update(given[0], "rootOnly", put.boolean);
  put.update(given[1], "autoAcceptMoves", put.boolean);
  put.update(given[2], "acceptRequests", put.boolean);
  put.update(given[3], "guestBudget", putBudget);
}

export function getPolicy(): types.Policy {
  return {
    rootOnly: get.boolean(),
    autoAcceptMoves: get.boolean(),
    acceptRequests: get.boolean(),
    guestBudget: getBudget(),
  };
}

export function putOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["storeKey", "profiles", "allowLocalAddresses", "trustOwnRelay", "policy"]);
  put.update(given[0], "storeKey", (value, name) => put.option(value, name, put.secret));
  put.update(given[1], "profiles", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "allowLocalAddresses", put.boolean);
  put.update(given[3], "trustOwnRelay", put.boolean);
  put.update(given[4], "policy", putPolicy);
}

export function putRecord(value: unknown, name: string): void {
  const given = put.fields(value, name, ["key", "value"]);
  put.string(given[0], "key");
  put.bytes(given[1], "value");
}

export function putDestination(value: unknown, name: string): void {
  switch (put.variant(value, name, ["mailbox", "code_maker", "code_user"])) {
    case 0: {
      const given = put.fields(value, name, ["type", "address", "token"]);
      put.string(given[1], "address");
      put.option(given[2], "token", put.string);
      break;
    }
    case 1: {
      const given = put.fields(value, name, ["type", "channel"]);
      put.u32(given[1], "channel");
      break;
    }
    case 2: {
      const given = put.fields(value, name, ["type", "channel"]);
      put.u32(given[1], "channel");
      break;
    }
  }
}

export function getDestination(): types.Destination {
  switch (get.u32()) {
    case 0:
      return get.withholding({
        type: "mailbox",
        address: get.string(),
        token: get.option(get.string),
      }, ["token"]);
    case 1:
      return {
        type: "code_maker",
        channel: get.u32(),
      };
    default:
      return {
        type: "code_user",
        channel: get.u32(),
      };
  }
}

export function putPacket(value: unknown, name: string): void {
  const given = put.fields(value, name, ["to", "bytes"]);
  putDestination(given[0], "to");
  put.bytes(given[1], "bytes");
}

export function getPacket(): types.Packet {
  return {
    to: getDestination(),
    bytes: get.bytes(),
  };
}

export function getTopic(): types.Topic {
  switch (get.u32()) {
    case 0:
      return "pairing";
    case 1:
      return "move";
    case 2:
      return "unblock";
    case 3:
      return "policy";
    case 4:
      return "permissions";
    case 5:
      return "consent";
    case 6:
      return "negotiation";
    case 7:
      return "budget";
    case 8:
      return "delegation";
    case 9:
      return "name";
    case 10:
      return "history";
    case 11:
      return "withdrawal";
    case 12:
      return "approvers";
    default:
      return "share";
  }
}

export function getPairingFailure(): types.PairingFailure {
  switch (get.u32()) {
    case 0:
      return "refused";
    case 1:
      return "declined";
    case 2:
      return "declined_by_peer";
    case 3:
      return "expired";
    default:
      return "cancelled";
  }
}

export function putUntrusted(value: unknown, name: string): void {
  put.untrusted(value, name, Untrusted);
}

export function getUntrusted(): Untrusted {
  return new Untrusted(get.bytes());
}

export function putArtifact(value: unknown, name: string): void {
  const given = put.fields(value, name, ["hash", "size", "ticket"]);
  put.string(given[0], "hash");
  put.u64(given[1], "size");
  put.bytes(given[2], "ticket");
}

export function getArtifact(): types.Artifact {
  return get.withholding({
    hash: get.id(),
    size: get.u64(),
    ticket: get.bytes(),
  }, ["ticket"]);
}

export function getFileState(): types.FileState {
  switch (get.u32()) {
    case 0:
      return "offered";
    case 1:
      return "fetched";
    default:
      return "failed";
  }
}

export function getFileStatus(): types.FileStatus {
  return {
    peer: get.id(),
    id: get.id(),
    outgoing: get.boolean(),
    thread: get.option(get.id),
    name: getUntrustedText(),
    size: get.u64(),
    hash: get.id(),
    state: getFileState(),
    transferred: get.u64(),
    expiresAt: get.u64(),
  };
}

export function getDeliveryFailure(): types.DeliveryFailure {
  switch (get.u32()) {
    case 0:
      return "refused";
    case 1:
      return "bond_ended";
    default:
      return "outbox_full";
  }
}

export function getAgreementState(): types.AgreementState {
  switch (get.u32()) {
    case 0:
      return "open";
    case 1:
      return "agreed";
    case 2:
      return "withdrawn";
    default:
      return "contested";
  }
}

export function getAgreementStatus(): types.AgreementStatus {
  return {
    context: get.string(),
    kind: getUntrusted(),
    version: get.u64(),
    state: getAgreementState(),
    roots: get.list(get.id),
    approved: get.list(get.id),
    withdrawn: get.list(get.id),
    from: get.option(get.id),
    unreached: get.list(get.id),
  };
}

export function getNegotiationState(): types.NegotiationState {
  switch (get.u32()) {
    case 0:
      return "opening";
    case 1:
      return "open";
    case 2:
      return "ratifying";
    case 3:
      return "agreed";
    default:
      return "closed";
  }
}

export function getCloseReason(): types.CloseReason {
  switch (get.u32()) {
    case 0:
      return "abandoned";
    case 1:
      return "declined";
    case 2:
      return "expired";
    case 3:
      return "withdrawn";
    case 4:
      return "refused";
    default:
      return "bond_ended";
  }
}

export function getTurn(): types.Turn {
  switch (get.u32()) {
    case 0:
      return "mine";
    case 1:
      return "theirs";
    case 2:
      return "either";
    default:
      return "nobody";
  }
}

export function getNegotiationStatus(): types.NegotiationStatus {
  return {
    id: get.id(),
    peer: get.id(),
    state: getNegotiationState(),
    closeReason: get.option(getCloseReason),
    turn: getTurn(),
    turnsLeft: get.u32(),
    deadline: get.u64(),
    version: get.u64(),
    proposal: get.option(getUntrusted),
    waitingHere: get.list(get.id),
    waitingThere: get.boolean(),
    context: get.string(),
    goal: getUntrusted(),
    criteria: getUntrusted(),
    discretion: getUntrusted(),
  };
}

export function putGrantHolder(value: unknown, name: string): void {
  switch (put.variant(value, name, ["this_agent", "contact", "key"])) {
    case 0: {
      put.fields(value, name, ["type"]);
      break;
    }
    case 1: {
      const given = put.fields(value, name, ["type", "peer"]);
      put.string(given[1], "peer");
      break;
    }
    case 2: {
      const given = put.fields(value, name, ["type", "key"]);
      put.string(given[1], "key");
      break;
    }
  }
}

export function getGrantHolder(): types.GrantHolder {
  switch (get.u32()) {
    case 0:
      return {
        type: "this_agent",
      };
    case 1:
      return {
        type: "contact",
        peer: get.id(),
      };
    default:
      return {
        type: "key",
        key: get.id(),
      };
  }
}

export function getGrantState(): types.GrantState {
  switch (get.u32()) {
    case 0:
      return "awaiting_approval";
    case 1:
      return "declined";
    case 2:
      return "live";
    case 3:
      return "revoked";
    default:
      return "ended";
  }
}

export function putAmounts(value: unknown, name: string): void {
  const given = put.fields(value, name, ["tokens", "cost", "durationMs"]);
  put.update(given[0], "tokens", (value, name) => put.option(value, name, put.u64));
  put.update(given[1], "cost", (value, name) => put.option(value, name, put.u64));
  put.update(given[2], "durationMs", (value, name) => put.option(value, name, put.u64));
}

export function getAmounts(): types.Amounts {
  return {
    tokens: get.option(get.u64),
    cost: get.option(get.u64),
    durationMs: get.option(get.u64),
  };
}

export function putGrantScope(value: unknown, name: string): void {
  const given = put.fields(value, name, ["capabilities", "resources", "budget", "uses"]);
  put.update(given[0], "capabilities", (value, name) => put.list(value, name, put.string));
  put.update(given[1], "resources", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "budget", putAmounts);
  put.update(given[3], "uses", (value, name) => put.option(value, name, put.u64));
}

export function getGrantScope(): types.GrantScope {
  return {
    capabilities: get.list(getUntrustedText),
    resources: get.list(getUntrustedText),
    budget: getAmounts(),
    uses: get.option(get.u64),
  };
}

export function getGrantStatus(): types.GrantStatus {
  return {
    id: get.id(),
    principal: get.id(),
    holder: getGrantHolder(),
    state: getGrantState(),
    scope: getGrantScope(),
    grant: get.option(get.string),
    expiresAt: get.u64(),
    endsAt: get.u64(),
    uses: get.option(get.u64),
    spent: getAmounts(),
  };
}

export function getTaskState(): types.TaskState {
  switch (get.u32()) {
    case 0:
      return "requested";
    case 1:
      return "awaiting_consent";
    case 2:
      return "ready";
    case 3:
      return "unknown";
    case 4:
      return "running";
    case 5:
      return "stopping";
    case 6:
      return "finished";
    case 7:
      return "refused";
    case 8:
      return "cancelled";
    case 9:
      return "expired";
    default:
      return "awaiting_grant";
  }
}

export function getGauge(): types.Gauge {
  return {
    used: get.option(get.u64),
    left: get.option(get.u64),
    perHour: get.option(get.u64),
    lasts: get.option(get.boolean),
  };
}

export function getRunway(): types.Runway {
  return {
    tokens: getGauge(),
    cost: getGauge(),
    durationMs: getGauge(),
    lasts: get.option(get.boolean),
  };
}

export function putTaskOutcome(value: unknown, name: string): void {
  put.choice(value, name, ["succeeded", "failed", "cancelled"]);
}

export function getTaskOutcome(): types.TaskOutcome {
  switch (get.u32()) {
    case 0:
      return "succeeded";
    case 1:
      return "failed";
    default:
      return "cancelled";
  }
}

export function putTaskArtifact(value: unknown, name: string): void {
  const given = put.fields(value, name, ["path", "hash", "size"]);
  put.string(given[0], "path");
  put.string(given[1], "hash");
  put.u64(given[2], "size");
}

export function getTaskArtifact(): types.TaskArtifact {
  return {
    path: getUntrustedText(),
    hash: get.id(),
    size: get.u64(),
  };
}

export function putIsolation(value: unknown, name: string): void {
  put.choice(value, name, ["unconfined", "sandbox", "vm"]);
}

export function getIsolation(): types.Isolation {
  switch (get.u32()) {
    case 0:
      return "unconfined";
    case 1:
      return "sandbox";
    default:
      return "vm";
  }
}

export function putTaskResult(value: unknown, name: string): void {
  const given = put.fields(value, name, ["outcome", "artifacts", "usage", "isolation"]);
  putTaskOutcome(given[0], "outcome");
  put.list(given[1], "artifacts", putTaskArtifact);
  putAmounts(given[2], "usage");
  putIsolation(given[3], "isolation");
}

export function getTaskResult(): types.TaskResult {
  return {
    outcome: getTaskOutcome(),
    artifacts: get.list(getTaskArtifact),
    usage: getAmounts(),
    isolation: getIsolation(),
  };
}

export function getTaskStatus(): types.TaskStatus {
  return {
    requester: get.id(),
    worker: get.id(),
    id: get.id(),
    revision: get.u64(),
    state: getTaskState(),
    contract: get.string(),
    context: get.string(),
    runway: getRunway(),
    receipt: get.option(get.string),
    result: get.option(getTaskResult),
    fault: get.option(get.errorCode),
    capabilities: get.list(getUntrustedText),
    isFinal: get.boolean(),
    succeeded: get.boolean(),
  };
}

export function putTaskTerms(value: unknown, name: string): void {
  const given = put.fields(value, name, ["id", "revision", "capabilities", "resources", "upstreams", "budget", "isolation", "deadline"]);
  put.update(given[0], "id", put.string);
  put.update(given[1], "revision", put.u64);
  put.update(given[2], "capabilities", (value, name) => put.list(value, name, put.string));
  put.update(given[3], "resources", (value, name) => put.list(value, name, put.string));
  put.update(given[4], "upstreams", (value, name) => put.list(value, name, put.string));
  put.update(given[5], "budget", putAmounts);
  put.update(given[6], "isolation", putIsolation);
  put.update(given[7], "deadline", put.u64);
}

export function getTaskTerms(): types.TaskTerms {
  return {
    id: get.id(),
    revision: get.u64(),
    capabilities: get.list(getUntrustedText),
    resources: get.list(getUntrustedText),
    upstreams: get.list(getUntrustedText),
    budget: getAmounts(),
    isolation: getIsolation(),
    deadline: get.u64(),
  };
}

export function getWork(): types.Work {
  return {
    requester: get.id(),
    terms: getTaskTerms(),
    input: getUntrustedText(),
  };
}

export function getGrant(): types.Grant {
  return {
    principal: get.id(),
    holder: get.id(),
    scope: getGrantScope(),
    expiresAt: get.u64(),
    links: get.list(get.id),
  };
}

export function getCaller(): types.Caller {
  return {
    proof: get.id(),
    grant: getGrant(),
  };
}

export function getAwaited(): types.Awaited {
  switch (get.u32()) {
    case 0:
      return "delivery";
    case 1:
      return "confirmation";
    case 2:
      return "keys";
    default:
      return "upgrade";
  }
}

export function getEvent(): types.Event {
  switch (get.u32()) {
    case 0:
      return {
        type: "approval_needed",
        item: get.id(),
        topic: getTopic(),
        peer: get.option(get.id),
      };
    case 1:
      return {
        type: "approval_lapsed",
        item: get.id(),
      };
    case 2:
      return {
        type: "bonded",
        peer: get.id(),
      };
    case 3:
      return {
        type: "bond_confirmed",
        peer: get.id(),
      };
    case 4:
      return {
        type: "pairing_failed",
        peer: get.option(get.id),
        reason: getPairingFailure(),
      };
    case 5:
      return {
        type: "message",
        peer: get.id(),
        id: get.id(),
        thread: get.option(get.id),
        body: getUntrusted(),
      };
    case 6:
      return {
        type: "artifact",
        peer: get.id(),
        id: get.id(),
        thread: get.option(get.id),
        artifact: getArtifact(),
      };
    case 7:
      return {
        type: "file",
        file: getFileStatus(),
      };
    case 8:
      return {
        type: "delivered",
        peer: get.id(),
        ids: get.list(get.id),
      };
    case 9:
      return {
        type: "undelivered",
        peer: get.id(),
        ids: get.list(get.id),
        reason: getDeliveryFailure(),
      };
    case 10:
      return {
        type: "refused",
        peer: get.id(),
        error: get.string(),
      };
    case 11:
      return {
        type: "thread_closed",
        peer: get.id(),
        thread: get.id(),
      };
    case 12:
      return {
        type: "gap",
        peer: get.id(),
        count: get.u32(),
      };
    case 13:
      return {
        type: "forked",
        peer: get.id(),
        here: get.boolean(),
      };
    case 14:
      return {
        type: "bond_ended",
        peer: get.id(),
        byPeer: get.boolean(),
      };
    case 15:
      return {
        type: "peer_renewed",
        peer: get.id(),
        leaf: get.id(),
      };
    case 16:
      return {
        type: "peer_moved",
        peer: get.id(),
        address: getUntrustedText(),
      };
    case 17:
      return {
        type: "reached",
        peer: get.id(),
      };
    case 18:
      return {
        type: "leaf_expiring",
        at: get.u64(),
      };
    case 19:
      return {
        type: "leaf_not_started",
        at: get.u64(),
      };
    case 20:
      return {
        type: "restored",
      };
    case 21:
      return {
        type: "agreement_changed",
        status: getAgreementStatus(),
      };
    case 22:
      return {
        type: "agreed",
        context: get.string(),
        version: get.u64(),
      };
    case 23:
      return {
        type: "negotiation_changed",
        status: getNegotiationStatus(),
      };
    case 24:
      return {
        type: "mailbox_changed",
        tokenHash: get.id(),
      };
    case 25:
      return {
        type: "grant_changed",
        status: getGrantStatus(),
      };
    case 26:
      return {
        type: "task_changed",
        status: getTaskStatus(),
      };
    case 27:
      return {
        type: "task_started",
        work: getWork(),
      };
    case 28:
      return {
        type: "request_admitted",
        caller: getCaller(),
      };
    case 29:
      return {
        type: "agreement_undelivered",
        context: get.string(),
        version: get.u64(),
        peer: get.id(),
        reason: getDeliveryFailure(),
      };
    case 30:
      return {
        type: "outbox_overflowed",
        peer: get.id(),
      };
    case 31:
      return {
        type: "silent",
        peer: get.id(),
        awaited: getAwaited(),
        since: get.u64(),
      };
    case 32:
      return {
        type: "peer_outdated",
        peer: get.id(),
      };
    case 33:
      return {
        type: "replaced",
        peer: get.id(),
      };
    case 34:
      return {
        type: "archive_needed",
        key: get.string(),
      };
    case 35:
      return {
        type: "recovered",
        peer: get.id(),
        former: get.id(),
      };
    case 36:
      return {
        type: "commitment_conflict",
        peer: get.id(),
      };
    default:
      return {
        type: "approvals_changed",
      };
  }
}

export function getNotice(): types.Notice {
  return {
    id: get.u64(),
    stored: get.boolean(),
    event: getEvent(),
  };
}

export function getPrompt(): types.Prompt {
  return get.withholding({
    item: get.id(),
    text: get.string(),
    code: get.option(get.string),
    request: get.string(),
    expiresAt: get.u64(),
  }, ["text", "code", "request"]);
}

export function getOutput(): types.Output {
  return {
    packets: get.list(getPacket),
    events: get.list(getNotice),
    prompts: get.list(getPrompt),
    deadline: get.option(get.u64),
  };
}

export function getChange(): types.Change {
  return {
    key: get.string(),
    value: get.option(get.bytes),
  };
}

export function getBatch(): types.Batch {
  return {
    revision: get.u64(),
    changes: get.list(getChange),
  };
}

export function putProposal(value: unknown, name: string): void {
  const given = put.fields(value, name, ["scope", "singleNegotiation", "note"]);
  put.update(given[0], "scope", put.string);
  put.update(given[1], "singleNegotiation", put.boolean);
  put.update(given[2], "note", put.string);
}

export function putInviteOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["lifetime", "uses"]);
  put.update(given[0], "lifetime", put.u64);
  put.update(given[1], "uses", put.u32);
}

export function getInvite(): types.Invite {
  return get.withholding({
    id: get.id(),
    link: get.string(),
    expiresAt: get.u64(),
  }, ["link"]);
}

export function getInviteStatus(): types.InviteStatus {
  return {
    id: get.id(),
    expiresAt: get.u64(),
    usesLeft: get.u32(),
  };
}

export function getPairingState(): types.PairingState {
  switch (get.u32()) {
    case 0:
      return "code_offered";
    case 1:
      return "invite_offered";
    case 2:
      return "calling";
    case 3:
      return "code_used";
    case 4:
      return "waiting_for_you";
    default:
      return "waiting_for_peer";
  }
}

export function getPairingStatus(): types.PairingStatus {
  return {
    id: get.id(),
    state: getPairingState(),
    peer: get.option(get.id),
    name: get.option(getUntrusted),
    expiresAt: get.u64(),
  };
}

export function getLinkInfo(): types.LinkInfo {
  return {
    root: get.id(),
    address: getUntrustedText(),
    expiresAt: get.option(get.u64),
  };
}

export function putProof(value: unknown, name: string): void {
  switch (put.variant(value, name, ["code", "root", "approver"])) {
    case 0: {
      const given = put.fields(value, name, ["type", "code"]);
      put.string(given[1], "code");
      break;
    }
    case 1: {
      const given = put.fields(value, name, ["type", "signature"]);
      put.signature(given[1], "signature");
      break;
    }
    case 2: {
      const given = put.fields(value, name, ["type", "approver", "signature"]);
      put.string(given[1], "approver");
      put.bytes(given[2], "signature");
      break;
    }
  }
}

export function getPendingItem(): types.PendingItem {
  return {
    item: get.id(),
    topic: getTopic(),
    peer: get.option(get.id),
    expiresAt: get.u64(),
  };
}

export function getOpenQuestion(): types.OpenQuestion {
  return get.withholding({
    item: get.id(),
    topic: getTopic(),
    peer: get.option(get.id),
    text: get.string(),
    expiresAt: get.u64(),
  }, ["text"]);
}

export function putApproverKey(value: unknown, name: string): void {
  const given = put.fields(value, name, ["name", "publicKey", "origin", "rpId"]);
  put.string(given[0], "name");
  put.bytes(given[1], "publicKey");
  put.option(given[2], "origin", put.string);
  put.option(given[3], "rpId", put.string);
}

export function getApproverKey(): types.ApproverKey {
  return {
    name: getUntrustedText(),
    publicKey: get.bytes(),
    origin: get.option(getUntrustedText),
    rpId: get.option(getUntrustedText),
  };
}

export function putApproverCertificate(value: unknown, name: string): void {
  const given = put.fields(value, name, ["id", "root", "number", "device", "key"]);
  put.string(given[0], "id");
  put.string(given[1], "root");
  put.u64(given[2], "number");
  put.string(given[3], "device");
  putApproverKey(given[4], "key");
}

export function getApproverCertificate(): types.ApproverCertificate {
  return {
    id: get.id(),
    root: get.id(),
    number: get.u64(),
    device: get.id(),
    key: getApproverKey(),
  };
}

export function getApproverStatus(): types.ApproverStatus {
  return {
    certificate: getApproverCertificate(),
    isRemoved: get.boolean(),
    isSuspended: get.boolean(),
    isLinked: get.boolean(),
    lastHeard: get.option(get.u64),
  };
}

export function getApproverLink(): types.ApproverLink {
  return {
    person: get.id(),
    name: getUntrusted(),
    certificate: getApproverCertificate(),
    isOpen: get.boolean(),
  };
}

export function getApproverQuestion(): types.ApproverQuestion {
  return get.withholding({
    person: get.id(),
    item: get.id(),
    peer: get.option(get.id),
    asker: get.string(),
    text: get.string(),
    changes: get.string(),
    toSign: get.bytes(),
    challenge: get.bytes(),
    needsRoot: get.boolean(),
    expiresAt: get.u64(),
    isAnswered: get.boolean(),
    refusal: get.option(get.errorCode),
  }, ["asker", "text", "changes", "toSign", "challenge"]);
}

export function putSendOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["id", "thread"]);
  put.update(given[0], "id", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "thread", (value, name) => put.option(value, name, put.string));
}

export function getBondState(): types.BondState {
  switch (get.u32()) {
    case 0:
      return "unconfirmed";
    case 1:
      return "active";
    case 2:
      return "moving";
    case 3:
      return "closed";
    case 4:
      return "revoked";
    default:
      return "blocked";
  }
}

export function putPermissions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["messages", "artifacts", "agreements", "tasks", "budget"]);
  put.update(given[0], "messages", put.boolean);
  put.update(given[1], "artifacts", put.boolean);
  put.update(given[2], "agreements", put.boolean);
  put.update(given[3], "tasks", put.boolean);
  put.update(given[4], "budget", (value, name) => put.option(value, name, putBudget));
}

export function getPermissions(): types.Permissions {
  return {
    messages: get.boolean(),
    artifacts: get.boolean(),
    agreements: get.boolean(),
    tasks: get.boolean(),
    budget: get.option(getBudget),
  };
}

export function getContact(): types.Contact {
  return {
    peer: get.id(),
    name: getUntrusted(),
    address: getUntrustedText(),
    leafExpiresAt: get.u64(),
    state: getBondState(),
    profiles: get.list(get.string),
    scope: getUntrusted(),
    singleNegotiation: get.boolean(),
    permissions: getPermissions(),
    reached: get.boolean(),
    unacknowledged: get.u32(),
    lastHeard: get.option(get.u64),
  };
}

export function putPin(value: unknown, name: string): void {
  const given = put.fields(value, name, ["root", "leafKey", "leafHash", "address", "notBefore", "notAfter", "rank"]);
  put.string(given[0], "root");
  put.string(given[1], "leafKey");
  put.string(given[2], "leafHash");
  put.string(given[3], "address");
  put.u64(given[4], "notBefore");
  put.u64(given[5], "notAfter");
  put.option(given[6], "rank", put.u64);
}

export function getPin(): types.Pin {
  return {
    root: get.id(),
    leafKey: get.id(),
    leafHash: get.id(),
    address: get.string(),
    notBefore: get.u64(),
    notAfter: get.u64(),
    rank: get.option(get.u64),
  };
}

export function getRecoveryStatus(): types.RecoveryStatus {
  return {
    since: get.u64(),
    contestedSince: get.option(get.u64),
    former: get.list(get.id),
    successor: get.option(get.id),
    commitments: get.list(get.string),
  };
}

export function putErrand(value: unknown, name: string): void {
  switch (put.variant(value, name, ["poll", "take_channel", "deposit", "upload", "download", "delete_artifact"])) {
    case 0: {
      const given = put.fields(value, name, ["type", "cursor", "wait"]);
      put.u64(given[1], "cursor");
      put.u64(given[2], "wait");
      break;
    }
    case 1: {
      put.fields(value, name, ["type"]);
      break;
    }
    case 2: {
      const given = put.fields(value, name, ["type", "packet", "codeRelay"]);
      putPacket(given[1], "packet");
      put.option(given[2], "codeRelay", put.string);
      break;
    }
    case 3: {
      const given = put.fields(value, name, ["type", "sealed"]);
      put.bytes(given[1], "sealed");
      break;
    }
    case 4: {
      const given = put.fields(value, name, ["type", "peer", "hash"]);
      put.string(given[1], "peer");
      put.string(given[2], "hash");
      break;
    }
    case 5: {
      const given = put.fields(value, name, ["type", "hash"]);
      put.string(given[1], "hash");
      break;
    }
  }
}

export function putHttpHeader(value: unknown, name: string): void {
  const given = put.fields(value, name, ["name", "value"]);
  put.update(given[0], "name", put.string);
  put.update(given[1], "value", put.string);
}

export function getHttpHeader(): types.HttpHeader {
  return get.withholding({
    name: get.string(),
    value: get.string(),
  }, ["value"]);
}

export function putHttpRequest(value: unknown, name: string): void {
  const given = put.fields(value, name, ["method", "url", "headers", "body"]);
  put.update(given[0], "method", put.string);
  put.update(given[1], "url", put.string);
  put.update(given[2], "headers", (value, name) => put.list(value, name, putHttpHeader));
  put.update(given[3], "body", put.bytes);
}

export function getHttpRequest(): types.HttpRequest {
  return {
    method: get.string(),
    url: get.string(),
    headers: get.list(getHttpHeader),
    body: get.bytes(),
  };
}

export function getRelayAnswer(): types.RelayAnswer {
  return {
    packets: get.list(get.bytes),
    cursor: get.option(get.u64),
    channel: get.option(get.u32),
    artifact: get.option(get.bytes),
  };
}

export function putDriverOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["relay", "keepEvents", "leavePrompts", "sharedStore"]);
  put.update(given[0], "relay", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "keepEvents", put.boolean);
  put.update(given[2], "leavePrompts", put.boolean);
  put.update(given[3], "sharedStore", put.boolean);
}

export function getFilePart(): types.FilePart {
  return {
    file: get.id(),
    number: get.u32(),
    hash: get.id(),
  };
}

export function getRelayRequest(): types.RelayRequest {
  return {
    id: get.u64(),
    http: getHttpRequest(),
    part: get.option(getFilePart),
    mustBePublic: get.boolean(),
    stall: get.u64(),
    maxResponse: get.u32(),
  };
}

export function getEventWarning(): types.EventWarning {
  return {
    event: getEvent(),
    message: get.string(),
  };
}

export function getTrouble(): types.Trouble {
  return {
    relay: getUntrustedText(),
    error: get.errorCode(),
    status: get.option(get.u32),
    message: getUntrustedText(),
  };
}

export function getAgenda(): types.Agenda {
  return {
    requests: get.list(getRelayRequest),
    abandoned: get.list(get.u64),
    sent: get.list(get.u64),
    events: get.list(getEvent),
    warnings: get.list(getEventWarning),
    troubles: get.list(getTrouble),
    discard: get.list(get.id),
    renewalDue: get.boolean(),
    wait: get.u64(),
  };
}

export function putFileOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["thread", "attachment"]);
  put.update(given[0], "thread", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "attachment", put.boolean);
}

export function getOfferedCode(): types.OfferedCode {
  return {
    code: get.string(),
    pairing: get.id(),
  };
}

export function getFileChunk(): types.FileChunk {
  return {
    bytes: get.bytes(),
    isLast: get.boolean(),
  };
}

export function putNegotiationMove(value: unknown, name: string): void {
  switch (put.variant(value, name, ["propose", "accept", "close"])) {
    case 0: {
      const given = put.fields(value, name, ["type", "content"]);
      put.string(given[1], "content");
      break;
    }
    case 1: {
      put.fields(value, name, ["type"]);
      break;
    }
    case 2: {
      put.fields(value, name, ["type"]);
      break;
    }
  }
}

export function getEvidenceFile(): types.EvidenceFile {
  return {
    name: get.string(),
    text: get.string(),
    appends: get.boolean(),
  };
}

export function putLuggage(value: unknown, name: string): void {
  const given = put.fields(value, name, ["key", "value"]);
  put.string(given[0], "key");
  put.bytes(given[1], "value");
}

export function getLuggage(): types.Luggage {
  return {
    key: get.string(),
    value: get.bytes(),
  };
}

export function getDeparture(): types.Departure {
  return {
    handover: get.bytes(),
    batch: getBatch(),
  };
}

export function putStrength(value: unknown, name: string): void {
  put.choice(value, name, ["host", "confirmed", "person"]);
}

export function getStrength(): types.Strength {
  switch (get.u32()) {
    case 0:
      return "host";
    case 1:
      return "confirmed";
    default:
      return "person";
  }
}

export function putAgreementOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["kind", "rootRequired", "least"]);
  put.update(given[0], "kind", put.string);
  put.update(given[1], "rootRequired", put.boolean);
  put.update(given[2], "least", putStrength);
}

export function putBrief(value: unknown, name: string): void {
  const given = put.fields(value, name, ["goal", "criteria", "discretion", "turns", "deadline", "rootRequired", "least"]);
  put.string(given[0], "goal");
  put.string(given[1], "criteria");
  put.string(given[2], "discretion");
  put.u32(given[3], "turns");
  put.u64(given[4], "deadline");
  put.boolean(given[5], "rootRequired");
  put.option(given[6], "least", putStrength);
}

export function getBrief(): types.Brief {
  return {
    goal: get.string(),
    criteria: get.string(),
    discretion: get.string(),
    turns: get.u32(),
    deadline: get.u64(),
    rootRequired: get.boolean(),
    least: get.option(getStrength),
  };
}

export function getReview(): types.Review {
  return get.withholding({
    text: get.string(),
    toSign: get.bytes(),
  }, ["text"]);
}

export function getSuccession(): types.Succession {
  switch (get.u32()) {
    case 0:
      return "same";
    case 1:
      return "renewed";
    default:
      return "moved";
  }
}

export function putTerms(value: unknown, name: string): void {
  const given = put.fields(value, name, ["context", "kind", "version", "roots", "rootRequired", "least"]);
  put.update(given[0], "context", put.string);
  put.update(given[1], "kind", put.string);
  put.update(given[2], "version", put.u64);
  put.update(given[3], "roots", (value, name) => put.list(value, name, put.string));
  put.update(given[4], "rootRequired", put.boolean);
  put.update(given[5], "least", (value, name) => put.option(value, name, putStrength));
}

export function getTerms(): types.Terms {
  return {
    context: get.string(),
    kind: get.string(),
    version: get.u64(),
    roots: get.list(get.id),
    rootRequired: get.boolean(),
    least: get.option(getStrength),
  };
}

export function putSubject(value: unknown, name: string): void {
  const given = put.fields(value, name, ["context", "kind", "version", "roots", "rootRequired", "least", "content"]);
  put.string(given[0], "context");
  put.string(given[1], "kind");
  put.u64(given[2], "version");
  put.string(given[3], "roots");
  put.boolean(given[4], "rootRequired");
  put.option(given[5], "least", putStrength);
  put.string(given[6], "content");
}

export function getSubject(): types.Subject {
  return {
    context: getUntrustedText(),
    kind: getUntrustedText(),
    version: get.u64(),
    roots: get.id(),
    rootRequired: get.boolean(),
    least: get.option(getStrength),
    content: get.id(),
  };
}

export function getApproval(): types.Approval {
  return {
    root: get.id(),
    subject: getSubject(),
    at: get.u64(),
    chain: get.option(get.string),
    certificate: get.option(getApproverCertificate),
    firm: get.boolean(),
    amends: get.option(get.u64),
  };
}

export function getWithdrawal(): types.Withdrawal {
  return {
    root: get.id(),
    context: getUntrustedText(),
    version: get.u64(),
    at: get.u64(),
    chain: get.option(get.string),
    certificate: get.option(getApproverCertificate),
    consent: get.option(get.id),
  };
}

export function putExpectedConsent(value: unknown, name: string): void {
  const given = put.fields(value, name, ["roots", "context", "kind", "version", "content", "chains", "retirements", "rootRequired", "least"]);
  put.update(given[0], "roots", (value, name) => put.list(value, name, put.string));
  put.update(given[1], "context", put.string);
  put.update(given[2], "kind", (value, name) => put.option(value, name, put.string));
  put.update(given[3], "version", (value, name) => put.option(value, name, put.u64));
  put.update(given[4], "content", (value, name) => put.option(value, name, put.string));
  put.update(given[5], "chains", (value, name) => put.list(value, name, put.string));
  put.update(given[6], "retirements", (value, name) => put.list(value, name, put.string));
  put.update(given[7], "rootRequired", put.boolean);
  put.update(given[8], "least", (value, name) => put.option(value, name, putStrength));
}

export function putSignedBy(value: unknown, name: string): void {
  put.choice(value, name, ["root", "host", "approver"]);
}

export function getSignedBy(): types.SignedBy {
  switch (get.u32()) {
    case 0:
      return "root";
    case 1:
      return "host";
    default:
      return "approver";
  }
}

export function putApprover(value: unknown, name: string): void {
  const given = put.fields(value, name, ["root", "signedBy", "certificate", "at", "firm", "strength", "name"]);
  put.string(given[0], "root");
  putSignedBy(given[1], "signedBy");
  put.option(given[2], "certificate", putApproverCertificate);
  put.u64(given[3], "at");
  put.boolean(given[4], "firm");
  putStrength(given[5], "strength");
  put.option(given[6], "name", put.string);
}

export function getApprover(): types.Approver {
  return {
    root: get.id(),
    signedBy: getSignedBy(),
    certificate: get.option(getApproverCertificate),
    at: get.u64(),
    firm: get.boolean(),
    strength: getStrength(),
    name: get.option(getUntrustedText),
  };
}

export function putConsent(value: unknown, name: string): void {
  const given = put.fields(value, name, ["terms", "content", "approvers", "withdrawals", "brief", "retirements"]);
  putTerms(given[0], "terms");
  put.string(given[1], "content");
  put.list(given[2], "approvers", putApprover);
  put.list(given[3], "withdrawals", put.string);
  put.option(given[4], "brief", put.string);
  put.list(given[5], "retirements", put.string);
}

export function getConsent(): types.Consent {
  return {
    terms: getTerms(),
    content: get.string(),
    approvers: get.list(getApprover),
    withdrawals: get.list(get.string),
    brief: get.option(get.string),
    retirements: get.list(get.string),
  };
}

export function getStanding(): types.Standing {
  return {
    stands: get.boolean(),
    withdrawals: get.list(getWithdrawal),
    replacedBy: get.option(get.u64),
    contestedBy: get.list(get.id),
  };
}

export function putAuditOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["checkpoint", "chains", "sharedWith", "allowUnsigned"]);
  put.update(given[0], "checkpoint", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "chains", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "sharedWith", (value, name) => put.option(value, name, put.string));
  put.update(given[3], "allowUnsigned", put.boolean);
}

export function putAuditHead(value: unknown, name: string): void {
  const given = put.fields(value, name, ["count", "hash"]);
  put.u64(given[0], "count");
  put.string(given[1], "hash");
}

export function getAuditHead(): types.AuditHead {
  return {
    count: get.u64(),
    hash: get.id(),
  };
}

export function putConsentRef(value: unknown, name: string): void {
  const given = put.fields(value, name, ["context", "version", "id"]);
  put.string(given[0], "context");
  put.u64(given[1], "version");
  put.string(given[2], "id");
}

export function getConsentRef(): types.ConsentRef {
  return {
    context: get.id(),
    version: get.u64(),
    id: get.id(),
  };
}

export function putLoggedConsent(value: unknown, name: string): void {
  const given = put.fields(value, name, ["consent", "withdrawn"]);
  putConsentRef(given[0], "consent");
  put.boolean(given[1], "withdrawn");
}

export function getLoggedConsent(): types.LoggedConsent {
  return {
    consent: getConsentRef(),
    withdrawn: get.boolean(),
  };
}

export function putAuditSummary(value: unknown, name: string): void {
  const given = put.fields(value, name, ["root", "head", "signedEntries", "sharedWith", "consents"]);
  put.string(given[0], "root");
  putAuditHead(given[1], "head");
  put.u64(given[2], "signedEntries");
  put.option(given[3], "sharedWith", put.string);
  put.list(given[4], "consents", putLoggedConsent);
}

export function getAuditSummary(): types.AuditSummary {
  return {
    root: get.id(),
    head: getAuditHead(),
    signedEntries: get.u64(),
    sharedWith: get.option(get.id),
    consents: get.list(getLoggedConsent),
  };
}

export function getReconcileVerdict(): types.ReconcileVerdict {
  switch (get.u32()) {
    case 0:
      return "agreed";
    case 1:
      return "withdrawn";
    case 2:
      return "withdrawn_in_one";
    case 3:
      return "conflict";
    case 4:
      return "only_first";
    default:
      return "only_second";
  }
}

export function getReconciled(): types.Reconciled {
  return {
    context: get.id(),
    version: get.u64(),
    verdict: getReconcileVerdict(),
  };
}

export function getArtifactProgress(): types.ArtifactProgress {
  return {
    done: get.u64(),
    total: get.u64(),
  };
}

export function putGrantOffer(value: unknown, name: string): void {
  const given = put.fields(value, name, ["holder", "scope", "lifetime", "refreshableFor", "passes"]);
  put.update(given[0], "holder", putGrantHolder);
  put.update(given[1], "scope", putGrantScope);
  put.update(given[2], "lifetime", put.u64);
  put.update(given[3], "refreshableFor", put.u64);
  put.update(given[4], "passes", put.u64);
}

export function putNarrowing(value: unknown, name: string): void {
  const given = put.fields(value, name, ["capabilities", "resources", "budget", "uses", "lifetime"]);
  put.update(given[0], "capabilities", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
  put.update(given[1], "resources", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
  put.update(given[2], "budget", putAmounts);
  put.update(given[3], "uses", (value, name) => put.option(value, name, put.u64));
  put.update(given[4], "lifetime", (value, name) => put.option(value, name, put.u64));
}

export function getPublication(): types.Publication {
  return {
    jwks: get.string(),
    keySet: get.string(),
    revocations: get.string(),
  };
}

export function putPublishedKey(value: unknown, name: string): void {
  const given = put.fields(value, name, ["key", "retiresAt"]);
  put.string(given[0], "key");
  put.option(given[1], "retiresAt", put.u64);
}

export function putListing(value: unknown, name: string): void {
  const given = put.fields(value, name, ["keys", "revoked", "sequence", "maxAge"]);
  put.update(given[0], "keys", (value, name) => put.list(value, name, putPublishedKey));
  put.update(given[1], "revoked", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "sequence", put.u64);
  put.update(given[3], "maxAge", put.u64);
}

export function getRequestProof(): types.RequestProof {
  return {
    key: get.id(),
    id: get.id(),
    rememberUntil: get.u64(),
    grant: get.option(getUntrustedText),
  };
}

export function putTaskOffer(value: unknown, name: string): void {
  const given = put.fields(value, name, ["capability", "isolation", "budget", "uses", "refreshableFor"]);
  put.update(given[0], "capability", put.string);
  put.update(given[1], "isolation", putIsolation);
  put.update(given[2], "budget", putAmounts);
  put.update(given[3], "uses", (value, name) => put.option(value, name, put.u64));
  put.update(given[4], "refreshableFor", put.u64);
}

export function getTaskOffer(): types.TaskOffer {
  return {
    capability: get.string(),
    isolation: getIsolation(),
    budget: getAmounts(),
    uses: get.option(get.u64),
    refreshableFor: get.u64(),
  };
}

export function putTaskOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["id", "resources", "upstreams", "budget", "isolation", "deadline"]);
  put.update(given[0], "id", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "resources", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "upstreams", (value, name) => put.list(value, name, put.string));
  put.update(given[3], "budget", putAmounts);
  put.update(given[4], "isolation", putIsolation);
  put.update(given[5], "deadline", (value, name) => put.option(value, name, put.u64));
}

export function putTaskCompletion(value: unknown, name: string): void {
  const given = put.fields(value, name, ["outcome", "value", "artifacts", "usage", "isolation"]);
  put.update(given[0], "outcome", putTaskOutcome);
  put.update(given[1], "value", (value, name) => put.option(value, name, put.string));
  put.update(given[2], "artifacts", (value, name) => put.list(value, name, putTaskArtifact));
  put.update(given[3], "usage", putAmounts);
  put.update(given[4], "isolation", (value, name) => put.option(value, name, putIsolation));
}

export function putTaskName(value: unknown, name: string): void {
  const given = put.fields(value, name, ["requester", "id"]);
  put.string(given[0], "requester");
  put.string(given[1], "id");
}

export function getTaskName(): types.TaskName {
  return {
    requester: get.id(),
    id: get.id(),
  };
}

export function getTaskOutput(): types.TaskOutput {
  return {
    value: get.option(getUntrusted),
    files: get.list(getTaskArtifact),
    contract: get.string(),
    receipt: get.string(),
  };
}

export function getArchivePage(): types.ArchivePage {
  return {
    agreements: get.list(getAgreementStatus),
    negotiations: get.list(getNegotiationStatus),
    tasks: get.list(getTaskStatus),
  };
}

export function putStandingPermission(value: unknown, name: string): void {
  const given = put.fields(value, name, ["peer", "capabilities", "resources", "upstreams", "budget", "isolation", "until"]);
  put.string(given[0], "peer");
  put.list(given[1], "capabilities", put.string);
  put.list(given[2], "resources", put.string);
  put.list(given[3], "upstreams", put.string);
  putAmounts(given[4], "budget");
  putIsolation(given[5], "isolation");
  put.u64(given[6], "until");
}

export function getStandingPermission(): types.StandingPermission {
  return {
    peer: get.id(),
    capabilities: get.list(get.string),
    resources: get.list(get.string),
    upstreams: get.list(get.string),
    budget: getAmounts(),
    isolation: getIsolation(),
    until: get.u64(),
  };
}

export function getContract(): types.Contract {
  return {
    hash: get.id(),
    requester: get.string(),
    worker: get.id(),
    input: get.id(),
    terms: getTaskTerms(),
  };
}

export function getReceipt(): types.Receipt {
  return {
    contract: getContract(),
    result: getTaskResult(),
    at: get.u64(),
  };
}

export function putUsageReport(value: unknown, name: string): void {
  const given = put.fields(value, name, ["at", "usage"]);
  put.update(given[0], "at", put.u64);
  put.update(given[1], "usage", putAmounts);
}

export function putSandbox(value: unknown, name: string): void {
  const given = put.fields(value, name, ["isolation", "programs", "variables", "timeLimit", "memoryBytes", "outputBytes"]);
  put.update(given[0], "isolation", putIsolation);
  put.update(given[1], "programs", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "variables", (value, name) => put.list(value, name, put.string));
  put.update(given[3], "timeLimit", put.u64);
  put.update(given[4], "memoryBytes", put.u64);
  put.update(given[5], "outputBytes", put.u64);
}

export function putVariable(value: unknown, name: string): void {
  const given = put.fields(value, name, ["name", "value"]);
  put.update(given[0], "name", put.string);
  put.update(given[1], "value", put.string);
}

export function getVariable(): types.Variable {
  return get.withholding({
    name: get.string(),
    value: get.string(),
  }, ["value"]);
}

export function putRunCommand(value: unknown, name: string): void {
  const given = put.fields(value, name, ["arguments", "directory", "environment"]);
  put.update(given[0], "arguments", (value, name) => put.list(value, name, put.string));
  put.update(given[1], "directory", put.string);
  put.update(given[2], "environment", (value, name) => put.list(value, name, putVariable));
}

export function getRunPermit(): types.RunPermit {
  return {
    arguments: get.list(get.string),
    environment: get.list(getVariable),
    directory: get.string(),
    network: get.boolean(),
    isolation: getIsolation(),
    timeLimit: get.u64(),
    memoryBytes: get.u64(),
    outputBytes: get.u64(),
  };
}

export function getOutboundUrl(): types.OutboundUrl {
  return {
    url: get.string(),
    host: get.string(),
    port: get.u32(),
  };
}

export function getAttachment(): types.Attachment {
  return {
    upstream: get.string(),
    target: getOutboundUrl(),
  };
}

export function putShareOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["address", "methods", "paths"]);
  put.update(given[0], "address", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "methods", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "paths", (value, name) => put.list(value, name, put.string));
}

export function getShare(): types.Share {
  return {
    peer: get.id(),
    service: get.string(),
    address: get.option(get.string),
    methods: get.list(get.string),
    paths: get.list(get.string),
  };
}

export function putServiceRequest(value: unknown, name: string): void {
  const given = put.fields(value, name, ["method", "url", "headers", "hasBody"]);
  put.string(given[0], "method");
  put.string(given[1], "url");
  put.list(given[2], "headers", putHttpHeader);
  put.boolean(given[3], "hasBody");
}

export function getServiceRequest(): types.ServiceRequest {
  return {
    method: get.string(),
    url: get.string(),
    headers: get.list(getHttpHeader),
    hasBody: get.boolean(),
  };
}

export function getServedRequest(): types.ServedRequest {
  return {
    ticket: get.u64(),
    request: getServiceRequest(),
  };
}

export function putServiceResponse(value: unknown, name: string): void {
  const given = put.fields(value, name, ["status", "headers"]);
  put.u32(given[0], "status");
  put.list(given[1], "headers", putHttpHeader);
}

export function getServiceResponse(): types.ServiceResponse {
  return {
    status: get.u32(),
    headers: get.list(getHttpHeader),
  };
}

export function getBodyChunk(): types.BodyChunk {
  return {
    bytes: get.bytes(),
    isLast: get.boolean(),
  };
}

export function getSharedService(): types.SharedService {
  return {
    name: getUntrustedText(),
    methods: get.list(getUntrustedText),
    paths: get.list(getUntrustedText),
  };
}
