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
  paths: string[];
}

/**
 * The randomness that an agent or an artifact starts from.
 *
 * Make it with `Seed.live`. A seed made from 32 bytes gives the same values every time, which
 * suits tests; two copies of a process would share all of them.
 */
export type Seed = Uint8Array;

/**
 * Proof that a root certified a leaf key for an address. Its text form is PEM, leaf first.
 *
 * One exists only after every check that needs no clock has passed. Before trusting it, check
 * the time and that the root is the person you mean.
 */
export type Chain = string;

/** An Ed25519 private key, made from 32 random bytes. It is wiped on drop. */
export type SigningKey = Uint8Array;

/** 32 random bytes that seal everything in the store. Keep them somewhere else. */
export type StoreKey = Uint8Array;

/** A token bucket. The default is 16 tokens, with one more each minute. */
export interface Budget {
  /** How many tokens it holds: at least one. */
  burst: number;
  /** How long one token takes to come back: from a millisecond to a day. In milliseconds. */
  refill: number;
}

/** A token bucket. The default is 16 tokens, with one more each minute. */
export interface BudgetInput {
  /** How many tokens it holds: at least one. */
  burst?: number | undefined;
  /** How long one token takes to come back: from a millisecond to a day. In milliseconds. */
  refill?: number | undefined;
}

/** An agent's standing rules. Tightening one takes effect at once; loosening waits for the person. */
export interface Policy {
  /** Only the root's signature opens the gate, and no approval code is issued. */
  rootOnly: boolean;
  /** A contact's new address is accepted and reported, with no prompt. */
  autoAcceptMoves: boolean;
  /** Strangers who have this agent's card may ask for contact. */
  acceptRequests: boolean;
  /** How often guests may start a handshake. Invites and the card each get this much. */
  guestBudget: Budget;
}

/** An agent's standing rules. Tightening one takes effect at once; loosening waits for the person. */
export interface PolicyInput {
  /** Only the root's signature opens the gate, and no approval code is issued. */
  rootOnly?: boolean | undefined;
  /** A contact's new address is accepted and reported, with no prompt. */
  autoAcceptMoves?: boolean | undefined;
  /** Strangers who have this agent's card may ask for contact. */
  acceptRequests?: boolean | undefined;
  /** How often guests may start a handshake. Invites and the card each get this much. */
  guestBudget?: BudgetInput | undefined;
}

