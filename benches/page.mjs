// Measures the time from a key press to the next frame, when stepping back from the end of a
// replay. Run `npm ci`, and then `node benches/page.mjs PAGE`.

import { pathToFileURL } from "node:url";
import { launch, PROJECTOR } from "../crates/statespace/tests/browser/chromium.mjs";

const STEPS = 41;

const browser = await launch();
const page = await browser.newPage({ viewport: PROJECTOR });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.keyboard.press("End");

const times = [];
for (let step = 0; step < STEPS; step++) {
  const began = performance.now();
  await page.keyboard.press("ArrowLeft");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  times.push(performance.now() - began);
}
console.log(`${times.sort((a, b) => a - b)[STEPS >> 1].toFixed(0)} ms`);
await browser.close();
