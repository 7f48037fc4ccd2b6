// `handfast/testing`

import { refusal } from "../js/error.js";
import { type Approver, keyApprover } from "./approver.js";
import { randomKey } from "./bytes.js";
import { isLoopback } from "./relays.js";

/** For tests: approves everything, with a root key that lies unsealed in the home. */
export function alwaysApproves(): Approver {
  const approver = keyApprover({
    async key({ home, root, isMove }) {
      const key = await home.read("root.key");
      if (key) return key;
      if (root ?? isMove) throw refusal("root_required", `${home.name} has no root.key`);
      return home.keep("root.key", randomKey());
    },
    ask: () => true,
  });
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
