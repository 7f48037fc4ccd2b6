// One screen shows at a time, under a line of news and over a dialog that asks "are you sure?".

import { find, part, setText } from "../pages/dom.js";

let shown: HTMLElement | undefined;

export function show(screen: HTMLElement): void {
  if (screen === shown) return;
  if (shown) shown.hidden = true;
  shown = screen;
  screen.hidden = false;
  dialog.close("");
  scrollTo(0, 0);
  part(screen, "h2").focus({ preventScroll: true });
}

export function tell(news: string): void {
  setText(part(document, "#news"), news);
}

const dialog = find(document, "dialog", HTMLDialogElement);
for (const name of ["yes", "no"])
  part(dialog, `[name=${name}]`).onclick = dialog.close.bind(dialog, name);

export function isSure(question: string, consequence: string, verb: string): Promise<boolean> {
  part(dialog, "h2").textContent = question;
  part(dialog, "p").textContent = consequence;
  part(dialog, "[name=yes]").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "yes");
    };
  });
}
