// What `handfast/host` exports on every platform.

export { promptToSign } from "./approver.js";
export { exportEvidence } from "./evidence.js";
export { artifactFile, offeredFile, type ReceivedFile, sendFile } from "./files.js";
export { approversOf, linkApprover } from "./linking.js";
export { makeCode, paired } from "./pairings.js";
export { isLoopback } from "./relays.js";
export type { Session, SessionOptions } from "./session.js";
