// Every row, for Node or for a browser. A row with no peer gets our Rust's time from `make`.

import * as jobs from "./jobs.mjs";
import * as olm from "./olm.mjs";
import { check, compare } from "./timing.mjs";

const MEBIBYTE = 1 << 20;

/**
 * The runtime gives its `name`, `Olm`, a way to `read` a fixture, and the peers that differ:
 * `signatures(count)`, and perhaps `ratchets(size)` and `cipher(size)`. Each gives steps by name.
 */
export async function allRows(api, runtime, how) {
  const { name, Olm, read, signatures, ratchets = () => ({}), cipher = () => ({}) } = runtime;
  const rows = [];
  const row = async (job, size, ours, peers = {}) =>
    rows.push([job, name, size, ...(await compare(ours, await peers, how))].join("\t"));
  const fixture = async (file) => split(await read(file));
  const asOlm = (step) => ({ "@matrix-org/olm": step });

  for (const size of [64, 1024, 16_384, 61_440]) {
    const peers = { ...asOlm(olm.stream(Olm, size)), ...(await ratchets(size)) };
    await row("stream", size, jobs.stream(api, size), peers);
  }
  await row("stream-floor", MEBIBYTE, jobs.stream(api, MEBIBYTE), cipher(MEBIBYTE));
  for (const size of [64, 1024]) {
    const kind = { durable: true };
    await row("durable", size, jobs.stream(api, size, kind), asOlm(olm.stream(Olm, size, kind)));
  }
  await row("rekey", 0, jobs.rekey(api), asOlm(olm.setUp(Olm)));
  await row("pairing", 0, jobs.pairing(api), asOlm(olm.setUp(Olm)));

  const grants = await fixture("grants");
  await row("grant-cold", 3, jobs.grant(api, grants, { warm: false }), signatures(3));
  await row("grant-warm", 3, jobs.grant(api, grants, { warm: true }), signatures(1));
  await row("chain", 2, jobs.chain(api), signatures(2));
  for (const people of [2, 64]) {
    for (const size of [1024, MEBIBYTE]) {
      const ours = jobs.consent(api, await fixture(`consent-${people}-${size}`));
      // A mebibyte of content is mostly parsing, which no signature check stands for.
      await row(`consent-${people}`, size, ours, size === 1024 ? signatures(3 * people) : {});
    }
  }
  await row("audit-commit", 1, jobs.auditCommit(api));
  await row("audit-verify", 1000, jobs.auditVerify(api, await fixture("audit")));
  for (const size of [MEBIBYTE, 32 * MEBIBYTE]) {
    await row("artifact", size, jobs.artifact(api, size), cipher(size, { hashes: 2 }));
  }
  const offers = (await fixture("offers")).map(jobs.text);
  await row("negotiation", 1024, jobs.negotiation(api, offers));
  await row("task", 1024, jobs.task(api, offers));
  for (const bonds of how.quick ? [1000] : [1000, 100_000]) {
    const ours = jobs.load(api, bonds, await fixture(`load-${bonds}`));
    await row("load", bonds, ours, asOlm(olm.load(Olm, bonds)));
  }
  return rows;
}

export async function rowsInBrowser(api, how) {
  const folder = "/bench/node_modules/@matrix-org/olm/";
  await new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: `${folder}olm.js`, onload, onerror }));
  });
  const { Olm } = globalThis;
  await Olm.init({ locateFile: (name) => folder + name });

  const [{ subtle }, message] = [crypto, new Uint8Array(256)];
  const { privateKey, publicKey } = await subtle.generateKey("Ed25519", false, ["sign", "verify"]);
  const signature = await subtle.sign("Ed25519", privateKey, message);
  const signatures = (count) => ({
    async WebCrypto() {
      for (let done = 0; done < count; done++) {
        check(await subtle.verify("Ed25519", publicKey, signature, message));
      }
    },
  });
  const read = async (name) => (await fetch(`/build/fixtures/${name}`)).bytes();
  return allRows(api, { name: "browser", Olm, read, signatures }, how);
}

/** The fields of a file that core/bench wrote. */
function split(bytes) {
  const [view, fields] = [new DataView(bytes.buffer, bytes.byteOffset), []];
  for (let at = 0; at < bytes.length;) {
    fields.push(bytes.subarray(at + 4, (at += 4 + view.getUint32(at, true))));
  }
  return fields;
}
