// Saving all that a third party needs.

import type { Awaitable } from "../stores/store.js";
import type { Approver } from "./approver.js";
import type { Session } from "./session.js";

/** Keeps one file of an export. */
export type SaveFile = (name: string, text: string) => Awaitable<unknown>;

const PAGE = 256;

/** Says whether the person confirmed what the agent signed. */
export async function exportEvidence(
  { loop, person, platform }: Session,
  target: string | SaveFile,
  approver?: Approver,
): Promise<boolean> {
  const save = typeof target === "string" ? await platform.newFolder(target) : target;
  const checkpoint = await loop.call((agent) => agent.auditCheckpoint());
  const isConfirmed = await person.tryToConfirm(approver);
  const joined = new Map<string, string>();
  let page: Awaited<ReturnType<typeof loop.logPage>> = [];
  do {
    const files = await loop.call((agent) => agent.exportEvidence(checkpoint, page));
    for (const { name, text, appends } of files) {
      if (appends) joined.set(name, (joined.get(name) ?? "") + text);
      else await save(name, text);
    }
    page = await loop.logPage(page.at(-1)?.key ?? "", PAGE);
  } while (page.length > 0);
  for (const [name, text] of joined) await save(name, text);
  return isConfirmed;
}
