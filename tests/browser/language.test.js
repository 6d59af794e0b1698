import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { buildSite, listPages, REPOSITORY, writeFiles } from "./support/books.js";
import { runSearch, startStaticServer, visitPage } from "./support/browser.js";

const BOOK_FILES = {
  "tablewright.yaml": "title: Reglas caseras\nlanguage: es\n",
  "content/index.md": `# Inicio

## Tiradas

Aciertas el \`= chance(d20 >= 12)\` de las veces.[^1]

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> Ojo.\n`).join("\n")}
- [x] Sal
- [ ] Hierro

${["saves", "tiers", "guerrero", "humor", "prueba"].map((table) => `![[casa/${table}]]\n`).join("\n")}
[^1]: Casi siempre.
`,
  "content/equipo/armas.md": "# Armas\n\nUna espada.\n",
  "data/casa/system.yaml": "name: Casa\n",
  "data/casa/saves.yaml": "veneno: {name: Veneno, covers: Mordeduras}\n",
  "data/casa/tiers.yaml": "facil: {name: Fácil, dc: 8}\n",
  "data/casa/classes/guerrero.yaml": "name: Guerrero\nsaves:\n  1+: {veneno: 12}\n",
  "data/casa/tables/humor.yaml": "title: Humor\nroll: d6\ncolumns: [d6, Gesto]\nrows: [[1-2, Ataca], [3-6, Habla]]\n",
  "data/casa/tables/prueba.yaml": "title: Prueba\nshow: calculator\nfor: {bono: 0..2}\ncell: chance(d20 + bono >= 12)\n",
};

const splitWords = (text) => text.toLowerCase().match(/\p{L}+/gu);

function readTranslations(language) {
  const file = readFileSync(join(REPOSITORY, `assets/words/${language}.yaml`), "utf8");
  return file.replace(/^\w+:/gm, "");
}

/** Returns the page's text and accessible labels. Excludes `code` elements, since formulas are not translated. */
function extractPageText() {
  const clone = document.documentElement.cloneNode(true);
  clone.querySelectorAll("script, style, code").forEach((element) => element.remove());
  const labels = [...clone.querySelectorAll("*")].flatMap((element) =>
    ["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
  );
  return [clone.innerHTML.replace(/<[^>]*>|&\w+;/g, " "), ...labels].join(" ");
}

test("every word on a Spanish site comes from the book's sources or the Spanish translations", async () => {
  const site = buildSite(writeFiles(BOOK_FILES));
  const base = await startStaticServer(site);
  const pageWords = new Set();
  await visitPage(base, "", {}, async (page) => {
    const collectWords = async () => splitWords(await page.evaluate(extractPageText)).forEach((word) => pageWords.add(word));
    await page.locator(".roller button").click();
    await page.locator("p data").click();
    for (const query of ["espada", "zzz"]) {
      await runSearch(page, query);
      await collectWords();
    }
    for (const path of listPages(site)) {
      await page.goto(base + path);
      assert.equal(await page.locator("html").getAttribute("lang"), "es");
      await collectWords();
    }
  });
  const allowedWords = new Set(splitWords([readTranslations("es"), ...Object.entries(BOOK_FILES).flat()].join(" ")));
  assert.deepEqual([...pageWords].filter((word) => !allowedWords.has(word)), []);

  // The book's YAML keys and function names are English, so the assertion above would accept those words.
  const spanishWords = new Set(splitWords(readTranslations("es")));
  assert.deepEqual(splitWords(readTranslations("en")).filter((word) => word.length > 1 && !spanishWords.has(word) && pageWords.has(word)), []);
  assert.deepEqual(["tirar", "fórmula", "buscar", "resultados", "siguiente", "aviso"].filter((word) => !pageWords.has(word)), []);
});
