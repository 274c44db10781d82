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
PAGE="$work/race.html" CHROMIUM="${CHROMIUM:-$(command -v chromium)}" node --input-type=module <<'SCRIPT'
import { chromium } from "playwright-core";
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
await page.goto(`file://${process.env.PAGE}`);
await page.keyboard.press("End");
await page.screenshot({ path: "docs/pictures/race.png" });
await browser.close();
SCRIPT
