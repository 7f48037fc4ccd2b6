// Three places for a person's root key.

import * as handfast from "handfast";
import type { Address, Chain, PublicKey } from "handfast";

export interface Keeper {
  /** The chain that lets a host with this key act for the person. */
  chain: Chain;
  /** How the root approves a request. Without it, the person types a prompt's code. */
  signer?: { label: string; sign(request: string): Promise<Uint8Array> };
}

export interface Host {
  name: string;
  leafKey: PublicKey;
  address: Address;
}

export const keepers = { memory, webcrypto, passkey };

export function randomBytes(): Uint8Array<ArrayBuffer> {
  return crypto.getRandomValues(new Uint8Array(32));
}

function memory({ name, leafKey, address }: Host): Promise<Keeper> {
  using wallet = new handfast.Wallet(randomBytes(), name);
  return Promise.resolve({ chain: wallet.issue(leafKey, address) });
}

/** The key never leaves the browser. The library says what to sign, and takes the signature. */
async function webcrypto({ name, leafKey, address }: Host): Promise<Keeper> {
  const keys = await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]);
  const publicKey = new Uint8Array(await crypto.subtle.exportKey("raw", keys.publicKey));
  const root = handfast.rootId(hex(publicKey));
  const sign = async (request: string) => {
    const { toSign } = handfast.reviewRequest(root, request);
    return new Uint8Array(await crypto.subtle.sign("Ed25519", keys.privateKey, toSign));
  };

  const forRoot = handfast.rootRequest(root, name);
  const certificate = handfast.rootCertificate(forRoot, await sign(forRoot));
  const forLeaf = handfast.leafRequest(certificate, leafKey, address);
  const chain = handfast.leafChain(forLeaf, await sign(forLeaf));
  return { chain, signer: { label: "Sign with the WebCrypto key", sign } };
}

/** The key is derived from the passkey for each use, and wiped after it. */
async function passkey({ name, leafKey, address }: Host): Promise<Keeper> {
  const { rawId } = (await navigator.credentials.create({
    publicKey: {
      rp: { name: "Handfast playground" },
      user: { id: new TextEncoder().encode(name), name, displayName: name },
      challenge: randomBytes(),
      pubKeyCredParams: [-8, -7, -257].map((alg) => ({ type: "public-key", alg })),
      authenticatorSelection: { residentKey: "required", userVerification: "required" },
      extensions: { prf: {} },
    },
  })) as PublicKeyCredential;

  const sign = async (request: string) => {
    using wallet = await unlock(rawId, name);
    return wallet.sign(request);
  };
  using wallet = await unlock(rawId, name);
  return {
    chain: wallet.issue(leafKey, address),
    signer: { label: "Approve with a passkey", sign },
  };
}

async function unlock(id: ArrayBuffer, name: string): Promise<handfast.Wallet> {
  const assertion = (await navigator.credentials.get({
    publicKey: {
      challenge: randomBytes(),
      allowCredentials: [{ type: "public-key", id }],
      userVerification: "required",
      extensions: { prf: { eval: { first: handfast.passkeySalt() } } },
    },
  })) as PublicKeyCredential;
  const output = assertion.getClientExtensionResults().prf?.results?.first;
  if (output === undefined) {
    throw new DOMException("This passkey has no PRF extension.", "NotSupportedError");
  }
  const prf = new Uint8Array(output as ArrayBuffer);
  try {
    return handfast.Wallet.fromPasskey(prf, "playground", name);
  } finally {
    prf.fill(0);
  }
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
