// Text enters the page only as text nodes, so nothing that a peer wrote can become markup.

import { HandfastError } from "handfast";

export function find<T extends Element>(root: ParentNode, selector: string, kind: new () => T): T {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function fromTemplate(id: string): DocumentFragment {
  return document.importNode(find(document, `#${id}`, HTMLTemplateElement).content, true);
}

/** Adds a line to a log, and scrolls to it. */
export function append(log: HTMLElement, line: HTMLElement): void {
  log.append(line);
  log.scrollTop = log.scrollHeight;
}

export function completeStep(step: "pair" | "chat" | "agree" | "forge"): void {
  find(document, `#step-${step}`, HTMLElement).classList.add("done");
}

/** What to show for a refusal by the library or the browser. Anything else is a bug. */
export function explain(error: unknown): string {
  if (error instanceof HandfastError || error instanceof DOMException) return error.message;
  throw error;
}
