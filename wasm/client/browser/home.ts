// A home in a browser: the store's database, and a second one for what would be files.

import { answer, openDatabase } from "../../stores/database.js";
import { IndexedDbStore } from "../../stores/indexeddb.js";
import type { Bytes, Home } from "../platform.js";

const [CONTENTS, TIMES] = ["contents", "times"];

export class DatabaseHome implements Home {
  constructor(readonly name: string) {}

  /** An empty database is no identity, so one may as well be made. */
  hasStore(): Promise<boolean> {
    return Promise.resolve(true);
  }

  openStore(): Promise<IndexedDbStore> {
    return IndexedDbStore.open(this.name);
  }

  read(name: string): Promise<Bytes | undefined> {
    return this.#transact("readonly", (contents) => get(contents, name));
  }

  keep(name: string, fresh: Bytes): Promise<Bytes> {
    return this.#transact("readwrite", async (contents, times) => {
      const kept = await get(contents, name);
      if (kept) return kept;
      contents.put(fresh, name);
      times.put(Date.now(), name.split("/", 2).join("/"));
      return fresh;
    });
  }

  rename(name: string, to: string): Promise<void> {
    return this.#transact("readwrite", async (contents, times) => {
      const kept = await get(contents, name);
      if (kept) contents.put(kept, to);
      for (const table of [contents, times]) table.delete(name);
    });
  }

  remove(name: string): Promise<void> {
    return this.#transact("readwrite", (...tables) => {
      for (const table of tables) for (const keys of [name, within(name)]) table.delete(keys);
    });
  }

  older(folder: string, time: number): Promise<string[]> {
    return this.#transact("readonly", async (_, times) => {
      const names = (await answer(times.getAllKeys(within(folder)))) as string[];
      const written = (await answer(times.getAll(within(folder)))) as number[];
      const old = names.filter((_, place) => (written[place] ?? time) < time);
      return old.map((name) => name.slice(folder.length + 1));
    });
  }

  /** On a connection of its own, so that none can have been closed since its last use. */
  async #transact<T>(
    mode: IDBTransactionMode,
    work: (contents: IDBObjectStore, times: IDBObjectStore) => T | Promise<T>,
  ): Promise<T> {
    const database = await openDatabase(`${this.name}/files`, [CONTENTS, TIMES]);
    try {
      const transaction = database.transaction([CONTENTS, TIMES], mode, { durability: "strict" });
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => {
          reject(transaction.error ?? new Error("IndexedDB closed during a write"));
        };
      });
      const result = work(transaction.objectStore(CONTENTS), transaction.objectStore(TIMES));
      return (await Promise.all([result, committed]))[0];
    } finally {
      database.close();
    }
  }
}

function get(contents: IDBObjectStore, name: string): Promise<Bytes | undefined> {
  return answer(contents.get(name) as IDBRequest<Bytes | undefined>);
}

function within(folder: string): IDBKeyRange {
  return IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
}
