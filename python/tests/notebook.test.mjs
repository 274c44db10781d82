// Looks at the class's notebook in a browser. NOTEBOOK names its HTML export, with the outputs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "../../crates/statespace/tests/browser/chromium.mjs";

test("a trace, a comparison and a grade work side by side, with no network", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage({ offline: true });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.frame().parentFrame() && problems.push(request.url()));
  await page.goto(pathToFileURL(process.env.NOTEBOOK).href);
  const [trace, comparison, grade] = [0, 1, 2].map((index) =>
    page.frameLocator("iframe").nth(index),
  );

  await trace.locator("#end").click();
  assert.match(await trace.locator(".sentence").first().textContent(), /6 moves/);
  assert.match(await comparison.locator("table").first().textContent(), /bidirectional-bfs/);
  assert.match(await page.textContent("body"), /stack instead of a queue\. It follows/);
  assert.deepEqual(await grade.locator(".lane h2").allTextContents(), ["your search", "bfs"]);
  assert.match(await grade.locator("#clock").textContent(), /^1 \//);
  assert.deepEqual(problems, []);
});
