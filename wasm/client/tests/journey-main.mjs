import process from "node:process";

import * as client from "handfast/client";
import * as testing from "handfast/testing";

import { journey } from "./journey.mjs";

console.log(JSON.stringify(await journey({ client, testing }, ...process.argv.slice(2))));
