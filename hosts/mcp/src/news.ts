// The events that the model has not had. They stay in the store until it has.

import { type Artifact, digest, type Event, type Notice } from "handfast";

import type { Host } from "./host.js";
import { type Pages, sizeOf } from "./pages.js";

export const ARTIFACTS = "artifacts";

const ROUTINE = new Set<Event["type"]>([
  "approval_needed",
  "bond_confirmed",
  "delivered",
  "mailbox_changed",
  "reached",
]);

export class News {
  readonly #host: Host;
  readonly #pages: Pages;
  /** Taken from the driver, and not yet given to the model. */
  readonly #unseen: Notice[] = [];

  constructor(host: Host, pages: Pages) {
    [this.#host, this.#pages] = [host, pages];
  }

  hasAny(): boolean {
    return this.#next() !== undefined;
  }

  /** As many as fit in `room`, which then count as handled. */
  async take(room: number): Promise<object[]> {
    const [events, ids] = [[] as object[], [] as number[]];
    for (let left = room, notice; (notice = this.#next());) {
      const event = await this.#pages.fit(await this.#briefly(notice.event), room);
      left -= sizeOf(event);
      if (left < 0 && events.length > 0) break;
      ids.push(notice.id);
      events.push(event);
      this.#unseen.shift();
    }
    await this.#host.run((_, driver) => {
      for (const id of ids) driver.markHandled(id);
    });
    return events;
  }

  /** An artifact from an older peer is known only by its event, which is kept for `save_file`. */
  async artifact(peer: string, id: string): Promise<Artifact | undefined> {
    const bytes = await this.#host.session.home.read(artifactName(peer, id));
    if (!bytes) return undefined;
    const kept = JSON.parse(Buffer.from(bytes).toString()) as Artifact & { ticket: number[] };
    return { ...kept, ticket: Uint8Array.from(kept.ticket) };
  }

  #next(): Notice | undefined {
    const { loop } = this.#host.session;
    while (this.#unseen.length === 0) {
      const notice = loop.read((_, driver) => driver.nextNotice());
      if (!notice) break;
      if (!ROUTINE.has(notice.event.type)) this.#unseen.push(notice);
      else {
        loop.tell((driver) => {
          driver.markHandled(notice.id);
        });
      }
    }
    return this.#unseen[0];
  }

  /** The status says the rest, and a model needs no key, grant or contract. */
  async #briefly(event: Event): Promise<object> {
    const { type } = event;
    switch (type) {
      case "negotiation_changed":
      case "task_changed":
      case "grant_changed":
        return { type, id: event.status.id, state: event.status.state };
      case "agreement_changed":
        return { type, context: event.status.context };
      case "silent":
        return { ...event, since: new Date(event.since), note: "Tell your person." };
      case "commitment_conflict":
        return { ...event, note: "Someone else may have this contact's key. Tell your person." };
      case "replaced":
        return { ...event, note: "Another host now acts for your person. Tell them, and stop." };
      case "file": {
        const { peer, id, name, size } = event.file;
        return { type, peer, id, name, size };
      }
      case "artifact": {
        const { peer, id, artifact } = event;
        const kept = JSON.stringify({ ...artifact, ticket: [...artifact.ticket] });
        await this.#host.session.home.keep(artifactName(peer, id), Buffer.from(kept));
        return { type: "file", peer, id, size: artifact.size };
      }
      default:
        return event;
    }
  }
}

function artifactName(peer: string, id: string): string {
  return `${ARTIFACTS}/${digest(Buffer.from(peer + id))}`;
}
