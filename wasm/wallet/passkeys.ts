// The passkeys that answer. Each link has its own, so that removing one leaves the others whole.

import { approverFingerprint, type ApproverKey, approverKey, passkeySignature } from "handfast";

import { randomKey } from "../client/bytes.js";
import { passkeys } from "../client/passkey.js";
import { type Passkey, save, saved } from "./saved.js";

/** COSE's numbers for ES256 and Ed25519. */
const ALGORITHMS = [-7, -8];

/** Ed25519's base point, which stands in while only a name is checked. */
const SOME_KEY = new Uint8Array(32).fill(0x66).with(0, 0x58);

const keyAtThisSite = (name: string, key: Uint8Array) =>
  approverKey(name, key, { origin: location.origin, rpId: location.hostname });

export function checkName(name: string): void {
  approverKey(name, SOME_KEY);
}

/** Makes a passkey, unless a link that failed has left one. */
export async function keyToLink(name: string): Promise<ApproverKey> {
  const passkey = saved().passkeys.find((it) => !it.isUsed) ?? (await create(name));
  return keyAtThisSite(name, Uint8Array.from(passkey.publicKey));
}

export function markUsed(fingerprint: string): void {
  const mark = (it: Passkey) => (it.fingerprint === fingerprint ? { ...it, isUsed: true } : it);
  save({ passkeys: saved().passkeys.map(mark) });
}

export async function sign(
  key: ApproverKey,
  challenge: BufferSource,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const own = saved().passkeys.filter((it) => it.fingerprint === approverFingerprint(key));
  const { response } = (await passkeys().get({
    publicKey: {
      challenge,
      allowCredentials: own.map(({ id }) => ({ type: "public-key", id: Uint8Array.from(id) })),
      userVerification: "required",
    },
    signal,
  })) as PublicKeyCredential;
  const { authenticatorData, clientDataJSON, signature } =
    response as AuthenticatorAssertionResponse;
  return passkeySignature(
    new Uint8Array(authenticatorData),
    new Uint8Array(clientDataJSON),
    new Uint8Array(signature),
  );
}

async function create(name: string): Promise<Passkey> {
  // The time tells namesakes apart in the phone's list of passkeys.
  const shown = `${name} (${new Date().toLocaleString()})`;
  const { rawId, response } = (await passkeys().create({
    publicKey: {
      rp: { name: "Handfast wallet" },
      user: { id: randomKey(), name: shown, displayName: shown },
      challenge: randomKey(),
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
      authenticatorSelection: { residentKey: "preferred", userVerification: "required" },
    },
  })) as PublicKeyCredential;
  const key = (response as AuthenticatorAttestationResponse).getPublicKey();
  if (!key) {
    const lack = "This browser cannot read the new passkey's key. Update it, or use another.";
    throw new DOMException(lack, "NotSupportedError");
  }
  const passkey = {
    id: [...new Uint8Array(rawId)],
    publicKey: [...new Uint8Array(key)],
    fingerprint: approverFingerprint(keyAtThisSite(name, new Uint8Array(key))),
    isUsed: false,
  };
  save({ passkeys: [...saved().passkeys, passkey] });
  return passkey;
}
