// Headless Chromium, for tests and benchmarks.

import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "../../serve.mjs";

export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Opens a page, and fails if `use` does or if the page throws or logs an error.
 * @template T
 * @param {string} url
 * @param {(page: import("playwright-core").Page) => Promise<T>} use
 */
export async function visit(url, use) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      const favicon = line.location().url.endsWith("/favicon.ico");
      if (line.type() === "error" && !favicon) faults.push(line.text());
    });
    await page.goto(url);
    const result = await use(page).catch((error) => {
      throw new Error([error.message, ...faults].join("\n"), { cause: error });
    });
    if (faults.length > 0) throw new Error(faults.join("\n"));
    return result;
  } finally {
    await browser.close();
  }
}

/** The same for a page in a folder, which is served meanwhile. */
export async function visitFolder(folder, path, use) {
  const server = await serve(folder);
  try {
    return await visit(server.url + path, use);
  } finally {
    server.close();
  }
}

/** Calls a function that a module under wasm/ exports, in Chromium, with the package first. */
export function inChromium(module, name, ...args) {
  const call = async ([module, name, args]) =>
    (await import(module))[name](await import("/dist/web.js"), ...args);
  return visitFolder(PACKAGE, "/tests/support/blank.html", (page) =>
    page.evaluate(call, [module, name, args]),
  );
}

/** Gives the page a virtual authenticator, which keeps passkeys and verifies its user. */
export async function addAuthenticator(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  const { authenticatorId } = await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
      hasPrf: true,
    },
  });
  return { devtools, authenticatorId };
}

function findChromium() {
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return process.env.CHROMIUM ?? execSync(search, { encoding: "utf8" }).trim();
}
