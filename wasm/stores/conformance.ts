import type { Change, Record } from "handfast";

import { type Awaitable, isConflict, LOG, type Store } from "./store.js";

const RACERS = 3;
const WINS_EACH = 20;

/**
 * Checks a store, and throws an error that names the rule that it breaks.
 *
 * Each call of `open` must give another handle on the same store, which starts empty and is left
 * full of test data. Whether a write outlives a power cut is beyond this test.
 */
export async function checkStore(open: () => Awaitable<Store>): Promise<void> {
  const using = async <T>(use: (store: Store) => Promise<T>) => {
    const store = await open();
    return use(store).finally(() => store.close());
  };
  const model = new Model();
  await using((one) => using((other) => takeTurns(model, one, other)));
  await using((store) => model.compare(store, "a store that is opened again holds what it held"));

  const wins = await Promise.all(range(0, RACERS).map(() => using(race)));
  const expected = range(model.revision + 1, RACERS * WINS_EACH);
  const sorted = wins.flat().sort((a, b) => a - b);
  demand(same(sorted, expected), "of the handles that race for a revision, exactly one wins");
}

async function takeTurns(model: Model, one: Store, other: Store): Promise<void> {
  await model.compare(one, "a new store is empty, at revision 0");
  await model.refuse(one, [0, 2]);

  const first = [put("head", [1]), put("a/1", range(0, 3 << 19)), put("a/2", [0]), drop("a/3")];
  await model.write(one, first, "values come back whole, and deleting an absent key is no error");
  await model.compare(other, "another handle sees a write at once");
  await model.refuse(other, [0, 1, 3]);

  const second = [put("head", [2, 2]), drop("a/1"), put("a/2", [])];
  await model.write(other, second, "a batch replaces and deletes, and an empty value is a value");
  await model.refuse(one, [1, 2, 4]);

  const entry = (number: number) => put(LOG + number.toString(16).padStart(32, "0"), [number]);
  const neighbours = ["link/1", "log", "log0", "logs/1"].map((key) => put(key, [3]));
  const third = [...range(0, 20).reverse().map(entry), ...neighbours];
  await model.write(one, third, "the log is the keys under log/, in order, apart from the records");
  const keys = range(0, 2000).map((number) => `b/${String(number)}`);
  const many = [...keys.map((key) => put(key, range(0, 64))), ...range(20, 20).map(entry)];
  await model.write(one, many, "a batch may have thousands of changes");
  await model.write(one, keys.map(drop), "so may its deletions");
}

/** What the store should hold. */
class Model {
  revision = 0;
  readonly #values = new Map<string, Uint8Array | null>();

  async write(store: Store, changes: Change[], rule: string): Promise<void> {
    demand(await attempt(store, ++this.revision, changes), "the next revision is accepted");
    for (const { key, value } of changes) this.#values.set(key, value);
    await this.compare(store, rule);
  }

  async refuse(store: Store, revisions: number[]): Promise<void> {
    for (const revision of revisions) {
      const won = await attempt(store, revision, [put("head", [9]), put("log/9", []), drop("a/2")]);
      demand(!won, "any revision but the next is refused with store_conflict");
      await this.compare(store, "a refused batch changes nothing");
    }
  }

  async compare(store: Store, rule: string): Promise<void> {
    const all = [...this.#values].flatMap(([key, value]) => (value ? [{ key, value }] : []));
    const log = all.sort(byKey).filter(({ key }) => key.startsWith(LOG));
    const rest = all.filter(({ key }) => !key.startsWith(LOG));
    demand((await store.revision()) === this.revision, rule);
    demand(sameRecords([...(await store.records())].sort(byKey), rest), rule);
    for (let start = 0; start <= log.length; start += 5) {
      const page = await store.logPage(log[start - 1]?.key ?? "", 7);
      demand(sameRecords(page, log.slice(start, start + 7)), rule);
    }
  }
}

async function race(store: Store): Promise<number[]> {
  const [won, keys] = [[] as number[], ["a/race", "z/race"]];
  while (won.length < WINS_EACH) {
    const revision = (await store.revision()) + 1;
    const changes = keys.map((key) => put(key, [revision]));
    if (await attempt(store, revision, changes)) won.push(revision);
    const pair = (await store.records()).filter(({ key }) => keys.includes(key));
    demand(pair.length === 2 && pair[0]?.value[0] === pair[1]?.value[0], "no batch is half seen");
  }
  return won;
}

/** Writes a batch, and says whether it won its revision. */
async function attempt(store: Store, revision: number, changes: Change[]): Promise<boolean> {
  try {
    await store.write({ revision, changes });
    return true;
  } catch (error) {
    if (isConflict(error)) return false;
    throw error;
  }
}

function sameRecords(found: Record[], expected: Record[]): boolean {
  const matches = ({ key, value }: Record, index: number) =>
    key === expected[index]?.key &&
    value instanceof Uint8Array &&
    same(value, expected[index].value);
  return found.length === expected.length && found.every(matches);
}

function same(one: Uint8Array | number[], other: ArrayLike<number>): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

function demand(holds: boolean, rule: string): void {
  if (!holds) throw new Error(`the store breaks a rule: ${rule}`);
}

const put = (key: string, bytes: number[]): Change => ({ key, value: Uint8Array.from(bytes) });
const drop = (key: string): Change => ({ key, value: null });
const byKey = (one: Record, other: Record) => (one.key < other.key ? -1 : 1);
const range = (start: number, length: number) => Array.from({ length }, (_, at) => start + at);
