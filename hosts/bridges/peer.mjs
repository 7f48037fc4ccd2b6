// The JavaScript side of each test. KIND is a2a, mcp or plain.
//
//   peer.mjs KIND listen                       serves on loopback, and prints the address
//   peer.mjs KIND use URL
//   peer.mjs KIND share HOME RELAY LINK        serves to whoever made the invite
//   peer.mjs KIND reach HOME RELAY LINK PATH   uses their service, once they say so

import { once } from "node:events";
import http from "node:http";

import { connect, SERVICE_URL } from "handfast/client";
import { alwaysApproves } from "handfast/testing";

const [kind, action, ...rest] = process.argv.slice(2);
const { listener, fetchHandler, use } = await import(`./${kind}.mjs`);

if (action === "listen") {
  const server = http.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  server.on("request", listener(server.address().port));
  console.log(`http://127.0.0.1:${server.address().port}`);
} else if (action === "use") {
  await use(rest[0], fetch);
} else {
  const [home, relay, link, path] = rest;
  const me = await connect({ home, relay, name: "Node", approver: alwaysApproves() });
  const contact = await me.join(link);
  if (action === "share") {
    await contact.share("service", fetchHandler(contact));
    await contact.send("shared");
  } else {
    await me.messages().next();
    await use(SERVICE_URL + path, contact.fetcher("service"));
    await me.close();
  }
}
