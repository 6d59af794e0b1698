// Tests every page of the book in this repository.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildSite, listPages, REPOSITORY } from "./support/books.js";
import { findAxeViolations, getHorizontalOverflow, PHONE, runSearch, startStaticServer, visitPage } from "./support/browser.js";

const site = buildSite(REPOSITORY);
const base = await startStaticServer(site);

for (const path of listPages(site)) {
  test(`${path} is under 100 KB, passes axe in light and dark mode, and has no horizontal overflow on a phone`, () =>
    visitPage(base, path, {}, async (page, requests) => {
      const urls = requests.filter((url) => !url.endsWith(".woff2"));
      const sizes = urls.map((url) => statSync(join(site, decodeURIComponent(url.slice(base.length)))).size);
      const totalBytes = sizes.reduce((sum, size) => sum + size);
      assert.ok(totalBytes < 100_000, `${totalBytes} bytes, uncompressed and without fonts`);

      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        assert.deepEqual(await findAxeViolations(page), [], colorScheme);
      }

      await page.setViewportSize(PHONE.viewport);
      await page.locator("details").evaluateAll((elements) => elements.forEach((details) => (details.open = true)));
      assert.equal(await getHorizontalOverflow(page), 0);
    }));
}

test("the first search result matches the query for common game terms", () =>
  visitPage(base, "", {}, async (page) => {
    for (const [query, expected] of [["AC", /\bAC\b/], ["d6", /d6/], ["paraly", /paraly/i]]) {
      assert.match((await runSearch(page, query))[0], expected);
    }
  }));
