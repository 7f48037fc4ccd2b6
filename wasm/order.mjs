// Orders the module's functions so that it compresses well: `node order.mjs IN OUT`.
//
// gzip finds repeats only within the last 32 KB, so each function should follow those that it
// resembles. This names each function after its place, and `wasm-opt` then sorts them by name.

import { readFileSync, writeFileSync } from "node:fs";

/** Functions are compared by the runs of this many bytes that they share. */
const PHRASE = 6;
/** How many bytes of the latest functions count: a little less than gzip's window. */
const WINDOW = 32_000;

const CUSTOM_SECTION = 0;
const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;

const [input, output] = process.argv.slice(2);
const module = readFileSync(input);
const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
const firstIndex = imports.filter(({ kind }) => kind === "function").length;

const functions = describe(bodiesOf(module));
const places = new Map(order(functions).map((it, place) => [it, String(place).padStart(6, "0")]));
const names = functions.map((it, index) => [...leb(firstIndex + index), ...text(places.get(it))]);
const section = [...text("name"), FUNCTION_NAMES, ...sized([leb(names.length), ...names].flat())];
writeFileSync(output, Buffer.from([...module, CUSTOM_SECTION, ...sized(section)]));

/** Each function's size, and its phrases that others have too. A rare phrase weighs more. */
function describe(bodies) {
  const phrases = new Map();
  const functions = bodies.map((body) => {
    const it = { size: body.length, phrases: [], weight: 1, weightInWindow: 0 };
    const runs = Array.from({ length: body.length - PHRASE + 1 }, (_, at) =>
      body.readUIntLE(at, PHRASE),
    );
    for (const run of new Set(runs)) {
      if (!phrases.has(run)) phrases.set(run, { users: [], inWindow: 0 });
      phrases.get(run).users.push(it);
    }
    return it;
  });
  for (const phrase of phrases.values()) {
    if (phrase.users.length === 1) continue;
    phrase.weight = 1 / Math.sqrt(phrase.users.length);
    for (const user of phrase.users) {
      user.phrases.push(phrase);
      user.weight += phrase.weight;
    }
  }
  return functions;
}

/** Again and again, takes the function that has the greatest share of its phrases in the window. */
function order(functions) {
  const [ordered, left] = [[], new Set(functions)];
  let [oldest, filled] = [0, 0];
  const count = ({ size, phrases }, step) => {
    filled += step * size;
    for (const phrase of phrases) {
      const wasAbsent = phrase.inWindow === 0;
      phrase.inWindow += step;
      if (!wasAbsent && phrase.inWindow > 0) continue;
      for (const user of phrase.users) user.weightInWindow += step * phrase.weight;
    }
  };
  // The power gives longer functions, which have more to gain, a slight lead.
  const share = (it) => it.weightInWindow / it.weight ** 0.8;
  while (left.size > 0) {
    let best;
    for (const it of left) if (best === undefined || share(it) > share(best)) best = it;
    left.delete(best);
    ordered.push(best);
    count(best, 1);
    while (filled - ordered[oldest].size > WINDOW) count(ordered[oldest++], -1);
  }
  return ordered;
}

function bodiesOf(module) {
  let at = 8;
  const number = () => (module[at] < 128 ? module[at++] : module[at++] - 128 + 128 * number());
  const take = (length) => module.subarray(at, (at += length));
  while (module[at++] !== CODE_SECTION) take(number());
  number(); // The section's size.
  return Array.from({ length: number() }, () => take(number()));
}

function leb(number) {
  return number < 128 ? [number] : [128 + (number % 128), ...leb(number >> 7)];
}

function sized(bytes) {
  return [...leb(bytes.length), ...bytes];
}

function text(string) {
  return sized(Buffer.from(string));
}
