// Orders functions so that each follows those that it resembles, since gzip finds repeats only
// within the last 32 KB.

/** Functions are compared by the runs of this many bytes that they share. */
const PHRASE = 6;
/** How many bytes of the latest functions count: a little less than gzip's window. */
const WINDOW = 32_000;

/**
 * Again and again, takes the function that has the greatest share of its phrases in the window.
 * @param {Buffer[]} bodies
 * @param {number[]} leading the indexes of those that must come before all others
 * @returns {number[]} every index, in the new order
 */
export function order(bodies, leading) {
  const functions = describe(bodies);
  const [ordered, left] = [[], new Set(functions)];
  const first = new Set(leading.map((index) => functions[index]));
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
    for (const it of first.size > 0 ? first : left) {
      if (best === undefined || share(it) > share(best)) best = it;
    }
    first.delete(best);
    left.delete(best);
    ordered.push(best);
    count(best, 1);
    while (filled - ordered[oldest].size > WINDOW) count(ordered[oldest++], -1);
  }
  return ordered.map(({ index }) => index);
}

/** Each function's size, and its phrases that others have too. A rare phrase weighs more. */
function describe(bodies) {
  const phrases = new Map();
  const functions = bodies.map((body, index) => {
    const it = { index, size: body.length, phrases: [], weight: 1, weightInWindow: 0 };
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
