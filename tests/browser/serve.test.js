import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { createStarterBook, startPreviewServer, writeFiles } from "./support/books.js";
import { findAxeViolations, runSearch, visitPage } from "./support/browser.js";

const FIGHTER_PATH = "data/house/classes/fighter.yaml";

function replaceInFile(book, path, original, replacement) {
  const text = readFileSync(join(book, path), "utf8");
  assert.ok(text.includes(original), `${path} does not contain ${original}`);
  writeFiles({ [path]: text.replace(original, replacement) }, book);
}

test("a change to a page, data, settings or templates reloads the open page", async (t) => {
  const book = createStarterBook();
  const base = await startPreviewServer(t, book);
  assert.match(base, /^http:\/\/127\.0\.0\.1:/);
  await visitPage(base, "", {}, async (page) => {
    replaceInFile(book, "content/index.md", "something nasty", "a basilisk");
    await page.getByText("When a basilisk happens").waitFor();
    replaceInFile(book, FIGHTER_PATH, "poison: 12", "poison: 11");
    await page.getByText("needs 11 against poison, and so saves 50%").waitFor();
    replaceInFile(book, "tablewright.yaml", "First draft", "Second draft");
    await page.getByText("Second draft").waitFor();
    writeFiles({ "templates/style.css": "h1 { color: rgb(1, 2, 3); }" }, book);
    await page.waitForFunction(() => getComputedStyle(document.querySelector("h1") ?? document.head).color === "rgb(1, 2, 3)");
    assert.match((await runSearch(page, "basilisk"))[0], /^Saving throws/);
  });
});

test("a reload preserves the scroll position", async (t) => {
  const book = createStarterBook();
  await visitPage(await startPreviewServer(t, book), "", {}, async (page) => {
    await page.evaluate(() => document.fonts.ready.then(() => scrollTo(0, 400)));
    replaceInFile(book, "tablewright.yaml", "First draft", "Second draft");
    await page.getByText("Second draft").waitFor();
    await page.waitForLoadState();
    assert.equal(await page.evaluate(() => document.fonts.ready.then(() => scrollY)), 400);
  });
});

test("errors overlay the last successful build until they are fixed", async (t) => {
  const book = createStarterBook();
  await visitPage(await startPreviewServer(t, book), "", {}, async (page) => {
    replaceInFile(book, FIGHTER_PATH, "poison: 12", "posion: 11");
    const alertText = await page.getByRole("alert").textContent();
    assert.match(alertText, /fighter\.yaml:3/);
    assert.match(alertText, /did you mean `poison`/);
    assert.ok(await page.getByText("needs 12 against poison").isVisible());
    assert.deepEqual(await findAxeViolations(page), []);

    replaceInFile(book, FIGHTER_PATH, "posion", "poison");
    await page.getByText("needs 11 against poison").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  });
});

test("an error in the initial build is shown, and the page loads once it is fixed", async (t) => {
  const book = createStarterBook();
  replaceInFile(book, FIGHTER_PATH, "poison", "posion");
  await visitPage(await startPreviewServer(t, book), "", { expectedError: /status of 500/ }, async (page) => {
    assert.match(await page.getByRole("alert").textContent(), /posion/);
    replaceInFile(book, FIGHTER_PATH, "posion", "poison");
    assert.equal(await page.locator("h1").textContent(), "Saving throws");
  });
});

test("a missing page shows the 404 page, and loads once its source file is created", async (t) => {
  const book = createStarterBook();
  await visitPage(await startPreviewServer(t, book), "spells/sleep.html", { expectedError: /status of 404/ }, async (page) => {
    assert.equal(await page.locator("h1").textContent(), "Page not found");
    assert.match((await runSearch(page, "poison"))[0], /^Saving throws/);
    writeFiles({ "content/spells/sleep.md": "# Sleep\n" }, book);
    await page.getByRole("heading", { name: "Sleep" }).waitFor();
  });
});
