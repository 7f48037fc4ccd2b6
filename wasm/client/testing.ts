// `handfast/testing`

import { refusal } from "../js/error.js";
import { type Approver, keyApprover } from "./approver.js";
import { randomKey } from "./bytes.js";
import { isLoopback } from "./relays.js";

/** For tests: approves everything, with a root key that lies unsealed in the home. */
export function alwaysApproves(): Approver {
  const approver = keyApprover({
    key: async ({ home }) => (await home.read("root.key")) ?? home.keep("root.key", randomKey()),
    ask: () => true,
  });
  return {
    ...approver,
    check({ relay }) {
      if (isLoopback(relay)) return;
      const reason = `alwaysApproves is for tests with a relay on this machine, and ${relay} is not`;
      throw refusal("invalid_argument", reason);
    },
  };
}
