// One request to a shared service with its response, from either side.

import type { Driver, HttpHeader } from "handfast";

import type { Loop } from "./loop.js";

export class Exchange {
  readonly #loop: Loop;
  readonly #ticket: number;
  readonly #over = new AbortController();
  /** Aborts when the exchange is closed, with the reason. */
  readonly signal = this.#over.signal;

  /** `signal` closes it. */
  constructor(loop: Loop, ticket: number, signal?: AbortSignal) {
    [this.#loop, this.#ticket] = [loop, ticket];
    const close = () => {
      this.close(signal?.reason);
    };
    signal?.addEventListener("abort", close, { signal: this.signal });
    if (signal?.aborted) close();
    loop.wake();
  }

  until<T>(ask: (driver: Driver, ticket: number) => T | null | false): Promise<T> {
    return this.#loop.until((_, driver) => ask(driver, this.#ticket), { signal: this.signal });
  }

  tell(step: (driver: Driver, ticket: number) => void): void {
    this.#loop.tell((driver) => {
      step(driver, this.#ticket);
    });
  }

  /** The other side's body. `onEnd` is called when no more of it is wanted or can come. */
  incoming(onEnd?: (reason?: unknown) => void): ReadableStream<Uint8Array> {
    const pull = async (stream: ReadableStreamDefaultController<Uint8Array>) => {
      try {
        const { bytes, isLast } = await this.until((driver, ticket) => driver.readBody(ticket));
        if (bytes.length > 0) stream.enqueue(bytes);
        if (isLast) {
          stream.close();
          onEnd?.();
        } else {
          // The next turn lets more come.
          this.#loop.wake();
        }
      } catch (error) {
        onEnd?.(error);
        throw error;
      }
    };
    return new ReadableStream({ pull, cancel: (reason) => onEnd?.(reason) });
  }

  /** Sends this side's body as there is room for it. Closing the exchange cancels the stream. */
  async send(body: ReadableStream<Uint8Array> | Uint8Array | null): Promise<void> {
    if (body && "getReader" in body) {
      const reader = body.getReader();
      const cancel = () => void reader.cancel(this.signal.reason).catch(() => undefined);
      this.signal.addEventListener("abort", cancel);
      if (this.signal.aborted) cancel();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        await this.#write(next.value, false);
      }
      return this.#write(new Uint8Array(), true);
    }
    return this.#write(body ?? new Uint8Array(), true);
  }

  /** Hangs up, unless the response is whole. */
  close(reason?: unknown): void {
    if (this.signal.aborted) return;
    this.#over.abort(reason);
    this.tell((driver, ticket) => {
      driver.cancel(ticket);
    });
  }

  async #write(bytes: Uint8Array, isLast: boolean): Promise<void> {
    do {
      const room =
        this.#loop.read((_, driver) => driver.bodyRoom(this.#ticket)) ||
        (await this.until((driver, ticket) => driver.bodyRoom(ticket) || null));
      const piece = bytes.subarray(0, room);
      bytes = bytes.subarray(room);
      this.tell((driver, ticket) => {
        driver.writeBody(ticket, piece, isLast && bytes.length === 0);
      });
    } while (bytes.length > 0);
  }
}

export function fromHeaders(headers: Headers): HttpHeader[] {
  return Array.from(headers, ([name, value]) => ({ name, value }));
}

export function toHeaders(headers: HttpHeader[]): Headers {
  return new Headers(headers.map(({ name, value }): [string, string] => [name, value]));
}
