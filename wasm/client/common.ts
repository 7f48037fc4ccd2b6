// What `handfast/client` exports on every platform.

export { HandfastError } from "handfast";

export type { Agreement } from "./agreements.js";
export {
  type Approver,
  type Ask,
  type Dialogue,
  keyApprover,
  type LeafWanted,
  type Occasion,
  passkeyApprover,
  type PhraseWanted,
  promptToSign,
  type Recovered,
} from "./approver.js";
export type { Client } from "./client.js";
export type { Contact, Contacts, MessageOptions } from "./contacts.js";
export type { Device, DeviceOptions } from "./device.js";
export type { SaveFile } from "./evidence.js";
export type { FileSource, ReceivedFile, SendFileOptions, SentFile, Transfer } from "./files.js";
export type { UntrustedJson } from "./json.js";
export type { LinkedApprover, LinkOptions } from "./linking.js";
export type { Cancellable } from "./loop.js";
export type { Message } from "./messages.js";
export type { HandOverOptions, RecoverOptions, TakeOverOptions } from "./moving.js";
export {
  ACCEPT,
  CLOSE,
  type Decide,
  type NegotiateOptions,
  type Negotiation,
} from "./negotiations.js";
export type { Invite, Pairing, PairOptions } from "./pairings.js";
export type { RecoverIdentityOptions } from "./recovery.js";
export { type ReachOptions, SERVICE_URL } from "./reaching.js";
export type { ConnectOptions } from "./session.js";
export type { FetchHandler, ShareLimits } from "./sharing.js";
export type { ArchivedTask, DelegateOptions, Task, TaskResult } from "./tasks.js";
export type { Warning } from "./warnings.js";
export type { Handler, OfferOptions, RunningTask } from "./work.js";
