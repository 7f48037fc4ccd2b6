// Reads and writes as much of WebAssembly's binary format as rearranging a module takes.

/**
 * @typedef {object} Instruction
 * @property {number} op
 * @property {number} [local] the local that it reads or sets
 * @property {number} [callee] the function that it names
 * @property {number[]} [depths] the blocks to which it may branch, counted outwards
 * @property {Uint8Array} [rest] what follows the opcode, unless that is `local` or `callee`
 *
 * @typedef {object} Body
 * @property {number} parameters how many of the locals are parameters
 * @property {number[]} types of each local
 * @property {Instruction[]} code
 */

export const SECTION = { type: 1, function: 3, export: 7, start: 8, element: 9, code: 10 };

// prettier-ignore
export const OP = {
  unreachable: 0x00, nop: 0x01, block: 0x02, loop: 0x03, if: 0x04, else: 0x05, end: 0x0b, br: 0x0c,
  brIf: 0x0d, brTable: 0x0e, return: 0x0f, call: 0x10, callIndirect: 0x11, drop: 0x1a, select: 0x1b,
  typedSelect: 0x1c, get: 0x20, set: 0x21, tee: 0x22, globalGet: 0x23, globalSet: 0x24,
  tableSet: 0x26, firstLoad: 0x28, lastStore: 0x3e, memorySize: 0x3f, i32: 0x41, i64: 0x42,
  f32: 0x43, f64: 0x44, firstNumeric: 0x45, add: 0x6a, subtract: 0x6b, lastNumeric: 0xc4,
  null: 0xd0, isNull: 0xd1, bulk: 0xfc, vector: 0xfd,
};

export const I32 = 0x7f;

const HEADER = 8;

export class Reader {
  at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  sized() {
    return this.take(this.number());
  }

  list(read) {
    return Array.from({ length: this.number() }, (_, index) => read(this, index));
  }
}

/** @returns {Map<number, Uint8Array>} each section by its id, without the custom ones */
export function readSections(module) {
  const [reader, sections] = [new Reader(module.subarray(HEADER)), new Map()];
  while (!reader.isDone) sections.set(reader.byte(), reader.sized());
  sections.delete(0);
  return sections;
}

export function writeSections(original, sections) {
  const parts = [...sections].flatMap(([id, bytes]) => [[id, ...leb(bytes.length)], bytes]);
  return Buffer.concat([original.subarray(0, HEADER), ...parts.map((part) => Buffer.from(part))]);
}

/** @returns {Body} */
export function readBody(bytes, parameterTypes) {
  const [reader, code] = [new Reader(bytes), []];
  const declared = reader.list(() => Array(reader.number()).fill(reader.byte()));
  while (!reader.isDone) code.push(readInstruction(reader));
  const types = [...parameterTypes, ...declared.flat()];
  return { parameters: parameterTypes.length, types, code };
}

/** @param {Body} body */
export function writeBody({ parameters, types, code }) {
  const runs = [];
  for (const type of types.slice(parameters)) {
    if (runs.at(-1)?.type !== type) runs.push({ type, count: 0 });
    runs.at(-1).count += 1;
  }
  const bytes = list(runs.map(({ type, count }) => [...leb(count), type]));
  for (const { op, local, callee, rest } of code) bytes.push(op, ...(rest ?? leb(local ?? callee)));
  return bytes;
}

/** @returns {Instruction} */
function readInstruction(reader) {
  const op = reader.byte();
  if (op >= OP.get && op <= OP.tee) return { op, local: reader.number() };
  if (op === OP.call) return { op, callee: reader.number() };
  const start = reader.at;
  let depths;
  if (op === OP.br || op === OP.brIf) depths = [reader.number()];
  else if (op === OP.brTable) depths = [...reader.list(() => reader.number()), reader.number()];
  else {
    const [numbers, bytes = 0] = immediates(op, op >= OP.bulk ? reader.number() : undefined);
    for (let left = numbers; left > 0; left--) reader.number();
    reader.take(bytes);
  }
  return { op, depths, rest: reader.bytes.subarray(start, reader.at) };
}

/** How many numbers, and then how many plain bytes, follow an opcode and its second part. */
function immediates(op, second) {
  const within = (first, last) => op >= first && op <= last;
  if ([OP.unreachable, OP.nop, OP.else, OP.end, OP.return, OP.isNull].includes(op)) return [0];
  if (within(OP.drop, OP.select) || within(OP.firstNumeric, OP.lastNumeric)) return [0];
  if (within(OP.block, OP.if) || within(OP.globalGet, OP.tableSet)) return [1];
  if (within(OP.memorySize, OP.i64) || op === OP.null) return [1];
  if (within(OP.firstLoad, OP.lastStore)) return [2];
  if (op === OP.callIndirect || op === OP.typedSelect) return [2];
  if (within(OP.f32, OP.f64)) return [0, op === OP.f32 ? 4 : 8];
  // Conversions, then initialising and copying, then the rest.
  if (op === OP.bulk) return [second < 8 ? 0 : [8, 10, 12, 14].includes(second) ? 2 : 1];
  if (op === OP.vector) {
    if (second <= 11 || second === 92 || second === 93) return [2]; // An address.
    if (second <= 13) return [0, 16]; // A constant or a shuffle.
    if (second >= 21 && second <= 34) return [0, 1]; // A lane.
    return second >= 84 && second <= 91 ? [2, 1] : [0]; // An address and a lane, or nothing.
  }
  throw new Error(`opcode 0x${op.toString(16)} is not known here; add it, and its control flow`);
}

export function leb(number) {
  return number < 128 ? [number] : [128 + (number % 128), ...leb(number >> 7)];
}

export function sized(bytes) {
  return [...leb(bytes.length), ...bytes];
}

export function list(items) {
  return [...leb(items.length), ...items.flat()];
}