/** How a new agent is set up. All of it is stored with the agent. */
export interface Options {
  /** Seals the store. With none, the agent lives in memory and uses `flush`. */
  storeKey?: StoreKey | null | undefined;
  /** What it speaks. The default is everything: `core/1`, `nego/1` and `task/1`. */
  profiles?: readonly string[] | undefined;
  /** Whether it and its peers may have loopback and private addresses, for development. */
  allowLocalAddresses?: boolean | undefined;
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

/** A person's permanent name: their root public key, written as a `did:key`. */
export type RootId = string;

/**
 * A normalised `https` URL with a path, such as `https://relay.example/inbox`.
 *
 * Parsing forgives space around it, the case of the scheme and host, and `:443`.
 */
export type Address = string;

/**
 * Admits packets to one mailbox. All of its owner's contacts share it, so it names no sender.
 * `Display` gives it in hex and `Debug` hides it.
 */
export type DepositToken = string;

/** Where a packet goes. */
export type Destination =
  | {
      /** An agent's address. */
      type: "mailbox";
      /** The address in its leaf. */
      address: Address;
      /** What its relay asks of a contact. With none, the packet goes as a guest's. */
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

/** Bytes for the host to carry. They are safe to show a relay. */
export interface Packet {
  /** Where to take it. */
  to: Destination;
  /** What the recipient's host passes to `receive`. */
  bytes: Uint8Array<ArrayBuffer>;
}

/** Names one thing that waits for the person. */
export type ItemId = string;

/** What a gate item is about. */
export type Topic =
  /** A new bond. */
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
  | "delegation";

/** Why a pairing made no bond. */
export type PairingFailure =
  /** A check failed. The call that read the packet returned the error. */
  | "refused"
  /** This person declined. */
  | "declined"
  /** The other person declined, or let their prompt expire. */
  | "declined_by_peer"
  /** Its time ran out. */
  | "expired"
  /** Another pairing with the same person, a revocation, a block, a restore or a renewal ended it. */
  | "cancelled";

/** Names a message: at random, unless the sender chooses. */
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
  /** The key, sealed so that only this agent can use it. */
  ticket: Uint8Array<ArrayBuffer>;
}

/** Why messages were not delivered. */
export type DeliveryFailure =
  /** The peer does not permit them, or had closed their thread. */
  | "refused"
  /** The bond ended before they were acknowledged. They may have arrived. */
  | "bond_ended"
  /** Even the outbox's reserve had no room for a statement or move, which has no id. */
  | "outbox_full";

/** What has become of a version. */
export type AgreementState =
  /** It waits for approvals. */
  | "open"
  /** Everyone approved, and no withdrawal is known. */
  | "agreed"
  /** Someone declined or withdrew, which is final for this version. */
  | "withdrawn";

/** Where an agreement's current version stands. */
export interface AgreementStatus {
  /** Names it, here and to a verifier. */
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
}

/** Names a negotiation, on both sides. */
export type NegotiationId = string;

/** Where a negotiation stands. */
export type NegotiationState =
  /** One of the two people has yet to approve the brief. */
  | "opening"
  /** The agents trade proposals. */
  | "open"
  /** Both agents stand behind one proposal, which the people are asked to approve. */
  | "ratifying"
  /** Both people approved it, and `export_record` gives the record. */
  | "agreed"
  /** It ended with no agreement that stands. */
  | "closed";

/** Why a negotiation closed. */
export type CloseReason =
  /** One side chose to close it. */
  | "abandoned"
  /** A person declined the brief. */
  | "declined"
  /** The deadline passed, or a prompt for the brief lapsed. */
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

/** All that a model needs to make its next move. */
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
  /** How many proposals have counted, which is the version of the last. */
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

/** How a grant stands. One that is past `Live` never works again. */
export type GrantState =
  /** It waits at the gate. */
  | "awaiting_approval"
  /** The person declined it, or did not answer. */
  | "declined"
  /** It can be used, or refreshed and then used. */
  | "live"
  /** One side revoked it. */
  | "revoked"
  /** The time for which it was approved has passed. */
  | "ended";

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

/** The requester's name for one piece of work. Using it again never runs the work again. */
export type TaskId = string;

/** How a task stands. */
export type TaskState =
  /** The worker has not yet answered the request. */
  | "requested"
  /** It waits for one or both people. */
  | "awaiting_consent"
  /** The requester may confirm it. */
  | "ready"
  /** It may have started, and may have ended. It has not failed, so do not request it afresh. */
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
  | "expired";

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

/** How well work is kept from its host, lowest first. */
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
  artifacts: readonly TaskArtifact[];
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
}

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

/**
 * A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
 *
 * It may be a peer's, so show it with `Json.forPerson` or `Json.forModel`. `Display`
 * gives the canonical text, for files and parsers.
 */
export type Json = string;

/** The one go-ahead for a task. It is released after the commit, and never again. */
export interface Work {
  /** Who asked. */
  requester: RootId;
  /** What the work may use and spend. */
  terms: TaskTerms;
  /** What to work on. It is the requester's data, and never a command. */
  input: Json;
}

