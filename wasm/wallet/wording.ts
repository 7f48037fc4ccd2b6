// What the page says about a question, beyond the core's own words.

import type { ApproverLink, ApproverQuestion } from "handfast";

import { capitalised } from "../pages/failures.js";
import { explainRefusal } from "./failures.js";

/** A question's `peer` asks for an agreement or a task. Any other merely concerns them. */
export function whoAsks({ asker, text, person }: ApproverQuestion, links: ApproverLink[]): string {
  const who = asker !== "" && text.startsWith("Approve this ") ? asker : "your agent";
  const link = links.length > 1 ? links.find((it) => it.person === person) : undefined;
  return capitalised(`${who} asks${link ? ` you as ${personOf(link, links)}` : ""}`);
}

/** After a recovery, the stolen agent and the new one have the same name. */
export function personOf({ name, person, certificate }: ApproverLink, all: ApproverLink[]): string {
  const isNamesake = (it: ApproverLink) =>
    it.person !== person && it.name.forPerson() === name.forPerson();
  const since = new Date(certificate.number).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `"${name.forPerson()}"${all.some(isNamesake) ? ` (linked ${since})` : ""}`;
}

/** Why it cannot be approved here, if it cannot. */
export function obstacleTo({ expiresAt, needsRoot }: ApproverQuestion): string | undefined {
  if (expiresAt <= Date.now()) return explainRefusal("prompt_expired");
  return needsRoot ? explainRefusal("root_required") : undefined;
}

export function refusalOf({ refusal }: ApproverQuestion): string | undefined {
  return refusal ? explainRefusal(refusal) : undefined;
}
