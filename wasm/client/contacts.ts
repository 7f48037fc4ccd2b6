import {
  type BondState,
  messageId,
  type MessageId,
  type RootId,
  safetyNumber,
  type SharedService,
  threadId,
  type Untrusted,
} from "handfast";

import { mustBe } from "../js/error.js";
import { bytesOf } from "./bytes.js";
import { type FileSource, sendFile, type SendFileOptions, type SentFile } from "./files.js";
import { jsonText } from "./json.js";
import type { Cancellable } from "./loop.js";
import { fetcher, listServices, type ReachOptions } from "./reaching.js";
import type { Session } from "./session.js";
import { type FetchHandler, share, type ShareLimits } from "./sharing.js";
import { type DelegateOptions, Task, type TaskResult } from "./tasks.js";

export interface MessageOptions {
  /** A name of your own for it, such as an order number. Sent twice under one, it arrives once. */
  id?: string | undefined;
  /** The name of a conversation, or a message's `thread`. */
  thread?: string | null | undefined;
}

/** Someone whose agent this one has paired with. */
export class Contact {
  readonly #session: Session;
  /** What they call themselves. Anyone can choose any name. */
  readonly name: Untrusted;

  constructor(
    session: Session,
    /** Their identity. */
    readonly root: RootId,
  ) {
    this.#session = session;
    this.name = session.loop.read((agent) => agent.contact(root).name);
  }

  get state(): BondState {
    return this.#session.loop.read((agent) => agent.contact(this.root).state);
  }

  /** When this agent last read anything from them. */
  get lastHeard(): Date | null {
    const time = this.#session.loop.read((agent) => agent.contact(this.root).lastHeard);
    return time === null ? null : new Date(time);
  }

  /** The name that the person gave them, if any. */
  get givenName(): string | null {
    return this.#session.loop.read((agent) => agent.givenName(this.root));
  }

  /** The identities that they had before they recovered. Older agreements and tasks name these. */
  get formerRoots(): readonly RootId[] {
    return this.#session.loop.read((agent) => agent.recovery(this.root)?.former ?? []);
  }

  /** The same on both sides, for two people to compare. */
  get safetyNumber(): string {
    return safetyNumber(this.#session.root, this.root);
  }

  /** Queues a message at once, behind earlier ones. Resolves when it is stored. */
  send(content: string | Uint8Array, options: MessageOptions = {}): Promise<MessageId> {
    return this.#session.loop.send((_, driver) =>
      driver.send(this.root, bytesOf(content), {
        id: idFor(options.id, messageId),
        thread: idFor(options.thread, threadId),
      }),
    );
  }

  /** Seals a file into the home, and resolves when its offer is stored. */
  async sendFile(source: FileSource, options: SendFileOptions = {}): Promise<SentFile> {
    const thread = idFor(options.thread, threadId);
    return sendFile(this.#session, this.root, source, { ...options, thread });
  }

  /** Asks their agent to do one piece of work, and waits for the result. */
  async delegate(
    capability: string,
    input: unknown,
    { signal, ...options }: DelegateOptions = {},
  ): Promise<TaskResult> {
    const [session, json] = [this.#session, jsonText(input, "input")];
    const id = await session.loop.call((agent) =>
      agent.delegate(this.root, capability, json, options),
    );
    return new Task(session, session.root, id).wait({ signal });
  }

  /**
   * Answers their requests for a service of this name with `handler`, until the client closes. The
   * person is asked the first time, and a no throws `declined`.
   */
  share(
    service: string,
    handler: FetchHandler,
    options: ShareLimits & Cancellable = {},
  ): Promise<void> {
    return share(this.#session, this.root, service, handler, options);
  }

  /** Stops sharing a service with them, and cuts their open requests. */
  unshare(service: string): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.unshare(this.root, service);
    });
  }

  /** Asks what they share with this person. */
  services(options: ReachOptions & Cancellable = {}): Promise<SharedService[]> {
    return listServices(this.#session.loop, this.root, options);
  }

  /** A `fetch` function, through which their service is at `SERVICE_URL`. */
  fetcher(service: string, options: ReachOptions = {}): typeof fetch {
    return fetcher(this.#session.loop, this.root, service, options);
  }

  /** Asks the person whether to call them `name`, in prompts too. A no throws `declined`. */
  rename(name: string, options?: Cancellable): Promise<void> {
    return this.#session.person.ask((agent) => agent.nameContact(this.root, name), options);
  }

  /** Ends the bond for good. They can pair again. */
  revoke(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.revoke(this.root);
    });
  }

  /** Ends the bond, and refuses to pair with them again. */
  block(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.block(this.root);
    });
  }

  /** Asks the person whether to lift a block, so that the two can pair again. */
  unblock(options?: Cancellable): Promise<void> {
    return this.#session.person.ask((agent) => agent.unblock(this.root), options);
  }
}

export class Contacts implements Iterable<Contact> {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The contact with a live bond whom a person means by a name or an identity. */
  get(typed: string): Contact | undefined {
    const found = this.#session.loop.read((agent) => agent.findContact(typed));
    return found ? contactFor(this.#session, found.peer) : undefined;
  }

  *[Symbol.iterator](): Iterator<Contact> {
    const all = this.#session.loop.read((agent) => agent.contacts());
    for (const { peer } of all) yield contactFor(this.#session, peer);
  }
}

const known = new WeakMap<Session, Map<RootId, Contact>>();

/** One object for each contact, so that `===` compares them. */
export function contactFor(session: Session, root: RootId): Contact {
  const contacts = known.get(session) ?? new Map<RootId, Contact>();
  const contact = contacts.get(root) ?? new Contact(session, root);
  known.set(session, contacts.set(root, contact));
  return contact;
}

export function rootOf(contact: Contact): RootId {
  if (contact instanceof Contact) return contact.root;
  throw mustBe("a contact", "one from me.contacts, me.pair or me.join");
}

/** An id that the client gave out stands for itself. */
function idFor(name: string | null | undefined, derive: (name: string) => string) {
  return name == null || (typeof name === "string" && /^[\da-f]{32}$/.test(name))
    ? name
    : derive(name);
}
