// Three places for a person's root key.

import * as handfast from "handfast";
import type { Address, Chain, PublicKey } from "handfast";

import { createPasskey, openPasskey } from "../client/passkey.js";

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

export const keepers = { memory, webcrypto, passkey, signIn };

/** The same passkey and label give the same root, so this must never change. */
const PASSKEY_LABEL = "playground";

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

async function passkey(host: Host): Promise<Keeper> {
  return signIn(host, await createPasskey(host.name));
}

/** The way back in: a passkey that the person already has gives the root that it always gave. */
async function signIn({ name, leafKey, address }: Host, known?: ArrayBuffer): Promise<Keeper> {
  const opened = await openPasskey(name, PASSKEY_LABEL, known);
  using wallet = opened.wallet;
  const sign = async (request: string) => {
    using wallet = (await openPasskey(name, PASSKEY_LABEL, opened.id)).wallet;
    return wallet.sign(request);
  };
  return {
    chain: wallet.issue(leafKey, address),
    signer: { label: "Approve with a passkey", sign },
  };
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
