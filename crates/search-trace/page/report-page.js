// The entry point of a report. It makes the columns of the table sortable, and adds a Save button
// to each figure.

import { element, query, saveSvg } from "search-trace/dom.js";
import { toggleTheme } from "search-trace/theme.js";

/**
 * Sorts the table by a column, or reverses the order if it is already sorted by that column.
 * Unfinished runs and empty cells come last in both orders, so that they never look like the best
 * result.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of document.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = query("tbody", document, HTMLTableSectionElement);
  const entries = [...body.rows].map((row) => {
    const { textContent: text, dataset } = row.cells[heading.cellIndex];
    const group = 2 * Number(row.matches(".unfinished")) + Number(!text);
    return { row, text, group, number: Number(dataset.number) };
  });
  entries.sort(
    (a, b) =>
      a.group - b.group ||
      sign * (isNaN(a.number - b.number) ? a.text.localeCompare(b.text) : a.number - b.number),
  );
  body.append(...entries.map((entry) => entry.row));
}

for (const heading of document.querySelectorAll("th"))
  query("button", heading).onclick = () => sortBy(heading);
for (const figure of document.querySelectorAll("figure")) {
  const onclick = () => saveSvg(query("svg", figure, SVGSVGElement));
  figure.append(element("button", { onclick }, "Save as SVG"));
}
query("h1").after(element("button", { id: "theme", onclick: toggleTheme }, "Theme"));
