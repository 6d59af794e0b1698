// Times `serve`, from saving a file to the first paint of the reloaded page. It is a benchmark, not a test.
//   node tests/browser/time-reload.js BINARY BOOK FILE PAGE
// A heading, which YAML reads as a comment, is appended to FILE. The file is restored afterwards.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

const EDIT_COUNT = 11;
const [binary, book, relativePath, pagePath] = process.argv.slice(2);
const file = join(book, relativePath);
const original = readFileSync(file, "utf8");
const server = spawn(binary, ["serve", "--root", book, "--port", "0"]);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim() });
try {
  let stderr = "";
  while (!/http:\S+\//.test(stderr)) stderr += await once(server.stderr, "data");
  const page = await browser.newPage();
  await page.goto(stderr.match(/http:\S+\//)[0] + pagePath);
  const durations = [];
  for (let edit = 0; edit < EDIT_COUNT; edit++) {
    await page.waitForTimeout(600);
    const [reloaded, start] = [page.waitForEvent("load"), Date.now()];
    writeFileSync(file, `${original}\n# Edit ${edit}\n`);
    await reloaded;
    await page.waitForTimeout(300);
    const paintTime = await page.evaluate(() => performance.timeOrigin + performance.getEntriesByName("first-contentful-paint")[0].startTime);
    durations.push(Math.round(paintTime - start));
  }
  console.log(`median ${durations.sort((a, b) => a - b)[(EDIT_COUNT - 1) / 2]} ms`);
} finally {
  writeFileSync(file, original);
  server.kill();
  await browser.close();
}
