// The person's root key. The server never reads it.

import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import * as z from "zod";

import { askSecretly } from "./terminal.js";

const CIPHER = "aes-256-gcm";
/** Each key is derived with a fresh salt and used once. */
const NONCE = Buffer.alloc(12);

const bytes = z.hex().transform((text) => Buffer.from(text, "hex"));
const RootFile = z.union([
  z.strictObject({ key: bytes }),
  z.strictObject({ salt: bytes, sealed: bytes, tag: bytes }),
]);

export function writeRoot(home: string, key: Buffer, passphrase: string | null): void {
  const fields = Object.entries<Buffer>(passphrase === null ? { key } : seal(key, passphrase));
  const hex = Object.fromEntries(fields.map(([name, value]) => [name, value.toString("hex")]));
  writeFileSync(pathIn(home), JSON.stringify(hex), { flag: "wx", mode: 0o600, flush: true });
}

/** Asks for the passphrase, if there is one. */
export async function readRoot(home: string): Promise<Buffer> {
  const file = parse(new TextDecoder().decode(readFileSync(pathIn(home))));
  if (!file) throw new Error(`${pathIn(home)} is not a root's file; put back your copy`);
  if ("key" in file) return file.key;
  const key = stretch(await askSecretly("Passphrase: "), file.salt);
  const decipher = createDecipheriv(CIPHER, key, NONCE, { authTagLength: 16 }).setAuthTag(file.tag);
  try {
    return Buffer.concat([decipher.update(file.sealed), decipher.final()]);
  } catch (cause) {
    throw new Error("the passphrase is wrong", { cause });
  }
}

function seal(key: Buffer, passphrase: string) {
  const salt = randomBytes(16);
  const cipher = createCipheriv(CIPHER, stretch(passphrase, salt), NONCE);
  const sealed = Buffer.concat([cipher.update(key), cipher.final()]);
  return { salt, sealed, tag: cipher.getAuthTag() };
}

function stretch(passphrase: string, salt: Buffer): Buffer {
  return scryptSync(passphrase.normalize("NFKC"), salt, 32, { N: 2 ** 17, maxmem: 2 ** 28 });
}

/** A parser's own message could quote the key. */
function parse(text: string) {
  try {
    return RootFile.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function pathIn(home: string): string {
  return join(home, "root.json");
}
