// The page reads without scripts. This adds the theme switch, sorting and filters, and follows links into folded parts.
(() => {
  "use strict";
  const root = document.documentElement;
  root.classList.add("scripted");

  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const themeSwitch = document.getElementById("theme");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
  const showTheme = () => {
    themeSwitch.textContent = isDark() ? "Light" : "Dark";
    themeSwitch.ariaLabel = `${themeSwitch.textContent} theme`;
    document.dispatchEvent(new Event("themechange"));
  };
  themeSwitch.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    showTheme();
  });
  prefersDark.addEventListener("change", showTheme);
  showTheme();

  const byId = (id) => document.getElementById(id);
  const targetOf = (link) => byId(link.hash.slice(1));

  function addSorting(table) {
    const rows = [...table.tBodies[0].rows];
    const headings = [...table.tHead.rows[0].cells];
    const collator = new Intl.Collator("en", { numeric: true });
    const sortBy = (heading) => {
      const byName = heading.cellIndex === 0;
      const ascending = heading.ariaSort ? heading.ariaSort === "descending" : byName;
      const cell = (row) => row.cells[heading.cellIndex];
      const compare = byName
        ? (a, b) => collator.compare(cell(a).textContent.trim(), cell(b).textContent.trim())
        : (a, b) => cell(a).dataset.value - cell(b).dataset.value;
      table.tBodies[0].append(...[...rows].sort(ascending ? compare : (a, b) => compare(b, a)));
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = ascending ? "ascending" : "descending";
    };
    headings.forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));
  }
  if (byId("pool-table")) addSorting(byId("pool-table"));

  /** Each entry links to a card. Both are hidden unless those parts of the card have every word. */
  function addFilter(input, entrySelector, searchedParts, noMatch) {
    const entries = [...document.querySelectorAll(entrySelector)];
    input?.addEventListener("input", () => {
      const words = input.value.toLowerCase().split(/\s+/);
      for (const entry of entries) {
        const card = targetOf(entry.querySelector("a"));
        const text = [...card.querySelectorAll(searchedParts)].map((part) => part.textContent).join(" ").toLowerCase();
        entry.hidden = card.hidden = !words.every((word) => text.includes(word));
      }
      noMatch.hidden = entries.some((entry) => !entry.hidden);
    });
  }
  addFilter(byId("pool-filter"), "#pool-table tbody tr", "h3", byId("no-match"));
  addFilter(byId("finding-filter"), "#index li", "header .badge, h3, .story li > p > code, .facts dd", byId("no-finding"));

  // Where the index has no column of its own, it would push the first finding off the screen.
  if (byId("index") && getComputedStyle(byId("index")).position !== "sticky") byId("index").open = false;

  function reveal(card) {
    if (card?.hidden) {
      const filter = card.closest("section").querySelector("input[type=search]");
      filter.value = "";
      filter.dispatchEvent(new Event("input"));
    }
    if (card?.closest("#accepted")) byId("accepted").open = true;
    if (card?.matches("details.pool")) {
      card.open = true;
      // After the jump, which would otherwise take the focus away again.
      setTimeout(() => card.querySelector("summary").focus({ preventScroll: true }));
    }
  }

  /** The address may be from the page of an earlier run. */
  function followAddress() {
    const id = location.hash.slice(1);
    const missing = id.startsWith("finding-") && !byId(id);
    const renamed = missing && document.querySelector(`[data-aliases~="${CSS.escape(id)}"]`);
    byId("gone").hidden = !missing || Boolean(renamed);
    if (renamed) location.replace(`#${renamed.id}`);
    reveal(byId(id));
  }
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (link) reveal(targetOf(link));
  });
  addEventListener("hashchange", followAddress);
  followAddress();

  document.addEventListener("mouseover", ({ target }) => {
    if (target.matches(".term")) target.title = target.popoverTargetElement.lastChild.textContent;
  });
})();
