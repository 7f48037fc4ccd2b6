// `handfast/testing`

import { refusal } from "../js/error.js";
import { type Approver, unattended } from "./approver.js";
import { isLoopback } from "./relays.js";

/** For tests: approves everything, with a root key that lies unsealed in the home. */
export function alwaysApproves(): Approver {
  const approver = unattended("root.key");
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
