// Sorts and searches the table of students. The page is whole without it.
"use strict";
{
  const table = /** @type {HTMLTableElement} */ (document.getElementById("elenco"));
  const search = /** @type {HTMLElement} */ (document.getElementById("ricerca"));
  const box = /** @type {HTMLInputElement} */ (search.firstElementChild);
  const tally = /** @type {HTMLOutputElement} */ (search.lastElementChild);
  const headings = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];

  /** Without case or accents. @param {string} text */
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  box.addEventListener("input", () => {
    const words = folded(box.value).split(/\s+/);
    for (const row of rows) {
      const text = folded([...row.cells].map((cell) => cell.textContent).join(" "));
      row.hidden = !words.every((word) => text.includes(word));
    }
    tally.value = box.value ? `${rows.filter((row) => !row.hidden).length} su ${rows.length}` : "";
  });
  search.hidden = false;

  /** @param {HTMLElement} one @param {HTMLElement} other */
  const compare = (one, other) =>
    one.dataset.value
      ? Number(one.dataset.value) - Number(other.dataset.value)
      : (one.textContent ?? "").localeCompare(other.textContent ?? "", "it", { numeric: true });

  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const sorted = [...rows].sort((one, other) => sign * compare(one.cells[column], other.cells[column]));
      table.tBodies[0].append(...sorted);
    });
  });
}
