// The person's end of a link: the devices that answer for them.

import {
  approverFingerprint,
  type ApproverStatus,
  type Digest,
  type HandfastError,
  type PairingId,
  type Untrusted,
} from "handfast";

import { mustBe, refusal } from "../js/error.js";
import type { Awaitable } from "../stores/store.js";
import type { Cancellable } from "./loop.js";
import { cancel, makeCode, outcomeOf } from "./pairings.js";
import type { Session } from "./session.js";

/** Long enough to find the phone, and to fetch the root. */
const INVITE_LASTS = 3_600_000;

export interface LinkOptions extends Cancellable {
  /** Is given two secrets, of which the device uses one: a code to type, and a link for a QR code. */
  show: (code: string, link: string) => Awaitable<unknown>;
  /** The URL of the person's wallet page. The link then opens it. */
  page?: string | undefined;
}

/** A key that the root has certified for answering questions, as it stood when it was listed. */
export class LinkedApprover {
  readonly #session: Session;
  readonly id: Digest;
  readonly name: Untrusted;
  /** Its device shows the same. */
  readonly fingerprint: string;
  /** Where its passkey counts. A plain key has none. */
  readonly origin: Untrusted | null;
  /** It is refused here, and listed until the root has signed that too. */
  readonly isRemoved: boolean;
  /** After a restore, a move or a recovery, it waits for the root to keep it. */
  readonly isSuspended: boolean;
  /** Whether the link to its device is open. */
  readonly isLinked: boolean;
  readonly lastHeard: number | null;

  constructor(session: Session, status: ApproverStatus) {
    const { id, key } = status.certificate;
    [this.#session, this.id, this.fingerprint] = [session, id, approverFingerprint(key)];
    ({ name: this.name, origin: this.origin } = key);
    ({ isRemoved: this.isRemoved, isSuspended: this.isSuspended } = status);
    ({ isLinked: this.isLinked, lastHeard: this.lastHeard } = status);
  }

  /**
   * Refuses it at once, and then waits until the root has signed that, after which contacts refuse
   * it too. A no throws `declined`.
   */
  remove(options?: Cancellable): Promise<void> {
    return this.#session.person.ask((agent) => agent.removeApprover(this.id), options);
  }
}

export function approversOf(session: Session): LinkedApprover[] {
  const statuses = session.loop.read((agent) => agent.approvers());
  return statuses.map((status) => new LinkedApprover(session, status));
}

/** Unlike other waits, one that is cancelled ends its code and link, which could add authority. */
export async function linkApprover(
  session: Session,
  options: LinkOptions,
): Promise<LinkedApprover> {
  const show: unknown = (options as LinkOptions | undefined)?.show;
  if (typeof show !== "function") throw mustBe("options.show", "a function that shows the code");
  const prefix = options.page === undefined ? "" : `${walletPage(options.page, session.relay)}#`;

  const { loop } = session;
  const { code, pairing } = await makeCode(session, options);
  const ways = [pairing];
  try {
    const invite = await loop.call((agent) => {
      const invite = agent.createInvite({ lifetime: INVITE_LASTS });
      ways[1] = invite.id;
      agent.expectApprover(ways);
      return invite;
    });
    await options.show(code, prefix + invite.link);
    const device = await firstOutcome(session, pairing, invite.id, options);
    const status = loop.read((agent) =>
      agent.approvers().findLast((it) => it.certificate.device === device),
    );
    if (status) return new LinkedApprover(session, status);
    throw refusal("approver_removed", "the approver was removed as soon as it was linked");
  } finally {
    if (!loop.hasEnded) await Promise.all(ways.map((id) => cancel(session, id)));
  }
}

/** The link outlasts the code, so a code that merely runs out ends nothing. */
function firstOutcome(session: Session, code: PairingId, invite: PairingId, options: Cancellable) {
  const byLink = outcomeOf(session, invite, options);
  const byCode = outcomeOf(session, code, options).catch((error: unknown) => {
    if ((error as Partial<HandfastError>).code !== "pairing_expired") throw error;
    return byLink;
  });
  return Promise.race([byLink, byCode]);
}

/** Whoever serves the page decides what the person sees, and passkeys need https. */
function walletPage(page: string, relay: string): string {
  const url = URL.canParse(page.trim()) ? new URL(page.trim()) : undefined;
  if (!url || (url.protocol !== "https:" && !url.href.match(/^http:\/\/localhost[:/]/)))
    throw mustBe("options.page", "an https URL");
  if (url.origin === new URL(relay).origin)
    throw mustBe("options.page", "elsewhere than the relay");
  url.hash = "";
  return url.href;
}
