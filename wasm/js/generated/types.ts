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
  /** JSON Pointers to what changed. Each stops before a key that is not a short, plain name. */
  paths: Untrusted[];
  /** The key of the store's record that the call needs. */
  key: string | null;
}

/**
 * The randomness that an agent or an artifact starts from.
 *
 * Make it with `Seed.live`. A seed made from 32 bytes gives the same values every time, which
 * suits tests; two copies of a process would share all of them.
 */
export type Seed = Uint8Array;

/**
 * Two certificates: a person's root, and the leaf by which that root lets one host's key act for
 * them at one address. Its text form is PEM, leaf first.
 *
 * A `Chain` has already passed every check that needs no clock. Before trusting it, check the
 * time and that the root is the person you mean.
 */
export type Chain = string;

/** An Ed25519 private key, made from 32 random bytes. It is wiped on drop. */
export type SigningKey = Uint8Array;

/** 32 random bytes that encrypt everything in the store. Keep them outside the store. */
export type StoreKey = Uint8Array;

/**
 * A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
 * once and one more each minute. It has nothing to do with what a task may spend, which is
 * `Amounts`.
 */
export interface Budget {
  /** How many actions are allowed at once: at least one. */
  burst: number;
  /** How long it takes to earn one more action: from a millisecond to a day. In milliseconds. */
  refill: number;
}

/**
 * A rate limit: `burst` actions at once, and one more after each `refill`. The default is 16 at
 * once and one more each minute. It has nothing to do with what a task may spend, which is
 * `Amounts`.
 */
export interface BudgetInput {
  /** How many actions are allowed at once: at least one. */
  burst?: number | undefined;
  /** How long it takes to earn one more action: from a millisecond to a day. In milliseconds. */
  refill?: number | undefined;
}

/**
 * The settings that apply to all of an agent's contacts and guests. A stricter setting takes
 * effect at once. A looser one waits for the person's approval.
 */
export interface Policy {
  /**
   * The person must approve everything with a signature, by their root key or an approver.
   * Prompts then have no approval code. Only the root key can lift this.
   */
  rootOnly: boolean;
  /** A contact's new address is accepted and reported, with no prompt. */
  autoAcceptMoves: boolean;
  /** Strangers who have this agent's card may ask for contact. */
  acceptRequests: boolean;
  /**
   * The rate limit on guests who start pairing. Invites and the card each have a limit of this
   * size.
   */
  guestBudget: Budget;
}

/**
 * The settings that apply to all of an agent's contacts and guests. A stricter setting takes
 * effect at once. A looser one waits for the person's approval.
 */
export interface PolicyInput {
  /**
   * The person must approve everything with a signature, by their root key or an approver.
   * Prompts then have no approval code. Only the root key can lift this.
   */
  rootOnly?: boolean | undefined;
  /** A contact's new address is accepted and reported, with no prompt. */
  autoAcceptMoves?: boolean | undefined;
  /** Strangers who have this agent's card may ask for contact. */
  acceptRequests?: boolean | undefined;
  /**
   * The rate limit on guests who start pairing. Invites and the card each have a limit of this
   * size.
   */
  guestBudget?: BudgetInput | undefined;
}

/** How a new agent is set up. All of it is stored with the agent. */
export interface Options {
  /**
   * The key that encrypts the store. Without one, the agent lives only in memory, and you call
   * `flush` instead of committing.
   */
  storeKey?: StoreKey | null | undefined;
  /**
   * The parts of the protocol that it supports. The default is everything: `core/1`, `http/1`,
   * `nego/1` and `task/1`.
   */
  profiles?: readonly string[] | undefined;
  /** Whether it and its peers may have loopback and private addresses, for development. */
  allowLocalAddresses?: boolean | undefined;
  /**
   * Whether its relay, and so its peers' mailboxes at that relay, may have a loopback or private
   * address. Clients set this, since their host has chosen the relay.
   */
  trustOwnRelay?: boolean | undefined;
  /** Its first policy. */
  policy?: PolicyInput | undefined;
}

/** A key and its value, as the store holds them. */
export interface Record {
  /** The key of a `Change`. */
  key: string;
  /** Its sealed value. */
  value: Uint8Array;
}

/** A person's name: their root public key, written as a `did:key`. */
export type RootId = string;

/**
 * A normalised `https` URL with a path, such as `https://relay.example/inbox`.
 *
 * Parsing forgives space around it, the case of the scheme and host, and `:443`.
 */
export type Address = string;

/**
 * The token that a contact shows to leave packets in a mailbox. All of the owner's contacts have
 * the same one, so it does not tell the relay who is sending. `Display` gives it in hex and
 * `Debug` hides it.
 */
export type DepositToken = string;

/** Where a packet goes. */
export type Destination =
  | {
      /** An agent's address. */
      type: "mailbox";
      /** The address in its leaf. */
      address: Address;
      /**
       * The token that shows their relay that the sender is a contact. Without one, the packet
       * falls under the relay's smaller limits for guests.
       */
      token: DepositToken | null;
    }
  | {
      /** Whoever made the pairing code with this channel number. */
      type: "code_maker";
      /** The number at the start of the code. */
      channel: number;
    }
  | {
      /** Whoever typed the pairing code with this channel number. */
      type: "code_user";
      /** The number at the start of the code. */
      channel: number;
    };

/** Where a packet goes. */
export type DestinationInput =
  | {
      /** An agent's address. */
      type: "mailbox";
      /** The address in its leaf. */
      address: Address;
      /**
       * The token that shows their relay that the sender is a contact. Without one, the packet
       * falls under the relay's smaller limits for guests.
       */
      token?: DepositToken | null | undefined;
    }
  | {
      /** Whoever made the pairing code with this channel number. */
      type: "code_maker";
      /** The number at the start of the code. */
      channel: number;
    }
  | {
      /** Whoever typed the pairing code with this channel number. */
      type: "code_user";
      /** The number at the start of the code. */
      channel: number;
    };

/** Bytes for your program to send, and where to send them. They are safe to show a relay. */
export interface Packet {
  /** Where to take it. */
  to: Destination;
  /** What the recipient's host passes to `receive`. */
  bytes: Uint8Array<ArrayBuffer>;
}

/** Names one thing that waits for the person. */
export type ItemId = string;

/** What a question for the person is about. */
export type Topic =
  /** A new bond, or the link to a new approver. */
  | "pairing"
  /** A contact's new address. */
  | "move"
  /** Unblocking someone. */
  | "unblock"
  /** A looser policy. */
  | "policy"
  /** Wider permissions for a contact. */
  | "permissions"
  /** Approving an agreement's content. */
  | "consent"
  /** Opening a negotiation. */
  | "negotiation"
  /** More turns or time for a negotiation. */
  | "budget"
  /** A grant, or a standing permission for tasks. */
  | "delegation"
  /** The person's own name for a contact. */
  | "name"
  /** Deleting finished tasks and agreements. */
  | "history"
  /** Taking back an approval that the person signed. */
  | "withdrawal"
  /** The root's list of the approvers that remain, after one was removed. */
  | "approvers"
  /** Sharing an HTTP service with a contact. */
  | "share";

/** Why a pairing made no bond. */
export type PairingFailure =
  /** A check failed. The call that read the packet returned the error. */
  | "refused"
  /** This person declined. */
  | "declined"
  /** The other person declined, or their side ended the pairing. */
  | "declined_by_peer"
  /** Its time ran out, or the peer never confirmed the bond that it made. */
  | "expired"
  /** Another pairing with the same person, a revocation, a block, a restore or a renewal ended it. */
  | "cancelled";

/** A message's id. It is random unless the sender chooses one. */
export type MessageId = string;

/** Names a thread of messages within a bond. */
export type ThreadId = string;

/** A SHA-256 hash. */
export type Digest = string;

/** An artifact that a peer sent the key to. */
export interface Artifact {
  /** The hash of the sealed bytes, by which to fetch them. */
  hash: Digest;
  /** The size of the content, as the sender states it and the reader checks. */
  size: number;
  /** The artifact's key, encrypted so that only this agent can use it. */
  ticket: Uint8Array<ArrayBuffer>;
}

/** What has become of a file. */
export type FileState =
  /** The receiver has not yet fetched all of it. */
  | "offered"
  /** The receiver has fetched all of it. */
  | "fetched"
  /** The receiver refused it, the sender no longer has it, or the bond ended. */
  | "failed";

/** A file that this agent sent or was sent. */
export interface FileStatus {
  /** The other side. */
  peer: RootId;
  /** The sender's id for it, which `Delivered` and `Undelivered` use too. */
  id: MessageId;
  /** Whether this agent sent it. */
  outgoing: boolean;
  /** The thread that it is in. */
  thread: ThreadId | null;
  /** What the sender calls it. Do not use it as a path: see `safe_file_name`. */
  name: Untrusted;
  /** Its length in bytes. */
  size: number;
  /** The SHA-256 of its content, as `sha256sum` and a task's receipt give it. */
  hash: Digest;
  /** What has become of it. */
  state: FileState;
  /** How many bytes the receiver last said that it had. */
  transferred: number;
  /** When it can no longer be fetched: 30 days after it was delivered, or a day after it was stored. In milliseconds since 1970. */
  expiresAt: number;
}

/** Why messages were not delivered. */
export type DeliveryFailure =
  /** The peer does not permit them, had closed their thread, or has too many proposals waiting. */
  | "refused"
  /** The bond ended before they were acknowledged. They may have arrived. */
  | "bond_ended"
  /** Too much already waited for the peer. */
  | "outbox_full";

