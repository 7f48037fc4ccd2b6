// What the module imports to seal, open and hash large content with Node's own cryptography.

import type * as Crypto from "node:crypto";

const NAME = "chacha20-poly1305";
const OPTIONS = { authTagLength: 16 };

let find: (() => typeof Crypto | undefined) | undefined;
let crypto: typeof Crypto | undefined;

/** It is looked for at the first large content, since that takes milliseconds. */
export function lookForCipher(where: typeof find): void {
  find = where;
}

/** Bun's `node:crypto` lacks this cipher, and so does Node's under FIPS. */
export function hasCipher(): boolean {
  const found = find?.();
  find = undefined;
  if (found?.getCiphers().includes(NAME)) crypto = found;
  return crypto !== undefined;
}

export function seal(
  key: Uint8Array,
  nonce: Uint8Array,
  bound: Uint8Array,
  data: Uint8Array,
  tag: Uint8Array,
): void {
  if (!crypto) throw new Error("the runtime has no cipher");
  const cipher = crypto.createCipheriv(NAME, key, nonce, OPTIONS);
  data.set(cipher.setAAD(bound, { plaintextLength: data.length }).update(data));
  cipher.final();
  tag.set(cipher.getAuthTag());
}

/** Leaves `data` as it was unless the tag is right. */
export function open(
  key: Uint8Array,
  nonce: Uint8Array,
  bound: Uint8Array,
  data: Uint8Array,
  tag: Uint8Array,
): boolean {
  if (!crypto) throw new Error("the runtime has no cipher");
  const cipher = crypto.createDecipheriv(NAME, key, nonce, OPTIONS).setAuthTag(tag);
  const plain = cipher.setAAD(bound, { plaintextLength: data.length }).update(data);
  try {
    cipher.final();
    data.set(plain);
    return true;
  } catch {
    return false;
  } finally {
    plain.fill(0);
  }
}

export function extendHash(hash: Crypto.Hash | undefined, piece: Uint8Array): Crypto.Hash {
  if (!crypto) throw new Error("the runtime has no hash");
  return (hash?.copy() ?? crypto.createHash("sha256")).update(piece);
}

export function readHash(hash: Crypto.Hash, digest: Uint8Array): void {
  digest.set(hash.copy().digest());
}
