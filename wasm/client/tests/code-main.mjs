// Prints a pairing code, which takes a working relay, or else the error.

import process from "node:process";

import { connect } from "handfast/client";
import { alwaysApproves } from "handfast/testing";

const [relay, home] = process.argv.slice(2);
try {
  const me = await connect({ home, name: "Alice", relay, approver: alwaysApproves() });
  console.log(await new Promise((show, fail) => me.pair({ show }).catch(fail)));
  await me.close();
} catch (error) {
  console.log(error.message);
}
