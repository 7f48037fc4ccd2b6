// A journal that has lost its end looks like one whose last write never finished. So a second file
// notes the highest revision that is known to be on disk.
//
// The note is written after the journal's sync and has none of its own. A power cut or a slow
// process can leave it behind the journal, which is harmless, but never ahead.

import * as fs from "node:fs";
import { join } from "node:path";

import { frame, textOf } from "./lines.js";

const DIGITS = 16;
const SIZE = note(0).length;

export class Confirmed {
  readonly #file: number;

  constructor(folder: string) {
    const { O_RDWR, O_CREAT } = fs.constants;
    this.#file = fs.openSync(join(folder, "confirmed"), O_RDWR | O_CREAT, 0o600);
  }

  /** A note that is missing, torn or damaged promises nothing, and gives 0. */
  read(): number {
    const bytes = Buffer.alloc(SIZE);
    fs.readSync(this.#file, bytes, { position: 0 });
    return Number(textOf(bytes.subarray(1, -1)) ?? 0);
  }

  write(revision: number): void {
    try {
      fs.writeSync(this.#file, note(revision), 0, SIZE, 0);
    } catch {
      // The commit is already on disk, so it must not be reported as failed.
    }
  }

  close(): void {
    fs.closeSync(this.#file);
  }
}

/** Always of one length, so that each note covers the last. */
function note(revision: number): Buffer {
  return frame([String(revision).padStart(DIGITS, "0")]);
}
