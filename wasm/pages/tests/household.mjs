// Alice's agent, her contact Bob, a real relay, and the wallet page at an origin of its own.

import { keyApprover } from "handfast/client";

import { World } from "../../client/tests/world.mjs";
import { serve } from "../../serve.mjs";
import { addAuthenticator } from "../../tests/support/browser.mjs";
import { buildPage } from "../build.mjs";
import { button, newTab } from "./visitor.mjs";

export const SITE = await buildPage("wallet");

export class Household {
  /** What Alice's root was asked. It says yes while it is at hand. */
  asked = [];
  rootSays = true;

  static async open(t) {
    const house = new Household();
    // Before the relay ends, or the page would log that.
    t.after(() => house.page?.context().close());
    house.world = new World(t);
    house.relay = await house.world.startRelay();
    house.world.relay = house.relay.url;
    const ask = (text) => (house.asked.push(text), house.rootSays);
    house.root = keyApprover({ key: crypto.getRandomValues(new Uint8Array(32)), ask });
    Object.assign(house, await house.world.pair({ approver: house.root }));
    house.server = await serve(SITE);
    t.after(() => house.server.close());
    return house;
  }

  /** With Chromium's virtual authenticator, limited to one of COSE's algorithms. */
  static async withPhone(t, { screen = "phone", algorithm = -7, expected } = {}) {
    const house = await Household.open(t);
    house.page = await newTab(t, screen, expected);
    await house.page.context().addInitScript(watchPasskeys, algorithm);
    return Object.assign(house, await addAuthenticator(house.page));
  }

  static async linked(t, options) {
    const house = await Household.withPhone(t, options);
    const { link, linked } = await house.offer();
    await house.page.goto(link);
    await button(house.page, "Link with a passkey").click();
    house.approver = await linked;
    await house.sees("Nothing waits");
    house.rootSays = "later";
    return house;
  }

  /** `linked` may be left unawaited. */
  offer() {
    return new Promise((resolve, reject) => {
      const show = (code, link) => resolve({ code, link, linked });
      const linked = this.alice.linkApprover({ page: this.server.url, show });
      linked.catch(reject);
    });
  }

  /** Bob proposes. The result may be left unawaited. */
  propose(content, options) {
    const agreeing = this.bob.agree(content, [this.toAlice], options);
    agreeing.catch(() => undefined);
    return agreeing;
  }

  /** Alice's agent again, with no key that approves unless `options` has one. */
  async restart(options, open) {
    await this.alice.close();
    return (this.alice = await this.world.connect(
      "Alice",
      { approver: undefined, ...options },
      open,
    ));
  }

  sees(text, page = this.page) {
    return page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  openQuestion(text, page = this.page) {
    return page.locator(".row", { hasText: text }).click();
  }

  async passkeys() {
    const { devtools, authenticatorId } = this;
    return (await devtools.send("WebAuthn.getCredentials", { authenticatorId })).credentials;
  }
}

/** Notes each request for an assertion, and lets a test answer it in the page's stead. */
function watchPasskeys(algorithm) {
  const { credentials } = navigator;
  if (!credentials) return;
  const [create, get] = [credentials.create.bind(credentials), credentials.get.bind(credentials)];
  globalThis.requests = [];
  credentials.create = ({ publicKey }) => {
    const pubKeyCredParams = publicKey.pubKeyCredParams.filter(({ alg }) => alg === algorithm);
    return create({ publicKey: { ...publicKey, pubKeyCredParams } });
  };
  credentials.get = (request) => {
    globalThis.requests.push(request);
    return (globalThis.instead ?? get)(request);
  };
}
