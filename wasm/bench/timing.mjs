// The fastest of many short rounds, with the contenders taking turns.

const ROUND_MS = 10;
const CONTENDER_MS = 1200;
const LEAST_ROUNDS = 3;

/**
 * Gives our nanoseconds for a step, and the name and nanoseconds of the fastest of `peers`, if any.
 * With `alone`, only they run.
 * A step may give a promise, which is awaited, or a function, which is called off the clock.
 */
export async function compare(ours, peers, { quick, alone }) {
  const runs = [["ours", ours], ...Object.entries(peers)].map(([name, step]) => {
    return { name, step, count: 1, rounds: 0, spent: 0, best: Infinity };
  });
  if (alone) Object.assign(runs[0], { rounds: Infinity, spent: Infinity, best: 0 });
  const goesOn = ({ rounds, spent }) =>
    quick ? rounds === 0 : rounds < LEAST_ROUNDS || spent < CONTENDER_MS;
  while (runs.some(goesOn)) for (const run of runs.filter(goesOn)) await round(run);
  const [peer] = runs.slice(1).sort((a, b) => a.best - b.best);
  return [Math.round(runs[0].best), ...(peer ? [peer.name, Math.round(peer.best)] : [])];
}

async function round(run) {
  const [start, afterwards] = [performance.now(), []];
  for (let done = 0; done < run.count; done++) {
    const result = run.step();
    if (result instanceof Promise) await result;
    else if (typeof result === "function") afterwards.push(result);
  }
  const elapsed = performance.now() - start;
  for (const finish of afterwards) finish();
  run.spent += elapsed;
  // A browser's clock is too coarse for a short round.
  if (elapsed < ROUND_MS) return void (run.count *= 2);
  run.best = Math.min(run.best, (elapsed * 1e6) / run.count);
  run.rounds += 1;
}

/** Each contender authenticates the whole body. Comparing it all in JavaScript would cost more. */
export function hasSameEnds(received, sent) {
  return (
    received.length === sent.length && received[0] === sent[0] && received.at(-1) === sent.at(-1)
  );
}

export function check(holds) {
  if (!holds) throw new Error("a job gave a wrong result");
}
