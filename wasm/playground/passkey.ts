// A root that comes from a passkey. It is derived for each use, and stored nowhere.

import { passkeySalt, Wallet } from "handfast";

/** The same passkey and label give the same root, so this must never change. */
const LABEL = "playground";

/** Makes a passkey, and with it a new person. Gives the passkey's id. */
export async function createPasskey(name: string): Promise<ArrayBuffer> {
  // A name that no wallet takes is refused first, so that it leaves no passkey behind.
  new Wallet(random(), name).close();
  // The time tells namesakes apart in the browser's list.
  const shown = `${name} (${new Date().toLocaleString()})`;
  const { rawId } = (await navigator.credentials.create({
    publicKey: {
      rp: { name: "Handfast playground" },
      // A passkey replaces any other with the same id, and that one's root is then lost for good.
      user: { id: random(), name: shown, displayName: shown },
      challenge: random(),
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
  id?: ArrayBuffer,
): Promise<{ id: ArrayBuffer; wallet: Wallet }> {
  const assertion = (await navigator.credentials.get({
    publicKey: {
      challenge: random(),
      allowCredentials: id ? [{ type: "public-key", id }] : [],
      userVerification: "required",
      extensions: { prf: { eval: { first: passkeySalt() } } },
    },
  })) as PublicKeyCredential;
  const output = assertion.getClientExtensionResults().prf?.results?.first;
  if (output === undefined) {
    throw new DOMException("This passkey has no PRF extension.", "NotSupportedError");
  }
  const prf = new Uint8Array(output as ArrayBuffer);
  try {
    return { id: assertion.rawId, wallet: Wallet.fromPasskey(prf, LABEL, name) };
  } finally {
    prf.fill(0);
  }
}

function random(): Uint8Array<ArrayBuffer> {
  return crypto.getRandomValues(new Uint8Array(32));
}
