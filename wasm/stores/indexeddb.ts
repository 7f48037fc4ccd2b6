// `handfast/stores/indexeddb`

import type { Batch, Record } from "handfast";

import { LOG, type Store, storeConflict } from "./store.js";

const TABLES = ["revision", "records", "log"];
const ONLY = 0;

/**
 * A store in an IndexedDB database of its own, which several tabs and workers may share. The
 * browser may evict it unless `navigator.storage.persist()` has succeeded.
 */
export class IndexedDbStore implements Store {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
    // Otherwise another tab could not delete the database.
    database.onversionchange = () => {
      database.close();
    };
  }

  /** Opens the database with this name, or makes it. */
  static async open(name: string): Promise<IndexedDbStore> {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      for (const table of TABLES) request.result.createObjectStore(table);
    };
    return new IndexedDbStore(await answer(request));
  }

  async revision(): Promise<number> {
    return revisionIn(this.#database.transaction("revision"));
  }

  async records(): Promise<Record[]> {
    return this.#select("records");
  }

  async logPage(after: string, limit: number): Promise<Record[]> {
    // To IndexedDB, a count of 0 means all.
    return limit === 0 ? [] : this.#select("log", IDBKeyRange.lowerBound(after, true), limit);
  }

  async write({ revision, changes }: Batch): Promise<void> {
    const transaction = this.#database.transaction(TABLES, "readwrite", { durability: "strict" });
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
        reject(transaction.error ?? new Error("the transaction was aborted"));
      };
    });
  }

  close(): void {
    this.#database.close();
  }

  #select(table: string, range?: IDBKeyRange, limit?: number): Promise<Record[]> {
    const request = this.#database.transaction(table).objectStore(table).getAll(range, limit);
    return answer(request as IDBRequest<Record[]>);
  }
}

async function revisionIn(transaction: IDBTransaction): Promise<number> {
  const request = transaction.objectStore("revision").get(ONLY);
  return (await answer(request as IDBRequest<number | undefined>)) ?? 0;
}

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => {
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the request failed"));
    };
  });
}
