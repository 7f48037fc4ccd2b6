// Lays out the text of a question. Every line is shown, in its order.

import { make } from "./dom.js";

/** The core puts a peer's line breaks in escapes, so only the core starts a line. */
const BLOCKS: [RegExp, (text: string) => HTMLElement][] = [
  [/^[{[]\n(?: .*\n)*[}\]]$/my, (json) => make("pre", "", json)],
  [/^ {2}.*(?:\n {2}.*)*/my, facts],
  [/^- .*/my, (line) => make("del", "", line)],
  [/^\+ .*/my, (line) => make("ins", "", line)],
  [/^.+/my, (line) => make("p", "", line)],
];

/** Long values that people compare, and do not read. */
const REFERENCES = new Set(["identity", "fingerprint", "reference"]);

export function layOut(text: string): HTMLElement[] {
  const blocks = [];
  for (let at = 0; at < text.length; at++) {
    for (const [pattern, show] of BLOCKS) {
      pattern.lastIndex = at;
      const [block] = pattern.exec(text) ?? [];
      if (block === undefined) continue;
      blocks.push(show(block));
      at += block.length;
      break;
    }
  }
  return blocks;
}

/** The first line is what is asked. */
export function splitQuestion(text: string): [asked: string, details: string] {
  const [asked = ""] = text.split("\n", 1);
  return [asked, text.slice(asked.length + 1)];
}

function facts(lines: string): HTMLElement {
  const rows = lines.split("\n").map((line) => {
    const [, label, value = ""] = /^ {2}([a-z][a-z ,]*): (.*)/.exec(line) ?? [];
    if (label === undefined) return make("li", "", line.trim());
    const kind = REFERENCES.has(label) ? "value reference" : "value";
    return make("li", "fact", make("span", "label", `${label}: `), make("span", kind, value));
  });
  return make("ul", "facts", ...rows);
}
