import {
  type Artifact,
  checkFileSize,
  type Digest,
  type FileOptions,
  type FileStatus,
  FileWriter,
  type MessageId,
  readRelayAnswer,
  type RootId,
  safeFileName,
  Untrusted,
} from "handfast";

import { mustBe, refusal } from "../js/error.js";
import { isBytes } from "../js/put.js";
import { chunksOf, collect } from "./bytes.js";
import { type Cancellable, partName } from "./loop.js";
import type { Bytes, Chunks } from "./platform.js";
import { relayOf } from "./relays.js";
import type { Session } from "./session.js";

/** Content is sealed this much at a time, so that the module's memory stays small. */
const SLICE = 1 << 20;
/** For an artifact, whose request does not come from the driver. */
const LIMITS = { stall: 30_000, maxResponse: 17 << 20 };

/** A path, or the content itself. */
export type FileSource =
  string | Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

export interface Transfer extends Cancellable {
  /** In bytes. While a stream is being read, `total` is what has come so far. */
  progress?: ((done: number, total: number) => void) | undefined;
}

export interface SendFileOptions extends Transfer {
  /** A path and a `File` bring their own. */
  name?: string | undefined;
  thread?: string | null | undefined;
}

export class SentFile {
  readonly #session: Session;
  readonly #peer: RootId;
  readonly id: MessageId;
  readonly name: string;
  readonly size: number;
  /** The SHA-256 of its content. */
  readonly hash: Digest;

  constructor(session: Session, status: FileStatus) {
    [this.#session, this.#peer, this.name] = [session, status.peer, status.name.asString()];
    ({ id: this.id, size: this.size, hash: this.hash } = status);
  }

  /** Waits until the contact has fetched all of it. */
  async delivered(options: Transfer = {}): Promise<void> {
    for (let done = -1; ;) {
      const status = await this.#session.loop.until((agent) => {
        const now = agent.sentFile(this.#peer, this.id);
        return (now.state !== "offered" || now.transferred !== done) && now;
      }, options);
      if (status.state === "failed") {
        throw refusal("unknown_file", "the contact's agent refused the file, or the bond ended");
      }
      done = status.transferred;
      options.progress?.(done, this.size);
      if (status.state === "fetched") return;
    }
  }

  /** Deletes it here and at the relay, so that the contact can no longer fetch it. */
  delete(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.forgetFile(this.#peer, this.id, true);
    });
  }
}

export async function sendFile(
  session: Session,
  peer: RootId,
  source: FileSource,
  options: Transfer & FileOptions & { name?: string | undefined },
): Promise<SentFile> {
  const { name: own, size, chunks } = await openSource(session, source);
  const { name = own, thread, attachment, progress, signal } = options;
  if (!name) throw mustBe("name", "given for content that has no name of its own");
  checkFileSize(size);
  const writer = new FileWriter();
  const id = writer.id();
  let [count, done] = [0, 0];
  const keep = async (parts: Bytes[]) => {
    for (const part of parts) await session.home.keep(partName(id, count++), part);
  };
  try {
    for await (const chunk of chunks) {
      if (!isBytes(chunk)) throw mustBe("each chunk of a file", "a Uint8Array");
      for (let at = 0; at < chunk.length; at += SLICE) {
        signal?.throwIfAborted();
        const slice = chunk.subarray(at, at + SLICE);
        await keep(writer.push(slice));
        done += slice.length;
        progress?.(done, Math.max(size, done));
      }
    }
    await keep(writer.finish());
    await session.loop.send((_, driver) =>
      driver.sendFile(peer, writer, name, { thread, attachment }),
    );
  } catch (error) {
    session.discardParts(id);
    throw error;
  } finally {
    writer.close();
  }
  return session.loop.read((agent) => new SentFile(session, agent.sentFile(peer, id)));
}

async function openSource(
  session: Session,
  source: FileSource,
): Promise<{ name?: string; size: number; chunks: Chunks }> {
  if (typeof source === "string") return session.platform.openPath(source);
  if (isBytes(source)) return { size: source.length, chunks: [source] };
  if (source instanceof Blob) {
    return { name: (source as File).name, size: source.size, chunks: chunksOf(source.stream()) };
  }
  const has = (member: PropertyKey) => member in Object(source);
  if (has("getReader")) return { size: 0, chunks: chunksOf(source as ReadableStream<Uint8Array>) };
  if (has(Symbol.asyncIterator)) return { size: 0, chunks: source };
  throw mustBe("a file", "a path, a Uint8Array, a Blob or a stream");
}

