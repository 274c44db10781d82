// A page of tables and figures: the columns sort, and each figure can be saved.

/**
 * Sorts by a column, and the other way if it is sorted by that already. Rows that did not finish and
 * empty cells stay last either way, so that neither passes for a winner.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of document.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = part("tbody", document, HTMLTableSectionElement);
  const entries = [...body.rows].map((row) => {
    const { textContent: text, dataset } = row.cells[heading.cellIndex];
    const lateness = 2 * Number(row.matches(".unfinished")) + Number(!text);
    return { row, text, lateness, number: Number(dataset.number) };
  });
  entries.sort(
    (a, b) =>
      a.lateness - b.lateness ||
      sign * (isNaN(a.number - b.number) ? a.text.localeCompare(b.text) : a.number - b.number),
  );
  body.append(...entries.map((entry) => entry.row));
}

for (const heading of document.querySelectorAll("th"))
  part("button", heading).onclick = () => sortBy(heading);
for (const figure of document.querySelectorAll("figure")) {
  const onclick = () => save(part("svg", figure, SVGSVGElement));
  figure.append(element("button", { onclick }, "Save as SVG"));
}
part("h1").after(element("button", { id: "theme", onclick: switchTheme }, "Theme"));
