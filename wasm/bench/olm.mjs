// The same jobs on @matrix-org/olm.

import { check, hasSameEnds } from "./timing.mjs";

const PICKLE_KEY = "k".repeat(32);

export function stream(Olm, size, { durable = false } = {}) {
  const [[outbound, inbound], text] = [sessions(Olm, accounts(Olm)), "a".repeat(size)];
  return () => {
    const { type, body } = outbound.encrypt(text);
    check(hasSameEnds(inbound.decrypt(type, body), text));
    if (durable) check(outbound.pickle(PICKLE_KEY) !== inbound.pickle(PICKLE_KEY));
  };
}

export function setUp(Olm) {
  const people = accounts(Olm);
  return () => sessions(Olm, people).forEach((session) => session.free());
}

/** Its memory cannot hold many sessions, so each is unpickled over the last. */
export function load(Olm, count) {
  const [session] = sessions(Olm, accounts(Olm));
  const pickle = session.pickle(PICKLE_KEY);
  return () => {
    for (let done = 0; done < count; done++) session.unpickle(PICKLE_KEY, pickle);
  };
}

function accounts(Olm) {
  const both = [new Olm.Account(), new Olm.Account()];
  for (const account of both) account.create();
  return both;
}

function sessions(Olm, [alice, bob]) {
  const [outbound, inbound] = [new Olm.Session(), new Olm.Session()];
  bob.generate_one_time_keys(1);
  const [oneTimeKey] = Object.values(JSON.parse(bob.one_time_keys()).curve25519);
  outbound.create_outbound(alice, JSON.parse(bob.identity_keys()).curve25519, oneTimeKey);
  const first = outbound.encrypt("hello");
  inbound.create_inbound(bob, first.body);
  inbound.decrypt(first.type, first.body);
  bob.remove_one_time_keys(inbound);
  // Until it has a reply, the sender repeats the keys of its first message.
  const reply = inbound.encrypt("hello");
  check(outbound.decrypt(reply.type, reply.body) === "hello");
  return [outbound, inbound];
}
