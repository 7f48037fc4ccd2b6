// Picks the screen for what the wallet holds.

import { ignoreDoubleClicks, part, setText } from "../pages/dom.js";
import { Answer } from "./answer.js";
import { explain } from "./failures.js";
import { LinkForm } from "./link.js";
import { List } from "./list.js";
import { save, saved } from "./saved.js";
import { isSure, show, tell } from "./screens.js";
import { Wallet } from "./wallet.js";
import { personOf } from "./wording.js";

const CONNECTION = { connecting: "Connecting…", online: "Connected", offline: "Offline" };

const [unfit, linking] = [part(document, "#unfit"), part(document, "#linking")];

export function start(): void {
  const lack = whatIsLacking();
  if (lack) {
    showUnfit(lack, false);
    return;
  }

  const wallet: Wallet = new Wallet({
    onChange: render,
    onLinked(link) {
      render();
      tell(`Linked. This device now answers for ${personOf(link, wallet.links)}.`);
      // Or a browser that is short of room may delete the link.
      if ("storage" in navigator) void navigator.storage.persist();
    },
    onLinkFailed(error) {
      form.isWanted = true;
      render();
      form.complain(error);
    },
  });
  const answer = new Answer(wallet, render);
  const form = new LinkForm(wallet, render);
  const list = new List(wallet, answer.open.bind(answer));
  const mourned = new Set(saved().mourned);

  function render(): void {
    for (const view of [answer, form, list]) view.refresh();
    for (const link of wallet.links) {
      if (link.isOpen || mourned.has(link.certificate.id)) continue;
      mourned.add(link.certificate.id);
      // With another link in use, the news would come back at every visit.
      if (wallet.openLinks.length > 0) save({ mourned: [...mourned] });
      const person = personOf(link, wallet.links);
      tell(`This device no longer answers for ${person}. It was removed, or unlinked.`);
    }
    showStatus(wallet);
    if (wallet.damage) {
      const next = "Reload the page. If that does not help, forget the links and link again.";
      showUnfit(`Its storage failed. ${explain(wallet.damage)} ${next}`, true);
      return;
    }
    const fingerprint = saved().linking?.fingerprint;
    setText(part(linking, "#fingerprint"), fingerprint ?? "");
    if (fingerprint) show(linking);
    else if (form.isWanted || wallet.openLinks.length === 0) show(form.screen);
    else show((answer.isOpen ? answer : list).screen);
  }

  part(linking, "[name=cancel]").onclick = () => void wallet.cancelLink();
  part(list.screen, "[name=link]").onclick = () => {
    form.isWanted = true;
    tell("");
    render();
  };
  part(unfit, "[name=forget]").onclick = () => {
    const effect = "You then need your root key to link this device again.";
    void isSure("Forget the links?", effect, "Forget").then(async (yes) => {
      if (yes) await wallet.forget();
    });
  };
  addEventListener("hashchange", () => {
    form.takeFragment();
    render();
  });
  ignoreDoubleClicks();
  form.takeFragment();
  void wallet.follow();
  // Without it the page still works, though only with a network.
  if ("serviceWorker" in navigator)
    navigator.serviceWorker.register("worker.js").catch(console.warn);
}

function showStatus({ connection, trouble, questions, openLinks }: Wallet): void {
  const isInUse = openLinks.length > 0 || saved().linking !== undefined;
  const status = part(document, "#connection");
  status.className = connection;
  setText(status, isInUse ? CONNECTION[connection] : "");

  const cause = navigator.onLine && trouble ? explain(trouble) : "This device is offline.";
  const effect = "You can still answer: that is kept, and sent when this page is next connected.";
  const isCutOff = isInUse && connection === "offline";
  const text = questions.length > 0 ? `${cause} ${effect}` : cause;
  setText(part(document, "#trouble"), isCutOff ? text : "");

  const due = questions.filter((it) => !it.isAnswered).length;
  document.title = `${due > 0 ? `(${String(due)}) ` : ""}Handfast wallet`;
}

function showUnfit(cause: string, canForget: boolean): void {
  setText(part(unfit, ".problem"), cause);
  part(unfit, "[name=forget]").hidden = !canForget;
  show(unfit);
}

function whatIsLacking(): string | undefined {
  // A policy in the page itself cannot forbid frames.
  if (window.top !== window)
    return "Another site has put it in a frame, and could hide what you approve. Open it by itself.";
  if (!isSecureContext || /^[\d.]+$|:/.test(location.hostname))
    return "Passkeys need a page with a name, over https or at localhost. Open it by such an address.";
  if (!("PublicKeyCredential" in window))
    return "This browser has no passkeys. If an app opened this page, open it in your own browser.";
  try {
    saved();
    return undefined;
  } catch {
    return "This browser lets it keep nothing. Allow this site to store data, and reload.";
  }
}
