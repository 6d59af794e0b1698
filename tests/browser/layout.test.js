import assert from "node:assert/strict";
import { test } from "node:test";

import { buildSite, listPages } from "./support/books.js";
import { DESKTOP, getHorizontalOverflow, isInView, PHONE, runSearch, startStaticServer, visitPage } from "./support/browser.js";
import { createSampleBook } from "./support/sample.js";

const site = buildSite(createSampleBook());
const base = await startStaticServer(site);

test("on a phone, no page overflows horizontally", () =>
  visitPage(base, "", PHONE, async (page) => {
    for (const path of listPages(site)) {
      await page.goto(base + path);
      assert.equal(await getHorizontalOverflow(page), 0, path);
    }
    await runSearch(page, "a_very_long");
    assert.equal(await getHorizontalOverflow(page), 0);
    assert.ok(await isInView(page.locator(".found a").first()));
  }));

test("on a phone, a large table keeps its header and first column in view", () =>
  visitPage(base, "matrix.html#table-house-matrix", PHONE, async (page) => {
    await page.locator(".scroll").evaluate((container) => container.scrollTo(container.scrollWidth, container.scrollHeight));
    assert.ok(!(await isInView(page.locator("tbody tr:first-child > :last-child"))), "the table should scroll vertically");
    assert.ok(!(await isInView(page.locator("tbody tr:last-child > :nth-child(2)"))), "the table should scroll horizontally");
    for (const cell of ["thead tr:last-child > :last-child", "tbody tr:last-child > th", "tbody tr:last-child > :last-child"]) {
      assert.ok(await isInView(page.locator(cell)), cell);
    }
  }));

for (const javaScriptEnabled of [true, false]) {
  test(`on a phone, the menu opens ${javaScriptEnabled ? "with" : "without"} JavaScript`, () =>
    visitPage(base, "", { ...PHONE, javaScriptEnabled }, async (page) => {
      const link = page.locator(".sidebar").getByText("Perils");
      assert.ok(await link.isHidden());
      await page.getByRole("button", { name: "Menu" }).tap();
      await link.tap();
      await page.waitForURL(`${base}perils.html`);
      assert.equal(await page.locator("h1").textContent(), "Perils");
    }));
}

test("without JavaScript, all text and computed values are visible, and no enabled control is shown", async () => {
  const collectTexts = async (javaScriptEnabled) => {
    const texts = {};
    await visitPage(base, "", { ...DESKTOP, javaScriptEnabled }, async (page) => {
      for (const path of listPages(site)) {
        await page.goto(base + path);
        for (const summary of await page.locator("main summary").all()) await summary.click();
        const elements = page.locator("main :is(h1, h2, p, li, figcaption, tr, dd, svg):not(.roller, noscript *):visible");
        texts[path] = await elements.allTextContents();
        if (!javaScriptEnabled) assert.equal(await page.locator(":is(button, input, select):enabled:visible").count(), 0, path);
      }
    });
    return texts;
  };
  const texts = await collectTexts(false);
  assert.deepEqual(texts, await collectTexts(true));
  assert.ok(texts["calculators.html"].includes("275%"), "the calculator's fallback table should contain the results of the other options");
});

test("on a phone, the search input expands over the title, which is restored after navigation", () =>
  visitPage(base, "", PHONE, async (page) => {
    const [title, input] = [page.locator(".home span"), page.locator(".search input")];
    const isTitleUntruncated = () => title.evaluate((span) => span.scrollWidth <= span.clientWidth);
    assert.ok(await isTitleUntruncated());
    await input.tap();
    assert.ok((await input.boundingBox()).width > 250);
    await page.keyboard.type("shield adds");
    await page.locator(".found a").first().tap();
    await page.waitForURL(`${base}gear/armour.html#shields`);
    assert.ok(await isTitleUntruncated());
  }));

test("a heading links to itself, and the table of contents marks the current section", () =>
  visitPage(base, "gear/armour.html", {}, async (page) => {
    const current = page.locator(".contents [aria-current]");
    assert.equal(await current.count(), 0);
    await page.locator("#shields a").click();
    await page.waitForURL(`${base}gear/armour.html#shields`);
    assert.equal(await current.textContent(), "Shields");
  }));

test("a sidebar taller than the viewport scrolls to the current page's link", () =>
  visitPage(base, "perils.html", { viewport: { width: 1280, height: 200 } }, async (page) => {
    assert.ok(await isInView(page.locator(".sidebar [aria-current]")));
  }));

test("the color scheme defaults to the system preference, and a manual selection persists", () =>
  visitPage(base, "", { colorScheme: "dark" }, async (page) => {
    const isDark = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
    assert.equal(await isDark(), true);
    await page.getByRole("button", { name: "Light or dark" }).click();
    assert.equal(await isDark(), false);
    await page.goto(`${base}perils.html`);
    assert.equal(await isDark(), false);
  }));

test("print output is black on white, with unclipped tables and no controls", () =>
  visitPage(base, "matrix.html", { colorScheme: "dark" }, async (page) => {
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).color), "rgb(0, 0, 0)");
    assert.equal(await page.locator(".scroll").evaluate((container) => container.scrollHeight - container.clientHeight), 0);
    assert.equal(await page.locator(":is(nav, button, input):visible").count(), 0);
  }));
