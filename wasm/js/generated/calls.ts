// Generated from the core's source by `make generate`. Do not edit.

import { call } from "../call.js";
import * as get from "../get.js";
import { Handle, type Slot, adopt } from "../handle.js";
import { PeerBytes } from "../peer-bytes.js";
import * as put from "../put.js";
import * as codec from "./codecs.js";
import type { ErrorCode } from "./errors.js";
import type * as types from "./types.js";

/** Bytes that a peer chose. It has no `Display`: say who will read it. */
export class Untrusted extends PeerBytes {
  /** The text as a JSON string between tags that it cannot close. */
  forModel(): string {
    return call(3, get.string, () => {
      codec.putUntrusted(this, "untrusted");
    });
  }

  /** The text on one line, with invisible characters and invalid UTF-8 written as escapes. */
  forPerson(): string {
    return call(4, get.string, () => {
      codec.putUntrusted(this, "untrusted");
    });
  }
}

/**
 * Reads an export in pieces of any size. It holds one line, and any consents it was asked for.
 *
 * An error's position is the number of the first bad entry, and every later call repeats it.
 */
export class AuditVerifier extends Handle {
  /** Starts on `root`'s log. The checkpoint's leaf is judged at `now`. */
  constructor(root: types.RootId, options?: types.AuditOptions & {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }) {
    super(call(31, get.slot, () => {
      const given = put.options(options, ["now", "checkpoint", "chains", "sharedWith"]);
      put.now(given[0], "now");
      put.string(root, "root");
      put.update(given[1], "checkpoint", (value, name) => put.option(value, name, put.string));
      put.update(given[2], "chains", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "sharedWith", (value, name) => put.option(value, name, put.string));
    }));
  }

  /** Reads the next bytes of the export. They may end in the middle of a line. */
  push(bytes: Uint8Array): void {
    call(32, get.nothing, () => {
      put.handle(this, "this", AuditVerifier);
      put.bytes(bytes, "bytes");
    });
  }

  /** Reads one whole line, as `AuditHead.append` returned it. */
  pushLine(line: string): void {
    call(33, get.nothing, () => {
      put.handle(this, "this", AuditVerifier);
      put.string(line, "line");
    });
  }

  /** Ends the export. The log is not verified until this succeeds. */
  finish(): types.AuditSummary {
    return call(34, codec.getAuditSummary, () => {
      put.handle(this, "this", AuditVerifier);
    });
  }
}

/** Seals content of up to 1 TiB, piece by piece. It holds back less than 64 KiB. */
export class ArtifactWriter extends Handle {
  /** Starts an artifact with a key of its own. Two artifacts from one seed reveal each other. */
  constructor(options?: {
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }) {
    super(call(36, get.slot, () => {
      const given = put.options(options, ["seed"]);
      put.seed(given[0], "seed");
    }));
  }

  /** Takes more content, of any length, and gives the sealed bytes that are ready, if any. */
  push(content: Uint8Array): Uint8Array<ArrayBuffer> {
    return call(37, get.bytes, () => {
      put.handle(this, "this", ArtifactWriter);
      put.bytes(content, "content");
    });
  }

