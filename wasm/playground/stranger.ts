// A third party, who has no agent and takes nobody's word.

import { HandfastError, type RootId, verifyConsent } from "handfast";

import { find, part } from "../pages/dom.js";

const panel = part(document, "#stranger");
const editor = find(panel, "textarea", HTMLTextAreaElement);
const verdict = part(panel, ".verdict");
export const forgeButton = part(panel, "[name=forge]");

let wasRefused = false;

export const hasRecord = (): boolean => !panel.hidden;
export const hasRefused = (): boolean => wasRefused;

export function hideRecord(): void {
  panel.hidden = true;
  wasRefused = false;
}

export function showRecord(record: string, context: string, names: Map<RootId, string>): void {
  const check = () => {
    try {
      const { approvers } = verifyConsent(editor.value, { context, roots: [...names.keys()] });
      const people = approvers.map(({ root, signedBy }) => {
        const how = signedBy === "root" ? "signed with the root" : "asserted by the host";
        return `${names.get(root) ?? root} (${how})`;
      });
      verdict.textContent = `Verified. Approved by ${people.sort().join(" and ")}.`;
      verdict.classList.remove("refused");
    } catch (error) {
      if (!(error instanceof HandfastError)) throw error;
      verdict.textContent = `Refused. ${error.message}`;
      verdict.classList.add("refused");
      wasRefused = true;
      panel.dispatchEvent(new Event("refusal"));
    }
  };
  const edit = (change: (content: { plan: string }) => void) => {
    const { content, ...rest } = JSON.parse(record) as { content: { plan: string } };
    change(content);
    editor.value = JSON.stringify({ content, ...rest }, null, 2);
    editor.scrollTo(0, 0);
    check();
  };
  const undo = () => {
    edit(() => undefined);
  };

  editor.oninput = check;
  part(panel, "[name=undo]").onclick = undo;
  forgeButton.onclick = () => {
    edit((content) => (content.plan += ", and Bob also buys the wine"));
  };
  undo();
  panel.hidden = wasRefused = false;
}
