// Serves a built site over HTTP and opens it in Chromium.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

const MIME_TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
after(() => browser.close());

/** Serves the directory `site` as static files, under the URL path `prefix` only. Returns the base URL. */
export async function startStaticServer(site, prefix = "/") {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    const bytes = path.startsWith(prefix) && (await readFile(join(site, path.slice(prefix.length))).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": MIME_TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}

/**
 * Opens `base + path` and calls `callback(page, requests)`, where `requests` lists the URLs requested so far.
 * Fails on any uncaught exception, on any console error that does not match `options.expectedError`,
 * and on any request outside `base`, which is aborted.
 */
export async function visitPage(base, path, options, callback) {
  const { expectedError, ...contextOptions } = options;
  const context = await browser.newContext({ ...DESKTOP, ...contextOptions });
  const [errors, requests] = [[], []];
  try {
    await context.route(
      (url) => !url.href.startsWith(base),
      (route) => {
        errors.push(`a request outside the site: ${route.request().url()}`);
        return route.abort();
      },
    );
    const page = await context.newPage();
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => {
      const isUnexpectedError = message.type() === "error" && !expectedError?.test(message.text());
      if (isUnexpectedError) errors.push(`${message.text()} (${message.location().url})`);
    });
    await page.goto(base + path);
    await callback(page, requests);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

/** Enters `query` in the search input and returns the text of each result. */
export async function runSearch(page, query) {
  await page.locator(".search input").fill(query);
  await page.locator(".found").waitFor();
  return page.locator(".found [role=option]").allTextContents();
}

/** Returns the accessibility violations that axe-core reports with its default rules. */
export async function findAxeViolations(page) {
  await page.evaluate(axe.source);
  const axeViolations = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
  return axeViolations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
}

/** Returns whether the center of the element is inside the viewport and not covered by another element. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

/** Returns the horizontal overflow of the document, in pixels. */
export const getHorizontalOverflow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
