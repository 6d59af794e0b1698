// Tablewright template version 1
// Incremental search. The index shards are loaded as scripts, so that search also works from `file://`.
(() => {
  "use strict";
  /** @typedef {[anchor: string, heading: string, text: string, isTable: number]} Section */
  /** @typedef {[url: string, title: string, sections: Section[]]} Page */
  /** @typedef {{page: Page, section: Section, title: string, heading: string, text: string}} Entry `title`, `heading` and `text` are normalized. */
  /** @typedef {{entry: Entry, score: number, line: number}} Hit */

  const MAX_RESULTS = 20;
  const search = /** @type {HTMLElement} */ (document.querySelector(".search"));
  const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
  const panel = /** @type {HTMLElement} */ (search.querySelector(".found"));
  const [status, list] = panel.children;
  const root = document.body.dataset.root;
  /** @type {Entry[][]} Indexed by shard. */
  const entries = [];
  let selectedIndex = 0;

  /** @param {string} text */
  const normalizeText = (text) => text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‐-―−]/g, "-").replace(/[‘’]/g, "'");

  /**
   * Compiles the patterns for `word`. It matches at the start of a word or after a digit, as `d6` does in `2d6`.
   * A word in a script other than Latin, Cyrillic or Greek matches anywhere, since such text may have no spaces.
   * @param {string} word
   */
  function compileTerm(word) {
    const escaped = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const lookbehind = /^\d/.test(word) ? "(?<!\\d)" : /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word) ? "(?<!\\p{L})" : "";
    return { word, start: new RegExp(lookbehind + escaped, "u"), whole: new RegExp(`${lookbehind}${escaped}(?![\\p{L}\\d])`, "u") };
  }

  /** @typedef {ReturnType<typeof compileTerm>} Term */

  /**
   * A whole-word match in the text scores higher than prefix matches in the text, heading and title combined,
   * so `AC` ranks above `Actions`.
   * @param {string} text
   * @param {Term} term
   */
  const scoreTerm = (text, term) => (!text.includes(term.word) || !term.start.test(text) ? 0 : term.whole.test(text) ? 5 : 1);

  /**
   * @param {Entry} entry
   * @param {Term[]} terms
   * @returns {Hit[]} For a table, up to three matching rows if there are any. Otherwise the entry itself, if it matches.
   */
  function findHits(entry, terms) {
    /** @param {string} text */
    const computeScore = (text) => {
      const weights = terms.map((term) => 2 * scoreTerm(text, term) + 5 * scoreTerm(entry.heading, term) + scoreTerm(entry.title, term));
      const matchesSection = terms.some((term) => scoreTerm(text, term) || scoreTerm(entry.heading, term));
      const isPhrase = terms.length > 1 && `${entry.heading} ${text}`.includes(terms.map((term) => term.word).join(" "));
      return matchesSection && weights.every(Boolean) ? weights.reduce((sum, weight) => sum + weight) + 12 * Number(isPhrase) : 0;
    };
    if (!terms.every(({ word }) => entry.text.includes(word) || entry.heading.includes(word) || entry.title.includes(word))) return [];
    const entryHit = { entry, score: computeScore(entry.text), line: 0 };
    if (!entryHit.score || !entry.section[3]) return entryHit.score ? [entryHit] : [];
    const rows = [];
    for (const [line, text] of entry.text.split("\n").entries()) {
      const rowScore = line > 0 && terms.some((term) => scoreTerm(text, term)) ? computeScore(text) : 0;
      if (rowScore && rows.push({ entry, score: rowScore + Number(text.startsWith(terms[0].word)), line }) === 3) break;
    }
    return rows.length ? rows : [entryHit];
  }

  /**
   * @param {string} text
   * @param {Term[]} terms
   */
  function createExcerpt(text, terms) {
    /** @param {string} word */
    const isMatch = (word) => terms.some((term) => scoreTerm(normalizeText(word), term));
    const words = text.split(/\s+/);
    const wholeWordIndex = words.findIndex((word) => terms[0].whole.test(normalizeText(word)));
    const matchIndex = wholeWordIndex < 0 ? words.findIndex(isMatch) : wholeWordIndex;
    // Start at the first word if the match is close enough to it, because the first cell identifies a table row.
    const startIndex = matchIndex < 18 ? 0 : matchIndex - 6;
    const excerpt = document.createElement("span");
    excerpt.append(startIndex ? "… " : "");
    for (const word of words.slice(startIndex, startIndex + 22)) {
      excerpt.append(isMatch(word) ? Object.assign(document.createElement("mark"), { textContent: word }) : word, " ");
    }
    excerpt.append(words.length > startIndex + 22 ? "…" : "");
    return excerpt;
  }

  /**
   * @param {Hit} hit
   * @param {Term[]} terms
   */
  function createOption({ entry: { page, section }, line }, terms) {
    const [anchor, heading, text, isTable] = section;
    const link = document.createElement("a");
    link.href = `${root}${page[0]}${line ? `?row=${line}` : ""}#${anchor}`;
    link.role = "option";
    link.append(!heading || heading === page[1] ? page[1] : `${page[1]} › ${heading}`, createExcerpt(isTable ? text.split("\n")[line] : text, terms));
    return link;
  }

  /** @param {number} index */
  function selectResult(index) {
    selectedIndex = (index + list.children.length) % list.children.length || 0;
    input.removeAttribute("aria-activedescendant");
    [...list.children].forEach((link, linkIndex) => {
      link.id = `site.result.${linkIndex}`;
      link.ariaSelected = String(linkIndex === selectedIndex);
      if (linkIndex === selectedIndex) input.setAttribute("aria-activedescendant", link.id);
    });
  }

  /** @param {boolean} isOpen */
  function setPanelOpen(isOpen) {
    panel.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  function updateResults() {
    const terms = normalizeText(input.value).split(/[\s,;"]+/).filter(Boolean).map(compileTerm);
    const hits = terms.length ? entries.flat().flatMap((entry) => findHits(entry, terms)) : [];
    list.replaceChildren(...hits.sort((a, b) => b.score - a.score).slice(0, MAX_RESULTS).map((hit) => createOption(hit, terms)));
    const { count = "", none = "" } = search.dataset;
    status.textContent = hits.length ? count.replace("{n}", String(hits.length)) : none;
    list.toggleAttribute("hidden", !hits.length);
    selectResult(0);
    setPanelOpen(terms.length > 0);
  }

  /** @type {Page[][]} */
  const shards = [];
  Object.assign(window, { searchShards: shards });
  let pendingShardCount = Number(search.dataset.shards);
  for (let shard = 0; shard < pendingShardCount; shard++) {
    const script = document.createElement("script");
    script.src = `${root}tablewright/search-${shard}.js`;
    script.onload = script.onerror = () => {
      entries[shard] = (shards[shard] ?? []).flatMap((page) =>
        page[2].map((section) => ({ page, section, title: normalizeText(page[1]), heading: normalizeText(section[1]), text: normalizeText(section[2]) })),
      );
      if (--pendingShardCount === 0 && input === document.activeElement) updateResults();
    };
    document.head.append(script);
  }

  input.oninput = input.onfocus = () => pendingShardCount === 0 && updateResults();
  input.onkeydown = (event) => {
    // An IME uses the same keys to select a candidate.
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      selectResult(selectedIndex + (event.key === "ArrowDown" ? 1 : -1));
      list.children[selectedIndex]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && !panel.hidden) {
      /** @type {HTMLElement | undefined} */ (list.children[selectedIndex])?.click();
    } else if (event.key === "Escape") {
      setPanelOpen(false);
    }
  };
  document.addEventListener("click", (event) => event.target !== input && setPanelOpen(false));
  document.addEventListener("focusin", (event) => event.target instanceof Node && !search.contains(event.target) && setPanelOpen(false));
})();
