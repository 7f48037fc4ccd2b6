// Text enters a page only as text nodes, so nothing that a peer wrote can become markup.

export function find<T extends Element>(root: ParentNode, selector: string, kind: new () => T): T {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

export function part(root: ParentNode, selector: string): HTMLElement {
  return find(root, selector, HTMLElement);
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function fromTemplate(id: string): DocumentFragment {
  return document.importNode(find(document, `#${id}`, HTMLTemplateElement).content, true);
}

/** Leaves the same text alone, or a screen reader would say it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Does `work` unless `holder` is still busy with the last. A disabled button would lose focus. */
export async function whileBusy(holder: HTMLElement, work: () => Promise<void>): Promise<void> {
  if (holder.hasAttribute("aria-busy")) return;
  holder.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    holder.removeAttribute("aria-busy");
  }
}

/** The second click would land on whatever the first one brought up, which may be "Approve". */
export function ignoreDoubleClicks(): void {
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2 || !(event.target as Element).closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, ignore, true);
}

let problems = 0;

/** Says what is wrong in the `.problem` of `holder`, which describes its field, if it has one. */
export function complain(holder: HTMLElement, text: string): void {
  const problem = part(holder, ".problem");
  problem.textContent = text;
  const field = holder.querySelector<HTMLElement>("input, select");
  if (field) {
    field.setAttribute("aria-describedby", (problem.id ||= `problem-${String(++problems)}`));
    field.setAttribute("aria-invalid", String(text !== ""));
    field.oninput = () => {
      complain(holder, "");
    };
  }
  if (text === "") return;
  field?.focus();
  problem.scrollIntoView({ block: "nearest" });
}
