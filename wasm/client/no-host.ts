// `handfast/host` where there is no Node. Code that a server and a page share still builds.

import { refusal } from "../js/error.js";

export * from "./host-common.js";
export {
  needsNode as ask,
  needsNode as askPhrase,
  needsNode as askSecretly,
  needsNode as choosePassphrase,
  needsNode as handOverHome,
  needsNode as identityOf,
  needsNode as openRoot,
  needsNode as openSession,
  needsNode as recoverHome,
  needsNode as restoreHome,
  needsNode as sealRoot,
  needsNode as showPhrase,
  needsNode as takeOverHome,
  needsNode as writeRoot,
};

function needsNode(): never {
  throw refusal("invalid_argument", "handfast/host needs Node; in a browser, use handfast/client");
}
