import assert from "node:assert/strict";
import { test } from "node:test";

import { buildSite, createStarterBook, writeFiles } from "./support/books.js";
import { isInView, runSearch, startStaticServer, visitPage } from "./support/browser.js";
import { createSampleBook } from "./support/sample.js";

const base = await startStaticServer(buildSite(createSampleBook()));

test("the search script and index load once, on first use", () =>
  visitPage(base, "", {}, async (page, requests) => {
    const getSearchRequests = () => requests.filter((url) => url.includes("search")).map((url) => url.slice(base.length));
    assert.deepEqual(getSearchRequests(), []);
    await runSearch(page, "ghoul");
    await page.locator("h1").click();
    await runSearch(page, "shield");
    assert.deepEqual(getSearchRequests(), ["tablewright/search.js", "tablewright/search-0.js"]);
  }));

test("a query typed before the index loads runs once it has loaded", () =>
  visitPage(base, "", {}, async (page) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/search-0.js", (route) => released.then(() => route.continue()));
    await page.locator(".search input").pressSequentially("ghoul");
    release();
    assert.match(await page.locator(".found a").first().textContent(), /^Perils › Ghouls/);
  }));

test("every prefix of a word matches it during incremental typing", () =>
  visitPage(base, "", {}, async (page) => {
    await page.keyboard.press("/");
    for (const character of "paralysis") {
      await page.keyboard.type(character);
      await page.locator(".found").waitFor();
      const highlightedWords = await page.locator('.found a[href="perils.html#ghouls"] mark').allTextContents();
      assert.match(highlightedWords.join(" "), /paralysis/, await page.locator(".search input").inputValue());
    }
  }));

for (const [query, expected] of [
  ["AC", /^Armour › Shields.*1 to AC/],
  ["d6", /2d6/],
  ["epee", /^Weapons.*Épée · 1d8/],
  ["ÉPÉE", /^Weapons.*Épée · 1d8/],
  ["maul d6", /^Weapons.*Maul · 2d6/],
]) {
  test(`the query ${query} ranks the expected page first`, () =>
    visitPage(base, "", {}, async (page) => assert.match((await runSearch(page, query))[0], expected)));
}

test("a whole-word match ranks above a prefix match, and an infix does not match", () =>
  visitPage(base, "", {}, async (page) => {
    await runSearch(page, "AC");
    assert.deepEqual(await page.locator(".found mark").allTextContents(), ["AC.", "action."]);
  }));

test("a query without matches shows the empty status, even with regex or HTML syntax", () =>
  visitPage(base, "", {}, async (page) => {
    for (const query of ["zeppelin", "([*+\\", "<b>ghoul</b>"]) {
      assert.deepEqual(await runSearch(page, query), []);
      assert.equal(await page.locator(".found [role=status]").textContent(), "Nothing found");
    }
  }));

test("the keyboard opens, navigates, activates and closes the results", () =>
  visitPage(base, "", {}, async (page) => {
    const getSelectedHref = () => page.locator('.found [aria-selected="true"]').getAttribute("href");
    await page.keyboard.press("/");
    await page.keyboard.type("torch");
    await page.locator(".found").waitFor();
    const links = await page.locator(".found a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    assert.equal(links.length, 3);
    assert.equal(await getSelectedHref(), links[0]);
    for (const [key, index] of [["ArrowUp", 2], ["ArrowDown", 0], ["ArrowDown", 1]]) {
      await page.keyboard.press(key);
      assert.equal(await getSelectedHref(), links[index]);
    }
    await page.keyboard.press("Enter");
    await page.waitForURL(base + links[1]);

    await runSearch(page, "torch");
    await page.keyboard.press("Escape");
    assert.ok(await page.locator(".found").isHidden());
  }));

test("the results close when focus leaves the search", () =>
  visitPage(base, "", {}, async (page) => {
    await runSearch(page, "torch");
    await page.locator("main a").first().focus();
    assert.ok(await page.locator(".found").isHidden());
  }));

test("a result in prose links to its heading", () =>
  visitPage(base, "", {}, async (page) => {
    await runSearch(page, "shield adds");
    await page.locator(".found a").first().click();
    await page.waitForURL(`${base}gear/armour.html#shields`);
    assert.ok(await isInView(page.locator("#shields")));
  }));

for (const startPath of ["index.html", "gear/armes légères.html"]) {
  test(`a result in a table highlights its row, starting from ${startPath}`, () =>
    visitPage(base, startPath, {}, async (page) => {
      await runSearch(page, "epee");
      await page.keyboard.press("Enter");
      const row = page.locator("tr.chosen");
      assert.equal(await row.textContent(), "Épée1d8");
      assert.ok(await isInView(row));
    }));
}

test("search covers every page of an index with multiple shards", async () => {
  const pages = Array.from({ length: 250 }, (_, n) => [`content/room-${n}.md`, `# Room ${n}\n\nThe key is k${n}z.\n`]);
  await visitPage(await startStaticServer(buildSite(writeFiles(Object.fromEntries(pages)))), "", {}, async (page) => {
    for (const n of [0, 99, 125, 249]) assert.match((await runSearch(page, `k${n}z`))[0], new RegExp(`^Room ${n}\\D`));
    await runSearch(page, "key");
    assert.equal(await page.locator(".found [role=status]").textContent(), "Results: 250");
  });
});

test("`search: false` omits the search input", async () => {
  await visitPage(await startStaticServer(buildSite(createStarterBook({ "tablewright.yaml": "search: false\n" }))), "", {}, async (page) => {
    await page.keyboard.press("/");
    assert.equal(await page.getByRole("search").count(), 0);
  });
});