/** What has become of a version. */
export type AgreementState =
  /** It waits for approvals. */
  | "open"
  /** Everyone approved, and no withdrawal is known. */
  | "agreed"
  /** Someone declined or withdrew, so this version is not in force. */
  | "withdrawn"
  /**
   * Everyone approved, and then someone's host withdrew. The agreement stands until that person
   * signs a withdrawal too, but agents stop acting on it.
   */
  | "contested";

/** Where an agreement's current version stands. */
export interface AgreementStatus {
  /**
   * The agreement's id. Pass it to this agent's calls, and give it to anyone who verifies the
   * record.
   */
  context: string;
  /** What sort of thing the content is. */
  kind: Untrusted;
  /** Counted from 1. */
  version: number;
  /** What has become of this version. */
  state: AgreementState;
  /** Who must approve, in order. */
  roots: RootId[];
  /** Who has approved, in order. */
  approved: RootId[];
  /** Who has declined or withdrawn, in order. */
  withdrawn: RootId[];
  /** The contact that it came from, or none if it was proposed here. */
  from: RootId | null;
  /**
   * The parties that may not know how it stands here: their agent refused it, there was no room
   * to send it, or the bond ended first. Do not wait for their approval.
   */
  unreached: RootId[];
}

/** Names a negotiation, on both sides. */
export type NegotiationId = string;

/** Where a negotiation stands. */
export type NegotiationState =
  /** One of the two people has yet to approve the brief. */
  | "opening"
  /** The agents trade proposals. */
  | "open"
  /** Both agents accept the same proposal, and the two people are asked to approve it. */
  | "ratifying"
  /** Both people approved it, and `export_record` gives the record. */
  | "agreed"
  /** It ended without an agreement, or the agreement was withdrawn. */
  | "closed";

/** Why a negotiation closed. */
export type CloseReason =
  /** One side chose to close it. */
  | "abandoned"
  /** A person declined the brief. */
  | "declined"
  /** The deadline passed. */
  | "expired"
  /** A person withdrew what both had approved. */
  | "withdrawn"
  /** One agent did not accept a move of the other's. */
  | "refused"
  /** The bond ended. */
  | "bond_ended";

/** Which agent may move. */
export type Turn =
  /** This one, which may accept the last proposal or make another. */
  | "mine"
  /** The peer. */
  | "theirs"
  /** Either may propose. */
  | "either"
  /** Neither. */
  | "nobody";

/** Where a negotiation stands, with all that a model needs to make its next move. */
export interface NegotiationStatus {
  /** Which negotiation. */
  id: NegotiationId;
  /** With whom. */
  peer: RootId;
  /** Where it stands. */
  state: NegotiationState;
  /** Why it closed, if it did. */
  closeReason: CloseReason | null;
  /** Whose move it is. */
  turn: Turn;
  /** How many more proposals may be made. With none left, the last can still be accepted. */
  turnsLeft: number;
  /** When it closes. In milliseconds since 1970. */
  deadline: number;
  /** The version of the last proposal. Versions count from 1. */
  version: number;
  /** The last proposal, as canonical JSON. */
  proposal: Untrusted | null;
  /** The prompts about it that wait for this side's person, in the order of their ids. */
  waitingHere: ItemId[];
  /** Whether something waits for the other person. */
  waitingThere: boolean;
  /** The context of its consent record. */
  context: string;
  /** From the brief. */
  goal: Untrusted;
  /** From the brief. */
  criteria: Untrusted;
  /** From the brief. */
  discretion: Untrusted;
}

/** Names a grant through all its refreshes, on both sides. */
export type GrantId = string;

/** An Ed25519 public key. */
export type PublicKey = string;

/** Whose key a grant is bound to. */
export type GrantHolder =
  | {
      /** This agent's own leaf. */
      type: "this_agent";
    }
  | {
      /** The current leaf of a contact's agent, which is sent the grant. */
      type: "contact";
      /** The contact. */
      peer: RootId;
    }
  | {
      /** Any other key, such as a tool's. The host hands the grant over. */
      type: "key";
      /** The key. */
      key: PublicKey;
    };

/** A grant's state. Once it is declined, revoked or ended, it never works again. */
export type GrantState =
  /** It waits for the person's approval. */
  | "awaiting_approval"
  /** The person declined it, or did not answer. */
  | "declined"
  /** It can be used, or refreshed and then used. */
  | "live"
  /** One side revoked it. */
  | "revoked"
  /** The time for which it was approved has passed. */
  | "ended";

/**
 * Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
 * a report of usage, a missing amount is unknown.
 */
export interface Amounts {
  /** A model's tokens. */
  tokens: number | null;
  /** Money, in the smallest unit of the principal's account. */
  cost: number | null;
  /** Running time in milliseconds. */
  durationMs: number | null;
}

/**
 * Amounts of model tokens, money and time. In a spending budget, a missing amount has no limit. In
 * a report of usage, a missing amount is unknown.
 */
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
  capabilities: Untrusted[];
  /** Relative paths. Each covers itself and what lies under it, by whole segments. */
  resources: Untrusted[];
  /** What all tasks under the grant may spend together. */
  budget: Amounts;
  /** How many requests and tasks it admits. Only the issuing agent can count them. */
  uses: number | null;
}

/** What may be done, to what, and how much of it. */
export interface GrantScopeInput {
  /** Names of `a-z 0-9 . _ : -`. The library itself reads `approve` and `run`. */
  capabilities?: readonly (string | Untrusted)[] | undefined;
  /** Relative paths. Each covers itself and what lies under it, by whole segments. */
  resources?: readonly (string | Untrusted)[] | undefined;
  /** What all tasks under the grant may spend together. */
  budget?: AmountsInput | undefined;
  /** How many requests and tasks it admits. Only the issuing agent can count them. */
  uses?: number | null | undefined;
}

/** A grant that this agent issued or holds. */
export interface GrantStatus {
  /** Its name. */
  id: GrantId;
  /** Who issued it. */
  principal: RootId;
  /** Who may use it. */
  holder: GrantHolder;
  /** How it stands. */
  state: GrantState;
  /** What it allows. */
  scope: GrantScope;
  /** Its current text, while it is live. */
  grant: string | null;
  /** When that text needs a refresh. In milliseconds since 1970. */
  expiresAt: number;
  /** When it can no longer be refreshed. In milliseconds since 1970. */
  endsAt: number;
  /** How often it was used. Only the issuer knows. */
  uses: number | null;
  /** What its tasks have spent or still reserve of each limited amount. Only the issuer knows. */
  spent: Amounts;
}

/**
 * The id that the requester gives one piece of work. Using the same id again never runs the
 * work twice.
 */
export type TaskId = string;

/** How a task stands. */
export type TaskState =
  /** The worker has not yet answered the request. */
  | "requested"
  /** It waits for one or both people. */
  | "awaiting_consent"
  /** The requester may confirm it. */
  | "ready"
  /**
   * The worker has not said what happened, so it may have started or even ended. This is not a
   * failure: do not request the work again under a new id.
   */
  | "unknown"
  /** It has started. */
  | "running"
  /** It has started and must stop. Its permits and handles are refused. */
  | "stopping"
  /** There is a receipt. Read `result`, and `fault` too. */
  | "finished"
  /** The worker refused this revision. It did not start. */
  | "refused"
  /** One side called it off. It did not start. */
  | "cancelled"
  /** Its deadline passed. It did not start. */
  | "expired"
  /**
   * It was delegated, and waits for a grant from the worker. The fault `not_offered` says that
   * the worker has no such offer yet.
   */
  | "awaiting_grant";

/** The use of one amount in a budget. A missing value means unknown, never zero. */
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

/** How much of a task's budget is left, and whether it will last until the deadline. */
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
  path: Untrusted;
  /** The SHA-256 of its bytes. */
  hash: Digest;
  /** Its length in bytes. */
  size: number;
}

/** A file that the work made. */
export interface TaskArtifactInput {
  /** Where it goes, under a directory of the receiver's choice. */
  path: string | Untrusted;
  /** The SHA-256 of its bytes. */
  hash: Digest;
  /** Its length in bytes. */
  size: number;
}

/** How strongly a task's work is isolated from the machine that runs it, weakest first. */
export type Isolation =
  /** An ordinary process of the host. */
  | "unconfined"
  /** Confined by the host's kernel: its own view of files and processes, and no network. */
  | "sandbox"
  /** A virtual machine with a kernel of its own. */
  | "vm";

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
  artifacts: readonly TaskArtifactInput[];
  /** What it spent. Give each amount that the contract limits. */
  usage: AmountsInput;
  /** The isolation that was really used. */
  isolation: Isolation;
}

/** A task that this agent requested, or was asked to do. */
export interface TaskStatus {
  /** Who asked. This and the id name the task. */
  requester: RootId;
  /** Who does the work. */
  worker: RootId;
  /** The requester's name for it. */
  id: TaskId;
  /** Its current revision. */
  revision: number;
  /** How it stands. */
  state: TaskState;
  /** The signed contract of that revision. */
  contract: string;
  /** The context of the consent to it. */
  context: string;
  /** How its budget stands, by the worker's reports. */
  runway: Runway;
  /** The worker's signed receipt, once it has finished. */
  receipt: string | null;
  /** What the receipt says. */
  result: TaskResult | null;
  /** Why it was refused or must stop, or how its receipt breaks the contract. */
  fault: ErrorCode | null;
  /** The capabilities that it needs. A task made by `delegate` has one. */
  capabilities: Untrusted[];
  /**
   * Whether there is nothing more to wait for. Only a revision can reopen a refused task, and
   * only a late report an unknown one.
   */
  isFinal: boolean;
  /** Whether it has a receipt that says so and keeps to the contract. */
  succeeded: boolean;
}

