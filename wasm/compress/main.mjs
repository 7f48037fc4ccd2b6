// Rearranges a module so that it compresses well: `node main.mjs IN OUT`. What it does is the same.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import * as binary from "./binary.mjs";
import { COPIERS, COPIER_PARAMETERS, callCopiers } from "./copies.mjs";
import { renumber } from "./locals.mjs";
import { order } from "./order.mjs";

const { SECTION, leb, list, sized } = binary;
/** A call to one of the first functions is a byte shorter. */
const SHORT_INDEXES = 128;

const [input, output] = process.argv.slice(2);
const module = readFileSync(input);
const sections = binary.readSections(module);
const entries = (id, read) => new binary.Reader(sections.get(id)).list(read);
const rewrite = (id, entry) => sections.set(id, list(entries(id, entry)));

const imports = WebAssembly.Module.imports(new WebAssembly.Module(module));
const imported = imports.filter(({ kind }) => kind === "function").length;
const types = entries(SECTION.type, (it) => [it.byte(), it.sized(), it.sized()]);
const typeIndexes = entries(SECTION.function, (it) => it.number());
const firstCopier = imported + typeIndexes.length;
const bodies = entries(SECTION.code, (it, index) => {
  const [, parameters] = types[typeIndexes[index]];
  return renumber(callCopiers(binary.readBody(it.sized(), parameters), firstCopier));
});
const copierType = types.findIndex(
  ([, parameters, results]) => parameters.join() === COPIER_PARAMETERS.join() && !results.length,
);
bodies.push(...COPIERS);
typeIndexes.push(...COPIERS.map(() => copierType));

const calls = bodies.flatMap(({ code }) => code.filter(({ callee }) => callee >= imported));
const callCounts = bodies.map(() => 0);
for (const { callee } of calls) callCounts[callee - imported] += 1;
const mostCalled = [...bodies.keys()].sort((left, right) => callCounts[right] - callCounts[left]);
const ordered = order(
  bodies.map((body) => Buffer.from(binary.writeBody(body))),
  mostCalled.slice(0, SHORT_INDEXES - imported),
);

const places = new Map(ordered.map((index, place) => [imported + index, imported + place]));
const moved = (index) => places.get(index) ?? index;
for (const call of calls) call.callee = moved(call.callee);
sections.set(SECTION.function, list(ordered.map((index) => leb(typeIndexes[index]))));
sections.set(SECTION.code, list(ordered.map((index) => sized(binary.writeBody(bodies[index])))));
rewrite(SECTION.export, (it) => {
  const [name, kind, index] = [it.sized(), it.byte(), it.number()];
  return [...sized(name), kind, ...leb(kind === 0 ? moved(index) : index)];
});
rewrite(SECTION.element, (it) => {
  // The first table, from position 1 on.
  const head = [...it.take(4)];
  assert.deepEqual(head, [0, binary.OP.i32, 1, binary.OP.end]);
  return [...head, ...list(it.list(() => leb(moved(it.number()))))];
});
assert.ok(!sections.has(SECTION.start), "a start function would have to be moved too");

const rearranged = binary.writeSections(module, sections);
assert.ok(WebAssembly.validate(rearranged));
writeFileSync(output, rearranged);
