import { writeFileSync } from "node:fs";

import { check } from "./check.mjs";

test("every entry", async () => writeFileSync("found.json", await check()));