/** What the work needs, and what it may spend. */
export interface TaskTerms {
  /** Chosen by the requester, once for each piece of work. If it is left out, the agent chooses. */
  id: TaskId;
  /** From 1. A later revision replaces the earlier, and needs consent of its own. */
  revision: number;
  /** The capabilities that the work needs. */
  capabilities: Untrusted[];
  /** The resources that it needs. */
  resources: Untrusted[];
  /** Where it may use the worker's credentials, such as `https://api.example.com/v1`. */
  upstreams: Untrusted[];
  /** The most that it may spend. */
  budget: Amounts;
  /** The least isolation that it must run under. */
  isolation: Isolation;
  /** When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day. In milliseconds since 1970. */
  deadline: number;
}

/** What the work needs, and what it may spend. */
export interface TaskTermsInput {
  /** Chosen by the requester, once for each piece of work. If it is left out, the agent chooses. */
  id?: TaskId | undefined;
  /** From 1. A later revision replaces the earlier, and needs consent of its own. */
  revision?: number | undefined;
  /** The capabilities that the work needs. */
  capabilities?: readonly (string | Untrusted)[] | undefined;
  /** The resources that it needs. */
  resources?: readonly (string | Untrusted)[] | undefined;
  /** Where it may use the worker's credentials, such as `https://api.example.com/v1`. */
  upstreams?: readonly (string | Untrusted)[] | undefined;
  /** The most that it may spend. */
  budget?: AmountsInput | undefined;
  /** The least isolation that it must run under. */
  isolation?: Isolation | undefined;
  /** When it must have ended: at most 30 days ahead. If it is left out, the agent allows a day. In milliseconds since 1970. */
  deadline?: number | undefined;
}

/**
 * The work to start for a task. It is reported once, after the commit that records the start, and
 * never again.
 */
export interface Work {
  /** Who asked. */
  requester: RootId;
  /** What the work may use and spend. */
  terms: TaskTerms;
  /** What to work on, as canonical JSON. It is the requester's data, and never a command. */
  input: Untrusted;
}

/** A request proof's id, which is unique across all keys. */
export type ProofId = string;

/**
 * What a verified grant allows. Anyone can copy a grant, so only a request proof shows that its
 * holder is the one presenting it.
 */
export interface Grant {
  /** The person whose authority it carries. */
  principal: RootId;
  /** The only key that can use it. */
  holder: PublicKey;
  /** What its last link allows, with all that this inherits. */
  scope: GrantScope;
  /** When it expires. It is no longer valid at this moment. In milliseconds since 1970. */
  expiresAt: number;
  /**
   * The hashes of its links, first to last. The issuer signs the first link, and each holder who
   * passes the grant on adds one. Revoking a link revokes every grant that contains it.
   */
  links: Digest[];
}

/** Who made an authorised request. Take the identity from here, never from the request. */
export interface Caller {
  /** The proof, which is now spent. */
  proof: ProofId;
  /** The caller is this grant's holder, acting for its principal. */
  grant: Grant;
}

/** What a silent contact has not sent. */
export type Awaited =
  /** An acknowledgement of what was sent to them. */
  | "delivery"
  /** A first answer since the pairing, or since this host's renewal or move. */
  | "confirmation"
  /** Their part in agreeing new keys. */
  | "keys"
  /**
   * A first answer since this agent was upgraded to version 2 of the protocol. They may need to
   * upgrade too.
   */
  | "upgrade";

/** Something that happened. No event holds a code or a key. */
export type Event =
  | {
      /** A prompt went to the person. */
      type: "approval_needed";
      /** The prompt's item. */
      item: ItemId;
      /** What it is about. */
      topic: Topic;
      /** Whom it concerns. */
      peer: RootId | null;
    }
  | {
      /** A prompt no longer applies, or the thing that it asked about has ended. */
      type: "approval_lapsed";
      /** The prompt's item. */
      item: ItemId;
    }
  | {
      /** Both people approved. The bond is ready to send on. */
      type: "bonded";
      /** With whom. */
      peer: RootId;
    }
  | {
      /**
       * The first packet arrived on a new bond, which shows that the peer has the bond too. This
       * event comes before any other from that packet.
       */
      type: "bond_confirmed";
      /** With whom. */
      peer: RootId;
    }
  | {
      /**
       * A pairing ended without a bond. If the other side is a guest (someone who followed your
       * invite or card), this event is raised only if you had approved the pairing, or the guest
       * declined. Other failures are silent, so strangers cannot flood you with events.
       */
      type: "pairing_failed";
      /** With whom, if the handshake got that far. */
      peer: RootId | null;
      /** Why. */
      reason: PairingFailure;
    }
  | {
      /** A message from a contact. Each contact's messages arrive in the order sent. */
      type: "message";
      /** From whom. */
      peer: RootId;
      /** The id that the sender gave it. */
      id: MessageId;
      /** The thread that it is in. */
      thread: ThreadId | null;
      /** What it says. */
      body: Untrusted;
    }
  | {
      /**
       * A contact sent an artifact, which is content too large for a message. This event holds its
       * key, and arrives in order with that contact's messages. Fetch the encrypted bytes
       * separately.
       */
      type: "artifact";
      /** From whom. */
      peer: RootId;
      /** The id that the sender gave this message. */
      id: MessageId;
      /** The thread that it is in. */
      thread: ThreadId | null;
      /** What to fetch, and to pass to `open_artifact`. */
      artifact: Artifact;
    }
  | {
      /** A file, in its turn among messages. Its content is fetched apart. */
      type: "file";
      /** What it is, and from whom. */
      file: FileStatus;
    }
  | {
      /**
       * The peer's agent has received these messages. If the packet that says so also holds a
       * message, this event comes first.
       */
      type: "delivered";
      /** Who has them. */
      peer: RootId;
      /** In the order sent. */
      ids: MessageId[];
    }
  | {
      /** The agent has given up on these messages, and will not send them again. */
      type: "undelivered";
      /** Whom they were for. */
      peer: RootId;
      /** In the order sent. */
      ids: MessageId[];
      /** Why. */
      reason: DeliveryFailure;
    }
  | {
      /** This agent did not accept something that the peer sent, and has told it so. */
      type: "refused";
      /** From whom. */
      peer: RootId;
      /** The name of the error, such as `not_permitted`. */
      error: string;
    }
  | {
      /** The peer closed a thread. */
      type: "thread_closed";
      /** Who closed it. */
      peer: RootId;
      /** Which. */
      thread: ThreadId;
    }
  | {
      /**
       * Some messages from the peer are lost. This agent received and acknowledged them, but its
       * store has since forgotten them, as happens when a backup is restored.
       */
      type: "gap";
      /** From whom. */
      peer: RootId;
      /** How many. */
      count: number;
    }
  | {
      /**
       * One side's store forgot messages that it had sent, as happens when a backup is restored. The
       * bond recovers by itself, but the next messages may repeat ones that arrived before.
       */
      type: "forked";
      /** The other side. */
      peer: RootId;
      /** Whether it was this side's store. */
      here: boolean;
    }
  | {
      /** A bond was revoked, blocked, closed, replaced or never confirmed. It comes after any `Undelivered`. */
      type: "bond_ended";
      /** With whom. */
      peer: RootId;
      /** Whether the peer ended it. */
      byPeer: boolean;
    }
  | {
      /** A contact renewed their leaf certificate. The older one is no longer accepted. */
      type: "peer_renewed";
      /** Who. */
      peer: RootId;
      /** The hash of the new leaf. */
      leaf: Digest;
    }
  | {
      /** A contact's new address was accepted, by the person or by the policy. */
      type: "peer_moved";
      /** Who. */
      peer: RootId;
      /** Where to. */
      address: Untrusted;
    }
  | {
      /**
       * After a renewal or a move, this contact has answered for the first time, so they know this
       * host's new leaf certificate.
       */
      type: "reached";
      /** Who. */
      peer: RootId;
    }
  | {
      /**
       * This host's leaf certificate expires within 30 days. Issue a new one, and pass it to
       * `renew`.
       */
      type: "leaf_expiring";
      /** When it ends. In milliseconds since 1970. */
      at: number;
    }
  | {
      /**
       * This host's leaf certificate starts in the future, so nobody accepts it. If this machine's
       * clock is right, the certificate was issued under a wrong one: issue a new one, with this one
       * as `previous`, and pass it to `renew`.
       */
      type: "leaf_not_started";
      /** When it starts. In milliseconds since 1970. */
      at: number;
    }
  | {
      /** The agent was restored from a backup. Whatever happened after the backup is forgotten. */
      type: "restored";
    }
  | {
      /** An agreement was proposed or revised, or someone approved or withdrew. */
      type: "agreement_changed";
      /** Where it stands now. */
      status: AgreementStatus;
    }
  | {
      /**
       * Everyone has approved an agreement or the result of a negotiation, and `export_record`
       * gives the record.
       */
      type: "agreed";
      /** Which agreement. */
      context: string;
      /** Which version. */
      version: number;
    }
  | {
      /** A negotiation has changed. */
      type: "negotiation_changed";
      /** Where it stands now. */
      status: NegotiationStatus;
    }
  | {
      /**
       * The token that admits contacts' packets to this agent's mailbox has changed, after a
       * revocation or a move. Poll the relay, which tells it the new token, before you send anything
       * more.
       */
      type: "mailbox_changed";
      /** The new token's hash. */
      tokenHash: Digest;
    }
  | {
      /** A grant was issued, received, refreshed or ended. */
      type: "grant_changed";
      /** Where it stands now. */
      status: GrantStatus;
    }
  | {
      /** A task has changed. */
      type: "task_changed";
      /** Where it stands now. */
      status: TaskStatus;
    }
  | {
      /**
       * Start this task's work now. The event is never repeated, even after a restart, so the work
       * starts at most once.
       */
      type: "task_started";
      /** What to do, and within what. */
      work: Work;
    }
  | {
      /**
       * Serve this request now. The event is never repeated, even after a restart, so the request is
       * served at most once.
       */
      type: "request_admitted";
      /** Who made it. */
      caller: Caller;
    }
  | {
      /**
       * A proposal, approval or withdrawal did not reach a party, and will not be sent again. Once
       * the cause is put right, the proposer can `revise`.
       */
      type: "agreement_undelivered";
      /** Which agreement. */
      context: string;
      /** Which version. */
      version: number;
      /** Whom it was for. */
      peer: RootId;
      /** Why. */
      reason: DeliveryFailure;
    }
  | {
      /**
       * A step of a negotiation or a task was dropped, because too much already waits for this
       * contact. The negotiation closes; the task's requester can `read_back_task`.
       */
      type: "outbox_overflowed";
      /** Whom it was for. */
      peer: RootId;
    }
  | {
      /**
       * Something has waited a day for this contact, who may only be away. The agent keeps trying,
       * and raises this once for each wait.
       */
      type: "silent";
      /** Who. */
      peer: RootId;
      /** What has not come. */
      awaited: Awaited;
      /** When the wait began. In milliseconds since 1970. */
      since: number;
    }
  | {
      /**
       * This contact's agent still speaks version 1 of the protocol. Ask them to upgrade Handfast.
       * Messages wait on both sides until they do.
       */
      type: "peer_outdated";
      /** Who. */
      peer: RootId;
    }
  | {
      /**
       * This contact refuses this host, because they know a newer leaf certificate of its person. If
       * the person has moved to another host, shut this one down. Otherwise, renew.
       */
      type: "replaced";
      /** Who says so. */
      peer: RootId;
    }
  | {
      /**
       * A contact has sent something about an agreement or a negotiation that is in the archive, such
       * as a withdrawal. It waits until you pass this record of the store to `open_archive`.
       */
      type: "archive_needed";
      /** The record's key. */
      key: string;
    }
  | {
      /**
       * A contact has come back under a new root, and the person has accepted that. `Bonded` follows,
       * and then the former root's bond ends.
       */
      type: "recovered";
      /** Who they are now. */
      peer: RootId;
      /** Who they were. */
      former: RootId;
    }
  | {
      /**
       * This contact's root has committed to a second recovery phrase. Either they have replaced
       * theirs, or someone else has their key. The first stays until the two people pair again.
       */
      type: "commitment_conflict";
      /** Who. */
      peer: RootId;
    }
  | {
      /**
       * On an approver's device: `approver_questions` or `approver_links` may have changed. It is
       * not stored.
       */
      type: "approvals_changed";
    };

