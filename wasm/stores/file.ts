// `handfast/stores/file`

import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";

import { type Batch, HandfastError, type Record } from "handfast";

import { Confirmed } from "./confirmed.js";
import { Journal, syncFolder } from "./journal.js";
import { frame } from "./lines.js";
import { LOG, type Store, storeConflict, storeDamaged } from "./store.js";

/** A journal is rewritten once it is twice the size of what it holds, and this much more. */
const SLACK = 1 << 18;
/** About what a record takes in a journal, beside its key and value. */
const OVERHEAD = 64;

/** One line of a journal, in JSON. Values are in base64. */
type Entry =
  // A journal starts with the records so far, and then the revision that they are at.
  | { type: "record"; key: string; value: string }
  | { type: "start"; revision: number }
  // Of the batches with one revision, the first counts.
  | { type: "batch"; revision: number; id: string; changes: [string, string | null][] }
  // Nothing after this counts, and whoever reads it makes the next journal.
  | { type: "end" };

/**
 * A store in a folder on a local disk, which several processes may share. A write appends its
 * batch and waits for the disk. The records and the audit log are also held in memory.
 */
export class FileStore implements Store {
  #journal: Journal | undefined;
  #contents = new Contents();
  readonly #confirmed: Confirmed;

  private constructor(journal: Journal, confirmed: Confirmed) {
    this.#journal = journal;
    this.#confirmed = confirmed;
  }

  /** Opens the folder, or makes one that only its owner can read. */
  static open(folder: string): FileStore {
    const path = resolve(folder);
    const made = mkdirSync(path, { recursive: true, mode: 0o700 });
    if (made !== undefined) syncFolder(dirname(made));
    return new FileStore(Journal.open(path, new Contents().lines()), new Confirmed(path));
  }

  revision(): number {
    this.#catchUp();
    return this.#contents.revision;
  }

  records(): Record[] {
    this.#catchUp();
    return Array.from(this.#contents.records, ([key, value]) => decode(key, value));
  }

  logPage(after: string, limit: number): Record[] {
    this.#catchUp();
    return this.#contents.logPage(after, limit);
  }

  write({ revision, changes }: Batch): void {
    const id = randomUUID();
    const encoded = changes.map(({ key, value }): [string, string | null] => [
      key,
      value && Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64"),
    ]);
    // The lines before it show whether it came first, too late, or after the journal's end.
    for (let now = this.#catchUp(); !now.winners.includes(id);) {
      if (this.#contents.revision + 1 !== revision) throw storeConflict();
      const isFull = now.journal.length > 2 * this.#contents.size + SLACK;
      const entry: Entry = isFull
        ? { type: "end" }
        : { type: "batch", revision, id, changes: encoded };
      now = this.#catchUp(now.journal.append(line(entry)) ? entry : undefined);
    }
  }

  close(): void {
    if (!this.#journal) return;
    this.#journal.close();
    this.#confirmed.close();
    this.#journal = undefined;
  }

  /** Takes an entry that need not be read back, and what is new. Gives the ids of the batches that count. */
  #catchUp(own?: Entry): { journal: Journal; winners: string[] } {
    if (!this.#journal) throw new HandfastError("closed", "closed: the FileStore is closed", {});
    // Read first, since another process may confirm more at any moment.
    const confirmed = this.#confirmed.read();
    const winners: string[] = [];
    const take = (entry: Entry) => {
      if (this.#contents.apply(entry) && entry.type === "batch") winners.push(entry.id);
    };
    if (own) take(own);
    for (;;) {
      for (const text of this.#journal.read()) take(JSON.parse(text) as Entry);
      if (this.#contents.state === "open") break;
      if (this.#contents.state !== "ended") {
        throw storeDamaged("a line of the journal is damaged or missing; restore a backup");
      }
      this.#journal = this.#journal.succeed(this.#contents.lines());
      if (this.#journal.length > 0) this.#contents.state = "open";
      else this.#contents = new Contents();
    }
    const { revision } = this.#contents;
    if (revision < confirmed) throw commitsLost(revision, confirmed);
    if (revision > confirmed) this.#confirmed.write(revision);
    return { journal: this.#journal, winners };
  }
}

/** What a journal's lines add up to. */
class Contents {
  state: "starting" | "open" | "ended" | "damaged" = "starting";
  revision = 0;
  /** About how long a fresh journal would be. */
  size = 0;
  readonly records = new Map<string, string>();
  readonly #log = new Map<string, string>();
  #sortedLog: [string, string][] | undefined;

  /** Says whether the entry counts. */
  apply(entry: Entry): boolean {
    if (this.state === "starting" && entry.type === "record") {
      this.#set(entry.key, entry.value);
    } else if (this.state === "starting" && entry.type === "start") {
      [this.state, this.revision] = ["open", entry.revision];
    } else if (this.state !== "open") {
      return false;
    } else if (entry.type === "end") {
      this.state = "ended";
    } else if (entry.type !== "batch" || entry.revision > this.revision + 1) {
      this.state = "damaged";
      return false;
    } else if (entry.revision <= this.revision) {
      return false;
    } else {
      this.revision = entry.revision;
      for (const [key, value] of entry.changes) this.#set(key, value);
    }
    return true;
  }

  *lines(): Iterable<Buffer> {
    for (const values of [this.records, this.#log]) {
      for (const [key, value] of values) yield line({ type: "record", key, value });
    }
    yield line({ type: "start", revision: this.revision });
  }

  logPage(after: string, limit: number): Record[] {
    const log = (this.#sortedLog ??= [...this.#log].sort(([a], [b]) => (a < b ? -1 : 1)));
    let [start, end] = [0, log.length];
    while (start < end) {
      const middle = (start + end) >>> 1;
      if ((log[middle]?.[0] ?? "") > after) end = middle;
      else start = middle + 1;
    }
    return log.slice(start, start + limit).map(([key, value]) => decode(key, value));
  }

  #set(key: string, value: string | null): void {
    const values = key.startsWith(LOG) ? this.#log : this.records;
    const weigh = (it?: string | null) => (it == null ? 0 : key.length + it.length + OVERHEAD);
    this.size += weigh(value) - weigh(values.get(key));
    if (value === null) values.delete(key);
    else values.set(key, value);
    if (values === this.#log) this.#sortedLog = undefined;
  }
}

function commitsLost(revision: number, confirmed: number): HandfastError {
  return storeDamaged(
    `the journal ends at revision ${String(revision)}, but ${String(confirmed)} was committed; ` +
      'to go on without what is lost, delete the file "confirmed" and use StoredAgent.restore',
  );
}

/** As `JSON.stringify` writes it, without searching the base64 for something to escape. */
function line(entry: Entry): Buffer {
  if (entry.type === "record") {
    return frame([
      `{"type":"record","key":${JSON.stringify(entry.key)},"value":"`,
      entry.value,
      '"}',
    ]);
  }
  if (entry.type !== "batch") return frame([JSON.stringify(entry)]);
  const { changes, ...rest } = entry;
  const pieces = [];
  let between = `${JSON.stringify(rest).slice(0, -1)},"changes":[`;
  for (const [index, [key, value]] of changes.entries()) {
    between += `${index > 0 ? "," : ""}[${JSON.stringify(key)},`;
    if (value === null) {
      between += "null]";
    } else {
      pieces.push(`${between}"`, value);
      between = '"]';
    }
  }
  return frame([...pieces, `${between}]}`]);
}

function decode(key: string, value: string): Record {
  return { key, value: new Uint8Array(Buffer.from(value, "base64")) };
}
