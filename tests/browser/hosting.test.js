import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSite } from "./support/books.js";
import { runSearch, startStaticServer, visitPage } from "./support/browser.js";
import { createSampleBook } from "./support/sample.js";

const site = buildSite(
  createSampleBook({
    "tablewright.yaml": 'title: Barrows\ntheme: {accent: "#123456", logo: logo.svg, css: extra.css}\n',
    "content/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="8"/></svg>',
    "content/extra.css": "h1 { font-style: italic; }",
  }),
);
const baseUrls = { "under a prefix": await startStaticServer(site, "/games/barrows/"), "from file://": `${pathToFileURL(site)}/` };

for (const [description, base] of Object.entries(baseUrls)) {
  test(`${description}, a nested page loads its styles, fonts and logo, and all its links are under the base URL`, () =>
    visitPage(base, "gear/armour.html", {}, async (page) => {
      const actual = await page.locator("h1").evaluate(async (title) => {
        const { color, fontStyle } = getComputedStyle(title);
        const [font] = await document.fonts.load('1em "Book Serif"');
        return [color, fontStyle, font.status, document.querySelector(".home img").naturalWidth];
      });
      assert.deepEqual(actual, ["rgb(18, 52, 86)", "italic", "loaded", 8]);
      const links = await page.locator("a").evaluateAll((links) => links.map((link) => link.href));
      assert.ok(links.includes(`${base}perils.html`));
      assert.deepEqual(links.filter((link) => !link.startsWith(base)), []);
    }));

  test(`${description}, search, a calculator and the roll button work`, () =>
    visitPage(base, "gear/armour.html", {}, async (page) => {
      await runSearch(page, "epee");
      await page.keyboard.press("Enter");
      assert.equal(await page.locator("tr.chosen").textContent(), "Épée1d8");

      await page.locator(".home").click();
      await page.waitForURL(`${base}index.html`);
      await page.getByLabel("Level").selectOption("7");
      await page.reload();
      assert.deepEqual(await page.locator(".calculator dd").allTextContents(), ["8", "65%"]);

      await page.getByRole("link", { name: "first meetings" }).click();
      await page.getByRole("button", { name: "Roll 2d6" }).click();
      assert.equal(await page.locator("tr.chosen").count(), 1);
    }));
}
