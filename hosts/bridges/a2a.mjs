// An agent and its user, on the official A2A SDK. a2a_agent.py is the same in Python.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

import * as a2a from "@a2a-js/sdk";
import * as client from "@a2a-js/sdk/client";
import * as server from "@a2a-js/sdk/server";
import * as routes from "@a2a-js/sdk/server/express";
import express from "express";

const FILE = Buffer.from(Array.from({ length: 50_000 }, (_, index) => index % 250));
const COPIES = 40;
const INTERFACES = { JSONRPC: "/rpc", "HTTP+JSON": "/rest" };

const message = (role, part) => ({ messageId: randomUUID(), role, parts: [part] });
const copiesOf = (file) => Buffer.concat(Array(COPIES).fill(file));

class Agent {
  #waiting = new Map();

  async execute({ userMessage, taskId, contextId }, bus) {
    const { $case, value } = userMessage.parts[0].content;
    const publish = (kind, type, json) =>
      bus.publish(server.AgentEvent[kind](type.fromJSON({ taskId, contextId, ...json })));
    const enter = (state) =>
      publish("statusUpdate", a2a.TaskStatusUpdateEvent, { status: { state } });
    if ($case === "raw" || value === "hello") {
      const part =
        $case === "raw" ? { raw: copiesOf(value).toString("base64") } : { text: "hello to you" };
      publish("message", a2a.Message, { ...message("ROLE_AGENT", part), taskId: "" });
    } else {
      publish("task", a2a.Task, { id: taskId, status: { state: "TASK_STATE_SUBMITTED" } });
      enter("TASK_STATE_WORKING");
      if (value === "wait") await new Promise((resolve) => this.#waiting.set(taskId, resolve));
      for (const text of value === "wait" ? "" : "123") {
        const artifact = { artifactId: text, parts: [{ text }] };
        publish("artifactUpdate", a2a.TaskArtifactUpdateEvent, { artifact });
      }
      enter(value === "wait" ? "TASK_STATE_CANCELED" : "TASK_STATE_COMPLETED");
    }
    bus.finished();
  }

  async cancelTask(taskId) {
    this.#waiting.get(taskId)();
  }
}

function handlerAt(origin, bindings) {
  const card = a2a.AgentCard.fromJSON({
    name: "Counter",
    description: "Counts to three.",
    version: "1",
    capabilities: { streaming: true },
    supportedInterfaces: bindings.map((protocolBinding) => {
      return { url: origin + INTERFACES[protocolBinding], protocolBinding, protocolVersion: "1.0" };
    }),
  });
  return new server.DefaultRequestHandler(card, new server.InMemoryTaskStore(), new Agent());
}

export function listener(port) {
  const requestHandler = handlerAt(`http://localhost:${port}`, Object.keys(INTERFACES));
  const options = { requestHandler, userBuilder: routes.UserBuilder.noAuthentication };
  return express()
    .use(`/${a2a.AGENT_CARD_PATH}`, routes.agentCardHandler({ agentCardProvider: requestHandler }))
    .use("/rpc", routes.jsonRpcHandler(options))
    .use("/rest", routes.restHandler(options));
}

/** The SDK has routes only for Express, and this for any other server. */
export function fetchHandler() {
  const handler = handlerAt("https://counter.example", ["JSONRPC"]);
  const rpc = new server.JsonRpcTransportHandler(handler);
  return async (request) => {
    if (request.method === "GET")
      return Response.json(a2a.AgentCard.toJSON(await handler.getAgentCard()));
    const requestedVersion = request.headers.get("a2a-version");
    const result = await rpc.handle(
      await request.json(),
      new server.ServerCallContext({ requestedVersion }),
    );
    if (!(Symbol.asyncIterator in result)) return Response.json(result);
    async function* events() {
      for await (const event of result) yield Buffer.from(`data: ${JSON.stringify(event)}\n\n`);
    }
    return new Response(events(), { headers: { "content-type": "text/event-stream" } });
  };
}

/** Reads the card, and does everything over each of its interfaces. */
export async function use(url, fetchImpl) {
  const card = await new client.DefaultAgentCardResolver({ fetchImpl }).resolve(url);
  assert.equal(card.name, "Counter");
  assert.deepEqual(
    card.supportedInterfaces.map((it) => it.url),
    ["rpc", "rest"].map((path) => new URL(path, url).href),
  );
  for (const Transport of [client.JsonRpcTransportFactory, client.RestTransportFactory]) {
    const factory = new client.ClientFactory({ transports: [new Transport({ fetchImpl })] });
    await converse(await factory.createFromAgentCard(card));
  }
}

async function converse(agent) {
  const saying = (part) => a2a.SendMessageRequest.fromJSON({ message: message("ROLE_USER", part) });
  const { TASK_STATE_WORKING, TASK_STATE_COMPLETED, TASK_STATE_CANCELED } = a2a.TaskState;
  const reply = await agent.sendMessage(saying({ text: "hello" }));
  assert.equal(reply.parts[0].content.value, "hello to you");

  const events = [];
  for await (const { payload } of agent.sendMessageStream(saying({ text: "count" })))
    events.push(payload.value);
  assert.deepEqual(
    events.flatMap((it) => it.artifact?.parts[0].content.value ?? []),
    ["1", "2", "3"],
  );
  assert.equal(events.at(-1).status.state, TASK_STATE_COMPLETED);

  // This task never ends by itself, so its events can only come as they are made.
  let [task, state] = [];
  for await (const { payload } of agent.sendMessageStream(saying({ text: "wait" }))) {
    ({ state } = payload.value.status);
    if (state === TASK_STATE_WORKING) task = await agent.cancelTask({ id: payload.value.taskId });
  }
  assert.deepEqual([task.status.state, state], [TASK_STATE_CANCELED, TASK_STATE_CANCELED]);

  const copies = await agent.sendMessage(saying({ raw: FILE.toString("base64") }));
  assert.ok(copies.parts[0].content.value.equals(copiesOf(FILE)));
}