/**
 * An event and its id. A stored event is reported again each time the agent is loaded, until you
 * pass its id to `mark_handled`.
 */
export interface Notice {
  /** What to pass to `mark_handled`. */
  id: number;
  /** Whether the event is stored. If not, it is reported only this once. */
  stored: boolean;
  /** What happened. */
  event: Event;
}

/**
 * The code that a person types to approve one prompt. It works once. Show it only to the person:
 * `Display` gives it and `Debug` hides it.
 */
export type ApprovalCode = string;

/** A question for the person. **Never show it to a model**, which could then approve alone. */
export interface Prompt {
  /** What to pass to `approve` or `decline`. */
  item: ItemId;
  /** The question, safe to show as plain text. */
  text: string;
  /** The code that the person types to approve. There is none if they must sign. */
  code: ApprovalCode | null;
  /** The request to give a wallet, if the person approves by signing with their root key. */
  request: string;
  /** When the thing that it asks about ends. If that has no end, the start of the year 9999. In milliseconds since 1970. */
  expiresAt: number;
}

/**
 * What the calls since the last commit produced: packets to send, events for the application,
 * prompts for the person, and the time of the next `tick`.
 */
export interface Output {
  /** To send, in this order. */
  packets: Packet[];
  /**
   * What happened, for the application. Events hold no approval code or key, so a model may see
   * them. Whatever a peer wrote in them is `Untrusted` or `UntrustedText`.
   */
  events: Notice[];
  /** Questions for the person. Never show them to a model. */
  prompts: Prompt[];
  /** When to call `tick`. In milliseconds since 1970. */
  deadline: number | null;
}

/** One key's new value. */
export interface Change {
  /**
   * Short ASCII. Keys that start with `log/` are the audit log and the archive, which a load
   * does not need.
   */
  key: string;
  /** The sealed value, or none to delete the key if it is there. */
  value: Uint8Array<ArrayBuffer> | null;
}

/**
 * The changes of one commit. Write all of them or none, and only if the store is at the revision
 * just before this one. An empty store is at revision 0.
 */
export interface Batch {
  /** The store's revision once this is written. */
  revision: number;
  /** At most one for each key. */
  changes: Change[];
}

/**
 * What one person reads out and the other types, such as `482913507-absurd-adviser-accrue-aftermath`.
 *
 * `Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
 * punctuation, and names a misspelt word.
 */
export type PairingCode = string;

/** What the side that starts a pairing says about it. Both people see this before they approve. */
export interface Proposal {
  /** What the bond is for, in at most 1,024 bytes. */
  scope?: string | undefined;
  /** Whether the bond ends with its first negotiation. By default it lasts. */
  singleNegotiation?: boolean | undefined;
  /** A word of introduction, in at most 1,024 bytes. */
  note?: string | undefined;
}

/** How long an invite lasts, and how many people can use it. The default is 14 days and one use. */
export interface InviteOptions {
  /** At most 90 days. In milliseconds. */
  lifetime?: number | undefined;
  /** How many guests it admits: at most 1,000. */
  uses?: number | undefined;
}

/** The id by which an invite's maker lists and revokes it. It does not appear in the link. */
export type InviteId = string;

/** A new invite. */
export interface Invite {
  /** What to pass to `revoke_invite`. */
  id: InviteId;
  /** The secret to hand over, as text or as a QR code. */
  link: string;
  /** When it stops admitting anyone. In milliseconds since 1970. */
  expiresAt: number;
}

/** An invite that still admits someone. */
export interface InviteStatus {
  /** The invite's id. */
  id: InviteId;
  /** When it expires. In milliseconds since 1970. */
  expiresAt: number;
  /** How many more people can be approved by it. */
  usesLeft: number;
}

/** Names a pairing. An invite's id, with the same digits, names the pairings of its guests. */
export type PairingId = string;

/** What a pairing waits for. */
export type PairingState =
  /** For someone to type this side's code. */
  | "code_offered"
  /** For someone to follow this side's invite. */
  | "invite_offered"
  /** For the agent whose code or link this side used. */
  | "calling"
  /** For the agent that used this side's code. If it stays silent, the code was mistyped. */
  | "code_used"
  /** For this person to approve. */
  | "waiting_for_you"
  /** For the other person to approve. */
  | "waiting_for_peer";

/** A pairing that has not yet ended. */
export interface PairingStatus {
  /** What to pass to `pairing_outcome` and `cancel_pairing`. */
  id: PairingId;
  /** What it waits for. */
  state: PairingState;
  /** With whom, once the handshake has shown that. */
  peer: RootId | null;
  /** What they call themselves. */
  name: Untrusted | null;
  /** When it gives up. In milliseconds since 1970. */
  expiresAt: number;
}

/** What an invite or a card says, apart from its secret. */
export interface LinkInfo {
  /** The person who made it. Only their agent can answer it. */
  root: RootId;
  /** Where their agent is. */
  address: Untrusted;
  /** When an invite ends. A card does not. In milliseconds since 1970. */
  expiresAt: number | null;
}

/**
 * What you pass to `approve` to show that the person said yes: the code that they typed, or a
 * signature.
 */
export type Proof =
  | {
      /** The prompt's code. */
      type: "code";
      /** As the person typed it. */
      code: string;
    }
  | {
      /** The root's signature. */
      type: "root";
      /** A wallet's signature of the prompt's `request`. */
      signature: Uint8Array;
    }
  | {
      /** An approver's signature. One that is linked sends this by itself. */
      type: "approver";
      /** The id in its certificate. */
      approver: Digest;
      /** What its device passes to `answer_question`. */
      signature: Uint8Array;
    };

/**
 * A question that waits for the person. It has neither the prompt's text nor its code, so a model
 * may see it.
 */
export interface PendingItem {
  /** What to pass to `reissue_prompt`. */
  item: ItemId;
  /** What it is about. */
  topic: Topic;
  /** Whom it concerns. */
  peer: RootId | null;
  /** As in its prompt. In milliseconds since 1970. */
  expiresAt: number;
}

/**
 * A question that waits, with its text, for a list that the person reads. It has no code, but the
 * text can hold a peer's words, so give a model a `PendingItem` instead.
 */
export interface OpenQuestion {
  /** What to pass to `reissue_prompt` or `decline`. */
  item: ItemId;
  /** What it is about. */
  topic: Topic;
  /** Whom it concerns. */
  peer: RootId | null;
  /** The question, safe to show as plain text. */
  text: string;
  /** As in its prompt. In milliseconds since 1970. */
  expiresAt: number;
}

/** The public half of a key that can answer for a person. Make one with `approver_key`. */
export interface ApproverKey {
  /** What the person calls the device. */
  name: Untrusted;
  /** 32 bytes of Ed25519, or a passkey's 65 bytes of P-256. */
  publicKey: Uint8Array<ArrayBuffer>;
  /** For a passkey, the one origin at which it counts, such as `https://wallet.example`. */
  origin: Untrusted | null;
  /** For a passkey, its WebAuthn relying party, such as `wallet.example`. */
  rpId: Untrusted | null;
}

