// Three places for a person's root key.

import * as handfast from "handfast";
import type { Address, Chain, PublicKey } from "handfast";

import { randomKey } from "../client/bytes.js";
import { createPasskey, openPasskey } from "../client/passkey.js";

export interface Signer {
  label: string;
  sign(request: string): Promise<Uint8Array>;
}

interface Keeper {
  /** The chain that lets a host with this key act for the person. */
  chain: Chain;
  /** How the root approves a request. Without it, the person types a prompt's code. */
  signer?: Signer;
}

interface Host {
  name: string;
  leafKey: PublicKey;
  address: Address;
}

const KEEPERS = { memory, webcrypto, passkey, signIn };

export type Kind = keyof typeof KEEPERS;

export interface Identity extends Keeper {
  kind: Kind;
  leafKey: Uint8Array;
}

/** The same passkey and label give the same root, so this must never change. */
const PASSKEY_LABEL = "playground";

export async function makeIdentity(name: string, kind: Kind): Promise<Identity> {
  if (kind !== "memory" && !isSecureContext) {
    const needs = "A browser keeps keys only for a page that is served over https or at localhost.";
    throw new DOMException(needs, "NotSupportedError");
  }
  const [leafKey, address] = [randomKey(), `https://relay.example/${name.toLowerCase()}`];
  const keeper = await KEEPERS[kind]({ name, leafKey: handfast.publicKey(leafKey), address });
  return { ...keeper, kind, leafKey };
}

function memory({ name, leafKey, address }: Host): Promise<Keeper> {
  using wallet = new handfast.Wallet(randomKey(), name);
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
  return { chain, signer: { label: "Sign with WebCrypto", sign } };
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
    signer: { label: "Approve by passkey", sign },
  };
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
