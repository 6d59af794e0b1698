// Tablewright template version 1
// Adds interactivity to a page. All results are precomputed by the build; this script evaluates no game rules.
(() => {
  "use strict";
  const rootElement = document.documentElement;

  /**
   * @param {ParentNode} parent
   * @param {string} selector
   */
  const queryAll = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

  /**
   * @param {string} tag
   * @param {...(string | Node)} children
   */
  function createElement(tag, ...children) {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  }

  /** @param {string} [scheme] The newly selected color scheme. If omitted, the stored one is applied. */
  function applyScheme(scheme) {
    if (scheme) rootElement.dataset.scheme = scheme;
    try {
      if (scheme) localStorage.setItem("tablewright-scheme", scheme);
      rootElement.dataset.scheme = localStorage.getItem("tablewright-scheme") ?? "";
    } catch {
      // If `localStorage` is unavailable, the scheme applies to this page only.
    }
  }

  function toggleScheme() {
    const isDark = rootElement.dataset.scheme ? rootElement.dataset.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    applyScheme(isDark ? "light" : "dark");
  }

  /**
   * @param {Element} figure
   * @param {number} index
   * @param {ScrollLogicalPosition} block
   */
  function highlightRow(figure, index, block) {
    const row = queryAll(figure, "tbody tr")[index];
    queryAll(figure, ".chosen").forEach((previousRow) => previousRow.classList.remove("chosen"));
    row?.classList.add("chosen");
    row?.scrollIntoView({ block, inline: "start" });
    return row;
  }

  function highlightSearchResultRow() {
    const row = new URLSearchParams(location.search).get("row");
    const figure = document.querySelector("figure:target");
    if (row && figure) highlightRow(figure, Number(row) - 1, "center");
  }

  /** @param {HTMLElement} figure */
  function addRollButton(figure) {
    const chances = (figure.dataset.chances ?? "").split(" ").map(Number);
    const button = createElement("button", `${document.body.dataset.roll} ${figure.dataset.dice}`);
    const result = createElement("output");
    button.onclick = () => {
      let remaining = Math.random() * chances.reduce((sum, chance) => sum + chance);
      const rolledIndex = chances.findIndex((chance) => (remaining -= chance) < 0);
      const savedScrollY = scrollY;
      const row = highlightRow(figure, rolledIndex < 0 ? chances.findLastIndex(Boolean) : rolledIndex, "nearest");
      // Restore the window's scroll position, so that only the table scrolls and the button stays under the pointer.
      scrollTo(scrollX, savedScrollY);
      result.textContent = queryAll(row, "th, td").slice(0, 2).map((cell) => cell.textContent).join(": ");
      // Fade in, so that rolling the same row again still gives visible feedback.
      result.animate({ opacity: [0, 1] }, 250);
    };
    const roller = createElement("p", button, result);
    roller.className = "roller";
    figure.querySelector(".scroll")?.before(roller);
  }

  /** @param {string[]} names Each repetition of a name gets its occurrence number, as in `Orc~2`. */
  function numberDuplicates(names) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    return names.map((name) => {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return count > 1 ? `${name}~${count}` : name;
    });
  }

  /**
   * @param {HTMLElement} figure
   * @param {number} calculatorIndex The zero-based index among the page's calculators.
   */
  function initCalculator(figure, calculatorIndex) {
    /** @type {[[string, string, number | null][], number[]]} */
    const [distinctResults, resultIndices] = JSON.parse(queryAll(figure, "script")[0].textContent ?? "");
    const selects = [...figure.querySelectorAll("select")];
    const outputs = queryAll(figure, "dd");
    const names = numberDuplicates(selects.map((select) => select.name));
    const parameters = names.map((name) => (calculatorIndex ? `${name}.${calculatorIndex + 1}` : name));
    const values = selects.map((select) => numberDuplicates([...select.options].map((option) => option.value)));
    const renderResults = () => {
      const combinationIndex = selects.reduce((index, select) => index * select.length + select.selectedIndex, 0);
      outputs.forEach((output, index) => {
        const [text, exact, formulaIndex] = distinctResults[resultIndices[combinationIndex * outputs.length + index]];
        const valueElement = createElement(formulaIndex === null ? "span" : "data", text || "–");
        if (formulaIndex !== null) {
          valueElement.setAttribute("value", exact);
          valueElement.dataset.f = String(formulaIndex);
          valueElement.tabIndex = 0;
        }
        output.replaceChildren(valueElement);
      });
    };
    // The URL is the only state, because a browser may restore `select` values itself on history navigation.
    const applyUrl = () => {
      const query = new URLSearchParams(location.search);
      for (const [index, select] of selects.entries()) {
        select.selectedIndex = Math.max(0, values[index].findIndex((value) => value === query.get(parameters[index])));
        select.disabled = false;
      }
      renderResults();
    };
    figure.onchange = () => {
      const url = new URL(location.href);
      for (const [index, select] of selects.entries()) {
        url.searchParams.set(parameters[index], values[index][select.selectedIndex]);
      }
      url.hash = figure.id;
      history.replaceState(null, "", url);
      updateFormulaPopup(null);
      applyUrl();
    };
    addEventListener("pageshow", applyUrl);
    addEventListener("popstate", applyUrl);
    applyUrl();
  }

  /**
   * Closes the formula popup, and opens one for `target` if it is a computed value.
   * @param {EventTarget | null} target
   */
  function updateFormulaPopup(target) {
    if (target instanceof Element && target.closest(".working")) return;
    document.querySelector(".working")?.remove();
    const dataElement = target instanceof Element && !target.closest("a") ? target.closest("data") : null;
    if (!dataElement) return;
    /** @type {string[]} */
    const formulas = JSON.parse(document.querySelector("script.formulas")?.textContent ?? "[]");
    const translations = document.body.dataset;
    const code = createElement("code", formulas[Number(dataElement.dataset.f)]);
    const popup = createElement("dl", createElement("dt", translations.formula ?? ""), createElement("dd", code));
    if (dataElement.value) popup.append(createElement("dt", translations.exact ?? ""), createElement("dd", dataElement.value));
    popup.className = "working";
    popup.ariaLive = "polite";
    queryAll(document, "main")[0].append(popup);
    const rect = dataElement.getBoundingClientRect();
    const fitsBelow = rect.bottom + 6 + popup.offsetHeight <= innerHeight;
    popup.style.top = `${scrollY + (fitsBelow ? rect.bottom + 6 : rect.top - 6 - popup.offsetHeight)}px`;
    popup.style.left = `${Math.max(8, Math.min(rect.left, rootElement.clientWidth - popup.offsetWidth - 8))}px`;
  }

  /**
   * Adds a permalink to `heading`. It is not in the tab order, because the table of contents has the same link.
   * @param {HTMLElement} heading
   */
  function addAnchor(heading) {
    heading.prepend(Object.assign(createElement("a"), { className: "anchor", href: `#${heading.id}`, tabIndex: -1, ariaHidden: "true" }));
  }

  /** On scroll, sets `aria-current` on the table of contents link of the current section. */
  function trackCurrentSection() {
    const links = /** @type {HTMLAnchorElement[]} */ (queryAll(document, ".contents a"));
    const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
    /** @type {HTMLElement | undefined} */
    let current;
    addEventListener("scroll", () => {
      // The last sections may be too short to reach the top of the viewport, so the threshold moves down at the end of the page.
      const threshold = scrollY + innerHeight >= rootElement.scrollHeight - 1 ? innerHeight : innerHeight / 4;
      current?.removeAttribute("aria-current");
      current = links[headings.findLastIndex((heading) => heading && heading.getBoundingClientRect().top < threshold)];
      current?.setAttribute("aria-current", "location");
    });
  }

  /** @param {HTMLElement} sidebar */
  function initSidebarScroll(sidebar) {
    const link = queryAll(sidebar, "[aria-current]")[0];
    const scrollToCurrentLink = () => {
      if (link && link.offsetTop + link.offsetHeight > sidebar.clientHeight) sidebar.scrollTop = link.offsetTop - sidebar.clientHeight / 2;
    };
    sidebar.ontoggle = scrollToCurrentLink;
    scrollToCurrentLink();
  }

  function initSearch() {
    const input = queryAll(document, ".search input")[0];
    const loadSearchScript = () => document.head.append(Object.assign(createElement("script"), { src: `${document.body.dataset.root}tablewright/search.js` }));
    if (input === document.activeElement) loadSearchScript();
    else input?.addEventListener("focus", loadSearchScript, { once: true });
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      if (input && ((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey)))) {
        event.preventDefault();
        input.focus();
      }
    });
  }

  // These two statements must run before the first paint.
  rootElement.classList.add("scripted");
  applyScheme();

  addEventListener("DOMContentLoaded", () => {
    queryAll(document, ".scheme").forEach((button) => (button.onclick = toggleScheme));
    queryAll(document, ".contents details").forEach((list) => list.toggleAttribute("open", matchMedia("(min-width: 76rem)").matches));
    queryAll(document, "figure[data-chances]").forEach(addRollButton);
    queryAll(document, "figure.calculator").forEach(initCalculator);
    queryAll(document, ":is(p, li) data").forEach((dataElement) => (dataElement.tabIndex = 0));
    queryAll(document, "main :is(h2, h3, h4)[id]").forEach(addAnchor);
    queryAll(document, ".sidebar").forEach(initSidebarScroll);
    trackCurrentSection();
    initSearch();
  });
  addEventListener("load", highlightSearchResultRow);
  addEventListener("hashchange", highlightSearchResultRow);
  document.addEventListener("click", (event) => updateFormulaPopup(event.target));
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === "Escape") updateFormulaPopup(event.key === "Enter" ? event.target : null);
  });
})();
