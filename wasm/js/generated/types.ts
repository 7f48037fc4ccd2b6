// Generated from the core's source by `make generate`. Do not edit.

import type { Untrusted } from "./calls.js";
import type { ErrorCode } from "./errors.js";

/** What a host should do after an error. */
export type Remedy =
  /** The input is forged, stale or broken. Drop it and carry on. */
  | "discard"
  /** The call or its arguments are wrong. Correct them. */
  | "fix_call"
  /** Show the message to the person, who can put it right. */
  | "ask_person"
  /** Nothing is wrong, but a limit is reached. Try the same call later. */
  | "retry_later"
  /** The store is not what this agent needs. Reload it, or restore a backup. */
  | "check_store";

/** What is known of an error beyond its code. Every binding shows the same fields. */
export interface Details {
  /** The field or rule at fault, or what to do about it. */
  reason: string | null;
  /** Which word, byte, link, statement or entry is at fault, counted from 1. */
  position: number | null;
  /** What the person probably meant to type. */
  suggestion: string | null;
  /** The limit that was exceeded. */
  limit: number | null;
  /** How many milliseconds to wait before trying again. */
  retryAfterMs: number | null;
  /** The version that is current. */
  version: number | null;
  /** JSON Pointers to what changed. */
  paths: string[];
}

/** An Ed25519 private key, made from 32 random bytes. It is wiped on drop. */
export type SigningKey = Uint8Array;

/** An Ed25519 public key. */
export type PublicKey = string;

/** A SHA-256 hash. */
export type Digest = string;

/**
 * A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
 *
 * It may be a peer's, so show it with `Json.forPerson` or `Json.forModel`. `Display`
 * gives the canonical text, for files and parsers.
 */
export type Json = string;

/** A person's permanent name: their root public key, written as a `did:key`. */
export type RootId = string;

/**
 * A normalised `https` URL with a path, such as `https://relay.example/inbox`.
 *
 * Parsing forgives space around it, the case of the scheme and host, and `:443`.
 */
export type Address = string;

/**
 * Proof that a root certified a leaf key for an address. Its text form is PEM, leaf first.
 *
 * One exists only after every check that needs no clock has passed. Before trusting it, check
 * the time and that the root is the person you mean.
 */
export type Chain = string;

/** The facts of a validated chain, which load without checking a signature. */
export interface Pin {
  /** The person. */
  root: RootId;
  /** The key that speaks for them. */
  leafKey: PublicKey;
  /** The hash of the leaf certificate's DER. */
  leafHash: Digest;
  /** Where their agent receives. */
  address: Address;
  /** The leaf's first valid moment. In milliseconds since 1970. */
  notBefore: number;
  /** The leaf's last valid moment. In milliseconds since 1970. */
  notAfter: number;
}

/** A root certificate that fits the profile and is signed by its own key. Its text form is PEM. */
export type RootCertificate = string;

/** How an acceptable leaf relates to the pinned one. */
export type Succession =
  /** It is the pinned leaf. */
  | "same"
  /** It is newer, at the same address. The pinned leaf is dead. */
  | "renewed"
  /** It is newer, at another address. The pinned leaf is dead. */
  | "moved";

/** What an approval binds besides the content. A peer may have chosen the context and the kind. */
export interface Terms {
  /** Names one matter and is never used for another: 1 to 256 bytes. */
  context: string;
  /** What sort of thing the content is, such as `plan`: 1 to 64 bytes. */
  kind: string;
  /** The revision of the content within the context. */
  version: number;
  /** The 2 to 64 people who must approve, in any order. */
  roots: RootId[];
  /** Whether only approvals signed by roots count. Those outlive every host. */
  rootRequired: boolean;
}

/** What an approval binds besides the content. A peer may have chosen the context and the kind. */
export interface TermsInput {
  /** Names one matter and is never used for another: 1 to 256 bytes. */
  context?: string | undefined;
  /** What sort of thing the content is, such as `plan`: 1 to 64 bytes. */
  kind?: string | undefined;
  /** The revision of the content within the context. */
  version?: number | undefined;
  /** The 2 to 64 people who must approve, in any order. */
  roots?: readonly RootId[] | undefined;
  /** Whether only approvals signed by roots count. Those outlive every host. */
  rootRequired?: boolean | undefined;
}

