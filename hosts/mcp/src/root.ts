// The person's root key, in their home. The server never reads it.

import { existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";

import {
  askSecretly,
  choosePassphrase,
  identityOf,
  openRoot,
  sealRoot,
  writeRoot,
} from "handfast/host";

import type { Host } from "./host.js";
import { openRootJson } from "./root-json.js";
import { requireTerminal } from "./terminal.js";

export function rootPaths(home: string) {
  return { current: join(home, "root.key"), released: join(home, "root.json") };
}

export function isRootAtHand(home: string): boolean {
  return Object.values(rootPaths(home)).some((path) => existsSync(path));
}

/** Asks for the passphrase, if there is one. The key must be that of `root`, if that is known. */
export async function readRoot(home: string, root: string | null): Promise<Uint8Array> {
  const { current, released } = rootPaths(home);
  const isReleased = !existsSync(current) && existsSync(released);
  const [path, open] = isReleased ? [released, openRootJson] : [current, openRoot];
  try {
    const key = await open(readFileSync(path), () => {
      requireTerminal();
      return askSecretly("Passphrase: ");
    });
    if (root === null || identityOf(key) === root) return key;
    throw new Error("it is the root of another identity");
  } catch (cause) {
    throw new Error(`${path}: ${(cause as Error).message}`, { cause });
  }
}

/** What to tell the owner of a home from 0.1.0 whose root may lie unsealed. */
export async function offerProtection(host: Host, home: string): Promise<string | undefined> {
  const { current, released } = rootPaths(home);
  if (!existsSync(released)) return undefined;
  const wasSealed = !existsSync(current) && (await host.run((agent) => agent.policy().rootOnly));
  const command = `handfast-mcp protect --home ${JSON.stringify(home)}`;
  return wasSealed
    ? undefined
    : `To choose a passphrase, run this in your own terminal: ${command}`;
}

/** Seals the root under a new passphrase. Without `forms`, nothing else approves from then on. */
export async function protect(host: Host, home: string, forms: boolean): Promise<void> {
  requireTerminal();
  const { current, released } = rootPaths(home);
  if (forms && (await host.run((agent) => agent.policy().rootOnly))) {
    throw new Error("only the passphrase approves in this home, and --forms cannot undo that");
  }
  writeRoot(current, sealRoot(await readRoot(home, host.session.root), await choosePassphrase()));
  // A narrower policy needs nobody's approval.
  if (!forms) await host.run((agent) => agent.setPolicy({ ...agent.policy(), rootOnly: true }));
  const oldCopy = existsSync(released) ? realpathSync(released) : undefined;
  rmSync(released, { force: true });
  console.error("Your root is sealed. Nobody can reset its passphrase.");
  console.error(`Back up ${current}, and destroy older copies.`);
  if (oldCopy !== undefined && existsSync(oldCopy)) console.error(`One is ${oldCopy}.`);
}
