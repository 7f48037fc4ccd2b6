// The card on which a person approves or declines.

import { type Prompt, type Proof, type RootId, reviewRequest } from "handfast";

import { find, fromTemplate, make } from "./dom.js";
import type { Keeper } from "./keepers.js";

export interface Decisions {
  approve(prove: () => Promise<Proof>): void;
  decline(): void;
}

export function promptCard(
  prompt: Prompt,
  root: RootId,
  { signer }: Keeper,
  decide: Decisions,
): HTMLElement {
  const card = find(fromTemplate("prompt"), "form", HTMLFormElement);
  const typed = find(card, "input", HTMLInputElement);

  // A wallet shows its own reading of what it will sign, not the host's.
  const { text } = signer ? reviewRequest(root, prompt.request) : prompt;
  const [question = "", ...details] = text.split("\n");
  find(card, "h3", HTMLElement).textContent = question;
  find(card, ".details", HTMLElement).append(...layOut(details));
  find(card, "code", HTMLElement).textContent = prompt.code;
  if (signer) {
    find(card, "label", HTMLElement).remove();
    find(card, "[name=approve]", HTMLElement).textContent = signer.label;
  }

  card.onsubmit = (event) => {
    event.preventDefault();
    decide.approve(async () =>
      signer
        ? { type: "root", signature: await signer.sign(prompt.request) }
        : { type: "code", code: typed.value },
    );
  };
  find(card, "[name=decline]", HTMLElement).onclick = () => {
    decide.decline();
  };
  return card;
}

/** Every line is shown: first the indented `label: value` ones as a table, then the rest. */
function layOut(lines: string[]): HTMLElement[] {
  const end = lines.findIndex((line) => !/^ {2}[a-z ]+: /.test(line));
  const rest = end < 0 ? [] : [make("pre", "", lines.splice(end).join("\n"))];
  const cells = lines.flatMap((line) => {
    const colon = line.indexOf(":");
    return [make("dt", "", line.slice(2, colon)), make("dd", "", line.slice(colon + 2))];
  });
  return [make("dl", "", ...cells), ...rest];
}
