// A home on disk: a folder with `store.key`, `store/` and `parts/`.

import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import { dirname, join } from "node:path";

import { refusal } from "../../js/error.js";
import { FileStore } from "../../stores/file.js";
import { syncFolder } from "../../stores/journal.js";
import type { Bytes, Home } from "../platform.js";
import { absolute, createWhole, ifPresent } from "./disk.js";

export class FolderHome implements Home {
  readonly name: string;

  constructor(path: string) {
    this.name = absolute(path);
  }

  hasStore(): Promise<boolean> {
    if (existsSync(this.#path("agent.db"))) {
      const reason = `${this.name} keeps its store in SQLite; open it from Python, Rust or the terminal`;
      throw refusal("invalid_argument", reason);
    }
    return Promise.resolve(existsSync(this.#path("store")));
  }

  openStore(): Promise<FileStore> {
    return Promise.resolve(FileStore.open(this.#path("store")));
  }

  async read(name: string): Promise<Bytes | undefined> {
    const contents = await ifPresent(fs.readFile(this.#path(name)));
    return contents && new Uint8Array(contents);
  }

  async keep(name: string, contents: Bytes): Promise<Bytes> {
    if (await createWhole(this.#path(name), contents)) return contents;
    return (await this.read(name)) ?? this.keep(name, contents);
  }

  async rename(name: string, to: string): Promise<void> {
    await ifPresent(fs.rename(this.#path(name), this.#path(to)));
    syncFolder(dirname(this.#path(to)));
  }

  remove(name: string): Promise<void> {
    return fs.rm(this.#path(name), { recursive: true, force: true });
  }

  async older(folder: string, time: number): Promise<string[]> {
    const old = [];
    for (const name of (await ifPresent(fs.readdir(this.#path(folder)))) ?? []) {
      const found = await ifPresent(fs.stat(join(this.#path(folder), name)));
      if (found && found.mtimeMs < time) old.push(name);
    }
    return old;
  }

  #path(name: string): string {
    return join(this.name, name);
  }
}
