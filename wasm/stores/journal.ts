// Files that any number of processes append lines to. Node has no file locks, and a lock file
// outlives a crash, so the order of the lines settles every race instead.
//
// A folder holds numbered journals, and the highest is in force. The next appears whole, by a hard
// link, and only then is an earlier one deleted, so the highest number never falls.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";

import { readLines } from "./lines.js";
import { storeDamaged } from "./store.js";

const NAME = /^(\d+)\.journal(\.[\da-f-]{36})?$/;

export class Journal {
  readonly #folder: string;
  readonly #number: number;
  readonly #file: number;
  /** How many bytes have been read. */
  length = 0;

  private constructor(folder: string, number: number, file: number) {
    this.#folder = folder;
    this.#number = number;
    this.#file = file;
  }

  /** The journal in force. In a folder with none, it is a new one that holds `first`. */
  static open(folder: string, first: Iterable<Buffer>): Journal {
    if (highest(folder) === 0) publish(folder, 1, first);
    for (;;) {
      const number = highest(folder);
      let file;
      try {
        file = fs.openSync(pathOf(folder, number), fs.constants.O_RDWR | fs.constants.O_APPEND);
      } catch (error) {
        if (highest(folder) === number) throw error;
        continue;
      }
      // A slow process can publish a number again after it was deleted.
      if (highest(folder) === number) {
        syncFolder(folder);
        sweep(folder, number);
        return new Journal(folder, number, file);
      }
      fs.closeSync(file);
    }
  }

  /** The whole lines since the last read, once they are on disk. Torn ones are passed over. */
  read(): string[] {
    const unread = fs.fstatSync(this.#file).size - this.length;
    if (unread < 0) throw storeDamaged("the journal was cut short while in use; restore a backup");
    if (unread === 0) return [];
    const bytes = Buffer.alloc(unread);
    fs.readSync(this.#file, bytes, { position: this.length });
    fs.fdatasyncSync(this.#file);
    const { lines, length } = readLines(bytes);
    this.length += length;
    return lines;
  }

  /**
   * Adds a line in one system call, so that no other process's bytes come between its own. If nothing
   * else is unread, it waits for the disk, counts the line as read, and says so.
   */
  append(line: Buffer): boolean {
    if (fs.writeSync(this.#file, line) < line.length) {
      throw new Error(`only part of a write fitted in ${this.#folder}`);
    }
    if (fs.fstatSync(this.#file).size !== this.length + line.length) return false;
    fs.fdatasyncSync(this.#file);
    this.length += line.length;
    return true;
  }

  /**
   * Gives way to a journal that starts with `lines`, which then count as read, unless another
   * process made one first.
   */
  succeed(lines: Iterable<Buffer>): Journal {
    const [folder, number] = [this.#folder, this.#number + 1];
    const published = highest(folder) < number ? publish(folder, number, lines) : 0;
    const next = Journal.open(folder, []);
    if (next.#number === number) next.length = published;
    this.close();
    return next;
  }

  close(): void {
    fs.closeSync(this.#file);
  }
}

export function syncFolder(folder: string): void {
  if (process.platform === "win32") return;
  const file = fs.openSync(folder, "r");
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** Gives the new journal's length, or 0 if another process made it. */
function publish(folder: string, number: number, lines: Iterable<Buffer>): number {
  const draft = `${pathOf(folder, number)}.${randomUUID()}`;
  const file = fs.openSync(draft, "wx", 0o600);
  try {
    for (const line of lines) fs.writeFileSync(file, line);
    fs.fsyncSync(file);
    const { size } = fs.fstatSync(file);
    fs.linkSync(draft, pathOf(folder, number));
    return size;
  } catch (error) {
    // The link fails if another process got there first, which serves as well.
    if (highest(folder) < number) throw error;
    return 0;
  } finally {
    fs.closeSync(file);
    fs.rmSync(draft, { force: true });
  }
}

function sweep(folder: string, inForce: number): void {
  for (const { name, number, isDraft } of list(folder)) {
    const isOver = isDraft ? number <= inForce : number < inForce;
    if (isOver) fs.rmSync(join(folder, name), { force: true });
  }
}

function highest(folder: string): number {
  return Math.max(0, ...list(folder).map(({ number, isDraft }) => (isDraft ? 0 : number)));
}

function list(folder: string) {
  return fs.readdirSync(folder).flatMap((name) => {
    const match = NAME.exec(name);
    return match ? [{ name, number: Number(match[1]), isDraft: match[2] !== undefined }] : [];
  });
}

function pathOf(folder: string, number: number): string {
  return join(folder, `${String(number)}.journal`);
}
