// The ways to open a home, on any platform.

import { Client } from "./client.js";
import { type DeviceOptions, openDevice } from "./device.js";
import {
  handOverHome,
  type HandOverOptions,
  recoverHome,
  type RecoverOptions,
  restoreHome,
  takeOverHome,
  type TakeOverOptions,
} from "./moving.js";
import type { Platform } from "./platform.js";
import { recoverIdentityHome, type RecoverIdentityOptions } from "./recovery.js";
import { type ConnectOptions, Session } from "./session.js";

export function waysToOpen(platform: Platform) {
  const connect = async (options: ConnectOptions) =>
    new Client(await Session.open(platform, options));

  async function connectAndConfirm(options: RecoverOptions): Promise<Client> {
    const session = await Session.open(platform, options);
    await session.person.started;
    return new Client(session);
  }

  return {
    /** Opens the identity in `home`, or makes it the first time, and goes online. */
    connect,
    /** On a phone or another machine: opens what answers for a person, or makes it the first time. */
    connectDevice: (options: DeviceOptions) => openDevice(platform, options),
    /**
     * On the new host: makes an agent in the empty `home` from all that the old host holds. The
     * approver must hold the person's root. It is shown what the old host says that they have.
     */
    takeOver: (options: TakeOverOptions) =>
      takeOverHome(platform, options).then(() => connectAndConfirm(options)),
    /**
     * On the old host: gives the person's whole state, which only the new host can open. From then
     * on this home refuses to connect, with `handed_over`.
     */
    handOver: (options: HandOverOptions) => handOverHome(platform, options),
    /**
     * Ends a stolen copy of this home's agent, and connects. Contacts and agreements stay. A thief
     * who can open the root key can still act as the person.
     */
    recover: (options: RecoverOptions) =>
      recoverHome(platform, options).then(() => connectAndConfirm(options)),
    /**
     * After the root key is lost or stolen: makes an agent in the empty `home`, under a new root. The
     * approver asks the person for their recovery phrase. It starts with no contacts. Pair with each,
     * whose person is told that this is the same person.
     */
    recoverIdentity: (options: RecoverIdentityOptions) =>
      recoverIdentityHome(platform, options).then(() => connect(options)),
    /** Connects for the first time with a home that was put back from a backup. */
    restore: (options: ConnectOptions) =>
      restoreHome(platform, options).then(() => connect(options)),
  };
}
