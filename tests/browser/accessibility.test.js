import assert from "node:assert/strict";
import { test } from "node:test";

import { buildSite, listPages } from "./support/books.js";
import { DESKTOP, findAxeViolations, PHONE, runSearch, startStaticServer, visitPage } from "./support/browser.js";
import { createSampleBook } from "./support/sample.js";

const site = buildSite(createSampleBook());
const base = await startStaticServer(site);

for (const colorScheme of ["light", "dark"]) {
  test(`axe reports no violations on any page in ${colorScheme} mode`, () =>
    visitPage(base, "", { colorScheme }, async (page) => {
      for (const path of listPages(site)) {
        await page.goto(base + path);
        assert.deepEqual(await findAxeViolations(page), [], path);
      }
    }));

  for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`axe reports no violations after interactions on a ${name} in ${colorScheme} mode`, () =>
      visitPage(base, "encounters.html", { ...device, colorScheme }, async (page) => {
        const steps = {
          "a roll": () => page.locator(".roller button").click(),
          "a formula": () => page.locator("p data").click(),
          "many results": () => runSearch(page, "a"),
          "no results": () => runSearch(page, "zeppelin"),
          ...(device === PHONE && { "the menu": () => page.locator(".menu").click() }),
        };
        for (const [step, runStep] of Object.entries(steps)) {
          await runStep();
          assert.deepEqual(await findAxeViolations(page), [], step);
        }
      }));
  }
}

test("the first tab stop is a skip link to the main content", () =>
  visitPage(base, "", {}, async (page) => {
    for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
    assert.equal(await page.locator("main :focus").count(), 1);
  }));
