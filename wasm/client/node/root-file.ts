// The file that keeps a person's root key under a passphrase. docs/root-file.md has its format.

import { createCipheriv, createPrivateKey, randomBytes, randomUUID, scryptSync } from "node:crypto";
import * as fs from "node:fs";
import { dirname } from "node:path";

import { publicKey, rootId } from "handfast";

const BEGIN = "-----BEGIN ENCRYPTED PRIVATE KEY-----";
const END = "-----END ENCRYPTED PRIVATE KEY-----";
const NOT_A_ROOT = "it is damaged, or not a root's file; put back your copy";

// Node reads this format, but writes it only with a weak PBKDF2. All but three parts are constant.
const COST = { N: 2 ** 14, r: 8, p: 5 };
const BEFORE_SALT = hex(
  "30819b 3057 06092a864886f70d01050d 304a 3029 06092b06010401da47040b 301c 0410",
);
const BEFORE_IV = hex("02024000 020108 020105 301d 060960864801650304012a 0410");
const BEFORE_CIPHERTEXT = hex("0440");
/** What comes before an Ed25519 private key in PKCS #8 (RFC 8410). */
const BEFORE_KEY = hex("302e 020100 3005 06032b6570 0422 0420");

export function sealRoot(key: Uint8Array, passphrase: string): string {
  const [salt, iv] = [randomBytes(16), randomBytes(16)];
  const cipher = createCipheriv("aes-256-cbc", scryptSync(normal(passphrase), salt, 32, COST), iv);
  const sealed = [cipher.update(BEFORE_KEY), cipher.update(key), cipher.final()];
  const der = Buffer.concat([BEFORE_SALT, salt, BEFORE_IV, iv, BEFORE_CIPHERTEXT, ...sealed]);
  const rows = der.toString("base64").match(/.{1,64}/g) ?? [];
  return [identityOf(key), BEGIN, ...rows, END, ""].join("\n");
}

/** Calls `ask` only if the file has a passphrase. Under `--dev` it is the bare key. */
export async function openRoot(file: Uint8Array, ask: () => Promise<string>): Promise<Uint8Array> {
  if (file.length === 32) return file;
  // An editor may have changed the line ends, or the spaces around them.
  const text = Buffer.from(file)
    .toString()
    .replaceAll(/[^\S\n]*\n[^\S\n]*/g, "\n");
  const start = text.indexOf(BEGIN);
  if (start < 0 || !text.includes(END)) throw new Error(NOT_A_ROOT);

  const { crv, d = "" } = decrypt(text.slice(start), await ask()).export({ format: "jwk" });
  if (crv !== "Ed25519") throw new Error(NOT_A_ROOT);
  const key = Buffer.from(d, "base64url");
  // The cipher has no tag, so damage could otherwise give another key.
  const identity = identityIn(file);
  if (identity !== undefined && identity !== identityOf(key)) throw new Error(NOT_A_ROOT);
  return key;
}

/** Whose root a file says that it holds. */
export function identityIn(file: Uint8Array): string | undefined {
  if (file.length === 32) return identityOf(file);
  return /did:key:\S*/.exec(Buffer.from(file).toString().split(BEGIN, 1)[0] ?? "")?.[0];
}

export function identityOf(key: Uint8Array): string {
  return rootId(publicKey(key));
}

/** Leaves the old file or the new one whatever happens, and only its owner can read it. */
export function writeRoot(path: string, contents: string | Uint8Array): void {
  // Through a link, it is the file at the far end that must change.
  const target = fs.existsSync(path) ? fs.realpathSync(path) : path;
  const draft = `${target}.${randomUUID()}`;
  try {
    fs.writeFileSync(draft, contents, { flag: "wx", mode: 0o600, flush: true });
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  if (process.platform === "win32") return;
  const folder = fs.openSync(dirname(target), "r");
  fs.fsyncSync(folder);
  fs.closeSync(folder);
}

function decrypt(pem: string, passphrase: string) {
  try {
    return createPrivateKey({ key: pem, passphrase: normal(passphrase) });
  } catch (cause) {
    throw new Error("the passphrase is wrong, or the file is damaged", { cause });
  }
}

/** Keyboards give the same letter in different forms. */
function normal(passphrase: string): string {
  return passphrase.normalize("NFKC");
}

function hex(text: string): Buffer {
  return Buffer.from(text.replaceAll(" ", ""), "hex");
}
