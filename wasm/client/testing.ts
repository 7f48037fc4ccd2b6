// `handfast/testing`

import type { RecoveryPhrase } from "handfast";

import { refusal } from "../js/error.js";
import { type Approver, unattended } from "./approver.js";
import { isLoopback } from "./relays.js";

/**
 * For tests: approves everything, with a root key that lies unsealed in the home. With a `phrase`, a
 * new identity commits to that, and `recoverIdentity` comes back with it.
 */
export function alwaysApproves({ phrase }: { phrase?: RecoveryPhrase } = {}): Approver {
  const approver = unattended("root.key", phrase);
  return {
    ...approver,
    check(occasion) {
      const { relay } = occasion;
      if (isLoopback(relay)) return approver.check?.(occasion);
      const reason = `alwaysApproves is for tests with a relay on this machine, and ${relay} is not`;
      throw refusal("invalid_argument", reason);
    },
  };
}
