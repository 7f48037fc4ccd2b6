// The card on which a person approves or declines.

import { HandfastError, type Prompt, type Proof, reviewRequest, type RootId } from "handfast";

import { complain, find, fromTemplate, part, whileBusy } from "../pages/dom.js";
import { explain } from "../pages/failures.js";
import { layOut, splitQuestion } from "../pages/question.js";
import type { Signer } from "./keepers.js";

export interface Decisions {
  approve(proof: Proof): void;
  decline(): void;
}

const NO_TRIES = "That was five wrong codes, so none works now. Decline, and try again.";

export function promptCard(
  prompt: Prompt,
  { name, root }: { name: string; root: RootId },
  signer: Signer | undefined,
  decide: Decisions,
): HTMLElement {
  const card = find(fromTemplate("prompt"), "form", HTMLFormElement);
  const typed = find(card, "input", HTMLInputElement);

  // A wallet shows its own reading of what it will sign, not the host's.
  const [asked, details] = splitQuestion(
    (signer ? reviewRequest(root, prompt.request) : prompt).text,
  );
  card.setAttribute("aria-label", asked);
  part(card, ".asked p").textContent = `For ${name}, never for the model`;
  part(card, "h3").textContent = asked;
  part(card, ".details").append(...layOut(details));
  part(card, "code").textContent = prompt.code;
  if (signer) {
    part(card, "label").remove();
    part(card, "[name=approve]").textContent = signer.label;
  }

  const attempt = (act: () => void | Promise<void>) =>
    void whileBusy(card, async () => {
      complain(card, "");
      try {
        await act();
      } catch (error) {
        complain(card, (signer ? undefined : wrongCode(error)) ?? explain(error));
        typed.select();
      }
    });
  card.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      decide.approve(
        signer
          ? { type: "root", signature: await signer.sign(prompt.request) }
          : { type: "code", code: typed.value },
      );
    });
  };
  part(card, "[name=decline]").onclick = () => {
    attempt(decide.decline.bind(decide));
  };
  return card;
}

/** Never a button, which a second Enter would press, nor a field whose keyboard covers the question. */
export function questionField(card: Element): HTMLElement {
  const field = matchMedia("(pointer: coarse)").matches ? null : card.querySelector("input");
  return field ?? part(card, "h3");
}

function wrongCode(error: unknown): string | undefined {
  if (!(error instanceof HandfastError)) return undefined;
  if (error.code === "too_many_tries") return NO_TRIES;
  if (error.code !== "wrong_proof") return undefined;
  const [left] = /^\d+ \w+ \w+ left/.exec(error.details.reason ?? "") ?? [];
  return left ? `That is not the code above. ${left}.` : NO_TRIES;
}