/** Terms and a content as an approval carries them, at one size for any number of people. */
export interface Subject {
  /** The terms' context. */
  context: string;
  /** The terms' kind. */
  kind: string;
  /** The terms' version. */
  version: number;
  /** The hash of the terms' roots. */
  roots: Digest;
  /** Whether the terms demand the root. */
  rootRequired: boolean;
  /** The hash of the content. */
  content: Digest;
}

/**
 * What a verifier knows from elsewhere. The roots and the context are required, since anyone can
 * make a good record among keys of their own.
 */
export interface ExpectedConsent {
  /** Exactly who must have approved, in any order. */
  roots?: readonly RootId[] | undefined;
  /** The matter that they must have approved. */
  context?: string | undefined;
  /** The kind, if it is known. */
  kind?: string | null | undefined;
  /** The version, if it is known. */
  version?: number | null | undefined;
  /** The content, if it is known. */
  content?: Json | null | undefined;
  /** The newest chains known for these people. An approval by an older leaf is refused. */
  chains?: readonly Chain[] | undefined;
  /** Whether to refuse host-asserted approvals even where the terms allow them. */
  rootRequired?: boolean | undefined;
}

/** Whose key signed an approval. */
export type SignedBy =
  /** Root-signed: the person's own key, so it stands alone. */
  | "root"
  /** Host-asserted: the host's word that the person approved. */
  | "host";

/** How one person approved. */
export interface Approver {
  /** The person. */
  root: RootId;
  /** Whether the approval is root-signed or host-asserted. */
  signedBy: SignedBy;
  /** When the signer says it was. Nothing vouches for this. In milliseconds since 1970. */
  at: number;
}

/** Consent that was given. `consent_standing` says whether it still stands. */
export interface Consent {
  /** The terms that everyone approved. */
  terms: Terms;
  /** The content that everyone approved. */
  content: Json;
  /** Each person, in the order of the terms' roots. */
  approvers: Approver[];
}

/** Consent that was given. `consent_standing` says whether it still stands. */
export interface ConsentInput {
  /** The terms that everyone approved. */
  terms: TermsInput;
  /** The content that everyone approved. */
  content: Json;
  /** Each person, in the order of the terms' roots. */
  approvers: readonly Approver[];
}

/** One person's withdrawal. It counts whatever has become of its leaf. */
export interface Withdrawal {
  /** Who withdraws. */
  root: RootId;
  /** In which context. It is the signer's text. */
  context: string;
  /** From which version. */
  version: number;
  /** When the signer says it was. Nothing vouches for this. In milliseconds since 1970. */
  at: number;
  /** The chain of the host that signed, which may be a former one. */
  chain: Chain;
}

/** What the known withdrawals mean for one consent. */
export interface Standing {
  /** Whether none of them voids it. Others may exist that the verifier has not seen. */
  stands: boolean;
  /** Those that void it. */
  withdrawals: Withdrawal[];
}

/** What a verifier knows besides whose log it is. */
export interface AuditOptions {
  /** A checkpoint that the log must reach and match. Without one, anyone could have written it. */
  checkpoint?: string | null | undefined;
  /** The newest chains known for the owner. A checkpoint by an older leaf is refused. */
  chains?: readonly Chain[] | undefined;
  /** Collects the consents shared with this person, for `reconcile_audits`. */
  sharedWith?: RootId | null | undefined;
}

/** How many entries a log has, and the hash that covers them all. */
export interface AuditHead {
  /** The number of entries. */
  count: number;
  /** The last entry's hash. */
  hash: Digest;
}

/** Names a consent without its text. */
export interface ConsentRef {
  /** The hash of the context. */
  context: Digest;
  /** The version. */
  version: number;
  /** The consent id, which binds all the terms and the content. */
  id: Digest;
}

/** An agreement as one log has it. */
export interface LoggedConsent {
  /** Which. */
  consent: ConsentRef;
  /** Whether the log has a later withdrawal from it. */
  withdrawn: boolean;
}

/** What a verified log holds. */
export interface AuditSummary {
  /** Whose log it is. */
  root: RootId;
  /** Where it ends. */
  head: AuditHead;
  /** How many entries the checkpoint covers. Nothing vouches for the rest. */
  signedEntries: number;
  /** The person for whom `consents` were collected. */
  sharedWith: RootId | null;
  /** The agreements with that person. */
  consents: LoggedConsent[];
}

/** How two logs compare on one consent. */
export type ReconcileVerdict =
  /** Both have the same agreement, and no withdrawal. */
  | "agreed"
  /** Both have the same agreement, and a withdrawal. */
  | "withdrawn"
  /** Both have the same agreement, and only one has a withdrawal. */
  | "withdrawn_in_one"
  /** They have agreements on different terms or content. */
  | "conflict"
  /** Only the first log has an agreement. */
  | "only_first"
  /** Only the second log has an agreement. */
  | "only_second";

