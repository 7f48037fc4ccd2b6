// What the module imports to keep an agent's randomness fresh: see `Seed::live`.

/** One call to the runtime costs as much as a tenth of a message, so bytes are fetched in bulk. */
const pool = new Uint8Array(1024);
let used = pool.length;
let fetchedAt = 0;

/** Gives no bytes from an earlier millisecond, since a snapshot may hold those. */
export function fill(bytes: Uint8Array): void {
  const now = Date.now();
  if (now !== fetchedAt || used + bytes.length > pool.length) {
    crypto.getRandomValues(pool);
    [used, fetchedAt] = [0, now];
  }
  for (let index = 0; index < bytes.length; index++, used++) {
    bytes[index] = pool[used] ?? 0;
    pool[used] = 0;
  }
}

export function milliseconds(): number {
  return performance.now();
}
