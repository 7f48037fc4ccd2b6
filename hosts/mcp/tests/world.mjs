// A relay, people at terminals and MCP clients, all real, in a temporary folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { connect } from "handfast/client";
import { alwaysApproves } from "handfast/testing";

export const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));
const IN_TERMINAL =
  "import os,pty,sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

export const PASSPHRASE = "correct horse battery";

export const program = (name) => join(process.env.HANDFAST_BIN, name);

export class World {
  #ends = [];

  /** @param {import("node:test").TestContext} t */
  constructor(t) {
    this.folder = fs.mkdtempSync(join(tmpdir(), "handfast-"));
    t.after(async () => {
      for (const end of this.#ends.reverse()) await end();
      fs.rmSync(this.folder, { recursive: true });
    });
  }

  /** Starts a relay on a free port, and gives its URL. */
  async relay(name = "relay") {
    const args = ["--listen", "127.0.0.1:0", "--database", join(this.folder, `${name}.db`)];
    const [url] = await this.start(program("handfast-relay"), args).expect(
      /https?:\/\/127[\d.:]+(?=\s)/,
    );
    return url;
  }

  /** Every byte of every relay's database, with its journal. */
  relayBytes() {
    const names = fs.readdirSync(this.folder).filter((name) => /^relay.*\.db/.test(name));
    return Buffer.concat(names.map((name) => fs.readFileSync(join(this.folder, name))));
  }

  /** Makes a `--dev` identity, and gives the server's entry in the configuration that `init` prints. */
  init(name, relay, ...options) {
    const args = [MAIN, "init", "--home", this.home(name), "--name", name, "--relay", relay];
    const printed = execFileSync(process.execPath, [...args, "--dev", ...options], {
      stdio: "pipe",
    });
    return JSON.parse(printed).mcpServers.handfast;
  }

  home(name) {
    return join(this.folder, `${name}'s home`);
  }

  /** A program on the client, which approves everything. */
  async program(name, relay) {
    const me = await connect({ home: this.home(name), name, relay, approver: alwaysApproves() });
    this.#ends.push(() => me.close());
    return me;
  }

  async connect(server, options) {
    const model = new Model(options);
    this.#ends.push(() => model.client.close());
    await model.connect(server);
    return model;
  }

  start(command, args, options) {
    const screen = new Screen(spawn(command, args, options));
    this.#ends.push(() => screen.end());
    return screen;
  }

  inTerminal(command, args, options) {
    return this.start("python3", ["-c", IN_TERMINAL, command, ...args], options);
  }

  /** A command of `handfast-mcp`, typed by the person. */
  command(name, ...args) {
    const line = [MAIN, ...args, "--home", this.home(name)];
    return this.inTerminal(process.execPath, line, { cwd: this.folder });
  }
}

/** What a program has printed, and its keyboard. */
class Screen {
  text = "";
  #read = 0;
  #child;
  #hasEnded = false;

  constructor(child) {
    this.#child = child;
    this.status = once(child, "close").then(([status]) => {
      this.#hasEnded = true;
      return status;
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream
        .setEncoding("utf8")
        .on("data", (text) => (this.text += stripVTControlCharacters(text)));
    }
  }

  async expect(pattern) {
    for (let tries = 0; ; tries++, await sleep(50)) {
      const match = pattern.exec(this.text.slice(this.#read));
      this.#read += match ? match.index + match[0].length : 0;
      if (match) return match;
      assert.ok(!this.#hasEnded && tries < 1200, `${pattern} is not in:\n${this.text}`);
    }
  }

  async answer(pattern, line) {
    await this.expect(pattern);
    this.#child.stdin.write(`${line}\n`);
  }

  async choosePassphrase(passphrase = PASSPHRASE) {
    await this.answer(/your root: /, passphrase);
    await this.answer(/Again: /, passphrase);
  }

  /** Gives the numbered lines of the recovery phrase that it shows. */
  async writeDownPhrase() {
    const [, phrase] = await this.expect(/only this once\.(.*?)With it/s);
    await this.answer(/Press Enter once you have/, "");
    return phrase;
  }

  async succeed() {
    assert.equal(await this.status, 0, this.text);
    return this.text;
  }

  async end() {
    this.#child.kill();
    await this.status;
  }
}

/** An MCP client, used as a model would use it. */
class Model {
  /** Everything that the server has sent or logged, forms included. */
  transcript = [];
  events = [];
  troubles = [];
  /** The text of each form that the person was shown. */
  forms = [];

  /** `person` answers forms, and with none the client cannot show any. */
  constructor({ person, modern = false } = {}) {
    const capabilities = person ? { elicitation: { form: {} } } : {};
    const versionNegotiation = { mode: modern ? { pin: "2026-07-28" } : "legacy" };
    this.client = new Client({ name: "test", version: "1" }, { capabilities, versionNegotiation });
    if (!person) return;
    this.client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => {
      this.forms.push(params.message);
      return person(params.message, mcpReq.signal);
    });
  }

  async connect(server) {
    const transport = new StdioClientTransport({ ...server, stderr: "pipe" });
    transport.stderr.on("data", (text) => this.transcript.push(String(text)));
    await this.client.connect(transport);
    const { onmessage } = transport;
    transport.onmessage = (message, ...rest) => {
      this.transcript.push(JSON.stringify(message));
      onmessage(message, ...rest);
    };
  }

  /** The result, whether or not the call is refused. */
  async try(name, input = {}, extra = {}) {
    const { content, isError } = await this.client.callTool({ name, arguments: input, ...extra });
    const result = JSON.parse(content[0].text);
    assert.match(result.status.you, /^did:key:/);
    assert.equal(isError, "error" in result);
    assert.ok(content[0].text.length < 20_000);
    this.events.push(...result.events);
    if (result.relayTrouble) this.troubles.push(result.relayTrouble);
    return result;
  }

  async call(name, input) {
    const result = await this.try(name, input);
    assert.equal(result.error, undefined);
    return result;
  }

  /** Waits until `find` finds something in the status, and gives that. */
  async until(find) {
    for (let seconds = 0, tries = 0; ; seconds = 2, tries++) {
      const result = await this.call("wait", { seconds });
      const found = find(result.status);
      if (found) return found;
      assert.ok(tries < 20, `${find} never held of ${JSON.stringify(result)}`);
    }
  }

  event(type) {
    return this.until(() => this.events.find((event) => event.type === type));
  }
}
