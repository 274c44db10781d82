// Measures the time from an edit in the playground to the frame that shows its answer. Run `npm
// ci`, and then `node benches/playground.mjs target/release/statespace SITE`.

import { serveCommand, serveSite } from "../crates/statespace/tests/browser/backends.mjs";
import { launch, PROJECTOR } from "../crates/statespace/tests/browser/chromium.mjs";

const EDITS = 41;
const field = Array.from({ length: 40 }, (_, y) =>
  (y === 0 ? "S" : y === 39 ? ".".repeat(59) + "E" : "").padEnd(60, "."),
).join("\n");

/**
 * Each case has a problem, and a function that makes the nth edit. Every search is a long one for
 * its puzzle.
 */
const CASES = {
  "A 2x3 board, 21 moves from the goal": [
    { puzzle: "sliding", text: "4 5 0/1 2 3" },
    (page) => page.click('[name="tile 5"]'),
  ],
  "The lock, to 0202 past dead ends": [
    { puzzle: "lock", text: "0202", "--deadends": "0201,0101,0102,1212,2002" },
    (page, n) => page.click(`[name="target wheel 4 ${n % 2 ? "down" : "up"}"]`),
  ],
  "The lock, to 5555": [
    { puzzle: "lock", text: "5555" },
    (page, n) => page.click(`[name="target wheel 4 ${n % 2 ? "down" : "up"}"]`),
  ],
  "A 60x40 grid, corner to corner": [
    { puzzle: "grid", text: field },
    (page, n) => page.click(".maze", { position: { x: 20 + 6 * n, y: 100 } }),
  ],
};

/**
 * Runs in the page. It sets `window.elapsed` to a promise of the time from the next click to the
 * end of the frame that shows the answer.
 */
function startTimer() {
  const answer = document.querySelector("#answer");
  let began;
  addEventListener("pointerdown", ({ timeStamp }) => (began = timeStamp), {
    capture: true,
    once: true,
  });
  window.elapsed = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (answer.ariaBusy) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(answer, { attributeFilter: ["aria-busy"] });
  });
}

const backends = [await serveCommand(process.argv[2]), await serveSite(process.argv[3])];
const browser = await launch();
console.log("| BFS on | The command | The static site |\n|---|--:|--:|");
for (const [name, [problem, edit]] of Object.entries(CASES)) {
  const medians = [];
  for (const { url } of backends) {
    const page = await browser.newPage({ viewport: PROJECTOR });
    await page.goto(`${url}#${new URLSearchParams({ ...problem, run: "bfs", v: 1 })}`);
    await page.waitForSelector(".solved");
    const times = [];
    for (let n = 0; n < EDITS; n++) {
      await page.evaluate(startTimer);
      await edit(page, n);
      times.push(await page.evaluate("elapsed"));
      await page.waitForSelector(".solved");
    }
    medians.push(`${times.sort((a, b) => a - b)[EDITS >> 1].toFixed(0)} ms`);
    await page.close();
  }
  console.log(`| ${[name, ...medians].join(" | ")} |`);
}
await browser.close();
for (const { close } of backends) close();
