// `handfast/stores/indexeddb`

import type { Batch, Record } from "handfast";

import { refusal } from "../js/error.js";
import { answer, openDatabase } from "./database.js";
import { LOG, type Store, storeConflict } from "./store.js";

const TABLES = ["revision", "records", "log"];
const ONLY = 0;
const CONNECTION_LOST = ["AbortError", "InvalidStateError", "UnknownError"];

/**
 * A store in an IndexedDB database of its own, which several tabs and workers may share. The
 * browser may evict it unless `navigator.storage.persist()` has succeeded.
 */
export class IndexedDbStore implements Store {
  readonly #name: string;
  #connection: Promise<IDBDatabase>;
  #isClosed = false;

  private constructor(name: string, database: IDBDatabase) {
    this.#name = name;
    this.#connection = Promise.resolve(database);
  }

  /** Opens the database with this name, or makes it. */
  static async open(name: string): Promise<IndexedDbStore> {
    if (!("indexedDB" in globalThis)) {
      throw refusal(
        "invalid_argument",
        "IndexedDbStore needs a browser's IndexedDB; on a server, use handfast/stores/file",
      );
    }
    return new IndexedDbStore(name, await openDatabase(name, TABLES));
  }

  revision(): Promise<number> {
    return this.#connected((database) => revisionIn(database.transaction("revision")));
  }

  async records(): Promise<Record[]> {
    return this.#select("records");
  }

  async logPage(after: string, limit: number): Promise<Record[]> {
    // To IndexedDB, a count of 0 means all.
    return limit === 0 ? [] : this.#select("log", IDBKeyRange.lowerBound(after, true), limit);
  }

  write(batch: Batch): Promise<void> {
    return this.#connected((database) =>
      writeIn(database.transaction(TABLES, "readwrite", { durability: "strict" }), batch),
    );
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    (await this.#connection.catch(() => undefined))?.close();
  }

  #select(table: string, range?: IDBKeyRange, limit?: number): Promise<Record[]> {
    return this.#connected((database) => {
      const request = database.transaction(table).objectStore(table).getAll(range, limit);
      return answer(request as IDBRequest<Record[]>);
    });
  }

  /**
   * A browser may close a connection at any time, as when a tab sleeps or its storage process
   * restarts, and does not always say so. The step is then tried once more on a new connection.
   */
  async #connected<T>(step: (database: IDBDatabase) => Promise<T>): Promise<T> {
    const connection = this.#connection;
    const database = await connection.catch(() => undefined);
    try {
      if (database) return await step(database);
    } catch (error) {
      if (!(error instanceof DOMException && CONNECTION_LOST.includes(error.name))) throw error;
      database?.close();
    }
    return step(await this.#replace(connection));
  }

  /** Steps that fail together share one new connection. */
  #replace(lost: Promise<IDBDatabase>): Promise<IDBDatabase> {
    if (this.#isClosed) throw refusal("closed", "the IndexedDbStore is closed");
    if (this.#connection === lost) this.#connection = openDatabase(this.#name, TABLES);
    return this.#connection;
  }
}

async function writeIn(transaction: IDBTransaction, { revision, changes }: Batch): Promise<void> {
  if ((await revisionIn(transaction)) + 1 !== revision) throw storeConflict();
  try {
    transaction.objectStore("revision").put(revision, ONLY);
    for (const { key, value } of changes) {
      const table = transaction.objectStore(key.startsWith(LOG) ? "log" : "records");
      if (value) table.put({ key, value }, key);
      else table.delete(key);
    }
  } catch (error) {
    // Left alone, the transaction would commit the part that it has.
    transaction.abort();
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => {
      const cause = transaction.error;
      // It may have been stored. Tried again it would conflict, and its call would be made twice.
      const inDoubt = cause === null || CONNECTION_LOST.includes(cause.name);
      reject(inDoubt ? new Error("IndexedDB closed during a write", { cause }) : cause);
    };
  });
}

async function revisionIn(transaction: IDBTransaction): Promise<number> {
  const request = transaction.objectStore("revision").get(ONLY);
  return (await answer(request as IDBRequest<number | undefined>)) ?? 0;
}
