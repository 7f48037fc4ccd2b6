// A third party, who has no agent and takes nobody's word.

import { type RootId, verifyConsent } from "handfast";

import { completeStep, explain, find } from "./dom.js";

const panel = find(document, "#stranger", HTMLElement);
const editor = find(panel, "textarea", HTMLTextAreaElement);
const verdict = find(panel, ".verdict", HTMLElement);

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
      verdict.textContent = `Refused. ${explain(error)}`;
      verdict.classList.add("refused");
      completeStep("forge");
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
  find(panel, "[name=undo]", HTMLButtonElement).onclick = undo;
  find(panel, "[name=forge]", HTMLButtonElement).onclick = () => {
    edit((content) => (content.plan += ", and Bob also buys the wine"));
  };
  undo();
  panel.hidden = false;
}