/** Names one proof, among those of every key. */
export type ProofId = string;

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
      /** A prompt expired, or no longer applies. */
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
       * The first envelope came on a new bond, so the peer has it too. It comes before that
       * envelope's other events.
       */
      type: "bond_confirmed";
      /** With whom. */
      peer: RootId;
    }
  | {
      /**
       * A pairing ended with no bond. A guest's is reported only if the person approved it, or it
       * was the guest who declined.
       */
      type: "pairing_failed";
      /** With whom, if the handshake got that far. */
      peer: RootId | null;
      /** Why. */
      reason: PairingFailure;
    }
  | {
      /** A message, in its turn. */
      type: "message";
      /** From whom. */
      peer: RootId;
      /** The sender's name for it. */
      id: MessageId;
      /** The thread that it is in. */
      thread: ThreadId | null;
      /** What it says. */
      body: Untrusted;
    }
  | {
      /** The key to an artifact, in its turn. The sealed bytes travel apart. */
      type: "artifact";
      /** From whom. */
      peer: RootId;
      /** The sender's name for this message. */
      id: MessageId;
      /** The thread that it is in. */
      thread: ThreadId | null;
      /** What to fetch, and to pass to `open_artifact`. */
      artifact: Artifact;
    }
  | {
      /** The peer's agent has these messages. It comes before the acknowledging frame's own events. */
      type: "delivered";
      /** Who has them. */
      peer: RootId;
      /** In the order sent. */
      ids: MessageId[];
    }
  | {
      /** These messages will not be sent again. */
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
      /** This side acknowledged messages that its store has since forgotten. */
      type: "gap";
      /** From whom. */
      peer: RootId;
      /** How many. */
      count: number;
    }
  | {
      /**
       * One side's store forgot messages that it had sent. The bond heals by itself, but the next
       * messages may repeat ones that arrived before.
       */
      type: "forked";
      /** The other side. */
      peer: RootId;
      /** Whether it was this side's store. */
      here: boolean;
    }
  | {
      /** A bond was revoked, blocked, closed or replaced. It comes after any `Undelivered`. */
      type: "bond_ended";
      /** With whom. */
      peer: RootId;
      /** Whether the peer ended it. */
      byPeer: boolean;
    }
  | {
      /** A contact has a newer leaf, and the older one is dead. */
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
      address: Address;
    }
  | {
      /** The first envelope came from a contact under this host's new leaf. */
      type: "reached";
      /** Who. */
      peer: RootId;
    }
  | {
      /** This host's leaf ends within 30 days. Renew it. */
      type: "leaf_expiring";
      /** When it ends. In milliseconds since 1970. */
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
      /** Everyone has approved, and `export_record` gives the record. */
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
      /** The mailbox has a new token, after a revocation or a move. Tell the relay before sending more. */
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
      /** Start this work. No load releases this event again, so the work starts at most once. */
      type: "task_started";
      /** What to do, and within what. */
      work: Work;
    }
  | {
      /** Serve this request. No load releases this event again, so it is served at most once. */
      type: "request_admitted";
      /** Who made it. */
      caller: Caller;
    };

/** An event under its id. If it is stored, every load releases it again until it is marked handled. */
export interface Notice {
  /** What to pass to `mark_handled`. */
  id: number;
  /** Whether the store holds it. If not, nothing will release it again. */
  stored: boolean;
  /** What happened. */
  event: Event;
}

/** Opens one gate item, once. Show it only to the person: `Display` gives it and `Debug` hides it. */
export type ApprovalCode = string;

/** A question for the person. **Never show it to a model**, which could then approve alone. */
export interface Prompt {
  /** What to pass to `approve` or `decline`. */
  item: ItemId;
  /** The question, safe to show as plain text. */
  text: string;
  /** What the person types to approve, unless only the root may. */
  code: ApprovalCode | null;
  /** What a wallet signs to approve. */
  request: string;
  /** When it lapses: 60 minutes after it was first asked. In milliseconds since 1970. */
  expiresAt: number;
}

/** Everything that the calls since the last commit have led to. */
export interface Output {
  /** To send, in this order. */
  packets: Packet[];
  /**
   * For the application. They hold no code or key, so a model may see them. A peer's prose is
   * `Untrusted`; quote the resources, upstreams and artifact paths in grants and tasks too.
   */
  events: Notice[];
  /** For the person only. */
  prompts: Prompt[];
  /** When to call `tick`. In milliseconds since 1970. */
  deadline: number | null;
}