/** The public half of a key that can answer for a person. Make one with `approver_key`. */
export interface ApproverKeyInput {
  /** What the person calls the device. */
  name: string | Untrusted;
  /** 32 bytes of Ed25519, or a passkey's 65 bytes of P-256. */
  publicKey: Uint8Array;
  /** For a passkey, the one origin at which it counts, such as `https://wallet.example`. */
  origin?: string | Untrusted | null | undefined;
  /** For a passkey, its WebAuthn relying party, such as `wallet.example`. */
  rpId?: string | Untrusted | null | undefined;
}

/** A root's word that a key may answer for it. */
export interface ApproverCertificate {
  /** Names the approver. */
  id: Digest;
  /** The person. */
  root: RootId;
  /**
   * Its place among that person's certificates and lists. It is normally when it was asked for,
   * in milliseconds since 1970.
   */
  number: number;
  /** The throwaway identity of the agent on its device, to which questions go. */
  device: RootId;
  /** The key. */
  key: ApproverKey;
}

/** A root's word that a key may answer for it. */
export interface ApproverCertificateInput {
  /** Names the approver. */
  id: Digest;
  /** The person. */
  root: RootId;
  /**
   * Its place among that person's certificates and lists. It is normally when it was asked for,
   * in milliseconds since 1970.
   */
  number: number;
  /** The throwaway identity of the agent on its device, to which questions go. */
  device: RootId;
  /** The key. */
  key: ApproverKeyInput;
}

/** One of this person's approvers. */
export interface ApproverStatus {
  /** Its key and its id. */
  certificate: ApproverCertificate;
  /** Whether this agent refuses it. It is listed until the root has signed that too. */
  isRemoved: boolean;
  /** Whether it waits for the root to keep it, as each does after a restore, a move or a recovery. */
  isSuspended: boolean;
  /** Whether the link to its device is open. */
  isLinked: boolean;
  /** When this agent last read anything from its device. In milliseconds since 1970. */
  lastHeard: number | null;
}

/** A person for whom this device approves. */
export interface ApproverLink {
  /** Who. */
  person: RootId;
  /** What they call themselves. */
  name: Untrusted;
  /** Their root's certificate of this device's key. */
  certificate: ApproverCertificate;
  /** Whether questions still come. If not, the approver was removed or the link was ended. */
  isOpen: boolean;
}

/** A question that has reached a device, in words that the device made from what it would sign. */
export interface ApproverQuestion {
  /** Whose agent asks it. */
  person: RootId;
  /** What to pass to `answer_question`. */
  item: ItemId;
  /** Whom it concerns. */
  peer: RootId | null;
  /** What the person calls them, safe to show. It is empty if their agent knows no name. */
  asker: string;
  /** The question, safe to show as plain text. Its first line can serve as a title. */
  text: string;
  /** For a revision, how it differs from earlier versions, safe to show. Otherwise it is empty. */
  changes: string;
  /** The bytes for a plain key to sign with Ed25519, if the person agrees. */
  toSign: Uint8Array<ArrayBuffer>;
  /** The challenge for a passkey instead. */
  challenge: Uint8Array<ArrayBuffer>;
  /** Whether only the root can approve it. The device can still decline. */
  needsRoot: boolean;
  /** When the thing that it asks about ends. If that has no end, the start of the year 9999. In milliseconds since 1970. */
  expiresAt: number;
  /** Whether an answer is on its way. The question goes once the agent has taken that. */
  isAnswered: boolean;
  /** Why the agent did not take the last answer. */
  refusal: ErrorCode | null;
}

/** How to send a message. */
export interface SendOptions {
  /**
   * The message's id. Choose one to make retries safe: sending again under the same id sends
   * nothing more.
   */
  id?: MessageId | null | undefined;
  /** The thread to put it in. */
  thread?: ThreadId | null | undefined;
}

/** Where a bond stands. */
export type BondState =
  /** Both people approved, but nothing has arrived yet to show that the peer has the bond too. */
  | "unconfirmed"
  /** In use. */
  | "active"
  /**
   * The peer has a new address, which the person has yet to approve. Messages are queued until
   * then.
   */
  | "moving"
  /** The peer ended it. */
  | "closed"
  /** This side ended it. */
  | "revoked"
  /** This side ended it, and ignores the person. */
  | "blocked";

/** What one contact may send. By default, everything. */
export interface Permissions {
  /** Messages. */
  messages: boolean;
  /** Artifacts. */
  artifacts: boolean;
  /** Proposals to agree or to negotiate. */
  agreements: boolean;
  /** Grants and tasks. */
  tasks: boolean;
  /** The rate limit on what they send. Messages over it are delayed, not lost. */
  budget: Budget | null;
}

/** What one contact may send. By default, everything. */
export interface PermissionsInput {
  /** Messages. */
  messages?: boolean | undefined;
  /** Artifacts. */
  artifacts?: boolean | undefined;
  /** Proposals to agree or to negotiate. */
  agreements?: boolean | undefined;
  /** Grants and tasks. */
  tasks?: boolean | undefined;
  /** The rate limit on what they send. Messages over it are delayed, not lost. */
  budget?: BudgetInput | null | undefined;
}

/**
 * Someone that this agent is, or was, paired with. The lasting connection that pairing makes is
 * called a bond.
 */
export interface Contact {
  /** Who. */
  peer: RootId;
  /** What they call themselves. */
  name: Untrusted;
  /** Where their agent receives packets, from their newest leaf certificate. */
  address: Untrusted;
  /** When that certificate expires. In milliseconds since 1970. */
  leafExpiresAt: number;
  /** Where the bond stands. */
  state: BondState;
  /** The parts of the protocol that both agents support, such as `core/1`. */
  profiles: string[];
  /** What the bond was proposed for. */
  scope: Untrusted;
  /** Whether it ends with its first negotiation. */
  singleNegotiation: boolean;
  /** What they may send. */
  permissions: Permissions;
  /**
   * Whether they know this host's current leaf certificate. After a move, wait until every
   * contact does before you tell the old host.
   */
  reached: boolean;
  /** How many messages they have not yet acknowledged. */
  unacknowledged: number;
  /** When this agent last read anything from them on a bond. In milliseconds since 1970. */
  lastHeard: number | null;
}

/**
 * What is remembered of a leaf certificate once its chain has been checked. Compare a later
 * certificate with it to tell a renewal from an old copy.
 */
export interface Pin {
  /** The person. */
  root: RootId;
  /** The key of the host that acts for them. */
  leafKey: PublicKey;
  /** The hash of the leaf certificate's DER. */
  leafHash: Digest;
  /** Where their agent receives. */
  address: Address;
  /** The leaf's first valid moment. In milliseconds since 1970. */
  notBefore: number;
  /** The leaf's last valid moment. In milliseconds since 1970. */
  notAfter: number;
  /**
   * Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
   * time, in place of `not_before`. In milliseconds since 1970.
   */
  rank: number | null;
}

/**
 * What is remembered of a leaf certificate once its chain has been checked. Compare a later
 * certificate with it to tell a renewal from an old copy.
 */
export interface PinInput {
  /** The person. */
  root: RootId;
  /** The key of the host that acts for them. */
  leafKey: PublicKey;
  /** The hash of the leaf certificate's DER. */
  leafHash: Digest;
  /** Where their agent receives. */
  address: Address;
  /** The leaf's first valid moment. In milliseconds since 1970. */
  notBefore: number;
  /** The leaf's last valid moment. In milliseconds since 1970. */
  notAfter: number;
  /**
   * Set if the leaf replaces one that was dated in the future. Leaves are then ordered by this
   * time, in place of `not_before`. In milliseconds since 1970.
   */
  rank?: number | null | undefined;
}

/**
 * The 24 words with which a person comes back after their root is lost or stolen. Show them once,
 * and store them nowhere.
 *
 * `Display` shows them and `Debug` hides them. Parsing forgives case, spacing, punctuation and
 * numbering, and names a misspelt word.
 */
export type RecoveryPhrase = string;

/**
 * A root's and a recovery phrase's word that they are one person's. It holds no secret.
 *
 * Contacts keep it. When a later root shows a commitment to the same phrase, they know whose it is.
 */
export type Commitment = string;

/** What an agent knows of a person's recovery phrase, and of the roots that they have had. */
export interface RecoveryStatus {
  /** When this agent first saw the phrase. In milliseconds since 1970. */
  since: number;
  /** When the same root showed another phrase, if it has. Pairing again settles which is theirs. In milliseconds since 1970. */
  contestedSince: number | null;
  /** The roots that they had before this one. Older agreements and tasks name these. */
  former: RootId[];
  /** The root that has taken this one's place, if one has. */
  successor: RootId | null;
  /** What shows a verifier that the former roots are retired, and who may confirm for them. */
  commitments: Commitment[];
}

/** One thing to ask of a relay. `relay_request` turns it into an HTTP request. */
export type Errand =
  | {
      /**
       * Opens this agent's mailbox, tells the relay its token, and fetches mail. Poll once before
       * anything else, and again at once after `MailboxChanged`.
       */
      type: "poll";
      /** The last answer's cursor, once its packets are committed. At the start, 0. */
      cursor: number;
      /** How long the relay may wait for mail, up to 30 seconds. In milliseconds. */
      wait: number;
    }
  | {
      /** Reserves a channel number at this agent's relay, to pass to `offer_code`. */
      type: "take_channel";
    }
  | {
      /** Sends a packet. The answer may take 10 seconds, and may hold packets to pass to `receive`. */
      type: "deposit";
      /** From the agent's output. */
      packet: Packet;
      /** The relay of whoever made the code that was typed, if it is not this agent's. */
      codeRelay?: string | null | undefined;
    }
  | {
      /** Leaves a sealed artifact at this agent's relay. */
      type: "upload";
      /** All the bytes that its `ArtifactWriter` returned. */
      sealed: Uint8Array;
    }
  | {
      /** Fetches a sealed artifact from a contact's relay. */
      type: "download";
      /** Who sent it. */
      peer: RootId;
      /** The artifact's hash. */
      hash: Digest;
    }
  | {
      /**
       * Deletes what this agent uploaded, which frees its room. Wait until everyone who was sent it
       * has stored it.
       */
      type: "delete_artifact";
      /** The artifact's hash. */
      hash: Digest;
    };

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

