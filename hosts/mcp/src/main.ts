#!/usr/bin/env node

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { Folder } from "./folder.js";
import { createHome, renewLeaf } from "./home.js";
import { Host } from "./host.js";
import { confirm, review } from "./review.js";
import { offerProtection, protect } from "./root.js";
import { serve } from "./server.js";

const USAGE = `Usage: handfast-mcp COMMAND [--home FOLDER]

  init --name NAME --relay URL [--forms]       make an identity, under a passphrase
       ... --dev                               or with none, to try it with a relay on this machine
  protect [--forms]                            choose or change the passphrase
  serve [--no-forms]                           be an MCP server on standard input and output
       ... --files FOLDER                      let the model send files from there, and save some
  review                                       approve or decline what waits for you
  withdraw CONTEXT                             take back your approval
  revoke DID                                   end a bond
  confirm                                      make what the agent signed verify for ever
  renew                                        replace the leaf, which lasts about a year`;

/** All that matters is stored, and what does not leave in this time leaves with the next command. */
const LAST_SENDS_MS = 1500;

try {
  await main();
} catch (error) {
  console.error(`handfast-mcp: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      home: { type: "string", default: join(homedir(), ".handfast-mcp") },
      name: { type: "string" },
      relay: { type: "string" },
      "root-only": { type: "boolean", default: false },
      forms: { type: "boolean", default: false },
      dev: { type: "boolean", default: false },
      "no-forms": { type: "boolean", default: false },
      files: { type: "string" },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const [command, argument = ""] = positionals;
  const { name, relay, forms, dev } = values;
  const home = resolve(values.home);
  const folder = values.files === undefined ? undefined : new Folder(values.files, home);
  const is = (word: string, length = 1) => command === word && positionals.length === length;

  if (values["root-only"] && (forms || dev))
    throw new Error("--root-only rules out --forms and --dev");

  if (values.help) {
    console.log(USAGE);
  } else if (is("init") && name && relay) {
    const root = await createHome(home, { name, relay, forms, dev });
    const args = [process.argv[1], "serve", "--home", home];
    if (folder) args.push("--files", folder.path);
    const server = { command: process.execPath, args };
    console.error(`You are ${root}. Paste this into your MCP client's configuration:\n`);
    console.log(JSON.stringify({ mcpServers: { handfast: server } }, null, 2));
  } else if (is("serve")) {
    const { host, offer } = await start(home);
    await serve(host, { forms: !values["no-forms"], folder, offer });
    await Promise.race([host.close(), sleep(LAST_SENDS_MS)]);
    process.exit();
  } else if (is("review")) {
    await briefly(home, (host) => review(host, home));
  } else if (is("protect")) {
    const host = await Host.open(home);
    await protect(host, home, forms).finally(() => host.close());
  } else if (is("renew")) {
    await briefly(home, async (host) => {
      await renewLeaf(host, home);
      await confirm(host, home).catch((error: unknown) => {
        console.error(`Run handfast-mcp confirm: ${(error as Error).message}.`);
      });
    });
  } else if (is("confirm")) {
    await briefly(home, (host) => confirm(host, home));
  } else if (is("withdraw", 2) || is("revoke", 2)) {
    await briefly(home, (host) =>
      host.run((agent) => {
        if (command === "withdraw") agent.withdraw(argument);
        else agent.revoke(argument);
      }),
    );
  } else {
    console.error(USAGE);
    process.exitCode = 2;
  }
}

async function start(home: string): Promise<{ host: Host; offer: string | undefined }> {
  const host = await Host.open(home);
  const offer = await offerProtection(host, home);
  if (offer) console.error(`handfast-mcp: this home has no passphrase. ${offer}`);
  return { host, offer };
}

/** Works on the store beside any running server, which sends again whatever this could not. */
async function briefly(home: string, work: (host: Host) => Promise<void>): Promise<void> {
  const { host } = await start(home);
  await work(host).finally(() => host.close());
  if (host.trouble) console.error(`handfast-mcp: ${host.trouble.message}`);
}
