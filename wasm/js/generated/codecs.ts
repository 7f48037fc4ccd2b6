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

export function getDetails(): types.Details {
  return {
    reason: get.option(get.string),
    position: get.option(get.u64),
    suggestion: get.option(get.string),
    limit: get.option(get.u64),
    retryAfterMs: get.option(get.u64),
    version: get.option(get.u64),
    paths: get.list(get.string),
  };
}

export function putUntrusted(value: unknown, name: string): void {
  put.untrusted(value, name, Untrusted);
}

export function putPin(value: unknown, name: string): void {
  const given = put.fields(value, name, ["root", "leafKey", "leafHash", "address", "notBefore", "notAfter"]);
  put.string(given[0], "root");
  put.string(given[1], "leafKey");
  put.string(given[2], "leafHash");
  put.string(given[3], "address");
  put.u64(given[4], "notBefore");
  put.u64(given[5], "notAfter");
}

export function getPin(): types.Pin {
  return {
    root: get.string(),
    leafKey: get.string(),
    leafHash: get.string(),
    address: get.string(),
    notBefore: get.u64(),
    notAfter: get.u64(),
  };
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
  const given = put.fields(value, name, ["context", "kind", "version", "roots", "rootRequired"]);
  put.update(given[0], "context", put.string);
  put.update(given[1], "kind", put.string);
  put.update(given[2], "version", put.u64);
  put.update(given[3], "roots", (value, name) => put.list(value, name, put.string));
  put.update(given[4], "rootRequired", put.boolean);
}

export function getTerms(): types.Terms {
  return {
    context: get.string(),
    kind: get.string(),
    version: get.u64(),
    roots: get.list(get.string),
    rootRequired: get.boolean(),
  };
}

export function putSubject(value: unknown, name: string): void {
  const given = put.fields(value, name, ["context", "kind", "version", "roots", "rootRequired", "content"]);
  put.string(given[0], "context");
  put.string(given[1], "kind");
  put.u64(given[2], "version");
  put.string(given[3], "roots");
  put.boolean(given[4], "rootRequired");
  put.string(given[5], "content");
}

export function getSubject(): types.Subject {
  return {
    context: get.string(),
    kind: get.string(),
    version: get.u64(),
    roots: get.string(),
    rootRequired: get.boolean(),
    content: get.string(),
  };
}

export function putExpectedConsent(value: unknown, name: string): void {
  const given = put.fields(value, name, ["roots", "context", "kind", "version", "content", "chains", "rootRequired"]);
  put.update(given[0], "roots", (value, name) => put.list(value, name, put.string));
  put.update(given[1], "context", put.string);
  put.update(given[2], "kind", (value, name) => put.option(value, name, put.string));
  put.update(given[3], "version", (value, name) => put.option(value, name, put.u64));
  put.update(given[4], "content", (value, name) => put.option(value, name, put.string));
  put.update(given[5], "chains", (value, name) => put.list(value, name, put.string));
  put.update(given[6], "rootRequired", put.boolean);
}

export function putSignedBy(value: unknown, name: string): void {
  put.choice(value, name, ["root", "host"]);
}

export function getSignedBy(): types.SignedBy {
  switch (get.u32()) {
    case 0:
      return "root";
    default:
      return "host";
  }
}

export function putApprover(value: unknown, name: string): void {
  const given = put.fields(value, name, ["root", "signedBy", "at"]);
  put.string(given[0], "root");
  putSignedBy(given[1], "signedBy");
  put.u64(given[2], "at");
}

export function getApprover(): types.Approver {
  return {
    root: get.string(),
    signedBy: getSignedBy(),
    at: get.u64(),
  };
}

export function putConsent(value: unknown, name: string): void {
  const given = put.fields(value, name, ["terms", "content", "approvers"]);
  putTerms(given[0], "terms");
  put.string(given[1], "content");
  put.list(given[2], "approvers", putApprover);
}

