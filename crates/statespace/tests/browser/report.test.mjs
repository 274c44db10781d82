// Tests the report pages of the compare and explore commands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE } from "./chromium.mjs";
import { clipped, saved, says, texts, visit } from "./visit.mjs";

const column = (page, heading) => texts(page, `td[data-heading="${heading}"]`);
const figure = (page, title) => page.locator("figure").filter({ hasText: title });

test("a batch counts each outcome separately, reports an invalid line, and lists what was run", () =>
  visit("study", async (page) => {
    const firsts = ["solved", "unsolvable", "stopped", "/best"].map((name) => column(page, name));
    assert.deepEqual(
      (await Promise.all(firsts)).map(([bfs]) => bfs),
      ["4/5", "1", "0", "1.000 (4)"],
    );
    await says(page, ".warning", /1 instance could not be read.*line 6/);
    await says(page, ".verdict", /^The winner is .*Did not finish: iddfs/);
    await says(
      page,
      "section",
      /3,000 expansions.*4 1 2\/5 0 3: cost 5.*1 2 3\/5 4 0: unsolvable/s,
    );
    const terms = await texts(page, "dt");
    for (const heading of await texts(page, "th")) assert.ok(terms.includes(heading), heading);
    assert.match(
      await figure(page, "Cactus plot").textContent(),
      /iddfs.*An instance counts only if/s,
    );
  }));

test("a run that did not finish comes last however the table is sorted, and is marked in the figure", () =>
  visit("narrow", async (page) => {
    for (const first of ["astar (manhattan)", "bfs"]) {
      await page.getByRole("button", { name: "expanded" }).click();
      const names = await column(page, "algorithm");
      assert.deepEqual([names[0], names[2]], [first, "beam (manhattan)"]);
    }
    assert.match(
      await figure(page, "States expanded").textContent(),
      /astar.*bfs.*beam \(manhattan\): did not finish/,
    );
    assert.equal(await figure(page, "Cactus plot").count(), 0);
  }));

test("the median of two values is their mean", () =>
  visit("pair", async (page) => assert.deepEqual(await column(page, "b*"), ["2.235"])));

test("walled-off routes are unsolvable, and an empty plot is replaced by a sentence", async () => {
  await visit("walled", async (page) =>
    assert.deepEqual(
      [await column(page, "solved"), await column(page, "unsolvable")],
      [["1/3"], ["2"]],
    ),
  );
  await visit("hopeless", async (page) => {
    await says(page, "main", /No engine found a path on any instance/);
  });
});

test("the explore page shows exact counts", () =>
  visit("explore", (page) => says(page, "figure", /23,952.*20,224.*24,047/)));

test("every figure is saved as a self-contained SVG, and fits on paper and on a phone", async () => {
  for (const name of ["study", "narrow", "explore"]) {
    await visit(name, async (page) => {
      for (const button of (await page.getByText("Save as SVG").all()).slice(0, 6)) {
        const svg = await saved(page, button);
        assert.match(svg, /^<svg xmlns.*<title>.+<\/title>.*<path [^>]*color="#/s);
        assert.doesNotMatch(svg, /var\(|href/);
      }
      const overflows = (labels) =>
        labels
          .filter((label) => {
            const [own, all] = [label, label.ownerSVGElement].map((it) =>
              it.getBoundingClientRect(),
            );
            return own.left < all.left || own.right > all.right || own.bottom > all.bottom;
          })
          .map((label) => label.textContent);
      assert.deepEqual(await page.$$eval("svg text", overflows), []);
      await page.setViewportSize(PHONE);
      assert.deepEqual(await clipped(page, "html, section, figure"), []);
      // This is the size of A4 paper at 96 pixels per inch, with margins of 1 cm.
      await page.setViewportSize({ width: 718, height: 1047 });
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await clipped(page, "html, section, figure"), []);
      const tallest = (figures) => Math.max(...figures.map((figure) => figure.offsetHeight));
      assert.ok((await page.$$eval("figure", tallest)) < 1047);
    });
  }
});

test("the time and memory of a pattern database are shown and counted", () =>
  visit("tables", async (page) => {
    const [none, size] = await column(page, "table memory");
    assert.deepEqual([none, /^[\d.]+ [kM]B$/.test(size)], ["", true]);
    await says(page, ".verdict", /to prepare [\d.]+ [kM]B of tables/);
    assert.match(await figure(page, "Peak memory, including tables").textContent(), /pdb/);
  }));

test("a single run has no spread, and a figure's title names the puzzle and the instance", () =>
  visit("tables", async (page) => {
    assert.ok(!(await texts(page, "th")).includes("±"));
    for (const title of await texts(page, "figure title"))
      assert.match(title, /^\w+.*\(sliding.* on 8 6 7/);
  }));

test("a stopped anytime search keeps its best cost, which is marked as not proven", () =>
  visit("unproven", async (page) => {
    assert.ok(Number((await column(page, "cost"))[0]) >= 31);
    assert.match((await column(page, "result"))[0], /^stopped.*not proven optimal/);
  }));
