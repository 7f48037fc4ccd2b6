// Says whose turn it is, and takes the visitor there.

import { part, setText } from "../pages/dom.js";
import type { Person } from "./person.js";
import { harmfulSwitch } from "./relay.js";
import { forgeButton, hasRecord, hasRefused } from "./stranger.js";

interface Turn {
  text: string;
  /** Where focus goes when the turn begins. */
  task?: HTMLElement | undefined;
}

const tabs = [...document.querySelectorAll<HTMLElement>("nav button")];
const panelOf = (tab: HTMLElement) => part(document, `#${tab.getAttribute("aria-controls") ?? ""}`);

let task: HTMLElement | undefined;
let countdown = 0;

for (const tab of tabs) tab.onclick = show.bind(null, panelOf(tab));

export function resetGuide(): void {
  task = undefined;
}

export function guide(alice: Person, bob: Person): void {
  const people = [alice, bob];
  const done = {
    pair: people.every((it) => it.isBonded),
    chat: people.some((it) => it.hasRead),
    agree: hasRecord(),
    forge: hasRefused(),
  };
  for (const [step, isDone] of Object.entries(done))
    part(document, `#step-${step}`).classList.toggle("done", isDone);

  const turn =
    questionTurn(people) ?? (done.pair ? bondedTurn(people, done) : pairingTurn(alice, bob));
  setText(part(document, "#turn"), turn.text);
  for (const tab of tabs) {
    tab.hidden = panelOf(tab).hidden;
    tab.classList.toggle("due", panelOf(tab).contains(turn.task ?? null));
  }
  if (turn.task !== task) follow(turn.task);
  countDown(people);
}

/** Shows the element's screen, where there is room for only one, and puts focus on it. */
export function goTo(element: HTMLElement): void {
  show(element);
  element.focus({ preventScroll: true });
  scrollTo(0, 0);
  (element.closest(".question, #stranger") ?? element).scrollIntoView({ block: "nearest" });
}

function show(element: HTMLElement): void {
  for (const tab of tabs) {
    const isShown = panelOf(tab).contains(element);
    tab.setAttribute("aria-pressed", String(isShown));
    panelOf(tab).classList.toggle("shown", isShown);
  }
}

/** Never takes a visitor from what they are typing, or from the message that says why it is wrong. */
function follow(next: HTMLElement | undefined): void {
  const field = document.activeElement;
  const isAtField = field instanceof HTMLInputElement && field.offsetParent !== null;
  const isWrong = isAtField && field.getAttribute("aria-invalid") === "true";
  if (isAtField && !isWrong && field.type === "text" && field.value !== field.defaultValue) return;
  task = next;
  // Each arrow key picks another root key, and so starts over.
  const isChoosing = field instanceof HTMLSelectElement && next?.matches("[name=offer]");
  if (next && !isWrong && !isChoosing) goTo(next);
}

function questionTurn(people: Person[]): Turn | undefined {
  const asked = people.filter((it) => it.question);
  const first = asked.find((it) => it.question === task) ?? asked[0];
  const next = asked.find((it) => it !== first);
  if (!first) return undefined;
  const text = `${first.name}'s turn: approve or decline.${next ? ` Then ${next.name}'s.` : ""}`;
  return { text, task: first.question };
}

function pairingTurn(alice: Person, bob: Person): Turn {
  if ([alice, bob].some((it) => it.isBonded || it.pairing.isUnderWay))
    return { text: "The relay's turn: the agents wait for each other's packets." };
  for (const [maker, user] of [
    [alice, bob],
    [bob, alice],
  ] as const) {
    const task = maker.pairing.readOut;
    if (task) return { text: `${user.name}'s turn: type the code that ${maker.name} reads.`, task };
  }
  const code = [alice, bob].some((it) => it.pairing.hasOffered) ? "a new code" : "a code";
  return { text: `Alice's turn: make ${code} for Bob.`, task: alice.part("[name=offer]") };
}

function bondedTurn(people: Person[], done: Record<"chat" | "agree" | "forge", boolean>): Turn {
  // Whoever has just answered goes on, so that a narrow screen stays as it is.
  const here = people.find((it) => it.part(".talking").closest(".shown"));
  const field = (here ?? people[0])?.part("[name=send] input");
  const toTalk = task?.matches("[name=send] input") ? task : field;
  if (people.some((it) => it.hasOpenPlan))
    return { text: "The relay's turn: the plan or its answer is on the way." };
  if (done.agree && !done.forge)
    return { text: "The stranger's turn: try to forge the record.", task: forgeButton };
  if (done.agree) return { text: "That was the tour. Try the relay's switches, or start over." };
  const next = done.chat ? "propose a plan, or chat on" : "send a message";
  return { text: `Either person's turn: ${next}.`, task: toTalk };
}

function countDown(people: Person[]): void {
  const retries = people.flatMap(({ name, retryAt }) =>
    retryAt === null ? [] : [`${name}'s agent sends again in ${timeUntil(retryAt)}.`],
  );
  const obstacle = harmfulSwitch();
  const advice = obstacle ? [`Turn off ${obstacle} at the relay to let it through.`] : [];
  const text = retries.length > 0 ? ["Mail was lost.", ...retries, ...advice].join(" ") : "";
  setText(part(document, "#retry"), text);
  clearTimeout(countdown);
  if (text) countdown = window.setTimeout(countDown.bind(null, people), 250);
}

function timeUntil(time: number): string {
  const seconds = Math.max(1, Math.ceil((time - Date.now()) / 1000));
  return seconds < 100 ? `${String(seconds)} s` : `${String(Math.round(seconds / 60))} min`;
}
