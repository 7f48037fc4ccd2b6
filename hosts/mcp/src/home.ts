// The folder that holds one identity: `root.key`, `store.key`, `store/`, `records/`, and
// what is kept for a month at most.

import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { Agent, digest, mailboxAddress, publicKey, recoveryPhrase, Wallet } from "handfast";
import {
  askPhrase,
  choosePassphrase,
  isLoopback,
  sealRoot,
  showPhrase,
  writeRoot,
} from "handfast/host";
import { StoredAgent } from "handfast/stores";
import { FileStore } from "handfast/stores/file";

import { rootPaths } from "./root.js";
import { requireTerminal } from "./terminal.js";

export interface Identity {
  name: string;
  relay: string;
  /** Whether a form or a code may approve, as well as the passphrase. */
  forms: boolean;
  /** For trying things out: as `forms`, and with no passphrase at all. */
  dev: boolean;
}

/**
 * Makes an identity, with no need of its relay yet, and gives its root's id. For a recovery, that root
 * takes the place of the earlier ones of the phrase that the person types.
 */
export async function createHome(
  home: string,
  identity: Identity,
  isRecovery = false,
): Promise<string> {
  if (existsSync(home) && readdirSync(home).length > 0) throw new Error(`${home} is not empty`);
  const [rootKey, leafKey, storeKey] = [randomBytes(32), randomBytes(32), randomBytes(32)];
  const wallet = new Wallet(rootKey, identity.name);
  const address = mailboxAddress(identity.relay, wallet.root());
  if (identity.dev && !isLoopback(address)) throw new Error("--dev is for a relay on this machine");
  const agent = new Agent(wallet.issue(publicKey(leafKey), address), leafKey, {
    storeKey,
    trustOwnRelay: true,
    allowLocalAddresses: isLoopback(address),
    policy: policyFor(identity),
  });
  if (!identity.dev || isRecovery) requireTerminal();
  if (isRecovery) {
    agent.addCommitment(wallet.commitment(await askPhrase(), { recoveredAt: Date.now() }));
  }
  const rootFile = identity.dev ? rootKey : sealRoot(rootKey, await choosePassphrase());
  if (!identity.dev && !isRecovery) {
    const phrase = recoveryPhrase();
    await showPhrase(phrase);
    agent.addCommitment(wallet.commitment(phrase));
  }

  mkdirSync(home, { recursive: true, mode: 0o700 });
  writeRoot(rootPaths(home).current, rootFile);
  writeFileSync(join(home, "store.key"), storeKey, { flag: "wx", mode: 0o600, flush: true });
  await (await StoredAgent.create(FileStore.open(join(home, "store")), storeKey, agent)).close();
  return wallet.root();
}

/** Gives the path, which is named by a hash since a peer has a say in the context. */
export function saveRecord(home: string, record: string): string {
  const path = join(home, "records", `${digest(Buffer.from(record)).slice(0, 16)}.json`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, record, { mode: 0o600 });
  return path;
}

export function policyFor({ forms, dev }: Identity) {
  return { rootOnly: !forms && !dev };
}
