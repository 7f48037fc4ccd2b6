// Coming back with a recovery phrase.

import { Agent, publicKey } from "handfast";

import { refusal } from "../js/error.js";
import { randomKey } from "./bytes.js";
import { admit, homeOf, newcomer, storeNew } from "./identity.js";
import { hasIdentity, type RecoverOptions, withStore } from "./moving.js";
import type { Platform } from "./platform.js";
import type { SessionOptions } from "./session.js";

export interface RecoverIdentityOptions extends RecoverOptions {
  name: string;
  relay: string;
}

export async function recoverIdentityHome(
  platform: Platform,
  options: RecoverIdentityOptions & SessionOptions,
): Promise<void> {
  const home = homeOf(platform, options);
  if (await hasIdentity(home, options)) {
    throw refusal("invalid_argument", `${home.name} holds an identity; recover into an empty home`);
  }
  const { approver, occasion } = await newcomer(home, options, false);
  if (!approver.recover) {
    throw refusal("invalid_argument", "this approver cannot take a recovery phrase");
  }
  const key = randomKey();
  const leaf = { leafKey: publicKey(key), previous: null };
  const { chain, commitment } = await approver.recover(leaf, occasion);
  await admit(platform, home, { chain, key });
  await withStore(home, options, (store) =>
    storeNew(home, store, options, (settings) => {
      const agent = new Agent(chain, key, settings);
      agent.addCommitment(commitment);
      return agent;
    }),
  );
}
