// Short copies go through a few small functions.
//
// Written out in place they compress badly, so the compiler is told to use `memory.copy`. But a
// runtime leaves WebAssembly to do that, which takes far longer than a short copy should.

import { I32, OP, Reader, readBody } from "./binary.mjs";

const MEMORY_COPY = 10;

/** Instructions that move this many bytes. Each is followed by its alignment and its offset. */
const WORDS = [
  { width: 2, load: [0x2f], store: [0x3b] },
  { width: 4, load: [0x28], store: [0x36] },
  { width: 8, load: [0x29], store: [0x37] },
  { width: 16, load: [OP.vector, 0], store: [OP.vector, 11] },
];

/** The target, the source and the length, as for `memory.copy`. */
export const COPIER_PARAMETERS = [I32, I32, I32];

/** Each copies one to two words: it loads the first and the last, which may overlap, then stores them. */
export const COPIERS = WORDS.map(({ width, load, store }) => {
  const [target, source, length] = COPIER_PARAMETERS.map((_, local) => [OP.get, local]);
  const lastWord = [length, OP.add, OP.i32, width, OP.subtract];
  const [read, write] = [load, store].map((op) => [...op, 0, 0]);
  const code = [target, source, read, target, lastWord, source, lastWord, read, write, write];
  const noLocals = 0;
  return readBody(Uint8Array.from([noLocals, ...code.flat(2), OP.end]), COPIER_PARAMETERS);
});

/**
 * @param {import("./binary.mjs").Body} body
 * @param {number} firstCopier the index that the first of `COPIERS` has in the module
 */
export function callCopiers(body, firstCopier) {
  const code = body.code.map((instruction, at) => {
    const { op, rest } = instruction;
    if (op !== OP.bulk || rest[0] !== MEMORY_COPY || body.code[at - 1].op !== OP.i32) {
      return instruction;
    }
    const length = new Reader(body.code[at - 1].rest).number();
    const copier = WORDS.findIndex(({ width }) => width <= length && length <= 2 * width);
    return copier < 0 ? instruction : { op: OP.call, callee: firstCopier + copier };
  });
  return { ...body, code };
}
