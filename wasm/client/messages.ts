import { type Event, type MessageId, type ThreadId, Untrusted } from "handfast";

import { type Contact, contactFor, type MessageOptions } from "./contacts.js";
import { artifactFile, offeredFile, type ReceivedFile } from "./files.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";

/** A backlog needs no waiting, so without a pause the loop would store and send nothing meanwhile. */
const LONGEST_RUN_MS = 50;

type Mail = Extract<Event, { type: "message" | "file" | "artifact" }>;

/** A message, or a file, from a contact. Logs and serialisers show its content only quoted. */
export class Message {
  /** The same each time that it comes. */
  readonly id: MessageId;
  readonly sender: Contact;
  readonly thread: ThreadId | null;
  /** What they wrote. It is empty for a file. */
  readonly body: Untrusted;
  readonly file: ReceivedFile | null = null;

  constructor(session: Session, mail: Mail) {
    const { id, peer, thread } = mail.type === "file" ? mail.file : mail;
    [this.id, this.sender, this.thread] = [id, contactFor(session, peer), thread];
    this.body = mail.type === "message" ? mail.body : new Untrusted("");
    if (mail.type === "file") this.file = offeredFile(session, mail.file);
    if (mail.type === "artifact") this.file = artifactFile(session, peer, mail.artifact);
  }

  /** The exact bytes, for a parser. */
  get bytes(): Uint8Array {
    return this.body.bytes;
  }

  /** The exact text, for a parser. It is not safe to show. Throws if it is not UTF-8. */
  get text(): string {
    return this.body.asString();
  }

  /** The content, or a file's name, between tags that mark it as data. */
  forModel(): string {
    return (this.file?.name ?? this.body).forModel();
  }

  /** The content, or a file's name, quoted for a terminal or a page. */
  forPerson(): string {
    return (this.file?.name ?? this.body).forPerson();
  }

  /** Sends to its sender, in its thread. */
  reply(content: string | Uint8Array, options: MessageOptions = {}): Promise<MessageId> {
    return this.sender.send(content, { thread: this.thread, ...options });
  }
}

export class Inbox {
  readonly #session: Session;
  /** The last notices of loops that have ended. They are handled when any loop asks for more. */
  readonly #left: number[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  async *messages(options?: Cancellable): AsyncGenerator<Message, void> {
    const { loop, closing, platform } = this.#session;
    for (let pausedAt = performance.now(); ;) {
      for (const id of this.#left.splice(0)) {
        loop.tell((driver) => {
          driver.markHandled(id);
        });
      }
      if (performance.now() - pausedAt > LONGEST_RUN_MS) {
        await platform.breathe();
        pausedAt = performance.now();
      }
      if (closing.aborted) return;
      options?.signal?.throwIfAborted();
      const notice =
        loop.read((_, driver) => driver.nextNotice()) ??
        (await loop.until((_, driver) => closing.aborted || driver.nextNotice(), options));
      if (notice === true) return;
      try {
        yield new Message(this.#session, notice.event as Mail);
      } finally {
        this.#left.push(notice.id);
      }
    }
  }

  /** Starts to listen at the call, and not at the first `next`. */
  events(options?: Cancellable): AsyncGenerator<Event, void> {
    const { loop, closing, listeners } = this.#session;
    const queue: Event[] = [];
    const listener = (event: Event) => void queue.push(event);
    listeners.add(listener);
    return (async function* () {
      try {
        while (!closing.aborted || queue.length > 0) {
          if (queue.length === 0) await loop.until(() => closing.aborted || queue[0], options);
          yield* queue.splice(0);
        }
      } finally {
        listeners.delete(listener);
      }
    })();
  }
}
