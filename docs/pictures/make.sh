#!/usr/bin/env bash
# Makes the manual's pictures again. Needs Graphviz, Chromium and `npm ci`.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for lesson in $(cargo run --quiet --example course | sed -n 's/^== //p'); do
  cargo run --quiet --example course -- "$lesson" "$work" >/dev/null
  dot "$work/$lesson.dot" | gvpack -array_it2 -m20 2>/dev/null | neato -n2 -s -Tsvg >"docs/pictures/$lesson.svg"
done

cargo run --quiet -- trace sliding 324150 --algo bfs,bidirectional-bfs,astar --html "$work/race.html"
PAGE="$work/race.html" node --input-type=module <<'SCRIPT'
import { serveCommand } from "./crates/statespace/tests/browser/backends.mjs";
import { launch, PROJECTOR } from "./crates/statespace/tests/browser/chromium.mjs";
const [browser, playground] = [await launch(), await serveCommand("target/debug/statespace")];
const page = await browser.newPage({ viewport: PROJECTOR });
await page.goto(`file://${process.env.PAGE}`);
await page.keyboard.press("End");
await page.screenshot({ path: "docs/pictures/race.png" });

await page.goto(playground.url);
await page.selectOption("#puzzle", "grid");
await page.waitForSelector("#answer:not([aria-busy])");
await page.click("[name='Add an algorithm to the race']");
await page.waitForSelector(".solved + .solved");
await page.screenshot({ path: "docs/pictures/playground.png" });
await browser.close();
playground.close();
SCRIPT
