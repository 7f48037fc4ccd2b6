import { mustBe, refusal } from "../js/error.js";
import type { Bytes, Chunks } from "./platform.js";

export function randomKey(): Bytes {
  return crypto.getRandomValues(new Uint8Array(32));
}

/** An encoder would change a lone surrogate without a word. */
export function bytesOf(content: string | Uint8Array): Uint8Array {
  if (typeof content !== "string") return content;
  if (!content.isWellFormed()) throw mustBe("content", "text with no lone surrogate");
  return new TextEncoder().encode(content);
}

export async function collect(chunks: Chunks, limit: number): Promise<Bytes> {
  const all = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > limit) throw refusal("too_large", `there are more than ${String(limit)} bytes`);
    all.push(chunk);
  }
  const whole = new Uint8Array(size);
  all.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}

/** Not every browser can iterate over a stream. */
export async function* chunksOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}
