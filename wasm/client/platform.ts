// What differs between a server and a browser.

import type { RelayRequest } from "handfast";

import type { Store } from "../stores/store.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Platform {
  home(name: string): Home;
  http(): Http;
  /** Resolves once the event loop has had a turn, with no timer's delay. */
  breathe(): Promise<unknown>;
  openPath(path: string): Promise<{ name: string; size: number; chunks: Chunks }>;
  /** Gives the file's path. If `target` is a folder, the file gets `name` or a variant of it. */
  save(target: string, name: string, chunks: Chunks): Promise<string>;
  /** Makes a folder that is not there yet, and gives what writes a file in it. */
  newFolder(path: string): Promise<(name: string, text: string) => Promise<void>>;
}

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** One identity's store, and beside it small files whose names may have slashes. */
export interface Home {
  readonly name: string;
  /** False if opening the store would leave a folder behind. */
  hasStore(): Promise<boolean>;
  openStore(): Promise<Store>;
  read(name: string): Promise<Bytes | undefined>;
  /** Stores a file whole and durably, unless there is one. Gives the contents that count. */
  keep(name: string, contents: Bytes): Promise<Bytes>;
  /** In one durable step, puts a file in another's place. Does nothing if it is gone. */
  rename(name: string, to: string): Promise<void>;
  /** Removes a file or a folder, if there is one. */
  remove(name: string): Promise<void>;
  /** What is in a folder and was last written before a time. */
  older(folder: string, time: number): Promise<string[]>;
}

export interface Http {
  /** Rejects unless a whole response comes, whatever its status. */
  send(request: Request, signal: AbortSignal): Promise<Response>;
  close(): void;
}

export type Request = Omit<RelayRequest, "id" | "part">;

export interface Response {
  status: number;
  body: Uint8Array;
  retryAfter: string | null;
  date: string | null;
}