/** What two logs say of one context and version. */
export interface Reconciled {
  /** The hash of the context. */
  context: Digest;
  /** The version. */
  version: number;
  /** How the logs compare. */
  verdict: ReconcileVerdict;
}

/** 32 bytes from the system's secure generator. Never use one twice. */
export type Seed = Uint8Array;

/** How much of an artifact's content has been opened. */
export interface ArtifactProgress {
  /** The bytes given out so far. */
  done: number;
  /** The size that the sender stated. */
  total: number;
}

/** A budget, in which a missing amount has no limit, or usage, in which it is unknown. */
export interface Amounts {
  /** A model's tokens. */
  tokens: number | null;
  /** Money, in the smallest unit of the principal's account. */
  cost: number | null;
  /** Running time in milliseconds. */
  durationMs: number | null;
}

/** A budget, in which a missing amount has no limit, or usage, in which it is unknown. */
export interface AmountsInput {
  /** A model's tokens. */
  tokens?: number | null | undefined;
  /** Money, in the smallest unit of the principal's account. */
  cost?: number | null | undefined;
  /** Running time in milliseconds. */
  durationMs?: number | null | undefined;
}

/** What may be done, to what, and how much of it. */
export interface GrantScope {
  /** Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`. */
  capabilities: string[];
  /** Relative paths. Each covers itself and what lies under it, by whole segments. */
  resources: string[];
  /** What all tasks under the grant may spend together. */
  budget: Amounts;
  /** How many requests and tasks it admits. Only the issuing agent can count them. */
  uses: number | null;
}

/** What may be done, to what, and how much of it. */
export interface GrantScopeInput {
  /** Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`. */
  capabilities?: readonly string[] | undefined;
  /** Relative paths. Each covers itself and what lies under it, by whole segments. */
  resources?: readonly string[] | undefined;
  /** What all tasks under the grant may spend together. */
  budget?: AmountsInput | undefined;
  /** How many requests and tasks it admits. Only the issuing agent can count them. */
  uses?: number | null | undefined;
}

/** The limits of a new link. Whatever is left out is inherited. */
export interface Narrowing {
  /** Some of the parent's capabilities. */
  capabilities?: readonly string[] | null | undefined;
  /** Paths that the parent's resources cover. */
  resources?: readonly string[] | null | undefined;
  /** Lower limits on spending. */
  budget?: AmountsInput | undefined;
  /** A lower count of uses. */
  uses?: number | null | undefined;
  /** How long it lasts from now, which must end no later than the parent. In milliseconds. */
  lifetime?: number | null | undefined;
}

/** A key that signs grants. */
export interface PublishedKey {
  /** The key. */
  key: PublicKey;
  /** When its grants stop verifying, if it has been rotated out. In milliseconds since 1970. */
  retiresAt?: number | null | undefined;
}

/** What to publish. */
export interface Listing {
  /** The 1 to 8 keys that sign grants. Usually the first is the leaf's. */
  keys?: readonly PublishedKey[] | undefined;
  /** The names of the links that are revoked and have not yet expired. */
  revoked?: readonly Digest[] | undefined;
  /** Higher than that of the last publication under this leaf. */
  sequence?: number | undefined;
  /** How long a verifier may rely on it: five minutes by default, an hour at most. In milliseconds. */
  maxAge?: number | undefined;
}

/** Three texts for a host to serve. None is secret. */
export interface Publication {
  /** The keys as a plain JWK Set, for stock JOSE libraries. */
  jwks: string;
  /** The keys, signed by the leaf. */
  keySet: string;
  /** The revoked links, signed by the leaf. */
  revocations: string;
}

/** One header of a request. */
export interface HttpHeader {
  /** Its name, in any case. */
  name: string;
  /** Its value. */
  value: string;
}

/** One header of a request. */
export interface HttpHeaderInput {
  /** Its name, in any case. */
  name?: string | undefined;
  /** Its value. */
  value?: string | undefined;
}

/** An HTTP request, as it is sent or as it arrived. */
export interface HttpRequest {
  /** The method, in capitals. */
  method: string;
  /** The whole URL. A server builds it from its own origin and the target, never from `Host`. */
  url: string;
  /** Every header, with a repeated one given each time. */
  headers: HttpHeader[];
  /** The body's exact bytes. */
  body: Uint8Array<ArrayBuffer>;
}