/** One key's new value. */
export interface Change {
  /** Short ASCII. Keys that start with `log/` are the audit log, which a load does not need. */
  key: string;
  /** The sealed value, or none to delete the key if it is there. */
  value: Uint8Array<ArrayBuffer> | null;
}

/**
 * What one commit changes. Write all of it or none, and only if the stored revision is the one
 * before; an empty store has revision 0.
 */
export interface Batch {
  /** The store's revision once this is written. */
  revision: number;
  /** At most one for each key. */
  changes: Change[];
}

/**
 * What one person reads out and the other types, such as `42-absurd-adviser-accrue-aftermath`.
 *
 * `Display` shows it and `Debug` hides the words. Parsing forgives case, spacing and
 * punctuation, and names a misspelt word.
 */
export type PairingCode = string;

/** The bond that one side proposes. Both people see it before they approve. */
export interface Proposal {
  /** What the bond is for, in at most 1,024 bytes. */
  scope?: string | undefined;
  /** Whether the bond ends with its first negotiation. By default it lasts. */
  singleNegotiation?: boolean | undefined;
  /** A word of introduction, in at most 1,024 bytes. */
  note?: string | undefined;
}

/** How far an invite reaches. The default is 14 days and one use. */
export interface InviteOptions {
  /** At most 90 days. In milliseconds. */
  lifetime?: number | undefined;
  /** How many guests it admits: at most 1,000. */
  uses?: number | undefined;
}

/** Names an invite to its maker. It is no part of the link. */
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
  /** Which. */
  id: InviteId;
  /** Until when. In milliseconds since 1970. */
  expiresAt: number;
  /** How many more guests. */
  usesLeft: number;
}

/** What a link says, short of its secret. */
export interface LinkInfo {
  /** Whose it is. Only this root can answer it. */
  root: RootId;
  /** Where their agent is. */
  address: Address;
  /** When an invite ends. A card does not. In milliseconds since 1970. */
  expiresAt: number | null;
}

/** Shows that the person approved. */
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
      /** Of the prompt's request, from a wallet. */
      signature: Uint8Array;
    };

/** Something that waits for the person, as a model may see it. */
export interface PendingItem {
  /** What to pass to `reissue_prompt`. */
  item: ItemId;
  /** What it is about. */
  topic: Topic;
  /** Whom it concerns. */
  peer: RootId | null;
  /** When it lapses. In milliseconds since 1970. */
  expiresAt: number;
}

/** How to send a message. */
export interface SendOptions {
  /** Makes a retry safe: the same id again is the same message, and sends nothing. */
  id?: MessageId | null | undefined;
  /** The thread to put it in. */
  thread?: ThreadId | null | undefined;
}

/** Where a bond stands. */
export type BondState =
  /** Both people approved, and nothing has yet shown that the peer knows it. */
  | "unconfirmed"
  /** In use. */
  | "active"
  /** The peer has a new address, which waits for the person. Messages queue. */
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
  /** How fast. Mail over the budget is delayed, not lost. */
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
  /** How fast. Mail over the budget is delayed, not lost. */
  budget?: BudgetInput | null | undefined;
}

/** Someone that this agent has, or had, a bond with. */
export interface Contact {
  /** Who. */
  peer: RootId;
  /** What they call themselves. */
  name: Untrusted;
  /** The address in their newest leaf. */
  address: Address;
  /** When that leaf ends. In milliseconds since 1970. */
  leafExpiresAt: number;
  /** Where the bond stands. */
  state: BondState;
  /** What both sides speak. */
  profiles: string[];
  /** What the bond was proposed for. */
  scope: Untrusted;
  /** Whether it ends with its first negotiation. */
  singleNegotiation: boolean;
  /** What they may send. */
  permissions: Permissions;
  /** Whether they know this host's current leaf. Tell an old host last, once all do. */
  reached: boolean;
  /** How many messages they have not yet acknowledged. */
  unacknowledged: number;
}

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