  /** Ends the content and gives the last sealed bytes. */
  finish(): Uint8Array<ArrayBuffer> {
    return call(38, get.bytes, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** How many bytes of content it has taken. */
  progress(): number {
    return call(39, get.u64, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** The finished artifact's name: the SHA-256 hash of all its sealed bytes. */
  hash(): types.Digest {
    return call(40, get.string, () => {
      put.handle(this, "this", ArtifactWriter);
    });
  }

  /** A reader for the finished artifact. */
  reader(): ArtifactReader {
    return adopt(ArtifactReader, call(41, get.slot, () => {
      put.handle(this, "this", ArtifactWriter);
    }));
  }
}

/**
 * Opens an artifact, piece by piece. It holds back at most 64 KiB and a tag.
 *
 * What it gives is provisional until `finish` succeeds. After an error, discard
 * the content: every later call fails in the same way.
 */
export class ArtifactReader extends Handle {
  private constructor(slot: Slot) {
    super(slot);
  }

  /** Takes more sealed bytes, of any length, and gives the content that is ready, if any. */
  push(sealed: Uint8Array): Uint8Array<ArrayBuffer> {
    return call(42, get.bytes, () => {
      put.handle(this, "this", ArtifactReader);
      put.bytes(sealed, "sealed");
    });
  }

  /** Checks that the artifact is whole and is the one named, and gives the last of its content. */
  finish(): Uint8Array<ArrayBuffer> {
    return call(43, get.bytes, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }

  /** How far it has come. */
  progress(): types.ArtifactProgress {
    return call(44, codec.getArtifactProgress, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }

  /** The name to fetch the artifact by: the SHA-256 hash of all its sealed bytes. */
  hash(): types.Digest {
    return call(45, get.string, () => {
      put.handle(this, "this", ArtifactReader);
    });
  }
}

/**
 * Checks one principal's grants with no network and no store.
 *
 * It refuses everything once its revocation list is past its age limit, so
 * update it before then. It remembers proofs in memory only: each copy of a
 * verifier accepts a proof once. Replicas that need more share an agent's store.
 */
export class GrantVerifier extends Handle {
  /** Trusts `principal`, and through them the publication that their leaf signed. */
  constructor(principal: types.RootId, keySet: string, revocations: string, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }) {
    super(call(51, get.slot, () => {
      const given = put.options(options, ["now"]);
      put.now(given[0], "now");
      put.string(principal, "principal");
      put.string(keySet, "keySet");
      put.string(revocations, "revocations");
    }));
  }

  /** Takes a later publication. An earlier one, or one from a superseded leaf, is refused. */
  update(keySet: string, revocations: string, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): void {
    call(52, get.nothing, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      put.string(keySet, "keySet");
      put.string(revocations, "revocations");
    });
  }

  /**
   * Checks every link of a grant. An error's `position` names the link at fault.
   *
   * Anyone can copy a grant, so to decide a request use `authorize`.
   */
  verify(grant: string, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Grant {
    return call(53, codec.getGrant, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      put.string(grant, "grant");
    });
  }

  /** Decides whether `request` may use `capability` on `resource`, and spends its proof. */
  authorize(request: types.HttpRequestInput, capability: string, resource: string, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Caller {
    return call(54, codec.getCaller, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", GrantVerifier);
      put.now(given[0], "now");
      codec.putHttpRequest(request, "request");
      put.string(capability, "capability");
      put.string(resource, "resource");
    });
  }
}

/** One task's credential handles, for a host with no agent. The host's proxy keeps the secrets. */
export class CredentialTable extends Handle {
  /** An empty table for the task with these terms. */
  constructor(options?: types.TaskTermsInput) {
    super(call(64, get.slot, () => {
      const given = put.options(options, ["id", "revision", "capabilities", "resources", "upstreams", "budget", "isolation", "deadline"]);
      put.update(given[0], "id", put.string);
      put.update(given[1], "revision", put.u64);
      put.update(given[2], "capabilities", (value, name) => put.list(value, name, put.string));
      put.update(given[3], "resources", (value, name) => put.list(value, name, put.string));
      put.update(given[4], "upstreams", (value, name) => put.list(value, name, put.string));
      put.update(given[5], "budget", codec.putAmounts);
      put.update(given[6], "isolation", codec.putIsolation);
      put.update(given[7], "deadline", put.u64);
    }));
  }

  /** A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most. */
  issue(upstream: string, lifetime: number, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
    /** By default fresh from the system. Give one only in tests. */
    seed?: types.Seed | undefined;
  }): string {
    return call(65, get.string, () => {
      const given = put.options(options, ["now", "seed"]);
      put.handle(this, "this", CredentialTable);
      put.now(given[0], "now");
      put.seed(given[1], "seed");
      put.string(upstream, "upstream");
      put.u64(lifetime, "lifetime");
    });
  }

  /**
   * Says which secret, if any, to attach to the work's request for `url`.
   *
   * Choose the table by the channel on which the request came, never by what the request says.
   */
  check(handle: string, url: string, options?: {
    /** The time, by default the system's. In milliseconds since 1970. */
    now?: number | undefined;
  }): types.Attachment {
    return call(66, codec.getAttachment, () => {
      const given = put.options(options, ["now"]);
      put.handle(this, "this", CredentialTable);
      put.now(given[0], "now");
      put.string(handle, "handle");
      put.string(url, "url");
    });
  }

  /** Kills every handle, for good. Call it when the task ends. */
  end(): void {
    call(67, get.nothing, () => {
      put.handle(this, "this", CredentialTable);
    });
  }
}

/** The public half. */
export function publicKey(signingKey: types.SigningKey): types.PublicKey {
  return call(0, get.string, () => {
    put.secret(signingKey, "signingKey");
  });
}

/** Checks a signature, refusing small-order points and unreduced scalars with `bad_signature`. */
export function verifySignature(publicKey: types.PublicKey, message: Uint8Array, signature: Uint8Array): void {
  call(1, get.nothing, () => {
    put.string(publicKey, "publicKey");
    put.bytes(message, "message");
    put.signature(signature, "signature");
  });
}

/** The hash of `bytes`. */
export function digest(bytes: Uint8Array): types.Digest {
  return call(2, get.string, () => {
    put.bytes(bytes, "bytes");
  });
}

/**
 * Reads JSON as a person may have saved it, refusing whatever two parsers could read
 * differently: a repeated key, a lone surrogate, an integer that a double would change.
 */
export function canonicalJson(bytes: Uint8Array): types.Json {
  return call(5, get.string, () => {
    put.bytes(bytes, "bytes");
  });
}

/** Reads JSON that must be canonical already, as it is on the wire. */
export function strictJson(bytes: Uint8Array): types.Json {
  return call(6, get.string, () => {
    put.bytes(bytes, "bytes");
  });
}

/** The hash of the canonical text. */
export function jsonDigest(json: types.Json): types.Digest {
  return call(7, get.string, () => {
    put.string(json, "json");
  });
}

/** The value between tags that it cannot close. */
export function jsonForModel(json: types.Json): string {
  return call(8, get.string, () => {
    put.string(json, "json");
  });
}

/** The value indented, with invisible characters written as escapes. */
export function jsonForPerson(json: types.Json): string {
  return call(9, get.string, () => {
    put.string(json, "json");
  });
}

/**
 * JSON Pointers to what differs in `other`: at most 256, since a container with more changes
 * is named as a whole. They hold keys from both values, so they are as untrusted as those.
 */
export function jsonChangedPaths(json: types.Json, other: types.Json): string[] {
  return call(10, () => get.list(get.string), () => {
    put.string(json, "json");
    put.string(other, "other");
  });
}

/** What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does. */
export function jsonChangesForPerson(json: types.Json, newer: types.Json): string {
  return call(11, get.string, () => {
    put.string(json, "json");
    put.string(newer, "newer");
  });
}

/** The key that verifies what this person signed. */
export function rootPublicKey(rootId: types.RootId): types.PublicKey {
  return call(12, get.string, () => {
    put.string(rootId, "rootId");
  });
}

/** Checks the text of `Address` and gives its normal form. */
export function parseAddress(text: string): types.Address {
  return call(13, get.string, () => {
    put.string(text, "text");
  });
}

/**
 * Refuses, with `address_not_public`, a loopback, private, link-local or reserved host.
 *
 * This resolves no name. Whoever dials must also check the result with `is_public_ip`.
 */
export function requirePublicAddress(address: types.Address): void {
  call(14, get.nothing, () => {
    put.string(address, "address");
  });
}

/** The input to give WebAuthn's `prf` extension, as `eval.first`. */
export function passkeySalt(): Uint8Array<ArrayBuffer> {
  return call(15, get.bytes, () => {
  });
}

/** The certificates in a file, not yet validated: one in DER, or any number of PEM blocks. */
export function readCertificates(file: Uint8Array): Uint8Array<ArrayBuffer>[] {
  return call(16, () => get.list(get.bytes), () => {
    put.bytes(file, "file");
  });
}

/**
 * Applies the five rules of `spec/identity.md`, in order, to DER certificates, leaf first.
 *
 * `root` and `address` are what the caller expects, if anything. The address is compared byte for
 * byte. Whether it is public is a separate question: see `Address.requirePublic`.
 */
export function verifyChain(certificates: readonly Uint8Array[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  root?: types.RootId | null | undefined;
  address?: string | null | undefined;
}): types.Chain {
  return call(17, get.string, () => {
    const given = put.options(options, ["now", "root", "address"]);
    put.now(given[0], "now");
    put.list(certificates, "certificates", put.bytes);
    put.option(given[1], "root", put.string);
    put.option(given[2], "address", put.string);
  });
}

/** What to remember of this leaf. */
export function chainPin(chain: types.Chain): types.Pin {
  return call(18, codec.getPin, () => {
    put.string(chain, "chain");
  });
}

/** The name in the root certificate. Its holder chose it, so treat it as untrusted text. */
export function chainName(chain: types.Chain): string {
  return call(19, get.string, () => {
    put.string(chain, "chain");
  });
}

/** The leaf certificate's bytes. */
export function chainLeafDer(chain: types.Chain): Uint8Array<ArrayBuffer> {
  return call(20, get.bytes, () => {
    put.string(chain, "chain");
  });
}

/** The root certificate's bytes. */
export function chainRootDer(chain: types.Chain): Uint8Array<ArrayBuffer> {
  return call(21, get.bytes, () => {
    put.string(chain, "chain");
  });
}

/** The root certificate, under which the next leaf is issued. */
export function chainRootCertificate(chain: types.Chain): types.RootCertificate {
  return call(22, get.string, () => {
    put.string(chain, "chain");
  });
}

/**
 * Ranks a presented leaf against this one, or refuses it with `wrong_root`,
 * `leaf_superseded` or `leaf_conflict`.
 */
export function comparePins(pin: types.Pin, presented: types.Pin): types.Succession {
  return call(23, codec.getSuccession, () => {
    codec.putPin(pin, "pin");
    codec.putPin(presented, "presented");
  });
}

/** What each person signs to approve `content` under these terms. */
export function consentSubject(terms: types.TermsInput, content: types.Json): types.Subject {
  return call(24, codec.getSubject, () => {
    codec.putTerms(terms, "terms");
    put.string(content, "content");
  });
}

/** The consent id: one hash of the terms and the content. */
export function subjectId(subject: types.Subject): types.Digest {
  return call(25, get.string, () => {
    codec.putSubject(subject, "subject");
  });
}

/**
 * A host-asserted approval, signed with the `key` of `chain`'s leaf. It verifies for as long as
 * that leaf is current.
 */
export function signApproval(chain: types.Chain, key: types.SigningKey, terms: types.TermsInput, content: types.Json, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(26, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    codec.putTerms(terms, "terms");
    put.string(content, "content");
  });
}

/**
 * Withdraws for good this person's approval of one version in one context. A leaf that has
 * expired can still do this.
 */
export function signWithdrawal(chain: types.Chain, key: types.SigningKey, context: string, version: number, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(27, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(context, "context");
    put.u64(version, "version");
  });
}

/** Gathers everyone's approvals, in any order, into a record that verifies at `now`. */
export function consentRecord(terms: types.TermsInput, content: types.Json, approvals: readonly string[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(28, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    codec.putTerms(terms, "terms");
    put.string(content, "content");
    put.list(approvals, "approvals", put.string);
  });
}

/** Verifies a record offline. Host-asserted approvals are judged at `now`. */
export function verifyConsent(record: string, options?: types.ExpectedConsent & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Consent {
  return call(29, codec.getConsent, () => {
    const given = put.options(options, ["now", "roots", "context", "kind", "version", "content", "chains", "rootRequired"]);
    put.now(given[0], "now");
    put.string(record, "record");
    put.update(given[1], "roots", (value, name) => put.list(value, name, put.string));
    put.update(given[2], "context", put.string);
    put.update(given[3], "kind", (value, name) => put.option(value, name, put.string));
    put.update(given[4], "version", (value, name) => put.option(value, name, put.u64));
    put.update(given[5], "content", (value, name) => put.option(value, name, put.string));
    put.update(given[6], "chains", (value, name) => put.list(value, name, put.string));
    put.update(given[7], "rootRequired", put.boolean);
  });
}

/**
 * Weighs withdrawals against a verified consent. One about something else has no effect, and one
 * that does not verify is an error. Each may be as it was saved, with white space around it.
 */
export function consentStanding(consent: types.ConsentInput, withdrawals: readonly string[]): types.Standing {
  return call(30, codec.getStanding, () => {
    codec.putConsent(consent, "consent");
    put.list(withdrawals, "withdrawals", put.string);
  });
}

/** Compares two logs, each of which was verified with `shared_with` set to the other's owner. */
export function reconcileAudits(first: types.AuditSummary, second: types.AuditSummary): types.Reconciled[] {
  return call(35, () => get.list(codec.getReconciled), () => {
    codec.putAuditSummary(first, "first");
    codec.putAuditSummary(second, "second");
  });
}

/**
 * Lets `holder` use `scope` in `principal`'s name, for a `lifetime` of at most an hour.
 *
 * `key` is the host's leaf key, or another key of its publication.
 */
export function issueGrant(key: types.SigningKey, principal: types.RootId, holder: types.PublicKey, scope: types.GrantScopeInput, lifetime: number, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): string {
  return call(46, get.string, () => {
    const given = put.options(options, ["now", "seed"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.string(principal, "principal");
    put.string(holder, "holder");
    codec.putGrantScope(scope, "scope");
    put.u64(lifetime, "lifetime");
  });
}

/** Passes part of `grant` on to `holder`, offline. `key` is that of the present holder. */
export function attenuateGrant(key: types.SigningKey, grant: string, holder: types.PublicKey, options?: types.Narrowing & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
}): string {
  return call(47, get.string, () => {
    const given = put.options(options, ["now", "seed", "capabilities", "resources", "budget", "uses", "lifetime"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.string(grant, "grant");
    put.string(holder, "holder");
    put.update(given[2], "capabilities", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
    put.update(given[3], "resources", (value, name) => put.option(value, name, (value, name) => put.list(value, name, put.string)));
    put.update(given[4], "budget", codec.putAmounts);
    put.update(given[5], "uses", (value, name) => put.option(value, name, put.u64));
    put.update(given[6], "lifetime", (value, name) => put.option(value, name, put.u64));
  });
}

/** Signs a key set and a revocation list with the `key` of `chain`'s leaf. */
export function signPublication(chain: types.Chain, key: types.SigningKey, options?: types.Listing & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Publication {
  return call(48, codec.getPublication, () => {
    const given = put.options(options, ["now", "keys", "revoked", "sequence", "maxAge"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.update(given[1], "keys", (value, name) => put.list(value, name, codec.putPublishedKey));
    put.update(given[2], "revoked", (value, name) => put.list(value, name, put.string));
    put.update(given[3], "sequence", put.u64);
    put.update(given[4], "maxAge", put.u64);
  });
}

/**
 * The same request with a proof by `key` in its headers, and with `grant` if one is given.
 *
 * A proof is accepted once, so make a new one for each try.
 */
export function proveRequest(key: types.SigningKey, options?: types.HttpRequestInput & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  /** By default fresh from the system. Give one only in tests. */
  seed?: types.Seed | undefined;
  grant?: string | null | undefined;
}): types.HttpRequest {
  return call(49, codec.getHttpRequest, () => {
    const given = put.options(options, ["now", "seed", "grant", "method", "url", "headers", "body"]);
    put.now(given[0], "now");
    put.seed(given[1], "seed");
    put.secret(key, "key");
    put.option(given[2], "grant", put.string);
    put.update(given[3], "method", put.string);
    put.update(given[4], "url", put.string);
    put.update(given[5], "headers", (value, name) => put.list(value, name, codec.putHttpHeader));
    put.update(given[6], "body", put.bytes);
  });
}

/**
 * Checks a request's proof, with no state. The caller must refuse an id that it has seen.
 *
 * To check the grant and replays too, use `GrantVerifier.authorize`.
 */
export function verifyRequest(options?: types.HttpRequestInput & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.RequestProof {
  return call(50, codec.getRequestProof, () => {
    const given = put.options(options, ["now", "method", "url", "headers", "body"]);
    put.now(given[0], "now");
    put.update(given[1], "method", put.string);
    put.update(given[2], "url", put.string);
    put.update(given[3], "headers", (value, name) => put.list(value, name, codec.putHttpHeader));
    put.update(given[4], "body", put.bytes);
  });
}

/** Asks `worker` to do the work that `terms` and `input` describe. `key` is that of `chain`'s leaf. */
export function signContract(chain: types.Chain, key: types.SigningKey, worker: types.RootId, terms: types.TaskTermsInput, input: types.Json, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(55, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(worker, "worker");
    codec.putTaskTerms(terms, "terms");
    put.string(input, "input");
  });
}

/** Checks a contract's signature and the form of its terms. */
export function readContract(contract: string): types.Contract {
  return call(56, codec.getContract, () => {
    put.string(contract, "contract");
  });
}

/**
 * Signs what came of `contract`, with the `key` of `chain`'s leaf. It signs an overspend or a
 * downgrade too, since a worker must be able to admit one.
 */
export function signReceipt(chain: types.Chain, key: types.SigningKey, contract: string, result: types.TaskResultInput, options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): string {
  return call(57, get.string, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(chain, "chain");
    put.secret(key, "key");
    put.string(contract, "contract");
    codec.putTaskResult(result, "result");
  });
}

/**
 * Checks that `worker` signed `receipt` for `requester`'s `contract`, with no overspend and no
 * downgrade. Both leaves must be current at `now`, given any newer `known` chains.
 */
export function verifyReceipt(receipt: string, contract: string, requester: types.RootId, worker: types.RootId, known: readonly types.Chain[], options?: {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
}): types.Receipt {
  return call(58, codec.getReceipt, () => {
    const given = put.options(options, ["now"]);
    put.now(given[0], "now");
    put.string(receipt, "receipt");
    put.string(contract, "contract");
    put.string(requester, "requester");
    put.string(worker, "worker");
    put.list(known, "known", put.string);
  });
}

/** Works out the runway from cumulative `reports`, oldest first. */
export function runway(budget: types.AmountsInput, deadline: number, reports: readonly types.UsageReport[]): types.Runway {
  return call(59, codec.getRunway, () => {
    codec.putAmounts(budget, "budget");
    put.u64(deadline, "deadline");
    put.list(reports, "reports", codec.putUsageReport);
  });
}

/**
 * Checks that a host may create `path` under a directory of its own.
 *
 * This reads only the text. Do not follow symbolic links that the work may have left there.
 */
export function checkArtifactPath(path: string): void {
  call(60, get.nothing, () => {
    put.string(path, "path");
  });
}

/**
 * Checks a URL that the work wants fetched. Then resolve its host once, pass the result to
 * `check_resolved` and dial one of those addresses. Start again for each redirect.
 */
export function checkOutboundUrl(url: string): types.OutboundUrl {
  return call(61, codec.getOutboundUrl, () => {
    put.string(url, "url");
  });
}

/**
 * Checks the IP addresses that a name resolved to. One that is not public spoils them all, and
 * the error's `position` says which.
 */
export function checkResolved(addresses: readonly string[]): void {
  call(62, get.nothing, () => {
    put.list(addresses, "addresses", put.string);
  });
}

/** Decides whether `command` may run in `sandbox` for a task that has started under `terms`. */
export function runPermit(options?: types.RunCommand & {
  /** The time, by default the system's. In milliseconds since 1970. */
  now?: number | undefined;
  terms?: types.TaskTermsInput | undefined;
  sandbox?: types.Sandbox | undefined;
}): types.RunPermit {
  return call(63, codec.getRunPermit, () => {
    const given = put.options(options, ["now", "terms", "sandbox", "arguments", "directory", "environment"]);
    put.now(given[0], "now");
    codec.putTaskTerms(given[1] ?? {}, "terms");
    codec.putSandbox(given[2] ?? {}, "sandbox");
    put.update(given[3], "arguments", (value, name) => put.list(value, name, put.string));
    put.update(given[4], "directory", put.string);
    put.update(given[5], "environment", (value, name) => put.list(value, name, codec.putVariable));
  });
}
