// Tasks as their requester sees them. work.ts has the worker's side.

import type {
  Agent,
  RootId,
  TaskId,
  TaskOptions,
  TaskOutput,
  TaskState,
  TaskStatus,
  Untrusted,
} from "handfast";

import { offeredFile, type ReceivedFile } from "./files.js";
import { type UntrustedJson, untrustedJson } from "./json.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";

export type DelegateOptions = TaskOptions & Cancellable;

/** A task that this agent requested, or was asked to do. */
export class Task {
  readonly #session: Session;
  readonly #remembered;
  readonly worker: RootId;
  readonly capabilities: Untrusted[];

  constructor(
    session: Session,
    readonly requester: RootId,
    readonly id: TaskId,
  ) {
    this.#session = session;
    const status = session.loop.read((agent) => agent.task(requester, id));
    ({ worker: this.worker, capabilities: this.capabilities } = status);
    this.#remembered = session.loop.remember(status.context, {
      state: (agent: Agent) => agent.task(requester, id).state,
      files: (agent: Agent) => (requester === session.root ? agent.taskFiles(id) : []),
    });
  }

  get state(): TaskState {
    return this.#session.loop.read((agent) => this.#remembered.read("state", agent));
  }

  /** Waits for its end, and throws unless it succeeded. */
  async wait(options?: Cancellable): Promise<TaskResult> {
    const [session, { requester, id }] = [this.#session, this];
    const output = await session.loop.until((agent) => agent.taskOutput(requester, id), options);
    return new TaskResult(output, () => {
      const files = session.loop.read((agent) => this.#remembered.read("files", agent));
      return files.map((status) => offeredFile(session, status));
    });
  }

  cancel(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.cancelTask(this.requester, this.id);
    });
  }
}

export class TaskResult {
  readonly #output: TaskOutput;
  readonly #files: () => ReceivedFile[];
  /** The worker's answer, to show or to give a model. */
  readonly output: UntrustedJson | null;

  constructor(output: TaskOutput, files: () => ReceivedFile[]) {
    [this.#output, this.#files] = [output, files];
    this.output = output.value && untrustedJson(output.value);
  }

  /** The worker's answer, parsed. Its strings are not safe to show. */
  get value(): unknown {
    return this.output?.value ?? null;
  }

  /** The files that the receipt lists. Throws once they have expired. */
  get files(): ReceivedFile[] {
    return this.#files();
  }

  get contract(): string {
    return this.#output.contract;
  }

  /** The worker's signed receipt, which binds the value and the files. */
  get receipt(): string {
    return this.#output.receipt;
  }
}

/** A finished task that has left memory. */
export interface ArchivedTask {
  /** How it ended, with its contract and receipt. */
  status: TaskStatus;
  /** The worker's answer, to show or to give a model. */
  output: UntrustedJson | null;
}

/** Every key of the archive starts with this. */
const ARCHIVE = "log/.archive/";
const PAGE = 256;

export async function* archivedTasks({ loop }: Session): AsyncGenerator<ArchivedTask, void> {
  for (let after = ARCHIVE; ;) {
    const page = (await loop.logPage(after, PAGE)).filter(({ key }) => key.startsWith(ARCHIVE));
    const last = page.at(-1);
    if (!last) return;
    after = last.key;
    yield* await loop.call((agent) => {
      const tasks = agent.openArchive(page).tasks.map((status) => {
        const value = agent.taskValue(status.requester, status.id);
        return { status, output: value && untrustedJson(value) };
      });
      agent.openArchive([]);
      return tasks;
    });
  }
}
