// Numbers a function's locals so that like code has the same bytes in every function.
//
// The compiler numbers them from the last parameter on, and reuses parameters. Here the frame
// pointer always has one number, and the shortest-lived values always have the next few.

import assert from "node:assert/strict";

import { I32, OP } from "./binary.mjs";

/**
 * @typedef {object} Variable instructions that must share a local, since values pass between them
 * @property {number} local
 * @property {number[]} uses the positions of those instructions
 * @property {Set<number>} live the positions at which it holds a value
 *
 * @typedef {import("./binary.mjs").Body} Body
 */

/** Past the parameters, at numbers that are common bytes in code anyway. */
const FRAME_POINTER = 15;
/** Where the locals of other types start. */
const FIRST_WIDE = 32;

/** @param {Body} original @returns {Body} */
export function renumber(original) {
  const body = repeatAddresses(original);
  const variables = variablesOf(body);
  const renumbered = assign(body, variables, allocate(body, variables));
  const flow = (all) => all.map(({ uses, live }) => [uses, live.has(0)]);
  assert.deepEqual(flow(variablesOf(renumbered)), flow(variables), "a value changed its way");
  return renumbered;
}

/** A number for each variable, such that two with one number are never live together. */
function allocate(body, variables) {
  const frameSet = body.code.findIndex(({ op }) => op === OP.globalSet);
  const isFrame = ({ uses }) => uses[0] === frameSet - 1;
  const rank = (it) => (isFrame(it) ? 0 : it.live.size / it.uses.length ** 2);
  const [numbers, locals] = [new Map(), []];
  for (const variable of variables.toSorted((left, right) => rank(left) - rank(right))) {
    if (isParameter(body, variable)) {
      numbers.set(variable, variable.local);
      continue;
    }
    const [type, live] = [body.types[variable.local], [...variable.live]];
    const fits = (it) => it.type === type && !live.some((position) => it.busy.has(position));
    const first = type === I32 ? FRAME_POINTER + Number(!isFrame(variable)) : FIRST_WIDE;
    let number = Math.max(first, body.parameters);
    while (!fits((locals[number] ??= { type, busy: new Set() }))) number++;
    for (const position of live) locals[number].busy.add(position);
    numbers.set(variable, number);
  }
  return variables.map((variable) => numbers.get(variable));
}

/** Where a variable only ever holds another plus a constant, repeats that sum in its place. */
function repeatAddresses(original) {
  const variables = variablesOf(original);
  const own = (it, index) => (isParameter(original, it) ? it.local : original.parameters + index);
  const body = assign(original, variables, variables.map(own));
  const setsOf = ({ uses }) => uses.filter((at) => body.code[at].op !== OP.get);
  // A variable that is live at the start has a value from there too.
  const fixed = variables.filter((it) => setsOf(it).length + Number(it.live.has(0)) === 1);
  const bases = new Set(fixed.map(({ uses }) => body.code[uses[0]].local));

  const code = body.code.map((instruction) => [instruction]);
  for (const variable of fixed.filter(({ live }) => !live.has(0))) {
    const [at] = setsOf(variable);
    const sum = body.code.slice(at - 3, at);
    if (String(sum.map(({ op }) => op)) !== String([OP.get, OP.i32, OP.add])) continue;
    if (!bases.has(sum[0].local)) continue;
    bases.delete(body.code[at].local);
    for (const use of variable.uses) code[use] = sum;
    code.fill([], body.code[at].op === OP.tee ? at : at - 3, at + 1);
  }
  return { ...body, code: code.flat() };
}

function isParameter(body, { local, live }) {
  return local < body.parameters && live.has(0);
}

/** The same function, with each variable in the local of the given number. */
function assign(body, variables, numbers) {
  const [types, code] = [body.types.slice(0, body.parameters), [...body.code]];
  variables.forEach(({ local, uses }, index) => {
    types[numbers[index]] = body.types[local];
    for (const at of uses) code[at] = { op: code[at].op, local: numbers[index] };
  });
  return { ...body, types: Array.from(types, (type) => type ?? I32), code };
}

/** @returns {Variable[]} in the order of their first uses */
function variablesOf({ code }) {
  const { before, after } = controlFlow(code);
  const liveByLocal = [];
  const sets = (at, local) => code[at].local === local && code[at].op !== OP.get;
  // A local is live from each read back to whatever sets it.
  code.forEach(({ op, local }, read) => {
    if (op !== OP.get) return;
    const live = (liveByLocal[local] ??= new Set());
    spread(read, live, (at) => before[at].filter((earlier) => !sets(earlier, local)));
  });

  // Each connected stretch of that is a variable. Setting one that nothing reads takes room too.
  const [variables, known] = [[], new Set()];
  code.forEach(({ op, local }, first) => {
    if (local === undefined || known.has(first)) return;
    const isLive = (at) => liveByLocal[local]?.has(at);
    const neighbours = (at) => {
      const earlier = isLive(at) ? before[at].filter((it) => !sets(it, local)) : [];
      return sets(at, local) ? earlier : [...earlier, ...after[at].filter(isLive)];
    };
    const live = spread(op === OP.get ? first : first + 1, new Set(), neighbours);
    const near = [...live].flatMap((at) => (code[at].op === OP.get ? [at] : []));
    const setters = [...live].flatMap((at) => (at > 0 && sets(at - 1, local) ? [at - 1] : []));
    const uses = [...near.filter((at) => code[at].local === local), ...setters];
    for (const at of uses) known.add(at);
    variables.push({ local, uses: uses.sort((left, right) => left - right), live });
  });
  return variables;
}

/** Adds to `reached` all that `next` leads to from `start`. */
function spread(start, reached, next) {
  for (const pending = [start]; pending.length > 0;) {
    const at = pending.pop();
    if (!reached.has(at)) pending.push(...next(at));
    reached.add(at);
  }
  return reached;
}

/** For each instruction, those that can run just before it and just after it. */
function controlFlow(code) {
  const [before, after] = [code.map(() => []), code.map(() => [])];
  const link = (from, to) => {
    after[from].push(to);
    before[to].push(from);
  };
  const stops = [OP.unreachable, OP.else, OP.br, OP.brTable, OP.return];
  const blocks = [{ exits: [] }];
  code.forEach(({ op, depths = [] }, at) => {
    if (!stops.includes(op) && at + 1 < code.length) link(at, at + 1);
    if (op >= OP.block && op <= OP.if) blocks.push({ op, start: at, exits: [] });
    for (const block of new Set(depths.map((depth) => blocks.at(-1 - depth)))) {
      if (block.op === OP.loop) link(at, block.start);
      else block.exits.push(at);
    }
    if (op !== OP.else && op !== OP.end) return;
    const block = blocks.pop();
    if (block.op === OP.if) link(block.start, op === OP.else ? at + 1 : at);
    if (op === OP.else) blocks.push({ exits: [...block.exits, at] });
    else for (const exit of block.exits) link(exit, at);
  });
  return { before, after };
}
