// Checks a grant with `jose` and a proof with `oauth4webapi`, and none of our code. Nothing is dialled.

import assert from "node:assert/strict";
import * as jose from "jose";
import * as oauth from "oauth4webapi";

const [command, ...given] = process.argv.slice(2);

// oauth4webapi checks a proof only beside an RFC 9068 token, so a fixed key stands in for an issuer.
const issuer = "https://issuer.example";
const issuerKey = {
  kty: "OKP",
  crv: "Ed25519",
  d: jose.base64url.encode(new Uint8Array(32).fill(7)),
  x: "6kpsY-KcUgq-9VB7Ey7F-ZVHdq6-vnuSQh7qaRRG0iw",
};

const commands = {
  async grant(grant, jwks) {
    const [first, ...later] = grant.split("~");
    const keys = jose.createLocalJWKSet(JSON.parse(jwks));
    let { payload } = await jose.jwtVerify(first, keys, { typ: "handfast-grant+jws" });
    for (const link of later) {
      const holder = await jose.importJWK(payload.cnf.jwk, "EdDSA");
      const expected = { typ: "handfast-subgrant+jws", subject: payload.sub };
      ({ payload } = await jose.jwtVerify(link, holder, expected));
    }
    return payload.sub;
  },

  async token(holderHex) {
    const x = Buffer.from(holderHex, "hex").toString("base64url");
    const jkt = await jose.calculateJwkThumbprint({ kty: "OKP", crv: "Ed25519", x });
    return new jose.SignJWT({ iss: issuer, aud: "docs", sub: "a", client_id: "a", jti: "a", cnf: { jkt } })
      .setProtectedHeader({ alg: "EdDSA", typ: "at+jwt" })
      .setIssuedAt()
      .setExpirationTime("1h")
      .sign(await jose.importJWK(issuerKey, "EdDSA"));
  },

  // The proof that a stock client sends with the token "token".
  async sign(method, url) {
    const keys = await oauth.generateKeyPair("Ed25519");
    let proof;
    const capture = async (_, { headers }) => ((proof = headers.dpop), new Response());
    await oauth.protectedResourceRequest("token", method, new URL(url), undefined, undefined, {
      DPoP: oauth.DPoP({}, keys),
      [oauth.customFetch]: capture,
    });
    return proof;
  },

  async proof(method, url, authorization, dpop) {
    const claims = await oauth.validateJwtAccessToken(
      { issuer, jwks_uri: `${issuer}/keys` },
      new Request(url, { method, headers: { authorization, dpop } }),
      "docs",
      {
        requireDPoP: true,
        signingAlgorithms: ["EdDSA"],
        [oauth.customFetch]: async () => Response.json({ keys: [{ ...issuerKey, d: undefined }] }),
      },
    );
    assert.ok(claims.cnf.jkt);
    return "accepted";
  },
};

process.stdout.write(await commands[command](...given).catch((error) => `refused: ${error.message}`));
