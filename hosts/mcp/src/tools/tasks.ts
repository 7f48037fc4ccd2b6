import { basename } from "node:path";

import type { TaskArtifactInput, TaskStatus } from "handfast";
import { sendFile } from "handfast/host";
import * as z from "zod";

import { json } from "../arguments.js";
import { saveRecord } from "../home.js";
import { wrongCall } from "../host.js";
import { EFFECTS, peer, type Toolbox } from "../toolbox.js";
import { path } from "./files.js";

const capability = z.string().describe("The name of a kind of work, such as code.review");
const task = {
  id: z.string().describe("The task's id"),
  requester: z.string().optional().describe("Who asked for it, if it was not you"),
};

export function addTaskTools(tools: Toolbox): void {
  const { host, requests } = tools.place;
  const { session } = host;

  tools.add(
    "delegate",
    {
      title: "Delegate a task",
      description:
        "Ask a contact's agent to do one piece of work of a kind that it offers. People approve " +
        "it first. Wait until it has finished, and then call task_result.",
      effect: EFFECTS.sends,
      input: {
        peer,
        capability,
        input: json.default("{}").describe("What to work on, as an object or as JSON text"),
        hours: z.number().positive().max(720).default(24).describe("When it must have ended"),
      },
    },
    async ({ peer, capability, input, hours }, { mcpReq }) => {
      const text = requests.jsonText(mcpReq.id, input);
      const deadline = Date.now() + Math.round(hours * 3_600_000);
      return {
        id: await host.run((agent) => agent.delegate(peer, capability, text, { deadline })),
      };
    },
  );

  tools.add(
    "task_result",
    {
      title: "Get a task's result",
      description:
        "Give the value and the files of a task that you delegated, and save its signed receipt. " +
        "It says why if the task failed.",
      effect: EFFECTS.saves,
      input: { id: task.id },
    },
    async ({ id }) => {
      const output = await host.run((agent) => agent.taskOutput(session.root, id));
      if (!output) throw wrongCall("the task has not ended; call wait");
      const { value, contract, receipt } = output;
      const sent = await host.run((agent) => agent.files());
      // One that is not there was never sent, or has expired.
      const files = output.files.map(({ path: name, size, hash }) => {
        const file = sent.find(
          (it) => !it.outgoing && it.hash === hash && it.name.asString() === name.asString(),
        );
        return { name, size, peer: file?.peer, id: file?.id };
      });
      const proof = saveRecord(session.home.name, JSON.stringify({ contract, receipt }));
      return { value, files, receipt: proof };
    },
  );

  tools.add(
    "offer_tasks",
    {
      title: "Offer to do tasks",
      description:
        "Let contacts ask you for a kind of work. Your person approves who may, and each task. " +
        "One that is running shows its input in the status: do it, and call finish_task.",
      effect: { ...EFFECTS.sends, idempotentHint: true },
      input: { capability, stop: z.boolean().default(false).describe("Take the offer back") },
    },
    async ({ capability, stop }) => {
      await host.run((agent) => {
        if (stop) agent.withdrawTaskOffer(capability);
        else agent.offerTasks({ capability });
      });
      return {};
    },
  );

  tools.add(
    "finish_task",
    {
      title: "Finish a task",
      description: "End a task that you are doing for a contact, and send its result.",
      effect: EFFECTS.sends,
      input: {
        id: task.id,
        requester: peer,
        value: json.optional().describe("The answer, as an object or as JSON text"),
        files: z.array(path).max(64).default([]),
        failed: z.boolean().default(false).describe("Whether the work could not be done"),
      },
    },
    async ({ id, requester, value, files, failed }, { mcpReq }) => {
      const text = value && requests.jsonText(mcpReq.id, value);
      const sources = files.map((file) => [basename(file), tools.folder().toSend(file)] as const);
      const { state, worker } = await host.run((agent) => agent.task(requester, id));
      if (state !== "running" || worker !== session.root) {
        throw wrongCall(`you are not doing this task, which is ${state}`);
      }
      const artifacts: TaskArtifactInput[] = [];
      for (const [name, source] of sources) {
        const options = { name, attachment: true, signal: mcpReq.signal };
        const { hash, size } = await sendFile(session, requester, source, options);
        artifacts.push({ path: name, hash, size });
      }
      const outcome = failed ? "failed" : "succeeded";
      await host.run((agent) => {
        agent.completeTask(requester, id, { outcome, value: text, artifacts });
      });
      return {};
    },
  );

  tools.add(
    "cancel_task",
    {
      title: "Cancel a task",
      description: "Call off a task from either side, or confirm that you have stopped one.",
      effect: EFFECTS.mayEnd,
      input: task,
    },
    async ({ id, requester = session.root }) => {
      await host.run((agent) => {
        const isStopping = (it: TaskStatus) =>
          (it.state === "stopping" || it.fault === "outcome_unknown") && it.worker === session.root;
        if (!isStopping(agent.task(requester, id))) agent.cancelTask(requester, id);
        if (isStopping(agent.task(requester, id))) {
          agent.completeTask(requester, id, { outcome: "cancelled" });
        }
      });
      return {};
    },
  );
}
