import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { buildSite, runTablewright } from "./support/books.js";
import { isInView, PHONE, startStaticServer, visitPage } from "./support/browser.js";
import { createSampleBook } from "./support/sample.js";

const book = createSampleBook();
const site = buildSite(book);
const base = await startStaticServer(site);

/** Returns the probability of each boolean expression in `rolls`, as a fraction string. */
function computeOdds(...rolls) {
  const lines = runTablewright("odds", "--root", book, "--json", ...rolls).trim().split("\n");
  return lines.map((line) => JSON.parse(line).mean);
}

function parseFraction(fraction) {
  const [numerator, denominator = 1] = fraction.split("/").map(Number);
  return numerator / denominator;
}

test("every calculator result matches the output of `odds`", () =>
  visitPage(base, "calculators.html", {}, async (page) => {
    const calculator = page.locator("#table-house-pools");
    const tiers = [["Easy", 8], ["Hard", 14], ["Heroic", 20]];
    const combinations = [1, 2, 3].flatMap((dice) => [-1, 0, 1].flatMap((bonus) => tiers.map(([tier, dc]) => ({ dice, bonus, tier, dc }))));
    const chances = computeOdds(...combinations.map(({ dice, bonus, dc }) => `${dice}d8 + (${bonus}) >= ${dc}`)).map(parseFraction);
    for (const [index, combination] of combinations.entries()) {
      await calculator.getByLabel("Dice").selectOption(String(combination.dice));
      await calculator.getByLabel("Bonus").selectOption({ index: combination.bonus + 1 });
      await calculator.getByLabel("Tier").selectOption(combination.tier);
      const [chanceText, neededText] = await calculator.locator("dd").allTextContents();
      const exact = await calculator.locator("dd data").first().getAttribute("value");
      const label = `${JSON.stringify(combination)} shows ${chanceText}`;
      assert.equal(parseFraction(exact), chances[index], label);
      assert.ok(Math.abs(parseFloat(chanceText.replace(/^[<>]/, "")) - 100 * chances[index]) <= 0.5, label);
      assert.equal(neededText, String(combination.dc - combination.bonus), label);
    }
  }));

test("each calculator stores its selection in the URL and restores it after a reload", () =>
  visitPage(base, "calculators.html", {}, async (page) => {
    const getSelections = () => page.locator("select").evaluateAll((selects) => selects.map((select) => select.value));
    const getResults = () => page.locator(".calculator dd").allTextContents();
    await page.locator("#table-house-pools").getByLabel("Dice").selectOption("3");
    await page.locator("#table-house-pools").getByLabel("Tier").selectOption("Hard");
    await page.locator("#table-house-rerolls").getByLabel("Dice").selectOption("2");
    const before = [await getSelections(), await getResults()];
    assert.equal(before[1].at(-1), "75%");
    await page.reload();
    assert.deepEqual([await getSelections(), await getResults()], before);
    // The browser may restore form state on reload, so also open the URL in a new context.
    await visitPage(base, page.url().slice(base.length), {}, async (otherPage) => {
      assert.deepEqual(await otherPage.locator(".calculator dd").allTextContents(), before[1]);
    });
  }));

test("an unknown option in the URL falls back to the first option", () =>
  visitPage(base, "index.html?level=99&save=Spell", {}, async (page) => {
    assert.deepEqual(await page.locator(".calculator dd").allTextContents(), ["16", "25%"]);
  }));

test("the roll button samples rows by probability and highlights the rolled row", () =>
  visitPage(base, "encounters.html", {}, async (page) => {
    const button = page.getByRole("button", { name: "Roll 2d6" });
    const rolledReactions = [];
    // One `Math.random` value for each of the 36 outcomes of 2d6, plus both ends of its range.
    for (const random of [0, ...Array.from({ length: 36 }, (_, index) => (index + 0.5) / 36), 1 - 2 ** -53]) {
      await page.evaluate((random) => void (Math.random = () => random), random);
      await button.click();
      const reaction = await page.locator("tr.chosen > :nth-child(2)").textContent();
      assert.ok((await page.locator(".roller output").textContent()).endsWith(reaction));
      rolledReactions.push(reaction);
    }
    const outcomeCounts = { Attacks: 1, Threatens: 9, "Waits and watches": 16, Talks: 9, "Offers help": 1 };
    const expected = Object.entries(outcomeCounts).flatMap(([reaction, count]) => Array(count).fill(reaction));
    assert.deepEqual(rolledReactions, ["Attacks", ...expected, "Offers help"]);
  }));

test("a computed value shows its formula and exact fraction on click or Enter", () =>
  visitPage(base, "", {}, async (page) => {
    const [computedValue, popup] = [page.locator("p data", { hasText: "45%" }), page.locator(".working")];
    const expected = ["chance(house.save(house.fighter[1].poison))", ...computeOdds("house.save(12)")];
    await computedValue.click();
    assert.deepEqual(await popup.locator("dd").allTextContents(), expected);
    await page.locator("h1").click();
    assert.equal(await popup.count(), 0);
    await computedValue.press("Enter");
    assert.deepEqual(await popup.locator("dd").allTextContents(), expected);
    await page.keyboard.press("Escape");
    assert.equal(await popup.count(), 0);
  }));

test("a calculator result opens a formula popup, which closes when the selection changes", () =>
  visitPage(base, "", {}, async (page) => {
    await page.locator(".calculator dd data").last().click();
    assert.deepEqual(await page.locator(".working dd").allTextContents(), ["chance(house.save(class[level][save]))", "9/20"]);
    await page.getByLabel("Level").selectOption("9");
    assert.equal(await page.locator(".working").count(), 0);
  }));

test("the formula popup of a cell at the bottom of a phone's viewport is visible", () =>
  visitPage(base, "", PHONE, async (page) => {
    const computedValue = page.locator("#table-house-chance-by-tier data").last();
    await computedValue.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await computedValue.tap();
    assert.equal(await page.locator(".working dd").last().textContent(), computeOdds("d20 + 5 >= 20")[0]);
    assert.ok(await isInView(page.locator(".working dd").last()));
  }));

test("a calculator's selection, result and URL stay consistent across history navigation", () =>
  visitPage(`${pathToFileURL(site).href}/`, "calculators.html", {}, async (page) => {
    const calculator = page.locator("#table-house-pools");
    const readState = async () => [
      new URL(page.url()).search,
      await calculator.locator("select").evaluateAll((selects) => selects.map((select) => select.value)),
      await calculator.locator("dd").allTextContents(),
    ];
    const initialState = await readState();
    await page.locator("a.skip").evaluate((link) => link.click());
    await calculator.getByLabel("Dice").selectOption("3");
    const changedState = await readState();
    assert.notDeepEqual(changedState[2], initialState[2]);
    await page.goBack();
    assert.deepEqual(await readState(), initialState);
    await page.goForward();
    assert.deepEqual(await readState(), changedState);
    await page.goBack();
    await page.locator("a.home").click();
    await page.waitForURL(/index\.html/);
    await page.goBack();
    assert.deepEqual(await readState(), initialState);
  }));
