import type {
  AgreementOptions,
  Digest,
  Event,
  InviteOptions,
  OpenQuestion,
  RootId,
  Share,
} from "handfast";

import { mustBe } from "../js/error.js";
import { Agreement } from "./agreements.js";
import { type Contact, Contacts, rootOf } from "./contacts.js";
import { exportEvidence, type SaveFile } from "./evidence.js";
import { offeredFile, type ReceivedFile } from "./files.js";
import { jsonText } from "./json.js";
import { approversOf, linkApprover, type LinkedApprover, type LinkOptions } from "./linking.js";
import type { Cancellable } from "./loop.js";
import { Inbox, type Message } from "./messages.js";
import { type Decide, type NegotiateOptions, Negotiation, Negotiator } from "./negotiations.js";
import { Invite, makeCode, paired, Pairing, type PairOptions } from "./pairings.js";
import type { Session } from "./session.js";
import { type ArchivedTask, archivedTasks, Task } from "./tasks.js";
import { type Handler, type OfferOptions, Worker } from "./work.js";

/** One person's agent, online until it is closed. */
export class Client {
  readonly #session: Session;
  readonly #inbox: Inbox;
  readonly #negotiator: Negotiator;
  readonly #worker: Worker;
  /** The person's identity. */
  readonly root: RootId;
  readonly name: string;
  readonly contacts: Contacts;

  constructor(session: Session) {
    this.#session = session;
    this.#inbox = new Inbox(session);
    this.#negotiator = new Negotiator(session);
    this.#worker = new Worker(session);
    ({ root: this.root, name: this.name } = session);
    this.contacts = new Contacts(session);
  }