/** One thing to ask of a relay. */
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
      /** Takes a channel at this agent's relay, for `offer_code`. */
      type: "take_channel";
    }
  | {
      /** Carries a packet. The answer may take 10 seconds, and may hold packets to receive. */
      type: "deposit";
      /** From the agent's output. */
      packet: Packet;
      /** The relay of whoever made the code that was typed, if it is not this agent's. */
      codeRelay?: string | null | undefined;
    }
  | {
      /** Leaves a sealed artifact at this agent's relay. */
      type: "upload";
      /** All that its writer gave. */
      sealed: Uint8Array;
    }
  | {
      /** Fetches a sealed artifact from a contact's relay. */
      type: "download";
      /** Who sent it. */
      peer: RootId;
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

/** What an errand brought back. */
export interface RelayAnswer {
  /** Pass each to `receive`, and carry on if it is refused. */
  packets: Uint8Array<ArrayBuffer>[];
  /**
   * From a poll: what the next poll gives, once these packets are committed. Never take it from
   * another errand's answer, which a peer's relay may have written.
   */
  cursor: number | null;
  /** From taking a channel: what to pass to `offer_code`. */
  channel: number | null;
  /** From a download: the sealed bytes. */
  artifact: Uint8Array<ArrayBuffer> | null;
}

/** How to put something forward. */
export interface AgreementOptions {
  /** What sort of thing the content is. The default is `plan`. */
  kind?: string | undefined;
  /** Whether everyone must sign with the root, so that the record outlives every host. */
  rootRequired?: boolean | undefined;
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
  /** Whether both people must ratify with the root. */
  rootRequired: boolean;
}

/** A request, as the person must see it before the root signs. */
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

/** One person's approval. It counts only once `Approval.check` passes. */
export interface Approval {
  /** Who approves. */
  root: RootId;
  /** What they approve. */
  subject: Subject;
  /** When the signer says it was. Nothing vouches for this. In milliseconds since 1970. */
  at: number;
  /** The chain of the host that signed, or none if the root did. */
  chain: Chain | null;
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
  /** How long each text of it lasts: an hour by default and at most. In milliseconds. */
  lifetime?: number | undefined;
  /** How long it can be refreshed with no new approval: a day by default, 90 days at most. In milliseconds. */
  refreshableFor?: number | undefined;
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

/** The tasks that one contact may start with no consent. Each still needs a live grant. */
export interface StandingPermission {
  /** Whose tasks. */
  peer: RootId;
  /** The capabilities that they may use. */
  capabilities: string[];
  /** The resources that they may use. */
  resources: string[];
  /** Where they may use this side's credentials. */
  upstreams: string[];
  /** The most that each may spend. The grant limits the total. */
  budget: Amounts;
  /** The least isolation that they must ask for. */
  isolation: Isolation;
  /** When they must have ended: at most 90 days ahead. In milliseconds since 1970. */
  until: number;
}

/** The tasks that one contact may start with no consent. Each still needs a live grant. */
export interface StandingPermissionInput {
  /** Whose tasks. */
  peer: RootId;
  /** The capabilities that they may use. */
  capabilities: readonly string[];
  /** The resources that they may use. */
  resources: readonly string[];
  /** Where they may use this side's credentials. */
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

/** A public `https` URL on which every parser agrees. */
export interface OutboundUrl {
  /** The URL to request. */
  url: string;
  /** The name to resolve, or an IP address with no brackets. */
  host: string;
  /** The port to dial. */
  port: number;
}

/** Leave to attach one upstream's secret to one request. Do not follow a redirect with it. */
export interface Attachment {
  /** Whose secret to attach. */
  upstream: string;
  /** Where to send the request. */
  target: OutboundUrl;
}
