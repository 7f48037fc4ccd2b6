// Reads `root.json`, in which 0.1.0 kept a root, with or without a passphrase.

import { createDecipheriv, scryptSync } from "node:crypto";

import * as z from "zod";

const bytes = z.hex().transform((text) => Buffer.from(text, "hex"));
const RootJson = z.union([
  z.strictObject({ key: bytes }),
  z.strictObject({ salt: bytes, sealed: bytes, tag: bytes }),
]);

export async function openRootJson(file: Buffer, ask: () => Promise<string>): Promise<Buffer> {
  const root = parse(new TextDecoder().decode(file));
  if (!root) throw new Error("it is damaged, or not a root's file; put back your copy");
  if ("key" in root) return root.key;
  const cost = { N: 2 ** 17, maxmem: 2 ** 28 };
  const key = scryptSync((await ask()).normalize("NFKC"), root.salt, 32, cost);
  // Each key was derived with a fresh salt and used once, so the nonce is zero.
  const decipher = createDecipheriv("aes-256-gcm", key, Buffer.alloc(12), { authTagLength: 16 });
  try {
    return Buffer.concat([decipher.setAuthTag(root.tag).update(root.sealed), decipher.final()]);
  } catch (cause) {
    throw new Error("the passphrase is wrong", { cause });
  }
}

/** A parser's own message could quote the key. */
function parse(text: string) {
  try {
    return RootJson.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
