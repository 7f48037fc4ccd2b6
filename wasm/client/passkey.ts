// A root that comes from a passkey. It is derived for each use, and stored nowhere.

import { passkeySalt, Wallet } from "handfast";

import { randomKey } from "./bytes.js";

export function passkeys(): CredentialsContainer {
  if ("PublicKeyCredential" in globalThis) return navigator.credentials;
  const lack = "This browser has no passkeys for this page. Use another, over https.";
  throw new DOMException(lack, "NotSupportedError");
}

/** Makes a passkey, and with it a new person. Gives the passkey's id. */
export async function createPasskey(name: string): Promise<ArrayBuffer> {
  // A name that no wallet takes is refused first, so that it leaves no passkey behind.
  new Wallet(randomKey(), name).close();
  // The time tells namesakes apart in the browser's list.
  const shown = `${name} (${new Date().toLocaleString()})`;
  const { rawId } = (await passkeys().create({
    publicKey: {
      rp: { name: "Handfast" },
      // A passkey replaces any other with the same id, and that one's root is then lost for good.
      user: { id: randomKey(), name: shown, displayName: shown },
      challenge: randomKey(),
      pubKeyCredParams: [-8, -7, -257].map((alg) => ({ type: "public-key", alg })),
      authenticatorSelection: { residentKey: "required", userVerification: "required" },
      extensions: { prf: {} },
    },
  })) as PublicKeyCredential;
  return rawId;
}

/** Opens a passkey's wallet. With no `id`, the person picks one of their passkeys for this site. */
export async function openPasskey(
  name: string,
  label: string,
  id?: BufferSource,
): Promise<{ id: ArrayBuffer; wallet: Wallet }> {
  const assertion = (await passkeys().get({
    publicKey: {
      challenge: randomKey(),
      allowCredentials: id ? [{ type: "public-key", id }] : [],
      userVerification: "required",
      extensions: { prf: { eval: { first: passkeySalt() } } },
    },
  })) as PublicKeyCredential;
  const output = assertion.getClientExtensionResults().prf?.results?.first;
  if (output === undefined) {
    const lack = "This passkey cannot derive a key, since it has no PRF extension. Use another.";
    throw new DOMException(lack, "NotSupportedError");
  }
  const prf = new Uint8Array(output as ArrayBuffer);
  try {
    return { id: assertion.rawId, wallet: Wallet.fromPasskey(prf, label, name) };
  } finally {
    prf.fill(0);
  }
}