/** A relay's answer to an `Errand`. */
export interface RelayAnswer {
  /** Pass each to `receive`, and carry on if it is refused. */
  packets: Uint8Array<ArrayBuffer>[];
  /**
   * From a poll: the cursor to give in the next poll, once these packets are committed. Never
   * take it from the answer to any other errand, which a peer's relay may have written.
   */
  cursor: number | null;
  /** From taking a channel: what to pass to `offer_code`. */
  channel: number | null;
  /** From a download: the sealed bytes. */
  artifact: Uint8Array<ArrayBuffer> | null;
}

/** How a driver is set up. */
export interface DriverOptions {
  /** The relay that the host expects the agent to be at. Another is refused. */
  relay?: string | null | undefined;
  /**
   * Gives every event through `next_notice`, to stay stored until it is marked as handled. By
   * default only messages and files come that way, and the rest in the agenda.
   */
  keepEvents?: boolean | undefined;
  /** Gives no prompts, because another process asks the person. */
  leavePrompts?: boolean | undefined;
  /** Takes a turn every second, to notice what other processes wrote to the store. */
  sharedStore?: boolean | undefined;
}

/** One sealed part of a file that the host keeps. */
export interface FilePart {
  /** The `id` of the writer that made it. */
  file: MessageId;
  /** Its number, counted from 0. */
  number: number;
  /** Its SHA-256. */
  hash: Digest;
}

/** One HTTP request for the host to make. Follow no redirect, and send no cookie. */
export interface RelayRequest {
  /** What to pass to `respond` or `fail`. */
  id: number;
  /** What to send. */
  http: HttpRequest;
  /** If set, the body is this sealed part, which the host has kept. */
  part: FilePart | null;
  /**
   * A peer chose the URL. Resolve its host, pass the result to `check_resolved`, and dial only
   * those addresses, also through a proxy.
   */
  mustBePublic: boolean;
  /** Fail once no byte has moved either way for this long. Set no limit on the total. In milliseconds. */
  stall: number;
  /** Fail if the response's body has more bytes. */
  maxResponse: number;
}

/** An event that the person should hear of, even if the application reads no events. */
export interface EventWarning {
  /** What happened. */
  event: Event;
  /** The same and the next step, in one line that holds none of a peer's words. */
  message: string;
}

/** Something that went wrong with a relay. */
export interface Trouble {
  /** Which relay. */
  relay: Untrusted;
  /** What kind of trouble. */
  error: ErrorCode;
  /** The HTTP status, if there was a response. */
  status: number | null;
  /** The relay, the cause and the next step, in one line. */
  message: Untrusted;
}

/** What the host must do after a turn. */
export interface Agenda {
  /** To start now, all at once. */
  requests: RelayRequest[];
  /** The ids of requests that are no longer wanted. Stop them, and report nothing. */
  abandoned: number[];
  /** The tickets of sends that have ended, each for `take_sent`. */
  sent: number[];
  /** What happened besides messages and files. These count as handled. */
  events: Event[];
  /** Those of them that are bad news, for the log. */
  warnings: EventWarning[];
  /** What went wrong with a relay. The driver keeps trying where that can help. */
  troubles: Trouble[];
  /** The files whose sealed parts the host can delete. */
  discard: MessageId[];
  /** The leaf ends soon, or was issued under a wrong clock: have the person's wallet issue the next, and call `renew`. */
  renewalDue: boolean;
  /** The longest to wait before the next turn: a minute at most. In milliseconds. */
  wait: number;
}

/** How to send a file. */
export interface FileOptions {
  /** The thread to put it in. */
  thread?: ThreadId | null | undefined;
  /** Raises no event at the peer, because something else names it, such as a task's receipt. */
  attachment?: boolean | undefined;
}

/** A code for the person to read out. */
export interface OfferedCode {
  /** It lasts 15 minutes and gets one try. */
  code: PairingCode;
  /** What to pass to `pairing_outcome`. */
  pairing: PairingId;
}

/** The next bytes of a file. */
export interface FileChunk {
  /** The sender's data, for a file or a parser. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The file ends here, and all of it has matched its hash. */
  isLast: boolean;
}

/**
 * A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
 *
 * It may be a peer's, so show it with `Json.forPerson` or `Json.forModel`. `Display`
 * gives the canonical text, for files and parsers.
 */
export type Json = string;

/** What to do with this side's turn. */
export type NegotiationMove =
  | {
      /** Propose this. With no turn left, the negotiation closes instead. */
      type: "propose";
      /** The whole proposal. */
      content: Json;
    }
  | {
      /** Stand behind the peer's proposal. If a person has declined it, the negotiation closes instead. */
      type: "accept";
    }
  | {
      /** End it with no agreement. */
      type: "close";
    };

/** One file of an export, or a piece of one. */
export interface EvidenceFile {
  /** Only letters, digits, hyphens and a dot. */
  name: string;
  /** What it holds, with every proof and withdrawal that the agent knows. */
  text: string;
  /** Whether it goes after what an earlier call gave under this name, and not in its place. */
  appends: boolean;
}

/** One thing that goes to the new host beside the agent's state. */
export interface Luggage {
  /** What the new host looks for. */
  key: string;
  /** The thing itself. */
  value: Uint8Array<ArrayBuffer>;
}

/** What an old host gives, and what it keeps. */
export interface Departure {
  /** For the new host, once the batch is stored. */
  handover: Uint8Array<ArrayBuffer>;
  /** Stops every driver on this store, which would take mail that the new host then never gets. */
  batch: Batch;
}

/** How much an approval shows. Each is stronger than the one before. */
export type Strength =
  /** The person's present host says that they approved. This verifies only while its leaf lasts. */
  | "host"
  /** A host said so, and the person's root has since confirmed that. It verifies for ever. */
  | "confirmed"
  /** The person signed it with their root key or an approver. It verifies for ever. */
  | "person";

/** The options of `propose`. */
export interface AgreementOptions {
  /** What sort of thing the content is. The default is `plan`. */
  kind?: string | undefined;
  /** Whether everyone must sign with the root key itself, so that no approver can. The default is no. */
  rootRequired?: boolean | undefined;
  /**
   * The least strength that counts. The default is `person`: everyone signs with their root key or
   * an approver, so the record verifies for ever and only a person can undo it. With `host`, a
   * typed code also approves.
   */
  least?: Strength | undefined;
}

/** What two people let their agents negotiate. Each text has at most 4,096 bytes. */
export interface Brief {
  /** What is to be settled. */
  goal: string;
  /** What makes an outcome acceptable. */
  criteria: string;
  /** What the agents may decide alone. */
  discretion: string;
  /** How many proposals both may make in all: 1 to 1,000. */
  turns: number;
  /** When it closes, at most 90 days ahead. Each side goes by its own clock. In milliseconds since 1970. */
  deadline: number;
  /** Whether both people must approve the result with their root keys. */
  rootRequired: boolean;
  /**
   * With `person` or none, they must approve it with their root keys or approvers, so that the
   * record lasts. With `host`, a typed code also approves.
   */
  least: Strength | null;
}

/** What two people let their agents negotiate. Each text has at most 4,096 bytes. */
export interface BriefInput {
  /** What is to be settled. */
  goal: string;
  /** What makes an outcome acceptable. */
  criteria: string;
  /** What the agents may decide alone. */
  discretion: string;
  /** How many proposals both may make in all: 1 to 1,000. */
  turns: number;
  /** When it closes, at most 90 days ahead. Each side goes by its own clock. In milliseconds since 1970. */
  deadline: number;
  /** Whether both people must approve the result with their root keys. */
  rootRequired: boolean;
  /**
   * With `person` or none, they must approve it with their root keys or approvers, so that the
   * record lasts. With `host`, a typed code also approves.
   */
  least?: Strength | null | undefined;
}

/** A signing request, checked and put into words for the person to read first. */
export interface Review {
  /** What signing would mean. It is safe to show as plain text. */
  text: string;
  /** The bytes for the root to sign with Ed25519, if the person agrees. */
  toSign: Uint8Array<ArrayBuffer>;
}

/** A root certificate that fits the profile and is signed by its own key. Its text form is PEM. */
export type RootCertificate = string;

/** How an acceptable leaf relates to the pinned one. */
export type Succession =
  /** It is the pinned leaf. */
  | "same"
  /** It is newer, at the same address. Stop accepting the pinned leaf. */
  | "renewed"
  /** It is newer, at another address. Stop accepting the pinned leaf. */
  | "moved";

/**
 * What people approve along with the content: which agreement and version it is, and who must
 * approve. A peer may have chosen the context and the kind.
 */
export interface Terms {
  /** The agreement's id, 1 to 256 bytes. Never use it for another agreement. */
  context: string;
  /** What sort of thing the content is, such as `plan`: 1 to 64 bytes. */
  kind: string;
  /** The revision of the content within the context. */
  version: number;
  /** The 2 to 64 people who must approve, in any order. */
  roots: RootId[];
  /** Whether only approvals signed with root keys count. */
  rootRequired: boolean;
  /**
   * With `person`, only approvals signed with root keys or by approvers count. Those still verify
   * after the hosts' certificates have expired. With none, a host's word counts too.
   */
  least: Strength | null;
}

