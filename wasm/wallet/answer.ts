// One question, whole. Its words never change under the person's finger: the screen closes instead.

import type { ApproverQuestion } from "handfast";

import { complain, part, whileBusy } from "../pages/dom.js";
import { layOut, splitQuestion } from "../pages/question.js";
import { explain } from "./failures.js";
import { sign } from "./passkeys.js";
import { isSure, tell } from "./screens.js";
import type { Wallet } from "./wallet.js";
import { obstacleTo, refusalOf, whoAsks } from "./wording.js";

const screen = part(document, "#answering");
const actions = part(screen, ".actions");

/** Marks the entry that lets a phone's Back button close the question. */
const IN_HISTORY = "question";

export class Answer {
  readonly screen = screen;
  readonly #wallet: Wallet;
  readonly #onChange: () => void;
  #shown: { question: ApproverQuestion; control: AbortController } | undefined;
  #isStoring = false;
  /** What waited at the last answer. "You approved" must not stand above anything newer. */
  #waited: Set<string> | undefined;

  constructor(wallet: Wallet, onChange: () => void) {
    [this.#wallet, this.#onChange] = [wallet, onChange];
    const leave = () => {
      this.#close("");
      onChange();
    };
    addEventListener("popstate", leave);
    part(screen, "[name=back]").onclick = leave;
    part(screen, "[name=approve]").onclick = () => void this.#attempt(this.#approve.bind(this));
    part(screen, "[name=decline]").onclick = () => void this.#attempt(this.#decline.bind(this));
  }

  get isOpen(): boolean {
    return this.#shown !== undefined;
  }

  open(question: ApproverQuestion): void {
    this.#close("");
    this.#shown = { question, control: new AbortController() };
    const [asked, details] = splitQuestion(question.text);
    part(screen, ".asked p").textContent = whoAsks(question, this.#wallet.openLinks);
    part(screen, "h2").textContent = asked;
    const revision = question.changes && `${question.changes}\nIn full:\n`;
    part(screen, ".details").replaceChildren(...layOut(revision + details));
    complain(actions, refusalOf(question) ?? "");
    if (history.state !== IN_HISTORY) history.pushState(IN_HISTORY, "");
    this.#onChange();
  }

  refresh(): void {
    if (this.#wallet.questions.some(({ item }) => this.#waited?.has(item) === false))
      this.#close("");
    if (!this.#shown || this.#isStoring) return;
    const { person, item, text, changes } = this.#shown.question;
    const now = this.#wallet.questions.find((it) => it.person === person && it.item === item);
    if (!now) this.#close("That question was answered elsewhere, replaced or withdrawn.");
    else if (now.isAnswered) this.#close("That question was answered in another tab.");
    else if (now.text !== text || now.changes !== changes)
      this.#close("That question has changed. Open it again.");
    else {
      // The same words may have a new challenge, as after the agent's renewal.
      this.#shown.question = now;
      const obstacle = obstacleTo(now);
      part(screen, "[name=approve]").hidden = obstacle !== undefined;
      if (obstacle && part(actions, ".problem").textContent !== obstacle)
        complain(actions, obstacle);
    }
  }

  async #attempt(act: (question: ApproverQuestion, signal: AbortSignal) => Promise<void>) {
    if (!this.#shown) return;
    const [{ question }, { signal }] = [this.#shown, this.#shown.control];
    await whileBusy(actions, async () => {
      complain(actions, "");
      try {
        await act(question, signal);
      } catch (error) {
        if (!signal.aborted) complain(actions, explain(error));
      }
    });
    this.#onChange();
  }

  async #approve(question: ApproverQuestion, signal: AbortSignal): Promise<void> {
    const link = this.#wallet.openLinks.find((it) => it.person === question.person);
    if (!link) return;
    const signature = await sign(link.certificate.key, question.challenge, signal);
    signal.throwIfAborted();
    await this.#store(this.#wallet.device.approve(question, signature), "You approved.");
  }

  async #decline(question: ApproverQuestion, signal: AbortSignal): Promise<void> {
    const effect = "That is your final answer. To decide later, go back.";
    if ((await isSure("Decline this?", effect, "Decline")) && !signal.aborted)
      await this.#store(this.#wallet.device.decline(question), "You declined.");
  }

  /** Meanwhile the question reads as answered, and that is no news from elsewhere. */
  async #store(storing: Promise<void>, news: string): Promise<void> {
    this.#isStoring = true;
    await storing.finally(() => (this.#isStoring = false));
    this.#close(news);
    this.#waited = new Set(this.#wallet.questions.map(({ item }) => item));
  }

  #close(news: string): void {
    this.#shown?.control.abort();
    this.#shown = this.#waited = undefined;
    tell(news);
  }
}