export function getConsent(): types.Consent {
  return {
    terms: getTerms(),
    content: get.string(),
    approvers: get.list(getApprover),
  };
}

export function getWithdrawal(): types.Withdrawal {
  return {
    root: get.string(),
    context: get.string(),
    version: get.u64(),
    at: get.u64(),
    chain: get.string(),
  };
}

export function getStanding(): types.Standing {
  return {
    stands: get.boolean(),
    withdrawals: get.list(getWithdrawal),
  };
}

export function putAuditOptions(value: unknown, name: string): void {
  const given = put.fields(value, name, ["checkpoint", "chains", "sharedWith"]);
  put.update(given[0], "checkpoint", (value, name) => put.option(value, name, put.string));
  put.update(given[1], "chains", (value, name) => put.list(value, name, put.string));
  put.update(given[2], "sharedWith", (value, name) => put.option(value, name, put.string));
}

export function putAuditHead(value: unknown, name: string): void {
  const given = put.fields(value, name, ["count", "hash"]);
  put.u64(given[0], "count");
  put.string(given[1], "hash");
}

export function getAuditHead(): types.AuditHead {
  return {
    count: get.u64(),
    hash: get.string(),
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
    context: get.string(),
    version: get.u64(),
    id: get.string(),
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
    root: get.string(),
    head: getAuditHead(),
    signedEntries: get.u64(),
    sharedWith: get.option(get.string),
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
    context: get.string(),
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
    capabilities: get.list(get.string),
    resources: get.list(get.string),
    budget: getAmounts(),
    uses: get.option(get.u64),
  };
}

export function putNarrowing(value: unknown, name: string): void {
  const given = put.fields(value, name, ["capabilities", "resources", "budget", "uses", "lifetime"]);
  put.update(given[0], "capabilities", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
  put.update(given[1], "resources", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
  put.update(given[2], "budget", putAmounts);
  put.update(given[3], "uses", (value, name) => put.option(value, name, put.u64));
  put.update(given[4], "lifetime", (value, name) => put.option(value, name, put.u64));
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

export function getPublication(): types.Publication {
  return {
    jwks: get.string(),
    keySet: get.string(),
    revocations: get.string(),
  };
}

export function putHttpHeader(value: unknown, name: string): void {
  const given = put.fields(value, name, ["name", "value"]);
  put.update(given[0], "name", put.string);
  put.update(given[1], "value", put.string);
}

export function getHttpHeader(): types.HttpHeader {
  return {
    name: get.string(),
    value: get.string(),
  };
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

export function getRequestProof(): types.RequestProof {
  return {
    key: get.string(),
    id: get.string(),
    rememberUntil: get.u64(),
    grant: get.option(get.string),
  };
}

export function getGrant(): types.Grant {
  return {
    principal: get.string(),
    holder: get.string(),
    scope: getGrantScope(),
    expiresAt: get.u64(),
    links: get.list(get.string),
  };
}

export function getCaller(): types.Caller {
  return {
    proof: get.string(),
    grant: getGrant(),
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
    id: get.string(),
    revision: get.u64(),
    capabilities: get.list(get.string),
    resources: get.list(get.string),
    upstreams: get.list(get.string),
    budget: getAmounts(),
    isolation: getIsolation(),
    deadline: get.u64(),
  };
}

export function getContract(): types.Contract {
  return {
    hash: get.string(),
    requester: get.string(),
    worker: get.string(),
    input: get.string(),
    terms: getTaskTerms(),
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
    path: get.string(),
    hash: get.string(),
    size: get.u64(),
  };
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

export function getOutboundUrl(): types.OutboundUrl {
  return {
    url: get.string(),
    host: get.string(),
    port: get.u32(),
  };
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
  return {
    name: get.string(),
    value: get.string(),
  };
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

export function getAttachment(): types.Attachment {
  return {
    upstream: get.string(),
    target: getOutboundUrl(),
  };
}
