// A visitor's browser, and what holds for every page that they see.

import assert from "node:assert/strict";
import { after } from "node:test";

import axe from "axe-core";

import { LAUNCHERS, listenTo } from "../../tests/support/browser.mjs";

const touch = { isMobile: true, hasTouch: true };

export const SCREENS = {
  tiny: { viewport: { width: 320, height: 568 }, ...touch },
  phone: { viewport: { width: 390, height: 844 }, ...touch, colorScheme: "dark" },
  sideways: { viewport: { width: 740, height: 360 }, ...touch },
  tablet: { viewport: { width: 820, height: 1180 }, ...touch },
  laptop: { viewport: { width: 1024, height: 640 }, colorScheme: "dark" },
  desktop: { viewport: { width: 1440, height: 900 } },
};

let chromium;
after(async () => (await chromium)?.close());

/**
 * A tab in a profile of its own. The test fails if a tab there throws or logs an error, other than
 * one that `expected` matches.
 */
export async function newTab(t, screen = "desktop", expected = /$^/) {
  const context = await (await (chromium ??= LAUNCHERS.chromium())).newContext(SCREENS[screen]);
  const faults = [];
  context.on("page", (page) => listenTo(page, faults));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expected.test(fault)),
      [],
    );
  });
  return context.newPage();
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Checks labels, roles, contrast and width. With SCREENSHOTS set to a folder, saves a picture. */
export async function inspect(page, name) {
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
  const { width } = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  await page.evaluate(`globalThis.axe ?? (() => { ${axe.source} })(); undefined`);
  const violations = await page.evaluate(async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await globalThis.axe.run({ runOnly, preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
  assert.deepEqual(violations, []);
}

/** Fails unless the whole element is on the screen as it stands, with nothing over it. */
export async function assertInView(locator) {
  const hidden = await locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const middle = (left + right) / 2;
    const isSeen = (y) => element.contains(document.elementFromPoint(middle, y));
    const fits = left >= 0 && right <= innerWidth && isSeen(top + 2) && isSeen(bottom - 2);
    return fits ? null : `${element.outerHTML} is hidden at ${top} to ${bottom} of ${innerHeight}`;
  });
  assert.equal(hidden, null);
}

export function hasFocus(locator) {
  return locator.and(locator.page().locator(":focus")).waitFor();
}
