// One quick tour of the playground. `make test-approvers` tries the rest.

import { test } from "node:test";

import { buildPage } from "../pages/build.mjs";
import { takeTour } from "../pages/tests/tour.mjs";
import { visitFolder } from "./support/browser.mjs";

test("a visitor pairs, chats, approves a plan and fails to forge it", async () =>
  visitFolder(await buildPage("playground"), "/", takeTour));
