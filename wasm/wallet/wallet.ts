// Keeps the page's device open, online and in step with other tabs. It shows nothing itself.

import {
  approverFingerprint,
  type ApproverKey,
  type ApproverLink,
  type ApproverQuestion,
  HandfastError,
  type PairingId,
} from "handfast";
import { connectDevice, type Device, type Warning } from "handfast/client";

import { markUsed } from "./passkeys.js";
import { KEY, type Linking, save, saved } from "./saved.js";

export interface Listener {
  onChange(): void;
  onLinked(link: ApproverLink): void;
  onLinkFailed(error: unknown): void;
}

interface Open {
  home: string;
  device: Device;
}

const RETRY_MS = 5000;

export class Wallet {
  links: ApproverLink[] = [];
  questions: ApproverQuestion[] = [];
  connection: "connecting" | "online" | "offline" = "connecting";
  /** Why the relay cannot be used, while it cannot. */
  trouble: unknown;
  /** Why the device's database cannot be used. */
  damage: unknown;

  readonly #listener: Listener;
  #open: Open | undefined;
  #awaited: PairingId | undefined;
  #checking = new AbortController();
  #last: Promise<unknown> = Promise.resolve();

  constructor(listener: Listener) {
    this.#listener = listener;
    addEventListener("storage", () => void this.follow());
    // A phone that slept may have closed the database, or hold a poll that nothing will answer.
    const wake = () => {
      if (!document.hidden) void this.follow().then(this.#check.bind(this));
    };
    for (const type of ["online", "offline", "visibilitychange"]) addEventListener(type, wake);
  }

  get device(): Device {
    if (this.#open) return this.#open.device;
    throw new DOMException("This device is not linked.", "NotFoundError");
  }

  get openLinks(): ApproverLink[] {
    return this.links.filter((it) => it.isOpen);
  }

  /** Does what is saved: opens that device, and waits for its link. */
  follow(): Promise<void> {
    const step = this.#last.then(async () => {
      try {
        const { home, linking } = saved();
        if (home !== this.#open?.home) this.#use(home ? await this.#connect(home) : undefined);
        if (linking) void this.#awaitLink(linking);
        this.damage = undefined;
      } catch (error) {
        this.damage = error;
      }
      this.#listener.onChange();
    });
    return (this.#last = step);
  }

  async link(text: string, relay: string, key: ApproverKey): Promise<void> {
    // With no link to keep, a fresh device leaves behind a relay that may be gone.
    if (this.openLinks.length === 0) {
      const fresh = await this.#connect(`${KEY} ${crypto.randomUUID()}`, relay);
      this.#replace(fresh);
    }
    const pairing = await this.device.startLink(text, key, { relay });
    save({ relay, linking: { pairing, fingerprint: approverFingerprint(key) } });
    await this.follow();
  }

  async cancelLink(): Promise<void> {
    const { linking } = saved();
    if (!linking) return;
    // The root may have signed already.
    markUsed(linking.fingerprint);
    await this.device.cancelLink(linking.pairing);
    save({ linking: undefined });
    this.#listener.onChange();
  }

  async forget(): Promise<void> {
    this.#replace(undefined);
    await this.follow();
  }

  async #connect(home: string, relay?: string): Promise<Open> {
    const onTrouble = ({ trouble }: Warning) => {
      if (trouble && this.connection === "online") void this.#check();
    };
    try {
      return { home, device: await connectDevice({ home, relay, sharedStore: true, onTrouble }) };
    } catch (error) {
      if (relay) erase(home);
      throw error;
    }
  }

  #replace(next: Open | undefined): void {
    const { home } = saved();
    save({ home: next?.home, linking: undefined });
    this.#use(next);
    if (home) erase(home);
  }

  #use(next: Open | undefined): void {
    void this.#open?.device.close();
    [this.#open, this.links, this.questions] = [next, [], []];
    if (!next) return;
    this.#watch(next);
    void this.#check();
  }

  #watch({ home, device }: Open): void {
    const read = () => {
      if (this.#open?.device !== device) return;
      [this.links, this.questions] = [device.links(), device.questions()];
      this.#listener.onChange();
    };
    const watching = device.watch(read).catch((error: unknown) => {
      if (this.#open?.device !== device) return;
      this.#use(undefined);
      this.damage = error;
      this.#listener.onChange();
    });
    void navigator.locks.request(home, { mode: "shared" }, () => watching);
  }

  /** Every tab waits, so that the one that the person looks at can say how it ended. */
  async #awaitLink({ pairing, fingerprint }: Linking): Promise<void> {
    if (this.#awaited === pairing) return;
    const { device } = this;
    const end = () => {
      if (saved().linking?.pairing === pairing) save({ linking: undefined });
    };
    this.#awaited = pairing;
    try {
      const link = await device.linked(pairing);
      markUsed(fingerprint);
      end();
      this.#listener.onLinked(link);
    } catch (error) {
      if (this.#open?.device !== device || error === this.damage) return;
      end();
      const isCancelled = error instanceof HandfastError && error.code === "pairing_cancelled";
      if (!isCancelled) this.#listener.onLinkFailed(error);
    } finally {
      if (this.#awaited === pairing) this.#awaited = undefined;
      this.#listener.onChange();
    }
  }

  /** Reads the mailbox, again and again while that fails. */
  async #check(): Promise<void> {
    this.#checking.abort();
    const { signal } = (this.#checking = new AbortController());
    const report = (connection: Wallet["connection"], trouble?: unknown) => {
      if (signal.aborted) return;
      [this.connection, this.trouble] = [connection, trouble];
      this.#listener.onChange();
    };
    report(navigator.onLine ? "connecting" : "offline");
    while (this.#open && !signal.aborted) {
      try {
        await this.device.catchUp({ signal });
        report("online");
        return;
      } catch (error) {
        report("offline", error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}

/** Waits until every tab has let go of it, or one would make the database again. */
function erase(home: string): void {
  void navigator.locks.request(home, () => {
    for (const name of [home, `${home}/files`]) indexedDB.deleteDatabase(name);
  });
}
