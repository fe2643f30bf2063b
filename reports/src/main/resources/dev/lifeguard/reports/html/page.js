// The page reads without scripts. This adds the theme switch, sorting, filtering and links to pools.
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

  const table = document.getElementById("pool-table");
  if (!table) return;
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });

  function sortBy(heading) {
    const byName = heading.cellIndex === 0;
    const ascending = heading.ariaSort ? heading.ariaSort === "descending" : byName;
    const cell = (row) => row.cells[heading.cellIndex];
    const compare = byName
      ? (a, b) => collator.compare(cell(a).textContent.trim(), cell(b).textContent.trim())
      : (a, b) => cell(a).dataset.value - cell(b).dataset.value;
    table.tBodies[0].append(...[...rows].sort(ascending ? compare : (a, b) => compare(b, a)));
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.ariaSort = ascending ? "ascending" : "descending";
  }
  headings.forEach((heading) => heading.addEventListener("click", () => sortBy(heading)));

  const filter = document.getElementById("pool-filter");
  const poolOf = (link) => document.getElementById(link.hash.slice(1));
  function applyFilter() {
    const wanted = filter.value.trim().toLowerCase();
    for (const row of rows) {
      const link = row.querySelector("a");
      row.hidden = poolOf(link).hidden = !link.textContent.toLowerCase().includes(wanted);
    }
    document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
  }
  filter.addEventListener("input", applyFilter);

  function reveal(pool) {
    if (!pool?.matches("details.pool")) return;
    if (pool.hidden) {
      filter.value = "";
      applyFilter();
    }
    pool.open = true;
    // After the jump, which would otherwise take the focus away again.
    setTimeout(() => pool.querySelector("summary").focus({ preventScroll: true }));
  }
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[href^='#']");
    if (link) reveal(poolOf(link));
  });
  reveal(poolOf(location));
})();
