// Headless Chromium and Firefox, for tests and benchmarks.

import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

import { serve } from "../../serve.mjs";

export const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));

const findChromium = () => find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");

export const LAUNCHERS = {
  chromium: () => chromium.launch({ executablePath: findChromium() }),
  // Playwright cannot drive a stock Firefox. Tests of both keep to what the two libraries share.
  firefox: () =>
    puppeteer.launch({
      browser: "firefox",
      executablePath: find("FIREFOX", "firefox-esr", "firefox"),
      // With no name but localhost resolved, its background services reach nothing.
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.trr.mode": 5,
        "network.proxy.type": 0,
      },
    }),
};

/**
 * Opens a page, and fails if `use` does or if the page throws or logs an error.
 * @template T
 * @param {string} url
 * @param {(page: import("playwright-core").Page, logged: string[]) => Promise<T>} use
 * @param {keyof typeof LAUNCHERS} name
 */
export async function visit(url, use, name = "chromium") {
  const browser = await LAUNCHERS[name]();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const { faults, logged } = listenTo(page);
    await page.goto(url);
    const result = await use(page, logged).catch((error) => {
      throw new Error([error.message, ...faults].join("\n"), { cause: error });
    });
    if (faults.length > 0) throw new Error(faults.join("\n"));
    return result;
  } finally {
    await browser.close();
  }
}

/** Collects what a page throws or logs as an error, and what else it logs. */
export function listenTo(page, faults = []) {
  const logged = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (line) => {
    const favicon = line.location().url?.endsWith("/favicon.ico");
    if (line.type() === "error" && !favicon) faults.push(line.text());
    if (line.type() === "log") logged.push(line.text());
  });
  return { faults, logged };
}

/** As `visit`, for a page in a folder, which is served meanwhile. */
export async function visitFolder(folder, path, use, browser) {
  const server = await serve(folder);
  try {
    return await visit(server.url + path, use, browser);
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

/** A blank page that can import the package, and whose storage lasts in the folder `profile`. */
export async function lastingPage(profile) {
  const server = await serve(PACKAGE);
  // Storage belongs to an origin, so the origin must not change with the server's port.
  const args = [`--host-resolver-rules=MAP lasting.localhost ${new URL(server.url).host}`];
  const options = { executablePath: findChromium(), args };
  const context = await chromium.launchPersistentContext(profile, options);
  const page = await context.newPage();
  await page.goto("http://lasting.localhost/tests/support/blank.html");
  return { page, close: () => context.close().finally(() => server.close()) };
}

/** Gives the page a virtual authenticator, which keeps passkeys and verifies its user. */
export async function addAuthenticator(page, options) {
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
      ...options,
    },
  });
  return { devtools, authenticatorId };
}

function find(variable, ...programs) {
  const search = programs.map((program) => `command -v ${program}`).join(" || ");
  return process.env[variable] ?? execSync(search, { encoding: "utf8" }).trim();
}
