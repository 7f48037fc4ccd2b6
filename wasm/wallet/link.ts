// The form that links this device to an agent.

import { mailboxAddress, parsePairingCode, publicKey, readLink, rootId } from "handfast";

import { randomKey } from "../client/bytes.js";
import { relayOf } from "../client/relays.js";
import { complain, find, part, whileBusy } from "../pages/dom.js";
import { explain } from "./failures.js";
import { checkName, keyToLink } from "./passkeys.js";
import { saved } from "./saved.js";
import { tell } from "./screens.js";
import type { Wallet } from "./wallet.js";

const screen = part(document, "#link");
const form = find(screen, "form", HTMLFormElement);

type Field = "code" | "relay" | "name" | "submit";
const holder = (field: Field) => part(form, `#${field}`);
const input = (field: Field) => find(holder(field), "input", HTMLInputElement);

export class LinkForm {
  readonly screen = screen;
  /** Whether the person has asked for it, although they may have a link already. */
  isWanted = false;
  readonly #wallet: Wallet;
  #isScanned = false;

  constructor(wallet: Wallet, onChange: () => void) {
    this.#wallet = wallet;
    part(form, "#how span").textContent = new URL(".", location.href).href;
    input("relay").value = saved().relay ?? "";
    form.addEventListener("input", this.refresh.bind(this));
    form.onsubmit = (event) => {
      event.preventDefault();
      void whileBusy(form, this.#submit.bind(this)).then(onChange);
    };
    part(form, "[name=cancel]").onclick = () => {
      this.#clear();
      onChange();
    };
  }

  /** A QR code puts its secret after the `#`, which a browser sends to no server. */
  takeFragment(): void {
    if (location.hash.length < 2) return;
    input("code").value = location.hash.slice(1);
    this.isWanted = true;
    try {
      part(form, "#scanned strong").textContent = relayOfLink(typedSecret());
      this.#isScanned = true;
    } catch (error) {
      this.#isScanned = false;
      this.complain(error);
    }
  }

  refresh(): void {
    part(form, "#scanned").hidden = !this.#isScanned;
    part(form, "#how").hidden = holder("code").hidden = this.#isScanned;
    holder("relay").hidden = isLink(typedSecret());
    part(form, "[name=cancel]").hidden = !this.#isScanned && this.#wallet.openLinks.length === 0;
  }

  complain(error: unknown, field: Field = "code"): void {
    this.isWanted = true;
    complain(holder(this.#isScanned && field !== "name" ? "submit" : field), explain(error));
  }

  /** All that can be checked is checked first, so that a slip leaves no passkey behind. */
  async #submit(): Promise<void> {
    tell("");
    for (const field of form.querySelectorAll<HTMLElement>(".field")) complain(field, "");
    const [secret, name] = [typedSecret(), input("name").value];
    let field: Field = "code";
    try {
      const linked = isLink(secret) ? relayOfLink(secret) : undefined;
      if (!linked) parsePairingCode(secret);
      field = linked ? "code" : "relay";
      const relay = checkRelay(linked ?? input("relay").value);
      field = "name";
      checkName(name);
      field = "submit";
      const key = await keyToLink(name);
      await this.#wallet.link(secret, relay, key);
      this.#clear();
    } catch (error) {
      this.complain(error, field);
    }
  }

  #clear(): void {
    input("code").value = "";
    this.isWanted = this.#isScanned = false;
    for (const field of form.querySelectorAll<HTMLElement>(".field")) complain(field, "");
    history.replaceState(null, "", location.pathname + location.search);
  }
}

/** The whole URL of a QR code can be pasted too, and some scanners escape its colons. */
function typedSecret(): string {
  return input("code")
    .value.replace(/^\s*https?:\S*#/i, "")
    .replaceAll(/%3A/gi, ":");
}

function isLink(secret: string): boolean {
  return /handfast:/i.test(secret);
}

function relayOfLink(link: string): string {
  return relayOf(readLink(link).address.asString());
}

function checkRelay(typed: string): string {
  const refuse = (reason: string) => new DOMException(reason, "SyntaxError");
  if (typed.trim() === "") throw refuse("Type the relay that your agent shows beside the code.");
  const url = typed.includes("://") ? typed : `https://${typed.trim()}`;
  const relay = relayOf(mailboxAddress(url, rootId(publicKey(randomKey()))));
  if (new URL(relay).host !== location.host) return relay;
  throw refuse("The relay serves this page, so it could change what you see. Host it elsewhere.");
}
