// The person's end of a link: the devices that answer for them.

import { approverFingerprint, type ApproverStatus, type Digest, type Untrusted } from "handfast";

import { mustBe } from "../js/error.js";
import type { Awaitable } from "../stores/store.js";
import type { Cancellable } from "./loop.js";
import { cancel, makeCode } from "./pairings.js";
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
export interface LinkedApprover extends Omit<ApproverStatus, "certificate"> {
  id: Digest;
  name: Untrusted;
  /** Its device shows the same. */
  fingerprint: string;
  /** Where its passkey counts. A plain key has none. */
  origin: Untrusted | null;
}

export function approversOf(session: Session): LinkedApprover[] {
  return session.loop.read((agent) => agent.approvers()).map(describe);
}

function describe({ certificate: { id, key }, ...status }: ApproverStatus): LinkedApprover {
  return {
    id,
    name: key.name,
    fingerprint: approverFingerprint(key),
    origin: key.origin,
    ...status,
  };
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
    return describe(await loop.until((agent, it) => it.approverOutcome(agent, ways), options));
  } finally {
    if (!loop.hasEnded) await Promise.all(ways.map((id) => cancel(session, id)));
  }
}

/** Whoever serves the page decides what the person sees, and passkeys need https. */
function walletPage(page: string, relay: string): string {
  const url = URL.canParse(page.trim()) ? new URL(page.trim()) : undefined;
  if (!url || (url.protocol !== "https:" && !url.href.match(/^http:\/\/localhost[:/]/)))
    throw mustBe("options.page", "an https URL");
  if (url.host === new URL(relay).host) throw mustBe("options.page", "elsewhere than the relay");
  url.hash = "";
  return url.href;
}
