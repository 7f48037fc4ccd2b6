// Lines under a checksum, and how to tell one that a crash tore from one that was damaged later.

import { createHash } from "node:crypto";

import { storeDamaged } from "./store.js";

const NEWLINE = 0x0a;
const CHECKSUM = 16;
/** Every line is a JSON object, so every whole line ends with this. */
const CLOSE = Buffer.from("}");
/** What a power cut leaves where a sector was not written. */
const HOLE = Buffer.alloc(2);

/**
 * A line with this text, which comes in pieces since joining large ones would copy them again. The
 * first line end closes whatever a crash left unfinished.
 */
export function frame(pieces: string[]): Buffer {
  const start = 1 + CHECKSUM;
  const end = pieces.reduce((at, piece) => at + Buffer.byteLength(piece), start);
  const line = Buffer.allocUnsafe(end + 1);
  pieces.reduce((at, piece) => at + line.write(piece, at), start);
  line.write(`\n${checksum(line.subarray(start, end))}`);
  line[end] = NEWLINE;
  return line;
}

/** The whole lines in `bytes`, and how many bytes need not be read again. Torn lines are skipped. */
export function readLines(bytes: Buffer): { lines: string[]; length: number } {
  const lines = [];
  for (let start = 0; ;) {
    const end = bytes.indexOf(NEWLINE, start);
    const line = bytes.subarray(start, end < 0 ? undefined : end);
    // A line that has lost nothing but its line end is whole.
    const text = textOf(line) ?? textOf(line.subarray(0, -1));
    if (text !== undefined) lines.push(text);
    if (end < 0) return { lines, length: text === undefined ? start : bytes.length };
    start = end + 1;
    const hasOwnEnd = (bytes[start] ?? NEWLINE) === NEWLINE;
    if (text === undefined && hasOwnEnd && wasWhole(line)) {
      throw storeDamaged("a line of the journal is damaged; restore a backup");
    }
  }
}

/** The text of a line, if it matches its checksum. */
export function textOf(line: Buffer): string | undefined {
  if (line.length <= CHECKSUM) return undefined;
  const text = line.subarray(CHECKSUM);
  return line.toString("latin1", 0, CHECKSUM) === checksum(text) ? text.toString() : undefined;
}

/** A crash leaves only the start of a line, or leaves holes. Damage leaves its whole length. */
function wasWhole(line: Buffer): boolean {
  if (line[0] === 0 || line.includes(HOLE)) return false;
  if (line.at(-1) === CLOSE[0]) return true;
  return textOf(Buffer.concat([line.subarray(0, -1), CLOSE])) !== undefined;
}

function checksum(text: Buffer): string {
  return createHash("sha256").update(text).digest("hex").slice(0, CHECKSUM);
}
