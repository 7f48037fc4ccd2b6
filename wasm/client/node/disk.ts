// Reading and writing files so that a crash leaves none half written.

import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import * as fs from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, parse, resolve } from "node:path";

import { mustBe } from "../../js/error.js";
import { syncFolder } from "../../stores/journal.js";
import type { Chunks } from "../platform.js";

/** A leading `~` is the user's own folder, as in a shell. */
export function absolute(path: string): string {
  return resolve(/^~([/\\]|$)/.test(path) ? homedir() + path.slice(1) : path);
}

export async function openPath(given: string) {
  const path = absolute(given);
  const found = await fs.stat(path);
  if (!found.isFile()) throw mustBe(path, "an ordinary file");
  const chunks: Chunks = {
    [Symbol.asyncIterator]: () =>
      createReadStream(path, { highWaterMark: 1 << 20 })[Symbol.asyncIterator](),
  };
  return { name: basename(path), size: found.size, chunks };
}

export async function save(target: string, safeName: string, chunks: Chunks): Promise<string> {
  const path = absolute(target);
  if (/[/\\]$/.test(target)) await fs.mkdir(path, { recursive: true });
  if (!(await ifPresent(fs.stat(path)))?.isDirectory()) {
    return withDraft(dirname(path), chunks, (draft) => fs.rename(draft, path).then(() => path));
  }
  return withDraft(path, chunks, async (draft) => {
    const { name, ext } = parse(safeName);
    for (let copy = 1; ; copy++) {
      const free = join(path, copy === 1 ? safeName : `${name} (${String(copy)})${ext}`);
      // An empty file claims the name, since a disk such as a memory stick has no links.
      if (!(await isMade(fs.writeFile(free, "", { flag: "wx" })))) continue;
      await fs.rename(draft, free);
      return free;
    }
  });
}

export async function newFolder(given: string) {
  const path = absolute(given);
  await fs.mkdir(path, { mode: 0o700 });
  return (name: string, text: string) => fs.writeFile(join(path, name), text);
}

/** Writes a file that only its owner can read, unless there is one. Says whether it did. */
export async function createWhole(path: string, contents: Uint8Array): Promise<boolean> {
  const made = await fs.mkdir(dirname(path), { recursive: true, mode: 0o700 });
  for (let folder = dirname(path); made && folder.length >= made.length;) {
    syncFolder((folder = dirname(folder)));
  }
  return withDraft(dirname(path), [contents], (draft) => isMade(fs.link(draft, path)));
}

export function ifPresent<T>(reading: Promise<T>): Promise<T | undefined> {
  return unless("ENOENT", reading);
}

async function isMade(making: Promise<void>): Promise<boolean> {
  return (
    (await unless(
      "EEXIST",
      making.then(() => true),
    )) ?? false
  );
}

async function unless<T>(code: string, work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === code) return undefined;
    throw error;
  }
}

async function withDraft<T>(folder: string, chunks: Chunks, place: (draft: string) => Promise<T>) {
  const draft = join(folder, `.${randomUUID()}.draft`);
  const file = await fs.open(draft, "wx", 0o600);
  try {
    try {
      for await (const chunk of chunks) await file.appendFile(chunk);
      await file.sync();
    } finally {
      await file.close();
    }
    const result = await place(draft);
    syncFolder(folder);
    return result;
  } finally {
    await fs.rm(draft, { force: true });
  }
}
