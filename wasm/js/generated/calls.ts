// Generated from the core's source by `make generate`. Do not edit.

import { call } from "../call.js";
import * as get from "../get.js";
import { Handle, type Slot, adopt } from "../handle.js";
import { PeerBytes } from "../peer-bytes.js";
import * as put from "../put.js";
import * as codec from "./codecs.js";
import type { ErrorCode } from "./errors.js";
import type * as types from "./types.js";

/**
 * One person's agent on one host.
 *
 * It does no I/O. After every call, failed ones too, `commit` (or, with no store,
 * `flush`) and carry out the `Output`.
 */
export class Agent extends Handle {
  /** A new agent, from a chain that the person's wallet issued and the private key of its leaf. */
  constructor(chain: types.Chain | Untrusted, key: types.SigningKey, options?: types.Options & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }) {
    super(call(0, get.slot, () => {
      const given = put.options(options, ["now", "seed", "storeKey", "profiles", "allowLocalAddresses", "trustOwnRelay", "policy"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.string(chain, "chain");
      put.secret(key, "key");
      put.update(given[2], "storeKey", (value, name) => put.option(value, name, put.secret));
      put.update(given[3], "profiles", (value, name) => put.list(value, name, put.string));
      put.update(given[4], "allowLocalAddresses", put.boolean);
      put.update(given[5], "trustOwnRelay", put.boolean);
      put.update(given[6], "policy", codec.putPolicy);
    }));
  }

  /**
   * A new agent that takes over the contacts that an earlier host exported with `export_book`,
   * and tells each of them. They send back what the person agreed with the root. Its leaf certificate must be newer than that host's.
   */
  static fromBook(chain: types.Chain | Untrusted, key: types.SigningKey, options_: types.Options, book: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(1, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.string(chain, "chain");
      put.secret(key, "key");
      codec.putOptions(options_, "options");
      put.bytes(book, "book");
    }));
  }

  /**
   * Step 4 of a move: the new agent, from the handover and the root's signature of its summary.
   * It tells every contact at its first `tick`, so revoke any that you doubt before that.
   *
   * As after `restore`, the grants that the old host issued are revoked, standing permissions
   * end, and unfinished tasks are `unknown`. The policy is the old host's. `options` can add
   * `root_only`, and narrows the rest only if its own rest is not the default.
   */
  static fromHandover(chain: types.Chain | Untrusted, key: types.SigningKey, options_: types.Options, handover: Uint8Array, signature: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(2, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.string(chain, "chain");
      put.secret(key, "key");
      codec.putOptions(options_, "options");
      put.bytes(handover, "handover");
      put.signature(signature, "signature");
    }));
  }

  /**
   * Ends all that a thief could have taken from a store, and keeps the rest. Give the store's
   * key and all its records, a newer leaf and its key, and a fresh store key.
   *
   * Commit the new agent to an **empty** store, and then delete the old one. It has a new card,
   * and none of the old invites, prompts, issued grants or standing permissions. It tells every
   * contact at its first `tick`, and agrees new secrets with each.
   */
  static recover(storeKey: types.StoreKey, records: readonly types.Record[], chain: types.Chain | Untrusted, key: types.SigningKey, newStoreKey: types.StoreKey, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(3, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.secret(storeKey, "storeKey");
      put.list(records, "records", codec.putRecord);
      put.string(chain, "chain");
      put.secret(key, "key");
      put.secret(newStoreKey, "newStoreKey");
    }));
  }

  /**
   * The agent in a store, given all its records in any order. Those under `log/` may be left
   * out, and the archive is then read with `open_archive`. Events that were not marked as
   * handled are released again.
   */
  static load(storeKey: types.StoreKey, records: readonly types.Record[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(4, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.secret(storeKey, "storeKey");
      put.list(records, "records", codec.putRecord);
    }));
  }

  /**
   * As `load`, but nothing expires and no timer is cut before the first call that
   * takes the time. So the driver's `begin` can first check the clock.
   */
  static loadForDriver(storeKey: types.StoreKey, records: readonly types.Record[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(5, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.secret(storeKey, "storeKey");
      put.list(records, "records", codec.putRecord);
    }));
  }

  /**
   * As `load`, for a backup, which may be out of date. The agent first discards
   * its session keys, pairing codes, invites and prompts, since they may have been used after
   * the backup. It then agrees new keys with every contact, and asks anew what still waits.
   */
  static restore(storeKey: types.StoreKey, records: readonly types.Record[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): Agent {
    return adopt(Agent, call(6, get.slot, () => {
      const given = put.options(options, ["now", "seed"]);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.secret(storeKey, "storeKey");
      put.list(records, "records", codec.putRecord);
    }));
  }

  /** The id of the person that this agent acts for. */
  root(): types.RootId {
    return call(7, get.id, () => {
      put.handle(this, "this", Agent);
    });
  }

  /** Its current certificates. */
  chain(): types.Chain {
    return call(8, get.string, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Reads a packet from the relay. An error means that it was refused, which is routine on a
   * network: act on the error's remedy and carry on.
   */
  receive(packet: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(9, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.bytes(packet, "packet");
    });
  }

  /**
   * Does whatever is due: resends packets, and expires prompts and codes. Call it at the last
   * output's deadline, after passing any waiting packets to `receive`.
   */
  tick(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(10, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /** When to call `tick`. */
  deadline(): number | null {
    return call(11, () => get.option(get.u64), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * The store's revision when this agent was loaded or last committed. If the store is at any
   * other, another process has written to it. It is 0 with no store.
   */
  revision(): number {
    return call(12, get.u64, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Returns the output of an agent that has no store, in place of a commit. Its events count as
   * handled.
   */
  flush(): types.Output {
    return call(13, codec.getOutput, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * The first half of a commit: returns the batch of changes to write, or none if nothing has
   * happened. Write it, then call `confirm`. Until you do, this returns the same batch, and the
   * changes of further calls go into the next one.
   */
  prepare(): types.Batch | null {
    return call(14, () => get.option(codec.getBatch), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * The second half of a commit: tells the agent that the batch with this revision is stored,
   * and returns its output. If another process wrote to the store first, do not confirm: drop
   * this agent and load it again.
   */
  confirm(revision: number): types.Output {
    return call(15, codec.getOutput, () => {
      put.handle(this, "this", Agent);
      put.u64(revision, "revision");
    });
  }

  /**
   * Marks an event as handled, so that a later load does not report it again. This takes effect
   * with the next commit. Doing so twice is harmless.
   */
  markHandled(id: number): void {
    call(16, get.nothing, () => {
      put.handle(this, "this", Agent);
      put.u64(id, "id");
    });
  }

  /**
   * Makes a pairing code for the person to read out. It lasts 15 minutes and can be tried once.
   * Give the `channel` number if the relay hands them out; otherwise it is a random number up to
   * 999.
   */
  offerCode(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    channel?: number | null | undefined;
  }): types.PairingCode {
    return call(17, get.string, () => {
      const given = put.options(options, ["now", "channel"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.option(given[1], "channel", put.u32);
    });
  }

  /** Starts pairing with whoever read out `code`. */
  enterCode(code: types.PairingCode | Untrusted, options?: types.Proposal & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(18, get.nothing, () => {
      const given = put.options(options, ["now", "scope", "singleNegotiation", "note"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(code, "code");
      put.update(given[1], "scope", put.string);
      put.update(given[2], "singleNegotiation", put.boolean);
      put.update(given[3], "note", put.string);
    });
  }

  /** Makes a secret link. Whoever follows it still needs the person's approval. */
  createInvite(options?: types.InviteOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Invite {
    return call(19, codec.getInvite, () => {
      const given = put.options(options, ["now", "lifetime", "uses"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.update(given[1], "lifetime", put.u64);
      put.update(given[2], "uses", put.u32);
    });
  }

  /** The invites that still admit someone, the first to expire first. */
  invites(): types.InviteStatus[] {
    return call(20, () => get.list(codec.getInviteStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** Ends an invite at once, and turns away its guests who are not yet approved. */
  revokeInvite(invite: types.InviteId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(21, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(invite, "invite");
    });
  }

  /**
   * This agent's card: a public link by which strangers can ask to pair. It works only while the
   * policy has `accept_requests`.
   */
  card(): string {
    return call(22, get.string, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Makes a new card. The old one stops working, and its guests who are not yet approved are
   * turned away.
   */
  replaceCard(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string {
    return call(23, get.string, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /** Starts pairing with the owner of the invite or card that is somewhere in `link`. */
  followLink(link: string | Untrusted, options?: types.Proposal & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(24, get.nothing, () => {
      const given = put.options(options, ["now", "scope", "singleNegotiation", "note"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(link, "link");
      put.update(given[1], "scope", put.string);
      put.update(given[2], "singleNegotiation", put.boolean);
      put.update(given[3], "note", put.string);
    });
  }

  /**
   * Starts pairing by whatever the person typed or pasted: a code, an invite or a card. Give the
   * `relay` at which a code was made, if it is not this agent's. A driver then calls it there.
   */
  join(text: string | Untrusted, options?: types.Proposal & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    relay?: string | null | undefined;
  }): types.PairingId {
    return call(25, get.id, () => {
      const given = put.options(options, ["now", "relay", "scope", "singleNegotiation", "note"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(text, "text");
      put.option(given[1], "relay", put.string);
      put.update(given[2], "scope", put.string);
      put.update(given[3], "singleNegotiation", put.boolean);
      put.update(given[4], "note", put.string);
    });
  }

  /** The codes, invites and pairings that wait for someone. */
  pairings(): types.PairingStatus[] {
    return call(26, () => get.list(codec.getPairingStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * The new contact, or none while the pairing waits. One that failed refuses with the reason.
   * The last 64 outcomes are kept.
   */
  pairingOutcome(pairing: types.PairingId): types.RootId | null {
    return call(27, () => get.option(get.id), () => {
      put.handle(this, "this", Agent);
      put.string(pairing, "pairing");
    });
  }

  /** Ends a pairing, with its code or invite. One that has ended is left as it is. */
  cancelPairing(pairing: types.PairingId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(28, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(pairing, "pairing");
    });
  }

  /**
   * Approves a prompt, with the code that the person typed or their signature. A
   * wrong code uses up one of five tries, so commit after a failure too. If the prompt was for a
   * version that has since been revised, the error is `stale_version`, and it says what changed.
   * Approving again with the same proof succeeds and changes nothing.
   */
  approve(item: types.ItemId, proof: types.Proof, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(32, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(item, "item");
      codec.putProof(proof, "proof");
    });
  }

  /**
   * Declines a prompt. It needs no code or signature, because declining can only remove
   * authority. Declining again succeeds and changes nothing.
   */
  decline(item: types.ItemId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(33, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(item, "item");
    });
  }

  /**
   * Gives a fresh prompt for anything that waits, with a new code that replaces the old one. Use
   * it after a restart, or a renewal if the person signs. The count of wrong tries stays.
   */
  reissuePrompt(item: types.ItemId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(34, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(item, "item");
    });
  }

  /** What waits for the person, in the order asked. A model may see this list. */
  pendingItems(): types.PendingItem[] {
    return call(35, () => get.list(codec.getPendingItem), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** What waits for the person, in the order asked, each with its text. It issues no code. */
  questions(): types.OpenQuestion[] {
    return call(36, () => get.list(codec.getOpenQuestion), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** The policy in force. */
  policy(): types.Policy {
    return call(37, codec.getPolicy, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Sets the policy. Anything that `policy` makes stricter takes effect at once. If it also
   * loosens something, the person is asked to approve the whole policy, and this returns that
   * prompt's item.
   */
  setPolicy(options?: types.PolicyInput & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId | null {
    return call(38, () => get.option(get.id), () => {
      const given = put.options(options, ["now", "rootOnly", "autoAcceptMoves", "acceptRequests", "guestBudget"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.update(given[1], "rootOnly", put.boolean);
      put.update(given[2], "autoAcceptMoves", put.boolean);
      put.update(given[3], "acceptRequests", put.boolean);
      put.update(given[4], "guestBudget", codec.putBudget);
    });
  }

  /**
   * Says that these codes and invites are for a device of this person's, and cancels any others
   * named before. Whoever uses one is put to the person as an approver, which only the root can accept.
   * From then on the agent sends that device each question and takes its answers, and its policy
   * has `root_only`, so that nothing on this machine can approve.
   */
  expectApprover(pairings: readonly types.PairingId[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(43, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.list(pairings, "pairings", put.string);
    });
  }

  /** This person's approvers, in the order linked. */
  approvers(): types.ApproverStatus[] {
    return call(44, () => get.list(codec.getApproverStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Refuses an approver from now on, and ends its link. Returns the item that asks the root to
   * sign that, after which contacts refuse it too.
   */
  removeApprover(id: types.Digest, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(45, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
    });
  }

  /**
   * What shows the keys that this agent knows to be retired: its person's and its contacts' signed
   * lists of approvers, and then the commitments of contacts who have recovered. Give them to a
   * verifier, which then refuses what such a key signed, until it is confirmed.
   */
  retirements(): string[] {
    return call(46, () => get.list(get.string), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** Whether the person declined an item that has lately closed, here or on a device. */
  wasDeclined(item: types.ItemId): boolean {
    return call(47, get.boolean, () => {
      put.handle(this, "this", Agent);
      put.string(item, "item");
    });
  }

  /** Whether an item waits, and a linked approver can approve it, so that the root is not needed. */
  awaitsApprover(item: types.ItemId): boolean {
    return call(48, get.boolean, () => {
      put.handle(this, "this", Agent);
      put.string(item, "item");
    });
  }

  /**
   * On a device: asks to become an approver with `key`, by the code or invite that the person's
   * agent made for that. It is otherwise as `join`. Approve this side's prompt with the device's
   * own throwaway root.
   */
  linkAsApprover(text: string | Untrusted, key: types.ApproverKeyInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    relay?: string | null | undefined;
  }): types.PairingId {
    return call(49, get.id, () => {
      const given = put.options(options, ["now", "relay"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(text, "text");
      put.option(given[1], "relay", put.string);
      codec.putApproverKey(key, "key");
    });
  }

  /** On a device: the people for whom it approves, or did. */
  approverLinks(): types.ApproverLink[] {
    return call(50, () => get.list(codec.getApproverLink), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** On a device: what waits for an answer, in the order asked. Never show it to a model. */
  approverQuestions(): types.ApproverQuestion[] {
    return call(51, () => get.list(codec.getApproverQuestion), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** On a device: approves a question with the approver's `signature`, or with none declines it. */
  answerQuestion(person: types.RootId, item: types.ItemId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    signature?: Uint8Array | null | undefined;
  }): void {
    call(52, get.nothing, () => {
      const given = put.options(options, ["now", "signature"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(person, "person");
      put.string(item, "item");
      put.option(given[1], "signature", put.bytes);
    });
  }

  /**
   * Sends up to 1 MiB. It arrives exactly once and in order, or is reported as undelivered.
   * With 1,024 messages or 16 MiB unacknowledged, this refuses with `outbox_full`.
   */
  send(peer: types.RootId, body: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.MessageId {
    return call(53, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.bytes(body, "body");
    });
  }

  /** As `send`, with a chosen id or in a thread. */
  sendWith(peer: types.RootId, body: Uint8Array, options?: types.SendOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.MessageId {
    return call(54, get.id, () => {
      const given = put.options(options, ["now", "id", "thread"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.bytes(body, "body");
      put.update(given[1], "id", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "thread", (value, name) => put.option(value, name, put.string));
    });
  }

  /**
   * Sends a contact the key to a finished artifact. Your program transfers the encrypted bytes
   * separately, such as through the relay.
   */
  sendArtifact(peer: types.RootId, writer: ArtifactWriter, options?: types.SendOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.MessageId {
    return call(55, get.id, () => {
      const given = put.options(options, ["now", "id", "thread"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.handle(writer, "writer", ArtifactWriter);
      put.update(given[1], "id", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "thread", (value, name) => put.option(value, name, put.string));
    });
  }

  /** A reader for the sealed bytes of an artifact that this agent was sent. */
  openArtifact(artifact: types.Artifact): ArtifactReader {
    return adopt(ArtifactReader, call(56, get.slot, () => {
      put.handle(this, "this", Agent);
      codec.putArtifact(artifact, "artifact");
    }));
  }

  /** Closes a thread for both sides. Closing it again does nothing. */
  closeThread(peer: types.RootId, thread: types.ThreadId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(57, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(thread, "thread");
    });
  }

  /**
   * Everyone that this agent is, or was, paired with, in the order first met. Someone who
   * has recovered is listed under their latest root alone.
   */
  contacts(): types.Contact[] {
    return call(60, () => get.list(codec.getContact), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** One of its contacts. */
  contact(peer: types.RootId): types.Contact {
    return call(61, codec.getContact, () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
    });
  }

  /**
   * The contact with a live bond whom a person means by `typed`: a name in any case or spacing,
   * an identity, or its last eight characters as in `Bob#Xw3kP9qa`. Anyone can choose any name,
   * so two that fit are `ambiguous_contact`.
   */
  findContact(typed: string | Untrusted): types.Contact | null {
    return call(62, () => get.option(codec.getContact), () => {
      put.handle(this, "this", Agent);
      put.string(typed, "typed");
    });
  }

  /**
   * Asks the person whether to call a contact `name`, of 1 to 64 characters. Prompts then use it
   * in place of the name that the contact claims, and `find_contact` prefers it.
   */
  nameContact(peer: types.RootId, name: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(63, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(name, "name");
    });
  }

  /** The name that the person gave a contact, if they did. */
  givenName(peer: types.RootId): string | null {
    return call(64, () => get.option(get.string), () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
    });
  }

  /**
   * The newest leaf certificate known for a contact. Check the chain that they present over TLS
   * against it.
   */
  pin(peer: types.RootId): types.Pin {
    return call(65, codec.getPin, () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
    });
  }

  /**
   * Ends a bond at once and for good: erases its keys, revokes the grants given in it, and
   * withdraws from what is not yet agreed. Agreements stand, and signed evidence and the pin are
   * kept. Revoking again does no harm.
   */
  revoke(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(66, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /**
   * Revokes any bond with `peer`, and ignores them from now on. They are not told, unless their
   * agent would go on relying on an approval, a grant or a task that this ends.
   */
  block(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(67, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /**
   * Asks the person whether to unblock `peer`. Unblocking does not restore the bond, so pair
   * again afterwards.
   */
  unblock(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(68, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /** Everyone who is blocked, in the order of their ids. */
  blocked(): types.RootId[] {
    return call(69, () => get.list(get.id), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Sets what a contact may send. Anything that `permissions` takes away is taken away at once.
   * If it also allows something new, the person is asked to approve the whole setting, and this
   * returns that prompt's item. Taking `tasks` away ends every grant and task with that contact.
   */
  setPermissions(peer: types.RootId, options?: types.PermissionsInput & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId | null {
    return call(70, () => get.option(get.id), () => {
      const given = put.options(options, ["now", "messages", "artifacts", "agreements", "tasks", "budget"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.update(given[1], "messages", put.boolean);
      put.update(given[2], "artifacts", put.boolean);
      put.update(given[3], "agreements", put.boolean);
      put.update(given[4], "tasks", put.boolean);
      put.update(given[5], "budget", (value, name) => put.option(value, name, codec.putBudget));
    });
  }

  /** Asks the person again about a contact's new address, as after they declined it. */
  reviewMove(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(71, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /**
   * Switches to a newer leaf certificate and its fresh key, at the same address or another, and
   * tells every contact. Questions go on waiting, and so do pairings unless the address is new.
   */
  renew(chain: types.Chain | Untrusted, key: types.SigningKey, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(72, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(chain, "chain");
      put.secret(key, "key");
    });
  }

  /**
   * Exports only the contacts, blocks and policy, to pass to `from_book` on a new host. An agent that
   * has a store moves with `export_handover`, which leaves nothing behind. The book holds no key
   * that signs or reads a message, but it names every contact, so keep it private.
   */
  exportBook(): Uint8Array<ArrayBuffer> {
    return call(73, get.bytes, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Makes the token that admits contacts' packets to this agent's mailbox, and starts sending it
   * to them. Returns its hash, for the relay. Calling this again returns the current token's
   * hash. A poll calls it for you.
   */
  openMailbox(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Digest {
    return call(77, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /**
   * Gives the agent its root's commitment to a recovery phrase, in place of any other. It shows
   * that to every contact, at its next `tick` and in each later pairing.
   */
  addCommitment(commitment: types.Commitment | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(87, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(commitment, "commitment");
    });
  }

  /**
   * What is known of the recovery phrase of a contact, or of this agent's own person. It is none
   * if they have shown none.
   */
  recovery(root: types.RootId): types.RecoveryStatus | null {
    return call(88, () => get.option(codec.getRecoveryStatus), () => {
      put.handle(this, "this", Agent);
      put.string(root, "root");
    });
  }

  /**
   * The HTTP request for an errand. Commit, send it once, and pass the response to
   * `read_relay_answer`.
   *
   * A peer chooses where its packets go, so follow no redirect, and dial only public addresses.
   */
  relayRequest(errand: types.Errand, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.HttpRequest {
    return call(90, codec.getHttpRequest, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      codec.putErrand(errand, "errand");
    });
  }

  /** Answers `version` of a negotiation. It does nothing if the negotiation has moved on since. */
  makeMove(negotiation: types.NegotiationId, version: number, answer: types.NegotiationMove, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(123, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(negotiation, "negotiation");
      put.u64(version, "version");
      codec.putNegotiationMove(answer, "answer");
    });
  }

  /**
   * The record once everyone has approved, or nothing while they still may. If they never will,
   * the error says why. A contested agreement stands, so it gives its record too.
   */
  agreementOutcome(context: string | Untrusted): string | null {
    return call(124, () => get.option(get.string), () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }

  /**
   * The context of its agreement once both people have approved, or nothing while it goes on. If
   * it closed, the error says why.
   */
  negotiationOutcome(negotiation: types.NegotiationId): string | null {
    return call(125, () => get.option(get.string), () => {
      put.handle(this, "this", Agent);
      put.string(negotiation, "negotiation");
    });
  }

  /**
   * The files that the receipt of a task of this agent's lists, as its worker sent them. One that
   * was not sent, or has expired, is `unknown_file`.
   */
  taskFiles(id: types.TaskId): types.FileStatus[] {
    return call(126, () => get.list(codec.getFileStatus), () => {
      put.handle(this, "this", Agent);
      put.string(id, "id");
    });
  }

  /**
   * Takes up a part of the protocol that its `Options` left out, such as `task/1`. Each bond gains
   * it at the handshake that this starts, if the contact has it too.
   */
  addProfile(profile: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(127, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(profile, "profile");
    });
  }

  /**
   * The parts that a move carries: those of the files that are being sent, up to 500 MB of whole
   * files. In a handover's luggage, each has its hash in hex as its key.
   */
  partsToCarry(): types.FilePart[] {
    return call(128, () => get.list(codec.getFilePart), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** Refuses a take-over into the home that holds this agent, with the advice that fits it. */
  refuseTakeOver(): void {
    call(129, get.nothing, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * The records, contracts, receipts and audit log, for anyone to verify. Take an
   * `audit_checkpoint`, and have the person confirm it. Then call this with no records, and again
   * with each page of the store under `log/`. The log ends at that checkpoint.
   */
  exportEvidence(checkpoint: string | Untrusted, page: readonly types.Record[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.EvidenceFile[] {
    return call(130, () => get.list(codec.getEvidenceFile), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(checkpoint, "checkpoint");
      put.list(page, "page", codec.putRecord);
    });
  }

  /** Offers a finished file under `name`, in its turn among messages. Its parts travel apart. */
  sendFile(peer: types.RootId, writer: FileWriter, name: string | Untrusted, options?: types.FileOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.MessageId {
    return call(138, get.id, () => {
      const given = put.options(options, ["now", "thread", "attachment"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.handle(writer, "writer", FileWriter);
      put.string(name, "name");
      put.update(given[1], "thread", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "attachment", put.boolean);
    });
  }

  /** The files that it sent or was sent, until they expire. */
  files(): types.FileStatus[] {
    return call(139, () => get.list(codec.getFileStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** A file that it sent to `peer`. */
  sentFile(peer: types.RootId, id: types.MessageId): types.FileStatus {
    return call(140, codec.getFileStatus, () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
      put.string(id, "id");
    });
  }

  /** A reader for the parts of a file that `peer` sent. */
  openFile(peer: types.RootId, id: types.MessageId): FileReader {
    return adopt(FileReader, call(141, get.slot, () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
      put.string(id, "id");
    }));
  }

  /**
   * Tells the sender of a file that this side has its parts before `next`, and wants the rest.
   * A `next` of 2³² − 1 says that the file is stored, so that the sender can drop its copy.
   */
  wantFile(peer: types.RootId, id: types.MessageId, next: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(142, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(id, "id");
      put.u32(next, "next");
    });
  }

  /** Drops a file that it sent or was sent, which then cannot be fetched. Twice is harmless. */
  forgetFile(peer: types.RootId, id: types.MessageId, outgoing: boolean): void {
    call(143, get.nothing, () => {
      put.handle(this, "this", Agent);
      put.string(peer, "peer");
      put.string(id, "id");
      put.boolean(outgoing, "outgoing");
    });
  }

  /**
   * Asks this person and 1 to 63 `peers` to approve `content`. Returns the agreement's id, which
   * is called its context. A peer who is not this agent's contact gets the proposal through
   * another peer who is.
   */
  propose(peers: readonly types.RootId[], content: types.Json | Untrusted, options?: types.AgreementOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string {
    return call(152, get.string, () => {
      const given = put.options(options, ["now", "kind", "rootRequired", "least"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.list(peers, "peers", put.string);
      put.string(content, "content");
      put.update(given[1], "kind", put.string);
      put.update(given[2], "rootRequired", put.boolean);
      put.update(given[3], "least", codec.putStrength);
    });
  }

  /**
   * Proposes a new version, which everyone must approve anew, and gives its number. A version that
   * was agreed stands until they have.
   */
  revise(context: string | Untrusted, content: types.Json | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): number {
    return call(153, get.u64, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(context, "context");
      put.string(content, "content");
    });
  }

  /**
   * Withdraws from the current version for good, and every agent stops acting on it. If the person
   * signed their approval, they are asked to sign the withdrawal too. Until they do, what
   * was agreed is only contested. If they agreed by code, nothing changes until they approve.
   */
  withdraw(context: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(154, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(context, "context");
    });
  }

  /** Like `withdraw`, for an agreed version that a revision has not yet replaced. */
  withdrawVersion(context: string | Untrusted, version: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(155, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(context, "context");
      put.u64(version, "version");
    });
  }

  /** Like `withdraw`, but also from an agreed version that a revision has not yet replaced. */
  leaveAgreement(context: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(156, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(context, "context");
    });
  }

  /**
   * The version that everyone approved and that still stands, contested or not. While a revision
   * waits, or if it was declined, this is an earlier one than the current.
   */
  agreedVersion(context: string | Untrusted): number | null {
    return call(157, () => get.option(get.u64), () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }

  /** Asks the person again about the current version. A prompt that still waits is issued again. */
  reviewAgreement(context: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(158, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(context, "context");
    });
  }

  /** Where an agreement stands. */
  agreement(context: string | Untrusted): types.AgreementStatus {
    return call(159, codec.getAgreementStatus, () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }

  /**
   * Every agreement that began with `propose`, here or at a peer, in the order of the contexts.
   * Those in the archive are left out unless they are opened.
   */
  agreements(): types.AgreementStatus[] {
    return call(160, () => get.list(codec.getAgreementStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** The content of the current version, as canonical JSON. */
  agreementContent(context: string | Untrusted): Untrusted {
    return call(161, codec.getUntrusted, () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }

  /**
   * The record of a version that everyone approved, by default the current one. It carries the
   * people's names, a negotiation's brief and the withdrawals known so far, so the file alone
   * shows who agreed to what, and whether it stood when it was exported.
   */
  exportRecord(context: string | Untrusted, options?: {
    version?: number | null | undefined;
  }): string {
    return call(162, get.string, () => {
      const given = put.options(options, ["version"]);
      put.handle(this, "this", Agent);
      put.string(context, "context");
      put.option(given[0], "version", put.u64);
    });
  }

  /**
   * For `consent_standing`: the signed withdrawals that this agent knows in a context, and the
   * approvals that replaced an agreed version.
   */
  exportWithdrawals(context: string | Untrusted): string[] {
    return call(163, () => get.list(get.string), () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }

  /** Asks this person, and then the peer's, to let their agents negotiate within `brief`. */
  openNegotiation(peer: types.RootId, brief: types.BriefInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.NegotiationId {
    return call(165, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      codec.putBrief(brief, "brief");
    });
  }

  /**
   * Makes a proposal, and returns its version. It uses one of the negotiation's turns, and voids
   * any approval of an earlier proposal.
   */
  makeProposal(negotiation: types.NegotiationId, content: types.Json | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): number {
    return call(166, get.u64, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(negotiation, "negotiation");
      put.string(content, "content");
    });
  }

  /**
   * Accepts the peer's proposal, so that both people are asked to approve it. If `version` is
   * not the latest, the error is `stale_version`, and it says what changed.
   */
  acceptProposal(negotiation: types.NegotiationId, version: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(167, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(negotiation, "negotiation");
      put.u64(version, "version");
    });
  }

  /** Asks this person, and then the peer's, for more `turns` in all or a later `deadline`. */
  raiseBudget(negotiation: types.NegotiationId, turns: number, deadline: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(168, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(negotiation, "negotiation");
      put.u32(turns, "turns");
      put.u64(deadline, "deadline");
    });
  }

  /** Ends a negotiation with no agreement, and withdraws any approval given in it. */
  closeNegotiation(negotiation: types.NegotiationId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(169, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(negotiation, "negotiation");
    });
  }

  /**
   * Where a negotiation stands. A deadline that has passed shows only after a call that is given
   * the time, such as `tick`.
   */
  negotiation(negotiation: types.NegotiationId): types.NegotiationStatus {
    return call(170, codec.getNegotiationStatus, () => {
      put.handle(this, "this", Agent);
      put.string(negotiation, "negotiation");
    });
  }

  /** The ids of all negotiations, in order, but those in the archive that are not opened. */
  negotiations(): types.NegotiationId[] {
    return call(171, () => get.list(get.id), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Whether to ask the person for a confirmation: a leaf has been replaced, and since then their
   * root has not confirmed all that their hosts signed. Check it after each renewal or move, and
   * at each start, since the person may have been away.
   */
  confirmationDue(): boolean {
    return call(230, get.boolean, () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Makes a confirmation due although no leaf has been replaced, if anything is unconfirmed. Call
   * it when the person asks to confirm, so that `awaited_archive` names what the request needs.
   */
  beginConfirmation(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(231, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /**
   * The wallet request that confirms this person's host-asserted approvals, contracts, receipts
   * and checkpoints, so that they verify after the leaf that signed them has ended. It is none
   * if all are confirmed. Ask again after each `add_confirmation`, since one request lists only
   * so many.
   */
  confirmationRequest(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string | null {
    return call(232, () => get.option(get.string), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /**
   * The same request as a prompt, for a host that puts every question to its person in one way.
   * It waits nowhere, so its `item` is zeros: give the signature to `add_confirmation`.
   */
  confirmationPrompt(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Prompt | null {
    return call(233, () => get.option(codec.getPrompt), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /**
   * Takes the root's signature of a request for a confirmation, whoever made the request. Each
   * contact is sent the proofs that concern them, and both agents then export them with the
   * evidence.
   */
  addConfirmation(request: string | Untrusted, signature: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(234, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(request, "request");
      put.signature(signature, "signature");
    });
  }

  /**
   * Adds the proofs that this agent holds to documents that were saved earlier: consent records,
   * contracts, receipts with their contracts, and checkpoints.
   */
  withProofs(documents: readonly string[]): string[] {
    return call(235, () => get.list(get.string), () => {
      put.handle(this, "this", Agent);
      put.list(documents, "documents", put.string);
    });
  }

  /**
   * Decrypts the store's `log/` records, which are the audit log, into JSON Lines. Their keys
   * sort in the log's order, so a long log can be exported a page at a time. Other records are
   * skipped.
   */
  exportAudit(records: readonly types.Record[]): string {
    return call(236, get.string, () => {
      put.handle(this, "this", Agent);
      put.list(records, "records", codec.putRecord);
    });
  }

  /**
   * Signs the audit log's length and last hash, without which a verifier refuses the log. The
   * next commit notes the checkpoint, so that the person's next confirmation covers it.
   */
  auditCheckpoint(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string {
    return call(237, get.string, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /**
   * Asks the person to approve a grant, which is a signed permission to act in their name. Once
   * they do, `GrantChanged` reports its text. If its holder is a contact, the agent sends it to
   * them.
   */
  issueGrant(options?: types.GrantOffer & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.GrantId {
    return call(253, get.id, () => {
      const given = put.options(options, ["now", "holder", "scope", "lifetime", "refreshableFor", "passes"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.update(given[1], "holder", codec.putGrantHolder);
      put.update(given[2], "scope", codec.putGrantScope);
      put.update(given[3], "lifetime", put.u64);
      put.update(given[4], "refreshableFor", put.u64);
      put.update(given[5], "passes", put.u64);
    });
  }

  /**
   * Replaces `current`, the grant's text, with one that expires later. No approval is needed,
   * and the old text stops working.
   *
   * If this agent holds the grant, it asks the issuer for the new text. Either way,
   * `GrantChanged` reports it. A text can be refreshed once; a second try fails with
   * `grant_replaced`. A grant that is over has no text, and the error then says why it ended.
   */
  refreshGrant(id: types.GrantId, current: string | Untrusted | null, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(254, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
      put.string(current ?? "", "current");
    });
  }

  /**
   * Passes part of a grant that this agent holds on to another key, and logs that. It is
   * `grant_too_deep` unless the grant's `passes` allow it.
   */
  attenuateGrant(grant: string | Untrusted, holder: types.PublicKey, options?: types.Narrowing & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string {
    return call(255, get.string, () => {
      const given = put.options(options, ["now", "capabilities", "resources", "budget", "uses", "lifetime"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(grant, "grant");
      put.string(holder, "holder");
      put.update(given[1], "capabilities", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
      put.update(given[2], "resources", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
      put.update(given[3], "budget", codec.putAmounts);
      put.update(given[4], "uses", (value, name) => put.option(value, name, put.u64));
      put.update(given[5], "lifetime", (value, name) => put.option(value, name, put.u64));
    });
  }

  /**
   * Revokes a grant that this agent issued or holds, and every narrower grant that was made from
   * it. Its running tasks must stop, and what was approved under it but not yet agreed is withdrawn.
   */
  revokeGrant(id: types.GrantId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(256, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
    });
  }

  /**
   * Revokes `attenuated`, a narrower grant made from one that this agent issued or holds, and
   * any that were made from it in turn. The original keeps working.
   */
  revokeAttenuated(attenuated: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(257, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(attenuated, "attenuated");
    });
  }

  /** A grant that this agent issued or holds. */
  grant(id: types.GrantId): types.GrantStatus {
    return call(258, codec.getGrantStatus, () => {
      put.handle(this, "this", Agent);
      put.string(id, "id");
    });
  }

  /** Every grant that this agent issued or holds. */
  grants(): types.GrantStatus[] {
    return call(259, () => get.list(codec.getGrantStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Limits this agent to what one grant allows, until the person lifts the limit. The agent must
   * have issued that grant to itself.
   *
   * It can then take part in consent only while the grant is live and allows `approve` on the
   * resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
   */
  actUnderGrant(id: types.GrantId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(260, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
    });
  }

  /** Asks the person to lift the limit that `act_under_grant` set. */
  leaveGrant(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(261, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
    });
  }

  /** The grant that this agent acts under, if any. */
  actingUnder(): types.GrantId | null {
    return call(262, () => get.option(get.id), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Signs an HTTP request with this agent's leaf key, and returns it with that proof in its
   * headers, and with `grant` if one is given.
   */
  proveRequest(options?: types.HttpRequestInput & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    grant?: string | null | undefined;
  }): types.HttpRequest {
    return call(263, codec.getHttpRequest, () => {
      const given = put.options(options, ["now", "grant", "method", "url", "headers", "body"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.option(given[1], "grant", put.string);
      put.update(given[2], "method", put.string);
      put.update(given[3], "url", put.string);
      put.update(given[4], "headers", (value, name) => put.list(value, name, codec.putHttpHeader));
      put.update(given[5], "body", put.bytes);
    });
  }

  /**
   * Decides whether a request under one of this agent's grants may use `capability` on
   * `resource`, spends its proof and counts the use.
   *
   * Act only on the event `RequestAdmitted` with this id. It follows the commit, so a request
   * is admitted once across restarts and replicas.
   */
  admitRequest(request: types.HttpRequestInput, capability: string | Untrusted, resource: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ProofId {
    return call(264, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      codec.putHttpRequest(request, "request");
      put.string(capability, "capability");
      put.string(resource, "resource");
    });
  }

  /**
   * Signs this agent's key set and revocation list, which verifiers may rely on for `max_age`,
   * or for five minutes. Commit before serving them.
   */
  publishGrants(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** In milliseconds. */
    maxAge?: number | null | undefined;
  }): types.Publication {
    return call(265, codec.getPublication, () => {
      const given = put.options(options, ["now", "maxAge"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.option(given[1], "maxAge", put.u64);
    });
  }

  /**
   * Signs grants with a new key from now on. Grants signed with earlier keys still verify for
   * `overlap`. With an hour, each lasts until it expires; with zero, none works until it is
   * refreshed.
   */
  rotateGrantKey(overlap: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(266, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.u64(overlap, "overlap");
    });
  }

  /**
   * Lets contacts with the `tasks` permission ask the person for a grant for this kind of work.
   * It replaces an earlier offer of the capability, and is stored until it is withdrawn.
   */
  offerTasks(options?: types.TaskOfferInput & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(276, get.nothing, () => {
      const given = put.options(options, ["now", "capability", "isolation", "budget", "uses", "refreshableFor"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.update(given[1], "capability", put.string);
      put.update(given[2], "isolation", codec.putIsolation);
      put.update(given[3], "budget", codec.putAmounts);
      put.update(given[4], "uses", (value, name) => put.option(value, name, put.u64));
      put.update(given[5], "refreshableFor", put.u64);
    });
  }

  /** Ends an offer. No task of that capability starts until it is offered again. */
  withdrawTaskOffer(capability: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(277, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(capability, "capability");
    });
  }

  /** What this agent offers, oldest first. */
  taskOffers(): types.TaskOffer[] {
    return call(278, () => get.list(codec.getTaskOffer), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Asks `worker` to do one piece of work. The agent then goes on by itself, across restarts: it
   * gets or refreshes a grant, requests the task, and confirms it once it is approved.
   *
   * `task_output` says when it has ended, and how.
   */
  delegate(worker: types.RootId, capability: string | Untrusted, input: types.Json | Untrusted, options?: types.TaskOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.TaskId {
    return call(279, get.id, () => {
      const given = put.options(options, ["now", "id", "resources", "upstreams", "budget", "isolation", "deadline"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(worker, "worker");
      put.string(capability, "capability");
      put.string(input, "input");
      put.update(given[1], "id", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "resources", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "upstreams", (value, name) => put.list(value, name, put.string));
      put.update(given[4], "budget", codec.putAmounts);
      put.update(given[5], "isolation", codec.putIsolation);
      put.update(given[6], "deadline", (value, name) => put.option(value, name, put.u64));
    });
  }

  /**
   * Ends a task that started here, and sends its value and its signed receipt. Unlike
   * `finish_task`, it fills in the usage and the isolation that you leave out.
   */
  completeTask(requester: types.RootId, id: types.TaskId, options?: types.TaskCompletion & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(280, get.nothing, () => {
      const given = put.options(options, ["now", "outcome", "value", "artifacts", "usage", "isolation"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      put.update(given[1], "outcome", codec.putTaskOutcome);
      put.update(given[2], "value", (value, name) => put.option(value, name, put.string));
      put.update(given[3], "artifacts", (value, name) => put.list(value, name, codec.putTaskArtifact));
      put.update(given[4], "usage", codec.putAmounts);
      put.update(given[5], "isolation", (value, name) => put.option(value, name, codec.putIsolation));
    });
  }

  /**
   * Gives a failed receipt to each task of `capability` that started here and is not
   * `still_running`, and names them. Call it when your program starts: a crash loses the work.
   * A task from before a restore or a move gets no receipt, and ends as unknown.
   */
  failLostTasks(capability: string | Untrusted, stillRunning: readonly types.TaskName[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.TaskName[] {
    return call(281, () => get.list(codec.getTaskName), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(capability, "capability");
      put.list(stillRunning, "stillRunning", codec.putTaskName);
    });
  }

  /**
   * What a task made, or nothing while it has not ended. If it ended without success, the error
   * says why.
   */
  taskOutput(requester: types.RootId, id: types.TaskId): types.TaskOutput | null {
    return call(282, () => get.option(codec.getTaskOutput), () => {
      put.handle(this, "this", Agent);
      put.string(requester, "requester");
      put.string(id, "id");
    });
  }

  /** The value that a task's receipt binds, as canonical JSON. A failed task may have one too. */
  taskValue(requester: types.RootId, id: types.TaskId): Untrusted | null {
    return call(283, () => get.option(codec.getUntrusted), () => {
      put.handle(this, "this", Agent);
      put.string(requester, "requester");
      put.string(id, "id");
    });
  }

  /**
   * Asks `worker` for a task under a `grant` from them, or revises one that is not confirmed.
   *
   * Repeating the call does not make a second task. `TaskChanged` reports each step.
   */
  requestTask(worker: types.RootId, grant: string | Untrusted, terms: types.TaskTermsInput, input: types.Json | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(284, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(worker, "worker");
      put.string(grant, "grant");
      codec.putTaskTerms(terms, "terms");
      put.string(input, "input");
    });
  }

  /**
   * Tells the worker to start `revision` of a ready task, under a `grant` that is live now.
   *
   * The task's state is `Unknown` until the worker answers. Confirming twice never starts it
   * twice. If only this person's approval is missing, the confirmation waits for it.
   */
  confirmTask(id: types.TaskId, revision: number, grant: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(285, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
      put.u64(revision, "revision");
      put.string(grant, "grant");
    });
  }

  /** Asks the worker for a task's current state. `TaskChanged` follows if it has changed. */
  readBackTask(id: types.TaskId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(286, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(id, "id");
    });
  }

  /** Tells the requester what a task has used in all so far. Over its budget, it must stop. */
  reportUsage(requester: types.RootId, id: types.TaskId, options?: types.AmountsInput & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(287, get.nothing, () => {
      const given = put.options(options, ["now", "tokens", "cost", "durationMs"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      put.update(given[1], "tokens", (value, name) => put.option(value, name, put.u64));
      put.update(given[2], "cost", (value, name) => put.option(value, name, put.u64));
      put.update(given[3], "durationMs", (value, name) => put.option(value, name, put.u64));
    });
  }

  /**
   * Ends a task that started here, signs its receipt and sends it. Its credential handles stop
   * working.
   */
  finishTask(requester: types.RootId, id: types.TaskId, result: types.TaskResultInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(288, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      codec.putTaskResult(result, "result");
    });
  }

  /** Calls a task off, from either side. One that has started must stop, and still gets a receipt. */
  cancelTask(requester: types.RootId, id: types.TaskId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(289, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
    });
  }

  /**
   * A task that this agent requested or was asked to do. One that is in the archive is
   * `archived` until `open_archive` is given its record. Any other is `unknown_task`.
   */
  task(requester: types.RootId, id: types.TaskId): types.TaskStatus {
    return call(290, codec.getTaskStatus, () => {
      put.handle(this, "this", Agent);
      put.string(requester, "requester");
      put.string(id, "id");
    });
  }

  /**
   * Every task but those in the archive that are not opened. After a crash, call `finish_task` for each one that is still listed as running
   * but whose work was lost.
   */
  tasks(): types.TaskStatus[] {
    return call(291, () => get.list(codec.getTaskStatus), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Reads the archive, which holds every finished agreement, negotiation and task but the latest
   * 512. Give it some of the store's records under `log/.archive/`; others are skipped. Until
   * the next call, every other call answers for what they hold, and one that changes such a
   * thing takes it out of the archive.
   */
  openArchive(records: readonly types.Record[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ArchivePage {
    return call(292, codec.getArchivePage, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.list(records, "records", codec.putRecord);
    });
  }

  /**
   * The keys of the archive's records that the agent waits for: those that a contact has written
   * about, and those with an approval to confirm. After each commit, pass them to `open_archive`
   * if there are any.
   */
  awaitedArchive(): string[] {
    return call(293, () => get.list(get.string), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Asks the person to delete, for good, every agreement, negotiation and task that has finished
   * by now: those with `peer`, or with everyone. Returns the prompt's item, or none if there is
   * nothing to delete. Their ids are never accepted again, and the audit log stays.
   */
  deleteHistory(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    peer?: types.RootId | null | undefined;
  }): types.ItemId | null {
    return call(294, () => get.option(get.id), () => {
      const given = put.options(options, ["now", "peer"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.option(given[1], "peer", put.string);
    });
  }

  /**
   * Asks the person to let some of a contact's tasks start here without being asked. Once
   * approved, it replaces that contact's earlier permission. It does not speak for the contact's
   * person, who approves each task or gives a requester's permission.
   */
  giveStandingPermission(permission: types.StandingPermissionInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(295, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      codec.putStandingPermission(permission, "permission");
    });
  }

  /** Ends a contact's standing permission. Tasks that have not started then need consent. */
  revokeStandingPermission(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(296, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /** The standing permissions that the person gave, one for each contact at most. */
  standingPermissions(): types.StandingPermission[] {
    return call(297, () => get.list(codec.getStandingPermission), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Asks the person to let this agent order some tasks from a contact without being asked. Once
   * approved, it replaces the earlier one for that contact.
   *
   * It counts where the contact's standing permission covers the task too. If the contact's
   * person is asked instead, both people sign.
   */
  giveRequesterPermission(permission: types.StandingPermissionInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId {
    return call(298, get.id, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      codec.putStandingPermission(permission, "permission");
    });
  }

  /**
   * Ends the requester's permission for a contact. The person is then asked about each task that
   * is not confirmed yet.
   */
  revokeRequesterPermission(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(299, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
    });
  }

  /** The requester's permissions that the person gave, one for each contact at most. */
  requesterPermissions(): types.StandingPermission[] {
    return call(300, () => get.list(codec.getStandingPermission), () => {
      put.handle(this, "this", Agent);
    });
  }

  /** Decides whether `command` may run in `sandbox` for a running task. */
  permitRun(requester: types.RootId, id: types.TaskId, options?: types.RunCommand & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    sandbox?: types.Sandbox | undefined;
  }): types.RunPermit {
    return call(306, codec.getRunPermit, () => {
      const given = put.options(options, ["now", "sandbox", "arguments", "directory", "environment"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      codec.putSandbox(given[1] ?? {}, "sandbox");
      put.update(given[2], "arguments", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "directory", put.string);
      put.update(given[4], "environment", (value, name) => put.list(value, name, codec.putVariable));
    });
  }

  /**
   * Issues a credential handle: a stand-in that the work holds in place of the secret for one of
   * its task's upstream services. It lasts 15 minutes at most, and stops working when the task
   * ends.
   */
  issueHandle(requester: types.RootId, id: types.TaskId, upstream: string | Untrusted, lifetime: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): string {
    return call(307, get.string, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      put.string(upstream, "upstream");
      put.u64(lifetime, "lifetime");
    });
  }

  /**
   * Says which secret, if any, the host's proxy may attach to a task's request for `url`.
   *
   * Work out which task is asking from the connection on which the request came. Never trust the
   * request to say so.
   */
  checkHandle(requester: types.RootId, id: types.TaskId, handle: string | Untrusted, url: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Attachment {
    return call(308, codec.getAttachment, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(requester, "requester");
      put.string(id, "id");
      put.string(handle, "handle");
      put.string(url, "url");
    });
  }

  /**
   * Asks the person to let `peer` call an HTTP service by this name, and gives the prompt's item.
   * A share that is the same as before, or narrower, takes effect at once and gives none. It lasts
   * until `unshare`, the end of the bond, a restore or a move to another host.
   */
  share(peer: types.RootId, service: string | Untrusted, options?: types.ShareOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ItemId | null {
    return call(317, () => get.option(get.id), () => {
      const given = put.options(options, ["now", "address", "methods", "paths"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(service, "service");
      put.update(given[1], "address", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "methods", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "paths", (value, name) => put.list(value, name, put.string));
    });
  }

  /**
   * Stops sharing a service with `peer`, which cuts their open requests, and closes any prompt
   * about it. It needs no person, because it only removes authority. Doing it twice is harmless.
   */
  unshare(peer: types.RootId, service: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(318, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Agent);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(service, "service");
    });
  }

  /** What the person shares, by contact and then by name. */
  shares(): types.Share[] {
    return call(319, () => get.list(codec.getShare), () => {
      put.handle(this, "this", Agent);
    });
  }

  /**
   * Where the last version that everyone approved stands, until a revision replaces it. There is
   * none if that is the current version, or if none was agreed.
   */
  earlierAgreement(context: string | Untrusted): types.AgreementStatus | null {
    return call(331, () => get.option(codec.getAgreementStatus), () => {
      put.handle(this, "this", Agent);
      put.string(context, "context");
    });
  }
}

/**
 * Bytes that a peer chose, which may be meant to mislead a person or a model. It has no `Display`,
 * so that nothing shows it by accident: call `for_person` or `for_model`.
 */
export class Untrusted extends PeerBytes {
  /**
   * The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
   * text is escaped so that it cannot close the tags.
   */
  forModel(): string {
    return call(187, get.string, () => {
      codec.putUntrusted(this, "untrusted");
    });
  }

  /** The text on one line, with invisible characters and invalid UTF-8 written as escapes. */
  forPerson(): string {
    return call(188, get.string, () => {
      codec.putUntrusted(this, "untrusted");
    });
  }
}

/** Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB. */
export class ArtifactWriter extends Handle {
  /**
   * Starts an artifact, with a key made from `seed`. Use a fresh seed each time: two artifacts
   * sealed from one seed reveal each other's content.
   */
  constructor(options?: {
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }) {
    super(call(243, get.slot, () => {
      const given = put.options(options, ["seed"]);
      put.seed(given[0], "seed");
    }));
  }

  /** Takes more content, of any length, and gives the sealed bytes that are ready, if any. */
  push(content: Uint8Array): Uint8Array<ArrayBuffer> {
    return call(244, get.bytes, () => {
      put.handle(this, "this", ArtifactWriter);
      put.bytes(content, "content");
    });
  }

  /** Ends the content and gives the last sealed bytes. */
  finish(): Uint8Array<ArrayBuffer> {
    return call(245, get.bytes, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** How many bytes of content it has taken. */
  progress(): number {
    return call(246, get.u64, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** The finished artifact's name: the SHA-256 hash of all its sealed bytes. */
  hash(): types.Digest {
    return call(247, get.id, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** A reader for the finished artifact. */
  reader(): ArtifactReader {
    return adopt(ArtifactReader, call(248, get.slot, () => {
      put.handle(this, "this", ArtifactWriter);
    }));
  }
}

/**
 * Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
 *
 * What it gives is provisional until `finish` succeeds. After an error, discard
 * the content: every later call fails in the same way.
 */
export class ArtifactReader extends Handle {
  private constructor(slot: Slot) {
    super(slot);
  }

  /** Takes more sealed bytes, of any length, and gives the content that is ready, if any. */
  push(sealed: Uint8Array): Uint8Array<ArrayBuffer> {
    return call(249, get.bytes, () => {
      put.handle(this, "this", ArtifactReader);
      put.bytes(sealed, "sealed");
    });
  }

  /** Checks that the artifact is whole and is the one named, and gives the last of its content. */
  finish(): Uint8Array<ArrayBuffer> {
    return call(250, get.bytes, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }

  /** How far it has come. */
  progress(): types.ArtifactProgress {
    return call(251, codec.getArtifactProgress, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }

  /** The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes. */
  hash(): types.Digest {
    return call(252, get.id, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }
}

/** A root key and its certificate. Whoever loses the key needs a recovery phrase to come back. */
export class Wallet extends Handle {
  /**
   * Commits this root to `phrase`. To recover, make a wallet with a fresh key, and give the
   * present time as `recovered_at`.
   */
  commitment(phrase: types.RecoveryPhrase | Untrusted, options?: {
    /** In milliseconds since 1970. */
    recoveredAt?: number | null | undefined;
  }): types.Commitment {
    return call(86, get.string, () => {
      const given = put.options(options, ["recoveredAt"]);
      put.handle(this, "this", Wallet);
      put.string(phrase, "phrase");
      put.option(given[0], "recoveredAt", put.u64);
    });
  }

  /** The wallet of the person with this root key. The same key is the same person. */
  constructor(key: types.SigningKey, name: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }) {
    super(call(172, get.slot, () => {
      const given = put.options(options, ["now"]);
      put.now(given[0], "now");
      put.secret(key, "key");
      put.string(name, "name");
    }));
  }

  /**
   * The wallet whose root comes from a passkey's PRF output for `passkey_salt`. Each `label`
   * gives another identity.
   *
   * `passkey_salt`: crate::identity::passkey_salt
   */
  static fromPasskey(prf: Uint8Array, label: string | Untrusted, name: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): Wallet {
    return adopt(Wallet, call(173, get.slot, () => {
      const given = put.options(options, ["now"]);
      put.now(given[0], "now");
      put.bytes(prf, "prf");
      put.string(label, "label");
      put.string(name, "name");
    }));
  }

  /** Who this is. */
  root(): types.RootId {
    return call(174, get.id, () => {
      put.handle(this, "this", Wallet);
    });
  }

  /**
   * Issues a leaf certificate, which lets the host with `leaf_key` act for this person at
   * `address`. Give the `previous` chain, if there is one, so that the new certificate replaces
   * it.
   */
  issue(leafKey: types.PublicKey, address: types.Address | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    previous?: types.Chain | null | undefined;
  }): types.Chain {
    return call(175, get.string, () => {
      const given = put.options(options, ["now", "previous"]);
      put.handle(this, "this", Wallet);
      put.now(given[0], "now");
      put.string(leafKey, "leafKey");
      put.string(address, "address");
      put.option(given[1], "previous", put.string);
    });
  }

  /** Signs a request whose `review` the person has agreed to. */
  sign(request: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): Uint8Array<ArrayBuffer> {
    return call(176, get.signature, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Wallet);
      put.now(given[0], "now");
      put.string(request, "request");
    });
  }
}

/** The decisions of one agent's relay client. It outlives each load of the agent. */
export class Driver extends Handle {
  /** A driver for an agent whose address is a mailbox at a relay. */
  constructor(agent: Agent, options?: types.DriverOptions) {
    super(call(92, get.slot, () => {
      const given = put.options(options, ["relay", "keepEvents", "leavePrompts", "sharedStore"]);
      put.handle(agent, "agent", Agent);
      put.update(given[0], "relay", (value, name) => put.option(value, name, put.string));
      put.update(given[1], "keepEvents", put.boolean);
      put.update(given[2], "leavePrompts", put.boolean);
      put.update(given[3], "sharedStore", put.boolean);
    }));
  }

  /**
   * Starts a turn, and says whether to make the application's calls in it. After a start, or a
   * jump of the clock by over a day, it gives false until the relay has told the time or has had
   * five seconds to. It refuses with `clock_skew` while the two clocks are over a day apart: fail
   * the calls with that, and go on with the turn.
   */
  begin(agent: Agent, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): boolean {
    return call(93, get.boolean, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
    });
  }

  /**
   * Gives the agent all that has come since the last turn, and gives the batch to write, if any.
   *
   * If the write fails, load the agent again before you repeat this. Nothing is lost.
   */
  prepare(agent: Agent, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Batch | null {
    return call(94, () => get.option(codec.getBatch), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
    });
  }

  /** Says that the batch is stored, or that there was none, and gives what to do. */
  confirm(agent: Agent, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Agenda {
    return call(95, codec.getAgenda, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
    });
  }

  /**
   * Takes the response to a request, with its `Retry-After` and `Date` headers if it had them.
   * Then take a turn.
   */
  respond(id: number, status: number, body: Uint8Array, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    retryAfter?: string | null | undefined;
    date?: string | null | undefined;
  }): void {
    call(96, get.nothing, () => {
      const given = put.options(options, ["now", "retryAfter", "date"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.u64(id, "id");
      put.u32(status, "status");
      put.bytes(body, "body");
      put.option(given[1], "retryAfter", put.string);
      put.option(given[2], "date", put.string);
    });
  }

  /** Says that a request got no whole response, and why, in words for a person. Then take a turn. */
  fail(id: number, reason: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(97, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.u64(id, "id");
      put.string(reason, "reason");
    });
  }

  /** Says that the part which a request was to carry is gone. Its file then fails. */
  losePart(id: number): void {
    call(98, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.u64(id, "id");
    });
  }

  /** Starts to wind down: reads no more mail than queued sends need, and sends what is left. */
  finish(): void {
    call(99, get.nothing, () => {
      put.handle(this, "this", Driver);
    });
  }

  /**
   * After `finish` and a turn, whether all is stored and at its relay. It refuses with the
   * obstacle if the rest cannot leave now. What was stored then leaves with the next process.
   */
  hasFinished(agent: Agent, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): boolean {
    return call(100, get.boolean, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
    });
  }

  /**
   * Ask this before a renewal that is not due, since a leaf takes its dates from this machine's
   * clock. It gives false until the relay has answered, or has had two seconds to. It refuses
   * with `clock_skew` if the relay's clock differs.
   */
  checkClock(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): boolean {
    return call(101, get.boolean, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
    });
  }

  /** Queues a message behind the earlier ones to `peer`. It waits there while the outbox is full. */
  send(peer: types.RootId, body: Uint8Array, options?: types.SendOptions): number {
    return call(102, get.u64, () => {
      const given = put.options(options, ["id", "thread"]);
      put.handle(this, "this", Driver);
      put.string(peer, "peer");
      put.bytes(body, "body");
      put.update(given[0], "id", (value, name) => put.option(value, name, put.string));
      put.update(given[1], "thread", (value, name) => put.option(value, name, put.string));
    });
  }

  /**
   * As `send`, for a finished file whose parts the host has stored. If it is
   * refused, delete them.
   */
  sendFile(peer: types.RootId, writer: FileWriter, name: string | Untrusted, options?: types.FileOptions): number {
    return call(103, get.u64, () => {
      const given = put.options(options, ["thread", "attachment"]);
      put.handle(this, "this", Driver);
      put.string(peer, "peer");
      put.handle(writer, "writer", FileWriter);
      put.string(name, "name");
      put.update(given[0], "thread", (value, name) => put.option(value, name, put.string));
      put.update(given[1], "attachment", put.boolean);
    });
  }

  /**
   * The id of a message or file that is stored, or why it was refused. Ask once for each ticket
   * in the agenda's `sent`.
   */
  takeSent(ticket: number): types.MessageId {
    return call(104, get.id, () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /** The next message or file, in order. After a crash it comes again unless it was marked. */
  nextNotice(): types.Notice | null {
    return call(105, () => get.option(codec.getNotice), () => {
      put.handle(this, "this", Driver);
    });
  }

  /**
   * Lets the next turn drop a notice from the store. If it is of a file that has been fetched,
   * the file counts as stored.
   */
  markHandled(id: number): void {
    call(106, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.u64(id, "id");
    });
  }

  /**
   * The next question for the person. Each comes once, also if it waited before this process
   * began. Answer with the agent's `approve` or `decline`, or leave it for later.
   */
  nextPrompt(): types.Prompt | null {
    return call(107, () => get.option(codec.getPrompt), () => {
      put.handle(this, "this", Driver);
    });
  }

  /** Lets a question that was left for later come again. */
  askAgain(item: types.ItemId): void {
    call(108, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.string(item, "item");
    });
  }

  /**
   * Lets all come again that the person could still answer: what they left for later, a contact's
   * new address or a list of approvers that they declined, and a proposal for which there was no room at the gate.
   */
  review(agent: Agent, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(109, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
    });
  }

  /** The next task to start that needs this capability. Each comes once, in one process. */
  nextWork(capability: string | Untrusted): types.Work | null {
    return call(110, () => get.option(codec.getWork), () => {
      put.handle(this, "this", Driver);
      put.string(capability, "capability");
    });
  }

  /** Takes a channel at the relay, and makes a pairing code on it. */
  askForCode(): number {
    return call(111, get.u64, () => {
      put.handle(this, "this", Driver);
    });
  }

  /** The code, once it is stored. It refuses if the relay has been out of reach for five seconds. */
  takeCode(ticket: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.OfferedCode | null {
    return call(112, () => get.option(codec.getOfferedCode), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.u64(ticket, "ticket");
    });
  }

  /**
   * As the agent's `pairing_outcome`. It also refuses with `code_spent` once a code was used by
   * someone who then fell silent, as happens when they mistype it.
   */
  pairingOutcome(agent: Agent, pairing: types.PairingId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.RootId | null {
    return call(113, () => get.option(get.id), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
      put.string(pairing, "pairing");
    });
  }

  /**
   * The approver that one of these pairings has linked, or none while a device may still come. If
   * one has failed or all have run out, and no device is on its way, it refuses with the reason.
   */
  approverOutcome(agent: Agent, pairings: readonly types.PairingId[], options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.ApproverStatus | null {
    return call(114, () => get.option(codec.getApproverStatus), () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.handle(agent, "agent", Agent);
      put.list(pairings, "pairings", put.string);
    });
  }

  /** Starts to download a file that `peer` sent. It waits for a sender who is away. */
  fetchFile(agent: Agent, peer: types.RootId, id: types.MessageId): number {
    return call(115, get.u64, () => {
      put.handle(this, "this", Driver);
      put.handle(agent, "agent", Agent);
      put.string(peer, "peer");
      put.string(id, "id");
    });
  }

  /**
   * The file's next bytes, if they have come. Take a turn after each, to fetch more. Discard
   * them all if a later call refuses.
   */
  takeChunk(ticket: number): types.FileChunk | null {
    return call(116, () => get.option(codec.getFileChunk), () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /**
   * Says that a fetched file is safely stored, so that its sender can drop its copy. If the file's
   * notice is not yet handled, that waits for `mark_handled`.
   */
  markStored(peer: types.RootId, id: types.MessageId): void {
    call(117, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.string(peer, "peer");
      put.string(id, "id");
    });
  }

  /**
   * Stops a download, the asking for a code, or the serving of a share. For an exchange with a
   * service it hangs up, unless the response is whole. A ticket that has ended is ignored.
   */
  cancel(ticket: number): void {
    call(118, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /** Reads the mailbox to its end now, as the first turns do by themselves. */
  catchUp(): void {
    call(119, get.nothing, () => {
      put.handle(this, "this", Driver);
    });
  }

  /**
   * Whether the mailbox has been read to its end since the start or `catch_up`. It refuses if the
   * relay has been out of reach for five seconds, or will not open the mailbox.
   */
  hasCaughtUp(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): boolean {
    return call(120, get.boolean, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
    });
  }

  /**
   * For an agent that is never stored: polls only until the relay has opened the mailbox, so that
   * no mail is deleted. Ask after each turn. It refuses as `has_caught_up` does.
   */
  tryMailbox(options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): boolean {
    return call(121, get.boolean, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
    });
  }

  /**
   * The next negotiation in which it is this side's move: `negotiation` if that is given, and
   * otherwise any but `except`. Each version comes once. Answer with the agent's `make_move`.
   */
  nextMove(except: readonly types.NegotiationId[], options?: {
    negotiation?: types.NegotiationId | null | undefined;
  }): types.NegotiationStatus | null {
    return call(122, () => get.option(codec.getNegotiationStatus), () => {
      const given = put.options(options, ["negotiation"]);
      put.handle(this, "this", Driver);
      put.option(given[0], "negotiation", put.string);
      put.list(except, "except", put.string);
    });
  }

  /**
   * Has this process take the requests for a share, in place of any earlier call for it. `address`
   * must be the share's. The ticket is for `next_request`, until you `cancel` it.
   */
  serve(peer: types.RootId, service: string | Untrusted, options?: {
    address?: string | null | undefined;
  }): number {
    return call(320, get.u64, () => {
      const given = put.options(options, ["address"]);
      put.handle(this, "this", Driver);
      put.string(peer, "peer");
      put.string(service, "service");
      put.option(given[0], "address", put.string);
    });
  }

  /** The next request for what `serve` gave this ticket. It refuses with `closed` once that has ended. */
  nextRequest(ticket: number): types.ServedRequest | null {
    return call(321, () => get.option(codec.getServedRequest), () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /** Gives the head of the response to a served request. Its body follows by `write_body`. */
  answerRequest(ticket: number, response: types.ServiceResponseInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(322, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.u64(ticket, "ticket");
      codec.putServiceResponse(response, "response");
    });
  }

  /**
   * In place of `cancel`, for a served request whose service could not be dialled. The caller is
   * told that it is safe to try again.
   */
  refuseRequest(ticket: number): void {
    call(323, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /**
   * Starts a request for one of `peer`'s services, which the application knows by the URL `base`.
   * It fails once their agent has been silent for `timeout`, by default 30 seconds. After any
   * error but `outcome_unknown`, the service has not seen it and never will.
   */
  startRequest(peer: types.RootId, service: string | Untrusted, base: string | Untrusted, request: types.ServiceRequestInput, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** In milliseconds. */
    timeout?: number | null | undefined;
  }): number {
    return call(324, get.u64, () => {
      const given = put.options(options, ["now", "timeout"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.string(service, "service");
      put.string(base, "base");
      codec.putServiceRequest(request, "request");
      put.option(given[1], "timeout", put.u64);
    });
  }

  /** The head of the response, once it has come. Its body follows by `read_body`. */
  takeResponse(ticket: number): types.ServiceResponse | null {
    return call(325, () => get.option(codec.getServiceResponse), () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /**
   * How many bytes `write_body` has room for now. It refuses once the exchange has broken off,
   * which on the serving side means that the work should stop.
   */
  bodyRoom(ticket: number): number {
    return call(326, get.u32, () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /** Adds to this side's body, no more than `body_room` allowed. */
  writeBody(ticket: number, bytes: Uint8Array, isLast: boolean): void {
    call(327, get.nothing, () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
      put.bytes(bytes, "bytes");
      put.boolean(isLast, "isLast");
    });
  }

  /** What has come of the other side's body. Reading it lets more come. */
  readBody(ticket: number): types.BodyChunk | null {
    return call(328, () => get.option(codec.getBodyChunk), () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }

  /** Asks `peer` what they share with this person. `timeout` is as for `start_request`. */
  askForServices(peer: types.RootId, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** In milliseconds. */
    timeout?: number | null | undefined;
  }): number {
    return call(329, get.u64, () => {
      const given = put.options(options, ["now", "timeout"]);
      put.handle(this, "this", Driver);
      put.now(given[0], "now");
      put.string(peer, "peer");
      put.option(given[1], "timeout", put.u64);
    });
  }

  /** Their answer, once it has come. */
  takeServices(ticket: number): types.SharedService[] | null {
    return call(330, () => get.option(() => get.list(codec.getSharedService)), () => {
      put.handle(this, "this", Driver);
      put.u64(ticket, "ticket");
    });
  }
}

/**
 * Seals a file of up to 16 GiB into parts of under 1 MiB, and holds back less than one part.
 *
 * Keep each part under the writer's `id` and the part's number, counted from 0, until the driver
 * says to discard them.
 */
export class FileWriter extends Handle {
  /** Starts a file with a key and an id of its own. */
  constructor(options?: {
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }) {
    super(call(144, get.slot, () => {
      const given = put.options(options, ["seed"]);
      put.seed(given[0], "seed");
    }));
  }

  /** The id that the file will be sent under. */
  id(): types.MessageId {
    return call(145, get.id, () => {
      put.handle(this, "this", FileWriter);
    });
  }

  /** Takes more content, of any length, and gives the parts that are now complete. */
  push(content: Uint8Array): Uint8Array<ArrayBuffer>[] {
    return call(146, () => get.list(get.bytes), () => {
      put.handle(this, "this", FileWriter);
      put.bytes(content, "content");
    });
  }

  /** Ends the content, and gives the last part if any content was held back. */
  finish(): Uint8Array<ArrayBuffer>[] {
    return call(147, () => get.list(get.bytes), () => {
      put.handle(this, "this", FileWriter);
    });
  }
}

/** Opens a file's parts in order. What it gives is provisional until it has opened the last. */
export class FileReader extends Handle {
  private constructor(slot: Slot) {
    super(slot);
  }

  /** The hash under which the sender's relay keeps the next part, or none after the last. */
  nextPart(): types.Digest | null {
    return call(148, () => get.option(get.id), () => {
      put.handle(this, "this", FileReader);
    });
  }

  /** Gives the content of the next part. A refusal changes nothing. */
  push(sealed: Uint8Array): Uint8Array<ArrayBuffer> {
    return call(149, get.bytes, () => {
      put.handle(this, "this", FileReader);
      put.bytes(sealed, "sealed");
    });
  }
}

/**
 * Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
 *
 * An error's position is the number of the first bad entry, and every later call repeats it.
 */
export class AuditVerifier extends Handle {
  /** Starts on `root`'s log. The checkpoint's leaf is judged at `now`. */
  constructor(root: types.RootId, options?: types.AuditOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }) {
    super(call(238, get.slot, () => {
      const given = put.options(options, ["now", "checkpoint", "chains", "sharedWith", "allowUnsigned"]);
      put.now(given[0], "now");
      put.string(root, "root");
      put.update(given[1], "checkpoint", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "chains", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "sharedWith", (value, name) => put.option(value, name, put.string));
      put.update(given[4], "allowUnsigned", put.boolean);
    }));
  }

  /** Reads the next bytes of the export. They may end in the middle of a line. */
  push(bytes: Uint8Array): void {
    call(239, get.nothing, () => {
      put.handle(this, "this", AuditVerifier);
      put.bytes(bytes, "bytes");
    });
  }

  /** Reads one whole line, as `AuditHead.append` returned it. */
  pushLine(line: string | Untrusted): void {
    call(240, get.nothing, () => {
      put.handle(this, "this", AuditVerifier);
      put.string(line, "line");
    });
  }

  /** Ends the export. The log is not verified until this succeeds. */
  finish(): types.AuditSummary {
    return call(241, codec.getAuditSummary, () => {
      put.handle(this, "this", AuditVerifier);
    });
  }
}

/**
 * Checks one principal's grants with no network and no store.
 *
 * It refuses everything once its revocation list is past its age limit, so
 * update it before then. It remembers proofs in memory only: each copy of a
 * verifier accepts a proof once. Replicas that need more share an agent's store.
 */
export class GrantVerifier extends Handle {
  /**
   * A verifier for the grants of `principal`, given the key set and revocation list that their
   * host published.
   */
  constructor(principal: types.RootId, keySet: string | Untrusted, revocations: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }) {
    super(call(272, get.slot, () => {
      const given = put.options(options, ["now"]);
      put.now(given[0], "now");
      put.string(principal, "principal");
      put.string(keySet, "keySet");
      put.string(revocations, "revocations");
    }));
  }

  /** Takes a later publication. An earlier one, or one from a superseded leaf, is refused. */
  update(keySet: string | Untrusted, revocations: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(273, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      put.string(keySet, "keySet");
      put.string(revocations, "revocations");
    });
  }

  /**
   * Checks every link of a grant. An error's `position` names the link at fault.
   *
   * Anyone can copy a grant, so to decide a request use `authorize`.
   */
  verify(grant: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Grant {
    return call(274, codec.getGrant, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      put.string(grant, "grant");
    });
  }

  /** Decides whether `request` may use `capability` on `resource`, and spends its proof. */
  authorize(request: types.HttpRequestInput, capability: string | Untrusted, resource: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Caller {
    return call(275, codec.getCaller, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      codec.putHttpRequest(request, "request");
      put.string(capability, "capability");
      put.string(resource, "resource");
    });
  }
}

/** One task's credential handles, for a host with no agent. The host's proxy keeps the secrets. */
export class CredentialTable extends Handle {
  /** An empty table for the task with these terms. */
  constructor(options?: types.TaskTermsInput) {
    super(call(313, get.slot, () => {
      const given = put.options(options, ["id", "revision", "capabilities", "resources", "upstreams", "budget", "isolation", "deadline"]);
      put.update(given[0], "id", put.string);
      put.update(given[1], "revision", put.u64);
      put.update(given[2], "capabilities", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "resources", (value, name) => put.list(value, name, put.string));
      put.update(given[4], "upstreams", (value, name) => put.list(value, name, put.string));
      put.update(given[5], "budget", codec.putAmounts);
      put.update(given[6], "isolation", codec.putIsolation);
      put.update(given[7], "deadline", put.u64);
    }));
  }

  /** A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most. */
  issue(upstream: string | Untrusted, lifetime: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): string {
    return call(314, get.string, () => {
      const given = put.options(options, ["now", "seed"]);
      put.handle(this, "this", CredentialTable);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.string(upstream, "upstream");
      put.u64(lifetime, "lifetime");
    });
  }

  /**
   * Says which secret, if any, to attach to the work's request for `url`.
   *
   * Choose the table by the connection on which the request came. Never trust the request to
   * name its task.
   */
  check(handle: string | Untrusted, url: string | Untrusted, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Attachment {
    return call(315, codec.getAttachment, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", CredentialTable);
      put.now(given[0], "now");
      put.string(handle, "handle");
      put.string(url, "url");
    });
  }

  /** Makes every handle stop working, permanently. Call it when the task ends. */
  end(): void {
    call(316, get.nothing, () => {
      put.handle(this, "this", CredentialTable);
    });
  }
}

/** Finds the invite or card in `text`, however it was wrapped, quoted or padded. */
export function readLink(text: string | Untrusted): types.LinkInfo {
  return call(29, codec.getLinkInfo, () => {
    put.string(text, "text");
  });
}

/** Checks the text of `PairingCode` and gives its normal form. */
export function parsePairingCode(text: string | Untrusted): types.PairingCode {
  return call(30, get.string, () => {
    put.string(text, "text");
  });
}

/** The public number, which tells a relay where the two sides meet. */
export function pairingCodeChannel(pairingCode: types.PairingCode | Untrusted): number {
  return call(31, get.u32, () => {
    put.string(pairingCode, "pairingCode");
  });
}

/**
 * Describes a device's key. `public_key` is the raw key, or what a browser's `getPublicKey` gives.
 * A passkey has an `origin` and an `rp_id`, and a plain Ed25519 key has neither.
 */
export function approverKey(name: string | Untrusted, publicKey: Uint8Array, options?: {
  origin?: string | null | undefined;
  rpId?: string | null | undefined;
}): types.ApproverKey {
  return call(39, codec.getApproverKey, () => {
    const given = put.options(options, ["origin", "rpId"]);
    put.string(name, "name");
    put.bytes(publicKey, "publicKey");
    put.option(given[0], "origin", put.string);
    put.option(given[1], "rpId", put.string);
  });
}

/** Twenty digits that the device and the root's wallet both show, for the person to compare. */
export function approverFingerprint(key: types.ApproverKeyInput): string {
  return call(40, get.string, () => {
    codec.putApproverKey(key, "key");
  });
}

/** Joins the three parts of what a browser's `navigator.credentials.get` gives into one signature. */
export function passkeySignature(authenticatorData: Uint8Array, clientDataJson: Uint8Array, signature: Uint8Array): Uint8Array<ArrayBuffer> {
  return call(41, get.bytes, () => {
    put.bytes(authenticatorData, "authenticatorData");
    put.bytes(clientDataJson, "clientDataJson");
    put.bytes(signature, "signature");
  });
}

/** Checks that the passkey `key` signed `challenge` at its own origin, once it had verified its user. */
export function verifyAssertion(key: types.ApproverKeyInput, challenge: Uint8Array, signature: Uint8Array): void {
  call(42, get.nothing, () => {
    codec.putApproverKey(key, "key");
    put.bytes(challenge, "challenge");
    put.bytes(signature, "signature");
  });
}

/** The id for a message that the application knows by `name`, such as an order number. */
export function messageId(name: string | Untrusted): types.MessageId {
  return call(58, get.id, () => {
    put.string(name, "name");
  });
}

/** The id of the thread that both sides know by `name`. */
export function threadId(name: string | Untrusted): types.ThreadId {
  return call(59, get.id, () => {
    put.string(name, "name");
  });
}

/**
 * Step 1 of a move, on the new host: the request to take to the old one. `chain` and `key` are the
 * new host's. Only that key can open the answer.
 */
export function handoverRequest(chain: types.Chain | Untrusted, key: types.SigningKey): Uint8Array<ArrayBuffer> {
  return call(74, get.bytes, () => {
    put.string(chain, "chain");
    put.secret(key, "key");
  });
}

/**
 * Step 2 of a move, on the old host: the person's whole state, sealed to the host that made
 * `request`. Stop the agent first, and give all the records of its store, those under `log/` too.
 * It refuses a request that is not from a newer leaf of the same person.
 */
export function exportHandover(storeKey: types.StoreKey, records: readonly types.Record[], request: Uint8Array, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): Uint8Array<ArrayBuffer> {
  return call(75, get.bytes, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(storeKey, "storeKey");
    put.list(records, "records", codec.putRecord);
    put.bytes(request, "request");
  });
}

/**
 * Step 3 of a move, on the new host: a request for the person's wallet, which lists what the old
 * host says that they have. The person reads it, and signs it if it is true.
 */
export function handoverSummary(chain: types.Chain | Untrusted, key: types.SigningKey, handover: Uint8Array, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(76, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.bytes(handover, "handover");
  });
}

/**
 * Sixty digits for two people to compare, in person or by voice. Both see the same ones unless
 * someone stands between them, and no renewal or move changes them.
 */
export function safetyNumber(one: types.RootId, other: types.RootId): string {
  return call(78, get.string, () => {
    put.string(one, "one");
    put.string(other, "other");
  });
}

/** A new phrase. */
export function recoveryPhrase(options?: {
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): types.RecoveryPhrase {
  return call(79, get.string, () => {
    const given = put.options(options, ["seed"]);
    put.seed(given[0], "seed");
  });
}

/** Checks the text of `RecoveryPhrase` and gives its normal form. */
export function parseRecoveryPhrase(text: string | Untrusted): types.RecoveryPhrase {
  return call(80, get.string, () => {
    put.string(text, "text");
  });
}

/** The numbered words, with what the person has to know of them. */
export function phraseForPerson(recoveryPhrase: types.RecoveryPhrase | Untrusted): string {
  return call(81, get.string, () => {
    put.string(recoveryPhrase, "recoveryPhrase");
  });
}

/** What to ask the person before they are shown a recovery phrase, which `replaces` one or not. */
export function phraseQuestion(replaces: boolean): string {
  return call(82, get.string, () => {
    put.boolean(replaces, "replaces");
  });
}

/**
 * The bytes that `root` signs to commit to `phrase`. Give `recovered_at`, the present time, if
 * the root is a fresh one that takes the place of the phrase's earlier roots.
 */
export function commitmentToSign(phrase: types.RecoveryPhrase | Untrusted, root: types.RootId, options?: {
  /** In milliseconds since 1970. */
  recoveredAt?: number | null | undefined;
}): Uint8Array<ArrayBuffer> {
  return call(83, get.bytes, () => {
    const given = put.options(options, ["recoveredAt"]);
    put.string(phrase, "phrase");
    put.string(root, "root");
    put.option(given[0], "recoveredAt", put.u64);
  });
}

/** The commitment, from the same three values and the root's signature of those bytes. */
export function makeCommitment(phrase: types.RecoveryPhrase | Untrusted, root: types.RootId, signature: Uint8Array, options?: {
  /** In milliseconds since 1970. */
  recoveredAt?: number | null | undefined;
}): types.Commitment {
  return call(84, get.string, () => {
    const given = put.options(options, ["recoveredAt"]);
    put.string(phrase, "phrase");
    put.string(root, "root");
    put.option(given[0], "recoveredAt", put.u64);
    put.signature(signature, "signature");
  });
}

/** Whose it is. */
export function commitmentRoot(commitment: types.Commitment | Untrusted): types.RootId {
  return call(85, get.id, () => {
    put.string(commitment, "commitment");
  });
}

/**
 * The address of `root`'s mailbox at `relay`, such as `https://relay.example`, for its leaf.
 *
 * A relay for development is `http://127.0.0.1:PORT`, and needs `allow_local_addresses`.
 */
export function mailboxAddress(relay: string | Untrusted, root: types.RootId): types.Address {
  return call(89, get.string, () => {
    put.string(relay, "relay");
    put.string(root, "root");
  });
}

/**
 * Reads the response to any errand, given its HTTP status and a body of at most 17 MiB.
 *
 * A refusal becomes its error, with `retry_after_ms` where the relay gave a time to wait.
 */
export function readRelayAnswer(status: number, body: Uint8Array): types.RelayAnswer {
  return call(91, codec.getRelayAnswer, () => {
    put.u32(status, "status");
    put.bytes(body, "body");
  });
}

/**
 * As `export_handover`, and marks the store as handed over. It can be repeated, and
 * `recover_store` takes the mark away.
 *
 * `luggage` is what the host keeps beside its store: each of the agent's `parts_to_carry`, and
 * anything of its own. This refuses if contacts have yet to fetch more than those. With
 * `leave_files` it goes ahead, and the other files fail unless their parts are copied to the new host.
 */
export function handOverStore(storeKey: types.StoreKey, records: readonly types.Record[], request: Uint8Array, luggage: readonly types.Luggage[], leaveFiles: boolean, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): types.Departure {
  return call(131, codec.getDeparture, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(storeKey, "storeKey");
    put.list(records, "records", codec.putRecord);
    put.bytes(request, "request");
    put.list(luggage, "luggage", codec.putLuggage);
    put.boolean(leaveFiles, "leaveFiles");
  });
}

/**
 * On the new host: the `luggage` that the old one gave `hand_over_store`. The old host chose its
 * keys, so look up those that you expect, and use none as a path.
 */
export function handoverLuggage(key: types.SigningKey, handover: Uint8Array): types.Luggage[] {
  return call(132, () => get.list(codec.getLuggage), () => {
    put.secret(key, "key");
    put.bytes(handover, "handover");
  });
}

/**
 * As `handover_summary`, as a prompt for a host that puts every question to its person in one
 * way. It waits nowhere: give the signature to `from_handover`.
 */
export function handoverPrompt(chain: types.Chain | Untrusted, key: types.SigningKey, handover: Uint8Array, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Prompt {
  return call(133, codec.getPrompt, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.bytes(handover, "handover");
  });
}

/**
 * What to ask the person before their root certifies a host whose mailbox is at `relay`.
 * `previous` is that host's chain, if it has one.
 */
export function leafQuestion(relay: string | Untrusted, options?: {
  previous?: types.Chain | null | undefined;
}): string {
  return call(134, get.string, () => {
    const given = put.options(options, ["previous"]);
    put.string(relay, "relay");
    put.option(given[0], "previous", put.string);
  });
}

/**
 * As `Agent.recover`, in place: the batch replaces every record. Keep `new_store_key` safe
 * beside the old one before you write it, and drop the old one after.
 */
export function recoverStore(storeKey: types.StoreKey, records: readonly types.Record[], chain: types.Chain | Untrusted, key: types.SigningKey, newStoreKey: types.StoreKey, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): types.Batch {
  return call(135, codec.getBatch, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(storeKey, "storeKey");
    put.list(records, "records", codec.putRecord);
    put.string(chain, "chain");
    put.secret(key, "key");
    put.secret(newStoreKey, "newStoreKey");
  });
}

/** What to ask in place of `leaf_question`, if the certificate is for a recovery. */
export function recoveryQuestion(relay: string | Untrusted): string {
  return call(136, get.string, () => {
    put.string(relay, "relay");
  });
}

/** As `Agent.restore`. The next driver on this store sends what that has to say to contacts. */
export function restoreStore(storeKey: types.StoreKey, records: readonly types.Record[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): types.Batch {
  return call(137, codec.getBatch, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(storeKey, "storeKey");
    put.list(records, "records", codec.putRecord);
  });
}

/** Refuses with `too_large` a file of over 16 GiB. Ask before you read one. */
export function checkFileSize(size: number): void {
  call(150, get.nothing, () => {
    put.u64(size, "size");
  });
}

/**
 * The last segment of a sender's name for a file, made safe to create in a folder of your choice.
 *
 * It keeps letters, digits and plain punctuation, and is never hidden, an option or a device.
 */
export function safeFileName(name: string | Untrusted): Untrusted {
  return call(151, codec.getUntrustedText, () => {
    put.string(name, "name");
  });
}

/**
 * A brief that has only a goal: 20 proposals in all, within a week of `now`, and both people
 * sign the result with their root keys or approvers.
 */
export function briefForGoal(goal: string | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Brief {
  return call(164, codec.getBrief, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(goal, "goal");
  });
}

/** The request for a new root's own certificate, which carries the person's name. */
export function rootRequest(root: types.RootId, name: string | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(177, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(root, "root");
    put.string(name, "name");
  });
}

/**
 * The request to let the host with `leaf_key` act at `address`. Give the `previous` chain, if
 * there is one, so that the new leaf is sure to supersede it.
 */
export function leafRequest(rootCertificate: string | Untrusted, leafKey: types.PublicKey, address: types.Address | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  previous?: types.Chain | null | undefined;
}): string {
  return call(178, get.string, () => {
    const given = put.options(options, ["now", "previous"]);
    put.now(given[0], "now");
    put.string(rootCertificate, "rootCertificate");
    put.string(leafKey, "leafKey");
    put.string(address, "address");
    put.option(given[1], "previous", put.string);
  });
}

/** Checks a request made of `root`, and says what it means and what to sign. */
export function reviewRequest(root: types.RootId, request: string | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Review {
  return call(179, codec.getReview, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(root, "root");
    put.string(request, "request");
  });
}

/** Signs a request whose `review` the person has agreed to. */
export function signRequest(key: types.SigningKey, request: string | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): Uint8Array<ArrayBuffer> {
  return call(180, get.signature, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.secret(key, "key");
    put.string(request, "request");
  });
}

/**
 * What a signature of a prompt's `request` would approve, in words for a person.
 *
 * The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
 * `text` adds names and the changes since an earlier version, from a store that others may write.
 * Its first line takes the place of the wallet's if the two differ only in quoted names.
 */
export function textToSign(root: types.RootId, text: string | Untrusted, request: string | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(181, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(root, "root");
    put.string(text, "text");
    put.string(request, "request");
  });
}

/** The root's certificate in PEM, from a `root_request` and its signature. */
export function rootCertificate(request: string | Untrusted, signature: Uint8Array): string {
  return call(182, get.string, () => {
    put.string(request, "request");
    put.signature(signature, "signature");
  });
}

/** The host's chain, from a `leaf_request` and its signature. */
export function leafChain(request: string | Untrusted, signature: Uint8Array): types.Chain {
  return call(183, get.string, () => {
    put.string(request, "request");
    put.signature(signature, "signature");
  });
}

/** The public half. */
export function publicKey(signingKey: types.SigningKey): types.PublicKey {
  return call(184, get.id, () => {
    put.secret(signingKey, "signingKey");
  });
}

/** Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`. */
export function verifySignature(publicKey: types.PublicKey, message: Uint8Array, signature: Uint8Array): void {
  call(185, get.nothing, () => {
    put.string(publicKey, "publicKey");
    put.bytes(message, "message");
    put.signature(signature, "signature");
  });
}

/** The hash of `bytes`. */
export function digest(bytes: Uint8Array): types.Digest {
  return call(186, get.id, () => {
    put.bytes(bytes, "bytes");
  });
}

/**
 * The text as a JSON string inside tags that mark it as untrusted, for a model's prompt. The
 * text is escaped so that it cannot close the tags.
 */
export function textForModel(untrustedText: string | Untrusted): string {
  return call(189, get.string, () => {
    put.string(untrustedText, "untrustedText");
  });
}

/** The text on one line, with invisible characters written as escapes. */
export function textForPerson(untrustedText: string | Untrusted): string {
  return call(190, get.string, () => {
    put.string(untrustedText, "untrustedText");
  });
}

/**
 * Reads JSON as a person may have saved it, refusing whatever two parsers could read
 * differently: a repeated key, a lone surrogate, a number that a double would change.
 */
export function canonicalJson(bytes: Uint8Array): types.Json {
  return call(191, get.string, () => {
    put.bytes(bytes, "bytes");
  });
}

/** Reads JSON that must be canonical already, as it is on the wire. */
export function strictJson(bytes: Uint8Array): types.Json {
  return call(192, get.string, () => {
    put.bytes(bytes, "bytes");
  });
}

/** The hash of the canonical text. */
export function jsonDigest(json: types.Json | Untrusted): types.Digest {
  return call(193, get.id, () => {
    put.string(json, "json");
  });
}

/**
 * The value inside tags that mark it as untrusted, for a model's prompt. The value is escaped
 * so that it cannot close the tags.
 */
export function jsonForModel(json: types.Json | Untrusted): string {
  return call(194, get.string, () => {
    put.string(json, "json");
  });
}

/** The value indented, with invisible characters written as escapes. */
export function jsonForPerson(json: types.Json | Untrusted): string {
  return call(195, get.string, () => {
    put.string(json, "json");
  });
}

/**
 * JSON Pointers to what differs in `other`: at most 256, since a container with more changes
 * is named as a whole. They hold keys from both values.
 */
export function jsonChangedPaths(json: types.Json | Untrusted, other: types.Json | Untrusted): Untrusted[] {
  return call(196, () => get.list(codec.getUntrustedText), () => {
    put.string(json, "json");
    put.string(other, "other");
  });
}

/** What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does. */
export function jsonChangesForPerson(json: types.Json | Untrusted, newer: types.Json | Untrusted): string {
  return call(197, get.string, () => {
    put.string(json, "json");
    put.string(newer, "newer");
  });
}

/** The `RootId` of this value. */
export function rootId(key: types.PublicKey): types.RootId {
  return call(198, get.id, () => {
    put.string(key, "key");
  });
}

/** The key that verifies what this person signed. */
export function rootPublicKey(rootId: types.RootId): types.PublicKey {
  return call(199, get.id, () => {
    put.string(rootId, "rootId");
  });
}

/** Checks the text of `Address` and gives its normal form. */
export function parseAddress(text: string | Untrusted): types.Address {
  return call(200, get.string, () => {
    put.string(text, "text");
  });
}

/**
 * Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.
 *
 * This resolves no name. Whoever dials must also check the result with `is_public_ip`.
 */
export function requirePublicAddress(address: types.Address | Untrusted): void {
  call(201, get.nothing, () => {
    put.string(address, "address");
  });
}

/** The input to give WebAuthn's `prf` extension, as `eval.first`. */
export function passkeySalt(): Uint8Array<ArrayBuffer> {
  return call(202, get.bytes, () => {
  });
}

/** The certificates in a file, not yet validated: one in DER, or any number of PEM blocks. */
export function readCertificates(file: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return call(203, () => get.list(get.bytes), () => {
    put.bytes(file, "file");
  });
}

/**
 * Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.
 *
 * `root` and `address` are what the caller expects, if anything. The address is compared byte for
 * byte. Whether it is public is a separate question: see `Address.requirePublic`.
 */
export function verifyChain(certificates: readonly Uint8Array[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  root?: types.RootId | null | undefined;
  address?: string | null | undefined;
}): types.Chain {
  return call(204, get.string, () => {
    const given = put.options(options, ["now", "root", "address"]);
    put.now(given[0], "now");
    put.list(certificates, "certificates", put.bytes);
    put.option(given[1], "root", put.string);
    put.option(given[2], "address", put.string);
  });
}

/**
 * Checks the form and the signatures of two certificates, and that the leaf lasts at most 398
 * days.
 */
export function chainFromDer(leaf: Uint8Array, root: Uint8Array): types.Chain {
  return call(205, get.string, () => {
    put.bytes(leaf, "leaf");
    put.bytes(root, "root");
  });
}

/** The person. */
export function chainRoot(chain: types.Chain | Untrusted): types.RootId {
  return call(206, get.id, () => {
    put.string(chain, "chain");
  });
}

/** Refuses with `leaf_not_yet_valid` or `leaf_expired` outside the leaf's dates. */
export function checkChainTime(chain: types.Chain | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): void {
  call(207, get.nothing, () => {
    const given = put.options(options, ["now"]);
    put.string(chain, "chain");
    put.now(given[0], "now");
  });
}

/** The facts of this leaf certificate, to store and compare later ones with. */
export function chainPin(chain: types.Chain | Untrusted): types.Pin {
  return call(208, codec.getPin, () => {
    put.string(chain, "chain");
  });
}

/** The name in the root certificate. Its holder chose it, and it proves nothing. */
export function chainName(chain: types.Chain | Untrusted): Untrusted {
  return call(209, codec.getUntrustedText, () => {
    put.string(chain, "chain");
  });
}

/** The leaf certificate's bytes. */
export function chainLeafDer(chain: types.Chain | Untrusted): Uint8Array<ArrayBuffer> {
  return call(210, get.bytes, () => {
    put.string(chain, "chain");
  });
}

/** The root certificate's bytes. */
export function chainRootDer(chain: types.Chain | Untrusted): Uint8Array<ArrayBuffer> {
  return call(211, get.bytes, () => {
    put.string(chain, "chain");
  });
}

/** The root certificate, under which the next leaf is issued. */
export function chainRootCertificate(chain: types.Chain | Untrusted): types.RootCertificate {
  return call(212, get.string, () => {
    put.string(chain, "chain");
  });
}

/** Whose it is. */
export function certificateRoot(rootCertificate: types.RootCertificate | Untrusted): types.RootId {
  return call(213, get.id, () => {
    put.string(rootCertificate, "rootCertificate");
  });
}

/** The name that its holder chose. It proves nothing. */
export function certificateName(rootCertificate: types.RootCertificate | Untrusted): Untrusted {
  return call(214, codec.getUntrustedText, () => {
    put.string(rootCertificate, "rootCertificate");
  });
}

/**
 * Ranks a presented leaf against this one, or refuses it with `wrong_root`,
 * `leaf_superseded` or `leaf_conflict`.
 */
export function comparePins(pin: types.PinInput, presented: types.PinInput): types.Succession {
  return call(215, codec.getSuccession, () => {
    codec.putPin(pin, "pin");
    codec.putPin(presented, "presented");
  });
}

/** The same terms with the roots sorted, or `invalid_terms`. */
export function normaliseTerms(options?: types.TermsInput): types.Terms {
  return call(216, codec.getTerms, () => {
    const given = put.options(options, ["context", "kind", "version", "roots", "rootRequired", "least"]);
    put.update(given[0], "context", put.string);
    put.update(given[1], "kind", put.string);
    put.update(given[2], "version", put.u64);
    put.update(given[3], "roots", (value, name) => put.list(value, name, put.string));
    put.update(given[4], "rootRequired", put.boolean);
    put.update(given[5], "least", (value, name) => put.option(value, name, codec.putStrength));
  });
}

/** What each person signs to approve `content` under these terms. */
export function consentSubject(terms: types.TermsInput, content: types.Json | Untrusted): types.Subject {
  return call(217, codec.getSubject, () => {
    codec.putTerms(terms, "terms");
    put.string(content, "content");
  });
}

/** The consent id: one hash of the terms and the content. */
export function subjectId(subject: types.SubjectInput): types.Digest {
  return call(218, get.id, () => {
    codec.putSubject(subject, "subject");
  });
}

/**
 * A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
 * that leaf is current.
 */
export function signApproval(chain: types.Chain | Untrusted, key: types.SigningKey, terms: types.TermsInput, content: types.Json | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(219, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    codec.putTerms(terms, "terms");
    put.string(content, "content");
  });
}

/**
 * A host's withdrawal from one version in one context, for good. It contests a firm approval, and
 * voids any other. A leaf that has expired can still do this.
 */
export function signWithdrawal(chain: types.Chain | Untrusted, key: types.SigningKey, context: string | Untrusted, version: number, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(220, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(context, "context");
    put.u64(version, "version");
  });
}

/** Checks the signature of an approval. */
export function openApproval(statement: string | Untrusted): types.Approval {
  return call(221, codec.getApproval, () => {
    put.string(statement, "statement");
  });
}

/** Checks the signature of a withdrawal. */
export function openWithdrawal(statement: string | Untrusted): types.Withdrawal {
  return call(222, codec.getWithdrawal, () => {
    put.string(statement, "statement");
  });
}

/** Gathers everyone's approvals, in any order, into a record that verifies at `now`. */
export function consentRecord(terms: types.TermsInput, content: types.Json | Untrusted, approvals: readonly string[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(223, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    codec.putTerms(terms, "terms");
    put.string(content, "content");
    put.list(approvals, "approvals", put.string);
  });
}

/**
 * Verifies a record offline. A host-asserted approval needs its root's confirmation, or else a leaf
 * that is current at `now`.
 */
export function verifyConsent(record: string | Untrusted, options?: types.ExpectedConsent & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Consent {
  return call(224, codec.getConsent, () => {
    const given = put.options(options, ["now", "roots", "context", "kind", "version", "content", "chains", "retirements", "rootRequired", "least"]);
    put.now(given[0], "now");
    put.string(record, "record");
    put.update(given[1], "roots", (value, name) => put.list(value, name, put.string));
    put.update(given[2], "context", put.string);
    put.update(given[3], "kind", (value, name) => put.option(value, name, put.string));
    put.update(given[4], "version", (value, name) => put.option(value, name, put.u64));
    put.update(given[5], "content", (value, name) => put.option(value, name, put.string));
    put.update(given[6], "chains", (value, name) => put.list(value, name, put.string));
    put.update(given[7], "retirements", (value, name) => put.list(value, name, put.string));
    put.update(given[8], "rootRequired", put.boolean);
    put.update(given[9], "least", (value, name) => put.option(value, name, codec.putStrength));
  });
}

/**
 * Checks whether a verified consent stands, given what its record carries and any further
 * `withdrawals`, among which approvals of later versions count too. A statement about something
 * else has no effect, and one that does not verify is an error. White space around each is ignored.
 */
export function consentStanding(consent: types.ConsentInput, withdrawals: readonly string[]): types.Standing {
  return call(225, codec.getStanding, () => {
    codec.putConsent(consent, "consent");
    put.list(withdrawals, "withdrawals", put.string);
  });
}

/**
 * The wallet request by which `root` confirms whatever its hosts and approvers signed among
 * `documents`. Those are consent records, contracts, receipts with their contracts, and checkpoints.
 * With commitments among them, it also confirms for the roots that it has taken the place of.
 */
export function confirmationRequest(root: types.RootId, documents: readonly string[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(226, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(root, "root");
    put.list(documents, "documents", put.string);
  });
}

/**
 * The `documents`, in order, with a proof added to each that the signed request confirms. Keep
 * these in place of the old ones.
 */
export function attachConfirmation(request: string | Untrusted, signature: Uint8Array, documents: readonly string[]): string[] {
  return call(227, () => get.list(get.string), () => {
    put.string(request, "request");
    put.signature(signature, "signature");
    put.list(documents, "documents", put.string);
  });
}

/**
 * Refuses with `unconfirmed` if any of `documents` was signed under a root that the `retirements`
 * show to be retired, and the person's present root has not confirmed it. Use it after verifying a
 * receipt or a checkpoint; `verify_consent` takes the retirements itself.
 */
export function checkRetirements(documents: readonly string[], retirements: readonly string[]): void {
  call(228, get.nothing, () => {
    put.list(documents, "documents", put.string);
    put.list(retirements, "retirements", put.string);
  });
}

/** The root under which the owner of `root` has recovered, if the `retirements` show one. */
export function heir(root: types.RootId, retirements: readonly string[]): types.RootId | null {
  return call(229, () => get.option(get.id), () => {
    put.string(root, "root");
    put.list(retirements, "retirements", put.string);
  });
}

/** Compares what is signed in two logs, each verified with `shared_with` set to the other's owner. */
export function reconcileAudits(first: types.AuditSummaryInput, second: types.AuditSummaryInput): types.Reconciled[] {
  return call(242, () => get.list(codec.getReconciled), () => {
    codec.putAuditSummary(first, "first");
    codec.putAuditSummary(second, "second");
  });
}

/**
 * Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
 *
 * `key` is the host's leaf key, or another key of its publication. No
 * person is asked, and the grant can be passed on seven times.
 */
export function issueGrant(key: types.SigningKey, principal: types.RootId, holder: types.PublicKey, scope: types.GrantScopeInput, lifetime: number, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): string {
  return call(267, get.string, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.string(principal, "principal");
    put.string(holder, "holder");
    codec.putGrantScope(scope, "scope");
    put.u64(lifetime, "lifetime");
  });
}

/** Passes part of `grant` on to `holder`, offline. `key` is that of the present holder. */
export function attenuateGrant(key: types.SigningKey, grant: string | Untrusted, holder: types.PublicKey, options?: types.Narrowing & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): string {
  return call(268, get.string, () => {
    const given = put.options(options, ["now", "seed", "capabilities", "resources", "budget", "uses", "lifetime"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.string(grant, "grant");
    put.string(holder, "holder");
    put.update(given[2], "capabilities", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
    put.update(given[3], "resources", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
    put.update(given[4], "budget", codec.putAmounts);
    put.update(given[5], "uses", (value, name) => put.option(value, name, put.u64));
    put.update(given[6], "lifetime", (value, name) => put.option(value, name, put.u64));
  });
}

/** Signs a key set and a revocation list with the `key` of `chain`'s leaf. */
export function signPublication(chain: types.Chain | Untrusted, key: types.SigningKey, options?: types.Listing & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Publication {
  return call(269, codec.getPublication, () => {
    const given = put.options(options, ["now", "keys", "revoked", "sequence", "maxAge"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.update(given[1], "keys", (value, name) => put.list(value, name, codec.putPublishedKey));
    put.update(given[2], "revoked", (value, name) => put.list(value, name, put.string));
    put.update(given[3], "sequence", put.u64);
    put.update(given[4], "maxAge", put.u64);
  });
}

/**
 * The same request with a proof by `key` in its headers, and with `grant` if one is given.
 *
 * A proof is accepted once, so make a new one for each try.
 */
export function proveRequest(key: types.SigningKey, options?: types.HttpRequestInput & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
  grant?: string | null | undefined;
}): types.HttpRequest {
  return call(270, codec.getHttpRequest, () => {
    const given = put.options(options, ["now", "seed", "grant", "method", "url", "headers", "body"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.option(given[2], "grant", put.string);
    put.update(given[3], "method", put.string);
    put.update(given[4], "url", put.string);
    put.update(given[5], "headers", (value, name) => put.list(value, name, codec.putHttpHeader));
    put.update(given[6], "body", put.bytes);
  });
}

/**
 * Checks a request's proof, with no state. The caller must refuse an id that it has seen.
 *
 * To check the grant and replays too, use `GrantVerifier.authorize`.
 */
export function verifyRequest(options?: types.HttpRequestInput & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.RequestProof {
  return call(271, codec.getRequestProof, () => {
    const given = put.options(options, ["now", "method", "url", "headers", "body"]);
    put.now(given[0], "now");
    put.update(given[1], "method", put.string);
    put.update(given[2], "url", put.string);
    put.update(given[3], "headers", (value, name) => put.list(value, name, codec.putHttpHeader));
    put.update(given[4], "body", put.bytes);
  });
}

/** Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf. */
export function signContract(chain: types.Chain | Untrusted, key: types.SigningKey, worker: types.RootId, terms: types.TaskTermsInput, input: types.Json | Untrusted, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(301, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(worker, "worker");
    codec.putTaskTerms(terms, "terms");
    put.string(input, "input");
  });
}

/** Checks a contract's signature, the form of its terms and any proof that follows it. */
export function readContract(contract: string | Untrusted): types.Contract {
  return call(302, codec.getContract, () => {
    put.string(contract, "contract");
  });
}

/**
 * Signs the result of `contract`, with the `key` of `chain`'s leaf. It signs even a result that is
 * over budget or less isolated than agreed, since a worker must be able to admit that.
 */
export function signReceipt(chain: types.Chain | Untrusted, key: types.SigningKey, contract: string | Untrusted, result: types.TaskResultInput, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(303, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(contract, "contract");
    codec.putTaskResult(result, "result");
  });
}

/**
 * Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
 * downgrade. Each needs its root's confirmation, or else a leaf that is current at `now`, given
 * any newer `known` chains.
 */
export function verifyReceipt(receipt: string | Untrusted, contract: string | Untrusted, requester: types.RootId, worker: types.RootId, known: readonly types.Chain[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Receipt {
  return call(304, codec.getReceipt, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(receipt, "receipt");
    put.string(contract, "contract");
    put.string(requester, "requester");
    put.string(worker, "worker");
    put.list(known, "known", put.string);
  });
}

/** Works out the runway from cumulative `reports`, oldest first. */
export function runway(budget: types.AmountsInput, deadline: number, reports: readonly types.UsageReport[]): types.Runway {
  return call(305, codec.getRunway, () => {
    codec.putAmounts(budget, "budget");
    put.u64(deadline, "deadline");
    put.list(reports, "reports", codec.putUsageReport);
  });
}

/**
 * Checks that a host may create `path` under a directory of its own.
 *
 * This reads only the text. Do not follow symbolic links that the work may have left there.
 */
export function checkArtifactPath(path: string | Untrusted): void {
  call(309, get.nothing, () => {
    put.string(path, "path");
  });
}

/**
 * Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
 * `check_resolved` and dial one of those addresses. Start again for each redirect.
 */
export function checkOutboundUrl(url: string | Untrusted): types.OutboundUrl {
  return call(310, codec.getOutboundUrl, () => {
    put.string(url, "url");
  });
}

/**
 * Checks the IP addresses that a name resolved to. If any is not public, all are refused, and the
 * error's `position` says which it was.
 */
export function checkResolved(addresses: readonly string[]): void {
  call(311, get.nothing, () => {
    put.list(addresses, "addresses", put.string);
  });
}

/** Decides whether `command` may run in `sandbox` for a task that has started under `terms`. */
export function runPermit(options?: types.RunCommand & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  terms?: types.TaskTermsInput | undefined;
  sandbox?: types.Sandbox | undefined;
}): types.RunPermit {
  return call(312, codec.getRunPermit, () => {
    const given = put.options(options, ["now", "terms", "sandbox", "arguments", "directory", "environment"]);
    put.now(given[0], "now");
    codec.putTaskTerms(given[1] ?? {}, "terms");
    codec.putSandbox(given[2] ?? {}, "sandbox");
    put.update(given[3], "arguments", (value, name) => put.list(value, name, put.string));
    put.update(given[4], "directory", put.string);
    put.update(given[5], "environment", (value, name) => put.list(value, name, codec.putVariable));
  });
}
