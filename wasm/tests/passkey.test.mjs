// The client's passkey recipe, against Chromium's virtual authenticator.

import assert from "node:assert/strict";
import { test } from "node:test";

import { build } from "esbuild";

import { addAuthenticator, PACKAGE, visitFolder } from "./support/browser.mjs";

await build({
  absWorkingDir: PACKAGE,
  entryPoints: ["client/passkey.ts"],
  tsconfig: "pages/tsconfig.json",
  bundle: true,
  format: "esm",
  alias: { handfast: "/dist/web.js" },
  external: ["/dist/*"],
  outdir: "build",
});

function withPasskeys(name, act) {
  test(name, () =>
    visitFolder(PACKAGE, "/tests/support/blank.html", async (page) => {
      const { devtools, authenticatorId } = await addAuthenticator(page);
      const held = async () =>
        (await devtools.send("WebAuthn.getCredentials", { authenticatorId })).credentials.length;
      await act(page, held);
    }),
  );
}

withPasskeys("namesakes and long names each keep a root of their own", async (page, held) => {
  // The last is 60 characters, and 180 bytes.
  const names = ["Alice", "Alice", "\u5c71".repeat(60)];
  const { first, later } = await page.evaluate(async (names) => {
    const { createPasskey, openPasskey } = await import("/build/passkey.js");
    const [ids, first, later] = [[], [], []];
    const rootOf = async (id) => (await openPasskey("Someone", "test", id)).wallet.root();
    for (const name of names) {
      ids.push(await createPasskey(name));
      first.push(await rootOf(ids.at(-1)));
    }
    for (const id of ids) later.push(await rootOf(id));
    return { first, later };
  }, names);
  assert.deepEqual([later, new Set(first).size, await held()], [first, 3, 3]);
});

withPasskeys("a name that no wallet takes leaves no passkey", async (page, held) => {
  const code = await page.evaluate(async () => {
    const { createPasskey } = await import("/build/passkey.js");
    return createPasskey("A".repeat(1000)).catch((error) => error.code);
  });
  assert.deepEqual([code, await held()], ["invalid_argument", 0]);
});

withPasskeys("a passkey of 0.1.0 signs in as its root, and outlasts a namesake", async (page) => {
  const roots = await page.evaluate(async () => {
    const { createPasskey, openPasskey } = await import("/build/passkey.js");
    const { passkeySalt, Wallet } = await import("/dist/web.js");
    const released = await navigator.credentials.create({
      publicKey: {
        rp: { name: "Handfast playground" },
        user: { id: new TextEncoder().encode("Alice"), name: "Alice", displayName: "Alice" },
        challenge: new Uint8Array(32),
        pubKeyCredParams: [{ type: "public-key", alg: -7 }],
        authenticatorSelection: { residentKey: "required", userVerification: "required" },
        extensions: { prf: { eval: { first: passkeySalt() } } },
      },
    });
    const prf = new Uint8Array(released.getClientExtensionResults().prf.results.first);
    const signedIn = await openPasskey("Alice", "playground");
    await createPasskey("Alice");
    const afterwards = await openPasskey("Alice", "playground", signedIn.id);
    const wallets = [
      Wallet.fromPasskey(prf, "playground", "Alice"),
      signedIn.wallet,
      afterwards.wallet,
    ];
    return wallets.map((wallet) => wallet.root());
  });
  assert.deepEqual(roots, Array(3).fill(roots[0]));
});
