// A server and its user, on the official MCP SDK. The server has the tools, resources and prompts
// that MCP's conformance suite asks for by name.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { InMemoryEventStore } from "@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";

const data = btoa("some bytes");
const text = (text) => ({ type: "text", text });
const image = { type: "image", data, mimeType: "image/png" };
const resource = (uri) => ({
  type: "resource",
  resource: { uri, mimeType: "text/plain", text: "Embedded" },
});

async function notifyThrice({ sendNotification }, method, paramsAt) {
  for (const step of [0, 50, 100])
    await sleep(step / 2, await sendNotification({ method, params: paramsAt(step) }));
  return [text("Done")];
}

async function elicit({ sendRequest }, properties) {
  const params = { message: "Who are you?", requestedSchema: { type: "object", properties } };
  const answer = await sendRequest(
    { method: "elicitation/create", params },
    mcp.ElicitResultSchema,
  );
  return [text(JSON.stringify(answer))];
}

const choices = { type: "string", enum: ["option1", "option2", "option3"] };
const titled = [1, 2, 3].map((it) => ({ const: `value${it}`, title: `Value ${it}` }));

const TOOLS = {
  test_simple_text: () => [text("Simple")],
  test_image_content: () => [image],
  test_audio_content: () => [{ type: "audio", data, mimeType: "audio/wav" }],
  test_embedded_resource: () => [resource("test://embedded")],
  test_multiple_content_types: () => [text("Mixed"), image, resource("test://mixed")],
  test_error_handling: () => [text("It failed")],
  json_schema_2020_12_tool: () => [],
  test_tool_with_logging: (call) =>
    notifyThrice(call, "notifications/message", (data) => ({ level: "info", data })),
  test_tool_with_progress: (call) =>
    notifyThrice(call, "notifications/progress", (progress) => ({
      progressToken: call._meta.progressToken,
      progress,
      total: 100,
    })),
  async test_sampling({ sendRequest }) {
    const params = { messages: [{ role: "user", content: text("Hello") }], maxTokens: 100 };
    return [
      (
        await sendRequest(
          { method: "sampling/createMessage", params },
          mcp.CreateMessageResultSchema,
        )
      ).content,
    ];
  },
  test_elicitation: (call) =>
    elicit(call, { username: { type: "string" }, email: { type: "string" } }),
  test_elicitation_sep1034_defaults: (call) =>
    elicit(call, {
      name: { type: "string", default: "John Doe" },
      age: { type: "integer", default: 30 },
      score: { type: "number", default: 95.5 },
      status: { type: "string", enum: ["active", "inactive", "pending"], default: "active" },
      verified: { type: "boolean", default: true },
    }),
  test_elicitation_sep1330_enums: (call) =>
    elicit(call, {
      untitledSingle: choices,
      titledSingle: { type: "string", oneOf: titled },
      legacyEnum: {
        type: "string",
        enum: ["opt1", "opt2", "opt3"],
        enumNames: ["One", "Two", "Three"],
      },
      untitledMulti: { type: "array", items: choices },
      titledMulti: { type: "array", items: { anyOf: titled } },
    }),
  async test_reconnection({ closeSSEStream }) {
    closeSSEStream?.();
    return sleep(100, [text("Reconnected")]);
  },
};

const SCHEMA = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  $defs: { address: { type: "object" } },
  properties: { address: { $ref: "#/$defs/address" } },
  additionalProperties: false,
};

const PROMPTS = {
  test_simple_prompt: () => [text("Simple")],
  test_prompt_with_arguments: (given) => [text(JSON.stringify(given))],
  test_prompt_with_embedded_resource: ({ resourceUri }) => [resource(resourceUri)],
  test_prompt_with_image: () => [image],
};

function newServer() {
  const capabilities = {
    tools: {},
    prompts: {},
    resources: { subscribe: true },
    logging: {},
    completions: {},
  };
  const server = new Server({ name: "everything", version: "1" }, { capabilities });
  const listed = (all, more) =>
    Object.keys(all).map((name) => ({ name, description: name, ...more }));
  const handlers = {
    ListTools: () => ({ tools: listed(TOOLS, { inputSchema: SCHEMA }) }),
    CallTool: async ({ name }, call) => ({
      content: await TOOLS[name](call),
      isError: name === "test_error_handling",
    }),
    ListPrompts: () => ({ prompts: listed(PROMPTS) }),
    GetPrompt: (params) => ({
      messages: PROMPTS[params.name](params.arguments).map((content) => ({
        role: "user",
        content,
      })),
    }),
    ListResources: () => ({ resources: listed({ text }, { uri: "test://static-text" }) }),
    ReadResource: ({ uri }) => ({
      contents: [
        {
          uri,
          mimeType: "text/plain",
          ...(uri.endsWith("binary") ? { blob: data } : { text: uri }),
        },
      ],
    }),
    Subscribe: () => ({}),
    Unsubscribe: () => ({}),
    Complete: () => ({ completion: { values: [] } }),
  };
  for (const [name, handler] of Object.entries(handlers)) {
    server.setRequestHandler(mcp[`${name}RequestSchema`], ({ params }, call) =>
      handler(params, call),
    );
  }
  return server;
}

/** Gives the transport of the session with this id, or a new one. */
function sessions(Transport) {
  const open = new Map();
  return async (id) => {
    if (open.has(id)) return open.get(id);
    const transport = new Transport({
      sessionIdGenerator: randomUUID,
      eventStore: new InMemoryEventStore(),
      retryInterval: 200,
      onsessioninitialized: (id) => open.set(id, transport),
    });
    await newServer().connect(transport);
    return transport;
  };
}

export function listener() {
  const session = sessions(StreamableHTTPServerTransport);
  return createMcpExpressApp().all("/mcp", async (request, response) => {
    await (
      await session(request.headers["mcp-session-id"])
    ).handleRequest(request, response, request.body);
  });
}

export function fetchHandler() {
  const session = sessions(WebStandardStreamableHTTPServerTransport);
  return async (request) =>
    (await session(request.headers.get("mcp-session-id"))).handleRequest(request);
}

export async function use(url, fetch) {
  const client = new Client({ name: "user", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch }));
  assert.ok((await client.listTools()).tools.some(({ name }) => name === "test_simple_text"));
  const steps = [];
  const onprogress = ({ progress }) => steps.push(progress);
  const { content } = await client.callTool({ name: "test_tool_with_progress" }, undefined, {
    onprogress,
  });
  assert.deepEqual([steps, content[0].text], [[0, 50, 100], "Done"]);
  await client.close();
}
