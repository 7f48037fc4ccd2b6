// The client's session, as every command of this program uses it.

import { existsSync } from "node:fs";
import { join } from "node:path";

import { type Agent, type Driver, HandfastError, type Prompt } from "handfast";
import type { Warning } from "handfast/client";
import { openSession, type Session } from "handfast/host";

import { Inputs } from "./inputs.js";

export class Host {
  /** What last went wrong in the background, until someone has been told. */
  trouble: Warning | undefined;
  readonly inputs: Inputs;
  readonly #prompts = new Map<string, Prompt>();

  private constructor(readonly session: Session) {
    this.inputs = new Inputs(session);
  }

  /** Several commands may work on one home at once, so each leaves all events in the store. */
  static async open(home: string): Promise<Host> {
    if (!existsSync(join(home, "store.key"))) {
      throw new Error(`${home} holds no identity; run handfast-mcp init`);
    }
    const onTrouble = (warning: Warning) => {
      host.trouble = warning;
      host.session.loop.wake();
    };
    const sharing = { sharedStore: true, keepEvents: true, takesPrompts: true };
    const host: Host = new Host(await openSession({ home, onTrouble, ...sharing }));
    // A home that 0.1.0 made has no part in tasks until then.
    await host.run((agent) => {
      agent.addProfile("task/1");
    });
    return host;
  }

  /** Makes a call on the agent as the store has it now, and commits it. */
  run<T>(call: (agent: Agent, driver: Driver) => T): Promise<T> {
    return this.session.loop.call(call);
  }

  /** Reads the mailbox, if the relay answers. Its trouble is reported in any case. */
  async catchUp(): Promise<void> {
    await this.session.loop.until((_, driver) => driver.hasCaughtUp()).catch(() => undefined);
  }

  /** A fresh prompt for a waiting item. */
  async prompt(item: string): Promise<Prompt> {
    await this.run((agent, driver) => {
      agent.reissuePrompt(item);
      driver.askAgain(item);
    });
    const next = () => this.session.loop.read((_, driver) => driver.nextPrompt());
    for (let prompt; (prompt = next());) this.#prompts.set(prompt.item, prompt);
    const prompt = this.#prompts.get(item);
    if (!prompt) throw new Error("the question no longer waits");
    return prompt;
  }

  /** For an item that the person has approved. Another process may have replaced its code since. */
  async approveByCode(item: string): Promise<void> {
    const { code } = await this.prompt(item);
    await this.run((agent) => {
      agent.approve(item, { type: "code", code: code ?? "" });
    });
  }

  async close(): Promise<void> {
    await this.session.close();
    await this.inputs.kept();
  }
}

/** What a model may be told of an error. Any other's text could quote a peer, or a path. */
export function describe(error: unknown): string {
  if (error instanceof HandfastError) return error.message;
  const { code, name } = error as NodeJS.ErrnoException;
  return `it failed (${code ?? name})`;
}

export function wrongCall(reason: string): HandfastError {
  return new HandfastError("invalid_argument", `invalid_argument: ${reason}`, { reason });
}
