// libsignal-client as a contender, with its stores in memory.

import * as signal from "@signalapp/libsignal-client";

import { check, hasSameEnds } from "./timing.mjs";

export async function libsignal(size) {
  const [alice, bob] = [party("alice"), party("bob")];
  await signal.processPreKeyBundle(
    bob.bundle,
    bob.address,
    alice.address,
    alice.sessions,
    alice.identity,
  );
  const body = new Uint8Array(size).fill(97);
  const first = signal.PreKeySignalMessage.deserialize(await seal(alice, bob, body));
  await signal.signalDecryptPreKey(
    first,
    alice.address,
    bob.address,
    bob.sessions,
    bob.identity,
    ...bob.prekeys,
  );
  await open(bob, alice, await seal(bob, alice, body));

  return async () => check(hasSameEnds(await open(alice, bob, await seal(alice, bob, body)), body));
}

async function seal(from, to, body) {
  return (
    await signal.signalEncrypt(body, to.address, from.address, from.sessions, from.identity)
  ).serialize();
}

function open(from, to, bytes) {
  const message = signal.SignalMessage.deserialize(bytes);
  return signal.signalDecrypt(message, from.address, to.address, to.sessions, to.identity);
}

function party(name) {
  const [key, signed, kyber] = [
    signal.PrivateKey.generate(),
    signal.PrivateKey.generate(),
    signal.KEMKeyPair.generate(),
  ];
  const [signedPublic, kyberPublic] = [signed.getPublicKey(), kyber.getPublicKey()];
  const [signedProof, kyberProof] = [signedPublic, kyberPublic].map((it) =>
    key.sign(it.serialize()),
  );
  let session = null;
  return {
    address: signal.ProtocolAddress.new(name, 1),
    bundle: signal.PreKeyBundle.new(
      1,
      1,
      null,
      null,
      1,
      signedPublic,
      signedProof,
      key.getPublicKey(),
      1,
      kyberPublic,
      kyberProof,
    ),
    sessions: Object.assign(new signal.SessionStore(), {
      getSession: async () => session,
      saveSession: async (_, record) => void (session = record),
    }),
    identity: Object.assign(new signal.IdentityKeyStore(), {
      getIdentityKey: async () => key,
      getLocalRegistrationId: async () => 1,
      isTrustedIdentity: async () => true,
      saveIdentity: async () => signal.IdentityChange.NewOrUnchanged,
    }),
    prekeys: [
      new signal.PreKeyStore(),
      Object.assign(new signal.SignedPreKeyStore(), {
        getSignedPreKey: async () =>
          signal.SignedPreKeyRecord.new(1, 0, signedPublic, signed, signedProof),
      }),
      Object.assign(new signal.KyberPreKeyStore(), {
        getKyberPreKey: async () => signal.KyberPreKeyRecord.new(1, 0, kyber, kyberProof),
        markKyberPreKeyUsed: async () => undefined,
      }),
    ],
  };
}
