import { mustBe, refusal } from "./error.js";
import * as instance from "./instance.js";

/** Where the module keeps an object. */
export interface Slot {
  readonly index: number;
  readonly generation: number;
}

// A safety net only: some runtimes have no collector hook, and none promises when it runs.
const forgotten = "FinalizationRegistry" in globalThis ? new FinalizationRegistry(drop) : undefined;

const slots = new WeakMap<object, Slot | "closed">();

/** An object that lives in the module and may hold keys. */
export abstract class Handle {
  protected constructor(slot: Slot) {
    slots.set(this, slot);
    forgotten?.register(this, slot, this);
  }

  /** Wipes and frees the object. Any later call on it fails with `closed`. */
  close(): void {
    const slot = slots.get(this);
    if (typeof slot === "object") {
      slots.set(this, "closed");
      forgotten?.unregister(this);
      drop(slot);
    }
  }

  /** The same as `close`, for `using`. */
  [Symbol.dispose](): void {
    this.close();
  }
}

/** A subclass of `Handle`, whose constructor may be private. */
export interface Kind<T extends Handle> {
  readonly name: string;
  readonly prototype: T;
}

/** Wraps an object that a call returned, without running its class's own constructor. */
export function adopt<T extends Handle>(kind: Kind<T>, slot: Slot): T {
  return Reflect.construct(Handle, [slot], kind as unknown as new () => T) as T;
}

export function indexOf(value: unknown, name: string, kind: Kind<Handle>): number {
  const slot = slots.get(value as object);
  if (slot === undefined || !Object.prototype.isPrototypeOf.call(kind.prototype, value as object)) {
    throw mustBe(name, `an instance of ${kind.name}`);
  }
  if (slot === "closed") throw refusal("closed", `the ${kind.name} is closed`);
  if (slot.generation !== instance.generation) throw instance.lost();
  return slot.index;
}

function drop(slot: Slot): void {
  if (slot.generation === instance.generation) {
    instance.release(slot.index);
    instance.wipeStack();
  }
}
