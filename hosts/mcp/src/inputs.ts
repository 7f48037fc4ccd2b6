// The inputs of the tasks that run here. The agent gives each once, to whichever command is running,
// and a model outlasts many servers. So they are kept in the home.

import { digest, type TaskName, Untrusted } from "handfast";
import type { Session } from "handfast/host";

export const INPUTS = "inputs";

export class Inputs {
  readonly #session: Session;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    this.#session = session;
    const keeping = session.loop.until((agent, driver) => {
      const running = agent.tasks().filter(({ state }) => state === "running");
      for (const capability of running.flatMap((task) => task.capabilities)) {
        for (let work; (work = driver.nextWork(capability));) {
          const name = nameOf({ requester: work.requester, id: work.terms.id });
          const write = session.home.keep(name, new Uint8Array(work.input.bytes));
          session.inBackground("a task's input was lost", write);
          this.#writes = Promise.allSettled([this.#writes, write]).then(() => undefined);
        }
      }
    });
    // It ends with the loop, whose failure the command reports.
    keeping.catch(() => undefined);
  }

  kept(): Promise<unknown> {
    return this.#writes;
  }

  async of(task: TaskName): Promise<Untrusted | undefined> {
    await this.#writes;
    const bytes = await this.#session.home.read(nameOf(task));
    return bytes && new Untrusted(bytes);
  }
}

function nameOf({ requester, id }: TaskName): string {
  return `${INPUTS}/${digest(Buffer.from(requester + id))}`;
}
