// Creates test books and runs the binary on them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));

const binary = process.env.TABLEWRIGHT;
if (!binary) throw new Error("TABLEWRIGHT is not set; run these tests with tests/browser/run");

const temporaryDirectory = mkdtempSync(join(tmpdir(), "tablewright-"));
process.on("exit", () => rmSync(temporaryDirectory, { recursive: true, force: true }));

export const runTablewright = (...args) => execFileSync(binary, args, { encoding: "utf8", stdio: "pipe" });

/** Writes `files`, a map from relative path to text, into the directory `book`, and returns that directory. */
export function writeFiles(files, book = mkdtempSync(join(temporaryDirectory, "book-"))) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(book, path)), { recursive: true });
    writeFileSync(join(book, path), text);
  }
  return book;
}

/** Creates a book with `init`, then writes `files` into it. */
export function createStarterBook(files = {}) {
  const book = writeFiles({});
  runTablewright("init", book);
  return writeFiles(files, book);
}

/** Builds `book` as HTML and returns the output directory, whose name needs percent-encoding in a URL. */
export function buildSite(book) {
  const site = mkdtempSync(join(temporaryDirectory, "the site é-"));
  runTablewright("build", "--root", book, "--format", "html", "--out", site);
  return site;
}

export const listPages = (site) =>
  readdirSync(site, { recursive: true })
    .filter((path) => path.endsWith(".html"))
    .sort();

/** Runs `serve` until the test ends, and returns its URL. */
export function startPreviewServer(test, book) {
  const server = spawn(binary, ["serve", "--root", book, "--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(server, "close");
  test.after(() => {
    server.kill();
    return closed;
  });
  return new Promise((resolve, reject) => {
    let stderr = "";
    server.stderr.setEncoding("utf8").on("data", (text) => {
      const urlMatch = (stderr += text).match(/Serving at (http:\S+\/)\s/);
      if (urlMatch) resolve(urlMatch[1]);
    });
    closed.then(() => reject(new Error(`serve exited:\n${stderr}`)), reject);
  });
}