/**
 * What people approve along with the content: which agreement and version it is, and who must
 * approve. A peer may have chosen the context and the kind.
 */
export interface TermsInput {
  /** The agreement's id, 1 to 256 bytes. Never use it for another agreement. */
  context?: string | undefined;
  /** What sort of thing the content is, such as `plan`: 1 to 64 bytes. */
  kind?: string | undefined;
  /** The revision of the content within the context. */
  version?: number | undefined;
  /** The 2 to 64 people who must approve, in any order. */
  roots?: readonly RootId[] | undefined;
  /** Whether only approvals signed with root keys count. */
  rootRequired?: boolean | undefined;
  /**
   * With `person`, only approvals signed with root keys or by approvers count. Those still verify
   * after the hosts' certificates have expired. With none, a host's word counts too.
   */
  least?: Strength | null | undefined;
}

/**
 * What an approval signs: the terms and the content. The people and the content are hashed, so its
 * size does not depend on them.
 */
export interface Subject {
  /** The terms' context. */
  context: Untrusted;
  /** The terms' kind. */
  kind: Untrusted;
  /** The terms' version. */
  version: number;
  /** The hash of the terms' roots. */
  roots: Digest;
  /** Whether the terms demand the root. */
  rootRequired: boolean;
  /** The terms' `least`. */
  least: Strength | null;
  /** The hash of the content. */
  content: Digest;
}

/**
 * What an approval signs: the terms and the content. The people and the content are hashed, so its
 * size does not depend on them.
 */
export interface SubjectInput {
  /** The terms' context. */
  context: string | Untrusted;
  /** The terms' kind. */
  kind: string | Untrusted;
  /** The terms' version. */
  version: number;
  /** The hash of the terms' roots. */
  roots: Digest;
  /** Whether the terms demand the root. */
  rootRequired: boolean;
  /** The terms' `least`. */
  least?: Strength | null | undefined;
  /** The hash of the content. */
  content: Digest;
}

/** One person's approval. It counts only once `Approval.check` passes. */
export interface Approval {
  /** Who approves. */
  root: RootId;
  /** What they approve. */
  subject: Subject;
  /** The time that the signer wrote in it. Nothing proves that it is true. In milliseconds since 1970. */
  at: number;
  /** The chain of the host that signed, or none if the person did. */
  chain: Chain | null;
  /** The certificate of the approver that signed, if one did. */
  certificate: ApproverCertificate | null;
  /** Whether only the person can take it back. A host's withdrawal then just contests it. */
  firm: boolean;
  /** The agreed version that this one would replace. */
  amends: number | null;
}

/**
 * One person's withdrawal, signed by their root, an approver or a host. A host's counts even if its leaf
 * certificate has expired or been replaced.
 */
export interface Withdrawal {
  /** Who withdraws. */
  root: RootId;
  /** In which context. */
  context: Untrusted;
  /** From which version. */
  version: number;
  /** The time that the signer wrote in it. Nothing proves that it is true. In milliseconds since 1970. */
  at: number;
  /** The chain of the host that signed, which may be a former one, or none if the person did. */
  chain: Chain | null;
  /** The certificate of the approver that signed, if one did. */
  certificate: ApproverCertificate | null;
  /** The consent id of what the person withdrew from. A host's withdrawal has none. */
  consent: Digest | null;
}

/**
 * What you expect a consent record to say. The people and the context are required, because anyone
 * can make a valid record using keys of their own.
 */
export interface ExpectedConsent {
  /** Exactly who must have approved, in any order. */
  roots?: readonly RootId[] | undefined;
  /** The id of the agreement that they must have approved. */
  context?: string | undefined;
  /** The kind, if it is known. */
  kind?: string | null | undefined;
  /** The version, if it is known. */
  version?: number | null | undefined;
  /** The content, if it is known. */
  content?: Json | null | undefined;
  /** The newest chains known for these people. An approval by an older leaf is refused. */
  chains?: readonly Chain[] | undefined;
  /**
   * The signed lists of approvers, and the commitments, that you know of. What a removed approver
   * or a retired root signed is refused, unless the person's present root has confirmed it.
   */
  retirements?: readonly string[] | undefined;
  /**
   * Whether to refuse every approval that the root itself did not sign, even where the terms
   * allow it.
   */
  rootRequired?: boolean | undefined;
  /** The least strength to accept, if that is more than the terms demand. */
  least?: Strength | null | undefined;
}

/** Whose key signed an approval. */
export type SignedBy =
  /** The person's own root key signed it, so it does not depend on any host. */
  | "root"
  /**
   * The person's host signed it, so it is only the host's word that they approved. This is
   * called host-asserted.
   */
  | "host"
  /** A key that the root certified for answering questions signed it, such as a passkey. */
  | "approver";

/** How one person approved. */
export interface Approver {
  /** The person. */
  root: RootId;
  /** Whose key signed the approval. */
  signedBy: SignedBy;
  /** The certificate of the approver that signed, if one did. */
  certificate: ApproverCertificate | null;
  /** When the signer says it was. Nothing vouches for this. In milliseconds since 1970. */
  at: number;
  /** Whether only the person can take the approval back. */
  firm: boolean;
  /** How much it shows. */
  strength: Strength;
  /** What the person calls themselves, if the record says. Nothing shows that it is true. */
  name: Untrusted | null;
}

/** How one person approved. */
export interface ApproverInput {
  /** The person. */
  root: RootId;
  /** Whose key signed the approval. */
  signedBy: SignedBy;
  /** The certificate of the approver that signed, if one did. */
  certificate?: ApproverCertificateInput | null | undefined;
  /** When the signer says it was. Nothing vouches for this. In milliseconds since 1970. */
  at: number;
  /** Whether only the person can take the approval back. */
  firm: boolean;
  /** How much it shows. */
  strength: Strength;
  /** What the person calls themselves, if the record says. Nothing shows that it is true. */
  name?: string | Untrusted | null | undefined;
}

/** Consent that was given. `consent_standing` says whether it still stands. */
export interface Consent {
  /** The terms that everyone approved. */
  terms: Terms;
  /** The content that everyone approved. */
  content: Json;
  /** Each person, in the order of the terms' roots. */
  approvers: Approver[];
  /** The signed statements in the record that take back or replace an approval. */
  withdrawals: string[];
  /** The brief that both people approved, if the content came from a negotiation. */
  brief: Json | null;
  /** Those that it was verified with, which also bear on whether it stands. */
  retirements: string[];
}

/** Consent that was given. `consent_standing` says whether it still stands. */
export interface ConsentInput {
  /** The terms that everyone approved. */
  terms: TermsInput;
  /** The content that everyone approved. */
  content: Json;
  /** Each person, in the order of the terms' roots. */
  approvers: readonly ApproverInput[];
  /** The signed statements in the record that take back or replace an approval. */
  withdrawals: readonly string[];
  /** The brief that both people approved, if the content came from a negotiation. */
  brief?: Json | null | undefined;
  /** Those that it was verified with, which also bear on whether it stands. */
  retirements: readonly string[];
}

/** Whether a consent still holds, given the withdrawals that you know of. */
export interface Standing {
  /** Whether nothing voids or replaces it. More may exist that the verifier has not seen. */
  stands: boolean;
  /** Those that void it. */
  withdrawals: Withdrawal[];
  /** The later version that everyone approved in its place. */
  replacedBy: number | null;
  /** The people whose host has said stop. That alone does not undo what a person signed. */
  contestedBy: RootId[];
}

/** What else to check an audit log against. */
export interface AuditOptions {
  /** The checkpoint that signs the log, which must end where it does. */
  checkpoint?: string | null | undefined;
  /** The newest chains known for the owner. A checkpoint by an older leaf is refused. */
  chains?: readonly Chain[] | undefined;
  /** Collects the consents shared with this person, for `reconcile_audits`. */
  sharedWith?: RootId | null | undefined;
  /**
   * Accepts a log with no checkpoint, or with entries after it. Anyone could have written those,
   * so they are only counted.
   */
  allowUnsigned?: boolean | undefined;
}

/** How many entries a log has, and the hash that covers them all. */
export interface AuditHead {
  /** The number of entries. */
  count: number;
  /** The last entry's hash. */
  hash: Digest;
}

/** Identifies a consent by hashes, so that the log does not hold its text. */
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
  /** Where it ends, with any unsigned entries that were allowed. */
  head: AuditHead;
  /** How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set. */
  signedEntries: number;
  /** The person for whom `consents` were collected. */
  sharedWith: RootId | null;
  /** The agreements with that person, as the signed entries have them. */
  consents: LoggedConsent[];
}