type Fetch = (options: Cancellable) => AsyncIterable<Bytes>;

/** A file that a contact sent. Nothing is downloaded until you ask for it. */
export class ReceivedFile implements AsyncIterable<Uint8Array> {
  readonly #session: Session;
  readonly #fetch: Fetch;
  readonly #onStored: (() => void) | undefined;
  /** The sender's text, and never a path. */
  readonly name: Untrusted;
  readonly size: number;
  /** The SHA-256 of its content, or of the sealed bytes if it came as an artifact. */
  readonly hash: Digest;

  constructor(
    session: Session,
    about: Pick<FileStatus, "name" | "size" | "hash">,
    fetch: Fetch,
    onStored?: () => void,
  ) {
    [this.#session, this.#fetch, this.#onStored] = [session, fetch, onStored];
    ({ name: this.name, size: this.size, hash: this.hash } = about);
  }

  /**
   * Writes it whole or not at all, and gives its path. In a folder it gets a safe form of its name,
   * and replaces nothing.
   */
  async save(pathOrFolder: string, options?: Transfer): Promise<string> {
    const name = safeFileName(this.name).asString();
    const path = await this.#session.platform.save(pathOrFolder, name, this.chunks(options));
    this.#onStored?.();
    return path;
  }

  async read(options?: Transfer): Promise<Uint8Array<ArrayBuffer>> {
    const content = await collect(this.chunks(options), this.size);
    this.#onStored?.();
    return content;
  }

  /** A browser may keep a large one on disk. */
  async blob(options?: Transfer): Promise<Blob> {
    const parts = [];
    for await (const chunk of this.chunks(options)) parts.push(new Blob([chunk]));
    this.#onStored?.();
    return new Blob(parts);
  }

  stream(options?: Transfer): ReadableStream<Uint8Array<ArrayBuffer>> {
    const chunks = this.chunks(options);
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: () => void chunks.return(),
    });
  }

  /** The hash is checked at the end, so discard all of them if this throws. */
  async *chunks(options: Transfer = {}): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
    let done = 0;
    for await (const chunk of this.#fetch(options)) {
      done += chunk.length;
      options.progress?.(done, this.size);
      yield chunk;
    }
  }

  [Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    return this.chunks();
  }
}

export function offeredFile(session: Session, status: FileStatus): ReceivedFile {
  const { loop } = session;
  const fetch: Fetch = async function* (options) {
    const ticket = loop.read((agent, driver) => driver.fetchFile(agent, status.peer, status.id));
    try {
      for (let isLast = false; !isLast;) {
        loop.wake();
        const chunk = await loop.until((_, driver) => driver.takeChunk(ticket), options);
        isLast = chunk.isLast;
        yield chunk.bytes;
      }
    } finally {
      loop.tell((driver) => {
        driver.cancel(ticket);
      });
    }
  };
  return new ReceivedFile(session, status, fetch, () => {
    loop.tell((driver) => {
      driver.markStored(status.peer, status.id);
    });
  });
}

/** What a host with no driver sends: one sealed blob, with no name. */
export function artifactFile(session: Session, peer: RootId, artifact: Artifact): ReceivedFile {
  const [{ loop, options, relay }, { hash }] = [session, artifact];
  const about = { ...artifact, name: new Untrusted(`artifact-${hash.slice(0, 16)}`) };
  return new ReceivedFile(session, about, async function* ({ signal = session.closing }) {
    const http = await loop.call((agent) => agent.relayRequest({ type: "download", peer, hash }));
    const isOwn = relayOf(loop.read((agent) => agent.pin(peer).address)) === relay;
    const mustBePublic = !isOwn && !options.allowLocalAddresses;
    const { status, body } = await loop.http.send({ http, mustBePublic, ...LIMITS }, signal);
    const reader = loop.read((agent) => agent.openArtifact(artifact));
    try {
      yield* [reader.push(readRelayAnswer(status, body).artifact ?? body), reader.finish()];
    } finally {
      reader.close();
    }
  });
}
