// Serves a folder on loopback, under the policy that the package promises to load with.

import { once } from "node:events";
import { createServer } from "node:http";

import sirv from "sirv";

// Pages in tests also reach a relay on this machine.
export const POLICY =
  "default-src 'self'; connect-src 'self' http://127.0.0.1:*; script-src 'self' 'wasm-unsafe-eval'";

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free
 */
export async function serve(folder, port = 0) {
  const setHeaders = (response) => response.setHeader("Content-Security-Policy", POLICY);
  const server = createServer(sirv(folder, { dev: true, setHeaders })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return {
    // Passkeys need a name, not an address.
    url: `http://localhost:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