/** What a verified log holds. */
export interface AuditSummaryInput {
  /** Whose log it is. */
  root: RootId;
  /** Where it ends, with any unsigned entries that were allowed. */
  head: AuditHead;
  /** How many entries the checkpoint signs: all of them, unless `allow_unsigned` was set. */
  signedEntries: number;
  /** The person for whom `consents` were collected. */
  sharedWith?: RootId | null | undefined;
  /** The agreements with that person, as the signed entries have them. */
  consents: readonly LoggedConsent[];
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

/** How much of an artifact's content has been opened. */
export interface ArtifactProgress {
  /** The bytes given out so far. */
  done: number;
  /** The size that the sender stated. */
  total: number;
}

/** A grant for the person to approve. */
export interface GrantOffer {
  /** Who may use it. */
  holder?: GrantHolder | undefined;
  /** What it allows. Its budget and its uses run on through refreshes. */
  scope?: GrantScopeInput | undefined;
  /** How long it lasts before it must be refreshed: an hour by default and at most. In milliseconds. */
  lifetime?: number | undefined;
  /** How long it can be refreshed with no new approval: a day by default, 90 days at most. In milliseconds. */
  refreshableFor?: number | undefined;
  /** How many times in a row it may be passed on to another key: never by default, 7 at most. */
  passes?: number | undefined;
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

/** Three texts for a host to serve. None is secret. */
export interface Publication {
  /** The keys as a plain JWK Set, for stock JOSE libraries. */
  jwks: string;
  /** The keys, signed by the leaf. */
  keySet: string;
  /** The revoked links, signed by the leaf. */
  revocations: string;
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

/**
 * Shows that a key signed an HTTP request within the last minute. The request may still be a
 * replay, so check `id`.
 */
export interface RequestProof {
  /** Who sent it. */
  key: PublicKey;
  /** Refuse a second request with this id. */
  id: ProofId;
  /** How long the id must be remembered. In milliseconds since 1970. */
  rememberUntil: number;
  /** The grant that came with it, which is not yet verified. */
  grant: Untrusted | null;
}

/** A kind of work that contacts may ask a grant for. It allows nothing by itself. */
export interface TaskOffer {
  /** Its name: 1 to 64 of `a-z 0-9 . _ : -`. */
  capability: string;
  /** The isolation that this host gives the work: unconfined by default. */
  isolation: Isolation;
  /** What all tasks under one grant may spend together. Each must then name a budget of its own. */
  budget: Amounts;
  /** How many tasks one grant admits: any number by default. */
  uses: number | null;
  /** How long a grant lasts once it is asked for: 30 days by default, 90 at most. In milliseconds. */
  refreshableFor: number;
}

/** A kind of work that contacts may ask a grant for. It allows nothing by itself. */
export interface TaskOfferInput {
  /** Its name: 1 to 64 of `a-z 0-9 . _ : -`. */
  capability?: string | undefined;
  /** The isolation that this host gives the work: unconfined by default. */
  isolation?: Isolation | undefined;
  /** What all tasks under one grant may spend together. Each must then name a budget of its own. */
  budget?: AmountsInput | undefined;
  /** How many tasks one grant admits: any number by default. */
  uses?: number | null | undefined;
  /** How long a grant lasts once it is asked for: 30 days by default, 90 at most. In milliseconds. */
  refreshableFor?: number | undefined;
}

/** How to delegate one piece of work. */
export interface TaskOptions {
  /** Its name: a fresh one by default. The same call with the same id is the same task. */
  id?: TaskId | null | undefined;
  /** The resources that it needs: by default the one resource `task`. */
  resources?: readonly string[] | undefined;
  /** Where it may use the worker's credentials: nowhere by default. */
  upstreams?: readonly string[] | undefined;
  /** The most that it may spend: no limit by default. */
  budget?: AmountsInput | undefined;
  /** The least isolation that it must run under: unconfined by default. */
  isolation?: Isolation | undefined;
  /** When it must have ended: in a day by default, and in 30 days at most. In milliseconds since 1970. */
  deadline?: number | null | undefined;
}

/** What came of a task. The default is a success with no value and no files. */
export interface TaskCompletion {
  /** How it ended. */
  outcome?: TaskOutcome | undefined;
  /** The answer, or why there is none: at most 256 KiB. The receipt binds it. */
  value?: Json | null | undefined;
  /** The files that it made. The path `handfast-value.json` is reserved. */
  artifacts?: readonly TaskArtifactInput[] | undefined;
  /**
   * What it spent. The running time is measured if you leave it out. Any other missing amount is
   * the last that you reported, or else all that the contract allows.
   */
  usage?: AmountsInput | undefined;
  /** The isolation that was really used: by default that of the offer, or else unconfined. */
  isolation?: Isolation | null | undefined;
}

/** Names a task among those of all requesters. */
export interface TaskName {
  /** Who asked. */
  requester: RootId;
  /** Their id for it. */
  id: TaskId;
}

/** What a task that succeeded has made. */
export interface TaskOutput {
  /** The worker's answer as canonical JSON, if it gave one. */
  value: Untrusted | null;
  /** The files that the receipt lists. */
  files: TaskArtifact[];
  /** The signed contract. */
  contract: string;
  /** The worker's signed receipt for that contract. */
  receipt: string;
}

/** What some records of the archive hold. */
export interface ArchivePage {
  /** The agreements that began with `propose`. */
  agreements: AgreementStatus[];
  /** The negotiations. */
  negotiations: NegotiationStatus[];
  /** The tasks. */
  tasks: TaskStatus[];
}

/**
 * The tasks with one contact that a person allows in advance, as their worker or as their
 * requester. Each still needs a live grant, and the other person's leave.
 */
export interface StandingPermission {
  /** The other party to the tasks. */
  peer: RootId;
  /** The capabilities that they may use. */
  capabilities: string[];
  /** The resources that they may use. */
  resources: string[];
  /** Where they may use the worker's credentials. */
  upstreams: string[];
  /** The most that each may spend. The grant limits the total. */
  budget: Amounts;
  /** The least isolation that they must ask for. */
  isolation: Isolation;
  /** When they must have ended: at most 90 days ahead. In milliseconds since 1970. */
  until: number;
}

/**
 * The tasks with one contact that a person allows in advance, as their worker or as their
 * requester. Each still needs a live grant, and the other person's leave.
 */
export interface StandingPermissionInput {
  /** The other party to the tasks. */
  peer: RootId;
  /** The capabilities that they may use. */
  capabilities: readonly string[];
  /** The resources that they may use. */
  resources: readonly string[];
  /** Where they may use the worker's credentials. */
  upstreams: readonly string[];
  /** The most that each may spend. The grant limits the total. */
  budget: AmountsInput;
  /** The least isolation that they must ask for. */
  isolation: Isolation;
  /** When they must have ended: at most 90 days ahead. In milliseconds since 1970. */
  until: number;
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

/**
 * A verified receipt, whose usage and isolation are within its contract. It shows what the worker
 * claims, and does not prove that the work was done.
 */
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

/** The sandbox that this host runs tasks in, and what it allows. The default permits nothing. */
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

/** Permission to run one command, exactly as described here. */
export interface RunPermit {
  /** The argument vector. Pass it to the system as it is, and never to a shell. */
  arguments: string[];
  /** The whole environment. Inherit nothing. */
  environment: Variable[];
  /** The only directory that the work may write, relative to the host's workspace. */
  directory: string;
  /** Whether the work may use the network. It is always false. */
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

/** A public `https` URL on which every parser agrees. */
export interface OutboundUrl {
  /** The URL to request, in ASCII and with no fragment. */
  url: string;
  /** The name to resolve, or an IP address with no brackets. */
  host: string;
  /** The port to dial. */
  port: number;
}

/**
 * Permission to attach one upstream service's secret to one request. Do not follow a redirect with
 * it.
 */
export interface Attachment {
  /** Whose secret to attach. */
  upstream: string;
  /** Where to send the request. */
  target: OutboundUrl;
}

/** Where a shared service is, and how much of it a contact may use. */
export interface ShareOptions {
  /** The URL at which the host dials it. With none, the host's own program answers. */
  address?: string | null | undefined;
  /** The methods that are allowed, or none for all. */
  methods?: readonly string[] | undefined;
  /** The paths that are allowed, each with all that lies under it, or none for all. */
  paths?: readonly string[] | undefined;
}

/** An HTTP service that the person shares with a contact. */
export interface Share {
  /** With whom. */
  peer: RootId;
  /** The name by which they ask for it. */
  service: string;
  /** The URL at which the host dials it, unless the host's own program answers. */
  address: string | null;
  /** The methods that are allowed, or none for all. */
  methods: string[];
  /** The paths that are allowed, each with all that lies under it, or none for all. */
  paths: string[];
}

/** All of a request that comes before its body. */
export interface ServiceRequest {
  /** Such as `GET`. */
  method: string;
  /** The whole URL. */
  url: string;
  /** Each character of a value stands for one byte. */
  headers: HttpHeader[];
  /** Whether a body follows. */
  hasBody: boolean;
}

/** All of a request that comes before its body. */
export interface ServiceRequestInput {
  /** Such as `GET`. */
  method: string;
  /** The whole URL. */
  url: string;
  /** Each character of a value stands for one byte. */
  headers: readonly HttpHeaderInput[];
  /** Whether a body follows. */
  hasBody: boolean;
}

/** A contact's request for a service that this process serves. It is given at most once. */
export interface ServedRequest {
  /** Names the exchange in later calls. */
  ticket: number;
  /**
   * What to ask of the service, just as it is. Follow no redirect, and use no proxy. Its header
   * `handfast-caller` is the contact's identity.
   */
  request: ServiceRequest;
}

/** All of a response that comes before its body. */
export interface ServiceResponse {
  /** From 200 to 599. */
  status: number;
  /** Each character of a value stands for one byte. */
  headers: HttpHeader[];
}

/** All of a response that comes before its body. */
export interface ServiceResponseInput {
  /** From 200 to 599. */
  status: number;
  /** Each character of a value stands for one byte. */
  headers: readonly HttpHeaderInput[];
}

/** The next bytes of a request's or a response's body. */
export interface BodyChunk {
  /** The contact's data, for a socket or a parser. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The body ends here. */
  isLast: boolean;
}

/** A service that a contact shares with this person, in the contact's words. */
export interface SharedService {
  /** What to ask for. */
  name: Untrusted;
  /** The methods that it takes, or none for all. */
  methods: Untrusted[];
  /** The paths under which it takes requests, or none for all. */
  paths: Untrusted[];
}