  /** Makes a code, and waits until someone has joined with it and both people have approved. */
  async pair(options: PairOptions): Promise<Contact> {
    const show: unknown = (options as PairOptions | undefined)?.show;
    if (typeof show !== "function") throw mustBe("options.show", "a function that shows the code");
    const { code, pairing } = await makeCode(this.#session, options);
    await options.show(code);
    return paired(this.#session, pairing, options);
  }

  /** Makes a secret link. Whoever follows it still needs the person's approval. */
  async invite(options?: InviteOptions): Promise<Invite> {
    const session = this.#session;
    return new Invite(session, await session.loop.call((agent) => agent.createInvite(options)));
  }

  /** Pairs by a code or a link. Give the `relay` at which a code was made, if it is another. */
  async join(
    text: string,
    options: Cancellable & { relay?: string | undefined } = {},
  ): Promise<Contact> {
    const id = await this.#session.loop.call((agent) => agent.join(text, { relay: options.relay }));
    return paired(this.#session, id, options);
  }

  pairings(): Pairing[] {
    const statuses = this.#session.loop.read((agent) => agent.pairings());
    return statuses.map((status) => new Pairing(this.#session, status));
  }

  /**
   * Makes a code and a link, and waits until a device has used one and the root has certified its
   * key. Every question then goes there too. Cancelling ends the code and the link.
   */
  linkApprover(options: LinkOptions): Promise<LinkedApprover> {
    return linkApprover(this.#session, options);
  }

  approvers(): LinkedApprover[] {
    return approversOf(this.#session);
  }

  /**
   * Refuses an approver from now on. Contacts do too once the root has signed that, which the person
   * is asked whenever their root is at hand.
   */
  async removeApprover(id: Digest): Promise<void> {
    await this.#session.loop.call((agent) => agent.removeApprover(id));
  }

  /** What this agent knows of keys that were retired, to give to a verifier. */
  retirements(): string[] {
    return this.#session.loop.read((agent) => agent.retirements());
  }

  /** The HTTP services that the person shares, by contact and then by name. */
  shares(): Share[] {
    return this.#session.loop.read((agent) => agent.shares());
  }

  /** What waits for the person. Each `text` may quote a peer, and no serialiser shows it. */
  questions(): OpenQuestion[] {
    return this.#session.loop.read((agent) => agent.questions());
  }

  /** Has the approver ask what the person left for later, and about any move that they declined. */
  askAgain(): Promise<void> {
    return this.#session.loop.call((agent, driver) => {
      driver.review(agent);
    });
  }

  /**
   * Messages and files, in order, until the client closes. One counts as handled when you ask for
   * the next, so after a crash it comes again under the same id.
   */
  messages(options?: Cancellable): AsyncGenerator<Message, void> {
    return this.#inbox.messages(options);
  }

  /** All else that happens from now on, until the client closes. */
  events(options?: Cancellable): AsyncGenerator<Event, void> {
    return this.#inbox.events(options);
  }

  /** The received files that can still be fetched. */
  files(): ReceivedFile[] {
    const all = this.#session.loop.read((agent) => agent.files());
    const received = all.filter(({ outgoing, state }) => !outgoing && state !== "failed");
    return received.map((status) => offeredFile(this.#session, status));
  }

  /** Asks this person and `contacts` to approve a JSON value, and waits until all have. */
  async agree(
    content: unknown,
    contacts: Iterable<Contact>,
    { signal, ...options }: AgreementOptions & Cancellable = {},
  ): Promise<Agreement> {
    if (!(Symbol.iterator in Object(contacts))) throw mustBe("contacts", "a list");
    const [peers, json] = [Array.from(contacts, rootOf), jsonText(content, "content")];
    const context = await this.#session.loop.call((agent) => agent.propose(peers, json, options));
    return new Agreement(this.#session, context).wait({ signal });
  }

  agreements(): Agreement[] {
    const statuses = this.#session.loop.read((agent) => agent.agreements());
    return statuses.map(({ context }) => new Agreement(this.#session, context));
  }

  /** Lets `decide` make this side's moves, and waits until both people have approved a plan. */
  async negotiate(
    contact: Contact,
    goal: string,
    decide: Decide,
    options: NegotiateOptions = {},
  ): Promise<Agreement> {
    return this.#negotiator.open(rootOf(contact), goal, decide, options);
  }

  /** Lets `decide` make the moves of negotiations that contacts open, or that a restart left open. */
  onNegotiation(decide: Decide): void {
    this.#negotiator.decideOthers(decide);
  }

  negotiations(): Negotiation[] {
    return this.#session.loop.read((agent) =>
      agent.negotiations().map((id) => new Negotiation(this.#session, agent.negotiation(id))),
    );
  }

  /** Lets contacts ask for this kind of work, which `handler` does once the person has approved. */
  offer(capability: string, handler: Handler, options: OfferOptions = {}): Promise<void> {
    return this.#worker.offer(capability, handler, options);
  }

  tasks(): Task[] {
    const statuses = this.#session.loop.read((agent) => agent.tasks());
    return statuses.map(({ requester, id }) => new Task(this.#session, requester, id));
  }

  /** The finished tasks that `tasks` no longer lists, in no order. */
  archivedTasks(): AsyncGenerator<ArchivedTask, void> {
    return archivedTasks(this.#session);
  }

  /**
   * Asks the person to delete every finished task and agreement, with `peer` or with everyone, and
   * waits for their answer. A no throws `declined`.
   */
  deleteHistory(peer?: RootId, options?: Cancellable): Promise<void> {
    return this.#session.person.ask((agent) => agent.deleteHistory({ peer }), options);
  }

  /** Has the approver issue the next leaf now. The client does so itself when that is due. */
  renew(): Promise<void> {
    return this.#session.person.renew();
  }

  /** Moves the mailbox to another relay, if the person approves, and tells every contact. */
  changeRelay(relay: string): Promise<void> {
    return this.#session.person.changeRelay(relay);
  }

  /**
   * Asks the person to confirm what the agent signed, so that it verifies for ever, and says whether
   * they did. The client asks by itself at each renewal, move and export.
   */
  confirm(): Promise<boolean> {
    return this.#session.person.confirm();
  }

  /** Whether the person could come back with a recovery phrase. */
  get hasRecoveryPhrase(): boolean {
    return this.#session.loop.read((agent) => agent.recovery(this.root) !== null);
  }

  /**
   * Has the approver show the person a recovery phrase, in place of any that they have, and says
   * whether they took it. A new identity is given one unasked.
   */
  addRecoveryPhrase(): Promise<boolean> {
    return this.#session.person.addPhrase();
  }

  /**
   * Saves every record, contract and receipt, and the audit log, in a new folder or through a
   * function. It first asks the person to confirm what the agent signed, and says whether they did.
   */
  exportEvidence(target: string | SaveFile): Promise<boolean> {
    return exportEvidence(this.#session, target);
  }

  /** Sends what is queued, and lets go of the home. What cannot leave now leaves next time. */
  close(): Promise<void> {
    return this.#session.close();
  }

  /** The same as `close`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
