import { type Batch, HandfastError, type Record } from "handfast";

export type Awaitable<T> = T | Promise<T>;

/** One agent's records, and the revision that they are at. */
export interface Store {
  /** The revision of the last batch written by anyone, or 0 if the store is empty. */
  revision(): Awaitable<number>;
  /** Every record that is not under `log/`, in any order, all from one revision. */
  records(): Awaitable<Record[]>;
  /** The first `limit` records under `log/` whose keys sort after `after`, in order. */
  logPage(after: string, limit: number): Awaitable<Record[]>;
  /**
   * Writes all of the batch durably, or none of it. Throws `storeConflict()` unless the store is
   * at the revision before.
   */
  write(batch: Batch): Awaitable<void>;
  /** Lets go of the file or connection. */
  close(): Awaitable<void>;
}

export const LOG = "log/";

/** The error for a batch whose revision is not the next. */
export function storeConflict(): HandfastError {
  const reason = "another process wrote this revision first";
  return new HandfastError("store_conflict", `store_conflict: ${reason}`, { reason });
}

export function storeDamaged(reason: string): HandfastError {
  return new HandfastError("store_damaged", `store_damaged: ${reason}`, { reason });
}

export function isConflict(error: unknown): boolean {
  return error instanceof HandfastError && error.code === "store_conflict";
}
