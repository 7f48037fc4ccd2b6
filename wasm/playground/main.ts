import { ignoreDoubleClicks, part } from "../pages/dom.js";
import { guide, resetGuide } from "./guide.js";
import { makeIdentity } from "./keepers.js";
import { Person, type Stage } from "./person.js";
import { resetRelay } from "./relay.js";
import { hideRecord } from "./stranger.js";

const stage: Stage = {
  other: (person) => (person === alice ? bob : alice),
  onChange() {
    for (const person of [alice, bob]) person.refresh();
    guide(alice, bob);
  },
  restart() {
    resetRelay();
    hideRecord();
    resetGuide();
    for (const person of [alice, bob]) person.restart();
    stage.onChange();
  },
};

const alice: Person = new Person("Alice", await makeIdentity("Alice", "memory"), stage);
const bob: Person = new Person("Bob", await makeIdentity("Bob", "memory"), stage);

export function start(): void {
  part(document, "#start-over").onclick = () => {
    for (const person of [alice, bob]) void person.keepRoot("memory");
  };
  part(document, "#stranger").addEventListener("refusal", stage.onChange);
  document.querySelectorAll(".log").forEach(keepAtEnd);
  ignoreDoubleClicks();
  stage.restart();
}

/** A log also changes size, when a question comes or its screen is shown. */
function keepAtEnd(log: Element): void {
  const scroll = () => (log.scrollTop = log.scrollHeight);
  new ResizeObserver(scroll).observe(log);
  new MutationObserver(scroll).observe(log, { childList: true });
}
