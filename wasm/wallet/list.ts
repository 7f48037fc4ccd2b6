// What waits, and for whom this device answers.

import { approverFingerprint, type ApproverLink, type ApproverQuestion } from "handfast";

import { make, part, setText } from "../pages/dom.js";
import { splitQuestion } from "../pages/question.js";
import { explain } from "./failures.js";
import { isSure, tell } from "./screens.js";
import type { Wallet } from "./wallet.js";
import { obstacleTo, personOf, refusalOf, whoAsks } from "./wording.js";

const GIST_LENGTH = 200;

export class List {
  readonly screen = part(document, "#waiting");
  readonly #wallet: Wallet;
  readonly #open: (question: ApproverQuestion) => void;

  constructor(wallet: Wallet, open: (question: ApproverQuestion) => void) {
    [this.#wallet, this.#open] = [wallet, open];
  }

  refresh(): void {
    const { questions, openLinks, connection } = this.#wallet;
    const none = { online: "Nothing waits", connecting: "Looking…", offline: "Nothing has come" };
    const due = questions.filter((it) => !it.isAnswered).length;
    const some = due === 1 ? "1 question waits" : `${String(due)} questions wait`;
    const idle = questions.length > 0 ? "All answered" : none[connection];
    setText(part(this.screen, "h2"), due > 0 ? some : idle);
    part(this.screen, "#nothing").hidden = questions.length > 0;
    this.#fill("ol", questions.map(this.#questionRow.bind(this)));
    this.#fill("ul", openLinks.map(this.#linkRow.bind(this)));
  }

  /** Leaves alone each row that is the same, so that it keeps focus, and a tap on it lands. */
  #fill(selector: string, rows: HTMLElement[]): void {
    const list = part(this.screen, selector);
    const hadFocus = list.contains(document.activeElement);
    const fresh = new Map(rows.map((row) => [row.id, row]));
    for (const old of [...list.children]) {
      if (old.isEqualNode(fresh.get(old.id) ?? null)) fresh.set(old.id, old as HTMLElement);
      else old.remove();
    }
    let next = list.firstElementChild;
    for (const row of fresh.values()) {
      if (row === next) next = row.nextElementSibling;
      else list.insertBefore(row, next);
    }
    if (hadFocus && !list.contains(document.activeElement)) part(this.screen, "h2").focus();
  }

  #questionRow(question: ApproverQuestion): HTMLElement {
    const { item, person, text, changes, isAnswered } = question;
    const [asked, details] = splitQuestion(text);
    const gist = details.slice(0, GIST_LENGTH).replace(/^{\n([^]*?)(\n}[^]*|$)/, "$1");
    const state = isAnswered
      ? "Your answer is on its way to your agent."
      : (obstacleTo(question) ?? refusalOf(question) ?? (changes && "This is a revision."));
    const row = make(
      "button",
      isAnswered ? "row answered" : "row",
      make("span", "who", whoAsks(question, this.#wallet.openLinks)),
      make("strong", "", asked),
      make("span", "gist", inOneLine(gist)),
      ...(state ? [make("span", "state", state)] : []),
    );
    row.toggleAttribute("disabled", isAnswered);
    row.onclick = this.#open.bind(null, question);
    return Object.assign(make("li", "", row), { id: `${person}/${item}` });
  }

  #linkRow(link: ApproverLink): HTMLElement {
    const { id, key } = link.certificate;
    const person = personOf(link, this.#wallet.links);
    const unlink = make("button", "quiet", "Unlink");
    unlink.onclick = () => {
      this.#unlink(link, person).catch((error: unknown) => {
        tell(explain(error));
      });
    };
    const about = `${key.name.forPerson()} answers for ${person}`;
    const fingerprint = make("span", "reference", approverFingerprint(key));
    return Object.assign(make("li", "", make("p", "", about, fingerprint), unlink), { id });
  }

  async #unlink(link: ApproverLink, person: string): Promise<void> {
    const effect =
      "No more questions come here. To retire this passkey too, remove it at your agent.";
    if (await isSure(`Unlink from ${person}?`, effect, "Unlink"))
      await this.#wallet.device.unlink(link.person);
  }
}

function inOneLine(text: string): string {
  return text
    .trim()
    .replaceAll(/(?<=[[{])\n *|\n *(?=[\]}])/g, "")
    .replaceAll(/,?\n */g, " · ");
}