/** An HTTP request, as it is sent or as it arrived. */
export interface HttpRequestInput {
  /** The method, in capitals. */
  method?: string | undefined;
  /** The whole URL. A server builds it from its own origin and the target, never from `Host`. */
  url?: string | undefined;
  /** Every header, with a repeated one given each time. */
  headers?: readonly HttpHeaderInput[] | undefined;
  /** The body's exact bytes. */
  body?: Uint8Array | undefined;
}

/** Names one proof, among those of every key. */
export type ProofId = string;

/** A request that a key signed within the last minute. Nothing yet says that it is the first copy. */
export interface RequestProof {
  /** Who sent it. */
  key: PublicKey;
  /** Refuse a second request with this id. */
  id: ProofId;
  /** How long the id must be remembered. In milliseconds since 1970. */
  rememberUntil: number;
  /** The grant that came with it, which is not yet verified. */
  grant: string | null;
}

/** What a verified grant allows. It says nothing of who presents it: that takes a proof. */
export interface Grant {
  /** The person whose authority it carries. */
  principal: RootId;
  /** The only key that can use it. */
  holder: PublicKey;
  /** What its last link allows, with all that this inherits. */
  scope: GrantScope;
  /** The first moment at which it is dead. In milliseconds since 1970. */
  expiresAt: number;
  /** The names of its links, first to last. Revoking one kills every grant that holds it. */
  links: Digest[];
}

/** Who made an authorised request. Take the identity from here, never from the request. */
export interface Caller {
  /** The proof, which is now spent. */
  proof: ProofId;
  /** The caller is this grant's holder, acting for its principal. */
  grant: Grant;
}

/** The requester's name for one piece of work. Using it again never runs the work again. */
export type TaskId = string;

/** How well work is kept from its host, lowest first. */
export type Isolation =
  /** An ordinary process of the host. */
  | "unconfined"
  /** Confined by the host's kernel: its own view of files and processes, and no network. */
  | "sandbox"
  /** A virtual machine with a kernel of its own. */
  | "vm";

/** What the work needs, and what it may spend. */
export interface TaskTerms {
  /** Chosen by the requester, once for each piece of work. */
  id: TaskId;
  /** From 1. A later revision replaces the earlier, and needs consent of its own. */
  revision: number;
  /** The capabilities that the work needs. */
  capabilities: string[];
  /** The resources that it needs. */
  resources: string[];
  /** Where it may use the worker's credentials, such as `https://api.example.com/v1`. */
  upstreams: string[];
  /** The most that it may spend. */
  budget: Amounts;
  /** The least isolation that it must run under. */
  isolation: Isolation;
  /** When it must have ended: at most 30 days ahead. In milliseconds since 1970. */
  deadline: number;
}

/** What the work needs, and what it may spend. */
export interface TaskTermsInput {
  /** Chosen by the requester, once for each piece of work. */
  id?: TaskId | undefined;
  /** From 1. A later revision replaces the earlier, and needs consent of its own. */
  revision?: number | undefined;
  /** The capabilities that the work needs. */
  capabilities?: readonly string[] | undefined;
  /** The resources that it needs. */
  resources?: readonly string[] | undefined;
  /** Where it may use the worker's credentials, such as `https://api.example.com/v1`. */
  upstreams?: readonly string[] | undefined;
  /** The most that it may spend. */
  budget?: AmountsInput | undefined;
  /** The least isolation that it must run under. */
  isolation?: Isolation | undefined;
  /** When it must have ended: at most 30 days ahead. In milliseconds since 1970. */
  deadline?: number | undefined;
}

/** A contract whose signature is good. Whether its signer is who you expect is yet to be checked. */
export interface Contract {
  /** The hash of its text, which a receipt names. */
  hash: Digest;
  /** The requester's chain, whose leaf signed it. */
  requester: Chain;
  /** Who is to do the work. */
  worker: RootId;
  /** The hash of the input. */
  input: Digest;
  /** The terms. */
  terms: TaskTerms;
}

/** How work ended. */
export type TaskOutcome =
  /** It was done. */
  | "succeeded"
  /** It ran and did not succeed. */
  | "failed"
  /** It was stopped. */
  | "cancelled";

/** A file that the work made. */
export interface TaskArtifact {
  /** Where it goes, under a directory of the receiver's choice. */
  path: string;
  /** The SHA-256 of its bytes. */
  hash: Digest;
  /** Its length in bytes. */
  size: number;
}

