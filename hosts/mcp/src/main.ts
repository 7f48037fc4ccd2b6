#!/usr/bin/env node

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { chainPin } from "handfast";
import { exportEvidence, recoverHome, restoreHome } from "handfast/host";

import * as approvers from "./approvers.js";
import { Folder } from "./folder.js";
import { createHome } from "./home.js";
import { Host } from "./host.js";
import { handOver, takeOver } from "./moving.js";
import { personAt } from "./person.js";
import { propose, review } from "./review.js";
import { offerProtection, protect } from "./root.js";
import { serve } from "./server.js";
import { describeContacts } from "./status.js";

const USAGE = `Usage: handfast-mcp COMMAND [--home FOLDER]

  init --name NAME --relay URL [--forms]       make an identity, under a passphrase
       ... --dev                               or with none, to try it with a relay on this machine
  protect [--forms]                            choose or change the passphrase
  serve [--no-forms]                           be an MCP server on standard input and output
       ... --files FOLDER                      let the model send files from there, and save some
  status                                       list your contacts and approvers
  review                                       approve or decline what waits for you
  link-approver [--page URL]                   approve on your phone or another machine from now on
  remove-approver NAME                         stop such a device from approving
  withdraw CONTEXT                             take back your approval
  revoke DID                                   end a bond
  name DID NAME                                call a contact by a name of your own
  delete-history [DID]                         delete finished tasks and agreements, for good
  export FOLDER                                save all records and receipts, and the audit log
  confirm                                      make what the agent signed verify for ever
  renew [--relay URL]                          replace the leaf, and perhaps change relay
  take-over --name NAME --relay URL [--forms]  on a new host: make your agent from the old one
  hand-over REQUEST [--leave-files]            on the old host: stop, and seal all for the new one
  recover                                      end the agent in a stolen copy of this home
  phrase                                       make a recovery phrase, in case your root is lost
  recover-identity --name NAME --relay URL     on a new machine: come back by your phrase
  restore                                      run this first on a home that comes from a backup`;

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
      "leave-files": { type: "boolean", default: false },
      files: { type: "string" },
      page: { type: "string" },
      help: { type: "boolean", short: "h", default: false },
    },
  });
  const [command, argument = "", second = ""] = positionals;
  const { name, relay, forms, dev } = values;
  const home = resolve(values.home);
  const folder = values.files === undefined ? undefined : new Folder(values.files, home);
  const is = (word: string, length = 1) => command === word && positionals.length === length;

  if (values["root-only"] && (forms || dev))
    throw new Error("--root-only rules out --forms and --dev");

  if (values.help) {
    console.log(USAGE);
  } else if (is("init") && name && relay) {
    introduce(await createHome(home, { name, relay, forms, dev }), home, folder);
  } else if (is("recover-identity") && name && relay) {
    introduce(await createHome(home, { name, relay, forms, dev }, true), home, folder);
    console.error("Then pair again with each contact. They are told that it is you.");
  } else if (is("phrase")) {
    await briefly(home, async (host) => {
      if (!(await host.session.person.addPhrase(personAt(home))))
        throw new Error("no phrase was made");
      console.error("Contacts learn of it when they are next online.");
    });
  } else if (is("take-over") && name && relay) {
    await takeOver(home, { name, relay, forms, dev });
    await briefly(home, async (host) => {
      await confirm(host, home);
      introduce(host.session.root, home, folder);
    });
  } else if (is("hand-over", 2)) {
    await handOver(home, argument, values["leave-files"]);
  } else if (is("recover")) {
    await recoverHome({ home, approver: personAt(home) });
    console.error(
      "The agent in any copy of the old home is ended. Destroy its backups, and make a new one.\n" +
        "A thief who has your root key and its passphrase, if it has one, can still sign as you,\n" +
        "and recover in turn to lock you out. If so, use your phrase: handfast-mcp recover-identity.",
    );
    await briefly(home, (host) => confirm(host, home));
  } else if (is("restore")) {
    await restoreHome({ home });
    await briefly(home, (host) => host.catchUp());
  } else if (is("status")) {
    await briefly(home, async (host) => {
      await host.catchUp();
      console.log(await host.run(describeContacts));
    });
  } else if (is("export", 2)) {
    await briefly(home, async (host) => {
      await host.catchUp();
      const isConfirmed = await exportEvidence(host.session, argument, personAt(home));
      if (!isConfirmed)
        console.error("What your agent signed verifies only until its next renewal.");
      console.error(`Saved in ${argument}.`);
    });
  } else if (is("name", 3)) {
    await briefly(home, (host) => propose(host, home, (it) => it.nameContact(argument, second)));
  } else if (is("delete-history") || is("delete-history", 2)) {
    const peer = positionals[1];
    await briefly(home, (host) => propose(host, home, (it) => it.deleteHistory({ peer })));
  } else if (is("serve")) {
    const { host, offer } = await start(home);
    await serve(host, { forms: !values["no-forms"], folder, offer });
    await Promise.race([host.close(), sleep(LAST_SENDS_MS)]);
    process.exit();
  } else if (is("review")) {
    await briefly(home, (host) => review(host, home));
  } else if (is("link-approver")) {
    await briefly(home, (host) => approvers.link(host, home, values.page));
  } else if (is("remove-approver", 2)) {
    await briefly(home, (host) => approvers.remove(host, home, argument));
  } else if (is("protect")) {
    const host = await Host.open(home);
    await protect(host, home, forms).finally(() => host.close());
  } else if (is("renew")) {
    await briefly(home, async (host) => {
      const { person, relay: current } = host.session;
      await person.changeRelay(relay ?? current, personAt(home));
      const { notAfter } = chainPin(await host.run((agent) => agent.chain()));
      console.log(`The new leaf lasts until ${new Date(notAfter).toDateString()}.`);
    });
  } else if (is("confirm")) {
    await briefly(home, (host) => confirm(host, home));
  } else if (is("withdraw", 2) || is("revoke", 2)) {
    await briefly(home, (host) =>
      host.run((agent) => {
        if (command === "withdraw") agent.leaveAgreement(argument);
        else agent.revoke(argument);
      }),
    );
  } else {
    console.error(USAGE);
    process.exitCode = 2;
  }
}

function introduce(root: string, home: string, folder: Folder | undefined): void {
  const args = [process.argv[1], "serve", "--home", home];
  if (folder) args.push("--files", folder.path);
  const server = { command: process.execPath, args };
  console.error(`You are ${root}. Paste this into your MCP client's configuration:\n`);
  console.log(JSON.stringify({ mcpServers: { handfast: server } }, null, 2));
}

async function confirm(host: Host, home: string): Promise<void> {
  await host.catchUp();
  if (await host.session.person.confirm(personAt(home))) console.error("All is confirmed.");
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