/** What a worker says of a task that has ended. */
export interface TaskResult {
  /** How it ended. */
  outcome: TaskOutcome;
  /** What it made. */
  artifacts: TaskArtifact[];
  /** What it spent. Give each amount that the contract limits. */
  usage: Amounts;
  /** The isolation that was really used. */
  isolation: Isolation;
}

/** What a worker says of a task that has ended. */
export interface TaskResultInput {
  /** How it ended. */
  outcome: TaskOutcome;
  /** What it made. */
  artifacts: readonly TaskArtifact[];
  /** What it spent. Give each amount that the contract limits. */
  usage: AmountsInput;
  /** The isolation that was really used. */
  isolation: Isolation;
}

/** A receipt that keeps to its contract. It is the worker's signed claim, not an attestation. */
export interface Receipt {
  /** What was asked. */
  contract: Contract;
  /** What the worker says came of it, which may be a failure. */
  result: TaskResult;
  /** When the worker says that it ended. In milliseconds since 1970. */
  at: number;
}

/** What a task had used, from its start until some moment. */
export interface UsageReport {
  /** The moment. In milliseconds since 1970. */
  at?: number | undefined;
  /** The totals. Leave out what you do not know. */
  usage?: AmountsInput | undefined;
}

/** How one amount stands. None means unknown, never zero. */
export interface Gauge {
  /** The latest total. */
  used: number | null;
  /** What is left, where there is a limit. */
  left: number | null;
  /** The mean rate between the first report and the last. */
  perHour: number | null;
  /** Whether what is left lasts to the deadline at that rate. */
  lasts: boolean | null;
}

/** How a task's budget stands. */
export interface Runway {
  /** The tokens. */
  tokens: Gauge;
  /** The money. */
  cost: Gauge;
  /** The running time. */
  durationMs: Gauge;
  /** Whether all three last to the deadline, if that is known. */
  lasts: boolean | null;
}

/** A public `https` URL on which every parser agrees. */
export interface OutboundUrl {
  /** The URL to request. */
  url: string;
  /** The name to resolve, or an IP address with no brackets. */
  host: string;
  /** The port to dial. */
  port: number;
}

/** What the host can confine work with, and what it lets in. The default permits nothing. */
export interface Sandbox {
  /** The isolation that the host has found to work on this machine. */
  isolation?: Isolation | undefined;
  /** The absolute paths of the programs that may run. */
  programs?: readonly string[] | undefined;
  /** The names of the variables that the work may see. */
  variables?: readonly string[] | undefined;
  /** The longest that one run may take: a minute by default. In milliseconds. */
  timeLimit?: number | undefined;
  /** The most memory: 512 MiB by default. */
  memoryBytes?: number | undefined;
  /** The most that a run may write to one file or stream: 16 MiB by default. */
  outputBytes?: number | undefined;
}

/** An environment variable. */
export interface Variable {
  /** Its name. */
  name: string;
  /** Its value, which `Debug` leaves out. */
  value: string;
}

/** An environment variable. */
export interface VariableInput {
  /** Its name. */
  name?: string | undefined;
  /** Its value, which `Debug` leaves out. */
  value?: string | undefined;
}

/** What the host would like to run. */
export interface RunCommand {
  /** The program, then its arguments. Put `--` before those that come from the task's input. */
  arguments?: readonly string[] | undefined;
  /** One of the task's resources, or a path under one. */
  directory?: string | undefined;
  /** The variables on offer. Only those on the sandbox's list reach the work. */
  environment?: readonly VariableInput[] | undefined;
}

/** Leave to run one command, as described and in no other way. */
export interface RunPermit {
  /** The argument vector. Pass it to the system as it is, and never to a shell. */
  arguments: string[];
  /** The whole environment. Inherit nothing. */
  environment: Variable[];
  /** The only directory that the work may write, relative to the host's workspace. */
  directory: string;
  /** Whether the work may have a network, which it never may. */
  network: boolean;
  /** The isolation to use, and to put in the receipt. */
  isolation: Isolation;
  /** Kill the work after this long. In milliseconds. */
  timeLimit: number;
  /** The most memory. */
  memoryBytes: number;
  /** The most that it may write to one file or stream. */
  outputBytes: number;
}

/** Leave to attach one upstream's secret to one request. Do not follow a redirect with it. */
export interface Attachment {
  /** Whose secret to attach. */
  upstream: string;
  /** Where to send the request. */
  target: OutboundUrl;
}
